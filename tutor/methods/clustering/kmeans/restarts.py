"""The best of several runs of k-means."""

from random import Random

import numpy as np

from tutor.toolkit.metrics import squared_euclidean
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import smallest

from .problem import KMeans
from .solver import Fit, iterate, means, squared_errors
from .starts import spread_rows
from .tally import Tally

# On more points than this, each start gets a few iterations on a sample, and the best is finished.
MANY_POINTS, FEW_ITERATIONS = 2_000, 8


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
        draws = [min(ends, key=lambda at: squared_euclidean(points, at).min(axis=1).sum())]
    else:
        # Starts that share out the points alike go on alike, so one of them is enough.
        draws = [points[sorted(rows)] for rows in starts]
        draws = [*{squared_euclidean(points, at).argmin(1).tobytes(): at for at in draws}.values()]
    fits = [_run(space, centroids) for centroids in draws]
    sse = [squared_errors(points, fit.tally.clusters, fit.centroids).sum() for fit in fits]
    best = fits[smallest(np.array(sse))[0]]
    _, firsts, numbers = np.unique(best.tally.clusters, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[numbers]


def _on_a_sample(space: Space, start: list[int]) -> Floats:
    """The start's own rows are in the sample, so a few far points can keep their centroid."""
    rows = [*start, *Random(start[0]).sample(range(len(space.points)), MANY_POINTS)]
    sample = space._replace(points=space.points[rows])
    return _run(sample, space.points[start], FEW_ITERATIONS).centroids


def _run(space: Space, centroids: Floats, limit: int | None = None) -> Fit:
    k = len(centroids)
    return iterate(KMeans(space, k, iterations=limit), Tally(space.points, k), centroids, Sheet())


def centroids_of(points: Floats, clusters: Ints, k: int) -> Floats:
    """A cluster that is empty, as repeated points can make one, is put at the first point."""
    tally = Tally(points, k)
    tally.assign(np.arange(len(points)), clusters)
    return means(tally, points[:1])
