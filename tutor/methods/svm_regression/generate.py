"""Fresh problems in support vector regression."""

from random import Random
from typing import Any

from tutor.working.linear import rational

_SIZES = {"easy": 4, "exam": 5, "hard": 6}
CAN_TIE = False


def draft(chance: Random, level: str) -> dict[str, Any]:
    """The two end points hold a tidy tube in place. A hard problem has an outlier on each side."""
    count, epsilon = _SIZES[level], 1 if level == "easy" else chance.choice((0.5, 1, 2))
    slope, start = chance.choice((1, 2, 3, -1, -2)), chance.randint(1, 6)
    start, way = (
        start + max(0, -slope) * (count + 1) + 3 * (level == "hard"),
        1 if slope > 0 else -1,
    )
    inside = (0,) if level == "easy" else (0, epsilon / 2, -epsilon / 2)
    errors = [-way * epsilon, *(chance.choice(inside) for _ in range(count - 2)), way * epsilon]
    if level == "hard":
        at = chance.randint(1, count - 3)
        errors[at : at + 2] = way * (epsilon + chance.randint(1, 2)), -way * (epsilon + 1)
    c, query = chance.choice((2, 4) if level == "hard" else (10, 100)), count + chance.randint(1, 3)
    return {
        "title": "Support vector regression",
        "question": f"Fit a line by support vector regression with ε = {epsilon} and C = {c}. Give "
        "the support vectors, their multipliers, w, b, each point's slack and the objective, and "
        f"predict y at x = {query}.",
        "epsilon": epsilon,
        "c": c,
        "columns": ["x", "y"],
        "data": [[x, _short(start + slope * x + e)] for x, e in enumerate(errors, 1)],
        "query": query,
    }


def _short(value: float) -> float:
    return int(value) if value % 1 == 0 else value


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(100 % rational(beta).denominator == 0 for beta in answer["betas"].values())
