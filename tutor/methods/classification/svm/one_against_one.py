"""More than two classes: a machine for each pair, and a vote."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.evaluation.trial import verdicts as sentences
from tutor.toolkit.partition import tied_rows
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table
from tutor.working.entries import Axis, Numbers, Points, Reason
from tutor.working.formula import Formula, math
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.ties import earliest, row_minima, tie
from tutor.working.view import View

from . import arithmetic, entries, pictures, verdicts
from .problem import Svm
from .solver import machine, margin, no_machine, task_of
from .task import Task
from .training import Trained

MOST_SHOWN = 6


class Pair(NamedTuple):
    task: Task
    rows: Ints
    trained: Trained


def one_against_one(problem: Svm, space: Space, sheet: Sheet) -> Ints:
    present = np.flatnonzero(np.bincount(space.data.labels)).tolist()
    present.sort(key=lambda label: label != problem.positive)
    found = [
        _pair(problem, space, classes, sheet, sheet.skips(n, len(space.points)) and n > 1)
        for n, classes in enumerate(combinations(present, 2), 1)
    ]
    pairs = [pair for pair in found if pair]
    if np.isinf(problem.c):
        sheet.record(entries.known_separable(len(pairs) == len(found)))
    if len(pairs) < len(found):
        return no_machine(problem, space, sheet)
    support = sorted({int(row) for pair in pairs for row in pair.rows[pair.trained.support]})
    sheet.record(Points(answer="support_vectors", value=support, rows=space.rows, marks=0))
    sheet.report("pairs", [_plain(pair) for pair in pairs])
    sheet.conclude(_answer, pairs)
    return _vote(space, pairs, sheet) if len(space.queries) else np.empty(0, np.intp)


def _pair(
    problem: Svm, space: Space, classes: tuple[int, int], sheet: Sheet, skip: bool
) -> Pair | None:
    rows = np.flatnonzero((space.data.labels == classes[0]) | (space.data.labels == classes[1]))
    data = space.data.take(rows)
    axis = Axis(data.names, None if space.rows.points is None else space.rows.points[rows])
    part = space._replace(data=data, points=space.points[rows], rows=axis)
    task = task_of(problem, part, classes)._replace(final=False)
    first, second = (space.data.classes[label] for label in classes)
    title = say("# against #", *(class_name(space, label) for label in classes))
    with sheet.step(title, f"{first} vs {second}", line=task.line, skip=skip):
        trained = machine(task, sheet)
    return Pair(task, rows, trained) if trained else None


def _plain(pair: Pair) -> dict[str, Any]:
    task, trained = pair.task, pair.trained
    width = margin(trained.length, task.half)
    return {
        "classes": [task.space.data.classes[label] for label in task.classes],
        "support_vectors": [task.space.rows.names[row] for row in trained.support],
        "alphas": trained.multipliers,
        **({"w": trained.plane.w.tolist()} if task.kernel.is_linear else {}),
        "b": trained.plane.b,
        "margin": None if np.isnan(width) else width,
    }


def _name(pair: Pair) -> Formula:
    return math("# vs #", *(class_name(pair.task.space, label) for label in pair.task.classes))


def _vote(space: Space, pairs: list[Pair], sheet: Sheet) -> Ints:
    with sheet.step("Each machine votes"):
        found = [sheet.apply(verdicts.decide, pair.trained.plane, space.queries) for pair in pairs]
        values = sheet.record(_values(space, pairs, np.column_stack(found)))
        sides = np.array([pair.task.classes for pair in pairs])
        winners = np.where(values >= 0, sides[:, 0], sides[:, 1])
        votes = np.column_stack(
            [(winners == n).sum(axis=1) for n in range(len(space.data.classes))]
        )
        tied = row_minima(-votes.astype(float))
        chosen = earliest(tied)

        def why(row: int) -> Reason:
            name, most = class_name(space, chosen[row]), counted(int(votes[row].max()), "vote")
            return say("# has # of #.", name, most, str(len(pairs)))

        rule = say(
            "Each machine votes for its first class if $f(x) ≥ 0$, and for its second if not."
        )
        chosen = sheet.record(verdicts.predictions(space, chosen, tied=tied, rule=rule, why=why))
        sheet.show(_ballot, space, pairs, values, votes, chosen, rule)
        sheet.announce(_ties(space, pairs, values, tied))
        sheet.show(pictures.several, space, [(p.task, p.trained.plane) for p in pairs])
    sheet.conclude(sentences, space, chosen)
    return chosen


def _values(space: Space, pairs: list[Pair], values: Floats) -> Numbers:
    names = [" vs ".join(space.data.classes[c] for c in pair.task.classes) for pair in pairs]
    return Numbers(
        key="f",
        value=values,
        axes=(space.query_rows, Axis(names, listed=True)),
        ask="each machine's f(x) at each query",
        rule=say("Put the query into each pair's own $f(x)$."),
        why=lambda row, n: say(
            "#: #", _name(pairs[n]), arithmetic.value(pairs[n].trained.plane, space.queries[row])
        ),
    )


def _ballot(
    view: View,
    space: Space,
    pairs: list[Pair],
    values: Floats,
    votes: Ints,
    chosen: Ints,
    rule: Text,
) -> Iterator[Block]:
    shown, some = view.sample(len(values)), range(len(pairs))[: view.rows]
    yield rule
    yield view.worked("f", [(r, n) for r in shown for n in some], min(len(pairs), 3), rule=False)
    columns = [Column("Point"), *(Column(_name(pairs[n]), over="f(x)") for n in some)]
    columns += [Column(class_name(space, c), over="Votes") for c in range(votes.shape[1])]
    rows = [
        [
            space.query(r),
            *values[r, : len(some)],
            *(Cell(int(v), "pick" if c == chosen[r] else "") for c, v in enumerate(votes[r])),
            class_name(space, chosen[r]),
        ]
        for r in shown
    ]
    columns.append(Column("Class", reveals=True))
    yield Table(columns, rows, left_out=len(values) - len(shown), posed=True)


def _ties(space: Space, pairs: list[Pair], values: Floats, tied: Bools) -> Iterator[Text]:
    for row, n in np.argwhere(values == 0).tolist():
        first, second = (class_name(space, label) for label in pairs[n].task.classes)
        what = say("# lies on the boundary of #", space.query(row), _name(pairs[n]))
        yield tie(what, say("That vote goes to #", first), [second])
    for row in tied_rows(tied):
        names = [class_name(space, label) for label in np.flatnonzero(tied[row])]
        what = say("# have equally many votes for #", listed(names), space.query(row))
        yield tie(what, say("It goes to #, which comes first in the data", names[0]), names[1:])


def _answer(view: View, pairs: list[Pair]) -> Iterator[Text]:
    if len(pairs) > MOST_SHOWN:
        yield say("There are #; `--format json` lists them all.", counted(len(pairs), "machine"))
        return
    for pair in pairs:
        yield say("#: #", _name(pair), arithmetic.function(pair.task, pair.trained.plane))
