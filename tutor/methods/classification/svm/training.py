"""Training, as it is done by hand. Classification and regression share it.

The optimum is found numerically first, and says which points are support vectors. Their
multipliers, w and b are then worked out again in fractions, and every point is checked.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.limits import LARGEST
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.entries import Numbers, Points, Reason
from tutor.working.expressions import Expr, total
from tutor.working.formula import MOST_TERMS, Formula, given, math
from tutor.working.linear import in_fractions, unabridged
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .dual.bands import Fit
from .equations import System, basis_of, is_optimal, plan_for
from .hyperplane import find_plane
from .kernels import Kernel
from .multipliers import find_multipliers
from .planes import Plane, labelled, symbols
from .task import Task

MOST_IN_TABLE = 8
OBJECTIVE = "{‖w‖^2}/2 + C·Σξ"
# By whether there are classes, and whether the margin is hard.
_SUPPORT_VECTORS = {
    (True, True): "on the edges of the widest empty strip between the classes",
    (True, False): "with $y·f(x) ≤ 1$: on the margin, or past it",
    (False, True): "on the edges of the tube",
    (False, False): "on the edges of the tube, or outside it",
}


class Machine(NamedTuple):
    """`values` is f at each point, and `length` is ‖w‖. `multipliers` are the standard ones."""

    task: Task
    best: Fit
    support: list[int]
    system: System | None
    multipliers: dict[str, float]
    plane: Plane
    values: Floats
    length: float


def find_support(task: Task, best: Fit, sheet: Sheet) -> list[int]:
    """Every point on or past its edge. Fewer are right too, if they give the same f."""
    rows = best.support(task.bands)

    def supports(given: list[int]) -> bool:
        past = np.flatnonzero(task.bands.slack(best.values) > best.tolerance).tolist()
        fit = task.optimum_of(sorted(given)) if set(past) <= set(given) <= set(rows) else None
        if fit is None:
            return False
        # Fewer points may leave b a range, and then it is enough that the true b lies in it.
        b = min(max(best.b, fit.biases[0]), fit.biases[1])
        return bool(np.abs(fit.values - fit.b + b - best.values).max() <= 1e3 * best.tolerance)

    def why() -> Reason:
        names = listed([task.label(row) for row in rows]) if rows else "no point"
        return say(f"For the optimal $f$, ${task.words.test}$ at # and at no other point.", names)

    return sheet.record(support_entry(task, rows, why=why, allows=supports))


def support_entry(task: Task, rows: list[int], **fields: Any) -> Points:
    return Points(
        **task.keys("support_vectors"),
        value=rows,
        rows=task.space.rows,
        marks=2,
        ask="the support vectors",
        predict="Which points are the support vectors?" if task.has_shortcut else "",
        rule=say(f"They are the points {_SUPPORT_VECTORS[bool(task.classes), task.is_hard]}."),
        possible=lambda given: task.optimum_of(sorted(given)) is not None,
        **fields,
    )


def from_solver(view: View, task: Task, best: Fit, why: str) -> Iterator[Block]:
    """`why` they are not found by hand."""
    if not (rows := best.support(task.bands)):
        yield say("A level $f$ keeps every point inside the tube, so none is a support vector.")
        return
    where = task.words.edge if task.is_hard else f"{task.words.edge} or {task.words.beyond}"
    words = "The support vectors come from a numerical solver, as #. It finds # on #."
    yield say(words, why, counted(len(rows), "point"), where)
    yield from support_table(view, task, best, rows)


def support_table(view: View, task: Task, best: Fit, rows: list[int]) -> Iterator[Block]:
    shown = [rows[n] for n in view.sample(len(rows))]
    columns = [Column(), *map(Column, symbols(task.space.data.features)), Column(math("y"))]
    cells = [[task.label(r), *map(unabridged, task.points[r]), task.y(r)] for r in shown]
    yield Table(columns, cells, left_out=len(rows) - len(shown))
    basis = basis_of(task, best, rows)
    if basis and (spare := [task.label(row) for row in rows if row not in basis.members]):
        used = listed([task.label(row) for row in sorted(basis.members)] or ["none"])
        yield say("Not all are needed. Use #, and give # a multiplier of 0.", used, listed(spare))


def train(task: Task, best: Fit, support: list[int], sheet: Sheet) -> Machine:
    """Work out f from these support vectors, which may be a student's and not the `best` ones."""
    rows, written = sorted(support), None if task.table is None else task.table.tobytes()
    plan = task.cached((written, *rows), lambda: plan_for(task, best, rows))
    system, fit = find_multipliers(task, plan, rows, sheet), plan.fit
    # JSON has the standard multipliers by name, whichever were shown.
    alphas = (plan.standard or fit).weights.astype(float) * task.signs
    named = {task.space.rows.names[r]: float(alphas[r]) for r in np.flatnonzero(alphas).tolist()}
    if task.is_final:
        sheet.report(task.words.key, named)
    plane = find_plane(task, fit, system, sheet)
    if system is None and plane.b == fit.b and np.array_equal(plane.w, fit.w):
        values, length = fit.values, fit.length
    else:
        values = plane(task.points)
        length = _squared_length(task, plane, values) ** 0.5
    return Machine(task, best, support, system, named, plane, values, length)


def _squared_length(task: Task, plane: Plane, values: Floats) -> float:
    """‖w‖², by the formula that the working shows."""
    if task.kernel.is_linear:
        return float(plane.w @ plane.w)
    if task.is_hard and task.classes:
        return float(np.abs(plane.weights).sum())
    return float(abs(plane.weights @ (values - plane.b)))


def with_kernel_table(task: Task, sheet: Sheet) -> Task:
    kernel, points = task.kernel, task.points
    if kernel.is_linear:
        return task
    if kernel.diagonal(np.vstack([points, task.space.queries])).max() > LARGEST**2:
        fix = "Add `scale: zscore`, or lower `degree` or `gamma`."
        raise Refusal("the kernel's values are too large to work with.", fix)

    def why(a: int, b: int) -> Formula:
        return kernel.worked(task.label(a), task.label(b), points[a], points[b])

    with sheet.step("The kernel", line=task.line):
        if len(points) <= MOST_IN_TABLE:
            # The RBF kernel is always 1 on the diagonal.
            asked = np.tri(len(points), k=-1 if kernel.name == "rbf" else 0, dtype=bool)
            entry = Numbers(
                key="kernel",
                value=sheet.apply(Kernel.__call__, kernel, points, points),
                axes=(task.space.rows, task.space.rows),
                mirrored=True,
                asked=asked,
                ask="the kernel's value for each pair of points",
                rule=kernel.rule,
                why=why,
            )
            task = task._replace(table=sheet.record(entry))
        sheet.show(_kernel_shown, task, why)
    return task


def _kernel_shown(view: View, task: Task, why: Callable[[int, int], Formula]) -> Iterator[Block]:
    name, shown = task.kernel.name.replace("rbf", "RBF"), view.sample(len(task.points))
    yield say("The # kernel takes the place of every dot product.", name)
    pairs = [(a, b) for a in shown for b in shown if a < b or (a == b and name != "RBF")]
    pairs = pairs if view.full and task.table is not None else pairs[:2]
    yield lines(task.kernel.rule, *(why(*pair) for pair in pairs))
    if task.table is not None:
        labels = [task.label(row) for row in range(len(task.points))]
        rows = [[label, *map(unabridged, row)] for label, row in zip(labels, task.table)]
        yield Table([Column(math("K")), *map(Column, labels)], rows, uniform=True)


def soft_aim(task: Task, how_far: str) -> Text:
    words = f"Make ${OBJECTIVE}$ as small as it can be, with $C = #$. A point's slack $ξ$ is how "
    return say(f"{words}far {how_far}.", given(task.bands.c))


def check(
    machine: Machine,
    sheet: Sheet,
    slacks: Callable[[Machine, Sheet], Quantity],
    columns: Callable[[Machine, list[Field]], list[Field]],
    conditions: Callable[[Machine], Text],
) -> None:
    """f at every point, any `slacks` and the objective, and then the KKT `conditions`.

    `columns` gives the table's own columns, with the slack's among them.
    """
    task, plane, values = machine.task, machine.plane, machine.values
    f = Numbers(
        key="values",
        value=values,
        axes=(task.space.rows,),
        marks=0,
        exact=True,
        ask="the value of f(x) at each point",
        why=lambda row: plane.worked(task.points[row], task.label(row)),
    )
    sheet.record(f)
    xi = None if task.is_hard else slacks(machine, sheet)
    sheet.show(_points_shown, machine, f, xi, columns)
    if xi:
        objective(task, machine.length, xi, sheet)
    sheet.show(_optimal, machine, conditions)


def _points_shown(
    view: View, machine: Machine, f: Numbers, xi: Quantity | None, columns: Callable[..., Any]
) -> Iterator[Block]:
    task, size = machine.task, len(f.value)
    on_edge = np.flatnonzero(machine.best.on_edge(task.bands))[:6]
    shown = view.sample(size, on_edge)
    # The one that is worked has some slack, if any has.
    shown = shown if view.full or not xi else sorted(shown, key=lambda row: not xi.value[row])
    yield view.worked(f, shown, 1)
    if xi:
        yield view.worked(xi.entry, shown, 1)
    point = field("Point", partial(labelled, task.space))
    yield table(view, size, point, *columns(machine, xi.fields() if xi else []), decisive=on_edge)


def slack(sheet: Sheet, formula: Expr, mistakes: list[Mistake]) -> Quantity:
    ask = "each point's slack ξ"
    return work(sheet, "ξ", formula, key="slack", ask=ask, mistakes=mistakes, stages=[0], few=0)


def objective(task: Task, length: float, xi: Quantity, sheet: Sheet) -> None:
    squared, c = in_fractions("‖w‖^2", length**2), in_fractions("C", task.bands.c)
    paid = total(in_fractions("ξ", xi.value, *xi.dims), xi.dims[0], where=xi)
    if not 0 < np.count_nonzero(xi.value) <= MOST_TERMS:
        paid = in_fractions("Σξ", paid.value)
    found = work(
        sheet,
        "objective",
        squared / 2 + c * paid,
        **task.keys("objective"),
        name=OBJECTIVE,
        stages=[0],
        ask="the objective, ‖w‖²/2 + C·Σξ",
        marks=0.5,
        few=0,
    )
    sheet.show(found.lines, rule=False)


def _optimal(view: View, machine: Machine, conditions: Callable[[Machine], Text]) -> Iterator[Text]:
    """`dual.optimum` has checked the conditions."""
    if not is_optimal(machine.task, machine.best, machine.values):
        yield say("Rounding has shifted these figures. What follows is true of the exact ones.")
    yield say("# The KKT conditions hold, so this is the optimum.", conditions(machine))


def answer_lines(view: View, machine: Machine) -> Iterator[Text]:
    task, plane, rows = machine.task, machine.plane, machine.support
    if len(rows) > view.rows:
        yield say("There are #.", counted(len(rows), "support vector"))
    elif rows:
        names = listed([task.label(row) for row in rows], most=view.rows)
        words = "The support vectors are #." if len(rows) > 1 else "The support vector is #."
        yield say(words, names)
    yield say("#.", plane.w_and_b() if task.kernel.is_linear else plane.function())
    if task.in_original_features:
        yield task.in_original_features(plane)
    if task.space.scale != "none":
        yield say("This $f$ is for the scaled features, so scale a new point first.")
