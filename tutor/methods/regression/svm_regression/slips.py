"""Known mistakes in support vector regression."""

import numpy as np

from tutor.methods.classification.svm.slips import B_LEFT_OUT, KERNEL_SLIPS, SIGN_OF_B
from tutor.methods.classification.svm.training import slack
from tutor.toolkit.method import Slip

SLIPS = (
    Slip(
        "tube ignored",
        "That fits the points themselves. A support vector lies ε away from f, on the tube's edge.",
        keys={"epsilon": "0"},
        when=lambda problem: problem.epsilon > 0 and np.isfinite(problem.c),
    ),
    SIGN_OF_B._replace(
        sentence="That is −b. Take w·x from the height of the edge, not the reverse."
    ),
    B_LEFT_OUT,
    *KERNEL_SLIPS,
    Slip(
        "whole error charged",
        "That is the whole error. The first ε of it is free.",
        slack,
        lambda task, values, room: np.abs(task.space.data.values - values),
    ),
    Slip(
        "negative slack",
        "Slack is never negative: a point inside the tube has 0.",
        slack,
        lambda task, values, room: np.abs(task.space.data.values - values) - task.epsilon,
    ),
)
