"""What `distance` looks for in its matrix, which is read once, a band at a time."""

import numpy as np

from tutor.toolkit.bands import PairTable, bands
from tutor.toolkit.pairs import Pairs
from tutor.working.arrays import Bools, Floats
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, below, equal

Cell = tuple[int, int]
MOST_LISTED = 3


class Least:
    """The least value so far, the `count` of the cells that hold it, and the first few of them."""

    def __init__(self) -> None:
        self.value, self.count, self.cells = np.inf, 0, list[Cell]()

    def include(self, start: int, band: Floats, wanted: Bools) -> None:
        least = float(band.min(where=wanted, initial=np.inf))
        if below(least, self.value):
            self.value, self.count, self.cells = least, 0, []
        if at_most(least, self.value):
            tied = start + np.argwhere(at_most(band, self.value) & wanted)
            self.count += len(tied)
            self.cells += map(tuple, tied[: MOST_LISTED - len(self.cells)].tolist())


class Survey:
    """The `nearest` and `farthest` pairs, and the first cell, if any, against each property."""

    def __init__(self, pairs: Pairs, table: PairTable, sheet: Sheet) -> None:
        self.pairs, self.table, self.nearest, self.farthest = pairs, table, Least(), Least()
        self.negative: Cell | None = None
        self.against_identity: Cell | None = None
        self.asymmetric: Cell | None = None
        # Rows with the same values are one point. Adding 0 turns −0 into 0.
        point = np.arange(pairs.size)
        if pairs.space:
            point = np.unique(pairs.space.points + 0.0, axis=0, return_inverse=True)[1].ravel()
        for start, band in bands(table, sheet):
            same = np.equal.outer(point[start : start + len(band)], point[start:])
            square, above = band[:, : len(band)], ~np.tri(*band.shape, dtype=np.bool_)
            self.negative = self.negative or _first(band < 0, start)
            self.against_identity = self.against_identity or _first((band == 0) != same, start)
            self.asymmetric = self.asymmetric or _first(~equal(square, square.T), start)
            remoteness = pairs.remoteness(band)
            self.nearest.include(start, remoteness, above)
            self.farthest.include(start, -remoteness, above)


def _first(cells: Bools, start: int) -> Cell | None:
    """In reading order, in the band at `start`."""
    row, column = divmod(int(cells.argmax()), cells.shape[1])
    return (start + row, start + column) if cells[row, column] else None
