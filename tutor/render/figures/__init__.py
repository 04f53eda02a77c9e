"""Pictures drawn by matplotlib, which only an export imports."""

import warnings
from typing import Any, Literal

import matplotlib.style

from tutor.working.figures import Graph, Picture, Plot
from tutor.working.numbers import Notation

from .canvas import Canvas
from .dendrogram import draw_dendrogram
from .graph import draw_graph
from .plot import draw_plot

_STYLE: dict[Any, Any] = {
    # Text stays text in SVG, so the browser's fonts cover every script.
    "svg.fonttype": "none",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
}


def drawn(block: Picture, notation: Notation, kind: Literal["svg", "pdf"], salt: str) -> bytes:
    """`salt` makes the ids in an SVG differ from those of others on the same page."""
    style: list[Any] = ["default", {**_STYLE, "svg.hashsalt": salt}]
    with matplotlib.style.context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas = _canvas(block, notation)
        return canvas.svg() if kind == "svg" else canvas.pdf()


def _canvas(block: Picture, notation: Notation) -> Canvas:
    if isinstance(block, Plot):
        return draw_plot(block)
    if isinstance(block, Graph):
        return draw_graph(block)
    return draw_dendrogram(block, notation)
