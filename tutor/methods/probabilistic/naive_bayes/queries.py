"""Queries that may leave attributes out, by not naming them or with a `?`. A gap is NaN."""

from dataclasses import replace
from functools import partial

import numpy as np

from tutor.problem.cells import is_query
from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import QUERY, TEXT
from tutor.problem.nodes import Mapping, Node, Scalar, as_text, unnamed
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import canonical
from tutor.problem.tables.grid import Grid
from tutor.problem.tables.points import read_points
from tutor.toolkit.attributes import read_attributes
from tutor.toolkit.keys import with_keys
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats

_MOST_TYPED = 1_000


def read_queries(given: Given, data: Data) -> Floats:
    features = list(map(canonical, data.features))
    rows = _typed(given.need(QUERY), features) if QUERY in given and data.text is None else []
    rows = [{at: x for at, x in row.items() if not is_query(as_text(x))} for row in rows]
    if all(len(row) == len(features) for row in rows):
        return given.queries(data)
    asked = [_with_gaps(given, data, row) for row in rows]
    return np.vstack([data.asked.reshape(-1, len(features)), *asked])


def _with_gaps(given: Given, data: Data, row: dict[int, Node]) -> Floats:
    """It is read as a point of a table that has only the features that it gives."""
    if not row:
        raise Refusal("a query has no value at all.", "Give one or more.", given.place(QUERY))
    kept, names = list(row), [data.features[at] for at in row]
    labels = {n: data.categories[at] for n, at in enumerate(kept) if at in data.categories}
    part = replace(
        data, names=(), named=False, features=names, points=data.points[:, kept], categories=labels
    )
    cells = [as_text(node) for node in row.values()]
    grid = Grid([cells], [row[kept[0]].place], "list", names, notes=given.notes)
    point = np.full(len(data.features), np.nan)
    point[kept] = read_points(grid, QUERY.name, part)[0]
    return point


def _parts(node: Node) -> list[Node]:
    """A pasted table or a very long list has none."""
    if isinstance(node, Scalar) and "\n" in (node.typed or node.text).strip():
        return []
    if isinstance(node, Scalar) and "?" in node.text:
        node = node._replace(text=node.text.lstrip("<⟨").rstrip(">⟩"))
    found = items(node)
    return found if len(found) <= _MOST_TYPED else []


def _typed(node: Node, features: list[str]) -> list[dict[int, Node]]:
    """Each query's values, by feature. There are none if it is in some other form."""
    found = _parts(node)
    # One query, in order: `Rainy, ?`.
    if all(isinstance(item, Scalar) for item in found):
        return [dict(enumerate(found))] if len(found) == len(features) else []
    # One query, by name: `Wind: Strong`.
    pairs = [(canonical(k.text), v) for x in found if isinstance(x, Mapping) for k, v in x.pairs]
    names, are_all_named = {name for name, _ in pairs}, len(pairs) == len(found)
    if are_all_named and len(names) == len(pairs) and names <= set(features):
        is_one = all(isinstance(value, Scalar) for _, value in pairs)
        return [{features.index(name): value for name, value in pairs}] if is_one else []
    # Nothing shows where one query ends in `A=x, B=y; A=z, B=w`.
    runs_on = isinstance(node, Mapping) or (are_all_named and 1 < len(names) < len(pairs))
    if runs_on and names & set(features):
        return []
    # A list of queries, each of which may have a name of its own.
    inner = [x if isinstance(unnamed(x), Scalar) else unnamed(x) for x in found]
    each = [[] if _is_plain(x, features) else _typed(x, features) for x in inner]
    return [row for rows in each for row in rows] if all(each) else []


def _is_plain(node: Node, features: list[str]) -> bool:
    """One value, or one under a name that is no feature's."""
    if isinstance(node, Mapping) and len(node.pairs) == 1:
        return canonical(node.pairs[0][0].text) not in features
    return isinstance(node, Scalar)


def read_rows(given: Given) -> Space:
    # The rows' reader takes hints from the queries, which it can do only if they make a table.
    parts = _parts(given.need(QUERY)) if QUERY in given and TEXT not in given else []
    is_uneven = len({len(part.pairs) for part in parts if isinstance(part, Mapping)}) > 1
    for_rows = with_keys(given, {QUERY.name: ""}) if is_uneven else given
    return read_attributes(for_rows, read_queries=partial(read_queries, given))
