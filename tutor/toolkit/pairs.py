"""Methods that need only the distance between each pair: from points, or from a given matrix."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, MATRIX, ROWS, SIMILARITY
from tutor.problem.limits import MOST_PAIRED_ROWS
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.entries import Axis, Numbers
from tutor.working.expressions import Dim, Known
from tutor.working.formula import Formula, Word, chain, given, math, result
from tutor.working.prose import counted, say
from tutor.working.quantities import work
from tutor.working.sheet import MOST_MARKED, Sheet
from tutor.working.view import View

from . import distances
from .bands import BandedTable, PairTable, whole
from .keys import SPACE_KEYS, one_of, read_space
from .metrics import LENGTHS
from .opening import prepare
from .space import Space

PAIR_KEYS = (*SPACE_KEYS, MATRIX, SIMILARITY)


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
    def is_large(self) -> bool:
        return self.size > MOST_MARKED

    @property
    def noun(self) -> str:
        return self.either("distance", "similarity")

    @property
    def nouns(self) -> str:
        return self.either("distances", "similarities")

    @property
    def least(self) -> float:
        """No true entry is below this."""
        return -np.inf if self.similarity else 0.0

    @property
    def tie_scale(self) -> float:
        """The `scale` that `ties` takes: an offset shared by a feature's inexact values."""
        if self.space is None or self.space.metric.name not in LENGTHS:
            return 0.0
        points = self.space.points
        offsets, inexact = np.abs(points).min(axis=0), (points % 1 != 0).any(axis=0)
        return float(offsets[inexact].max(initial=0))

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
    pairs: Pairs, sheet: Sheet, rivals: Sequence[float] = (), answer: str = ""
) -> tuple[Pairs, PairTable]:
    """The data as read, any scaling, then every distance. The table is not to be written to."""
    pairs = prepare_pairs(pairs, sheet)
    if pairs.matrix is not None:
        return pairs, pairs.matrix
    with sheet.step(f"The {pairs.noun} between each pair of points", line=1):
        table = record_pairs(pairs, sheet, answer)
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


def table_of(pairs: Pairs, sheet: Sheet) -> PairTable:
    """Nothing is written down, or rounded."""
    if pairs.space is None:
        assert pairs.matrix is not None
        return pairs.matrix
    table = BandedTable(pairs.space, sheet)
    return table if pairs.is_large else np.asarray(table)


def measure_pairs(pairs: Pairs, sheet: Sheet) -> Floats:
    """The same as an array."""
    return as_array(table_of(pairs, sheet), sheet)


def as_array(table: PairTable, sheet: Sheet) -> Floats:
    return whole(table, sheet) if isinstance(table, BandedTable) else table


def record_pairs(pairs: Pairs, sheet: Sheet, answer: str = "") -> PairTable:
    """The table, written on the sheet as `distances` unless it was given."""
    if (space := pairs.space) is None:
        return table_of(pairs, sheet)
    # A large one is rounded as it is measured, and so not by the sheet.
    table = BandedTable(space, sheet, sheet.carry) if pairs.is_large else table_of(pairs, sheet)
    if sheet.skips(1, pairs.size):
        return table
    entry = pairs_entry(
        pairs.rows,
        cast(Floats, table),
        answer=answer,
        exact=pairs.is_large,
        ask=f"the {pairs.noun} between each pair of points",
        rule=_rule(space),
        why=partial(_worked, space),
    )
    return sheet.record(entry)


def pairs_entry(rows: Axis, table: Floats, **rest: Any) -> Numbers:
    """A symmetric table, of which one triangle is asked for."""
    return Numbers(key="distances", value=table, axes=(rows, rows), mirrored=True, least=0, **rest)


def _rule(space: Space) -> Formula:
    return distances.rule(space.metric, space.points.shape[1])


def _worked(space: Space, *cell: int) -> Formula:
    a, b = sorted(cell)
    between = space.rows.label(a), space.rows.label(b)
    return distances.worked(space.metric, space.points[a], space.points[b], *between)


def why_pair(
    pairs: Pairs, table: PairTable, a: int, b: int, rivals: Sequence[float] = ()
) -> Formula:
    """d(A, B) = 1.41"""
    return chain(pairs.between_rows(a, b), result(table[a, b], rivals))


def worked_pairs(view: View, pairs: Pairs) -> Iterator[Block]:
    """The metric's formula, and the first distances with the numbers put in."""
    if space := pairs.space:
        yield lines(_rule(space), *(_worked(space, *cell) for cell in first_pairs(view, pairs)))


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
    nearer = pairs.either("", " The larger, the nearer.")
    yield say(f"The {pairs.nouns} between #, as given.{nearer}", counted(pairs.size, "point"))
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


def read_distances(given: Given, target: str = "optional") -> Pairs:
    similarities = SIMILARITY in given or given.get(ROWS) == "similarities"
    pairs = read_pairs(given, similarities=similarities, target=target)
    if pairs.similarity and pairs.matrix is not None and (pairs.matrix > 1).any():
        cause = "the distance is taken to be 1 − similarity, but a similarity is above 1."
        raise given.refusal(SIMILARITY, cause, "Give the distances as `matrix`.")
    return pairs


def open_distances(pairs: Pairs, sheet: Sheet) -> tuple[Pairs, Floats]:
    """As `open_pairs`, but the table is an array, and always holds distances."""
    if pairs.similarity:
        return open_similarities(pairs, sheet)
    pairs, table = open_pairs(pairs, sheet)
    return pairs, as_array(table, sheet)


def open_similarities(pairs: Pairs, sheet: Sheet) -> tuple[Pairs, Floats]:
    """The similarities as given, then the distances that they make."""
    assert pairs.matrix is not None
    point, other = Dim(pairs.rows), Dim(pairs.rows)
    alike = np.where(np.eye(pairs.size, dtype=bool), 1, pairs.matrix)
    pairs = prepare_pairs(pairs, sheet)._replace(similarity=False)
    with sheet.step("Turn the similarities into distances", line=1):
        d = work(
            sheet,
            "d",
            1 - Known("sim", alike, point, other),
            name=lambda a, b: pairs.between_rows(b, a),
            key="distances",
            ask="the distance between each pair of points",
            generic=False,
            mirrored=True,
            least=0,
            marks=0.5,
            few=1,
        )
        sheet.show(pair_table, pairs, d.value)
    return pairs._replace(matrix=d.value), d.value
