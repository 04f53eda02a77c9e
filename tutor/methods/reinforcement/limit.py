"""The values at which the Bellman update settles, and the Q table that they give."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from tutor.problem.given import Given
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block
from tutor.working.expressions import Either, Known, greatest, member_of
from tutor.working.mistakes import Mistake
from tutor.working.prose import listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.ties import below, earliest, row_minima, snap
from tutor.working.view import View

from . import bellman
from .world import DISCOUNT, World

MOST_SWEEPS, MOST_WORK = 5_000, 20_000_000


def has_settled(old: Floats, new: Floats, tolerance: float) -> bool:
    """With no `tolerance`, only the last digits of a float may still change."""
    change = np.abs(new - old).max()
    return bool(below(change, tolerance) if tolerance else change <= 1e-13 * np.abs(new).max())


def most_sweeps(world: World) -> int:
    return min(MOST_SWEEPS, MOST_WORK // world.reward.array.size)


def settled(given: Given, world: World, v: Floats, tolerance: float = 0) -> tuple[Floats, int]:
    """The values at which the sweeps from `v` stop, and how many sweeps that takes."""
    for sweeps in range(1, most_sweeps(world) + 1):
        old, v = v, bellman.best(world, bellman.backup(world, Known("V", v, world.state))).value
        if has_settled(old, v, tolerance):
            # What is left of a value that tends to 0 is set to 0.
            return snap(v, 1e3 * np.abs(v).max()), sweeps
    cause = f"the values have not settled after the limit of {most_sweeps(world):,} sweeps."
    raise given.refusal(DISCOUNT, cause, "Use a smaller `discount`, or stop after fewer updates.")


def optimal(sheet: Sheet, world: World, limit: Floats, line: int) -> Floats:
    """The Q table at the `limit` of the values. It takes two lines of the algorithm."""
    with sheet.step("The values at which it settles", line=line):
        v = _values(sheet, world, Known("V", limit, world.state))
    with sheet.step("The Q table", line=line + 1):
        q = bellman.work_q(sheet, world, v, lambda: bellman.wrong_backups(world, v), answer="q")
        sheet.show(bellman.q_lines, world, q, limit, True)
        sheet.show(lambda view: [bellman.q_table(view, world, q.array)])
    bellman.report_values(sheet, world, v.array)
    return q.array


def _values(sheet: Sheet, world: World, v: Known) -> Quantity:
    """Each is worked from the others by its best action, or else from the reward for staying."""
    state, action, q = world.state, world.action, bellman.backup(world, v)
    chosen = earliest(row_minima(-q.filling((state, action))))
    states = np.arange(len(state))
    first = states, chosen, 0  # the first outcome of each best action
    stays = (world.following.array[first] == states) & (world.probability.array[first] == 1)
    stays &= world.acts & (float(world.discount) < 1)
    by_staying = Known("r", world.reward.array[first], state) / (1 - world.discount)
    by_moving = greatest(q, action, member_of(chosen, state, action))
    words = "That discounts once too often. The first reward counts in full."
    found = work(
        sheet,
        "V(s)",
        bellman.where_it_acts(world, Either(Known("", ~stays, state), by_moving, by_staying)),
        name="V(#)",
        value=v.array,
        key="values",
        answer="values",
        ask="the value at which each state settles",
        asked=world.acts,
        mistakes=[Mistake("first reward discounted", words, world.discount * v)],
        generic=False,
        stages=(0,),
        few=0,
    )
    sheet.show(_checked, world, found, stays)
    return found


def _checked(view: View, world: World, v: Quantity, stays: Bools) -> Iterator[Block]:
    yield say(
        "The updates go on until they change nothing. Then each value is what the state's best "
        "action gives from these same values, so the lines check each other. From the largest down:"
    )
    states = np.flatnonzero(world.acts).tolist()
    states.sort(key=lambda s: (-round(v.array[s], 9), not stays[s]))
    yield view.worked(v.entry, [states[n] for n in view.sample(len(states))], len(states))
    if stays.any():
        words = "In # it is best to stay for ever, and $V = r + γV$ gives $V = r/(1 − γ)$."
        yield say(words, listed(list(compress(world.states, stays))))
    yield from bellman.values_on_grid(world, v.array)
