"""Figure 4, with a column for each scene."""

from collections.abc import Callable

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bayeserr.plots.nested_error import FEATURES_LABEL, RESUBSTITUTION, SIMULATED, draw_nested_error, rows_of_class
from bayeserr.plots.style import PALETTE, plain, style


@style()
def plot_scenes(fig4_scenes: pd.DataFrame, fig4_errors: pd.DataFrame) -> dict[str, Figure]:
    errors = _panels(fig4_scenes, fig4_errors, _draw_errors, "Error")
    for axes in errors.axes:
        axes.set_ylim(bottom=0)
    gap = _panels(fig4_scenes, fig4_errors, _draw_gap, "Resubstitution − simulation")
    return {"fig4_simulation": errors, "fig4_gap": gap}


def _panels(
    scenes: pd.DataFrame, errors: pd.DataFrame, draw: Callable[[Axes, pd.DataFrame], None], quantity: str
) -> Figure:
    figure = Figure(figsize=(3 * len(scenes), 5.6))
    columns = figure.subplots(2, len(scenes), sharex="col", sharey="row", squeeze=False).T
    for (upper, lower), scene in zip(columns, scenes.itertuples(), strict=True):
        rows = errors[errors["scene"] == scene.scene]
        draw(upper, rows_of_class(rows, None))
        draw(lower, rows_of_class(rows, scene.featured_class))
        upper.set_title(f"{plain(scene.title)}\n(a) All {scene.classes} classes")
        lower.set(title=f"(b) {plain(scene.featured_class)}", xlabel=FEATURES_LABEL)
    for axes in columns[0]:
        axes.set_ylabel(quantity)
    figure.legend(*upper.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def _draw_errors(axes: Axes, rows: pd.DataFrame) -> None:
    for name, colour, label in (
        ("resubstitution", RESUBSTITUTION, "Resubstitution"),
        ("simulated", SIMULATED, "Simulation"),
    ):
        _draw_spread(axes, rows, name, colour, f"{label}: central 95% of {rows['runs'].iloc[0]} runs")
    draw_nested_error(axes, rows)


def _draw_gap(axes: Axes, rows: pd.DataFrame) -> None:
    axes.axhline(0, color="black", linewidth=0.8)
    axes.plot(rows["features"], rows["gap_mean"], "o-", color=PALETTE[2], markersize=3, label="Mean")
    _draw_spread(axes, rows, "gap", PALETTE[2], f"Central 95% of {rows['runs'].iloc[0]} runs")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def _draw_spread(axes: Axes, rows: pd.DataFrame, name: str, colour: str, label: str) -> None:
    low, high = rows[f"{name}_low"], rows[f"{name}_high"]
    axes.fill_between(rows["features"], low, high, color=colour, alpha=0.2, linewidth=0, label=label)
