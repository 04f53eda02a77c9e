"""Fresh DBSCAN problems."""

from random import Random
from typing import Any

from tutor.methods.space.drawing import named

# Points, features, and the largest coordinate.
_SIZES = {"easy": (7, 1, 20), "exam": (8, 2, 9), "hard": (10, 2, 10)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, most = _SIZES[level]
    metric = "manhattan" if level == "exam" else "euclidean"
    eps, min_points = chance.choice((2, 3)) if level == "easy" else 2, 3
    points = _trails(chance, count, features, most)
    return {
        "title": f"DBSCAN on {count} points",
        "question": f"Run DBSCAN on these points with {metric.title()} distance, ε = {eps} and "
        f"MinPts = {min_points}. A point counts itself, and one at exactly ε is a neighbour. "
        "Give the core, border and noise points, and the clusters.",
        "metric": metric,
        "eps": eps,
        "min_points": min_points,
        "data": named(sorted(points) if features == 1 else chance.sample(points, count)),
    }


def _trails(chance: Random, count: int, features: int, most: int) -> list[list[int]]:
    """Two trails of short steps, and one point that falls anywhere."""
    points: list[list[int]] = []
    while len(points) < count:
        if len(points) in (0, count // 2, count - 1):
            point = [chance.randint(1, most) for _ in range(features)]
        else:
            point = list(points[-1])
            for _ in range(2):
                point[chance.randrange(features)] += chance.choice((-1, 1, 1))
            point[0] += features == 1 and chance.randrange(2)
        if point not in points and all(1 <= x <= most for x in point):
            points.append(point)
        elif chance.random() < 0.1:
            points.clear()
    return points


def suits(answer: dict[str, Any], level: str) -> bool:
    clusters = (1, 2) if level == "easy" else (2,)
    kinds = bool(answer["border"]) and 0 < len(answer["noise"]) < 4
    return kinds and len(answer["clusters"]) in clusters
