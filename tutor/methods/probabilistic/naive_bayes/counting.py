"""Priors, and the likelihoods of categories and of words, as shares of the counts."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit import attributes
from tutor.working.arrays import Ints
from tutor.working.expressions import Dim, Known, ln, product, total
from tutor.working.formula import given
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .posteriors import FEW, Likelihood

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
