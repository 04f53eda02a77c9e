"""The kernels: their values, their arithmetic written out, and coordinates that give them."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.distances import dot, squared_gaps
from tutor.toolkit.metrics import squared_euclidean
from tutor.working.arrays import Floats
from tutor.working.formula import Formula, linear, math

# What is left of the kernel matrix below this share of its diagonal is rounding.
NEGLIGIBLE = 1e-14
BLOCK = 1_000_000
# With more coordinates than this, the kernel matrix is the quicker thing to work on.
MOST_RANK = 170


class Kernel(NamedTuple):
    name: str = "linear"
    gamma: float = 1.0
    coef0: float = 1.0
    degree: int = 2

    @property
    def is_linear(self) -> bool:
        return self.name == "linear"

    def __call__(self, a: Floats, b: Floats) -> Floats:
        """The table of K(aᵢ, bⱼ)."""
        if self.name == "rbf":
            table = squared_euclidean(a, b)
            table *= -self.gamma
            # Values below exp(−300) become 0: arithmetic on still smaller ones is very slow.
            np.exp(np.maximum(table, -300, out=table), out=table)
            table -= np.exp(-300)
            return table
        return self.of_dot(a @ b.T)

    def of_dot(self, product: Floats) -> Floats:
        return product if self.is_linear else (self.gamma * product + self.coef0) ** self.degree

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points)) if self.name == "rbf" else self.of_dot((points**2).sum(axis=1))

    def sums(self, points: Floats, centres: Floats, weights: Floats) -> Floats:
        """Σ weightⱼ K(centreⱼ, x) at each point, a block at a time."""
        if not len(centres) or not len(points):
            return np.zeros(len(points))
        blocks = np.array_split(points, min(len(points), len(points) * len(centres) // BLOCK + 1))
        return np.concatenate([self(block, centres) @ weights for block in blocks])

    def coordinates(self, points: Floats, most: int | None = None) -> Floats | None:
        """Rows whose dot products are the kernel's values; None if `most` columns are too few.

        Unless they can be listed, they come from Cholesky's method, largest pivot first.
        """
        if self.is_linear:
            return points if most is None or points.shape[1] <= most else None
        if self.is_explicit(points.shape[1]):
            return self.listed(points)
        left = self.diagonal(points)
        floor = NEGLIGIBLE * left
        columns = np.zeros((min(most or len(points), len(points)), len(points)))
        for n in range(len(columns) + 1):
            row = int(np.where(left > floor * (n + 1), left, 0).argmax())
            if left[row] <= floor[row] * (n + 1):
                return columns[: max(n, 1)].T
            if n < len(columns):
                column = self(points[[row]], points)[0] - columns[:n, row] @ columns[:n]
                columns[n] = column / np.sqrt(left[row])
                left = left - columns[n] ** 2
                left[row] = 0
        return None

    def is_explicit(self, features: int) -> bool:
        """Whether the kernel's space has few enough coordinates to list."""
        few = self.name == "polynomial" and comb(features + self.degree, features) <= MOST_RANK
        return few or self.is_linear

    def listed(self, points: Floats) -> Floats:
        """The terms of (γ x·z + r)ᵖ. The kernel matrix would lose the small ones."""
        if self.is_linear:
            return points
        base = np.column_stack([points * self.gamma**0.5, np.full(len(points), self.coef0**0.5)])
        columns = []
        for term in self.terms(points.shape[1]):
            ways = factorial(self.degree) / prod(factorial(term.count(n)) for n in set(term))
            columns.append(ways**0.5 * base[:, term].prod(axis=1))
        return np.column_stack(columns)

    def terms(self, features: int) -> Iterator[tuple[int, ...]]:
        """The features that each term multiplies. One past the last stands for the constant."""
        return combinations_with_replacement(range(features + 1), self.degree)

    def rule(self, x: Any = None, z: Any = None) -> Formula:
        """The kernel with its constants put in, between two named or given points."""
        x, z = math("x") if x is None else x, math("z") if z is None else z
        return self._around(math("‖# − #‖^2" if self.name == "rbf" else "#·#", x, z), " ")

    def stages(self, x: Floats, z: Floats) -> Sequence[Formula]:
        """The arithmetic of one value, up to but not including the result."""
        if self.is_linear:
            return [dot(x, z)]
        if self.name == "rbf":
            inside = squared_gaps(x, z, bracketed=True)
            return [self._around(inside, "·"), math("exp(#)", -self.gamma * ((x - z) ** 2).sum())]
        inside = dot(x, z) if self.gamma == 1 else math("(#)", dot(x, z))
        return [
            self._around(inside, "·"),
            math("#^#", self.gamma * x @ z + self.coef0, self.degree),
        ]

    def _around(self, inside: Formula, times: str) -> Formula:
        times = "" if self.gamma == 1 else times
        if self.name == "rbf":
            return math("exp(#)", linear([(-self.gamma, inside)], "given", times))
        if self.is_linear:
            return inside
        terms = [(self.gamma, inside), (self.coef0, None)]
        return math("(#)^#", linear(terms, "given", times), self.degree)
