"""The workflow from nothing on two cores: the whole, the paper's figures alone, and each rule."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import ROOT
from benchmarks.processes import BIN, watch
from benchmarks.timing import duration

LISTED_SECONDS = 2


def rule_of(process):
    """A job holds its rule's log open."""
    return next((Path(file.path).stem for file in process.open_files() if "/results/logs/" in file.path), None)


def run(*targets):
    with TemporaryDirectory() as directory:
        command = [BIN / "snakemake", *targets, "--cores", "2", "--snakefile", ROOT / "Snakefile"]
        return watch(command, directory, rule_of)


def row(name, seconds, peaks):
    return {"What": name, "Time": duration(seconds), "Peak MB of one process": f"{max(peaks):,.0f}"}


def rows():
    for name, targets in (("The paper's seven figures", ["paper"]), ("Everything", [])):
        seconds, seen = run(*targets)
        yield row(f"**{name}**", seconds, (peak for _, peak in seen.values()))
    jobs = sorted(((*cost, rule) for rule, cost in seen.items() if rule), reverse=True)
    yield from (row(f"`{rule}`", seconds, [peak]) for seconds, peak, rule in jobs if seconds >= LISTED_SECONDS)
    quick = [job for job in jobs if job[0] < LISTED_SECONDS]
    yield row(f"The other {len(quick)} rules together", sum(job[0] for job in quick), (job[1] for job in quick))
