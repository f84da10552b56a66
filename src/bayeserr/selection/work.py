"""Count work, to stop a search at the same point on every machine and to report progress.

The unit is one Schur-complement step on one matrix; other work is converted by its count of operations.
"""

from collections.abc import Callable

Progress = Callable[[float], None]


class OutOfWork(Exception):
    """A search has met more than it may handle."""


class Work:
    """Progress is the fraction of the `expected` work that is spent. Going past `limit` raises `OutOfWork`."""

    def __init__(self, expected: float, progress: Progress, limit: float = float("inf")) -> None:
        self._expected, self._progress, self._limit = expected, progress, limit
        self.spent = 0.0

    def spend(self, amount: float) -> None:
        """Record work that is about to be done."""
        self.spent += amount
        if self.spent > self._limit:
            raise OutOfWork
        self._progress(min(self.spent / self._expected, 1.0))

    def times(self, factor: float) -> Callable[[float], None]:
        return lambda amount: self.spend(factor * amount)


def part(progress: Progress, start: float, stop: float) -> Progress:
    """The progress of a stage that takes the whole from `start` to `stop`."""
    return lambda fraction: progress(start + fraction * (stop - start))


def silent(fraction: float) -> None:
    """Report no progress."""


def advancing(progress: Callable[[float], object] | None) -> Progress:
    """The caller's `progress`, told only of steps forward."""
    furthest = 0.0

    def report(fraction: float) -> None:
        nonlocal furthest
        if progress and fraction > furthest:
            furthest = fraction
            progress(float(fraction))

    return report
