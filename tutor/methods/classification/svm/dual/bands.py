"""The one problem that every SVM poses, and what its solvers give back.

Each point wants f(x) = Σ βⱼ K(xⱼ, x) + b inside a band: from 1 up for class +1, from −1 down for
class −1, and within ε of its value in regression. Minimise ‖w‖²/2 + C·Σ(distance from the band).

The weight β of a point is αy. It is positive where the point holds f up at the band's `low` edge,
and negative where it holds f down at `high`. The weights add up to 0, and none is larger than C.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tutor.working.arrays import Bools, Floats, Ints

Progress: TypeAlias = Callable[[float, float], None]


class Bands(NamedTuple):
    """An edge that is not there is infinite, and so is `c` for a hard margin."""

    low: Floats
    high: Floats
    c: float

    @property
    def unit(self) -> float:
        """How far apart the edges lie: the scale of every tolerance."""
        edges = np.concatenate([self.low, self.high])
        return float(np.ptp(edges[np.isfinite(edges)])) / 2 or 1.0

    def take(self, rows: Sequence[int] | Ints) -> "Bands":
        return Bands(self.low[rows], self.high[rows], self.c)

    def allowed(self, weights: Floats) -> tuple[Floats, Floats]:
        """The KKT conditions: the least and the most that f may be at points with these weights."""
        least = np.where(weights >= self.c, -np.inf, np.where(weights < 0, self.high, self.low))
        most = np.where(weights <= -self.c, np.inf, np.where(weights > 0, self.low, self.high))
        return least, most

    def biases(self, weights: Floats, sums: Floats) -> tuple[float, float]:
        """The least and the most that b may be. They cross where the weights are not optimal."""
        least, most = self.allowed(weights)
        return float((least - sums).max()), float((most - sums).min())

    def slack(self, values: Floats) -> Floats:
        return np.maximum(0, np.maximum(self.low - values, values - self.high))

    def free_rows(self, weights: Floats) -> Ints:
        """Those whose weight is neither 0 nor at its limit."""
        return np.flatnonzero((weights != 0) & (np.abs(weights) < self.c))

    def limits(self, sides: Floats) -> tuple[Floats, Floats]:
        """The range of a weight that stays on its side of 0."""
        return np.where(sides > 0, 0.0, -self.c), np.where(sides > 0, self.c, 0.0)


class Fit(NamedTuple):
    """`values` is f at each point, to within `tolerance`. `biases` is the range of optimal b.

    `w` is in the kernel's own coordinates, and empty if those cannot be listed. `length` is ‖w‖.
    """

    weights: Floats
    w: Floats
    b: float
    biases: tuple[float, float]
    values: Floats
    length: float
    tolerance: float

    def on_edge(self, bands: Bands) -> Bools:
        near = np.minimum(np.abs(self.values - bands.low), np.abs(self.values - bands.high))
        return np.asarray(near <= self.tolerance)

    def support(self, bands: Bands) -> list[int]:
        """Every point on an edge of its band, or outside it."""
        return np.flatnonzero(self.on_edge(bands) | (bands.slack(self.values) > 0)).tolist()


class Overlap(NamedTuple):
    """Why no hard margin exists: weights that add up to 0 and give w = 0."""

    weights: Floats


class Unbounded(Exception):
    """No f meets every band. The weights can grow along `ray` for ever without changing w."""

    def __init__(self, ray: Floats) -> None:
        self.ray = ray


class Stalled(Exception):
    """Rounding errors keep the method from the optimum."""


def sums_by_row(rows: ArrayLike, weights: ArrayLike, size: int) -> Floats:
    """A weight for each of `size` points: the sum of those given for its row."""
    return np.bincount(np.asarray(rows), np.asarray(weights), size).astype(float)
