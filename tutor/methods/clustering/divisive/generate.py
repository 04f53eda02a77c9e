"""Fresh divisive problems."""

from random import Random
from typing import Any

from tutor.toolkit.random_points import distance_matrix, named, shuffled_blobs

_HOW = {
    "mst": "by cutting the longest edges of their minimum spanning tree",
    "diana": "by DIANA. Each time, split the cluster of largest diameter with a splinter group",
    "kmeans": "by bisecting k-means. Each time, split the cluster of largest SSE, starting from "
    "its two farthest points",
}


def draft(chance: Random, level: str) -> dict[str, Any]:
    split = "mst" if level == "easy" else chance.choice(("diana", "kmeans"))
    keys: dict[str, Any]
    if split == "kmeans":
        points = shuffled_blobs(chance, 7, 1 if level == "exam" else 2, 3)
        what, keys = "these 7 points, with Euclidean distance,", {"data": named(points)}
        if level == "exam":
            what, keys = "these 7 numbers", {"data": [x for (x,) in points]}
    else:
        count = 6 if level == "hard" else 5
        what = f"the {count} points of this distance matrix"
        keys = {"matrix": distance_matrix(chance, count)}
    return {
        "title": "Splitting into 3 clusters",
        "question": f"Divide {what} into 3 clusters {_HOW[split]}. Give each split, and draw the "
        "dendrogram.",
        "split": split,
        "k": 3,
        **keys,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """The first split leaves a choice of cluster, and the second is no foregone conclusion."""
    first, second = answer["splits"]
    return min(map(len, first)) > 1 and sum(map(len, second)) > 2
