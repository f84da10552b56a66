"""Selective against random sampling, by repeated simulation of classes whose errors are known exactly."""

from itertools import product

import numpy as np
import pandas as pd

from bayeserr._model.classes import Classes
from bayeserr._model.decisions import classify
from bayeserr._multiclass.colouring import colour
from bayeserr._two_class.exact import exact_error
from bayeserr._util.arrays import blocks

SAMPLES = 400
RUNS_AT_ONCE = 500


def problems() -> dict[str, Classes]:
    """From equal class errors, where selective sampling gains nothing, to very unequal ones."""
    return {
        "equal class errors": Classes([[0], [2]], [[[1]], [[1]]]),
        "unequal variances": Classes([[0], [0]], [[[1]], [[3]]]),
        "priors 0.8 and 0.2": Classes([[0], [1]], [[[1]], [[1]]], priors=[0.8, 0.2]),
    }


def sampling_variance(repeats: int, seed: int) -> pd.DataFrame:
    """The mean and variance of each kind of estimate over many runs, beside what theory gives."""
    rng = np.random.default_rng(seed)
    records = []
    for problem, classes in problems().items():
        exact = exact_error(classes.pair(0, 1))
        formulas = {
            "selective": classes.priors @ (exact.class_errors * (1 - exact.class_errors)) / SAMPLES,
            "random": exact.error * (1 - exact.error) / SAMPLES,
        }
        for sampling in ("selective", "random"):
            errors = _estimates(classes, sampling, repeats, rng)
            variance = errors.var(ddof=1)
            records.append(
                {
                    "problem": problem,
                    "sampling": sampling,
                    "samples": SAMPLES,
                    "repeats": repeats,
                    "exact_error": exact.error,
                    "mean": errors.mean(),
                    "mean_standard_error": np.sqrt(variance / repeats),
                    "variance_formula": formulas[sampling],
                    "variance": variance,
                    "variance_standard_error": formulas[sampling] * np.sqrt(2 / (repeats - 1)),
                }
            )
    return pd.DataFrame(records)


def _estimates(classes: Classes, sampling: str, repeats: int, rng: np.random.Generator) -> np.ndarray:
    """Each run's share of errors. Selective sampling fixes the sizes of the classes, and random sampling draws them."""
    fixed = np.tile(np.rint(SAMPLES * classes.priors).astype(int), (repeats, 1))
    sizes = fixed if sampling == "selective" else rng.multinomial(SAMPLES, classes.priors, repeats)
    wrong = np.zeros(repeats)
    for runs, index in product(blocks(repeats, RUNS_AT_ONCE), range(classes.n_classes)):
        run_of = np.repeat(np.arange(repeats)[runs], sizes[runs, index])
        normals = rng.standard_normal((len(run_of), classes.n_features))
        chosen = classify(classes, colour(normals, classes.means[index], classes.covariances[index]))
        wrong += np.bincount(run_of[chosen != index], minlength=repeats)
    return wrong / SAMPLES
