"""The introduction's claims about separability measures as guides to the best feature set."""

import pandas as pd

from bayeserr._util.messages import counted, listing
from bayeserr.replication.audit.real_classes import INDIAN_PINES, SCENES
from bayeserr.replication.audit.shortlist import CHERNOFF_BOUND, DISTANCES, SHORTLIST
from bayeserr.replication.claims.claim import Finding, claim, require_precision, row, rows, rows_for_each, some
from bayeserr.replication.claims.wording import EXACT, STANDARD_ERRORS, changed_late, formatted

WHERE = "Introduction"
SETTING = "audit.real_samples_per_class"
NOTICEABLE_LOSS = 0.01
"""About the 95% half-width, by B3, of the paper's own simulation of 8,000 samples."""
MOSTLY = 0.75
NO_CEILING = ("divergence", "transformed_divergence")
"""Measures from which no upper bound on the error follows."""
TIE = 0.02
"""Shares of right orders that are closer than this count as equal."""
COSTLY = 10


def _problems(measure_ranking: pd.DataFrame, measures: tuple[str, ...]) -> pd.DataFrame:
    table = rows_for_each(measure_ranking, scene=SCENES, measure=measures)
    require_precision((table.decided >= MOSTLY * table.comparisons).all(), SETTING)
    return table


def _named(problems: pd.DataFrame) -> str:
    return listing(f"{case.size} bands of {case.scene}" for case in problems.itertuples())


@claim(
    "P8",
    where=WHERE,
    statement="Mean divergence can cut many feature sets down to several, among which simulation then decides.",
    printed="might be used",
    rule=f"Reproduced if, for each number of bands, the best of the {SHORTLIST} sets with the highest mean divergence "
    f"is within {NOTICEABLE_LOSS} of the best of all, which is as much as the paper's simulation can resolve. Landsat "
    "has too few sets to shortlist.",
    hindsight=changed_late("let any set in the best quarter pass, and had been tried on the damaged pixels"),
    figures=("measure_ranking",),
)
def shortlist_by_divergence(divergence_shortlist: pd.DataFrame) -> Finding:
    sets = rows(divergence_shortlist, scene=INDIAN_PINES).sort_values("mean_divergence", ascending=False)
    require_precision(STANDARD_ERRORS * sets.standard_error.max() < NOTICEABLE_LOSS, SETTING)
    by_size = sets.groupby("size")
    shortlists, best = by_size.head(SHORTLIST), sets.loc[by_size.error.idxmin()]
    chosen, least = (table.groupby("size").error.min() for table in (shortlists, best))
    margins = STANDARD_ERRORS * by_size.standard_error.transform("max") * 2**0.5
    tied = (sets.error - sets["size"].map(least) <= margins).groupby(sets["size"]).sum() - 1
    return Finding(
        computed=f"With {listing(least.index)} bands of {INDIAN_PINES}, the shortlist's least error is "
        f"{formatted(chosen, '.3f')}. The best of all {listing(by_size.size())} sets has {formatted(least, '.3f')} "
        f"and ranks {formatted(1 + by_size.cumcount()[best.index], 'd')} by mean divergence. The median set has "
        f"{formatted(by_size.error.median(), '.3f')}.",
        uncertainty=f"standard error at most {sets.standard_error.max():.4f}, so {formatted(tied, 'd')} other sets "
        "cannot be told from the best, whose rank is uncertain if there are any",
        holds=(chosen - least <= NOTICEABLE_LOSS).all(),
        rows={"divergence_shortlist": sets.loc[shortlists.index.union(best.index)]},
    )


@claim(
    "P43",
    where=WHERE,
    statement="A measure need not bound the error. It need only tend to show which scheme is best, which is not the "
    "same thing.",
    rule="Reproduced if in every problem a measure that sets no ceiling on the error (the mean divergence, plain or "
    f"transformed) puts two feature sets in the right order {MOSTLY:.0%} of the time or more, while the Chernoff "
    "bound, which is a ceiling, somewhere gets the order wrong.",
    figures=("measure_ranking",),
)
def ranking_is_not_bounding(measure_ranking: pd.DataFrame) -> Finding:
    table = _problems(measure_ranking, (*NO_CEILING, CHERNOFF_BOUND))
    plain, transformed, bound = (rows(table, measure=name) for name in (*NO_CEILING, CHERNOFF_BOUND))
    better = pd.concat([plain, transformed]).groupby(["scene", "size"]).set_agreement.max()
    return Finding(
        computed=f"For {_named(plain)}, the order is right {formatted(plain.set_agreement, '.0%')} of the time by mean "
        f"divergence, {formatted(transformed.set_agreement, '.0%')} by transformed divergence, and "
        f"{formatted(bound.set_agreement, '.0%')} by the Chernoff bound.",
        uncertainty=f"{formatted(plain.decided, ',')} comparisons of sets whose errors clearly differ",
        holds=(better >= MOSTLY).all() and (bound.set_agreement < 1).any(),
        rows={"measure_ranking": table},
    )


@claim(
    "P44",
    where=WHERE,
    statement="A measure that has a weaker relation to the error than another is a less reliable guide.",
    rule="A measure's relation is how often it puts two pairs of classes in the order of their exact errors. Its "
    "reliability is how often its mean over the pairs does so for two feature sets. Both definitions are ours, and "
    f"shares within {100 * TIE:g} points, or one comparison of sets, are tied. Reproduced if, of the divergence (plain "
    "or transformed) and the Bhattacharyya and Chernoff distances, one with a weaker relation than another is "
    "somewhere less reliable, and nowhere more so.",
    hindsight=changed_late("left out the transformed divergence, and failed the claim on what was really a tie"),
    figures=("measure_ranking",),
)
def weaker_relation_is_less_reliable(measure_ranking: pd.DataFrame) -> Finding:
    table = _problems(measure_ranking, DISTANCES)
    rivals = table.merge(table, on=["scene", "size", "decided"], suffixes=("", "_rival"))
    weaker = some(rivals[rivals.pair_agreement < rivals.pair_agreement_rival - TIE], "a clearly weaker relation")
    lead = weaker.set_agreement - weaker.set_agreement_rival
    clear = (lead.abs() > TIE) & ((lead.abs() * weaker.decided).round() > 1)
    worse, better = weaker[clear & (lead < 0)], weaker[clear & (lead > 0)]
    computed = (
        f"In {counted(len(weaker), 'case')} one measure has a weaker relation than another. It is the less reliable in "
        f"{len(worse)} and the more reliable in {len(better)}."
    )
    if not better.empty:
        case = weaker.loc[(lead * weaker.decided)[better.index].idxmax()]
        computed += (
            f" The exceptions are all by the {listing(better.measure.str.replace('_', ' ').unique())}. With "
            f"{case['size']} bands of {case.scene}, its relation is {case.pair_agreement:.0%} and its reliability "
            f"{case.set_agreement:.0%}, while {case.measure_rival.capitalize()} has {case.pair_agreement_rival:.0%} "
            f"and {case.set_agreement_rival:.0%}."
        )
    return Finding(
        computed=computed,
        uncertainty=f"{table.decided.min():,} to {table.decided.max():,} comparisons of sets in a problem",
        holds=better.empty and not worse.empty,
        rows={"measure_ranking": table},
    )


@claim(
    "P45",
    where=WHERE,
    statement="Beside most separability measures, simulation's major drawback is the machine time spent classifying.",
    rule="Judged by counting operations. Reproduced if classifying the paper's 1,000 samples of each of 8 classes in "
    f"12 bands, by its faster route, takes over {COSTLY} times as many as the Bhattacharyya distances of all pairs.",
)
def simulation_is_costly(whitening_work: pd.DataFrame) -> Finding:
    work = row(whitening_work, classes=8, features=12)
    simulation = 1000 * work.classes * work.whitened_operations
    ratio = simulation / work.bhattacharyya_operations
    return Finding(
        computed=f"Classifying takes {simulation:,.0f} operations and the distances "
        f"{work.bhattacharyya_operations:,.0f}, a ratio of {ratio:.0f}.",
        uncertainty=EXACT,
        holds=ratio > COSTLY,
        rows={"whitening_work": work},
    )
