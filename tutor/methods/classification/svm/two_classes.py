"""The machine for two classes: its margin, its slack, its picture, and the class of a query."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tutor.problem.scalars import to_number
from tutor.toolkit.evaluation.trial import verdicts
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, lines
from tutor.working.entries import YES_NO, Axis, Label, Labels, Numbers
from tutor.working.expressions import Dim, Known, larger
from tutor.working.figures import Contour, Dots, Path, Plot
from tutor.working.formula import MOST_TERMS, Formula, chain, math, result, total
from tutor.working.linear import in_fractions, is_tidy, neat, neat_result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import snap, tie
from tutor.working.view import View

from . import search, training
from .dual import Fit, Overlap
from .equations import Task
from .planes import Plane, at_queries, dots, signed, sum_of
from .training import Machine


def widest_margin(task: Task, sheet: Sheet) -> Machine | None:
    """None if the margin is hard and nothing separates the classes."""
    task = training.with_kernel_table(task, sheet)
    best = task.optimum(sheet.progress)
    with sheet.step("Look for the widest margin", line=task.line):
        sheet.show(_aim, task)
        if task.is_hard:
            sheet.record(_separable(task, isinstance(best, Fit)))
        if isinstance(best, Overlap):
            _ask_all_the_same(task, sheet)
            sheet.show(_overlap, task, best)
            return None
        checked = not sheet.weights or "values" in sheet.weights.kinds
        support = training.find_support(task, best, sheet, partial(search.shown, checked=checked))
    machine = training.train(task, best, support, sheet)
    with sheet.step("The margin", line=task.line + 3):
        width = margin(task, machine.length, sheet)
        sheet.show(_margin_shown, machine, width)
    with sheet.step("Check every point" if task.is_hard else "Slack", line=task.line + 3):
        training.check(machine, sheet, slack, _columns, _conditions)
        sheet.show(_picture, machine)
    if task.final:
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
    yield from coding(task.space, task.classes, task.final)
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


def _ask_all_the_same(task: Task, sheet: Sheet) -> None:
    """A blank worksheet must not show that the classes cannot be separated."""
    plane = task.plane(0 * task.signs, 0 * task.points[0], 0.0)
    sheet.record(training.support_entry(task, [], moot=True))
    sheet.record(training.multipliers_entry(task, plane.weights, moot=True))
    if task.kernel.is_linear:
        sheet.record(training.w_entry(task, None, plane, moot=True))
    sheet.record(training.b_entry(task, None, plane, moot=True))
    margin(task, 1, sheet, moot=True)


def _overlap(view: View, task: Task, found: Overlap) -> Iterator[Block]:
    sides = [np.maximum(sign * found.weights, 0) for sign in (1, -1)]
    shares, kernel = [side / side.sum() for side in sides], task.kernel
    if all(np.count_nonzero(share) == 1 for share in shares):
        words = "That cannot be done: # and # are the same point#, in different classes."
        names = (task.label(int(share.argmax())) for share in shares)
        yield say(words, *names, " to this kernel" * (kernel.name == "polynomial"))
        return
    there = "" if kernel.is_linear else ", in the kernel's space,"
    yield say("That cannot be done. One point# is a weighted mean of points of each class:", there)
    at = snap(shares[0] @ task.points, 100 * np.abs(task.points).max(axis=0))
    for share, label in zip(shares, task.classes):
        terms = [(share[r], task.label(r)) for r in np.flatnonzero(share).tolist()]
        mean = chain(sum_of(terms, "·" * (len(terms) > 1)), *[neat(at)] * kernel.is_linear)
        yield say("Class #: #", class_name(task.space, label), mean, indent=1)
    yield say("That point would have to be on both sides of the hyperplane at once.")


def margin(task: Task, length: float, sheet: Sheet, **fields: Any) -> Quantity:
    def shown(_: object) -> Formula:
        is_root = is_tidy(length**2) and not is_tidy(length)
        return math("√#", neat(length**2)) if is_root else neat(length)

    across, norm = task.across, Known("‖w‖", length or np.nan, shown=shown)
    unrooted = "That divides by ‖w‖². Take the square root first."
    return work(
        sheet,
        "margin",
        across / norm,
        **task.keys("margin"),
        name=lambda: chain(math("margin"), (across / norm).written()),
        mistakes=[Mistake("no square root in ‖w‖", unrooted, across / norm**2)],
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
    if task.across == 1:
        words = "That is from the boundary to one edge. The whole width is #."
        yield say(words, 2 / length, role="note")
    elif task.final:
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
    y, f = y_and_f(machine.task.space, machine.task.signs, machine.values, machine.best.room)
    no_class = "That is 1 − f(x). Multiply f(x) by the point's class first."
    negative = "Slack is never negative: a point outside the margin has 0."
    mistakes = [
        Mistake("class left out of the slack", no_class, larger(0, 1 - f)),
        Mistake("negative slack", negative, 1 - y * f),
    ]
    return training.slack(sheet, larger(0, 1 - y * f), mistakes)


def y_and_f(space: Space, y: Floats, values: Floats, room: float) -> tuple[Known, Known]:
    """A value that is within `room` of the point's margin is on it."""
    point, values = Dim(space.rows), np.where(np.abs(values - y) <= room, y, values)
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
        if on_edge[row] or score > 1:
            return Cell("on the margin", "pick") if on_edge[row] else Cell("outside the margin")
        if abs(score) <= best.room:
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
    essential, count = machine.task.final and view.fits(len(space.points)), space.points.shape[1]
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
        # Every point is on one side, so a point of the line is needed to keep it in view.
        row = np.abs(f).argmin()
        layers.insert(0, Path(seen.points[[row, row]] - f[row] * plane.w / (plane.w @ plane.w)))
    yield Plot(caption, [space.data.features[n] for n in kept], layers, essential=essential)


def margin_layers(
    space: Space, f: Callable[[Floats], Floats], support: Sequence[int] = ()
) -> list[Dots | Contour | Path]:
    margins = [Contour(f, level, "dashed", legend="margin") for level in (-1, 1)]
    return [*margins, Contour(f, legend="boundary"), *dots(space, support)]


def _answer(view: View, machine: Machine, width: float) -> Iterator[Text]:
    yield from training.solution(view, machine)
    if not machine.length:
        yield say("There is no boundary: every point gets the same class.")
    elif machine.plane.kernel.is_linear and len(machine.plane.w) <= 3:
        noun, boundary = training.hyperplane_noun(machine.task), machine.plane.boundary()
        yield say("The boundary is the # #, with margin #.", noun, boundary, width)
    else:
        yield say("The boundary is $f(x) = 0$, with margin #.", width)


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

    asked = "test rows" if space.held_out else "new point" + "s" * (space.own_queries > 1)
    with sheet.step(f"Classify the {asked}", line=line):
        f = at_queries(plane, sheet)
        tied = np.zeros((len(f.value), len(space.data.classes)), dtype=bool)
        tied[:, classes[0]], tied[:, classes[1]] = f.value >= 0, f.value <= 0
        rule = say("The class is # if $f(x) ≥ 0$, and # if not.", *names)
        entry = predictions(space, np.where(f.value >= 0, *classes), tied=tied, rule=rule, why=why)
        chosen = sheet.record(entry)
        sheet.show(_signs_shown, space, f, chosen, rule, why)
        sheet.announce(ties())
    sheet.conclude(verdicts, space, chosen)
    return chosen


def predictions(space: Space, chosen: Ints, **fields: Any) -> Labels:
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
        **fields,
    )


def _signs_shown(
    view: View, space: Space, f: Numbers, chosen: Ints, rule: Text, why: Callable[[int], Text]
) -> Iterator[Block]:
    yield rule
    yield view.worked(f, view.sample(len(chosen)), rule=False)
    values = field(math("f(x)"), f.value)
    yield why(0) if len(chosen) == 1 else classes_table(view, space, chosen, values)


def classes_table(view: View, space: Space, chosen: Ints, *fields: Field) -> Block:
    classes = field("Class", lambda row: class_name(space, chosen[row]), reveals=True)
    return table(view, len(chosen), field("Point", space.query), *fields, classes, posed=True)
