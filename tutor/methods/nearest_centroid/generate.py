"""Fresh nearest-centroid problems."""

from random import Random
from typing import Any

import numpy as np

from tutor.methods.space.drawing import blobs

# Rows in each class, features, classes.
_SIZES = {"easy": (2, 2, 2), "exam": (3, 2, 2), "hard": (3, 3, 3)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    each, features, classes = _SIZES[level]
    points = blobs(chance, each * classes, features, classes)
    groups = [points[n::classes] for n in range(classes)]
    for group in groups:
        # Nudged so that the mean is whole.
        group[-1] = [x + -sum(column) % each for x, column in zip(group[-1], zip(*group))]
    query = _query(chance, groups)
    return {
        "title": f"Nearest centroid with {classes} classes",
        "question": "Find the centroid of each class. Then use Euclidean distance to decide "
        f"which class the point {tuple(query)} belongs to.",
        "columns": [*"xyz"[:features], "class"],
        "data": [[*point, name] for name, group in zip("ABC", groups) for point in group],
        "query": query,
    }


def _query(chance: Random, groups: list[list[list[int]]]) -> list[int]:
    """A point among the data: often one where Manhattan distance would give another class."""
    columns = np.vstack(groups).T.tolist()
    tries = np.array([[chance.randint(min(c), max(c)) for c in columns] for _ in range(20)])
    gaps = tries[:, None] - np.mean(groups, axis=1)
    differ = (gaps**2).sum(axis=2).argmin(axis=1) != np.abs(gaps).sum(axis=2).argmin(axis=1)
    query: list[int] = tries[differ.argmax() if chance.random() < 1 / 2 else 0].tolist()
    return query


def suits(answer: dict[str, Any], level: str) -> bool:
    return len({tuple(centroid) for centroid in answer["centroids"]}) == len(answer["centroids"])
