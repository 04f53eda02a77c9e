"""The policy: the action with the largest Q in each state."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.choices import Choice, Wording, choose
from tutor.working.expressions import Dim, Known
from tutor.working.formula import Formula, given, math
from tutor.working.prose import say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .grid import ARROWS
from .world import World

POLICY_LINE = "The policy takes the action with the largest $Q$ in each state."
_BEST = Wording(
    "In #, the best action is #: #.",
    "in #, Q is # for #",
    "The policy takes #, #",
    wrong=("the worst action", "That action has the smallest Q. Take the largest."),
)


def choose_policy(sheet: Sheet, world: World, q: Floats, line: int) -> dict[str, str]:
    """The best action in each state that has any."""
    rows = Dim(list(compress(world.states, world.acts)))
    with sheet.step("The policy", line=line):
        choice = choose(
            sheet,
            Known("Q", q[world.acts], rows, world.action),
            _BEST,
            largest=True,
            scale=1e3 * np.nanmax(np.abs(q)),
            key="policy",
            answer="policy",
            sums_up=True,
            ask="the best action in each state",
            predict="Which action is best in each state?",
            rule=say("In each state, take the action with the largest $Q$."),
        )
        sheet.show(_shown, world, rows, choice)
        sheet.announce(choice.ties())
    found = {state: world.actions[a] for state, a in zip(rows.axis.names, choice.chosen)}
    sheet.report("policy", found)
    return found


def _shown(view: View, world: World, rows: Dim, choice: Choice) -> Iterator[Block]:
    yield say("In each state $s$, the policy takes the action $π(s)$ with the largest $Q$.")
    scores = compress(choice.score_fields(over="Q"), np.asarray(world.offered.any(axis=0)))
    fields = field("State", rows.axis.names), *scores, choice.field("Best")
    yield table(view, len(rows), *fields, posed=True, uniform=True)
    if grid := world.grid:
        signs = np.array([ARROWS.get(action, "") for action in world.actions])
        arrows = {name: " ".join(signs[choice.tied[n]]) for n, name in enumerate(rows.axis.names)}
        yield grid.drawn(
            lambda name: given(grid.ends[name]) if name in grid.ends else arrows.get(name, ""),
            "Best moves",
        )


def taking(state: str, action: str) -> Formula:
    return math("π(#) = #", state, action)
