"""Small tidy points for generated problems."""

from random import Random
from string import ascii_uppercase
from typing import TypeVar

T = TypeVar("T")


def scattered(chance: Random, count: int, features: int, most: int = 9) -> list[list[int]]:
    """Different points with whole coordinates from 1 to `most`."""
    codes = chance.sample(range(most**features), count)
    return [[code // most**n % most + 1 for n in range(features)] for code in codes]


def blobs(chance: Random, count: int, features: int, groups: int) -> list[list[int]]:
    """Different whole points in loose groups. Point i belongs to group i % groups."""
    spread = 2 if features > 1 else max(4, count // groups + 1)
    centres: list[list[int]] = []
    while len(centres) < groups:
        reach = (groups + 1) * spread * (1 if features > 1 else 2) + 1
        centre = [spread + 1 + chance.randrange(reach) for _ in range(features)]
        if all(max(abs(a - b) for a, b in zip(centre, other)) > spread + 1 for other in centres):
            centres.append(centre)
        else:
            centres.clear()
    points: list[list[int]] = []
    while len(points) < count:
        point = [x + chance.randint(-spread, spread) for x in centres[len(points) % groups]]
        if point not in points:
            points.append(point)
    return points


def shuffled_blobs(chance: Random, count: int, features: int, groups: int) -> list[list[int]]:
    points = blobs(chance, count, features, groups)
    chance.shuffle(points)
    return points


def named(points: list[T]) -> dict[str, T]:
    return dict(zip(ascii_uppercase, points))


def distance_matrix(chance: Random, count: int) -> dict[str, list[int]]:
    """Whole distances that keep the triangle inequality, and are mostly different."""
    points = scattered(chance, count, 3, most=3 * count - 5)
    return named([[sum(abs(x - y) for x, y in zip(a, b)) for b in points] for a in points])
