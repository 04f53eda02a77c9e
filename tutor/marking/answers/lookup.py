"""Finding the row or column of an entry that a student means."""

import re
from collections.abc import Sequence
from contextlib import suppress

from tutor.problem.nodes import Mapping, Node, Scalar, as_text, only_pair
from tutor.problem.nodes import Sequence as Listing
from tutor.problem.notation import items
from tutor.problem.refusal import did_you_mean
from tutor.problem.scalars import canonical, fold, to_number
from tutor.problem.tables.lookup import Lookup, NoSuchRow
from tutor.working.entries import YES_NO, Axis
from tutor.working.symbols import usual_name

from .file import is_blank

# How many of an axis's names are searched for a word, or for a likely spelling.
MOST_SEARCHED = 200
MOST_KEPT = 64
_LOOKUPS: dict[tuple[int, int], Lookup] = {}
_YES_NO = {
    **dict.fromkeys(("no", "n", "false", "undo", "undone", "reject", "rejected"), 0),
    **dict.fromkeys(("yes", "y", "true", "keep", "kept", "accept", "accepted"), 1),
}
_SIGNS = {"positive": "1", "+": "1", "negative": "-1", "minus": "-1", "plus": "1"}
_FILLERS = {"class", "it", "is", "so", "the", "belongs", "to", "predicted", "cluster", "k"}
_NOTHING = ("none", "nothing", "empty", "∅", "{}", "[]")
_SHORT_NAME = re.compile(r"[A-Za-z]\d*")
_ARROW = re.compile(" ?(?:[-=]+>|[→⇒⟶⟹]) ?")
_CLUSTER = re.compile(r"(?:cluster|[ckmvzα-ω])?(\d{1,6})")


class Misfit(Exception):
    """What was written fits nowhere in the problem. The message says why."""


class NoRoom(Misfit):
    """It can be read, but the working has no such place."""


def cell_position(axes: Sequence[Axis], key: Scalar) -> tuple[int, ...]:
    """A row, by its name; or else a cell, by two, as in `d(A, B)`, `A-B` or `AB`."""
    call = re.fullmatch(r"[^\W\d]\w* ?\((.*)\)", key.text)
    if not call or _lookup(axes[0]).named(key) is not None or not re.search(r"[^\W\d]", call[1]):
        with suppress(Misfit):
            return (position(axes[0], key),)
    names = items(Scalar(re.sub(r" ?[-–→] ?(?=[^\W\d])| to ", ", ", call[1] if call else key.text)))
    if len(names) == 1 and len(axes) > 1:
        names = items(_spelt_out(names[0], _lookup(axes[0])))
    # In a column of distances, d(A, B) names the row and the point that they are all from.
    if 0 < len(names) <= len(axes) or (call and len(names) == 2):
        for order in (names, names[::-1]):
            with suppress(Misfit):
                return tuple(map(position, axes, order))
    return (position(axes[0], key),)


def column_named(rows: Axis, columns: Axis, key: Scalar, place: int) -> int:
    """A column that is headed by a centre's coordinates is known by its point, or its `place`."""
    with suppress(Misfit):
        return position(columns, key)
    with suppress(Misfit):
        return position(columns, rows.names[position(rows, key)])
    if columns.unordered and re.search(r"\d", key.text):
        return place
    return position(columns, key)


def position(axis: Axis, node: Node | str) -> int:
    """By name, then by value or coordinates; a cluster or a list's place also by its number."""
    node = Scalar(node) if isinstance(node, str) else node
    text = as_text(node)
    if axis is YES_NO and fold(text) in _YES_NO:
        return _YES_NO[fold(text)]
    if (row := _lookup(axis).named(node)) is not None:
        return row
    if axis.listed or axis.unordered:
        text = usual_name(text)
    if axis.base is not None:
        return _set_position(axis, axis.base, node)
    if axis.points is not None or (not axis.listed and _lookup(axis).numbered(node) is not None):
        return positions(axis, [node])[0]
    return _label_position(axis, text)


def _label_position(axis: Axis, text: str) -> int:
    """A class or a cluster: by another spelling, by its number, or in a short sentence."""
    if {to_number(name) for name in axis.names[:3]} == {1, -1}:
        text = _SIGNS.get(fold(text), text)
    # `canonical` drops a minus sign, which would make 1 the class −1.
    for same in (canonical, _loosely) if to_number(text) is None else (to_number,):
        wanted = same(text)
        found = [n for n, name in enumerate(axis.names) if same(name) == wanted]
        if wanted is not None and len(found) == 1:
            return found[0]
    numbered = _CLUSTER.fullmatch(canonical(fold(text)))
    if numbered and (axis.listed or axis.unordered) and 1 <= int(numbered[1]) <= len(axis.names):
        return int(numbered[1]) - 1
    # As in `Normal (3 votes)`, or `it is class B`.
    words = set(map(fold, re.findall(r"[-+~¬!]?[\w.]*\w", re.sub(r"\(.*\)$", "", text))))
    names = list(axis.names[:MOST_SEARCHED])
    found = [n for n, name in enumerate(names) if fold(name) in words]
    if len(found) == 1 and words <= {fold(names[found[0]]), *_FILLERS}:
        return found[0]
    choices = "" if axis.secret or len(names) > 8 else f"The choices are {', '.join(names)}."
    raise Misfit(f"`{text}` has no place here. {did_you_mean(text, names) or choices}".strip())


def positions(axis: Axis, nodes: Sequence[Node]) -> list[int]:
    """Each point's row. A value that the data repeats stands for each of its rows in turn."""
    found = groups_in(axis, nodes)
    for node, rows in zip(nodes, found):
        if len(rows) != 1:
            raise Misfit(f"`{as_text(node)}` is not one point.")
    return [rows[0] for rows in found]


def groups_in(axis: Axis, nodes: Sequence[Node]) -> list[list[int]]:
    """Sets of rows. A lone point, by name or by coordinates, is a set of one."""
    lookup = _lookup(axis)
    nodes = [_spelt_out(node, lookup) for node in nodes]

    def is_empty(node: Node) -> bool:
        is_unnamed = isinstance(node, Scalar) and lookup.named(node) is None
        return is_unnamed and (is_blank(node) or is_nothing(node))

    try:
        found = iter(lookup.groups([node for node in nodes if not is_empty(node)]))
    except NoSuchRow as refusal:
        raise Misfit(refusal.reason) from None
    return [[] if is_empty(node) else next(found) for node in nodes]


def _spelt_out(node: Node, lookup: Lookup) -> Node:
    """Books write the cluster {c, e} as `ce`, and {P3, P6} as `P3P6`."""
    if not isinstance(node, Scalar) or lookup.named(node) is not None:
        return node
    parts = [node._replace(text=name) for name in _SHORT_NAME.findall(node.text)]
    is_whole = len(parts) > 1 and "".join(part.text for part in parts) == node.text
    if is_whole and not is_nothing(node) and all(lookup.named(p) is not None for p in parts):
        return Listing(parts, node.place)
    return node


def is_nothing(node: Node) -> bool:
    return isinstance(node, Scalar) and fold(node.text) in _NOTHING


def _lookup(axis: Axis) -> Lookup:
    """Kept, since indexing is slow. It holds its names and points, so their ids stay theirs."""
    if len(_LOOKUPS) > MOST_KEPT:
        _LOOKUPS.clear()
    fresh = Lookup(axis.names, axis.points, by_number=True)
    return _LOOKUPS.setdefault((id(axis.names), id(axis.points)), fresh)


def _loosely(text: str) -> str:
    """With no full stop, and ¬ for "not". No row lies at a threshold, so < is as good as ≤."""
    text = canonical(re.sub(r"(?i)^(?:[~∼!]|not )", "¬", text))
    return re.sub(">=|≥", ">", re.sub("<=|≤", "<", text)).rstrip(".")


def _set_position(axis: Axis, base: Axis, node: Node) -> int:
    """Of an itemset or a rule, as `Axis.members` numbers its rows."""
    size, sides = len(base.names), _sides(node) if axis.holds_rules else [node]
    rows = {n * size + row for n, side in enumerate(groups_in(base, sides)) for row in side}
    for n, inside in enumerate(axis.members):
        if set(inside) == rows:
            return n
    if len(sides) > 1:
        raise NoRoom(f"`{' -> '.join(map(as_text, sides))}` is not one of the rules to test.")
    raise NoRoom(f"`{as_text(node)}` is not one of the sets at this step.")


def _sides(node: Node) -> list[Node]:
    """The two sides of a rule. In a list, its arrow has been read as a colon."""
    if (pair := only_pair(node)) and not _ARROW.search(pair[0].text):
        return list(pair)
    text = as_text(node.pairs[0][0] if isinstance(node, Mapping) and node.pairs else node)
    if len(sides := _ARROW.split(re.sub("[∧^]", ",", text))) != 2:
        raise Misfit(f"`{text}` is not a rule. Write one like `{{U, V}} -> {{W}}`.")
    return [Scalar(side, node.place) for side in sides]
