"""The best of several runs of k-means, with no working: for the elbow, and to start others from."""

from functools import lru_cache
from random import Random

import numpy as np

from tutor.toolkit.metrics import squared_euclidean
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.ties import earliest, smallest

from .draws import spread_rows
from .state import MOST_ITERATIONS, State

# On more points than this, each start gets a few iterations on a sample, and the best is finished.
MANY_POINTS, FEW_ITERATIONS = 2_000, 8
FEW_STARTS = 5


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
