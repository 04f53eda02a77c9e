"""Fresh SVM problems, built backwards from a tidy hyperplane."""

from random import Random
from typing import Any

import numpy as np

from tutor.working.linear import rational

_GRID = [(x, y) for x in range(-1, 8) for y in range(-1, 8)]
# A direction for w, and how far apart the two edges may be along it.
_UPRIGHT = [((1, 0), (2, 4)), ((0, 1), (2, 4))]
_DIAGONAL = [((1, 1), (2, 4)), ((1, -1), (2, 4))]
_SLANTED = [((1, 2), (5, 10)), ((2, 1), (5, 10)), ((2, -1), (5, 10)), ((1, -2), (5, 10))]
_DIRECTIONS = {"easy": _UPRIGHT, "exam": _UPRIGHT + _DIAGONAL * 2, "hard": _DIAGONAL + _SLANTED}
_FURTHER = {"easy": 1, "exam": 2, "hard": 3}
Point = tuple[int, int]


def draft(chance: Random, level: str) -> dict[str, Any]:
    """A hard problem has two support vectors, so that the bias-input shortcut is not safe."""
    while True:
        sides, queries = _classes(chance, level)
        if sides:
            break
    chance.shuffle(sides)
    positive, negative = ([list(p) for p in chance.sample(side, len(side))] for side in sides)
    query = chance.choice(queries)
    return {
        "title": "A linear SVM with a hard margin",
        "question": "Find the hyperplane with the widest margin between the two classes. Give the "
        "support vectors, their multipliers, w, b and the margin 2/‖w‖, and classify "
        + f"({query[0]}, {query[1]}).".replace("-", "−"),
        "positive": positive,
        "negative": negative,
        "query": list(query),
        "margin": "full",
    }


def _classes(chance: Random, level: str) -> tuple[list[list[Point]], list[Point]]:
    """Both classes, and points that would do as a query; none if this try does not fit the grid."""
    (a, b), gaps = chance.choice(_DIRECTIONS[level])
    way, gap = chance.choice((1, -1)), chance.choice(gaps)
    lone = chance.randint(1, 5), chance.randint(1, 5)
    height = {p: way * (a * (p[0] - lone[0]) + b * (p[1] - lone[1])) for p in _GRID}
    along = {p: b * (p[0] - lone[0]) - a * (p[1] - lone[1]) for p in _GRID}
    edge = [p for p in _GRID if height[p] == gap and abs(along[p]) <= 4]
    if level == "hard":
        facing = [[p for p in edge if along[p] == 0]]
    else:
        facing = [[p for p in edge if along[p] * side > 0] for side in (1, -1)]
    reach = 3 * (abs(a) + abs(b))
    near = [p for p in _GRID if abs(along[p]) <= reach]
    behind = [p for p in near if -reach <= height[p] < 0]
    ahead = [p for p in near if gap < height[p] <= gap + reach]
    count = _FURTHER[level]
    if not all(facing) or min(len(behind), len(ahead)) < count + 2:
        return [], []
    one = [lone, *chance.sample(behind, count + (level != "hard"))]
    other = [*map(chance.choice, facing), *chance.sample(ahead, count)]
    queries = [p for p in near if abs(2 * height[p] - gap) <= 2 * gap and p not in one + other]
    return [one, other], queries


def suits(answer: dict[str, Any], level: str) -> bool:
    numbers = np.append(list(answer["alphas"].values()), answer["b"])
    tidy = all(200 % rational(number).denominator == 0 for number in numbers)
    return tidy and bool(answer["b"])
