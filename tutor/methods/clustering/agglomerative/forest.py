"""The clusters so far, and the proximity matrix between them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.toolkit.hierarchy import MOST_WORKED, least_pairs
from tutor.working.arrays import Floats, Ints
from tutor.working.numbers import carried
from tutor.working.sheet import MOST_MARKED
from tutor.working.ties import equal

from .linkages import Merge
from .problem import Agglomerative


class Stage(NamedTuple):
    """Some clusters, as nodes of the tree. It stays true after later merges.

    The first `size` nodes are the points, and the rest have `children`.
    """

    nodes: Ints
    children: list[tuple[int, int]]
    size: int

    def rows(self, place: int) -> list[int]:
        found, waiting = [], [int(self.nodes[place])]
        while waiting:
            node = waiting.pop()
            if node < self.size:
                found.append(node)
            else:
                waiting += self.children[node - self.size]
        return sorted(found)

    def only(self, places: Ints | list[int]) -> "Stage":
        return Stage(self.nodes[places], self.children, self.size)


class Forest:
    """A cluster has a `place` in the matrix as it is shown, and is stored at its first row.

    A merge rewrites one row and one column, so n merges take time in proportion to n².
    """

    def __init__(self, problem: Agglomerative, table: Floats) -> None:
        pairs, size = problem.pairs, len(table)
        self.pairs, self.scale = pairs, pairs.tie_scale
        by_hand = size <= MOST_WORKED
        self.table = table if size > MOST_MARKED and pairs.space else table.copy()
        # By hand, each average is worked afresh from the first matrix, so rounding does not add up.
        self.basis = table.copy() if by_hand and problem.linkage == "average" else self.table
        self.first = table if by_hand else None
        self.firsts = np.arange(size)
        self.stage = Stage(np.arange(size), [], size)
        self.sizes = np.ones(size)
        self.means = pairs.space.points.T.copy() if pairs.space and problem.by_means else None
        self.bounds = np.array(
            [pairs.remoteness(row[n + 1 :]).min(initial=np.inf) for n, row in enumerate(table)]
        )

    def __len__(self) -> int:
        return len(self.firsts)

    def between(self, a: int, b: int) -> float:
        return float(self.table[self.firsts[a], self.firsts[b]])

    def matrix(self, places: list[int] | Ints) -> Floats:
        return self.table[np.ix_(self.firsts[places], self.firsts[places])]

    def place(self, rows: list[int]) -> int:
        return int(self.firsts.searchsorted(min(rows)))

    def nearest_pairs(self) -> Iterator[tuple[int, int]]:
        def later(place: int) -> Floats:
            row = self.table[self.firsts[place]].take(self.firsts[place + 1 :])
            return self.pairs.remoteness(row)  # type: ignore[no-any-return]

        return least_pairs(self.bounds, later, self.scale)

    def others(self, a: int, b: int) -> Ints:
        every = np.arange(len(self.firsts))
        return np.concatenate((every[:a], every[a + 1 : b], every[b + 1 :]))

    def merging(self, a: int, b: int, others: Ints) -> Merge:
        u, v, w = self.firsts[a], self.firsts[b], self.firsts[others]
        sizes = self.sizes[u], self.sizes[v], self.sizes[w]
        to_others = self.basis[u].take(w), self.basis[v].take(w)
        return Merge(*sizes, *to_others, self.table[u, v], self.pairs.similarity)

    def merge(self, a: int, b: int, others: Ints, row: Floats, worked: Floats) -> None:
        """Put the new cluster in place of a and b. `row` is what was written for `worked`."""
        u, v, w = self.firsts[a], self.firsts[b], self.firsts[others]
        self.table[u][w] = self.table[:, u][w] = row
        if self.basis is not self.table:
            self.basis[u][w] = self.basis[:, u][w] = _unrounded(row, worked)
        remoteness = self.pairs.remoteness(row)
        np.minimum(self.bounds[:a], remoteness[:a], out=self.bounds[:a])
        self.bounds[a] = remoteness[a:].min(initial=np.inf)
        self.sizes[u] += self.sizes[v]
        nodes, children, size = self.stage
        children.append((int(nodes[a]), int(nodes[b])))
        self.firsts, self.bounds, nodes = (
            np.concatenate((each[:b], each[b + 1 :])) for each in (self.firsts, self.bounds, nodes)
        )
        nodes[a] = size + len(children) - 1
        self.stage = Stage(nodes, children, size)


def _unrounded(row: Floats, worked: Floats) -> Floats:
    if row is worked:
        return row
    roundings = carried(worked, np.arange(9)[:, None])  # type: ignore[arg-type]
    return np.where(equal(row, roundings).any(axis=0), worked, row)
