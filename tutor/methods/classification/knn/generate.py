"""Fresh KNN problems."""

from math import dist
from random import Random
from typing import Any

from tutor.toolkit.random_points import scattered

_THEMES = (
    ("Length", "Width", "Variety", "Red", "White"),
    ("Theory", "Lab", "Track", "Science", "Design"),
    ("Sweetness", "Crunch", "Food", "Fruit", "Snack"),
    ("Acidity", "Strength", "Grade", "Good", "Poor"),
)
_ROWS = {"easy": 5, "exam": 7, "hard": 8}
WEIGHTS = {"none": "", "inverse": "1/d", "inverse-square": "1/d²"}


def draft(chance: Random, level: str) -> dict[str, Any]:
    first, second, target, *classes = chance.choice(_THEMES)
    query, *points = scattered(chance, _ROWS[level] + 1, 2)
    metric = chance.choice(("euclidean", "euclidean", "manhattan"))
    weighting = chance.choice(("inverse", "inverse-square")) if level == "hard" else "none"
    k = 5 if level == "hard" else 3
    # The classes lie either side of a line near the query, so that the vote is a real one.
    slope = chance.choice((-1, 1))
    sides = [x - query[0] + slope * (y - query[1]) + chance.uniform(-2, 2) for x, y in points]
    middle = sorted(sides)[len(sides) // 2]
    labels = [side < middle for side in sides]
    if chance.random() < 1 / 3:
        # A stray of the other class lies nearest, so that one neighbour alone would mislead.
        nearest = min(range(len(points)), key=lambda row: dist(query, points[row]))
        labels[nearest] = not labels[nearest]
    weights = f", giving each neighbour the weight {WEIGHTS[weighting]}" * (weighting != "none")
    return {
        "title": f"KNN with k = {k}",
        "question": f"Use the {k} nearest neighbours by {metric.capitalize()} distance to "
        f"predict the {target.lower()} of the point {tuple(query)}{weights}.",
        "k": k,
        **options(metric, weighting),
        "columns": [first, second, target],
        "data": [[*point, classes[label]] for point, label in zip(points, labels)],
        "query": query,
    }


def options(metric: str, weighting: str) -> dict[str, str]:
    """The keys that are not at their defaults."""
    chosen = {"metric": metric, "weighting": weighting}
    return {key: value for key, value in chosen.items() if value not in ("euclidean", "none")}


def suits(answer: dict[str, Any], level: str) -> bool:
    """The neighbours are not simply the first rows."""
    nearest = answer["neighbours"][0]
    return set(nearest) != {f"P{n + 1}" for n in range(len(nearest))}
