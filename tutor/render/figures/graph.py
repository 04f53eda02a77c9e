"""A graph: nodes in boxes, in layers, joined by lines or arrows with their labels."""

from typing import Any

import numpy as np
from matplotlib.patches import FancyBboxPatch

from tutor.render.layout.graph import Layout, is_tree, printed_layout
from tutor.working.arrays import Floats
from tutor.working.figures import Graph, Vertex

from .canvas import FONT, LETTER, Canvas, colour, shortened, text_width

WIDEST, LAYERS_APART = 450.0, 62.0
# The height of a line in a node, as a multiple of the size of its type.
_LEADING = 1.15


def draw_graph(graph: Graph) -> Canvas:
    layout, tree = printed_layout(graph), is_tree(graph)
    shrink = min(1, WIDEST / (layout.width * LETTER))
    canvas, places = _canvas(graph, layout, LETTER * shrink)
    size = FONT * shrink
    boxes = [_node(canvas, node, at, size) for node, at in zip(graph.nodes, places)]
    for start, end, label in graph.edges:
        look: dict[str, Any] = {"color": "#666666", "patchA": boxes[start], "patchB": boxes[end]}
        if tree and label:
            look["arrowstyle"] = "-"
        if layout.layers[end] - layout.layers[start] == 1:
            canvas.arrow(places[start], places[end], **look)
        else:
            # An edge that skips a layer bends round the nodes on its way.
            arrow = canvas.arrow(places[start], places[end], connectionstyle="arc3,rad=0.3", **look)
            canvas.include(*arrow.get_window_extent().get_points())
    # Edges of a network cross at their middles. Its weights have a frame, since a line that ran up
    # to one would look like a minus sign.
    share, pad, frame = (0.6, 0.6, "none") if tree else (0.3, 1.2, "#bbbbbb")
    look = {"boxstyle": f"round,pad={pad}", "edgecolor": frame, "linewidth": 0.6}
    for start, end, label in graph.edges:
        if label:
            at = places[start] + share * (places[end] - places[start])
            _box(canvas, at, [shortened(label)], size, **look)
            canvas.text(at, shortened(label), size=size)
    return canvas


def _canvas(graph: Graph, layout: Layout, letter: float) -> tuple[Canvas, Floats]:
    """With the place of each node on it."""
    count = max(layout.layers) + 1
    apart = min(WIDEST / count, 2.6 * LAYERS_APART) if graph.across else LAYERS_APART
    places = np.column_stack([layout.places, np.add(layout.layers, 0.3)]) * (letter, apart)
    width, height = layout.width * letter, (count - 0.4) * apart
    if graph.across:
        places, width, height = places[:, ::-1], height, width
    canvas = Canvas((width, height), (0, height), (width, 0))
    return canvas, canvas.place(places)


def _node(canvas: Canvas, node: Vertex, at: Floats, size: float) -> FancyBboxPatch:
    lines = [shortened(line) for line in (node.label, node.detail) if line]
    ink, weight = colour(node.tint), 2 if node.picked else 1
    shape = f"round,pad={0.4 * size}"
    box = _box(canvas, at, lines, size, boxstyle=shape, edgecolor=ink, linewidth=weight)
    for n, line in enumerate(lines):
        rise = ((len(lines) - 1) / 2 - n) * _LEADING * size
        canvas.text((at[0], at[1] + rise), line, ink, size)
    return box


def _box(canvas: Canvas, at: Floats, lines: list[str], size: float, **look: Any) -> FancyBboxPatch:
    """A white box, of the size to hold the lines."""
    width = max((text_width(line, size) for line in lines), default=0)
    height = len(lines) * _LEADING * size
    corner = at[0] - width / 2, at[1] - height / 2
    box = FancyBboxPatch(corner, width, height, facecolor="white", **look)
    canvas.add(box)
    canvas.include(corner, (corner[0] + width, corner[1] + height))
    return box
