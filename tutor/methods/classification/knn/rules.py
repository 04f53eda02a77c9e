"""How neighbours decide. The same rules serve one query and many.

Neighbours are kept flat, so that each query can have its own number of them: `queries` says
whose neighbour each one is.
"""

from typing import NamedTuple

import numpy as np

from tutor.toolkit.metrics import Metric
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.ties import Shortlist, below, earliest, row_minima, shortlist, snap


class Neighbours(NamedTuple):
    """Query by query, nearest first, and equals in the order of their rows.

    `remoteness` is the distance, or minus the similarity.
    """

    queries: Ints
    rows: Ints
    remoteness: Floats

    @classmethod
    def ranked(cls, queries: Ints, rows: Ints, remoteness: Floats) -> "Neighbours":
        order = np.argsort(remoteness)
        narrow = queries.astype(np.min_scalar_type(queries.max()))  # which NumPy sorts by radix
        near = cls(queries, rows, remoteness).only(order[np.argsort(narrow[order], kind="stable")])
        return near.only(np.argsort(near.levels() * (rows.max() + 1) + near.rows, kind="stable"))

    @classmethod
    def of_one(cls, rows: list[int], remoteness: Floats) -> "Neighbours":
        return cls.ranked(np.zeros(len(rows), np.intp), np.array(rows), remoteness[rows])

    def only(self, which: Ints | Bools | slice) -> "Neighbours":
        return Neighbours(self.queries[which], self.rows[which], self.remoteness[which])

    def of(self, query: int) -> "Neighbours":
        return self.only(slice(*np.searchsorted(self.queries, [query, query + 1])))

    def starts(self) -> Ints:
        """Where each query's neighbours begin."""
        return np.flatnonzero(np.diff(self.queries, prepend=-1))

    def levels(self) -> Ints:
        """A number for each, which is shared by those equally near the same query."""
        rises = below(self.remoteness[:-1], self.remoteness[1:]) | (np.diff(self.queries) > 0)
        return np.concatenate([[0], np.cumsum(rises)])

    def nearest(self, k: int, keep_all: bool = False) -> "Neighbours":
        starts = self.starts()
        counts = np.diff(starts, append=len(self.rows))
        last = np.repeat(starts + np.minimum(k, counts) - 1, counts)
        places = self.levels() if keep_all else np.arange(len(self.rows))
        return self.only(places <= places[last])

    def contested(self, k: int) -> Ints:
        """The queries for which more rows are tied for the k-th place than can have it."""
        levels, last = np.append(self.levels(), -1), self.starts() + k - 1
        return np.flatnonzero(levels[last] == levels[last + 1])


def nearest_rows(metric: Metric, distances: Floats, k: int) -> Shortlist:
    """A row whose distance is NaN is not a candidate."""
    remoteness = metric.remoteness(distances)
    return shortlist(np.where(np.isnan(remoteness), np.inf, remoteness), k)


def inverse(distances: Floats, power: int) -> Floats:
    weights: Floats = 1 / distances**power
    return weights


def coinciding_alone(queries: Ints, weights: Floats) -> Floats:
    """Rows at distance 0, whose weight is infinite, decide alone and count alike."""
    infinite = np.isinf(weights)
    return np.where(np.bincount(queries, infinite)[queries] > 0, infinite, weights)


def count_votes(queries: Ints, labels: Ints, weights: Floats, classes: int) -> Floats:
    """A row for each query, and a column for each class."""
    votes = np.bincount(queries * classes + labels, weights, (queries[-1] + 1) * classes)
    return np.asarray(votes, dtype=float).reshape(-1, classes)


def elect(votes: Floats, queries: Ints, labels: Ints) -> tuple[Ints, Bools]:
    """Each query's class, and all that have the most votes. Of those, the nearest row's wins."""
    tied = row_minima(-votes)
    leading = np.flatnonzero(tied[queries, labels])
    firsts = leading[np.diff(queries[leading], prepend=-1) > 0]
    winners = earliest(tied)
    winners[queries[firsts]] = labels[firsts]
    return winners, tied


def weighted_mean(queries: Ints, values: Floats, weights: Floats) -> Floats:
    terms = weights * values
    sums = snap(np.bincount(queries, terms), np.bincount(queries, np.abs(terms)))
    return sums / np.bincount(queries, weights)
