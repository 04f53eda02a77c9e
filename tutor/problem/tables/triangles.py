"""A full square from the part of a matrix that was given.

`own` is a point's value with itself: 0 for distances, and 1 for similarities.
"""

import re
from collections.abc import Sequence

import numpy as np

from tutor.working.arrays import Bools, Floats
from tutor.working.prose import counted

from ..data import numbered
from ..refusal import Refusal, listed
from ..scalars import fold
from .grid import Grid

Named = tuple[Sequence[str], Floats]


def by_name(grid: Grid, rows: list[Floats], own: float) -> Named:
    """`a: {b: 9, c: 3}`"""
    side, top = [row[0] for row in grid.rows], (grid.header or [])[1:]
    known = set(map(fold, side))
    others = [name for name in top if fold(name) not in known]
    lower = np.isnan(rows[0]).sum() > np.isnan(rows[-1]).sum()
    names = [*others, *side] if lower else [*side, *others]
    index = {fold(name): at for at, name in enumerate(names)}
    values = np.full((len(names), len(names)), np.nan)
    values[np.ix_([index[fold(n)] for n in side], [index[fold(n)] for n in top])] = rows
    values = _completed(values, own)
    for i, j in np.argwhere(np.isnan(values))[:1]:
        cause = f"there is no value for {names[i]} and {names[j]}."
        raise Refusal(cause, "Give one for every pair.", grid.place(0))
    return names, values


def by_shape(grid: Grid, cells: list[Floats], own: float) -> Named:
    """The lengths of the rows tell which part they are."""
    rows = [row[~np.isnan(row)] for row in cells]
    shape = _shape(grid, cells, [len(row) for row in rows])
    lacks = shape in ("lower", "upper") and _lacks_diagonal(grid, rows, shape, own)
    size = len(rows) + lacks
    values = np.full((size, size), np.nan)
    values[_part(shape, size, lacks)] = np.concatenate(rows)
    names = _names(grid, size, shape)
    return names, _completed(_in_order(grid, names, values, shape), own)


def _completed(values: Floats, own: float) -> Floats:
    values = np.where(np.isnan(values), values.T, values)
    np.fill_diagonal(values, np.nan_to_num(values.diagonal(), nan=own))
    return values


def _shape(grid: Grid, cells: list[Floats], lengths: list[int]) -> str:
    """`below` and `above` have no diagonal, and so one empty row. `hollow` is both of them."""
    count, steps = len(cells), np.arange(len(cells))
    shapes = {"lower": steps + 1, "upper": count - steps, "full": np.full(count, count)}
    shapes |= {"below": steps, "above": count - steps - 1}
    if all(np.isnan(row[at : at + 1]).all() for at, row in enumerate(cells)):
        shapes["hollow"] = np.full(count, count - 1)
    square = len(set(lengths)) == 1 and lengths[0] not in (0, 1, count - ("hollow" in shapes))
    shape = "full" if square else min(shapes, key=lambda name: int((shapes[name] != lengths).sum()))
    for at in np.flatnonzero(shapes[shape] != lengths)[:1].tolist():
        form = "a square matrix" if shape in ("full", "hollow") else "a triangle"
        cause = (
            f"this row has {counted(lengths[at], 'value')}, but in {form} of "
            f"{counted(count, 'row')} it would have {shapes[shape][at]}."
        )
        fix = "Give the whole matrix, or one triangle. Coordinates go under `data`."
        raise Refusal(cause, fix, grid.place(at))
    return shape


def _part(shape: str, size: int, lacks_diagonal: bool) -> Bools:
    strict = lacks_diagonal or shape in ("below", "above", "hollow")
    lower: Bools = np.tri(size, k=-strict, dtype=bool)
    if shape in ("full", "hollow"):
        return lower | lower.T
    return lower if shape in ("lower", "below") else lower.T


def _lacks_diagonal(grid: Grid, rows: list[Floats], shape: str, own: float) -> bool:
    """Whether a triangle leaves out each point's value with itself, and so has one more point."""
    side = [fold(row[0]) for row in grid.rows] if grid.named else []
    top = [fold(name) for name in grid.header or ()]
    if side and (top == side or (shape == "upper" and top[1:] == side)):
        return False
    ends = [row[-1 if shape == "lower" else 0] for row in rows]
    # Nothing is more like a point than itself, whatever the scale.
    greatest = all((row[row != end] < end).all() for row, end in zip(rows, ends))
    if len(rows) > 2 and len(set(ends)) == 1 and greatest and len(np.unique(np.hstack(rows))) > 1:
        return False
    return 2 * int(np.isin(ends, (0, own)).sum()) <= len(ends)


def _names(grid: Grid, size: int, shape: str) -> Sequence[str]:
    side, top = [row[0] for row in grid.rows] if grid.named else [], grid.header or []
    if len(side) == size:
        return side
    if not side:
        return top[-size:] if len(top) >= size else numbered("P", size)
    first, known = shape == "lower", set(map(fold, side))
    others = [name for name in top[-size:] if fold(name) not in known]
    name = others[-1] if others else _neighbour(side[0 if first else -1], -1 if first else 1)
    if not name:
        cause = f"this triangle has no diagonal, so it has one point besides {listed(side)}."
        raise Refusal(cause, "Add the diagonal, with a row for every point.", grid.place(0))
    return [name, *side] if first else [*side, name]


def _neighbour(name: str, step: int) -> str:
    """P1 before P2, or e after d."""
    if match := re.fullmatch(r"(\D*)(\d{1,6})", name):
        return f"{match[1]}{int(match[2]) + step}" if int(match[2]) + step > 0 else ""
    other = chr(ord(name) + step) if len(name) == 1 and name.isalpha() else ""
    return other if other.isalpha() else ""


def _in_order(grid: Grid, names: Sequence[str], values: Floats, shape: str) -> Floats:
    """With the columns in the order of the rows."""
    side, top = list(map(fold, names)), list(map(fold, (grid.header or [])[-len(names) :]))
    if top == side or sorted(top) != sorted(side):
        return values
    if shape != "full":
        cause = "the names across the top are not in the order of those down the side."
        raise Refusal(cause, "Use one order.", grid.place(0))
    return values[:, np.argsort(top)[np.argsort(np.argsort(side))]]
