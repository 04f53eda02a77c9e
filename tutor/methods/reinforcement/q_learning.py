"""Q-learning and SARSA: an update for each move that was made, or the table that they lead to."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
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
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Numbers
from tutor.working.formula import Formula, given, joined, math, result
from tutor.working.prose import Text, counted, listed, say, separated
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from . import bellman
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
from .limit import optimal, settled
from .policy import POLICY_LINE, choose_policy, taking
from .update import Learner, updated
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
