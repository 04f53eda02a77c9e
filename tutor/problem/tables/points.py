"""Points that are read beside the data, such as queries, by the rules of the data's columns."""

from dataclasses import replace

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.prose import counted

from .. import cells
from ..ambiguity import either
from ..cells import Style, is_number, is_query, is_word, label_key, same_unit
from ..data import Data, numbered
from ..limits import MOST_ROWS
from ..nodes import Scalar
from ..refusal import Refusal, listed, quoted
from ..scalars import canonical
from .columns import Columns
from .grid import Grid, Row
from .headings import without_unit
from .lookup import Lookup

# A value this many times beyond a column's range is on another scale.
_FAR = 10


def read_points(grid: Grid, key: str, data: Data) -> Floats:
    """Each row of the grid is a point's coordinates, or the name of a row of the data."""
    grid.check_size(MOST_ROWS)
    grid = _with_one_point_a_row(_with_commas_in_numbers(grid, key, data), key, data)
    grid = _by_heading(grid, key, data)
    lookup = Lookup(data.names, data.points)
    rows = [_row_named(grid, at, key, data, lookup) for at in range(len(grid))]
    points = data.points[[row or 0 for row in rows]]  # Those that name no row are filled in below.
    if typed := [at for at, row in enumerate(rows) if row is None]:
        points[typed] = _coordinates(grid.only(typed), key, data)
    return points


def _with_commas_in_numbers(grid: Grid, key: str, data: Data) -> Grid:
    """A list is split at every comma, but `88,500` or `6,5` may be one number, as in the data."""
    if not grid.listed or data.spelt or grid.is_large:
        return grid
    width, flat = len(data.features), grid.form == "flat"
    split = grid.as_one_row() if flat else grid
    rows = [_rejoined(r, place.source, data.style) for r, place in zip(split.rows, split.places)]
    if rows == list(split.rows):
        return grid
    doubtful = next((cell for cell in rows[0] if "," in cell), "")
    if data.style.decimal != "comma":
        rows = [[cell.replace(",", "") for cell in row] for row in rows]
    if width > 1 or not flat:
        fits = all(len(row) - grid.named == width for row in rows)
        return replace(split, rows=rows, lines=()) if fits else grid
    # On a line any count of values fits, so only their sizes can tell.
    apart, whole = split.rows[0], rows[0]
    if data.style.decimal != "comma":
        if _are_near(whole, data) == _are_near(apart, data):
            ways = {
                ", ".join(whole): "the comma marks thousands",
                ", ".join(apart): "it separates two numbers",
            }
            raise either(
                f"{quoted(doubtful)} could be one number or two.", key, ways, grid.place(0)
            )
        if _are_near(apart, data):
            return grid
    return Grid([[cell] for cell in whole], [grid.places[0]] * len(whole), "flat", notes=grid.notes)


def _rejoined(row: Row, line: str, style: Style) -> Row:
    """Cells that read as one number, and stand in the line with only commas between them."""
    found, at = [], 0
    while at < len(row):
        runs = (",".join(row[at : at + count]) for count in (5, 4, 3, 2))
        found.append(next((r for r in runs if r in line and cells.read(r, style.decimal)), row[at]))
        at += 1 if found[-1] == row[at] else found[-1].count(",") + 1
    return found


def _are_near(texts: Row, data: Data) -> bool:
    values = (cells.value_of(text, data.style.decimal) for text in texts)
    return all(_is_near(value, data.points[:, 0]) for value in values)


def _is_near(value: float, column: Floats) -> bool:
    sizes = np.abs(column)
    return bool(sizes.min() / _FAR <= abs(value) <= sizes.max() * _FAR)


def _with_one_point_a_row(grid: Grid, key: str, data: Data) -> Grid:
    if not grid.listed:
        from .body import body_of

        headed = set(map(canonical, grid.rows[0])) & set(map(canonical, data.features))
        worded = bool(data.categories) or data.style.bits
        if headed or worded:
            return body_of(grid, bool(headed), worded)
        return body_of(grid, None)
    if grid.named and grid.width == 2 and _are_features(grid, data):
        values = [[row[1] for row in grid.rows]]
        return Grid(values, grid.places[:1], "list", grid.column(0), notes=grid.notes)
    if grid.form != "flat" or (len(data.features) == 1 and not _is_one_point(grid, key)):
        return grid
    texts = [row[0] for row in grid.rows]
    if data.spelt and max(map(len, texts)) > 1:
        return grid
    lookup = Lookup(data.names, None)
    names = [_may_be_name(text, key) and lookup.named(Scalar(text)) is not None for text in texts]
    mistyped = not (data.categories or data.style.bits or any(map(is_number, texts)))
    return grid if all(names) or mistyped else grid.as_one_row()


def _is_one_point(grid: Grid, key: str) -> bool:
    """A query of `(2, 5)` is not two points on a line."""
    place = grid.places[0]
    return key == "query" and place.source[: place.column].rstrip().endswith("(")


def _are_features(grid: Grid, data: Data) -> bool:
    """`h = 170, w = 57` is one point, where `A = 3, B = 5` may be two on a line."""
    if len(data.features) == 1:
        return _matches(data.features[0], grid.column(0)) != []
    lookup = Lookup(data.names, None)
    rows = (is_word(text) and lookup.named(Scalar(text)) is not None for text in grid.column(1))
    return not data.spelt and not all(rows)


def _matches(feature: str, names: Row) -> list[int]:
    """The names that mean this feature: the same, or else one that is short for the other."""
    wanted, *known = (without_unit(name) or name for name in (feature, *names))
    same = [at for at, name in enumerate(names) if canonical(name) == canonical(feature)]
    same = same or [at for at, name in enumerate(known) if name == wanted]
    return same or [
        at for at, name in enumerate(known) if name and _shortens(*sorted((name, wanted), key=len))
    ]


def _shortens(short: str, long: str) -> bool:
    """`ht` and `height` are both short for `heightcm`."""
    rest = iter(long)
    return short[:1] == long[:1] and all(letter in rest for letter in short)


def _by_heading(grid: Grid, key: str, data: Data) -> Grid:
    """Where the values have names, those say which is which."""
    names = grid.header or []
    if not any(names) or any(len(row) < len(names) for row in grid.sample):
        return grid
    found = [_matches(feature, names) for feature in data.features]
    order = [places[0] for places in found if len(places) == 1]
    if len(set(order)) < len(found):
        order = _by_position(grid, key, data, any(found))
    for at, name in enumerate(names):
        said = [cell for cell in grid.column(at) if cell and not is_query(cell)]
        if at not in order and name and said and not (at == 0 and is_word(said[0])):
            grid.notes.append(f"{quoted(name)} in `{key}` is left out: it is not a feature.")
    return replace(grid.mapped(lambda row: [row[at] for at in order]), named=False, header=None)


def _by_position(grid: Grid, key: str, data: Data, some_match: bool) -> list[int]:
    """x, y and z, or x1, x2, ... mean places. Any names will do for columns that have none."""
    names = [canonical(name) for name in grid.header or []]
    width = len(data.features)
    for series in (list("xyz"), numbered("x", width)):
        if len(series) >= width and set(series[:width]) <= set(names):
            return [names.index(name) for name in series[:width]]
    values = [at for at, name in enumerate(names) if name and not is_query(grid.rows[0][at])]
    if not some_match and len(values) == width and (width == 1 or not data.headed):
        return values
    cause = f"`{key}` has {listed(filter(None, grid.header or []))}, but the data's features are "
    fix = "Use these names, or give the data its own with `columns`."
    raise Refusal(f"{cause}{listed(data.features)}.", fix, grid.place(0))


def _may_be_name(cell: str, key: str) -> bool:
    """A query is a new point, so its numbers are values even if rows are named 1, 2, 3."""
    return key != "query" or not is_number(cell)


def _row_named(grid: Grid, at: int, key: str, data: Data, lookup: Lookup) -> int | None:
    texts = grid.rows[at][grid.named :]
    if len(texts) > 1 and is_word(texts[0]):
        return lookup.named(Scalar(" ".join(texts)))
    if len(texts) != 1 or not _may_be_name(texts[0], key):
        return None
    is_coordinate = not data.named or (grid.form != "flat" and len(data.features) == 1)
    if is_number(texts[0]) and is_coordinate:
        return None
    name = Scalar(texts[0], grid.place(at, int(grid.named)))
    if is_word(name.text) and not data.categories:
        return lookup.row(name)
    return lookup.named(name)


def _coordinates(grid: Grid, key: str, data: Data) -> Floats:
    width, named = len(data.features), grid.named
    grid = replace(grid.mapped(lambda row: _bare(row[named:], data)), named=False)
    if data.spelt and all(len(row) == 1 for row in grid.rows):
        grid = grid.spelt_out(0, width)
    if data.style.slash == "pair":
        grid = grid.mapped(lambda row: [part for cell in row for part in cells.slashed(cell)])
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
    numeric = [n for n in range(width) if n not in data.categories]
    columns = Columns(grid, width, numeric, data.style)
    found = [
        _codes(columns, n, data) if n in data.categories else columns.numbers(n)
        for n in range(width)
    ]
    columns.check()
    for at in numeric:
        _check_unit(columns, at, found[at], data)
    return np.column_stack(found)


def _check_unit(columns: Columns, at: int, values: Floats, data: Data) -> None:
    """Units are dropped, never converted, so 1.7 m must not pass beside 167 cm."""
    feature, column = data.features[at], data.points[:, at]
    usual, unit = data.units.get(feature, ""), columns.units.get(at, "")
    # Where only one of them has a unit, the sizes must agree.
    unsure = bool(usual) != bool(unit) and (bool(unit) or usual == "%") and values[0] != 0
    if same_unit(unit, usual) and (not unsure or _is_near(values[0], column)):
        return
    cause = f"{quoted(columns.texts(at)[0])} is not in the unit of the data's {feature}."
    fix = f"Write it in {'K' if usual.endswith('k') else usual}, as the data does."
    fix = fix if usual else f"Write it as the data does, which has values like {column[0]:g}."
    raise Refusal(cause, fix, columns.grid.place(0, at))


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
    columns.grid.notes += data.notes_on_new_labels(at, known)
    return codes
