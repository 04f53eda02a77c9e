"""Where a graph's nodes stand."""

from collections.abc import Sequence
from graphlib import TopologicalSorter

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
        self.layers = list(graph.layers) or self._depths()
        self.widths, self.places = widths, [0.0] * len(graph.nodes)
        if len(graph.nodes) > MOST_NODES:
            self.width = float("inf")
        elif is_tree(graph):
            self.width = self._branch(self.layers.index(0), 0)
        else:
            self.width = self._centre_rows()

    @property
    def rows(self) -> list[list[int]]:
        """The nodes of each layer."""
        rows: list[list[int]] = [[] for _ in range(max(self.layers) + 1)]
        for node, layer in enumerate(self.layers):
            rows[layer].append(node)
        return rows

    def _depths(self) -> list[int]:
        """Each node is one layer below its lowest parent."""
        depths = [0] * len(self.parents)
        for node in TopologicalSorter(dict(enumerate(self.parents))).static_order():
            depths[node] = max((depths[parent] + 1 for parent in self.parents[node]), default=0)
        return depths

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

    def _centre_rows(self) -> float:
        """Centre each layer, in an order that puts nodes under their parents. Gives the width."""
        rows = self.rows
        lengths = [sum(self.widths[node] + 2 * GAP for node in row) - 2 * GAP for row in rows]
        for row, length in zip(rows, lengths):
            if all(self.parents[node] for node in row):
                row.sort(key=self._middle_of_parents)
            left = (max(lengths) - length) / 2
            for node in row:
                self.places[node] = left + self.widths[node] / 2
                left += self.widths[node] + 2 * GAP
        return max(lengths)

    def _middle_of_parents(self, node: int) -> float:
        return sum(self.places[parent] for parent in self.parents[node]) / len(self.parents[node])


def is_tree(graph: Graph) -> bool:
    """Whether one edge leads to each node but the root, and the graph leaves its layers open."""
    ends = {end for _, end, _ in graph.edges}
    return not graph.layers and len(ends) == len(graph.edges) == len(graph.nodes) - 1


def printed_layout(graph: Graph) -> Layout:
    """For an export, in letters. A node leaves room for the label of the edge above it."""
    above = {end: 1.5 * len(label) for _, end, label in graph.edges}
    widths = [max(len(x.label), len(x.detail), above.get(n, 0)) for n, x in enumerate(graph.nodes)]
    return Layout(graph, [6 if graph.across else width + 2 for width in widths])
