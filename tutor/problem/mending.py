"""Cells that pasting has pulled apart or run together."""

import re
from dataclasses import replace
from itertools import groupby

from . import headings
from .cells import are_numbers, is_number, is_serial, is_word
from .forms import POINT
from .grid import Grid, Row
from .refusal import quoted


def mended(grid: Grid, header_line: str) -> Grid:
    """With one cell for each value, and as many headings as cells if that can be done."""
    if grid.spaced:
        grid = _with_whole_labels(grid, header_line)
        if grid.header:
            grid = replace(grid, header=headings.fitted(grid.header, header_line, grid.width))
    grid = _with_points_spread(grid)
    if grid.header and len(grid.header) != grid.width:
        grid = replace(grid, header=_evened(grid, grid.header))
    width = len(grid.header or ()) or grid.width
    if grid.separator == "\t" and any(len(row) < width for row in grid.sample):
        # An editor may have trimmed the tabs before empty cells.
        grid = grid.mapped(lambda row: row + [""] * (width - len(row)))
    return grid


def _with_whole_labels(grid: Grid, header_line: str) -> Grid:
    """`Very high` and `Class 1` are one cell each."""
    for at in reversed(range(grid.width - 1)):
        words = {cell for cell in grid.column(at) if cell != "?"}
        word = words.pop() if len(words) == 1 < len(grid) else ""
        if is_word(word) and (headings.heads_things(word) or headings.heads_classes(word)):
            grid = grid.mapped(
                lambda row, at=at: [*row[:at], " ".join(row[at : at + 2]), *row[at + 2 :]]
            )  # type: ignore[misc]
    joined = grid.mapped(_with_words_joined)
    widths = {len(row) for row in grid.sample}
    if len({len(row) for row in joined.sample}) > 1 or not any(map(is_number, grid.rows[0])):
        return grid
    if grid.header:
        if len(widths) == 1 and len(grid.header) >= grid.width - is_serial(grid.column(0)):
            return grid
        return (
            joined
            if len(headings.fitted(grid.header, header_line, joined.width)) == joined.width
            or min(widths) == joined.width
            else grid
        )
    return joined if len(widths) > 1 and min(widths) == joined.width else grid


def _with_words_joined(row: Row) -> Row:
    runs = groupby(row, lambda cell: is_word(cell) and not re.fullmatch(POINT, cell))
    return [cell for words, run in runs for cell in ([" ".join(run)] if words else run)]


def _with_points_spread(grid: Grid) -> Grid:
    """A column of points such as `(2, 10)` becomes a column for each coordinate."""
    found = [at for at in range(grid.width) if all(map(_coordinates, grid.column(at)))]
    if len(found) != 1:
        return grid
    at, header = found[0], grid.header
    if header and len(header) == grid.width:
        count = len(_coordinates(grid.column(at)[0]))
        names = re.findall(r"\w+", "".join(re.findall(POINT, header[at])))
        names = names if len(names) == count else [f"x{n + 1}" for n in range(count)]
        header = [*header[:at], *names, *header[at + 1 :]]
    spread = grid.mapped(lambda row: [c for cell in row for c in _coordinates(cell) or [cell]])
    return replace(spread, header=header)


def _coordinates(cell: str) -> Row:
    found = re.split(r"\s*,\s*|\s+", cell[1:-1].strip()) if re.fullmatch(POINT, cell) else []
    return found if cell[:1] + cell[-1:] in ("()", "[]") and any(map(is_number, found)) else []


def _evened(grid: Grid, header: Row) -> Row | None:
    """A header that has more or fewer headings than the rows have cells."""
    width, first = grid.width, grid.column(0)
    if len(header) == width - 1:
        # pandas and R leave the names of the rows without a heading.
        distinct = len(set(first)) == len(first)
        if distinct and (not are_numbers(first) or is_serial(first) or _is_indented(grid)):
            return ["", *header]
        if not are_numbers(grid.column(width - 1)):
            return [*header, "class"]
    if not grid.spaced:
        return header[:width] if not any(header[width:]) else header
    cause = f"{quoted(' '.join(header))} does not split into {width} headings"
    grid.notes.append(f"{cause}. The key `columns` names the columns.")
    named = headings.heads_names(header[0]) or headings.heads_things(header[0])
    return [header[0], *[""] * (width - 1)] if named else None


def _is_indented(grid: Grid) -> bool:
    """Whether whole numbers stand in a column of their own, as a shuffled index is printed."""
    return all(cell.isdigit() for cell in grid.column(0)) and "  " in grid.places[0].source.strip()
