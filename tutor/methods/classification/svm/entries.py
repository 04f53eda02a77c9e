"""What an SVM writes on the sheet."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.entries import YES_NO, Entry, Label, Number, Numbers, Points, Reason
from tutor.working.formula import chain, math, total
from tutor.working.linear import neat, neat_result
from tutor.working.prose import listed, say

from . import arithmetic, multipliers
from .dual import Fit
from .systems import System
from .task import Plane, Task

_ON_MARGIN = "They are the points on the edges of the widest empty strip between the classes."
_RULES = {
    (True, True): _ON_MARGIN,
    (True, False): "They are the points with $y·f(x) ≤ 1$: on the margin, or past it.",
    (False, True): "They are the points on the edges of the tube.",
    (False, False): "They are the points on the edges of the tube, or outside it.",
}


def plane_title(task: Task) -> str:
    if not task.classes:
        return "The fitted function"
    return "The hyperplane" if task.kernel.is_linear else "The decision function"


def kernel_table(task: Task, table: Floats) -> Numbers:
    rows, points = task.space.rows, task.points
    return Numbers(
        key="kernel",
        value=table,
        axes=(rows, rows),
        mirrored=True,
        asked=np.tri(len(table), k=-(task.kernel.name == "rbf"), dtype=bool),
        ask="the kernel's value for each pair of points",
        rule=math("K(x, z) = #", task.kernel.rule()),
        why=lambda a, b: arithmetic.product(
            task.kernel, task.label(a), task.label(b), points[a], points[b]
        ),
    )


def separable(task: Task, can: bool) -> Label:
    reason = "One class lies on each side of some hyperplane." if can else "The classes overlap."
    return Label(
        key="separable",
        answer=task.answer("separable"),
        value=int(can),
        among=YES_NO,
        marks=0.5 if can else 4,
        ask="whether a hyperplane separates the classes",
        rule=say("Classes are separable unless some point lies between points of each."),
        why=lambda: say(reason),
        possible=lambda _: False,
    )


def known_separable(can: bool) -> Label:
    """Not asked for, but a student may give it with the rest of the answer."""
    return Label(answer="separable", value=int(can), among=YES_NO, marks=0)


def _support(task: Task, rows: list[int], **rest: Any) -> Points:
    return Points(
        key="support_vectors",
        answer=task.answer("support_vectors"),
        value=rows,
        rows=task.space.rows,
        marks=2,
        ask="the support vectors",
        rule=say(_RULES[bool(task.classes), task.is_hard]),
        **rest,
    )


def support(task: Task, best: Fit) -> Points:
    rows = best.support(task.bands)

    def supports(given: list[int]) -> bool:
        past = np.flatnonzero(task.bands.slack(best.values) > best.room).tolist()
        fit = task.optimum_of(sorted(given)) if set(past) <= set(given) <= set(rows) else None
        if fit is None:
            return False
        # Fewer points may leave b a range, and then it is enough that the true b lies in it.
        b = min(max(best.b, fit.biases[0]), fit.biases[1])
        return bool(np.abs(fit.values - fit.b + b - best.values).max() <= 1e3 * best.room)

    def why() -> Reason:
        names = listed([task.label(row) for row in rows]) if rows else "no point"
        test = "$y·f(x) ≤ 1$" if task.classes else "$|y − f(x)| ≥ ε$"
        return say(f"For the optimal $f$, {test} at # and at no other point.", names)

    return _support(
        task,
        rows,
        predict="Which points are the support vectors?" if task.has_shortcut else "",
        why=why,
        allows=supports,
        possible=lambda given: task.optimum_of(sorted(given)) is not None,
    )


def values(task: Task, plane: Plane, found: Floats) -> Numbers:
    return Numbers(
        key="values",
        value=found,
        axes=(task.space.rows,),
        marks=0,
        exact=True,
        ask="the value of f(x) at each point",
        why=lambda row: arithmetic.value(plane, task.points[row], task.label(row)),
    )


def normal(task: Task, weights: Floats, w: Floats, augmented: bool = False) -> Numbers:
    # The augmented multipliers carry their class's sign already.
    rule = "w = Σα_i x_i" if augmented else "w = Σα_i y_i x_i" if task.classes else "w = Σβ_i x_i"
    return Numbers(
        key="w",
        answer=task.answer("w"),
        value=w + 0.0,
        axes=(task.space.features,),
        marks=2,
        ask="the weight vector w",
        rule=math(rule),
        why=lambda _: arithmetic.normal(task, weights, w),
        possible=lambda given: bool(given.any()),
    )


def bias(
    task: Task,
    system: System | None,
    plane: Plane,
    ends: tuple[float, float],
    others: Floats | None = None,
) -> Number:
    """`ends` is the range of optimal values, and `others` what each equation gives."""

    def why() -> Reason:
        assert system is not None
        if system.basis.anchors:
            return arithmetic.bias(task, system, plane)
        return say("#, and #. Any $b$ between is optimal.", *arithmetic.bounds(task, system, plane))

    def allows(b: float) -> bool:
        if others is not None and len(others) > 1 and np.ptp(others) > 1e-9:
            return bool(np.isclose(b, others, rtol=0, atol=0.005).any())
        return ends[0] < ends[1] and ends[0] - 1e-9 <= b <= ends[1] + 1e-9

    return Number(
        key="b",
        inside=("w", str(task.points.shape[1] + 1)),
        answer=task.answer("b"),
        value=plane.b + 0.0,
        marks=1.5,
        ask="the bias b",
        rule=bias_rule(task, bool(system and system.augmented)),
        why=why if system else None,
        allows=allows,
    )


def bias_rule(task: Task, augmented: bool) -> Reason:
    if augmented:
        return say("$b$ is the last part of $Σα_i S_i$")
    weights = "α_j y_j" if task.classes else "β_j"
    sums = math("w·x" if task.kernel.is_linear else f"Σ{weights} K(x_j, x)")
    if task.classes:
        return say("$b = y − #$ at a point on the margin", sums)
    return say("$b = y ± ε − #$ at a point on the tube's edge", sums)


def margin(task: Task, length: float, width: float) -> Number:
    return Number(
        key="margin",
        answer=task.answer("margin"),
        value=width,
        least=0,
        ask="the margin",
        rule=math("margin = #/{‖w‖}", 1 if task.half else 2),
        why=lambda: arithmetic.margin(task.half, length) if length else say("$w = 0$"),
    )


def slack(task: Task, values: Floats, short: Floats) -> Numbers:
    def why(row: int) -> Reason:
        name, f = math("ξ(#)", task.label(row)), neat(values[row])
        if task.classes:
            inside = math("1 − #·#", task.signs[row], f)
        else:
            inside = math("|# − #| − #", neat(task.space.data.values[row]), f, neat(task.epsilon))
        return chain(name, math("max(0, #)", inside), neat_result(short[row]))

    return Numbers(
        key="slack",
        value=short,
        axes=(task.space.rows,),
        ask="each point's slack ξ",
        rule=math("ξ = max(0, 1 − y·f(x))" if task.classes else "ξ = max(0, |y − f(x)| − ε)"),
        why=why,
    )


def objective(task: Task, length: float, short: Floats) -> Number:
    value = length**2 / 2 + task.bands.c * short.sum()

    def why() -> Reason:
        terms = [neat(x) for x in short[short != 0][:13]]
        added = total(terms) if 0 < len(terms) < 13 else neat(short.sum())
        added = math("(#)", added) if 1 < len(terms) < 13 else added
        worked = math("{#}/2 + #·#", neat(length**2), neat(task.bands.c), added)
        return chain(math("{‖w‖^2}/2 + C·Σξ"), worked, neat_result(value))

    return Number(
        key="objective",
        answer=task.answer("objective"),
        value=float(value),
        marks=0.5,
        ask="the objective, ‖w‖²/2 + C·Σξ",
        rule=math("{‖w‖^2}/2 + C·Σξ"),
        why=why,
    )


def unanswerable(task: Task) -> Iterator[Entry[Any]]:
    """What a worksheet asks for all the same, when the classes cannot be separated."""
    zeros, w = np.zeros(len(task.points)), np.zeros(task.points.shape[1])
    plane = task.plane(zeros, w, 0.0)
    yield _support(task, [])
    yield multipliers.entry(task, zeros)
    if task.kernel.is_linear:
        yield normal(task, zeros, w)
    yield bias(task, None, plane, (0, 0))
    yield margin(task, 0, 0)
