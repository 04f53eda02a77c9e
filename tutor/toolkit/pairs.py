"""Methods that need only the distance between each pair: from points, or from a given matrix."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, MATRIX, SIMILARITY
from tutor.problem.limits import MOST_PAIRED_ROWS
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.entries import Axis, Numbers
from tutor.working.formula import Formula, Word, chain, given, math, result
from tutor.working.numbers import carried
from tutor.working.prose import counted, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from . import distances as arithmetic
from .keys import SPACE_KEYS, one_of, read_space
from .metrics import measure
from .opening import prepare
from .space import Space

PAIR_KEYS = (*SPACE_KEYS, MATRIX, SIMILARITY)
# Rows measured at once: enough to keep NumPy busy, and few enough to stay in the cache.
BAND = 128
_LENGTHS = ("euclidean", "manhattan", "chebyshev", "minkowski")


class Pairs(NamedTuple):
    """Points in a `space`, or else a `matrix`. With `similarity`, a larger value means nearer."""

    rows: Axis
    space: Space | None
    matrix: Floats | None
    similarity: bool

    @property
    def names(self) -> Sequence[str]:
        return self.rows.names

    @property
    def size(self) -> int:
        return len(self.rows.names)

    @property
    def noun(self) -> str:
        return "similarity" if self.similarity else "distance"

    @property
    def least(self) -> float:
        """No true entry is below this."""
        return -np.inf if self.similarity else 0.0

    @property
    def tie_scale(self) -> float:
        """The `scale` that `ties` takes: an offset shared by a feature's inexact values."""
        if self.space is None or self.space.metric.name not in _LENGTHS:
            return 0.0
        points = self.space.points
        return float(np.abs(points).min(axis=0)[(points % 1 != 0).any(axis=0)].max(initial=0))

    def either(self, for_distances: str, for_similarities: str) -> str:
        return for_similarities if self.similarity else for_distances

    def label(self, row: int, tint: int | None = None) -> Word:
        return Word(self.rows.label(row), tint)

    def between(self, a: Any, b: Any) -> Formula:
        """d(a, b), or sim(a, b)"""
        return math("sim(#, #)" if self.similarity else "d(#, #)", a, b)

    def between_rows(self, a: int, b: int) -> Formula:
        return self.between(self.label(a), self.label(b))

    def remoteness(self, values: Any) -> Any:
        """The values turned so that the smallest is the nearest; and, done twice, turned back."""
        return -values if self.similarity else values


def read_pairs(keys: Given, similarities: bool = True, checked: bool = True, **how: Any) -> Pairs:
    """What `PAIR_KEYS` describe. `how` goes to `Given.data`, `checked` to `Given.proximities`."""
    source = one_of(keys, (DATA, MATRIX, SIMILARITY), "give the points")
    if source is None:
        fix = "Add the points as `data`, or the distances between them as `matrix`."
        raise keys.refusal(DATA, "`data` is missing.", fix)
    if matrix := keys.proximities(checked=checked):
        _refuse_point_keys(keys, source.name)
        pairs = Pairs(Axis(matrix.names), None, matrix.values, matrix.similarity)
    else:
        space = read_space(keys, **{"most": MOST_PAIRED_ROWS, **how})
        pairs = Pairs(space.rows, space, None, space.metric.similarity)
    if pairs.similarity and not similarities:
        fix = "Use `metric: hamming`." if pairs.space else "Give 1 − similarity as `matrix`."
        raise keys.refusal(source, "this method needs distances, not similarities.", fix)
    return pairs


def _refuse_point_keys(keys: Given, source: str) -> None:
    own = ("data", "rows") if source == DATA.name else ()
    for key in SPACE_KEYS:
        if key in keys and key.name not in ("columns", "header", "decimal", "sheet", *own):
            cause = f"`{key.name}` is for points, but `{source}` is used as it is given."
            raise keys.refusal(key, cause, f"Remove `{key.name}`.")


def open_pairs(
    pairs: Pairs, sheet: Sheet, line: int = 1, rivals: Sequence[float] = ()
) -> tuple[Pairs, Floats]:
    """The data as read, any scaling, then every distance. The table is not to be written to."""
    pairs = prepare_pairs(pairs, sheet)
    if pairs.matrix is not None:
        return pairs, pairs.matrix
    with sheet.step(f"The {pairs.noun} between each pair of points", line=line):
        table = record_pairs(pairs, sheet)
        sheet.show(worked_pairs, pairs)
        sheet.show(pair_table, pairs, table, rivals)
    return pairs, table


def prepare_pairs(pairs: Pairs, sheet: Sheet) -> Pairs:
    """Only the data as read, and any scaling."""
    if pairs.space is not None:
        return pairs._replace(space=prepare(pairs.space, sheet))
    assert pairs.matrix is not None
    with sheet.step("Data"):
        sheet.show(_given_matrix, pairs, pairs.matrix)
    return pairs


def record_pairs(pairs: Pairs, sheet: Sheet, answer: str = "") -> Floats:
    """The whole table, written on the sheet as `distances` unless it was given."""
    table = measure_pairs(pairs, sheet)
    if pairs.space is None:
        return table
    entry = measured_entry(pairs, table, answer=answer)
    if sheet.carry is not None and pairs.size > BAND:
        # Rounded all at once, a large table would take ten times its own memory.
        for row in table:
            row[:] = carried(row, sheet.carry)
        entry.exact = True
    # Marking keeps every run's entries, and nobody writes out a table this large.
    return table if sheet.skips(1, pairs.size) else sheet.record(entry)


def measure_pairs(pairs: Pairs, sheet: Sheet) -> Floats:
    """The whole table. Nothing is written down."""
    if pairs.space is None:
        assert pairs.matrix is not None
        return pairs.matrix
    return BandedTable(pairs.space, sheet).whole(sheet.progress)


class BandedTable:
    """The table between each pair of points. It holds one band, and measures others when read.

    The band at `start` is the rows from there, as far as the column of its last row. The rest of
    the table is the bands' mirror image. Values are rounded if `carry` is set.
    """

    def __init__(self, space: Space, sheet: Sheet, carry: int | None = None) -> None:
        self.space, self.sheet, self.carry = space, sheet, carry
        self.starts, self.size = range(0, len(self), BAND), len(self) ** 2
        self.band = lru_cache(maxsize=1)(self._measured)

    def __len__(self) -> int:
        return len(self.space.points)

    def _measured(self, start: int) -> Floats:
        points = self.space.points[: start + BAND]
        # JSON reads the table after the solver has ended, and with it the solver's own errstate.
        with np.errstate(all="ignore"):
            band = self.sheet.apply(measure, self.space.metric, points[start:], points)
        corner = band[:, start:]
        corner[:] = np.where(np.tri(len(band), dtype=bool), corner, corner.T)
        return band if self.carry is None else carried(band, self.carry)

    def __getitem__(self, cells: tuple[Any, ...]) -> Any:
        """One cell, or those at two arrays of positions."""
        rows, columns = np.maximum(*cells), np.minimum(*cells)
        values = np.empty(rows.shape)
        for start in set(np.ravel(rows - rows % BAND).tolist()):
            inside = rows - rows % BAND == start
            values[inside] = self.band(start)[rows[inside] - start, columns[inside]]
        return values[()]

    def whole(self, progress: Callable[[float, float], None] = lambda *_: None) -> Floats:
        table = np.empty((len(self), len(self)))
        for start in self.starts:
            band = self._measured(start)
            end = start + len(band)
            table[start:end, :end], table[:start, start:end] = band, band[:, :start].T
            progress(end**2, self.size)
        return table

    def __array__(self, *_: Any, **__: Any) -> Floats:
        return self.whole()


PairTable: TypeAlias = Floats | BandedTable


def measured_entry(pairs: Pairs, table: PairTable, **rest: Any) -> Numbers:
    assert pairs.space is not None
    rule = arithmetic.rule(pairs.space.metric, pairs.space.points.shape[1])
    ask, why = f"the {pairs.noun} between each pair of points", partial(_worked, pairs.space)
    return pairs_entry(pairs.rows, cast(Floats, table), ask=ask, rule=rule, why=why, **rest)


def pairs_entry(rows: Axis, table: Floats, **rest: Any) -> Numbers:
    """A symmetric table, of which one triangle is asked for."""
    return Numbers(key="distances", value=table, axes=(rows, rows), mirrored=True, least=0, **rest)


def _worked(space: Space, *cell: int) -> Formula:
    a, b = sorted(cell)
    between = space.rows.label(a), space.rows.label(b)
    return arithmetic.worked(space.metric, space.points[a], space.points[b], *between)


def why_pair(
    pairs: Pairs, table: PairTable, a: int, b: int, rivals: Sequence[float] = ()
) -> Formula:
    """d(A, B) = 1.41"""
    return chain(pairs.between_rows(a, b), result(table[a, b], rivals))


def worked_pairs(view: View, pairs: Pairs) -> Iterator[Block]:
    """The metric's formula, and the first distances with the numbers put in."""
    if space := pairs.space:
        rule = arithmetic.rule(space.metric, space.points.shape[1])
        yield lines(rule, *(_worked(space, *cell) for cell in first_pairs(view, pairs)))


def first_pairs(view: View, pairs: Pairs) -> list[tuple[int, int]]:
    """The cells to work: two, or all that are shown under `--full`."""
    shown = view.sample(pairs.size)
    return [(a, b) for a in shown for b in shown if b < a][: None if view.full else 2]


def pair_table(
    view: View, pairs: Pairs, table: PairTable, rivals: Sequence[float] = ()
) -> Iterator[Table]:
    shown = view.sample(pairs.size)
    names = [pairs.label(row) for row in shown]
    made = triangle(names, table[np.ix_(shown, shown)], rivals=rivals, as_given=pairs.space is None)
    yield made._replace(left_out=pairs.size - len(shown))


def _given_matrix(view: View, pairs: Pairs, table: Floats) -> Iterator[Block]:
    nouns = "similarities" if pairs.similarity else "distances"
    nearer = " The larger, the nearer." if pairs.similarity else ""
    yield say(f"The {nouns} between #, as given.{nearer}", counted(pairs.size, "point"))
    yield from pair_table(view, pairs, table)


def triangle(
    names: Sequence[Any],
    table: Floats,
    boxed: Collection[tuple[int, int]] = (),
    rivals: Sequence[float] = (),
    as_given: bool = False,
) -> Table:
    """The lower triangle, with decimals enough to tell each entry from the `rivals`.

    A `boxed` cell, given as (row, column), is told from every other. A diagonal of NaN is blank.
    """
    lower = table[np.tril_indices(len(table), -1)]

    mirrored = not as_given or np.array_equal(table, table.T, equal_nan=True)

    def cell(row: int, column: int) -> Cell:
        value, is_boxed = table[row, column], (row, column) in boxed
        if (column > row and mirrored) or np.isnan(value):
            return Cell("")
        if as_given:
            return Cell(given(value), "box" if is_boxed else "")
        return Cell(result(value, lower), "box") if is_boxed else Cell(result(value, rivals))

    rows = [[name, *(cell(r, c) for c in range(len(names)))] for r, name in enumerate(names)]
    return Table([Column(), *map(Column, names)], rows, uniform=True)
