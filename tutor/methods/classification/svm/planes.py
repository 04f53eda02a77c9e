"""A trained f(x): its values, and how it and its points are written."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from typing import Any

import numpy as np

from tutor.toolkit.plots import by_class, query_dots, ringed_as
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.figures import Dots
from tutor.working.formula import MOST_TERMS, Formula, Word, chain, joined, math, point, total
from tutor.working.linear import both_ways, combination, neat, neat_result, rationals, unabridged
from tutor.working.prose import Text, say
from tutor.working.ties import snap

from .kernels import Kernel

# Past this many significant figures, a float's digits are noise.
MOST_FIGURES = 14


@dataclass(frozen=True, eq=False, repr=False)
class Plane:
    """f(x) = w·x + b or, if `w` is empty, Σ weight·K(point, x) + b over the space's points.

    `unit` is the size of f's values, and `table` the kernel matrix if it has been written down.
    """

    space: Space
    kernel: Kernel
    weights: Floats
    w: Floats
    b: float
    unit: float = 1.0
    table: Floats | None = None
    rounded: bool = False

    @property
    def rows(self) -> list[int]:
        return np.flatnonzero(self.weights).tolist()

    @property
    def factors(self) -> Floats:
        """As f is written, it is the sum of these times its `terms`, and b."""
        return self.w if self.kernel.is_linear else self.weights[self.rows]

    def terms(self, points: Floats) -> Floats:
        """The features, or K(x, point) for each of `rows`: from the `table`, where it has them."""
        if self.kernel.is_linear or not self.rows:
            return points[:, : len(self.factors)]
        values = self.kernel(points, self.space.points[self.rows])
        if self.table is not None:
            asked, known = np.nonzero((points[:, None] == self.space.points).all(axis=2))
            values[asked] = self.table[known][:, self.rows]
        return values

    def __call__(self, points: Floats) -> Floats:
        if len(self.w):
            sums = self.kernel.listed(points) @ self.w
        elif self.table is not None:
            sums = self.terms(points) @ self.factors
        else:
            sums = self.kernel.sums(points, self.space.points[self.rows], self.factors)
        return snap(sums + self.b, 100 * (abs(self.b) + self.unit))

    @cached_property
    def figures(self) -> int:
        """How many significant figures f is printed with. With years for x, 3 would not do."""
        return 3 if len(self.factors) > MOST_TERMS else self._figures(self.factors, self.terms)

    def _figures(self, factors: Floats, terms: Callable[[Floats], Floats]) -> int:
        """Enough that, keyed in as printed, no point leaves its margin and no query its side."""
        points, queries, usual = self.space.points, self.space.queries, min(self.unit, 1) / 100
        near = np.abs(self(queries)) / 20
        at_queries = np.where(near > 0, np.minimum(near, usual), usual)
        allowed = np.append(np.full(len(points), usual), at_queries)
        sizes = np.abs(terms(np.vstack([points, queries])))
        for figures in range(3, MOST_FIGURES):
            *errors, in_b = (abs(x - float(f"{x:.{figures}g}")) for x in (*factors, self.b))
            if (sizes @ errors + in_b <= allowed).all():
                return figures
        return MOST_FIGURES

    def ends(self, value: Any) -> list[Formula]:
        """How the working of w or b ends. What was `rounded` on the way is no exact fraction."""
        links = both_ways(value, self.figures)
        return links[-1:] if self.rounded else links

    def written(self, value: Any) -> Formula:
        return neat(value, self.figures)

    def w_and_b(self) -> Text:
        return say("$w = #$ and $b = #$", self.written(self.w), self.written(self.b))

    def function(self, at: Sequence[Formula] = ()) -> Formula:
        """f(x) = 0.2x₁ + 0.4x₂ − 1.8, or with the formulas `at` in place of the features."""
        if self.kernel.is_linear:
            return math("f(x) = #", self._left_side(self.b, at))
        x = point(at) if at else math("x")
        terms = [(self.weights[r], math("K(#, #)", label(self.space, r), x)) for r in self.rows]
        if len(terms) >= MOST_TERMS:
            return math("f(x) = # + … + #", combination(terms[:2], "·"), neat(self.b))
        return math("f(x) = #", combination([*terms, (self.b, None)], "·", self.figures))

    def _left_side(self, constant: float, at: Sequence[Formula] = ()) -> Formula:
        def term(factor: float, name: Formula) -> Formula:
            if abs(factor) == 1:
                return name
            if at:
                return math("·#", name)
            return math(" #", name) if isinstance(name, Word) else name

        names = at or symbols(self.space.data.features)
        terms = [(factor, term(factor, name)) for factor, name in zip(self.w, names)]
        return sum_of([*terms, (constant, None)], "", self.figures)

    def boundary(self) -> Formula:
        """x₁ + 2x₂ = 9: in small whole numbers if there are such."""
        for scale in np.arange(1, 13) / self.w[np.flatnonzero(self.w)[0]]:
            w = self.w * scale
            if np.allclose(w, w.round(), rtol=1e-10, atol=0) and np.abs(w).max() <= 100:
                whole = replace(self, w=w.round(), b=self.b * scale, unit=abs(scale))
                return math("# = #", whole._left_side(0), whole.written(-whole.b + 0.0))
        return math("# = 0", self._left_side(self.b))

    def multiplied_out(self) -> Formula | None:
        """f(x) for a polynomial kernel, in powers of the features, if it has few terms."""
        kernel, space, count = self.kernel, self.space, self.space.points.shape[1]
        if kernel.name != "polynomial" or comb(count + kernel.degree, count) > MOST_TERMS:
            return None
        # The kernel's coordinates are the monomials, each times what it comes to at (1, 1, …).
        ones = kernel.listed(np.ones((1, count)))
        parts = kernel.listed(space.points[self.rows]) * ones * self.factors[:, None]
        factors = snap(parts.sum(axis=0), 100 * np.abs(parts).sum(axis=0))
        figures = self._figures(factors, lambda points: kernel.listed(points) / ones.clip(1e-300))
        factors[-1] = snap(factors[-1] + self.b, 100 * abs(self.b))
        powers = (_monomial(space, term) for term in kernel.terms(count))
        return math("f(x) = #", sum_of(zip(rationals(factors), powers), "", figures))

    def products(self, x: Floats) -> Formula:
        """f(x) without b: 1·2 + 0·(−2)"""
        pairs = zip(self.factors, self.terms(x[None])[0])
        terms = [math("(#)·#" if a < 0 else "#·#", self.written(a), neat(b)) for a, b in pairs]
        return total(terms) if terms else math("0")

    def worked(self, x: Floats, name: Formula | None = None) -> Formula:
        """f(2, −2) = 1·2 + 0·(−2) − 3 = −1"""
        name, b = name or joined(", ", [*map(unabridged, x)], most=4), self.written(abs(self.b))
        whole = math("# − #" if self.b < 0 else "# + #", self.products(x), b)
        return chain(math("f(#)", name), whole, neat_result(self(x[None])[0]))


def symbols(features: Sequence[str]) -> list[Formula]:
    """x₁ for x1; other names as they are."""

    def symbol(name: str) -> Formula:
        if re.fullmatch(r"[xz]\d+", name):
            return math(f"{name[0]}_{{{name[1:]}}}")
        return math(name) if re.fullmatch("[a-z]", name) else Word(name)

    return list(map(symbol, features))


def _monomial(space: Space, term: Sequence[int]) -> Formula | None:
    """x₁²x₂, or None for the constant."""
    names = symbols(space.data.features)
    used = [(name, term.count(n)) for n, name in enumerate(names) if n in term]
    powers = [math("#^#", name, power) if power > 1 else name for name, power in used]
    if any(isinstance(name, Word) for name, _ in used):
        return math(" #", joined("·", powers))
    return joined("", powers) if used else None


def sum_of(terms: Iterable[tuple[Any, Any]], times: str = "", figures: int = 3) -> Formula:
    """A linear combination, with the end of a long one left out."""
    kept = [term for term in terms if term[0]]
    if len(kept) <= MOST_TERMS:
        return combination(kept, times, figures)
    return math("# + …", combination(kept[:3], times))


def label(space: Space, row: int) -> Word:
    return space.label(row, int(space.data.labels[row]) if space.data.classes else None)


def labelled(space: Space, row: int) -> Formula:
    """P1 (4, 0), or the name alone where the coordinates would be long."""
    if space.points.shape[1] > 3:
        return label(space, row)
    return math("# (#)", label(space, row), joined(", ", [*map(unabridged, space.points[row])]))


def signed(y: float) -> Word:
    return Word("+1" if y > 0 else "−1")


def dots(space: Space, support: Sequence[int] = ()) -> list[Dots]:
    layers = ringed_as("support vector", by_class(space, support))
    return [*layers, *query_dots(space.queries[: space.own_queries])]
