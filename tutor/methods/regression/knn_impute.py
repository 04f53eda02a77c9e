"""Each gap is a KNN query, put to the rows that have a value in its column: the donors."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.methods.classification.knn.neighbours import (
    NEIGHBOUR_SLIPS,
    Neighbours,
    keep_nearest,
    ranking,
)
from tutor.methods.classification.knn.problem import TIES, WEIGHTING, K, Knn, read_knn
from tutor.methods.classification.knn.voting import NEAREST_ALONE, decide
from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import DATA
from tutor.toolkit.keys import METRIC, SCALE_KEYS, read_space
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.opening import feature_fields, prepare
from tutor.toolkit.random_points import named, scattered
from tutor.toolkit.slips import SCALING_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Numbers
from tutor.working.expressions import Dim, Either, Known, sqrt, total
from tutor.working.formula import Word, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import RESIDUE
from tutor.working.view import View

MOST_GAPS = 50_000
MOST_TERMS = 1_000_000_000  # gaps × rows × columns
# Rows, gaps, k.
_LEVELS = {"easy": (4, 1, 2), "exam": (5, 2, 2), "hard": (6, 3, 3)}
_TESTS = ["Maths", "Physics", "Music"]


class Gap(NamedTuple):
    """`shared` is how many columns each donor has in common with its row, and NaN for the rest."""

    number: int
    row: int
    name: Word
    feature: str
    shared: Floats


def read(given: Given) -> Knn:
    if given.get(METRIC, "euclidean") not in ("euclidean", "manhattan"):
        cause = f"the {given.get(METRIC)} metric has no rule for missing values."
        raise given.refusal(METRIC, cause, "Use `euclidean` or `manhattan`.")
    k = given.need(K)
    space = read_space(given, target="optional", categories=True, missing=True, by_feature=False)
    missing = np.isnan(space.points)
    if not missing.any():
        raise given.refusal(DATA, "no value is missing.", "Write `?` for each one that is.")
    if missing.all(axis=0).any():
        cause = f"the column {space.data.features[missing.all(axis=0).argmax()]} has no values."
        raise given.refusal(DATA, cause, "Give it at least one, or leave it out with `features`.")
    if k >= len(missing):
        cause = f"`k` is {k:,}, but a row has only {counted(len(missing) - 1, 'other')}."
        raise given.refusal(K, cause, f"Choose a k of {len(missing) - 1:,} at most.")
    if missing.sum() > (most := min(MOST_GAPS, MOST_TERMS // missing.size)):
        cause = f"{missing.sum():,} values are missing, and for a table of this size the limit is "
        raise given.refusal(DATA, f"{cause}{most:,}.", "Use fewer rows or `features`.")
    return read_knn(given, space, k)._replace(key="value", reported=False)


def algorithm(_: Knn) -> list[str]:
    return [
        "For each gap, measure to the rows that have that value, and keep the $k$ nearest.",
        "Fill it with their mean, or for a category their commonest value.",
        "Write out the table. A value that was filled in is never used to fill another.",
    ]


def solve(knn: Knn, sheet: Sheet) -> None:
    space = prepare(knn.space, sheet)
    # NumPy is much quicker down a column that is in one piece.
    space = space._replace(points=np.asfortranarray(space.points))
    data, missing = space.data, np.isnan(space.points)
    y = Known("y_i", np.nan_to_num(space.points), Dim(knn.rows), Dim(data.features))
    has = Known("", 1.0 - missing, *y.dims)
    by_column = [knn.on(_with_target(space, n)) for n in range(len(data.features))]
    cells, filled = np.argwhere(missing).tolist(), data.points.copy()
    for n, (row, column) in enumerate(cells, 1):
        shared = has.array @ has.array[row] * has.array[:, column]
        shared[shared == 0] = np.nan
        gap = Gap(n, row, Word(data.names[row]), data.features[column], shared)
        title = say("Gap # · # of #", str(n), gap.feature, gap.name)
        with sheet.step(title, f"gap {n}", skip=n > 1 and sheet.skips(n, len(data))):
            (filled[row, column],) = fill(by_column[column], gap, y, has, sheet)
        sheet.progress(n, len(cells))
    with sheet.step("The table, filled in", "table", line=3):
        filled = _record_table(space, filled, sheet)
        sheet.show(_filled_table, space, filled)
    sheet.conclude(answer, data, cells, filled)


def _record_table(space: Space, filled: Floats, sheet: Sheet) -> Floats:
    data = space.data
    if data.categories:
        plain = [[_plain(data, n, value) for n, value in enumerate(row)] for row in filled.tolist()]
        sheet.report("filled", plain)
        return filled
    entry = Numbers(
        answer="filled",
        value=filled,
        axes=(Axis(data.names), space.features),
        asked=np.isnan(data.points),
        ask="the table with its gaps filled",
        why=lambda r, n: say("# of # is #.", data.features[n], data.names[r], filled[r, n]),
        exact=True,
    )
    return sheet.record(entry)


def _with_target(space: Space, column: int) -> Space:
    """With this column as the class or value to predict."""
    data, y = space.data, space.data.points[:, column]
    data = replace(data, target=data.features[column], classes=data.categories.get(column, []))
    return space._replace(data=replace(data, labels=np.nan_to_num(y).astype(np.intp), values=y))


def fill(knn: Knn, gap: Gap, y: Known, has: Known, sheet: Sheet) -> Any:
    if not (donors := int((gap.shared > 0).sum())):
        words = "No row that has # shares a column with #, so the whole column is used."
        sheet.show(lambda _: [say(words, gap.feature, gap.name, role="note")])
        rows = np.flatnonzero(~np.isnan(knn.space.data.values)).tolist()
        every = Neighbours.of_one(rows, knn.space.metric, np.ones(len(gap.shared)))
        return decide(knn._replace(power=0), every, [gap.name], sheet)
    with sheet.step("Measure to the rows that have the value", line=1):
        worked = None if sheet.is_passive else distances(knn.space, gap, y, has, sheet)
        d = worked.value if worked else _quick_distances(knn.space, gap)
        near, ties = keep_nearest(knn._replace(k=min(knn.k, donors)), d, gap.name, sheet)
        if worked:
            sheet.show(_distances, knn, gap, worked, near)
        sheet.announce(ties)
    return decide(knn, near, [gap.name], sheet, d)


def distances(space: Space, gap: Gap, y: Known, has: Known, sheet: Sheet) -> Quantity:
    """Over the columns that both rows have, scaled up as if there were none missing.

    `y` is the table with 0 in each gap, and `has` is 1 where it has a value.
    """
    (row, column), squared = y.dims, space.metric.name == "euclidean"
    x, n, s = Known("x_i", y.array[gap.row], column), len(column), gap.shared
    term, root = ((x - y) ** 2, sqrt) if squared else (abs(x - y), lambda sums: sums)
    if kinds := space.data.categories:
        numeric = Known("", [at not in kinds for at in range(n)], column)
        term = Either(numeric, term, Known("", y.array != x.array, row, column))
    share = Known("(n/s)", n / s, row, style="exact", shown=lambda at: math("(#/#)", n, s[at[row]]))
    sums = total(term, column, where=has * Known("", has.array[gap.row], column))

    def mistakes() -> Iterator[Mistake]:
        donor = Known("", np.where(s > 0, 1, np.nan), row)
        words = "That is the distance over the shared columns alone. Multiply the sum by all the "
        yield Mistake("not scaled up", words + "columns over the shared ones.", donor * root(sums))
        words = "That treats a missing value as 0. Leave its column out of the distance."
        yield Mistake("missing value taken as 0", words, donor * root(total(term, column)))
        if squared:
            words = "That is the squared distance: the square root is still to be taken."
            yield Mistake("no square root", words, share * sums)

    return work(
        sheet,
        "d",
        root(share * sums),
        key="distances",
        ask=f"the distance from {gap.name.text} to each row that has {gap.feature}",
        value=_quick_distances(space, gap),
        mistakes=mistakes,
        generic=False,
        stages=(0, 2, -1),
        least=0,
        marks=2,
        few=0,
    )


def _quick_distances(space: Space, gap: Gap) -> Any:
    """The same as `distances`, in a fraction of the time on a long table."""
    x, kinds = space.points[gap.row], list(space.data.categories)
    sizes = space.points - x
    np.abs(sizes, out=sizes)
    # A column that either row lacks gives NaN, which fails this test too.
    sizes[~(sizes > RESIDUE * np.abs(x))] = 0
    sizes[:, kinds] = sizes[:, kinds] > 0
    if space.metric.name == "manhattan":
        return len(x) / gap.shared * sizes.sum(axis=1)
    return np.sqrt(len(x) / gap.shared * np.einsum("ij,ij->i", sizes, sizes))


def _distances(view: View, knn: Knn, gap: Gap, d: Quantity, near: Neighbours) -> Iterator[Block]:
    if gap.number == 1:
        words = "The sum is over the $s$ columns that both rows have, and is scaled up to all $n$."
        if knn.space.data.categories:
            words += " A category counts 0 if it is the same, and 1 if not."
        yield say(words)
    about = [field("Shared columns", gap.shared)]
    yield from ranking(view, knn, d, near, about, few=2, rule=gap.number == 1)
    others = [knn.name(row) for row in np.flatnonzero(np.isnan(d.value)).tolist() if row != gap.row]
    if others:
        words = "Left out, with no value of # or no column in common: #."
        yield say(words, gap.feature, listed(others))
    if (donors := len(d.value) - len(others) - 1) < knn.k:
        words = f"$k$ is #, but there {'is' if donors == 1 else 'are'} only # to use."
        yield say(words, knn.k, counted(donors, "row"), role="note")


def _plain(data: Data, column: int, value: float) -> float | str:
    return data.categories[column][int(value)] if column in data.categories else value


def _filled_table(view: View, space: Space, filled: Floats) -> Iterator[Block]:
    data, missing = space.data, np.isnan(space.data.points)

    def cell(n: int, given: Field, row: int) -> Any:
        return Cell(_plain(data, n, filled[row, n]), "box") if missing[row, n] else given.cell(row)

    fields = [Field(f.column, partial(cell, n, f)) for n, f in enumerate(feature_fields(space))]
    with_gaps = np.flatnonzero(missing.any(axis=1))[:4]
    yield table(view, len(data), field("", data.names), *fields, decisive=with_gaps)


def answer(view: View, data: Data, cells: list[list[int]], filled: Floats) -> Iterator[Text]:
    shown = view.sample(len(cells))
    for row, column in (cells[n] for n in shown):
        value = _plain(data, column, filled[row, column])
        yield say("# of # is filled with #.", data.features[column], data.names[row], value)
    if rest := len(cells) - len(shown):
        yield say("#<<; `--format json` has the whole table>>.", counted(rest, "more gap"))


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, gaps, k = _LEVELS[level]
    rows: list[list[Any]] = [*scattered(chance, count, len(_TESTS))]
    for row, column in zip(chance.sample(rows, gaps), chance.sample(range(len(_TESTS)), gaps)):
        row[column] = "?"
    return {
        "title": f"KNN imputation with k = {k}",
        "question": f"Fill each missing mark with the mean of the {k} nearest students who have "
        "it. Use Euclidean distance over the subjects that both students have, with the sum of "
        "squares multiplied by 3 over the number of those subjects.",
        "k": k,
        "columns": _TESTS,
        "data": named(rows),
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """No two rows end up the same."""
    return len({tuple(row) for row in answer["filled"]}) == len(answer["filled"])


METHOD = Method(
    title="KNN imputation",
    keys=(*SCALE_KEYS, METRIC, K, WEIGHTING, TIES),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*SCALING_SLIPS, *NEIGHBOUR_SLIPS, NEAREST_ALONE),
    generator=Generator(draft, suits),
    starter="""\
method: knn-impute
k: 2                  # how many neighbours fill each gap
data: |               # ? is a missing value
  age  height  weight
  20   170     62
  22   175     ?
  30   178     80
  41   160     58
""",
)
