"""Picking out the rows of one box that lie within reach of some queries."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tutor.toolkit.metrics import Metric, gaps, measure
from tutor.working.arrays import Floats, Ints
from tutor.working.numbers import carried
from tutor.working.ties import ceiling

# Positions among the queries, positions among the rows, and the remoteness between them.
Hits: TypeAlias = tuple[Ints, Ints, Floats]
MOST_TERMS = 200_000  # held at once


class Sieve:
    """For any metric that `as_gaps` gives: it measures every pair."""

    def __init__(self, metric: Metric, carry: int | None) -> None:
        self.metric, self.carry = metric, carry

    def reach(self, queries: Floats, rows: Floats, k: int) -> Floats:
        """For each query, a remoteness within which k of the rows lie, with any that tie."""
        last: Floats = ceiling(np.partition(self._table(queries, rows), k - 1)[:, k - 1])
        return last

    def within(self, queries: Floats, rows: Floats, reach: Floats) -> Hits:
        table = self._table(queries, rows)
        whose, which = np.divmod(np.flatnonzero(table <= reach[:, None]), len(rows))
        return whose, which, table[whose, which]

    def outside(self, columns: Floats, low: Floats, high: Floats) -> Floats:
        """How far each query, given as a column, is from a box. No row in it can be nearer."""
        if self.metric.name == "tanimoto":
            return np.zeros(columns.shape[1])
        beyond = np.clip(columns, low[:, None], high[:, None])
        return self._lengths(np.subtract(columns, beyond, out=beyond).T)

    def _lengths(self, differences: Floats) -> Floats:
        lengths: Floats = self._table(np.zeros((1, differences.shape[1])), differences)[0]
        return lengths

    def _table(self, a: Floats, b: Floats) -> Floats:
        table = measure(self.metric, a, b)
        return self.metric.remoteness(table if self.carry is None else carried(table, self.carry))


class EuclideanSieve(Sieve):
    """Screens by one matrix product in single precision, and measures only what gets through."""

    def reach(self, queries: Floats, rows: Floats, k: int) -> Floats:
        table, own, error, unit = _rough(queries, rows)
        last = np.partition(table, k - 1)[:, k - 1] + own + error
        return self._rooted(last * unit**2)

    def within(self, queries: Floats, rows: Floats, reach: Floats) -> Hits:
        table, own, error, unit = _rough(queries, rows)
        squared = reach**2 if self.metric.name == "euclidean" else reach
        limits = (squared / unit**2 * (1 + 1e-6) - own + error).astype(np.float32)
        whose, which = np.divmod(np.flatnonzero(table <= limits[:, None]), len(rows))
        far, step = np.empty(len(whose)), max(1, MOST_TERMS // rows.shape[1])
        for part in (slice(start, start + step) for start in range(0, len(far), step)):
            ends = queries.take(whose[part], axis=0), rows.take(which[part], axis=0)
            far[part] = self._lengths(gaps(*ends))
        inside = far <= reach[whose]
        return whose[inside], which[inside], far[inside]

    def _lengths(self, differences: Floats) -> Floats:
        return self._rooted(np.einsum("ij,ij->i", differences, differences))

    def _rooted(self, squares: Floats) -> Floats:
        return np.sqrt(squares) if self.metric.name == "euclidean" else squares


def _rough(queries: Floats, rows: Floats) -> tuple[NDArray[np.float32], Floats, Floats, float]:
    """In `unit`s, a squared distance is the table's entry plus the query's `own`, ± `error`."""
    x, y = queries - rows[0], rows - rows[0]
    xx, yy = np.einsum("ij,ij->i", x, x), np.einsum("ij,ij->i", y, y)
    unit = float(np.sqrt(max(xx.max(), yy.max()))) or 1.0
    left = np.ones((len(x), x.shape[1] + 1), np.float32)
    right = np.empty((len(y), x.shape[1] + 1), np.float32)
    left[:, :-1], right[:, :-1], right[:, -1] = x / unit, y * (-2 / unit), yy / unit**2
    own = xx / unit**2
    error = (x.shape[1] + 8) * 1.2e-7 * (own + 2 * yy.max() / unit**2) + 1e-30
    return left @ right.T, own, error, unit


def sieve_for(metric: Metric, carry: int | None) -> Sieve:
    quick = carry is None and metric.name in ("euclidean", "squared-euclidean")
    return (EuclideanSieve if quick else Sieve)(metric, carry)
