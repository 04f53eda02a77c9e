"""The equations that a student solves once the support vectors are known, in exact fractions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.toolkit.method import Slip
from tutor.working.arrays import Floats
from tutor.working.linear import (
    Fractions,
    rationals,
    solution,
)
from tutor.working.ties import snap

from .dual.bands import Fit
from .dual.pivoting import independent, shape_of
from .planes import Plane
from .task import Task

# Past these, nobody would solve the equations by hand.
MOST_EQUATIONS, MOST_SUPPORT, MOST_FEATURES = 8, 40, 12


class Basis(NamedTuple):
    """In this `fit`, `rows` each give an equation, and those that are `fixed` have α = C.

    b comes from the `anchors`, where f is at these `edges`. They are the rows, if there are any.
    """

    fit: Fit
    rows: list[int]
    fixed: list[int]
    anchors: list[int]
    edges: Floats

    @property
    def members(self) -> list[int]:
        return self.rows + self.fixed


class System(NamedTuple):
    """The equations for a basis, and the `weights` αy that they give to every point.

    `bias_input` is what is appended to each vector, or None in the standard dual system, where b
    is the last unknown.
    """

    basis: Basis
    matrix: Fractions
    right: Fractions
    weights: Fractions
    bias_input: int | None = None

    @property
    def augmented(self) -> bool:
        return self.bias_input is not None


class Plan(NamedTuple):
    """What follows from a choice of support vectors. With no `standard` system, `fit` is all.

    Weight may pass between the `movable` points.
    """

    fit: Fit
    standard: System | None = None
    shortcut: System | None = None
    shortcut_works: bool = False
    movable: Sequence[int] = ()


def plan_for(task: Task, best: Fit, support: list[int]) -> Plan:
    """The `support` vectors may be a student's, and then the fit is the best that they allow."""
    true = best.support(task.bands)
    fit = best if support == true else task.optimum_of(support) or best
    basis = basis_of(task, fit, support)
    dual = standard(task, basis) if basis else None
    if dual is None or (fit is best and not _gives_optimum(task, best, dual)):
        return Plan(fit)
    shortcut = augmented(task, dual.basis) if task.has_shortcut else None
    works = shortcut is not None and _agree(task, dual, shortcut)
    on_edge = np.flatnonzero(best.on_edge(task.bands)).tolist()
    return Plan(fit, dual, shortcut, works, on_edge if set(support) <= set(true) else [])


def basis_of(task: Task, fit: Fit, support: list[int]) -> Basis | None:
    """The points to write equations for; None if the problem is too large for that.

    A hard margin also takes any other support vector whose equation does not follow from the rest.
    """
    sizes = np.abs(fit.weights)
    fixed = np.flatnonzero(sizes >= task.bands.c).tolist()
    free = task.bands.free_rows(fit.weights).tolist()
    if len(free) + len(fixed) > MOST_SUPPORT or task.points.shape[1] > MOST_FEATURES:
        return None
    spare = [row for row in support[:MOST_SUPPORT] if not sizes[row]]
    tried = free + (spare if task.is_hard and task.classes else [])
    rows = sorted(independent_rows(task, tried)) if tried else []
    if len(rows) > MOST_EQUATIONS or not set(free) <= set(rows):
        return None
    on_edge = fit.on_edge(task.bands)
    anchors = rows or [row for row in support if on_edge[row]][:MOST_EQUATIONS]
    (low, high, _), values = task.bands.take(anchors), fit.values[anchors]
    edges = np.where(np.abs(values - low) <= np.abs(values - high), low, high)
    return Basis(fit, rows, fixed, anchors, edges)


def independent_rows(task: Task, rows: list[int]) -> list[int]:
    """Those whose f(x) is not fixed by that of the rows before them."""
    return [rows[n] for n in independent(shape_of_rows(task, rows), range(len(rows)))]


def shape_of_rows(task: Task, rows: list[int]) -> Floats:
    """Coordinates for these rows in the kernel's space, to tell which depend on which."""
    coordinates = task.kernel.coordinates(task.points[rows])
    assert coordinates is not None
    return shape_of(coordinates, task.kernel.is_explicit(task.points.shape[1]))


def products(task: Task, rows: list[int], columns: list[int]) -> Fractions:
    """The kernel's values: those that were written down, if any were."""
    if task.table is not None:
        return rationals(task.table[np.ix_(rows, columns)])
    if task.kernel.is_linear:
        a, b = task.points[rows], task.points[columns].T
        # Irrational data is rounded, so a product that is 0 on paper is made so.
        is_not_0 = snap(a @ b, abs(a) @ abs(b)) != 0
        return np.asarray(rationals(a) @ rationals(b) * is_not_0)
    return rationals(task.kernel(task.points[rows], task.points[columns]))


def standard(task: Task, basis: Basis) -> System | None:
    """Σ αⱼyⱼ K(xⱼ, xᵢ) + b = yᵢ for each row, and Σ αⱼyⱼ = 0."""
    count, signs = len(basis.rows), rationals(task.signs[basis.rows])
    weights = np.zeros(len(task.points), dtype=object)
    weights[basis.fixed] = known = rationals(basis.fit.weights[basis.fixed])
    if not count:
        return System(basis, rationals([]), rationals([]), weights)
    table = products(task, basis.members, basis.rows)
    matrix = rationals(np.block([[table[:count].T * signs, np.ones((count, 1))], [signs, 0]]))
    right = rationals(np.append(rationals(basis.edges) - known @ table[count:], -known.sum()))
    if (solved := solution(matrix, right)) is None:
        return None
    weights[basis.rows] = _without_residue(solved[:-1]) * signs
    return System(basis, matrix, right, weights)


def augmented(task: Task, basis: Basis, bias_input: int = 1) -> System | None:
    """Σ αⱼ Sⱼ·Sᵢ = yᵢ for each row, where S is the point with the bias input appended."""
    matrix, right = products(task, basis.rows, basis.rows) + bias_input, rationals(basis.edges)
    if (solved := solution(matrix, right)) is None:
        return None
    weights = np.zeros(len(task.points), dtype=object)
    weights[basis.rows] = _without_residue(solved)
    return System(basis, matrix, right, weights, bias_input)


def _without_residue(values: Fractions) -> Fractions:
    """Irrational data is rounded, which leaves 1e−17 where paper has 0."""
    return np.asarray(values * (np.abs(values) > np.abs(values).max() / 10**13), dtype=object)


def normal(task: Task, weights: Fractions) -> Fractions:
    """w = Σ αᵢyᵢxᵢ. With a kernel it is not written out."""
    if not task.kernel.is_linear:
        return rationals([])
    rows = np.flatnonzero(weights)
    w = rationals(weights[rows] @ rationals(task.points[rows]))
    sizes = np.abs(w.astype(float)) * np.abs(task.points).max(axis=0)
    return np.asarray(w * (sizes > 1e-13 * task.bands.unit), dtype=object)


def biases(task: Task, system: System, w: Fractions) -> Floats:
    """b from each equation. They differ only after a slip, or rounding."""
    basis, weights, used = system.basis, system.weights, np.flatnonzero(system.weights).tolist()
    if system.augmented:
        found = [weights.sum() * system.bias_input]
    elif not basis.anchors:
        found = [basis.fit.b]
    elif task.kernel.is_linear:
        found = rationals(basis.edges) - rationals(task.points[basis.anchors]) @ w
    else:
        found = rationals(basis.edges) - products(task, basis.anchors, used) @ weights[used]
    return snap(np.array(found, dtype=float), 100 * task.bands.unit)


def plane_of(task: Task, system: System) -> Plane:
    w = normal(task, system.weights)
    return task.plane(system.weights.astype(float), w.astype(float), biases(task, system, w)[0])


def is_optimal(task: Task, best: Fit, values: Floats) -> bool:
    return bool(np.abs(values - best.values).max() <= 1e-7 * task.bands.unit)


def _gives_optimum(task: Task, best: Fit, system: System) -> bool:
    """Whether the equations give the optimum. Awkward numbers can cost them too many digits."""
    if task.table is not None and (task.table != task.kernel(task.points, task.points)).any():
        return True
    return is_optimal(task, best, plane_of(task, system)(task.points))


def _agree(task: Task, one: System, other: System) -> bool:
    """Whether two systems give the same hyperplane."""
    a, b = (normal(task, system.weights).astype(float) for system in (one, other))
    return bool(np.linalg.norm(a - b) <= 1e-9 * np.linalg.norm(a))


def kept_exact(exact: Fractions, written: Floats) -> Fractions:
    """The written values, each still an exact fraction if it came back as it went."""
    return np.where(exact.astype(float) == written, exact, rationals(written))


SIGN_OF_B = Slip(
    "sign of b",
    "That is −b. In w·x + b = 0, the line x₁ = 3 has w = (1, 0) and b = −3.",
    biases,
    lambda *args: -biases(*args),
)
