"""The optimum of any SVM, checked against the KKT conditions. `bands` states the problem."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from tutor.methods.classification.svm.kernels import MOST_RANK, Kernel
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Bools, Floats
from tutor.working.ties import below

from .bands import Bands, Progress, Stalled, Unbounded, scattered
from .pivots import Pivoting

# Up to this many points, pivoting alone is quickest.
FEW = 60
# The most by which a solution may miss its conditions, in units of the distance between edges.
ACCEPTED = 1e-5


class Fit(NamedTuple):
    """`values` is f at each point, good to `room`. `biases` is the range of equally good b.

    `w` is in the kernel's own coordinates, and empty if those cannot be listed. `length` is ‖w‖.
    """

    weights: Floats
    w: Floats
    b: float
    biases: tuple[float, float]
    values: Floats
    length: float
    room: float

    def on_edge(self, bands: Bands) -> Bools:
        near = np.minimum(np.abs(self.values - bands.low), np.abs(self.values - bands.high))
        return np.asarray(near <= self.room)

    def support(self, bands: Bands) -> list[int]:
        """Every point on an edge of its band, or outside it."""
        return np.flatnonzero(self.on_edge(bands) | (bands.slack(self.values) > 0)).tolist()


class Overlap(NamedTuple):
    """Why no hard margin exists: weights that add up to 0 and give w = 0."""

    weights: Floats


def optimum(
    kernel: Kernel, points: Floats, bands: Bands, progress: Progress = lambda done, total: None
) -> Fit | Overlap:
    if np.isinf(bands.c) and (clash := _clash(points, bands)):
        return clash
    try:
        with np.errstate(all="ignore"):
            return _solve(kernel, points, bands, progress)
    except Unbounded as unbounded:
        # The RBF kernel separates any points that differ, if only by a hair.
        if kernel.name != "rbf":
            return Overlap(unbounded.ray)
    except (Stalled, np.linalg.LinAlgError):
        pass
    raise Refusal(
        "rounding errors swamp this problem, so no solution can be shown to be optimal.",
        "Soften the margin with a small `c`, such as `c: 1`, or add `scale: zscore`.",
    )


def shape_of(coordinates: Floats, explicit: bool) -> Floats:
    """The coordinates in units of their spread. Only `explicit` ones each have their own unit."""
    spread = np.ptp(coordinates, axis=0)
    unit = spread if explicit else spread.max()
    return np.asarray((coordinates - coordinates[0]) / np.where(unit > 0, unit, 1))


def _clash(points: Floats, bands: Bands) -> Overlap | None:
    """Two rows at the same point whose bands do not meet."""
    order = np.lexsort((bands.low, *points.T))
    before, after = order[:-1], order[1:]
    same = (points[before] == points[after]).all(axis=1)
    found = np.flatnonzero(same & below(bands.high[before], bands.low[after]))
    if not found.size:
        return None
    return Overlap(scattered([after[found[0]], before[found[0]]], [1, -1], len(points)))


def _solve(kernel: Kernel, points: Floats, bands: Bands, progress: Progress) -> Fit:
    coordinates = kernel.coordinates(points, MOST_RANK if len(points) > MOST_RANK else None)
    if coordinates is None:
        with suppress(Stalled):
            return _paired(kernel, points, bands, progress)
        coordinates = kernel.coordinates(points)
    assert coordinates is not None
    centre, explicit = _middle(coordinates), kernel.is_explicit(points.shape[1])
    weights, w = _pivoted(coordinates - centre, explicit, bands, progress)
    if not explicit:
        sums = kernel.sums(points, points[weights != 0], weights[weights != 0])
        return _checked(bands, weights, sums, None, 0.0)
    return _checked(bands, weights, (coordinates - centre) @ w, w, centre @ w)


def _middle(points: Floats) -> Floats:
    """Each column's median. Measuring from there keeps the digits of points far from the origin."""
    return np.array(np.partition(points, len(points) // 2, axis=0)[len(points) // 2])


def _paired(kernel: Kernel, points: Floats, bands: Bands, progress: Progress) -> Fit:
    from .smo import paired_weights

    centre = _middle(points) * kernel.is_linear
    table = kernel(points - centre, points - centre)
    weights = paired_weights(table, bands, progress)
    w = weights @ (points - centre) if kernel.is_linear else None
    return _checked(bands, weights, table @ weights, w, 0.0 if w is None else centre @ w)


def _pivoted(
    coordinates: Floats, explicit: bool, bands: Bands, progress: Progress
) -> tuple[Floats, Floats]:
    # Householder's QR keeps the digits of small features only if the large ones come first.
    order = np.argsort(-np.ptp(coordinates, axis=0), kind="stable")
    points, weights = coordinates[:, order], np.zeros(len(coordinates))
    if len(points) > FEW and (np.isfinite(bands.c) or points.shape[1] > MOST_RANK):
        from .interior import rough_weights

        weights = rough_weights(points, bands, progress)
    weights, w = Pivoting(points, shape_of(points, explicit), bands, weights).run(progress)
    sizes = np.abs(weights)
    weights = np.where(sizes >= bands.c * (1 - 1e-13), np.sign(weights) * bands.c, weights)
    return np.where(sizes > 1e-14 * sizes.max(), weights, 0.0), w[np.argsort(order)]


def _checked(bands: Bands, weights: Floats, sums: Floats, w: Floats | None, shift: Any) -> Fit:
    """`sums` is f − b − `shift` at each point."""
    low, high = bands.biases(weights, sums)
    balanced = abs(weights.sum()) <= 1e-8 * np.abs(weights).sum()
    if not (balanced and low - high <= ACCEPTED * bands.unit):
        raise Stalled
    room, middle = 1e-9 * bands.unit + 2 * max(low - high, 0), (low + high) / 2
    if np.ptp(sums) <= 1e-13 * bands.unit:
        sums, shift, w = np.zeros_like(sums), 0.0, None if w is None else np.zeros_like(w)
    length = float(np.sqrt(abs(weights @ sums) if w is None else w @ w))
    b = float(middle - shift)
    ends = (float(low - shift), float(high - shift)) if high - low > room else (b, b)
    return Fit(weights, np.empty(0) if w is None else w, b, ends, sums + middle, length, room)


__all__ = ["Bands", "Fit", "Overlap", "optimum", "shape_of"]
