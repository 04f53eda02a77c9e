"""Last rows that only sum up the others. A name suggests it, and the values must agree."""

import re

import numpy as np

from ..ambiguity import either
from ..cells import read
from ..refusal import quoted
from ..scalars import fold
from .grid import Grid, Row, filled

_SUMMARY = r"(?i)(?:grand )?(?:totals?|sum|mean|average|avg)[:.]?"


def without_totals(grid: Grid, told: bool | None) -> Grid:
    end = len(grid)
    while end > 1 and re.fullmatch(_SUMMARY, "".join(filled(grid.rows[end - 1])[:1])):
        if any(other[:1] == grid.rows[end - 1][:1] for other in grid.sample[: end - 1]):
            break
        end -= 1
    body = grid.between(0, end) if end < len(grid) else grid
    for at in range(end, len(grid)):
        row, place = grid.rows[at], grid.place(at)
        word = filled(row)[0]
        # Beside labels that repeat, such as Good and Poor, Average may well be a class.
        labels = [fold(cell) for cell in body.column(row.index(word))]
        classed = len(row) == body.width and all(row) and len(set(labels)) < len(labels)
        if not told and _sums_up(row, body) == classed:
            cause = f"the row {quoted(word)} could sum up the others, or be data."
            raise either(cause, "total", {"true": "it sums them up", "false": "it is data"}, place)
        if not told and classed:
            return grid
        grid.leave_out(row, "it sums up the others")
    return body


def _sums_up(row: Row, body: Grid) -> bool:
    """Whether each number in it is a column's sum or mean, as nearly as it is written."""
    for mark in ("point", "comma"):
        table = np.array([_numbers(other, body.width, mark) for other in body.rows])
        sums = np.nansum(table, axis=0)
        found = np.concatenate([sums, sums / len(table)])
        written = [(cell, number[0]) for cell in row if (number := read(cell, mark))]
        if written and all(np.abs(found - x).min() < _last_place(cell) for cell, x in written):
            return True
    return False


def _numbers(row: Row, width: int, mark: str) -> list[float]:
    """Counted from the right, since a name may have come apart."""
    found = [number[0] if (number := read(cell, mark)) else np.nan for cell in row]
    return ([np.nan] * width + found)[-width:]


def _last_place(cell: str) -> float:
    return float(10.0 ** -len("".join(re.findall(r"[.,](\d+)\D*$", cell))))
