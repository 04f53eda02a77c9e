"""Cells that pasting has pulled apart or run together."""

import re
from dataclasses import replace
from functools import partial
from itertools import groupby

from ..ambiguity import either
from ..cells import (
    are_numbers,
    are_words,
    is_number,
    is_point,
    is_serial,
    is_word,
    points_in,
    slashed,
)
from ..data import numbered
from ..refusal import quoted
from ..scalars import fold
from . import headings
from .grid import Grid, Row
from .header_words import fitted

_SIGNS = {"-", "–", "—", "=", "->", "=>", "→", "•", "*", "Rs", "Rs."}


def repaired(grid: Grid, header_line: str, categories: bool) -> Grid:
    """With one cell for each value, and as many headings as cells if that can be done.

    With `categories`, words that stand side by side are more likely to be cells of their own.
    """
    if grid.spaced:
        grid = _without_signs(grid)
        grid = _with_numbered_labels(grid, categories)
        grid = _with_whole_labels(grid, header_line, categories)
        grid = _with_header_fitted(grid, header_line)
    grid = _with_points_spread(_with_halves_stacked(grid))
    if grid.header and len(grid.header) != grid.width:
        grid = replace(grid, header=_evened(grid, grid.header))
    width = len(grid.header or ()) or grid.width
    if grid.separator == "\t" and any(len(row) < width for row in grid.sample):
        # An editor may have trimmed the tabs before empty cells.
        return grid.mapped(lambda row: row + [""] * (width - len(row)))
    return grid


def _with_header_fitted(grid: Grid, header_line: str) -> Grid:
    if not grid.header:
        return grid
    header = fitted(grid.header, header_line, grid.width)
    grid = replace(grid, header=header)
    # Under `Name`, `Datsun 710` is one cell.
    short = len(header) == grid.width - 1 and headings.heads_names(header[0])
    if short and are_words(grid.column(0)) and are_numbers(grid.column(1)):
        return grid.mapped(partial(_joined_at, 0))
    return grid


def _without_signs(grid: Grid) -> Grid:
    """The dash in each line like `A1 - (2, 10)` is no column. Nor is a bullet or an arrow."""
    if len(grid) < 2 or len(grid.header or ()) >= min(map(len, grid.sample)):
        return grid
    inner = range(min(map(len, grid.sample)) - 1)
    signs = {at for at in inner if len(cells := set(grid.column(at))) == 1 and cells <= _SIGNS}
    # Before a number, a dash may be its minus.
    signs -= {at for at in signs if grid.rows[0][at] in "-–—" and is_number(grid.rows[0][at + 1])}
    return grid.without(signs)


def _with_halves_stacked(grid: Grid) -> Grid:
    """To save paper, a table may go on beside itself under the same headings."""
    header = grid.header or []
    width = header.index(header[0], 1) if header[:1] and header[0] in header[1:] else 0
    if width < 2 or not all(header) or header != header[:width] * (len(header) // width):
        return grid
    if grid.is_large or any(len(row) % width for row in grid.rows):
        return grid
    parts = [
        (row[at : at + width], place)
        for at in range(0, len(header), width)
        for row, place in zip(grid.rows, grid.places)
        if any(row[at : at + width])
    ]
    grid.notes.append("The headings repeat, so the table is read as going on beside itself.")
    rows, places = [row for row, _ in parts], [place for _, place in parts]
    return replace(grid, rows=rows, places=places, header=header[:width], lines=())


def _with_numbered_labels(grid: Grid, categories: bool) -> Grid:
    """`Point 1`, `Medicine A` and `Class B` are one cell each."""
    for at in reversed(range(grid.width - 1)):
        words = set(grid.column(at)) - {"?"}
        word = words.pop() if len(words) == 1 < len(grid) else ""
        known = headings.heads_things(word) or headings.heads_classes(word)
        if len(word) > 2 and (known or (at == 0 and is_word(word) and not categories)):
            grid = grid.mapped(partial(_joined_at, at))
    return grid


def _joined_at(at: int, row: Row) -> Row:
    return [*row[:at], " ".join(row[at : at + 2]), *row[at + 2 :]]


def _with_whole_labels(grid: Grid, header_line: str, categories: bool) -> Grid:
    """`Very high` is one cell, where the other rows or the header show that it must be."""
    widths = {len(row) for row in grid.sample}
    joined = grid.mapped(with_words_joined)
    has_numbers = any(is_number(cell) or _coordinates(cell) for cell in grid.rows[0])
    if has_numbers and len({len(row) for row in joined.sample}) == 1:
        if len(widths) > 1 and min(widths) == joined.width:
            return joined
        if grid.header and not categories:
            words, has_index = len(grid.header), is_serial(grid.column(0))
            fits = widths == {words} or (has_index and widths == {words + 1})
            if not fits and len(fitted(grid.header, header_line, joined.width)) == joined.width:
                return joined
    if categories and len(widths) > 1:
        whole = [row for row in grid.sample if len(row) == grid.width]
        known = [set(map(fold, column)) for column in zip(*whole)]
        return grid.mapped(partial(_with_new_label_joined, known))
    return grid


def _with_new_label_joined(known: list[set[str]], row: Row) -> Row:
    """A row with one word too many, if only one join leaves its other labels in their columns."""
    if len(row) != len(known) + 1:
        return row
    options = [_joined_at(at, row) for at in range(len(known)) if (row[at] + row[at + 1]).isalpha()]
    scores = [sum(fold(cell) in seen for cell, seen in zip(option, known)) for option in options]
    best = max(scores, default=0)
    return options[scores.index(best)] if scores.count(best) == 1 else row


def with_words_joined(row: Row) -> Row:
    runs = groupby(row, lambda cell: is_word(cell) and not is_point(cell))
    return [cell for words, run in runs for cell in ([" ".join(run)] if words else run)]


def _with_points_spread(grid: Grid) -> Grid:
    """A column of points such as `(2, 10)` becomes a column for each coordinate."""
    found = [at for at in range(grid.width) if all(map(_coordinates, grid.column(at)))]
    if len(found) != 1:
        return grid
    at, header = found[0], grid.header
    if header and len(header) == grid.width:
        count = len(_coordinates(grid.column(at)[0]))
        names = re.findall(r"\w+", "".join(points_in(header[at])))
        names = names if len(names) == count else list(numbered("x", count))
        header = [*header[:at], *names, *header[at + 1 :]]
    spread = grid.mapped(lambda row: [c for cell in row for c in _coordinates(cell) or [cell]])
    return replace(spread, header=header)


def with_pairs_split(grid: Grid, slash: str | None) -> Grid:
    """A column such as 120/80, 150/100 may hold two values in each cell."""
    if grid.array is not None or slash == "fraction":
        return grid
    found = [
        at
        for at, first in enumerate(grid.rows[0])
        if "/" in first and all(len(slashed(cell)) == 2 for cell in grid.column(at))
    ]
    if not slash:
        for at in found:
            if all(int(part) >= 10 for cell in grid.column(at) for part in slashed(cell)):
                cause = f"{quoted(grid.rows[0][at])} could be a fraction, or two values."
                ways = {"fraction": "it is a fraction", "pair": "it is two values"}
                raise either(cause, "slash", ways, grid.place(0, at))
        return grid
    header = grid.header and [
        name
        for at, heading in enumerate(grid.header)
        for name in ([f"{heading} 1", f"{heading} 2"] if at in found else [heading])
    ]
    split = grid.mapped(lambda row: [part for cell in row for part in slashed(cell)])
    return replace(split, header=header, form="list" if grid.listed else grid.form)


def _coordinates(cell: str) -> Row:
    found = re.split(r"\s*,\s*|\s+", cell[1:-1].strip()) if is_point(cell) else []
    return found if cell[:1] + cell[-1:] in ("()", "[]") and any(map(is_number, found)) else []


def _evened(grid: Grid, header: Row) -> Row:
    """A header that has more or fewer headings than the rows have cells."""
    width, first = grid.width, grid.column(0)
    if len(header) == width - 1:
        # pandas and R leave the names of the rows without a heading.
        distinct = len(set(first)) == len(first) > 1
        if distinct and (not are_numbers(first) or is_serial(first) or _is_indented(grid)):
            return ["", *header]
        if not are_numbers(grid.column(width - 1)) and not headings.heads_classes(header[-1]):
            return [*header, "class"]
    if not grid.spaced:
        return header[:width] if not any(header[width:]) else header
    cause = f"{quoted(' '.join(header))} does not split into {width} headings"
    grid.notes.append(f"{cause}. The key `columns` names the columns.")
    named = headings.heads_rows(header[0])
    return [header[0] if named else "", *[""] * (width - 1)]


def _is_indented(grid: Grid) -> bool:
    """Whether whole numbers stand in a column of their own, as a shuffled index is printed."""
    return all(cell.isdigit() for cell in grid.column(0)) and "  " in grid.places[0].source.strip()
