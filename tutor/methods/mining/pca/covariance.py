"""From the data to its covariance matrix S, or from a given S to its correlations."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from tutor.toolkit.partition import left_out
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Table
from tutor.working.entries import Numbers
from tutor.working.expressions import Dim, Expr, Known, mean, sqrt, total
from tutor.working.formula import Formula, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import snap
from tutor.working.view import View

from .problem import BY_HAND, Problem


def centred(x: Known, sheet: Sheet) -> tuple[Quantity, Quantity]:
    """The means, and the deviations from them."""
    mu = work(sheet, "μ", mean(x, x.dims[0]), key="means", ask="each feature's mean", few=BY_HAND)
    # The same as the expression, with fewer copies of a large table.
    value = snap(x.array - mu.array, np.abs(mu.array))
    d = work(sheet, "d", x - mu, value=value, key="centred", ask="the centred points", few=0)
    sheet.show(points_table, d, "Centred")
    return mu, d


def _divisor(problem: Problem, row: Dim) -> Expr:
    n = Known("n", len(row))
    return n - 1 if problem.sample else n


def standardised(problem: Problem, d: Quantity, sheet: Sheet) -> tuple[Quantity, Quantity]:
    """The standard deviations, and the z-scores."""
    variance = total(d**2, d.dims[0]) / _divisor(problem, d.dims[0])
    sigma = work(
        sheet,
        "σ",
        sqrt(variance),
        key="deviations",
        ask="each feature's standard deviation",
        mistakes=[Mistake("no square root", "That is the variance. Take its root.", variance)],
        generic=False,
        stages=[0, -1],
        least=1e-300,
        few=BY_HAND,
    )
    z = work(sheet, "z", d / sigma, key="scaled", ask="the z-scores", generic=False, few=0)
    sheet.show(points_table, z, "Standardised")
    return sigma, z


def covariance(problem: Problem, x: Known, d: Known, sheet: Sheet) -> Known:
    row, feature = d.dims
    other, letter, divisor = Dim(feature.axis), d.symbol, _divisor(problem, row)

    def summed(points: Known) -> Expr:
        return total(points.called(f"{letter}_j") * points.called(f"{letter}_k", row, other), row)

    products = d.array.T @ d.array
    products = snap(products, np.sqrt(np.outer(products.diagonal(), products.diagonal())))
    raw = "That multiplies the raw values. Subtract each feature's mean first."
    undivided = "That is the sum of the products. It is still to be divided."
    s = _symmetric(
        sheet,
        "S",
        summed(d) / divisor,
        products / divisor.value,
        ask="the covariance matrix",
        stages=[0, -1],
        mistakes=[
            Mistake("means not subtracted", raw, summed(x) / divisor),
            Mistake("sum not divided", undivided, summed(d)),
        ],
    )
    sheet.show(_products, problem, d, products, s)
    return s


def _symmetric(sheet: Sheet, symbol: str, expr: Expr, value: Floats, **entry: Any) -> Quantity:
    """A cell that a student has changed stands for its mirror image too."""
    rule = math(f"{symbol}(j, k) = #", expr.written())
    s = work(
        sheet,
        symbol,
        expr,
        value=value,
        key="covariance",
        answer="covariance",
        rule=rule,
        generic=False,
        marks=2,
        few=0,
        **entry,
    )
    gap = np.abs(s.array - value)
    lower = np.tri(len(gap), dtype=bool)
    s.array = np.where((gap > gap.T) | ((gap == gap.T) & lower), s.array, s.array.T)
    return s


def given_matrix(problem: Problem, feature: Dim, sheet: Sheet) -> Known:
    other = Dim(feature.axis)
    s = Known("S_{jk}", problem.values, feature, other)
    with sheet.step("Data"):
        sheet.show(_matrix, s, given)
        if not problem.standardise:
            axes = [feature.axis] * 2
            sheet.record(Numbers(value=s.array, axes=axes, key="covariance", marks=0, exact=True))
            sheet.report("covariance", s.array.tolist())
            return s
    with sheet.step("The correlation matrix", line=1):
        own = Known("S_{jj}", s.array.diagonal(), feature)
        expr = s / sqrt(own * own.called("S_{kk}", other))
        r = _symmetric(sheet, "r", expr, expr.value, ask="the correlation matrix")
        sheet.show(_correlations, r)
    return r


def _pairs(view: View, size: int) -> list[tuple[int, int]]:
    return list(combinations_with_replacement(view.sample(size), 2))


def _correlations(view: View, r: Quantity) -> Iterator[Block]:
    yield view.worked(r.entry, [(j, k) for j, k in _pairs(view, len(r.array)) if j != k], few=3)
    yield say("These correlations take the place of $S$.")
    yield from _matrix(view, r, result)


def _products(
    view: View, problem: Problem, d: Known, products: Floats, s: Quantity
) -> Iterator[Block]:
    names, pairs, rows = problem.features, _pairs(view, len(products)), d.dims[0].axis
    if len(names) <= BY_HAND:
        fields = [
            field(
                math(f"{d.symbol}(#)·{d.symbol}(#)", names[j], names[k]),
                np.append(d.array[:, j] * d.array[:, k], products[j, k]),
            )
            for j, k in pairs
        ]
        size = len(d.array)
        labels = field("", lambda row: rows.label(row) if row < size else "Sum")
        yield table(view, size + 1, labels, *fields, shown=[*view.sample(size), size])
    yield view.worked(s.entry, pairs, len(pairs) if len(names) <= BY_HAND else 2)
    yield from _matrix(view, s, result)
    if problem.standardise:
        yield say("The covariances of z-scores are the correlations.")
    if problem.sample:
        words = "This divides by $n − 1$<<; `deviation: population` divides by $n$>>."
        yield say(words, role="note")


def _matrix(view: View, s: Known, write: Callable[[Any], Formula]) -> Iterator[Table]:
    names = s.dims[0].axis.names

    def column(k: int) -> Field:
        return field(names[k], lambda j: write(s.array[j, k]))

    columns = map(column, view.sample(len(names)))
    yield table(view, len(names), field(math("S"), names), *columns, uniform=True)


def points_table(view: View, found: Quantity, title: str) -> Iterator[Block]:
    """A few cells worked, and then a row for each point."""
    rows = found.dims[0].axis
    yield from found.lines(view)
    every = found.fields(over=title)
    fields = [every[n] for n in view.sample(len(every))]
    yield table(view, len(rows.names), field("", rows.label), *fields)
    yield from left_out(len(every) - len(fields), "column")
