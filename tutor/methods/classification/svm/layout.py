"""The rest of an SVM's working: the aim, the support vectors, the margin, the check, the answer."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from tutor.problem.scalars import to_number
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.linear import neat
from tutor.working.prose import Text, counted, listed, say
from tutor.working.view import View

from . import arithmetic
from .arithmetic import signed
from .dual import Fit, Overlap
from .systems import basis_of
from .task import Task
from .training import Trained

if TYPE_CHECKING:
    from .problem import Svm


def coding(space: Space, classes: Sequence[int], choosable: bool = True) -> Iterator[Text]:
    """Which class is +1, unless their names say so."""
    if [to_number(space.data.classes[label]) for label in classes] != [1, -1]:
        names = [class_name(space, label) for label in classes]
        hint = say(" (`positive_class` chooses)") if choosable else ""
        yield say("Class # is $y = +1$, and class # is $y = −1$#.", *names, hint)


def aim(view: View, task: Task) -> Iterator[Block]:
    yield from coding(task.space, task.classes, task.final)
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
        terms = [(share[r], task.label(r)) for r in np.flatnonzero(share).tolist()]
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
    ways, space = [say("a soft margin (`c: 1`)")], problem.space
    labelled = np.column_stack([space.points, space.data.labels])
    if len(np.unique(labelled, axis=0)) > len(np.unique(space.points, axis=0)):
        yield say("No kernel can part two copies of one point. Try #.", ways[0])
        return
    if problem.kernel.name != "rbf":
        ways.append(
            say("#kernel (`kernel: rbf`)", "a " if problem.kernel.is_linear else "another ")
        )
    if problem.kernel.is_linear and not problem.transform and space.points.shape[1] <= 2:
        example = "x1, x1^2" if space.points.shape[1] == 1 else "x1, x2, x1^2 + x2^2"
        ways.append(say("new coordinates (`transform: [#]`)", example))
    yield say("Try #.", listed(ways, "or"))


def margin(view: View, task: Task, trained: Trained) -> Iterator[Block]:
    if not trained.length:
        yield say(
            "Here $w = 0$, so $f$ is the same everywhere: there is no boundary and no margin."
        )
        return
    length = trained.length
    if task.is_hard and not task.kernel.is_linear:
        yield say("With a kernel $w$ is not written out, but at the optimum $‖w‖^2 = Σα_i$.")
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


def rows_to_check(view: View, task: Task, best: Fit) -> list[int]:
    return view.sample(len(task.points), np.flatnonzero(best.on_edge(task.bands))[:6])


def worked_rows(
    view: View, task: Task, trained: Trained, shown: list[int], slack: Floats | None
) -> Iterator[Block]:
    """f(x) and the slack at one telling point, or at all of them."""
    if not view.full:
        shown = sorted(shown, key=lambda row: slack is not None and not slack[row])[:1]
    yield lines(*(arithmetic.value(trained.plane, task.points[r], task.label(r)) for r in shown))
    if slack is not None:
        yield view.worked("slack", shown)


def check(
    view: View, task: Task, best: Fit, trained: Trained, slack: Floats | None
) -> Iterator[Block]:
    shown, values = rows_to_check(view, task, best), trained.values
    yield from worked_rows(view, task, trained, shown, slack)
    numbers = {"f(x)": values, "y·f(x)": values * task.signs + 0.0}
    if slack is not None:
        numbers |= {"α": np.abs(trained.plane.weights), "ξ": slack}
    edge, clearance = best.on_edge(task.bands), best.values * task.signs
    rows = [
        [task.labelled(r), _y(task, r), *(column[r] for column in numbers.values())] for r in shown
    ]
    rows = [[*row, _place(edge[r], clearance[r], best.room)] for row, r in zip(rows, shown)]
    columns = [Column("Point"), *(Column(math(head)) for head in ("y", *numbers)), Column("Where")]
    yield Table(columns, rows, left_out=len(values) - len(shown))
    yield from optimal(view, trained, slack, _conditions(task, trained))


def _conditions(task: Task, trained: Trained) -> Text:
    """All of them, since a hyperplane that is not the optimum can pass the rest."""
    built = "w = Σα_i y_i x_i" if task.kernel.is_linear else "f(x) = Σα_i y_i K(x_i, x) + b"
    sums = say(f"The multipliers give ${built}$ and $Σα_i y_i = 0$.")
    if not task.is_hard:
        words = "Each $α$ is 0 outside the margin, from 0 to $C$ on it, and $C$ past it. #"
        return say(words, sums)
    signs = "Every $y·f(x)$ is at least 1. No multiplier is negative, and those off the margin "
    signs += "are 0."
    if not trained.augmented:
        return say(f"{signs} #", sums)
    each = [say("# for #", neat(alpha), name) for name, alpha in trained.multipliers.items()]
    return say(f"In standard form the multipliers are #. {signs} #", listed(each), sums)


def _place(on_edge: bool, clearance: float, room: float) -> Cell:
    if on_edge or clearance > 1:
        return Cell("on the margin", "pick") if on_edge else Cell("outside the margin")
    if abs(clearance) <= room:
        return Cell("on the boundary", "pick")
    return Cell("inside the margin" if clearance > 0 else "misclassified", "pick")


def optimal(
    view: View, trained: Trained, slack: Floats | None, conditions: Text
) -> Iterator[Block]:
    """The KKT `conditions`, which `optimum` has checked."""
    if slack is not None:
        yield view.worked("objective", [()], rule=False)
    if trained.rounded:
        yield say("Rounding has shifted these figures. What follows is true of the exact ones.")
    yield say("# The KKT conditions hold, so this is the optimum.", conditions)


def solution(view: View, task: Task, trained: Trained) -> Iterator[Text]:
    plane, rows = trained.plane, trained.support
    if len(rows) > view.rows:
        yield say("There are #.", counted(len(rows), "support vector"))
    elif rows:
        names = listed([task.label(row) for row in rows], most=view.rows)
        yield say("The support vector# #.", "s are" if len(rows) > 1 else " is", names)
    if task.kernel.is_linear:
        yield say("$w = #$ and $b = #$.", neat(plane.w), neat(plane.b))
    else:
        yield say("#.", arithmetic.function(task, plane))
    if task.space.scale != "none":
        yield say("This $f$ is for the scaled features, so scale a new point first.")


def answer(view: View, task: Task, trained: Trained) -> Iterator[Text]:
    yield from solution(view, task, trained)
    if not trained.length:
        yield say("There is no boundary: every point gets the same class.")
        return
    boundary = say("$f(x) = 0$")
    if task.kernel.is_linear and len(task.names) <= 3:
        boundary = say(
            "the # #", arithmetic.hyperplane_noun(task), arithmetic.boundary(task, trained.plane)
        )
    yield say("The boundary is #, with margin #.", boundary, view.latest["margin"].value)
