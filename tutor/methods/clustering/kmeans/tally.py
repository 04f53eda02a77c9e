"""What k-means keeps between iterations, so that a late one costs only as much as it changes."""

import numpy as np

from tutor.toolkit.centres import sums
from tutor.toolkit.metrics import KEEP_THE_TRIANGLE, Metric, measure
from tutor.working.arrays import Floats, Ints


class Tally:
    """Each point's cluster (−1 before it has one), and each cluster's count and sum."""

    def __init__(self, points: Floats, k: int) -> None:
        self.points, self.k = points, k
        self.clusters: Ints = np.full(len(points), -1, dtype=np.intp)
        self.counts, self.sums = np.zeros(k), np.zeros((k, points.shape[1]))

    def assign(self, rows: Ints, clusters: Ints) -> Ints:
        """Put these rows in these clusters, and give back the rows that moved."""
        changed = self.clusters[rows] != clusters
        moved, was, now = rows[changed], self.clusters[rows[changed]], clusters[changed]
        if len(rows) == len(self.points):
            self.clusters = clusters.copy()
            self.counts, self.sums = self._totals(self.points, clusters)
        else:
            self.clusters[moved] = now
            gained, lost = (self._totals(self.points[moved], side) for side in (now, was))
            self.counts = self.counts + gained[0] - lost[0]
            self.sums = self.sums + gained[1] - lost[1]
        return np.asarray(moved)

    def _totals(self, points: Floats, clusters: Ints) -> tuple[Floats, Floats]:
        return np.bincount(clusters, minlength=self.k).astype(float), sums(points, clusters, self.k)


class Leads:
    """How far ahead of the runner-up each point's centroid is, at least (Hamerly's bound).

    By the triangle inequality, a point cannot change cluster until the centroids move that far.
    """

    def __init__(self, metric: Metric, size: int, usable: bool) -> None:
        self.metric = metric
        self.usable = usable and metric.name in KEEP_THE_TRIANGLE
        self.leads = np.zeros(size)

    def at_risk(self, clusters: Ints, before: Floats, now: Floats) -> Ints:
        moves = measure(self.metric, before, now).diagonal()
        second, first = np.sort(np.append(moves, 0))[-2:]
        self.leads -= (moves + np.where(moves == first, second, first)).take(clusters)
        return np.flatnonzero(self.leads <= 0)

    def note(self, rows: Ints, distances: Floats, clusters: Ints) -> None:
        rest = distances.copy(order="F")
        own = distances[np.arange(len(rows)), clusters]
        rest[np.arange(len(rows)), clusters] = np.inf
        # A near tie is no lead, so that it is looked at again and announced.
        self.leads[rows] = rest.min(axis=1) - own * (1 + 1e-8)
