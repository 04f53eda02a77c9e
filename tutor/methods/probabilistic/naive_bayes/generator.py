"""New problems about whether a journey will be on time."""

from random import Random
from typing import Any

# Each attribute's values, from the best for being on time to the worst.
_JOURNEYS = {
    "Weather": ("Sunny", "Cloudy", "Rainy"),
    "Traffic": ("Light", "Medium", "Heavy"),
    "Start": ("Early", "Late"),
    "Route": ("Bypass", "Town"),
}
_SIZES = {"easy": (8, 2), "exam": (12, 3), "hard": (10, 2)}  # rows, and columns of categories


def draft(chance: Random, level: str) -> dict[str, Any]:
    """A hard problem has a count of 0 to smooth, and a measurement too."""
    (size, width), hard = _SIZES[level], level == "hard"
    names, yes = chance.sample(list(_JOURNEYS), width), size // 2 + chance.choice((-1, 1))
    good, bad = _columns(chance, names, yes, 1, hard), _columns(chance, names, size - yes, -1, hard)
    query = [chance.choice(a + b) for a, b in zip(good, bad)]
    keys: dict[str, Any] = {}
    how = ""
    if hard:
        if not (one_sided := sorted({*good[0]} ^ {*bad[0]})):
            return draft(chance, level)
        names, query[0] = [*names, "Miles"], chance.choice(one_sided)
        keys = {"smoothing": 1, "deviation": "sample"}
        how = " Use Laplace smoothing of 1, and for Miles a normal curve (sample variance)."
    journey = ", ".join(f"{name} = {value}" for name, value in zip(names, query))
    rows = [[*row, "Yes"] for row in zip(*good)] + [[*row, "No"] for row in zip(*bad)]
    return {
        "title": "Will the journey be on time?",
        "question": f"Use naive Bayes to classify a journey with {journey}.{how} Give each class's "
        "posterior.",
        **keys,
        "columns": [*names, "OnTime"],
        "data": chance.sample(rows, size),
        "query": query,
    }


def _columns(chance: Random, names: list[str], rows: int, way: int, miles: bool) -> list[list[Any]]:
    """One class's. It leans to the best values if `way` is 1, and to the worst if it is −1."""
    values = [_JOURNEYS[name][::way] for name in names]
    columns: list[list[Any]] = [chance.choices(v, (4, 2, 1)[: len(v)], k=rows) for v in values]
    lengths = [chance.randint(6, 16) - 2 * way for _ in range(rows)]
    lengths[0] += -sum(lengths) % rows  # so that the mean is whole
    return columns + [lengths] * miles


def suits(answer: dict[str, Any], level: str) -> bool:
    """Neither class is ruled out."""
    return all((share or 0) > 0.1 for share in answer["posteriors"][0].values())
