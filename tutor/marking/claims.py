"""Reading what a student wrote for an entry, in the entry's own terms."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.arrays import as_rows
from tutor.problem.nodes import Mapping, Node, Scalar
from tutor.problem.refusal import Fault
from tutor.problem.scalars import items, to_number
from tutor.working.arrays import Ints
from tutor.working.entries import Axis, Clusters, Entry, Groups, Label, Labels, Numbers, Points

from .answers import Found, as_text, children, is_blank
from .lookup import Misfit, groups_in, is_nothing, position, positions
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
        self._read(found, axes_of(entry), ())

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
        if isinstance(entry, Clusters):
            value = _partition(entry, node)
        elif isinstance(entry, Groups):
            value = _groups(entry, node)
        elif isinstance(entry, Points) and entry.rows.base is not None:
            value = [position(entry.rows, item) for item in items(node)]
        elif isinstance(entry, Points):
            value = groups_in(entry.rows, [node])[0]
        else:
            node = node if isinstance(node, Scalar) or len(items(node)) != 1 else items(node)[0]
            chosen = isinstance(entry, Label | Labels)
            value = (
                position(entry.among, node)
                if isinstance(entry, Label | Labels)
                else written(as_text(node))
            )
            if value is None and not chosen:
                cause = f"`{as_text(node)}` is not a number."
                fix = "Write one like 6.71, 11/3 or sqrt(45), or leave it blank."
                self.faults.append(Fault(cause, fix, node.place))
                return
        self.claims.append(Claim(part.at, as_text(node), index, value))


def axes_of(entry: Entry[Any]) -> Sequence[Axis]:
    """The axes along which an entry is marked cell by cell."""
    if isinstance(entry, Numbers):
        return entry.axes
    return [entry.rows] if isinstance(entry, Labels) else []


def _sets(axis: Axis, node: Node) -> list[list[int]]:
    """[[A, B], [C]], {A, B} {C}, `A B; C` or {first: [A, B], second: [C]}"""
    if is_nothing(node):
        return []
    if isinstance(node, Mapping):
        groups = [value for _, value in node.pairs]
    elif isinstance(node, Scalar) and re.search("[;|]", node.text):
        groups = [node._replace(text=text) for text in re.split("[;|]", node.text)]
    else:
        groups = items(as_rows(node))
    return groups_in(axis, groups)


def _partition(entry: Clusters, node: Node) -> list[list[int]]:
    numbers = _cluster_numbers(entry, node)
    if numbers is not None:
        return [np.flatnonzero(numbers == n).tolist() for n in range(numbers.max() + 1)]
    sets = _sets(entry.rows, node)
    is_flat = (
        not isinstance(node, Mapping)
        and all(len(rows) == 1 for rows in sets)
        and len(sets) > entry.k
    )
    return [[rows[0] for rows in sets]] if is_flat and entry.k == 1 else sets


def _cluster_numbers(entry: Clusters, node: Node) -> Ints | None:
    """The partition if it is written as the slides' last column: each point's cluster number."""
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
    sets = _sets(entry.rows, node)
    rows = {row for inside in sets for row in inside}
    # A merge may be written as the one cluster that it makes.
    covered = [list(inside) for inside in entry.among if rows.issuperset(inside)]
    is_flat = len(sets) == 1 or len(sets) == len(rows)
    return covered if is_flat and sum(map(len, covered)) == len(rows) else sets
