"""Min-max and z-score scaling, fitted on the data and applied to queries as well."""

from collections.abc import Iterator
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Lines, Table
from tutor.working.expressions import Dim, Either, Expr, Known
from tutor.working.formula import Formula, chain, given, math, mean_of, total
from tutor.working.mistakes import Mistake
from tutor.working.prose import listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.ties import snap
from tutor.working.view import View

from .metrics import gaps
from .space import Space

TITLES = {"minmax": "Scale each feature to run from 0 to 1", "zscore": "Turn values into z-scores"}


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
    feature, symbol = Dim(space.features), "x′" if space.scale == "minmax" else "z"
    scaler = fit(space, feature)

    def scale(x: Known, **entry: Any) -> Quantity:
        rows, features = x.dims[0].axis, space.data.features
        entry["name"] = lambda row, n: math("#(#)", features[n], rows.label(row))
        return work(sheet, symbol, scaler(x), generic=False, stages=[0], few=0, **entry)

    with sheet.step(TITLES[space.scale], line=1):
        x, queries = Known("x", space.points, Dim(space.rows), feature), None
        sheet.show(_figures, space, scaler)
        points = scale(x, key="scaled", ask="the scaled values")
        space = space._replace(points=points.value, scaled=scaler.values)
        if len(space.queries):
            x = Known("x", space.queries, Dim(space.query_rows), feature)
            words = "That is what comes of scaling the data but not the query."
            forgotten = [Mistake("unscaled query", words, x)]
            queries = scale(x, key="scaled query", ask="the scaled query", mistakes=forgotten)
            space = space._replace(queries=queries.value)
        sheet.show(_scaled, space, points, queries)
    return space


def fit(space: Space, feature: Dim) -> Scaler:
    # NumPy is much quicker down a column that is in one piece.
    points = np.asfortranarray(space.points)
    low = Known("min", np.nanmin(points, axis=0), feature)
    high = Known("max", np.nanmax(points, axis=0), feature)
    varies = Known("", (high - low).value > 0, feature)
    if space.scale == "minmax":
        return Scaler(low, high - low, varies)
    mean = snap(np.nanmean(points, axis=0), np.maximum(high.array, -low.array))
    deviation = np.nanstd(points, axis=0, ddof=int(space.sample and len(points) > 1))
    return Scaler(Known("μ", mean, feature), Known("σ", deviation * varies.array, feature), varies)


def _figures(_: View, space: Space, scaler: Scaler) -> Iterator[Block]:
    rows: list[tuple[Formula, ...]] = []
    for n, feature in enumerate(space.data.features):
        name, x = math("#", feature), space.points[:, n][~np.isnan(space.points[:, n])]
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
    if constant := list(compress(space.data.features, ~scaler.varies.array)):
        words = "With no spread to divide by, # is only shifted, to 0."
        yield say(words, listed(constant), role="note")


def _scaled(view: View, space: Space, points: Quantity, asked: Quantity | None) -> Iterator[Block]:
    shown = view.sample(len(space.points))
    yield from points.lines(view)
    rows = [[space.label(r), *("?" if np.isnan(v) else v for v in space.points[r])] for r in shown]
    if asked:
        what, source = ("test row", "training rows") if space.held_out else ("query", "data")
        yield say("A # is scaled with the same figures, which come from the # alone.", what, source)
        yield from asked.lines(view, rule=False)
        rows += [[space.query_name(r), *space.queries[r]] for r in view.sample(len(space.queries))]
    columns = [Column(), *(Column(name, over="Scaled") for name in space.data.features)]
    yield Table(columns, rows, left_out=len(space.points) + len(space.queries) - len(rows))
