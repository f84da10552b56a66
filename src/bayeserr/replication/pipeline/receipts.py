"""Each job records the checksum of what it wrote, which Snakemake does not: a later edit or deletion then shows."""

import hashlib
from pathlib import Path

from bayeserr.output import atomic_path

RECEIPTS = Path("results/logs/checksums")
_SUFFIX = ".sha256"


def checksum(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def record(path: str | Path) -> None:
    with atomic_path(_receipt(path)) as partial:
        partial.write_text(checksum(path), encoding="ascii")


def forget(path: str | Path) -> None:
    _receipt(path).unlink(missing_ok=True)


def disturbed(path: str | Path, directory: Path = Path()) -> bool:
    """Whether this output was written by its rule, and edited or deleted since."""
    receipt, output = directory / _receipt(path), directory / path
    return receipt.is_file() and not (output.is_file() and checksum(output) == receipt.read_text(encoding="ascii"))


def edited_outputs(directory: Path = Path()) -> list[Path]:
    """The outputs that still exist, but not as their rules wrote them."""
    receipts = sorted((directory / RECEIPTS).rglob(f"*{_SUFFIX}"))
    outputs = ["results" / receipt.relative_to(directory / RECEIPTS).with_suffix("") for receipt in receipts]
    return [output for output in outputs if (directory / output).exists() and disturbed(output, directory)]


def _receipt(path: str | Path) -> Path:
    return RECEIPTS / f"{Path(path).relative_to('results')}{_SUFFIX}"
