"""A rule as it is applied to pixels: the class of each, its probability, and whether it belongs to any."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bayeserr._model.decisions import Decider
from bayeserr._model.discriminants import Discriminants, winners
from bayeserr._model.subclasses import Subclasses
from bayeserr._util.arrays import Booleans, Floats, Integers, blocked_work, blocks

_BLOCKS_A_CALL = 2  # of the kernel's own size, since threads wait for one another between NumPy's calls


class Labelled(NamedTuple):
    positions: Integers
    """Among the rule's classes, or one past the last for a sample that is left unclassified."""
    probabilities: np.ndarray | None


class Labeller:
    """Samples whose squared Mahalanobis distance from every subclass passes `threshold` are left unclassified.

    Samples are the columns of an array (n, N) of any real type, as an image holds them. They are decided in single
    precision, and again in double wherever rounding could have changed the decision.
    """

    def __init__(self, rule: Subclasses, threshold: float | None = None, *, probability: bool = False) -> None:
        self.rule, self.threshold, self._probability = rule, threshold, probability
        components = rule.components
        with np.errstate(over="ignore", invalid="ignore"):
            origin = np.nan_to_num((components.priors @ components.means).astype(np.float32))
            self._origin, self._decider = origin[:, None], Decider(components, origin.astype(np.float64))

    @blocked_work()
    def __call__(self, values: np.ndarray) -> Labelled:
        single, double = self._decider.single, self._decider.double
        if single is None:
            return self._label(values, double)[0]
        with np.errstate(over="ignore", invalid="ignore"):
            labelled, doubtful = self._label(values, single)
        for column, mended in zip(labelled, self._label(values[:, doubtful], double)[0], strict=True):
            if column is not None and mended is not None:
                column[doubtful] = mended
        return labelled

    @blocked_work()
    def least_distances(self, values: np.ndarray) -> Floats:
        return np.concatenate([each.min(axis=0) for _, each in self._distances(values, self._decider.double)])

    def _label(self, values: np.ndarray, kernel: Discriminants) -> tuple[Labelled, Booleans]:
        """The decisions, and which of them single precision leaves in doubt."""
        rule, count, offsets = self.rule, values.shape[1], kernel.constants - kernel.constants.min()
        positions, doubtful = np.empty(count, np.min_scalar_type(len(rule.names))), np.empty(count, dtype=bool)
        probabilities = np.empty(count, np.float32) if self._probability else None
        is_split = len(rule.parents) > len(rule.names)
        for part, scores in self._distances(values, kernel):
            nearest = None if self.threshold is None else scores.min(axis=0)
            scores += offsets
            least = scores.min(axis=0)
            margin = self._decider.margin(least + 20 if is_split else least)  # subclasses 20 beyond add nothing
            posteriors = rule.probabilities(scores, np.float32) if is_split or self._probability else scores[:0]
            if is_split:
                positions[part], close = winners(-posteriors), posteriors >= posteriors.max(axis=0) * (1 - margin)
            else:
                positions[part], close = rule.decide(scores), scores <= least + margin
            doubtful[part] = close.sum(axis=0, dtype=positions.dtype) != 1
            if probabilities is not None:
                probabilities[part] = posteriors.max(axis=0)
            if nearest is not None:
                positions[part][nearest > self.threshold] = len(rule.names)
                doubtful[part] |= np.abs(nearest - self.threshold) <= margin
        if probabilities is not None:
            probabilities[positions == len(rule.names)] = np.nan
        return Labelled(positions, probabilities), doubtful

    def _distances(self, values: np.ndarray, kernel: Discriminants) -> Iterator[tuple[slice, np.ndarray]]:
        dtype = kernel.constants.dtype
        size, origin = _BLOCKS_A_CALL * kernel.block_size, self._origin.astype(dtype)
        points = np.ones((1 + len(values), min(size, values.shape[1])), dtype)
        for part in blocks(values.shape[1], size):
            block = points[:, : part.stop - part.start]
            np.subtract(values[:, part], origin, out=block[1:])
            yield part, kernel.distances(block)
