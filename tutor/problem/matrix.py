"""A matrix of distances or similarities: full, or either triangle."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.prose import counted

from .cells import decimal_mark, is_gap, is_number, is_word
from .columns import Columns, plain_numbers
from .data import Proximities, numbered
from .grid import Grid, Row, filled
from .margins import without_empty_columns
from .refusal import Refusal, listed, quoted
from .scalars import fold


def read_matrix(
    grid: Grid, similarity: bool, mark: str | None, most: int, checked: bool
) -> Proximities:
    grid = _with_names_found(grid)
    grid.check_size(most)
    mark = mark or decimal_mark(c for row in grid.sample for c in row if "," in c) or "either"
    rows = [_values(grid, at, mark) for at in range(len(grid))]
    own = float(similarity)
    if grid.listed and grid.header and grid.named and not grid.lines:
        names, values = _by_name(grid, rows, own)
    else:
        names, values = _by_shape(grid, rows, own)
    if len(set(map(fold, names))) < len(names):
        name = next(name for at, name in enumerate(names) if fold(name) in map(fold, names[:at]))
        raise Refusal(
            f"two rows are called {quoted(name)}.",
            "Give each row a name of its own.",
            grid.place(len(grid) - 1),
        )
    found = Proximities(names, values, similarity)
    return _checked(found, grid) if checked else found


def _with_names_found(grid: Grid) -> Grid:
    """With the names across the top as its header, and those down the side as `named`."""
    if grid.named or grid.array is not None:
        return grid
    if not grid.listed:
        grid = without_empty_columns(grid)
    top = 0
    while top < min(len(grid) - 1, 20) and _is_above(grid.rows[top], grid.rows[top + 1]):
        top += 1
    heads = [row for row in grid.rows[:top] if len(filled(row)) >= max(2, len(grid) - top)]
    header = filled(heads[-1]) if heads else None
    # A strict lower triangle starts with a name alone.
    lone = (
        top and len(filled(grid.rows[top - 1])) == 1 and header and grid.rows[top - 1][0] in header
    )
    body = grid.between(top - bool(lone))
    side = [row[0] if row else "" for row in body.rows]
    if not header and _is_numbered(filled(body.rows[0]), side[1:], body):
        header, body, side = filled(body.rows[0]), body.between(1), side[1:]
    named = all(map(is_word, side)) or (bool(header) and _are_among(side, header or []))
    counts = side == [str(n + 1) for n in range(len(side))] and len(side) > 2
    counts = counts and all(
        len(row) > at + 1 and row[at + 1] in ("0", "1") for at, row in enumerate(body.rows)
    )
    return replace(body, header=header, named=named or counts)


def _is_above(row: Row, below: Row) -> bool:
    caption = re.match(r"(?i)table\b", " ".join(row))
    return bool(caption) or (
        any(map(is_word, row)) and not any(map(is_number, row)) and not any(map(_is_dash, row[1:]))
    )


def _is_numbered(first: Row, side: Row, body: Grid) -> bool:
    """Whether the first row repeats the numbers down the side, as names."""
    return (
        len(side) > 1
        and first[-len(side) :] == side
        and len(set(side)) == len(side)
        and (len(first) == len(side) or is_word(first[0]))
        and (not body.listed or is_word(first[0]))
    )


def _are_among(names: Row, header: Row) -> bool:
    return set(map(fold, names)) <= set(map(fold, header))


def _is_dash(cell: str) -> bool:
    return cell != "" and (fold(cell) in ("*", "×", "∞", "inf") or (is_gap(cell) and cell != "?"))


def _values(grid: Grid, at: int, mark: str) -> Floats:
    """A row's cells, with NaN for each that is empty or struck out."""
    cells = grid.rows[at][grid.named :]
    values = plain_numbers(cells, mark)
    if values is not None:
        return values
    used = [n for n, cell in enumerate(cells) if cell and not _is_dash(cell) and cell not in "xX"]
    values = np.full(len(cells), np.nan)
    found = plain_numbers([cells[n] for n in used], mark)
    if found is None:
        places = [grid.place(at, n + grid.named) for n in used[:200]]
        places += [grid.place(at)] * (len(used) - len(places))
        column = Columns(Grid([[cells[n]] for n in used], places, "flat"), 1, [0], mark)
        found = column.numbers(0)
        column.check()
    values[used] = found
    return values


def _by_name(grid: Grid, rows: list[Floats], own: float) -> tuple[Sequence[str], Floats]:
    """`a: {b: 9, c: 3}`"""
    side, top = [row[0] for row in grid.rows], (grid.header or [])[1:]
    extra = [name for name in top if fold(name) not in map(fold, side)]
    names = (
        [*extra, *side]
        if extra and np.isnan(rows[0]).sum() > np.isnan(rows[-1]).sum()
        else [*side, *extra]
    )
    index = {fold(name): at for at, name in enumerate(names)}
    values = np.full((len(names), len(names)), np.nan)
    values[np.ix_([index[fold(n)] for n in side], [index[fold(n)] for n in top])] = rows
    values = _completed(values, own)
    for i, j in np.argwhere(np.isnan(values))[:1]:
        raise Refusal(
            f"there is no value for {names[i]} and {names[j]}.",
            "Give one for every pair.",
            grid.place(0),
        )
    return names, values


def _completed(values: Floats, own: float) -> Floats:
    values = np.where(np.isnan(values), values.T, values)
    np.fill_diagonal(values, np.nan_to_num(values.diagonal(), nan=own))
    return values


def _by_shape(grid: Grid, cells: list[Floats], own: float) -> tuple[Sequence[str], Floats]:
    rows = [row[~np.isnan(row)] for row in cells]
    count, lengths = len(rows), np.array([len(row) for row in rows])
    steps = np.arange(count)
    shapes = {
        "full": np.full(count, count),
        "lower": steps + 1,
        "upper": count - steps,
        "below": steps,
        "above": count - steps - 1,
    }
    if all(len(row) > at and np.isnan(row[at]) for at, row in enumerate(cells[:-1])):
        shapes["hollow"] = np.full(count, count - 1)
    shape = min(shapes, key=lambda name: int((shapes[name] != lengths).sum()))
    for at in np.flatnonzero(shapes[shape] != lengths)[:1]:
        form = "a square matrix" if shape in ("full", "hollow") else "a triangle"
        cause = (
            f"this row has {counted(lengths[at], 'value')}, but in {form} of "
            f"{counted(count, 'row')} it would have {shapes[shape][at]}."
        )
        raise Refusal(
            cause,
            "Give the whole matrix, or one triangle. Coordinates go under `data`.",
            grid.place(at),
        )
    if count == 1 and rows[0].size and rows[0][0] != own:
        shape = "lower"
    lacks = shape in ("lower", "upper") and _lacks_diagonal(grid, rows, shape, own)
    size = count + lacks
    inside = np.tri(size, k=-1 if lacks or shape in ("below", "above") else 0, dtype=bool)
    masks = {
        "full": inside | inside.T,
        "hollow": ~np.eye(size, dtype=bool),
        "upper": inside.T,
        "above": inside.T,
    }
    values = np.full((size, size), np.nan)
    values[masks.get(shape, inside)] = np.concatenate(rows)
    names = _names(grid, size, shape)
    top = [fold(name) for name in (grid.header or [])[-size:]]
    if grid.named and sorted(top) == sorted(map(fold, names)) and top != list(map(fold, names)):
        if shape != "full":
            raise Refusal(
                "the names across the top are not in the order of those down the side.",
                "Use one order.",
                grid.place(0),
            )
        values = values[:, [top.index(fold(name)) for name in names]]
    return names, _completed(values, own)


def _lacks_diagonal(grid: Grid, rows: list[Floats], shape: str, own: float) -> bool:
    """Whether a triangle leaves out each point's value with itself, and so has one more point."""
    ends = np.array([row[-1 if shape == "lower" else 0] for row in rows])
    if grid.named and grid.header and _are_among([row[0] for row in grid.rows], grid.header):
        side = {fold(row[0]) for row in grid.rows}
        if {fold(name) for name in grid.header[-len(rows) :]} == side and (
            shape == "upper" or len(grid.header) == len(rows)
        ):
            return False
    return 2 * int(np.isin(ends, (0, own)).sum()) <= len(ends)


def _names(grid: Grid, size: int, shape: str) -> Sequence[str]:
    side, top = [row[0] for row in grid.rows] if grid.named else [], grid.header or []
    if len(side) == size:
        return side
    if not side:
        return top[-size:] if len(top) >= size else numbered("P", size)
    first = shape == "lower"
    others = [name for name in top[-size:] if fold(name) not in map(fold, side)]
    name = others[-1] if others else _neighbour(side[0 if first else -1], -1 if first else 1)
    if not name:
        cause = f"this triangle has no diagonal, so it is of {size} points, but only {listed(side)} are named."
        raise Refusal(cause, "Add the diagonal, with a row for every point.", grid.place(0))
    return [name, *side] if first else [*side, name]


def _neighbour(name: str, step: int) -> str:
    """P1 before P2, or e after d."""
    if match := re.fullmatch(r"(\D*)(\d{1,6})", name):
        return f"{match[1]}{int(match[2]) + step}" if int(match[2]) + step > 0 else ""
    other = chr(ord(name) + step) if len(name) == 1 and name.isalpha() else ""
    return other if other.isalpha() else ""


def _checked(found: Proximities, grid: Grid) -> Proximities:
    names, values, similarity = found
    upper = np.triu(values, 1).any()
    if len(values) > 2 and upper != np.tril(values, -1).any():
        # Zeros fill the half that was left out.
        values = values + (np.triu(values, 1) if upper else np.tril(values, -1)).T

    def refusal(row: int, cause: str, fix: str) -> Refusal:
        return Refusal(cause, fix, grid.place(max(0, row - (len(names) - len(grid)))))

    for i, j in np.argwhere(np.abs(values - values.T) > 1e-9 * np.abs(values))[:1]:
        cause = (
            f"the matrix is not symmetric: {names[i]} to {names[j]} is {values[i, j]:.12g}, "
            f"but {names[j]} to {names[i]} is {values[j, i]:.12g}."
        )
        raise refusal(max(i, j), cause, "Correct one of them, or give only one triangle.")
    if similarity and len(values) > 1 and not values.diagonal().any() and values.max() > 1:
        raise refusal(
            0,
            "each point's similarity to itself is 0.",
            "If these are distances, put them under `matrix`.",
        )
    for i in () if similarity else np.flatnonzero(values.diagonal() > 1e-7 * values.max())[:1]:
        cause = f"the distance from {names[i]} to itself is {values[i, i]:g}, not 0."
        raise refusal(i, cause, "Correct it. Similarities go under `similarity`, not `matrix`.")
    for i, j in () if similarity else np.argwhere(values < 0)[:1]:
        cause = f"the distance from {names[i]} to {names[j]} is negative: {values[i, j]:g}."
        raise refusal(max(i, j), cause, "A distance is 0 or more.")
    values = np.maximum(values, values.T)
    if not similarity:
        np.fill_diagonal(values, 0)
    return Proximities(names, values, similarity)
