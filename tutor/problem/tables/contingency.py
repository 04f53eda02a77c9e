"""A square table of counts, whose headings say what its rows and columns stand for."""

import re
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from tutor.working.arrays import Floats

from ..ambiguity import either
from ..cells import is_number, label_key, value_of
from ..refusal import Refusal, listed
from .grid import Grid, Row, filled

_ROLES = {
    "actual": r"actual(?:ly)?|true|truth|reference|observed|real|gold|y ?true|y ?test",
    "predicted": r"predict(?:ed|ions?)|pred|classified(?: as)?|y ?pred",
}
_ROLE = "|".join(rf"(?P<{role}>\b(?:{words})\b)" for role, words in _ROLES.items())
_OTHER = {"actual": "predicted", "predicted": "actual"}
_FILLER = r"(?i)\b(?:class|label|value)(?:e?s)?\b"
_TOTAL = r"(?i)(?:.* )?(?:totals?|sum|all|support|Σ)"


class Counts(NamedTuple):
    """A row for each actual class, and a column for each predicted one. It may have no classes."""

    classes: list[str]
    values: Floats


def read_counts(grid: Grid, rows_hold: str | None) -> Counts:
    """`rows_hold` is `actual` or `predicted`, if the user has said."""
    grid.check_size(1_000)
    rows = _without_totals(grid, [*filter(None, [grid.header]), *map(list, grid.rows)])
    size = _size(rows)
    # The rows above the square of counts, and the words beside each of its rows.
    above = [filled(row) for row in rows[: len(rows) - size]]
    sides = [" ".join(filled(row[:-size])) for row in rows[len(rows) - size :]]
    if size < 2 or _has_more_counts(sides, above):
        fix = "Give a row and a column for each class, and a number in every cell."
        raise Refusal("`counts` must be a square table.", fix, grid.place(0))
    values = _corner(rows, size)
    classes = list(map(_class, sides)) if any(sides) else _top(above, size)
    if len(set(classes)) < len(classes) or not all(classes):
        fix = "Start each row with its class, and give it one count for each class."
        raise Refusal("the rows of `counts` do not each have a class.", fix, grid.place(0))
    values = values[:, _order(grid, classes, above, rows_hold)] if any(sides) else values
    rows_hold = rows_hold or _role_of_rows(grid, classes, sides, above)
    return Counts(classes, values.T if rows_hold == "predicted" else values)


def _has_more_counts(sides: list[str], above: list[Row]) -> bool:
    """A number outside the square is a class only if it stands both beside it and above it."""
    if not any(sides):
        return bool(above) and all(map(is_number, above[-1]))
    beside = {word for side in sides for word in side.split()[-1:] if is_number(word)}
    return not beside <= {word for row in above for word in " ".join(row).split()}


def _size(rows: list[Row]) -> int:
    """That of the largest square of numbers in the bottom right corner."""
    runs = [len(list(takewhile(is_number, row[::-1]))) for row in rows]
    return max((size for size in range(1, len(rows) + 1) if min(runs[-size:]) >= size), default=0)


def _corner(rows: list[Row], size: int) -> Floats:
    return np.array([[value_of(cell, "point") for cell in row[-size:]] for row in rows[-size:]])


def _without_totals(grid: Grid, rows: list[Row]) -> list[Row]:
    """A last row or column that is called a total, and is one. `ALL` may be a class."""
    called = [" ".join(cell for cell in row if not is_number(cell)).strip() for row in rows]
    beside = any(row and re.fullmatch(_TOTAL, row[-1]) for row in rows)
    below = bool(re.fullmatch(_TOTAL, called[-1]))
    if not beside and not below:
        return rows
    # With a stand-in for whichever totals are missing, the numbers still make a square.
    padded = [row if beside else [*row, "0"] for row in rows]
    if not below:
        padded.append([*rows[-1], "0"])
    if _add_up(padded, beside, below):
        grid.notes.append("The totals are left out: they add up.")
        rows = rows[:-1] if below else rows
        ends = (row and (is_number(row[-1]) or re.fullmatch(_TOTAL, row[-1])) for row in rows)
        return [row[:-1] if beside and end else row for row, end in zip(rows, ends)]
    if re.search(r"(?i)total|sum", " ".join(called)):
        cause = "the last row or column of `counts` is not the sum of the others."
        raise Refusal(cause, "Give only the counts, with no totals or percentages.", grid.place(0))
    return rows


def _add_up(rows: list[Row], beside: bool, below: bool) -> bool:
    if (size := _size(rows)) < 3:
        return False
    table = _corner(rows, size)
    across = (table[:-1, :-1].sum(axis=1) == table[:-1, -1]).all()
    down = (table[:-1, :-1].sum(axis=0) == table[-1, :-1]).all()
    return bool((across or not beside) and (down or not below))


def _class(heading: str) -> str:
    """`Yes`, from `Actual: Yes`. A class may itself be called `True`."""
    bare = re.sub(_FILLER, "", re.sub(_ROLE, "", heading, count=1, flags=re.I))
    return bare.strip(" :=()_") or heading


def _top(above: list[Row], size: int) -> list[str]:
    """The classes that head the columns."""
    for row in above[::-1]:
        cells = row if len(row) == size else [c for c in row if not re.fullmatch(_ROLE, c, re.I)]
        if len(cells) >= size:
            return list(map(_class, cells[-size:]))
    return []


def _positions(classes: list[str], line: str) -> list[int]:
    """Where each class is named in a line, or −1. `Not Spam` is found before `Spam`."""
    found = {}
    for name in sorted(classes, key=len, reverse=True):
        same = [other for other in classes if label_key(other) == label_key(name)]
        pattern = rf"(?<![^\W_]){re.escape(name)}(?![^\W_])"
        matches = list(re.finditer(pattern, line, re.IGNORECASE if len(same) == 1 else 0))
        found[name] = matches[-1].start() if matches else -1
        if matches:
            line = line[: found[name]] + " " * len(name) + line[matches[-1].end() :]
    return [found[name] for name in classes]


def _order(grid: Grid, classes: list[str], above: list[Row], rows_hold: str | None) -> list[int]:
    """The column of each row's class."""
    for row in above[::-1]:
        if min(positions := _positions(classes, " ".join(row))) >= 0:
            return [sorted(positions).index(position) for position in positions]
    top = [name for name in _top(above, len(classes)) if not re.search(_ROLE, name, re.I)]
    if top and not rows_hold:
        cause = f"the rows of `counts` are {listed(classes)}, but its columns are {listed(top)}."
        ways = {r: f"the rows are the {r} classes, in the columns' order" for r in _ROLES}
        raise either(cause, "rows", ways, grid.place(0))
    return list(range(len(classes)))


def _roles(line: str, classes: list[str]) -> list[str]:
    """`actual` or `predicted` for each such word in a line, other than in a class's name."""
    for name, at in zip(classes, _positions(classes, line)):
        line = line if at < 0 else line[:at] + " " * len(name) + line[at + len(name) :]
    return [match.lastgroup or "" for match in re.finditer(_ROLE, line.replace("_", " "), re.I)]


def _role_of_rows(grid: Grid, classes: list[str], sides: list[str], above: list[Row]) -> str:
    if beside := _roles(" ".join(sides), classes):
        return beside[0]
    lines = [" ".join(row) for row in above]
    named = [n for n, line in enumerate(lines) if classes and min(_positions(classes, line)) >= 0]
    found = [_roles(line, classes) for line in lines]
    # Words such as `Output \ Target` say something that the default might contradict.
    corner = above[named[-1]][0] if named and len(above[named[-1]]) > len(classes) else ""
    if not any(found) and "\\" not in corner and "/" not in corner:
        if classes:
            note = "The rows are read as the actual classes. `rows: predicted` swaps them."
            grid.notes.append(note)
        return "actual"
    at = named[-1] if named else len(lines) - 1
    own, under = found[at], [role for roles in found[at + 1 :] for role in roles]
    # pandas prints the rows' heading under the columns' classes.
    if under:
        return under[0]
    # In `Actual \ Predicted`, the second word heads the columns. So does a word above them.
    if len(own) > 1:
        return _OTHER[own[-1]]
    if at and len(set(found[at - 1])) == 1:
        return _OTHER[found[at - 1][0]]
    ways = {role: f"they are the {role} classes" for role in _ROLES}
    raise either("the headings do not say what the rows stand for.", "rows", ways, grid.place(0))
