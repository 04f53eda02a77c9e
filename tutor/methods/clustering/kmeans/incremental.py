"""What k-means keeps between iterations, so that a late one costs only as much as it changes."""

import numpy as np

from tutor.toolkit.metrics import KEEP_THE_TRIANGLE, Metric, measure
from tutor.working.arrays import Floats, Ints

MOST_ITERATIONS = 300


class Partition:
    """Each point's cluster (−1 before it has one), and each cluster's count and sum."""

    def __init__(self, points: Floats, k: int, clusters: Ints | None = None) -> None:
        self.points, self.k = points, k
        self.clusters: Ints = np.full(len(points), -1) if clusters is None else clusters
        if clusters is not None:
            self.counts, self.sums = self._totals(points, clusters)

    def assign(self, rows: Ints, clusters: Ints) -> Ints:
        """Put these rows in these clusters, and give back the rows that moved."""
        changed = self.clusters[rows] != clusters
        moved: Ints = rows[changed]
        if len(rows) == len(self.points):
            self.clusters = clusters
            self.counts, self.sums = self._totals(self.points, clusters)
        else:
            was, now = self.clusters[moved], clusters[changed]
            gained, lost = (self._totals(self.points[moved], side) for side in (now, was))
            self.counts = self.counts + gained[0] - lost[0]
            self.sums = self.sums + gained[1] - lost[1]
            # The working of an earlier iteration still refers to the old array.
            self.clusters = self.clusters.copy()
            self.clusters[moved] = now
        return moved

    def means(self, otherwise: Floats | float) -> Floats:
        """Each cluster's mean, if it has any points."""
        counts = self.counts[:, None]
        return np.where(counts > 0, self.sums / np.maximum(counts, 1), otherwise)

    def _totals(self, points: Floats, clusters: Ints) -> tuple[Ints, Floats]:
        sums = [np.bincount(clusters, feature, self.k) for feature in points.T]
        return np.bincount(clusters, minlength=self.k), np.array(sums, dtype=float).T


class HamerlyBounds:
    """For each point, at least how much farther its second-nearest centroid is than its own.

    By the triangle inequality, it cannot change cluster until the centroids have moved that far.
    Bounds that are not `wanted`, or that the metric does not allow, rule no point out.
    """

    def __init__(self, metric: Metric, size: int, wanted: bool) -> None:
        self.metric, self.usable = metric, wanted and metric.name in KEEP_THE_TRIANGLE
        self.margins = np.zeros(size)
        self.centroids: Floats | None = None

    def may_move(self, clusters: Ints, centroids: Floats) -> Ints:
        """The rows that could be nearer to another of these centroids than to their own."""
        if self.centroids is not None:
            shifts = measure(self.metric, self.centroids, centroids).diagonal()
            second, first = np.sort(np.append(shifts, 0))[-2:]
            self.margins -= (shifts + np.where(shifts == first, second, first)).take(clusters)
        return np.flatnonzero(self.margins <= 0)

    def renew(self, rows: Ints, centroids: Floats, distances: Floats, clusters: Ints) -> None:
        """From the distances that have just been measured for these rows."""
        if self.usable:
            own, others = (np.arange(len(rows)), clusters), distances.copy(order="F")
            others[own] = np.inf
            # A near tie gets no margin, so that it is looked at again and announced.
            self.margins[rows] = others.min(axis=1) - distances[own] * (1 + 1e-8)
            self.centroids = centroids
