"""The likelihood of a measurement: the height of each class's normal curve."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tutor.problem.refusal import Place, Refusal, quoted
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.expressions import PI, Dim, Expr, Known, TotalBy, exp, ln, sqrt
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, given, math
from tutor.working.mistakes import Mistake
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .posteriors import FEW, Likelihood, query_and_class


def fit(
    space: Space, at: int, n: Known, sample: bool, place: Place, sheet: Sheet
) -> tuple[Quantity, Quantity]:
    """The mean and the variance of one attribute in each class, which has `n` rows."""
    data, row, (kind,) = space.data, Dim(space.rows), n.dims
    # A column is much quicker to work on once it is in one piece.
    x, label = Known("x", space.points[:, at].copy(), row), Known("", data.labels, row)

    def in_class(term: Expr) -> Expr:
        term = term if data.counts is None else term * Known("count", data.counts, row)
        return TotalBy(term, label, kind)

    each_class = partial(work, sheet, stages=(0, -1), marks=0.5, few=FEW)
    mu = each_class("μ", in_class(x) / n, key="means", ask="the mean in each class")
    variance = in_class((x - mu.looked_up(kind, label)) ** 2) / (n - 1 if sample else n)
    if not (varies := variance.value > 0).all():
        feature, c = data.features[at], int(varies.argmin())
        has = "one row to learn from" if n.array[c] == 1 else "one value in every row"
        cause = f"{feature} has no spread in class {quoted(data.classes[c])}, which has {has}."
        raise Refusal(cause, f"Add rows, or count the values with `categories: {feature}`.", place)
    root = Mistake("σ for σ²", "That is the standard deviation. Square it.", sqrt(variance))
    ask = "the variance in each class"
    return mu, each_class("σ^2", variance, key="variances", ask=ask, mistakes=[root], least=0)


def _exponent(x: Expr, mu: Expr, variance: Expr) -> Expr:
    return -((x - mu) ** 2) / (2 * variance)


def _divisor(variance: Expr) -> Expr:
    return sqrt(2 * PI * variance)


def _height(x: Expr, mu: Expr, variance: Expr) -> Expr:
    return exp(_exponent(x, mu, variance)) / _divisor(variance)


def density(feature: str, x: Known, mu: Known, variance: Expr, sheet: Sheet) -> Likelihood:
    """At each query's value."""

    def name(*cell: int) -> Formula:
        row, c = query_and_class(cell)
        return math("p(# | #)", given(x.array[row]), mu.dims[0].axis.label(c))

    confused = partial(Mistake, "σ and σ² confused")
    height = work(
        sheet,
        "p(x | c)",
        _height(x, mu, variance),
        name=name,
        key="likelihoods",
        ask="the density at the query's value in each class",
        mistakes=lambda: [
            confused("That squares σ² again.", _height(x, mu, variance**2)),
            confused("That has σ where σ² belongs.", _height(x, mu, sqrt(variance))),
        ],
        stages=(0, -1),
        least=0,
        few=FEW,
    )
    sheet.show(_curves, feature, mu, variance, x.array[~np.isnan(x.array)][:FEW])
    return Likelihood(height, _exponent(x, mu, variance) - ln(_divisor(variance)))


def _curves(view: View, feature: str, mu: Known, variance: Expr, asked: Floats) -> Iterator[Plot]:
    if not view.plots:
        return
    around = mu.array + np.outer(np.linspace(-3, 3, 49), np.sqrt(variance.value))
    places = np.concatenate([asked, np.sort(around, axis=None)])
    heights = _height(Known("x", places, Dim([""] * len(places))), mu, variance).value
    layers: list[Path | Dots] = []
    for c in view.sample(len(mu.array)):
        marked, curve = np.split(np.column_stack([places, heights[:, c]]), [len(asked)])
        layers += [Path(curve, tint=c), Dots(marked, tint=c, legend=mu.dims[0].axis.label(c))]
    caption = "Each class's normal curve, with a mark at the query's likelihood"
    yield Plot(caption, (feature, "density"), layers, to_scale=False)
