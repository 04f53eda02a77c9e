"""Where the parts of a dendrogram go."""

import math
from typing import NamedTuple

from tutor.working.figures import Dendrogram


class Node(NamedTuple):
    """A leaf or a merge.

    Leaves have the `place`s 0, 1, 2, … across the tree. A merge is `between` the two neighbouring
    leaves that it separates, and its `place` is midway between its children. `tint` is the cluster
    of all its leaves, if they share one.
    """

    height: float
    place: float
    between: float
    tint: int | None
    children: tuple["Node", ...] = ()


class Tree(NamedTuple):
    """`labels` and `leaves` are in drawing order. Heights run from `base`, at the leaves, to `top`.

    `top` is the lower figure for similarities. `cut` is None if it is far off the scale.
    """

    labels: list[str]
    leaves: list[Node]
    merges: list[Node]
    base: float
    top: float
    cut: float | None

    def share(self, height: float) -> float:
        """How far a height is along the scale, from 0 to 1."""
        return (height - self.base) / (self.top - self.base)


def arranged(block: Dendrogram) -> Tree:
    order, (base, top, cut) = _leaf_order(block), _scale(block)
    nodes = {
        leaf: Node(base, place, place, block.tints[leaf] if block.tints else None)
        for place, leaf in enumerate(order)
    }
    # The place of the last leaf under each node.
    last = {leaf: place for place, leaf in enumerate(order)}
    for number, (a, b, height) in enumerate(block.merges, len(order)):
        first, second = nodes[a], nodes[b]
        tint = first.tint if first.tint == second.tint else None
        place = (first.place + second.place) / 2
        nodes[number] = Node(height, place, last[a] + 0.5, tint, (first, second))
        last[number] = last[b]
    every = list(nodes.values())
    labels = [block.leaves[leaf] for leaf in order]
    return Tree(labels, every[: len(order)], every[len(order) :], base, top, cut)


def _leaf_order(block: Dendrogram) -> list[int]:
    """An order in which no branches cross: each merge's first child comes first."""
    count, order = len(block.leaves), []
    waiting = [count + len(block.merges) - 1]
    while waiting:
        node = waiting.pop()
        if node < count:
            order.append(node)
        else:
            first, second, _ = block.merges[node - count]
            waiting += [second, first]
    return order


def _scale(block: Dendrogram) -> tuple[float, float, float | None]:
    """The `base`, `top` and `cut` of a `Tree`."""
    heights = [height for _, _, height in block.merges] or [0.0]
    if block.similarity:
        # The leaves stand at 1, or at the next round number above a higher merge.
        most = max(1.0, *heights)
        unit = 10.0 ** math.floor(math.log10(most))
        base, top = math.ceil(most / unit - 1e-9) * unit, min(heights)
    else:
        base, top = min(0.0, *heights), max(heights)
    if top == base:
        top += -1 if block.similarity else 1
    if block.cut is None or not 0 <= (share := (block.cut - base) / (top - base)) <= 2:
        return base, top, None
    return base, (block.cut if share > 1 else top), block.cut
