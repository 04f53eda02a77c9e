"""The Bellman update: its mistakes, how its values are shown, and the limit at which they settle.

An action a in the state s earns the reward r and leads to s′. It is worth Q(s, a), and the state is
worth V(s), which is its largest Q.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress
from typing import Any, TypeVar

import numpy as np

from tutor.problem.given import Given
from tutor.toolkit.partition import unlisted
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block, lines
from tutor.working.expressions import Either, Expr, Known, greatest, member_of, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import result
from tutor.working.mistakes import Mistake, Mistakes
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field
from tutor.working.ties import below, earliest, row_minima, snap
from tutor.working.view import View

from .world import DISCOUNT, World

# From a reward and the value of what follows, to the worth of the move.
Worth = Callable[[Expr, Expr], Expr]
# A formula that takes either expressions or bare numbers.
N = TypeVar("N", Expr, float)
# With more actions than this in all, only a few states are worked with their numbers.
ALL_WORKED = 16
MOST_SWEEPS, MOST_WORK = 5_000, 20_000_000


def target(discount: N, reward: N, later: N) -> N:
    """What a move is worth, if what follows it is worth `later`."""
    is_whole = isinstance(discount, Known) and float(discount) == 1  # then γ is not written
    return reward + (later if is_whole else discount * later)


def wrong_targets(discount: Known, here: Expr) -> Iterator[tuple[str, str, Worth]]:
    """Each with its name and sentence. `here` is what the state that is left is worth."""
    words = "Multiply the next state's value by γ."
    yield "discount left out", words, lambda reward, later: reward + later
    words = "That discounts the reward too. Only what comes later is multiplied by γ."
    yield "reward discounted", words, lambda reward, later: discount * (reward + later)
    words = "Add the reward for the move itself."
    yield "reward left out", words, lambda reward, later: 0 * reward + discount * later
    words = "That looks at the state that is left. Look at the one that is reached."
    yield "wrong state looked up", words, lambda reward, _: target(discount, reward, here)


def _over_outcomes(world: World, v: Known, worth: Worth, weights: Known) -> Expr:
    """The weighted sum of `worth(r, V(s′))`. A reward that is certain stays outside the sum."""
    pair, outcome, v = (world.state, world.action), world.outcome, v.called("V(s′)")
    certain = Known("r", world.reward.array[..., 0], *pair, style="given")
    if len(outcome) == 1:
        following = Known("", world.following.array[..., 0], *pair)
        return worth(certain, v.looked_up(world.state, following))
    later = v.looked_up(world.state, world.following)
    if world.has_certain_rewards:
        return worth(certain, total(weights * later, outcome, where=weights))
    return total(weights * worth(world.reward, later), outcome, where=weights)


def backup(world: World, v: Known, weights: Known | None = None) -> Expr:
    """Each action's Q, from the values of the states."""
    worth = partial(target, world.discount)
    return _over_outcomes(world, v, worth, weights or world.probability)


def wrong_backups(world: World, v: Known) -> Iterator[Mistake]:
    p = world.probability
    for name, words, wrong in wrong_targets(world.discount, v):
        yield Mistake(name, words, _over_outcomes(world, v, wrong, p))
    words, every = "Weight each outcome by its probability.", Known("", p.array > 0, *p.dims)
    yield Mistake("probabilities left out", words, backup(world, v, every))
    likeliest = Known(
        "", np.arange(len(world.outcome)) == p.array.argmax(axis=2)[..., None], *p.dims
    )
    words = "That takes the likeliest outcome as certain. Add up over all the outcomes."
    yield Mistake("one outcome only", words, backup(world, v, likeliest))


def best(world: World, q: Expr) -> Expr:
    """Each state's V, from the Q of its actions."""
    offered = Known("", world.offered, world.state, world.action)
    return where_it_acts(world, greatest(q, world.action, offered))


def values_of(q: Floats) -> Floats:
    """Each state's largest Q, or NaN if it has no actions."""
    return np.asarray(np.fmax.reduce(q, axis=1))


def where_it_acts(world: World, v: Expr) -> Expr:
    return Either(Known("", world.acts, world.state), v, Known("", 0.0))


def work_q(sheet: Sheet, world: World, v: Known, mistakes: Mistakes, **entry: Any) -> Quantity:
    expr, dims = backup(world, v), (world.state, world.action)
    entry |= {"key": "q", "ask": "the Q value of each action", "marks": 2, "name": "Q(#, #)"}
    # Only a sum over the outcomes, with more to do to it or in it, needs a second stage.
    is_short = len(world.outcome) == 1 or (float(world.discount) == 1 and world.has_certain_rewards)
    stages = (0,) if is_short else (0, -1)
    return work(sheet, "Q(s, a)", expr, dims=dims, mistakes=mistakes, stages=stages, few=0, **entry)


def worked_states(view: View, world: World, interest: Floats) -> list[int]:
    """Those whose arithmetic is shown: all of a small world, or else the two of most interest."""
    states = np.flatnonzero(world.acts)
    if view.full or world.offered.sum() <= ALL_WORKED:
        return [int(states[n]) for n in view.sample(len(states))]
    # A state that has only one action comes last.
    order = np.lexsort((-interest[states], world.offered[states].sum(axis=1) == 1))
    return sorted(states[order[:2]].tolist())


def q_lines(view: View, world: World, q: Quantity, interest: Floats, rule: bool) -> Iterator[Block]:
    states = worked_states(view, world, interest)
    yield lines(*[q.entry.rule] if rule and q.entry.rule else [])
    yield lines(*(q.why(s, a) for s in states for a in np.flatnonzero(world.offered[s]).tolist()))
    if len(states) < world.acts.sum():
        yield say("The other states go the same way.<< `--full` works them.>>", role="note")


def values_on_grid(world: World, v: Floats) -> Iterator[Block]:
    if world.grid:
        values = dict(zip(world.states, v))
        yield world.grid.drawn(lambda name: result(values[name]), "V")


def report_values(sheet: Sheet, world: World, v: Floats) -> None:
    sheet.report("values", dict(zip(world.states, v.tolist())))


def q_table(view: View, world: World, q: Floats, *more: Field) -> Block:
    return world.tabled(view, lambda s, a: result(q[s, a]), *more)


def history_plot(view: View, world: World, history: list[Floats], turn: str) -> Iterator[Plot]:
    """The values of the first few states that change."""
    if not view.plots:
        return
    changed = np.flatnonzero(np.ptp(history, axis=0) > 0)
    layers: list[Dots | Path] = []
    for tint, s in enumerate(changed[:6]):
        points = np.array([(n, v[s]) for n, v in enumerate(history)])
        layers += [Path(points, tint=tint), Dots(points, tint=tint, legend=f"V({world.states[s]})")]
    if layers:
        yield Plot(f"The states' values, {turn} by {turn}", (turn, "value"), layers, False)


def by_state(view: View, sentences: Sequence[Any]) -> Iterator[Text]:
    yield from (say("#", sentences[n], indent=1) for n in view.sample(len(sentences)))
    if not view.fits(len(sentences)):
        yield unlisted(len(sentences) - view.first_rows, "more state")


def has_settled(old: Floats, new: Floats, tolerance: float) -> bool:
    """With no `tolerance`, only the last digits of a float may still change."""
    change = np.abs(new - old).max()
    return bool(below(change, tolerance) if tolerance else change <= 1e-13 * np.abs(new).max())


def most_sweeps(world: World) -> int:
    return min(MOST_SWEEPS, MOST_WORK // world.reward.array.size)


def settled(given: Given, world: World, v: Floats, tolerance: float = 0) -> tuple[Floats, int]:
    """The values at which the sweeps from `v` stop, and how many sweeps that takes."""
    for sweeps in range(1, most_sweeps(world) + 1):
        old, v = v, best(world, backup(world, Known("V", v, world.state))).value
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
        q = work_q(sheet, world, v, lambda: wrong_backups(world, v), answer="q")
        sheet.show(q_lines, world, q, limit, True)
        sheet.show(lambda view: [q_table(view, world, q.array)])
    report_values(sheet, world, v.array)
    return q.array


def _values(sheet: Sheet, world: World, v: Known) -> Quantity:
    """Each is worked from the others by its best action, or else from the reward for staying."""
    state, action, q = world.state, world.action, backup(world, v)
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
        where_it_acts(world, Either(Known("", ~stays, state), by_moving, by_staying)),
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
    yield from values_on_grid(world, v.array)
