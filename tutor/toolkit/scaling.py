"""Min-max and z-score scaling, fitted on the data and applied to queries as well."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Lines, Table
from tutor.working.expressions import Dim, Either, Expr, Known, mean, sqrt, total, worked_out
from tutor.working.formula import chain, given, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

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

    def scale(x: Known, **entry: Any) -> Quantity:
        rows, features = x.dims[0].axis, space.data.features
        entry["name"] = lambda row, n: math("#(#)", features[n], rows.label(row))
        return work(sheet, symbol, scaler(x), generic=False, stages=[0], few=0, **entry)

    with sheet.step(TITLES[space.scale], line=1):
        x, queries = Known("x", space.points, Dim(space.rows), feature), None
        scaler = fit(space, x, sheet)
        points = scale(x, key="scaled", ask="the scaled values")
        space = space._replace(points=points.value, scaled=scaler.values)
        if len(space.queries):
            x = Known("x", space.queries, Dim(space.query_rows), feature)
            words = "That is what comes of scaling the data but not the query."
            forgotten = [Mistake("unscaled query", words, x)]
            queries = scale(x, key="scaled query", ask="the scaled query", mistakes=forgotten)
            space = space._replace(queries=queries.value)
        sheet.show(_scaled, space, scaler, points, queries)
    return space


def fit(space: Space, x: Known, sheet: Sheet) -> Scaler:
    (row, feature), names = x.dims, space.data.features
    low = Known("min", np.nanmin(x.array, axis=0), feature)
    high = Known("max", np.nanmax(x.array, axis=0), feature)
    varies = Known("", (high - low).value > 0, feature)
    if space.scale == "minmax":
        ends = (
            (math("#", name), math("min = #", given(a)), math("max = #", given(b)))
            for name, a, b in zip(names, low.array, high.array)
        )
        sheet.show(lambda _: [Lines(list(ends))])
        return Scaler(low, high - low, varies)
    known = Known("", ~np.isnan(x.array), row, feature)
    n = Known("n", np.maximum(1, known.array.sum(axis=0) - space.sample), feature)
    mu = worked_out(centre := mean(x, row, known), "μ")
    sigma = worked_out(deviation := sqrt(total((x - mu) ** 2, row, known) / n), "σ")

    def working(_: View) -> Iterator[Block]:
        rows = []
        for place, name in enumerate(names):
            at = {feature: place}
            squares, variance = deviation.written(at, 1), deviation.written(at, 3)
            rows.append((math("#", name), chain(math("μ"), centre.written(at), mu.cell(at))))
            rows.append((math("#", ""), chain(math("σ"), squares, variance, sigma.cell(at))))
        yield Lines(rows)
        if not space.sample:
            yield say("$σ$ divides by $n$; `deviation: sample` divides by $n − 1$.", role="note")

    sheet.show(working)
    return Scaler(mu, sigma, varies)


def _scaled(
    view: View, space: Space, scaler: Scaler, points: Quantity, queries: Quantity | None
) -> Iterator[Block]:
    features, shown = space.data.features, view.sample(len(space.points))
    if constant := [name for name, varies in zip(features, scaler.varies.array) if not varies]:
        words = "With no spread to divide by, # is only shifted, to 0."
        yield say(words, listed(constant), role="note")
    yield from points.lines(view)
    rows = [[space.label(r), *("?" if np.isnan(v) else v for v in space.points[r])] for r in shown]
    if queries:
        what, source = ("test row", "training rows") if space.held_out else ("query", "data")
        yield say("A # is scaled with the same figures, which come from the # alone.", what, source)
        yield from queries.lines(view, rule=False)
        rows += [[space.query_name(r), *space.queries[r]] for r in view.sample(len(space.queries))]
    columns = [Column(), *(Column(name, over="Scaled") for name in features)]
    yield Table(columns, rows, left_out=len(space.points) + len(space.queries) - len(rows))
