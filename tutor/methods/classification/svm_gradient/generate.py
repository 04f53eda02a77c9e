"""Fresh problems in gradient descent on the hinge loss."""

from random import Random
from typing import Any

from tutor.toolkit.random_points import named, scattered

_SIZES = {"easy": (3, 1), "exam": (4, 1), "hard": (3, 2)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, epochs = _SIZES[level]
    rate, penalty = chance.choice(((0.5, 0.5), (0.5, 0.2), (0.5, 0.1), (0.2, 0.5)))
    penalty = 0 if level == "easy" else penalty
    classes = [(-1) ** n for n in range(count)]
    points = scattered(chance, count, 2, most=4)
    rows = [[y * a, y * (b - 2), y] for (a, b), y in zip(points, classes)]
    return {
        "title": "An SVM by gradient descent",
        "question": f"Start from w = (0, 0) and b = 0. With learning rate η = {rate} and the loss "
        f"λ‖w‖² + mean hinge, where λ = {penalty}, go through the points "
        f"{'once' if epochs == 1 else 'twice'}, in order. Give w, b and the final loss.",
        "rate": rate,
        "regularization": penalty,
        "epochs": epochs,
        "columns": ["x1", "x2", "y"],
        "data": named(rows),
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(answer["w"]) and answer["loss"] > 0
