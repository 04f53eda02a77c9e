"""What KNN writes on the sheet for one query."""

import numpy as np

from tutor.toolkit import distances as arithmetic
from tutor.working.arrays import Bools, Floats
from tutor.working.entries import Axis, Label, Number, Numbers, Points, Reason, Units
from tutor.working.formula import Formula, chain, math, result, total
from tutor.working.numbers import ends_within
from tutor.working.prose import Text, listed, say
from tutor.working.ties import Shortlist

from .poll import Poll
from .rules import Neighbours


def _listed_under(poll: Poll, answer: str) -> str:
    return f"{answer}[]" if poll.noun == "prediction" else ""


def distances(poll: Poll, query: Floats, points: Floats, values: Floats) -> Numbers:
    return Numbers(
        key="distances",
        value=values,
        axes=(poll.rows,),
        least=0,
        marks=2,
        ask=f"the {poll.measure} between the query and each row",
        rule=arithmetic.rule(poll.metric, len(query)),
        why=lambda row: arithmetic.worked(poll.metric, query, points[row], poll.name(row)),
    )


def neighbours(poll: Poll, distances: Floats, near: Shortlist) -> Points:
    k, keep_all = poll.rule.k, poll.rule.keep_all
    rows = near.sure + near.tied if keep_all else near.chosen
    extreme = "largest similarities" if poll.metric.similarity else "smallest distances"

    def why() -> Text:
        found = [say("# (#)", poll.name(row), distances[row]) for row in rows[:50]]
        return say("The # are those of #.", extreme, listed(found, most=50))

    return Points(
        key="neighbours",
        answer=_listed_under(poll, "neighbours"),
        value=rows,
        rows=poll.rows,
        ask="the nearest neighbour" if k == 1 else f"the {k} nearest neighbours",
        predict="Which row is the nearest?" if k == 1 else f"Which {k} rows are the nearest?",
        rule=say("Take the # rows with the #.", str(k), extreme),
        why=why,
        allows=None if keep_all else near.allows,
        options=None if keep_all else near.options,
        possible=lambda given: bool(given) and not np.isnan(distances[given]).any(),
    )


def weights(poll: Poll, distances: Floats, values: Floats, near: Neighbours) -> Numbers:
    """Only the neighbours' are asked for, but a student may work out every row's."""
    asked = np.zeros(len(values), dtype=bool)
    asked[near.rows] = True

    def why(row: int) -> Formula:
        links = _inverted(distances[row], poll.rule.power)
        return chain(math("w(#)", poll.name(row)), *links, result(values[row]))

    return Numbers(
        key="weights",
        value=values,
        axes=(poll.rows._replace(secret=True),),
        asked=asked,
        units=Units(1 / values[near.rows].sum()),
        least=0,
        moot=bool(np.isinf(values[near.rows]).any()),
        ask="the weight of each neighbour",
        rule=math("w = 1/d" if poll.rule.power == 1 else "w = 1/{d^2}"),
        why=why,
        possible=lambda given: bool(given[near.rows].any()),
    )


def _inverted(distance: float, power: int) -> list[Formula]:
    """1/(√45)² = 1/45: a root is kept, so that no rounding creeps in."""
    square = distance**2
    is_root = ends_within(distance, 4) is None and ends_within(square, 4) is not None
    if power == 1:
        return [math("1/√#", square) if is_root else math("1/#", distance)]
    bottom = math("(√#)^2", square) if is_root else math("#^2", distance)
    return [math("1/#", bottom), math("1/#", square)]


def votes(poll: Poll, near: Neighbours, weights: Floats, values: Floats) -> Numbers:
    weighted = bool(poll.rule.power)

    def why(n: int) -> Reason:
        own = weights[poll.labels[near.rows] == n]
        sum_of = [total(own)] if len(own) > 1 else []
        return chain(math("votes(#)", poll.label(n)), *sum_of, result(values[n]))

    return Numbers(
        key="votes",
        value=values,
        axes=(Axis(poll.classes),),
        least=0,
        exact=not weighted,
        units=Units(1 / values.sum()) if weighted else None,
        marks=1 if weighted else 0.5,
        ask="the total weight of each class" if weighted else "the votes for each class",
        rule=say("Add up the weights of each class's neighbours.")
        if weighted
        else say("Each neighbour gives one vote to its own class."),
        why=why,
    )


def winner(poll: Poll, votes: Floats, tied: Bools, choice: int) -> Label:
    most = "the largest total weight" if poll.rule.power else "the most votes"
    return Label(
        key=poll.noun,
        answer=_listed_under(poll, "predictions"),
        value=choice,
        among=Axis(poll.classes),
        marks=2,
        ask="the class that wins",
        predict="Which class wins?",
        rule=say("The class with # wins.", most),
        why=lambda: say("# has #, #.", poll.label(choice), most, result(votes[choice], votes)),
        options=lambda: dict.fromkeys([choice, *np.flatnonzero(tied).tolist()]),
    )


def mean(poll: Poll, near: Neighbours, weights: Floats, value: float) -> Number:
    counting = weights > 0
    values, weights = poll.values[near.rows][counting], weights[counting]
    plain = not poll.rule.power or not near.remoteness.all()
    name = math("#", poll.noun)

    def why() -> Formula:
        if plain:
            return arithmetic.averaged(name, values, value)
        terms = total([math("#·#", w, y) for w, y in zip(weights, values)])
        sums = math("#/#", weights @ values, weights.sum())
        return chain(name, math("#/#", terms, total(weights)), sums, result(value))

    return Number(
        key=poll.noun,
        answer=_listed_under(poll, "predictions"),
        value=value,
        marks=2,
        ask=f"the estimate of {poll.target}",
        predict="What value do the neighbours give?",
        rule=say("Take the mean of the values.") if plain else chain(name, math("{Σw·y}/{Σw}")),
        why=why,
    )
