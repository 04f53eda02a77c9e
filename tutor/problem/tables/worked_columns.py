"""A book's table may go on after the class with each row's distance and rank."""

import numpy as np

from tutor.working.arrays import Floats

from ..ambiguity import Ambiguity, Reading
from ..cells import are_numbers, is_number, is_query
from ..keys import QUERY
from ..scalars import to_number
from .forms import grid_of
from .grid import Row
from .headings import heads_classes, heads_working
from .roles import Roles


def leave_out_working(roles: Roles, target: int | None) -> None:
    """`target` is the column that the user has named, if any. The values must fit the headings."""
    kept = [at for at in roles.free if not heads_working(roles.headings[at])]
    if not kept or roles.picked:
        return
    *features, last = kept
    if target != last and (target is not None or not heads_classes(roles.headings[last])):
        return
    worked = [at for at in roles.free if at > last]
    distance, *rank = worked
    if _are_ranked(roles, distance, rank[0]) if rank else _are_distances(roles, features, distance):
        for at in worked:
            roles.leave_out(at, "it is part of the working")
        return
    numeric = [at for at in features if not roles.is_text(at)]
    readings = [
        Reading(meaning, {"features": roles.titles(columns), "target": roles.title(last)})
        for meaning, columns in (("it is", numeric), ("it is data", numeric + worked))
    ]
    cause = f"{roles.called(distance)} could be part of the working."
    raise Ambiguity(cause, readings, roles.grid.place(0, distance))


def _are_ranked(roles: Roles, distance: int, rank: int) -> bool:
    """A row that is not among the nearest may have no rank."""
    rows = [row for row in _with_distances(roles, distance) if len(row) > rank]
    distances, ranks = _numbers(rows, [distance, rank]).T
    ranked = ~np.isnan(ranks)
    return bool((np.diff(distances[ranked][np.argsort(ranks[ranked])]) >= 0).all())


def _are_distances(roles: Roles, features: list[int], distance: int) -> bool:
    """Whether most are Euclidean, squared or Manhattan distances from the query, once rounded."""
    features = [at for at in features if are_numbers(roles.grid.column(at))]
    rows, query = _with_distances(roles, distance), _query(roles, features, distance - 1)
    if not rows or not 0 < len(query) <= len(features):
        return False
    point = np.array(list(map(to_number, query)), float)
    gaps = np.abs(_numbers(rows, features[-len(query) :]) - point)
    written, squared = _numbers(rows, [distance])[:, 0], (gaps**2).sum(axis=1)
    ways = np.sqrt(squared), squared, gaps.sum(axis=1)
    return any(np.isclose(way, written, rtol=0.02, atol=0.1).mean() > 0.7 for way in ways)


def _query(roles: Roles, features: list[int], target: int) -> Row:
    """The numbers of the key `query`, or else of the first row whose class is `?`."""
    if QUERY in roles.given:
        return [
            cell for row in grid_of(roles.given, QUERY).sample for cell in row if is_number(cell)
        ]
    asked = [row for row in roles.grid.sample if len(row) > target and is_query(row[target])]
    return [asked[0][at] for at in features] if asked else []


def _with_distances(roles: Roles, distance: int) -> list[Row]:
    rows = roles.grid.sample
    return [row for row in rows if len(row) > distance and not is_query(row[distance - 1])]


def _numbers(rows: list[Row], columns: list[int]) -> Floats:
    values = np.array([[to_number(row[at]) for at in columns] for row in rows], float)
    return values.reshape(len(rows), len(columns))
