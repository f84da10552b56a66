"""What a claim is, and how a finding becomes a verdict."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import pandas as pd


class Verdict(StrEnum):
    REPRODUCED = "reproduced"
    CONDITIONAL = "holds with a condition"
    CONTRADICTED = "contradicted"
    NOT_CHECKABLE = "not checkable"


class MissingEvidenceError(LookupError):
    """The tables lack the case or the precision that a claim needs, as they may under other settings."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What the tables say. `holds` is the claim as its authors meant it; `holds_in_part` is its rule's weaker form."""

    computed: str
    uncertainty: str
    holds: bool
    holds_in_part: bool = False

    @property
    def verdict(self) -> Verdict:
        if self.holds:
            return Verdict.REPRODUCED
        return Verdict.CONDITIONAL if self.holds_in_part else Verdict.CONTRADICTED


Check = Callable[..., Finding]


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A statement of a source. Without a `check` it is not checkable, and `rule` says why."""

    id: str
    where: str
    statement: str
    rule: str
    printed: str = "no number"
    source: str = "paper"
    figures: tuple[str, ...] = ()
    check: Check | None = None

    @property
    def tables(self) -> tuple[str, ...]:
        """The tables that decide the claim: its check's parameters are named after them."""
        return tuple(inspect.signature(self.check).parameters) if self.check else ()


def claim(
    id: str,
    *,
    where: str,
    statement: str,
    rule: str,
    printed: str = Claim.printed,
    source: str = Claim.source,
    figures: tuple[str, ...] = (),
) -> Callable[[Check], Claim]:
    """Turn a function from tables to a `Finding` into a claim of the ledger."""
    return lambda check: Claim(
        id=id, where=where, statement=statement, rule=rule, printed=printed, source=source, figures=figures, check=check
    )


def rows(table: pd.DataFrame, **wanted: object) -> pd.DataFrame:
    """The rows with these values. Never empty, so that no claim holds for want of evidence."""
    for column, value in wanted.items():
        table = table[table[column] == value]
    return some(table, " and ".join(f"{column} = {value}" for column, value in wanted.items()))


def row(table: pd.DataFrame, **wanted: object) -> pd.Series:
    """The first row with these values."""
    return rows(table, **wanted).iloc[0]


def some(selection: pd.DataFrame, description: str) -> pd.DataFrame:
    """`selection`, unless it is empty."""
    if selection.empty:
        raise MissingEvidenceError(f"This run has no row with {description}.")
    return selection


def require_precision(enough: bool, setting: str) -> None:
    """Keep the noise of a small run from passing for a verdict."""
    if not enough:
        raise MissingEvidenceError(f"This run is too small to decide. Raise {setting}.")
