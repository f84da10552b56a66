import tracemalloc

import known_answers
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.metrics import confusion_matrix

import bayeserr as be
from bayeserr._model.discriminants import Discriminants, new_points, winners
from bayeserr._multiclass.colouring import colour
from bayeserr._multiclass.error_count import ErrorCount
from bayeserr._multiclass.normals import BoxMuller
from bayeserr._multiclass.simulation import whitened


@pytest.fixture
def problem():
    return known_answers.blocks(3, 2, 2.5, 6, np.random.default_rng(0), unequal_priors=True)


def plain_decisions(classes, X):
    densities = map(stats.multivariate_normal, classes.means, classes.covariances)
    return np.argmax(np.log(classes.priors) + np.array([density.logpdf(X) for density in densities]).T, axis=-1)


@pytest.mark.parametrize("n_features", [6, 53])
def test_decisions_equal_those_of_the_papers_plain_route(n_features):
    rng = np.random.default_rng(1)
    classes, _ = known_answers.blocks(3, 2, 2.5, n_features, rng, unequal_priors=True)
    draws, plain_counts = [], []
    for index, (mean, cholesky) in enumerate(zip(classes.means, classes.cholesky, strict=True)):
        samples = colour(rng.standard_normal((250, n_features)), mean, classes.covariances[index])
        plain = plain_decisions(classes, samples)
        points = new_points(n_features, 250)
        points[1:] = np.linalg.solve(cholesky, (samples - mean).T)
        discriminants = Discriminants(whitened(classes, classes, index), np.zeros(n_features))
        assert_array_equal(winners(discriminants(points)), plain)
        assert_array_equal(winners(discriminants.nested(points))[-1], plain)
        draws.append(points[1:].T)
        plain_counts.append(np.bincount(plain, minlength=8))
    assert_array_equal(be.simulate(classes, 250, normals=lambda shape: draws.pop(0)).counts, plain_counts)


def test_the_draws_are_normal_into_the_tails_and_independent():
    draws = BoxMuller(np.random.default_rng(0))((1_000_001, 3))
    edges = np.r_[-np.inf, np.linspace(-4.25, 4.25, 35), np.inf]
    expected = draws.size * np.diff(stats.norm.cdf(edges))
    assert stats.chisquare(np.histogram(draws, edges)[0], expected).pvalue > 1e-4
    # Neighbours share a word, so their joint law is the one to doubt.
    cells = np.histogram2d(*stats.norm.cdf([draws[:-1:2, 0], draws[1::2, 0]]), bins=40, range=[[0, 1]] * 2)[0]
    assert stats.chisquare(cells.ravel()).pvalue > 1e-4


@pytest.mark.parametrize("sampling", ["selective", "random"])
def test_finds_the_known_error(problem, sampling):
    result = be.simulate(problem[0], 20_000, rng=2, sampling=sampling)
    assert abs(result.error - problem[1]) < 4 * result.standard_error < 0.01
    assert_allclose(result.confusion.sum(axis=1), 1)


def test_nested_sets_match_separate_problems(problem):
    pair = problem[0].subset(names=[0, 7])
    result = be.simulate(pair, 50_000, nested=True, rng=3)
    exact = [be.exact_error(pair.subset(range(k)).pair(0, 7)).error for k in range(1, 7)]
    low, high = result.interval(0.9999)
    assert ((low < exact) & (exact < high)).all()
    assert_array_equal(result.counts[-1], be.simulate(pair, 50_000, rng=3).counts)


def test_identical_classes_tie_toward_the_first(problem):
    twins = be.Classes(problem[0].means[[0, 0]], problem[0].covariances[[0, 0]])
    assert_array_equal(be.simulate(twins, 1000, rng=0).counts, [[1000, 0], [1000, 0]])


def test_memory_does_not_grow_with_the_samples(problem):
    peaks = []
    for size in (100_000, 1_000_000):
        tracemalloc.start()
        be.simulate(problem[0], size, nested=True, rng=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.1 * peaks[0]


@pytest.mark.parametrize("size", [20, 200])
@pytest.mark.parametrize("priors", [(0.5, 0.5), (0.8, 0.2), (0.99, 0.01)])
def test_interval_covers_for_every_pair_of_class_errors(size, priors):
    wrong = np.stack(np.meshgrid(np.arange(size + 1), np.arange(size + 1), indexing="ij"), axis=-1)
    counts = wrong[..., None] * np.array([[-1, 1], [1, -1]]) + size * np.eye(2, dtype=int)
    low, high = ErrorCount(counts, np.array(priors)).interval()
    rates = [0, 0.002, 0.01, 0.05, 0.2, 0.5, 0.9, 1]
    for errors in ((a, b) for a in rates for b in rates):
        chance, truth = stats.binom.pmf(wrong, size, errors).prod(axis=-1), np.dot(priors, errors)
        assert chance[(low <= truth + 1e-12) & (truth - 1e-12 <= high)].sum() >= 0.945


def test_no_mistakes_is_not_certainty():
    result = be.simulate(be.Classes([[0], [50]], np.ones((2, 1, 1))), 1000, rng=0)
    assert_allclose(result.interval(), [0, 1 - 0.025 ** (1 / 2000)])


@pytest.mark.parametrize("size", [0, 2.5, np.nan, [1, 2], 1e12])
def test_bad_sizes_are_refused(problem, size):
    with pytest.raises(be.InputError):
        be.simulate(problem[0], size)


@pytest.fixture
def training():
    y = np.repeat([0, 1, 2], [12, 15, 21])
    X = np.random.default_rng(4).normal(size=(48, 3)) * (1 + y[:, None] / 2) + y[:, None] / 2
    return be.Classes.fit(X, y, [0.5, 0.2, 0.3]), X, y


def refitted_counts(classes, X, y, groups):
    decisions = np.empty_like(y)
    for group in np.unique(groups):
        held = groups == group
        decisions[held] = plain_decisions(be.Classes.fit(X[~held], y[~held], classes.priors), X[held])
    return confusion_matrix(y, decisions)


def test_errors_on_samples_match_refitting(training):
    classes, X, y = training
    assert_array_equal(be.resubstitution(*training).counts, confusion_matrix(y, plain_decisions(classes, X)))
    assert_array_equal(be.leave_one_out(*training).counts, refitted_counts(*training, np.arange(48)))


def test_dataframe_columns_are_matched_by_name(training):
    X, y = pd.DataFrame(training[1], columns=list("abc")), training[2]
    classes = be.Classes.fit(X, y)
    assert_array_equal(be.classify(classes, X[list("cab")]), be.classify(classes, training[1]))
    with pytest.raises(be.InputError, match="lack the features 'c'"):
        be.classify(classes, X.rename(columns={"c": "d"}))
