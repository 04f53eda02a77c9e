"""A dendrogram, to scale, with the height written at each merge."""

from typing import Any

from matplotlib.figure import Figure

from tutor.render.spelling import plain
from tutor.render.tree import Node, Tree, arranged
from tutor.working.figures import Dendrogram
from tutor.working.formula import given, result
from tutor.working.numbers import Notation

from .canvas import LETTER, Canvas, colour, named, scale

WIDEST, HEIGHT, LEAF = 440.0, 190.0, 46.0


def dendrogram_figure(block: Dendrogram, notation: Notation) -> Figure:
    tree = arranged(block)
    count = len(tree.leaves)
    apart = min(LEAF, WIDEST / count)
    top = tree.top + (tree.top - tree.base) * 0.08
    left, right = -0.6, count - 0.4
    canvas = Canvas((max(apart * count, 160), HEIGHT), (left, tree.base), (right, top))
    marks = scale(min(tree.base, top), max(tree.base, top), HEIGHT, across=False)
    canvas.rule(1, marks, "similarity" if block.similarity else "distance")
    _name_leaves(canvas, tree, apart)
    heights = [merge.height for merge in tree.merges]
    for merge in tree.merges:
        _join(canvas, merge)
        label = plain(result(merge.height, heights), notation)
        if len(label) * LETTER <= apart * 1.3:
            _write(canvas, label, merge.place, merge.height, colour(None))
    if tree.cut is not None:
        canvas.line([left, right], [tree.cut] * 2, color="#777777", linestyle="--", linewidth=1)
        _write(canvas, f"cut at {plain(given(tree.cut), notation)}", right, tree.cut, "#555555")
    return canvas.figure


def _name_leaves(canvas: Canvas, tree: Tree, apart: float) -> None:
    names = list(map(named, tree.labels))
    upright = max(map(len, names)) * LETTER + 2 <= apart
    look: dict[str, Any] = {"rotation": 0 if upright else 90, "size": min(9, apart * 0.9)}
    for label, leaf in zip(canvas.rule(0, (range(len(names)), names), **look), tree.leaves):
        label.set_color(colour(leaf.tint))


def _join(canvas: Canvas, merge: Node) -> None:
    first, second = merge.children
    across = [first.place, first.place, second.place, second.place]
    up = [first.height, merge.height, merge.height, second.height]
    canvas.line(across, up, clipped=False, color=colour(merge.tint), linewidth=1.4, zorder=3)


def _write(canvas: Canvas, words: str, place: float, height: float, ink: str) -> None:
    """Just above the point, and to the right of the branch that rises from it."""
    canvas.annotate(
        words, (place, height), (2.5, 2.5), textcoords="offset points", color=ink, size=8
    )
