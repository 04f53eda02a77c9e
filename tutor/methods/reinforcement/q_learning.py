"""Q-learning and SARSA: an update for each move that was made, or the table that they lead to."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.methods import registry
from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, number
from tutor.problem.scalars import canonical
from tutor.toolkit.method import Generator, Method
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block, Cell, lines
from tutor.working.entries import Numbers
from tutor.working.expressions import At, Expr, Known, greatest
from tutor.working.formula import Formula, given, joined, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say, separated
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import snap
from tutor.working.view import View

from . import bellman
from .bellman import N, optimal, settled
from .experience import (
    ACTIONS,
    EPISODES,
    STEPS,
    TERMINAL,
    Q,
    Step,
    read_episodes,
    read_start,
    read_steps,
    starting_table,
)
from .policy import POLICY_LINE, choose_policy, taking
from .world import WORLD_KEYS, World, read_world

RATE = Key(
    "rate",
    number(above=0, most=1),
    "The learning rate α. Default: 1.",
    ("alpha", "α", "learning_rate"),
    says="the learning rate $α$ = #",
)
RULE = Key(
    "rule",
    choice("q-learning", "sarsa"),
    "Whether to look ahead to the best action, or to the one that is taken. Default: q-learning.",
    says={"q-learning": "Q-learning", "sarsa": "SARSA"},
)
KEYS = (*WORLD_KEYS, STEPS, EPISODES, Q, RATE, RULE, ACTIONS, TERMINAL)
_WAITS = "SARSA needs the next action, so Q stays as it is."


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


class Problem(NamedTuple):
    """With no `episodes`, the `limit` has the states' values once the table has converged.

    `as_paths` says that the moves were given as lists of states, and not as rows of `steps`.
    """

    learner: Learner
    episodes: Sequence[Sequence[Step]] = ()
    limit: Floats | None = None
    as_paths: bool = False
    wants_policy: bool = True

    @property
    def moves(self) -> int:
        return sum(map(len, self.episodes))


def read(given: Given) -> Problem:
    world = read_world(given)
    rule = registry.implied(given.source.method.text).get("rule", "q-learning")
    sarsa = given.get(RULE, rule) == "sarsa"
    for key in (ACTIONS, TERMINAL):
        if world and key in given:
            raise given.unused(key, f"the world itself gives `{key.name}`.", "Remove this line.")
    every, cells = read_start(given)
    if STEPS in given and EPISODES in given:
        raise given.refusal(EPISODES, "`steps` and `episodes` both give the moves.", "Keep one.")
    if STEPS in given:
        world, episodes = read_steps(given, world, every, cells)
    elif world is None:
        fix = f"Add `rewards` or a `grid`, or else give `steps`. {STEPS.help}"
        raise given.refusal(EPISODES, "there are no rewards to learn from.", fix)
    else:
        episodes = read_episodes(given, world) if EPISODES in given else []
    if not episodes and (sarsa or Q in given):
        cause = f"{'SARSA' if sarsa else 'a starting table'} needs the moves that were made."
        raise given.refusal(RULE if sarsa else Q, cause, "Add `episodes` or `steps`.")
    learner = Learner(world, starting_table(world, every, cells), given.get(RATE, 1.0), sarsa)
    if not episodes:
        limit, _ = settled(given, world, np.zeros(len(world.state)))
        return Problem(learner, limit=limit)
    wants_policy = any("policy" in canonical(word) for word in given.source.ask)
    problem = Problem(learner, episodes, as_paths=EPISODES in given, wants_policy=wants_policy)
    if problem.moves == 1 and learner.must_wait(episodes[0][0], learner.start):
        fix = "Give it as a fifth value in the row of `steps`."
        raise given.refusal(STEPS, "SARSA needs the action that is taken next.", fix)
    return problem


def algorithm(problem: Problem) -> list[str]:
    if not problem.episodes:
        return [
            "Find each state's value $V$: the most discounted reward that can be had from it.",
            "An action's $Q$ is its reward, plus $γ$ times the value of where it leads.",
            POLICY_LINE,
        ]
    sarsa = problem.learner.sarsa
    ahead = "the $Q$ of the next action" if sarsa else "the next state's largest $Q$"
    return [
        f"For each move, find the target: its reward, plus $γ$ times {ahead}.",
        "Move that action's $Q$ a share $α$ of the way to the target: all the way, if $α = 1$.",
        "Leave the rest of the table as it is, and carry it into the next episode.",
        *[POLICY_LINE] * problem.wants_policy,
    ]


def solve(problem: Problem, sheet: Sheet) -> None:
    world, limit = problem.learner.world, problem.limit
    with sheet.step("The problem"):
        sheet.show(_opening, problem)
    q = learn(problem, sheet) if limit is None else optimal(sheet, world, limit, line=1)
    sheet.report("q", world.by_name(q))
    sheet.conclude(_answer, problem, q)
    if problem.wants_policy:
        chosen = choose_policy(sheet, world, q, line=len(algorithm(problem)))
        moves = listed([taking(*pair) for pair in chosen.items()], most=40)
        sheet.conclude(lambda _: [say("The policy is #.", moves)])


def learn(problem: Problem, sheet: Sheet) -> Floats:
    """The table after every episode."""
    learner, episodes, size = problem.learner, problem.episodes, problem.moves
    world, q = learner.world, learner.start
    history, waiting = [bellman.values_of(q)], 0
    has_headings, ever_changed = problem.as_paths or len(episodes) > 1, np.zeros(q.shape, bool)
    for e, steps in enumerate(episodes, 1):
        is_last, changed = e == len(episodes), np.zeros(q.shape, bool)
        skip = not is_last and sheet.skips(len(history), size)
        with (
            sheet.step(f"Episode {e}", f"episode {e}", skip=skip) if has_headings else nullcontext()
        ):
            for n, step in enumerate(steps, 1):
                number, at = len(history), (step.state, step.action)
                title = say("Update # · #", str(n), _path(world, [step]))
                with sheet.step(title, f"update {n}", line=1, skip=sheet.skips(number, size)):
                    if learner.must_wait(step, q):
                        waiting += 1
                        sheet.show(lambda _: [say(_WAITS)])
                    else:
                        q, changed[at] = updated(learner, step, q, number, sheet), True
                history.append(bellman.values_of(q))
            ever_changed = ever_changed | changed
            with sheet.step("The Q table", line=3):
                q = sheet.record(_entry(world, q, ever_changed if is_last else changed, is_last))
                sheet.show(_table, world, q, changed)
    sheet.show(bellman.history_plot, world, history, "update")
    if waiting:
        words = "There is no update for #, since the next action is not given."
        sheet.conclude(lambda _: [say(words, counted(waiting, "move"))])
    return q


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


def _entry(world: World, q: Floats, asked: Bools, is_last: bool) -> Numbers:
    return Numbers(
        value=q,
        axes=[world.state.axis, world.action.axis],
        key="q",
        answer="q" if is_last else "",
        ask="the Q table after these updates",
        asked=asked,
        sums_up=True,
        rule=say("Each action has the value from its latest update."),
    )


def _path(world: World, steps: Sequence[Step]) -> Formula:
    states = [steps[0].state, *(step.following for step in steps)]
    return joined(" → ", [world.states[s] for s in states], most=100)


def _opening(view: View, problem: Problem) -> Iterator[Block]:
    learner = problem.learner
    world, start = learner.world, learner.start
    steps = [step for episode in problem.episodes for step in episode]
    if steps and not problem.as_paths:
        fields = [
            field("State", lambda n: world.states[steps[n].state]),
            field("Action", lambda n: world.actions[steps[n].action]),
            field("Reward", lambda n: given(steps[n].reward)),
            field("Next state", lambda n: world.states[steps[n].following]),
        ]
        if learner.sarsa:
            actions = ["" if step.then is None else world.actions[step.then] for step in steps]
            fields.append(field("Next action", actions))
        yield table(view, len(steps), *fields)
    yield from world.described(view)
    if not steps:
        yield say(
            "Find the table that Q-learning converges to, as every move is made again and again."
        )
        return
    yield say("The rule is #, with the learning rate $α = #$.", learner.rule, given(learner.rate))
    if np.nanmin(start) == np.nanmax(start):
        yield say("Every $Q$ starts at #.", given(np.nanmin(start)))
    else:
        yield world.tabled(view, lambda s, a: given(start[s, a]), over="Q at the start")
    if problem.as_paths:
        paths = [_path(world, episode) for episode in problem.episodes]
        fields = [field("Episode", lambda n: str(n + 1)), field("States", paths)]
        yield table(view, len(paths), *fields, lead=2)


def _table(view: View, world: World, q: Floats, changed: Bools) -> Iterator[Block]:
    def cell(s: int, a: int) -> Cell:
        return Cell(result(q[s, a]), "box" if changed[s, a] else "")

    caption = say("The marked values have just been updated.") if changed.any() else None
    yield world.tabled(view, cell)._replace(caption=caption)


def _answer(view: View, problem: Problem, q: Floats) -> Iterator[Text]:
    after = say("After #, # gives:", counted(problem.moves, "move"), problem.learner.rule)
    yield after if problem.episodes else say("The table converges to:")
    rows = [
        [math("Q(#, #) = #", state, action, result(value)) for action, value in row.items()]
        for state, row in problem.learner.world.by_name(q).items()
    ]
    yield from bellman.by_state(view, [separated(", ", row) for row in rows])


def draft(chance: Random, level: str) -> dict[str, Any]:
    discount = chance.choice((0.5, 0.6, 0.8, 0.9))
    if level == "easy":
        small, goal = iter(chance.sample(range(-9, 0), 4)), chance.randrange(20, 101, 5)
        rewards = {s: {to: next(small) for to in ends} for s, ends in (("A", "BC"), ("B", "AC"))}
        return {
            "title": "Two episodes of Q-learning",
            "question": "Update Q after each move of these episodes, and give the final table.",
            "rewards": rewards | {"C": {"A": 0, "G": goal}},
            "episodes": [
                list(chance.choice(paths)) for paths in (("BCG", "ACG"), ("ABCG", "BACG"))
            ],
            "discount": discount,
        }
    states, rule = [chance.choice("AB")], "sarsa" if level == "hard" else "q-learning"
    for _ in range(4 if level == "hard" else 3):
        states.append(chance.choice([s for s in "ABC" if s != states[-1]]))
    states += ["end"] * (level == "hard")
    actions, values = ("left", "right"), iter(chance.sample(range(1, 16), 6))
    return {
        "title": f"Updates by {'SARSA' if level == 'hard' else 'Q-learning'}",
        "question": "For each move in turn, find the target and update Q. Give the final table.",
        "q": {state: {action: next(values) for action in actions} for state in "ABC"},
        "steps": [
            [state, chance.choice(actions), chance.choice((-4, -2, -1, 2, 3, 5, 6, 10)), following]
            for state, following in pairwise(states)
        ],
        "rule": rule,
        "rate": chance.choice((0.1, 0.2, 0.4)),
        "discount": discount,
    }


METHOD = Method(
    title="Q-learning and SARSA",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, lambda answer, level: True, can_tie=False),
    shown=KEYS,
    starter="""\
method: q-learning
rewards:            # by state, then by next state
  A: {B: 0}
  B: {A: 0, G: 100}
episodes:           # leave them out for the converged table
  - [A, B, G]
  - [A, B, G]
discount: 0.9
rate: 1             # the learning rate
""",
)
