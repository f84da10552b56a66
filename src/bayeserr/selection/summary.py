"""Say in plain words what a search did and did not establish."""

from math import log10

from bayeserr.selection.strategy import Outcome


def summary(outcome: Outcome, count: int, rtol: float) -> str:
    """For a search among `count` subsets."""
    subsets = "the only subset" if count == 1 else f"all {_number(count)} subsets"
    if outcome.search == "floating":
        text = f"Floating search tried some of the {_number(count)} subsets: the first is not proven to be the best."
    else:
        method = "Exhaustive search" if outcome.search == "exhaustive" else "Branch and bound"
        if not outcome.proven:
            claim = "the work limit left some too close to call, so the first is not proven to be the best"
        elif outcome.verdict.simulated:
            claim = f"the first is the best, up to sampling error and a tolerance of {100 * rtol:g}%"
        else:
            claim = "the first is provably the best"
        text = f"{method} covered {subsets}: {claim}."
    if outcome.singular:
        met = " that the search met" if outcome.search == "floating" else ""
        text += f" Left out as singular in some class: {_number(outcome.singular)}{met}."
    return text


def _number(count: int) -> str:
    if count < 10**12:
        return f"{count:,}"
    exponent = int(log10(count))
    return f"{count / 10**exponent:.1f}e{exponent}"
