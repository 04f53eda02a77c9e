"""An active-set method: exact at hand size, and the last stage for a large problem."""

from collections.abc import Iterable

import numpy as np

from tutor.working.arrays import Floats

from .bands import Bands, Progress, Stalled, Unbounded, sums_by_row

# A point that is this near to the span of others depends on them.
DEPENDENT = 1e-10
# A condition that is missed by less than this share of f is met.
SETTLED = 1e-12


def shape_of(coordinates: Floats, explicit: bool) -> Floats:
    """The coordinates in units of their spread. Only `explicit` ones each have their own unit."""
    spread = np.ptp(coordinates, axis=0)
    unit = spread if explicit else spread.max()
    return np.asarray((coordinates - coordinates[0]) / np.where(unit > 0, unit, 1))


def independent(shape: Floats, rows: Iterable[int]) -> list[int]:
    """Each of the rows that is not an affine combination of those before it."""
    kept: list[int] = []
    axes = np.empty((0, shape.shape[1]))
    for row in rows:
        if kept:
            rest = shape[row] - shape[kept[0]]
            # Gram–Schmidt, twice over for accuracy.
            for _ in range(2):
                rest = rest - (axes @ rest) @ axes
            if (length := np.linalg.norm(rest)) <= DEPENDENT:
                continue
            axes = np.vstack([axes, rest / length])
        kept.append(int(row))
        if len(kept) > shape.shape[1]:
            break
    return kept


class Pivoting:
    """The basis is a set of affinely independent points that are held on their edges.

    The point that breaks its condition most joins it, and one whose weight reaches 0 or C leaves.
    `shape` is `points` in units that make it plain which of them are independent. `sides` is the
    sign that each weight may take, and `stuck` counts the latest moves that went nowhere.
    """

    def __init__(self, points: Floats, shape: Floats, bands: Bands, weights: Floats) -> None:
        self.points, self.shape, self.bands, self.weights = points, shape, bands, weights.copy()
        is_positive = np.where(weights == 0, np.isfinite(bands.low), weights > 0)
        self.sides = np.where(is_positive, 1.0, -1.0)
        self.basis = independent(shape, bands.free_rows(weights)) or [0]
        self.stuck = 0

    def run(self, progress: Progress) -> tuple[Floats, Floats]:
        """The optimal weights, and w."""
        size, rank = self.points.shape
        most = 200 + min(30 * size, 10**10 // (size * rank + min(size, rank) ** 3))
        sizes, unit = np.abs(self.points), self.bands.unit
        for step in range(most):
            w, change = self._on_edges()
            if not self._move(self.basis, change, 1.0):
                continue
            sums = self.points @ w
            values = sums + (self._edges()[0] - sums[self.basis[0]])
            least, greatest = self.bands.allowed(self.weights)
            breach = np.maximum(least - values, values - greatest)
            breach[self.basis] = 0
            broken = breach > SETTLED * (unit + (sizes @ np.abs(w)).max())
            if not broken.any():
                return self.weights, w
            # Taking the first, not the worst, cannot go round in circles (Bland's rule).
            row = int(broken.argmax() if self.stuck > 10 else breach.argmax())
            self._enter(row, 1.0 if values[row] < least[row] else -1.0)
            progress(step, most)
        raise Stalled

    def _edges(self) -> Floats:
        rows = self.basis
        return np.where(self.sides[rows] > 0, self.bands.low[rows], self.bands.high[rows])

    def _on_edges(self) -> tuple[Floats, Floats]:
        """The w that puts the basis on its edges, and the change in its weights that gives it."""
        first, *rest = self.basis
        others = self.weights.copy()
        others[self.basis] = 0
        w = others @ self.points - others.sum() * self.points[first]
        wanted = np.zeros(len(rest))
        if rest:
            gaps, edges = self.points[rest] - self.points[first], self._edges()
            q, r = np.linalg.qr(gaps.T)
            inverse = np.linalg.inv(r)
            # Each pass wins back digits that features of very different sizes cost the one before.
            for _ in range(3):
                shift = (edges[1:] - edges[0] - gaps @ w) @ inverse
                w, wanted = w + q @ shift, wanted + inverse @ shift
        return w, np.append(-others.sum() - wanted.sum(), wanted) - self.weights[self.basis]

    def _enter(self, row: int, way: float) -> None:
        self.sides[row] = np.sign(self.weights[row]) or way
        first, *rest = self.basis
        gaps, target = self.shape[rest] - self.shape[first], self.shape[row] - self.shape[first]
        shares = np.linalg.lstsq(gaps.T, target, rcond=None)[0]
        self.basis.append(row)
        if len(rest) == len(target) or np.linalg.norm(target - shares @ gaps) <= DEPENDENT:
            # The point is a combination of the basis, so weight passes to it with w unchanged.
            ray = np.concatenate([[shares.sum() - 1], -shares, [1]]) * way
            self._move(self.basis, np.where(np.abs(ray) > SETTLED, ray, 0), np.inf)

    def _move(self, rows: list[int], change: Floats, most: float) -> bool:
        """Add up to `most` times the change, and say whether the weights' limits allowed it all."""
        now, (least, greatest) = self.weights[rows], self.bands.limits(self.sides[rows])
        ends = np.where(change > 0, greatest, least)
        negligible = 1e-14 * np.abs(now).max() if np.isfinite(most) else 0
        moves = np.abs(change) > negligible
        room = np.where(moves, (ends - now) / np.where(moves, change, 1), np.inf)
        stop = int(np.lexsort((np.array(rows), room))[0])
        if room[stop] == most == np.inf:
            raise Unbounded(sums_by_row(rows, change, len(self.weights)))
        whole = room[stop] >= most or len(rows) == 1
        self.weights[rows] = np.clip(now + min(room[stop], most) * change, least, greatest)
        if not whole:
            self.stuck = self.stuck + 1 if room[stop] == 0 else 0
            self.weights[rows.pop(stop)] = ends[stop]
        return bool(whole)
