"""A matrix of distances or similarities: its names and its cells."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from tutor.working.arrays import Floats

from ..cells import Style, decimal_mark, is_gap, is_number, is_serial, is_word
from ..data import Proximities
from ..refusal import Place, Refusal
from ..scalars import fold
from .body import without_empty_columns
from .columns import Columns, name_faults, plain_numbers
from .grid import Grid, Row, filled
from .lost_rows import check_has_rows
from .repair import with_words_joined
from .triangles import by_name, by_shape

_PAIR = (
    r"(?:\w+ ?)?[(\[{] ?(\w+) ?, ?(\w+) ?[)\]}]"
    r"|(\w+)(?: ?[-–,] ?| to | )(\w+)|([A-Z]\d*)([A-Z]\d*)|([a-z]\d*)([a-z]\d*)"
)


def read_matrix(
    grid: Grid, similarity: bool, mark: str | None, most: int, checked: bool
) -> Proximities:
    check_has_rows(grid)
    grid = _from_pairs(grid, most) or _with_names_found(grid)
    grid.check_size(most)
    cells = (cell for row in grid.sample for cell in row[grid.named :])
    mark = mark or decimal_mark(cells) or "either"
    rows = [_values(grid, at, mark) for at in range(len(grid))]
    names_each_value = grid.listed and grid.named and grid.header and not grid.header[0]
    completed = by_name if names_each_value else by_shape
    names, values = completed(grid, rows, own=1.0 if similarity else 0.0)
    places = [place._replace(length=0) for place in grid.places]
    # A triangle with no diagonal has no row for one point.
    places = places[:1] * (len(names) - len(grid)) + places
    for fault in name_faults(names, places.__getitem__):
        raise Refusal.of([fault])
    found = Proximities(names, values, similarity)
    return _checked(found, places) if checked else found


def _from_pairs(grid: Grid, most: int) -> Grid | None:
    """`d(A, B) = 3`, `A-B: 3` or `A B 3`, for every pair."""
    if len(grid) > 3 and not any(map(is_number, grid.rows[0])) and len(grid.rows[0]) == 3:
        grid = grid.between(1)
    if len(grid) < 3 or not all(map(_pair, grid.sample)):
        return None
    values: dict[tuple[str, str], str] = {}
    for at, row in enumerate(grid.rows):
        if not (pair := _pair(row)) or values.setdefault(pair, row[-1]) != row[-1]:
            cause = "this is not a new pair with its value."
            raise Refusal(cause, "Give each pair once, as in `A-B: 3`.", grid.place(at))
    names = list(dict.fromkeys(name for pair in values for name in pair))
    empty = [[""] * len(names)] * len(names)
    square = Grid(empty, [grid.places[0]] * len(names), "list", ["", *names], named=True)
    square.check_size(most)
    return replace(square, rows=[[a, *(values.get((a, b), "") for b in names)] for a in names])


def _pair(row: Row) -> tuple[str, str] | None:
    label = " ".join(row[:-1]) if 1 < len(row) < 4 and is_number(row[-1]) else ""
    match = is_word(label) and not any(map(is_number, row[:-1])) and re.fullmatch(_PAIR, label)
    if not match:
        return None
    one, other = filter(None, match.groups())
    return one, other


def _with_names_found(grid: Grid) -> Grid:
    """With the names across the top as its header, and those down the side as `named`."""
    if grid.named or grid.array is not None:
        return grid
    body = _below_header(grid if grid.listed else without_empty_columns(grid))
    if body.spaced and any(is_word(cell) and not _is_struck(cell) for cell in body.column(1)):
        body = body.mapped(with_words_joined)
    side = [row[0] if row else "" for row in body.rows]
    headed = set(map(fold, side)) <= set(map(fold, body.header or ()))
    diagonal = (row[at + 1 : at + 2] in (["0"], ["1"]) for at, row in enumerate(body.rows))
    numbered = len(side) > 2 and side[0] == "1" and is_serial(side) and all(diagonal)
    # R prints a triangle under 1, 2, ... and beside 2, 3, ...
    numbered = numbered or (bool(body.header) and is_serial(["1", *side]))
    return replace(body, named=all(map(is_word, side)) or headed or numbered)


def _below_header(grid: Grid) -> Grid:
    above = list(takewhile(_has_no_values, grid.rows[: min(len(grid) - 1, 20)]))
    top = len(above)
    heads = [filled(row) for row in above if len(filled(row)) >= max(2, len(grid) - top)]
    if heads:
        # A triangle with no diagonal starts with a name alone.
        lone = len(filled(above[-1])) == 1 and above[-1][0] in heads[-1]
        return replace(grid.between(top - lone), header=heads[-1])
    for row in above:
        grid.leave_out(row)
    body = grid.between(top)
    if not body.listed and _is_numbered(filled(body.rows[0]), body.between(1)):
        return replace(body.between(1), header=filled(body.rows[0]))
    return body


def _has_no_values(row: Row) -> bool:
    if re.match(r"(?i)table\b", " ".join(row[:1])):
        return True
    struck = len(filled(row)) == 2 and _is_struck(row[1]) and bool(row[0])
    return any(map(is_word, row)) and not any(map(is_number, row)) and not struck


def _is_numbered(first: Row, rest: Grid) -> bool:
    """Whether the first row holds a number for each of the others, as its name."""
    names = first[1:] if first and is_word(first[0]) else first
    if not 1 < len(names) == len(rest) == len(set(names)):
        return False
    return is_serial(names) or names == [row[0] for row in rest.rows if row]


def _is_struck(cell: str) -> bool:
    """Whether a cell is crossed out, as those of the diagonal often are."""
    return fold(cell) in ("x", "*", "×", "∞", "inf") or (is_gap(cell) and cell != "?")


def _values(grid: Grid, at: int, mark: str | None) -> Floats:
    """A row's cells, with NaN for each that is empty or struck out."""
    cells = grid.rows[at][grid.named :]
    if (values := plain_numbers(cells, mark)) is not None:
        return values
    used = [
        n for n, cell in enumerate(cells) if cell and (cell[0].isdigit() or not _is_struck(cell))
    ]
    as_column = Grid([[cells[n]] for n in used], [grid.places[at]] * len(used), "flat")
    column = Columns(as_column, 1, [0], Style(mark))
    values = np.full(len(cells), np.nan)
    values[used] = column.numbers(0)
    column.check()
    return values


def _checked(found: Proximities, places: list[Place]) -> Proximities:
    """Symmetric; and if of distances, never negative and 0 on the diagonal."""
    names, values = found.names, _with_both_halves(found.values)
    for i, j in np.argwhere(np.abs(values - values.T) > 1e-9 * np.abs(values))[:1]:
        cause = (
            f"the matrix is not symmetric: {names[i]} to {names[j]} is {values[i, j]:.12g}, "
            f"but {names[j]} to {names[i]} is {values[j, i]:.12g}."
        )
        fix = "Correct one of them, or give only one triangle."
        raise Refusal(cause, fix, places[max(i, j)])
    values = np.maximum(values, values.T)
    if found.similarity and values.max() > 1 and not values.diagonal().any():
        fix = "If these are distances, put them under `matrix`."
        raise Refusal("each point's similarity to itself is 0.", fix, places[0])
    if not found.similarity:
        _check_distances(names, values, places)
        np.fill_diagonal(values, 0)
    return found._replace(values=values)


def _with_both_halves(values: Floats) -> Floats:
    """Zeros may fill the half that was left out."""
    upper, lower = np.triu(values, 1), np.tril(values, -1)
    return values + (upper + lower).T if len(values) > 2 and upper.any() != lower.any() else values


def _check_distances(names: Sequence[str], values: Floats, places: list[Place]) -> None:
    for i, j in np.argwhere(values < -1e-12 * values.max())[:1]:
        cause = f"the distance from {names[i]} to {names[j]} is negative: {values[i, j]:g}."
        raise Refusal(cause, "A distance is 0 or more.", places[max(i, j)])
    # A program's rounding can leave a trace on the diagonal.
    for i in np.flatnonzero(values.diagonal() > 1e-7 * values.max())[:1].tolist():
        cause = f"the distance from {names[i]} to itself is {values[i, i]:g}, not 0."
        fix = "Give the diagonal as 0. Similarities go under `similarity`, not `matrix`."
        raise Refusal(cause, fix, places[i])
