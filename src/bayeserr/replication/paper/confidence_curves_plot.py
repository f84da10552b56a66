"""Figures 1 and 2."""

import itertools

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, StrMethodFormatter

from bayeserr.plots.style import style

LINE_STYLES = (":", "-.", "-", "--")


@style()
def plot_confidence(
    fig1_chebyshev: pd.DataFrame, fig2_normal: pd.DataFrame, worked_examples: pd.DataFrame
) -> dict[str, Figure]:
    by_normal = worked_examples["method"] == "normal"
    return {
        "fig1_chebyshev": _plot(fig1_chebyshev, worked_examples[~by_normal], r"Chebyshev's bound $B_2$"),
        "fig2_normal": _plot(fig2_normal, worked_examples[by_normal], "Normal approximation $B_3$"),
    }


def _plot(curves: pd.DataFrame, examples: pd.DataFrame, title: str) -> Figure:
    figure = Figure()
    axes = figure.subplots()
    for (level, curve), line_style in zip(curves.groupby("confidence"), itertools.cycle(LINE_STYLES)):
        axes.loglog(curve["samples"], curve["delta"], linestyle=line_style, label=f"{100 * level:g}% confidence")
    label = f"The paper's examples, at {examples['confidence'].iloc[0]:.0%}"
    axes.plot(examples["samples"], examples["delta"], "o", color="black", label=label)
    for example in examples.itertuples():
        remark = "\nexact binomial" if example.method == "exact" else ""
        if pd.notna(example.class_accuracy):
            remark = f"\n$B_1$ with $P_{{ci}}$ = {example.class_accuracy:g}"
        axes.annotate(
            f"{example.samples:,}{remark}",
            (example.samples, example.delta),
            (-30, -60) if remark else (26, 30),
            textcoords="offset points",
            ha="center" if remark else "left",
            arrowprops={"arrowstyle": "-", "linewidth": 0.6},
        )
    axes.set(title=title, xlabel="Total number of samples $N$", ylabel=r"Error of the estimate $\delta$")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), major_formatter=StrMethodFormatter("{x:g}"))
    axes.legend()
    return figure
