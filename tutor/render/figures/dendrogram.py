"""A dendrogram, to scale, with the height written at each merge."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tutor.render.spelling import plain
from tutor.render.tree import Node, Tree, arranged
from tutor.working.figures import Dendrogram
from tutor.working.formula import given, result
from tutor.working.numbers import Notation

from .canvas import LETTER, canvas, colour, named, rule, scale

WIDEST, HEIGHT, LEAF = 440.0, 190.0, 46.0


def dendrogram_figure(block: Dendrogram, notation: Notation) -> Figure:
    tree = arranged(block)
    count = len(tree.leaves)
    apart = min(LEAF, WIDEST / count)
    figure, axes = canvas(max(apart * count, 160), HEIGHT)
    top = tree.top + (tree.top - tree.base) * 0.08
    axes.set(xlim=(-0.6, count - 0.4), ylim=(tree.base, top), autoscale_on=False)
    marks = scale(min(tree.base, top), max(tree.base, top), HEIGHT, across=False)
    rule(axes, 1, marks, "similarity" if block.similarity else "distance")
    _name_leaves(axes, tree, apart)
    heights = [merge.height for merge in tree.merges]
    for merge in tree.merges:
        _join(axes, merge)
        label = plain(result(merge.height, heights), notation)
        if len(label) * LETTER <= apart * 1.3:
            _write(axes, label, merge.place, merge.height, colour(None))
    if tree.cut is not None:
        axes.axhline(tree.cut, color="#777777", linestyle="--", linewidth=1)
        _write(axes, f"cut at {plain(given(tree.cut), notation)}", count - 0.4, tree.cut, "#555555")
    return figure


def _name_leaves(axes: Axes, tree: Tree, apart: float) -> None:
    names = list(map(named, tree.labels))
    upright = max(map(len, names)) * LETTER + 2 <= apart
    look: dict[str, Any] = {"rotation": 0 if upright else 90, "size": min(9, apart * 0.9)}
    for label, leaf in zip(rule(axes, 0, (range(len(names)), names), **look), tree.leaves):
        label.set_color(colour(leaf.tint))


def _join(axes: Axes, merge: Node) -> None:
    first, second = merge.children
    across = [first.place, first.place, second.place, second.place]
    up = [first.height, merge.height, merge.height, second.height]
    axes.plot(across, up, color=colour(merge.tint), linewidth=1.4, clip_on=False, zorder=3)


def _write(axes: Axes, words: str, place: float, height: float, ink: str) -> None:
    """Just above the point, and to the right of the branch that rises from it."""
    axes.annotate(words, (place, height), (2.5, 2.5), textcoords="offset points", color=ink, size=8)
