"""Fresh silhouette problems."""

from random import Random
from typing import Any

from tutor.methods.space.drawing import and_listed, blobs, named

# Points, features and clusters.
_SIZES = {"easy": (4, 1, 2), "exam": (5, 2, 2), "hard": (7, 2, 3)}
CAN_TIE = False


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, k = _SIZES[level]
    points = blobs(chance, count, features, k)
    order = sorted(range(count), key=lambda n: n % k)
    data = named([points[n] for n in order])
    clusters = [[name for name, n in zip(data, order) if n % k == group] for group in range(k)]
    braced = ["{" + ", ".join(names) + "}" for names in clusters]
    measured = " Use Manhattan distance." if features > 1 else ""
    return {
        "title": f"The silhouette of {k} clusters",
        "question": f"These {count} points are in the clusters {and_listed(braced)}. "
        f"Find each point's silhouette, and the mean over all of them.{measured}",
        **({"metric": "manhattan"} if measured else {}),
        "data": data,
        "clusters": clusters,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(answer["silhouette"] > 0.2)
