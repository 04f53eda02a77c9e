"""Tables that have a feature in each row."""

import re

from ..cells import are_numbers, are_words, is_number, is_serial, is_word
from ..refusal import Refusal, listed
from ..scalars import fold
from .grid import Grid, Row
from .headings import heads_classes, heads_things
from .misreadings import points_or_features

_LEAST_VALUES = 4


def has_feature_rows(grid: Grid) -> bool:
    """Rows named X and Y do, and so do rows of numbers above a row of classes."""
    if len(grid) > 12 or not all(grid.rows):
        return False
    headed = len(grid) > 1 and _names_points(grid.rows[0])
    rows = grid.sample[1:] if headed else grid.sample
    numeric = [row for row in rows if are_numbers(row[1:]) and not any(map(is_word, row[1:]))]
    names = [fold(row[0]) for row in numeric]
    if not names or not all(map(is_word, names)):
        return False
    if len(rows) > 1 and len(rows[-1]) == len(numeric[0]) and _holds_classes(rows[-1]):
        return True
    if len(numeric[0]) <= _LEAST_VALUES or len(numeric) < len(rows) or len(rows) > 3:
        return False
    if len(rows) == 1 or names in (["x", "y"], ["x", "y", "z"]):
        return True
    if headed and heads_things(grid.rows[0][0]) and names == ["x1", "x2"]:
        return True
    if all(re.fullmatch(r"\D{3,}|[xf]\d", name) for name in names):
        cause = f"{listed(row[0] for row in rows)} could each be a point, or a feature."
        raise points_or_features(cause, grid)
    return False


def _names_points(row: Row) -> bool:
    """`Point A B C D`, `P1 P2 P3 P4` or `Sample 1 2 3 4`"""
    if is_serial(row[1:]):
        return len(row) > 1 and heads_things(row[0])
    return len(row) > 2 and all(re.fullmatch(r"[A-Z]|[A-Cp-sP-S]\d+", cell) for cell in row[1:])


def _holds_classes(row: Row) -> bool:
    name, *labels = row
    repeat = len(labels) >= _LEAST_VALUES and len(set(labels)) < len(labels)
    return (repeat and are_words(labels)) or heads_classes(name)


def transposed(grid: Grid) -> Grid:
    rows = [grid.header, *grid.rows] if grid.header else list(grid.rows)
    if grid.spaced:
        from .repair import with_words_joined

        rows = [with_words_joined(row) if is_number(row[-1]) else row for row in rows]
    if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1 and _names_points(rows[0]):
        rows[0] = ["", *rows[0]]
    for at, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise Refusal.of([grid.uneven(at - bool(grid.header), len(rows[0]))])
    turned = [list(column) for column in zip(*rows)]
    headed = len(turned) > 1 and (grid.named or all(map(is_word, filter(None, turned[0]))))
    places = [grid.places[0]._replace(source="")] * (len(turned) - headed)
    return Grid(turned[headed:], places, "list", turned[0] if headed else None, notes=grid.notes)
