"""The equations that a student solves once the support vectors are known, in exact fractions.

Many sets of multipliers are right: there are four ways to write them, and often a choice of values.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats
from tutor.working.formula import Word
from tutor.working.linear import Fractions, rationals, solution
from tutor.working.numbers import places_for
from tutor.working.prose import Text
from tutor.working.ties import snap

from .dual import FEW, Bands, Fit, Overlap, Progress, independent, optimum, scattered, shape_of
from .kernels import Kernel
from .planes import MOST_EQUATIONS, Plane, label

T = TypeVar("T")
# Past these, nobody would solve the equations by hand.
MOST_SUPPORT, MOST_FEATURES = 40, 12
# A student's rounded multiplier is taken to be the true one if it is this near.
NEAR = 0.02


class Task(NamedTuple):
    """One machine to train: two classes, or a regression.

    signs    y at each point, so that a weight is αy. In regression they are all 1.
    classes  The positive and the negative class; none in regression.
    working  `augmented` or `dual`, if the problem asks for one.
    across   The margin is this over ‖w‖: 2, or 1 if it is measured to one edge.
    final    Whether its results are the problem's answer, and not one pair's of several.
    table    The kernel matrix, if it has been written down.
    epsilon  How far the tube reaches, in regression.
    line     The line of the algorithm at which training starts.
    unmapped If the points were mapped, what gives f in the features that they had before.
    """

    space: Space
    kernel: Kernel
    bands: Bands
    signs: Floats
    classes: tuple[int, ...] = ()
    working: str = ""
    across: int = 2
    final: bool = True
    table: Floats | None = None
    epsilon: float = 0.0
    line: int = 1
    unmapped: Callable[[Plane], Text] | None = None

    @property
    def points(self) -> Floats:
        return self.space.points

    @property
    def is_hard(self) -> bool:
        return self.bands.c == np.inf

    @property
    def has_shortcut(self) -> bool:
        """Whether appending a bias input is a way that courses teach for such a problem."""
        return self.is_hard and self.kernel.is_linear and bool(self.classes)

    @property
    def letter(self) -> str:
        return "α" if self.classes else "β"

    def label(self, row: int) -> Word:
        return label(self.space, row)

    def keys(self, key: str) -> dict[str, Any]:
        """Where an entry is filed: under this key, and in the answer too if the task is `final`."""
        return {"key": key, "answer": key if self.final else ""}

    def plane(self, weights: Floats, w: Floats, b: float) -> Plane:
        return Plane(self.space, self.kernel, weights, w, b, self.bands.unit, self.table)

    def optimum(self, progress: Progress = lambda done, total: None) -> Fit | Overlap:
        return self.once("optimum", lambda: optimum(self.kernel, self.points, self.bands, progress))

    def optimum_of(self, rows: list[int]) -> Fit | None:
        """The optimum for these points alone, with a weight of 0 for every other."""
        bands, part = self.bands.take(rows), self.space._replace(points=self.points[rows])
        if not (np.isfinite(bands.low).any() and np.isfinite(bands.high).any()):
            return None
        if isinstance(fit := self._replace(space=part, bands=bands).optimum(), Overlap):
            return None
        weights = scattered(rows, fit.weights, len(self.points))
        return fit._replace(weights=weights, values=self.plane(weights, fit.w, fit.b)(self.points))

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, kept for this data: marking solves a small problem many times."""
        if len(self.points) > FEW:
            return work()
        content = self.bands.low.tobytes(), self.bands.high.tobytes(), self.points.tobytes()
        kept = _results(self.kernel, self.bands.c, *content)
        if key not in kept:
            kept[key] = work()
        found: T = kept[key]
        return found


@lru_cache(maxsize=64)
def _results(*problem: Hashable) -> dict[Hashable, Any]:
    return {}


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
    return [rows[n] for n in independent(_shape(task, rows), range(len(rows)))]


def _shape(task: Task, rows: list[int]) -> Floats:
    """Coordinates for these rows in the kernel's space, to tell which depend on which."""
    coordinates = task.kernel.coordinates(task.points[rows])
    assert coordinates is not None
    return shape_of(coordinates, task.kernel.is_explicit(task.points.shape[1]))


def products(task: Task, rows: list[int], columns: list[int]) -> Fractions:
    if task.table is not None:
        return rationals(task.table[np.ix_(rows, columns)])
    if task.kernel.is_linear:
        a, b = task.points[rows], task.points[columns].T
        return np.asarray(rationals(a) @ rationals(b) * (snap(a @ b, abs(a) @ abs(b)) != 0))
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
    if system.augmented or not basis.anchors:
        found = [weights.sum() * system.bias_input if system.augmented else basis.fit.b]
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


def _is_faithful(task: Task, best: Fit, system: System) -> bool:
    """Whether the equations give the optimum. Awkward numbers can cost them too many digits."""
    if task.table is not None and (task.table != task.kernel(task.points, task.points)).any():
        return True
    return is_optimal(task, best, plane_of(task, system)(task.points))


def _agree(task: Task, one: System, other: System) -> bool:
    """Whether two systems give the same hyperplane."""
    a, b = (normal(task, system.weights).astype(float) for system in (one, other))
    return bool(np.linalg.norm(a - b) <= 1e-9 * np.linalg.norm(a))


class Convention(NamedTuple):
    """A system's multipliers as one kind of course writes them: a weight is sign × multiplier."""

    system: System
    signs: Floats
    values: Floats


def conventions(task: Task, systems: Sequence[System]) -> list[Convention]:
    """The usual one first: augmented multipliers carry the class's sign, standard ones do not."""
    ways = [task.signs, np.ones(len(task.signs))]
    return [
        Convention(s, signs, s.weights.astype(float) * signs + 0.0)
        for s in systems
        for signs in (ways[::-1] if s.augmented else ways)
    ]


def as_written(known: Sequence[Convention], written: Floats) -> System:
    """The system of the convention that these multipliers are most like, with their weights."""
    given = np.where(written == 0, np.nan, written)
    system, signs, _ = max(known, key=lambda convention: _likeness(convention.values, given))
    return system._replace(weights=kept_exact(system.weights, written * signs))


def kept_exact(exact: Fractions, written: Floats) -> Fractions:
    """The written values, each still an exact fraction if it came back as it went."""
    return np.where(exact.astype(float) == written, exact, rationals(written))


def nearest(task: Task, known: Sequence[Convention], on_edge: list[int], given: Floats) -> Floats:
    """The right multipliers that are most like those given. A blank is NaN."""
    found = [convention.values for convention in known]
    count = int(np.count_nonzero(~np.isnan(given)))
    if _likeness(found[0], given) == (count, count) and _closeness(found[0], given)[0] == count:
        return found[0]
    if 0 < len(on_edge) <= MOST_SUPPORT:
        moves = task.once(("moves", *on_edge), lambda: _moves(task, on_edge))
        fitted = [_fitted(task, each, on_edge, moves, given) for each in known if moves.size]
        # The working explains the known sets, so another has to fit better than they do.
        least = min(count, 1 + max(_likeness(values, given)[0] for values in found))
        found += [values for values in fitted if _likeness(values, given)[0] >= least]
    likeness = [_likeness(values, given) for values in found]
    best = [values for values, like in zip(found, likeness) if like == max(likeness)]
    return best[0] if len(best) == 1 else max(best, key=lambda values: _closeness(values, given))


def _likeness(values: Floats, given: Floats) -> tuple[int, int]:
    room = np.maximum(NEAR * np.abs(values), 0.01 * (np.abs(values) > NEAR))
    near = np.abs(values - given) <= room
    return int(near.sum()), int((np.sign(values) == np.sign(given)).sum())


def _closeness(values: Floats, given: Floats) -> tuple[int, int]:
    """How many of the given numbers are these values rounded, and how many are them exactly."""
    there = ~np.isnan(given)
    units = 10.0 ** -np.array([places_for(number, 9) for number in given[there]])
    over = (np.abs(values) - np.abs(given))[there] / np.minimum(units, 0.01)
    return int(((over >= -0.5) & (over < 1)).sum()), int((np.abs(over) < 1e-6).sum())


def _moves(task: Task, rows: list[int]) -> Floats:
    """Weight may pass between points on the edges in any way that leaves w and Σαy as they are."""
    return _null(np.column_stack([_shape(task, rows), np.ones(len(rows))]).T)


def _fitted(
    task: Task, convention: Convention, rows: list[int], moves: Floats, given: Floats
) -> Floats:
    values, signs = convention.values.copy(), convention.signs[rows]
    start, wanted = values[rows] * signs, given[rows] * signs
    least, most = task.bands.limits(task.signs[rows] if task.classes else np.sign(start))
    if convention.system.augmented:
        least, most = np.full((2, len(rows)), [[-np.inf], [np.inf]])
    pinned, blank, room = np.full(len(rows), np.nan), np.isnan(wanted), 1e-11 * np.abs(start).max()
    for _ in rows:
        weights, free = start, moves
        for cells, aim in ((~np.isnan(pinned), pinned), (~blank, wanted), (blank, 0 * start)):
            weights, free = _closer(weights, free, cells, aim)
        excess = np.maximum(least - weights, weights - most)
        if excess.max() <= room:
            values[rows] = np.where(np.abs(weights) > room, weights, 0) * signs
            break
        pinned[excess.argmax()] = np.clip(weights, least, most)[excess.argmax()]
    return values


def _closer(weights: Floats, moves: Floats, cells: Bools, aim: Floats) -> tuple[Floats, Floats]:
    """Bring these cells as near to their aim as the moves allow; the moves left keep them there."""
    if not cells.any() or np.abs(moves[cells]).max(initial=0) < 1e-9:
        return weights, moves
    steps = np.linalg.lstsq(moves[cells], (aim - weights)[cells], rcond=1e-9)[0]
    return weights + moves @ steps, moves @ _null(moves[cells])


def _null(matrix: Floats) -> Floats:
    _, sizes, axes = np.linalg.svd(matrix)
    return np.asarray(axes[(sizes > 1e-9).sum() :].T)
