"""The keys of an SVM problem."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, NEGATIVE, POSITIVE, QUERY, Key, choice, number, raw, whole
from tutor.problem.limits import MOST_PAIRED_ROWS
from tutor.toolkit.evaluation.holdout import (
    HOLDOUT_KEYS,
    Holdout,
    check_classes,
    read_holdout,
    read_positive,
)
from tutor.toolkit.keys import SCALE_KEYS, read_space
from tutor.toolkit.space import Space

from .kernels import MOST_RANK, Kernel

if TYPE_CHECKING:
    from tutor.problem.expressions import Expression

MOST_CLASSES = 30
# Rows × features², which is what a step of training costs without a kernel.
MOST_WORK = 2_000_000_000
# The rows of all the machines that leave-one-out trains, added up.
MOST_RETRAINED = 250_000

KERNEL = Key(
    "kernel",
    choice("linear", "polynomial", "rbf", aliases={"poly": "polynomial", "gaussian": "rbf"}),
    "What stands in for the dot product. Default: linear.",
)
DEGREE = Key("degree", whole(least=1, most=10), "The polynomial kernel's power. Default: 2.")
GAMMA = Key("gamma", number(above=0), "γ in (γ x·z + coef0)^degree or exp(−γ‖x − z‖²). Default: 1.")
COEF0 = Key("coef0", number(least=0), "The polynomial kernel's constant. Default: 1.")
C = Key("c", number(above=0), "The price of slack in a soft margin. Default: no slack is allowed.")
TRANSFORM = Key("transform", raw(), "An expression for each new coordinate: [x1, x2, x1^2 + x2^2].")
WORKING = Key(
    "working",
    choice("augmented", "dual", aliases={"standard": "dual"}),
    "The equations to show. Default: augmented if that gives the widest margin, else dual.",
)
MARGIN = Key(
    "margin",
    choice("full", "half", aliases={"whole": "full"}),
    "The margin is 2/‖w‖ (full, the default) or 1/‖w‖ (half).",
)
KERNEL_KEYS = (KERNEL, DEGREE, GAMMA, COEF0)
KEYS = (
    *SCALE_KEYS,
    *(POSITIVE, NEGATIVE, TRANSFORM, *KERNEL_KEYS, C, WORKING, MARGIN, QUERY),
    *HOLDOUT_KEYS,
)


class Svm(NamedTuple):
    """`c` is infinite for a hard margin. Among more than two classes, none need be `positive`."""

    space: Space
    kernel: Kernel
    c: float
    positive: int | None
    transform: Sequence["Expression"]
    working: str
    half: bool
    holdout: Holdout | None

    @property
    def has_shortcut(self) -> bool:
        return self.kernel.is_linear and bool(np.isinf(self.c))


def read(given: Given) -> Svm:
    space = read_classes(given, MOST_CLASSES)
    transform: Sequence[Expression] = ()
    if TRANSFORM in given:
        from .mapping import read_transform

        transform = read_transform(given.need(TRANSFORM), space.data.features)
    pairs = len(space.data.classes) - 1
    problem = Svm(
        space,
        read_kernel(given, space),
        given.get(C, np.inf),
        read_positive(given, space.data.classes),
        transform,
        given.get(WORKING, ""),
        given.get(MARGIN) == "half",
        read_holdout(given, space.data, most_folds=int((MOST_RETRAINED / pairs) ** 0.5)),
    )
    if problem.working == "augmented" and not problem.has_shortcut:
        cause = "the augmented working is only for a hard margin with the linear kernel."
        raise given.refusal(WORKING, cause, "Remove `working`.")
    return problem


def read_classes(given: Given, most: int) -> Space:
    """Points in two classes at least, and `most` at most."""
    space = read_space(given, queries=True, target="class")
    classes, key = space.data.classes, DATA if DATA in given else POSITIVE
    check_classes(given, space.data)
    if len(classes) > most:
        cause = f"there are {len(classes):,} classes, and this method takes at most {most}."
        fix = "Check that `target` names the column of classes."
        raise given.refusal(key, cause, fix + " `method: svm` takes more." * (most < MOST_CLASSES))
    return space


def read_kernel(given: Given, space: Space) -> Kernel:
    name = given.get(KERNEL, "linear")
    for key in (DEGREE, GAMMA, COEF0):
        owners = ("polynomial", "rbf") if key is GAMMA else ("polynomial",)
        if key in given and name not in owners:
            cause = f"`{key.name}` belongs to the {' or '.join(owners)} kernel, not the {name}."
            fix = f"Add `kernel: {owners[-1]}`, or remove `{key.name}`."
            raise given.refusal(key, cause, fix)
    kernel = Kernel(name, given.get(GAMMA, 1.0), given.get(COEF0, 1.0), given.get(DEGREE, 2))
    rows, features = space.points.shape
    if rows > MOST_PAIRED_ROWS and not kernel.is_linear:
        cause = f"there are {rows:,} rows, and with a kernel the limit is {MOST_PAIRED_ROWS:,}."
        raise given.refusal(KERNEL, cause, "Use fewer rows, or the linear kernel.")
    if rows > MOST_PAIRED_ROWS and (features > MOST_RANK or rows * features**2 > MOST_WORK):
        cause = f"{rows:,} rows of {features:,} features are too many to train on."
        raise given.refusal(DATA, cause, f"Use {MOST_PAIRED_ROWS:,} rows, or fewer `features`.")
    return kernel
