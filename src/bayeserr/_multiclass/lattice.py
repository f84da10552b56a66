"""Randomly shifted lattice points, as N(0, I) vectors that are spread more evenly than independent draws.

These are rank-1 lattices (Sloan and Joe, 1994, Lattice Methods for Multiple Integration) with the random shift of
Cranley and Patterson (1976), which makes each set's mean unbiased.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import DTypeLike
from scipy.special import ndtri

from bayeserr._util.arrays import Floats, Integers

MAX_POINTS = 2**13
_MIN_CELLS = 2**11
_CANDIDATES = 32
_TUNED_COORDINATES = 24


class NormalLattice:
    """Sets of points from random tables of normal quantiles. Sets from different tables are independent.

    The unit interval is cut into cells with one random point each, and only those are put through the normal
    quantile function. Every coordinate of every point is then one look-up, and is exactly N(0, 1).
    """

    def __init__(self, tables: int, largest_set: int, rng: np.random.Generator, dtype: DTypeLike = float) -> None:
        self._rng, self._cells = rng, max(2 * largest_set, _MIN_CELLS)
        quarter = self._cells // 4
        low = ndtri((np.arange(quarter) + rng.uniform(1e-15, 1, (tables, quarter))) / (2 * quarter)).astype(dtype)
        # Rising and then falling makes integrands periodic, as lattices want. Two periods leave room for any shift.
        self._tables = np.hstack([low, -low[:, ::-1], -low, low[:, ::-1]] * 2)

    def shifts(self, sets: int, n_features: int) -> Integers:
        """Independent shifts, (tables, sets, n, 1)."""
        starts = np.arange(0, self._tables.size, 2 * self._cells)[:, None, None, None]
        return starts + self._rng.integers(self._cells, size=(len(starts), sets, n_features, 1))

    def points(self, size: int, shifts: Integers, part: slice) -> Floats:
        """Part of a set of `size` points, a power of two, for each shift: (tables, sets, n, points)."""
        steps = _generator(size, shifts.shape[-2]) * (self._cells // size)
        return self._tables.take((np.arange(part.start, part.stop) * steps & (self._cells - 1)) + shifts, mode="wrap")


@lru_cache(maxsize=256)
def _generator(size: int, n_features: int) -> Integers:
    """A generating vector, (n, 1), built one component at a time to suit the leading coordinates best."""
    k = np.arange(size)
    kernel = (k / size - 0.5) ** 2 - 1 / 12  # the second Bernoulli polynomial
    candidates = 2 * np.random.default_rng(0).integers(max(size // 2, 1), size=(n_features, _CANDIDATES)) + 1
    vector, product = candidates[:, :1].copy(), np.ones(size)
    for axis in range(min(n_features, _TUNED_COORDINATES)):
        columns = kernel[np.outer(candidates[axis], k) & (size - 1)]
        best = (columns @ product).round(9).argmin()  # rounding settles ties alike on every machine
        vector[axis] = candidates[axis, best]
        product *= 1 + 4 / (1 + axis) * columns[best]
    return vector
