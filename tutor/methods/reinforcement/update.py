"""One update of Q-learning or SARSA: a Q value moves towards its target."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.expressions import At, Expr, Known, greatest
from tutor.working.formula import Formula, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.ties import snap
from tutor.working.view import View

from . import bellman
from .bellman import N
from .experience import Step
from .world import World


class Learner(NamedTuple):
    """`start` is its Q table before any update."""

    world: World
    start: Floats
    rate: float
    sarsa: bool

    @property
    def rule(self) -> str:
        return "SARSA" if self.sarsa else "Q-learning"

    def must_wait(self, step: Step, q: Floats) -> bool:
        """Whether SARSA lacks the next action, and the choice of that matters."""
        if not self.sarsa or step.then is not None:
            return False
        return bool(np.fmin.reduce(q[step.following]) < np.fmax.reduce(q[step.following]))

    def next_action(self, step: Step) -> int | None:
        """The one that it looks ahead to, or None for the best."""
        return step.then if self.sarsa else None


def moved(old: N, rate: N, target: N) -> N:
    return old + rate * (target - old)


def updated(learner: Learner, step: Step, q: Floats, number: int, sheet: Sheet) -> Floats:
    """The table after one move. Its `number` counts on through the episodes, as a student may."""
    after, at = q.copy(), (step.state, step.action)
    if sheet.is_passive:
        after[at] = _plain_update(learner, step, q)
    else:
        after[at] = _worked_update(learner, step, q, number, sheet)
    return after


def _plain_update(learner: Learner, step: Step, q: Floats) -> float:
    """The same formulas on bare numbers, for an update that nobody looks at."""
    world, action, ahead = learner.world, learner.next_action(step), q[step.following]
    later = 0.0
    if world.acts[step.following]:
        later = np.fmax.reduce(ahead) if action is None else ahead[action]
    old, target = (
        q[step.state, step.action],
        bellman.target(float(world.discount), step.reward, later),
    )
    return float(snap(moved(old, learner.rate, target), abs(old) + abs(step.reward)))


def _worked_update(learner: Learner, step: Step, q: Floats, number: int, sheet: Sheet) -> float:
    world, old = learner.world, Known("Q(s, a)", q[step.state, step.action])
    state, action = world.states[step.state], world.actions[step.action]
    target = _target(world, step, q, learner.next_action(step))
    wrong_targets = partial(_wrong_targets, learner, step, q)
    ahead = "Q(s′, a′)" if learner.sarsa else "max Q(s′, a′)"
    goes_on = bool(world.acts[step.following])
    stages = (0, 1) if goes_on else (0,)
    work_q = partial(
        work,
        sheet,
        "Q",
        name=lambda: math("Q(#, #)", state, action),
        key="q",
        also=f"update {number}/q",
        ask="the new Q value of the action that was taken",
        predict=f"What is the new Q({state}, {action})?",
        rivals=old,
        few=0,
    )
    if learner.rate == 1:
        words = "That adds to the old Q. With α = 1 the new value replaces it."
        added = Mistake("added to the old value", words, old + target)
        rule = math(f"Q(s, a) ← r + γ·{ahead}")
        worked = [
            work_q(target, rule=rule, stages=stages, mistakes=lambda: [*wrong_targets(), added])
        ]
    else:
        goal = work(
            sheet,
            "target",
            target,
            also=f"update {number}/target",
            ask="the target: the reward, plus the discounted Q that follows",
            rule=math(f"target = r + γ·{ahead}"),
            mistakes=wrong_targets,
            stages=stages,
            few=0,
        )
        rate = Known("α", learner.rate, style="given")
        rule = math("Q(s, a) ← Q(s, a) + α·(target − Q(s, a))")
        mistakes = partial(_wrong_updates, old, rate, goal)
        worked = [goal, work_q(moved(old, rate, goal), rule=rule, stages=(0,), mistakes=mistakes)]
    sheet.show(_update, worked, number == 1, learner.sarsa and step.then is None and goes_on)
    return float(worked[-1])


def _target(world: World, step: Step, q: Floats, action: int | None) -> Expr:
    reward = Known("r", step.reward, style="given")
    return bellman.target(world.discount, reward, _worth(world, q, step.following, action))


def _worth(world: World, q: Floats, state: int, action: int | None = None) -> Expr:
    """The Q of this action, or else the state's largest."""
    if not world.acts[state]:
        return Known("", 0.0)

    def named(at: At) -> Formula:
        a = at[world.action] if action is None else action
        return math("Q(#, #)", world.states[state], world.actions[a])

    cells = Known("Q", q[state], world.action) if action is None else Known("Q", q[state, action])
    # Looking the values up is a stage of its own.
    cells.shown, cells.height = named, 1
    offered = Known("", world.offered[state], world.action)
    return greatest(cells, world.action, offered) if action is None else cells


def _wrong_targets(learner: Learner, step: Step, q: Floats) -> Iterator[Mistake]:
    world, action = learner.world, learner.next_action(step)
    reward, later = Known("r", step.reward), _worth(world, q, step.following, action)
    for name, words, wrong in bellman.wrong_targets(world.discount, _worth(world, q, step.state)):
        yield Mistake(name, words, wrong(reward, later))
    if learner.sarsa:
        words = "That is Q-learning. SARSA takes the Q of the action that comes next."
        yield Mistake("the other rule", words, _target(world, step, q, None))
    else:
        words = "That is SARSA. Q-learning takes the largest Q, whichever action comes next."
        yield Mistake("the other rule", words, _target(world, step, q, step.then))
    words = "That uses the table from the start. Use it as the earlier updates have left it."
    yield Mistake("old table used", words, _target(world, step, learner.start, action))


def _wrong_updates(old: Known, rate: Known, goal: Known) -> list[Mistake]:
    swapped = "That keeps the share α of the old value. It is the target that gets α."
    kept = "Subtract the old Q from the target before you multiply by α."
    return [
        Mistake("learning rate left out", "That is the target. Move only α of the way.", goal),
        Mistake("old value not subtracted", kept, old + rate * goal),
        Mistake("shares swapped", swapped, goal + rate * (old - goal)),
        Mistake("only the change", "That is the change. Add it to the old Q.", rate * (goal - old)),
    ]


def _update(view: View, worked: list[Quantity], first: bool, any_action: bool) -> Iterator[Block]:
    yield lines(*(x.entry.rule for x in worked if first and x.entry.rule))
    if any_action:
        yield say("The next action is not given, but each would give the same $Q$.")
    yield lines(*(x.why() for x in worked))
