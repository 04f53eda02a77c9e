"""Reading an SVM problem, and posing the task for a pair of its classes."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, NEGATIVE, POSITIVE, QUERY, Key, choice, raw
from tutor.toolkit.evaluation import holdout
from tutor.toolkit.keys import SCALE_KEYS, read_space
from tutor.toolkit.space import Space

from .dual.bands import Bands
from .kernels import KERNEL_KEYS, Kernel, read_kernel
from .task import C, Task
from .two_classes import signs_of

if TYPE_CHECKING:
    from tutor.problem.expressions import Expression

MOST_CLASSES = 30
# The rows of all the machines that leave-one-out trains, added up.
MOST_RETRAINED = 250_000
TRANSFORM = Key(
    "transform",
    raw(),
    "An expression for each new coordinate: [x1, x2, x1^2 + x2^2].",
    says="the new coordinates #",
)
WORKING = Key(
    "working",
    choice("augmented", "dual", aliases={"standard": "dual"}),
    "The equations to show. Default: augmented if that gives the widest margin, else dual.",
    says={"augmented": "augmented vectors", "dual": "the dual problem"},
)
MARGIN = Key(
    "margin",
    choice("full", "half", aliases={"whole": "full"}),
    "The margin is 2/‖w‖ (full, the default) or 1/‖w‖ (half).",
    says={"full": "the margin $2/{‖w‖}$", "half": "the margin $1/{‖w‖}$"},
)
_OWN_KEYS = (TRANSFORM, *KERNEL_KEYS, C, WORKING, MARGIN)
KEYS = (*SCALE_KEYS, POSITIVE, NEGATIVE, *_OWN_KEYS, QUERY, *holdout.HOLDOUT_KEYS)


class Svm(NamedTuple):
    """`c` is infinite for a hard margin. Among more than two classes, none need be `positive`.

    With `half`, the margin is measured from the boundary to one edge.
    """

    space: Space
    kernel: Kernel
    c: float
    positive: int | None
    transform: Sequence["Expression"]
    working: str
    half: bool
    holdout: holdout.Holdout | None

    @property
    def has_shortcut(self) -> bool:
        return self.kernel.is_linear and self.c == np.inf


def read(given: Given) -> Svm:
    space = read_classes(given, MOST_CLASSES)
    transform: Sequence[Expression] = ()
    if TRANSFORM in given:
        from .transform import read_transform

        transform = read_transform(given.need(TRANSFORM), space.data.features)
    most_folds = int((MOST_RETRAINED / (len(space.data.classes) - 1)) ** 0.5)
    problem = Svm(
        space,
        read_kernel(given, space),
        given.get(C, np.inf),
        holdout.read_positive(given, space.data.classes),
        transform,
        given.get(WORKING, ""),
        given.get(MARGIN) == "half",
        holdout.read_holdout(given, space.data, most_folds),
    )
    if problem.working == "augmented" and not problem.has_shortcut:
        cause = "the augmented working is only for a hard margin with the linear kernel."
        raise given.refusal(WORKING, cause, "Remove `working`.")
    return problem


def read_classes(given: Given, most: int) -> Space:
    """Points in two classes at least, and `most` at most."""
    space = read_space(given, queries=True, target="class")
    classes, key = space.data.classes, DATA if DATA in given else POSITIVE
    holdout.check_classes(given, space.data)
    if len(classes) > most:
        cause = f"there are {len(classes):,} classes, and this method takes at most {most}."
        fix = "Check that `target` names the column of classes."
        if most < MOST_CLASSES:
            fix += " `method: svm` takes more."
        raise given.refusal(key, cause, fix)
    return space


def task_of(problem: Svm, space: Space, classes: tuple[int, int]) -> Task:
    """The machine for these two classes, of which the first is the positive one."""
    y = signs_of(space, classes[0])
    bands = Bands(np.where(y > 0, 1, -np.inf), np.where(y > 0, np.inf, -1), problem.c)
    numerator = 1 if problem.half else 2
    task = Task(space, problem.kernel, bands, y, classes, problem.working, numerator)
    if not problem.transform:
        return task
    from .transform import put_in

    written = partial(put_in, problem.transform, problem.space.data.features)
    return task._replace(line=2, in_original_features=written)
