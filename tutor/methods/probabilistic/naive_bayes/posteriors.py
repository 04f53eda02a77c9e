"""From a prior and likelihoods to each query's posteriors and likeliest class."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from tutor.toolkit.evaluation.trial import class_question
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space, class_name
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
from tutor.working.formula import Formula, Word, math, result
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from ..rule import normalised, weighed

# Probabilities are worked for this many classes and queries.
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


def query_and_class(cell: tuple[int, ...]) -> tuple[int, int]:
    """The only query is left out of a cell's position."""
    return (cell[0], cell[1]) if len(cell) == 2 else (0, cell[0])


def decide(
    space: Space,
    query: Dim,
    prior: Known,
    likelihood: Callable[[int], Likelihood],
    advice: str,
    sheet: Sheet,
) -> Ints:
    """From the likelihoods of each attribute that some query has, to each query's class."""
    likelihoods, gaps = {}, np.isnan(space.queries)
    for at in np.flatnonzero(~gaps.all(axis=0)).tolist():
        feature = space.data.features[at]
        with sheet.step(say("The likelihoods of #", feature), f"attribute {feature}", line=2):
            likelihoods[at] = likelihood(at)
    with sheet.step("Each class's score", line=3):
        if gaps.any():
            sheet.show(lambda _: [say("An attribute that a query leaves out gives it no factor.")])
        score = scores(sheet, space, prior, likelihoods, query)
    with sheet.step("The posteriors", line=4):
        return likeliest(sheet, space, posteriors(sheet, space, score), advice)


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
    out_of_range = ~(np.abs(np.log(plain.array.max(axis=1))) < _MOST_LOG)
    if out_of_range.any():
        terms = _stacked('"ln" P(x | c)', logarithms, factor, dims)
        logs = ln(prior) + total(terms, factor, has)
        # Logarithms are no help where every score is exactly 0.
        if np.isfinite(logs.filling(dims)[out_of_range]).any():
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
        row, c = query_and_class(cell)
        return math("P(# | #)", kind.axis.label(c), query.axis.label(row))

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
        # One more option, "none", is the only one open to such a query.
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
        **class_question(space),
        rule=say("The class with the highest posterior is predicted."),
    )
    chosen = np.where(choice.chosen < len(kind), choice.chosen, -1)
    if undefined.any():
        plain = partial(plain_label, Axis(classes))
        sheet.report("predictions", [None if c < 0 else plain(c) for c in chosen.tolist()])

    def verdict(row: int) -> Text:
        if (c := chosen[row]) < 0:
            words = "Every score of # is 0, so it has no class. #"
            return say(words, space.query(row), say(advice))
        words = "# belongs to class #, with posterior #."
        return say(words, space.query(row), choice.option(c), result(posterior.array[row, c], [1]))

    sheet.show(_posteriors_table, space, choice)
    sheet.announce(choice.ties())
    sheet.conclude(each_query, space, verdict)
    return chosen


def _posteriors_table(view: View, space: Space, choice: Choice) -> Iterator[Block]:
    posteriors = choice.score_fields(over="Posterior")
    shown = [posteriors[c] for c in view.sample(len(space.data.classes), choice.chosen[:FEW])]
    fields = field("", space.query_name), *shown, choice.field("Class")
    yield table(view, len(choice.chosen), *fields, posed=True, uniform=True)
