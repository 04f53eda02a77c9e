"""The steps that every method on points begins with: the data as it was read, then its scaling."""

from collections.abc import Iterator

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Lines, Table, lines
from tutor.working.figures import Plot
from tutor.working.formula import Row, formula, given, math, total
from tutor.working.prose import counted, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .distances import dot
from .metrics import centred, fitted
from .plots import by_class, plot, query_dots
from .space import Space, class_name


def prepare(space: Space, sheet: Sheet, essential_plot: bool = False) -> Space:
    """Show the data, and give back the space to work in."""
    show_data(space, sheet, essential_plot)
    return calibrate(space, sheet)


def show_data(space: Space, sheet: Sheet, essential_plot: bool = False) -> None:
    with sheet.step("Data"):
        sheet.show(data_table, space)
        sheet.show(data_plot, space, essential_plot)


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


def data_table(view: View, space: Space) -> Iterator[Block]:
    data = space.data
    shown = view.sample(len(data))
    if space.rows.labels and not data.target and view.fits(len(data)):
        values = [given(value) for value in data.points[:, 0]]
        yield say("#: " + ", ".join("#" * len(values)), counted(len(data), "point"), *values)
    else:
        heads = ["", *data.features, *([data.target] if data.target else [])]
        rows = [[data.names[r], *space.as_given(data.points[r]), *target(space, r)] for r in shown]
        if data.counts is not None:
            heads, rows = [*heads, "Count"], [[*row, n] for row, n in zip(rows, data.counts[shown])]
        yield Table([Column(head) for head in heads], rows, left_out=len(data) - len(shown))
    if asked := [space.query(n) for n in view.sample(len(space.queries))]:
        rest = len(space.queries) - len(asked)
        template = ("Query: " if len(asked) == 1 else "Queries: ") + ", ".join("#" * len(asked))
        yield say(template + (f" and {rest:,} more" if rest else ""), *asked)


def target(space: Space, row: int) -> list[Cell]:
    """The row's class or value, if the data has one."""
    data = space.data
    if not data.target:
        return []
    if data.classes:
        return [Cell(class_name(space, data.labels[row]), tint=int(data.labels[row]))]
    return [Cell(given(data.values[row]))]


def data_plot(view: View, space: Space, essential: bool = False) -> Iterator[Plot]:
    data = space.data
    if (view.plots or essential) and not data.categories and not np.isnan(data.points).any():
        layers = [*by_class(space), *query_dots(space.queries)]
        yield plot(space, "The data", layers, essential)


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
    features, count = space.data.features, len(space.points) - 1
    off_mean, shown = centred(space.points.T), view.sample(len(features))
    yield lines(
        math("mean = #", space.points.mean(axis=0)),
        math("S(j, k) = {Σ(x_j − mean_j)(x_k − mean_k)}/{n − 1}"),
    )
    pairs = [(j, k) for j in shown for k in shown if j <= k]
    worked = []
    for j, k in pairs if view.full else pairs[:2]:
        small = len(space.points) <= 12
        top = dot(off_mean[j], off_mean[k]) if small else total(off_mean[j] * off_mean[k])
        name = math("S(#, #)", features[j], features[k])
        worked.append([math("# = #/# = #", name, top, count, covariance[j, k])])
    yield Lines(worked)
