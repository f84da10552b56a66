import known_answers
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import bayeserr as be
from bayeserr._multiclass.controls import Controls
from bayeserr._multiclass.pairwise import Pairwise

PROBLEMS = {
    "simplex": lambda rng: known_answers.simplex(5, 2.5, 6, rng),
    "rare simplex": lambda rng: known_answers.simplex(4, 11.5, 4, rng),
    "unequal blocks": lambda rng: known_answers.blocks(3, 2, 4, 8, rng, unequal_priors=True),
    "fan": lambda rng: known_answers.fan(7, 3, 2, rng),
    "many classes": lambda rng: known_answers.line(20, 1.5, 3, rng),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_intervals_are_tight_and_cover(name):
    classes, truth = PROBLEMS[name](np.random.default_rng(0))
    results = [be.bayes_error(classes, rtol=0.01, rng=seed) for seed in range(60)]
    low, high = np.transpose([result.interval() for result in results])
    # True coverage of 95% falls below 52 of 60 about once in 350.
    assert ((low <= truth) & (truth <= high)).sum() >= 52
    assert ((high - low) / 2 <= 0.01 * np.array([result.error for result in results])).all()
    assert results[0].bracket[0] <= truth <= results[0].bracket[1]


@pytest.mark.parametrize(
    "problem",
    [
        lambda rng: known_answers.blocks(3, 2, 2, 6, rng, unequal_priors=True),
        lambda rng: known_answers.blocks(3, 2, 4, 6, rng),
        lambda rng: known_answers.simplex(24, 2.5, 24, rng),
        lambda rng: known_answers.blocks(5, 1, 5, 5, rng),
    ],
    ids=["crowded", "tilted", "single precision", "tilted in single precision"],
)
def test_tight_runs_with_every_control_have_no_bias(problem):
    classes, truth = problem(np.random.default_rng(0))
    results = [be.bayes_error(classes, rtol=1e-3, rng=seed) for seed in range(10)]
    miss = np.mean([result.error for result in results]) - truth
    assert abs(miss) < 4 * np.mean([result.standard_error for result in results]) / np.sqrt(10)


@pytest.mark.parametrize("n_classes", [4, 15])
def test_the_controls_integrate_to_their_known_values(n_classes):
    rng = np.random.default_rng(n_classes)
    roots = np.eye(2) + rng.uniform(-0.3, 0.3, (n_classes, 2, 2))
    classes = be.Classes(rng.normal(0, 0.7, (n_classes, 2)), roots @ roots.mT, rng.dirichlet([5] * n_classes))
    axis, step = np.linspace(-11, 11, 400, retstep=True)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    laws = map(stats.multivariate_normal, classes.means, classes.covariances)
    densities = classes.priors[:, None] * [law.pdf(grid) for law in laws]
    controls = Controls(classes, Pairwise.of(classes), 1e-3)
    sums = np.concatenate([(rows * factor).sum(axis=1) for rows, factor in controls(densities, np.cbrt(densities))])
    # The minima have kinks, which a grid follows less closely.
    assert_allclose(sums * step**2, controls.known, rtol=1e-3)
    assert_allclose(sums[-3 * n_classes :] * step**2, controls.known[-3 * n_classes :], rtol=1e-9)


def test_many_classes_keep_their_tiny_errors_and_priors():
    means = np.r_[np.c_[np.arange(24.0), np.zeros(24)], [[0, 26]]]
    classes = be.Classes(means, [np.eye(2)] * 25)
    result = be.bayes_error(classes, rtol=0.003, rng=0)
    assert stats.norm.sf(13) <= result.class_errors[-1] <= 24 * stats.norm.sf(13)
    assert result.confusion[0, -1] < 3 * stats.norm.sf(13)
    vanishing = be.Classes(means, classes.covariances, np.r_[np.full(24, 1 / 24), 1e-60])
    assert be.bayes_error(vanishing, rtol=0.003, rng=0).error == pytest.approx(23 / 12 * stats.norm.sf(0.5), rel=0.01)


def test_a_crowd_leaves_out_only_pairs_that_bound_nothing():
    crowd, truth = known_answers.blocks(6, 1, 1, 6, np.random.default_rng(0))
    outsider = crowd.means[0] + crowd.cholesky[0] @ np.full(6, 9)
    classes = be.Classes([*crowd.means, outsider], [*crowd.covariances, crowd.covariances[0]])
    pairwise, result = Pairwise.of(classes), be.bayes_error(classes, rtol=0.003, rng=0)
    worked = np.isfinite(pairwise.log_masses)
    assert worked.mean() < 0.5
    assert result.error == pytest.approx(truth * 64 / 65, abs=4 * result.standard_error)
    assert result.bracket[0] < truth * 64 / 65 < result.bracket[1] == pytest.approx(64 / 65)
    assert_allclose(result.confusion, be.simulate(classes, 4000, rng=0).confusion, atol=0.04)
    losses = [be.exact_error(classes.pair(64, other)).class_errors[0] for other in range(64)]
    assert max(losses) <= result.class_errors[-1] <= sum(losses) < 1e-9


@pytest.mark.parametrize("gap", [0, 1e-9, 1e-6])
def test_two_of_many_classes_that_are_nearly_the_same_share_their_errors_rightly(gap):
    means = np.random.default_rng(0).normal(0, 1.5, (21, 3))
    means[1] = means[0] + gap
    classes = be.Classes(means, [np.eye(3)] * 21)
    counted = be.simulate(classes, 20_000, rng=0)
    assert_allclose(be.bayes_error(classes, rng=0).confusion[:2], counted.confusion[:2], atol=0.03)


def test_rare_errors_cost_no_more_than_common_ones():
    (common, _), (rare, truth) = (known_answers.simplex(8, d, 12, np.random.default_rng(1)) for d in (4.2, 11.6))
    result = be.bayes_error(rare, rtol=0.01, rng=0)
    assert truth < 1e-15
    assert result.error == pytest.approx(truth, rel=0.02, abs=0)
    assert result.samples < 5 * be.bayes_error(common, rtol=0.01, rng=0).samples


@pytest.mark.parametrize("name", ["simplex", "unequal blocks", "many classes"])
def test_confusion_matches_counting_and_adds_up(name):
    classes, _ = PROBLEMS[name](np.random.default_rng(2))
    result, counted = be.bayes_error(classes, rng=0), be.simulate(classes, 40_000, rng=0)
    assert_allclose(result.confusion, counted.confusion, atol=0.03)
    assert_allclose(result.confusion.sum(axis=1), 1)
    assert classes.priors @ result.class_errors == pytest.approx(result.error, rel=1e-4)


def test_a_distant_class_gets_its_tiny_error_not_zero():
    classes = be.Classes([[0, 0], [1, 0], [0, 1], [-16, -16]], [np.eye(2)] * 4)
    losses = stats.norm.sf(np.linalg.norm(classes.means[:3] - classes.means[3], axis=1) / 2)
    assert losses.max() <= be.bayes_error(classes, rng=0).class_errors[3] <= losses.sum()


def test_two_classes_are_exact():
    classes = be.Classes([[0, 0], [2, 1]], [np.eye(2), [[3, 1], [1, 2]]], [0.2, 0.8])
    result, exact = be.bayes_error(classes), be.exact_error(classes.pair(0, 1))
    assert (result.method, result.standard_error) == ("exact", 0)
    assert_allclose([result.error, *result.class_errors], [exact.error, *exact.class_errors], rtol=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_one_feature_is_exact(seed):
    rng = np.random.default_rng(seed)
    means, deviations, priors = rng.normal(0, 2, 5), rng.uniform(0.3, 2, 5), rng.dirichlet(np.ones(5))
    x = np.linspace(-25, 25, 400_001)
    accuracy = np.trapezoid((priors * stats.norm.pdf(x[:, None], means, deviations)).max(axis=1), x)
    result = be.bayes_error(be.Classes(means[:, None], deviations[:, None, None] ** 2, priors))
    assert result.error == pytest.approx(1 - accuracy, abs=1e-8)


def test_one_feature_in_the_far_tail_with_nearly_equal_variances():
    classes = be.Classes([[0], [30], [60]], np.reshape([1, 1 + 1e-15, 1], (3, 1, 1)))
    assert be.bayes_error(classes).error == pytest.approx(4 / 3 * stats.norm.sf(15), rel=1e-10, abs=0)


def test_identical_classes():
    result = be.bayes_error(be.Classes(np.zeros((4, 3)), [np.eye(3)] * 4, [0.1, 0.4, 0.4, 0.1]), rng=0)
    assert result.error == pytest.approx(0.6)


def test_the_first_of_two_identical_classes_wins_as_in_simulate():
    result = be.bayes_error(be.Classes([[0, 0], [0, 0], [3, 0]], [np.eye(2)] * 3), rng=0)
    tail = stats.norm.sf(1.5)
    assert_allclose(result.confusion, [[1 - tail, 0, tail], [1 - tail, 0, tail], [tail, 0, 1 - tail]], atol=0.005)


@pytest.mark.filterwarnings("error")
def test_identical_classes_in_mixed_units_raise_no_warning():
    rng = np.random.default_rng(0)
    for _ in range(10):
        factor = rng.standard_normal((3, 5)) * [[1e-6], [1], [1e6]]
        classes = be.Classes(np.zeros((3, 3)), [factor @ factor.T] * 3, [0.7, 0.2, 0.1])
        assert be.bayes_error(classes, rng=0).error == pytest.approx(0.3)


def test_a_class_that_hardly_ever_wins_has_an_honest_standard_error():
    half_width = 1e-4  # of the strip that the middle class wins
    middle = np.exp(half_width - 0.5)
    classes = be.Classes([[-1, 0], [0, 0], [1, 0]], [np.eye(2)] * 3, np.array([1, middle, 1]) / (2 + middle))
    for seed in range(20):
        result = be.bayes_error(classes, rtol=0.01, rng=seed)
        assert abs(result.class_errors[1] - 2 * stats.norm.sf(half_width)) < 4 * result.class_standard_errors[1]


def test_a_tiny_class_error_does_not_absorb_the_overall_errors_rounding():
    classes = be.Classes([[0, 0], [2, 0.3], [0.7, 1.9]], [np.eye(2)] * 3, [1 - 2e-6, 1e-6, 1e-6])
    gaps = np.linalg.norm(classes.means[1:], axis=1)
    losses = stats.norm.sf(gaps / 2 + np.log(classes.priors[0] / 1e-6) / gaps)
    for seed in range(5):
        assert 0.999 * losses.max() <= be.bayes_error(classes, rng=seed).class_errors[0] <= 1.001 * losses.sum()


def test_the_work_limit_can_be_lifted():
    classes, _ = PROBLEMS["fan"](np.random.default_rng(0))
    with np.errstate(invalid="raise"):
        assert be.bayes_error(classes, rng=0, max_samples=np.inf).error == be.bayes_error(classes, rng=0).error


def test_an_error_that_underflows_is_bracketed_not_called_zero():
    with pytest.warns(be.PrecisionWarning, match="too small to sample"):
        result = be.bayes_error(be.Classes(200 * np.eye(3), [np.eye(3)] * 3))
    assert result.standard_error > 0 and result.interval()[1] > 0
    assert result.log_bracket[1] == pytest.approx(np.log(2) + stats.norm.logsf(200 / np.sqrt(2)), abs=1e-8)


def test_work_limit_is_kept_and_reported():
    classes, truth = PROBLEMS["simplex"](np.random.default_rng(3))
    with pytest.warns(be.PrecisionWarning, match="work limit"):
        result = be.bayes_error(classes, rtol=1e-5, rng=0, max_samples=50_000)
    assert not result.converged and result.samples <= 50_000
    assert abs(result.error - truth) < 5 * result.standard_error


def test_workers_do_not_change_the_result_and_progress_ends_at_one():
    classes, fractions = PROBLEMS["simplex"](np.random.default_rng(4))[0], []
    alone, shared = be.bayes_error(classes, rng=5), be.bayes_error(classes, rng=5, workers=2, progress=fractions.append)
    assert alone.error == shared.error
    assert_array_equal(alone.confusion, shared.confusion)
    assert 0 < fractions[0] < fractions[-1] == 1


@pytest.mark.parametrize("options", [{"rtol": 0}, {"rtol": np.nan}, {"workers": 0}, {"max_samples": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(be.InputError):
        be.bayes_error(be.Classes(np.eye(3), [np.eye(3)] * 3), **options)
