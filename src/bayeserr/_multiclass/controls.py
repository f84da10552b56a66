"""Control variates: functions of the weighted densities f = Pp whose integrals are known exactly.

The error is the integral of Σ f − max f. Where two classes meet, that is min(f_i, f_j), whose integral is the pair's
exact mass. Where more meet, the minima count some of it twice, and products of cube roots make up much of the
difference: each ∛(f_i f_j f_k) is a multiple of a normal density.
"""

from functools import reduce
from operator import iadd

import numpy as np

from bayeserr._model.classes import Classes
from bayeserr._model.pair import pair_order
from bayeserr._multiclass.pairwise import Pairwise
from bayeserr._two_class.exponent import exponent
from bayeserr._util.arrays import CACHE_DOUBLES, Floats, blocks

COMMON = 1e-3  # a sum of the pairs' masses. Below it, the error is a small and distant part of the densities.

_MAX_PAIRS = 96
_NEGLIGIBLE = 0.01  # of the tolerance
_ROOTS_RTOL = 5e-3  # a looser tolerance is met by the fewest samples that are ever drawn
_TRIPLES_CLASSES_RTOL = 0.06  # with more classes × rtol, the triples cost more than the samples that they save
_MAX_TRIPLES_CLASSES = 150
_MAX_QUADRIC = 1e5  # above this, the triples' integrals could keep fewer than 10 digits


class Controls:
    """The controls that repay their cost at the precision `rtol`.

    `known` holds their integrals. The first `n_pairs` are the minima of single pairs.
    """

    def __init__(self, classes: Classes, pairwise: Pairwise, rtol: float) -> None:
        count, masses = classes.n_classes, np.exp(pairwise.log_masses)
        order = np.argsort(-pairwise.log_masses.round(9), kind="stable")
        order = order[masses[order] > _NEGLIGIBLE * rtol * masses.max()]
        self.n_pairs = min(len(order), _MAX_PAIRS)
        self._first, self._second = (side[order[: self.n_pairs]] for side in pair_order(count))
        # If there are too many pairs to use singly, their sum is one more control.
        self._with_sum = len(order) > self.n_pairs
        self._with_roots = masses.sum() > COMMON and rtol < _ROOTS_RTOL
        affordable = count <= min(_TRIPLES_CLASSES_RTOL / rtol, _MAX_TRIPLES_CLASSES)
        triples = _triples(classes) if self._with_roots and affordable else None
        self._with_triples = triples is not None

        known = [masses[order[: self.n_pairs]], [masses.sum()] * self._with_sum]
        if self._with_roots:
            doubles = _doubles(classes, pairwise)
            known += [classes.priors, classes.priors + doubles.sum(axis=0)]
            if triples is not None:
                known.append(known[-1] + 2 * (doubles.sum(axis=1) + triples))
        self.known = np.concatenate(known)

    def __call__(self, densities: Floats, roots: Floats) -> list[tuple[Floats, Floats | float]]:
        """From the f and their cube roots u, (M, B), the controls as groups of rows, each with a common factor (B,).

        After the minima come f_i, then u_i Σ u², then u_i (Σ u)².
        """
        minima = densities.take(self._first, axis=0)
        np.minimum(minima, densities.take(self._second, axis=0), out=minima)
        groups: list[tuple[Floats, Floats | float]] = [(minima, 1.0)]
        if self._with_sum:
            ranked = densities.T.copy()
            ranked.sort()
            groups.append(((ranked @ np.arange(len(densities) - 1, -1, -1, dtype=ranked.dtype))[None], 1.0))
        if self._with_roots:
            groups += [(densities, 1.0), (roots, np.einsum("jb,jb->b", roots, roots))]
        if self._with_triples:
            groups.append((roots, np.square(roots.sum(axis=0))))
        return groups


def _doubles(classes: Classes, pairwise: Pairwise) -> Floats:
    """∫ ∛(f_i f_i f_j) for i ≠ j, (M, M)."""
    first, second = pair_order(classes.n_classes)
    overlaps = np.zeros_like(pairwise.losses)
    overlaps[first, second], overlaps[second, first] = np.exp(-exponent(pairwise.pair, np.array([[1 / 3], [2 / 3]])))
    return overlaps * np.outer(classes.priors ** (2 / 3), classes.priors ** (1 / 3))


def _triples(classes: Classes) -> Floats | None:
    """For each class, the sum of ∫ ∛(f_i f_j f_k) over the sets of three that hold it. None if digits would be lost."""
    # A third of each squared distance, as a quadratic form in [y, 1], where y is white for the mean covariance.
    basis = np.linalg.cholesky(classes.covariances.mean(axis=0))
    offsets = (classes.means.mean(axis=0) - classes.means)[..., None]
    maps = np.concatenate([classes.whitening @ basis, classes.whitening @ offsets], axis=2)
    quadrics = maps.mT @ maps / 3
    if quadrics.max() > _MAX_QUADRIC:
        return None
    # The last pivot of a sum is its least value, which can be 0. So 1 is added here, and taken off below.
    quadrics[:, -1, -1] += 1 / 3
    places = np.arange(classes.n_classes)
    sets = np.array(np.nonzero((places[:, None, None] < places[:, None]) & (places[:, None] < places)))
    logs = (np.log(classes.priors) - classes.log_determinants / 2)[sets].mean(axis=0) + np.log(basis.diagonal()).sum()
    for part in blocks(len(logs), CACHE_DOUBLES // quadrics[0].size):
        sums = reduce(iadd, (quadrics.take(members, axis=0) for members in sets[:, part]))
        diagonals = np.linalg.cholesky(sums).diagonal(0, 1, 2).T.copy()
        logs[part] -= (diagonals[-1] ** 2 - 1) / 2 + np.log(diagonals[:-1]).sum(axis=0)
    return np.bincount(sets.ravel(), np.tile(np.exp(logs), 3)).astype(float)
