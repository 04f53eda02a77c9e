"""More than two classes: a machine for each pair, and a vote."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import verdicts
from tutor.toolkit.linear_classifier import classes_table, new_classes
from tutor.toolkit.partition import tied_rows
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Numbers, Points
from tutor.working.figures import Contour, Plot
from tutor.working.formula import Formula, math
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field
from tutor.working.ties import earliest, row_minima, tie
from tutor.working.view import View

from .planes import Plane, dots
from .problem import Svm, task_of
from .task import Task
from .training import Machine
from .two_classes import note_separable, widest_margin

MOST_PAIRS_SHOWN = 6


def one_against_one(problem: Svm, space: Space, sheet: Sheet) -> Ints | None:
    """The class of each query, or None if some pair cannot be separated."""
    present = np.flatnonzero(np.bincount(space.data.labels)).tolist()
    present.sort(key=lambda label: label != problem.positive)
    pairs, machines, support = list(combinations(present, 2)), [], set[int]()
    for n, classes in enumerate(pairs, 1):
        rows = np.flatnonzero(np.isin(space.data.labels, classes))
        data = space.data.take(rows)
        axis = Axis(data.names, None if space.rows.points is None else space.rows.points[rows])
        part = space._replace(data=data, points=space.points[rows], rows=axis)
        task = task_of(problem, part, classes)._replace(is_final=False)
        title = say("# against #", *(class_name(space, label) for label in classes))
        skip = n > 1 and sheet.skips(n, len(space.points))
        with sheet.step(title, _key(task), line=task.line, skip=skip):
            if machine := widest_margin(task, sheet):
                machines.append(machine)
                support.update(rows[machine.support].tolist())
    if problem.c == np.inf:
        note_separable(len(machines) == len(pairs), sheet)
    if len(machines) < len(pairs):
        return None
    sheet.record(Points(answer="support_vectors", value=sorted(support), rows=space.rows, marks=0))
    sheet.report("pairs", [*map(_plain, machines)])
    sheet.conclude(_functions, machines)
    return vote(space, machines, sheet) if len(space.queries) else np.empty(0, np.intp)


def _key(task: Task) -> str:
    return " vs ".join(task.space.data.classes[label] for label in task.classes)


def _name(task: Task) -> Formula:
    return math("# vs #", *(class_name(task.space, label) for label in task.classes))


def _plain(machine: Machine) -> dict[str, Any]:
    task = machine.task
    return {
        "classes": [task.space.data.classes[label] for label in task.classes],
        "support_vectors": [task.space.rows.names[row] for row in machine.support],
        "alphas": machine.multipliers,
        **({"w": machine.plane.w.tolist()} if task.kernel.is_linear else {}),
        "b": machine.plane.b,
        "margin": task.numerator / machine.length if machine.length else None,
    }


def _functions(view: View, machines: list[Machine]) -> Iterator[Text]:
    if len(machines) > MOST_PAIRS_SHOWN:
        words = "There are #<<; `--format json` lists them all>>."
        yield say(words, counted(len(machines), "machine"))
        return
    for each in machines:
        yield say("#: #", _name(each.task), each.plane.function())
        if each.task.in_original_features:
            yield each.task.in_original_features(each.plane)._replace(indent=1)


def vote(space: Space, machines: list[Machine], sheet: Sheet) -> Ints:
    tasks, planes, queries = [m.task for m in machines], [m.plane for m in machines], space.queries
    rule = say("Each machine votes for its first class if $f(x) ≥ 0$, and for its second if not.")

    def why(row: int) -> Text:
        name, most = class_name(space, usual[row]), counted(int(votes[row].max()), "vote")
        return say("# has # of #.", name, most, str(len(machines)))

    with sheet.step("Each machine votes"):
        f = Numbers(
            key="f",
            value=np.column_stack([sheet.apply(Plane.__call__, each, queries) for each in planes]),
            axes=(space.query_rows, Axis([*map(_key, tasks)], listed=True)),
            ask="each machine's f(x) at each query",
            rule=say("Put the query into each pair's own $f(x)$."),
            why=lambda row, n: say("#: #", _name(tasks[n]), planes[n].worked(queries[row])),
        )
        winners = np.where(sheet.record(f) >= 0, *np.transpose([task.classes for task in tasks]))
        votes = np.transpose([(winners == n).sum(axis=1) for n in range(len(space.data.classes))])
        tied = row_minima(-votes.astype(float))
        usual = earliest(tied)
        chosen = sheet.record(new_classes(space, usual, tied=tied, rule=rule, why=why, marks=2))
        sheet.show(_votes_shown, space, tasks, f, votes, chosen, rule)
        sheet.announce(_vote_ties(space, tasks, f.value, tied))
        sheet.show(_boundaries, space, planes)
    sheet.conclude(verdicts, space, chosen)
    return chosen


def _votes_shown(
    view: View, space: Space, tasks: list[Task], f: Numbers, votes: Ints, chosen: Ints, rule: Text
) -> Iterator[Block]:
    def votes_for(label: int) -> Field:
        def cell(row: int) -> Cell:
            return Cell(int(votes[row, label]), "pick" if label == chosen[row] else "")

        return field(class_name(space, label), cell, over="Votes")

    shown, some = view.sample(len(chosen)), range(len(tasks))[: view.rows]
    yield rule
    yield view.worked(f, [(r, n) for r in shown for n in some], min(len(tasks), 3), rule=False)
    values = (field(_name(tasks[n]), f.value[:, n], over="f(x)") for n in some)
    yield classes_table(view, space, chosen, *values, *map(votes_for, range(votes.shape[1])))


def _vote_ties(space: Space, tasks: list[Task], values: Floats, tied: Bools) -> Iterator[Text]:
    for row, n in np.argwhere(values == 0).tolist():
        first, second = (class_name(space, label) for label in tasks[n].classes)
        what = say("# lies on the boundary of #", space.query(row), _name(tasks[n]))
        yield tie(what, say("That vote goes to #", first), [second])
    for row in tied_rows(tied):
        names = [class_name(space, label) for label in np.flatnonzero(tied[row])]
        what = say("# have equally many votes for #", listed(names), space.query(row))
        yield tie(what, say("It goes to #, which comes first in the data", names[0]), names[1:])


def _boundaries(view: View, space: Space, planes: list[Plane]) -> Iterator[Plot]:
    if space.points.shape[1] <= 2 and len(planes) <= MOST_PAIRS_SHOWN:
        lines = [Contour(plane, legend="boundary of a pair") for plane in planes]
        essential = view.fits(len(space.points))
        yield Plot("The boundaries", space.data.features, [*lines, *dots(space)], True, essential)
