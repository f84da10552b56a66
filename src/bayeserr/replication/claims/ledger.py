"""Judge claims from the result tables."""

from collections.abc import Iterable, Mapping

import pandas as pd

from bayeserr.replication.claims.claim import Claim, MissingEvidenceError, Verdict, some

EVIDENCE_SEPARATOR = "; "


def ledger(claims: Iterable[Claim], tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row a claim, with what was printed, what was computed, the rule, the verdict and the evidence."""
    return pd.DataFrame([_entry(claim, tables) for claim in claims])


def _entry(claim: Claim, tables: Mapping[str, pd.DataFrame]) -> dict[str, str]:
    computed, uncertainty, verdict = _judge(claim, tables)
    return {
        "id": claim.id,
        "source": claim.source,
        "where": claim.where,
        "claim": claim.statement,
        "printed": claim.printed,
        "computed": computed,
        "uncertainty": uncertainty,
        "rule": claim.rule,
        "verdict": verdict.value,
        "evidence": EVIDENCE_SEPARATOR.join(_evidence(claim)),
    }


def _judge(claim: Claim, tables: Mapping[str, pd.DataFrame]) -> tuple[str, str, Verdict]:
    if claim.check is None:
        return "nothing", "does not apply", Verdict.NOT_CHECKABLE
    try:
        finding = claim.check(*(some(tables[name], f"any values in {name}") for name in claim.tables))
    except MissingEvidenceError as missing:
        return str(missing), "does not apply", Verdict.NOT_CHECKABLE
    return finding.computed, finding.uncertainty, finding.verdict


def _evidence(claim: Claim) -> list[str]:
    """Tables and figures by their paths under the results directory, then the function that judges them."""
    if claim.check is None:
        return ["none"]
    return [
        *(f"tables/{name}.csv" for name in claim.tables),
        *(f"figures/{name}.png" for name in claim.figures),
        code_reference(claim.check.__module__, claim.check.__name__),
    ]


def code_reference(module: str, function: str) -> str:
    return f"src/{module.replace('.', '/')}.py::{function}"
