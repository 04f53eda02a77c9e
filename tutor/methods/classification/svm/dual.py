"""The optimum of any SVM, found numerically and checked against the KKT conditions.

Each point wants f(x) = Σ βⱼ K(xⱼ, x) + b inside a band: from 1 up for class +1, from −1 down for
class −1, and within ε of its value in regression. Minimise ‖w‖²/2 + C·Σ(distance from the band).

The weight β of a point is αy. It is positive where the point holds f up at the band's `low` edge,
and negative where it holds f down at `high`. The weights add up to 0, and none is larger than C.

`Pivoting` solves it, starting from `rough_weights` if there are many points. A large kernel matrix
with no short factor goes to `paired_weights`, which is sequential minimal optimisation.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tutor.problem.refusal import Refusal
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.ties import below

from .kernels import MOST_RANK, Kernel

Progress: TypeAlias = Callable[[float, float], None]
# Up to this many points, pivoting alone is quickest.
FEW = 60
# The most by which a solution may miss its conditions, in units of the distance between edges.
ACCEPTED = 1e-5
# The tolerances and limits of pivoting, of the interior-point method, and of pairs.
DEPENDENT, SETTLED = 1e-10, 1e-12
PATH_CLOSE, MOST_STEPS = 1e-11, 80
PAIRS_CLOSE, ROUND, MOST_PASSES = 1e-7, 500, 40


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

    def limits(self, sides: Floats) -> tuple[Floats, Floats]:
        """The range of a weight that stays on its side of 0."""
        return np.where(sides > 0, 0.0, -self.c), np.where(sides > 0, self.c, 0.0)


def scattered(rows: ArrayLike, weights: ArrayLike, size: int) -> Floats:
    """A weight for each of `size` points: the sum of those given for its row."""
    return np.bincount(np.asarray(rows), np.asarray(weights), size).astype(float)


class Unbounded(Exception):
    """No f meets every band. The weights can grow along `ray` for ever without changing w."""

    def __init__(self, ray: Floats) -> None:
        self.ray = ray


class Stalled(Exception):
    """Rounding errors keep the method from the optimum."""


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


def independent(shape: Floats, rows: Iterable[int]) -> list[int]:
    """Each of the rows that is not an affine combination of those before it."""
    kept: list[int] = []
    axes = np.empty((0, shape.shape[1]))
    for row in rows:
        if kept:
            rest = shape[row] - shape[kept[0]]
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
    """An active-set method: exact at hand size, and the finish for a large problem's rough weights.

    The basis is a set of affinely independent points that are held on their edges. The point that
    breaks its condition most joins it, and one whose weight reaches 0 or C leaves. `shape` is
    `points` in units that make it plain which of them are independent.
    """

    def __init__(self, points: Floats, shape: Floats, bands: Bands, weights: Floats) -> None:
        self.points, self.shape, self.bands, self.weights = points, shape, bands, weights.copy()
        self.sides = np.where(
            np.where(weights == 0, np.isfinite(bands.low), weights > 0), 1.0, -1.0
        )
        free = np.flatnonzero((weights != 0) & (np.abs(weights) < bands.c))
        self.basis = independent(shape, free) or [0]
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
        """Go as far as the limits let the weights, and say whether that is the whole way."""
        now, (least, greatest) = self.weights[rows], self.bands.limits(self.sides[rows])
        ends = np.where(change > 0, greatest, least)
        moves = np.abs(change) > 1e-14 * np.abs(now).max() * (most == 1)
        room = np.where(moves, (ends - now) / np.where(moves, change, 1), np.inf)
        stop = int(np.lexsort((np.array(rows), room))[0])
        if room[stop] == most == np.inf:
            raise Unbounded(scattered(rows, change, len(self.weights)))
        whole = room[stop] >= most or len(rows) == 1
        self.weights[rows] = np.clip(now + min(room[stop], most) * change, least, greatest)
        if not whole:
            self.stuck = self.stuck + 1 if room[stop] == 0 else 0
            self.weights[rows.pop(stop)] = ends[stop]
        return bool(whole)


def rough_weights(points: Floats, bands: Bands, progress: Progress) -> Floats:
    """Mehrotra's interior-point method. The weights add up to 0, and most are exactly 0 or ±C."""
    edges = np.concatenate([bands.low, bands.high])
    there = np.flatnonzero(np.isfinite(edges))
    rows, sides = there % len(points), np.where(there < len(points), 1.0, -1.0)
    c = bands.c if np.isfinite(bands.c) else 1e10 * bands.unit / np.abs(points).max() ** 2
    normals = np.column_stack([points[rows], np.ones(len(rows))]) * sides[:, None]
    needs = sides * (edges[there] - edges[there].mean()) / bands.unit
    (alpha, spare), (clear, slack) = _central_path(normals, needs, c / bands.unit, progress)
    size = alpha.max()
    alpha = np.where(alpha < clear * size, 0, np.where(spare < slack * size, c, alpha * bands.unit))
    return _balanced(scattered(rows, sides * np.minimum(alpha, c), len(points)), c)


def _central_path(
    normals: Floats, needs: Floats, c: float, progress: Progress
) -> tuple[Floats, Floats]:
    """Minimise ‖w‖²/2 + c·Σ slack, where normals·(w, b) + slack − clear = needs.

    `duals` holds α and c − α, and `gaps` holds clear and slack. Their products are driven to 0.
    """
    penalised = np.append(np.ones(normals.shape[1] - 1), 0)
    plane = np.zeros(normals.shape[1])
    duals, gaps = np.full((2, len(needs)), c / 2), np.full((2, len(needs)), 2.0)
    for step in range(MOST_STEPS):
        mean = (duals * gaps).mean()
        if mean < PATH_CLOSE * duals[0].max():
            break
        give = 1 / (gaps / duals).sum(axis=0)
        scaled = normals * np.sqrt(give)[:, None]
        matrix = scaled.T @ scaled + np.diag(penalised)
        matrix += np.diag(matrix.diagonal() * 1e-14)
        short = needs - normals @ plane + gaps[0] - gaps[1]
        pull = duals[0] @ normals - penalised * plane
        aim = -duals * gaps
        for corrects in (False, True):
            wanted = short + aim[0] / duals[0] - aim[1] / duals[1]
            d_plane = np.linalg.solve(matrix, pull + (give * wanted) @ normals)
            d_duals = np.outer((1, -1), give * (wanted - normals @ d_plane))
            d_gaps = (aim - gaps * d_duals) / duals
            length = 1 / max(1, (-d_duals / duals).max() / 0.99, (-d_gaps / gaps).max() / 0.99)
            if not corrects:
                reached = ((duals + length * d_duals) * (gaps + length * d_gaps)).mean()
                aim = aim + mean * (reached / mean) ** 3 - d_duals * d_gaps
        if not np.isfinite(d_duals + d_gaps).all():
            break
        plane = plane + length * d_plane
        duals, gaps = duals + length * d_duals, gaps + length * d_gaps
        progress(step, MOST_STEPS)
    return duals, gaps


def _balanced(weights: Floats, c: float) -> Floats:
    """The heavier side gives up its excess, starting with the weights that are short of C."""
    excess = weights.sum()
    heavy = np.flatnonzero(weights * excess > 0)
    heavy = heavy[np.argsort(np.where(np.abs(weights[heavy]) < c, -np.abs(weights[heavy]), 0))]
    sizes = np.abs(weights[heavy])
    weights[heavy] -= np.sign(excess) * np.clip(abs(excess) - (sizes.cumsum() - sizes), 0, sizes)
    return weights


def paired_weights(table: Floats, bands: Bands, progress: Progress) -> Floats:
    """Move weight between two points at a time, with a Newton step when one is worth its cost."""
    weights, since = np.zeros(len(table)), 0
    sums, most = weights.copy(), MOST_PASSES * len(table)
    for done in range(0, most, ROUND):
        if _exchange(table, bands, weights, sums):
            return weights
        since += ROUND
        free = np.count_nonzero((weights != 0) & (np.abs(weights) < bands.c))
        if free > 1 and since > 4 * (free / 100) ** 3:
            _leap(table, bands, weights, sums)
            since = 0
        progress(done, most)
    raise Stalled


def _exchange(table: Floats, bands: Bands, weights: Floats, sums: Floats) -> bool:
    """A round of pairs, each chosen by Fan, Chen and Lin's rule. True at the optimum."""
    least, most = bands.allowed(weights)
    half, close, c = table.diagonal() / 2, PAIRS_CLOSE * bands.unit, bands.c
    padded = half + 1e-12 * half.max()
    for _ in range(ROUND):
        short = least - sums
        i = short.argmax()
        gains = sums - most
        gains += short[i]
        np.maximum(gains, 0, out=gains)
        curves = padded - table[i]
        curves += half[i]
        j = (gains * gains / curves).argmax()
        if gains[j] <= close and gains.max() <= close:
            return True
        up, down = weights[i], weights[j]
        top, bottom = c if up >= 0 else 0.0, -c if down <= 0 else 0.0
        step = min(gains[j] / curves[j] / 2, top - up, down - bottom)
        weights[i] = top if step == top - up else up + step
        weights[j] = bottom if step == down - bottom else down - step
        sums += step * (table[i] - table[j])
        # `Bands.allowed` for these two alone: through NumPy it would double the time.
        for n in (i, j):
            weight, low, high = weights[n], bands.low[n], bands.high[n]
            least[n] = -np.inf if weight >= c else high if weight < 0 else low
            most[n] = np.inf if weight <= -c else low if weight > 0 else high
    return False


def _leap(table: Floats, bands: Bands, weights: Floats, sums: Floats) -> None:
    """Move the weights between 0 and C towards the values that put their points on the edges."""
    rows = np.flatnonzero((weights != 0) & (np.abs(weights) < bands.c))
    now, (least, most) = weights[rows], bands.limits(weights[rows])
    system = np.pad(table[np.ix_(rows, rows)], (0, 1), constant_values=1)
    system += np.diag(system.diagonal() * 1e-12)
    system[-1, -1] = 0
    inverse = np.linalg.inv(system)
    change = (inverse @ np.append(bands.allowed(weights)[0][rows] - sums[rows], 0))[:-1]
    held = np.empty((0, len(system)))
    for _ in range(min(len(rows) - 1, 100)):
        ends = np.where(change > 0, most, least)
        room = np.where(change != 0, (ends - now) / change, np.inf)
        stop = room.argmin()
        now = np.clip(now + min(room[stop], 1) * change, least, most)
        if room[stop] >= 1:
            break
        # The weight that met its limit is held there, and the rest go on.
        column = inverse[stop] - held[:, stop] @ held
        if column[stop] <= 0:
            break
        held = np.vstack([held, column / np.sqrt(column[stop])])
        change = (1 - room[stop]) * (change - column[:-1] * change[stop] / column[stop])
        now[stop] = least[stop] = most[stop] = ends[stop]
        change[least == most] = 0
    if abs((now - weights[rows]).sum()) <= 1e-10 * np.abs(now).max():
        weights[rows] = now
        sums[:] = table @ weights
