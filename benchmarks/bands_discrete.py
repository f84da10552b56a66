"""`select_bands` on tables of indicators and scores, in which most columns are constant in some class."""

import warnings

import numpy as np
import pandas as pd

import bayeserr as be
from bayeserr._model.decisions import classify
from benchmarks.real_problems import table

NAMES = "zoo", "dermatology", "car", "flare", "led7digit", "hayes-roth", "ionosphere"
NOISE_DRAWS = 60


def true_error(chosen, X, y):
    rule = chosen.assessment.classifier
    return pd.Series(classify(rule, X[:, list(chosen.bands)]) != y).groupby(y).mean().mean()


def table_row(name):
    X, y, _ = table(name)
    X, y = X.to_numpy(float), pd.factorize(y)[0]
    test = pd.Series(np.random.default_rng(0).random(len(y))).groupby(y).rank(pct=True).to_numpy() > 0.7
    try:
        plain = f"{true_error(be.select_bands(X[~test], y[~test], shrinkage=0), X[test], y[test]):.2f}"
    except be.SingularCovarianceError:
        plain = "refused"
    chosen = be.select_bands(X[~test], y[~test])
    return name, plain, f"{true_error(chosen, X[test], y[test]):.2f}", f"{chosen.error:.2f}"


def noise_row():
    rng = np.random.default_rng(0)
    errors = [be.select_bands(rng.random((40, 20)) < 0.1, np.arange(40) % 2).error for _ in range(NOISE_DRAWS)]
    expected = f"{np.mean(errors):.2f} ± {np.std(errors, ddof=1) / np.sqrt(NOISE_DRAWS):.2f}"
    return f"Noise, 40 samples of 20 indicators, {NOISE_DRAWS} draws", "0.50", "0.50", expected


def rows():
    warnings.simplefilter("ignore", be.PrecisionWarning)
    for cells in (*map(table_row, NAMES), noise_row()):
        yield dict(zip(("Table", "True error, `shrinkage=0`", "True error, default", "Expected"), cells, strict=True))
