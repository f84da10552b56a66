"""The introduction's claims about bounds and separability measures."""

import numpy as np
import pandas as pd

from bayeserr.replication.audit.pairwise import SIMPLEX
from bayeserr.replication.audit.real_classes import SCENE
from bayeserr.replication.audit.search import HALF_COEFFICIENT
from bayeserr.replication.audit.tightness import STUDY, TEXTBOOK
from bayeserr.replication.claims.claim import Finding, claim, require_precision, row, rows
from bayeserr.replication.claims.wording import EXACT, ROUNDING, STANDARD_ERRORS, listed

SLIGHT = 1.1
FAR = 1.25
SHORTLIST = 5


@claim(
    "P1",
    where="Introduction",
    statement="The error of two classes is at most half their Bhattacharyya coefficient.",
    printed="ρ/2",
    rule="Reproduced if no pair exceeds it, in the study, in real classes or in a search that varies the priors too.",
    figures=("bound_tightness",),
)
def half_coefficient(bound_tightness: pd.DataFrame, conjecture_search: pd.DataFrame) -> Finding:
    ratios = rows(bound_tightness, ratio="Bhattacharyya / error")
    search = rows(conjecture_search, inequality=HALF_COEFFICIENT)
    return Finding(
        computed=f"The bound is at least {ratios.least.min():.2f} times the error in {ratios.pairs.sum():,} pairs. "
        f"The search found {search.violations.sum():,} violations in {search.pairs.sum():,} more.",
        uncertainty=EXACT,
        holds=(ratios.least > 1 - ROUNDING).all() and (search.violations == 0).all(),
    )


@claim(
    "P3",
    where="Introduction",
    statement="The divergence of two normal classes seems to set a floor on their accuracy, as well as a ceiling.",
    rule="Reproduced if the least accuracy found at each divergence is above one half and rises with the divergence. "
    "For the cited curve itself see U5.",
)
def divergence_floor(accuracy_at_divergence: pd.DataFrame) -> Finding:
    least = accuracy_at_divergence.sort_values("divergence").least_accuracy
    example = row(accuracy_at_divergence, divergence=20)
    return Finding(
        computed=f"The least accuracy goes from {least.iloc[0]:.3f} to {least.iloc[-1]:.3f}. The band is wide: "
        f"{example.least_accuracy:.3f} to {example.greatest_accuracy:.3f} at D = 20.",
        uncertainty="exact for the pairs tried, which are a family and not all pairs",
        holds=least.iloc[0] > 0.5 and (np.diff(least) > 0).all(),
    )


@claim(
    "P4",
    where="Introduction",
    statement="In a cited example the Chernoff bound hardly improves on Bhattacharyya's, which is not close.",
    rule=f"Reproduced if Bhattacharyya's bound is at most {SLIGHT} times Chernoff's and over {FAR} times the error. "
    "Our copy has no reference list: we take the example to be Fukunaga's I-Λ data.",
)
def textbook_example(bound_tightness: pd.DataFrame) -> Finding:
    gain = row(bound_tightness, problems=TEXTBOOK, ratio="Bhattacharyya / Chernoff")["median"]
    slack = row(bound_tightness, problems=TEXTBOOK, ratio="Bhattacharyya / error")["median"]
    return Finding(
        computed=f"Bhattacharyya's bound is {gain:.3f} times Chernoff's and {slack:.2f} times the error.",
        uncertainty=EXACT,
        holds=gain <= SLIGHT and slack > FAR,
    )


@claim(
    "P5",
    where="Introduction",
    statement="So slight a gain over Bhattacharyya's bound is common in natural data, such as multispectral classes.",
    rule=f"Reproduced if Bhattacharyya's bound is at most {SLIGHT} times Chernoff's for half the pairs of real "
    "classes; holds with a condition if for a quarter. The study's pairs are not natural data, and do not count.",
    figures=("bound_tightness",),
)
def slight_gain_is_common(bound_tightness: pd.DataFrame) -> Finding:
    real = row(bound_tightness, problems=SCENE, ratio="Bhattacharyya / Chernoff")
    study = rows(bound_tightness, problems=STUDY, ratio="Bhattacharyya / Chernoff")
    return Finding(
        computed=f"Median ratio {real['median']:.2f} over {real.pairs} pairs of {SCENE} classes, at most "
        f"{real.greatest:.2f}. In the study: {listed(study['median'], '.2f')} for n = {listed(study.features)}.",
        uncertainty=f"exact for this scene; 90% of its pairs lie between {real.low:.2f} and {real.high:.2f}",
        holds=real["median"] <= SLIGHT,
        holds_in_part=real.lower_quartile <= SLIGHT,
    )


@claim(
    "P6",
    where="Introduction",
    statement="Except in special cases, even the Chernoff bound is not close to the error.",
    rule=f"Reproduced if its median is over {FAR} times the error in every group of problems; holds with a "
    "condition if only in some.",
    figures=("bound_tightness",),
)
def bounds_are_loose(bound_tightness: pd.DataFrame) -> Finding:
    ratios = rows(bound_tightness, ratio="Chernoff / error")
    study, real = rows(ratios, problems=STUDY), row(ratios, problems=SCENE)
    return Finding(
        computed=f"Median bound / error: {listed(study['median'], '.2f')} for n = {listed(study.features)} in the "
        f"study, and {real['median']:.2f} on {SCENE}.",
        uncertainty=f"in every group, 90% of the ratios lie within {ratios.low.min():.1f} to {ratios.high.max():.1f}",
        holds=(ratios["median"] > FAR).all(),
        holds_in_part=(ratios["median"] > FAR).any(),
    )


@claim(
    "P7",
    where="Introduction",
    statement="Bounds lose much of their power when they are combined over all pairs of many classes.",
    rule=f"Reproduced if the summed Chernoff bound, relative to the error, grows {FAR}-fold or more from the fewest "
    "classes to the most, for equidistant and for real classes; holds with a condition if for one of them.",
    figures=("pairwise_bounds",),
)
def pairwise_bounds_weaken(pairwise_bounds: pd.DataFrame) -> Finding:
    table = pairwise_bounds.assign(ratio=pairwise_bounds.chernoff_sum / pairwise_bounds.error).sort_values("classes")
    noise = (table.standard_error / table.error).max()
    require_precision(STANDARD_ERRORS * noise < FAR - 1, "audit.real_samples_per_class")
    ends = {name: rows(table, problem=name).iloc[[0, -1]] for name in (SIMPLEX, SCENE)}
    weakens = [end.ratio.iloc[1] >= FAR * end.ratio.iloc[0] for end in ends.values()]
    changes = (f"{end.ratio.iloc[0]:.1f} to {end.ratio.iloc[1]:.1f} for {name}" for name, end in ends.items())
    return Finding(
        computed=f"From {table.classes.min()} to {table.classes.max()} classes, bound / error goes from "
        f"{listed(changes)}.",
        uncertainty=f"relative standard error at most {noise:.1%}",
        holds=all(weakens),
        holds_in_part=any(weakens),
    )


@claim(
    "P8",
    where="Introduction",
    statement="Mean divergence can cut many feature sets down to a few, among which simulation then decides.",
    rule=f"Reproduced if the {SHORTLIST} pairs of bands with the highest mean divergence include the best, within "
    f"{STANDARD_ERRORS} standard errors. Holds with a condition (a good set will do, in place of the best) if one "
    "beats three quarters of all pairs.",
)
def shortlist_by_divergence(divergence_shortlist: pd.DataFrame) -> Finding:
    errors = divergence_shortlist.sort_values("mean_divergence", ascending=False, ignore_index=True).error
    chosen, noise = errors.head(SHORTLIST).min(), np.sqrt(2) * divergence_shortlist.standard_error.max()
    require_precision(STANDARD_ERRORS * noise < errors.quantile(0.25) - errors.min(), "audit.real_samples_per_class")
    return Finding(
        computed=f"On {SCENE} the shortlist's least error is {chosen:.3f}. The best of all {len(errors)} pairs has "
        f"{errors.min():.3f} and ranks {errors.idxmin() + 1} by divergence; the median pair has {errors.median():.3f}.",
        uncertainty=f"standard error of a difference about {noise:.4f}",
        holds=chosen - errors.min() <= STANDARD_ERRORS * noise,
        holds_in_part=chosen <= errors.quantile(0.25),
    )
