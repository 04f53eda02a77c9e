"""The one path from a grid to the data."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from tutor.working.arrays import Floats

from .. import keys
from ..cells import are_numbers, is_gap, is_query, is_word
from ..checked import CheckedKeys
from ..data import Data, numbered
from ..nodes import Node, Scalar
from ..refusal import Fault
from ..scalars import fold
from .columns import Columns
from .forms import grid_of
from .grid import Grid
from .headings import unit_of
from .plausible import check_is_points, check_not_distances, check_thousands
from .roles import Roles
from .wanted import Wanted

if TYPE_CHECKING:
    from .body import Hints


def read_data(given: CheckedKeys, wanted: Wanted) -> Data:
    if keys.POSITIVE in given or keys.NEGATIVE in given:
        from .sides import both_sides

        grid, wanted = both_sides(given), wanted._replace(target="class")
    else:
        grid = _body(given, wanted)
        check_is_points(grid, given, wanted)
    grid = replace(grid, notes=given.notes)
    grid.check_size(wanted.most)
    roles = Roles(grid, given, wanted)
    spelt = _is_spelt(grid, roles, wanted)
    numeric = [] if spelt else _numeric(grid, roles, wanted)
    style = given.style._replace(bits=wanted.bits)
    columns = Columns(grid, roles.width, numeric, style)
    names = None if roles.names is None else columns.names(roles.names, keys.ID in given)
    data = Data(names or numbered("P", len(grid)), bool(names), [], np.empty(0), spelt=spelt)
    data.headed = any(roles.headings[at] for at in roles.features) or (
        bool(grid.header) and not grid.listed
    )
    shows_mark = any(re.search(r"\d[.,]\d", cell) for at in numeric for cell in grid.column(at))
    data.style = style._replace(decimal=columns.mark) if shows_mark else style
    if spelt:
        _spell(data, grid.spelt_out(roles.features[0]), wanted)
    else:
        data.features = [roles.headings[at] or f"x{n}" for n, at in enumerate(roles.features, 1)]
        data.points = _points(columns, roles.features, data, wanted)
        units = (columns.units.get(at) or unit_of(roles.headings[at]) for at in roles.features)
        data.units = {name: unit for name, unit in zip(data.features, units) if unit}
    if roles.text is not None:
        data.text = roles.features.index(roles.text)
    if roles.count is not None:
        data.counts = _counts(columns, roles.count, roles.target)
    if roles.target is not None and wanted.target != "none":
        from .targets import with_classes, with_values

        values = wanted.target == "value"
        data.target = roles.headings[roles.target] or ("value" if values else "class")
        data = (with_values if values else with_classes)(data, columns, roles.target)
    columns.check()
    check_not_distances(data, given)
    if len(data) < 2 and wanted.by_feature and wanted.target == "optional":
        fix = "Put brackets round each point, as in `(1, 2) (3, 4)`, or give it a line of its own."
        raise given.refusal(keys.DATA, "there is only one point, and nothing to cluster.", fix)
    return data


def _counts(columns: Columns, at: int, target: int | None) -> Floats:
    """A row that asks for its target needs none."""
    counts = columns.numbers(at, gaps=True)
    for row in np.flatnonzero(~(counts > 0) | (counts % 1 != 0)).tolist():
        if not columns.faults and (target is None or not is_query(columns.texts(target)[row])):
            cause, fix = "a count must be a whole number above 0.", "Mend it, or remove the row."
            columns.fault(Fault(cause, fix, columns.grid.place(row, at)))
    return counts


def _body(given: CheckedKeys, wanted: Wanted) -> Grid:
    """The rows of data, with a point in each."""
    grid, header = _with_a_point_a_row(given, wanted), given.get(keys.HEADER)
    if header or not (grid.named or grid.listed) or any(map(is_word, grid.rows[0][:1])):
        from .body import body_of

        grid = body_of(grid, header, wanted.categories or wanted.bits, _hints(given))
    if any("/" in cell for cell in grid.rows[0]):
        from .repair import with_pairs_split

        grid = with_pairs_split(grid, given.get(keys.SLASH))
    if wanted.missing and grid.listed:
        return _with_last_gaps(grid)
    if wanted.target != "class":
        return grid
    from .targets import with_last_row_asked

    return with_last_row_asked(grid)


def _hints(given: CheckedKeys) -> "Hints":
    from .body import Hints

    query = grid_of(given, keys.QUERY) if keys.QUERY in given else None
    listed = query.sample if query and query.listed else []
    values = {fold(cell) for row in listed for cell in row[bool(query and query.named) :]}
    return Hints(given.get(keys.TOTAL), values)


def _with_a_point_a_row(given: CheckedKeys, wanted: Wanted) -> Grid:
    grid, rows = grid_of(given, keys.DATA), given.get(keys.ROWS)
    if rows in ("distances", "similarities"):
        raise given.refusal(keys.ROWS, "this method needs coordinates.", "Remove `rows`.")
    if _is_stream(grid, wanted):
        from .streams import in_rows

        grid = in_rows(grid)
    elif grid.form == "flat" and wanted.supervised and _is_one_tuple(given.need(keys.DATA)):
        grid = grid.as_one_row()
    if len(grid) < 4 and [fold(row[0]) for row in grid.rows[-2:] if row] == ["actual", "predicted"]:
        rows = rows or "features"
    doubtful = not rows and wanted.by_feature and keys.COLUMNS not in given and grid.width > 2
    if doubtful and len(grid) == 1 and grid.named and grid.width > 3 and not wanted.supervised:
        rows = "features"
    if rows != "features" and not (doubtful and any(map(is_word, grid.rows[-1][:1]))):
        return grid
    from .orientation import has_feature_rows, transposed

    if rows:
        return transposed(grid)
    if not has_feature_rows(grid):
        return grid
    grid.notes.append("Each row is read as one feature. `rows: points` reads it as a point.")
    return transposed(grid)


def _is_one_tuple(node: Node) -> bool:
    return isinstance(node, Scalar) and bool(re.fullmatch(r"\([^()]*\)", node.text.strip()))


def _is_stream(grid: Grid, wanted: Wanted) -> bool:
    """Whether words and numbers follow each other, one to a line or all on one line."""
    if (
        grid.form == "file"
        or grid.width != 1
        or grid.array is not None
        or len(grid) > len(grid.sample)
    ):
        return False
    return (
        not (wanted.categories and grid.listed)
        and not wanted.words
        and any(map(is_word, grid.column(0)))
    )


def _with_last_gaps(grid: Grid) -> Grid:
    """`[1, 2, ]` ends in a gap, if the other rows are longer."""
    most = max(map(len, grid.sample))
    if all(len(row) == most for row in grid.sample):
        return grid
    ends = [bool(re.search(r",\s*[\])]", place.source)) for place in grid.places]
    rows = [row + [""] * (gap and len(row) == most - 1) for row, gap in zip(grid.rows, ends)]
    return replace(grid, rows=rows, lines=())


def _is_spelt(grid: Grid, roles: Roles, wanted: Wanted) -> bool:
    """Beside a class, words of different lengths are one feature's categories."""
    if not wanted.words or len(roles.features) > 1:
        return False
    words = grid.column(roles.features[0])
    even = len(set(map(len, words))) == 1
    return even or not (wanted.supervised and wanted.categories and any(map(is_word, words)))


def _numeric(grid: Grid, roles: Roles, wanted: Wanted) -> list[int]:
    """The columns that look as if they hold only numbers."""
    found = [at for at in roles.features if are_numbers(grid.column(at))]
    if found and not wanted.categories and grid.form != "file":
        check_thousands(grid)
    if wanted.target == "value" and roles.target is not None:
        ends = grid.column(roles.target) + grid.rows[-1][roles.target : roles.target + 1]
        found += [] if any(map(is_gap, ends)) else [roles.target]
    return found


def _spell(data: Data, letters: Grid, wanted: Wanted) -> None:
    data.style = data.style._replace(case=data.style.case or "ignore")
    columns = Columns(letters, letters.width, [], data.style)
    data.features = list(numbered("x", letters.width))
    data.points = _points(columns, range(letters.width), data, wanted)
    columns.check()


def _points(columns: Columns, features: Sequence[int], data: Data, wanted: Wanted) -> Floats:
    points = np.empty((len(columns.grid), len(features)))
    for n, at in enumerate(features):
        if wanted.categories and columns.holds_labels(at, wanted.missing):
            points[:, n] = columns.codes(at, data.categories.setdefault(n, []), wanted.missing)
        else:
            points[:, n] = columns.numbers(at, wanted.missing)
    return points
