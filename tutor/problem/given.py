"""A problem's keys, checked and typed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

import numpy as np

from tutor.working.arrays import Floats, Ints

from . import keys
from .cells import Style
from .data import Data, Proximities
from .keys import Key
from .limits import MOST_FAULTS, MOST_PAIRED_ROWS, MOST_ROWS
from .nodes import Node, Scalar, is_empty
from .refusal import Fault, Place, Refusal, did_you_mean, listed, quoted
from .scalars import canonical
from .source import Source
from .tables.forms import Setting, read_grid
from .tables.grid import Grid
from .tables.labels import encoded
from .tables.roles import Wanted
from .tables.table import read_data

if TYPE_CHECKING:
    from .lookup import Lookup

T = TypeVar("T")
_MATRICES = ("distances", "similarities")


class Given:
    """Every unknown, repeated or mistyped key is refused here, all together.

    `notes` gathers what the reading has left out, merged or decided.
    """

    def __init__(self, source: Source, known: Iterable[Key[Any]]) -> None:
        self.source = source
        self.known = {key.name: key for key in known}
        self.notes = list(source.notes)
        self._values: dict[str, Any] = {}
        self._typed: dict[str, tuple[Scalar, Node]] = {}
        faults = list(islice(self._match(), MOST_FAULTS + 1))
        for name, (_, node) in self._typed.items():
            try:
                self._values[name] = self.known[name].kind.read(node, name)
            except Refusal as refusal:
                faults += refusal.faults
        if faults:
            raise Refusal.of(faults)

    def _match(self) -> Iterable[Fault]:
        spellings = {canonical(a): key.name for key in self.known.values() for a in key.aliases}
        spellings |= {canonical(name): name for name in self.known}
        overrides = self.source.overrides
        removed = {canonical(word.text) for word, node in overrides if is_empty(node)}
        in_file = self.source.pairs[: len(self.source.pairs) - self.source.changes]
        # Another method's key may be removed too.
        removed &= {canonical(word.text) for word, _ in in_file} - set(spellings)
        empty = ""
        for at, (word, node) in enumerate(in_file + overrides):
            typed = canonical(word.text)
            name = spellings.get(typed) or spellings.get(typed.removeprefix("initial"))
            if name is None and typed in removed:
                continue
            if name is None:
                fix = did_you_mean(word.text, self.known)
                if empty:
                    fix = f"If it belongs under `{empty}`, indent it by two spaces. {fix}"
                fix = fix or f"This method takes {listed(self.known, most=40)}."
                yield Fault(f"unknown key {quoted(word.text)}.", fix, word.place)
            elif name in self._typed and at < len(in_file):
                yield Fault(f"`{name}` is given twice.", "Keep one of them.", word.place)
            elif is_empty(node):
                self._typed.pop(name, None)
                empty = name
            else:
                empty = ""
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
        return read_data(self, Wanted(target, categories, words, missing, most, by_feature))

    def proximities(self, most: int = MOST_PAIRED_ROWS, checked: bool = True) -> Proximities | None:
        """The `matrix` or `similarity`, if one is given.

        Unless `checked`, it may be asymmetric, or have negative entries or a nonzero diagonal.
        """
        found = [key for key in (keys.DATA, keys.MATRIX, keys.SIMILARITY) if key in self]
        if not found or (found == [keys.DATA] and self.get(keys.ROWS) not in _MATRICES):
            return None
        if len(found) > 1:
            cause = f"`{found[0].name}` and `{found[1].name}` both give the points."
            raise self.refusal(found[1], cause, "Keep one of them.")
        from .tables.matrix import read_matrix

        grid = self.grid(found[0])
        similarity = found[0] is keys.SIMILARITY or self.get(keys.ROWS) == "similarities"
        grid.header = grid.header or (None if grid.named else self.get(keys.COLUMNS))
        return read_matrix(grid, similarity, self.get(keys.DECIMAL), most, checked)

    def grid(self, key: Key[Node]) -> Grid:
        """A table of any form, as cells of text."""
        sheet = None if key is keys.QUERY else self.get(keys.SHEET)
        setting = Setting(self.source.folder, self.get(keys.DECIMAL), sheet)
        grid = read_grid(self.need(key), key.name, setting)
        self.notes += grid.notes
        return replace(grid, notes=self.notes)

    @property
    def style(self) -> Style:
        """What the keys say of how cells are written."""
        return Style(
            self.get(keys.DECIMAL), self.get(keys.SLASH), self.get(keys.NA), self.get(keys.CASE)
        )

    @property
    def all_features(self) -> bool:
        return [word.lower() for word in self.get(keys.FEATURES) or ()] == ["all"]

    def queries(self, data: Data) -> Floats:
        """Rows whose target is `?`, and the points of `query`. There may be none."""
        asked = data.asked.reshape(-1, len(data.features))
        if keys.QUERY not in self:
            return asked
        points = self.points(keys.QUERY, data)
        # A query may be both a row of the table and a key.
        same = asked.shape == points.shape and np.array_equal(asked, points)
        return points if same else np.vstack([asked, points])

    def codes(self, key: Key[Any], texts: Sequence[str], labels: list[str]) -> Ints:
        """Each text's index into `labels`, which gains those that are new."""
        return encoded(texts, labels, self.get(keys.CASE), self.notes, lambda _: self.place(key))

    def points(self, key: Key[Node], data: Data) -> Floats:
        """Points, each by its coordinates or by the name of a row."""
        from .tables.points import as_phrases, read_points

        return read_points(as_phrases(self.need(key), data) or self.grid(key), key.name, data)

    def rows(self, key: Key[Node], table: Data | Proximities) -> list[int]:
        """Rows, each by its name, value or coordinates."""
        return _lookup(table).rows(self.need(key))

    def groups(self, key: Key[Node], table: Data | Proximities) -> list[list[int]]:
        """Lists of rows, such as clusters."""
        return _lookup(table).partition(self.need(key))


def _lookup(table: Data | Proximities) -> "Lookup":
    from .lookup import Lookup

    return Lookup(table.names, table.points if isinstance(table, Data) else None)
