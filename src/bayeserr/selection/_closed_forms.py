"""Criteria in closed form: the measures that are sums of determinant terms, and bounds and surrogates for the rest.

A bound is never below the criterion's value, so it can rule subsets out. A surrogate only follows the value roughly.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr

from bayeserr._model.pair import pair_order
from bayeserr._util.arrays import Floats, Integers
from bayeserr.selection._stack import ScaledClasses, Stack, Term

Aggregate = Callable[[Floats], Floats]  # from (subsets, pairs) to (subsets,)


class Distance(NamedTuple):
    """A distance for each pair, as `scale` times a function of its `Stack.pair_terms`."""

    terms: tuple[Term, ...]
    scale: float
    function: Callable[[Floats], Floats]
    linear: bool = False

    def __call__(self, stack: Stack, totals: Floats) -> Floats:
        return self.scale * self.function(stack.pair_terms(totals))


def _exponent_term(s: float) -> Term:
    """The term that equals 2μ(s)."""
    return Term(share=s, gap=s * (1 - s))


def _peak_bound(exponents: Floats) -> Floats:
    """An upper bound on the maximum of μ, from μ(¼), μ(½) and μ(¾). It is exact for equal covariances."""
    middle = np.maximum(exponents[:, 1], np.finfo(float).tiny)
    side = np.maximum(exponents[:, 0], exponents[:, 2]).clip(0.75 * middle, 1.5 * middle)
    # Between ¼ and ¾, s(1 − s)/μ(s) is concave, so it lies above its chords. Outside, μ lies below its own secants.
    start = np.maximum(1.5 * middle / side - 1, 0)
    return np.maximum(2 * middle / (1 + np.sqrt(start * (2 - start))), 2 * side - middle)


BHATTACHARYYA = Distance((_exponent_term(0.5),), 0.5, lambda terms: terms[:, 0], linear=True)
DIVERGENCE = Distance((Term(1, 1, 1), Term(0, 1, -1)), 0.5, lambda terms: terms[:, 0] + terms[:, 1], linear=True)
CHERNOFF_BOUND = Distance(tuple(map(_exponent_term, (0.25, 0.5, 0.75))), 0.5, _peak_bound)
NO_BOUND = Distance(BHATTACHARYYA.terms, 1.0, lambda terms: np.full_like(terms[:, 0], np.inf))


class ClosedForm:
    """The value that `aggregate` makes of a distance, from a subset's totals."""

    def __init__(self, scaled: ScaledClasses, distance: Distance, aggregate: Aggregate) -> None:
        self.stack = Stack(scaled, distance.terms)
        self._distance = distance
        self._aggregate = aggregate

    def __call__(self, totals: Floats) -> Floats:
        distance = self._distance
        if distance.linear and self._aggregate is mean:
            return distance.scale * distance.function(self.stack.mean_terms(totals))[:, 0]
        return self._aggregate(distance(self.stack, totals))

    def values(self, subsets: Integers, totals: Floats) -> Floats:
        """The values, with −∞ for the singular subsets."""
        if not self.stack.rank_deficient:
            return self(totals)
        return np.where(self.stack.nonsingular(subsets, totals), self(totals), -np.inf)


def mean(distances: Floats) -> Floats:
    return distances @ np.full(distances.shape[1], 1 / distances.shape[1])


def worst(distances: Floats) -> Floats:
    return distances.min(axis=1)


def soft_worst(distances: Floats, weights: Floats | None = None) -> Floats:
    """−ln mean(w·e^−d). Without weights, the distance that saturates to the mean of the saturated distances."""
    least = worst(distances)
    powers = np.exp(least[:, None] - distances)
    return least - np.log(mean(powers if weights is None else powers * weights))


def error_surrogate(priors: Floats) -> Aggregate:
    """From Bhattacharyya distances B: the value of roughly the sum of the pairs' errors. It is no bound."""
    first, second = pair_order(len(priors))
    weights = np.sqrt(priors[first] * priors[second])
    # Q(√(2B)) is within a few per cent of e^−B / (1 + √(1 + 4πB)).
    return lambda distances: soft_worst(distances, weights / (1 + np.sqrt(1 + 4 * np.pi * np.abs(distances))))


def error_bound(priors: Floats) -> Aggregate:
    """From upper bounds on the Chernoff distances: a bound on the error's value.

    A pair's ∫ min(P1 p1, P2 p2) is at least 2 min(P1, P2) Q(√(2C)), by the theorem in docs/proof.md.
    """
    first, second = pair_order(len(priors))
    log_weights = np.log(2 * np.minimum(priors[first], priors[second]))
    return lambda distances: bound_from_pairs(log_weights + log_ndtr(-np.sqrt(2 * distances)), first)


def bound_from_pairs(log_errors: Floats, first: Integers) -> Floats:
    """A bound on the error's value, from ln ∫ min(Pi pi, Pj pj) for the pairs in their usual order.

    The error is at least the sum over any tree of pairs. This tree joins each class to its nearest later one.
    """
    nearest = np.maximum.reduceat(log_errors, np.searchsorted(first, range(first[-1] + 1)), axis=1)
    return soft_worst(-nearest) - np.log(nearest.shape[1])
