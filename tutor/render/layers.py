"""Where a graph's nodes stand, for every renderer."""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import accumulate
from statistics import fmean

from tutor.working.figures import Graph

GAP = 2
# A larger graph is listed, and not drawn.
MOST_NODES = 64


class Layout:
    """`places` are the nodes' centres along their `layers`, in the unit of their `widths`."""

    def __init__(self, graph: Graph, widths: Sequence[float]) -> None:
        self.parents: list[list[int]] = [[] for _ in graph.nodes]
        self.children: list[list[int]] = [[] for _ in graph.nodes]
        for start, end, _ in graph.edges:
            self.parents[end].append(start)
            self.children[start].append(end)
        self.layers = list(graph.layers) or [0] * len(graph.nodes)
        order = TopologicalSorter(dict(enumerate(self.parents))).static_order()
        for node in () if graph.layers else order:
            self.layers[node] = max((self.layers[p] + 1 for p in self.parents[node]), default=0)
        self.is_tree = not graph.layers and sorted(map(len, self.parents)) == [0] + [1] * len(
            graph.edges
        )
        self.is_tree = self.is_tree and len(graph.edges) == len(graph.nodes) - 1
        self.widths, self.places = widths, [0.0] * len(graph.nodes)
        if len(graph.nodes) > MOST_NODES:
            self.width = float("inf")
        else:
            self.width = self._branch(self.layers.index(0), 0) if self.is_tree else self._rows()

    def row(self, layer: int) -> list[int]:
        return [node for node, own in enumerate(self.layers) if own == layer]

    def _branch(self, node: int, left: float) -> float:
        """Place a subtree from `left`, with each parent over its children, and give its right."""
        children, right = self.children[node], left - GAP
        for child in children:
            right = self._branch(child, right + GAP)
        half = self.widths[node] / 2
        middle = (self.places[children[0]] + self.places[children[-1]]) / 2 if children else 0
        self.places[node] = max(middle, left + half)
        if children:
            self._shift(children, self.places[node] - middle)
            right += self.places[node] - middle
        return max(right, self.places[node] + half)

    def _shift(self, nodes: Sequence[int], by: float) -> None:
        for node in nodes:
            self.places[node] += by
            self._shift(self.children[node], by)

    def _rows(self) -> float:
        """Each layer is centred, and ordered so that its nodes lie under their parents."""
        rows = [self.row(layer) for layer in range(max(self.layers) + 1)]
        sizes = [[self.widths[node] + 2 * GAP for node in row] for row in rows]
        width = max(map(sum, sizes))
        for row, size in zip(rows, sizes):
            if all(self.parents[node] for node in row):
                row.sort(key=lambda node: fmean(self.places[p] for p in self.parents[node]))
            ends = accumulate(self.widths[node] + 2 * GAP for node in row)
            for node, end in zip(row, ends):
                self.places[node] = (width - sum(size)) / 2 + end - self.widths[node] / 2 - 2 * GAP
        return width - 2 * GAP


def printed_layout(graph: Graph) -> Layout:
    """For an export, in letters. A node leaves room for the label of the edge above it."""
    above = {end: 1.5 * len(label) for _, end, label in graph.edges}
    widths = [max(len(x.label), len(x.detail), above.get(n, 0)) for n, x in enumerate(graph.nodes)]
    return Layout(graph, [6 if graph.across else width + 2 for width in widths])
