"""The rows of `data`, with one point in each."""

import re
from dataclasses import replace

from .. import keys
from ..cells import are_numbers, is_query, is_word
from ..checked import CheckedKeys
from ..scalars import fold
from .forms import grid_of, is_one_tuple
from .grid import Grid
from .orientation import has_feature_rows, transposed
from .wanted import Wanted


def data_rows(given: CheckedKeys, wanted: Wanted) -> Grid:
    """A repair is imported only where it may be needed, so that a clean problem starts fast."""
    grid, header = grid_of(given, keys.DATA), given.get(keys.HEADER)
    if given.get(keys.ROWS) in ("distances", "similarities"):
        raise given.refusal(keys.ROWS, "this method needs coordinates.", "Remove `rows`.")
    if _may_have_lost_rows(grid, wanted):
        from .lost_rows import in_rows

        grid = in_rows(grid)
    elif grid.form == "flat" and wanted.supervised and is_one_tuple(given.need(keys.DATA)):
        grid = grid.as_one_row()
    grid = _with_a_point_a_row(grid, given, wanted)
    if not grid.named and (header or not grid.listed or any(map(is_word, grid.rows[0][:1]))):
        from .body import body_of, hints_of

        hints = hints_of(given, wanted.supervised and wanted.categories)
        grid = body_of(grid, header, wanted.categories or wanted.bits, hints)
    if any("/" in cell for cell in grid.rows[0]):
        from .repair import with_pairs_split

        grid = with_pairs_split(grid, given.get(keys.SLASH))
    if wanted.missing and grid.listed:
        return _with_last_gaps(grid)
    return _with_last_row_asked(grid) if wanted.target == "class" else grid


def _may_have_lost_rows(grid: Grid, wanted: Wanted) -> bool:
    """Whether words and numbers follow each other, one to a line or all on one line."""
    if grid.form == "file" or grid.width != 1 or grid.array is not None or grid.is_large:
        return False
    takes_words = wanted.words or (wanted.categories and grid.listed)
    return not takes_words and any(map(is_word, grid.column(0)))


def _with_a_point_a_row(grid: Grid, given: CheckedKeys, wanted: Wanted) -> Grid:
    """Turned round, if it has a feature in each row."""
    if keys.ROWS in given:
        return transposed(grid) if given.get(keys.ROWS) == "features" else grid
    if len(grid) < 4 and [fold(row[0]) for row in grid.rows[-2:] if row] == ["actual", "predicted"]:
        return transposed(grid)
    if not wanted.by_feature or keys.COLUMNS in given or grid.width <= 2:
        return grid
    if len(grid) == 1 and grid.named and grid.width > 3 and not wanted.supervised:
        return transposed(grid)
    if not any(map(is_word, grid.rows[-1][:1])) or not has_feature_rows(grid):
        return grid
    grid.notes.append("Each row is read as one feature. `rows: points` reads it as a point.")
    return transposed(grid)


def _with_last_gaps(grid: Grid) -> Grid:
    """`[1, 2, ]` ends in a gap, if the other rows are longer."""
    most = max(map(len, grid.sample))
    if all(len(row) == most for row in grid.sample):
        return grid
    rows = [
        [*row, ""] if len(row) == most - 1 and re.search(r",\s*[\])]", place.source) else row
        for row, place in zip(grid.rows, grid.places)
    ]
    return replace(grid, rows=rows, lines=())


def _with_last_row_asked(grid: Grid) -> Grid:
    """A pasted table may end in a row that stops before its class."""
    last, width = grid.rows[-1], grid.width
    if grid.listed or grid.is_large or not 0 < len(last) == width - 1:
        return grid
    classes = grid.column(width - 1)
    if are_numbers(classes) or is_word(last[-1]) or is_query(last[-1]) or last[-1] in classes:
        return grid
    return replace(grid, rows=[*grid.rows[:-1], [*last, "?"]], lines=())
