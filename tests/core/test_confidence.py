from itertools import count

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import bayeserr as be
from bayeserr.confidence import METHODS, binomial_interval, half_width, worst_miss_rate


def test_the_papers_sample_sizes():
    assert be.sample_size(0.01, method="chebyshev") == 50_000
    assert be.sample_size(0.01, method="chebyshev", class_accuracies=[0.8] * 10) == 32_000
    assert be.sample_size(0.01, method="normal") == 9_604
    assert be.sample_size(0.05, method="chebyshev") == 2_000
    assert be.sample_size(0.05, method="normal") == 385


def test_tighter_guarantees():
    assert [be.sample_size(delta, method="hoeffding") for delta in (0.01, 0.05)] == [18_445, 738]
    assert [be.sample_size(delta) for delta in (0.01, 0.05)] == [9_651, 391]


@pytest.mark.parametrize(("n", "delta"), [(1, 0.3), (7, 0.21), (40, 0.103), (151, 0.083)])
def test_worst_miss_rate_is_the_supremum_over_accuracies(n, delta):
    accuracy, hits = np.linspace(0, 1, 20_011)[:, None], np.arange(n + 1)
    on_grid = (stats.binom.pmf(hits, n, accuracy) * (np.abs(hits / n - accuracy) >= delta + 1e-12)).sum(axis=1).max()
    assert on_grid - 1e-12 <= worst_miss_rate(n, delta) <= on_grid * 1.01


@pytest.mark.parametrize("confidence", [0.5, 0.75, 0.95, 0.99])
@pytest.mark.parametrize("delta", [0.061, 0.1, 0.17, 0.4, 0.8])
def test_exact_size_is_the_first_that_passes(delta, confidence):
    assert be.sample_size(delta, confidence) == next(n for n in count(1) if worst_miss_rate(n, delta) <= 1 - confidence)


@pytest.mark.parametrize("method", METHODS)
def test_half_width_inverts_sample_size(method):
    size = be.sample_size(0.0213, 0.9, method)
    assert half_width(size, 0.9, method) <= 0.0213 + 1e-10 < half_width(size - 1, 0.9, method)


@pytest.mark.parametrize("hits", [0, 3, 50])
def test_binomial_interval_matches_scipy(hits):
    assert_allclose(binomial_interval(hits, 50), stats.binomtest(hits, 50).proportion_ci(), atol=1e-10)


@pytest.mark.parametrize("arguments", [(0,), (5,), (np.nan,), (0.1, 95), (0.1, 0.9, "wald")])
def test_bad_requests_are_refused(arguments):
    with pytest.raises(be.InputError):
        be.sample_size(*arguments)
