"""The keys of a k-means problem."""

from typing import NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, choice, flag, raw, whole
from tutor.problem.nodes import Scalar
from tutor.problem.scalars import canonical
from tutor.toolkit.keys import SEED, SPACE_KEYS, need_means, one_of, read_space
from tutor.toolkit.partition import CLUSTERS, K, read_k, read_partition
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints

CENTROIDS = Key(
    "centroids",
    raw(),
    "Where to start: names, points, random or kmeans++. Default: the first k different rows.",
    aliases=("centers", "centres"),
    says="Start from the centroids #.",
    role="start",
)
ITERATIONS = Key(
    "iterations",
    whole(least=1, most=10_000),
    "Stop after this many. Default: 300.",
    says="Stop after # iteration(s).",
    role="limit",
)
TIES = Key(
    "ties",
    choice("first", "stay"),
    "A tied point goes to the lower-numbered cluster (first), or stays where it is (stay).",
    says={
        "first": "A tied point goes to the lower-numbered cluster.",
        "stay": "A tied point stays in its cluster.",
    },
)
EMPTY = Key(
    "empty",
    choice("keep", "farthest"),
    "An empty cluster keeps its centroid (keep), or moves to the farthest point (farthest).",
    says={
        "keep": "An empty cluster keeps its centroid.",
        "farthest": "An empty cluster moves to the farthest point.",
    },
)
COUNT_LAST = Key(
    "count_last",
    flag(),
    "Whether the pass that changes nothing counts. Default: true.",
    says={
        True: "Count the pass that changes nothing.",
        False: "Do not count the pass that changes nothing.",
    },
)
KEYS = (*SPACE_KEYS, K, CENTROIDS, CLUSTERS, ITERATIONS, QUERY, SEED, TIES, EMPTY, COUNT_LAST)
_DRAWS = {"random": "random", "kmeans++": "kmeans++", "kmeansplusplus": "kmeans++"}


class KMeans(NamedTuple):
    """It starts from `centroids` or `clusters`, or else from a `draw`: first, random or kmeans++.

    With `stay` a tied point keeps its cluster. With `refill` an empty cluster gets a new centroid.
    """

    space: Space
    k: int
    draw: str = "first"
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
    return _start(given, read_space(given, queries=True, target="optional"))._replace(
        iterations=given.get(ITERATIONS),
        seed=given.get(SEED, 0),
        stay=given.get(TIES) == "stay",
        refill=given.get(EMPTY) == "farthest",
        count_last=given.get(COUNT_LAST, True),
    )


def _start(given: Given, space: Space) -> KMeans:
    size, node = len(space.data), given.get(CENTROIDS)
    if CLUSTERS in given:
        clusters = read_partition(given, space.data)
        k = read_k(given, size, CLUSTERS, int(clusters.max()) + 1)
        return KMeans(space, k, clusters=clusters)
    if node is None:
        return KMeans(space, read_k(given, size))
    if isinstance(node, Scalar) and (draw := _DRAWS.get(canonical(node.text))):
        return KMeans(space, read_k(given, size), draw)
    centroids = given.points(CENTROIDS, space.data)
    return KMeans(space, read_k(given, size, CENTROIDS, len(centroids)), centroids=centroids)
