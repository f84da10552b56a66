"""The Bayes rule for normal classes: the least g_j(x) = −2 ln P_j + ln|K_j| + |L_j⁻¹(x − m_j)|² wins."""

import copy
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import iadd

import numpy as np
from numpy.typing import DTypeLike

from bayeserr._model.factored import Factored
from bayeserr._util.arrays import CACHE_DOUBLES, Booleans, Floats, Integers, blocks

_PANEL_ROWS = 48  # features × classes: enough for an efficient product


class Discriminants:
    """Every class's g at points x = origin + basis·z, as a function of z.

    Cholesky factors are triangular, so the first k squares make the distance in the first k features, and one product
    serves all nested feature sets.

    Points are the columns of an array (1 + n, B) whose first row is ones; see `new_points`.
    """

    def __init__(self, classes: Factored, origin: Floats, basis: Floats | None = None, triangular: bool = True) -> None:
        """`basis` is lower triangular or, if not `triangular`, any matrix (n, d) for points of d coordinates.

        The problems of a batch, with which `origin` and `basis` broadcast, share the points. Their classes follow
        one another along the axis M of every result.
        """
        whitening, gaps = classes.whitening, (origin - classes.means)[..., None]
        maps = np.empty((*whitening.shape[:-1], 1 + (whitening if basis is None else basis).shape[-1]))
        np.matmul(whitening, gaps, out=maps[..., :1])
        if basis is None:
            maps[..., 1:] = whitening
        else:
            np.matmul(whitening, basis, out=maps[..., 1:])
        maps = maps.reshape(-1, *maps.shape[-2:]).transpose(1, 0, 2)
        # A product's rounding depends on the row, so classes that are alike must share one score if they are to tie.
        self._twins = list(_twins(maps)) if basis is None else []
        # Each panel of features leaves out the zeros to its right, which are half the product when there are many.
        parts = blocks(len(maps), _panel_size(*maps.shape[:2]))
        widths = [(part, 1 + part.stop if triangular else maps.shape[2]) for part in parts]
        self._panels = [(part, maps[part, :, :width].reshape(-1, width)) for part, width in widths]
        logs = classes.nested_log_determinants - 2 * np.log(classes.priors)[:, None]
        self.nested_constants = logs.reshape(-1, len(maps)).T[..., None]
        self.constants = self.nested_constants[-1]
        # As many points as keep in the cache one panel's product and the sums, or the scores of all nested sets.
        self.block_size = _block_size(len(self._panels[0][1]) + 2 * len(self.constants))
        self.nested_block_size = _block_size(self.nested_constants.size)

    def in_single_precision(self) -> "Discriminants":
        """The same for points of float32, at twice the speed. The caller must allow for the rounding.

        Each g is less the least of the constants, so it is no smaller than its distance, and no larger than need be.
        """
        single = copy.copy(self)
        single._panels = [(part, maps.astype(np.float32)) for part, maps in self._panels]
        single.nested_constants = (self.nested_constants - self.nested_constants.min(1, keepdims=True)).astype("f4")
        single.constants = single.nested_constants[-1]
        single.block_size, single.nested_block_size = 2 * self.block_size, 2 * self.nested_block_size
        return single

    def distances(self, points: Floats) -> Floats:
        """Squared Mahalanobis distances, (M, B)."""
        sums = reduce(iadd, (_sum_of_squares(maps @ points[: maps.shape[1]], part) for part, maps in self._panels))
        sums = sums.reshape(len(self.constants), points.shape[1])
        return sums[self._twins[-1]] if len(self._twins) == len(self.nested_constants) else sums

    def __call__(self, points: Floats) -> Floats:
        """g, (M, B)."""
        scores = self.distances(points)
        scores += self.constants
        return scores

    def nested(self, points: Floats) -> Floats:
        """g in the first 1, 2 … n features, (n, M, B)."""
        scores = np.empty((*self.nested_constants.shape[:2], points.shape[1]), points.dtype)
        for part, maps in self._panels:
            np.matmul(maps, points[: maps.shape[1]], out=scores[part].reshape(len(maps), -1))
        np.square(scores, out=scores)
        for before, after in pairwise(scores):
            after += before
        for level, firsts in zip(scores, self._twins, strict=False):
            level[:] = level[firsts]
        scores += self.nested_constants
        return scores


def _twins(maps: Floats) -> Iterator[list[int]]:
    """The first class that is the same as each in the first 1, 2 … features, for as long as any two are."""
    if len(set(maps[0, :, 0].tolist())) == maps.shape[1]:
        return
    firsts = [0] * maps.shape[1]
    for rows in maps:
        seen: dict[tuple[int, bytes], int] = {}
        firsts = [seen.setdefault((firsts[index], row.tobytes()), index) for index, row in enumerate(rows)]
        if len(seen) == len(rows):
            return
        yield firsts


def _panel_size(n_features: int, n_classes: int) -> int:
    """A panel of several features must be summed on its own, so there are few such panels, or else one a feature."""
    return 1 if n_classes >= _PANEL_ROWS else max(_PANEL_ROWS // n_classes, min(n_features // 5, 24))


def _block_size(rows: int) -> int:
    return max(9 * CACHE_DOUBLES // (4 * rows) // 64, 4) * 64


def _sum_of_squares(whitened: Floats, features: slice) -> Floats:
    squares = np.square(whitened, out=whitened).reshape(features.stop - features.start, -1)
    return squares[0] if len(squares) == 1 else np.ones(len(squares), squares.dtype) @ squares


def new_points(n_features: int, count: int, dtype: DTypeLike = np.float64) -> Floats:
    """An array for `Discriminants`, whose last n rows the caller fills."""
    points = np.empty((1 + n_features, count), dtype)
    points[0] = 1
    return points


def winners(scores: Floats) -> Integers:
    """`argmin` over the classes of (..., M, B), which NumPy's own does slowly along that axis."""
    return first_marked(scores == scores.min(axis=-2, keepdims=True))


def first_marked(marks: Booleans) -> Integers:
    """The first class that is marked in each column of (..., M, B)."""
    count = marks.shape[-2]
    countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))[:, None]
    return count - (marks.view(np.uint8) * countdown).max(axis=-2)


def sample_blocks(classes: Factored, samples: Floats) -> Iterator[tuple[slice, Discriminants, Floats]]:
    """Blocks of the rows of `samples`, as points for the discriminants that come with them."""
    origin = classes.priors @ classes.means
    discriminants = Discriminants(classes, origin)
    for rows in blocks(len(samples), discriminants.block_size):
        points = new_points(samples.shape[1], rows.stop - rows.start)
        np.subtract(samples[rows].T, origin[:, None], out=points[1:])
        yield rows, discriminants, points
