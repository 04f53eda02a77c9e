"""Scoring KNN by leave-one-out, or for several k: neighbours are found once, for the largest."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from tutor.toolkit.evaluation.holdout import Holdout
from tutor.toolkit.evaluation.trial import MOST_TIES, folds, predicted_entry, score, split
from tutor.toolkit.metrics import measure
from tutor.toolkit.opening import calibrate, show_data
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.formula import Formula, Word
from tutor.working.prose import Text
from tutor.working.sheet import MOST_MARKED, Sheet
from tutor.working.ties import largest
from tutor.working.view import HAND_SIZE

from . import rules, scoreboard
from .many_queries import blocks, decide_all, equally_valid, kept, ties_in
from .poll import Poll
from .problem import Knn
from .rules import Neighbours
from .scoreboard import Trial
from .search import SPARE
from .solver import predict


def compare(problem: Knn, holdout: Holdout, sheet: Sheet) -> None:
    space = problem.space
    show_data(space, sheet)
    trained = space if holdout.in_turn else split(holdout, space, sheet)
    trial = Trial(Poll.of(trained, problem.rule), problem.ks, space.data.take(holdout.rows))
    with sheet.step(scoreboard.title(holdout), line=1):
        found = _candidates(trial, trained, holdout, sheet)
        first, predictions, valid, ties = _predictions(trial, found, sheet)
    with sheet.step("Let each test row's neighbours vote", line=2):
        for n, k in enumerate(trial.ks):
            entry = predicted_entry(holdout, space, predictions[n].copy(), valid.get(k))
            predictions[n] = sheet.record(scoreboard.for_k(trial, entry, k, first))
        sheet.show(scoreboard.predictions, trial, first, predictions)
        sheet.announce(ties)
    best = _best(trial, predictions, sheet) if len(trial.ks) > 1 else 0
    score(holdout, space, predictions[best], sheet, line=3)
    if space.own_queries:
        ready = calibrate(space, sheet) if holdout.in_turn else _only_queries(trained)
        predict(problem.rule._replace(k=trial.ks[best]), ready, sheet)


def _only_queries(space: Space) -> Space:
    own = slice(space.own_queries)
    return space._replace(asked=space.asked[own], queries=space.queries[own], held_out=())


def _candidates(
    trial: Trial, space: Space, holdout: Holdout, sheet: Sheet
) -> Iterator[tuple[int, Neighbours]]:
    """Blocks of test rows, each with its nearest training rows."""
    poll, k = trial.poll, trial.poll.rule.k
    tests = space.points if holdout.in_turn else space.queries[space.own_queries :]
    if len(space.points) + len(space.held_out) <= HAND_SIZE:
        views = list(folds(space, sheet)) if holdout.in_turn else [_only_tests(space)]
        table = np.vstack([_measured(view, n, holdout, sheet) for n, view in enumerate(views)])
        table = sheet.record(scoreboard.distances_entry(trial, views, holdout, table))
        sheet.show(scoreboard.distances, trial, space, holdout, table)
        yield 0, _ranked(poll, table)
    elif holdout.in_turn and space.is_fitted:
        for n, fold in enumerate(folds(space, sheet)):
            table = kept(sheet, _measured(fold, n, holdout, sheet))
            listed = rules.nearest_rows(poll.metric, table[0], k)
            rows = listed.sure + listed.tied[: None if poll.rule.keep_all else k + SPARE]
            yield n, Neighbours.of_one(rows, poll.metric.remoteness(table[0]))
    else:
        for start, near in blocks(poll, space.points, tests, k + holdout.in_turn, sheet):
            yield start, near.only(near.rows != start + near.queries) if holdout.in_turn else near


def _only_tests(space: Space) -> Space:
    return space._replace(
        asked=space.asked[space.own_queries :], queries=space.queries[space.own_queries :]
    )


def _measured(space: Space, fold: int, holdout: Holdout, sheet: Sheet) -> Floats:
    """From the test rows to the training rows. A row that is left out has NaN for itself."""
    table = sheet.apply(measure, space.metric, space.queries, space.points)
    return np.insert(table, fold, np.nan, axis=1) if holdout.in_turn else table


def _ranked(poll: Poll, table: Floats) -> Neighbours:
    queries, rows = np.nonzero(~np.isnan(table))
    return Neighbours.ranked(queries, rows, poll.metric.remoteness(table)[queries, rows])


def _predictions(
    trial: Trial, found: Iterator[tuple[int, Neighbours]], sheet: Sheet
) -> tuple[Neighbours, Ints, dict[int, Bools], list[Text]]:
    """The first test rows' neighbours, a row of predictions for each k, and the ties.

    The classes that are equally valid are found for each k where the rows fit on a page.
    """
    valid = {}
    predictions = np.empty((len(trial.ks), len(trial.test)), dtype=np.intp)
    shown: list[Neighbours] = []
    told: list[Text] = []
    for start, candidates in found:

        def asker(query: int, start: int = start) -> Formula:
            return Word(trial.test.names[start + query])

        for n, k in enumerate(trial.ks):
            poll = trial.poll._replace(rule=trial.poll.rule._replace(k=k))
            near, winners, _ = decisions = decide_all(poll, candidates, sheet)
            if len(winners) == len(trial.test) <= HAND_SIZE:
                valid[k] = equally_valid(poll, candidates, decisions, sheet)
            ties = ties_in(poll, candidates, decisions, asker)
            predictions[n, start : start + len(winners)] = winners
            told += islice((trial.told(tie, k) for tie in ties), MOST_TIES - len(told))
        if start < MOST_MARKED:
            shown.append(near._replace(queries=near.queries + start))
    return Neighbours(*map(np.concatenate, zip(*shown))), predictions, valid, told


def _best(trial: Trial, predictions: Ints, sheet: Sheet) -> int:
    with sheet.step("Accuracy for each k", line=3):
        right = (predictions == trial.test.labels).sum(axis=1)
        accuracies = sheet.record(scoreboard.accuracies_entry(trial, right))
        leaders = largest(accuracies)
        best = sheet.record(scoreboard.best_entry(trial, accuracies, leaders))
        sheet.show(scoreboard.accuracies, trial, right, accuracies, best)
        sheet.announce(scoreboard.best_ties(trial, accuracies, leaders))
    sheet.conclude(scoreboard.answer, trial, best)
    return best
