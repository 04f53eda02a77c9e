"""A problem's keys, and the tables, points and rows that they give."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from tutor.working.arrays import Floats, Ints

from . import keys
from .checked import CheckedKeys
from .data import Data, Proximities
from .frames import frame_in
from .keys import Key
from .limits import MOST_PAIRED_ROWS, MOST_ROWS
from .nodes import Node
from .tables.forms import grid_of
from .tables.from_grid import read_data
from .tables.grid import Grid
from .tables.labels import encoded
from .tables.wanted import Wanted

if TYPE_CHECKING:
    from .tables.lookup import Lookup

_MATRICES = ("distances", "similarities")


class Given(CheckedKeys):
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
        wanted = Wanted(target, categories, words, missing, most, by_feature)
        if frame := frame_in(self.get(keys.DATA)):
            from .tables.from_frames import frame_data

            return frame_data(frame, self, wanted)
        return read_data(self, wanted)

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
        if not grid.header and not grid.named:
            grid.header = self.get(keys.COLUMNS)
        return read_matrix(grid, similarity, self.get(keys.DECIMAL), most, checked)

    def grid(self, key: Key[Node]) -> Grid:
        """A table of any form, as cells of text."""
        if frame := frame_in(self.get(key)):
            from .tables.from_frames import frame_grid

            return frame_grid(frame)
        return grid_of(self, key)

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
        if frame := frame_in(self.get(key)):
            from .tables.from_frames import frame_points

            return frame_points(frame, data, self.notes)
        from .tables.points import read_points

        grid = None
        if data.categories:
            from .tables.phrases import as_phrases

            grid = as_phrases(self.need(key), key.name, data)
        return read_points(grid or self.grid(key), key.name, data)

    def rows(self, key: Key[Node], table: Data | Proximities) -> list[int]:
        """Rows, each by its name, value or coordinates."""
        return _lookup(table).rows(self.need(key))

    def groups(self, key: Key[Node], table: Data | Proximities) -> list[list[int]]:
        """Lists of rows, such as clusters."""
        return _lookup(table).partition(self.need(key))


def _lookup(table: Data | Proximities) -> "Lookup":
    from .tables.lookup import Lookup

    return Lookup(table.names, table.points if isinstance(table, Data) else None)
