"""The working of imputation, as it is shown."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tutor.methods.classification.knn.layout import ranking
from tutor.methods.classification.knn.poll import Poll
from tutor.methods.classification.knn.rules import Neighbours
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Table
from tutor.working.formula import result
from tutor.working.prose import Text, counted, listed, say
from tutor.working.view import View

from .gaps import Gap, terms


def title(gap: Gap) -> Text:
    return say("Gap # · # of #", str(gap.number), gap.feature, gap.name)


def distances(
    view: View, gap: Gap, poll: Poll, values: Floats, near: Neighbours, k: int
) -> Iterator[Block]:
    donors = np.flatnonzero(np.isfinite(values))
    shown = donors[view.sample(len(donors), np.searchsorted(donors, near.rows))].tolist()
    if gap.number == 1:
        counts = " A category counts 0 if it is the same, and 1 if not."
        words = "The sum is over the $s$ columns that both rows have, and is scaled up to all $n$."
        yield say(words + counts * bool(gap.space.data.categories))
    yield view.worked("distances", shown, rule=gap.number == 1)

    def shared(row: int) -> Sequence[Any]:
        return [np.isfinite(terms(gap, gap.space.points[row])).sum()]

    columns = [Column("Shared columns")]
    yield ranking(poll, shown, values, near, columns, shared, len(donors) - len(shown))
    others = [row for row in np.flatnonzero(np.isnan(values)).tolist() if row != gap.row]
    if others:
        words = "Left out, for want of a value of # or of a column in common: #."
        yield say(words, gap.feature, listed([poll.name(row) for row in others]))
    if len(donors) < k:
        words = "$k$ is #, but there # only # to use."
        yield say(
            words, k, "is" if len(donors) == 1 else "are", counted(len(donors), "row"), role="note"
        )


def no_donors(view: View, gap: Gap) -> Iterator[Text]:
    words = "No row that has # shares a column with #, so the whole column is used."
    yield say(words, gap.feature, gap.name, role="note")


def _value(space: Space, values: Floats, row: int, column: int) -> Any:
    kinds = space.data.categories.get(column)
    return kinds[int(values[row, column])] if kinds else result(values[row, column])


def filled(view: View, space: Space, values: Floats) -> Iterator[Block]:
    data, missing = space.data, np.isnan(space.data.points)
    shown = view.sample(len(data), np.flatnonzero(missing.any(axis=1))[:4])
    rows = [
        [
            data.names[row],
            *(
                Cell(_value(space, values, row, n), "box") if missing[row, n] else known
                for n, known in enumerate(space.as_given(data.points[row]))
            ),
        ]
        for row in shown
    ]
    yield Table([Column(), *map(Column, data.features)], rows, left_out=len(data) - len(shown))


def answer(view: View, space: Space, cells: list[list[int]], values: Floats) -> Iterator[Text]:
    shown = view.sample(len(cells))
    for row, column in (cells[n] for n in shown):
        value = _value(space, values, row, column)
        yield say(
            "# of # is filled with #.", space.data.features[column], space.data.names[row], value
        )
    if rest := len(cells) - len(shown):
        yield say("#; `--format json` has the whole table.", counted(rest, "more gap"))
