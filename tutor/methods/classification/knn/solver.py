"""k-nearest neighbours: measure to every row, keep the k nearest, and let them decide."""

from contextlib import nullcontext
from functools import partial

import numpy as np

from tutor.toolkit.evaluation.trial import evaluate, plain_classes, scoring_lines
from tutor.toolkit.metrics import measure
from tutor.toolkit.opening import prepare
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.formula import Formula
from tutor.working.sheet import Sheet
from tutor.working.ties import Shortlist

from . import entries, layout, rules, ties
from .poll import Poll
from .problem import WEIGHTS, Knn, Rule
from .rules import Neighbours


def algorithm(problem: Knn) -> list[str]:
    power = problem.rule.power
    weighted = f", each with the weight {WEIGHTS[power]}" if power else ""
    decide = (
        "Let them vote for their classes" if problem.space.data.classes else "Average their values"
    )
    return [
        "Measure from the query to every row, and keep the $k$ nearest.",
        f"{decide}{weighted}.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Knn, sheet: Sheet) -> None:
    if problem.holdout and (problem.holdout.in_turn or len(problem.ks) > 1):
        from .trials import compare

        compare(problem, problem.holdout, sheet)
    elif len(problem.ks) > 1:
        for_each_k(problem, sheet)
    else:
        evaluate(problem.holdout, problem.space, partial(predict, problem.rule), sheet, line=3)


def predict(rule: Rule, space: Space, sheet: Sheet) -> Ints:
    """Each query's class or value. Those that are not shown are worked all at once."""
    poll, count = Poll.of(space, rule), len(space.queries)
    size = max(len(space.points), count)
    shown = next((n for n in range(1, count) if sheet.skips(n + 1, size)), count)
    worked = [consult(poll, space, query, sheet) for query in range(shown)]
    predictions = np.array([prediction for _, prediction in worked])
    neighbours = [[poll.rows.names[row] for row in rows] for rows, _ in worked]
    if shown < count:
        from .many_queries import consult_all

        with sheet.step("The other points, in the same way", "other points", line=2):
            rest, predicted = consult_all(poll, space, shown, sheet)
        neighbours, predictions = neighbours + rest, np.append(predictions, predicted)
        plain = plain_classes(space, predictions) if poll.classes else predictions.tolist()
        sheet.report("predictions", plain)
    sheet.report("neighbours", neighbours[: space.own_queries or None])
    sheet.conclude(layout.answer, poll, space, predictions)
    return predictions


def for_each_k(problem: Knn, sheet: Sheet) -> None:
    """The one query is measured once, and then decided for each k."""
    space, found = prepare(problem.space, sheet), {}
    poll, asker = Poll.of(space, problem.rule), layout.asker(space, 0)
    with sheet.step(layout.measuring(poll, asker), line=1):
        distances = measured(poll, space, 0, sheet)
        rows = rules.nearest_rows(poll.metric, distances, problem.rule.k).chosen
        near = Neighbours.of_one(rows, poll.metric.remoteness(distances))
        sheet.show(layout.distances, poll, space, 0, distances, near)
    for k in problem.ks:
        poll = poll._replace(rule=problem.rule._replace(k=k))
        with sheet.step(f"With k = {k}", f"k = {k}", line=1):
            listed, near = choose(poll, distances, sheet)
            sheet.announce(ties.last_place(poll, asker, listed, distances))
            found[k] = decide(poll, asker, distances, near, sheet)
    sheet.conclude(layout.by_k, poll, space, found)


def consult(poll: Poll, space: Space, query: int, sheet: Sheet) -> tuple[list[int], float]:
    """One query's neighbours, and their prediction."""
    asker = layout.asker(space, query)
    with sheet.step(*layout.heading(space, query)) if len(space.queries) > 1 else nullcontext():
        with sheet.step(layout.measuring(poll, asker), line=1):
            distances = measured(poll, space, query, sheet)
            listed, near = choose(poll, distances, sheet)
            sheet.show(layout.distances, poll, space, query, distances, near)
            sheet.announce(ties.last_place(poll, asker, listed, distances))
            sheet.show(layout.neighbourhood, space, query, near)
        return near.rows.tolist(), decide(poll, asker, distances, near, sheet)


def measured(poll: Poll, space: Space, query: int, sheet: Sheet) -> Floats:
    point = space.queries[query]
    distances = sheet.apply(measure, space.metric, point[None], space.points)[0]
    return sheet.record(entries.distances(poll, point, space.points, distances))


def choose(poll: Poll, distances: Floats, sheet: Sheet) -> tuple[Shortlist, Neighbours]:
    listed = sheet.apply(rules.nearest_rows, poll.metric, distances, poll.rule.k)
    rows = sheet.record(entries.neighbours(poll, distances, listed))
    return listed, Neighbours.of_one(rows, poll.metric.remoteness(distances))


def decide(poll: Poll, asker: Formula, distances: Floats, near: Neighbours, sheet: Sheet) -> float:
    with sheet.step(layout.deciding(poll, near), line=2):
        weights = np.ones(len(near.rows))
        if poll.rule.power:
            every = sheet.apply(rules.inverse, distances, poll.rule.power)
            every = sheet.record(entries.weights(poll, distances, every, near))
            weights = rules.coinciding_alone(near.queries, every[near.rows])
            sheet.show(layout.weights, poll, near, weights)
        if poll.classes:
            return vote(poll, asker, near, weights, sheet)
        mean = sheet.apply(rules.weighted_mean, near.queries, poll.values[near.rows], weights)
        value = sheet.record(entries.mean(poll, near, weights, float(mean[0])))
        sheet.show(layout.mean, poll, near)
        return value


def vote(poll: Poll, asker: Formula, near: Neighbours, weights: Floats, sheet: Sheet) -> int:
    labels = poll.labels[near.rows]
    votes = sheet.apply(rules.count_votes, near.queries, labels, weights, len(poll.classes))[0]
    votes = sheet.record(entries.votes(poll, near, weights, votes))
    winners, tied = sheet.apply(rules.elect, votes[None], near.queries, labels)
    winner = sheet.record(entries.winner(poll, votes, tied[0], int(winners[0])))
    sheet.show(layout.votes, poll, near, weights, votes, winner)
    sheet.announce(ties.vote(poll, asker, near, tied[0], winner))
    return winner
