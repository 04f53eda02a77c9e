"""Fresh PCA problems, whose numbers can be worked by hand."""

from random import Random
from typing import Any

import numpy as np

from tutor.working.ties import equal

# Whole vectors at right angles, which give a matrix whole eigenvalues.
_AXES = (
    ((1, 1, 0), (1, -1, 1)),
    ((1, 1, 1), (1, 0, -1)),
    ((1, 2, 0), (0, 0, 1)),
    ((1, 1, 0), (0, 0, 1)),
    ((1, 2, 1), (1, 0, -1)),
)


def draft(chance: Random, level: str) -> dict[str, Any]:
    if level == "exam":
        return {
            "title": "From two features to one",
            "question": "Find the sample covariance matrix, its eigenvalues and their shares of "
            "the variance. Then project each point onto the first principal component.",
            "columns": ["x", "y"],
            "data": _points(chance),
            "k": 1,
        }
    axes = chance.choice(_AXES) if level == "hard" else [chance.sample((1, 1, 2, 3), 2)]
    size = len(axes[0])
    turned = np.array(axes)[:, chance.sample(range(size), size)] * chance.choices((1, -1), k=size)
    matrix = chance.randint(1, 6) * np.eye(size, dtype=int)
    for axis in turned:
        matrix += chance.randint(0, 4) * np.outer(axis, axis)
    return {
        "title": f"The principal components of a {size} × {size} matrix",
        "question": "Find the eigenvalues of this covariance matrix, their shares of the "
        "variance, and each principal component as a unit vector.",
        "covariance": matrix.tolist(),
    }


def _points(chance: Random) -> list[list[int]]:
    """With whole means. Now and then they are the corners of a square, which tie."""
    while True:
        a, b = chance.randint(1, 4), chance.randint(1, 4)
        offsets = [[chance.randint(-4, 4), chance.randint(-4, 4)] for _ in range(4)]
        offsets.append([-sum(column) for column in zip(*offsets)])
        if chance.random() < 1 / 20:
            offsets = [[a, b], [-b, a], [0, 0], [-a, -b], [b, -a]]
        if len(set(map(tuple, offsets))) == len(offsets) and np.abs(offsets).max() <= 5:
            return [[a + 5 + x, b + 5 + y] for x, y in offsets]


def suits(answer: dict[str, Any], level: str) -> bool:
    """A tie, or else features that vary together, with no eigenvalue near 0."""
    first, *_, last = answer["variances"]
    together = np.abs(np.triu(answer["covariance"], 1)).max() >= max(1, first / 5)
    is_tie = equal(first, last) and level != "hard"
    return bool(0.5 <= last <= first <= 30 and (together or is_tie))
