"""Fresh problems in support vector regression."""

from random import Random
from typing import Any

from tutor.working.linear import rational

_SIZES = {"easy": 4, "exam": 5, "hard": 6}


def draft(chance: Random, level: str) -> dict[str, Any]:
    """The two end points hold a tidy tube in place. A hard problem has an outlier on each side."""
    count, epsilon = _SIZES[level], 1 if level == "easy" else chance.choice((0.5, 1, 2))
    first, step = chance.randint(0, 4), 1 if level == "hard" else chance.randint(1, 2)
    xs = [first + step * n for n in range(count)]
    slope = chance.choice((1, 2, 3, -1, -2))
    start = chance.randint(1, 6) + max(0, -slope) * (xs[-1] + 1) + 3 * (level == "hard")
    way = 1 if slope > 0 else -1
    inside = (0,) if level == "easy" else (0, epsilon / 2, -epsilon / 2)
    errors = [-way * epsilon, *(chance.choice(inside) for _ in range(count - 2)), way * epsilon]
    if level == "hard":
        at = chance.randint(1, count - 3)
        errors[at : at + 2] = way * (epsilon + chance.randint(1, 2)), -way * (epsilon + 1)
    c, query = (
        chance.choice((2, 4) if level == "hard" else (10, 100)),
        xs[-1] + chance.randint(1, 3),
    )
    rows = [[x, _short(start + slope * x + error)] for x, error in zip(xs, errors)]
    return {
        "title": "Support vector regression",
        "question": f"Fit a line by support vector regression with ε = {epsilon} and C = {c}. Give "
        "the support vectors, their multipliers, w, b, each point's slack and the objective, and "
        f"predict y at x = {query}.",
        "epsilon": epsilon,
        "c": c,
        "columns": ["x", "y"],
        "data": chance.sample(rows, count),
        "query": query,
    }


def _short(value: float) -> float:
    return int(value) if value % 1 == 0 else value


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(100 % rational(beta).denominator == 0 for beta in answer["betas"].values())
