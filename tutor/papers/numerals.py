"""The numbers typed in a problem, and which cell of its table each one gives."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tutor.methods.exercise import COMMON_KEYS, Exercise
from tutor.problem.data import Data, Proximities
from tutor.problem.given import Given
from tutor.problem.nodes import Mapping as Keyed
from tutor.problem.nodes import Node, Scalar, Sequence
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import canonical
from tutor.problem.source import Source
from tutor.working.arrays import Floats

Cell: TypeAlias = tuple[int, int]
_NUMBER = re.compile(r"(?<![\w.])[-−]?\d+(?:\.\d+)?")


class Numeral(NamedTuple):
    """A number as typed, in the value of `key`: the problem's own, or else a part's."""

    match: re.Match[str]
    key: str
    in_part: bool

    @property
    def value(self) -> float:
        return float(self.match[0].replace("−", "-"))

    @property
    def decimals(self) -> int:
        return len(self.match[0].partition(".")[2])

    @property
    def before(self) -> str:
        return self.match.string[: self.match.start()]

    @property
    def after(self) -> str:
        return self.match.string[self.match.end() :]


class Cells(NamedTuple):
    """A table's numbers, with any queries as its last rows, and the `rest` of what it holds."""

    values: Floats
    is_matrix: bool = False
    rest: Any = None


def numerals(source: Source) -> list[Numeral]:
    found: list[Numeral] = []

    def kept(numeral: Numeral) -> str:
        found.append(numeral)
        return numeral.match[0]

    _rewritten(Keyed(source.pairs), kept)
    return found


def retyped(source: Source, texts: Mapping[int, str]) -> Source:
    """With these in place of its numerals, which are counted as `numerals` lists them."""
    at = count()
    root = _rewritten(Keyed(source.pairs), lambda numeral: texts.get(next(at), numeral.match[0]))
    assert isinstance(root, Keyed)
    return source._replace(pairs=root.pairs)


def _rewritten(
    node: Node, write: Callable[[Numeral], str], key: str = "", in_part: bool = False
) -> Node:
    if isinstance(node, Scalar):
        typed = node.text if key == "question" else node.as_typed
        text = _NUMBER.sub(lambda match: write(Numeral(match, key, in_part)), typed)
        return node if text == typed else Scalar(text, node.place)
    if isinstance(node, Sequence):
        return node._replace(items=[_rewritten(item, write, key, in_part) for item in node.items])
    pairs = []
    for name, value in node.pairs:
        is_key = not key or (key == "parts" and not isinstance(value, Keyed))
        inner = canonical(name.text) if is_key else key
        pairs.append((name, _rewritten(value, write, inner, in_part or key == "parts")))
    return node._replace(pairs=pairs)


class _TableKeeper(Given):
    """Keeps the table that the method asks for."""

    cells: Cells | None = None

    def data(self, *args: Any, **options: Any) -> Data:
        data = super().data(*args, **options)
        values = np.vstack([data.points, self.queries(data)])
        values[:, list(data.categories)] = np.nan
        rest = list(data.names), data.features, data.classes, data.labels.tolist()
        self.cells = Cells(values, False, rest)
        return data

    def proximities(self, *args: Any, **options: Any) -> Proximities | None:
        # One changed entry makes a matrix asymmetric, and it must still be seen.
        if matrix := super().proximities(checked=False):
            self.cells = Cells(matrix.values.copy(), True, list(matrix.names))
        return matrix


def cells_of(exercise: Exercise, source: Source | None = None) -> Cells | None:
    """Its table; or the one that it would have with the values of `source`."""
    own = exercise.source
    if source:
        values = {id(key): value for key, value in source.pairs}
        own = own._replace(pairs=[(key, values.get(id(key), value)) for key, value in own.pairs])
    given = None
    with suppress(Refusal):
        given = _TableKeeper(own, (*COMMON_KEYS, *exercise.method.keys))
        exercise.method.read(given)
    return given.cells if given else None


def cell_given(
    exercise: Exercise, source: Source, table: Cells, at: int, numeral: Numeral
) -> Cell | None:
    """Found by changing the numeral, so that the table may have been typed in any form."""
    value = round(numeral.value + 10**-numeral.decimals, numeral.decimals)
    other = cells_of(exercise, retyped(source, {at: f"{value:.{numeral.decimals}f}"}))
    if other is None or other.values.shape != table.values.shape or other.rest != table.rest:
        return None
    changed = np.argwhere((table.values == numeral.value) & (other.values == value)).tolist()
    if not changed:
        return None
    row, column = sorted(changed[0]) if table.is_matrix else changed[0]
    return row, column
