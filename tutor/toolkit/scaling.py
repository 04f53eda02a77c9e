"""Min-max and z-score scaling, fitted on the data and applied to queries as well."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Lines, Table
from tutor.working.entries import Axis, Numbers
from tutor.working.formula import Formula, chain, math, mean_of, result, total
from tutor.working.prose import listed, say
from tutor.working.sheet import Sheet
from tutor.working.ties import snap
from tutor.working.view import View

from .metrics import gaps
from .space import Space

TITLES = {"minmax": "Scale each feature to run from 0 to 1", "zscore": "Turn values into z-scores"}


class Scaler(NamedTuple):
    """x′ = (x − shift)/spread. A constant feature has no spread, and is only shifted."""

    shift: Floats
    spread: Floats

    def __call__(self, points: Floats) -> Floats:
        return gaps(points, self.shift) / np.where(self.spread == 0, 1.0, self.spread)


def fit(space: Space) -> Scaler:
    points = space.data.points
    if space.scale == "none":
        return Scaler(np.zeros(points.shape[1]), np.ones(points.shape[1]))
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    if space.scale == "minmax":
        return Scaler(low, high - low)
    spread = np.nanstd(points, axis=0, ddof=int(space.sample and len(points) > 1))
    mean = snap(np.nanmean(points, axis=0), np.maximum(high, -low))
    return Scaler(mean, np.where(low == high, 0.0, spread))


def scale_queries(scaler: Scaler, queries: Floats) -> Floats:
    return scaler(queries)


def rescale(space: Space, sheet: Sheet) -> Space:
    scaler = sheet.apply(fit, space)
    with sheet.step(TITLES[space.scale], line=1):
        rows = _entry(space, scaler, "scaled", space.rows, space.points, scaler(space.points))
        points, queries = sheet.record(rows), space.queries
        if len(queries):
            scaled = sheet.apply(scale_queries, scaler, queries)
            axis = space.query_rows
            queries = sheet.record(_entry(space, scaler, "scaled query", axis, queries, scaled))
        space = space._replace(points=points, queries=queries, scaled=scaler.__call__)
        sheet.show(_working, space, scaler)
    return space


def _entry(space: Space, scaler: Scaler, key: str, rows: Axis, raw: Floats, new: Floats) -> Numbers:
    def why(row: int, column: int) -> Formula:
        value, shift, spread = raw[row, column], scaler.shift[column], scaler.spread[column]
        name = math("#(#)", space.data.features[column], rows.label(row))
        bottom = math("# − #", shift + spread, shift) if space.scale == "minmax" else spread
        top = math("# − #", value, shift)
        return chain(name, math("#/#", top, bottom) if spread else top, result(new[row, column]))

    rule = "x′ = {x − min}/{max − min}" if space.scale == "minmax" else "z = {x − μ}/σ"
    ask = "the scaled values" if key == "scaled" else "the scaled query"
    return Numbers(
        key=key, value=new, axes=(rows, space.features), ask=ask, rule=math(rule), why=why
    )


def _working(view: View, space: Space, scaler: Scaler) -> Iterator[Block]:
    features = space.data.features
    yield Lines([row for n in range(len(features)) for row in _fitting(space, scaler, n)])
    if space.scale == "zscore" and not space.sample:
        yield say("$σ$ divides by $n$; `deviation: sample` divides by $n − 1$.", role="note")
    if constant := [name for name, spread in zip(features, scaler.spread) if not spread]:
        words = "With no spread to divide by, # is only shifted, to 0."
        yield say(words, listed(constant), role="note")
    shown = view.sample(len(space.points))
    known = ~np.isnan(space.points)
    yield view.worked("scaled", [(r, c) for r in shown for c in np.flatnonzero(known[r])])
    rows = [
        [space.label(r), *(v if k else "?" for v, k in zip(space.points[r], known[r]))]
        for r in shown
    ]
    asked = view.sample(len(space.queries))
    if asked:
        what, source = ("test row", "training rows") if space.held_out else ("query", "data")
        yield say("A # is scaled with the same figures, which come from the # alone.", what, source)
        cells = [(r, c) for r in asked for c in range(len(features))]
        yield view.worked("scaled query", cells, rule=False)
        rows += [[space.query_name(row), *space.queries[row]] for row in asked]
    columns = [Column(), *(Column(name, over="Scaled") for name in features)]
    yield Table(columns, rows, left_out=len(space.points) + len(space.queries) - len(rows))


def _fitting(space: Space, scaler: Scaler, column: int) -> Iterator[tuple[Formula, ...]]:
    name = math("#", space.data.features[column])
    shift, spread = scaler.shift[column], scaler.spread[column]
    if space.scale == "minmax":
        yield name, math("min = #", shift), math("max = #", shift + spread)
        return
    values = space.data.points[:, column]
    values = values[~np.isnan(values)]
    yield name, chain(math("μ"), mean_of(values), shift)
    count = max(1, len(values) - space.sample)
    stages = [math("√{#/#}", total(gaps(values, shift) ** 2), count), math("√#", spread**2)]
    yield math("#", ""), chain(math("σ"), *stages, spread)
