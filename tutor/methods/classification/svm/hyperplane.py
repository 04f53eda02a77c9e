"""w and b, from the multipliers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.entries import Number, Numbers, Reason
from tutor.working.formula import MOST_TERMS, Formula, chain, math, result, total
from tutor.working.linear import neat, neat_result, unabridged
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.ties import snap, tie
from tutor.working.view import View

from .dual.bands import Fit
from .equations import System, biases, kept_exact, normal
from .planes import Plane, sum_of
from .task import Task


def find_plane(task: Task, fit: Fit, system: System | None, sheet: Sheet) -> Plane:
    """With no `system`, the numerical `fit` gives them."""
    title = "The hyperplane" if task.kernel.is_linear else "The decision function"
    with sheet.step(title if task.classes else "The fitted function", line=task.line + 2):
        w: Any = sheet.apply(normal, task, system.weights) if system else fit.w
        plane = task.plane((system or fit).weights.astype(float), w.astype(float), 0.0)
        if task.kernel.is_linear:
            plane = replace(plane, w=sheet.record(w_entry(task, system, plane)))
        each_b = np.array([fit.b])
        if system:
            each_b = sheet.apply(biases, task, system, kept_exact(w, plane.w))
        plane = replace(plane, b=float(each_b[0]))
        entry = b_entry(task, system, plane, allows=partial(_is_right_b, fit, each_b))
        plane = replace(plane, b=sheet.record(entry))
        sheet.show(plane_shown, task, system, replace(plane, rounded=sheet.carry is not None))
        sheet.announce(_tie_for_b(fit, plane.b))
    return plane


def _is_right_b(fit: Fit, each_b: Floats, b: float) -> bool:
    """After a slip the equations disagree, and any one's b will do. So will any optimal b."""
    if np.ptp(each_b) > 1e-9:
        return bool(np.isclose(b, each_b, rtol=0, atol=0.005).any())
    low, high = fit.biases
    return low < high and low - 1e-9 <= b <= high + 1e-9


def _tie_for_b(fit: Fit, b: float) -> Iterator[Text]:
    low, high = fit.biases
    if low < high:
        words = "no point holds $b$ in place, so every $b$ from # to # is optimal"
        what = say(words, result(low, [high]), result(high, [low]))
        yield tie(what, say("The middle one, #, is taken", b), ["any other"])


def lesson_question(task: Task, system: System | None, words: str) -> str:
    """A lesson asks only for what the learner can work out."""
    return words if system and task.is_hard and task.classes else ""


def w_entry(task: Task, system: System | None, plane: Plane, **fields: Any) -> Numbers:
    # The augmented multipliers carry their class's sign already.
    weights = "α_i" if system and system.augmented else task.words.weight.format("i")
    return Numbers(
        **task.keys("w"),
        value=plane.w + 0.0,
        axes=(task.space.features,),
        marks=2,
        ask="the weight vector w",
        predict=lesson_question(task, system, "What is the weight vector w?"),
        rule=math(f"w = Σ{weights} x_i"),
        why=lambda _: w_worked(task, plane),
        possible=lambda given: bool(given.any()),
        **fields,
    )


def w_worked(task: Task, plane: Plane) -> Formula:
    return chain(math("w"), _weighted(task, plane, plane.rows), *plane.ends(plane.w))


def _weighted(task: Task, plane: Plane, rows: list[int], *bias_input: int) -> Formula:
    """−3.25·(2, 1, 1) + 3.5·(4, 0, 1)"""
    rows, in_full = rows[: MOST_TERMS + 1], task.points.shape[1] <= 4 or bias_input
    vectors = [
        unabridged([*task.points[row], *bias_input]) if in_full else task.label(row) for row in rows
    ]
    return sum_of(zip(plane.weights[rows], vectors), "·", plane.figures)


def b_entry(task: Task, system: System | None, plane: Plane, **fields: Any) -> Number:
    of_sum = say("$b$ is the last part of $Σα_i S_i$")
    return Number(
        **task.keys("b"),
        inside=("w", str(task.points.shape[1] + 1)),
        value=plane.b + 0.0,
        marks=1.5,
        ask="the bias b",
        predict=lesson_question(task, system, "What is the bias b?"),
        rule=of_sum if system and system.augmented else b_rule(task),
        why=partial(b_worked, task, system, plane) if system else None,
        **fields,
    )


def b_rule(task: Task) -> Text:
    sums = "w·x" if task.kernel.is_linear else f"Σ{task.words.weight.format('j')} K(x_j, x)"
    return say(f"$b = {task.words.height} − {sums}$ at a point on #", task.words.edge)


def b_worked(task: Task, system: System, plane: Plane) -> Reason:
    """b as the sum of the augmented multipliers, or from the first point on an edge."""
    if system.augmented:
        worked = total([neat(plane.weights[row]) for row in plane.rows])
    elif system.basis.anchors:
        worked = _from_edge(task, plane, system.basis.anchors[0], system.basis.edges[0])
    else:
        return say("#, and #. Any $b$ between is optimal.", *_bounds(task, system, plane))
    return chain(math("b"), worked, *plane.ends(plane.b))


def _bounds(task: Task, system: System, plane: Plane) -> Iterator[Text]:
    """With no point on an edge, the two points that limit b the most."""
    sums = plane(task.points) - plane.b
    least, most = task.bands.allowed(system.basis.fit.weights)
    for sign, edges, tightest in (("≥", least, np.argmax), ("≤", most, np.argmin)):
        row = int(tightest(edges - sums))
        bound = snap(edges[row] - sums[row], 100 * task.bands.unit)
        worked = chain(_from_edge(task, plane, row, edges[row]), neat_result(bound))
        yield say(f"# needs $b {sign} #$", task.label(row), worked)


def _from_edge(task: Task, plane: Plane, row: int, edge: float) -> Formula:
    """The b that would put this point on this edge."""
    return math("# − (#)", task.edge(row, edge), plane.products(task.points[row]))


def plane_shown(view: View, task: Task, system: System | None, plane: Plane) -> Iterator[Block]:
    if system and system.augmented:
        terms, both = _weighted(task, plane, system.basis.rows, 1), np.append(plane.w, plane.b)
        yield say("Add the vectors, each times its multiplier. The last part of the sum is $b$.")
        yield lines(chain(math("Σα_i S_i"), terms, *plane.ends(both)))
    else:
        if task.kernel.is_linear:
            yield view.worked(w_entry(task, system, plane), [0])
        if system is None:
            yield say("The $b$ that meets every point's condition is #.", plane.written(plane.b))
        elif anchors := system.basis.anchors:
            yield say("Take #, such as #.", b_rule(task), task.label(anchors[0]))
            yield lines(b_worked(task, system, plane))
        else:
            words = "No point lies on #, and each has to stay on its own side of it."
            yield say(words, task.words.edge)
            yield lines(*_bounds(task, system, plane))
    yield lines(plane.function())
    if system and (powers := plane.multiplied_out()):
        yield say("Multiplied out, #.", powers)
    if task.in_original_features:
        yield task.in_original_features(plane)
