"""What the readers of CSV files, workbooks and Parquet files have in common."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from bayeserr.files.labels import Coded, spelling

HEAD_ROWS = 200


@dataclass(frozen=True)
class Table:
    """Named columns that can be read a batch of rows at a time, as often as needed."""

    names: list[str]
    head: list[list[str]]
    """The first cells of each column, as text."""
    batches: Callable[[Sequence[int]], Iterator[list[pa.Array]]]
    """Reads the columns at the given positions."""
    first_row: int = 1
    """The number that a spreadsheet would give the first row of data."""
    unnamed: frozenset[int] = frozenset()
    """The columns for which the header has an empty cell."""
    comma_is_likely: bool = False
    notes: list[str] = field(default_factory=list)


def coded(column: pa.Array) -> Coded:
    """A column read as labels."""
    encoded = column.dictionary_encode(null_encoding="encode")
    # Arrow's own conversion to NumPy imports pandas, which would double the start-up time.
    return Coded(np.from_dlpack(encoded.indices), [spelling(value) for value in encoded.dictionary.to_pylist()])
