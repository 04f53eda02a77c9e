"""The equations that a student solves once the support vectors are known, in exact fractions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.methods.classification.svm.dual.pivots import independent
from tutor.working.arrays import Floats
from tutor.working.linear import Fractions, rationals, solution

from .dual import Fit, shape_of
from .task import Task

# Past these, nobody would solve the equations by hand.
MOST_EQUATIONS = 8
MOST_SUPPORT = 40
MOST_FEATURES = 12


class Basis(NamedTuple):
    """`rows` each give an equation, and those that are `fixed` have α = C.

    b comes from the `anchors`, where f is at these `edges`. They are the rows, if there are any.
    """

    rows: list[int]
    fixed: list[int]
    fixed_weights: Floats
    anchors: list[int]
    edges: Floats

    @property
    def members(self) -> list[int]:
        return self.rows + self.fixed


class System(NamedTuple):
    """`gram` has the dot products of the basis's members with its rows.

    `bias_input` is what is appended to each vector, or None in the standard dual system, where b
    is the last unknown. `weights` has αy for every point.
    """

    basis: Basis
    bias_input: int | None
    gram: Fractions
    matrix: Fractions
    right: Fractions
    solved: Fractions
    weights: Fractions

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


def plan(task: Task, best: Fit, support: list[int]) -> Plan:
    true = best.support(task.bands)
    fit = best if support == true else task.optimum_of(support) or best
    basis = basis_of(task, fit, support)
    dual = standard(task, basis) if basis else None
    if dual is None or (fit is best and not _is_faithful(task, best, dual)):
        return Plan(fit)
    shortcut = augmented(task, dual.basis) if task.has_shortcut else None
    works = shortcut is not None and _agree(task, dual, shortcut)
    on_edge = np.flatnonzero(best.on_edge(task.bands)).tolist()
    return Plan(fit, dual, shortcut, works, on_edge if set(support) <= set(true) else [])


def shape(task: Task, rows: list[int]) -> Floats:
    """Coordinates for these rows in the kernel's space, to tell which depend on which."""
    coordinates = task.kernel.coordinates(task.points[rows])
    assert coordinates is not None
    return shape_of(coordinates, task.kernel.is_explicit(task.points.shape[1]))


def basis_of(task: Task, fit: Fit, support: list[int]) -> Basis | None:
    """The points to write equations for; None if the problem is too large for that.

    A hard margin also takes any other support vector whose equation does not follow from the rest.
    """
    sizes = np.abs(fit.weights)
    fixed = np.flatnonzero(sizes >= task.bands.c).tolist()
    free = np.flatnonzero((sizes > 0) & (sizes < task.bands.c)).tolist()
    if len(free) + len(fixed) > MOST_SUPPORT or task.points.shape[1] > MOST_FEATURES:
        return None
    spare = [row for row in support[:MOST_SUPPORT] if not sizes[row]]
    tried = free + (spare if task.is_hard and task.classes else [])
    rows = (
        sorted(tried[n] for n in independent(shape(task, tried), range(len(tried))))
        if tried
        else []
    )
    if len(rows) > MOST_EQUATIONS or not set(free) <= set(rows):
        return None
    on_edge = fit.on_edge(task.bands)
    anchors = rows or [row for row in support if on_edge[row]][:MOST_EQUATIONS]
    low, high, _ = task.bands.take(anchors)
    values = fit.values[anchors]
    edges = np.where(np.abs(values - low) <= np.abs(values - high), low, high)
    return Basis(rows, fixed, fit.weights[fixed], anchors, edges)


def gram(task: Task, rows: list[int], columns: list[int]) -> Fractions:
    if task.table is not None:
        return rationals(task.table[np.ix_(rows, columns)])
    if task.kernel.is_linear:
        return np.asarray(rationals(task.points[rows]) @ rationals(task.points[columns]).T)
    return rationals(task.kernel(task.points[rows], task.points[columns]))


def standard(task: Task, basis: Basis) -> System | None:
    """Σ αⱼyⱼ K(xⱼ, xᵢ) + b = yᵢ for each row, and Σ αⱼyⱼ = 0."""
    count, signs = len(basis.rows), rationals(task.signs[basis.rows])
    known, weights = rationals(basis.fixed_weights), np.zeros(len(task.points), dtype=object)
    weights[basis.fixed] = known
    if not count:
        nothing = rationals([])
        return System(basis, None, nothing, nothing, nothing, nothing, weights)
    products = gram(task, basis.members, basis.rows)
    matrix = rationals(np.block([[products[:count].T * signs, np.ones((count, 1))], [signs, 0]]))
    right = rationals(np.append(rationals(basis.edges) - known @ products[count:], -known.sum()))
    solved = solution(matrix, right)
    if solved is None:
        return None
    solved = np.append(
        without_dust(solved[:-1]), solved[-1] * (abs(solved[-1]) > 1e-12 * task.bands.unit)
    )
    weights[basis.rows] = solved[:-1] * signs
    return System(basis, None, products, matrix, right, solved, weights)


def augmented(task: Task, basis: Basis, bias_input: int = 1) -> System | None:
    """Σ αⱼ Sⱼ·Sᵢ = yᵢ for each row, where S is the point with the bias input appended."""
    matrix, right = gram(task, basis.rows, basis.rows) + bias_input, rationals(basis.edges)
    solved = solution(matrix, right)
    if solved is None:
        return None
    weights = np.zeros(len(task.points), dtype=object)
    weights[basis.rows] = solved = without_dust(solved)
    return System(basis, bias_input, matrix, matrix, right, solved, weights)


def without_dust(values: Fractions) -> Fractions:
    """Irrational data is rounded, which leaves 1e−17 where paper has 0."""
    return np.asarray(values * (np.abs(values) > np.abs(values).max() / 10**13), dtype=object)


def normal(task: Task, weights: Fractions) -> Fractions:
    """w = Σ αᵢyᵢxᵢ"""
    rows = np.flatnonzero(weights)
    w = rationals(weights[rows] @ rationals(task.points[rows]))
    sizes = np.abs(w.astype(float)) * np.abs(task.points).max(axis=0)
    return np.asarray(w * (sizes > 1e-13 * task.bands.unit), dtype=object)


def biases(task: Task, system: System, weights: Fractions, w: Fractions) -> Fractions:
    """b from each equation. They differ only after a slip, or rounding."""
    rows = system.basis.anchors
    if system.augmented:
        return rationals([weights.sum() * system.bias_input])
    if task.kernel.is_linear:
        sums = rationals(task.points[rows]) @ w
    else:
        used = np.flatnonzero(weights).tolist()
        sums = gram(task, rows, used) @ weights[used]
    return rationals(rationals(system.basis.edges) - sums)


def alike(task: Task, best: Fit, values: Floats) -> bool:
    return bool(np.abs(values - best.values).max() <= 1e-7 * task.bands.unit)


def _is_faithful(task: Task, best: Fit, system: System) -> bool:
    """Whether the equations give the optimum. Awkward numbers can cost them too many digits."""
    if task.table is not None and not np.array_equal(
        task.table, task.kernel(task.points, task.points)
    ):
        return True
    w = normal(task, system.weights) if task.kernel.is_linear else rationals([])
    b = biases(task, system, system.weights, w)[0] if system.basis.anchors else best.b
    plane = task.plane(system.weights.astype(float), w.astype(float), float(b))
    return alike(task, best, plane(task.points))


def _agree(task: Task, one: System, other: System) -> bool:
    """Whether two systems give the same hyperplane."""
    a, b = (normal(task, system.weights).astype(float) for system in (one, other))
    return bool(np.linalg.norm(a - b) <= 1e-9 * np.linalg.norm(a))
