"""Tables that would read as points without a fault, but may be meant otherwise."""

import re
from itertools import pairwise

import numpy as np

from ..ambiguity import Ambiguity, Reading, either
from ..cells import is_number
from ..checked import CheckedKeys
from ..data import Data
from ..keys import DATA, MATRIX, ROWS
from ..refusal import Refusal, quoted
from .grid import Grid
from .wanted import Wanted

_DISTANCES = Reading("they are a matrix of distances", {"rows": "distances"})


def check_is_points(grid: Grid, given: CheckedKeys, wanted: Wanted) -> None:
    lengths = [len(row) for row in grid.sample]
    steps = {b - a for a, b in pairwise(lengths)}
    if len(lengths) > 2 and steps in ({1}, {-1}) and MATRIX.name in given.known:
        raise Ambiguity("these rows make a triangle.", [_DISTANCES], given.place(DATA), True)
    if grid.form != "pasted":
        return
    word = grid.rows[-1][0] if grid.rows[-1] else ""
    if len(word) > 4 and word in given.known and grid.column(0).count(word) == 1:
        cause = f"`{word}` has no `:` after it, so this line is taken for a row."
        raise Refusal(cause, f"Write `{word}:` with no indent.", grid.place(len(grid) - 1, 0))
    if wanted.supervised or wanted.categories or wanted.missing or not wanted.by_feature:
        return
    bare = len(grid) == 2 and not grid.header and all(map(is_number, grid.column(0)))
    if bare and lengths[0] == lengths[1] > 4 and ROWS not in given:
        cause = f"this could be 2 points, or 2 features of {lengths[0]} points."
        raise points_or_features(cause, grid)


def points_or_features(cause: str, grid: Grid) -> Ambiguity:
    ways = {"points": "each row is a point", "features": "each row is a feature"}
    return either(cause, "rows", ways, grid.place(0))


def check_not_distances(data: Data, given: CheckedKeys) -> None:
    """A symmetric square with a diagonal of zeros is no table of coordinates, unless of bits."""
    points = data.points
    if not 2 < len(points) == points.shape[1] or data.categories or ROWS in given:
        return
    hollow = not points.diagonal().any() and not np.isin(points, (0, 1)).all()
    if list(data.names) == data.features:
        cause = "the rows have the same names as the columns, as in a `matrix` or `similarity`."
    elif hollow and (points >= 0).all() and (points == points.T).all():
        cause = "these rows are symmetric, with 0 down the diagonal, as in a `matrix` of distances."
    else:
        return
    if MATRIX.name not in given.known:
        cause += " This method needs coordinates."
    alike = Reading("they are similarities", {"rows": "similarities"})
    readings = [
        _DISTANCES if hollow else alike,
        Reading("they are coordinates", {"rows": "points"}),
    ]
    raise Ambiguity(cause, readings, given.place(DATA), confirm=True)


def check_thousands(grid: Grid) -> None:
    """Where commas or spaces separate the cells, `40,000` or `40 000` would be read as 40 and 0."""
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
