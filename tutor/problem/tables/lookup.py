"""Finding the row that a user means: by its name, its value or its coordinates."""

import re
from collections import Counter, deque
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tutor.working.arrays import Floats

from ..cells import are_words, is_number, is_word
from ..nodes import Mapping, Node, Scalar, only_pair, spelled, unnamed
from ..nodes import Sequence as Listing
from ..notation import items, keyed
from ..refusal import Refusal, did_you_mean, listed, quoted
from ..scalars import fold, to_number


class NoSuchRow(Refusal):
    """Unlike an ambiguous row, this is a wrong answer when a student writes it."""


def _is_braced(node: Node) -> bool:
    if isinstance(node, Scalar):
        return node.text.startswith("{")
    return node.place.source.startswith("{", node.place.column)


class Lookup:
    """Names win over values. Keep one of these to look up many rows of a large table.

    With `by_number`, 2 may stand for x2, where it is not the value of a point on a line.
    """

    def __init__(
        self, names: Sequence[str], points: Floats | None, by_number: bool = False
    ) -> None:
        self.by_number = by_number and (points is None or points.shape[1] > 1)
        self.names = names
        self.points = points

    @cached_property
    def index(self) -> dict[str, int]:
        """Names as typed come first, for those that differ only in case."""
        return {form(name): row for form in (fold, str) for row, name in enumerate(self.names)}

    def numbered(self, node: Node) -> int | None:
        if not self.by_number or not isinstance(node, Scalar) or not node.text.isdecimal():
            return None
        stems = {name.rstrip("0123456789") for name in self.names[:200]}
        return self.index.get(stems.pop() + node.text) if len(stems) == 1 else None

    def named(self, node: Node) -> int | None:
        """The row that `A1` or `A1(2,10)` names."""
        if pair := only_pair(node):
            node = pair[0]
        if not isinstance(node, Scalar):
            return None
        return self.index.get(node.text, self.index.get(fold(node.text)))

    def matches(self, node: Node) -> list[int]:
        """Every row that `node` could mean."""
        row = self.named(node)
        if pair := only_pair(node):
            return self._labelled(row, pair[1])
        if row is not None or (row := self.numbered(node)) is not None:
            return [row]
        found = items(node)
        if len(found) == 1 and (row := self.named(found[0])) is not None:
            return [row]
        values = [to_number(spelled(item)) for item in found]
        if self.points is None or None in values or len(values) != self.points.shape[1]:
            return []
        point = np.array(values)
        same = (np.abs(self.points - point) <= 1e-12 * np.abs(point)).all(axis=1)
        return [int(row) for row in np.flatnonzero(same)]

    def _labelled(self, row: int | None, value: Node) -> list[int]:
        """`C1 = (2, 10)` is the row at (2, 10), even where another row is called C1."""
        if row is not None and len(items(value)) < 2:
            return [row]
        found = self.matches(value)
        return [row] if row is not None and (row in found or not found) else found

    def row(self, node: Node) -> int:
        return self._pick([node])[0]

    def rows(self, node: Node) -> list[int]:
        return self.groups([node])[0]

    def partition(self, node: Node) -> list[list[int]]:
        """Groups, with or without names; or a label for each row, of which some repeat."""
        found = items(as_rows(node))
        values = list(map(unnamed, found))
        labels = [fold(value.text) for value in values if isinstance(value, Scalar)]
        if not len(self.names) == len(found) == len(labels) > len(set(labels)):
            return self.groups(values)
        names = [item.pairs[0][0] if isinstance(item, Mapping) else item for item in found]
        rows = range(len(found)) if found == values else map(self.row, names)
        order = sorted(set(labels), key=lambda label: (len(label), label))
        groups: dict[str, list[int]] = {label: [] for label in order}
        for row, label in zip(rows, labels):
            groups[label].append(row)
        return list(groups.values())

    def groups(self, nodes: Sequence[Node]) -> list[list[int]]:
        """Lists of rows, among which a repeated value takes successive rows."""
        members = [self._members(node) for node in nodes]
        rows = iter(self._pick([member for group in members for member in group]))
        return [[next(rows) for _ in group] for group in members]

    def _members(self, node: Node) -> list[Node]:
        """`(3, 4)` is two rows if they are named so, and otherwise one point."""
        if isinstance(node, Scalar) and self.named(node) is not None:
            return [node]
        found = items(node)
        if len(found) == 1 and isinstance(found[0], Scalar) and not self.matches(found[0]):
            found = items(found[0])
        plain = all(isinstance(item, Scalar) for item in found)
        is_set = _is_braced(node) and None not in map(self.numbered, found)
        if plain and not is_set and None in map(self.named, found) and self.matches(node):
            return [node]
        # A cluster may be written as the merges that made it: ((A, B), C).
        members = []
        for item in found:
            is_nested = isinstance(item, Listing) and not self.matches(item)
            members += self._members(item) if is_nested else [item]
        return members

    def _pick(self, nodes: list[Node]) -> list[int]:
        """A row for each. A value that several rows share must be given once for each of them."""
        options = [tuple(self.matches(node)) for node in nodes]
        taken = {rows[0] for rows in options if len(rows) == 1}
        times = Counter(options)
        free = {rows: deque(row for row in rows if row not in taken) for rows in times}
        picked = []
        for node, rows in zip(nodes, options):
            if not rows:
                raise self._unknown(node)
            if len(rows) > 1 and times[rows] != len(free[rows]):
                names = listed((self.names[row] for row in rows), "or")
                cause = f"{quoted(spelled(node))} could be {names}."
                raise Refusal(cause, "Give the row by its name.", node.place)
            times[rows] -= 1
            picked.append(free[rows].popleft() if len(rows) > 1 else rows[0])
        return picked

    def _unknown(self, node: Node) -> Refusal:
        word = spelled(node)
        near = did_you_mean(word, self.names[:2000]) if len(word) > 3 else ""
        fix = near or f"The rows are {listed(self.names)}."
        return NoSuchRow(f"{quoted(word)} is not a row of the data.", fix, node.place)


def as_rows(node: Node) -> Node:
    """A pasted block as a list of its rows; or a mapping, if its rows or items have names."""
    if not isinstance(node, Scalar) or not _is_block(node.as_typed.strip()):
        return keyed(node)
    from .pasted import pasted_grid

    grid = pasted_grid(node.as_typed, node.place, "pasted", None)
    if grid.width < 2 and all(len(row) == 1 for row in grid.rows):
        return node
    if len(grid) > 1 and are_words(grid.rows[0]) and any(map(is_number, grid.rows[-1])):
        grid = grid.between(1)
    rows = [
        [Scalar(cell, grid.place(at, n)) for n, cell in enumerate(row)]
        for at, row in enumerate(grid.rows)
    ]
    if all(is_word(row[0]) and not any(map(is_word, row[1:])) for row in grid.rows):
        return Mapping([(row[0], Listing(row[1:], row[0].place)) for row in rows], node.place)
    return Listing([Listing(row, row[0].place) for row in rows], node.place)


def _is_block(text: str) -> bool:
    return "\n" in text and not re.search(r"(?<!\w)[(\[{]|[:=]|,\n", text)


def row_names(node: Node) -> list[str]:
    """The names that `read_array` passes over."""
    rows = as_rows(node)
    return [key.text for key, _ in rows.pairs] if isinstance(rows, Mapping) else []
