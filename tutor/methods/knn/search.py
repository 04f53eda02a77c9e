"""Finding the neighbours of many queries without measuring every pair.

The rows are split into boxes, as in a k-d tree. The k-th nearest row in a query's own box sets its
reach, and only the boxes within that reach are opened.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from tutor.methods.space.metrics import Metric, as_gaps
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats, Ints
from tutor.working.ties import ceiling

from .problem import MOST_NEIGHBOURS
from .rules import Neighbours

# How far apart two sets of points are: smallest is nearest.
Remoteness: TypeAlias = Callable[[Metric, Floats, Floats], Floats]
BOX = 256
# A table of this many cells stays in the processor's cache.
CELLS = 100_000
MOST_HELD = 500_000
# Rows kept beyond the k-th place where they tie for it, so that the tie can be told.
SPARE = 8


class Box(NamedTuple):
    rows: Ints
    points: Floats
    low: Floats
    high: Floats


class Fork(NamedTuple):
    feature: int
    at: float
    below: "Fork | Box"
    above: "Fork | Box"


def grow(points: Floats, rows: Ints, least: int) -> Fork | Box:
    """Halve along the widest feature for as long as each half keeps `least` rows."""
    if len(rows) < 2 * least:
        inside = points[rows]
        return Box(rows, inside, inside.min(axis=0), inside.max(axis=0))
    feature = int(points[rows[:: len(rows) // least]].var(axis=0).argmax())
    values, half = points[rows, feature], len(rows) // 2
    order = np.argpartition(values, half)
    halves = (grow(points, rows[part], least) for part in (order[:half], order[half:]))
    return Fork(feature, values[order[half]], *halves)


def homes(tree: Fork | Box, queries: Floats, which: Ints) -> Iterator[tuple[Box, Ints]]:
    """Every box, with the queries that fall in it."""
    if isinstance(tree, Box):
        yield tree, which
        return
    lower = queries[which, tree.feature] < tree.at
    yield from homes(tree.below, queries, which[lower])
    yield from homes(tree.above, queries, which[~lower])


class Search:
    """Finds each query's k nearest rows, and some that tie with the last, or `every` one."""

    def __init__(
        self, metric: Metric, points: Floats, k: int, every: bool, remoteness: Remoteness
    ) -> None:
        self.metric, self.placed = as_gaps(metric, points)
        self.k, self.every, self.remoteness = k, every, remoteness
        self.tree = grow(self.placed(points), np.arange(len(points)), max(BOX, 4 * k))

    def __call__(self, queries: Floats) -> Neighbours:
        distinct, copies = _distinct(self.placed(queries))
        near = self._find(distinct)
        if len(distinct) == len(queries):
            return near
        counts = np.bincount(near.queries)[copies]
        check_size(int(counts.sum()))
        owners = np.repeat(np.arange(len(queries)), counts)
        places = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
        return near.only(near.starts()[copies][owners] + places)._replace(queries=owners)

    def _find(self, queries: Floats) -> Neighbours:
        boxes, reach = (
            list(homes(self.tree, queries, np.arange(len(queries)))),
            np.empty(len(queries)),
        )
        found = _Found(self.k, self.every)
        for box, own in boxes:
            for some, table in self._tables(box, queries, own):
                reach[some] = ceiling(np.partition(table, self.k - 1)[:, self.k - 1])
                found.add(box, some, table, reach)
        columns = np.ascontiguousarray(queries.T)
        for box, own in boxes:
            within = self._outside(box, columns) <= ceiling(reach)
            within[own] = False
            for some, table in self._tables(box, queries, np.flatnonzero(within)):
                found.add(box, some, table, reach)
        return found.trimmed(reach)

    def _tables(self, box: Box, queries: Floats, which: Ints) -> Iterator[tuple[Ints, Floats]]:
        step = max(1, CELLS // len(box.rows))
        for start in range(0, len(which), step):
            some = which[start : start + step]
            yield some, self.remoteness(self.metric, queries[some], box.points)

    def _outside(self, box: Box, columns: Floats) -> Floats:
        """How far each query is from the box: no row in it can be nearer."""
        if self.metric.name == "tanimoto":
            return np.zeros(columns.shape[1])
        gaps = columns - np.clip(columns, box.low[:, None], box.high[:, None])
        return self.remoteness(self.metric, np.zeros((1, len(gaps))), gaps.T)[0]


class _Found:
    """The rows that have come within reach so far. The farther ones are dropped now and then."""

    def __init__(self, k: int, every: bool) -> None:
        self.k, self.every = k, every
        self.parts: list[tuple[Ints, Ints, Floats]] = []
        self.room = MOST_HELD

    def add(self, box: Box, queries: Ints, table: Floats, reach: Floats) -> None:
        cells = np.flatnonzero(table <= reach[queries, None])
        whose, rows = np.divmod(cells, len(box.rows))
        self.parts.append((queries[whose], box.rows[rows], table.ravel()[cells]))
        self.room -= len(cells)
        if self.room < 0:
            self.parts, self.room = [self.trimmed(reach)], MOST_HELD

    def trimmed(self, reach: Floats) -> Neighbours:
        """The nearest so far, which may shorten each query's reach."""
        queries, rows, remoteness = map(np.concatenate, zip(*self.parts))
        self.parts = []
        near = Neighbours.ranked(queries, rows, remoteness).nearest(self.k, keep_all=True)
        last = near.starts() + self.k - 1
        reach[near.queries[last]] = ceiling(near.remoteness[last])
        near = near if self.every else near.nearest(self.k + SPARE)
        check_size(len(near.rows))
        return near


def _distinct(queries: Floats) -> tuple[Floats, Ints]:
    """The different queries, and which of them each one is. With no repeats, their order stays."""
    whole = np.ascontiguousarray(queries).view(f"V{queries.shape[1] * queries.itemsize}")[:, 0]
    _, firsts, copies = np.unique(whole, return_index=True, return_inverse=True)
    return (queries if len(firsts) == len(queries) else queries[firsts]), copies


def check_size(neighbours: int) -> None:
    if neighbours > MOST_NEIGHBOURS:
        cause = f"so many rows tie that there would be over {MOST_NEIGHBOURS:,} neighbours."
        raise Refusal(cause, "Remove `ties: keep-all`.")
