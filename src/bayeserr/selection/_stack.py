"""Every distance between two normal classes as the log-determinants of one stack of matrices.

On a subset of the features, each distance is a sum of terms ln|A| + tr(A⁻¹T), where A and T are cut from fixed
matrices. For tiny ε, ln|A + iεT| = ln|A| + iε tr(A⁻¹T) to the last digit (the complex-step derivative), so one
elimination on A + iεT yields both. The searches therefore know only determinants, whatever the measure.

The matrices lie along the last axis of every array, and a subset's `totals` hold one such term for each.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bayeserr._model.classes import Classes
from bayeserr._model.covariance import MIN_UNEXPLAINED, try_factor
from bayeserr._model.factored import Factored
from bayeserr._model.pair import pair_order
from bayeserr._model.statistics import Statistics
from bayeserr._util.arrays import Booleans, Floats, Integers
from bayeserr._util.exceptions import SingularCovarianceError

Complexes: TypeAlias = NDArray[np.complexfloating]

_STEP = 2.0**-200  # ε: its square is negligible, yet far from underflow


class Term(NamedTuple):
    """For classes 1 and 2 whose means differ by Δ: A = share·K1 + (1 − share)·K2 and T = gap·ΔΔᵀ + spread·(K2 − K1)."""

    share: float
    gap: float
    spread: float = 0.0


def pivot_terms(pivots: Complexes) -> Floats:
    """What each pivot of an elimination adds to the totals. Not finite unless the pivot is positive."""
    variances = pivots.real.copy()
    terms = pivots.imag / variances
    terms *= 1 / _STEP
    terms += np.log(variances, out=variances)
    return terms


def determinant_terms(matrices: Complexes) -> Floats:
    """The totals of nonsingular matrices (..., k, k)."""
    phase, log_modulus = np.linalg.slogdet(matrices)
    return log_modulus + phase.imag / _STEP


class ScaledClasses:
    """What all the stacks of some classes share: their statistics, with each feature's largest variance made 1."""

    def __init__(self, classes: Statistics) -> None:
        deviations = np.sqrt(classes.covariances.diagonal(0, 1, 2).max(axis=0))
        deviations[deviations == 0] = 1
        self.classes = classes
        self.first, self.second = pair_order(classes.n_classes)
        self.gaps = ((classes.means[self.second] - classes.means[self.first]) / deviations).T  # (n, pairs)
        self.covariances = (classes.covariances / deviations / deviations[:, None]).transpose(1, 2, 0)  # (n, n, M)
        # Only a class that is singular on all the features can be singular on a subset.
        doubtful = range(0 if isinstance(classes, Classes) else classes.n_classes)
        self.rank_deficient = [index for index in doubtful if try_factor(classes.covariances[index]) is None]


class Stack:
    """The matrices behind `terms`, built only where they are asked for.

    In order: each class's covariance; each term for each pair; and, for each rank-deficient class,
    its covariance with T its diagonal, so that tr(A⁻¹T) is the sum of the variance inflation factors.
    """

    def __init__(self, scaled: ScaledClasses, terms: Sequence[Term]) -> None:
        self.classes, self.rank_deficient, self._covariances = scaled.classes, scaled.rank_deficient, scaled.covariances
        count, first, second = self.classes.n_classes, scaled.first, scaled.second
        self._term_shape = (len(terms), len(first))
        self._pair_columns = slice(count, count + len(terms) * len(first))
        self.width = self._pair_columns.stop + len(self.rank_deficient)

        own = np.eye(count)
        of_first, of_second = own[:, first], own[:, second]
        self._mixing = np.hstack([term.share * of_first + (1 - term.share) * of_second for term in terms])
        self._spreads = np.hstack([_STEP * term.spread * (of_second - of_first) for term in terms])
        self._gaps = np.hstack([np.sqrt(_STEP * term.gap) * scaled.gaps for term in terms])

    def entries(self, rows: Integers, columns: Integers) -> Complexes:
        """The matrices' elements at positions that broadcast to a shape (...), as (..., width)."""
        covariances = self._covariances[rows, columns]
        entries = np.zeros((*covariances.shape[:-1], self.width), complex)
        pairs = self._pair_columns
        entries[..., : pairs.start] = covariances
        entries.real[..., pairs] = covariances @ self._mixing
        entries.imag[..., pairs] = covariances @ self._spreads + self._gaps[rows] * self._gaps[columns]
        if self.rank_deficient:
            entries[..., pairs.stop :] = (
                covariances[..., self.rank_deficient] * (1 + 1j * _STEP * (rows == columns))[..., None]
            )
        return entries

    def matrices(self, subsets: Integers) -> Complexes:
        """The matrices cut to subsets (..., k), as (..., width, k, k)."""
        return np.moveaxis(self.entries(subsets[..., None], subsets[..., None, :]), -1, -3)

    def pair_terms(self, totals: Floats) -> Floats:
        """ln|A| + tr(A⁻¹T) − share·ln|K1| − (1 − share)·ln|K2|, as (subsets, terms, pairs)."""
        terms = totals[:, self._pair_columns] - totals[:, : self._pair_columns.start] @ self._mixing
        return terms.reshape(len(totals), *self._term_shape)

    def mean_terms(self, totals: Floats) -> Floats:
        """The mean of `pair_terms` over the pairs, (subsets, terms, 1), without forming them."""
        return (totals[:, : self._pair_columns.stop] @ self._averaging)[..., None]

    @cached_property
    def _averaging(self) -> Floats:
        terms, pairs = self._term_shape
        over_pairs = np.eye(terms).repeat(pairs, axis=0) / pairs
        return np.vstack([-self._mixing @ over_pairs, over_pairs])

    def nonsingular(self, subsets: Integers, totals: Floats) -> Booleans:
        """Which subsets (N, k) pass the test of `bayeserr._model.covariance` in every class."""
        if not self.rank_deficient:
            return np.ones(len(subsets), bool)
        # The test is on the largest inflation factor, which lies between the mean and the sum of them all.
        inflation = (
            np.abs(totals[:, self._pair_columns.stop :] - totals[:, self.rank_deficient]).max(axis=1) * MIN_UNEXPLAINED
        )
        passed = inflation < 0.5
        for row in np.flatnonzero(~passed & (inflation < 2 * subsets.shape[1])):
            subset = np.sort(subsets[row])
            passed[row] = try_factor(self.classes.covariances[:, subset[:, None], subset]) is not None
        return passed


def factored(classes: Statistics, subsets: Integers) -> Factored:
    """The classes cut to each of the subsets (N, k), as one batch."""
    factors = try_factor(classes.covariances[:, subsets[..., None], subsets[:, None]].swapaxes(0, 1))
    if factors is None:
        raise SingularCovarianceError("A class is singular on one of the subsets. Leave features out, or shrink.")
    return Factored(classes.means[:, subsets].swapaxes(0, 1), *factors, classes.priors)
