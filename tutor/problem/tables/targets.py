"""The column of classes or values, and the rows that ask for theirs."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from tutor.working.arrays import Bools

from ..ambiguity import Ambiguity, Reading
from ..cells import GAPS, are_classes, are_numbers, is_gap, is_query, is_word, label_key
from ..data import Data
from ..keys import QUERY
from ..refusal import Fault, Refusal
from ..scalars import fold, to_number
from .columns import Columns
from .grid import Grid
from .headings import heads_classes, heads_names

if TYPE_CHECKING:
    from .roles import Roles

_COORDINATE = r"[xX]_?[\d₁-₉]"


def default_target(roles: "Roles") -> int:
    """The last column, unless another is headed as the class, or it cannot hold classes."""
    *others, last = roles.free
    headed = [at for at in roles.free[::-1] if _is_headed(roles, at)]
    classifies = roles.wanted.target == "class"
    if headed and headed[0] != last:
        if re.fullmatch(_COORDINATE, roles.headings[last]):
            return headed[0]
        if roles.is_text(headed[0]) and not roles.wanted.categories:
            return headed[0] if classifies else last
        if not roles.is_text(last) or heads_names(roles.headings[last]):
            raise _which(roles, [headed[0], last])
    if not classifies:
        return last
    if _holds_classes(roles, last):
        sure = bool(headed) or roles.is_text(last) or not others or roles.is_text(others[0])
        sure = sure or (
            bool(roles.headings[last]) and are_classes(roles.grid.spread(last), even=True)
        )
        if not sure and (
            roles.stands_out(others[0]) or _signs(roles, others[0]) - _signs(roles, last) == 2
        ):
            raise _which(roles, [others[0], last])
        return last
    rivals = [at for at in others[:50] if are_classes(roles.grid.spread(at), even=True)]
    words = [at for at in rivals if roles.is_text(at)]
    if len(words) == 1 and not roles.wanted.categories and not roles.is_text(last):
        roles.grid.notes.append(f"The classes are taken from {roles.called(words[0])}.")
        return words[0]
    if rivals := [at for at in rivals if at in others[:2] or at in words]:
        raise _which(roles, [*rivals[:3], last])
    readings = [
        Reading("it does hold the classes", {"target": roles.title(last)}),
        Reading("a number is to be predicted", {"method": "knn-regression"}),
    ]
    cause = "each row needs a class, but the last column does not look like classes."
    raise Ambiguity(cause, readings, roles.grid.place(0, last), confirm=True)


def _is_headed(roles: "Roles", at: int) -> bool:
    """As the class, or as y beside x1 and x2."""
    beside = (re.fullmatch(_COORDINATE, heading) for heading in roles.headings)
    return heads_classes(roles.headings[at]) or (fold(roles.headings[at]) == "y" and any(beside))


def _signs(roles: "Roles", at: int) -> int:
    """How much a column is like an SVM's classes: 2 for −1 and +1, and 1 for 0 and 1."""
    values = {to_number(cell) for cell in roles.grid.column(at)} - {None}
    return 2 if values == {-1, 1} else int(values == {0, 1})


def _which(roles: "Roles", columns: list[int]) -> Ambiguity:
    readings = (Reading(f"it is {roles.called(at)}", {"target": roles.title(at)}) for at in columns)
    return Ambiguity("it is not clear which column to predict.", readings, roles.grid.place(0))


def _holds_classes(roles: "Roles", at: int) -> bool:
    cells = [cell for cell in roles.grid.spread(at) if not is_gap(cell) and not is_query(cell)]
    headed = _is_headed(roles, at)
    if not are_numbers(cells):
        return len(set(map(label_key, cells))) < len(cells) or len(cells) < (10 if headed else 4)
    if any(map(is_word, cells)):
        return True
    if headed:
        return are_classes(cells) or (len(cells) < 10 and all(map(str.isdecimal, cells)))
    features = [n for n in roles.free[:-1] if not roles.is_text(n)]
    if len(features) == 1 and not roles.picked and roles.headings[at].lower() in ("", "y", "x2"):
        return are_classes(cells) and not _are_points(roles, features[0], at)
    return are_classes(cells)


def _are_points(roles: "Roles", x: int, y: int) -> bool:
    """Whether pairs of numbers are points in the plane, and not a value and its class."""
    if QUERY in roles.given and [len(row) for row in roles.given.grid(QUERY).sample] == [1]:
        return False
    pairs = {(row[x], row[y]) for row in roles.grid.sample if len(row) > y and not is_gap(row[y])}
    labels = {to_number(label) for _, label in pairs}
    usual = any(labels <= codes for codes in ({0, 1}, {-1, 1}, {1, 2}))
    signed = any(label.startswith("+") for _, label in pairs)
    return not signed and (not usual or len(dict(pairs)) < len(pairs))


def with_classes(data: Data, columns: Columns, at: int) -> Data:
    """With the rows whose class is `?` set aside as queries."""
    texts, asked = columns.texts(at), _asked(columns, at, "class")
    if asked.any():
        texts = [text for text, query in zip(texts, asked) if not query]
    data = _set_aside(data, asked)
    data.labels = columns.encoded(at, texts, data.classes)
    if "0" in data.classes and "O" in data.classes:
        place = columns.grid.place(list(columns.texts(at)).index("O"), at)
        columns.fault(Fault("this class is the letter O.", "Did you mean `0`?", place))
    return data


def with_values(data: Data, columns: Columns, at: int) -> Data:
    data.values = np.array(columns.numbers(at, gaps=True))
    return data if columns.is_plain(at) else _set_aside(data, _asked(columns, at, "value"))


def _set_aside(data: Data, asked: Bools) -> Data:
    return replace(data.take(~asked), asked=data.points[asked]) if asked.any() else data


def _asked(columns: Columns, at: int, noun: str) -> Bools:
    """Rows whose target is `?` or marked as missing, and last rows that have none."""
    texts, grid = columns.texts(at), columns.grid
    # A class may be called `-` or `None`.
    gaps = {text for text in set(texts) if fold(text) in GAPS or is_query(text)}
    gaps |= {text for text in set(texts) if noun == "value" and is_gap(text)}
    if noun == "class":
        gaps -= columns.labels_like_gaps(at)
        # A dash in the last row alone, beside two other classes, leaves its class to be found.
        dash = not texts[-1].strip("-–—") and texts.count(texts[-1]) == 1
        gaps |= {texts[-1]} if dash and "+" not in texts and len(set(texts)) > 2 else set()
    asked = np.fromiter(map(gaps.__contains__, texts), bool, len(texts))
    if asked.all():
        raise Refusal(f"no row has a {noun} to learn from.", "Add some.", grid.place(0, at))
    fix = "Give one, or write `?` to have it predicted."
    for row in np.flatnonzero(asked[: np.flatnonzero(~asked)[-1]]).tolist():
        if not is_query(texts[row]) and columns.style.na != "missing":
            columns.fault(Fault(f"this row has no {noun}.", fix, grid.place(row, at)))
    return asked


def with_last_row_asked(grid: Grid) -> Grid:
    """A pasted table may end in a row that stops before its class."""
    last, width = grid.rows[-1], grid.width
    if grid.listed or len(grid) > len(grid.sample) or not 0 < len(last) == width - 1:
        return grid
    classes = grid.column(width - 1)
    if are_numbers(classes) or is_word(last[-1]) or is_query(last[-1]) or last[-1] in classes:
        return grid
    return replace(grid, rows=[*grid.rows[:-1], [*last, "?"]], lines=())
