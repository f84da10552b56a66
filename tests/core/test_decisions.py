"""Single precision must change no decision. The oracle is SciPy's density, in double precision."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import stats

import bayeserr as be
from bayeserr._model.decisions import Decider


def oracle(classes, X, k=None):
    cut = zip(classes.means[:, :k], classes.covariances[:, :k, :k], strict=True)
    densities = [stats.multivariate_normal(mean, covariance).logpdf(X[:, :k]) for mean, covariance in cut]
    return np.argmax(np.log(classes.priors)[:, None] + densities, axis=0)


def problem(n_classes, n_features, unit=1.0, common=0.0):
    """`common` is the spread of a brightness that all the features share, which makes them correlated."""
    rng = np.random.default_rng([n_classes, n_features])
    roots = np.eye(n_features) + rng.normal(0, 0.3 / n_features**0.5, (n_classes, n_features, n_features))
    means, priors = rng.normal(1e3, 3 / n_features**0.5, (n_classes, n_features)), rng.dirichlet([3] * n_classes)
    return be.Classes(unit * means, unit**2 * (roots @ roots.mT + common**2), priors), rng


def beside_boundaries(classes, rng, k):
    """Points on both sides of the boundaries in the first k features, too close for single precision to tell."""
    drawn = rng.integers(classes.n_classes, size=(2, 400))
    normals = rng.normal(size=(2, 400, classes.n_features, 1))
    near, far = classes.means[drawn] + (classes.cholesky[drawn] @ normals)[..., 0]
    for _ in range(25):
        middle = (near + far) / 2
        same = (oracle(classes, middle, k) == oracle(classes, near, k))[:, None]
        near, far = np.where(same, middle, near), np.where(same, far, middle)
    return np.concatenate([near, far])


@pytest.mark.parametrize(
    ("settings", "sifted"),
    [
        ((2, 1), True),
        ((5, 6), True),
        ((5, 6, 1e-12), True),
        ((5, 6, 1e25), False),
        ((5, 6, 1, 30), True),
        ((3, 40), True),
        ((20, 3), True),
    ],
)
def test_near_ties_are_decided_as_in_double_precision(settings, sifted):
    classes, rng = problem(*settings)
    origin, half = classes.priors @ classes.means, (classes.n_features + 1) // 2
    decider = Decider(classes, origin)
    assert (decider.single is not None) == sifted
    X = np.concatenate([beside_boundaries(classes, rng, k) for k in (half, classes.n_features)])
    expected = np.array([oracle(classes, X, k + 1) for k in range(classes.n_features)])
    # Enough copies to be worth single precision, and no whole number of words.
    rows = np.arange(3 * decider.double.block_size + len(X) + 5) % len(X)
    X, expected = X[rows], expected[:, rows]
    assert_array_equal(be.classify(classes, X), expected[-1])
    assert_array_equal(be.classify(classes, X, nested=True), expected)
    counts = [np.bincount(row, minlength=classes.n_classes) for row in expected]
    assert_array_equal(decider.wins((X - origin).T, nested=True), counts)
    assert_array_equal(decider.wins((X - origin).T, nested=False), counts[-1:])


def test_samples_past_the_range_of_single_precision_are_still_decided():
    classes, rng = problem(4, 3)
    X = classes.means[0] + rng.normal(size=(20_000, 3)) * 10.0 ** rng.integers(0, 60, (20_000, 1))
    assert_array_equal(be.classify(classes, X), oracle(classes, X))


def test_more_classes_than_a_byte_can_count_and_ties_among_them():
    means = np.repeat(np.arange(100.0), 3)[:, None] / 2
    classes, X = be.Classes(means, np.ones((300, 1, 1))), np.random.default_rng(0).uniform(0, 49.5, (3000, 1))
    assert_array_equal(be.classify(classes, X), 3 * np.rint(2 * X[:, 0]))


@pytest.mark.parametrize("shape", [(2, 7), (5, 20), (9, 13), (25, 9), (50, 4)])
def test_the_first_of_identical_classes_always_wins(shape):
    classes, rng = problem(*shape, common=30)
    means, covariances = classes.means.copy(), classes.covariances.copy()
    means[-1], covariances[-1] = means[0], covariances[0]
    X = means[0] + rng.normal(size=(9001, shape[1])) @ classes.cholesky[0].T
    twins = be.Classes(means, covariances)
    assert be.classify(twins, X).max() < shape[0] - 1
    assert not be.simulate(twins, 3001, rng=0).counts[:, -1].any()
    means[-1, -1] += 1
    last_wins = (be.classify(be.Classes(means, covariances), X, nested=True) == shape[0] - 1).any(axis=1)
    assert last_wins.tolist() == [False] * (shape[1] - 1) + [True]
