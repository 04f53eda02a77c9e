"""The body of a table, apart from its titles, header, empty columns and notes."""

import re
from collections.abc import Set
from dataclasses import replace
from functools import reduce
from itertools import groupby, takewhile
from typing import NamedTuple

from ..ambiguity import either
from ..cells import (
    POINT,
    are_bits,
    are_distinct,
    are_numbers,
    are_words,
    is_gap,
    is_number,
    is_serial,
    is_word,
)
from ..refusal import Refusal, quoted
from ..scalars import fold
from . import headings
from .grid import Grid, Row, commonest, filled
from .repair import repaired
from .totals import without_totals

_MOST_MARGIN = 20
_CAPTION = r"(?i)(?:table|tab\.|figure|fig\.|source|note|page)\b"


class Hints(NamedTuple):
    """What the rest of the problem says: the key `total`, and the `values` in its query."""

    total: bool | None = None
    values: Set[str] = frozenset()


def body_of(
    grid: Grid, header: bool | None, categories: bool = False, hints: Hints | None = None
) -> Grid:
    """The rows of data, with their `header` if there is one. The user may say whether there is."""
    if grid.header is not None or grid.named or grid.array is not None:
        return grid
    if grid.listed:
        return _listed_body(grid, header)
    grid = without_empty_columns(grid)
    hints = hints or Hints()
    at, start = _header_and_start(grid, header, hints)
    for n, row in enumerate(grid.rows[:start]):
        if at is None or n < at or (n > at and len(row) == 1):
            grid.leave_out(row)
    body = _without_foot(grid.between(start), hints.total)
    if not body.rows:
        raise Refusal("there are no rows under this header.", "Add the data.", grid.places[0])
    if at is None:
        return repaired(body, "", categories)
    words = reduce(_overlaid, grid.rows[at:start])
    return repaired(_headed(body, words), grid.places[at].source, categories)


def _overlaid(upper: Row, lower: Row) -> Row:
    """Under a heading that is merged across columns, each has its own."""
    return [b or a for a, b in zip(upper, lower)] if _completes(upper, lower) else upper


def _completes(upper: Row, lower: Row) -> bool:
    gaps = [at for at, cell in enumerate(upper) if not cell][-1:]
    fits = len(upper) == len(lower) and any(at and lower[at] for at in gaps)
    return fits and are_words(lower) and not headings.is_units(lower)


def _header_and_start(grid: Grid, header: bool | None, hints: Hints) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data."""
    above = takewhile(_Usual(grid).is_above, grid.rows[: min(_MOST_MARGIN, len(grid) - 1)])
    top = len(list(above))
    at = None if header is False else _header_row(grid, top)
    if (
        at is None
        and header is not False
        and (header or _first_is_header(grid.between(top), hints))
    ):
        at = top
    if at is None:
        return None, next((n for n in range(top) if _could_head(grid, grid.rows[n])), top)
    below = at + 1 + (at + 1 < top and _completes(grid.rows[at], grid.rows[at + 1]))
    starts = (n for n in range(below, top) if not _is_subheading(grid, grid.rows[n]))
    return at, next(starts, max(top, at + 1))


def _headed(body: Grid, header: Row) -> Grid:
    """A table that runs over a page repeats its header."""
    if header in body.sample[1:]:
        body = body.only([at for at, row in enumerate(body.rows) if row != header or not at])
    return replace(body, header=header)


def _listed_body(grid: Grid, header: bool | None) -> Grid:
    """A list has a header only if all its numeric columns start with a word."""
    first, rest = grid.rows[0], grid.between(1)
    if header is None and grid.form == "list" and rest.rows and all(map(is_word, first)):
        numeric = any(are_numbers(rest.column(at)) for at in range(len(first)))
        header = len(first) > 1 and (_is_known(first) or (numeric and not _recurs(first, rest)))
    return replace(rest, header=first) if header and rest.rows else grid


def without_empty_columns(grid: Grid) -> Grid:
    return grid.without(grid.empty_columns(max(map(len, grid.sample))))


def _shape(row: Row) -> tuple[bool, ...]:
    """Where the words are. Several in a run may be one cell."""
    kinds = [is_word(cell) and not re.fullmatch(POINT, cell) for cell in row]
    return tuple(k for word, run in groupby(kinds) for k in ([True] if word else run))


class _Usual:
    """What a row of data is like, judging by the lower rows."""

    def __init__(self, grid: Grid) -> None:
        self.low = low = grid.between(min(len(grid.sample) // 2, _MOST_MARGIN))
        self.numeric = [at for at in range(low.width) if are_numbers(low.column(at))]
        self.shape = commonest(map(_shape, low.sample))
        self.words = commonest(sum(map(is_word, row)) for row in low.sample)

    def is_above(self, row: Row) -> bool:
        """Whether this is a title or a header. A row with one mistyped number is neither."""
        low = self.low
        if not any(map(is_word, row)):
            return set(row) == {"", "-"}
        if len(filled(row)) == 1 < low.width or self._is_caption(row):
            return True
        if _has_point(low.rows[0]):
            return not _has_point(row)
        if not self.numeric:
            return low.spaced and len(row) != low.width and not _recurs(row[1:], low, anywhere=True)
        # Among mostly categories, a column of numbers may well hold a word such as `more`.
        if _shape(row) == self.shape or (len(self.numeric) == 1 and _recurs(row[:-1], low)):
            return False
        cells = [row[at] for at in self.numeric if at < len(row)]
        return are_words(cells) or not any(cells) or sum(map(is_word, row)) > self.words + 1

    def _is_caption(self, row: Row) -> bool:
        return bool(re.match(_CAPTION, row[0])) and _shape(row) != self.shape


def _has_point(row: Row) -> bool:
    return any(re.fullmatch(POINT, cell) and re.search(r"\d", cell) for cell in row)


def _could_head(grid: Grid, row: Row) -> bool:
    if headings.is_units(row) or (grid.spaced and re.match(_CAPTION, row[0])):
        return False
    width = grid.between(len(grid) // 2).width
    if grid.spaced:
        return len(row) > 1 or width <= 2
    # The column of names may have no heading.
    return len(filled(row)) >= width - (width > 2 or not row[0])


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


def _first_is_header(grid: Grid, hints: Hints) -> bool:
    """For a first row that has words and numbers where the other rows have them."""
    first, rest = grid.rows[0], grid.between(1)
    if not rest.rows or _recurs(first, rest) or _has_point(first):
        return False
    if numbers := [cell for cell in first if is_number(cell)]:
        if _are_years(first, rest) or (len(numbers) > 1 and is_serial(numbers, any_start=True)):
            if _is_known(first[:1]):
                return True
            if _are_years(first, rest):
                raise _doubt(grid)
        return is_serial(numbers) and numbers[0] == "0" and _is_numbered_header(grid)
    if _is_known(first):
        return True
    if len(first) == 1 or len(rest) == 1 or any(map(is_gap, first[1:])):
        return False
    # A query's values are no headings, and nor is a lone `no` above a column of `yes`.
    if hints.values & set(map(fold, first)) or are_bits([first[-1], *rest.column(len(first) - 1)]):
        return False
    if _is_fresh(grid):
        grid.notes.append(f"The line {quoted(' '.join(first))} is read as the header.")
        return True
    raise _doubt(grid)


def _are_years(first: Row, rest: Grid) -> bool:
    """Whether the numbers of this row are years, and those below them are not."""
    places = [at for at, cell in enumerate(first) if is_number(cell)]
    year = re.compile(r"(?:19|20)\d\d").fullmatch
    below = [cell for at in places for cell in rest.column(at)]
    return all(year(first[at]) for at in places) and not any(map(year, below)) and len(first) > 1


def _is_numbered_header(grid: Grid) -> bool:
    """pandas heads columns 0, 1, 2, ... if they have no names."""
    first, rest = grid.rows[0], grid.between(1)
    if not first[0] or (grid.spaced and len(first) == rest.width - 1):
        return is_serial(rest.column(0))
    if grid.form != "file" or first[0] != "0":
        return False
    columns = [rest.column(at) for at, name in enumerate(first) if is_number(name)]
    decimals = all("." in cell for column in columns for cell in column)
    if decimals and len(rest) * len(columns) >= 12:
        return True
    if decimals or len(columns) > 2 or first == ["0", "1"]:
        raise _doubt(grid)
    return False


def _doubt(grid: Grid) -> Refusal:
    cause = "this row could be a header, or the first row of data."
    return either(
        cause, "header", {"true": "it is a header", "false": "it is data"}, grid.places[0]
    )


def _is_known(row: Row) -> bool:
    """Whether it starts with a heading of names, or ends with one of classes."""
    names = len(row[0]) > 2 or row[0].lower() == "id"
    names = names and headings.heads_rows(row[0])
    return names or headings.heads_classes(row[-1])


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
    repeating = sum(not are_distinct(rest.column(at)) for at in range(len(first)))
    return 2 * repeating >= len(first) and all(map(is_word, first[1:])) and not _recurs(first, rest)


def _without_foot(grid: Grid, total: bool | None) -> Grid:
    """Notes and totals under the table."""
    numeric = any(are_numbers(grid.column(at)) for at in range(grid.width))
    words = commonest(sum(map(is_word, row)) for row in grid.sample) if grid.rows else 0

    def is_note(row: Row) -> bool:
        first = filled(row)[0] if any(row) else ""
        if re.match(_CAPTION, first) and not re.match(_CAPTION, grid.rows[0][0]):
            return len(filled(row)) != grid.width or _shape(row) != _shape(grid.rows[0])
        if grid.spaced:
            sentence = sum(map(is_word, row)) > words + 2 and are_words(row[:2])
            return numeric and sentence and _shape(row) != _shape(grid.rows[0])
        return len(filled(row)) == 1 < grid.width and " " in first and is_word(first)

    foot = list(takewhile(is_note, grid.rows[:0:-1][:_MOST_MARGIN]))
    for row in foot[::-1]:
        grid.leave_out(row)
    grid = grid.between(0, len(grid) - len(foot)) if foot else grid
    return without_totals(grid, total) if numeric and total is not False else grid
