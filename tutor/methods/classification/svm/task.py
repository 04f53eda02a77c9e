"""One machine to train: two classes, or a regression. `Plane` is what comes of it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tutor.methods.classification.svm.dual.bands import Progress, scattered
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.formula import Formula, Word, joined, math
from tutor.working.linear import neat
from tutor.working.ties import snap

from .dual import FEW, Bands, Fit, Overlap, optimum
from .kernels import Kernel

T = TypeVar("T")


class Task(NamedTuple):
    """signs    y at each point, so that a weight is αy. In regression they are all 1.
    classes  The positive and the negative class; none in regression.
    names    The symbol for each coordinate of a point.
    working  `augmented` or `dual`, if the problem asks for one.
    half     Whether the margin is 1/‖w‖.
    final    Whether its results are the problem's answer, and not one pair's of several.
    table    The kernel matrix, if it has been written down.
    epsilon  How far the tube reaches, in regression.
    line     The line of the algorithm at which training starts.
    """

    space: Space
    kernel: Kernel
    bands: Bands
    signs: Floats
    names: Sequence[Formula]
    classes: tuple[int, ...] = ()
    working: str = ""
    half: bool = False
    final: bool = True
    table: Floats | None = None
    epsilon: float = 0.0
    line: int = 1

    @property
    def points(self) -> Floats:
        return self.space.points

    @property
    def is_hard(self) -> bool:
        return bool(np.isinf(self.bands.c))

    @property
    def has_shortcut(self) -> bool:
        """Whether appending a bias input is a way that courses teach for such a problem."""
        return self.is_hard and self.kernel.is_linear and bool(self.classes)

    @property
    def letter(self) -> str:
        return "α" if self.classes else "β"

    def label(self, row: int) -> Word:
        return self.space.label(
            row, self.classes[int(self.signs[row] < 0)] if self.classes else None
        )

    def labelled(self, row: int) -> Formula:
        """P1 (4, 0), or the name alone where the coordinates would be long."""
        if len(self.names) > 3:
            return self.label(row)
        return math("# (#)", self.label(row), joined(", ", [neat(x) for x in self.points[row]]))

    def answer(self, key: str) -> str:
        return key if self.final else ""

    def optimum(self, progress: Progress = lambda done, total: None) -> Fit | Overlap:
        return self.once("optimum", lambda: optimum(self.kernel, self.points, self.bands, progress))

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

    def optimum_of(self, rows: list[int]) -> Fit | None:
        """The optimum for these points alone, with a weight of 0 for every other."""
        bands = self.bands.take(rows)
        if not (np.isfinite(bands.low).any() and np.isfinite(bands.high).any()):
            return None
        fit = self._replace(
            space=self.space._replace(points=self.points[rows]), bands=bands
        ).optimum()
        if isinstance(fit, Overlap):
            return None
        fit = fit._replace(weights=scattered(rows, fit.weights, len(self.points)))
        return fit._replace(values=self.plane(fit.weights, fit.w, fit.b)(self.points))

    def plane(self, weights: Floats, w: Floats, b: float) -> "Plane":
        return Plane(self.kernel, self.points, weights, w, b, self.bands.unit, self.table)


def signs_of(space: Space, positive: int) -> Floats:
    """y at each point: +1 in the positive class, and −1 in the other."""
    return np.where(space.data.labels == positive, 1.0, -1.0)


def by_name(space: Space) -> Space:
    """Points in one dimension keep their names: `2·3` must not be 2 times the point called 3."""
    return space._replace(rows=space.rows._replace(labels=()))


@dataclass(frozen=True, eq=False, repr=False)
class Plane:
    """f(x) = w·x + b or, if `w` is empty, Σ weight·K(point, x) + b."""

    kernel: Kernel
    points: Floats
    weights: Floats
    w: Floats
    b: float
    unit: float
    table: Floats | None = None

    @property
    def rows(self) -> list[int]:
        return np.flatnonzero(self.weights).tolist()

    def kernel_values(self, points: Floats) -> Floats:
        """K(x, point) for each of `rows`. What is written in the `table` is taken from it."""
        values = self.kernel(points, self.points[self.rows])
        if self.table is not None:
            asked, known = np.nonzero((points[:, None] == self.points).all(axis=2))
            values[asked] = self.table[known][:, self.rows]
        return values

    def __call__(self, points: Floats) -> Floats:
        if len(self.w):
            sums = self.kernel.listed(points) @ self.w
        elif self.table is not None and self.rows:
            sums = self.kernel_values(points) @ self.weights[self.rows]
        else:
            sums = self.kernel.sums(points, self.points[self.rows], self.weights[self.rows])
        return snap(sums + self.b, 100 * (abs(self.b) + self.unit))


@lru_cache(maxsize=64)
def _results(*problem: Hashable) -> dict[Hashable, Any]:
    return {}
