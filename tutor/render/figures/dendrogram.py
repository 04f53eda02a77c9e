"""A dendrogram, to scale, with the height written at each merge."""

from tutor.render.layout.dendrogram import Node, Tree, arranged
from tutor.render.spelling import plain
from tutor.working.figures import Dendrogram
from tutor.working.formula import given, result
from tutor.working.numbers import Notation

from .axes import AXIS, GAP, y_axis
from .canvas import FONT, INK, LETTER, Canvas, colour, shortened

WIDEST, HEIGHT, LEAVES_APART = 440.0, 190.0, 46.0


def draw_dendrogram(block: Dendrogram, notation: Notation) -> Canvas:
    tree = arranged(block)
    count = len(tree.leaves)
    apart = min(LEAVES_APART, WIDEST / count)
    top = tree.top + (tree.top - tree.base) * 0.08
    left, right = -0.6, count - 0.4
    canvas = Canvas((max(apart * count, 160), HEIGHT), (left, tree.base), (right, top))
    y_axis(canvas, "similarity" if block.similarity else "distance")
    _name_leaves(canvas, tree, apart)
    if tree.cut is not None:
        ends = canvas.place([(left, tree.cut), (right, tree.cut)])
        canvas.line(ends, color="#777777", linestyle="--", linewidth=1)
        _write(canvas, f"cut at {plain(given(tree.cut), notation)}", right, tree.cut, "#555555")
    heights = [merge.height for merge in tree.merges]
    for merge in tree.merges:
        _join(canvas, merge)
        label = plain(result(merge.height, heights), notation)
        if len(label) * LETTER <= apart * 1.3:
            _write(canvas, label, merge.place, merge.height, INK)
    return canvas


def _name_leaves(canvas: Canvas, tree: Tree, apart: float) -> None:
    canvas.line([(0, 0), (canvas.size[0], 0)], **AXIS)
    names = list(map(shortened, tree.labels))
    turned = max(map(len, names)) * LETTER + 2 > apart
    size = min(FONT, apart * 0.9)
    for name, leaf in zip(names, tree.leaves):
        x, _ = canvas.place((leaf.place, tree.base))
        if turned:
            canvas.text((x, -GAP), name, colour(leaf.tint), size, align="right", turned=True)
        else:
            canvas.text((x, -GAP - size / 2), name, colour(leaf.tint), size)


def _join(canvas: Canvas, merge: Node) -> None:
    first, second = merge.children
    across = [first.place, first.place, second.place, second.place]
    up = [first.height, merge.height, merge.height, second.height]
    canvas.line(canvas.place(list(zip(across, up))), color=colour(merge.tint), linewidth=1.4)


def _write(canvas: Canvas, words: str, place: float, height: float, ink: str) -> None:
    """Just above the point, and to the right of the branch that rises from it."""
    x, y = canvas.place((place, height))
    canvas.text((x + 2.5, y + 5.5), words, ink, size=8, align="left")
