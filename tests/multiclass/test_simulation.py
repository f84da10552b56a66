import tracemalloc

import known_answers
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.metrics import confusion_matrix

import bayeserr as be
from bayeserr.multiclass.colouring import colour, principal_axes
from bayeserr.multiclass.discriminants import Discriminants, new_points
from bayeserr.multiclass.error_count import ErrorCount


@pytest.fixture
def problem():
    return known_answers.blocks(3, 2, 2.5, 6, np.random.default_rng(0), unequal_priors=True)


def plain_decisions(classes, X):
    densities = map(stats.multivariate_normal, classes.means, classes.covariances)
    return np.argmax(np.log(classes.priors) + np.array([density.logpdf(X) for density in densities]).T, axis=-1)


def test_decisions_equal_those_of_the_papers_plain_route(problem):
    classes, rng, draws = problem[0], np.random.default_rng(1), []
    for mean, covariance, whitening in zip(classes.means, classes.covariances, classes.whitening, strict=True):
        normals = rng.standard_normal((500, 6))
        samples = colour(normals, mean, covariance)
        deviations, axes = principal_axes(covariance)
        points = new_points(6, 500)
        points[:-1] = normals.T
        decisions = Discriminants(classes, mean, axes * deviations).decide(points)
        assert_array_equal(decisions, plain_decisions(classes, samples))
        draws.append(((samples - mean) @ whitening.T, decisions))

    # The same samples, seen through the Cholesky factors, give the simulator the same table.
    source = (normals for normals, _ in draws)
    result = be.simulate(classes, 500, normals=lambda shape: next(source))
    assert_array_equal(result.counts, [np.bincount(decisions, minlength=8) for _, decisions in draws])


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
    for size in (10_000, 200_000):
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
    assert_array_equal(
        be.hold_out(*training, np.arange(48) // 5).counts, refitted_counts(*training, np.arange(48) // 5)
    )


def test_hold_out_names_a_class_with_one_group(training):
    with pytest.raises(be.InputError, match="Class 0 lies in fewer than two groups"):
        be.hold_out(*training, np.arange(48) // 12)


def test_dataframe_columns_are_matched_by_name(training):
    X, y = pd.DataFrame(training[1], columns=list("abc")), training[2]
    classes = be.Classes.fit(X, y)
    assert_array_equal(be.classify(classes, X[list("cab")]), be.classify(classes, training[1]))
    with pytest.raises(be.InputError, match="lack the features 'c'"):
        be.classify(classes, X.rename(columns={"c": "d"}))
