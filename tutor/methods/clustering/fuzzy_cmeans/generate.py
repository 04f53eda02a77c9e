"""Fresh fuzzy c-means problems."""

from random import Random
from typing import Any

from tutor.toolkit.random_points import blobs, named

# Points, features and iterations.
_SIZES = {"easy": (4, 1, 1), "exam": (4, 2, 1), "hard": (5, 2, 2)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, iterations = _SIZES[level]
    points = blobs(chance, count, features, 2)
    order = sorted(range(count), key=lambda n: n % 2)
    tenths = [chance.randint(1, 4) if n % 2 else chance.randint(6, 9) for n in order]
    return {
        "title": "Fuzzy c-means with 2 clusters",
        "question": f"Run {('one iteration', 'two iterations')[iterations - 1]} of fuzzy c-means "
        f"on these {count} points, with m = 2 and Euclidean distance, starting from the given "
        "memberships. Give the centroids, the new memberships, and the cluster that each point "
        "mostly belongs to.",
        "data": named([points[n] for n in order]),
        "memberships": named([[n / 10, (10 - n) / 10] for n in tenths]),
        "fuzziness": 2,
        "iterations": iterations,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(answer["clusters"]) and all(min(row) > 0.001 for row in answer["memberships"])
