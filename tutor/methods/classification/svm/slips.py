"""Known mistakes with a support vector machine."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tutor.toolkit.evaluation.trial import WHEN_TESTED
from tutor.toolkit.method import Slip
from tutor.toolkit.metrics import euclidean
from tutor.working.arrays import Floats
from tutor.working.linear import rational, rationals

from .solver import margin
from .systems import System, augmented, normal
from .task import Task
from .training import bias, kernel_values, slack, sound_systems, unit_scale
from .verdicts import decide


def _appending(bias_input: int) -> Callable[[Task, list[System]], list[System]]:
    def wrong(task: Task, ways: list[System]) -> list[System]:
        system = augmented(task, ways[0].basis, bias_input)
        return [system] if system else ways

    return wrong


def _to_whole_numbers(w: Floats) -> float:
    parts = [rational(x) for x in w if x]
    return float(
        np.lcm.reduce([x.denominator for x in parts]) / np.gcd.reduce([x.numerator for x in parts])
    )


def _times(factor: float) -> Callable[[Floats], float]:
    return lambda _: factor


_SCALES = (
    _to_whole_numbers,
    lambda w: 1 / np.linalg.norm(w),
    lambda w: 1 / np.abs(w).max(),
    lambda w: 1 / np.abs(w[w != 0]).min(),
    *map(_times, (2, 3, 4, 10, 1 / 2, 1 / 3, 1 / 4)),
)

SIGN_OF_B = Slip(
    "sign of b",
    "That is −b. In w·x + b = 0, the line x₁ = 3 has w = (1, 0) and b = −3.",
    bias,
    lambda b: -float(b),
)
B_LEFT_OUT = Slip(
    "b left out",
    "That is f(x) without its bias. Add b.",
    decide,
    lambda plane, queries: replace(plane, b=0.0)(queries),
)
KERNEL_SLIPS = (
    Slip(
        "kernel's constant left out",
        "That leaves out the constant that is added before the power (`coef0: 0` would).",
        kernel_values,
        lambda task: task.kernel._replace(coef0=0)(task.points, task.points),
        when=lambda problem: problem.kernel.name == "polynomial",
    ),
    Slip(
        "kernel's power left out",
        "That is the kernel before it is raised to its degree.",
        kernel_values,
        lambda task: task.kernel._replace(degree=1)(task.points, task.points),
        when=lambda problem: problem.kernel.name == "polynomial",
    ),
    Slip(
        "distance not squared",
        "That uses the distance. The RBF kernel uses its square.",
        kernel_values,
        lambda task: np.exp(-task.kernel.gamma * euclidean(task.points, task.points)),
        when=lambda problem: problem.kernel.name == "rbf",
    ),
)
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
    Slip(
        "no square root in ‖w‖",
        "That divides by ‖w‖². Take the square root first.",
        margin,
        lambda length, half: margin(length**2, half),
    ),
    Slip(
        "augmented shortcut where it fails",
        "That is what appending a 1 gives. It keeps b small as well as w, so here it misses the "
        "widest margin. Solve with b as an unknown, and Σαy = 0.",
        sound_systems,
        _appending(1),
        when=lambda problem: problem.has_shortcut,
    ),
    Slip(
        "bias input forgotten",
        "That is what the dot products give without the appended 1. Each is 1 larger with it.",
        sound_systems,
        _appending(0),
        when=lambda problem: problem.has_shortcut,
    ),
    SIGN_OF_B,
    Slip(
        "classes swapped",
        "That has the classes the other way round. f(x) must be positive on the side of class +1.",
        unit_scale,
        _times(-1),
        when=lambda problem: problem.kernel.is_linear,
    ),
    *(
        Slip(
            "right line at the wrong scale",
            "That is the right boundary. Scale w and b so that f(x) = ±1 on the margin.",
            unit_scale,
            scale,
            when=lambda problem: problem.kernel.is_linear,
        )
        for scale in _SCALES
    ),
    Slip(
        "class left out of w",
        "That adds every support vector. Those of class −1 are subtracted.",
        normal,
        lambda task, weights: normal(task, rationals(np.abs(weights))),
    ),
    B_LEFT_OUT,
    *KERNEL_SLIPS,
    Slip(
        "class left out of the slack",
        "That is 1 − f(x). Multiply f(x) by the point's class first.",
        slack,
        lambda task, values, room: np.maximum(0, 1 - values),
    ),
    Slip(
        "negative slack",
        "Slack is never negative: a point outside the margin has 0.",
        slack,
        lambda task, values, room: 1 - task.signs * values,
    ),
    *WHEN_TESTED,
)
