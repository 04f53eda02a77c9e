"""Fresh agglomerative problems."""

from random import Random
from typing import Any

from tutor.toolkit.random_points import blobs, distance_matrix, named

_LINKS = {
    "easy": ("single", "complete"),
    "exam": ("single", "complete", "average", "average"),
    "hard": ("single", "complete", "average", "centroid"),
}


def draft(chance: Random, level: str) -> dict[str, Any]:
    linkage, k = chance.choice(_LINKS[level]), 3 if level == "hard" else 2
    keys: dict[str, Any]
    if level == "easy":
        what, keys = "these 5 numbers", {"data": chance.sample(range(1, 31), 5)}
    elif level == "exam":
        what, keys = "the 5 points of this distance matrix", {"matrix": distance_matrix(chance, 5)}
    else:
        points = [[2 * x - chance.randrange(2) for x in point] for point in blobs(chance, 6, 2, 3)]
        chance.shuffle(points)
        what, keys = "these 6 points, with Euclidean distance,", {"data": named(points)}
    return {
        "title": f"Merging by {linkage} link",
        "question": f"Cluster {what} from the bottom up by {linkage} link. Give each merge with "
        f"its height and the updated distances, draw the dendrogram, and cut it into {k} clusters.",
        "linkage": linkage,
        "k": k,
        **keys,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    heights = answer["heights"]
    alone = sum(len(rows) == 1 for rows in answer["clusters"])
    return heights == sorted(heights) and alone <= (level == "hard")
