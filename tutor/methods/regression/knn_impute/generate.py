"""Fresh imputation problems."""

from random import Random
from typing import Any

from tutor.toolkit.random_points import named, scattered

# Rows, gaps, k.
_LEVELS = {"easy": (4, 1, 2), "exam": (5, 2, 2), "hard": (6, 3, 3)}
_TESTS = ["Maths", "Physics", "Music"]


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, gaps, k = _LEVELS[level]
    rows: list[list[Any]] = [*scattered(chance, count, len(_TESTS))]
    for row, column in zip(chance.sample(rows, gaps), chance.sample(range(len(_TESTS)), gaps)):
        row[column] = "?"
    return {
        "title": f"KNN imputation with k = {k}",
        "question": f"Fill each missing mark with the mean of the {k} nearest students who have "
        "it. Use Euclidean distance over the subjects that both students have, with the sum of "
        "squares multiplied by 3 over the number of those subjects.",
        "k": k,
        "columns": _TESTS,
        "data": named(rows),
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """No two rows end up the same."""
    return len({tuple(row) for row in answer["filled"]}) == len(answer["filled"])
