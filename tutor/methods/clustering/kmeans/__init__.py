"""k-means, by Lloyd's algorithm. `solver` has its steps."""

from random import Random
from typing import Any

from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.random_points import and_listed, named, shuffled_blobs
from tutor.toolkit.slips import SPACE_SLIPS

from .iterations import has_converged, iterate
from .problem import KEYS, KMeans, read
from .solver import algorithm, solve

__all__ = ["METHOD", "STOPPED_EARLY", "KMeans", "iterate"]


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, k = {"easy": (6, 1, 2), "exam": (7, 2, 2), "hard": (9, 2, 3)}[level]
    data = named(shuffled_blobs(chance, count, features, k))
    starts = sorted(chance.sample(list(data), k))
    return {
        "title": f"k-means with {k} clusters",
        "question": f"Use k-means with Euclidean distance to put these {count} points into {k} "
        f"clusters, starting with {and_listed(starts)} as the centroids. "
        "Give the final clusters, their centroids and the SSE.",
        "ask": ["clusters", "centroids", "sse"],
        "k": k,
        "data": data,
        "centroids": starts,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    lengths = {"easy": (2, 3), "exam": (3,), "hard": (3, 4)}[level]
    return answer["iterations"] in lengths and all(len(rows) > 1 for rows in answer["clusters"])


STOPPED_EARLY = Slip(
    "stopped early",
    "That is the state before the end. Go on until an assignment repeats.",
    has_converged,
    lambda state: True,
)
CONVENTIONS = (
    Slip(
        "last pass not counted",
        "Some courses do not count the last pass, which changes nothing. Here it counts.",
        keys={"count_last": "false"},
        when=lambda problem: problem.count_last,
        convention=True,
    ),
    Slip(
        "empty cluster restarted",
        "Some courses move an empty cluster's centroid to the farthest point. Here it stays.",
        keys={"empty": "farthest"},
        when=lambda problem: not problem.refill,
        convention=True,
    ),
)
METHOD = Method(
    title="k-means clustering",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*CONVENTIONS, STOPPED_EARLY, *SPACE_SLIPS),
    generator=Generator(draft, suits),
    starter="""\
method: kmeans
k: 2                  # how many clusters
data: A(1, 1), B(2, 1), C(4, 3), D(5, 4), E(1, 2)
centroids: A, B       # where to start: names, points, random or kmeans++
query: (4, 4)         # optional: a new point to place
""",
)
