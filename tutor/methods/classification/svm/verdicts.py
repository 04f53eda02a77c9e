"""Classifying new points by the sign of f(x)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import verdicts
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.entries import Axis, Labels, Numbers, Reason
from tutor.working.formula import math
from tutor.working.linear import neat, neat_result
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.ties import tie
from tutor.working.view import View

from . import arithmetic
from .systems import MOST_EQUATIONS
from .task import Plane


def by_sign(space: Space, classes: Sequence[int], plane: Plane, sheet: Sheet, line: int) -> Ints:
    """The class of each query. `classes` are the positive and the negative one."""
    if not len(space.queries):
        return np.empty(0, np.intp)
    with sheet.step(title(space), line=line):
        values = sheet.record(decisions(space, plane, sheet.apply(decide, plane, space.queries)))
        tied = np.zeros((len(values), len(space.data.classes)), dtype=bool)
        tied[:, classes[0]], tied[:, classes[1]] = values >= 0, values <= 0

        def why(row: int) -> Reason:
            name = class_name(space, classes[int(values[row] < 0)])
            sign = "<" if values[row] < 0 else "≥"
            return say(f"$f(x) = # {sign} 0$, so the class is #.", neat_result(values[row]), name)

        rule = say(
            "The class is # if $f(x) ≥ 0$, and # if not.", *(class_name(space, c) for c in classes)
        )
        chosen = np.where(values >= 0, classes[0], classes[1])
        chosen = sheet.record(predictions(space, chosen, tied=tied, rule=rule, why=why))
        sheet.show(kernel_values, space, plane)
        sheet.show(_working, space, values, chosen, rule)
        sheet.announce(_ties(space, classes, values))
    sheet.conclude(verdicts, space, chosen)
    return chosen


def decide(plane: Plane, queries: Floats) -> Floats:
    return plane(queries)


def title(space: Space) -> str:
    if space.held_out:
        return "Classify the test rows"
    return "Classify the new point" + "s" * (space.own_queries > 1)


def decisions(space: Space, plane: Plane | None, values: Floats, **rest: Any) -> Numbers:
    entry = Numbers(key="f", value=values, axes=(space.query_rows,), marks=0.5, **rest)
    entry.ask = f"the value of f(x) at {'the' if len(values) == 1 else 'each'} query"
    if plane is not None:
        sums = "w·x" if plane.kernel.is_linear else "Σα_i y_i K(x_i, x)"
        entry.rule = math(f"f(x) = {sums} + b")
        entry.why = lambda row: arithmetic.value(plane, space.queries[row])
    return entry


def predictions(space: Space, chosen: Ints, **rest: Any) -> Labels:
    one = len(chosen) == 1
    return Labels(
        key="prediction" if one else "predictions",
        answer="" if space.held_out else "predictions",
        value=chosen,
        rows=space.query_rows,
        among=Axis(space.data.classes),
        marks=2,
        ask="the class of the query" if one else "the class of each query",
        predict="Which class does the new point get?" if one else "",
        **rest,
    )


def unanswerable(space: Space, sheet: Sheet) -> None:
    """Keep a blank worksheet from showing that there is no classifier."""
    if len(space.data.classes) == 2:
        sheet.record(decisions(space, None, np.zeros(space.own_queries), moot=True))
    sheet.record(predictions(space, np.zeros(space.own_queries, np.intp), moot=True))


def kernel_values(view: View, space: Space, plane: Plane) -> Iterator[Block]:
    """Where the numbers in f(x) come from, at the first query."""
    if not plane.kernel.is_linear and 0 < len(plane.rows) <= MOST_EQUATIONS:
        x = space.queries[0]
        yield say("At $x = #$:", neat(x))
        yield lines(
            *(
                arithmetic.product(plane.kernel, space.label(row), math("x"), plane.points[row], x)
                for row in plane.rows
            )
        )


def _working(view: View, space: Space, values: Floats, chosen: Ints, rule: Text) -> Iterator[Block]:
    shown = view.sample(len(values))
    yield rule
    yield view.worked("f", shown, rule=False)
    if len(values) == 1:
        entry = view.latest["prediction"]
        assert entry.why is not None
        yield say("#", entry.why(0))
        return
    rows = [[space.query(r), values[r], class_name(space, chosen[r])] for r in shown]
    columns = [Column("Point"), Column(math("f(x)")), Column("Class", reveals=True)]
    yield Table(columns, rows, left_out=len(values) - len(shown), posed=True)


def _ties(space: Space, classes: Sequence[int], values: Floats) -> Iterator[Text]:
    positive, negative = (class_name(space, c) for c in classes)
    for row in np.flatnonzero(values == 0).tolist():
        what = say("# lies on the boundary, where $f(x) = 0$", space.query(row))
        yield tie(what, say("It goes to #, the positive class", positive), [negative])
