"""The samples in a table: the user's choice of columns, completed by the evident ones."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bayeserr._model.moments import MAX_FEATURES, check_size
from bayeserr._util.arrays import Floats, Integers
from bayeserr._util.exceptions import InputError
from bayeserr._util.messages import listed, listing, option
from bayeserr.files._names import DoubtfulColumnError, find_column, find_columns
from bayeserr.files._options import ReadOptions
from bayeserr.files._source import Block, Description, Source
from bayeserr.files._tables import columns as guess
from bayeserr.files._tables.cells import NotANumberError, decimal_mark, is_number, to_numbers
from bayeserr.files._tables.columns import Column
from bayeserr.files._tables.table import HEAD_ROWS, Table, coded

Item = TypeVar("Item")

_SAMPLED = 2000


def table_source(path: Path, table: Table, options: ReadOptions, *, labelled: bool) -> Source:
    """Choose the table's columns. Unless `labelled`, a label column is only kept out of the bands."""
    columns = _columns(table, options, labelled)
    label, group, bands = _choose(table, columns, options, labelled)
    notes, used = table.notes, {label if labelled else None, group, *bands}
    if label and labelled and options.label is None and label.role != "label":
        notes.append(f"'{label.name}' is taken as the label. If it is not, name the label with {option('label')}.")
    if group and options.group is None:
        notes.append(f"The groups are taken from '{group.name}'. For none, give {option('group', False)}.")
    if label and not labelled:
        label.role, label = "label", None
    unused = [column for column in columns if column not in used]
    description = Description(
        paths=(path,),
        features=tuple(band.name for band in bands),
        label=label.name if label else None,
        group=group.name if group else None,
        ignored={
            column.name: str(column.role)
            for column in unused
            if options.features is None and not (column.role == "empty" and column.position in table.roles)
        },
        notes=notes,
    )
    decimal = options.decimal or decimal_mark([band.cells for band in bands], comma_is_likely=table.comma_is_likely)

    def blocks() -> Iterator[Block]:
        wanted, first_row, mark = [*bands, *filter(None, (label, group))], table.start + 1, decimal
        with closing(_read_ahead(table.batches([column.position for column in wanted]))) as batches:
            for batch in batches:
                cells = dict(zip(wanted, batch, strict=True))
                if mark is None and any(_has_marks(cells[band]) for band in bands):
                    both = [_joined([band.cells, cells[band]]) for band in bands]
                    mark = decimal_mark(both, comma_is_likely=table.comma_is_likely)
                X = _matrix({band.name: cells[band] for band in bands}, mark, first_row)
                groups = coded(_feature_ids(group.name, cells[group])) if group else None
                yield Block(X, np.arange(first_row, first_row + len(X)), coded(cells[label]) if label else None, groups)
                first_row += len(X)

    axes = guess.find_axes(unused)
    return Source(description, lambda: _read_ahead(blocks()), partial(_places, table, axes) if axes else None)


def _columns(table: Table, options: ReadOptions, labelled: bool) -> list[Column]:
    """The columns with their first rows or, if those may hide the label or a band, with rows from throughout."""
    if options.features is None and len(table.names) > 2 * MAX_FEATURES:
        check_size(1, len(table.names))
    batches = table.batches(range(len(table.names)))
    parts: list[list[pa.Array]] = []
    while sum(len(part[0]) for part in parts) < HEAD_ROWS and (batch := next(batches, None)):
        # Patterns show in rows that follow one another, and the classes in rows from far apart.
        parts += [[cells[:_SAMPLED] for cells in batch], [_some(cells[_SAMPLED:], _SAMPLED) for cells in batch]]
    if not parts:
        raise InputError("There are no rows of data.")

    def gathered() -> list[Column]:
        cells = (_feature_ids(name, _joined(some)) for name, *some in zip(table.names, *parts, strict=True))
        return [Column(table, position, some) for position, some in enumerate(cells)]

    columns = gathered()
    few = [column for column in columns if column.distinct <= len(column.cells) / 2]
    named = options.label is not None or any(column.role == "label" for column in few)
    hidden = any(column.role == "empty" and column.position not in table.roles for column in few)
    hidden |= (
        options.group is None
        and any(column.role in ("grouping", "identifier") for column in few)
        and (any(column.role in ("grouping", "label") and column.distinct < 3 for column in few))
    )
    if (options.features is not None and not labelled) or (named and not hidden):
        return columns
    # Ever fewer rows of each later batch, so that memory hardly grows with the file.
    later = [[_some(cells, 16 + _SAMPLED // number) for cells in batch] for number, batch in enumerate(batches, 2)]
    parts += later
    return gathered() if later else columns


def _some(cells: pa.Array, count: int) -> pa.Array:
    return cells[:: len(cells) // count + 1]


def _choose(
    table: Table, columns: list[Column], options: ReadOptions, labelled: bool
) -> tuple[Column | None, Column | None, list[Column]]:
    """The label, the group and the bands."""
    label = None if options.label is None else columns[find_column(table.names, options.label, "label")]
    asked = options.group is not None and options.group is not False
    group = columns[find_column(table.names, options.group, "group")] if asked else None
    bands = [] if options.features is None else [columns[band] for band in find_columns(table.names, options.features)]
    named = [column for column in filter(None, [*bands, group]) if column.role == "label" and labelled and not label]
    if both := [band.name for band in bands if band in (label, group)]:
        raise InputError(
            f"{listing(both)} cannot be a band as well as the label or group. Leave it out of {option('features')}."
        )
    if label and label is group:
        raise InputError(f"'{label.name}' cannot be both the label and the group. {option('group')} names the fields.")
    taken = {label, group, *bands}
    free = [column for column in columns if column not in taken]
    if named and not any(column.role == "label" for column in free):
        raise InputError(
            f"'{named[0].name}' looks like the class label, but {option('group' if named[0] is group else 'features')} "
            f"takes it. Leave it out, or name the label with {option('label')}."
        )
    if not label and not bands and guess.is_transposed(columns):
        raise InputError(f"The first column lists wavelengths or bands, but a sample must be a row. {guess.TRANSPOSED}")
    if not label and (labelled or not bands):
        with suppress(*() if labelled else (InputError,)):
            label = guess.find_label(table, columns, free)
    free = [column for column in free if column is not label]
    if not bands:
        guess.weigh_values(columns, label, group or guess.find_group(free, label))
        bands = _evident_bands([column for column in columns if column not in (label, group)])
    if options.group is None:
        group = guess.find_group(free, label)
    return label, group, bands


def _evident_bands(columns: list[Column]) -> list[Column]:
    bands = [column for column in columns if column.role is None]
    if doubtful := [column for column in columns if str(column.role).startswith(guess.DOUBTFUL)]:
        reasons = "; ".join(
            f"{listed(column.name for column in alike)} {str(role).removeprefix(guess.DOUBTFUL)}"
            for role, alike in groupby(doubtful, key=lambda column: column.role)
        )
        them = "them" if len(doubtful) > 1 else "it"
        without = f" To leave {them} out, give {_as_option(bands)}." if bands else ""
        raise DoubtfulColumnError(
            f"It is not clear what is a band: {reasons}. To use {them}, give {_as_option(bands + doubtful)}.{without}"
        )
    if not bands:
        left_out = listing(f"{column.name} ({column.role})" for column in columns) or "none"
        raise InputError(
            f"No column looks like a band. Name the bands with {option('features')}. Columns left out: {left_out}."
        )
    return bands


def _as_option(bands: list[Column]) -> str:
    """The option that chooses these bands, with long runs as ranges."""
    ordered, items = sorted(bands, key=lambda band: band.position), []
    for _, run in groupby(enumerate(ordered), key=lambda pair: pair[1].position - pair[0]):
        names = [band.name if "," not in band.name else str(band.position + 1) for _, band in run]
        items += names if len(names) < 5 else [f"{names[0]}:{names[-1]}"]
    return option("features", items)


def _joined(parts: Sequence[pa.Array]) -> pa.Array:
    alike = len({part.type for part in parts}) == 1
    return pa.concat_arrays([part if alike else part.cast(pa.string()) for part in parts])


def _feature_ids(name: str, cells: pa.Array) -> pa.Array:
    """Earth Engine names each pixel by its polygon and a number, so the first part is a group."""
    is_index = name == "system:index" and pa.types.is_string(cells.type)
    return pc.replace_substring_regex(cells, "_[0-9]+$", "") if is_index else cells


def _has_marks(cells: pa.Array) -> bool:
    """Whether text may hold a point or comma. Arrow's own search takes as long as parsing the file."""
    text = cells.buffers()[2].to_pybytes() if pa.types.is_string(cells.type) else b""
    return b"." in text or b"," in text


def _read_ahead(items: Iterator[Item]) -> Generator[Item, None, None]:
    """Make the next item on another core while this one is used. Parsing, converting and using take about as long."""
    context = copy_context()  # which says how messages spell options

    def advance() -> Item | None:
        return context.run(lambda: next(items, None))

    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(advance)
        while (item := coming.result()) is not None:
            coming = reader.submit(advance)
            yield item


def _places(table: Table, axes: list[Column], rows: Integers) -> Floats:
    """The coordinates of some rows. They are a convenience, so a cell that is no number only leaves them unknown."""
    places, first_row = np.full((len(rows), 2), np.nan), table.start + 1
    order = np.argsort(rows)
    ordered = rows[order]
    with suppress(InputError):
        mark = decimal_mark([axis.cells for axis in axes], comma_is_likely=False)
        for x, y in table.batches([axis.position for axis in axes]):
            here = order[slice(*np.searchsorted(ordered, [first_row, first_row + len(x)]))]
            places[here] = _matrix({"x": x, "y": y}, mark, first_row)[rows[here] - first_row]
            first_row += len(x)
    return places


def _matrix(columns: dict[str, pa.Array], decimal: str | None, first_row: int) -> Floats:
    numbers = []
    for name, column in columns.items():
        try:
            numbers.append(to_numbers(column, decimal))
        except NotANumberError as error:
            remedy = f"Give the decimal mark with {option('decimal')}, or mend" if is_number(error.text) else "Mend"
            raise InputError(
                f"Row {first_row + error.position:,}, column '{name}': {error}. {remedy} the cell (an empty one drops "
                f"its row), or leave the column out with {option('features')}."
            ) from error
    if not len(numbers[0]):
        return np.empty((0, len(numbers)))
    # Going through a tensor, unlike Array.to_numpy, does not import pandas.
    return pa.record_batch(numbers, names=list(columns)).to_tensor(null_to_nan=True).to_numpy()
