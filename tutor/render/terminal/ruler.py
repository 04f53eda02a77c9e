"""Scales for plots made of character cells. Every tick falls exactly on a row or a column."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from tutor.render.layout.plot import extent
from tutor.render.layout.ticks import ticks, tidy_steps
from tutor.working.arrays import Floats

# A character is about twice as tall as it is wide.
TALL = 2
FEWEST_COLUMNS = 32
LABEL_ROOM = 3
# A smaller picture is worth having if every point in it is exactly where it belongs.
EXACT_WORTH = 1.4


class Ruler(NamedTuple):
    """Its `cells` are each `unit` long. Cell 0 is centred on `first` units.

    No ticks are closer than `finest`, so that a count such as k has none at 1.5.
    """

    unit: float
    first: int
    cells: int
    finest: float = 0

    def place(self, values: Floats) -> Floats:
        """In cells: the whole part is the cell that holds the value."""
        return values / self.unit - self.first + 0.5 + 1e-6

    @property
    def ends(self) -> tuple[float, float]:
        return (self.first - 0.5) * self.unit, (self.first + self.cells - 0.5) * self.unit

    def trimmed(self, count: int, values: Floats) -> "Ruler":
        """Shorter, to leave room for the axis's name, if the values keep some space at the end."""
        fits = self.place(values).max() + LABEL_ROOM <= count < self.cells
        return self._replace(cells=count) if fits else self

    def ticks(self, apart: int) -> dict[int, str]:
        """Labels by cell, at least `apart` cells from each other."""
        steps = list(islice(tidy_steps(max(self.unit * apart, self.finest)), 4))
        step = next((step for step in steps if _is_whole(step / self.unit)), steps[0])
        if step > self.unit * self.cells / 2:
            step = steps[0]
        marks = ticks(*self.ends, step)
        return {round(at / self.unit) - self.first: label for at, label in marks}


def _is_whole(cells: float | Floats) -> bool:
    return bool(np.all(np.abs(cells - np.round(cells)) < 1e-6))


def _unit(least: float, values: Floats) -> float:
    """A length of cell, not below `least`, that goes a whole number of times into a tidy step."""
    units = {
        step / cells
        for step in islice(tidy_steps(least), 4)
        for cells in range(1, 7)
        if step / cells >= least * (1 - 1e-9)
    }
    return min(units, key=lambda unit: unit / (EXACT_WORTH if _is_whole(values / unit) else 1))


def _ruler(low: float, high: float, unit: float, spare: int, most: int, fewest: int = 0) -> Ruler:
    first, last = (math.floor(end / unit + 0.5 + 1e-6) for end in (low, high))
    needed = last - first + 1
    count = max(needed, min(most, max(needed + 2 * spare, fewest)))
    return Ruler(unit, first - (count - needed) // 2, count)


def rulers(
    points: Floats, data: Floats, to_scale: bool, columns: int, rows: int, spare: int
) -> tuple[Ruler, Ruler]:
    """Across and up, for a plot that holds `points` with `spare` rows round them if it can.

    The scale is chosen to put the points of `data` on the centres of cells.
    """
    low, high = extent(points, to_scale)
    margin = min(6, columns // 8)
    least = (high - low) / (columns - 2 * margin - 1, rows - 1)
    if to_scale:
        tall = _unit(max(least[0] * TALL, least[1]), data[:, 1])
        wide = tall / TALL
    else:
        wide, tall = _unit(least[0] * TALL, data[:, 0] * TALL) / TALL, _unit(least[1], data[:, 1])
    across = _ruler(low[0], high[0], wide, margin, columns, FEWEST_COLUMNS)
    up = _ruler(low[1], high[1], tall, spare, rows)
    return across._replace(finest=_finest(data[:, 0])), up._replace(finest=_finest(data[:, 1]))


def _finest(values: Floats) -> float:
    return 1 if np.ptp(values) >= 1 and _is_whole(values) else 0
