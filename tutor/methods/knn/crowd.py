"""Many queries at once, a block at a time, by the rules that one query follows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

import numpy as np

from tutor.methods.holdout.trial import MOST_TIES
from tutor.methods.space.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table
from tutor.working.formula import Formula, joined
from tutor.working.numbers import carried
from tutor.working.prose import Text
from tutor.working.sheet import Sheet
from tutor.working.view import View

from . import layout, rules, ties
from .poll import Poll
from .rules import Neighbours
from .search import Search, check_size

MOST_AT_ONCE = 16_000
MOST_NEIGHBOURS_AT_ONCE = 100_000
MOST_VOTES_AT_ONCE = 2_000_000


def kept(sheet: Sheet, values: Floats) -> Floats:
    """The values as the sheet would hand them back."""
    return values if sheet.carry is None else carried(values, sheet.carry)


def blocks(
    poll: Poll, points: Floats, queries: Floats, k: int, sheet: Sheet
) -> Iterator[tuple[int, Neighbours]]:
    """The first query of each block, and the k nearest rows to each in it, with some tied ones."""
    search = Search(poll.metric, points, k, poll.rule.keep_all, sheet.carry)
    votes = MOST_VOTES_AT_ONCE // (len(poll.classes) + 1)
    size = max(1, min(MOST_AT_ONCE, MOST_NEIGHBOURS_AT_ONCE // k, votes))
    for start in range(0, len(queries), size):
        yield start, search(queries[start : start + size])
        sheet.progress(min(start + size, len(queries)), len(queries))


def decide_all(
    poll: Poll, found: Neighbours, asker: Callable[[int], Formula], sheet: Sheet
) -> tuple[Neighbours, Any, Iterator[Text]]:
    """Each query's neighbours and prediction, and the ties on the way."""
    near = found.nearest(poll.rule.k, poll.rule.keep_all)
    weights = kept(sheet, sheet.apply(rules.inverse, near.remoteness, poll.rule.power))
    weights = rules.coinciding_alone(near.queries, weights)
    contests = _contests(poll, found, asker)
    if not poll.classes:
        means = rules.weighted_mean(near.queries, poll.values[near.rows], weights)
        return near, kept(sheet, means), contests
    labels = poll.labels[near.rows]
    votes = sheet.apply(rules.count_votes, near.queries, labels, weights, len(poll.classes))
    votes = kept(sheet, votes)
    winners, tied = sheet.apply(rules.elect, votes, near.queries, labels)

    def told() -> Iterator[Text]:
        yield from contests
        for query in np.flatnonzero(tied.sum(axis=1) > 1).tolist():
            yield from ties.vote(poll, asker(query), near.of(query), tied[query], winners[query])

    return near, winners, told()


def _contests(poll: Poll, found: Neighbours, asker: Callable[[int], Formula]) -> Iterator[Text]:
    k = poll.rule.k
    for query in found.contested(k).tolist():
        own = found.of(query)
        levels = own.levels()
        tied, places = levels == levels[k - 1], k - int((levels < levels[k - 1]).sum())
        distance = poll.metric.remoteness(own.remoteness)[k - 1]
        yield ties.contest(poll, asker(query), own.rows[tied].tolist(), places, distance)


def consult_all(poll: Poll, space: Space, first: int, sheet: Sheet) -> tuple[list[list[Any]], Any]:
    """The names of the neighbours, and the prediction, for each query from `first` on."""
    names = np.array(list(poll.rows.names), dtype=object)
    neighbours: list[list[str]] = []
    predictions, count = [], 0
    told: list[Text] = []
    for start, found in blocks(poll, space.points, space.queries[first:], poll.rule.k, sheet):
        near, predicted, ties = decide_all(poll, found, askers(space, first + start), sheet)
        check_size(count := count + len(near.rows))
        flat = names[near.rows].tolist()
        neighbours += [flat[a:b] for a, b in pairwise([*near.starts().tolist(), len(flat)])]
        predictions.append(predicted)
        told += islice(ties, MOST_TIES - len(told))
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
