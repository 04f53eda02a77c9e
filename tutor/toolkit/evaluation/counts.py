"""Reading `counts`: how many points of each class are in each cluster."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.cells import DASHES, are_words, is_serial
from tutor.problem.data import numbered
from tutor.problem.given import Given
from tutor.problem.keys import COLUMNS, HEADER, ID, Key, choice, raw
from tutor.problem.limits import MOST_ROWS
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import fold
from tutor.problem.tables.body import body_of
from tutor.problem.tables.columns import Columns
from tutor.problem.tables.grid import Grid
from tutor.problem.tables.totals import without_totals
from tutor.working.arrays import Ints

COUNTS = Key(
    "counts",
    raw(),
    "The contingency table: a row for each cluster, and a column for each class.",
    aliases=("table", "contingency_table"),
)
ROWS = Key(
    "rows",
    choice("clusters", "classes", aliases={"predicted": "clusters", "actual": "classes"}),
    "What the rows of `counts` are. Default: as its headings say, or else clusters.",
)
_ROLE = re.compile(
    r"(?i)\b(?:(?P<clusters>cluster|predicted)|(?P<classes>class|actual|true|truth|label))"
)
_OTHER = {"clusters": "classes", "classes": "clusters"}


def read_table(given: Given) -> tuple[Sequence[str], Sequence[str], Ints]:
    """The clusters, the classes, and a row of counts for each cluster."""
    whole = given.grid(COUNTS)
    whole.check_size(1_000)
    grid = body_of(_numbered_header(whole), given.get(HEADER))
    is_named = _is_named(given, grid)
    top, counts = _counts(given, grid, start=1 if is_named else 0)
    side = [row[0] for row in grid.rows] if is_named else []
    if any(len(set(map(fold, names))) < len(names) for names in (side, top)):
        cause = "two rows or two columns of `counts` have the same name."
        raise given.refusal(COUNTS, cause, "Give each its own.")
    if (given.get(ROWS) or _role_of_rows(whole, grid, side, top)) == "classes":
        given.notes.append("The rows of `counts` are read as the classes, so it is turned round.")
        side, top, counts = top, side, counts.T
    return side or numbered("", len(counts)), top or numbered("class ", counts.shape[1]), counts


def _numbered_header(grid: Grid) -> Grid:
    """`1 2 3` is a header if it has nothing, or `Class/Cluster`, above the names of the rows."""
    if grid.listed or len(grid) < 2:
        return grid
    first = ["", *grid.rows[0]] if len(grid.rows[0]) < len(grid.rows[1]) else grid.rows[0]
    if is_serial(first[1:]) and (not first[0] or len(_ROLE.findall(first[0])) > 1):
        return replace(without_totals(grid.between(1), None), header=first)
    return grid


def _is_named(given: Given, grid: Grid) -> bool:
    """Whether the first column holds names."""
    first, corner = grid.column(0), (grid.header or ["?"])[0]
    if (told := given.get(ID)) is not None:
        if fold(told) not in ("none", fold(corner)):
            raise given.refusal(ID, "only the first column of `counts` can be names.", "Remove it.")
        return fold(told) != "none"
    if grid.named or are_words(first) or not corner:
        return True
    if not grid.header or len(first) < 2 or not is_serial(first):
        return bool(re.fullmatch(r"(?i)clusters?|class(es)?", corner))
    if not _ROLE.match(corner) or corner[-1].isdigit():
        ways = {corner: "they are names", "none": "they are counts"}
        cause = "the numbers in the first column could be names or counts."
        raise either(cause, "id", ways, grid.place(0))
    return True


def _counts(given: Given, grid: Grid, start: int) -> tuple[list[str], Ints]:
    """The columns from `start`: their names and counts, but no totals. A dash or blank is 0."""
    width = len(grid.header or ()) or grid.width
    if width - start < 2:
        fix = "Give a row for each cluster, as in `[[5, 1], [2, 4]]`."
        raise given.refusal(COUNTS, "`counts` needs a column for each of two classes or more.", fix)
    grid = grid.mapped(lambda row: ["0" if cell in ("", *DASHES) else cell for cell in row])
    columns = Columns(grid, width, list(range(start, width)), given.style)
    counts = np.column_stack([columns.numbers(at) for at in range(start, width)])
    columns.check()
    if wrong := np.argwhere((counts < 0) | (counts % 1 != 0)).tolist():
        row, at = wrong[0]
        place = grid.place(row, at + start)
        raise Refusal("a count must be a whole number, 0 or more.", "Correct it.", place)
    top = (grid.header or [])[start:]
    if top and re.fullmatch(r"(?i)(?:\w+ )?(?:totals?|sum|size|Σ)", top[-1]):
        if (counts[:, :-1].sum(axis=1) != counts[:, -1]).any():
            cause = "the last column of `counts` is not the sum of the others."
            raise given.refusal(COUNTS, cause, "Correct it, or leave the totals out.")
        given.notes.append("The column of totals is left out: it sums up the others.")
        top, counts = top[:-1], counts[:, :-1]
    if len(top := given.get(COLUMNS, top)) not in (0, counts.shape[1]):
        cause = f"`counts` has {counts.shape[1]} columns, but `columns` names {len(top)}."
        raise given.refusal(COLUMNS, cause, "Name each once.")
    if not 2 <= counts.sum() <= MOST_ROWS:
        cause = f"the counts add up to {counts.sum():,.0f}."
        raise given.refusal(COUNTS, cause, f"Give from 2 to {MOST_ROWS:,} points.")
    return top, counts.astype(np.intp)


def _role_of_rows(whole: Grid, grid: Grid, side: list[str], top: list[str]) -> str:
    """What the corner, the names of the rows and those of the columns say, if they agree."""
    corner = grid.header[0] if grid.header and side else ""
    above = [row[0] for row in whole.rows[:1] if len(row) == 1 and grid.header]
    said = {*_roles([corner]), *_roles(side), *(_OTHER[r] for r in _roles(top) | _roles(above))}
    # In `Cluster 1 2 3`, the word may head the row that it is in.
    if len(said) > 1 or (len(_ROLE.findall(corner)) == 1 and is_serial(top) and not _roles(side)):
        ways = {role: f"they are the {role}" for role in _OTHER}
        raise either("the headings do not say what the rows are.", "rows", ways, grid.place(0))
    return said.pop() if said else "clusters"


def _roles(names: list[str]) -> set[str]:
    """The one that all of these names have, if they have one."""
    found = {match.lastgroup if (match := _ROLE.search(name)) else None for name in names}
    return set(filter(None, found)) if len(found) == 1 else set()
