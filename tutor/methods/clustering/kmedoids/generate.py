"""Fresh k-medoids problems."""

from random import Random
from typing import Any

from tutor.toolkit.random_points import and_listed, blobs, named

# Points, clusters, and swaps to try.
_SIZES = {"easy": (6, 2, 1), "exam": (8, 2, 2), "hard": (9, 3, 3)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    """Each swap is within one group, and of a different medoid, so that it can always be tried."""
    count, k, tries = _SIZES[level]
    points = blobs(chance, count, 2, k)
    order = chance.sample(range(count), count)
    data = named([points[n] for n in order])
    groups = [[name for name, n in zip(data, order) if n % k == group] for group in range(k)]
    pairs = sorted(chance.sample(group, 2) for group in groups)
    medoids, swaps = [medoid for medoid, _ in pairs], chance.sample(pairs, tries)
    trials = ", then ".join(f"{incoming} in place of {outgoing}" for outgoing, incoming in swaps)
    return {
        "title": f"k-medoids with {k} clusters",
        "question": f"Use k-medoids with Manhattan distance on these {count} points, starting "
        f"with {and_listed(medoids)} as the medoids. Try {trials}, keeping "
        "a swap only if it lowers the cost. Give the final medoids, clusters and cost.",
        "metric": "manhattan",
        "data": data,
        "medoids": medoids,
        "swaps": swaps,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(len(rows) > 1 for rows in answer["clusters"])
