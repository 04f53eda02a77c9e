"""Fresh DBSCAN problems."""

from random import Random
from typing import Any

from tutor.toolkit.random_points import named

# Points, features, and the largest coordinate.
_SIZES = {"easy": (7, 1, 20), "exam": (9, 2, 10), "hard": (11, 2, 10)}
# Choices of ε and MinPts.
_SETTINGS = {"easy": [(2, 3), (3, 4)], "exam": [(2, 3), (2, 4), (3, 4)], "hard": [(2, 4)]}


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, most = _SIZES[level]
    metric = "manhattan" if level == "exam" else "euclidean"
    # With MinPts = 3 a border point has no one to bring in, so that mistake would not show.
    eps, min_points = chance.choice(_SETTINGS[level])
    points = _trails(chance, count, features, most)
    # Only a shared border point makes a tie, and it hardly ever comes about by chance.
    if chance.random() < 0.1:
        points, min_points = _bridged(chance, features, eps), 4
        count = len(points)
    return {
        "title": f"DBSCAN on {count} points",
        "question": f"Run DBSCAN on these points with {metric.title()} distance, ε = {eps} and "
        f"MinPts = {min_points}. A point counts itself, and one at exactly ε is a neighbour. "
        "Give the core, border and noise points, and the clusters.",
        "metric": metric,
        "eps": eps,
        "min_points": min_points,
        "count_self": "true",
        "include_eps": "true",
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


def _bridged(chance: Random, features: int, eps: int) -> list[list[int]]:
    """A point that is ε from each of two core points, and one point far from them all."""
    x, y = chance.randint(eps + 3, eps + 5), chance.randint(2, 4)
    points = [[x, y], [x + 2 * eps + chance.randint(3, 4), y + chance.randint(1, 4)]]
    for side in (-1, 1):
        outer = [(0, 0), (1, chance.choice((-1, 1))), (2, 0)]
        points += [[x + side * (eps + across), y + up] for across, up in outer]
    return [point[:features] for point in points]


def suits(answer: dict[str, Any], level: str) -> bool:
    clusters = (1, 2) if level == "easy" else (2,)
    kinds = bool(answer["border"]) and 0 < len(answer["noise"]) < 4
    return kinds and len(answer["clusters"]) in clusters
