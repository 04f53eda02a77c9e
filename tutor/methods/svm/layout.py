"""The rest of an SVM's working: the aim, the support vectors, the margin, the check, the answer."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from tutor.methods.space.metrics import gaps
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.linear import both_ways, neat
from tutor.working.prose import Text, counted, listed, say
from tutor.working.view import View

from . import arithmetic
from .arithmetic import class_name, signed
from .dual import Fit, Overlap
from .systems import basis_of
from .task import Task
from .training import Trained

if TYPE_CHECKING:
    from .problem import Svm


def aim(view: View, task: Task) -> Iterator[Block]:
    positive, negative = (task.space.data.classes[label] for label in task.classes)
    if (positive.lstrip("+"), negative.replace("−", "-")) != ("1", "-1"):
        names = [class_name(task.space, label) for label in task.classes]
        hint = say(" (`positive_class` chooses)") if task.final else ""
        yield say("Class # is $y = +1$, and class # is $y = −1$#.", *names, hint)
    if task.is_hard:
        yield say("Make $‖w‖$ as small as it can be, with $y·f(x) ≥ 1$ at every point.")
    else:
        words = "Make ${‖w‖^2}/2 + C·Σξ$ as small as it can be, with $C = #$. A point's slack $ξ$ "
        yield say(words + "is how far its $y·f(x)$ falls short of 1.", given(task.bands.c))


def support(view: View, task: Task, best: Fit) -> Iterator[Block]:
    rows = best.support(task.bands)
    if not rows:
        yield say("A level $f$ keeps every point inside the tube, so none is a support vector.")
        return
    where = "on the margin" if task.classes else "on the edges of the tube"
    where += "" if task.is_hard else " or past it" if task.classes else " or outside it"
    words = "At the optimum, # #. These are the support vectors; the check below confirms them."
    yield say(words, counted(len(rows), "point lies", "points lie"), where)
    shown = [rows[n] for n in view.sample(len(rows))]
    columns = [Column(), *map(Column, task.names), Column(math("y"))]
    table = [[task.label(r), *map(neat, task.points[r]), _y(task, r)] for r in shown]
    yield Table(columns, table, left_out=len(rows) - len(shown))
    basis = basis_of(task, best, rows)
    if basis and (spare := [task.label(row) for row in rows if row not in basis.members]):
        used = (
            listed([task.label(row) for row in sorted(basis.members)]) if basis.members else "none"
        )
        yield say("Not all are needed. Use #, and give # a multiplier of 0.", used, listed(spare))


def _y(task: Task, row: int) -> Formula:
    return signed(task.signs[row]) if task.classes else given(task.space.data.values[row])


def overlap(view: View, task: Task, found: Overlap) -> Iterator[Block]:
    sides = [np.maximum(sign * found.weights, 0) for sign in (1, -1)]
    shares = [side / side.sum() for side in sides]
    if all(np.count_nonzero(share) == 1 for share in shares):
        a, b = (task.label(int(share.argmax())) for share in shares)
        there = "" if task.kernel.is_linear or task.kernel.name == "rbf" else " to this kernel"
        yield say(
            "That cannot be done: # and # are the same point#, in different classes.", a, b, there
        )
        return
    space = "" if task.kernel.is_linear else ", in the kernel's space,"
    yield say("That cannot be done. One point# is a weighted mean of points of each class:", space)
    for share, label in zip(shares, task.classes):
        terms = [(share[r], task.label(r)) for r in np.flatnonzero(share)]
        mean = arithmetic.sum_of(terms, "·" * (len(terms) > 1))
        if task.kernel.is_linear:
            at = shares[0] @ task.points
            mean = chain(
                mean, neat(np.where(np.abs(at) > 1e-12 * np.abs(task.points).max(axis=0), at, 0))
            )
        yield say("Class #: #", class_name(task.space, label), mean, indent=1)
    yield say("That point would have to be on both sides of the hyperplane at once.")


def impossible(view: View, problem: "Svm") -> Iterator[Text]:
    how = "with this kernel" if not problem.kernel.is_linear else "by a hyperplane"
    yield say("The classes cannot be separated #, so there is no hard-margin SVM.", how)
    ways = [say("a soft margin (`c: 1`)")]
    if problem.kernel.name != "rbf":
        ways.append(
            say("#kernel (`kernel: rbf`)", "a " if problem.kernel.is_linear else "another ")
        )
    if problem.kernel.is_linear and not problem.transform and problem.space.points.shape[1] <= 2:
        example = "x1, x1^2" if problem.space.points.shape[1] == 1 else "x1, x2, x1^2 + x2^2"
        ways.append(say("new coordinates (`transform: [#]`)", example))
    yield say("Try #.", listed(ways, "or"))


def margin(view: View, task: Task, trained: Trained) -> Iterator[Block]:
    if not trained.length:
        yield say(
            "Here $w = 0$, so $f$ is the same everywhere: there is no boundary and no margin."
        )
        return
    length = trained.length
    yield lines(
        arithmetic.length(task, trained.plane, length), arithmetic.margin(task.half, length)
    )
    if task.half:
        yield say(
            "That is from the boundary to one edge. The whole width is #.", 2 / length, role="note"
        )
    elif task.final:
        words = "That is the whole width. Each edge is $1/{‖w‖} = #$ from the boundary, and some "
        words += "courses call this the margin (`margin: half`)."
        yield say(words, result(1 / length), role="note")


def _shown(view: View, task: Task, best: Fit) -> list[int]:
    return view.sample(len(task.points), np.flatnonzero(best.on_edge(task.bands))[:6])


def check(
    view: View, task: Task, best: Fit, trained: Trained, slack: Floats | None
) -> Iterator[Block]:
    shown, values = _shown(view, task, best), trained.values
    some = shown if view.full else shown[:1]
    yield lines(*(arithmetic.value(trained.plane, task.points[r], task.label(r)) for r in some))
    columns = [Column("Point"), *(Column(math(head)) for head in ("y", "f(x)", "y·f(x)"))]
    rows = [
        [task.labelled(r), _y(task, r), values[r], values[r] * task.signs[r] + 0.0] for r in shown
    ]
    if slack is not None:
        yield view.worked("slack", shown if view.full else _telling(shown, slack))
        columns += [Column(math("α")), Column(math("ξ"))]
        rows = [[*row, abs(trained.plane.weights[r]), slack[r]] for row, r in zip(rows, shown)]
    edge, clearance = best.on_edge(task.bands), best.values * task.signs
    rows = [[*row, _place(edge[r], clearance[r], best.room)] for row, r in zip(rows, shown)]
    yield Table([*columns, Column("Where")], rows, left_out=len(values) - len(shown))
    yield from _optimal(view, task, trained, slack)


def _telling(shown: list[int], slack: Floats) -> list[int]:
    return sorted(shown, key=lambda row: not slack[row])[:1]


def _place(on_edge: bool, clearance: float, room: float) -> Cell:
    if on_edge or clearance > 1:
        return Cell("on the margin", "pick") if on_edge else Cell("outside it")
    if abs(clearance) <= room:
        return Cell("on the boundary", "pick")
    return Cell("inside it" if clearance > 0 else "misclassified", "pick")


def tube(
    view: View, task: Task, best: Fit, trained: Trained, slack: Floats | None
) -> Iterator[Block]:
    shown, values, y = _shown(view, task, best), trained.values, task.space.data.values
    some = shown if view.full else shown[:1]
    yield lines(*(arithmetic.value(trained.plane, task.points[r], task.label(r)) for r in some))
    columns = [Column("Point"), *(Column(math(head)) for head in ("y", "f(x)", "y − f(x)"))]
    rows = [[task.labelled(r), y[r], values[r], gaps(y[r], values[r])] for r in shown]
    if slack is not None:
        yield view.worked("slack", shown if view.full else _telling(shown, slack))
        columns.append(Column(math("ξ")))
        rows = [[*row, slack[r]] for row, r in zip(rows, shown)]
    edge, outside = best.on_edge(task.bands), task.bands.slack(best.values) > 0
    for row, r in zip(rows, shown):
        place = "on its edge" if edge[r] else "outside" if outside[r] else "inside"
        row.append(Cell(place, "" if place == "inside" else "pick"))
    yield Table([*columns, Column("In the tube")], rows, left_out=len(values) - len(shown))
    yield from _optimal(view, task, trained, slack)


def _optimal(view: View, task: Task, trained: Trained, slack: Floats | None) -> Iterator[Block]:
    if slack is not None:
        yield view.worked("objective", [()], rule=False)
    if not task.classes:
        words = "Inside the tube $β = 0$" + ("" if task.is_hard else ", outside it $|β| = C$")
        words += ", and the $β$ add up to 0. These KKT conditions show that no $f$ does better."
    elif task.is_hard:
        words = "Every $y·f(x)$ is at least 1, and the multipliers meet the KKT conditions, so no "
        words += "wider margin exists."
    else:
        words = "Outside the margin $α = 0$, on it $0 ≤ α ≤ C$, past it $α = C$, and $Σαy = 0$. "
        words += "These KKT conditions show that no $f$ does better."
    yield say(("Without rounding, this holds exactly. " if trained.rounded else "") + words)


def answer(view: View, task: Task, trained: Trained) -> Iterator[Text]:
    plane, rows = trained.plane, trained.support
    if len(rows) > view.rows:
        yield say("There are #.", counted(len(rows), "support vector"))
    elif rows:
        names = listed([task.label(row) for row in rows], most=view.rows)
        yield say("The support vector# #.", "s are" if len(rows) > 1 else " is", names)
    if not task.kernel.is_linear:
        yield say("#.", arithmetic.function(task, plane))
    else:
        w, b = (chain(math(name), *both_ways(v)) for name, v in (("w", plane.w), ("b", plane.b)))
        yield say("# and #.", w, b)
    if not task.classes:
        yield from [say("#.", arithmetic.function(task, plane))] * task.kernel.is_linear
    elif not trained.length:
        yield say("There is no boundary: every point gets the same class.")
    elif task.kernel.is_linear and len(plane.w) <= 3:
        words = "The boundary is the # #, with margin #."
        width = view.latest["margin"].value
        yield say(words, arithmetic.flat(task), arithmetic.boundary(task, plane), width)
    else:
        yield say("The boundary is $f(x) = 0$, with margin #.", view.latest["margin"].value)
