"""Scaling of the data and the queries: min-max and z-scores, fitted on the data, or to length 1."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Lines, Table
from tutor.working.entries import Axis
from tutor.working.expressions import Dim, Either, Expr, Known, sqrt
from tutor.working.expressions import total as summed
from tutor.working.formula import Formula, chain, given, math, mean_of, total
from tutor.working.mistakes import Mistake
from tutor.working.prose import listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.ties import snap
from tutor.working.view import View

from .metrics import gaps
from .space import Space

TITLES = {
    "minmax": "Scale each feature to run from 0 to 1",
    "zscore": "Turn values into z-scores",
    "unit": "Scale each vector to length 1",
}


class Scaler(NamedTuple):
    """A feature that never `varies` has no spread to divide by, and is only shifted."""

    shift: Known
    spread: Expr
    varies: Known

    def __call__(self, x: Known) -> Expr:
        return Either(self.varies, (x - self.shift) / self.spread, x - self.shift)

    def values(self, points: Floats) -> Floats:
        return self(Known("x", points, Dim([""] * len(points)), *self.shift.dims)).value


def rescale(space: Space, sheet: Sheet) -> Space:
    """Columns of words stay as they are."""
    numeric = [n for n in range(len(space.data.features)) if n not in space.data.categories]
    names = [space.data.features[n] for n in numeric]
    feature, measured = Dim(Axis(names, listed=True)), space.points[:, numeric]
    scaler = None if space.scale == "unit" else fit(space, measured, feature)

    def scale(points: Floats, rows: Axis, are_queries: bool) -> tuple[Quantity, Floats]:
        """The scaled columns, and the points with those put in."""
        x = Known("x", points[:, numeric], Dim(rows), feature)
        expr, mistakes = (scaler(x), []) if scaler else to_length_one(x)
        if are_queries:
            words = "That is what comes of scaling the data but not the query."
            mistakes.append(Mistake("unscaled query", words, x))
        found = work(
            sheet,
            "z" if space.scale == "zscore" else "x′",
            expr,
            name=lambda row, n: math("#(#)", names[n], rows.label(row)),
            key="scaled query" if are_queries else "scaled",
            ask="the scaled query" if are_queries else "the scaled values",
            mistakes=mistakes,
            generic=False,
            stages=[0],
            few=0,
        )
        whole = points.copy()
        whole[:, numeric] = found.value
        return found, whole

    with sheet.step(TITLES[space.scale], line=1):
        if scaler:
            sheet.show(_statistics, space, measured, scaler)
            space = space._replace(scaled=scaler.values)
        x, points = scale(space.points, space.rows, are_queries=False)
        space, asked = space._replace(points=points), None
        if len(space.queries):
            asked, queries = scale(space.queries, space.query_rows, are_queries=True)
            space = space._replace(queries=queries)
        sheet.show(_scaled, space, x, asked)
    return space


def to_length_one(x: Known) -> tuple[Expr, list[Mistake]]:
    feature = x.dims[1]
    squares = summed(x**2, feature)
    squared = "That divides by the squared length. Take its root first."
    added = "That divides by the sum of the values. The length is the root of their squares' sum."
    return x / sqrt(squares), [
        Mistake("length not rooted", squared, x / squares),
        Mistake("sum for length", added, x / summed(abs(x), feature)),
    ]


def fit(space: Space, points: Floats, feature: Dim) -> Scaler:
    # NumPy is much quicker down a column that is in one piece.
    points = np.asfortranarray(points)
    low = Known("min", np.nanmin(points, axis=0), feature)
    high = Known("max", np.nanmax(points, axis=0), feature)
    varies = Known("", (high - low).value > 0, feature)
    if space.scale == "minmax":
        return Scaler(low, high - low, varies)
    mean = snap(np.nanmean(points, axis=0), np.maximum(high.array, -low.array))
    deviation = np.nanstd(points, axis=0, ddof=int(space.sample and len(points) > 1))
    return Scaler(Known("μ", mean, feature), Known("σ", deviation * varies.array, feature), varies)


def _statistics(_: View, space: Space, points: Floats, scaler: Scaler) -> Iterator[Block]:
    rows: list[tuple[Formula, ...]] = []
    features = scaler.shift.dims[0].axis.names
    for n, feature in enumerate(features):
        name, x = math("#", feature), points[:, n][~np.isnan(points[:, n])]
        if space.scale == "minmax":
            rows.append((name, math("min = #", given(x.min())), math("max = #", given(x.max()))))
            continue
        mu, sigma = scaler.shift.value[n], scaler.spread.value[n]
        squares = math("√{#/#}", total(gaps(x, mu) ** 2), max(1, len(x) - space.sample))
        rows.append((name, chain(math("μ"), mean_of(x), mu)))
        rows.append((math("#", ""), chain(math("σ"), squares, math("√#", sigma**2), sigma)))
    yield Lines(rows)
    if space.scale == "zscore" and not space.sample:
        yield say("$σ$ divides by $n$<<; `deviation: sample` divides by $n − 1$>>.", role="note")
    if constant := list(compress(features, ~scaler.varies.array)):
        words = "With no spread to divide by, # # only shifted, to 0."
        yield say(words, listed(constant), "is" if len(constant) == 1 else "are", role="note")


def _scaled(view: View, space: Space, points: Quantity, asked: Quantity | None) -> Iterator[Block]:
    shown = view.sample(len(space.points))
    yield from points.lines(view)
    rows = [[space.label(r), *space.as_given(space.points[r], float)] for r in shown]
    if asked:
        what, source = ("test row", "training rows") if space.held_out else ("query", "data")
        words = "A # is scaled with the same figures, which come from the # alone."
        yield say("A query is scaled too.") if space.scale == "unit" else say(words, what, source)
        yield from asked.lines(view, rule=False)
        for r in view.sample(len(space.queries)):
            rows.append([space.query_name(r), *space.as_given(space.queries[r], float)])
    columns = [Column()]
    for at, name in enumerate(space.data.features):
        columns.append(Column(name) if at in space.data.categories else Column(name, over="Scaled"))
    yield Table(columns, rows, left_out=len(space.points) + len(space.queries) - len(rows))
