"""Reading a set of points, a merge or a whole partition, however it is written."""

import re
from contextlib import suppress

import numpy as np

from tutor.problem.nodes import Mapping, Node, Scalar, as_text
from tutor.problem.notation import items
from tutor.problem.scalars import to_number
from tutor.problem.tables.lookup import as_rows
from tutor.working.arrays import Ints
from tutor.working.entries import Axis, Clusters, Groups, Points

from .lookup import Misfit, groups_in, is_nothing, position, positions

# As the answer prints them: {A, B}: 2.
_ITS_COUNT = r"(?<=\}) *[:=] *[\d.]+"


def read_sets(entry: Clusters | Groups | Points, node: Node) -> list[int] | list[list[int]]:
    if isinstance(entry, Clusters):
        return _partition(entry, node)
    if isinstance(entry, Groups):
        return _groups(entry, node)
    if entry.rows.base is not None:
        return [position(entry.rows, item) for item in _listed_sets(entry.rows, node)]
    return groups_in(entry.rows, [node])[0]


def _listed_sets(axis: Axis, node: Node) -> list[Node]:
    """`{A, B} {A, C}`, `A B; A C`, a line each, or one set alone."""
    if is_nothing(node):
        return []
    if isinstance(node, Mapping) and not axis.holds_rules:
        return [key for key, _ in node.pairs]
    if isinstance(node, Scalar) and re.search(_ITS_COUNT, node.text):
        node = Scalar(re.sub(_ITS_COUNT, "", node.as_typed), node.place)
    if isinstance(node, Scalar) and re.search("[;\n]", text := node.as_typed.strip()):
        lines = (Scalar(line.strip(" ,"), node.place) for line in re.split("[;\n]", text))
        return [item for line in lines if line.text for item in _listed_sets(axis, line)]
    with suppress(Misfit):
        if len(items(node)) > 1 and axis.members[position(axis, node)]:
            return [node]
    if isinstance(node, Scalar) and re.search("=>|⇒", node.text):
        node = Scalar(re.sub("=>|⇒", "->", node.text), node.place)
    return items(node)


def _sets(axis: Axis, node: Node) -> list[list[int]]:
    """[[A, B], [C]], {A, B} {C}, `A B; C` or {first: [A, B], second: [C]}"""
    if is_nothing(node):
        return []
    if isinstance(node, Mapping):
        groups = [value for _, value in node.pairs]
    elif isinstance(node, Scalar) and re.search("[;|]", node.text):
        groups = [node._replace(text=text.strip()) for text in re.split("[;|]", node.text)]
    else:
        groups = items(as_rows(node))
    return groups_in(axis, groups)


def _partition(entry: Clusters, node: Node) -> list[list[int]]:
    numbers = _cluster_numbers(entry, node)
    if numbers is not None:
        return [np.flatnonzero(numbers == n).tolist() for n in range(numbers.max() + 1)]
    sets = _sets(entry.rows, node)
    if isinstance(node, Mapping):
        sets = _with_centres(entry.rows, node, sets)
    is_flat = (
        not isinstance(node, Mapping)
        and all(len(rows) == 1 for rows in sets)
        and len(sets) > entry.k
    )
    return [[rows[0] for rows in sets]] if is_flat and entry.k == 1 else sets


def _with_centres(rows: Axis, node: Mapping, sets: list[list[int]]) -> list[list[int]]:
    """`E: [A, C]` may list the other members under their medoid."""
    with suppress(Misfit):
        whole = [[position(rows, key), *inside] for (key, _), inside in zip(node.pairs, sets)]
        if sorted(row for inside in whole for row in inside) == list(range(len(rows.names))):
            return whole
    return sets


def _cluster_numbers(entry: Clusters, node: Node) -> Ints | None:
    """The partition if it is written as a table's last column: each point's cluster number."""
    size = len(entry.rows.names)
    cells = [value for _, value in node.pairs] if isinstance(node, Mapping) else items(node)
    if len(cells) != size or size <= entry.k or not all(isinstance(cell, Scalar) for cell in cells):
        return None
    numbers = [to_number(as_text(cell).lstrip("CcMmKk")) for cell in cells]
    if not all(number in range(1, entry.k + 1) for number in numbers):
        return None
    clusters = np.full(size, -1, dtype=np.intp)
    rows = (
        positions(entry.rows, [key for key, _ in node.pairs])
        if isinstance(node, Mapping)
        else range(size)
    )
    clusters[list(rows)] = np.array(numbers, dtype=np.intp) - 1
    return clusters


def _groups(entry: Groups, node: Node) -> list[list[int]]:
    if isinstance(node, Scalar):
        node = Scalar(
            re.sub(r" (?:with|[+∪]) |(?<=[\w)}])[-+∪](?=\D)", " ; ", node.text), node.place
        )
    sets = _sets(entry.rows, node)
    rows = {row for inside in sets for row in inside}
    # A merge may be written as the one cluster that it makes.
    covered = [list(inside) for inside in entry.among if rows.issuperset(inside)]
    is_flat = len(sets) == 1 or len(sets) == len(rows)
    return covered if is_flat and sum(map(len, covered)) == len(rows) else sets
