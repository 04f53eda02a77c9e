"""The neighbours decide: by a vote for a class, or by their mean for a value.

The same code serves one query that is worked in full, and a block of thousands that are not.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import RoughWork
from tutor.toolkit.method import Slip
from tutor.toolkit.opening import target_of
from tutor.toolkit.partition import tied_rows
from tutor.working import ties
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Label, Units
from tutor.working.expressions import Dim, Expr, Known, TotalBy, mean, sqrt
from tutor.working.formula import MOST_TERMS, Formula, formula, joined, math, result, total
from tutor.working.mistakes import Mistake
from tutor.working.numbers import ends_within
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .neighbours import Neighbours, last_place_ties
from .problem import Knn

FEW_CLASSES = 6
_UNWEIGHTED = "unweighted vote", "That gives each neighbour one vote. Add up their weights."


def decide(
    knn: Knn,
    near: Neighbours,
    query_names: Sequence[Formula],
    sheet: Sheet,
    d: Floats | None = None,
) -> Any:
    """Each query's class or value. A query that is worked in full has `d`, for every row."""
    with sheet.step(_title(knn, len(near.rows)), line=2):
        w = weigh(knn, near, sheet, d)
        if not knn.space.data.classes:
            return average(knn, near, w, sheet)
        winners, tied = vote(knn, near, w, sheet)
        sheet.announce(_vote_ties(knn, near, query_names, tied, winners))
        return winners


def _title(knn: Knn, count: int) -> str:
    classes = knn.space.data.classes
    if count == 1:
        return f"Take the {'class' if classes else 'value'} of the nearest"
    what = f"{'vote among' if classes else 'mean of'} the {count:,} nearest"
    return f"Weighted {what}" if knn.power else what.capitalize()


def weigh(knn: Knn, near: Neighbours, sheet: Sheet, every: Floats | None = None) -> Known:
    """Only the neighbours' weights are asked for, but a student may work out `every` row's."""
    neighbour = Dim([""] * len(near.rows))
    if not knn.power:
        return Known("w", np.ones(len(neighbour)), neighbour)
    if every is None:
        distances, row, at = near.remoteness, neighbour, np.arange(len(neighbour))
    else:
        distances, row, at = every, Dim(knn.rows._replace(secret=True)), near.rows
    d = Known("d", distances, row, shown=lambda cell: _as_root(distances[cell[row]]))
    divisor, other = (d, d**2) if knn.power == 1 else (d**2, d)
    right, wrong = ("1/d", "1/d²") if knn.power == 1 else ("1/d²", "1/d")
    confused = f"That is what the weights {wrong} give. This problem asks for {right}."
    upturned = (
        "That gives the farther rows more weight. Divide 1 by it, so that the nearer count more."
    )
    mistakes = [
        Mistake(f"{wrong} for {right}", confused, 1 / other),
        Mistake("weight not inverted", upturned, divisor),
    ]
    if every is None:
        # Where no weights are written, the likeliest mistake is tried first.
        mistakes.insert(0, Mistake(*_UNWEIGHTED, d**0))
    inverse = 1 / divisor
    w = work(
        sheet,
        "w",
        inverse,
        key="weights",
        ask="the weight of each neighbour",
        mistakes=mistakes,
        generic=False,
        asked=np.bincount(at, minlength=len(row)) > 0,
        units=Units(1 / inverse.value[at].sum()),
        possible=lambda weights: bool(weights[at].any()),
        moot=every is not None and not near.remoteness.all(),
        least=0,
        few=0,
    )
    sheet.show(_weights, knn, near, w)
    # Rows at distance 0, whose weight is infinite, decide alone and count alike.
    infinite = np.isinf(w.value[at])
    has_infinite = np.bincount(near.queries, infinite)[near.queries] > 0
    return Known("w", np.where(has_infinite, infinite, w.value[at]), neighbour)


def _as_root(distance: float) -> Formula:
    """√45 in place of 6.71, so that no rounding creeps in."""
    is_root = ends_within(distance, 4) is None and ends_within(distance**2, 4) is not None
    return math("(√#)", distance**2) if is_root else formula(distance)


def vote(knn: Knn, near: Neighbours, w: Known, sheet: Sheet) -> tuple[Ints, Bools]:
    """Each query's class, and all that have the most votes."""
    data, query = knn.space.data, near.query_dim()
    labels, kind = data.labels[near.rows], Dim(data.classes)
    cells = Known("", near.queries * len(kind) + labels, *w.dims)
    one_each = TotalBy(Known("", 1), cells, query, kind)
    counting = partial(
        work, sheet, "votes", name=lambda n: math("votes(#)", knn.label(n)), least=0, few=0
    )
    if knn.power:
        votes = counting(
            TotalBy(w, cells, query, kind),
            ask="the total weight of each class",
            rule=say("Add up the weights of each class's neighbours."),
            mistakes=[Mistake(*_UNWEIGHTED, one_each)],
            units=Units(1 / w.value.sum()),
        ).value
    else:
        ask = "the votes for each class"
        rule = say("Each neighbour gives one vote to its own class.")
        votes = counting(one_each, ask=ask, rule=rule, exact=True, marks=0.5).value
    winners, tied = sheet.apply(elect, votes, near, labels)
    if query.implied:
        winners = np.array([sheet.record(_winner(knn, votes[0], tied[0], int(winners[0])))])
        sheet.show(_votes, knn, near, w.value, votes[0], winners[0])
    return winners, tied


def elect(votes: Floats, near: Neighbours, labels: Ints) -> tuple[Ints, Bools]:
    """Of the classes that have the most votes, the nearest row's wins."""
    tied = ties.row_minima(-votes)
    leading = np.flatnonzero(tied[near.queries, labels])
    nearest = leading[near.only(leading).starts()]
    # A student's votes may favour a class that no neighbour has.
    winners = ties.earliest(tied)
    winners[near.queries[nearest]] = labels[nearest]
    return winners, tied


def _winner(knn: Knn, votes: Floats, tied: Bools, choice: int) -> Label:
    most = "the largest total weight" if knn.power else "the most votes"
    return Label(
        key=knn.key,
        answer=knn.answer("predictions[]"),
        value=choice,
        among=Axis(knn.space.data.classes),
        ask="the class that wins",
        predict="Which class wins?",
        rule=say("The class with # wins.", most),
        why=lambda: say("# has #, #.", knn.label(choice), most, result(votes[choice], votes)),
        options=lambda: dict.fromkeys([choice, *np.flatnonzero(tied).tolist()]),
        marks=2,
    )


def _vote_ties(
    knn: Knn, near: Neighbours, query_names: Sequence[Formula], tied: Bools, winners: Ints
) -> Iterator[Text]:
    labels = knn.space.data.labels
    for query in tied_rows(tied):
        own, winner, classes = near.of(query), winners[query], np.flatnonzero(tied[query]).tolist()
        what = say(
            "# share the vote on #", listed(list(map(knn.label, classes))), query_names[query]
        )
        _, rows, remoteness = own.only(tied[query, labels[own.rows]])
        alone = (labels[rows[ties.equal(remoteness, remoteness[0])]] == winner).all()
        reason = "nearest of their" if alone else "earliest of their nearest"
        words = f"It goes to #, whose # is the {reason} neighbours"
        others = [knn.label(n) for n in classes if n != winner]
        yield ties.tie(what, say(words, knn.label(winner), knn.name(rows[0])), others)


def average(knn: Knn, near: Neighbours, w: Known, sheet: Sheet) -> Floats:
    (neighbour,), query = w.dims, near.query_dim()
    y = Known("y", knn.space.data.values[near.rows], neighbour)

    def add(terms: Expr) -> Expr:
        return TotalBy(terms, Known("", near.queries, neighbour), query)

    def mistakes() -> Iterator[Mistake]:
        k = add(Known("", 1))
        if knn.power:
            words = "That is the plain mean of the neighbours' values. Multiply each by its weight."
            yield Mistake("unweighted mean", words, add(y) / k)
            words = "That is the weighted sum. Divide it by the sum of the weights."
            yield Mistake("not divided by the weights' sum", words, add(w * y))
            words = "That divides the weighted sum by k. Divide it by the sum of the weights."
            yield Mistake("divided by k", words, add(w * y) / k)
        else:
            words = "That is the sum of the neighbours' values. Divide it by their number."
            yield Mistake("sum not divided", words, add(y))
        if knn.power == 2:
            words = "That is the mean under the weights 1/d. Use 1/d² in the numerator and in the "
            yield Mistake("1/d for 1/d²", words + "denominator.", add(sqrt(w) * y) / add(sqrt(w)))
        words = "That is the value of the single nearest row. Average over all k neighbours."
        yield Mistake("nearest neighbour alone", words, Known("", y.array[near.starts()], query))

    # With no weighting, or with a row at distance 0, each weight is 1 or 0.
    plain = query.implied and not (knn.power and near.remoteness.all())
    wording: dict[str, Any] = {"rule": say("Take the mean of the values.")} if plain else {}
    estimate = work(
        sheet,
        knn.key,
        mean(y, neighbour, where=w) if plain else add(w * y) / add(w),
        dims=(query,),
        key=knn.key,
        answer=knn.answer("predictions[]"),
        ask=f"the estimate of {knn.space.data.target}",
        predict="What value do the neighbours give?",
        mistakes=mistakes,
        generic=False,
        stages=(0, -1),
        marks=2,
        few=0,
        **wording,
    )
    if not knn.power and len(neighbour) <= MOST_TERMS:
        verb = "is" if len(neighbour) == 1 else "are"
        sheet.show(lambda _: [say("The nearest # #.", verb, knn.cited(near.rows))])
    sheet.show(estimate.lines, rule=not plain)
    return estimate.value


def decide_block(
    knn: Knn, found: Neighbours, query_names: Sequence[Formula], rough: RoughWork
) -> tuple[Neighbours, Any]:
    """Each query's neighbours, from among those `found`, and its class or value."""
    near = found.nearest(knn.k, knn.keep_all)
    rough.announce(last_place_ties(knn, found, query_names))
    return near, decide(knn, near, query_names, rough)


def _weights(view: View, knn: Knn, near: Neighbours, w: Quantity) -> Iterator[Block]:
    if alone := [knn.name(row) for row in near.rows[near.remoteness == 0]]:
        counts = "counts" if len(alone) == 1 else "count, with 1 each"
        yield say("At distance 0 the weight would be infinite, so only # #.", listed(alone), counts)
        return
    yield view.worked(w.entry, near.rows[view.sample(len(near.rows))].tolist(), few=5)
    yield table(
        view,
        len(near.rows),
        field("Neighbour", lambda n: knn.name(near.rows[n])),
        field(knn.space.data.target, lambda n: target_of(knn.space, near.rows[n])),
        field("Distance", lambda n: result(near.remoteness[n], near.remoteness[: view.rows])),
        field("Weight", w.value[near.rows]),
    )


def _votes(
    view: View, knn: Knn, near: Neighbours, weights: Floats, votes: Floats, winner: int
) -> Iterator[Block]:
    labels = knn.space.data.labels[near.rows]
    voted = list(dict.fromkeys(labels.tolist()))
    # Of a few classes, those with no votes are shown too.
    classes = dict.fromkeys([*voted, *range(len(votes))] if len(votes) <= FEW_CLASSES else voted)
    shown = [n for place, n in enumerate(classes) if place < view.rows or n == winner]
    own = {n: (labels == n) & (weights > 0) for n in shown}

    def names(n: int) -> Any:
        return joined(", ", list(map(knn.name, near.rows[own[n]])), most=9) if own[n].any() else ""

    def count(n: int) -> Cell:
        return Cell(result(votes[n], votes[shown]), "pick" if n == winner else "")

    fields = [field(knn.space.data.target, knn.label), field("Neighbours", names)]
    if knn.power and len(voted) < len(labels) and near.remoteness.all():
        fields.append(field("Weights", lambda n: total(weights[own[n]]) if own[n].any() else ""))
    fields.append(field("Total" if knn.power else "Votes", count, reveals=True))
    yield table(view, len(classes), *fields, shown=shown, posed=True)


def _nearest_alone(votes: Floats, near: Neighbours, labels: Ints) -> tuple[Ints, Bools]:
    winners = labels[near.starts()]
    return winners, winners[:, None] == np.arange(votes.shape[1])


NEAREST_ALONE = Slip(
    "nearest neighbour alone",
    "That is the class of the single nearest row. All k neighbours vote.",
    elect,
    _nearest_alone,
    when=lambda knn: knn.k > 1,
)
