"""A table that has lost its rows, as copying from a PDF leaves it: one cell after another."""

import re
from dataclasses import replace

from ..cells import is_number, is_word
from ..refusal import Refusal
from .grid import Grid, Row

_MOST_WIDTH = 20


def in_rows(grid: Grid) -> Grid:
    """The rows, if words and numbers come round in a pattern that shows how long a row is."""
    if any(sum(map(is_number, row)) > 1 for row in grid.rows):
        return grid
    cells = [" ".join(row) for row in grid.rows]
    if width := _width(cells):
        rows = [cells[at : at + width] for at in range(0, len(cells), width)]
        grid.notes.append(f"The cells came one after another, and are read in rows of {width}.")
        places = [
            place._replace(source="  ".join(row), column=0)
            for place, row in zip(grid.places[::width], rows)
        ]
        return Grid(rows, places, "pasted", notes=grid.notes)
    if grid.listed and len(cells) > 3 and _is_heading(cells[0]) and all(map(is_number, cells[1:])):
        return replace(grid.between(1), header=cells[:1])
    check_has_rows(grid)
    return grid


def check_has_rows(grid: Grid) -> None:
    """Several words among numbers are a table's names and headings, and no slip of the pen."""
    if grid.form == "file" or grid.width != 1:
        return
    cells = [row[0] for row in grid.sample if len(row) == 1]
    if sum(map(is_word, cells)) > 1 + grid.listed and sum(map(is_number, cells)) > 2:
        how = "on the same line" if grid.listed else "on a line of its own"
        cause = f"each cell of this table seems to be {how}."
        fix = "Copying from a PDF can do that. Give each row one line, with spaces between cells."
        raise Refusal(cause, fix, grid.place(0))


def _width(cells: Row) -> int:
    kinds = list(map(is_number, cells))
    for width in range(2, min(_MOST_WIDTH, len(cells) // 2) + 1):
        body = kinds if any(kinds[:width]) else kinds[width:]
        row = body[:width]
        if len(body) < 2 * width or body != row * (len(body) // width) or not any(row):
            continue
        # Above nothing but numbers, two words may be a title and one heading.
        if not all(row) or all(re.fullmatch(r"[^\W\d]\d?", cell) for cell in cells[:width]):
            return width
    return 0


def _is_heading(cell: str) -> bool:
    return len(cell) > 2 or cell in ("x", "X")
