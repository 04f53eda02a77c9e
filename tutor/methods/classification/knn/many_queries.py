"""Many queries at once, a block at a time, by the rules that one query follows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.evaluation.trial import MOST_TIES
from tutor.toolkit.partition import tied_rows
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block, Column, Table
from tutor.working.formula import Formula, joined
from tutor.working.numbers import carried
from tutor.working.prose import Text
from tutor.working.sheet import Sheet
from tutor.working.ties import shortlist
from tutor.working.view import View

from . import layout, rules, ties
from .poll import Poll
from .rules import Neighbours
from .search import Search, check_size

MOST_AT_ONCE = 16_000
MOST_NEIGHBOURS_AT_ONCE = 100_000
MOST_CELLS_AT_ONCE = 2_000_000


def kept(sheet: Sheet, values: Floats) -> Floats:
    """The values as the sheet would hand them back."""
    return values if sheet.carry is None else carried(values, sheet.carry)


def blocks(
    poll: Poll, points: Floats, queries: Floats, k: int, sheet: Sheet
) -> Iterator[tuple[int, Neighbours]]:
    """The first query of each block, and the k nearest rows to each in it, with some tied ones."""
    search = Search(poll.metric, points, k, poll.rule.keep_all, sheet.carry)
    cells = MOST_CELLS_AT_ONCE // max(len(poll.classes), points.shape[1])
    size = max(1, min(MOST_AT_ONCE, MOST_NEIGHBOURS_AT_ONCE // k, cells))
    for start in range(0, len(queries), size):
        yield start, search(queries[start : start + size])
        sheet.progress(min(start + size, len(queries)), len(queries))


class Decisions(NamedTuple):
    """For each query: who decided, what they decided, and the classes `tied` in their vote."""

    near: Neighbours
    predictions: Any
    tied: Bools


def decide_all(poll: Poll, found: Neighbours, sheet: Sheet) -> Decisions:
    near = found.nearest(poll.rule.k, poll.rule.keep_all)
    weights = kept(sheet, sheet.apply(rules.inverse, near.remoteness, poll.rule.power))
    weights = rules.coinciding_alone(near.queries, weights)
    if not poll.classes:
        means = rules.weighted_mean(near.queries, poll.values[near.rows], weights)
        return Decisions(near, kept(sheet, means), np.empty((len(means), 0), dtype=bool))
    labels = poll.labels[near.rows]
    votes = sheet.apply(rules.count_votes, near.queries, labels, weights, len(poll.classes))
    return Decisions(near, *sheet.apply(rules.elect, kept(sheet, votes), near.queries, labels))


def ties_in(
    poll: Poll, found: Neighbours, decisions: Decisions, asker: Callable[[int], Formula]
) -> Iterator[Text]:
    for query in found.contested(poll.rule.k).tolist():
        own = found.of(query)
        listed = shortlist(own.remoteness, poll.rule.k)
        distance = poll.metric.remoteness(own.remoteness)[listed.tied[0]]
        rows = own.rows[listed.tied].tolist()
        yield ties.contest(poll, asker(query), rows, listed.places, distance)
    near, winners, tied = decisions
    for query in tied_rows(tied):
        yield from ties.vote(poll, asker(query), near.of(query), tied[query], winners[query])


def equally_valid(poll: Poll, found: Neighbours, decisions: Decisions, sheet: Sheet) -> Bools:
    """For each query, the classes that win on some branch of its ties."""
    valid = decisions.tied.copy()
    for query in [] if poll.rule.keep_all else found.contested(poll.rule.k).tolist():
        own = found.of(query)
        options = np.array(list(islice(shortlist(own.remoteness, poll.rule.k).options(), 300)))
        branches = np.repeat(np.arange(len(options)), poll.rule.k)
        every = own.only(options.ravel())._replace(queries=branches)
        valid[query] |= decide_all(poll, every, sheet).tied.any(axis=0)
    return valid


def consult_all(poll: Poll, space: Space, first: int, sheet: Sheet) -> tuple[list[list[Any]], Any]:
    """The names of the neighbours, and the prediction, for each query from `first` on."""
    names = np.array(list(poll.rows.names), dtype=object)
    neighbours: list[list[str]] = []
    predictions, count = [], 0
    told: list[Text] = []
    for start, found in blocks(poll, space.points, space.queries[first:], poll.rule.k, sheet):
        near, predicted, _ = decisions = decide_all(poll, found, sheet)
        check_size(count := count + len(near.rows))
        flat = names[near.rows].tolist()
        neighbours += [flat[a:b] for a, b in pairwise([*near.starts().tolist(), len(flat)])]
        predictions.append(predicted)
        asker = askers(space, first + start)
        told += islice(ties_in(poll, found, decisions, asker), MOST_TIES - len(told))
    every = np.concatenate(predictions)
    sheet.show(_table, poll, space, first, neighbours, every)
    sheet.announce(told)
    return neighbours, every


def askers(space: Space, first: int) -> Callable[[int], Formula]:
    return lambda query: layout.asker(space, first + query)


def _table(
    view: View, poll: Poll, space: Space, first: int, neighbours: Sequence[list[str]], found: Any
) -> Iterator[Block]:
    shown = view.sample(len(found))
    rows = [
        [
            layout.asker(space, first + n),
            joined(", ", neighbours[n], most=5),
            poll.label(found[n]) if poll.classes else found[n],
        ]
        for n in shown
    ]
    columns = [Column(), Column("Neighbours"), Column("Prediction")]
    yield Table(columns, rows, left_out=len(found) - len(shown))
