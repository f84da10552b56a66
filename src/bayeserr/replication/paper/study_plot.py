"""Figures 6 and 7. Sets are counted in small cells, so that millions draw as quickly and clearly as thousands."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter
from numpy.typing import ArrayLike

from bayeserr.plots.style import PALETTE, style
from bayeserr.replication.paper.study_summary import log_floor
from bayeserr.replication.pipeline.tables import read_chunks

CELLS = 240
FLOOR_LINE: dict[str, Any] = {"color": PALETTE[1], "linewidth": 0.7}
DISTANCE = r"$\sqrt{2C}$, for the Chernoff distance $C$"
ACCURACY = "Probability of correct classification $P_c$"


class Density:
    """Counts of points in a grid of cells over the given ranges."""

    def __init__(self, x_range: tuple[float, float], y_range: tuple[float, float]) -> None:
        self.ranges = (x_range, y_range)
        self.counts = np.zeros((CELLS, CELLS))

    def add(self, x: ArrayLike, y: ArrayLike) -> None:
        self.counts += np.histogram2d(np.asarray(x), np.asarray(y), CELLS, self.ranges)[0]


@style()
def plot_study(study_file: Path, chernoff_summary: pd.DataFrame) -> dict[str, Figure]:
    distances = (0, 1.02 * np.sqrt(2 * chernoff_summary["largest_chernoff"].max()))
    bound, floor = Density((0, 0.5), (0.5, 1)), Density((0.5, 1), (0.5, 1))
    bound_ratio = Density(distances, (0, 1))
    floor_ratio = Density(distances, (0.95, 1.02 * max(chernoff_summary["largest_ratio"].max(), 1)))
    for sets in read_chunks(study_file, ["error", "log_error", "chernoff", "chernoff_bound"]):
        distance, least = np.sqrt(2 * sets["chernoff"]), log_floor(sets["chernoff"])
        bound.add(sets["chernoff_bound"], 1 - sets["error"])
        floor.add(1 - np.exp(least), 1 - sets["error"])
        bound_ratio.add(distance, 2 * np.exp(sets["log_error"] + sets["chernoff"]))
        floor_ratio.add(distance, np.exp(sets["log_error"] - least))
    return {"fig6_chernoff_bound": _figure_6(bound, bound_ratio), "fig7_conjecture": _figure_7(floor, floor_ratio)}


def _figure_6(accuracy: Density, ratio: Density) -> Figure:
    figure, (left, right) = _panels(accuracy, ratio)
    left.plot([0, 0.5], [1, 0.5], "--", color="black", linewidth=0.9, label="Chernoff bound on $P_c$")
    left.set(xlabel=r"Chernoff bound on the error, $\frac{1}{2}e^{-C}$", ylabel=ACCURACY)
    right.set(xlabel=DISTANCE, ylabel="Error / Chernoff bound")
    bounds = np.linspace(0.5, 0, 400, endpoint=False)
    left.plot(bounds, 1 - np.exp(log_floor(-np.log(2 * bounds))), label="Equal covariances", **FLOOR_LINE)
    distances = np.linspace(*ratio.ranges[0], 400)
    right.plot(distances, 2 * np.exp(distances**2 / 2 + log_floor(distances**2 / 2)), **FLOOR_LINE)
    left.legend(loc="lower left")
    return figure


def _figure_7(accuracy: Density, ratio: Density) -> Figure:
    figure, (left, right) = _panels(accuracy, ratio)
    left.plot([0.5, 1], [0.5, 1], label=r"$P_c = \Phi(\sqrt{2C})$", **FLOOR_LINE)
    left.set(xlabel=r"$\Phi(\sqrt{2C})$", ylabel=ACCURACY)
    left.legend(loc="upper left")
    right.axhline(1, **FLOOR_LINE)
    right.set(xlabel=DISTANCE, ylabel=r"Error / $(1 - \Phi(\sqrt{2C}))$")
    return figure


def _panels(*densities: Density) -> tuple[Figure, Sequence[Axes]]:
    figure = Figure(figsize=(8, 3.7))
    panels = figure.subplots(1, 2)
    norm = LogNorm(1, max(10, *(density.counts.max() for density in densities)))
    for axes, density, title in zip(panels, densities, ("(a) Accuracy", "(b) Error, as a ratio"), strict=True):
        x_range, y_range = density.ranges
        image = axes.imshow(
            density.counts.T,
            norm=norm,
            cmap="viridis",
            origin="lower",
            extent=(*x_range, *y_range),
            aspect="auto",
            interpolation="none",
            zorder=1,
        )
        axes.set(xlim=x_range, ylim=y_range)
        axes.set_title(title, loc="left")
    label = f"Sets in a cell, of {densities[0].counts.sum():,.0f}"
    figure.colorbar(image, ax=panels, label=label, format=StrMethodFormatter("{x:,.0f}"))
    return figure, panels
