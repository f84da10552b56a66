"""Slide 16: what a test that knows one class loses to the Bayes rule, and when modelling the second class pays."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy.optimize import brentq, minimize_scalar
from scipy.special import chdtr, chdtrc, chdtri, chndtr, ndtri

from bayeserr._model.classes import Classes
from bayeserr._model.decisions import classify
from bayeserr._model.moments import Scatter
from bayeserr._model.pair import Pair
from bayeserr._two_class.exact import exact_error

SHIFTED, WIDER = "shifted mean", "wider covariance"
SAMPLES_PER_FEATURE = (1, 1.5, 2, 2.5, 3, 4, 6, 10, 20, 50)
TEST_POINTS = 250  # of each class, for each fitted rule


def comparison_tables(
    seed: int, bayes_error: float, features: Sequence[int], fitted_features: Sequence[int], repeats: int
) -> dict[str, pd.DataFrame]:
    fitted = second_class(seed, bayes_error, fitted_features, repeats)
    return {
        "lecture_one_class": one_class(bayes_error, features),
        "lecture_second_class": fitted,
        "lecture_break_even": break_even(fitted),
    }


def one_class(bayes_error: float, features: Sequence[int]) -> pd.DataFrame:
    """Exact errors of the best threshold on d², for second classes that all have the same Bayes error."""
    rows = []
    for count in features:
        for difference, (pair, error) in {
            SHIFTED: _shifted(count, bayes_error),
            WIDER: _wider(count, bayes_error),
        }.items():
            rows.append((difference, count, float(exact_error(pair).error), error))
    return pd.DataFrame(rows, columns=["difference", "features", "bayes_error", "one_class_error"])


def second_class(seed: int, bayes_error: float, features: Sequence[int], repeats: int) -> pd.DataFrame:
    """The quadratic rule's error when class 1 is known and the shifted class 2 is estimated from samples."""
    rng = np.random.default_rng(seed)
    rows = []
    for count in features:
        pair, one_class_error = _shifted(count, bayes_error)
        for samples in sorted({round(ratio * count) + 2 for ratio in SAMPLES_PER_FEATURE}):
            errors = np.array([_fitted_error(pair, samples, rng) for _ in range(repeats)])
            rows.append((count, samples, errors.mean(), errors.std(ddof=1) / np.sqrt(repeats), one_class_error))
    return pd.DataFrame(rows, columns=["features", "samples", "error", "standard_error", "one_class_error"])


def break_even(fitted: pd.DataFrame) -> pd.DataFrame:
    """Where the two errors cross for the last time, by interpolation. Empty if that is outside the sizes tried."""
    rows = []
    for count, curve in fitted.groupby("features"):
        excess, samples = (curve.error - curve.one_class_error).to_numpy(), curve.samples.to_numpy()
        losing = np.flatnonzero(excess > 0)
        crossing = np.nan
        if len(losing) and losing[-1] + 1 < len(excess):
            around = [losing[-1] + 1, losing[-1]]
            crossing = np.interp(0, excess[around], samples[around])
        rows.append((count, crossing))
    return pd.DataFrame(rows, columns=["features", "samples"])


def _shifted(features: int, bayes_error: float) -> tuple[Pair, float]:
    """Class 2 is N(m, I), where d² is noncentral χ²."""
    distance = -2 * ndtri(bayes_error)
    pair = Pair(distance * np.eye(features)[0], 1)
    return pair, _least_error(features, lambda threshold: chndtr(threshold, features, distance**2))


def _wider(features: int, bayes_error: float) -> tuple[Pair, float]:
    """Class 2 is N(0, v I), where d² is v χ²."""
    means = np.zeros(features)
    variance = np.exp(brentq(lambda log: exact_error(Pair(means, np.exp(log))).error - bayes_error, 0, 20))
    return Pair(means, variance), _least_error(features, lambda threshold: chdtr(features, threshold / variance))


def _least_error(features: int, miss: Callable[[float], float]) -> float:
    def error(threshold: float) -> float:
        return (chdtrc(features, threshold) + miss(threshold)) / 2

    return minimize_scalar(error, bounds=(0, chdtri(features, 1e-9)), options={"xatol": 1e-8}).fun


def _fitted_error(pair: Pair, samples: int, rng: np.random.Generator) -> float:
    count = pair.n_features
    second = Scatter.of(pair.mean + rng.standard_normal((samples, count)))
    rule = Classes([np.zeros(count), second.mean], [np.eye(count), second.matrix / (samples - 1)])
    truth = np.repeat([0, 1], TEST_POINTS)
    points = rng.standard_normal((len(truth), count)) + np.outer(truth, pair.mean)
    return float(np.mean(classify(rule, points) != truth))
