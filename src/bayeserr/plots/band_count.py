"""The error of the best subset of each size."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bayeserr.plots.style import PALETTE, style


@style()
def plot_band_count(best: pd.DataFrame, left_out: Sequence[float], band_count: int, full_error: float) -> Figure:
    """`best` is from `select_by_size`; `left_out` has its subsets' leave-one-out errors, or is empty."""
    figure = Figure(figsize=(6.5, 3.8))
    axes = figure.subplots()
    axes.plot(best["k"], best["score"], "o-", color=PALETTE[0], label="Normal model")
    axes.fill_between(best["k"], best["low"], best["high"], color=PALETTE[0], alpha=0.2, linewidth=0)
    if left_out:
        axes.plot(best["k"], left_out, "s--", color=PALETTE[1], label="Leave-one-out")
    axes.axhline(full_error, color=PALETTE[7], linestyle=":", label=f"Normal model with all {band_count} bands")
    axes.set(xlabel="Number of bands, chosen for the least error", ylabel="Error", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    figure.legend(loc="outside upper center", ncols=3)
    return figure
