"""Known mistakes in gradient descent on the hinge loss."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor.methods.classification.svm.slips import B_LEFT_OUT
from tutor.toolkit.evaluation.trial import WHEN_TESTED
from tutor.toolkit.method import Slip
from tutor.working.arrays import Floats

from .problem import Descent
from .solver import falls_short, hinge, loss, updated

Result = tuple[Floats, float]


def _with_penalty(share: float) -> Callable[..., Result]:
    def wrong(problem: Descent, *rest: Any) -> Result:
        return updated(problem._replace(regularization=problem.regularization * share), *rest)

    return wrong


def _idle(problem: Descent, w: Floats, b: float, y: float, pull: Floats, short: bool) -> Result:
    return updated(problem, w, b, y, pull, short) if short else (w, b)


def _b_shrunk(problem: Descent, w: Floats, b: float, *rest: Any) -> Result:
    return updated(problem, w, b * (1 - 2 * problem.rate * problem.regularization), *rest)


SLIPS = (
    Slip(
        "tested against 0",
        "That updates only for a misclassified point. Any point with y·f(x) < 1 pulls w and b.",
        falls_short,
        lambda score: score <= 0,
    ),
    Slip(
        "w not shrunk", "That leaves out the shrinking of w by 1 − 2ηλ.", updated, _with_penalty(0)
    ),
    Slip(
        "2 left out of the shrinking",
        "That shrinks w by 1 − ηλ, as for a penalty of λ‖w‖²/2. The slope of λ‖w‖² is 2λw.",
        updated,
        _with_penalty(0.5),
    ),
    Slip(
        "no shrinking outside the margin",
        "That leaves w alone where y·f(x) ≥ 1. It shrinks at every point.",
        updated,
        _idle,
    ),
    Slip(
        "class left out of the pull",
        "That adds ηx and η for a point of class −1. They are multiplied by y.",
        updated,
        lambda problem, w, b, y, pull, short: updated(problem, w, b, 1, pull * y, short),
    ),
    Slip(
        "sign of b",
        "That moves b against the class, as for w·x − b. With w·x + b it gains ηy.",
        updated,
        lambda problem, w, b, y, pull, short: updated(problem, w, b, -y, pull, short),
    ),
    Slip("b shrunk", "That shrinks b as well. Only w is regularised.", updated, _b_shrunk),
    Slip("negative hinge", "A hinge loss is never below 0.", hinge, lambda scores: 1 - scores),
    Slip(
        "hinges not averaged",
        "That adds the hinge losses. The loss takes their mean.",
        loss,
        lambda problem, w, hinges: loss(problem, w, np.array([hinges.sum()])),
    ),
    Slip(
        "penalty left out",
        "That is the mean hinge alone. Add λ‖w‖².",
        loss,
        lambda problem, w, hinges: float(hinges.mean()),
    ),
    B_LEFT_OUT,
    *WHEN_TESTED,
)
