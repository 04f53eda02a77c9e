"""The steps that every method on points begins with: the data as it was read, then its scaling."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations_with_replacement

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.expressions import Dim, Known, total
from tutor.working.formula import MOST_TERMS, Formula, Row, chain, formula, given, math
from tutor.working.prose import counted, say
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .metrics import centred, fitted
from .plots import by_class, plot, query_dots
from .space import Space, class_name


def prepare(space: Space, sheet: Sheet, essential_plot: bool = False) -> Space:
    """Show the data, and give back the space to work in."""
    show_data(space, sheet, essential_plot)
    return calibrate(space, sheet)


def show_data(space: Space, sheet: Sheet, essential_plot: bool = False) -> None:
    with sheet.step("Data"):
        if space.metric.table is None:
            sheet.show(_data, space, essential_plot)
        else:
            sheet.show(_matrix, space, space.metric.table)


def calibrate(space: Space, sheet: Sheet) -> Space:
    """Fit the scaling and the metric to the data."""
    if space.scale != "none":
        from .scaling import rescale

        space = rescale(space, sheet)
    if space.metric.name == "mahalanobis":
        space = space._replace(metric=fitted(space.metric, space.points))
        with sheet.step("The covariance matrix and its inverse", line=1):
            sheet.show(_covariance, space)
    return space


def _data(view: View, space: Space, essential: bool) -> Iterator[Block]:
    data = space.data
    if space.rows.labels and not data.target and view.fits(len(data)):
        values = [given(value) for value in data.points[:, 0]]
        yield say("#: " + ", ".join("#" * len(values)), counted(len(data), "point"), *values)
    else:
        fields = [field("", data.names), *feature_fields(space)]
        if data.target:
            fields.append(field(data.target, partial(target_of, space)))
        if data.counts is not None:
            fields.append(field("Count", data.counts))
        yield table(view, len(data), *fields)
    if asked := [space.query(n) for n in view.sample(len(space.queries))]:
        rest = len(space.queries) - len(asked)
        template = ("Query: " if len(asked) == 1 else "Queries: ") + ", ".join("#" * len(asked))
        yield say(template + (f" and {rest:,} more" if rest else ""), *asked)
    # A number line would leave out the values that are to be predicted.
    if len(data.values) and len(data.features) == 1:
        return
    if (view.plots or essential) and not data.categories and not np.isnan(data.points).any():
        yield plot(space, "The data", [*by_class(space), *query_dots(space.queries)], essential)


def _matrix(view: View, space: Space, matrix: Floats) -> Iterator[Block]:
    """The whole of it, so that each point's distances can be read along its row."""
    names, places = space.data.categories[0], space.points[:, 0].astype(int).tolist()
    rows, shown = {place: row for row, place in enumerate(places)}, view.sample(len(names))
    words = "similarities" if space.metric.similarity else "distances"
    yield say(f"The {words} between #, as given.", counted(len(names), "point"))
    fields = [field(names[n], partial(lambda n, at: given(matrix[at, n]), n)) for n in shown]
    classes = field("Class", lambda at: target_of(space, rows[at]) if at in rows else "?")
    yield table(view, len(names), field("", names), *fields, classes, uniform=True)


def feature_fields(space: Space) -> list[Field]:
    """A column for each feature, as it was given."""
    typed = cache(lambda row: space.as_given(space.data.points[row]))
    cells = (partial(lambda n, row: typed(row)[n], n) for n in range(len(space.data.features)))
    return list(map(field, space.data.features, cells))


def target_of(space: Space, row: int) -> Formula:
    """The row's class or value."""
    data = space.data
    return class_name(space, data.labels[row]) if data.classes else given(data.values[row])


def _covariance(view: View, space: Space) -> Iterator[Block]:
    covariance, features = space.metric.covariance, space.data.features
    assert covariance is not None
    if not space.metric.given:
        yield from _estimating(view, space, covariance)
    shown = view.sample(len(features))
    for name, matrix in ((math("S"), covariance), (math("S^{−1}"), np.linalg.inv(covariance))):
        # In a row of its own each entry keeps its own decimals, so the matrix looks symmetric.
        rows = [[features[j], *(Row((formula(v),)) for v in matrix[j, shown])] for j in shown]
        columns = [Column(name), *(Column(features[k]) for k in shown)]
        yield Table(columns, rows, left_out=len(features) - len(shown))


def _estimating(view: View, space: Space, covariance: Floats) -> Iterator[Block]:
    row, j, k = Dim(space.rows), Dim(space.features), Dim(space.features)
    off_mean = Known("(x_j − mean_j)", centred(space.points.T), j, row)
    products = off_mean * off_mean.called("(x_k − mean_k)", k, row)
    s = total(products, row) / Known("n − 1", len(row) - 1)
    yield lines(math("mean = #", space.points.mean(axis=0)), chain(math("S(j, k)"), s.written()))
    pairs = list(combinations_with_replacement(view.sample(len(j)), 2))
    worked = []
    for a, b in pairs if view.full else pairs[:2]:
        name = math("S(#, #)", space.data.features[a], space.data.features[b])
        arithmetic = s.written({j: a, k: b}, stage=len(row) > MOST_TERMS)
        worked.append(chain(name, arithmetic, covariance[a, b]))
    yield lines(*worked)
