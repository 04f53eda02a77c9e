"""What k-means keeps between iterations, so that a late one costs only as much as it changes."""

import numpy as np

from tutor.toolkit.metrics import KEEP_THE_TRIANGLE, measure
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import MOST_MARKED
from tutor.working.ties import snap

MOST_ITERATIONS = 300


class State:
    """The `centroids`, and those `before` them; each point's cluster, or −1; each cluster's sums.

    On many points it also keeps Hamerly's bounds, unless the distances are `rounded`: a point's
    margin is at least how much farther its second-nearest centroid is than its own.
    """

    def __init__(
        self, space: Space, centroids: Floats, clusters: Ints | None = None, rounded: bool = False
    ) -> None:
        size = len(space.points)
        self.space, self.k, self.scale = space, len(centroids), space.tie_scale
        self.centroids = self.before = centroids
        self.clusters, self.moved, self.iterations = np.full(size, -1), np.arange(size), 0
        self._bounded = (
            size > MOST_MARKED and space.metric.name in KEEP_THE_TRIANGLE and not rounded
        )
        self._margins, self._was_full = np.zeros(size), False
        if clusters is not None:
            self.assign(np.arange(size), clusters)

    def may_move(self) -> Ints:
        """The rows that could now be nearer to another centroid than to their own."""
        return np.flatnonzero(self._margins <= 0)

    def assign(self, rows: Ints, clusters: Ints, distances: Floats | None = None) -> None:
        """Put these rows in these clusters, which they chose by these distances."""
        points, changed = self.space.points, self.clusters.take(rows) != clusters
        self.moved = rows[changed]
        if len(rows) == len(points):
            self.clusters, (self.counts, self.sums) = clusters, totals(points, clusters, self.k)
        else:
            was, now = self.clusters[self.moved], clusters[changed]
            gained, lost = (totals(points[self.moved], side, self.k) for side in (now, was))
            self.counts = self.counts + gained[0] - lost[0]
            self.sums = self.sums + gained[1] - lost[1]
            # The working of a full iteration still refers to its array.
            self.clusters = self.clusters.copy() if self._was_full else self.clusters
            self.clusters[self.moved] = now
        self._was_full = len(rows) == len(points)
        if self._bounded and distances is not None:
            others, own = distances.T.copy(), clusters * len(rows) + np.arange(len(rows))
            nearest = others.take(own)
            others.put(own, np.inf)
            # A near tie gets no margin, so that it is looked at again and announced.
            self._margins[rows] = others.min(axis=0) - nearest * (1 + 1e-8)

    def means(self) -> Floats:
        """An empty cluster keeps its centroid."""
        counts = self.counts[:, None]
        means = np.where(counts > 0, self.sums / np.maximum(counts, 1), self.centroids)
        return snap(means, self.scale)

    def move(self, centroids: Floats) -> None:
        """End an iteration. By the triangle inequality, no margin falls by more than two shifts."""
        self.before, self.centroids = self.centroids, centroids
        self.iterations += 1
        if self._bounded:
            shifts = measure(self.space.metric, self.before, centroids).diagonal()
            second, first = np.sort(np.append(shifts, 0))[-2:]
            self._margins -= (shifts + np.where(shifts == first, second, first)).take(self.clusters)


def totals(points: Floats, clusters: Ints, k: int) -> tuple[Ints, Floats]:
    """Each cluster's count, and the sum of its points."""
    sums = [np.bincount(clusters, feature, k) for feature in points.T]
    return np.bincount(clusters, minlength=k), np.array(sums, dtype=float).T
