"""The clusters so far, and the proximity matrix between them."""

from collections.abc import Hashable
from itertools import chain

import numpy as np

from tutor.toolkit.hierarchy import MOST_WORKED, least_of, least_pairs
from tutor.toolkit.pairs import Pairs
from tutor.working.arrays import Floats, Ints
from tutor.working.numbers import carried
from tutor.working.ties import equal, largest

from .linkages import BY_MEANS, Merge


class Forest:
    """A cluster goes by its first row, which is its place in `table`, `sizes` and `means`.

    A merge rewrites one row and one column, so n merges take time in proportion to n².
    """

    def __init__(self, pairs: Pairs, linkage: str, table: Floats) -> None:
        self.pairs, self.linkage, self.table = pairs, linkage, table
        self.firsts, self.sizes = np.arange(pairs.size), np.ones(pairs.size)
        self.members = {row: [row] for row in range(pairs.size)}
        self.means = pairs.space.points.copy() if pairs.space and linkage in BY_MEANS else None
        # By hand, each average is worked afresh from the first matrix, so rounding does not add up.
        is_afresh = linkage == "average" and pairs.size <= MOST_WORKED
        self.first_matrix = table.copy() if is_afresh else None
        self._unrounded = table.copy() if is_afresh else table
        self._scale, self._formed = pairs.tie_scale, list[frozenset[int]]()
        # Infinite for a cluster that has merged into another, so that it is never the nearest.
        self._gone = np.zeros(pairs.size)
        self._bounds = np.array([least_of(self._later(u)) for u in range(pairs.size)])

    def __len__(self) -> int:
        return len(self.firsts)

    def rows(self, *clusters: int) -> list[int]:
        """The points in these clusters, in order."""
        return sorted(chain.from_iterable(self.members[u] for u in clusters))

    def nearest(self, most: int) -> list[tuple[int, int]]:
        """The nearest pair, and any that are tied with it."""
        return least_pairs(self._bounds, self._later, self._scale, most)

    def _later(self, u: int) -> Floats:
        later: Floats = self.pairs.remoteness(self.table[u, u + 1 :]) + self._gone[u + 1 :]
        return later

    def farthest(self, _: int) -> list[tuple[int, int]]:
        u, v = (self.firsts[places] for places in np.triu_indices(len(self), 1))
        first = largest(self.pairs.remoteness(self.table[u, v]))[0]
        return [(int(u[first]), int(v[first]))]

    def state(self) -> Hashable:
        """Only under weighted link does the rest depend on how the clusters came about."""
        return frozenset([*map(frozenset, self.members.values()), *self._formed])

    def others(self, u: int, v: int) -> Ints:
        others: Ints = self.firsts[(self.firsts != u) & (self.firsts != v)]
        return others

    def merging(self, u: int, v: int, others: Ints) -> Merge:
        sizes = self.sizes[u], self.sizes[v], self.sizes[others]
        to_others = self._unrounded[u][others], self._unrounded[v][others]
        return Merge(*sizes, *to_others, self.table[u, v], self.pairs.similarity)

    def merged_mean(self, u: int, v: int) -> Floats:
        assert self.means is not None
        size_u, size_v = self.sizes[u], self.sizes[v]
        mean: Floats = (size_u * self.means[u] + size_v * self.means[v]) / (size_u + size_v)
        return mean

    def merge(self, u: int, v: int, others: Ints, worked: Floats, written: Floats) -> None:
        """Put v into u. The new row is `worked` out, but the sheet may have `written` another."""
        self.table[u][others] = self.table[:, u][others] = written
        if self._unrounded is not self.table:
            self._unrounded[u, others] = self._unrounded[others, u] = _unrounded(worked, written)
        self._gone[v] = self._bounds[v] = np.inf
        remoteness = self.pairs.remoteness(self.table[u]) + self._gone
        np.minimum(self._bounds[:u], remoteness[:u], out=self._bounds[:u])
        self._bounds[u] = least_of(remoteness[u + 1 :])
        self.firsts = self.firsts[self.firsts != v]
        self.sizes[u] += self.sizes[v]
        # A new list, since earlier entries refer to the old one.
        self.members[u] = self.members[u] + self.members.pop(v)
        if self.linkage == "weighted" and self.pairs.size <= MOST_WORKED:
            self._formed.append(frozenset(self.members[u]))


def _unrounded(worked: Floats, written: Floats) -> Floats:
    """What was written, unless that is only a rounding of what was worked out."""
    if written is worked:
        return worked
    roundings = carried(worked, np.arange(9)[:, None])  # type: ignore[arg-type]
    return np.where(equal(written, roundings).any(axis=0), worked, written)
