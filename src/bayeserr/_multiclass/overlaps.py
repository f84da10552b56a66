"""The overlap of a set of classes: the integral of the geometric mean of their weighted densities f = Pp.

Such a mean is a multiple of a normal density, so one Cholesky factor gives its integral. For a pair, this is
Bhattacharyya's bound, at a thirtieth of the cost of the exact error.
"""

from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from bayeserr._model.classes import Classes
from bayeserr._util.arrays import CACHE_DOUBLES, Floats, Integers, blocks

_MAX_QUADRIC = 3e5  # above this, an overlap could keep fewer than 10 digits


@dataclass(frozen=True)
class Overlaps:
    """Each −2 ln f as a constant and a quadratic form in [y, 1], where y is white for the mean covariance."""

    constants: Floats  # (M,)
    quadrics: Floats  # (M, n + 1, n + 1)

    @classmethod
    def of(cls, classes: Classes) -> "Overlaps | None":
        """None for classes so unlike, or so far apart, that the forms would lose digits."""
        basis = np.linalg.cholesky(classes.covariances.mean(axis=0))
        offsets = (classes.means.mean(axis=0) - classes.means)[..., None]
        maps = np.concatenate([classes.whitening @ basis, classes.whitening @ offsets], axis=2)
        if np.abs(maps).max() > _MAX_QUADRIC or (quadrics := maps.mT @ maps).max() > _MAX_QUADRIC:
            return None
        # The last pivot of a form is its least value, which could be 0. So 1 is moved into it from the constant.
        quadrics[:, -1, -1] += 1
        constants = classes.log_determinants - 2 * np.log(basis.diagonal()).sum() - 2 * np.log(classes.priors)
        return cls(constants - 1, quadrics)

    def __call__(self, sets: Integers) -> Floats:
        """The overlaps of the classes in each column of `sets`, in which a class may stand more than once."""
        shares, exponents = self.quadrics / len(sets), self.constants[sets].mean(axis=0)
        for part in blocks(len(exponents), CACHE_DOUBLES // shares[0].size):
            means = reduce(iadd, (shares.take(members, axis=0) for members in sets[:, part]))
            diagonals = np.linalg.cholesky(means).diagonal(0, 1, 2).T.copy()
            exponents[part] += diagonals[-1] ** 2 + 2 * np.log(diagonals[:-1]).sum(axis=0)
        return np.exp(-exponents / 2)
