"""The one path from a grid to the data."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from tutor.working.arrays import Bools, Floats
from tutor.working.prose import counted

from . import keys
from .cells import GAPS, are_numbers, is_query, is_word
from .columns import Columns, encoded, holds_labels
from .data import Data, numbered
from .grid import Grid
from .headings import heads_classes
from .margins import body_of
from .refusal import Fault, Refusal, listed, quoted
from .roles import Roles, Wanted
from .scalars import fold

if TYPE_CHECKING:
    from .given import Given


def read_data(given: "Given", wanted: Wanted) -> Data:
    if keys.POSITIVE in given or keys.NEGATIVE in given:
        return _two_classes(given, wanted)
    grid = _oriented(given.grid(keys.DATA), given, wanted)
    return _data(_with_open_query(grid, wanted), given, wanted)


def _data(grid: Grid, given: "Given", wanted: Wanted) -> Data:
    grid.check_size(wanted.most)
    roles = Roles(grid, given, wanted, lambda: _query_width(grid, given))
    spelt = wanted.words and len(roles.features) == 1 and _is_spelt(grid, roles, wanted)
    numeric = [at for at in roles.features if not spelt and are_numbers(grid.column(at))]
    if wanted.target == "value" and roles.target is not None and _has_no_query(grid, roles.target):
        numeric.append(roles.target)
    columns = Columns(grid, roles.width, numeric, given.get(keys.DECIMAL))
    names = numbered("P", len(grid)) if roles.names is None else _names(columns, roles.names)
    features = [roles.headings[at] or f"x{n + 1}" for n, at in enumerate(roles.features)]
    data = Data(names, roles.names is not None, features, np.empty(0), spelt=spelt)
    if spelt:
        letters = Columns(
            spelt_out(grid, roles.features[0]), len(grid.rows[0][roles.features[0]]), [], None
        )
        data.features = list(numbered("x", letters.grid.width))
        data.points = _points(letters, range(letters.grid.width), data, wanted)
    else:
        data.points = _points(columns, roles.features, data, wanted)
    data.notes = list(dict.fromkeys(grid.notes + columns.notes))
    if roles.target is not None and wanted.target != "none":
        data.target = roles.headings[roles.target] or (
            "value" if wanted.target == "value" else "class"
        )
        data = _with_target(data, columns, roles.target, wanted, roles.target in numeric)
    columns.check()
    return data


def _points(columns: Columns, features: Sequence[int], data: Data, wanted: Wanted) -> Floats:
    points = np.empty((len(columns.grid), len(features)))
    for n, at in enumerate(features):
        if (
            wanted.categories
            and not columns.is_plain(at)
            and holds_labels(columns.texts(at), wanted.missing)
        ):
            points[:, n] = columns.codes(at, data.categories.setdefault(n, []), wanted.missing)
        else:
            points[:, n] = columns.numbers(at, wanted.missing)
    if data.spelt:
        columns.check()
    return points


def _names(columns: Columns, at: int) -> Sequence[str]:
    names = columns.texts(at)
    if all(re.fullmatch(r"\d+[.)]", name) for name in names):
        names = [name[:-1] for name in names]
    if len(set(map(fold, names))) < len(names) or "" in names:
        seen: set[str] = set()
        for row, name in enumerate(names):
            if not name or fold(name) in seen:
                cause = f"two rows are called {quoted(name)}." if name else "this row has no name."
                columns.fault(
                    Fault(cause, "Give each row a name of its own.", columns.grid.place(row, at))
                )
            seen.add(fold(name))
    return names


def _has_no_query(grid: Grid, target: int) -> bool:
    ends = [*grid.sample, grid.rows[-1]]
    return all(len(row) > target and row[target] and not is_query(row[target]) for row in ends)


def _with_target(data: Data, columns: Columns, at: int, wanted: Wanted, numeric: bool) -> Data:
    """With the rows whose target is `?` set aside as queries."""
    if numeric and columns.is_plain(at):
        return replace(data, values=columns.numbers(at).copy())
    texts = columns.texts(at)
    asked = _asked(columns, at, wanted)
    if wanted.target == "value":
        data.values = columns.numbers(at, gaps=True)
    if asked.any():
        texts = [text for text, query in zip(texts, asked) if not query]
        data = replace(data.take(~asked), asked=data.points[asked])
    if wanted.target != "value":
        data.labels = encoded(texts, data.classes)
    return data


def _asked(columns: Columns, at: int, wanted: Wanted) -> Bools:
    """Rows whose target is `?`, and last rows that have none."""
    texts, grid = columns.texts(at), columns.grid
    gaps = GAPS | {"-", "none"} if wanted.target == "value" else {"", "nan", "null", "<na>", "#n/a"}
    unknown = {text for text in set(texts) if is_query(text) or fold(text) in gaps}
    asked = np.fromiter(map(unknown.__contains__, texts), bool, len(texts))
    if asked.all():
        raise Refusal("no row has a class or value to learn from.", "Add some.", grid.place(0, at))
    for row in np.flatnonzero(asked[: np.flatnonzero(~asked)[-1]]):
        if not is_query(texts[row]):
            cause = f"this row has no {'value' if wanted.target == 'value' else 'class'}."
            columns.fault(
                Fault(
                    cause, "Give one, or write `?` to have it predicted.", grid.place(int(row), at)
                )
            )
    return asked


def _with_open_query(grid: Grid, wanted: Wanted) -> Grid:
    """A pasted table may end in a row that stops before its class."""
    last, width = grid.rows[-1], grid.width
    if wanted.target != "class" or grid.listed or len(last) != width - 1 or is_word(last[-1]):
        return grid
    if are_numbers(grid.column(width - 1)) or is_query(last[-1]) or len(grid) > len(grid.sample):
        return grid
    return replace(grid, rows=[*grid.rows[:-1], [*last, "?"]], lines=())


def _query_width(grid: Grid, given: "Given") -> int:
    if keys.QUERY not in given:
        return 0
    query = given.grid(keys.QUERY)
    return len(query) if query.form == "flat" else len(query.rows[-1]) - query.named


def _is_spelt(grid: Grid, roles: Roles, wanted: Wanted) -> bool:
    """Beside a class, words of different lengths are one feature's categories."""
    words = grid.column(roles.features[0])
    even = len(set(map(len, words))) == 1
    return even or not (wanted.supervised and wanted.categories and any(map(is_word, words)))


def spelt_out(grid: Grid, at: int, length: int | None = None) -> Grid:
    """A cell for each character of the words in one column."""
    length = length or len(grid.rows[0][at])
    for row, cells in enumerate(grid.rows):
        if len(cells[at]) != length or not length:
            has = counted(len(cells[at]), "character")
            cause = (
                f"{quoted(cells[at])} has {has}, but the words must have the same length, {length}."
            )
            raise Refusal(cause, "They are compared position by position.", grid.place(row, at))
    letters = replace(grid.mapped(lambda cells: list(cells[at])), named=False)
    letters.check_size(len(letters))
    return letters


def _two_classes(given: "Given", wanted: Wanted) -> Data:
    if keys.DATA in given:
        cause = "`positive` and `negative` give points in place of `data`."
        fix = "Keep one form. To say which class is positive, use `positive_class`."
        raise given.refusal(keys.POSITIVE if keys.POSITIVE in given else keys.NEGATIVE, cause, fix)
    sides = [
        body_of(given.grid(key), given.get(keys.HEADER)) for key in (keys.POSITIVE, keys.NEGATIVE)
    ]
    if any(side.width - side.named > 1 for side in sides):
        sides = [as_one_row(side) if side.form == "flat" else side for side in sides]
    elif all(side.form == "flat" for side in sides) and all(
        map(_is_in_round_brackets, (given.need(keys.POSITIVE), given.need(keys.NEGATIVE)))
    ):
        sides = [as_one_row(side) for side in sides]
    named = any(side.named for side in sides)
    rows: list[list[str]] = []
    for side, label in zip(sides, ("+1", "-1")):
        for row in side.rows:
            rows.append([f"P{len(rows) + 1}"] * (named and not side.named) + [*row, label])
    header = sides[0].header and [*sides[0].header, "class"]
    grid = Grid(rows, [*sides[0].places, *sides[1].places], "list", header, named)
    for row, cells in enumerate(rows):
        if len(cells) != grid.width:
            raise Refusal.of([grid.mapped(lambda cells: cells[:-1]).uneven(row, grid.width - 1)])
    return _data(grid, given, wanted._replace(target="class"))


def _is_in_round_brackets(node: object) -> bool:
    return bool(re.fullmatch(r"\s*\([^()]*\)\s*", getattr(node, "text", "")))


def as_one_row(grid: Grid) -> Grid:
    """A flat list as the values of one point."""
    return Grid([[row[0] for row in grid.rows]], [grid.places[0]], "list")


def _oriented(grid: Grid, given: "Given", wanted: Wanted) -> Grid:
    """The body of the table, with a point in each row."""
    header, rows = given.get(keys.HEADER), given.get(keys.ROWS)
    if rows == "features" or (not rows and wanted.by_feature and _has_feature_rows(grid, given)):
        if not rows:
            grid.notes.append(
                "Each row is read as one feature. `rows: points` reads it as a point."
            )
        return body_of(_transposed(grid), header)
    return body_of(grid, header)


def _has_feature_rows(grid: Grid, given: "Given") -> bool:
    if len(grid) > 12 or grid.width < 5 or keys.COLUMNS in given or not all(grid.rows):
        return False
    if any(len(row) != grid.width for row in grid.rows[1:]) and len(grid) > 3:
        return False
    names = [fold(row[0]) for row in grid.rows]
    numeric = [
        name
        for name, row in zip(names, grid.rows)
        if are_numbers(row[1:]) and not any(map(is_word, row[1:]))
    ]
    if not numeric or not all(map(is_word, numeric)):
        return False
    axes = [name for name in numeric if not heads_classes(name) and not name.startswith("point")]
    if axes in (["x", "y"], ["x", "y", "z"]):
        return True
    # A row of classes under rows of numbers can be nothing else.
    if heads_classes(names[-1]) or (
        all(map(is_word, grid.rows[-1])) and len(grid.rows[-1]) == grid.width
    ):
        return len(grid) > 1
    if len(grid) > 3 or len(numeric) < len(grid):
        return False
    if len(grid) == 1:
        return True
    if all(re.fullmatch(r"\D{3,}|[xf]\d", name) for name in names):
        cause = f"{listed(row[0] for row in grid.rows)} could each be a point, or a feature."
        raise Refusal(cause, "Add `rows: points` or `rows: features`.", grid.place(0, 0))
    return False


def _transposed(grid: Grid) -> Grid:
    rows = [grid.header] * bool(grid.header) + list(grid.rows)
    table = [row for row in rows if row]
    if (
        len(table) > 1
        and len(table[0]) == len(table[1]) - 1
        and all(map(is_word, table[0][1:]))
        and not grid.named
    ):
        table[0] = ["", *table[0]]
    for at, row in enumerate(table):
        if len(row) != len(table[0]):
            raise Refusal.of([grid.uneven(at - bool(grid.header), len(table[0]))])
    turned = [list(column) for column in zip(*table)]
    headed = len(turned) > 1 and (grid.named or all(is_word(c) or not c for c in turned[0]))
    places = [grid.places[0]._replace(source="")] * (len(turned) - headed)
    return Grid(turned[headed:], places, "list", turned[0] if headed else None, notes=grid.notes)
