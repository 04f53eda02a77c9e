"""f(x) at the queries, and the class that its sign gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import verdicts
from tutor.toolkit.linear_classifier import classes_table, classifying_title, new_classes
from tutor.toolkit.method import Slip
from tutor.toolkit.space import class_name
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import Numbers
from tutor.working.formula import math
from tutor.working.linear import neat_result, unabridged
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field
from tutor.working.ties import tie
from tutor.working.view import View

from .equations import MOST_EQUATIONS
from .planes import Plane
from .task import words_for


def at_queries(plane: Plane, sheet: Sheet, **fields: Any) -> Numbers:
    """Record f(x) at each query. The entry then has the values to carry on with."""
    queries, weight = plane.space.queries, words_for(plane.space).weight.format("i")
    sums = "w·x" if plane.kernel.is_linear else f"Σ{weight} K(x_i, x)"
    entry = Numbers(
        **{"key": "f", "marks": 0.5, **fields},
        value=sheet.apply(Plane.__call__, plane, queries),
        axes=(plane.space.query_rows,),
        ask=f"the value of f(x) at {'the' if len(queries) == 1 else 'each'} query",
        rule=math(f"f(x) = {sums} + b"),
        why=lambda row: plane.worked(queries[row]),
    )
    sheet.record(entry)
    sheet.show(_kernel_values, plane)
    return entry


def _kernel_values(view: View, plane: Plane) -> Iterator[Block]:
    """Where the numbers in f(x) come from, at the first query."""
    space, kernel, x = plane.space, plane.kernel, plane.space.queries[0]
    if not kernel.is_linear and 0 < len(rows := plane.rows) <= MOST_EQUATIONS:
        yield say("At $x = #$:", unabridged(x))
        yield lines(*(kernel.worked(space.label(r), math("x"), space.points[r], x) for r in rows))


def by_sign(plane: Plane, classes: Sequence[int], sheet: Sheet, line: int) -> Ints:
    """The class of each query. `classes` are the positive and the negative one."""
    space, names = plane.space, [class_name(plane.space, label) for label in classes]
    if not len(space.queries):
        return np.empty(0, np.intp)

    def why(row: int) -> Text:
        sign, name = ("<", names[1]) if f.value[row] < 0 else ("≥", names[0])
        return say(f"$f(x) = # {sign} 0$, so the class is #.", neat_result(f.value[row]), name)

    def ties() -> Iterator[Text]:
        for row in np.flatnonzero(f.value == 0).tolist():
            what = say("# lies on the boundary, where $f(x) = 0$", space.query(row))
            yield tie(what, say("It goes to #, the positive class", names[0]), names[1:])

    def layout(view: View) -> Iterator[Block]:
        yield rule
        yield view.worked(f, view.sample(len(chosen)), rule=False)
        values = field(math("f(x)"), f.value)
        yield why(0) if len(chosen) == 1 else classes_table(view, space, chosen, values)

    with sheet.step(classifying_title(space), line=line):
        f = at_queries(plane, sheet)
        rule = say("The class is # if $f(x) ≥ 0$, and # if not.", *names)
        usual, even = np.where(f.value >= 0, *classes), f.value == 0
        chosen = sheet.record(new_classes(space, usual, even=even, rule=rule, why=why, marks=2))
        sheet.show(layout)
        sheet.announce(ties())
    sheet.conclude(verdicts, space, chosen)
    return chosen


B_LEFT_OUT = Slip(
    "b left out",
    "That is f(x) without its bias. Add b.",
    Plane.__call__,
    lambda plane, queries: replace(plane, b=0.0)(queries),
)
