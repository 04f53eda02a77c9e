"""Bayes' rule: from a prior and likelihoods to each query's posteriors and likeliest class."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tutor.working.arrays import Ints
from tutor.working.blocks import Block
from tutor.working.choices import Choice, Wording, choose
from tutor.working.entries import Axis, plain_label, plain_number
from tutor.working.expressions import (
    PRODUCT,
    At,
    Dim,
    Expr,
    Known,
    exp,
    greatest,
    ln,
    product,
    total,
)
from tutor.working.formula import Formula, Word, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import as_fraction, ends_within
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .queries import each_query
from .space import Space, class_name

# Probabilities are worked for this many classes and queries, and are never negative.
FEW = 6
_MOST_LOG = 650  # a float holds e to the power of about ±700
_HIGHEST = Wording(
    why="For #, # has the highest posterior: #.",
    tied="For # the posterior is # for #",
    first="the class that is seen first",
    wrong=("lowest score chosen", "That is the class with the lowest score. Choose the highest."),
)


class Likelihood(NamedTuple):
    """For each query and class. The `log` is still right where the `value` is too small to hold."""

    value: Expr
    log: Expr


def as_stated(symbol: str, values: ArrayLike, *dims: Dim) -> Known:
    """Probabilities from the problem. In a product, a fraction such as 1/3 has brackets."""
    plain = Known(symbol, values, *dims, style="given")

    def shown(at: At) -> Formula:
        is_fraction = ends_within(value := plain.cell(at), 7) is None and as_fraction(value)
        return math("(#)" if is_fraction else "#", given(value))

    return Known(symbol, values, *dims, style="given", shown=shown)


def weighed(
    sheet: Sheet, symbol: str, prior: Known, likelihood: Expr, *mistakes: Mistake, **entry: Any
) -> Quantity:
    """Prior × likelihood. The `entry` has the options of `work`."""
    forgot = "That is the likelihood alone. Multiply by the prior too."
    known = [Mistake("prior left out", forgot, likelihood), *mistakes]
    return work(
        sheet, symbol, prior * likelihood, mistakes=known, stages=(0,), least=0, marks=2, **entry
    )


def normalised(
    sheet: Sheet, symbol: str, part: Expr, whole: Expr, *mistakes: Mistake, **entry: Any
) -> Quantity:
    """A posterior: one product's share of them all."""
    forgot = "That is still to be divided by the sum over all the cases."
    known = [Mistake("not normalised", forgot, part), *mistakes]
    return work(
        sheet, symbol, part / whole, mistakes=known, rivals=1, stages=(0,), least=0, **entry
    )


def scores(
    sheet: Sheet, space: Space, prior: Known, likelihoods: Mapping[int, Likelihood], query: Dim
) -> Quantity:
    """Prior × likelihoods; or, where a float cannot hold that, a fixed multiple of it.

    The `likelihoods` are by feature. One that a query leaves out is no factor of its score.
    """
    dims, factor = (query, *prior.dims), Dim([space.data.features[at] for at in likelihoods])
    gaps = np.isnan(space.queries[:, list(likelihoods)])
    has = Known("", ~gaps, query, factor) if gaps.any() else None
    values, logarithms = zip(*likelihoods.values())
    alone = product(_stacked("P(x | c)", values, factor, dims), factor, has)
    plain = Known("score", (prior * alone).filling(dims), *dims)
    if (lost := ~(np.abs(np.log(plain.array.max(axis=1))) < _MOST_LOG)).any():
        terms = _stacked('"ln" P(x | c)', logarithms, factor, dims)
        if np.isfinite((logs := ln(prior) + total(terms, factor, has)).filling(dims)[lost]).any():
            _report(sheet, "scores", space, plain)
            return _scaled(sheet, logs, dims)
    score = weighed(
        sheet,
        "score",
        prior,
        alone,
        dims=dims,
        key="scores",
        ask="each class's score",
        predict="What is each class's score?" * query.implied,
        few=FEW,
    )
    _report(sheet, "scores", space, score)
    return score


def _stacked(symbol: str, parts: Sequence[Expr], along: Dim, dims: tuple[Dim, ...]) -> Known:
    """Several expressions as one, with a place on `along` for each."""

    def shown(at: At) -> Formula:
        return parts[at[along]].written(at, 0, PRODUCT)

    return Known(symbol, [part.filling(dims) for part in parts], along, *dims, shown=shown)


def _scaled(sheet: Sheet, logs: Expr, dims: tuple[Dim, ...]) -> Quantity:
    words = (
        "These scores are too far from 1 to work with. So find each one's logarithm $L$, and from "
        "that its ratio $r$ to the highest score. The ratios give the same posteriors."
    )
    sheet.show(lambda _: [say(words)])
    ask = "the logarithm of each class's score"
    log = work(sheet, "L", logs, dims=dims, key="log scores", ask=ask, stages=(1, -1), few=FEW)
    ratio, ask = exp(log - greatest(log, dims[1])), "each score's ratio to the highest"
    return work(sheet, "r", ratio, key="ratios", ask=ask, stages=(1,), few=FEW)


def posteriors(sheet: Sheet, space: Space, score: Quantity) -> Quantity:
    """They are undefined where every score is 0."""
    query, kind = score.dims

    def name(*cell: int) -> Formula:
        return math(
            "P(# | #)", kind.axis.label(cell[-1]), query.axis.label(cell[0] * len(cell[1:]))
        )

    posterior = normalised(
        sheet,
        "P(c | Query)",
        score,
        total(score, kind),
        name=name,
        key="posteriors",
        ask="each class's posterior",
        few=FEW,
    )
    _report(sheet, "posteriors", space, posterior)
    return posterior


def _report(sheet: Sheet, key: str, space: Space, values: Known) -> None:
    rows = values.array[: space.own_queries].tolist()
    sheet.report(key, [dict(zip(space.data.classes, map(plain_number, row))) for row in rows])


def likeliest(sheet: Sheet, space: Space, posterior: Quantity, advice: str) -> Ints:
    """Each query's class, or −1 if it has no posteriors. The answer then gives the `advice`."""
    (query, kind), classes = posterior.dims, space.data.classes
    options, wording = Known("", posterior.array, query, kind), _HIGHEST
    if (undefined := np.isnan(posterior.array).all(axis=1)).any():
        either = np.column_stack([posterior.array, np.where(undefined, 0, np.nan)])
        options = Known("", either, query, Dim([*classes, "none"]))
        wording = wording._replace(why="For #, the prediction is #.")
    choice = choose(
        sheet,
        options,
        wording,
        largest=True,
        row=space.query,
        option=lambda c: class_name(space, c) if c < len(kind) else Word("none"),
        key="prediction" if query.implied else "predictions",
        answer="predictions",
        ask="the predicted class",
        predict="Which class is predicted?" * query.implied,
        rule=say("The class with the highest posterior is predicted."),
    )
    chosen = np.where(choice.chosen < len(kind), choice.chosen, -1)
    if (chosen < 0).any():
        plain = partial(plain_label, Axis(classes))
        sheet.report("predictions", [None if c < 0 else plain(c) for c in chosen.tolist()])

    def verdict(row: int) -> Text:
        if (c := chosen[row]) < 0:
            return say(
                "Every score of # is 0, so it has no class. #", space.query(row), say(advice)
            )
        share = result(posterior.array[row, c], [1])
        return say(
            "# belongs to class #, with posterior #.", space.query(row), choice.option(c), share
        )

    sheet.show(_posteriors_table, space, choice)
    sheet.announce(choice.ties())
    sheet.conclude(each_query, space, verdict)
    return chosen


def _posteriors_table(view: View, space: Space, choice: Choice) -> Iterator[Block]:
    posteriors = choice.score_fields(over="Posterior")
    shown = [posteriors[c] for c in view.sample(len(space.data.classes), choice.chosen[:FEW])]
    fields = field("", space.query_name), *shown, choice.field("Class")
    yield table(view, len(choice.chosen), *fields, posed=True, uniform=True)
