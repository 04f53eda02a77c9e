"""The optimum of any SVM, found numerically and checked against the KKT conditions.

`pivoting` solves the problem in `bands`. With many points it starts from the weights that
`interior_point` finds. A large kernel matrix that few coordinates cannot give goes to `smo`.
"""

from contextlib import suppress
from typing import Any

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.ties import below

from ..kernels import MOST_RANK, Kernel
from .bands import Bands, Fit, Overlap, Progress, Stalled, Unbounded, sums_by_row
from .pivoting import Pivoting, shape_of

# Up to this many points, pivoting alone is quickest.
FEW = 60
# The most by which a solution may miss its conditions, in units of the distance between edges.
ACCEPTED = 1e-5


def optimum(
    kernel: Kernel, points: Floats, bands: Bands, progress: Progress = lambda done, total: None
) -> Fit | Overlap:
    if np.isinf(bands.c) and (clash := _repeated_point(points, bands)):
        return clash
    try:
        with np.errstate(all="ignore"):
            return _solve(kernel, points, bands, progress)
    except Unbounded as unbounded:
        # The RBF kernel separates any points that differ, however slightly.
        if kernel.name != "rbf":
            return Overlap(unbounded.ray)
    except (Stalled, np.linalg.LinAlgError):
        pass
    raise Refusal(
        "rounding errors swamp this problem, so no solution can be shown to be optimal.",
        "Soften the margin with a small `c`, such as `c: 1`, or add `scale: zscore`.",
    )


def _repeated_point(points: Floats, bands: Bands) -> Overlap | None:
    """Two rows at the same point whose bands do not meet."""
    order = np.lexsort((bands.low, *points.T))
    before, after = order[:-1], order[1:]
    same = (points[before] == points[after]).all(axis=1)
    found = np.flatnonzero(same & below(bands.high[before], bands.low[after]))
    if not found.size:
        return None
    return Overlap(sums_by_row([after[found[0]], before[found[0]]], [1, -1], len(points)))


def _solve(kernel: Kernel, points: Floats, bands: Bands, progress: Progress) -> Fit:
    coordinates = kernel.coordinates(points, MOST_RANK if len(points) > MOST_RANK else None)
    if coordinates is None:
        with suppress(Stalled):
            return _by_smo(kernel, points, bands, progress)
        coordinates = kernel.coordinates(points)
    assert coordinates is not None
    centre, explicit = _medians(coordinates), kernel.is_explicit(points.shape[1])
    weights, w = _by_pivoting(coordinates - centre, explicit, bands, progress)
    if not explicit:
        sums = kernel.sums(points, points[weights != 0], weights[weights != 0])
        return _checked(bands, weights, sums)
    return _checked(bands, weights, (coordinates - centre) @ w, w, centre @ w)


def _medians(points: Floats) -> Floats:
    """Each column's median. Measuring from there keeps the digits of points far from the origin."""
    return np.array(np.partition(points, len(points) // 2, axis=0)[len(points) // 2])


def _by_smo(kernel: Kernel, points: Floats, bands: Bands, progress: Progress) -> Fit:
    from .smo import smo_weights

    centre = _medians(points) if kernel.is_linear else np.zeros(points.shape[1])
    table = kernel(points - centre, points - centre)
    weights = smo_weights(table, bands, progress)
    if not kernel.is_linear:
        return _checked(bands, weights, table @ weights)
    w = weights @ (points - centre)
    return _checked(bands, weights, table @ weights, w, centre @ w)


def _by_pivoting(
    coordinates: Floats, explicit: bool, bands: Bands, progress: Progress
) -> tuple[Floats, Floats]:
    # Householder's QR keeps the digits of small features only if the large ones come first.
    order = np.argsort(-np.ptp(coordinates, axis=0), kind="stable")
    points, weights = coordinates[:, order], np.zeros(len(coordinates))
    if len(points) > FEW and (np.isfinite(bands.c) or points.shape[1] > MOST_RANK):
        from .interior_point import interior_point_weights

        weights = interior_point_weights(points, bands, progress)
    weights, w = Pivoting(points, shape_of(points, explicit), bands, weights).run(progress)
    sizes = np.abs(weights)
    weights = np.where(sizes >= bands.c * (1 - 1e-13), np.sign(weights) * bands.c, weights)
    return np.where(sizes > 1e-14 * sizes.max(), weights, 0.0), w[np.argsort(order)]


def _checked(
    bands: Bands, weights: Floats, sums: Floats, w: Floats | None = None, shift: Any = 0
) -> Fit:
    """`sums` is f − b − `shift` at each point. `w` is given if the coordinates can be listed."""
    low, high = bands.biases(weights, sums)
    balanced = abs(weights.sum()) <= 1e-8 * np.abs(weights).sum()
    if not (balanced and low - high <= ACCEPTED * bands.unit):
        raise Stalled
    tolerance, middle = 1e-9 * bands.unit + 2 * max(low - high, 0), (low + high) / 2
    if np.ptp(sums) <= 1e-13 * bands.unit:
        # f is level, so what is left of w is rounding.
        sums, shift, w = np.zeros_like(sums), 0.0, None if w is None else np.zeros_like(w)
    length = float(np.sqrt(abs(weights @ sums) if w is None else w @ w))
    b = float(middle - shift)
    ends = (float(low - shift), float(high - shift)) if high - low > tolerance else (b, b)
    return Fit(weights, np.empty(0) if w is None else w, b, ends, sums + middle, length, tolerance)
