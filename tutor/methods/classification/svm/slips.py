"""The mistakes that students make in training an SVM."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import WHEN_TESTED
from tutor.toolkit.method import Slip
from tutor.working.arrays import Floats
from tutor.working.linear import (
    rational,
)

from .conventions import Convention, as_written
from .equations import SIGN_OF_B, Plan, System, augmented, normal
from .kernels import KERNEL_SLIPS
from .multipliers import right_systems
from .queries import B_LEFT_OUT
from .task import Task


def _appending(name: str, sentence: str, bias_input: int) -> Slip:
    def wrong(task: Task, plan: Plan) -> list[System]:
        systems = right_systems(task, plan)
        system = augmented(task, systems[0].basis, bias_input)
        return [system] if system else systems

    return Slip(name, sentence, right_systems, wrong, when=lambda problem: problem.has_shortcut)


def _rescaled(name: str, sentence: str, scale: float | Callable[[Floats], float]) -> Slip:
    """w and b, both times this number or this function of w."""

    def wrong(known: Sequence[Convention], written: Floats) -> System:
        system = as_written(known, written)
        factor = rational(scale(system.basis.fit.w) if callable(scale) else scale)
        basis = system.basis._replace(edges=system.basis.edges * float(factor))
        return system._replace(basis=basis, weights=system.weights * np.array(factor))

    return Slip(name, sentence, as_written, wrong, when=lambda problem: problem.kernel.is_linear)


def _to_whole_numbers(w: Floats) -> float:
    tops, bottoms = zip(*(rational(part).as_integer_ratio() for part in w if part))
    return float(np.lcm.reduce(bottoms) / np.gcd.reduce(tops))


_SCALES: tuple[float | Callable[[Floats], Any], ...] = (
    _to_whole_numbers,
    lambda w: 1 / np.linalg.norm(w),
    lambda w: 1 / np.abs(w).max(),
    lambda w: 1 / np.abs(w[w != 0]).min(),
    *(2, 3, 4, 10, 1 / 2, 1 / 3, 1 / 4),
)
_WRONG_SCALE = "That is the right boundary. Scale w and b so that f(x) = ±1 on the margin."
SLIPS = (
    Slip(
        "margin to one edge",
        "Some courses call 1/‖w‖ the margin. Here it is the whole width, 2/‖w‖.",
        keys={"margin": "half"},
        when=lambda problem: not problem.half,
        convention=True,
    ),
    Slip(
        "whole width for the margin",
        "Some courses call 2/‖w‖ the margin. This problem asks for 1/‖w‖.",
        keys={"margin": "full"},
        when=lambda problem: problem.half,
        convention=True,
    ),
    _appending(
        "augmented shortcut where it fails",
        "That is what appending a 1 gives. It keeps b small as well as w, so here it misses the "
        "widest margin. Solve with b as an unknown, and Σαy = 0.",
        bias_input=1,
    ),
    _appending(
        "bias input forgotten",
        "That is what the dot products give without the appended 1. Each is 1 larger with it.",
        bias_input=0,
    ),
    SIGN_OF_B,
    _rescaled(
        "classes swapped",
        "That has the classes the other way round. f(x) must be positive on the side of class +1.",
        scale=-1,
    ),
    *(_rescaled("right line at the wrong scale", _WRONG_SCALE, scale) for scale in _SCALES),
    Slip(
        "class left out of w",
        "That adds every support vector. Those of class −1 are subtracted.",
        normal,
        lambda task, weights: normal(task, np.abs(weights)),
    ),
    B_LEFT_OUT,
    *KERNEL_SLIPS,
    *WHEN_TESTED,
)
