"""The lecture's claims: bounds on the error (slides 2 to 8) and single-hypothesis tests (slides 10 to 16)."""

from functools import partial

import numpy as np
import pandas as pd

from bayeserr.replication.claims.claim import Finding, claim, row, rows, some
from bayeserr.replication.claims.wording import EXACT, ROUNDING, STANDARD_ERRORS, listed, residual
from bayeserr.replication.lecture.examples import EQUAL_COVARIANCES, EQUAL_MEANS
from bayeserr.replication.lecture.one_class import SHIFTED, WIDER

GOOD_AREA = 0.9

lecture_claim = partial(claim, source="lecture")


def _worst(difference: pd.Series, standard_error: pd.Series) -> float:
    """The largest difference, in standard errors."""
    return float((difference / standard_error).abs().max())


@lecture_claim(
    "S1",
    where="Slide 2",
    statement="A class's error is its density integrated over the other class's region in x, or equally the tail of "
    "h = −ln(p1/p2) beyond the threshold.",
    rule=f"Reproduced if errors counted in x lie within {STANDARD_ERRORS} standard errors of the exact tails of h.",
    figures=("lecture_ratio",),
)
def errors_in_x_and_in_h(lecture_ratio_errors: pd.DataFrame) -> Finding:
    errors = lecture_ratio_errors
    worst = _worst(errors.simulated - errors.exact, errors.standard_error)
    return Finding(
        computed=f"tails of h {listed(errors.exact, '.4f')}; counted in x {listed(errors.simulated, '.4f')}",
        uncertainty=f"standard errors up to {errors.standard_error.max():.4f}; largest gap {worst:.1f} of them",
        holds=worst < STANDARD_ERRORS,
    )


@lecture_claim(
    "S2",
    where="Slides 4 and 5",
    statement="With equal covariances h is normal, with mean −η or +η and variance 2η, so the errors are normal tails.",
    printed="∓η, 2η",
    rule="Reproduced if the closed form equals the exact errors and densities to rounding, and the simulated moments "
    f"lie within {STANDARD_ERRORS} standard errors of it. The slides' erf is read as Φ.",
    figures=("lecture_ratio",),
)
def equal_covariances(lecture_ratio_errors: pd.DataFrame, lecture_ratio_densities: pd.DataFrame) -> Finding:
    errors, densities = (rows(t, example=EQUAL_COVARIANCES) for t in (lecture_ratio_errors, lecture_ratio_densities))
    gap = max((table.exact - table.closed_form).abs().max() for table in (errors, densities))
    variance = errors.closed_form_variance
    worst = max(
        _worst(errors["mean"] - errors.closed_form_mean, np.sqrt(variance / errors.samples)),
        _worst(errors.variance - variance, variance * np.sqrt(2 / errors.samples)),
    )
    return Finding(
        computed=f"η = {variance.iloc[0] / 2:.3f}; means {listed(errors['mean'], '.3f')}; "
        f"variances {listed(errors.variance, '.3f')}; closed form less exact {residual(gap)}",
        uncertainty=f"the moments are off by at most {worst:.1f} standard errors",
        holds=gap < ROUNDING and worst < STANDARD_ERRORS,
    )


@lecture_claim(
    "S3",
    where="Slide 6",
    statement="For every s in [0, 1] the error is at most P1^s P2^(1−s) ∫ p1^s p2^(1−s); the least of these is the "
    "Chernoff bound.",
    rule="Reproduced if, in every example and with every prior, error ≤ Chernoff bound ≤ the bound at each s.",
    figures=("lecture_chernoff",),
)
def chernoff_bound(lecture_chernoff_curves: pd.DataFrame, lecture_bounds: pd.DataFrame) -> Finding:
    curves = some(lecture_chernoff_curves.merge(lecture_bounds), "both a curve and an error")
    broken = (curves.error > curves.chernoff_bound) | (curves.chernoff_bound > curves.bound + ROUNDING)
    ratios = lecture_bounds.chernoff_bound / lecture_bounds.error
    return Finding(
        computed=f"broken at {broken.sum()} of {len(curves)} points; the Chernoff bound is {ratios.min():.2f} to "
        f"{ratios.max():.2f} times the error",
        uncertainty=EXACT,
        holds=not broken.any(),
    )


@lecture_claim(
    "S4",
    where="Slides 7 and 8",
    statement="For normal classes s = ½ gives a bound whose exponent is a term in the means plus a term in the "
    "covariances; equal means or equal covariances leave only the other term.",
    rule="Reproduced if the slide's formula equals −ln ∫ √(p1 p2) by quadrature, the right term vanishes in each "
    "special case, and the bound is never below the error.",
    figures=("lecture_chernoff", "lecture_bhattacharyya"),
)
def bhattacharyya_formula(lecture_bounds: pd.DataFrame) -> Finding:
    table = lecture_bounds
    gap = (table.slide_mean_term + table.slide_covariance_term - table.integrated_distance).abs().max()
    vanishing = max(
        abs(row(table, example=EQUAL_MEANS).slide_mean_term),
        abs(row(table, example=EQUAL_COVARIANCES).slide_covariance_term),
    )
    least = (table.bhattacharyya_bound / table.error).min()
    return Finding(
        computed=f"formula less quadrature {residual(gap)}; vanishing terms {residual(vanishing)}; the bound is at "
        f"least {least:.2f} times the error",
        uncertainty=EXACT,
        holds=max(gap, vanishing) < ROUNDING and least >= 1,
    )


@lecture_claim(
    "S5",
    where="Slide 12",
    statement="The mean of d² is the number of features.",
    printed="N",
    rule=f"Reproduced if the mean lies within {STANDARD_ERRORS} standard errors of N for every law, with the class's "
    "true m and Σ, by which slide 10 defines d². The means with estimates are given for comparison.",
    figures=("lecture_distance_moments",),
)
def mean_of_squared_distance(lecture_distance_moments: pd.DataFrame) -> Finding:
    known, estimated = (rows(lecture_distance_moments, parameters=kind) for kind in ("known", "estimated"))
    ratios = known["mean"] / known.features
    return Finding(
        computed=f"{ratios.min():.2f} N to {ratios.max():.2f} N with the true m and Σ; with estimates, "
        f"{listed(estimated['mean'], '.1f')} at N = {listed(estimated.features)}",
        uncertainty=f"standard errors up to {(known.mean_standard_error / known['mean']).max():.1%}",
        holds=_worst(known["mean"] - known.features, known.mean_standard_error) < STANDARD_ERRORS,
    )


@lecture_claim(
    "S6",
    where="Slide 12",
    statement="The variance of d² is E[d⁴] − N². The scan preserves no value for it, so the usual one, 2N, is judged.",
    printed="the definition only",
    rule=f"Reproduced if, with the true m and Σ, the variance lies within {STANDARD_ERRORS} standard errors of 2N for "
    "every law. Holds with a condition (a normal class) if only for that law.",
    figures=("lecture_distance_moments",),
)
def variance_of_squared_distance(lecture_distance_moments: pd.DataFrame) -> Finding:
    known = rows(lecture_distance_moments, parameters="known")
    everywhere, if_normal = (
        _worst(t.variance - 2 * t.features, t.variance_standard_error) < STANDARD_ERRORS
        for t in (known, rows(known, law="normal"))
    )
    largest = rows(known, features=known.features.max())
    return Finding(
        computed=f"at N = {known.features.max()}: "
        + listed(f"{case.law} {case.variance / case.features:.1f} N" for case in largest.itertuples()),
        uncertainty=f"standard errors up to {(largest.variance_standard_error / largest.variance).max():.1%}",
        holds=everywhere,
        holds_in_part=if_normal,
    )


@lecture_claim(
    "S7",
    where="Slide 12",
    statement="Being a sum of N like terms, d² becomes normal as N grows.",
    rule="Reproduced if, for both laws, the error in a normal threshold's false-alarm rate falls fivefold over the "
    "last hundredfold rise in N. Holds with a condition (independent terms) if only for the normal law.",
    figures=("lecture_normal_approximation",),
)
def central_limit(lecture_normal_approximation: pd.DataFrame) -> Finding:
    table = lecture_normal_approximation
    earlier, last = (rows(table, features=table.features.max() // step) for step in (100, 1))
    normal, heavy = rows(last, law="normal"), rows(last, law="heavy-tailed")
    falling = 5 * (last.actual - last.asked).abs() < (earlier.actual - earlier.asked).abs().to_numpy()
    return Finding(
        computed=f"for {listed(normal.asked, '.1%')} asked at N = {table.features.max():,}: normal class "
        f"{listed(normal.actual, '.2%')}; heavy-tailed {listed(heavy.actual, '.2%')}. At N = 10 the normal class gives "
        f"{listed(rows(table, law='normal', features=10).actual, '.2%')}",
        uncertainty=EXACT,
        holds=falling.all(),
        holds_in_part=falling[last.law == "normal"].all(),
    )


@lecture_claim(
    "S8",
    where="Slides 13 to 15",
    statement="A mixture's likelihood, the distance from a principal subspace and the distance from a network's "
    "manifold can each stand in for d².",
    rule=f"Reproduced if each has an area under the ROC curve above {GOOD_AREA} on a class of the shape that it "
    "assumes. The slides do not claim that they see every outlier.",
    figures=("lecture_regions", "lecture_shape_roc"),
)
def other_distances(lecture_shape_areas: pd.DataFrame, lecture_shape_rates: pd.DataFrame) -> Finding:
    clusters, plane, curve = (row(lecture_shape_areas, shape=shape) for shape in ("clusters", "plane", "curve"))
    along = row(lecture_shape_rates, measure="detection_along_plane")
    return Finding(
        computed=f"mixture on clusters {clusters.mixture:.2f} (d² {clusters.mahalanobis:.2f}); subspace on a plane "
        f"{plane.subspace:.2f} (d² {plane.mahalanobis:.2f}); manifold on a curve {curve.manifold:.2f} "
        f"(d² {curve.mahalanobis:.2f}). The subspace detects {along.subspace:.0%} of points far along the plane",
        uncertainty="one training set for each shape",
        holds=min(clusters.mixture, plane.subspace, curve.manifold) > GOOD_AREA,
    )


@lecture_claim(
    "S9",
    where="Slide 16",
    statement="A single-hypothesis test usually does worse than the full Bayes test.",
    rule="Reproduced if the best threshold on d² never beats the Bayes rule, and loses whenever the means differ.",
    figures=("lecture_one_class",),
)
def one_class_loses(lecture_one_class: pd.DataFrame) -> Finding:
    shifted, wider = (rows(lecture_one_class, difference=kind) for kind in (SHIFTED, WIDER))
    loss, tie = (table.one_class_error - table.bayes_error for table in (shifted, wider))
    return Finding(
        computed=f"against {shifted.bayes_error.iloc[0]:.1%}: {listed(shifted.one_class_error, '.1%')} at "
        f"N = {listed(shifted.features)}. With equal means and proportional covariances the gap is "
        f"{residual(tie.abs().max())}",
        uncertainty=EXACT,
        holds=loss.min() > ROUNDING and tie.min() > -ROUNDING,
    )


@lecture_claim(
    "S10",
    where="Slide 16",
    statement="Given enough data to model both classes, performance improves.",
    rule=f"Reproduced if at every N the fitted quadratic rule, with the most samples tried, beats the best threshold "
    f"on d² by more than {STANDARD_ERRORS} standard errors.",
    figures=("lecture_one_class",),
)
def two_classes_win(lecture_second_class: pd.DataFrame, lecture_break_even: pd.DataFrame) -> Finding:
    most = lecture_second_class.loc[lecture_second_class.groupby("features").samples.idxmax()]
    crossings = lecture_break_even.dropna()
    return Finding(
        computed=f"{listed(most.error, '.1%')} against {listed(most.one_class_error, '.1%')} at "
        f"N = {listed(most.features)}"
        + "".join(
            f"; N = {case.features} breaks even at {case.samples:.0f} samples" for case in crossings.itertuples()
        ),
        uncertainty=f"standard errors up to {most.standard_error.max():.1%}",
        holds=(most.one_class_error - most.error > STANDARD_ERRORS * most.standard_error).all(),
    )
