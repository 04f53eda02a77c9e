"""Finding the neighbours of many queries without measuring every pair.

The rows are split into boxes, as in a k-d tree. The k-th nearest row in a query's own box sets its
radius, and only the boxes within that radius are opened.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit.metrics import Metric, as_gaps, gaps, measure
from tutor.working.arrays import Floats, Ints
from tutor.working.numbers import carried
from tutor.working.sheet import Sheet
from tutor.working.ties import ceiling

from .neighbours import Neighbours
from .problem import MOST_NEIGHBOURS, Knn

# The most that one block of queries holds.
BLOCK_QUERIES, BLOCK_NEIGHBOURS, BLOCK_CELLS = 32_000, 200_000, 2_000_000
# The fewest rows in a box.
BOX = 256
# A table of this many cells stays in the processor's cache.
CELLS = 400_000
# With more hits than this, those that are too far away are dropped.
MOST_HELD = 400_000
# Rows kept beyond the k-th place where they tie for it, so that the tie can be told.
SPARE = 8
# Queries, rows, and the remoteness of each row from its query, in no order.
Hits: TypeAlias = tuple[Ints, Ints, Floats]


def in_blocks(knn: Knn, queries: Floats, sheet: Sheet) -> Iterator[tuple[int, Neighbours]]:
    """The first query of each block, and the k nearest rows to each in it, with some tied ones."""
    space = knn.space
    search = Search(space.metric, space.points, knn.k, knn.keep_all, sheet.carry)
    width = max(len(space.data.classes), len(space.data.features))
    size = max(1, min(BLOCK_QUERIES, BLOCK_NEIGHBOURS // knn.k, BLOCK_CELLS // width))
    for start in range(0, len(queries), size):
        yield start, search(queries[start : start + size])
        sheet.progress(min(start + size, len(queries)), len(queries))


class Box(NamedTuple):
    """Some rows, with their points, and the `low` and `high` corners that enclose them."""

    rows: Ints
    points: Floats
    low: Floats
    high: Floats

    def batches(self, queries: Ints) -> Iterator[Ints]:
        step = max(1, CELLS // len(self.rows))
        return (queries[start : start + step] for start in range(0, len(queries), step))


class Fork(NamedTuple):
    """Rows whose `feature` is less than `at` are `below`."""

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


def leaves(tree: Fork | Box, queries: Floats, which: Ints) -> list[tuple[Box, Ints]]:
    """Every box, with the queries that fall in it."""
    if isinstance(tree, Box):
        return [(tree, which)]
    lower = queries[which, tree.feature] < tree.at
    return leaves(tree.below, queries, which[lower]) + leaves(tree.above, queries, which[~lower])


class Search:
    """Finds each query's k nearest rows, and some that tie with the last, or `every` one.

    Points are first `placed` where the metric grows with each gap, so that a box can be ruled out.
    """

    def __init__(
        self, metric: Metric, points: Floats, k: int, every: bool, carry: int | None
    ) -> None:
        metric, self.placed = as_gaps(metric, points)
        carry = carry if metric.table is None else None
        quick = carry is None and metric.name.endswith("euclidean") and not metric.words
        self.filter = (EuclideanFilter if quick else RadiusFilter)(metric, carry)
        self.k, self.every = k, every
        self.tree = grow(self.placed(points), np.arange(len(points)), max(BOX, 4 * k))

    def __call__(self, queries: Floats) -> Neighbours:
        """A query that is repeated is searched for once."""
        queries = np.ascontiguousarray(self.placed(queries))
        as_bytes = queries.view(f"V{queries[0].nbytes}")[:, 0]
        _, firsts, copies = np.unique(as_bytes, return_index=True, return_inverse=True)
        if len(firsts) == len(queries):
            return self._find(queries)
        near = self._find(queries[firsts])
        counts = np.bincount(near.queries)[copies]
        check_size(int(counts.sum()))
        # For each neighbour of each copy: whose it is, and its place among that query's.
        owners = np.repeat(np.arange(len(queries)), counts)
        places = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
        return near.only(near.starts()[copies][owners] + places)._replace(queries=owners)

    def _find(self, queries: Floats) -> Neighbours:
        hits: list[Hits] = []
        radius, held = np.empty(len(queries)), 0
        for box, some in self._visits(queries, radius):
            whose, rows, far = self.filter.within(queries.take(some, 0), box.points, radius[some])
            hits.append((some[whose], box.rows[rows], far))
            if (held := held + len(far)) > MOST_HELD:
                hits, held = [self._trimmed(hits, radius)], 0
        return self._trimmed(hits, radius)

    def _visits(self, queries: Floats, radius: Floats) -> Iterator[tuple[Box, Ints]]:
        """Each box with its own queries, whose `radius` it sets; then with the others near it."""
        boxes = leaves(self.tree, queries, np.arange(len(queries)))
        for box, own in boxes:
            for some in box.batches(own):
                radius[some] = self.filter.radius(queries.take(some, 0), box.points, self.k)
                yield box, some
        columns = np.ascontiguousarray(queries.T)
        for box, own in boxes:
            near = self.filter.outside(columns, box) <= ceiling(radius)
            near[own] = False
            yield from ((box, some) for some in box.batches(np.flatnonzero(near)))

    def _trimmed(self, hits: list[Hits], radius: Floats) -> Neighbours:
        """The nearest of the hits, which are used up. They may shorten each query's radius."""
        queries, rows, remoteness = map(np.concatenate, zip(*hits))
        hits.clear()
        near = Neighbours.ranked(queries, rows, remoteness).nearest(self.k, keep_all=True)
        last = near.starts() + self.k - 1
        radius[near.queries[last]] = ceiling(near.remoteness[last])
        near = near if self.every else near.nearest(self.k + SPARE)
        check_size(len(near.rows))
        return near


def check_size(neighbours: int) -> None:
    if neighbours > MOST_NEIGHBOURS:
        cause = f"so many rows tie that there would be over {MOST_NEIGHBOURS:,} neighbours."
        raise Refusal(cause, "Remove `ties: keep-all`.")


class RadiusFilter:
    """Picks out the rows of a box that are near enough to some queries, by measuring every pair."""

    def __init__(self, metric: Metric, carry: int | None) -> None:
        self.metric, self.carry = metric, carry

    def radius(self, queries: Floats, rows: Floats, k: int) -> Any:
        """For each query, a remoteness within which k of the rows lie, with any that tie."""
        return ceiling(np.partition(self._table(queries, rows), k - 1)[:, k - 1])

    def within(self, queries: Floats, rows: Floats, radius: Floats) -> Hits:
        table = self._table(queries, rows)
        whose, which = np.divmod(np.flatnonzero(table <= radius[:, None]), len(rows))
        return whose, which, table[whose, which]

    def outside(self, columns: Floats, box: Box) -> Floats:
        """How far each query, given as a column, is from a box. No row in it can be nearer."""
        if self.metric.name == "tanimoto" or self.metric.table is not None:
            return np.full(columns.shape[1], -np.inf)
        edge = np.clip(columns, box.low[:, None], box.high[:, None])
        return self._lengths(np.subtract(columns, edge, out=edge).T)

    def _lengths(self, differences: Floats) -> Floats:
        return self._table(np.zeros((1, differences.shape[1])), differences).ravel()

    def _table(self, a: Floats, b: Floats) -> Floats:
        table = measure(self.metric, a, b)
        return self.metric.remoteness(carried(table, self.carry))


class EuclideanFilter(RadiusFilter):
    """Screens by one matrix product in single precision, and measures only what gets through."""

    def radius(self, queries: Floats, rows: Floats, k: int) -> Floats:
        table, own, error, unit = _rough(queries, rows)
        return self._rooted((np.partition(table, k - 1)[:, k - 1] + own + error) * unit**2)

    def within(self, queries: Floats, rows: Floats, radius: Floats) -> Hits:
        table, own, error, unit = _rough(queries, rows)
        squared = radius**2 if self.metric.name == "euclidean" else radius
        limits = (squared / unit**2 * (1 + 1e-6) - own + error).astype(np.float32)
        whose, which = np.divmod(np.flatnonzero(table <= limits[:, None]), len(rows))
        far, step = np.empty(len(whose)), max(1, CELLS // rows.shape[1])
        for part in (slice(start, start + step) for start in range(0, len(far), step)):
            far[part] = self._lengths(gaps(queries.take(whose[part], 0), rows.take(which[part], 0)))
        inside = far <= radius[whose]
        return whose[inside], which[inside], far[inside]

    def _lengths(self, differences: Floats) -> Floats:
        return self._rooted(np.einsum("ij,ij->i", differences, differences))

    def _rooted(self, squares: Floats) -> Floats:
        return np.sqrt(squares) if self.metric.name == "euclidean" else squares


def _rough(queries: Floats, rows: Floats) -> tuple[Any, Floats, Floats, float]:
    """In `unit`s, a squared distance is the table's entry plus the query's `own`, ± `error`."""
    # ‖x − y‖² = ‖x‖² + (x, 1)·(−2y, ‖y‖²). The unit keeps each term within single precision.
    x, y = queries - rows[0], rows - rows[0]
    xx, yy = np.einsum("ij,ij->i", x, x), np.einsum("ij,ij->i", y, y)
    unit = float(np.sqrt(max(xx.max(), yy.max()))) or 1.0
    left = np.ones((len(x), x.shape[1] + 1), np.float32)
    right = np.empty((len(y), x.shape[1] + 1), np.float32)
    left[:, :-1], right[:, :-1], right[:, -1] = x / unit, y * (-2 / unit), yy / unit**2
    own = xx / unit**2
    error = (x.shape[1] + 8) * 1.2e-7 * (own + 2 * yy.max() / unit**2) + 1e-30
    return left @ right.T, own, error, unit
