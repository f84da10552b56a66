"""Figures on how tight the bounds are, and on the search to break them."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from bayeserr.plots.style import PALETTE, style

SUMS = {
    "bhattacharyya_sum": ("Bhattacharyya bounds", "s--"),
    "chernoff_sum": ("Chernoff bounds", "o-"),
    "pair_error_sum": ("exact errors of the pairs", "^-"),
}
SMALL_MARGIN = 1e-4
"""The margin's axis is linear below this, so that equality has a place on it."""


def bound_figures(
    bound_tightness: pd.DataFrame, pairwise_bounds: pd.DataFrame, conjecture_search: pd.DataFrame
) -> dict[str, Figure]:
    with style():
        return {
            "bound_tightness": _plot_tightness(bound_tightness),
            "pairwise_bounds": _plot_pairwise_bounds(pairwise_bounds),
            "conjecture_search": _plot_search(conjecture_search),
        }


def _plot_tightness(bound_tightness: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(7.6, 2.9))
    ratios = bound_tightness.groupby("ratio", sort=False)
    panels = figure.subplots(1, len(ratios), sharex=True, sharey=True)
    for axes, (ratio, rows), colour in zip(panels, ratios, PALETTE, strict=False):
        labels = [f"{row.problems}, n = {row.features}" for row in rows.itertuples()]
        reach = [rows["median"] - rows.low, rows.high - rows["median"]]
        axes.errorbar(rows["median"], labels, xerr=reach, fmt="o", color=colour)
        axes.axvline(1, color="black", linewidth=0.8)
        axes.set(xlabel=ratio, xscale="log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
    panels[0].invert_yaxis()
    return figure


def _plot_pairwise_bounds(pairwise_bounds: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(7.2, 3.3))
    problems = pairwise_bounds.groupby("problem", sort=False)
    panels = figure.subplots(1, len(problems), sharey=True)
    for axes, letter, (problem, rows) in zip(panels, "ab", problems, strict=True):
        for column, (label, line) in SUMS.items():
            axes.plot(rows.classes, rows[column] / rows.error, line, label=f"Sum of {label}")
        axes.axhline(1, color="black", linewidth=0.8)
        axes.set(title=f"({letter}) {problem}", xlabel="Classes", xticks=rows.classes)
    panels[0].set_ylabel("Bound / error")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _plot_search(conjecture_search: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(7.2, 3.9))
    stages = conjecture_search.groupby("stage", sort=False)
    panels = figure.subplots(1, len(stages), sharey=True)
    features = conjecture_search.features.unique()
    places = np.arange(len(features))
    for axes, letter, (stage, table) in zip(panels, "ab", stages, strict=True):
        inequalities = table.groupby("inequality", sort=False)
        offsets = np.linspace(-0.24, 0.24, len(inequalities))
        for (inequality, rows), offset, marker in zip(inequalities, offsets, "osD^", strict=True):
            (points,) = axes.plot(places + offset, rows.smallest_margin, marker, label=inequality)
            axes.vlines(places + offset, rows.smallest_margin, rows.median_margin, color=points.get_color())
        axes.axhline(0, color="black", linewidth=0.8, zorder=1)
        axes.set_yscale("symlog", linthresh=SMALL_MARGIN)
        axes.set_xticks(places, features)
        axes.set(title=f"({letter}) {str(stage).capitalize()} pairs", xlabel="Features")
    panels[0].set_ylabel("Margin (below 0 is a violation)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure
