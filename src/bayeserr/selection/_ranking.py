"""Keep the best of a stream of subsets in bounded memory, and hold the result.

Subsets are ranked by the criterion's *value*. It is high for a good subset, and keeps the order where a score would
saturate or underflow: it is −ln(error) for the error, and −ln(1 − score/2) for the measures that run from 0 to 2.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from bayeserr._util.arrays import Booleans, Floats, Integers
from bayeserr.selection._cost import OutOfWork

_RESOLUTION = 1e-9
_SMALL = 1e-3
_SAFE_REACH = 5  # standard errors
_SAFE_ROUNDING = 1e-6


def rounded(values: Floats) -> Floats:
    """Keys that order values to nine digits, or twelve decimals when small, so that rounding error breaks no tie."""
    return np.round(np.arcsinh(values / _SMALL) / _RESOLUTION)


class Leaderboard:
    """The `capacity` distinct subsets of highest value above `floor`. Ties are listed by their features."""

    def __init__(self, size: int, capacity: int, floor: float = -np.inf) -> None:
        self.capacity = capacity
        self.cutoff = floor  # nothing at or below it can enter
        self._subsets: list[Integers] = [np.empty((0, size), int)]
        self._values = [np.empty(0)]
        self._waiting = 0

    def offer(self, subsets: Integers, values: Floats) -> None:
        entering = np.flatnonzero(values > self.cutoff)
        if len(entering):
            self._subsets.append(subsets[entering])
            self._values.append(values[entering])
            self._waiting += len(entering)
            # In a stream of large blocks, sorting for each few newcomers would cost more than a fresh cut-off saves.
            if self._waiting >= max(self.capacity, len(values) // 4):
                self.ranked()

    def ranked(self) -> tuple[Integers, Floats]:
        """The subsets, each in ascending order, and their values, best first."""
        if self._waiting:
            subsets, values = np.sort(np.concatenate(self._subsets), axis=1), np.concatenate(self._values)
            order = np.lexsort(subsets.T[::-1])
            order = order[np.append(True, (subsets[order[1:]] != subsets[order[:-1]]).any(axis=1))]
            order = order[np.argsort(-rounded(values[order]), kind="stable")[: self.capacity]]
            self._subsets, self._values, self._waiting = [subsets[order]], [values[order]], 0
            if len(order) == self.capacity:
                # A latecomer must win by more than rounding, or a change of units could change which ties are kept.
                self.cutoff = values[order[-1]] + _RESOLUTION * (abs(values[order[-1]]) + _SMALL)
        return self._subsets[0], self._values[0]


class Rivals(Leaderboard):
    """Every subset above `floor`: ends the search with `OutOfWork` as soon as there are too many to hold."""

    entered = 0

    def offer(self, subsets: Integers, values: Floats) -> None:
        self.entered += int(np.count_nonzero(values > self.cutoff))
        if self.entered >= self.capacity:
            raise OutOfWork
        super().offer(subsets, values)


@dataclass(frozen=True)
class Ranking:
    """Subsets, best first. `proven`: no subset that was put forward beats the first."""

    subsets: Integers
    values: Floats
    noises: Floats  # the standard errors of the values
    errors: Floats | None = None  # if simulated, (4, subsets): the error, its standard error, and its interval
    proven: bool = True
    search: str = ""
    singular: int = 0  # the number of subsets that were left out

    @classmethod
    def exact(cls, subsets: Integers, values: Floats) -> "Ranking":
        # Rounding must not show as a negative distance, or as disorder among ties.
        return cls(subsets, np.minimum.accumulate(np.maximum(values, 0)), np.zeros(len(values)))

    @property
    def tied(self) -> Booleans:
        """Which rows cannot be told from the first. Of rows that are truly equal, all are marked 19 times in 20."""
        count = max(len(self.values), 2)
        reach = ndtri(1 - 0.05 / (count * (count - 1))) * np.hypot(self.noises, self.noises[0])
        return (self.values[0] - self.values <= reach) | (rounded(self.values[0]) - rounded(self.values) <= 1)


def safe_floor(values: Floats, noises: Floats | float, top: int) -> float:
    """A value that `top` of these subsets are sure to exceed."""
    if len(values) < top:
        return -np.inf
    return float(np.sort(values - _SAFE_REACH * noises - _SAFE_ROUNDING * (np.abs(values) + _SAFE_ROUNDING))[-top])
