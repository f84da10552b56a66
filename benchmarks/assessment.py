"""`assess`, with its interval, against one grouped pass of scikit-learn's QDA; and `hold_out` on wide tables."""

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import GroupKFold

import bayeserr as be
from benchmarks.timing import compared
from benchmarks.training_sets import synthetic

# Classes, bands, groups a class, and samples a group.
SIZES = ((3, 4, 10, 10), (4, 8, 100, 20), (4, 64, 100, 20), (16, 12, 10, 60), (8, 120, 10, 125), (8, 12, 250, 100))
WIDE = (1000, 2151)


def grouped_pass(X, y, groups):
    for train, test in GroupKFold(10).split(X, y, groups):
        QuadraticDiscriminantAnalysis().fit(X[train], y[train]).predict(X[test])


def row(size):
    X, y, groups, *_ = synthetic(*size, share=0.3, unequal=0.3)(np.random.default_rng(0))
    job = f"`assess`, {len(X):,} × {size[1]}, {size[0]} classes"
    peer = "scikit-learn QDA, 10 folds"
    return compared(job, peer, lambda: be.assess(X, y, groups).interval(), lambda: grouped_pass(X, y, groups))


def wide_row(bands):
    rng = np.random.default_rng(0)
    X, y, groups = rng.normal(size=(200, bands)), np.arange(200) % 4, np.arange(200) % 40
    statistics = be.Statistics.fit(X, y)

    def one_fold():
        train, test = next(GroupKFold(10).split(X, y, groups))
        QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=0.1).fit(X[train], y[train]).predict(X[test])

    def ours():
        be.hold_out(statistics, X, y, groups, shrinkage=0.1)

    job = f"`hold_out` with shrinkage, 200 × {bands:,}"
    return compared(job, "scikit-learn QDA, 10 × one fold", ours, one_fold, their_items=0.1)


def rows():
    yield from map(row, SIZES)
    yield from map(wide_row, WIDE)
