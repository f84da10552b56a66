"""Run benchmarks, and print their tables or write them into docs/performance.md."""

import re
import warnings
from importlib import import_module

import click

from benchmarks import ROOT

SUITES = ("two_class", "multiclass", "selection", "samples", "commands", "growth", "accuracy", "coverage", "rules")


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
@click.option("--write", is_flag=True, help="Replace the suites' tables in docs/performance.md.")
def main(suites, write):
    """Run SUITES, or all of them."""
    warnings.filterwarnings("ignore", module="gx2")
    page = ROOT / "docs" / "performance.md"
    for suite in suites or SUITES:
        lines = []
        for row in import_module(f"benchmarks.{suite}").rows():
            cells = [row.values()] if lines else [row.keys(), ["---"] * len(row), row.values()]
            for line in ("| " + " | ".join(map(str, part)) + " |" for part in cells):
                lines.append(line)
                click.echo(line)
        click.echo()
        if write:
            block = f"<!-- {suite} -->\n" + "\n".join(lines) + "\n<!-- end -->"
            before, after = re.split(f"<!-- {suite} -->.*?<!-- end -->", page.read_text("utf-8"), flags=re.DOTALL)
            page.write_text(before + block + after, "utf-8")


main()
