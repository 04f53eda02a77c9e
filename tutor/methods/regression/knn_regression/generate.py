"""Fresh KNN regression problems."""

from random import Random
from typing import Any

from tutor.methods.classification.knn.generate import WEIGHTS, options, suits
from tutor.toolkit.random_points import scattered

__all__ = ["draft", "suits"]
_THEMES = (("Rooms", "Floor", "Rent"), ("Rain", "Sun", "Yield"), ("Study", "Sleep", "Mark"))
# Rows, k, weighting.
_LEVELS = {"easy": (5, 2, "none"), "exam": (6, 3, "inverse-square"), "hard": (8, 4, "inverse")}


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, k, weighting = _LEVELS[level]
    columns = chance.choice(_THEMES)
    query, *points = scattered(chance, count + 1, 2)
    metric = chance.choice(("euclidean", "manhattan"))
    slopes = chance.sample(range(2, 6), 2)
    rows = [[x, y, slopes[0] * x + slopes[1] * y + chance.randint(5, 12)] for x, y in points]
    mean = "plain mean" if weighting == "none" else f"mean, weighted by {WEIGHTS[weighting]},"
    return {
        "title": f"KNN regression with k = {k}",
        "question": f"Predict the {columns[2].lower()} at {tuple(query)} as the {mean} of its {k} "
        f"nearest neighbours by {metric.capitalize()} distance.",
        "k": k,
        **options(metric, weighting),
        "columns": list(columns),
        "data": rows,
        "query": query,
    }
