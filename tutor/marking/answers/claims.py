"""Reading what a student wrote for an entry, in the entry's own terms."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.nodes import Mapping, Node, Scalar, as_text, only_pair
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import fold, to_number
from tutor.problem.tables.lookup import as_rows
from tutor.working.entries import (
    Axis,
    Clusters,
    Entry,
    Groups,
    Hypotheses,
    Label,
    Labels,
    Numbers,
    Points,
    Position,
)

from .file import Found, children, is_blank
from .hypotheses import read_hypotheses
from .lookup import MOST_SEARCHED, Misfit, NoRoom, cell_position, column_named, position
from .sets import read_sets
from .vocabulary import printed_probabilities, probability_form
from .written import written


class Claim(NamedTuple):
    """One thing to mark, at this `position` of an entry: a `Written` number, a label or a set.

    A `final` one was written under `answer`.
    """

    at: str
    text: str
    position: tuple[int, ...]
    value: Any
    final: bool = False


class Stray(NamedTuple):
    at: str
    text: str
    why: str
    unread: bool = True


class Reading:
    """`strays` cannot be read, or fit nowhere in the entry.

    `chosen` names the points that the student listed last, such as their support vectors.
    """

    def __init__(
        self, entry: Entry[Any], found: Found, chosen: Sequence[str] = (), final: bool = False
    ) -> None:
        self.entry, self.chosen, self.final = entry, chosen, final
        self.claims: list[Claim] = []
        self.strays: list[Stray] = []
        self._upper = False
        self._transposed = False
        self._read(found, axes_of(entry), ())

    @cached_property
    def _printed(self) -> dict[str, Position]:
        return printed_probabilities(self.entry)

    def _read(self, part: Found, axes: Sequence[Axis], index: tuple[int, ...]) -> None:
        if is_blank(part.node):
            return
        try:
            if not axes:
                self._claim(part, index)
                return
            if not index and _is_transposed(part.node, axes):
                self._transposed, axes = True, axes[::-1]
            for places, inner in self._along(part, axes, index):
                self._read(inner, axes[len(places) :], (*index, *places))
        except (Misfit, Refusal) as trouble:
            self._stray(part, trouble)

    def _stray(self, part: Found, trouble: Misfit | Refusal) -> None:
        why = trouble.reason if isinstance(trouble, Refusal) else str(trouble)
        self.strays.append(Stray(part.at, as_text(part.node), why, not isinstance(trouble, NoRoom)))

    def _along(
        self, part: Found, axes: Sequence[Axis], index: tuple[int, ...]
    ) -> Iterator[tuple[tuple[int, ...], Found]]:
        """The parts, each with its place on the first axis, or on the first two."""
        rows = _from_equations(as_rows(_keyed_by_sets(part.node) if axes[0].base else part.node))
        part = part._replace(node=rows) if axes[1:] or isinstance(rows, Mapping) else part
        axis, parts = axes[0], list(children(part))
        if isinstance(part.node, Mapping):
            yield from self._by_name(axes, part.node, parts)
            return
        size = len(axis.names)
        if size == 1 and (len(parts) > 1 if axes[1:] else isinstance(part.node, Scalar)):
            yield (0,), part
            return
        if axis.secret and not index and (places := self._places_meant(axis, len(parts))):
            yield from zip(zip(places), parts)
            return
        if axis.from_zero and len(parts) == size + 1 and to_number(as_text(parts[0].node)) == 0:
            parts = parts[1:]
        first = self._first_place(index, len(parts), size)
        for place, inner in enumerate(parts, first):
            if place < size:
                yield (place,), inner
            elif not is_blank(inner.node):
                self._stray(inner, NoRoom(f"There is room for only {size} here."))

    def _places_meant(self, axis: Axis, count: int) -> list[int]:
        """A short list is for the points just chosen, or else for those that have a value."""
        names, entry = list(axis.names), self.entry
        if count == len(self.chosen) and set(self.chosen) <= set(names):
            return [names.index(name) for name in self.chosen]
        if isinstance(entry, Numbers) and entry.value.ndim == 1 and count < len(names):
            places = np.flatnonzero(entry.asked_cells)
            return places.tolist() if len(places) == count else []
        return []

    def _by_name(
        self, axes: Sequence[Axis], node: Mapping, parts: list[Found]
    ) -> Iterator[tuple[tuple[int, ...], Found]]:
        taken = set()
        for n, ((key, _), part) in enumerate(zip(node.pairs, parts)):
            if is_blank(part.node):
                continue
            form = probability_form(key.text)
            try:
                if self._transposed and len(axes) == 2:
                    places: tuple[int, ...] = (column_named(axes[1], axes[0], key, n),)
                elif form and len(self._printed.get(form, ())) == len(axes):
                    places = self._printed[form]
                else:
                    places = cell_position(axes, key)
                if places in taken:
                    raise Misfit(f"`{key.text}` is given twice.")
            except (Misfit, Refusal) as trouble:
                self._stray(part, trouble)
            else:
                taken.add(places)
                yield places, part

    def _first_place(self, index: tuple[int, ...], count: int, size: int) -> int:
        """A triangle may leave out its first row, or be the upper one."""
        if not is_mirrored(self.entry) or count >= size:
            return 0
        if not index:
            return int(count == size - 1)
        self._upper = self._upper or count > index[0] + 1
        return size - count if self._upper else 0

    def _claim(self, part: Found, index: tuple[int, ...]) -> None:
        entry, node = self.entry, part.node
        value: Any
        if isinstance(entry, Clusters | Groups | Points):
            value = read_sets(entry, node)
        elif isinstance(entry, Hypotheses):
            value = read_hypotheses(entry, node)
        elif not isinstance(node, Scalar) and not items(node):
            return
        elif isinstance(entry, Label | Labels):
            value = position(entry.among, node := _alone(node))
        elif (value := written(as_text(node := _alone(node)))) is None:
            raise Misfit(
                f"`{as_text(node)}` is not a number. Write one like 6.71, 11/3 or sqrt(45)."
            )
        index = index[::-1] if self._transposed else index
        self.claims.append(Claim(part.at, as_text(node), index, value, self.final))


def _alone(node: Node) -> Node:
    """The value in `[3.61]`, or in `√13 = 3.61`."""
    if pair := only_pair(node):
        return pair[1]
    return node if isinstance(node, Scalar) or len(items(node)) != 1 else _alone(items(node)[0])


def _from_equations(node: Node) -> Node:
    """`d(A, B) = 1`, alone or on lines of their own, as a mapping."""
    found = items(node) if isinstance(node, Scalar) and re.search(r"\) *=", node.text) else []
    pairs = [item.pairs[0] for item in found if isinstance(item, Mapping)]
    is_sum = any(written(key.text) for key, _ in pairs)
    return Mapping(pairs, node.place) if 0 < len(pairs) == len(found) and not is_sum else node


def _keyed_by_sets(node: Node) -> Node:
    """`{A, B}: 2` and the like as a mapping, though to YAML no key starts with a brace."""
    text = node.as_typed.strip() if isinstance(node, Scalar) else ""
    pair = r"([^:\n]++): *+([^,;:\n]++)[,;\s]*+"
    if not re.fullmatch(f"(?:{pair})++", text):
        return node
    pairs = re.findall(pair, text)
    return Mapping([(Scalar(k.strip(), node.place), Scalar(v)) for k, v in pairs], node.place)


def _is_transposed(node: Node, axes: Sequence[Axis]) -> bool:
    """Whether a table fits only with its rows and columns changed over, as books print some."""
    if len(axes) != 2 or len(axes[0].names) == len(axes[1].names) or len(axes[0].names) < 2:
        return False
    node, (rows, columns) = as_rows(node), axes
    lines = [line for _, line in node.pairs] if isinstance(node, Mapping) else items(node)
    whole = all(len(items(line)) == len(rows.names) for line in lines)
    if not isinstance(node, Mapping):
        return len(lines) == len(columns.names) and whole
    if rows.listed:
        return whole and _has_keys_of(node, columns)
    by_row = all(_has_keys_of(line, rows) and not _has_keys_of(line, columns) for line in lines)
    return 0 < len(lines) <= len(columns.names) and (whole or by_row)


def _has_keys_of(node: Node, axis: Axis) -> bool:
    keys = {fold(key.text) for key, _ in node.pairs} if isinstance(node, Mapping) else set()
    return bool(keys) and keys <= set(map(fold, axis.names))


def has_minus_class(entry: Entry[Any]) -> bool:
    return isinstance(entry, Label | Labels) and "-" in map(fold, entry.among.names[:MOST_SEARCHED])


def is_mirrored(entry: Entry[Any]) -> bool:
    return isinstance(entry, Numbers) and entry.mirrored


def axes_of(entry: Entry[Any]) -> Sequence[Axis]:
    """The axes along which an entry is marked cell by cell."""
    if isinstance(entry, Numbers):
        return entry.axes
    return [entry.rows] if isinstance(entry, Labels) else []
