"""Fresh distance problems."""

from random import Random
from typing import Any

from tutor.toolkit.distances import SIMILARITIES, TITLES
from tutor.toolkit.random_points import named, scattered

# Each metric, with the number of points and of features.
_KINDS = {
    "easy": (("euclidean", 2, 2), ("manhattan", 2, 2), ("hamming", 2, 7)),
    "exam": (
        ("euclidean", 2, 4),
        ("manhattan", 2, 4),
        ("minkowski", 2, 3),
        ("cosine", 2, 3),
        ("jaccard", 2, 8),
    ),
    "hard": (
        ("euclidean", 4, 2),
        ("manhattan", 4, 3),
        ("squared-euclidean", 4, 2),
        ("correlation", 2, 4),
    ),
}


def draft(chance: Random, level: str) -> dict[str, Any]:
    metric, count, features = chance.choice(_KINDS[level])
    if metric in ("hamming", "jaccard"):
        points = [[x - 1 for x in point] for point in scattered(chance, count, features, 2)]
    else:
        points = scattered(chance, count, features)
    if metric == "correlation":
        # So that each point's mean is whole.
        points = [[*point[:-1], point[-1] + -sum(point) % features] for point in points]
    order = {"p": 3} if metric == "minkowski" else {}
    title = TITLES[metric]
    if count > 2:
        task = f"the {title} between each pair of these points. Then check whether the four "
        task += "properties of a metric hold on them"
    elif metric in ("cosine", "jaccard", "correlation"):
        task = f"the {SIMILARITIES[metric]} of A and B, and from it their {title}"
    else:
        task = f"the {title}{' of order 3' * bool(order)} between A and B"
    return {
        "title": title[0].upper() + title[1:],
        "question": f"Find {task}.",
        "metric": metric,
        **order,
        "data": named(points),
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    if "similarity" in answer:
        return bool(0.1 < abs(answer["similarity"]) < 0.95)
    return bool(answer.get("distance", 3) >= 3)
