"""Grids with a small panel for each class."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bayeserr.plots.style import plain

_COLUMNS = 4


def short(name: object, width: int = 28) -> str:
    """A user's name as a label that leaves room for the plot."""
    text = str(name)
    return plain(text if len(text) <= width else f"{text[: width - 7]}…{text[-6:]}")


def class_panels(names: Sequence[object], height: float) -> tuple[Figure, list[Axes]]:
    """A figure with one titled panel for each name. Call it inside `style()`."""
    columns = len(names) if len(names) <= _COLUMNS + 1 else _COLUMNS
    rows = math.ceil(len(names) / columns)
    figure = Figure(figsize=(min(2.6 * columns + 0.5, 9), height * rows + 0.5))
    panels = [figure.add_subplot(rows, columns, index + 1) for index in range(len(names))]
    for axes, name in zip(panels, names, strict=True):
        axes.set_title(short(name, 28 if columns <= _COLUMNS else 22), fontsize=9)
        axes.tick_params(labelsize=8)
    return figure, panels
