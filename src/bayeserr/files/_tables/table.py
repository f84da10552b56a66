"""Where a sheet's column names and data are, below any titles and above any row of units."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from bayeserr._util.exceptions import InputError
from bayeserr._util.messages import counted, option
from bayeserr.files._labels import Coded, spelling
from bayeserr.files._names import as_list, made_unique, tidy
from bayeserr.files._options import ReadOptions
from bayeserr.files._tables.cells import holds_numbers, is_number, is_word
from bayeserr.files._tables.vocabulary import names_a_label

Row = list[str]

HEAD_ROWS = 200
_PLAIN = re.compile(r"-?[0-9]+([.,][0-9]+)?")


@dataclass(frozen=True)
class Table:
    """Named columns that can be read a batch of rows at a time, as often as needed."""

    names: list[str]
    batches: Callable[[Sequence[int]], Iterator[list[pa.Array]]] = lambda columns: iter(())
    """Reads the columns at the given positions."""
    start: int = 0
    """How many rows lie above the data."""
    roles: dict[int, str] = field(default_factory=dict)
    """What the file itself says of columns that are no bands, such as "unnamed" or "index"."""
    comma_is_likely: bool = False
    notes: list[str] = field(default_factory=list)


def coded(column: pa.Array) -> Coded:
    """A column read as labels."""
    encoded = column.dictionary_encode(null_encoding="encode")
    # Arrow's own conversion to NumPy imports pandas, which would double the start-up time.
    return Coded(
        np.from_dlpack(encoded.indices), [spelling(_unquoted(value)) for value in encoded.dictionary.to_pylist()]
    )


def _unquoted(cell: object) -> object:
    """Arrow keeps the quotes that follow a space, as in `1, 2, "Corn"`."""
    return re.sub(r'^\s+"(.*)"\s*$', r"\1", cell) if isinstance(cell, str) else cell


def find_layout(first_rows: Sequence[Row], options: ReadOptions) -> Table:
    """Make sense of the first rows of a sheet. Columns without a name are named by their position."""
    rows = [[cell.strip() for cell in row] for row in first_rows]
    filled = [row for row in rows if any(row)]
    if not filled:
        raise InputError("The file is empty.")
    # Titles and headers come first, so the later rows show what data looks like.
    body = filled[len(filled) // 2 :]
    width = Counter(map(len, body)).most_common(1)[0][0]
    columns = list(zip(*(row for row in body if len(row) == width), strict=True))
    numeric = [position for position, cells in enumerate(columns) if holds_numbers(cells)]
    if len(filled) == 1 and not numeric:
        raise InputError("There is a header but no rows of data.")
    if not numeric:
        raise InputError("No column holds numbers. A table needs a row for each sample and a column for each band.")

    padded = [row + [""] * (width - len(row)) for row in rows]
    if options.header_row is None:
        header, start = _find_header(padded, numeric, options)
        # Above nothing but numbers, a title or comment shows by having too few words to name the columns.
        words = rows[header] if header is not None else []
        if len(numeric) == width and len(words) - 2 * (words[:1] == ["#"]) < width - 1:
            header = None
    elif 0 <= options.header_row < len(rows):
        header, start = (options.header_row - 1 if options.header_row else None), options.header_row
    else:
        raise InputError(f"{option('header_row')} must be from 0 (no header) to {len(rows) - 1}.")

    names = [""] * width if header is None else _aligned(rows[header], columns)
    skipped = sum(any(row) for row in rows[:start]) - (header is not None)
    notes = [f"Skipped {counted(skipped, 'row')} of titles or units above the data."] if skipped else []
    if options.header_row is None and header is not None and not any(map(is_word, names)) and "0" not in names:
        notes.append(f"Row {header + 1} is taken as the header. If it is a sample, give {option('header_row', 0)}.")
    if not any(map(any, rows[start:])):
        raise InputError("There is a header but no rows of data.")
    return Table(
        names=made_unique(name or _by_position(position + 1, names) for position, name in enumerate(names)),
        start=start,
        roles={position: "unnamed" for position, name in enumerate(names) if not name and header is not None},
        notes=notes,
    )


def _by_position(number: int, names: Row) -> str:
    return f"column {number}" if str(number) in names else str(number)


def _find_header(rows: Sequence[Row], numeric: list[int], options: ReadOptions) -> tuple[int | None, int]:
    """The position of the header, if any, and that of the first row of data."""
    headings: list[int] = []
    data: list[int] = []
    for position, row in enumerate(rows):
        cells = [row[column] for column in numeric]
        numbers = sum(map(is_number, cells))
        words = sum(map(is_word, cells))
        if row and row[0].startswith("```"):
            continue
        if words > numbers or (not data and _names_bands_by_number(rows, position, options)):
            headings.append(position)
        elif numbers:
            data.append(position)
            if numbers == len(numeric) or (2 * numbers > len(numeric) and len(data) > 2):
                break

    def rank(position: int) -> tuple[int, bool, int]:
        return len(set(rows[position]) - {""}), any(map(names_a_label, rows[position])), position

    if headings and not data:
        # Every number has a unit or the like. Reading it will name the cell.
        del headings[1:]
    header = max(headings, key=rank, default=None)
    if header is None or 2 * rank(header)[0] < len(numeric):
        return None, next((position for position in data if not headings or position > headings[-1]), 0)
    return header, headings[-1] + 1


def _names_bands_by_number(rows: Sequence[Row], position: int, options: ReadOptions) -> bool:
    """Whether a row of mostly numbers is a header: wavelengths, or the columns' own numbers."""
    row, later = rows[position], list(zip(*filter(any, rows[position + 1 :]), strict=False))
    # pandas leaves a blank above its index, and a label column that was joined on is 0 again.
    names = row[1:] if row[:1] == [""] else row
    counting = [str(number) for number in range(len(names) + 1)]
    if (len(row) > 2 and names == counting[:-1]) or (len(names) > 3 and names == [*counting[:-2], "0"]):
        return True
    # "crop" and "target" are also names of classes, but then they recur.
    titles = {cell: below for cell, below in zip(row, later, strict=False) if is_word(cell) and cell not in below}
    if any(names_a_label(cell) or cell == options.label for cell in titles):
        return True
    # Bands that are asked for by wavelength, and so cannot be positions.
    wanted = set(map(str, as_list(() if options.features is None else options.features)))
    if wanted <= set(row) and not {name.lstrip("-") for name in wanted} <= set(counting):
        return True
    numbers = _plain(row)
    if len(set(numbers)) < max(len(numbers), 2 if titles else 3):
        return False
    # Far outside the numbers below it, or whole where they are fractions, a number is likely a name.
    read = ((_plain([cell]), _plain(below)) for cell, below in zip(row[:20], later, strict=False))
    pairs = [(value[0], below) for value, below in read if len(value) and len(below) > 4]
    far = [abs(value - np.median(below)) > 1.5 * np.ptp(below) for value, below in pairs]
    odd = sum(out or (value % 1 == 0 and (below % 1).all()) for out, (value, below) in zip(far, pairs, strict=True))
    ordered, numbered = abs(np.sign(np.diff(numbers)).mean()) == 1, names == counting[1:]
    heads_labels = any(4 * len(set(below)) <= len(below) for below in titles.values())
    even = len(numbers) > 2 and np.allclose(np.diff(numbers, 2), 0)
    evident = ordered and (odd > 0.7 * len(pairs) or (heads_labels and (even or len(numbers) + odd > 3)))
    if evident or (numbered and (odd or len(names) > 5)):
        return True
    if numbered or (heads_labels and ordered) or (sum(far) > 2 and odd == len(pairs)):
        raise InputError(
            f"Row {position + 1} could name the columns or be a sample. "
            f"Give {option('header_row', position + 1)} for a header, or {option('header_row', 0)} for none."
        )
    return False


def _plain(cells: Sequence[str]) -> np.ndarray:
    return np.array([cell.replace(",", ".") for cell in cells if _PLAIN.fullmatch(cell)], float)


def _aligned(header: Row, columns: Sequence[Sequence[str]]) -> Row:
    """The header's names, one for each column of data."""
    names = [tidy(cell) for cell in header]
    # NumPy writes its header as a comment.
    if names and names[0].startswith("#") and names[0] != "#":
        names[0] = names[0].lstrip("# ")
    elif names[:1] == ["#"] and len(names) > len(columns):
        del names[0]
    # R writes no name above its row names.
    if len(names) == len(columns) - 1 and any(columns[-1]):
        names.insert(0, "")
    if any(names[len(columns) :]):
        raise InputError(f"The header has {len(names)} names but the rows below it have {len(columns)} values.")
    return (names + [""] * len(columns))[: len(columns)]
