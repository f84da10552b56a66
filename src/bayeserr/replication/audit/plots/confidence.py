"""Figures on sample sizes and on the two kinds of sampling."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from bayeserr.plots.style import PALETTE, style

RULES = {
    "B2": "B2 (Chebyshev)",
    "B1": "B1 (accuracy 0.8)",
    "Hoeffding": "Hoeffding",
    "exact": "Exact binomial",
    "B3": "B3 (normal)",
}


def confidence_figures(coverage: pd.DataFrame, sampling_variance: pd.DataFrame) -> dict[str, Figure]:
    with style():
        return {"coverage": _plot_coverage(coverage), "sampling_variance": _plot_sampling_variance(sampling_variance)}


def _plot_coverage(coverage: pd.DataFrame) -> Figure:
    delta = coverage.delta.min()
    figure = Figure(figsize=(7.2, 3.5))
    size_axes, miss_axes = figure.subplots(1, 2)
    for (rule, label), marker, size in zip(RULES.items(), "osD^x", (9, 4, 4, 9, 4), strict=True):
        rows = coverage[(coverage.rule == rule) & (coverage.delta == delta)].sort_values("confidence")
        hollow = {"marker": marker, "markerfacecolor": "none", "markersize": size}
        size_axes.loglog(1 - rows.confidence, rows.samples, label=label, **hollow)
        miss_axes.loglog(1 - rows.confidence, rows.miss_rate, **hollow)
    allowed = np.sort(1 - coverage.confidence.unique())
    miss_axes.plot(allowed, allowed, color="black", linestyle=":", label="Real = allowed")
    size_axes.set(title=f"(a) Samples asked for, δ = {delta:g}", ylabel="Samples")
    miss_axes.set(title="(b) What they deliver", ylabel="Real miss rate, at worst", ylim=(1e-7, 1))
    for axes in figure.axes:
        axes.set_xticks(allowed, [f"{rate:.0%}" for rate in allowed])
        axes.set_xticks([], minor=True)
        axes.set_xlabel("Allowed miss rate")
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def _plot_sampling_variance(sampling_variance: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(6.0, 3.3))
    axes = figure.subplots()
    problems = sampling_variance.problem.unique()
    for (sampling, rows), offset, colour in zip(
        sampling_variance.groupby("sampling"), (-0.18, 0.18), PALETTE, strict=False
    ):
        places = np.arange(len(rows)) + offset
        axes.bar(places, rows.samples * rows.variance_formula, 0.34, color=colour, label=f"{sampling}, in theory")
        axes.errorbar(
            places,
            rows.samples * rows.variance,
            2 * rows.samples * rows.variance_standard_error,
            fmt="o",
            color="black",
            label="simulated, ± 2 s.e." if offset > 0 else None,
        )
    axes.set_xticks(range(len(problems)), problems)
    axes.set_ylabel("N × variance of the estimated error")
    axes.grid(visible=False, axis="x")
    figure.legend(loc="outside lower center", ncols=3)
    return figure
