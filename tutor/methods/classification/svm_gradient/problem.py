"""The keys of an SVM that is trained by gradient descent."""

from typing import NamedTuple

import numpy as np

from tutor.methods.classification.svm.problem import read_classes
from tutor.problem.given import Given
from tutor.problem.keys import NEGATIVE, POSITIVE, QUERY, Key, number, numbers, whole
from tutor.problem.refusal import Place
from tutor.toolkit.evaluation.holdout import HOLDOUT_KEYS, Holdout, read_holdout, read_positive
from tutor.toolkit.keys import SCALE_KEYS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.prose import counted

MOST_UPDATES = 5_000_000
W = Key("w", numbers(), "The weights to start from. Default: all 0.", ("weights",))
B = Key("b", number(), "The bias to start from. Default: 0.", ("bias",))
RATE = Key(
    "rate", number(above=0), "η, the size of a step. Default: 0.1.", ("learning_rate", "eta")
)
REGULARIZATION = Key(
    "regularization",
    number(least=0),
    "λ, in the loss λ‖w‖² + mean hinge. Default: 0.",
    ("regularisation", "lambda"),
)
EPOCHS = Key("epochs", whole(least=0, most=10_000), "Passes through the data. Default: 1.")
KEYS = (*SCALE_KEYS, POSITIVE, NEGATIVE, W, B, RATE, REGULARIZATION, EPOCHS, QUERY, *HOLDOUT_KEYS)


class Descent(NamedTuple):
    """`classes` are the positive and the negative one. `place` is where `rate` is given."""

    space: Space
    classes: tuple[int, int]
    w: Floats
    b: float
    rate: float
    regularization: float
    epochs: int
    holdout: Holdout | None
    place: Place


def read(given: Given) -> Descent:
    space = read_classes(given, 2)
    rows, features = space.points.shape
    w, epochs = given.get(W, [0.0]), given.get(EPOCHS, 1)
    if len(w) != features and w != [0]:
        cause = f"`w` has {counted(len(w), 'weight')} for {counted(features, 'feature')}."
        raise given.refusal(W, cause, "Give one for each feature, and the bias as `b`.")
    if rows * epochs > MOST_UPDATES:
        cause = f"that makes {rows * epochs:,} updates, and the limit is {MOST_UPDATES:,}."
        raise given.refusal(EPOCHS, cause, "Use fewer epochs, or `method: svm` for the optimum.")
    positive = read_positive(given, space.data.classes) or 0
    return Descent(
        space,
        (positive, 1 - positive),
        np.zeros(features) + w,
        given.get(B, 0.0),
        given.get(RATE, 0.1),
        given.get(REGULARIZATION, 0.0),
        epochs,
        read_holdout(given, space.data, int((MOST_UPDATES / 5 / max(epochs, 4)) ** 0.5)),
        given.place(RATE),
    )
