"""Points that are read beside the data, such as queries and centroids."""

from dataclasses import replace

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.prose import counted

from ..cells import is_number, is_query, is_word, label_key, same_unit
from ..data import Data
from ..limits import MOST_ROWS
from ..lookup import Lookup
from ..nodes import Scalar
from ..refusal import Refusal, listed, quoted
from ..scalars import canonical
from .columns import Columns
from .grid import Grid, Row


def read_points(grid: Grid, key: str, data: Data, mark: str | None) -> Floats:
    """Each row of the grid is a point's coordinates, or the name of a row of the data."""
    grid.check_size(MOST_ROWS)
    grid = _by_heading(_with_one_point_a_row(grid, key, data), data)
    lookup = Lookup(data.names, data.points)
    rows = [_row_named(grid, at, key, data, lookup) for at in range(len(grid))]
    points = data.points[[row or 0 for row in rows]]
    if typed := [at for at, row in enumerate(rows) if row is None]:
        points[typed] = _coordinates(grid.only(typed), key, data, mark)
    return points


def _with_one_point_a_row(grid: Grid, key: str, data: Data) -> Grid:
    if not grid.listed:
        from .margins import body_of

        headed = set(map(canonical, grid.rows[0])) & set(map(canonical, data.features))
        return body_of(
            grid, True if headed else False if data.categories else None, bool(data.categories)
        )
    if grid.named and grid.width == 2 and _columns_for(grid.column(0), data):
        return Grid([[row[1] for row in grid.rows]], grid.places[:1], "list", grid.column(0))
    if grid.form != "flat" or len(data.features) == 1:
        return grid
    cells = [row[0] for row in grid.rows]
    if data.spelt and max(map(len, cells)) > 1:
        return grid
    lookup = Lookup(data.names, None)
    names = [_may_be_name(cell, key) and lookup.named(Scalar(cell)) is not None for cell in cells]
    mistyped = not data.categories and not any(map(is_number, cells))
    return grid if all(names) or mistyped else grid.as_one_row()


def _columns_for(headings: Row, data: Data) -> list[int]:
    """Where each feature is among the headings, if all are."""
    known = [canonical(heading.split("(")[0]) for heading in headings]
    wanted = [canonical(feature.split("(")[0]) for feature in data.features]
    if len(set(wanted)) < len(wanted):
        return []
    if wanted == ["x1", "x2", "x3"][: len(wanted)] and known == ["x", "y", "z"][: len(wanted)]:
        return list(range(len(wanted)))
    found = all(known.count(name) == 1 for name in wanted)
    return [known.index(name) for name in wanted] if found and len(known) < len(wanted) + 20 else []


def _by_heading(grid: Grid, data: Data) -> Grid:
    order = _columns_for(grid.header or [], data)
    if not order or any(len(row) <= max(order) for row in grid.rows):
        return grid
    return replace(grid.mapped(lambda row: [row[at] for at in order]), named=False)


def _may_be_name(cell: str, key: str) -> bool:
    """A query is a new point, so its numbers are values even if rows are named 1, 2, 3."""
    return key != "query" or not is_number(cell)


def _row_named(grid: Grid, at: int, key: str, data: Data, lookup: Lookup) -> int | None:
    cells = grid.rows[at][grid.named :]
    if len(cells) != 1 or not _may_be_name(cells[0], key):
        return None
    if is_number(cells[0]) and (
        not data.named or (grid.form != "flat" and len(data.features) == 1)
    ):
        return None
    name = Scalar(cells[0], grid.place(at, int(grid.named)))
    if is_word(name.text) and not data.categories:
        return lookup.row(name)
    return lookup.named(name)


def _coordinates(grid: Grid, key: str, data: Data, mark: str | None) -> Floats:
    width, named = len(data.features), grid.named
    grid = replace(grid.mapped(lambda row: _bare(row[named:], data)), named=False)
    if data.spelt and all(len(row) == 1 for row in grid.rows):
        grid = grid.spelt_out(0, width)
    for at, row in enumerate(grid.rows):
        if len(row) != width:
            cause = (
                f"a point in `{key}` has {counted(len(row), 'value')}, but the data has "
                f"{counted(width, 'feature')}: {listed(data.features)}."
            )
            fix = "Give one value for each."
            if data.target and len(row) == width + 1:
                fix += f" The data's column {quoted(data.target)} is what is predicted."
            raise Refusal(cause, fix, grid.place(at))
    columns = Columns(grid, width, [n for n in range(width) if n not in data.categories], mark)
    found = [
        _codes(columns, n, data) if n in data.categories else columns.numbers(n)
        for n in range(width)
    ]
    columns.check()
    _check_units(columns, data)
    return np.column_stack(found)


def _check_units(columns: Columns, data: Data) -> None:
    """Units are dropped, never converted, so 1.7 m must not pass beside 167 cm."""
    for at, feature in enumerate(data.features):
        usual = data.units.get(feature, "")
        if not same_unit(columns.units.get(at, ""), usual):
            cause = f"{quoted(columns.texts(at)[0])} is not in the unit of the data's {feature}."
            fix = f"Write it in {'K' if usual.endswith('k') else usual}, as the data does."
            raise Refusal(cause, fix if usual else "Write it in full.", columns.grid.place(0, at))


def _bare(row: Row, data: Data) -> Row:
    """Without a name before it, or a `?` where its class would be."""
    width = len(data.features)
    if len(row) > width and (is_query(row[-1]) or not row[-1]):
        row = row[:-1]
    known = map(label_key, data.categories.get(0, ()))
    if len(row) == width + 1 and is_word(row[0]) and label_key(row[0]) not in known:
        row = row[1:]
    return row


def _codes(columns: Columns, at: int, data: Data) -> Floats:
    labels = data.categories[at]
    known = len(labels)
    codes = columns.codes(at, labels)
    for label in () if data.spelt else labels[known : known + 3]:
        data.notes.append(f"No row has {label} for {data.features[at]}, so it matches none.")
    return codes
