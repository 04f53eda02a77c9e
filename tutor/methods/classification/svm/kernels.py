"""The kernels: their keys, values, arithmetic and slips, and coordinates that give them."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, choice, number, whole
from tutor.problem.limits import MOST_PAIRED_ROWS
from tutor.toolkit.distances import dot, squared_gaps
from tutor.toolkit.method import Slip
from tutor.toolkit.metrics import euclidean, squared_euclidean
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.formula import Formula, chain, linear, math
from tutor.working.linear import unabridged
from tutor.working.ties import snap

# What is left of the kernel matrix below this share of its diagonal is rounding.
NEGLIGIBLE = 1e-14
BLOCK = 1_000_000
# With more coordinates than this, the kernel matrix is the quicker thing to work on.
MOST_RANK = 170
# Rows × features², which is what a step of training costs without a kernel.
MOST_WORK = 2_000_000_000

KERNEL = Key(
    "kernel",
    choice("linear", "polynomial", "rbf", aliases={"poly": "polynomial", "gaussian": "rbf"}),
    "What stands in for the dot product. Default: linear.",
    says={"linear": "a linear kernel", "polynomial": "a polynomial kernel", "rbf": "an RBF kernel"},
)
DEGREE = Key(
    "degree", whole(least=1, most=10), "The polynomial kernel's power. Default: 2.", says="degree #"
)
GAMMA = Key(
    "gamma",
    number(above=0),
    "γ in (γ x·z + coef0)^degree or exp(−γ‖x − z‖²). Default: 1.",
    says="$γ$ = #",
)
COEF0 = Key(
    "coef0", number(least=0), "The polynomial kernel's constant. Default: 1.", says="the constant #"
)
KERNEL_KEYS = (KERNEL, DEGREE, GAMMA, COEF0)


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

    @property
    def rule(self) -> Formula:
        """With its constants put in."""
        inside = math("‖x − z‖^2" if self.name == "rbf" else "x·z")
        return math("K(x, z) = #", self._around(inside, " "))

    def between(self, a: Any, b: Any) -> Formula:
        return math("#·#" if self.is_linear else "K(#, #)", a, b)

    def worked(self, a: Formula, b: Formula, x: Floats, z: Floats) -> Formula:
        """S₁·S₂ = 2·2 + 1·(−1) = 3, for the points x and z that are called a and b."""
        stages = [dot(x, z)]
        if self.name == "rbf":
            inside, power = squared_gaps(x, z, bracketed=True), -self.gamma * ((x - z) ** 2).sum()
            stages = [self._around(inside, "·"), math("exp(#)", power)]
        elif self.name == "polynomial":
            inside, base = math("#" if self.gamma == 1 else "(#)", *stages), self.gamma * x @ z
            stages = [self._around(inside, "·"), math("#^#", base + self.coef0, self.degree)]
        value = snap(self(x[None], z[None]), abs(x) @ abs(z) * self.is_linear).item()
        return chain(self.between(a, b), *stages, unabridged(value))

    def _around(self, inside: Formula, times: str) -> Formula:
        times = "" if self.gamma == 1 else times
        if self.name == "rbf":
            return math("exp(#)", linear([(-self.gamma, inside)], "given", times))
        terms = [(self.gamma, inside), (self.coef0, None)]
        return math("(#)^#", linear(terms, "given", times), self.degree)


def read_kernel(given: Given, space: Space) -> Kernel:
    name = given.get(KERNEL, "linear")
    for key in (DEGREE, GAMMA, COEF0):
        owners = ("polynomial", "rbf") if key is GAMMA else ("polynomial",)
        if key in given and name not in owners:
            cause = f"`{key.name}` belongs to the {' or '.join(owners)} kernel, not the {name}."
            fix = f"Add `kernel: {owners[-1]}`, or remove `{key.name}`."
            raise given.unused(key, cause, fix)
    kernel = Kernel(name, given.get(GAMMA, 1.0), given.get(COEF0, 1.0), given.get(DEGREE, 2))
    rows, features = space.points.shape
    if rows > MOST_PAIRED_ROWS and not kernel.is_linear:
        cause = f"there are {rows:,} rows, and with a kernel the limit is {MOST_PAIRED_ROWS:,}."
        raise given.refusal(KERNEL, cause, "Use fewer rows, or the linear kernel.")
    if rows > MOST_PAIRED_ROWS and (features > MOST_RANK or rows * features**2 > MOST_WORK):
        cause = f"{rows:,} rows of {features:,} features are too many to train on."
        raise given.refusal(DATA, cause, f"Use {MOST_PAIRED_ROWS:,} rows, or fewer `features`.")
    return kernel


KERNEL_SLIPS = (
    Slip(
        "kernel's constant left out",
        "That leaves out the constant that is added before the power (`coef0: 0` would).",
        Kernel.__call__,
        lambda kernel, a, b: kernel._replace(coef0=0)(a, b),
        when=lambda problem: problem.kernel.name == "polynomial",
    ),
    Slip(
        "kernel's power left out",
        "That is the kernel before it is raised to its degree.",
        Kernel.__call__,
        lambda kernel, a, b: kernel._replace(degree=1)(a, b),
        when=lambda problem: problem.kernel.name == "polynomial",
    ),
    Slip(
        "distance not squared",
        "That uses the distance. The RBF kernel uses its square.",
        Kernel.__call__,
        lambda kernel, a, b: np.exp(-kernel.gamma * euclidean(a, b)),
        when=lambda problem: problem.kernel.name == "rbf",
    ),
)
