"""The machine for two classes: its margin, its slack and its picture."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tutor.problem.scalars import to_number
from tutor.toolkit.linear_classifier import on_boundary
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block, Cell, lines
from tutor.working.entries import YES_NO, Label
from tutor.working.expressions import Dim, Known, larger
from tutor.working.figures import Contour, Dots, Path, Plot
from tutor.working.formula import MOST_TERMS, Formula, chain, math, result, total
from tutor.working.linear import in_fractions, is_tidy, neat, neat_result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field
from tutor.working.ties import snap
from tutor.working.view import View

from . import search, training
from .dual.bands import Fit, Overlap
from .hyperplane import b_entry, w_entry
from .multipliers import multipliers_entry
from .planes import dots, signed, sum_of
from .task import Task
from .training import Machine, find_support, support_entry


def widest_margin(task: Task, sheet: Sheet) -> Machine | None:
    """None if the margin is hard and nothing separates the classes."""
    task = training.with_kernel_table(task, sheet)
    best = task.optimum(sheet.progress)
    with sheet.step("Look for the widest margin", line=task.line):
        sheet.show(_aim, task)
        if task.is_hard:
            sheet.record(_separable(task, isinstance(best, Fit)))
        if isinstance(best, Overlap):
            _record_blanks(task, sheet)
            sheet.show(_overlap, task, best)
            return None
        checked = not sheet.weights or "values" in sheet.weights.kinds
        sheet.show(search.shown, task, best, checked)
        support = find_support(task, best, sheet)
    machine = training.train(task, best, support, sheet)
    with sheet.step("The margin", line=task.line + 3):
        width = margin(task, machine.length, sheet)
        sheet.show(_margin_shown, machine, width)
    with sheet.step("Check every point" if task.is_hard else "Slack", line=task.line + 3):
        training.check(machine, sheet, slack, _columns, _conditions)
        sheet.show(_picture, machine)
    if task.is_final:
        sheet.conclude(_answer, machine, float(width))
    return machine


def signs_of(space: Space, positive: int) -> Floats:
    """y at each point: +1 in the positive class, and −1 in the other."""
    return np.where(space.data.labels == positive, 1.0, -1.0)


def coding(space: Space, classes: Sequence[int], choosable: bool = True) -> Iterator[Text]:
    """Which class is +1, unless their names say so."""
    if [to_number(space.data.classes[label]) for label in classes] != [1, -1]:
        names = [class_name(space, label) for label in classes]
        hint = say("<< (`positive_class` chooses)>>") if choosable else ""
        yield say("Class # is $y = +1$, and class # is $y = −1$#.", *names, hint)


def _aim(view: View, task: Task) -> Iterator[Block]:
    yield from coding(task.space, task.classes, task.is_final)
    if task.is_hard:
        yield say("Make $‖w‖$ as small as it can be, with $y·f(x) ≥ 1$ at every point.")
    else:
        yield training.soft_aim(task, "its $y·f(x)$ falls short of 1")


def _separable(task: Task, can: bool) -> Label:
    reason = "One class lies on each side of some hyperplane." if can else "The classes overlap."
    return Label(
        **task.keys("separable"),
        value=int(can),
        among=YES_NO,
        marks=0.5 if can else 4,
        ask="whether a hyperplane separates the classes",
        rule=say("Classes are separable unless some point lies between points of each."),
        why=lambda: say(reason),
        possible=lambda _: False,
    )


def note_separable(can: bool, sheet: Sheet) -> None:
    """Where it is not asked for, a student may still give it with the rest of the answer."""
    sheet.record(Label(answer="separable", value=int(can), among=YES_NO, marks=0))


def _record_blanks(task: Task, sheet: Sheet) -> None:
    """A blank worksheet must not show that the classes cannot be separated."""
    plane = task.plane(0 * task.signs, 0 * task.points[0], 0.0)
    sheet.record(support_entry(task, [], moot=True))
    sheet.record(multipliers_entry(task, plane.weights, moot=True))
    if task.kernel.is_linear:
        sheet.record(w_entry(task, None, plane, moot=True))
    sheet.record(b_entry(task, None, plane, moot=True))
    margin(task, 1, sheet, moot=True)


def _overlap(view: View, task: Task, found: Overlap) -> Iterator[Block]:
    sides = [np.maximum(sign * found.weights, 0) for sign in (1, -1)]
    shares, kernel = [side / side.sum() for side in sides], task.kernel
    if all(np.count_nonzero(share) == 1 for share in shares):
        words = "That cannot be done: # and # are the same point#, in different classes."
        names = (task.label(int(share.argmax())) for share in shares)
        yield say(words, *names, " to this kernel" if kernel.name == "polynomial" else "")
        return
    there = "" if kernel.is_linear else ", in the kernel's space,"
    yield say("That cannot be done. One point# is a weighted mean of points of each class:", there)
    at = snap(shares[0] @ task.points, 100 * np.abs(task.points).max(axis=0))
    for share, label in zip(shares, task.classes):
        terms = [(share[r], task.label(r)) for r in np.flatnonzero(share).tolist()]
        mean = sum_of(terms, "·" if len(terms) > 1 else "")
        worked = chain(mean, neat(at)) if kernel.is_linear else mean
        yield say("Class #: #", class_name(task.space, label), worked, indent=1)
    yield say("That point would have to be on both sides of the hyperplane at once.")


def margin(task: Task, length: float, sheet: Sheet, **fields: Any) -> Quantity:
    def shown(_: object) -> Formula:
        is_root = is_tidy(length**2) and not is_tidy(length)
        return math("√#", neat(length**2)) if is_root else neat(length)

    numerator, norm = task.numerator, Known("‖w‖", length or np.nan, shown=shown)
    unrooted = "That divides by ‖w‖². Take the square root first."
    return work(
        sheet,
        "margin",
        numerator / norm,
        **task.keys("margin"),
        name=lambda: chain(math("margin"), (numerator / norm).written()),
        mistakes=[Mistake("no square root in ‖w‖", unrooted, numerator / norm**2)],
        ask="the margin",
        least=0,
        few=0,
        **(fields if length else {"why": lambda: say("$w = 0$")}),
    )


def _margin_shown(view: View, machine: Machine, width: Quantity) -> Iterator[Block]:
    task, length = machine.task, machine.length
    if not length:
        words = "Here $w = 0$, so $f$ is the same everywhere: there is no boundary and no margin."
        yield say(words)
        return
    if task.is_hard and not task.kernel.is_linear:
        yield say("With a kernel $w$ is not written out, but at the optimum $‖w‖^2 = Σα_i$.")
    yield lines(chain(math("‖w‖"), *_length(machine), neat_result(length)), width.why())
    if task.numerator == 1:
        words = "That is from the boundary to one edge. The whole width is #."
        yield say(words, 2 / length, role="note")
    elif task.is_final:
        words = "That is the whole width. Each edge is $1/{‖w‖} = #$ from the boundary, and some "
        words += "courses call this the margin<< (`margin: half`)>>."
        yield say(words, result(1 / length), role="note")


def _length(machine: Machine) -> list[Formula]:
    """The stages of ‖w‖: from w or, with a kernel, from the multipliers."""
    plane, root = machine.plane, math("√#", neat(machine.length**2))
    if plane.kernel.is_linear:
        squares = math("√{#}", total([math("#^2", neat(part)) for part in plane.w]))
        return [squares, root] if len(plane.w) > 1 else [math("|#|", neat(plane.w))]
    if not machine.task.is_hard:
        return [math("√{ΣΣα_i α_j y_i y_j K(x_i, x_j)}"), root]
    if len(plane.rows) > MOST_TERMS:
        return [math("√{Σα_i}"), root]
    return [math("√{Σα_i}"), math("√{#}", total([*map(neat, abs(plane.factors))])), root]


def slack(machine: Machine, sheet: Sheet) -> Quantity:
    y, f = y_and_f(machine.task.space, machine.task.signs, machine.values, machine.best.tolerance)
    no_class = "That is 1 − f(x). Multiply f(x) by the point's class first."
    negative = "Slack is never negative: a point outside the margin has 0."
    mistakes = [
        Mistake("class left out of the slack", no_class, larger(0, 1 - f)),
        Mistake("negative slack", negative, 1 - y * f),
    ]
    return training.slack(sheet, larger(0, 1 - y * f), mistakes)


def y_and_f(space: Space, y: Floats, values: Floats, tolerance: float) -> tuple[Known, Known]:
    """A value that is within `tolerance` of the point's margin is on it."""
    point, values = Dim(space.rows), np.where(np.abs(values - y) <= tolerance, y, values)
    return Known("y", y, point), in_fractions("f(x)", values, point)


def score_fields(y: Floats, f: Floats, clear: Bools) -> list[Field]:
    """y, f(x) and y·f(x), which does not print as 1 at a point that is `clear` of the margin."""
    scores = y * f + 0.0
    return [
        field(math("y"), lambda row: signed(y[row])),
        field(math("f(x)"), f),
        field(math("y·f(x)"), lambda row: result(scores[row], [1] if clear[row] else [])),
    ]


def _columns(machine: Machine, xi: list[Field]) -> list[Field]:
    y, best, on_edge = machine.task.signs, machine.best, machine.best.on_edge(machine.task.bands)

    def place(row: int) -> Cell:
        score = y[row] * best.values[row]
        if on_edge[row]:
            return Cell("on the margin", "pick")
        if score > 1:
            return Cell("outside the margin")
        if abs(score) <= best.tolerance:
            return Cell("on the boundary", "pick")
        return Cell("inside the margin" if score > 0 else "misclassified", "pick")

    soft = [field(math("α"), np.abs(machine.plane.weights)), *xi] if xi else []
    return [*score_fields(y, machine.values, ~on_edge), *soft, field("Where", place)]


def _conditions(machine: Machine) -> Text:
    """All of them, since a hyperplane that is not the optimum can pass the rest."""
    task = machine.task
    built = "w = Σα_i y_i x_i" if task.kernel.is_linear else "f(x) = Σα_i y_i K(x_i, x) + b"
    sums = f"The multipliers give ${built}$ and $Σα_i y_i = 0$."
    if not task.is_hard:
        limits = "Each $α$ is 0 outside the margin, from 0 to $C$ on it, and $C$ past it."
        return say(f"{limits} {sums}")
    words = "Every $y·f(x)$ is at least 1. No multiplier is negative, and those off the margin "
    words += f"are 0. {sums}"
    if not (machine.system and machine.system.augmented):
        return say(words)
    each = [say("# for #", neat(alpha), name) for name, alpha in machine.multipliers.items()]
    return say(f"In standard form the multipliers are #. {words}", listed(each))


def _picture(view: View, machine: Machine) -> Iterator[Plot]:
    """In two coordinates if f depends on no more; else the points along the line of f(x)."""
    space, support, plane = machine.task.space, machine.support, machine.plane
    essential, count = machine.task.is_final and view.fits(len(space.points)), space.points.shape[1]
    if not (view.plots or essential):
        return
    if count > 2 and (not plane.kernel.is_linear or np.count_nonzero(plane.w) > 2):
        values = [plane(points)[:, None] for points in (space.points, space.queries)]
        seen = space._replace(points=values[0], queries=values[1])
        layers = margin_layers(seen, lambda values: values[:, 0], support)
        yield Plot("Each point at its value of f(x)", ["f(x)"], layers, essential=essential)
        return
    kept, caption = [*range(count)], "The boundary, its margins and the support vectors"
    if count > 2:
        kept = sorted(np.argsort(plane.w == 0, kind="stable")[:2].tolist())
        plane, caption = replace(plane, w=plane.w[kept]), caption + ", seen edge on"
    seen = space._replace(points=space.points[:, kept], queries=space.queries[:, kept])
    layers, f = margin_layers(seen, plane, support), machine.values
    if plane.kernel.is_linear and plane.w.any() and f.min() * f.max() > 0:
        # Every point is on one side of the line.
        layers.insert(0, on_boundary(seen.points, f, plane.w))
    yield Plot(caption, [space.data.features[n] for n in kept], layers, essential=essential)


def margin_layers(
    space: Space, f: Callable[[Floats], Floats], support: Sequence[int] = ()
) -> list[Dots | Contour | Path]:
    margins = [Contour(f, level, "dashed", legend="margin") for level in (-1, 1)]
    return [*margins, Contour(f, legend="boundary"), *dots(space, support)]


def _answer(view: View, machine: Machine, width: float) -> Iterator[Text]:
    yield from training.answer_lines(view, machine)
    if not machine.length:
        yield say("There is no boundary: every point gets the same class.")
    elif machine.plane.kernel.is_linear and len(machine.plane.w) <= 3:
        noun, boundary = machine.task.hyperplane_noun, machine.plane.boundary()
        yield say("The boundary is the # #, with margin #.", noun, boundary, width)
    else:
        yield say("The boundary is $f(x) = 0$, with margin #.", width)
