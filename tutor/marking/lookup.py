"""Finding the row or column of an entry that a student means."""

import re

from tutor.problem import lookup
from tutor.problem.nodes import Node, Scalar
from tutor.problem.refusal import did_you_mean
from tutor.problem.scalars import canonical, fold, items, to_number
from tutor.working.entries import YES_NO, Axis

from .answers import NOWHERE, as_text

_YES_NO = {
    **dict.fromkeys(("no", "n", "false", "undo", "undone"), 0),
    **dict.fromkeys(("yes", "y", "true", "keep", "kept"), 1),
}
_NOTHING = ("none", "nothing", "empty", "∅", "{}", "[]")
_CLUSTER = re.compile(r"(?:cluster|[ckm])?(\d{1,6})")


class Misfit(Exception):
    """What was written fits nowhere in the problem. The message says why."""


def position(axis: Axis, node: Node | str) -> int:
    """By name, then by value or coordinates; a cluster or a list's place also by its number."""
    node = Scalar(node, NOWHERE) if isinstance(node, str) else node
    text = as_text(node)
    if axis is YES_NO and fold(text) in _YES_NO:
        return _YES_NO[fold(text)]
    if axis.base is not None:
        return _cluster_position(axis, axis.base, node)
    if axis.points is not None:
        return positions(axis, [node])[0]
    for same in (fold, canonical, to_number):
        wanted = same(text)
        found = [
            n for n, name in enumerate(axis.names) if wanted is not None and same(name) == wanted
        ]
        if len(found) == 1:
            return found[0]
    numbered = _CLUSTER.fullmatch(canonical(text)) if axis.listed or axis.unordered else None
    if numbered and 1 <= int(numbered[1]) <= len(axis.names):
        return int(numbered[1]) - 1
    raise Misfit(_unknown(text, axis))


def positions(axis: Axis, nodes: list[Node]) -> list[int]:
    """The same for several. A value that the data repeats stands for each of its rows in turn."""
    if axis.points is None:
        return [position(axis, node) for node in nodes]
    try:
        return lookup.rows_of(nodes, axis.names, axis.points)
    except lookup.NoSuchRow as refusal:
        raise Misfit(f"{refusal.faults[0].cause} {refusal.faults[0].fix}".strip()) from None


def members(node: Node) -> list[Node]:
    """The items of a set, which may be written as `none`."""
    return [] if isinstance(node, Scalar) and fold(node.text) in _NOTHING else items(node)


def _cluster_position(axis: Axis, base: Axis, node: Node) -> int:
    named = [n for n, name in enumerate(axis.names) if fold(name) == fold(as_text(node))]
    if named:
        return named[0]
    rows = set(positions(base, points_in(base, node)))
    for n, inside in enumerate(axis.members):
        if set(inside) == rows:
            return n
    raise Misfit(f"`{as_text(node)}` is not one of the clusters at this step.")


def points_in(axis: Axis, node: Node) -> list[Node]:
    """The points of a set. A lone point, by name or by coordinates, is a set of one."""
    parts = members(node)
    if len(parts) > 1:
        names = set(map(fold, axis.names))
        texts = [as_text(part) for part in parts]
        is_point = axis.points is not None and len(parts) == axis.points.shape[1]
        is_point = is_point and all(
            to_number(t) is not None and fold(t) not in names for t in texts
        )
        if is_point or fold(as_text(node)) in names:
            return [node]
    return parts


def _unknown(text: str, axis: Axis) -> str:
    names = list(axis.names[:200])
    choices = "" if axis.secret or len(names) > 8 else f"The choices are {', '.join(names)}."
    return f"`{text}` has no place here. {did_you_mean(text, names) or choices}".strip()
