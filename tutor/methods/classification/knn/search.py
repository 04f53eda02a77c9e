"""Finding the neighbours of many queries without measuring every pair.

The rows are split into boxes, as in a k-d tree. The k-th nearest row in a query's own box sets its
reach, and only the boxes within that reach are opened.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit.metrics import Metric, as_gaps
from tutor.working.arrays import Floats, Ints
from tutor.working.ties import ceiling

from .problem import MOST_NEIGHBOURS
from .rules import Neighbours
from .sieves import Hits, sieve_for

BOX = 256
# A table of this many cells stays in the processor's cache.
CELLS = 150_000
MOST_HELD = 400_000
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
        self, metric: Metric, points: Floats, k: int, every: bool, carry: int | None
    ) -> None:
        metric, self.placed = as_gaps(metric, points)
        self.sieve = sieve_for(metric, carry)
        self.k, self.every = k, every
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
        boxes = list(homes(self.tree, queries, np.arange(len(queries))))
        reach, found = np.empty(len(queries)), _Found(self.k, self.every)
        for box, own in boxes:
            for some in _batches(box, own):
                reach[some] = self.sieve.reach(queries.take(some, axis=0), box.points, self.k)
                found.add(self._within(box, queries, some, reach), reach)
        columns = np.ascontiguousarray(queries.T)
        for box, own in boxes:
            near = self.sieve.outside(columns, box.low, box.high) <= ceiling(reach)
            near[own] = False
            for some in _batches(box, np.flatnonzero(near)):
                found.add(self._within(box, queries, some, reach), reach)
        return found.trimmed(reach)

    def _within(self, box: Box, queries: Floats, some: Ints, reach: Floats) -> Hits:
        whose, rows, far = self.sieve.within(queries.take(some, axis=0), box.points, reach[some])
        return some[whose], box.rows[rows], far


def _batches(box: Box, queries: Ints) -> Iterator[Ints]:
    step = max(1, CELLS // len(box.rows))
    return (queries[start : start + step] for start in range(0, len(queries), step))


class _Found:
    """The rows that have come within reach so far. The farther ones are dropped now and then."""

    def __init__(self, k: int, every: bool) -> None:
        self.k, self.every = k, every
        self.parts: list[Hits] = []
        self.room = MOST_HELD

    def add(self, pairs: Hits, reach: Floats) -> None:
        self.parts.append(pairs)
        self.room -= len(pairs[0])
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
