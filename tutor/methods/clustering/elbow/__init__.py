"""The elbow method of choosing k. `solver` has its steps."""

from random import Random
from typing import Any

import numpy as np

from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.random_points import named
from tutor.toolkit.slips import SCALING_SLIPS

from .curve import elbows
from .problem import KEYS, SSE, read
from .solver import algorithm, solve


def draft(chance: Random, level: str) -> dict[str, Any]:
    rule = "take as the elbow the k at which the curve of ln SSE lies farthest below its chord."
    if level == "easy":
        question = f"k-means gave these SSEs for k = 1 to 6. Choose k: {rule}"
        return {"title": "Reading an elbow curve", "question": question, "sse": _falling(chance)}
    on_a_line = level == "exam" and chance.random() < 0.5
    k_max = 4 if level == "exam" else 5
    return {
        "title": "Choosing k by the elbow",
        "question": f"Find the lowest SSE of these points for k = 1 to {k_max}. Then {rule}",
        "data": _two_groups(chance) if on_a_line else named(_corners(chance, level)),
        "k_max": k_max,
    }


def _two_groups(chance: Random) -> list[int]:
    """Three numbers a group, with a whole mean."""
    shapes = chance.sample([(-2, -1, 3), (-3, 1, 2), (-3, -1, 4), (-4, 1, 3)], 2)
    centres = chance.randint(5, 9), chance.randint(21, 26)
    return [centre + offset for centre, shape in zip(centres, shapes) for offset in shape]


def _corners(chance: Random, level: str) -> list[list[int]]:
    """A pair of points at each of three corners, and at the hard level one more point."""
    corners = [(3, 3), (13, 3), (8, 12)]
    extra = [[chance.randint(2, 5), 7]] if level == "hard" else []
    reaches = chance.sample([(1, 0), (1, 1), (0, 2), (2, -1), (1, -1)], len(corners))
    means = [(x + chance.randint(0, 1), y + chance.randint(0, 1)) for x, y in corners]
    pairs = zip(means, reaches)
    return [[x + side * a, y + side * b] for (x, y), (a, b) in pairs for side in (-1, 1)] + extra


def _falling(chance: Random) -> list[int]:
    steep = sorted(chance.sample(range(60, 200, 10), chance.randint(1, 3)), reverse=True)
    falls = steep + sorted(chance.sample(range(2, 16), 5 - len(steep)), reverse=True)
    last = chance.randint(10, 30)
    return [last + sum(falls[n:]) for n in range(6)]


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(answer["k"] > 1)


SLIPS = (
    *SCALING_SLIPS,
    Slip(
        "chord on the SSE itself",
        "That comes of drawing the chord on the SSE, and not on its logarithm.",
        keys={"chord": "plain"},
        when=lambda problem: problem.log,
        convention=True,
    ),
    Slip(
        "lowest SSE chosen",
        "That is the k of lowest SSE, which is just the largest one tried. Look for the bend.",
        elbows,
        lambda gaps, curve: [int(curve.sse.argmin())],
    ),
    Slip(
        "one before the elbow",
        "That is where the last big fall starts. The elbow is where it lands.",
        elbows,
        lambda gaps, curve: [max(elbows(gaps, curve)[0] - 1, 0)],
    ),
    Slip(
        "largest fall chosen",
        "That is where the SSE falls most, which is nearly always its first fall. Look for the k "
        "after which it falls little.",
        elbows,
        lambda gaps, curve: [int(np.diff(curve.sse).argmin()) + 1],
    ),
)
METHOD = Method(
    title="The elbow method",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    shown=(SSE,),
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: elbow
data: 1, 2, 3, 11, 12, 14, 21, 23, 24
k_max: 5              # try k = 1 up to this
""",
)
