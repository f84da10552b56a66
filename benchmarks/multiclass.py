"""Simulation, and the precise error of many classes, against counting with Spectral Python."""

import numpy as np

import bayeserr as be
from benchmarks import peers
from benchmarks.problems import indian_pines_classes, random_classes
from benchmarks.timing import compared

RUNS = 1000


def simulation(classes, size, nested=False):
    job = f"`simulate`, {classes.n_classes} classes × {classes.n_features}, {size:,} a class" + ", nested" * nested
    return compared(
        job,
        "Spectral Python",
        lambda: be.simulate(classes, size, nested, rng=0),
        lambda: peers.spectral_simulation(classes, size, nested),
    )


def precise(name, classes, runs=RUNS, size=20_000):
    """The peer is charged for the samples that would match the variance seen over our independent runs."""
    results = [be.bayes_error(classes, rng=seed) for seed in range(runs)]
    class_errors = peers.spectral_simulation(classes, size)[0]
    their_variance = classes.priors**2 @ (class_errors * (1 - class_errors)) / size
    return compared(
        f"`bayes_error` at equal variance, {name}",
        "Spectral Python",
        lambda: [be.bayes_error(classes, rng=seed) for seed in range(10)],
        lambda: peers.spectral_simulation(classes, size),
        our_items=10,
        their_items=np.var([result.error for result in results], ddof=1) / their_variance,
    )


def rows():
    usual = indian_pines_classes()
    yield simulation(usual, 100_000)
    yield simulation(usual, 100_000, nested=True)
    yield simulation(usual, 1000)
    yield simulation(random_classes(2, 2), 100_000)
    yield simulation(random_classes(80, 12), 4000)
    yield simulation(random_classes(8, 120), 4000)
    yield precise("Indian Pines 8 × 12", usual)
    yield precise("3 classes × 2", random_classes(3, 2))
    yield precise("80 classes × 12", random_classes(80, 12), runs=200, size=2000)
    yield precise("8 classes × 120", random_classes(8, 120), runs=100, size=2000)
