"""Last rows that only sum up the others. A name suggests it, and the values must agree."""

import re
import warnings
from collections.abc import Callable
from functools import partial
from itertools import product, takewhile
from typing import Any

import numpy as np

from ..ambiguity import either
from ..cells import are_words, is_number, read, value_of
from ..refusal import quoted
from ..scalars import fold
from .grid import Grid, Row, filled

# What such a row may be called, and what it may then hold. A row with no name may hold sums.
_SUMMARIES: dict[str, list[Callable[..., Any]]] = {
    r"(?:\w+ )?(?:totals?|sum)|": [np.nansum],
    r"(?:\w+ )?(?:mean|average|avg)": [np.nanmean],
    r"median": [np.nanmedian],
    r"sd|std\.? ?(?:dev)?|standard deviation": [np.nanstd, partial(np.nanstd, ddof=1)],
    r"var|variance": [np.nanvar, partial(np.nanvar, ddof=1)],
    r"min|minimum": [np.nanmin],
    r"max|maximum": [np.nanmax],
}
# A row of data may be called these too.
_NAMES_TOO = ("", "min", "max")


def without_totals(grid: Grid, told: bool | None) -> Grid:
    """`told` is the key `total`: that such rows do sum up the others."""
    end, named = len(grid), are_words(grid.column(0)[:2])
    while end > 2 and _statistics(name := _name(grid.rows[end - 1])) and (name or named):
        if any(_name(other) == name for other in grid.sample[: end - 1]):
            break
        end -= 1
    if end == len(grid):
        return grid
    body, kept = grid.between(0, end), []
    labels = [_name(row) for row in body.sample]
    for at in range(end, len(grid)):
        row, name = grid.rows[at], _name(grid.rows[at])
        agrees = _sums_up(row, body)
        # Beside labels that repeat, such as Good and Poor, Average may well be a class.
        classed = len(row) == body.width and all(row) and len(set(labels)) < len(labels)
        may_be_data = (classed and all(labels)) or name in _NAMES_TOO
        if not told and agrees == may_be_data:
            cause = f"the row {quoted(' '.join(filled(row)))} could sum up the others, or be data."
            ways = {"true": "it sums them up", "false": "it is data"}
            raise either(cause, "total", ways, grid.place(at))
        if not told and may_be_data:
            kept.append(at)
        else:
            grid.leave_out(row, "it sums up the others")
    return grid.only([*range(end), *kept]) if kept else body


def _name(row: Row) -> str:
    words = takewhile(lambda cell: not is_number(cell), row)
    return fold(" ".join(filled(list(words)))).rstrip(":.")


def _statistics(name: str) -> list[Callable[..., Any]]:
    return next((found for words, found in _SUMMARIES.items() if re.fullmatch(words, name)), [])


def _sums_up(row: Row, body: Grid) -> bool:
    """Whether each number in it is that statistic of a column, as nearly as it is written."""
    for mark, statistic in product(("point", "comma"), _statistics(_name(row))):
        table = np.array([_numbers(other, body.width, mark) for other in body.rows])
        with warnings.catch_warnings(action="ignore"):  # of columns that hold no numbers
            found = statistic(table, axis=0)
        written = [(cell, number[0]) for cell in row if (number := read(cell, mark))]
        if written and all((np.abs(found - x) < _last_place(cell)).any() for cell, x in written):
            return True
    return False


def _numbers(row: Row, width: int, mark: str) -> list[float]:
    """Counted from the right, since a name may have come apart."""
    found = [value_of(cell, mark) for cell in row]
    return ([np.nan] * width + found)[-width:]


def _last_place(cell: str) -> float:
    """0.01, for `2.67`."""
    return float(10.0 ** -len("".join(re.findall(r"[.,](\d+)\D*$", cell))))
