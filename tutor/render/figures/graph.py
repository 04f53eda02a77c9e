"""A graph: nodes in boxes, in layers, joined by lines or arrows with their labels."""

from typing import Any

from matplotlib.figure import Figure

from tutor.render.layers import printed_layout
from tutor.working.figures import Graph

from .canvas import INK, LETTER, LINE, Canvas, colour, named

WIDEST, APART = 450.0, 62.0


def graph_figure(graph: Graph) -> Figure:
    texts = ["\n".join(map(named, filter(None, node[:2]))) for node in graph.nodes]
    layout = printed_layout(graph)
    shrink = min(1, WIDEST / (layout.width * LETTER))
    step = min(WIDEST / (max(layout.layers) + 1), 2.6 * APART) if graph.across else APART
    along = [place * LETTER * shrink for place in layout.places]
    down = [(layer + 0.3) * step for layer in layout.layers]
    size = [layout.width * LETTER * shrink, max(down) + 0.3 * step]
    spots = list(zip(down, along) if graph.across else zip(along, down))
    width, height = size[::-1] if graph.across else size
    canvas = Canvas((width, height), (0, height), (width, 0))
    letters: dict[str, Any] = {"ha": "center", "va": "center", "size": (LINE - 1) * shrink}
    boxes = []
    for node, text, spot in zip(graph.nodes, texts, spots):
        ink = colour(node.tint)
        box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": ink, "lw": 1 + node.picked}
        boxes.append(canvas.text(*spot, text, color=ink, bbox=box, zorder=2, **letters))
    for start, end, label in graph.edges:
        style = "-" if layout.is_tree and label else "-|>"
        ends = {"patchA": boxes[start].get_bbox_patch(), "patchB": boxes[end].get_bbox_patch()}
        # An edge that skips a layer bends round the nodes on its way.
        bend = 0.3 * (layout.layers[end] - layout.layers[start] > 1)
        line = {"arrowstyle": style, "color": "#666666", "connectionstyle": f"arc3,rad={bend}"}
        canvas.annotate("", spots[end], spots[start], arrowprops=line | ends, zorder=3)
        if bend:
            # An arrow takes no room when the figure is trimmed, but a text does.
            canvas.text(min(spots[start][0], spots[end][0]) - step / 2, spots[end][1], " ")
        # Edges of a network cross at their middles.
        share = 0.6 if layout.is_tree else 0.27
        x, y = (a + share * (b - a) for a, b in zip(spots[start], spots[end]))
        backing = {"fc": "white", "ec": "none", "pad": 0.6} if label else None
        canvas.text(x, y, named(label), color=INK, bbox=backing, zorder=4, **letters)
    return canvas.figure
