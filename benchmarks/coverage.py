"""How often the 95% interval of `bayes_error` holds the known answer."""

from multiprocessing import Pool

import known_answers
import numpy as np

import bayeserr as be

RUNS = 1000
# A builder from known_answers, its arguments, and rtol.
PROBLEMS = [
    ("fan", (3, 1.5, 2), {}, 1e-3),
    ("fan", (5, 13.5, 2), {}, 1e-2),
    ("fan", (50, 30, 2), {}, 1e-2),
    ("line", (6, 2, 4), {}, 1e-3),
    ("blocks", (3, 4, 2, 12), {}, 1e-3),
    ("blocks", (3, 4, 5, 12), {"unequal_priors": True}, 1e-3),
    ("blocks", (3, 4, 17, 12), {}, 1e-2),
    ("blocks", (5, 4, 4, 20), {"unequal_priors": True}, 1e-2),
    ("blocks", (5, 2, 2.5, 10), {}, 1e-3),
    ("blocks", (6, 2, 1.5, 12), {"unequal_priors": True}, 1e-3),
    ("blocks", (2, 100, 3, 200), {}, 1e-2),
    ("simplex", (3, 2, 200), {}, 1e-2),
    ("simplex", (8, 2, 12), {}, 1e-3),
    ("simplex", (8, 4.2, 12), {}, 1e-2),
    ("simplex", (8, 7, 12), {}, 1e-3),
    ("simplex", (8, 11.6, 12), {}, 1e-2),
    ("simplex", (50, 3, 50), {}, 1e-2),
    ("simplex", (50, 1.5, 50), {}, 3e-3),
]


def problem_row(problem):
    name, arguments, options, rtol = problem
    classes, truth = getattr(known_answers, name)(*arguments, np.random.default_rng(0), **options)
    results = (be.bayes_error(classes, rtol, rng=seed) for seed in range(RUNS))
    low, high, samples = np.transpose([(*result.interval(), result.samples) for result in results])
    return {
        "Problem": name + ", unequal priors" * bool(np.ptp(classes.priors) > 1e-12),
        "Classes": classes.n_classes,
        "Features": classes.n_features,
        "Error": f"{truth:.2g}",
        "`rtol`": f"{rtol:g}",
        "Mean samples": f"{samples.mean():,.0f}",
        "Coverage": f"{((low <= truth) & (truth <= high)).mean():.1%}",
    }


def rows():
    with Pool() as pool:
        yield from pool.imap(problem_row, PROBLEMS)
