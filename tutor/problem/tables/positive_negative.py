"""`positive` and `negative` points, as one table with a column of classes."""

from ..checked import CheckedKeys
from ..keys import DATA, HEADER, NEGATIVE, POSITIVE
from ..refusal import Refusal
from .body import body_of
from .forms import grid_of, is_one_tuple
from .grid import Grid, Row


def both_classes(given: CheckedKeys) -> Grid:
    if DATA in given:
        cause = "`positive` and `negative` give points in place of `data`."
        fix = "Keep one form. To say which class is positive, use `positive_class`."
        raise given.refusal(POSITIVE if POSITIVE in given else NEGATIVE, cause, fix)
    positive, negative = _sides(given)
    named = positive.named or negative.named
    rows: list[Row] = []
    for side, label in ((positive, "+1"), (negative, "-1")):
        for at, row in enumerate(side.rows):
            if len(row) - side.named != positive.width - positive.named:
                width = positive.width - positive.named + side.named
                raise Refusal.of([side.uneven(at, width)])
            name = [f"P{len(rows) + 1}"] if named and not side.named else []
            rows.append([*name, *row, label])
    header = None
    if positive.header:
        header = [*([""] if named and not positive.named else []), *positive.header, "class"]
    return Grid(rows, [*positive.places, *negative.places], "list", header, named)


def _sides(given: CheckedKeys) -> list[Grid]:
    """`[1, 2]` is two points on a line, but one point beside `[[3, 4]]`. `(1, 2)` is one."""
    sides = [body_of(grid_of(given, key), given.get(HEADER)) for key in (POSITIVE, NEGATIVE)]
    wide = any(side.width - side.named > 1 for side in sides)
    if wide or all(is_one_tuple(given.need(key)) for key in (POSITIVE, NEGATIVE)):
        return [side.as_one_row() if side.form == "flat" else side for side in sides]
    return sides
