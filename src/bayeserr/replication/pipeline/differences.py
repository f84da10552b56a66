"""Says in words where two tables, or two sets of settings, differ."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from bayeserr.replication.pipeline.catalogue import Result, Tolerance

CELLS_SHOWN = 3  # of a column
IMMATERIAL_SETTINGS = {"shards"}  # they decide how the work is divided, never a number


def table_differences(table: pd.DataFrame, reference: pd.DataFrame, result: Result) -> Iterator[str]:
    """Numbers must agree within the result's tolerances. Everything else must be the same."""
    if list(table.columns) != list(reference.columns):
        yield f"the columns are {list(table.columns)}, but the reference has {list(reference.columns)}"
        return
    if len(table) != len(reference):
        yield f"there are {len(table):,} rows, but the reference has {len(reference):,}"
        return
    for name in reference.columns:
        found, expected = table[name], reference[name]
        if expected.dtype.kind in "iuf":
            tolerance = result.tolerance_of(name, whole=expected.dtype.kind != "f")
            agree, allowed = _numbers_agree(found, expected, tolerance), f" ({tolerance})"
        else:
            agree, allowed = (_text(found).to_numpy() == _text(expected).to_numpy()), ""
        rows = np.flatnonzero(~agree)
        for row in rows[:CELLS_SHOWN]:
            cells = f"{_cell(found, row)}, but the reference has {_cell(expected, row)}"
            yield f"row {row + 1:,} of column {name!r} is {cells}{allowed}"
        if len(rows) > CELLS_SHOWN:
            yield f"{len(rows) - CELLS_SHOWN:,} more cells of column {name!r} differ"


def setting_differences(settings: Mapping[str, Any], reference: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key in sorted((settings.keys() | reference.keys()) - IMMATERIAL_SETTINGS):
        found, expected = settings.get(key), reference.get(key)
        if isinstance(found, Mapping) and isinstance(expected, Mapping):
            yield from setting_differences(found, expected, f"{prefix}{key}.")
        elif found != expected:
            yield f"{prefix}{key} is {found!r}, but the reference was made with {expected!r}"


def _numbers_agree(found: pd.Series, expected: pd.Series, tolerance: Tolerance) -> np.ndarray:
    numbers = pd.to_numeric(found, errors="coerce").to_numpy(float)
    close = np.isclose(numbers, expected.to_numpy(float), rtol=tolerance.rtol, atol=tolerance.atol)
    return close | (found.isna().to_numpy() & expected.isna().to_numpy())


def _text(column: pd.Series) -> pd.Series:
    return column.astype(object).where(column.notna(), "").map(str)


def _cell(column: pd.Series, row: int) -> str:
    value = column.iloc[row]
    return "empty" if pd.isna(value) else f'"{value}"' if isinstance(value, str) else str(value)
