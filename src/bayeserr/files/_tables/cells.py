"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from bayeserr._util.arrays import Floats
from bayeserr._util.exceptions import InputError
from bayeserr._util.messages import option
from bayeserr.files._samples.fill import is_certain_fill

# The patterns serve both Python's `re` and Arrow's RE2, on lower-case text.
_MISSING = r"|[-+]?(nan|inf|infinity)|na|n/a|n\.a\.|<na>|null|none|nodata|no data|missing|#[a-z/0]+[!?]?|[-–—?.]|--"
_SPACES = " \u00a0\u202f\u2009'’"


def _number_pattern(point: str, separators: str) -> str:
    digits = rf"([0-9]+|[1-9][0-9]{{0,2}}([{separators}][0-9]{{3}})+)"
    return rf"[-+−]?({digits}([{point}][0-9]*)?|[{point}][0-9]+)(e[-+]?[0-9]+|[{_SPACES}]?%)?"


# While nothing has shown which mark is decimal, a comma is not accepted as either kind of mark.
_THOUSANDS = {".": "," + _SPACES, ",": "." + _SPACES, None: _SPACES}
_NUMBER = {decimal: _number_pattern(decimal or ".", marks) for decimal, marks in _THOUSANDS.items()}
_IS_NUMBER = re.compile(f"{_NUMBER['.']}|{_NUMBER[',']}", re.IGNORECASE)
_WITH_UNIT = re.compile(r"-?[0-9]+[.,][0-9]+ ?[^\d\s]{1,6}")
# What a laboratory writes for a value beyond its limit of detection stands in a number's place, as a gap does.
_NO_WORD = re.compile(rf"{_MISSING}|[<>≤≥] ?[0-9.,]+|<?(n\.?d\.?|bdl|lo[dq])", re.IGNORECASE)


class NotANumberError(InputError):
    """A cell of a numeric column holds something else."""

    def __init__(self, position: int, text: str) -> None:
        super().__init__(f"{text[:60]!r} is not a number")
        self.position, self.text = position, text.strip()


def is_number(cell: str) -> bool:
    return bool(_IS_NUMBER.fullmatch(cell))


def is_word(cell: str) -> bool:
    return not (is_number(cell) or _NO_WORD.fullmatch(cell))


def holds_numbers(cells: Sequence[str]) -> bool:
    """Whether most of the cells that are filled in are meant as numbers, or all but a stock phrase or two."""
    if cells and all(map(_IS_NUMBER.fullmatch, cells)):
        return True
    filled = [cell for cell in cells if not _NO_WORD.fullmatch(cell)]
    numbers = [cell for cell in filled if is_number(cell) or _WITH_UNIT.fullmatch(cell)]
    return 2 * len(numbers) > len(filled) or len(set(numbers)) > 2 + 2 * len(set(filled) - set(numbers))


def numbers_in(column: pa.Array) -> tuple[bool, Floats]:
    """Whether a column is text, and otherwise those of its values that are numbers and no usual fill."""
    column = column.drop_null()
    try:
        numbers = column.cast(pa.float64(), safe=False)
    except pa.ArrowInvalid:
        text = _bare(column).drop_null()
        if len(text) and not holds_numbers(text[:: len(text) // 200 + 1].to_pylist()):
            return True, np.empty(0)
        mark = max(".,", key=lambda mark: _matching(text, _NUMBER[mark]).true_count)
        numbers = to_numbers(text.filter(_matching(text, _NUMBER[mark])), mark)
        if len(text) and not len(numbers):
            return False, np.full(1, 0.5)  # each has a unit, and reading will name the first
    values = np.asarray(np.from_dlpack(numbers), float) if len(numbers) else np.empty(0)
    return pa.types.is_boolean(column.type), values[np.isfinite(values) & ~is_certain_fill(values)]


def decimal_mark(columns: Sequence[pa.Array], *, comma_is_likely: bool) -> str | None:
    """The decimal mark that the first telling column shows, or None if no number has a mark."""
    mark, doubtful = None, None
    for text in (_bare(column) for column in columns if pa.types.is_string(column.type)):
        point, comma = (_matching(text, _NUMBER[mark]) for mark in ".,")
        if point.true_count != comma.true_count:
            return "." if point.true_count > comma.true_count else ","
        if len(either := text.filter(pc.and_(point, _matching(text, ".*[.,].*")))):
            # A point is decimal by custom, but not in 1.028 beside 937.
            mark, hundreds = ".", _matching(text, "[1-8][0-9][0-9]|9[0-8][0-9]|99[0-8]").true_count
            if comma_is_likely or hundreds or "," in either[0].as_py():
                doubtful = either[0].as_py()
    if doubtful:
        raise InputError(
            f"The mark in '{doubtful}' could be decimal or separate thousands. "
            f"Say which mark is decimal with {option('decimal', '.')} or {option('decimal', ',')}"
        )
    return mark


def to_numbers(column: pa.Array, decimal: str | None) -> pa.Array:
    """A column as doubles, with nulls where values are missing."""
    if not pa.types.is_string(column.type):
        return column.cast(pa.float64(), safe=False)
    if decimal != ",":
        try:
            return column.cast(pa.float64())
        except pa.ArrowInvalid:
            pass
    text = _bare(column)
    if len(bad := pc.indices_nonzero(pc.invert(_matching(text, _NUMBER[decimal])))):
        raise NotANumberError(bad[0].as_py(), column[bad[0].as_py()].as_py())
    text = pc.replace_substring_regex(text, f"[{_THOUSANDS[decimal]}]", "")
    for written, plain in ((",", "."), ("−", "-"), ("%", "e-2")):
        text = pc.replace_substring(text, written, plain)
    return text.cast(pa.float64())


def _bare(column: pa.Array) -> pa.Array:
    """Lower-case text without padding, and null where a value is missing."""
    text = pc.ascii_lower(pc.utf8_trim(pc.utf8_trim_whitespace(column), '"'))
    return pc.if_else(_matching(text, _MISSING), pa.nulls(len(text), pa.string()), text)


def _matching(text: pa.Array, pattern: str) -> pa.BooleanArray:
    return pc.match_substring_regex(text, f"^({pattern})$")
