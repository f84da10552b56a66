"""The one look of every figure, and saving that repeats byte for byte."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from cycler import cycler
from matplotlib.figure import Figure

from bayeserr._util.exceptions import InputError
from bayeserr._util.output import atomic_path

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")

_SETTINGS = {
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "figure.constrained_layout.use": True,
    "figure.figsize": (6.5, 4.2),
    "font.size": 9,
    "grid.color": "#E4E4E4",
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
    "svg.hashsalt": "bayeserr",
}
_NO_DATE_OR_SOFTWARE: dict[str, dict[str, Any]] = {
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None},
}


@contextmanager
def style() -> Iterator[None]:
    """Draw inside `with style():`, or decorate with `@style()`, on `matplotlib.figure.Figure` rather than pyplot."""
    with matplotlib.style.context(["default", _SETTINGS]):
        yield


def plain(text: object) -> str:
    """A user's text as a label: not read as mathematics, nor hidden from a legend by a leading underscore."""
    label = str(text).replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label


@contextmanager
def laid_out(figure: Figure) -> Iterator[None]:
    """Find the layout once, for saving inside the block. While a figure has a layout engine, saving draws it twice."""
    if engine := figure.get_layout_engine():
        with style():
            engine.execute(figure)
    with matplotlib.rc_context({"figure.constrained_layout.use": False}):  # or None would ask for a new engine
        figure.set_layout_engine(None)
    yield
    figure.set_layout_engine(None)  # saving in our style gave it a new one


def save_figure(figure: Figure, *paths: str | Path) -> None:
    """Save a figure so that the same figure always gives the same bytes.

    Parameters
    ----------
    figure : matplotlib.figure.Figure
    *paths
        Files ending in ``.pdf``, ``.png`` or ``.svg``.

    Returns
    -------
    None

    Examples
    --------
    >>> import bayeserr as be
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     be.plots.save_figure(be.plots.plot_spectra(be.Classes([[0], [2]], [[[1]], [[1]]])), f"{folder}/a.svg")
    """
    for path in paths:
        kind = Path(path).suffix.removeprefix(".").lower()
        if kind not in _NO_DATE_OR_SOFTWARE:
            raise InputError(f"A figure's name must end in .pdf, .png or .svg, and '{path}' does not.")
        with style(), atomic_path(path) as partial:
            figure.savefig(partial, format=kind, metadata=_NO_DATE_OR_SOFTWARE[kind])
