"""Hamerly's bounds, which save k-means from measuring the points that cannot change cluster.

A point's margin is a lower bound on how much farther the next nearest centroid is than its own.
While that is above 0 the point stays where it is, so the clusters are still those of Lloyd.
"""

import numpy as np

from tutor.toolkit.metrics import measure
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints

# Distances that differ by this share leave no margin, so that every tie is seen.
NEAR_TIE = 1e-8
# More than the matrix product can lose by rounding, as a share of ‖x‖².
PRODUCT_ERROR = 1e-12


class Margins:
    """For a metric that keeps the triangle inequality."""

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
