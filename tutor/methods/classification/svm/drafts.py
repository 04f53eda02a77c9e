"""Fresh SVM problems: with a straight line, with a mapping, and with a kernel."""

from random import Random
from typing import Any

import numpy as np

from tutor.toolkit.method import Generator
from tutor.working.linear import rational

_GRID = [(x, y) for x in range(-1, 8) for y in range(-1, 8)]
# A direction for w, and how far apart the two edges may be along it.
_UPRIGHT = [((1, 0), (2, 4)), ((0, 1), (2, 4))]
_DIAGONAL = [((1, 1), (2, 4)), ((1, -1), (2, 4))]
_SLANTED = [((1, 2), (5, 10)), ((2, 1), (5, 10)), ((2, -1), (5, 10)), ((1, -2), (5, 10))]
_DIRECTIONS = {"easy": _UPRIGHT, "exam": _UPRIGHT + _DIAGONAL * 2, "hard": _DIAGONAL + _SLANTED}
_FURTHER = {"easy": 1, "exam": 2, "hard": 3}
_WITH_KERNEL = (
    "Train a hard-margin SVM with {}. Give the kernel's values, the support vectors, their "
    "multipliers, b and the margin"
)
Point = tuple[int, int]


def draft(chance: Random, level: str) -> dict[str, Any]:
    """Built back from a tidy line. A hard one has two support vectors: the shortcut may fail."""
    sides, queries = _classes(chance, level)
    while not sides:
        sides, queries = _classes(chance, level)
    task = "Find the hyperplane with the widest margin between the two classes. Give the support "
    task += "vectors, their multipliers, w, b and the margin 2/‖w‖"
    return _problem(chance, "A linear SVM with a hard margin", task, sides, queries, margin="full")


def _problem(
    chance: Random, title: str, task: str, sides: list[Any], queries: list[Any], **keys: Any
) -> dict[str, Any]:
    chance.shuffle(sides)
    positive, negative = ([list(p) for p in chance.sample(side, len(side))] for side in sides)
    query = list(chance.choice(queries))
    place = (f"x = {query[0]}" if len(query) == 1 else str(tuple(query))).replace("-", "−")
    points = {"positive": positive, "negative": negative, "query": query}
    return {"title": title, "question": f"{task}, and classify {place}.", **points, **keys}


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


def _mapped(chance: Random, level: str) -> dict[str, Any]:
    """One class surrounds the other, on a line or in the plane."""
    if level == "easy" or chance.random() < 1 / 3:
        (sides, queries), transform = _on_a_line(chance, further=1), ["x1", "x1^2"]
    else:
        sides, queries, transform = _nested(chance)
    task = "Map the points to the new coordinates, and find the hyperplane with the widest margin "
    task += "there. Give the support vectors, their multipliers, w, b and the margin 2/‖w‖"
    title = "An SVM with a mapping"
    return _problem(chance, title, task, sides, queries, transform=transform, margin="full")


def _nested(chance: Random) -> tuple[list[list[Point]], list[Point], list[str]]:
    """The mapping leaves the inner square alone, and moves the outer one past its corner."""
    inner, gap = chance.randint(1, 2), chance.randint(1, 2)
    outer = inner + chance.randint(1, 2)
    corners = [(1, -1), (-1, -1), (-1, 1)]
    sides = [
        [(n, n), *((x * chance.randint(*span), y * chance.randint(*span)) for x, y in corners)]
        for n, span in ((inner, (1, inner)), (outer, (outer, outer + 1)))
    ]
    queries = [p for p in _GRID if max(p) <= outer + 1 and p not in sides[0] + sides[1]]
    rule = f"{outer + inner + gap} - {{}} + abs(x1 - x2) if x1^2 + x2^2 > {2 * inner**2} else {{}}"
    return sides, queries, [rule.format("x2", "x1"), rule.format("x1", "x2")]


def _on_a_line(chance: Random, further: int) -> tuple[list[Any], list[Any]]:
    """A class between two points of the other, so that no threshold separates them."""
    line = [(x,) for x in range(-4, 5)]
    first, *middle, last = points = sorted(chance.sample(line, 3 + further))
    return [middle, [first, last]], [x for x in line if x not in points]


def _polynomial(chance: Random, level: str) -> dict[str, Any]:
    """At the hard level each class is a point and its opposite, as in XOR."""
    if level == "hard":
        near = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) <= 2]
        sides = [[(x, y), (-x, -y)] for x, y in chance.sample([p for p in near if p > (0, 0)], 2)]
        queries = [p for p in near if p not in sides[0] + sides[1]]
    else:
        sides, queries = _on_a_line(chance, further=0)
    keys = {"kernel": "polynomial", "degree": 2, "coef0": 1}
    task = _WITH_KERNEL.format("the polynomial kernel K(x, z) = (x·z + 1)²")
    return _problem(chance, "An SVM with a polynomial kernel", task, sides, queries, **keys)


def _rbf(chance: Random, level: str) -> dict[str, Any]:
    """The outer points are equally far from the inner one, so their multipliers are equal."""
    middle, reach, gamma = chance.randint(-3, 6), chance.randint(1, 3), chance.choice((0.2, 0.5))
    sides = [[(middle,)], [(middle - reach,), (middle + reach,)]]
    queries = [(middle + n,) for n in range(-reach - 1, reach + 2) if abs(n) not in (0, reach)]
    task = _WITH_KERNEL.format(f"the RBF kernel K(x, z) = exp(−γ‖x − z‖²), where γ = {gamma}")
    title = "An SVM with an RBF kernel"
    return _problem(chance, title, task, sides, queries, kernel="rbf", gamma=gamma)


def _simple_fractions(answer: dict[str, Any], level: str) -> bool:
    numbers = [*answer["alphas"].values(), answer["b"]]
    return all(rational(number).denominator <= 25 for number in numbers)


def _moderate(answer: dict[str, Any], level: str) -> bool:
    """Large multipliers would magnify the rounding of the kernel's values."""
    return bool(max(map(abs, answer["alphas"].values())) < 5)


GENERATOR = Generator(
    draft,
    suits,
    harder=[
        Generator(_mapped, suits),
        Generator(_polynomial, _simple_fractions),
        Generator(_rbf, _moderate),
    ],
)
