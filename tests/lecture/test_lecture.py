"""The lecture's experiments against published and closed-form values, and its claims against doctored tables."""

import inspect

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayeserr.novelty import manifold
from bayeserr.replication.claims import lecture
from bayeserr.replication.claims.ledger import ledger
from bayeserr.replication.claims.registry import claims_in
from bayeserr.replication.lecture.bound_plots import plot_bounds
from bayeserr.replication.lecture.bounds import bound_tables
from bayeserr.replication.lecture.distance_plots import plot_distances
from bayeserr.replication.lecture.false_alarms import false_alarm_table
from bayeserr.replication.lecture.known_crops import crop_tables
from bayeserr.replication.lecture.likelihood_ratio import ratio_tables
from bayeserr.replication.lecture.novelty_plots import plot_tests
from bayeserr.replication.lecture.one_class import break_even, comparison_tables
from bayeserr.replication.lecture.shapes import shape_tables
from bayeserr.replication.lecture.squared_distance import distance_tables

CLAIMS = {claim.id: claim for claim in claims_in([lecture])}


@pytest.fixture(scope="module")
def tables():
    made = (
        ratio_tables(0, 0.7, 20_000)
        | bound_tables([0.5, 0.9])
        | distance_tables(0, [2, 10], 50, 400, [0.01])
        | comparison_tables(0, 0.1, [1, 8], [8], 20)
        | shape_tables(0, 0.05, 300, 500)
    )
    with pytest.MonkeyPatch.context() as patch:
        for budget in ("_STARTS", "_TRIAL_STEPS", "_MAX_ROUNDS", "_ROUND_STEPS"):
            patch.setattr(manifold, budget, 1)
        made |= crop_tables(0, 0.05, 40) | {"lecture_false_alarms": false_alarm_table(0, 0.05, 50, 4, 4)}
    return {name: table.reset_index(drop=True) for name, table in made.items()}


def test_fukunagas_published_values(tables):
    table = tables["lecture_bounds"].query("prior == 0.5").set_index("example")
    assert table.error.tolist() == pytest.approx([0.1002726, 0.0900133, 0.0180063], abs=1e-7)
    found = table.loc["I-Λ", ["best_s", "chernoff_bound", "bhattacharyya_bound"]]
    assert found.tolist() == pytest.approx([0.577948, 0.045685, 0.047427], abs=1e-6)


def test_simulated_densities_follow_the_exact_ones(tables):
    table = tables["lecture_ratio_densities"]
    per_density = 20_000 * (table.right - table.left)
    assert ((table.simulated - table.exact).abs() * per_density < 5 * np.sqrt(table.exact * per_density + 1)).all()


@pytest.mark.parametrize("moment", ["mean", "variance"])
def test_simulated_moments_follow_theory(tables, moment):
    table = tables["lecture_distance_moments"]
    assert ((table[moment] - table[f"theory_{moment}"]).abs() < 5 * table[f"{moment}_standard_error"]).all()


def test_the_normal_approximation_agrees_with_scipy(tables):
    rates = tables["lecture_normal_approximation"].query("features == 10").set_index("law").actual
    for name, law in {"normal": stats.chi2(10), "heavy-tailed": stats.f(10, 10, scale=8)}.items():
        assert rates[name] == pytest.approx(law.sf(stats.norm(law.mean(), law.std()).isf(0.01)))


def test_the_one_class_error_in_one_feature(tables):
    shift, limits = 2 * stats.norm.isf(0.1), np.linspace(1, 2, 10_001)
    errors = stats.norm.sf(limits) + (stats.norm.cdf(limits - shift) - stats.norm.cdf(-limits - shift)) / 2
    assert tables["lecture_one_class"].one_class_error[0] == pytest.approx(errors.min())


@pytest.mark.parametrize(
    ("errors", "wanted"), [([0.4, 0.1, 0.3, 0.1], 35), ([0.1, 0.1, 0.1, 0.1], np.nan), ([0.4, 0.1, 0.1, 0.3], np.nan)]
)
def test_break_even_is_the_last_crossing(errors, wanted):
    fitted = pd.DataFrame({"features": 2, "samples": [10, 20, 30, 40], "error": errors, "one_class_error": 0.2})
    assert break_even(fitted).samples[0] == pytest.approx(wanted, nan_ok=True)


def test_the_shapes_tell_the_tests_apart(tables):
    areas = tables["lecture_shape_areas"].set_index("shape")
    assert areas.mahalanobis["blob"] > areas.subspace["blob"] + 0.03
    assert areas.mixture["clusters"] > areas.mahalanobis["clusters"] + 0.1
    assert areas.manifold["curve"] > areas.subspace["curve"] + 0.1
    along = tables["lecture_shape_rates"].set_index("measure").loc["detection_along_plane"]
    assert along.subspace < 0.5 < along.mahalanobis


@pytest.mark.parametrize("shape", [(200, 2), (13, 12), (25, 12)])
def test_the_network_does_not_depend_on_the_order_of_sums(shape):
    """Reversing the rows changes the last bits of every gradient, as another processor would."""
    points = np.random.default_rng(0).standard_normal(shape)
    forward, backward = manifold.ManifoldTest(n_components=1), manifold.ManifoldTest(n_components=1)
    for test, ordered in [(forward, points), (backward, points[::-1])]:
        test._fit_standardised(ordered, np.random.RandomState(0))
    np.testing.assert_array_equal(forward.network_.predict(points), backward.network_.predict(points))


def test_the_network_descends_the_loss_that_it_reports():
    """The loss whose gradient scikit-learn computes is a sum over the features."""
    points = np.random.default_rng(0).standard_normal((30, 4))
    network = manifold._Network(hidden_layer_sizes=(3,), solver="lbfgs", alpha=1.0, max_iter=5000, random_state=0)
    network.fit(points, points)
    squares = [network.predict(points) - points, *network.coefs_]
    assert network.loss_ == pytest.approx(sum((values**2).sum() for values in squares) / (2 * len(points)))


def test_small_crops_lose_only_the_tests_that_they_cannot_support(tables):
    areas = tables["lecture_crop_areas"].set_index("crop")
    assert "Oats" not in areas.index
    assert areas.loc["Grass-pasture-mowed"].notna().tolist() == [True, False, False, False]
    assert areas.drop("Grass-pasture-mowed").notna().all(axis=None)
    assert areas.mahalanobis["Hay-windrowed"] > 0.95


def test_false_alarm_rates_separate_the_thresholds(tables):
    rates = tables["lecture_false_alarms"].query("measure == 'rate'").set_index("data").loc["heavy-tailed"]
    assert rates[["mahalanobis_leave_one_out", "mixture", "subspace", "manifold"]].between(0.02, 0.09).all()
    assert rates.mahalanobis_chi_square > rates.mahalanobis_exact > 0.12


def test_every_figure_that_a_claim_cites_is_drawn(tables):
    figures = {}
    for plot in (plot_bounds, plot_distances, plot_tests):
        figures |= plot(**{name: tables[name] for name in inspect.signature(plot).parameters})
    assert {name for claim in CLAIMS.values() for name in claim.figures} <= set(figures)
    assert all(axes.has_data() for figure in figures.values() for axes in figure.axes)


def test_verdicts(tables):
    verdicts = ledger(CLAIMS.values(), tables).set_index("id").verdict.to_dict()
    assert verdicts == {f"S{k}": "holds with a condition" if k in (6, 7) else "reproduced" for k in range(1, 11)}


@pytest.mark.parametrize(
    ("id", "table", "edit", "verdict"),
    [
        ("S1", "ratio_errors", "simulated = 1.2 * simulated", "contradicted"),
        ("S2", "ratio_errors", "variance = 1.2 * variance", "contradicted"),
        ("S2", "ratio_densities", "closed_form = closed_form + 1e-6", "contradicted"),
        ("S3", "bounds", "error = 2 * error", "contradicted"),
        ("S3", "chernoff_curves", "bound = 0.99 * bound", "contradicted"),
        ("S4", "bounds", "slide_mean_term = 1.001 * slide_mean_term", "contradicted"),
        ("S5", "distance_moments", "mean = 1.2 * mean", "contradicted"),
        ("S6", "distance_moments", "variance = 3 * features", "contradicted"),
        ("S6", "distance_moments", "variance = 2 * features", "reproduced"),
        ("S7", "normal_approximation", "actual = 2 * asked", "contradicted"),
        ("S7", "normal_approximation", "actual = asked + 1 / features", "reproduced"),
        ("S8", "shape_areas", "manifold = 0.5", "contradicted"),
        ("S9", "one_class", "one_class_error = bayes_error", "contradicted"),
        ("S10", "second_class", "error = one_class_error", "contradicted"),
    ],
)
def test_verdicts_follow_the_tables(tables, id, table, edit, verdict):
    doctored = tables | {f"lecture_{table}": tables[f"lecture_{table}"].eval(edit)}
    assert ledger([CLAIMS[id]], doctored).verdict[0] == verdict
