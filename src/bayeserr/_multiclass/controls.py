"""Control variates: functions of the weighted densities f = Pp whose integrals are known exactly.

The error is the integral of Σ f − max f. Where two classes meet, that is min(f_i, f_j), whose integral is the pair's
exact mass. Where more meet, the minima count some of it twice, and products of cube roots make up much of the
difference: each ∛(f_i f_j f_k) is a multiple of a normal density.
"""

import numpy as np

from bayeserr._model.classes import Classes
from bayeserr._model.pair import pair_order
from bayeserr._multiclass.overlaps import Overlaps
from bayeserr._multiclass.pairwise import Pairwise
from bayeserr._util.arrays import Floats

COMMON = 1e-3  # a sum of the pairs' masses. Below it, the error is a small and distant part of the densities.

_MAX_PAIRS = 96
_NEGLIGIBLE = 0.01  # of the tolerance
_ROOTS_RTOL = 5e-3  # a looser tolerance is met by the fewest samples that are ever drawn
_TRIPLES_CLASSES_RTOL = 0.06  # with more classes × rtol, the triples cost more than the samples that they save
_MAX_TRIPLES_CLASSES = 150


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
        self._with_sum = len(order) > self.n_pairs and pairwise.complete
        known = [masses[order[: self.n_pairs]], [masses.sum()] * self._with_sum]

        overlaps = Overlaps.of(classes) if masses.sum() > COMMON and rtol < _ROOTS_RTOL else None
        self._with_roots = overlaps is not None
        self._with_triples = self._with_roots and count <= min(_TRIPLES_CLASSES_RTOL / rtol, _MAX_TRIPLES_CLASSES)
        if overlaps:
            known += [classes.priors, *_root_integrals(overlaps, self._with_triples)]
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


def _root_integrals(overlaps: Overlaps, with_triples: bool) -> list[Floats]:
    """Those of u_i Σ u² and, if asked, of u_i (Σ u)²."""
    count = len(overlaps.constants)
    twice, once = np.indices((count, count)).reshape(2, -1)
    doubles = overlaps(np.array([twice, twice, once])).reshape(count, count)
    if not with_triples:
        return [doubles.sum(axis=0)]
    places = np.arange(count)
    sets = np.array(np.nonzero((places[:, None, None] < places[:, None]) & (places[:, None] < places)))
    triples = np.bincount(sets.ravel(), np.tile(overlaps(sets), 3))
    return [doubles.sum(axis=0), doubles.sum(axis=0) + 2 * (doubles.sum(axis=1) - doubles.diagonal() + triples)]
