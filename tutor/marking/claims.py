"""Reading what a student wrote for an entry, in the entry's own terms."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.arrays import as_rows
from tutor.problem.nodes import Mapping, Node, Scalar, as_text
from tutor.problem.refusal import Fault
from tutor.problem.scalars import fold, items
from tutor.working.entries import Axis, Clusters, Entry, Groups, Label, Labels, Numbers, Points

from .answers import Found, children, is_blank
from .lookup import Misfit, position
from .sets import read_sets
from .written import written


class Claim(NamedTuple):
    """One thing to mark, at this `position` of an entry: a `Written` number, a label or a set."""

    at: str
    text: str
    position: tuple[int, ...]
    value: Any


class Stray(NamedTuple):
    at: str
    text: str
    why: str


class Reading:
    """`strays` fit nowhere in the entry; `faults` are not numbers at all.

    `chosen` names the points that the student listed last, such as their support vectors.
    """

    def __init__(self, entry: Entry[Any], found: Found, chosen: Sequence[str] = ()) -> None:
        self.entry, self.chosen = entry, chosen
        self.claims: list[Claim] = []
        self.strays: list[Stray] = []
        self.faults: list[Fault] = []
        self._upper = False
        axes = axes_of(entry)
        self._turned = _is_turned(found.node, axes)
        self._read(found, axes[::-1] if self._turned else axes, ())

    def _read(self, part: Found, axes: Sequence[Axis], index: tuple[int, ...]) -> None:
        if is_blank(part.node):
            return
        try:
            if not axes:
                self._claim(part, index)
                return
            for place, inner in self._along(part, axes, index):
                self._read(inner, axes[1:], (*index, place))
        except Misfit as misfit:
            self.strays.append(Stray(part.at, as_text(part.node), str(misfit)))

    def _along(
        self, part: Found, axes: Sequence[Axis], index: tuple[int, ...]
    ) -> Iterator[tuple[int, Found]]:
        rows = as_rows(part.node)
        part = part._replace(node=rows) if axes[1:] or isinstance(rows, Mapping) else part
        axis, parts = axes[0], list(children(part))
        if isinstance(part.node, Mapping):
            yield from self._by_name(axis, part.node, parts)
            return
        size = len(axis.names)
        if size == 1 and (len(parts) > 1 if axes[1:] else isinstance(part.node, Scalar)):
            yield 0, part
            return
        if axis.secret and not index and (places := self._meant(axis, len(parts))):
            yield from zip(places, parts)
            return
        first = self._first_place(index, len(parts), size)
        for place, inner in enumerate(parts, first):
            if place < size:
                yield place, inner
            elif not is_blank(inner.node):
                why = f"There is room for only {size} here."
                self.strays.append(Stray(inner.at, as_text(inner.node), why))

    def _meant(self, axis: Axis, count: int) -> list[int]:
        """A short list is for the points just chosen, or else for those that have a value."""
        names, entry = list(axis.names), self.entry
        if count == len(self.chosen) and set(self.chosen) <= set(names):
            return [names.index(name) for name in self.chosen]
        if isinstance(entry, Numbers) and entry.value.ndim == 1 and count < len(names):
            places = np.flatnonzero(
                np.isfinite(entry.value) if entry.asked is None else entry.asked
            )
            return places.tolist() if len(places) == count else []
        return []

    def _by_name(
        self, axis: Axis, node: Mapping, parts: list[Found]
    ) -> Iterator[tuple[int, Found]]:
        filled = [
            (key, part) for (key, _), part in zip(node.pairs, parts) if not is_blank(part.node)
        ]
        taken = set()
        for key, part in filled:
            try:
                place = position(axis, key)
                if place in taken:
                    raise Misfit(f"{axis.label(place)} is given twice.")
            except Misfit as misfit:
                self.strays.append(Stray(part.at, as_text(part.node), str(misfit)))
            else:
                taken.add(place)
                yield place, part

    def _first_place(self, index: tuple[int, ...], count: int, size: int) -> int:
        """A triangle may leave out its first row, or be the upper one."""
        if not (isinstance(self.entry, Numbers) and self.entry.mirrored) or count >= size:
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
        elif not isinstance(node, Scalar) and not items(node):
            return
        elif isinstance(entry, Label | Labels):
            value = position(entry.among, node := _alone(node))
        elif (value := written(as_text(node := _alone(node)))) is None:
            fix = "Write one like 6.71, 11/3 or sqrt(45), or leave it blank."
            self.faults.append(Fault(f"`{as_text(node)}` is not a number.", fix, node.place))
            return
        self.claims.append(
            Claim(part.at, as_text(node), index[::-1] if self._turned else index, value)
        )


def _alone(node: Node) -> Node:
    """The value in `[3.61]`, or in `√13 = 3.61`."""
    if isinstance(node, Mapping) and len(node.pairs) == 1:
        return node.pairs[0][1]
    return node if isinstance(node, Scalar) or len(items(node)) != 1 else _alone(items(node)[0])


def _is_turned(node: Node, axes: Sequence[Axis]) -> bool:
    """Whether a table fits only with its rows and columns changed over, as books print some."""
    if len(axes) != 2 or len(axes[0].names) == len(axes[1].names) or len(axes[0].names) < 2:
        return False
    node, (rows, columns) = as_rows(node), axes
    lines = [line for _, line in node.pairs] if isinstance(node, Mapping) else items(node)
    if isinstance(node, Mapping):
        if not {fold(key.text) for key, _ in node.pairs} <= set(map(fold, columns.names)):
            return False
    elif len(lines) != len(columns.names):
        return False
    return bool(lines) and all(len(items(line)) == len(rows.names) for line in lines)


def axes_of(entry: Entry[Any]) -> Sequence[Axis]:
    """The axes along which an entry is marked cell by cell."""
    if isinstance(entry, Numbers):
        return entry.axes
    return [entry.rows] if isinstance(entry, Labels) else []
