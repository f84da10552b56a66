"""Each public function at the usual size, then tiny and ten times usual in one dimension at a time."""

import numpy as np
import oracle

import bayeserr as be
from benchmarks.problems import labelled_samples, random_classes
from benchmarks.timing import duration, figure, peak_bytes, seconds

USUAL = {"classes": 8, "features": 12, "samples": 20_000}
TINY = {"classes": 3, "features": 2, "samples": 200}


def calls(classes, features, samples):
    """Functions of a `Pair` take `samples` as the size of the batch."""
    model = random_classes(classes, features)
    X, y = labelled_samples(model, samples)
    fitted, groups = be.Classes.fit(X, y), np.arange(samples) % 10
    pair = be.Pair(*oracle.hard_problems("paper's design", samples, features, np.random.default_rng(0)))
    k = min(3, features)
    for name in ("bhattacharyya", "divergence", "chernoff", "error_bounds", "exact_error"):
        yield name, lambda name=name: getattr(be, name)(pair)
    yield "roc_curve", lambda: be.roc_curve(pair[0], samples)
    yield "sample_size", lambda: be.sample_size(samples**-0.5)
    yield "Classes.fit", lambda: be.Classes.fit(X, y)
    yield "separability", lambda: be.separability(model)
    yield "simulate", lambda: be.simulate(model, samples // classes, rng=0)
    yield "bayes_error", lambda: be.bayes_error(model, rng=0)
    yield "resubstitution", lambda: be.resubstitution(fitted, X, y)
    yield "leave_one_out", lambda: be.leave_one_out(fitted, X, y)
    yield "hold_out", lambda: be.hold_out(fitted, X, y, groups)
    yield "select_features, 3 by a measure", lambda: be.select_features(model, k, "jeffries_matusita")
    yield "select_features, 3 by error", lambda: be.select_features(model, k, rng=0)
    for name in ("MahalanobisTest", "MixtureTest", "SubspaceTest", "ManifoldTest"):
        yield f"{name}, fit and predict", lambda name=name: getattr(be.novelty, name)().fit(X).predict(X)


def rows():
    sizes = {"Tiny": TINY, "Usual": USUAL} | {f"10 × {name}": USUAL | {name: 10 * USUAL[name]} for name in USUAL}
    for alike in zip(*(calls(**size) for size in sizes.values()), strict=True):
        cells = (f"{duration(*seconds(call, budget=0.1))}, {figure(peak_bytes(call) / 1e6)} MB" for _, call in alike)
        yield {"Function": alike[0][0], **dict(zip(sizes, cells, strict=True))}
