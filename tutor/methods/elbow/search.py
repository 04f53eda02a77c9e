"""The best of several runs of k-means."""

from random import Random

import numpy as np

from tutor.methods.kmeans.bookkeeping import Tally
from tutor.methods.kmeans.problem import KMeans
from tutor.methods.kmeans.solver import iterate, means, squared_errors
from tutor.methods.kmeans.starts import spread_rows
from tutor.methods.space.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import below


def best_clusters(space: Space, k: int, starts: int, seed: int) -> Ints:
    """The clusters of lowest SSE from k-means++ starts, numbered by their first points."""
    points, chance = space.points, Random(seed)
    if k == 1:
        return np.zeros(len(points), dtype=np.intp)
    best, lowest = np.empty(0, np.intp), np.inf
    draws = (tuple(sorted(spread_rows(points, k, chance))) for _ in range(starts))
    for rows in dict.fromkeys(draws):
        fit = iterate(KMeans(space, k), Tally(points, k), points[list(rows)], Sheet())
        sse = squared_errors(points, fit.tally.clusters, fit.centroids).sum()
        if below(sse, lowest):
            best, lowest = fit.tally.clusters, sse
    _, firsts, numbers = np.unique(best, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[numbers]


def centroids_of(points: Floats, clusters: Ints, k: int) -> Floats:
    """A cluster that is empty, as repeated points can make one, is put at the first point."""
    tally = Tally(points, k)
    tally.assign(np.arange(len(points)), clusters)
    return means(tally, points[:1])
