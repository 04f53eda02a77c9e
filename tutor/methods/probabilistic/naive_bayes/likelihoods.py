"""The priors and the likelihoods: shares of the counts, or the heights of normal curves."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.refusal import Place, Refusal, quoted
from tutor.toolkit import attributes
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.expressions import PI, Dim, Expr, Known, TotalBy, exp, ln, product, sqrt, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, given, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .posteriors import FEW, Likelihood, query_and_class

_NOT_SMOOTHED = "not smoothed", "That is the share before smoothing."
# The options of `work` that these have, whether they are counted or given.
PRIORS_ENTRY: dict[str, Any] = {"name": "P(#)", "key": "priors", "ask": "the prior of each class"}
LIKELIHOODS_ENTRY: dict[str, Any] = {
    "name": "P(# | #)",
    "key": "likelihoods",
    "ask": "the likelihood of each value in each class",
    "least": 0,
    "few": 2 * FEW,
}


class Smoothing(NamedTuple):
    """Either `s` is added to each count, or `m` is shared among the values. Both may be 0."""

    s: float = 0.0
    m: float = 0.0


def priors(n: Known, smoothing: float, sheet: Sheet) -> Quantity:
    """`n` is the number of rows in each class."""
    rows, s, k = Known("n", n.array.sum()), Known("s", smoothing), Known("K", len(n.array))
    share, mistakes = n / rows, []
    if smoothing:
        words = "Smooth with $s = #$, for $K = #$ classes."
        sheet.show(lambda _: [say(words, given(smoothing), k.array)])
        mistakes.append(Mistake(*_NOT_SMOOTHED, share))
        share = (n + s) / (rows + k * s)
    return work(
        sheet,
        "P(c)",
        share,
        mistakes=mistakes,
        stages=(0, -1),
        fraction=True,
        few=FEW,
        **PRIORS_ENTRY,
    )


def of_value(count: Known, x: Known, values: int, smoothing: Smoothing, sheet: Sheet) -> Likelihood:
    """`count` is by value and class. The data has this many different `values`."""
    needed = np.unique(x.array[~np.isnan(x.array)]).astype(np.intp)
    return at_queries(shares(count, values, needed, smoothing, sheet), x)


def at_queries(p: Known, x: Known) -> Likelihood:
    """From each value's likelihood. A query that lacks a value gets the first, and ignores it."""
    found = p.looked_up(p.dims[0], Known("", np.nan_to_num(x.array), *x.dims))
    return Likelihood(found, ln(found))


def of_words(
    words: attributes.Words, query: Dim, kind: Dim, smoothing: Smoothing, sheet: Sheet
) -> Likelihood:
    """Each word of the query is a factor, as often as it occurs."""
    needed = np.arange(words.times.shape[1])
    word, used = Dim(words.names), Dim(words.names[: len(needed)])
    sheet.show(_about_words, words.unseen)
    count = Known("count(x, c)", words.counts, word, kind)
    p = shares(count, len(word), needed, smoothing, sheet).looked_up(word, Known("", needed, used))
    times = Known("", words.times, query, used)
    return Likelihood(product(p**times, used, times), total(times * ln(p), used, times))


def shares(count: Known, values: int, needed: Ints, smoothing: Smoothing, sheet: Sheet) -> Known:
    """Each value's share of its class. Those that are `needed` are worked, and asked for."""
    kind = count.dims[1]
    n, k = Known("count(c)", count.array.sum(axis=0), kind), Known("k", values)
    words = "That is P(class | value), the wrong way round. Divide by the class's count."
    share, mistakes = count / n, [Mistake("condition reversed", words, count / total(count, kind))]
    sheet.show(attributes.counts_table, count, needed)
    if any(smoothing):
        if smoothing.m:
            amount = Known("m", smoothing.m)
            numerator, denominator = count + amount / k, n + amount
        else:
            amount = Known("s", smoothing.s)
            numerator, denominator = count + amount, n + k * amount
        words = "The denominator grows too, so that a class's likelihoods still add up to 1."
        mistakes.append(Mistake(*_NOT_SMOOTHED, share))
        mistakes.append(Mistake("denominator not smoothed", words, numerator / n))
        share = numerator / denominator
        how = "Smooth with $# = #$. The data has $k = #$ different values here."
        sheet.show(lambda _: [say(how, amount.written(), given(float(amount)), values)])
    return work(
        sheet,
        "P(x | c)",
        share,
        asked=np.isin(np.indices(count.array.shape)[0], needed),
        mistakes=mistakes,
        stages=(0, -1),
        fraction=True,
        **LIKELIHOODS_ENTRY,
    )


def _about_words(view: View, unseen: list[str]) -> Iterator[Text]:
    yield say("Each word is a value $x$, and $count(c)$ is the number of words in a class.")
    if unseen:
        yield say("Passed over, as no row has them: #.", listed(unseen))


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
