"""The best of several runs of k-means."""

from random import Random

import numpy as np

from tutor.methods.kmeans.bookkeeping import Tally
from tutor.methods.kmeans.problem import KMeans
from tutor.methods.kmeans.solver import Fit, iterate, means, squared_errors
from tutor.methods.kmeans.starts import spread_rows
from tutor.methods.space.metrics import squared_euclidean
from tutor.methods.space.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import below

# On more points than this, every start gets a few iterations and only the best is finished.
MANY_POINTS, FEW_ITERATIONS = 2_000, 8


def best_clusters(space: Space, k: int, starts: int, seed: int) -> Ints:
    """The clusters of lowest SSE from k-means++ starts, numbered by their first points."""
    points, chance = space.points, Random(seed)
    if k == 1:
        return np.zeros(len(points), dtype=np.intp)
    limit = FEW_ITERATIONS if len(points) > MANY_POINTS else None
    draws = [points[sorted(spread_rows(points, k, chance))] for _ in range(starts)]
    if limit is None:
        # Starts that share out the points alike go on alike, so one of them is enough.
        draws = [*{squared_euclidean(points, at).argmin(1).tobytes(): at for at in draws}.values()]
    fits = (_run(space, centroids, limit) for centroids in draws)
    best, lowest = next(fits)
    for fit, sse in fits:
        if below(sse, lowest):
            best, lowest = fit, sse
    if limit and not best.converged:
        best, _ = _run(space, best.centroids, None)
    _, firsts, numbers = np.unique(best.tally.clusters, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[numbers]


def _run(space: Space, centroids: Floats, limit: int | None) -> tuple[Fit, float]:
    points, k = space.points, len(centroids)
    fit = iterate(KMeans(space, k, iterations=limit), Tally(points, k), centroids, Sheet())
    return fit, float(squared_errors(points, fit.tally.clusters, fit.centroids).sum())


def centroids_of(points: Floats, clusters: Ints, k: int) -> Floats:
    """A cluster that is empty, as repeated points can make one, is put at the first point."""
    tally = Tally(points, k)
    tally.assign(np.arange(len(points)), clusters)
    return means(tally, points[:1])
