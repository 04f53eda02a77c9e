"""A problem's keys, checked and typed."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar, overload

import numpy as np

from tutor.working.arrays import Floats

from . import keys
from .data import Data, Proximities, numbered
from .keys import Key
from .limits import MOST_PAIRED_ROWS, MOST_ROWS
from .lookup import Lookup
from .nodes import Mapping, Node, Scalar, spelled
from .refusal import Fault, Place, Refusal, did_you_mean, listed, quoted
from .scalars import canonical, fold, items, to_number
from .source import Source

T = TypeVar("T")
D = TypeVar("D")


class Given:
    """Every unknown, repeated or mistyped key is refused here, all together."""

    def __init__(self, source: Source, known: Iterable[Key[Any]]) -> None:
        self.source = source
        self.known = {key.name: key for key in known}
        self._values: dict[str, Any] = {}
        self._typed: dict[str, tuple[Scalar, Node]] = {}
        faults = list(self._match())
        for name, (_, node) in self._typed.items():
            try:
                self._values[name] = self.known[name].kind.read(node, name)
            except Refusal as refusal:
                faults += refusal.faults
        if faults:
            raise Refusal.of(sorted(faults, key=lambda fault: (fault.place or Place()).line))

    def _match(self) -> Iterable[Fault]:
        spellings = {canonical(a): key.name for key in self.known.values() for a in key.aliases}
        spellings |= {canonical(name): name for name in self.known}
        in_file = len(self.source.pairs) - self.source.changes
        for at, (word, node) in enumerate(self.source.pairs):
            name = spellings.get(canonical(word.text))
            if name is None:
                fix = did_you_mean(word.text, self.known)
                fix = fix or f"This method takes {listed(self.known, most=40)}."
                yield Fault(f"unknown key {quoted(word.text)}.", fix, word.place)
            elif name in self._typed and at < in_file:
                yield Fault(f"`{name}` is given twice.", "Keep one of them.", word.place)
            elif isinstance(node, Scalar) and not node.text.strip():
                self._typed.pop(name, None)
            else:
                self._typed[name] = word, node

    def __contains__(self, key: Key[Any]) -> bool:
        return key.name in self._values

    @overload
    def get(self, key: Key[T]) -> T | None: ...
    @overload
    def get(self, key: Key[T], default: T) -> T: ...
    def get(self, key: Key[T], default: T | None = None) -> T | None:
        found: T | None = self._values.get(key.name, default)
        return found

    def need(self, key: Key[T]) -> T:
        """The value of a key that must be given."""
        if key not in self:
            raise self.refusal(key, f"`{key.name}` is missing.", f"Add it. {key.help}")
        found: T = self._values[key.name]
        return found

    def place(self, key: Key[Any]) -> Place:
        """The key's value if that starts on the key's line, else the key, else just the file."""
        if key.name not in self._typed:
            return Place(self.source.name)
        word, node = self._typed[key.name]
        return node.place if node.place.line == word.place.line else word.place

    def refusal(self, key: Key[Any], cause: str, fix: str = "") -> Refusal:
        """A refusal at the key's line, to be raised."""
        return Refusal(cause, fix, self.place(key))

    def data(
        self,
        target: Literal["none", "optional", "class", "value"] = "none",
        categories: bool = False,
        words: bool = False,
        missing: bool = False,
        most: int = MOST_ROWS,
        by_feature: bool = True,
    ) -> Data:
        """The table of `data`, or of `positive` and `negative` (classes "+1" and "-1").

        target      "class" and "value" default to the last column; "optional" needs `target`.
        categories  Features may be text.
        words       A list of words or bit strings has a feature for each character.
        missing     A blank is NaN.
        most        The limit on rows.
        by_feature  Rows named X, Y, Z may hold one feature each.
        """
        if keys.POSITIVE in self:
            sides = ((keys.POSITIVE, "+1"), (keys.NEGATIVE, "-1"))
            rows = [[*r, c] for key, c in sides for r in _rows(self.need(key))[1]]
            names = None
        else:
            names, rows = _rows(self.need(keys.DATA))
        if words and len(rows[0]) == 1:
            rows = [list(row[0]) for row in rows]
        data = Data(names or numbered("P", len(rows)), bool(names), [], np.empty(0))
        header = self.get(keys.COLUMNS)
        if target in ("class", "value"):
            data.target = header[-1] if header else target
            last = [row.pop() for row in rows]
            if target == "class":
                data.labels = np.array([_code(text, data.classes) for text in last])
            else:
                data.values = np.array([to_number(text) for text in last])
        width = len(rows[0])
        data.features = (header or list(numbered("x", width)))[:width]
        for n in range(width):
            if categories and any(to_number(r[n]) is None and r[n] != "null" for r in rows):
                data.categories[n] = []
        data.points = np.array([_point(row, data) for row in rows], dtype=float)
        return data

    def proximities(self, most: int = MOST_PAIRED_ROWS, checked: bool = True) -> Proximities | None:
        """The `matrix` or `similarity`, if one is given.

        Unless `checked`, it may be asymmetric, or have negative entries or a nonzero diagonal.
        """
        node = self.get(keys.MATRIX) or self.get(keys.SIMILARITY)
        if node is None:
            return None
        names, rows = _rows(node)
        values = np.array(rows, dtype=float)
        return Proximities(names or numbered("P", len(rows)), values, keys.SIMILARITY in self)

    def queries(self, data: Data) -> Floats:
        """The points of `query`, and rows whose target is `?`. There may be none."""
        if keys.QUERY not in self:
            return np.empty((0, len(data.features)))
        return self.points(keys.QUERY, data)

    def points(self, key: Key[Node], data: Data) -> Floats:
        """Points, each by its coordinates or by the name of a row."""
        lookup = Lookup(data.names, data.points)
        found = items(self.need(key))
        if all(lookup.named(item) is not None for item in found):
            return data.points[lookup.rows(self.need(key))]
        rows = _rows(self.need(key))[1]
        if len(data.features) > 1 and len(rows[0]) == 1:
            rows = [[row[0] for row in rows]]
        return np.array([_point(row, data) for row in rows], dtype=float)

    def rows(self, key: Key[Node], table: Data | Proximities) -> list[int]:
        """Rows, each by its name, value or coordinates."""
        return _lookup(table).rows(self.need(key))

    def groups(self, key: Key[Node], table: Data | Proximities) -> list[list[int]]:
        """Lists of rows, such as clusters."""
        return _lookup(table).groups(items(self.need(key)))


def _lookup(table: Data | Proximities) -> Lookup:
    return Lookup(table.names, table.points if isinstance(table, Data) else None)


def _rows(node: Node) -> tuple[list[str] | None, list[list[str]]]:
    found = items(node)
    pairs = [item.pairs[0] for item in found if isinstance(item, Mapping)]
    rows = [[spelled(cell) for cell in items(row)] for row in [v for _, v in pairs] or found]
    return [key.text for key, _ in pairs] or None, rows


def _code(text: str, known: list[str]) -> int:
    if fold(text) not in map(fold, known):
        known.append(text)
    return [fold(label) for label in known].index(fold(text))


def _point(row: list[str], data: Data) -> list[float | None]:
    kinds = data.categories
    return [_code(t, kinds[n]) if n in kinds else to_number(t) for n, t in enumerate(row)]
