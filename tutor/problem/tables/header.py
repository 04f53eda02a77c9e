"""Which row of a table is its header, and where its data starts."""

import re
from collections.abc import Set
from itertools import groupby, takewhile
from typing import NamedTuple

from ..ambiguity import Ambiguity, Reading
from ..cells import (
    are_bits,
    are_distinct,
    are_numbers,
    are_words,
    is_gap,
    is_number,
    is_point,
    is_serial,
    is_word,
)
from ..refusal import quoted
from ..scalars import fold
from . import headings
from .grid import Grid, Row, commonest, filled

MOST_MARGIN = 20  # lines above or below the data
CAPTION = r"(?i)(?:table|tab\.|figure|fig\.|source|note|page)\b"


class Hints(NamedTuple):
    """What the rest of the problem says of its `data`.

    total          The key of that name.
    values         Those of the query.
    lacks_columns  No key names the columns, so a row of words may.
    learns_words   The method learns from rows of categories, and one row may be enough.
    """

    total: bool | None = None
    values: Set[str] = frozenset()
    lacks_columns: bool = False
    learns_words: bool = False


def header_and_start(grid: Grid, header: bool | None, hints: Hints) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data."""
    above = takewhile(_Usual(grid).is_above, grid.rows[: min(MOST_MARGIN, len(grid) - 1)])
    top, at = len(list(above)), None
    if header is not False:
        at = _header_row(grid, top)
        if at is None and (header or _first_is_header(grid.between(top), hints)):
            at = top
    if at is None:
        return None, next((n for n in range(top) if _could_head(grid, grid.rows[n])), top)
    has_two_lines = at + 1 < top and _completes(grid.rows[at], grid.rows[at + 1])
    below = at + 2 if has_two_lines else at + 1
    starts = (n for n in range(below, top) if not _is_subheading(grid, grid.rows[n]))
    return at, next(starts, max(top, at + 1))


def heads_list(grid: Grid, hints: Hints) -> bool:
    """Whether the first of a list of rows is a header, as few are."""
    first, rest = grid.rows[0], grid.between(1)
    if grid.form != "list" or len(first) < 2 or not all(map(is_word, first)):
        return False
    if _is_known(first):
        return True
    if any(are_numbers(rest.column(at)) for at in range(len(first))):
        return not _recurs(first, rest)
    if len(rest) > 3 and hints.lacks_columns and _is_new(grid) and not _holds_values(grid, hints):
        raise _doubt(grid)
    return False


def overlaid(upper: Row, lower: Row) -> Row:
    """Under a heading that is merged across columns, each has its own."""
    return [b or a for a, b in zip(upper, lower)] if _completes(upper, lower) else upper


def _completes(upper: Row, lower: Row) -> bool:
    """Whether the lower row has a heading under the upper's last gap."""
    gap = max((at for at, cell in enumerate(upper) if not cell), default=0)
    fits = len(upper) == len(lower) and gap > 0 and bool(lower[gap])
    return fits and are_words(lower) and not headings.is_units(lower)


def shape(row: Row) -> tuple[bool, ...]:
    """Where the words are. Several in a run may be one cell."""
    runs = groupby(row, lambda cell: is_word(cell) and not is_point(cell))
    return tuple(words for words, run in runs for _ in range(1 if words else len(list(run))))


class _Usual:
    """What a row of data is like, judging by the lower rows."""

    def __init__(self, grid: Grid) -> None:
        self.low = low = grid.between(min(len(grid.sample) // 2, MOST_MARGIN))
        self.numeric = [at for at in range(low.width) if are_numbers(low.column(at))]
        self.shape = commonest(map(shape, low.sample))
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
        if shape(row) == self.shape or (len(self.numeric) == 1 and _recurs(row[:-1], low)):
            return False
        cells = [row[at] for at in self.numeric if at < len(row)]
        return are_words(cells) or not any(cells) or sum(map(is_word, row)) > self.words + 1

    def _is_caption(self, row: Row) -> bool:
        return bool(re.match(CAPTION, row[0])) and shape(row) != self.shape


def _has_point(row: Row) -> bool:
    return any(is_point(cell) and re.search(r"\d", cell) for cell in row)


def _could_head(grid: Grid, row: Row) -> bool:
    if headings.is_units(row) or (grid.spaced and re.match(CAPTION, row[0])):
        return False
    width = grid.between(len(grid) // 2).width
    if grid.spaced:
        return len(row) > 1 or width <= 2
    # The column of names may have no heading.
    return len(filled(row)) >= (width - 1 if width > 2 or not row[0] else width)


def _header_row(grid: Grid, top: int) -> int | None:
    rows = [at for at in range(top) if _could_head(grid, grid.rows[at])]
    rest = grid.between(top)
    if not rest.has_numbers and _is_new(rest):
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
    if any(map(is_number, first)):
        return _numbers_are_header(grid)
    if _is_known(first):
        return True
    if len(first) == 1 or any(map(is_gap, first[1:])) or _holds_values(grid, hints):
        return False
    if _is_new(grid):
        grid.notes.append(f"The line {quoted(' '.join(first))} is read as the header.")
        return True
    if len(rest) > 1:
        raise _doubt(grid)
    if hints.learns_words and hints.lacks_columns and all(map(is_word, rest.rows[0][:-1])):
        # Even if one row is too few for the method, a word above `yes` is hardly a second class.
        raise _doubt(grid, confirm=are_bits(rest.rows[0][-1:]))
    return False


def _holds_values(grid: Grid, hints: Hints) -> bool:
    """A query's values are no headings, and nor is a lone `no` above a column of `yes`."""
    first = grid.rows[0]
    return bool(hints.values & set(map(fold, first))) or are_bits(grid.column(len(first) - 1))


def _numbers_are_header(grid: Grid) -> bool:
    """Years may head columns, and so may 1, 2, 3 after a word such as `Student`."""
    first = grid.rows[0]
    numbers, are_years = list(filter(is_number, first)), _are_years(first, grid.between(1))
    is_run = len(numbers) > 1 and is_serial(numbers, any_start=True)
    if (are_years or is_run) and _is_known(first[:1]):
        return True
    if are_years:
        raise _doubt(grid)
    return numbers[0] == "0" and is_serial(numbers) and _is_numbered_header(grid)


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


def _doubt(grid: Grid, confirm: bool = False) -> Ambiguity:
    cause = "this row could be a header, or the first row of data."
    readings = [
        Reading("it is a header", {"header": "true"}),
        Reading("it is data", {"header": "false"}),
    ]
    return Ambiguity(cause, readings, grid.places[0], confirm)


def _is_known(row: Row) -> bool:
    """Whether it starts with a heading of names, or ends with one of classes."""
    is_long_enough = len(row[0]) > 2 or row[0].lower() == "id"  # `No` and `n` may be values.
    return (is_long_enough and headings.heads_rows(row[0])) or headings.heads_classes(row[-1])


def _recurs(row: Row, rest: Grid, anywhere: bool = False) -> bool:
    """Whether a word of this row turns up again in its column."""
    every = [cell for other in rest.sample for cell in other] if anywhere else []
    return any(
        is_word(cell) and fold(cell) in map(fold, every or rest.column(at))
        for at, cell in enumerate(row)
    )


def _is_new(grid: Grid) -> bool:
    """Whether the first row's words are all new, in columns whose other words repeat."""
    first, rest = grid.rows[0], grid.between(1)
    repeating = sum(not are_distinct(rest.column(at)) for at in range(len(first)))
    return 2 * repeating >= len(first) and all(map(is_word, first[1:])) and not _recurs(first, rest)
