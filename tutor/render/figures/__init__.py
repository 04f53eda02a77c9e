"""Pictures drawn by matplotlib, which only an export imports."""

import io
import warnings
from typing import Any, Literal

import matplotlib.style
from matplotlib.backends.backend_svg import RendererSVG

from tutor.working.figures import Graph, Picture, Plot
from tutor.working.numbers import Notation

from .dendrogram import dendrogram_figure
from .graph import graph_figure
from .plot import plot_figure

_STYLE: dict[Any, Any] = {
    "font.size": 9,
    # A $ in a label is a dollar sign.
    "text.parse_math": False,
    # Text stays text in SVG, so the browser's fonts cover every script.
    "svg.fonttype": "none",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "legend.frameon": False,
}
# Without a date, the same problem gives the same bytes.
_METADATA = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": dict.fromkeys(["CreationDate", "Creator"]),
}
# It remembers the size of each label, from one figure to the next.
_MEASURER = RendererSVG(1, 1, io.StringIO())  # type: ignore[no-untyped-call]


def drawn(block: Picture, notation: Notation, kind: Literal["svg", "pdf"], salt: str) -> bytes:
    """`salt` makes the ids in an SVG differ from those of others on the same page."""
    file = io.BytesIO()
    style: list[Any] = ["default", {**_STYLE, "svg.hashsalt": salt}]
    with matplotlib.style.context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        if isinstance(block, Plot):
            figure = plot_figure(block)
        elif isinstance(block, Graph):
            figure = graph_figure(block)
        else:
            figure = dendrogram_figure(block, notation)
        # "tight" draws it all twice, which only a graph's arrows need, to find their boxes.
        edges: Any = (
            "tight" if isinstance(block, Graph) else figure.get_tightbbox(_MEASURER).padded(0.1)
        )
        figure.savefig(file, format=kind, bbox_inches=edges, metadata=_METADATA[kind])
    return file.getvalue()
