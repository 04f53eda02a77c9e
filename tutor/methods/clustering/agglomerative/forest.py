"""The clusters so far, and the proximity matrix between them."""

from collections.abc import Hashable
from itertools import islice
from typing import NamedTuple

import numpy as np

from tutor.toolkit.hierarchy import MOST_WORKED, least_pairs
from tutor.toolkit.pairs import Pairs
from tutor.working.arrays import Floats, Ints
from tutor.working.numbers import carried
from tutor.working.sheet import MOST_MARKED
from tutor.working.ties import equal, largest

from .linkages import BY_MEANS, Merge


class Stage(NamedTuple):
    """The clusters at one time: the first row of each, and the first row of each point's."""

    firsts: Ints
    owners: Ints

    def rows(self, *places: int) -> list[int]:
        """The points in these clusters."""
        inside = self.owners[:, None] == self.firsts[list(places)]
        return np.flatnonzero(inside.any(axis=1)).tolist()


class Forest:
    """A cluster has a `place` in the matrix as it is shown, and is stored at its first row.

    A merge rewrites one row and one column, so n merges take time in proportion to n².
    """

    def __init__(self, pairs: Pairs, linkage: str, table: Floats) -> None:
        size, by_hand = len(table), len(table) <= MOST_WORKED
        self.pairs, self.linkage, self.scale = pairs, linkage, pairs.tie_scale
        self.table = table if size > MOST_MARKED and pairs.space else table.copy()
        # By hand, each average is worked afresh from the first matrix, so rounding does not add up.
        self.basis = table.copy() if by_hand and linkage == "average" else self.table
        self.first = table if by_hand else None
        self.stage = Stage(np.arange(size), np.arange(size))
        self.sizes, self.made = np.ones(size), list[bytes]()
        self.means = pairs.space.points.T.copy() if pairs.space and linkage in BY_MEANS else None
        self.bounds = np.array(
            [pairs.remoteness(row[n + 1 :]).min(initial=np.inf) for n, row in enumerate(table)]
        )

    def __len__(self) -> int:
        return len(self.stage.firsts)

    def between(self, a: int, b: int) -> float:
        return float(self.table[self.stage.firsts[a], self.stage.firsts[b]])

    def matrix(self, places: list[int]) -> Floats:
        return self.table[np.ix_(self.stage.firsts[places], self.stage.firsts[places])]

    def nearest(self, most: int) -> list[tuple[int, int]]:
        """The places of the nearest pair, and of any that are tied with it."""
        firsts = self.stage.firsts

        def later(place: int) -> Floats:
            row = self.table[firsts[place]].take(firsts[place + 1 :])
            return self.pairs.remoteness(row)  # type: ignore[no-any-return]

        return list(islice(least_pairs(self.bounds, later, self.scale), most))

    def farthest(self, _: int) -> list[tuple[int, int]]:
        a, b = np.triu_indices(len(self), 1)
        first = largest(self.pairs.remoteness(self.matrix(list(range(len(self))))[a, b]))[0]
        return [(int(a[first]), int(b[first]))]

    def state(self) -> Hashable:
        """Only under weighted link does the rest depend on how the clusters came about."""
        return self.stage.owners.tobytes(), frozenset(self.made)

    def others(self, a: int, b: int) -> Ints:
        every = np.arange(len(self))
        return np.concatenate((every[:a], every[a + 1 : b], every[b + 1 :]))

    def merging(self, a: int, b: int, others: Ints) -> Merge:
        u, v, w = (self.stage.firsts[at] for at in (a, b, others))
        sizes = self.sizes[u], self.sizes[v], self.sizes[w]
        to_others = self.basis[u].take(w), self.basis[v].take(w)
        return Merge(*sizes, *to_others, self.table[u, v], self.pairs.similarity)

    def merge(self, a: int, b: int, others: Ints, row: Floats, worked: Floats) -> None:
        """Put the new cluster in place of a and b. `row` is what was written for `worked`."""
        firsts, owners = self.stage
        u, v, w = firsts[a], firsts[b], firsts[others]
        self.table[u][w] = self.table[:, u][w] = row
        if self.basis is not self.table:
            self.basis[u][w] = self.basis[:, u][w] = _unrounded(row, worked)
        remoteness = self.pairs.remoteness(row)
        np.minimum(self.bounds[:a], remoteness[:a], out=self.bounds[:a])
        self.bounds[a] = remoteness[a:].min(initial=np.inf)
        self.sizes[u] += self.sizes[v]
        firsts, self.bounds = (np.concatenate((x[:b], x[b + 1 :])) for x in (firsts, self.bounds))
        self.stage = Stage(firsts, np.where(owners == v, u, owners))
        if self.linkage == "weighted" and len(owners) <= MOST_WORKED:
            self.made.append((self.stage.owners == u).tobytes())


def _unrounded(row: Floats, worked: Floats) -> Floats:
    if row is worked:
        return row
    roundings = carried(worked, np.arange(9)[:, None])  # type: ignore[arg-type]
    return np.where(equal(row, roundings).any(axis=0), worked, row)
