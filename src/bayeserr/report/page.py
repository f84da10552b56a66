"""What every page shares: the templates, and figures that need no files beside the page."""

import base64
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def environment(packages: Sequence[str] = ()) -> jinja2.Environment:
    """Escaping templates from this package's `templates` folder, and from those of other packages."""
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in (*packages, "bayeserr.report")]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def embed_png(path: Path) -> str:
    """A PNG file as the `src` of an image."""
    return "data:image/png;base64," + base64.b64encode(path.read_bytes()).decode("ascii")


def embed_figure(figure: "Figure") -> str:
    """A figure as the `src` of an image."""
    from bayeserr.plots.style import save_figure

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "figure.png")
        save_figure(figure, path)
        return embed_png(path)
