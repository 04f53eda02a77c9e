"""An SVM's formulas with the numbers put in, for the working, the hints and the marker alike."""

import re
from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.formula import MOST_TERMS, Formula, Word, chain, joined, math, result, total
from tutor.working.linear import both_ways, combination, is_tidy, neat, neat_result, rationals
from tutor.working.prose import Text, say
from tutor.working.ties import snap

from .kernels import Kernel
from .systems import System
from .task import Plane, Task


def symbols(features: Sequence[str]) -> list[Formula]:
    """x₁ for x1; other names as they are."""
    return [
        math(f"{name[0]}_{name[1:]}" if name[1:] else name)
        if re.fullmatch(r"[xz]\d+|[a-z]", name)
        else Word(name)
        for name in features
    ]


def signed(y: float) -> Word:
    return Word("+1" if y > 0 else "−1")


def vector(n: int) -> Formula:
    return math("S_#", n + 1)


def vectors(task: Task, system: System) -> Floats:
    """S₁, S₂, …, each with its bias input if it has one."""
    points = task.points[system.basis.members]
    return np.column_stack([points, np.ones(len(points))]) if system.augmented else points


def unknown(task: Task, n: int) -> Formula:
    return math(f"{task.letter}_#", n + 1)


def unknowns(task: Task, system: System) -> list[Formula]:
    multipliers = [unknown(task, n) for n in range(len(system.basis.rows))]
    return multipliers if system.augmented else [*multipliers, math("b")]


def hyperplane_noun(task: Task) -> str:
    """What a hyperplane is called in this many dimensions."""
    return {1: "point", 2: "line", 3: "plane"}.get(len(task.names), "hyperplane")


def product_name(kernel: Kernel, a: Any, b: Any) -> Formula:
    return math("#·#" if kernel.is_linear else "K(#, #)", a, b)


def product(kernel: Kernel, a: Formula, b: Formula, x: Floats, z: Floats) -> Formula:
    """S₁·S₂ = 2·2 + 1·(−1) = 3"""
    value = kernel(x[None], z[None]).item()
    return chain(product_name(kernel, a, b), *kernel.stages(x, z), neat(value))


def sum_of(terms: Sequence[tuple[Any, Any]], times: str = "") -> Formula:
    """A linear combination, with the middle of a long one left out."""
    terms = [term for term in terms if term[0]]
    if len(terms) <= MOST_TERMS:
        return combination(terms, times)
    return math("# + …", combination(terms[:3], times))


def left_side(task: Task, w: Floats, b: float = 0.0) -> Formula:
    """0.2x₁ + 0.4x₂ − 1.8"""
    terms = [
        (factor, math(" #", name) if isinstance(name, Word) and abs(factor) != 1 else name)
        for factor, name in zip(w, task.names)
    ]
    return sum_of([*terms, (b, None)])


def function(task: Task, plane: Plane) -> Formula:
    """f(x), with its numbers."""
    if task.kernel.is_linear:
        return math("f(x) = #", left_side(task, plane.w, plane.b))
    terms = [(plane.weights[r], math("K(#, x)", task.label(r))) for r in plane.rows]
    if len(terms) >= MOST_TERMS:
        return math("f(x) = # + … + #", combination(terms[:2], "·"), neat(plane.b))
    return math("f(x) = #", combination([*terms, (plane.b, None)], "·"))


def multiplied_out(task: Task, plane: Plane) -> Formula | None:
    """f(x) for a polynomial kernel, in powers of the features, if it has few terms."""
    kernel, count = task.kernel, len(task.names)
    if kernel.name != "polynomial" or comb(count + kernel.degree, count) > MOST_TERMS:
        return None
    # The kernel's coordinates are the monomials, each times what it comes to at (1, 1, …).
    parts = kernel.listed(task.points[plane.rows]) * kernel.listed(np.ones((1, count)))
    parts = parts * plane.weights[plane.rows, None]
    factors = rationals(snap(parts.sum(axis=0), 100 * np.abs(parts).sum(axis=0)))
    powers = [_monomial(task, term) for term in kernel.terms(count)]
    terms = [*zip(factors[:-1], powers), (factors[-1] + plane.b, None)]
    return math("f(x) = #", sum_of(terms))


def _monomial(task: Task, term: Sequence[int]) -> Formula:
    """x₁²x₂"""
    used = [(name, term.count(n)) for n, name in enumerate(task.names) if n in term]
    powers = [math("#^#", name, power) if power > 1 else name for name, power in used]
    has_words = any(isinstance(name, Word) for name, _ in used)
    return math(" #", joined("·", powers)) if has_words else joined("", powers)


def boundary(task: Task, plane: Plane) -> Formula:
    """x₁ + 2x₂ = 9: in small whole numbers if there are such."""
    first = plane.w[np.flatnonzero(plane.w)[0]]
    scaled = np.append(plane.w, plane.b) / first
    for factor in range(1, 13):
        w = scaled[:-1] * factor
        if np.allclose(w, w.round(), rtol=1e-10, atol=0) and np.abs(w).max() <= 100:
            return math("# = #", left_side(task, w.round()), neat(-scaled[-1] * factor + 0.0))
    return math("# = 0", left_side(task, plane.w, plane.b))


def products(plane: Plane, x: Floats) -> Formula:
    """f(x) without b: 1·2 + 0·(−2)"""
    if plane.kernel.is_linear:
        pairs = zip(plane.w, x)
    else:
        values = plane.kernel_values(x[None])[0] if plane.rows else np.empty(0)
        pairs = zip(plane.weights[plane.rows], values)
    terms = [math("(#)·#" if a < 0 else "#·#", neat(a), neat(b)) for a, b in pairs]
    return total(terms) if terms else math("0")


def value(plane: Plane, x: Floats, name: Formula | None = None) -> Formula:
    """f(2, −2) = 1·2 + 0·(−2) − 3 = −1"""
    name = name or joined(", ", [neat(part) for part in x], most=4)
    whole = math("# − #" if plane.b < 0 else "# + #", products(plane, x), neat(abs(plane.b)))
    return chain(math("f(#)", name), whole, neat_result(plane(x[None])[0]))


def weighted_sum(task: Task, weights: Floats, rows: Sequence[int], bias: int | None) -> Formula:
    """−3.25·(2, 1, 1) + 3.5·(4, 0, 1)"""
    extra, short = [] if bias is None else [bias], len(task.names) <= 4 or bias is not None
    vectors = [
        neat(np.append(task.points[r], extra)) if short else task.label(r)
        for r in rows[: MOST_TERMS + 1]
    ]
    return sum_of(list(zip(weights[list(rows)], vectors)), "·")


def normal(task: Task, weights: Floats, w: Floats) -> Formula:
    terms = weighted_sum(task, weights, np.flatnonzero(weights).tolist(), None)
    return chain(math("w"), terms, *both_ways(w))


def bias(task: Task, system: System, plane: Plane) -> Formula:
    """b as the sum of the augmented multipliers, or from the first point on an edge."""
    if system.augmented:
        terms = total([neat(plane.weights[row]) for row in plane.rows])
        return chain(math("b"), terms, *both_ways(plane.b))
    worked = _from_edge(task, plane, system.basis.anchors[0], system.basis.edges[0])
    return chain(math("b"), worked, *both_ways(plane.b))


def bounds(task: Task, system: System, plane: Plane) -> list[Text]:
    """With no point on an edge, the two points that leave b the least room."""
    sums, found = plane(task.points) - plane.b, []
    least, most = task.bands.allowed(system.weights.astype(float))
    for sign, edges, tightest in (("≥", least, np.argmax), ("≤", most, np.argmin)):
        row = int(tightest(edges - sums))
        bound = snap(edges[row] - sums[row], 100 * task.bands.unit)
        worked = chain(_from_edge(task, plane, row, edges[row]), neat_result(bound))
        found.append(say(f"# needs $b {sign} #$", task.label(row), worked))
    return found


def _from_edge(task: Task, plane: Plane, row: int, edge: float) -> Formula:
    """The b that would put this point on this edge."""
    height = neat(edge) if task.classes else tube_edge(task, row, edge)
    return math("# − (#)", height, products(plane, task.points[row]))


def tube_edge(task: Task, row: int, edge: float) -> Formula:
    """y + ε or y − ε"""
    y = task.space.data.values[row]
    return math("# − #" if edge < y else "# + #", y, task.epsilon)


def length(task: Task, plane: Plane, size: float) -> Formula:
    """‖w‖, from w or, with a kernel, from the multipliers."""
    root = math("√#", neat(size**2))
    if len(plane.w) == 1 and task.kernel.is_linear:
        return chain(math("‖w‖"), math("|#|", neat(plane.w)), neat_result(size))
    if task.kernel.is_linear:
        squares = total([math("#^2", neat(v)) for v in plane.w])
        return chain(math("‖w‖"), math("√{#}", squares), root, neat_result(size))
    if task.is_hard and task.classes:
        terms = joined(" + ", [neat(abs(plane.weights[row])) for row in plane.rows[:200]])
        short = [math("√{#}", terms)] if len(plane.rows) <= MOST_TERMS else []
        return chain(math("‖w‖"), math("√{Σα_i}"), *short, root, neat_result(size))
    return chain(math("‖w‖"), math("√{ΣΣα_i α_j y_i y_j K(x_i, x_j)}"), root, neat_result(size))


def margin(half: bool, size: float) -> Formula:
    top = 1 if half else 2
    stages = math("#/{‖w‖}", top), math("#/#", top, _divisor(size))
    return chain(math("margin"), *stages, result(top / size))


def _divisor(size: float) -> Formula:
    return neat(size) if is_tidy(size) or not is_tidy(size**2) else math("√#", neat(size**2))
