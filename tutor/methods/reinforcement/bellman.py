"""The Bellman update, the values at which it settles, and the policy that a Q table gives.

An action a in the state s earns the reward r and leads to s′. It is worth Q(s, a), and the state is
worth V(s), which is its largest Q.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from tutor.problem.given import Given
from tutor.toolkit.partition import unlisted
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.choices import Choice, Wording, choose
from tutor.working.expressions import Dim, Either, Expr, Known, greatest, member_of, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, given, math, result
from tutor.working.mistakes import Mistake, Mistakes
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import below, earliest, row_minima, snap
from tutor.working.view import View

from .grid import ARROWS
from .world import DISCOUNT, World

# From a reward and the value of what follows, to the worth of the move.
Worth = Callable[[Expr, Expr], Expr]
MOST_SWEEPS, MOST_WORK = 5_000, 20_000_000
# With more actions than this in all, only a few states are worked with their numbers.
ALL_WORKED = 16
_BEST = Wording(
    "In #, the best action is #: #.",
    "in #, Q is # for #",
    "The policy takes #, #",
    wrong=("the worst action", "That action has the smallest Q. Take the largest."),
)


def target(discount: Known, reward: Expr, later: Expr) -> Expr:
    """What a move is worth, if what follows it is worth `later`."""
    return reward + (later if float(discount) == 1 else discount * later)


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
    reward, (*pair, outcome) = world.reward, world.reward.dims
    later, first = v.called("V(s′)"), Known("r", reward.array[..., 0], *pair, style="given")
    if len(outcome) == 1:
        return worth(
            first, later.looked_up(world.state, Known("", world.following.array[..., 0], *pair))
        )
    later = later.looked_up(world.state, world.following)
    if world.has_certain_rewards:
        return worth(first, total(weights * later, outcome, where=weights))
    return total(weights * worth(reward, later), outcome, where=weights)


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
    likeliest = Known("", np.arange(len(p.dims[2])) == p.array.argmax(axis=2)[..., None], *p.dims)
    words = "That takes the likeliest outcome as certain. Add up over all the outcomes."
    yield Mistake("one outcome only", words, backup(world, v, likeliest))


def best(world: World, q: Expr) -> Expr:
    """Each state's V, from the Q of its actions."""
    offered = Known("", world.offered, world.state, world.action)
    return where_it_acts(world, greatest(q, world.action, offered))


def values_of(q: Floats) -> Floats:
    return np.asarray(np.nan_to_num(np.fmax.reduce(q, axis=1)))


def where_it_acts(world: World, v: Expr) -> Expr:
    return Either(Known("", world.acts, world.state), v, Known("", 0.0))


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
            return snap(v, 1e3 * np.abs(v).max()), sweeps
    cause = f"the values have not settled after the limit of {most_sweeps(world):,} sweeps."
    raise given.refusal(DISCOUNT, cause, "Use a smaller `discount`, or stop after fewer updates.")


def work_q(sheet: Sheet, world: World, v: Known, mistakes: Mistakes, **entry: Any) -> Quantity:
    expr, dims = backup(world, v), (world.state, world.action)
    entry |= {"key": "q", "ask": "the Q value of each action", "marks": 2, "name": "Q(#, #)"}
    is_plain = len(world.reward.dims[2]) == 1 or (
        float(world.discount) == 1 and world.has_certain_rewards
    )
    stages = (0,) if is_plain else (0, -1)
    return work(sheet, "Q(s, a)", expr, dims=dims, mistakes=mistakes, stages=stages, few=0, **entry)


def worked_states(view: View, world: World, interest: Floats) -> list[int]:
    """Those whose arithmetic is shown: all of a small world, or else the two of most interest."""
    states = np.flatnonzero(world.acts)
    if view.full or world.offered.sum() <= ALL_WORKED:
        return [int(states[n]) for n in view.sample(len(states))]
    order = np.lexsort((-interest[states], world.offered[states].sum(axis=1) == 1))
    return sorted(states[order[:2]].tolist())


def q_lines(view: View, world: World, q: Quantity, interest: Floats, rule: bool) -> Iterator[Block]:
    states = worked_states(view, world, interest)
    yield lines(*[q.entry.rule] if rule and q.entry.rule else [])
    yield lines(*(q.why(s, a) for s in states for a in np.flatnonzero(world.offered[s]).tolist()))
    if len(states) < world.acts.sum():
        yield say("The other states go the same way.<< `--full` works them.>>", role="note")


def optimal(sheet: Sheet, world: World, limit: Floats, lines_from: int) -> Known:
    """The Q table at the `limit` of the values. It takes two lines of the algorithm."""
    state, action, v = world.state, world.action, Known("V", limit, world.state)
    q = backup(world, v)
    chosen = earliest(row_minima(-np.nan_to_num(q.filling((state, action)), nan=-np.inf)))
    taken, at = member_of(chosen, state, action), (np.arange(len(state)), chosen)
    stays = (world.following.array[at][:, 0] == at[0]) & (world.probability.array[at][:, 0] == 1)
    forever = Known("r", world.reward.array[at][:, 0], state) / (1 - world.discount)
    loops = stays & world.acts & (float(world.discount) < 1)
    expr = Either(Known("", ~loops, state), greatest(q, action, taken), forever)
    words = "That discounts once too often. The first reward counts in full."
    with sheet.step("The values at which it settles", line=lines_from):
        found = work(
            sheet,
            "V(s)",
            where_it_acts(world, expr),
            name="V(#)",
            value=limit,
            key="values",
            answer="values",
            ask="the value at which each state settles",
            asked=world.acts,
            mistakes=[Mistake("first reward discounted", words, world.discount * v)],
            generic=False,
            stages=(0,),
            few=0,
        )
        sheet.show(_limit, world, found, np.flatnonzero(loops).tolist())
    with sheet.step("The Q table", line=lines_from + 1):
        table = work_q(sheet, world, found, lambda: wrong_backups(world, found), answer="q")
        sheet.show(q_lines, world, table, limit, True)
        sheet.show(lambda view: [q_table(view, world, table.array)])
    report_values(sheet, world, found.array)
    return table


def _limit(view: View, world: World, v: Quantity, loops: list[int]) -> Iterator[Block]:
    yield say(
        "The updates go on until they change nothing. Then each value is what the state's best "
        "action gives from these same values, so the lines check each other. From the largest down:"
    )
    order = sorted(
        np.flatnonzero(world.acts).tolist(), key=lambda s: (-round(v.array[s], 9), s not in loops)
    )
    yield view.worked(v.entry, [order[n] for n in view.sample(len(order))], len(order))
    if loops:
        words = "In # it is best to stay for ever, and $V = r + γV$ gives $V = r/(1 − γ)$."
        yield say(words, listed([world.states[s] for s in loops]))
    yield from values_on_grid(world, v.array)


def values_on_grid(world: World, v: Floats) -> Iterator[Block]:
    if world.grid:
        values = dict(zip(world.states, v))
        yield world.grid.drawn(lambda name: result(values[name]), "V")


def report_values(sheet: Sheet, world: World, v: Floats) -> None:
    sheet.report("values", dict(zip(world.states, v.tolist())))


def policy(sheet: Sheet, world: World, q: Floats, line: int) -> dict[str, str]:
    """The best action in each state that has any."""
    rows = Dim([name for name, acts in zip(world.states, world.acts) if acts])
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
        sheet.show(_policy, world, rows, choice)
        sheet.announce(choice.ties())
    found = {state: world.actions[a] for state, a in zip(rows.axis.names, choice.chosen)}
    sheet.report("policy", found)
    return found


def _policy(view: View, world: World, rows: Dim, choice: Choice) -> Iterator[Block]:
    yield say("In each state $s$, the policy takes the action $π(s)$ with the largest $Q$.")
    used = np.asarray(world.offered.any(axis=0))
    scores = [column for column, kept in zip(choice.score_fields(over="Q"), used) if kept]
    fields = field("State", rows.axis.names), *scores, choice.field("Best")
    yield table(view, len(rows), *fields, posed=True, uniform=True)
    if grid := world.grid:
        signs = np.array([ARROWS.get(action, "") for action in world.actions])
        arrows = {name: " ".join(signs[choice.tied[n]]) for n, name in enumerate(rows.axis.names)}
        yield grid.drawn(
            lambda name: given(grid.ends[name]) if name in grid.ends else arrows.get(name, ""),
            "Best moves",
        )


def q_table(view: View, world: World, q: Floats, *more: Field) -> Block:
    return world.tabled(view, q, lambda s, a: result(q[s, a]), *more)


def progress(world: World, history: Sequence[Floats], turn: str) -> Iterator[Block]:
    """A picture of how the values of the first few states that changed have done so."""
    changed = np.flatnonzero(np.ptp(history, axis=0))
    layers: list[Dots | Path] = []
    for tint, s in enumerate(changed[:6]):
        points = np.array([(n, v[s]) for n, v in enumerate(history)])
        layers += [Path(points, tint=tint), Dots(points, tint=tint, legend=f"V({world.states[s]})")]
    if layers:
        yield Plot(f"The states' values, {turn} by {turn}", (turn, "value"), layers, False)


def taking(state: str, action: str) -> Formula:
    return math("π(#) = #", state, action)


def by_state(view: View, sentences: Sequence[Any]) -> Iterator[Text]:
    yield from (say("#", sentences[n], indent=1) for n in view.sample(len(sentences)))
    if not view.fits(len(sentences)):
        yield unlisted(len(sentences) - view.first_rows, "more state")
