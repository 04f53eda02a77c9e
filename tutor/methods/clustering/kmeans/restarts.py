"""Drawing the first centroids from among the points, and the best of several such starts."""

from collections.abc import Iterable
from itertools import chain
from random import Random

import numpy as np

from tutor.toolkit.centres import squared_errors
from tutor.toolkit.metrics import measure, squared_euclidean
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.ties import earliest, row_minima, smallest, snap

from .state import MOST_ITERATIONS, State, totals

# On more points than this, each start gets a few iterations on a sample, and the best is finished.
MANY_POINTS, FEW_ITERATIONS = 2_000, 8
FEW_STARTS = 5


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
        draws = [min(ends, key=lambda at: squared_euclidean(points, at).min(axis=1).sum())]
    else:
        # Starts that share out the points alike go on alike, so one of them is enough.
        draws = [points[sorted(rows)] for rows in starts]
        draws = [*{squared_euclidean(points, at).argmin(1).tobytes(): at for at in draws}.values()]
    runs = [run(space, centroids) for centroids in draws]
    sse = [squared_errors(space, each.clusters, each.centroids).array.sum() for each in runs]
    best = runs[smallest(np.array(sse))[0]]
    _, firsts, numbers = np.unique(best.clusters, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[numbers]


def k_means_centres(space: Space, k: int, seed: int) -> Floats:
    """Where a soft method starts when its problem does not say."""
    clusters = best_clusters(space, draw_starts(space.points, k, FEW_STARTS, seed))
    return snap(centroids_of(space.points, clusters, k), space.tie_scale)


def _on_a_sample(space: Space, start: list[int]) -> Floats:
    """The start's own rows are in the sample, so a few far points can keep their centroid."""
    rows = [*start, *Random(start[0]).sample(range(len(space.points)), MANY_POINTS)]
    sample = space._replace(points=space.points[rows])
    return run(sample, space.points[start], FEW_ITERATIONS).centroids


def run(space: Space, centroids: Floats, limit: int = MOST_ITERATIONS) -> State:
    """The state that `iterate` ends in. Restarts are too many to write any working for."""
    state = State(space, centroids)
    while state.moved.size and state.iterations < limit:
        rows = state.may_move()
        distances = measure(space.metric, space.points.take(rows, axis=0), state.centroids)
        state.assign(rows, earliest(row_minima(distances)), distances)
        state.move(state.means())
    return state


def centroids_of(points: Floats, clusters: Ints, k: int) -> Floats:
    """A cluster that is empty, as repeated points can make one, is put at the first point."""
    counts, sums = totals(points, clusters, k)
    return np.where(counts[:, None] > 0, sums / np.maximum(counts, 1)[:, None], points[0])
