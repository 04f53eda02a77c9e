"""What k-means keeps between iterations, so that a late one costs only as much as it changes."""

from functools import cached_property

import numpy as np

from tutor.toolkit.metrics import KEEP_THE_TRIANGLE, gaps, measure
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.ties import row_minima, snap

from .margins import Margins

MOST_ITERATIONS = 300
# Up to this many points, it is quicker to measure them all than to keep margins.
FEW_POINTS = 200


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
