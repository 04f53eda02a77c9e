"""Tables that would read as points without a fault, but were most likely meant otherwise."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ..cells import is_number
from ..data import Data
from ..keys import DATA, MATRIX, ROWS
from ..refusal import Refusal, quoted
from .grid import Grid
from .roles import Wanted

if TYPE_CHECKING:
    from ..given import Given

_UNDER_MATRIX = "If these are distances between points, change `data` to `matrix`."


def check_is_points(grid: Grid, given: "Given", wanted: Wanted) -> None:
    lengths = [len(row) for row in grid.sample]
    steps = {b - a for a, b in pairwise(lengths)}
    if len(lengths) > 2 and steps in ({1}, {-1}) and MATRIX.name in given.known:
        raise given.refusal(DATA, "these rows make a triangle.", _UNDER_MATRIX)
    if grid.form != "pasted":
        return
    word = grid.rows[-1][0] if grid.rows[-1] else ""
    if len(word) > 4 and word in given.known and grid.column(0).count(word) == 1:
        cause = f"`{word}` has no `:` after it, so this line is taken for a row."
        raise Refusal(cause, f"Write `{word}:` with no indent.", grid.place(len(grid) - 1, 0))
    free = (
        wanted.by_feature and not wanted.supervised and not wanted.categories and not wanted.missing
    )
    bare = len(grid) == 2 and not grid.header and all(map(is_number, grid.column(0)))
    if free and bare and lengths[0] == lengths[1] > 4 and ROWS not in given:
        cause = f"this could be 2 points, or 2 features of {lengths[0]} points."
        fix = "Add `rows: points` or `rows: features`. Put one list of numbers on one line."
        raise Refusal(cause, fix, grid.place(0))


def check_not_distances(data: Data, given: "Given") -> None:
    """A symmetric square with a diagonal of zeros is no table of coordinates, unless of bits."""
    points = data.points
    if not 2 < len(points) == points.shape[1] or data.categories or points.diagonal().any():
        return
    if MATRIX.name not in given.known or ROWS in given or np.isin(points, (0, 1)).all():
        return
    if (points >= 0).all() and (points == points.T).all():
        fix = f"{_UNDER_MATRIX} If they are coordinates, add `rows: points`."
        raise given.refusal(DATA, "this table is symmetric, with 0 down its diagonal.", fix)


def check_thousands(grid: Grid) -> None:
    """Where commas or spaces part the cells, `40,000` or `40 000` would be read as 40 and 0."""
    for row, place in zip(grid.sample, grid.places):
        for cell in row:
            if len(cell) != 3 or cell[0] != "0" or not cell.isdigit():
                continue
            signs = "[, ]" if cell == "000" else ","
            if match := re.search(rf"(?<![\w.])([1-9]\d?\d?)({signs}){cell}\b", place.source):
                sign = "comma" if match[2] == "," else "space"
                cause = f"the {sign} in {quoted(match[0])} splits it into two values."
                at = place._replace(column=match.start(), length=len(match[0]))
                raise Refusal(cause, f"Write `{match[1]}{cell}`.", at)
