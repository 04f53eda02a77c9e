"""Three ways to take the first k centroids from among the points. Each gives their rows."""

from collections.abc import Iterable
from itertools import chain
from random import Random

import numpy as np

from tutor.toolkit.metrics import squared_euclidean
from tutor.working.arrays import Floats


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
