"""The keys of a support vector regression problem."""

from typing import NamedTuple

import numpy as np

from tutor.methods.classification.svm.kernels import Kernel
from tutor.methods.classification.svm.problem import KERNEL_KEYS, C, read_kernel
from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, number
from tutor.problem.refusal import Place
from tutor.toolkit.keys import SCALE_KEYS, read_space
from tutor.toolkit.space import Space

EPSILON = Key(
    "epsilon", number(least=0), "How far the tube reaches each way. Default: 0.1.", ("eps", "ε")
)
KEYS = (*SCALE_KEYS, EPSILON, C, *KERNEL_KEYS, QUERY)


class Regression(NamedTuple):
    """`c` is infinite if every point must lie in the tube. `place` is where `epsilon` is given."""

    space: Space
    kernel: Kernel
    epsilon: float
    c: float
    place: Place


def read(given: Given) -> Regression:
    space = read_space(given, queries=True, target="value")
    kernel, epsilon = read_kernel(given, space), given.get(EPSILON, 0.1)
    return Regression(space, kernel, epsilon, given.get(C, np.inf), given.place(EPSILON))
