"""k-means with no working: its state, its starts, and the best of several runs.

The state is kept between iterations, so that a late one costs only as much as it changes.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from random import Random

import numpy as np

from tutor.toolkit.metrics import KEEP_THE_TRIANGLE, gaps, measure, squared_euclidean
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.ties import earliest, row_minima, smallest, snap

# Distances that differ by this share leave no margin, so that every tie is seen.
NEAR_TIE = 1e-8
# More than the matrix product can lose by rounding, as a share of ‖x‖².
PRODUCT_ERROR = 1e-12
MOST_ITERATIONS = 300
# Up to this many points, it is quicker to measure them all than to keep margins.
FEW_POINTS = 200
# On more points than this, each start gets a few iterations on a sample, and the best is finished.
MANY_POINTS, FEW_ITERATIONS = 2_000, 8
FEW_STARTS = 5


class Margins:
    """Hamerly's bounds, for a metric that keeps the triangle inequality.

    A point's margin is a lower bound on how much farther the next nearest centroid is than its own.
    While that is above 0 the point need not be measured, and the clusters are still those of Lloyd.
    """

    def __init__(self, space: Space, centroids: Floats) -> None:
        self.space, self.centroids = space, centroids
        self.margins = np.zeros(len(space.points))
        # Each row of `terms` is x, ‖x‖² and 1. An offset that all points share would cost digits.
        self.origin = space.points[0]
        x = space.points - self.origin
        self.terms = np.column_stack([x, np.einsum("ij,ij->i", x, x), np.ones(len(x))])

    def may_move(self, clusters: Ints, centroids: Floats) -> Ints:
        """The rows for which another of these centroids may be as near as their own."""
        shifts = measure(self.space.metric, self.centroids, centroids).diagonal()
        second, largest = np.sort(np.append(shifts, 0))[-2:]
        # At worst a point's own centroid has moved away, and the fastest other has come nearer.
        self.margins -= (shifts + np.where(shifts == largest, second, largest)).take(clusters)
        self.centroids = centroids
        rows = np.flatnonzero(self.margins <= 0)
        self.margins[rows] = renewed = self._renewed(rows, clusters.take(rows))
        return rows[renewed <= 0]

    def _renewed(self, rows: Ints, clusters: Ints) -> Floats:
        if self.space.metric.name == "euclidean":
            own, other = self._euclidean(rows, clusters)
        else:
            table = measure(self.space.metric, self.centroids, self.space.points.take(rows, axis=0))
            own, other = _own_and_next(table, clusters)
        return other * (1 - NEAR_TIE) - own

    def _euclidean(self, rows: Ints, clusters: Ints) -> tuple[Floats, Floats]:
        """Bounds on the two distances, from one matrix product: ‖x − M‖² = −2M·x + ‖x‖² + ‖M‖²."""
        m, terms = self.centroids - self.origin, self.terms.take(rows, axis=0)
        factors = np.column_stack([-2 * m, np.ones(len(m)), (m * m).sum(axis=1)])
        own, other = _own_and_next(factors @ terms.T, clusters)
        error = PRODUCT_ERROR * terms[:, -2]
        return np.sqrt(own + error), np.sqrt(np.maximum(other - error, 0))


def _own_and_next(table: Floats, clusters: Ints) -> tuple[Floats, Floats]:
    """From a row for each centroid: each point's value for its own, and the least of the rest."""
    flat, cells = table.ravel(), clusters * len(clusters) + np.arange(len(clusters))
    own = flat[cells]
    flat[cells] = np.inf
    return own, flat.reshape(table.shape).min(axis=0)


class State:
    """The `centroids` and those `before` them, and each point's cluster, which is −1 at first.

    Each assignment sets the rows that `moved`, and each cluster's `counts` and `sums`.
    """

    def __init__(self, space: Space, centroids: Floats) -> None:
        self.space, self.k, self.iterations = space, len(centroids), 0
        self.centroids = self.before = centroids
        self.clusters = np.full(len(space.points), -1)

    @classmethod
    def of_clusters(cls, space: Space, clusters: Ints, k: int) -> "State":
        """With their means as its centroids. That of an empty cluster is the first point."""
        state = cls(space, space.points[[0] * k])
        state.assign(clusters)
        state.centroids = state.means()
        return state

    @property
    def is_assigned(self) -> bool:
        return bool(self.clusters[0] >= 0)

    def nearest(self) -> tuple[Ints, Bools]:
        """The rows that may change cluster, and for each the centroids that are nearest."""
        points, metric = self.space.points, self.space.metric
        if self.is_assigned and len(points) > FEW_POINTS and metric.name in KEEP_THE_TRIANGLE:
            rows = self._margins.may_move(self.clusters, self.centroids)
        else:
            rows = np.arange(len(points))
        return rows, row_minima(measure(metric, self.centroids, points.take(rows, axis=0)).T)

    def assign(self, clusters: Ints) -> None:
        """Put every point in its cluster."""
        self.moved, self.clusters = np.flatnonzero(self.clusters != clusters), clusters.copy()
        self.counts, self.sums = _totals(self.space.points, clusters, self.k)

    def reassign(self, rows: Ints, clusters: Ints) -> None:
        """Put these rows in these clusters, and leave the rest."""
        if len(rows) == len(self.clusters):
            self.assign(clusters)
            return
        was, points = self.clusters[rows], self.space.points[rows]
        gained, lost = _totals(points, clusters, self.k), _totals(points, was, self.k)
        self.counts = self.counts + gained[0] - lost[0]
        self.sums = self.sums + gained[1] - lost[1]
        self.moved, self.clusters[rows] = rows[was != clusters], clusters

    def means(self) -> Floats:
        """An empty cluster keeps its centroid."""
        counts = self.counts[:, None]
        means = snap(self.sums / np.maximum(counts, 1), self._feature_sizes)
        return np.where(counts > 0, means, self.centroids)

    def move(self, centroids: Floats) -> None:
        """End an iteration."""
        self.before, self.centroids = self.centroids, centroids
        self.iterations += 1

    def errors(self, centroids: Floats) -> Floats:
        """Each point's squared distance to the one of these that is its own."""
        features = zip(self.space.points.T, centroids.T)  # one at a time, to save memory
        return np.asarray(sum(gaps(x, m.take(self.clusters)) ** 2 for x, m in features))

    @property
    def sse(self) -> float:
        return float(self.errors(self.centroids).sum())

    @cached_property
    def _margins(self) -> Margins:
        return Margins(self.space, self.centroids)

    @cached_property
    def _feature_sizes(self) -> Floats:
        return np.array([np.abs(feature).max() for feature in self.space.points.T])


def _totals(points: Floats, clusters: Ints, k: int) -> tuple[Ints, Floats]:
    """Each cluster's count, and the sum of its points."""
    sums = [np.bincount(clusters, feature, k) for feature in points.T]
    return np.bincount(clusters, minlength=k), np.array(sums, dtype=float).T


def first_rows(points: Floats, k: int, _: Random) -> list[int]:
    return _distinct(points, k, range(len(points)))


def random_rows(points: Floats, k: int, chance: Random) -> list[int]:
    return _distinct(points, k, chain(chance.sample(range(len(points)), k), range(len(points))))


def _distinct(points: Floats, k: int, order: Iterable[int]) -> list[int]:
    """Two centroids at one place would leave a cluster empty. Repeats are a last resort."""
    found: dict[tuple[float, ...], int] = {}
    for row in order:
        found.setdefault(tuple(points[row].tolist()), row)
        if len(found) == k:
            break
    return list(dict.fromkeys([*found.values(), *range(k)]))[:k]


def spread_rows(points: Floats, k: int, chance: Random) -> list[int]:
    """k-means++: a row is drawn in proportion to D², its squared distance to the nearest so far."""
    rows = [chance.randrange(len(points))]
    squared = np.full(len(points), np.inf)
    while len(rows) < k:
        squared = np.minimum(squared, squared_euclidean(points, points[rows[-1:]])[:, 0])
        running = np.cumsum(squared)
        if running[-1] > 0:
            rows.append(int(np.searchsorted(running, chance.random() * running[-1], "right")))
        else:
            rows.append(next(row for row in range(k) if row not in rows))
    return rows


def draw_starts(points: Floats, k: int, starts: int, seed: int) -> list[list[int]]:
    """k-means++ starts. The first rows of each are a start for a smaller k."""
    chance = Random(seed)
    return [spread_rows(points, k, Random(chance.random())) for _ in range(starts)]


def best_clusters(space: Space, starts: list[list[int]]) -> Ints:
    """The clusters of lowest SSE from these starts, numbered by their first points."""
    points = space.points
    if len(starts[0]) == 1:
        return np.zeros(len(points), dtype=np.intp)
    if len(points) > MANY_POINTS:
        ends = [_on_a_sample(space, rows) for rows in starts]
        best = run(space, min(ends, key=lambda at: squared_euclidean(points, at).min(axis=1).sum()))
    else:
        # Of the starts that give the same first clusters, one is enough.
        every = (points[sorted(rows)] for rows in starts)
        different = {squared_euclidean(points, at).argmin(axis=1).tobytes(): at for at in every}
        runs = [run(space, centroids) for centroids in different.values()]
        best = runs[smallest(np.array([each.sse for each in runs]))[0]]
    _, firsts, numbers = np.unique(best.clusters, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[numbers]


def k_means_centres(space: Space, k: int, seed: int) -> Floats:
    """Where a soft method starts when its problem does not say."""
    clusters = best_clusters(space, draw_starts(space.points, k, FEW_STARTS, seed))
    return State.of_clusters(space, clusters, k).centroids


def _on_a_sample(space: Space, start: list[int]) -> Floats:
    """The start's own rows are in the sample, so a few far points can keep their centroid."""
    rows = np.concatenate([start, _sample(len(space.points), seed=start[0])])
    sample = space._replace(points=space.points.take(rows, axis=0))
    return run(sample, space.points[start], FEW_ITERATIONS).centroids


@lru_cache(maxsize=200)
def _sample(size: int, seed: int) -> Ints:
    """It is kept, as the elbow asks for a start's sample again for each k."""
    return np.array(Random(seed).sample(range(size), MANY_POINTS))


def run(space: Space, centroids: Floats, limit: int = MOST_ITERATIONS) -> State:
    """The state that `iterate` ends in, with no sheet to write on."""
    state = State(space, centroids)
    for _ in range(limit):
        rows, nearest = state.nearest()
        state.reassign(rows, earliest(nearest))
        state.move(state.means())
        if not state.moved.size:
            break
    return state
