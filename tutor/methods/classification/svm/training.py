"""From the support vectors to f(x), as it is done by hand. Classification and regression share it.

The optimum is found numerically first. It says which points are support vectors; their multipliers,
w and b are then worked out again from the equations, in fractions.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tutor.problem.limits import LARGEST
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.linear import Fractions, rational, rationals
from tutor.working.sheet import Sheet

from . import entries, equations, multipliers, systems
from .conventions import conventions, meant
from .dual import Fit
from .shortcut import detour, why_not
from .systems import Plan, System, alike, biases, normal
from .task import Plane, Task

MOST_IN_TABLE = 8


class Trained(NamedTuple):
    """`values` is f at each point, and `length` is ‖w‖. `multipliers` are the standard ones.

    It is `rounded` if figures were carried, and `augmented` if the shortcut was used.
    """

    plane: Plane
    support: list[int]
    multipliers: dict[str, float]
    values: Floats
    length: float
    rounded: bool
    augmented: bool = False


def with_kernel_table(task: Task, sheet: Sheet) -> Task:
    if task.kernel.is_linear:
        return task
    if task.kernel.diagonal(np.vstack([task.points, task.space.queries])).max() > LARGEST**2:
        fix = "Add `scale: zscore`, or lower `degree` or `gamma`."
        raise Refusal("the kernel's values are too large to work with.", fix)
    with sheet.step("The kernel", line=task.line):
        if len(task.points) <= MOST_IN_TABLE:
            table = sheet.apply(kernel_values, task)
            task = task._replace(table=sheet.record(entries.kernel_table(task, table)))
        sheet.show(equations.kernel, task)
    return task


def train(task: Task, best: Fit, support: list[int], sheet: Sheet) -> Trained:
    """Work out f from these support vectors, which may be a student's and not the `best` ones."""
    table = None if task.table is None else task.table.tobytes()
    rows = sorted(support)
    plan = task.once((table, *rows), lambda: systems.plan(task, best, rows))
    fit, standard = plan.fit, plan.standard
    if standard is None:
        return _numerically(task, fit, support, sheet)
    ways = _ways(task, standard, plan, sheet)
    system, weights = _multipliers(task, ways, rows, [*plan.movable], sheet)
    named = _reported(task, standard.weights.astype(float), sheet)
    with sheet.step(entries.plane_title(task), line=task.line + 2):
        plane = _plane(task, fit, system, weights, sheet)
        sheet.show(equations.plane, task, system, plane)
        sheet.announce(equations.bias_ties(fit, plane))
    values, length = plane(task.points), _length(task, plane)
    return Trained(
        plane, support, named, values, length, not alike(task, best, values), system.augmented
    )


def _ways(task: Task, standard: System, plan: Plan, sheet: Sheet) -> list[System]:
    """The systems that give this hyperplane, the one to show first."""
    shortcut, works = plan.shortcut, plan.shortcut_works
    if shortcut is None:
        return [standard]
    if task.working == "augmented" and not works:
        detour(task, shortcut, standard, sheet)
        if sheet.record(multipliers.shortcut_kept()):
            return [shortcut]
    ways = [shortcut, standard] if works else [standard]
    ways = sheet.apply(sound_systems, task, ways[::-1] if task.working == "dual" else ways)
    if not works and not task.working:
        sheet.show(why_not, task, shortcut, standard)
    return ways


def _multipliers(
    task: Task, ways: list[System], support: list[int], movable: list[int], sheet: Sheet
) -> tuple[System, Fractions]:
    """The system whose convention the recorded multipliers follow, and the weights they give."""
    known = conventions(task, ways)
    if ways[0].augmented:
        with sheet.step("Append the bias input 1 to each support vector", line=task.line + 1):
            sheet.show(equations.vectors, task, ways[0])
    with sheet.step("Solve for the multipliers", line=task.line + 1):
        if ways[0].basis.rows and task.table is None:
            sheet.record(multipliers.products(task, ways[0]))
        written = sheet.record(multipliers.solved(task, known, support, movable))
        sheet.show(equations.system, task, ways[0], written)
    convention = meant(known, np.where(written == 0, np.nan, written))
    return convention.system, _kept(convention.system.weights, written * convention.signs)


def _plane(task: Task, fit: Fit, system: System, weights: Fractions, sheet: Sheet) -> Plane:
    scale, w = rational(sheet.apply(unit_scale, fit.w)), rationals([])
    floats = weights.astype(float)
    if task.kernel.is_linear:
        w = sheet.apply(normal, task, weights) * scale
        w = _kept(w, sheet.record(entries.normal(task, floats, w.astype(float), system.augmented)))
    plane = task.plane(floats, w.astype(float), 0.0)
    found = biases(task, system, weights, w / scale) * scale if system.basis.anchors else []
    b = sheet.apply(bias, found[0] if len(found) else fit.b)
    b = b * (abs(b) > 1e-12 * task.bands.unit)
    entry = entries.bias(
        task, system, replace(plane, b=b), fit.biases, np.array(found, dtype=float)
    )
    return replace(plane, b=sheet.record(entry))


def _length(task: Task, plane: Plane) -> float:
    if task.kernel.is_linear:
        return float(np.linalg.norm(plane.w))
    if task.is_hard and task.classes:
        return float(np.sqrt(np.abs(plane.weights).sum()))
    return float(np.sqrt(abs(plane.weights @ (plane(task.points) - plane.b))))


def _numerically(task: Task, fit: Fit, support: list[int], sheet: Sheet) -> Trained:
    plane = task.plane(fit.weights, fit.w, fit.b)
    with sheet.step("Solve for the multipliers", line=task.line + 1):
        sheet.record(multipliers.found(task, fit.weights))
        sheet.show(equations.numerical, task, fit)
    named = _reported(task, fit.weights, sheet)
    with sheet.step(entries.plane_title(task), line=task.line + 2):
        if task.kernel.is_linear:
            plane = replace(plane, w=sheet.record(entries.normal(task, fit.weights, fit.w)))
        plane = replace(plane, b=sheet.record(entries.bias(task, None, plane, fit.biases)))
        sheet.show(equations.plane, task, None, plane)
        sheet.announce(equations.bias_ties(fit, plane))
    if plane.b == fit.b and np.array_equal(plane.w, fit.w):
        return Trained(plane, support, named, fit.values, fit.length, rounded=False)
    length = _length(task, plane) if task.kernel.is_linear else fit.length
    return Trained(plane, support, named, plane(task.points), length, rounded=True)


def slacks(task: Task, best: Fit, trained: Trained, sheet: Sheet) -> Floats | None:
    """Each point's slack, and the objective that follows; None if no slack is allowed."""
    sheet.record(entries.values(task, trained.plane, trained.values))
    if task.is_hard:
        return None
    short = sheet.apply(slack, task, trained.values, best.room)
    short = sheet.record(entries.slack(task, trained.values, short))
    sheet.record(entries.objective(task, trained.length, short))
    return short


def _reported(task: Task, weights: Floats, sheet: Sheet) -> dict[str, float]:
    """JSON has the standard multipliers by name, whichever were shown."""
    names, rows = task.space.rows.names, np.flatnonzero(weights).tolist()
    named = {names[row]: float(weights[row] * task.signs[row]) for row in rows}
    if task.final:
        sheet.report(multipliers.key_of(task), named)
    return named


def _kept(exact: Fractions, written: Floats) -> Fractions:
    """The written values, each still an exact fraction if it came back as it went."""
    return np.where(exact.astype(float) == written, exact, rationals(written))


def kernel_values(task: Task) -> Floats:
    return task.kernel(task.points, task.points)


def sound_systems(task: Task, ways: list[System]) -> list[System]:
    """Only a system that gives the widest margin is used."""
    return ways


def unit_scale(w: Floats) -> float:
    """w and b are left at the scale where f is ±1 on the margin."""
    return 1.0


def slack(task: Task, values: Floats, room: float) -> Floats:
    short = task.bands.slack(values)
    return np.where(short > room, short, 0.0)


def bias(b: float) -> float:
    return float(b)
