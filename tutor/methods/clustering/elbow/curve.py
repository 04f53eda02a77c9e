"""The curve on which the elbow is looked for."""

from typing import NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.formula import Formula, math

from .problem import FEWEST_K, Elbow


class Curve(NamedTuple):
    """With `log`, equal ratios are equal falls, so the first fall does not hide the later ones.

    An SSE of 0 has no logarithm, so the `heights` stop before it. Where few clusters reach it,
    as repeated points allow, that k is a `perfect` fit.
    """

    sse: Floats
    heights: Floats
    log: bool = False
    perfect: int = 0

    @property
    def name(self) -> str:
        return "ln SSE" if self.log else "SSE"

    def at(self, k: object) -> Formula:
        return math("#(#)", self.name, k)


def curve_of(problem: Elbow, sse: Floats) -> Curve:
    zero = int((sse <= 0).argmax()) + 1 if (sse <= 0).any() else 0
    few = 2 * zero <= len(problem.space.points) if problem.space else zero < len(sse)
    positive = sse[: zero - 1] if zero else sse
    if problem.log and few and zero > 1:
        return Curve(sse, sse, perfect=zero)
    if problem.log and len(positive) >= FEWEST_K:
        return Curve(sse, np.log(positive), log=True)
    return Curve(sse, sse)
