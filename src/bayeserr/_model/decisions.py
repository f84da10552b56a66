"""The decisions of double precision, at nearly the speed of single.

Points are scored in single precision, and again in double wherever rounding could have changed the winner.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayeserr._model.classes import as_classes
from bayeserr._model.discriminants import Discriminants, first_marked, new_points, winners
from bayeserr._model.factored import Factored
from bayeserr._model.samples import as_samples
from bayeserr._model.statistics import Statistics
from bayeserr._util.arrays import Booleans, Floats, Integers, blocked_work, blocks
from bayeserr._util.threads import mapped

Words = NDArray[np.uint64]  # a bit for each of 64 points

_MOST_ROUNDING = 0.003  # nearly singular or far-flung classes pass this, and are decided in double precision alone
_SLACK = 2.5  # times the rounding, since both of two scores can be out by it
_BLOCKS_A_SHARE = 8  # that a thread takes at a time


class Decider:
    """The Bayes rule of some classes, for samples less `origin`."""

    def __init__(self, classes: Factored, origin: Floats) -> None:
        self._classes, self._origin = classes, origin
        self.double = Discriminants(classes, origin)

    @cached_property
    def single(self) -> Discriminants | None:
        """The discriminants in single precision, unless it is too coarse for these classes."""
        return self.double.in_single_precision() if self.rounding[-1, 0] < _MOST_ROUNDING else None

    def margin(self, scores: Floats) -> Floats:
        """How far above these of `single`'s scores another may be, and yet truly be the lesser."""
        return (scores + 1) * (_SLACK * self.rounding[-1])

    def winners(self, samples: Floats, nested: bool) -> Integers:
        """The class that wins each of the samples (n, B): one row or, if nested, one for each number of features."""
        if not self._worth_sifting(samples):
            return self._exact_winners(samples, nested)
        marks = self._contenders(samples, nested)
        won, doubtful = first_marked(marks)[:, : samples.shape[1]], _unset(_only_one(_packed(marks)), samples.shape[1])
        won[:, doubtful] = self._exact_winners(samples[:, doubtful], nested)
        return won

    def wins(self, samples: Floats, nested: bool) -> Integers:
        """How many of `winners` each class is, (rows, M). Most are counted as bits, without naming the winner."""
        wins = np.zeros((len(samples) if nested else 1, len(self.double.constants)), np.int64)
        if self._worth_sifting(samples):
            bits = _packed(self._contenders(samples, nested))
            settled = _only_one(bits)
            wins += np.bitwise_count(bits & settled).sum(axis=-1, dtype=np.int64)
            samples = samples[:, _unset(settled, samples.shape[1])]
        cells = self._exact_winners(samples, nested) + np.arange(0, wins.size, wins.shape[1])[:, None]
        return wins + np.bincount(cells.ravel(), minlength=wins.size).reshape(wins.shape)

    def _worth_sifting(self, samples: Floats) -> bool:
        return samples.shape[1] > 2 * self.double.block_size and self.single is not None

    @np.errstate(over="ignore", invalid="ignore")  # at a point that overflows, no class contends or they all do
    def _contenders(self, samples: Floats, nested: bool) -> Booleans:
        """Marks (rows, M, B) for the classes that may win, by single precision. B is padded to whole words."""
        assert self.single
        slack = _SLACK * self.rounding[0 if nested else -1 :]
        marks = np.zeros((len(slack), len(self.single.constants), -(-samples.shape[1] // 64) * 64), bool)
        for part, scores in _scores(self.single, samples, nested):
            reach = scores.min(axis=1)
            reach *= 1 + slack
            reach += slack
            np.less_equal(scores, reach[:, None], out=marks[..., part])
        return marks

    def _exact_winners(self, samples: Floats, nested: bool) -> Integers:
        won = np.empty(samples.shape if nested else (1, samples.shape[1]), np.intp)
        for part, scores in _scores(self.double, samples, nested):
            won[:, part] = winners(scores)
        return won

    @cached_property
    def rounding(self) -> NDArray[np.float32]:
        """A bound on the error of d² in single precision, as a share of 1 + d², in the first 1 … n features.

        A point at distance d is within d standard deviations of the mean in each feature, which bounds the terms of
        the whitening product, and each sum of k terms loses at most about k units in the last place.
        """
        classes, counts = self._classes, np.arange(1, len(self._origin) + 1)
        with np.errstate(over="ignore", invalid="ignore"):
            deviations, offsets = np.linalg.norm(classes.cholesky, axis=2), np.abs(classes.means - self._origin)
            terms = np.abs(classes.whitening) @ (2 * (offsets + deviations))[..., None]
            bounds = (counts[:, None] + 4) * 2.0**-24 * (np.sqrt(np.square(terms).cumsum(axis=1).max(axis=0)) + 1)
            return np.where(1e-20 < deviations.min() <= deviations.max() < 1e20, bounds, np.inf).astype(np.float32)


def _scores(discriminants: Discriminants, samples: Floats, nested: bool) -> Iterator[tuple[slice, Floats]]:
    points = new_points(len(samples), samples.shape[1], discriminants.constants.dtype)
    points[1:] = samples
    size = discriminants.nested_block_size if nested else discriminants.block_size
    for part in blocks(samples.shape[1], size if samples.shape[1] > 2 * size else 2 * size):  # spares a small remainder
        yield part, discriminants.nested(points[:, part]) if nested else discriminants(points[:, part])[None]


def _packed(marks: Booleans) -> Words:
    return np.packbits(marks, axis=-1).view(np.uint64)


def _only_one(bits: Words) -> Words:
    """The points at which exactly one class is marked in every row."""
    so_far = np.bitwise_or.accumulate(bits, axis=1)
    again = np.bitwise_or.reduce(so_far[:, :-1] & bits[:, 1:], axis=1)
    return np.bitwise_and.reduce(so_far[:, -1] & ~again)


def _unset(bits: Words, count: int) -> Integers:
    return np.flatnonzero(np.unpackbits(bits.view(np.uint8), count=count) == 0)


@blocked_work()
def classify(classes: Statistics, X: ArrayLike, nested: bool = False, *, workers: int = 1) -> Integers:
    """Give each sample to its most probable class, or to the first of several that tie.

    Parameters
    ----------
    classes : Classes
    X : array_like or DataFrame, shape (N, n)
        A DataFrame's columns are matched to named features by name.
    nested : bool
        Classify with the first feature, the first two, and so on.
    workers : int
        The threads to use, or −1 for one a core. The result does not depend on it.

    Returns
    -------
    ndarray of int, shape (N,), or (n, N) if nested
        Positions in ``classes.names``.

    Examples
    --------
    >>> import bayeserr as be
    >>> be.classify(be.Classes([[0], [2]], [[[1]], [[1]]]), [[0.9], [1.1]]).tolist()
    [0, 1]
    """
    classes = as_classes(classes, "be.classify(classes, X)")
    samples, origin = as_samples(X, classes.features), classes.priors @ classes.means
    decider = Decider(classes, origin)
    decisions = np.empty((samples.shape[1] if nested else 1, len(samples)), dtype=np.intp)

    def decide(rows: slice) -> None:
        decisions[..., rows] = decider.winners((samples[rows] - origin).T, nested)

    list(mapped(decide, blocks(len(samples), _BLOCKS_A_SHARE * decider.double.block_size), workers))
    return decisions if nested else decisions[0]
