"""The table between each pair of very many points, measured a band of rows at a time.

The band at `start` has the rows from there, and the columns from there to the end. The rest of the
table is the bands' mirror image. An array is a table with only one band.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.numbers import carried
from tutor.working.sheet import Sheet

from .metrics import measure
from .space import Space

# Rows measured at once: enough to keep NumPy busy, and few enough to stay in the cache.
BAND = 128


class BandedTable:
    """It holds one band, and measures others when they are read. `carry` rounds the values."""

    def __init__(self, space: Space, sheet: Sheet, carry: int | None = None) -> None:
        self.space, self.sheet, self.carry = space, sheet, carry
        self.size = len(self) ** 2
        self.band = lru_cache(maxsize=1)(self._measured)

    def __len__(self) -> int:
        return len(self.space.points)

    def _measured(self, start: int) -> Floats:
        points = self.space.points[start:]
        # JSON reads the table after the solver has ended, and with it the solver's own errstate.
        with np.errstate(all="ignore"):
            band = self.sheet.apply(measure, self.space.metric, points[:BAND], points)
        # So that d(a, b) and d(b, a) agree to the last digit.
        corner = band[:, :BAND]
        corner[:] = np.where(np.tri(len(band), dtype=bool), corner, corner.T)
        return carried(band, self.carry)

    def __getitem__(self, cells: tuple[Any, ...]) -> Any:
        """One cell, or those at two arrays of positions."""
        rows, columns = np.minimum(*cells), np.maximum(*cells)
        starts, values = rows - rows % BAND, np.empty(rows.shape)
        for start in set(np.ravel(starts).tolist()):
            inside = starts == start
            values[inside] = self.band(start)[rows[inside] - start, columns[inside] - start]
        return values[()]

    def __array__(self, *_: Any, **__: Any) -> Floats:
        table: Floats = whole(self)
        return table


PairTable: TypeAlias = Floats | BandedTable


def bands(table: PairTable, sheet: Sheet | None = None) -> Iterator[tuple[int, Floats]]:
    """Each band, after its `start`. The `sheet` is told of the progress."""
    if not isinstance(table, BandedTable):
        yield 0, table
        return
    for start in range(0, len(table), BAND):
        if sheet:
            sheet.progress(table.size - (len(table) - start) ** 2, table.size)
        yield start, table.band(start)


def whole(
    table: PairTable,
    sheet: Sheet | None = None,
    change: Callable[[Floats], Any] = np.asarray,
    dtype: type = float,
) -> Any:
    """A new array of every cell, after a `change` to each."""
    made: Any = np.empty((len(table), len(table)), dtype)
    for start, band in bands(table, sheet):
        changed, end = change(band), start + len(band)
        made[start:end, start:] = changed
        made[end:, start:end] = changed[:, len(band) :].T
    return made


def times(table: PairTable, matrix: Floats, sheet: Sheet) -> Floats:
    """The matrix product."""
    product = np.zeros_like(matrix)
    for start, band in bands(table, sheet):
        end = start + len(band)
        product[start:end] += band @ matrix[start:]
        product[end:] += band[:, len(band) :].T @ matrix[start:end]
    return product
