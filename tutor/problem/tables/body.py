"""The body of a table, apart from its titles, header, empty columns and notes."""

import re
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from .. import keys
from ..cells import are_words, is_word
from ..checked import CheckedKeys
from ..refusal import Refusal
from ..scalars import fold
from .forms import grid_of
from .grid import Grid, Row, commonest, filled
from .header import CAPTION, MOST_MARGIN, Hints, header_and_start, heads_list, overlaid, shape
from .repair import repaired
from .totals import without_totals


def body_of(
    grid: Grid, header: bool | None, categories: bool = False, hints: Hints | None = None
) -> Grid:
    """The rows of data, with their `header` if there is one. The user may say whether there is."""
    if grid.header is not None or grid.named or grid.array is not None:
        return grid
    hints = hints or Hints()
    if grid.listed:
        headed = len(grid) > 1 and (heads_list(grid, hints) if header is None else header)
        return replace(grid.between(1), header=grid.rows[0]) if headed else grid
    grid = without_empty_columns(grid)
    at, start = header_and_start(grid, header, hints)
    for n, row in enumerate(grid.rows[:start]):
        if at is None or n < at or (n > at and len(row) == 1):
            grid.leave_out(row)
    body = _without_foot(grid.between(start), hints.total)
    if not body.rows:
        raise Refusal("there are no rows under this header.", "Add the data.", grid.places[0])
    if at is None:
        return repaired(body, "", categories)
    words = reduce(overlaid, grid.rows[at:start])
    return repaired(_headed(body, words), grid.places[at].source, categories)


def hints_of(given: CheckedKeys, learns_words: bool) -> Hints:
    values = set()
    if keys.QUERY in given and (query := grid_of(given, keys.QUERY)).listed:
        values = {fold(cell) for row in query.sample for cell in row[query.named :]}
    return Hints(given.get(keys.TOTAL), values, keys.COLUMNS not in given, learns_words)


def _headed(body: Grid, header: Row) -> Grid:
    """A table that runs over a page repeats its header."""
    if header in body.sample[1:]:
        body = body.only([at for at, row in enumerate(body.rows) if row != header or not at])
    return replace(body, header=header)


def without_empty_columns(grid: Grid) -> Grid:
    return grid.without(grid.empty_columns(max(map(len, grid.sample))))


def _without_foot(grid: Grid, total: bool | None) -> Grid:
    """Notes and totals under the table."""
    foot = list(takewhile(lambda row: _is_note(row, grid), grid.rows[:0:-1][:MOST_MARGIN]))
    for row in foot[::-1]:
        grid.leave_out(row)
    body = grid.between(0, len(grid) - len(foot)) if foot else grid
    return without_totals(body, total) if total is not False and grid.has_numbers else body


def _is_note(row: Row, grid: Grid) -> bool:
    cells, top = filled(row), grid.rows[0]
    if cells and re.match(CAPTION, cells[0]) and not re.match(CAPTION, top[0]):
        return len(cells) != grid.width or shape(row) != shape(top)
    if not grid.spaced:
        return len(cells) == 1 < grid.width and " " in cells[0] and is_word(cells[0])
    usual = commonest(sum(map(is_word, other)) for other in grid.sample)
    is_sentence = sum(map(is_word, row)) > usual + 2 and are_words(row[:2])
    return is_sentence and shape(row) != shape(top) and grid.has_numbers
