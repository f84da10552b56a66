"""Numbers as the ledger prints them: few enough digits to read the same on every machine."""

from collections.abc import Iterable

EXACT = "none: exact up to rounding"
ROUNDING = 1e-9
"""Differences below this are rounding noise."""
STANDARD_ERRORS = 5
"""A simulated difference counts only beyond this many, so that verdicts do not turn on the seed."""


def residual(value: float, tolerance: float = ROUNDING) -> str:
    """A difference that should vanish. Its digits are shown only when it does not."""
    return f"below {tolerance:.0e}" if abs(value) < tolerance else f"{value:.2g}"


def listed(values: Iterable[object], spec: str = "") -> str:
    """Values in one format, with commas between them."""
    return ", ".join(format(value, spec) for value in values)
