"""The keys of a k-means problem."""

from typing import NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, choice, flag, raw, whole
from tutor.problem.nodes import Scalar
from tutor.problem.scalars import canonical
from tutor.toolkit.keys import SEED, SPACE_KEYS, need_means, one_of, read_space
from tutor.toolkit.partition import CLUSTERS, K, read_k, read_partition
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints

MOST_ITERATIONS = 300
CENTROIDS = Key(
    "centroids",
    raw(),
    "Where to start: names, points, random or kmeans++. Default: the first k different rows.",
    aliases=("centers", "centres"),
)
ITERATIONS = Key("iterations", whole(least=1, most=10_000), "Stop after this many. Default: 300.")
TIES = Key(
    "ties",
    choice("first", "stay"),
    "A tied point goes to the lower-numbered cluster (first), or stays where it is (stay).",
)
EMPTY = Key(
    "empty",
    choice("keep", "farthest"),
    "An empty cluster keeps its centroid (keep), or moves to the farthest point (farthest).",
)
COUNT_LAST = Key(
    "count_last", flag(), "Whether the pass that changes nothing counts. Default: true."
)
KEYS = (*SPACE_KEYS, K, CENTROIDS, CLUSTERS, ITERATIONS, QUERY, SEED, TIES, EMPTY, COUNT_LAST)
_DRAWN = {"random": "random", "kmeans++": "kmeans++", "kmeansplusplus": "kmeans++"}


class KMeans(NamedTuple):
    """`start` is first, random, kmeans++, or else given: then by `centroids` or by `clusters`."""

    space: Space
    k: int
    start: str = "first"
    centroids: Floats | None = None
    clusters: Ints | None = None
    iterations: int | None = None
    seed: int = 0
    stay: bool = False
    refill: bool = False
    count_last: bool = True


def read(given: Given) -> KMeans:
    need_means(given, "k-means", "Use `method: kmedoids`, or another metric.")
    one_of(given, (CENTROIDS, CLUSTERS), "start")
    space = read_space(given, queries=True, target="optional")
    node = given.get(CENTROIDS)
    start = _DRAWN.get(canonical(node.text)) if isinstance(node, Scalar) else None
    centroids = given.points(CENTROIDS, space.data) if node is not None and not start else None
    clusters = read_partition(given, space.data) if CLUSTERS in given else None
    if clusters is not None:
        k = read_k(given, len(space.data), CLUSTERS, int(np.max(clusters)) + 1)
    else:
        k = read_k(given, len(space.data), CENTROIDS, None if centroids is None else len(centroids))
    return KMeans(
        space,
        k,
        start or ("first" if centroids is None and clusters is None else "given"),
        centroids,
        clusters,
        given.get(ITERATIONS),
        given.get(SEED, 0),
        stay=given.get(TIES) == "stay",
        refill=given.get(EMPTY) == "farthest",
        count_last=given.get(COUNT_LAST, True),
    )
