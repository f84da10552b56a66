"""Counts the arithmetic that NumPy code does. Counts stand in for timings, which no two machines share."""

from collections import Counter
from typing import Any

import numpy as np


class Tallied(np.ndarray):
    """An array that adds each operation on it, and on what is computed from it, to `tally` under its ufunc's name.

    In `tallied @ matrix` the zeros of the matrix are free, as they are in a loop over a triangle.
    """

    tally: Counter[str]

    def __array_finalize__(self, parent: Any) -> None:
        self.tally = parent.tally if isinstance(parent, Tallied) else Counter()

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> "Tallied":
        plain = [np.asarray(value) for value in inputs]
        result = np.asarray(getattr(ufunc, method)(*plain, **options))
        if ufunc is np.matmul:
            products = len(plain[0]) * int(np.count_nonzero(plain[1]))
            self.tally.update(multiply=products, add=products - result.size)
        else:
            self.tally[ufunc.__name__] += plain[0].size - result.size if method == "reduce" else result.size
        return tallied(result, self.tally)


def tallied(values: np.ndarray, tally: Counter[str]) -> Tallied:
    """A view of `values` whose arithmetic is recorded in `tally`."""
    view = values.view(Tallied)
    view.tally = tally
    return view
