"""The elbow method of choosing k. `solver` has its steps."""

from random import Random
from typing import Any

import numpy as np

from tutor.problem.arrays import array as array
from tutor.problem.given import Given as Given
from tutor.problem.keys import DATA as DATA
from tutor.problem.keys import Key as Key
from tutor.problem.keys import choice as choice
from tutor.problem.keys import whole as whole
from tutor.problem.scalars import fold as fold
from tutor.toolkit.centres import sse_mistakes as sse_mistakes
from tutor.toolkit.closing import score_if_labelled as score_if_labelled
from tutor.toolkit.keys import SCALE_KEYS as SCALE_KEYS
from tutor.toolkit.keys import SEED as SEED
from tutor.toolkit.keys import read_space as read_space
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.opening import prepare as prepare
from tutor.toolkit.partition import all_placed as all_placed
from tutor.toolkit.partition import braced as braced
from tutor.toolkit.partition import first_tied as first_tied
from tutor.toolkit.partition import placed as placed
from tutor.toolkit.random_points import named
from tutor.toolkit.slips import SCALING_SLIPS
from tutor.toolkit.space import Space as Space
from tutor.working.arrays import Floats as Floats
from tutor.working.arrays import Ints as Ints
from tutor.working.blocks import Block as Block
from tutor.working.blocks import Cell as Cell
from tutor.working.blocks import Column as Column
from tutor.working.blocks import Table as Table
from tutor.working.blocks import lines as lines
from tutor.working.entries import Axis as Axis
from tutor.working.entries import Clusters as Clusters
from tutor.working.entries import Label as Label
from tutor.working.entries import Numbers as Numbers
from tutor.working.entries import members as members
from tutor.working.expressions import Dim as Dim
from tutor.working.expressions import Expr as Expr
from tutor.working.expressions import Known as Known
from tutor.working.expressions import difference as difference
from tutor.working.expressions import ln as ln
from tutor.working.expressions import total as total
from tutor.working.figures import Dots as Dots
from tutor.working.figures import Path as Path
from tutor.working.figures import Plot as Plot
from tutor.working.formula import Formula as Formula
from tutor.working.formula import chain as chain
from tutor.working.formula import given as given
from tutor.working.formula import joined as joined
from tutor.working.formula import math as math
from tutor.working.formula import result as result
from tutor.working.linear import neat as neat
from tutor.working.prose import Text as Text
from tutor.working.prose import counted as counted
from tutor.working.prose import say as say
from tutor.working.quantities import Quantity as Quantity
from tutor.working.quantities import work as work
from tutor.working.sheet import Sheet as Sheet
from tutor.working.symbols import centre_name as centre_name
from tutor.working.tables import field as field
from tutor.working.tables import table as table
from tutor.working.ties import at_most as at_most
from tutor.working.ties import below as below
from tutor.working.ties import largest as largest
from tutor.working.ties import unrounded as unrounded
from tutor.working.view import View as View

from .curve import elbows
from .problem import KEYS, read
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
        "That is where the SSE falls most, which is nearly always at k = 2. Look for the k after "
        "which it falls little.",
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
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: elbow
data: 1, 2, 3, 11, 12, 14, 21, 23, 24
k_max: 5              # try k = 1 up to this
""",
)
