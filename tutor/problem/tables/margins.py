"""What lies round the rows of a table: titles, the header, empty columns and notes below."""

import re
from dataclasses import replace
from itertools import groupby, takewhile

from ..cells import are_numbers, is_gap, is_number, is_word
from ..refusal import Refusal, quoted
from ..scalars import fold
from . import headings
from .forms import POINT
from .grid import Grid, Row, commonest, filled
from .mending import mended

_MOST_MARGIN = 20
_CAPTION = r"(?i)(?:table|tab\.|figure|fig\.|source|note|page)\b"
_TOTAL = r"(?i)(?:grand )?(?:totals?|sum|mean|average|avg)[:.]?"


def body_of(grid: Grid, header: bool | None, categories: bool = False) -> Grid:
    """The rows of data, with their `header` if there is one. The user may say whether there is."""
    if grid.header is not None or grid.named or grid.array is not None:
        return grid
    if grid.listed:
        return _listed_body(grid, header)
    grid = without_empty_columns(grid)
    top = _top(grid)
    at = None if header is False else _header_row(grid, top)
    if at is None and header is not False and (header or _first_is_header(grid.between(top))):
        at = top
    if at is None:
        start = next((n for n in range(top) if _could_head(grid, grid.rows[n])), top)
    else:
        start = (
            at
            + 1
            + len(list(takewhile(lambda r: _is_subheading(grid, r), grid.rows[at + 1 : top])))
        )
    _check_one_cell_a_line(grid, top)
    for row in grid.rows[: start if at is None else at]:
        _left_out(grid, row)
    body = _without_foot(grid.between(start))
    if not body.rows:
        raise Refusal("there are no rows under this header.", "Add the data.", grid.places[0])
    if at is not None:
        body.header = grid.rows[at]
        if body.header in body.sample and len(body) < 5000:
            body = body.only([n for n, row in enumerate(body.rows) if row != body.header] or [0])
    return mended(body, "" if at is None else grid.places[at].source, categories)


def _listed_body(grid: Grid, header: bool | None) -> Grid:
    """A list has a header only if all its numeric columns start with a word."""
    first, rest = grid.rows[0], grid.between(1)
    if header is None and grid.form == "list" and rest.rows and all(map(is_word, first)):
        numeric = any(are_numbers(rest.column(at)) for at in range(len(first)))
        header = len(first) > 1 and (_is_known(first) or (numeric and not _recurs(first, rest)))
    return replace(rest, header=first) if header and rest.rows else grid


def without_empty_columns(grid: Grid) -> Grid:
    widest = max(map(len, grid.sample))
    empty = {at for at in range(widest) if not any(grid.column(at))}
    if empty and len(grid) > len(grid.sample):
        empty -= {at for row in grid.rows for at in empty if any(row[at : at + 1])}
    return (
        grid.mapped(lambda row: [c for at, c in enumerate(row) if at not in empty])
        if empty
        else grid
    )


def _shape(row: Row) -> tuple[bool, ...]:
    """Where the words are. Several in a run may be one cell."""
    kinds = [is_word(cell) and not re.fullmatch(POINT, cell) for cell in row]
    return tuple(k for word, run in groupby(kinds) for k in ([True] if word else run))


def _top(grid: Grid) -> int:
    """How many rows stand above the data."""
    low = grid.between(min(len(grid.sample) // 2, _MOST_MARGIN))
    numeric = [at for at in range(low.width) if are_numbers(low.column(at))]
    shape = commonest(map(_shape, low.sample))
    words = commonest(sum(map(is_word, row)) for row in low.sample)
    points = any(re.fullmatch(POINT, cell) for cell in low.rows[0])

    def is_above(row: Row) -> bool:
        if not any(map(is_word, row)):
            return set(row) == {"", "-"}
        if len(filled(row)) == 1 < low.width or (
            re.match(_CAPTION, row[0]) and _shape(row) != shape
        ):
            return True
        if points:
            return not any(re.fullmatch(POINT, cell) for cell in row)
        if not numeric:
            return (
                len(row) != low.width and grid.spaced and not _recurs(row[1:], low, anywhere=True)
            )
        cells = [row[at] for at in numeric if at < len(row)]
        if _shape(row) == shape or (
            len(numeric) == 1 and _recurs(row[:-1], low) and row not in low.sample
        ):
            return False
        lacks = not any(map(is_number, cells)) and (any(map(is_word, cells)) or not any(cells))
        return lacks or sum(map(is_word, row)) > words + 1

    return len(list(takewhile(is_above, grid.rows[: min(_MOST_MARGIN, len(grid) - 1)])))


def _could_head(grid: Grid, row: Row) -> bool:
    if headings.is_units(row) or (grid.spaced and re.match(_CAPTION, row[0])):
        return False
    width = grid.between(len(grid) // 2).width
    if grid.spaced:
        return len(row) > 1 or width <= 2
    return len(filled(row)) >= max(width - 1, 1) and (
        len(filled(row)) > 1 or width == 1 or not row[0]
    )


def _header_row(grid: Grid, top: int) -> int | None:
    rows = [at for at in range(top) if _could_head(grid, grid.rows[at])]
    rest = grid.between(top)
    if not any(are_numbers(rest.column(at)) for at in range(rest.width)) and _is_fresh(rest):
        return None
    partial = [at for at in range(top) if len(filled(grid.rows[at])) > 1 and not grid.spaced]
    rows = rows or [at for at in partial if len(grid.rows[at]) == rest.width]
    return rows[-1] if rows else None


def _is_subheading(grid: Grid, row: Row) -> bool:
    """Units, or the name of the index as pandas prints it."""
    return headings.is_units(row) or (grid.spaced and len(row) == 1)


def _first_is_header(grid: Grid) -> bool:
    """For a first row that has words and numbers where the other rows have them."""
    first, rest = grid.rows[0], grid.between(1)
    if not rest.rows or first in rest.sample[-1:]:
        return False
    if _is_known(first) and not _recurs(first, rest):
        return True
    numbers = [cell for cell in first if is_number(cell)]
    if numbers == [str(n) for n in range(len(numbers))] and numbers and not _recurs(first, rest):
        return _is_numbered_header(grid, len(numbers))
    if numbers or len(first) == 1 or _recurs(first, rest) or any(map(is_gap, first[1:])):
        return False
    if any(re.fullmatch(POINT, cell) for cell in first):
        return False
    if _is_fresh(grid) or len(rest) == 1:
        return len(rest) > 1
    raise _doubt(grid)


def _is_numbered_header(grid: Grid, count: int) -> bool:
    """pandas heads columns 0, 1, 2, ... if they have no names."""
    first, rest = grid.rows[0], grid.between(1)
    if not first[0] or (grid.spaced and len(first) == rest.width - 1 and rest.rows[0][0] == "0"):
        return True
    if grid.form != "file":
        return False
    if all(
        "." in cell for at, name in enumerate(first) if is_number(name) for cell in rest.column(at)
    ):
        return True
    if count < 3:
        return False
    raise _doubt(grid)


def _doubt(grid: Grid) -> Refusal:
    cause = "this row could be a header, or the first row of data."
    return Refusal(cause, "Add `header: true` or `header: false`.", grid.places[0])


def _is_known(row: Row) -> bool:
    named = headings.heads_names(row[0]) and fold(row[0]) != "no"
    return (
        named
        or (headings.heads_things(row[0]) and len(row[0]) > 2)
        or headings.heads_classes(row[-1])
    )


def _recurs(row: Row, rest: Grid, anywhere: bool = False) -> bool:
    """Whether a word of this row turns up again in its column."""
    every = [cell for other in rest.sample for cell in other] if anywhere else []
    return any(
        is_word(cell) and fold(cell) in map(fold, every or rest.column(at))
        for at, cell in enumerate(row)
    )


def _is_fresh(grid: Grid) -> bool:
    """Whether the first row's words are all new, in columns whose other words repeat."""
    first, rest = grid.rows[0], grid.between(1)
    repeating = sum(
        len(set(map(fold, rest.column(at)))) < len(rest.sample) for at in range(len(first))
    )
    return 2 * repeating >= len(first) and all(map(is_word, first[1:])) and not _recurs(first, rest)


def _check_one_cell_a_line(grid: Grid, top: int) -> None:
    if grid.form == "pasted" and top > 1 and all(len(row) == 1 for row in grid.sample):
        cause = "each cell of this table seems to be on a line of its own."
        raise Refusal(cause, "Put the cells of each row on one line.", grid.places[1])


def _without_foot(grid: Grid) -> Grid:
    """Notes and totals under the table."""
    numeric = any(are_numbers(grid.column(at)) for at in range(grid.width))
    words = commonest(sum(map(is_word, row)) for row in grid.sample) if grid.rows else 0

    def is_below(row: Row) -> bool:
        first = filled(row)[0] if any(row) else ""
        if re.fullmatch(_TOTAL, first):
            return numeric and sum(other[:1] == row[:1] for other in grid.sample) < 2
        if re.match(_CAPTION, first) and not re.match(_CAPTION, grid.rows[0][0]):
            return is_word(first) and (len(filled(row)) != grid.width or grid.spaced)
        if grid.spaced:
            return (
                numeric and sum(map(is_word, row)) > words + 2 and not any(map(is_number, row[:2]))
            )
        return len(filled(row)) == 1 < grid.width and " " in first and is_word(first)

    foot = list(takewhile(is_below, grid.rows[:0:-1][:_MOST_MARGIN]))
    for row in foot[::-1]:
        _left_out(grid, row)
    return grid.between(0, len(grid) - len(foot)) if foot else grid


def _left_out(grid: Grid, row: Row) -> None:
    grid.notes.append(f"The line {quoted(' '.join(row))} is not read as data.")
