"""Only the subsets that the core calls singular are left out."""

from math import comb

import numpy as np
import pytest
from subset_oracle import assert_top_of, brute_force, in_units, measure

import bayeserr as be
from bayeserr.selection import select_by_size


def samples(n_features=4, count=40, seed=0):
    rng = np.random.default_rng(seed)
    y = np.repeat(["a", "b", "c"], count)
    return rng.standard_normal((len(y), n_features)) + np.repeat(rng.standard_normal((3, n_features)), count, 0), y


@pytest.fixture(scope="module")
def troubled():
    """Feature 4 repeats 0, 5 is the sum of 1 and 2, 6 is constant in one class and 7 in all."""
    X, y = samples()
    extra = [3 * X[:, 0], X[:, 1] + X[:, 2], np.where(y == "b", 1, np.sin(np.arange(len(y)))), np.ones(len(y))]
    return be.Statistics.fit(np.column_stack([X, *extra]), y)


@pytest.mark.parametrize("name", ["bhattacharyya", "transformed_divergence", "chernoff"])
@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_singular_subsets_are_left_out_and_counted(troubled, name, k):
    scores = brute_force(troubled, k, measure(name))
    for statistics in (troubled, in_units(troubled, np.logspace(-6, 6, 8))):
        table = be.select_features(statistics, k, name, top=100)
        assert_top_of(table, scores, 100)
        assert table.attrs["singular"] == comb(8, k) - len(scores)
        assert f"singular in some class: {table.attrs['singular']}." in table.attrs["summary"]


def test_floating_search_steps_round_them(troubled):
    table = be.select_features(troubled, 3, "divergence", top=3, search="floating")
    scores = brute_force(troubled, 3, measure("divergence"))
    assert_top_of(table, scores, 3)
    assert 0 < table.attrs["singular"] <= comb(8, 3) - len(scores)


@pytest.mark.parametrize("search", ["auto", "floating"])
def test_error_leaves_them_out_too(troubled, search):
    scores = brute_force(troubled, 3, lambda classes: be.bayes_error(classes, 3e-3, rng=0).error)
    table = be.select_features(troubled, 3, top=3, search=search, rtol=3e-3, rng=1)
    assert_top_of(table, scores, 3, descending=False, rtol=0.01)


@pytest.mark.parametrize("noise", np.logspace(-6.5, -4.5, 15))
def test_the_line_is_where_the_core_draws_it(noise):
    X, y = samples(5)
    X[:, 0] = X[:, 1] + 0.01 * X[:, 4] + noise * X[:, 0]
    statistics = be.Statistics.fit(X, y)
    table = be.select_features(statistics, 3, "bhattacharyya", top=100)
    assert set(table.features) == set(brute_force(statistics, 3, measure("bhattacharyya")))


def test_fewer_samples_than_features():
    statistics = be.Statistics.fit(*samples(9, count=4))
    scores = brute_force(statistics, 3, measure("bhattacharyya"))
    assert_top_of(be.select_features(statistics, 3, "bhattacharyya"), scores, 10, rtol=1e-6)  # barely nonsingular
    with pytest.raises(be.SingularCovarianceError, match=r"Class 'a'.* 4 samples"):
        be.select_features(statistics, 4, "divergence")
    assert list(select_by_size(statistics, rng=0).k) == [1, 2, 3]


@pytest.mark.parametrize("search", ["auto", "floating"])
@pytest.mark.parametrize("criterion", ["error", "divergence"])
@pytest.mark.parametrize("k", [5, 8])
def test_no_subset_left_names_the_cause(troubled, search, criterion, k):
    with pytest.raises(be.SingularCovarianceError, match=f"No subset of {k} features.*Class 'a'"):
        be.select_features(troubled, k, criterion, search=search)
