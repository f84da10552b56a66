"""Claims about the reduced region of mean vectors and the ways of filling it."""

import pandas as pd

from bayeserr.replication.claims.claim import Finding, claim, require_precision, rows
from bayeserr.replication.claims.wording import ROUNDING, STANDARD_ERRORS, listed, residual

WHERE = "Two class problems"
BEYOND_CHANCE = 3
"""Points count as not uniform when their distance from uniform is this many times that of truly uniform ones."""
ENOUGH_POINTS = 50_000
"""With fewer, the random walk may miss its rarest cell by chance."""


def _largest_run(mean_sampling: pd.DataFrame, method: str) -> pd.DataFrame:
    require_precision(mean_sampling.asked.max() >= ENOUGH_POINTS, "audit.mean_vectors")
    return rows(mean_sampling, method=method, asked=mean_sampling.asked.max())


def _is_uniform(run: pd.DataFrame) -> bool:
    return (run.distance_from_uniform < BEYOND_CHANCE * run.distance_by_chance).all()


def _covers(run: pd.DataFrame) -> bool:
    return (run.unvisited_volume == 0).all()


def _distances(run: pd.DataFrame) -> str:
    return f"{listed(run.distance_from_uniform, '.3f')} for n = {listed(run.components)}"


def _chance(run: pd.DataFrame) -> str:
    return f"{run.asked.max():,} truly uniform points give {listed(run.distance_by_chance, '.3f')}"


@claim(
    "P35",
    where=f"{WHERE} and Figure 5",
    statement="Changing signs and permuting components leaves the error alone, so sorted non-negative means suffice.",
    printed="1 / (n! 2ⁿ) of the space",
    rule="Reproduced if the error is unchanged when, as the paper says, the variances move with the means, and the "
    f"region's measured share is within {STANDARD_ERRORS} standard errors of the formula.",
)
def reduced_region(mean_symmetry: pd.DataFrame) -> Finding:
    table = mean_symmetry
    return Finding(
        computed=f"Shares {listed(table.measured, '.4f')} against {listed(table.formula, '.4f')} for n = "
        f"{listed(table.components)}. The log of the error changes by an amount "
        f"{residual(table.change_with_variances.max())}, but by up to {table.change_with_means_alone.max():.1f} if the "
        "means move alone.",
        uncertainty=f"standard errors {listed(table.standard_error, '.4f')}",
        holds=(table.change_with_variances < ROUNDING).all()
        and ((table.measured - table.formula).abs() < STANDARD_ERRORS * table.standard_error).all(),
    )


@claim(
    "P36",
    where=WHERE,
    statement="Uniform mean vectors would take more complicated software; order statistics will do instead.",
    printed="satisfactory",
    rule="Reproduced if order statistics reach every cell of the region without being uniform. Holds with a condition "
    "(the complication arises only when components are drawn one by one) if they are themselves uniform.",
    figures=("mean_sampling",),
)
def order_statistics(mean_sampling: pd.DataFrame) -> Finding:
    run = _largest_run(mean_sampling, "order statistics")
    return Finding(
        computed=f"Total variation from uniform {_distances(run)}; {run.unvisited_volume.max():.0%} of the region "
        "unvisited.",
        uncertainty=_chance(run),
        holds=_covers(run) and not _is_uniform(run),
        holds_in_part=_covers(run),
    )


@claim(
    "P37",
    where=WHERE,
    statement="A random walk is a satisfactory stand-in for uniform mean vectors too.",
    printed="satisfactory",
    rule="Reproduced if it reaches every cell of the region and cannot be told from uniform. Holds with a condition "
    "(reaching every part is enough) if it only reaches them.",
    figures=("mean_sampling",),
)
def random_walk(mean_sampling: pd.DataFrame) -> Finding:
    run, grid = _largest_run(mean_sampling, "random walk"), _largest_run(mean_sampling, "grid")
    return Finding(
        computed=f"Total variation from uniform {_distances(run)}; {run.unvisited_volume.max():.0%} of the region "
        f"unvisited. A grid gives {listed(grid.distance_from_uniform, '.3f')}.",
        uncertainty=_chance(run),
        holds=_covers(run) and _is_uniform(run),
        holds_in_part=_covers(run),
    )
