"""What `distance` looks for in its matrix, which is read once, a strip of columns at a time."""

import numpy as np

from tutor.toolkit.pairs import BandedTable, Pairs, PairTable
from tutor.working.arrays import Bools, Floats
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most

Cell = tuple[int, int]


class Survey:
    """The first cell that is `negative`, and the first that is `against_identity`, if any."""

    def __init__(self, pairs: Pairs, table: PairTable, sheet: Sheet) -> None:
        self.table = table
        kinds = np.arange(pairs.size)
        if pairs.space:
            kinds = np.unique(pairs.space.points + 0.0, axis=0, return_inverse=True)[1].ravel()
        negative, against_identity = [], []
        self._ranges: dict[int, Floats] = {}
        for start in table.starts if isinstance(table, BandedTable) else [0]:
            strip, above = self._strip(start)
            same = np.equal.outer(kinds[: len(strip)], kinds[start : len(strip)])
            negative.append(first_cell(strip < 0, start))
            against_identity.append(first_cell((strip == 0) != same, start))
            values = strip[above]
            self._ranges[start] = np.array([values.min(), values.max()])
            sheet.progress(len(strip) ** 2, table.size)
        self.negative = min(filter(None, negative), default=None)
        self.against_identity = min(filter(None, against_identity), default=None)

    def _strip(self, start: int) -> tuple[Floats, Bools]:
        """Some columns, from the top row, and which of their cells are above the diagonal."""
        strip = self.table.band(start).T if isinstance(self.table, BandedTable) else self.table
        return strip, ~np.tri(len(strip), strip.shape[1], -start, dtype=bool)

    def extreme_pairs(self, sign: int, most: int) -> tuple[list[Cell], int]:
        """The first few pairs with the least value, or with −1 the greatest; and how many tie."""
        lows = {start: (sign * ends).min() for start, ends in self._ranges.items()}
        least, cells, count = min(lows.values()), list[Cell](), 0
        for start in (start for start, low in lows.items() if at_most(low, least)):
            strip, above = self._strip(start)
            tied = np.argwhere(at_most(sign * strip, least) & above)
            cells += [(row, start + column) for row, column in tied[:most].tolist()]
            count += len(tied)
        return sorted(cells)[:most], count


def first_cell(cells: Bools, start: int = 0) -> Cell | None:
    """In reading order, in a table whose columns are numbered from `start`."""
    row, column = divmod(int(cells.argmax()), cells.shape[1])
    return (row, start + column) if cells[row, column] else None
