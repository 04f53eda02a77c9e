"""Fresh k-means problems."""

from random import Random
from typing import Any

from tutor.toolkit.random_points import and_listed, named, shuffled_blobs

_SIZES = {"easy": (6, 1, 2), "exam": (7, 2, 2), "hard": (9, 2, 3)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    """A problem's keys. One that has a tie, or that `suits` turns down, is thrown away."""
    count, features, k = _SIZES[level]
    points = shuffled_blobs(chance, count, features, k)
    data = named(points)
    starts = sorted(chance.sample(list(data), k))
    return {
        "title": f"k-means with {k} clusters",
        "question": f"Use k-means with Euclidean distance to put these {count} points into {k} "
        f"clusters, starting with {and_listed(starts)} as the centroids. "
        "Give the final clusters, their centroids and the SSE.",
        "k": k,
        "data": data,
        "centroids": starts,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    lengths = {"easy": (2, 3), "exam": (3,), "hard": (3, 4)}[level]
    return answer["iterations"] in lengths and all(len(rows) > 1 for rows in answer["clusters"])
