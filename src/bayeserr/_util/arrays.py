"""Array types, and the conversion of what callers pass."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayeserr._util.exceptions import InputError

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.integer]
Booleans: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = "int | np.random.SeedSequence | np.random.Generator | None"

# Doubles in a work array: a few such arrays fit in a core's second-level cache.
CACHE_DOUBLES = 32_768


def as_floats(values: ArrayLike, what: str) -> Floats:
    """View or convert `values` as doubles; `what` names them in the error."""
    parts = values if isinstance(values, list | tuple) else [values]
    if any(isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part) for part in parts):
        raise InputError(f"{what} have masked values, which hold no number. Drop or fill them.")
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError("some are complex")
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must be real numbers in a regular array: {error}") from None


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A read-only copy, which neither the caller's later edits nor ours can change."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy


def blocks(length: int, size: int) -> Iterator[slice]:
    """Consecutive slices of at most `size` items that cover range(length)."""
    size = max(size, 1)
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


@contextmanager
def blocked_work() -> Iterator[None]:
    """Conditions for a loop over cache-sized blocks. Either one can double its speed."""
    _keep_freed_pages()
    with np.errstate():  # restores the buffer size, and keeps it from other threads
        np.setbufsize(256)  # or NumPy would copy broadcast operands into its buffer
        yield


@cache
def _keep_freed_pages() -> None:
    """Once it has freed an array this large, glibc stops handing each block's pages back to the system."""
    np.empty(64 * CACHE_DOUBLES)
