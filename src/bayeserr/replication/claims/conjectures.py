"""The study of two classes, and the two inequalities that the paper leaves unproven."""

import pandas as pd

from bayeserr.replication.audit.search import CONTROL, EQUATION_1, EQUATION_15, TOLERANCE
from bayeserr.replication.claims.claim import Finding, claim, row, rows, some
from bayeserr.replication.claims.wording import EXACT, ROUNDING, listed, residual

PRINTED_SETS = {1: 37_000, 2: 1000, 3: 1000, 4: 1000}
CONJECTURE_RULE = (
    "Reproduced if no pair breaks it, in the study or in a far wider search. Holds with a condition (the paper's "
    "ranges) if only the search does. A search counts only if it breaks a false control. Proved in docs/proof.md."
)


@claim(
    "P2",
    where="Equation 1",
    statement="For two equally likely normal classes with divergence D, the accuracy is at most Φ(√D/2).",
    printed="conjectured",
    rule=CONJECTURE_RULE,
    figures=("conjecture_search",),
)
def divergence_ceiling(
    chernoff_summary: pd.DataFrame, conjecture_search: pd.DataFrame, counterexamples: pd.DataFrame
) -> Finding:
    study = chernoff_summary.assign(violations=chernoff_summary.divergence_violations)
    return _conjecture(EQUATION_1, study, conjecture_search, counterexamples)


@claim(
    "P39",
    where="Equation 15 and Figure 7",
    statement="For two equally likely normal classes with Chernoff distance C, the accuracy is at most Φ(√(2C)).",
    printed="conjectured; no violation seen",
    rule=CONJECTURE_RULE,
    figures=("conjecture_search",),
)
def chernoff_ceiling(
    chernoff_summary: pd.DataFrame, conjecture_search: pd.DataFrame, counterexamples: pd.DataFrame
) -> Finding:
    return _conjecture(EQUATION_15, chernoff_summary, conjecture_search, counterexamples)


def _conjecture(inequality: str, study: pd.DataFrame, searches: pd.DataFrame, counterexamples: pd.DataFrame) -> Finding:
    search, control = rows(searches, inequality=inequality), rows(searches, inequality=CONTROL)
    some(control[control.violations > 0], "a violation of the false control, so its search shows nothing")
    broken = rows(counterexamples, inequality=inequality).query("error < floor")
    holds_in_study = (study.violations == 0).all()
    return Finding(
        computed=f"{study.violations.sum():,} violations in the study's {study.sets.sum():,} sets, and "
        f"{search.violations.sum():,} in {search.pairs.sum():,} searched pairs of up to {search.features.max()} "
        f"features. Hypotheses shown to be needed: {listed(broken.dropped) or 'none'}.",
        uncertainty=f"a violation of relative size under {TOLERANCE:.0e} would not be seen",
        holds=holds_in_study and (search.violations == 0).all(),
        holds_in_part=holds_in_study,
    )


@claim(
    "P38",
    where="Figure 6",
    statement="The study has 37,000 parameter sets of one component and 1,000 each of two, three and four.",
    printed="40,000 in all",
    rule="Reproduced if a study with those counts has 40,000 sets. Not checkable at another size of study.",
)
def study_size(chernoff_summary: pd.DataFrame) -> Finding:
    counts = [row(chernoff_summary, components=n, sets=sets).sets for n, sets in PRINTED_SETS.items()]
    total = chernoff_summary.sets.sum()
    return Finding(
        computed=f"{total:,} sets, so {counts[0] / total:.1%} of the paper's evidence has one feature.",
        uncertainty="none: a count",
        holds=total == 40_000,
    )


@claim(
    "P40",
    where="Equation 14",
    statement="With equal covariances and equal priors, the accuracy is exactly Φ(√(2C)).",
    printed="equality",
    rule="Reproduced if the two sides agree up to rounding at every distance tried.",
)
def equal_covariances(accuracy_at_divergence: pd.DataFrame) -> Finding:
    gaps = (accuracy_at_divergence.equal_covariance_accuracy - accuracy_at_divergence.equation_14).abs()
    return Finding(
        computed=f"The largest difference over {len(gaps)} distances is {residual(gaps.max())}.",
        uncertainty=EXACT,
        holds=(gaps < ROUNDING).all(),
    )
