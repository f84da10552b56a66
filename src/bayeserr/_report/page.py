"""The templates of the report, and figures that need no files beside the page."""

import base64
import io
import warnings
from typing import TYPE_CHECKING

import jinja2

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def environment() -> jinja2.Environment:
    """Escaping templates from this package's `templates` folder."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader("bayeserr._report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def embed_figure(figure: "Figure") -> str:
    """A figure as the `src` of an image. Its text stays text, so that the browser's fonts draw names in any script."""
    import matplotlib
    from matplotlib.backends.backend_svg import FigureCanvasSVG

    from bayeserr.plots.style import laid_out, style

    drawing = io.BytesIO()
    with style(), matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        FigureCanvasSVG(figure).figure.set_dpi(72)  # so that the layout measures text as the saving will
        with laid_out(figure):
            figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode('ascii')}"
