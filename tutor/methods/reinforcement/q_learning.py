"""Q-learning and SARSA: an update for each move that was made, or the table that they lead to."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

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
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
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


class Problem(NamedTuple):
    """With no `episodes`, `start` has the values of the states once the table has converged."""

    world: World
    start: Floats
    episodes: Sequence[Sequence[Step]] = ()
    rate: float = 1.0
    sarsa: bool = False
    as_paths: bool = False
    wants_policy: bool = True

    @property
    def rule(self) -> str:
        return "SARSA" if self.sarsa else "Q-learning"


def read(given: Given) -> Problem:
    world, named = read_world(given), canonical(given.source.method.text)
    sarsa = given.get(RULE, named) == "sarsa"
    for key in (ACTIONS, TERMINAL) if world else ():
        if key in given:
            raise given.unused(key, f"the world itself gives `{key.name}`.", "Remove this line.")
    every, cells = read_start(given)
    if STEPS in given and EPISODES in given:
        raise given.refusal(EPISODES, "`steps` and `episodes` both give the moves.", "Keep one.")
    if STEPS in given:
        world, episodes = read_steps(given, world, every, cells)
    elif world is None:
        fix = f"Add `rewards` or a `grid`, or else give `steps`. {STEPS.help}"
        raise given.refusal(EPISODES, "there are no rewards to learn from.", fix)
    elif EPISODES in given:
        episodes = read_episodes(given, world)
    elif sarsa or Q in given:
        cause = f"{'SARSA' if sarsa else 'a starting table'} needs the moves that were made."
        raise given.refusal(RULE if sarsa else Q, cause, "Add `episodes` or `steps`.")
    else:
        return Problem(world, bellman.settled(given, world, np.zeros(len(world.state)))[0])
    start, first = starting_table(world, every, cells), episodes[0][0]
    if sarsa and sum(map(len, episodes)) == 1 and _must_wait(first, start):
        fix = "Give it as a fifth value in the row of `steps`."
        raise given.refusal(STEPS, "SARSA needs the action that is taken next.", fix)
    wanted = any("policy" in canonical(word) for word in given.source.ask)
    return Problem(world, start, episodes, given.get(RATE, 1.0), sarsa, EPISODES in given, wanted)


def algorithm(problem: Problem) -> list[str]:
    policy = ["The policy takes the action with the largest $Q$ in each state."]
    if not problem.episodes:
        return [
            "Find each state's value $V$: the most discounted reward that can be had from it.",
            "An action's $Q$ is its reward, plus $γ$ times the value of where it leads.",
            *policy,
        ]
    ahead = "the $Q$ of the next action" if problem.sarsa else "the next state's largest $Q$"
    return [
        f"For each move, find the target: its reward, plus $γ$ times {ahead}.",
        "Move that action's $Q$ a share $α$ of the way to the target: all the way, if $α = 1$.",
        "Leave the rest of the table as it is, and carry it into the next episode.",
        *policy * problem.wants_policy,
    ]


def solve(problem: Problem, sheet: Sheet) -> None:
    world = problem.world
    with sheet.step("The problem"):
        sheet.show(_opening, problem)
    if problem.episodes:
        q = learnt(problem, sheet)
    else:
        q = bellman.optimal(sheet, world, problem.start, 1).array
    sheet.report("q", world.by_name(q))
    sheet.conclude(_answer, problem, q)
    if problem.wants_policy:
        chosen = bellman.policy(sheet, world, q, len(algorithm(problem)))
        moves = listed([bellman.taking(*pair) for pair in chosen.items()], most=40)
        sheet.conclude(lambda _: [say("The policy is #.", moves)])


def learnt(problem: Problem, sheet: Sheet) -> Floats:
    """The table after every episode."""
    world, q, episodes = problem.world, problem.start, problem.episodes
    size, history, waiting = sum(map(len, episodes)), [bellman.values_of(q)], 0
    is_divided, touched = problem.as_paths or len(episodes) > 1, np.zeros(q.shape, dtype=bool)
    for e, steps in enumerate(episodes, 1):
        last, changed = e == len(episodes), np.zeros_like(touched)
        skip = not last and sheet.skips(len(history), size)
        with sheet.step(f"Episode {e}", f"episode {e}", skip=skip) if is_divided else nullcontext():
            for n, step in enumerate(steps, 1):
                title = say("Update # · #", str(n), _path(world, [step]))
                with sheet.step(title, f"update {n}", line=1, skip=sheet.skips(len(history), size)):
                    if problem.sarsa and _must_wait(step, q):
                        waiting += 1
                        sheet.show(
                            lambda _: [say("SARSA needs the next action, so Q stays as it is.")]
                        )
                    else:
                        q = updated(problem, step, q, len(history), sheet)
                        changed[step[:2]] = True
                history.append(bellman.values_of(q))
            touched |= changed
            with sheet.step("The Q table", line=3):
                entry = Numbers(
                    value=q,
                    axes=[world.state.axis, world.action.axis],
                    key="q",
                    answer="q" * last,
                    ask="the Q table after these updates",
                    asked=touched.copy() if last else changed,
                    sums_up=True,
                    rule=say("Each action has the value from its latest update."),
                )
                q = sheet.record(entry)
                sheet.show(_table, world, q, changed)
    sheet.show(lambda _: bellman.progress(world, history, "update"))
    if waiting:
        words = "There is no update for #, since the next action is not given."
        sheet.conclude(lambda _: [say(words, counted(waiting, "move"))])
    return q


def _must_wait(step: Step, q: Floats) -> bool:
    """Whether the next action is not known, and matters."""
    row = q[step.following]
    return step.then is None and bool(np.fmin.reduce(row) < np.fmax.reduce(row))


def updated(problem: Problem, step: Step, q: Floats, number: int, sheet: Sheet) -> Floats:
    """The table after one move. Its `number` counts on through the episodes, as a student may."""
    world, sarsa, (s, a, _, following, then) = problem.world, problem.sarsa, step
    reward, old = Known("r", step.reward, style="given"), Known("Q(s, a)", q[s, a])
    name = math("Q(#, #)", world.states[s], world.actions[a])
    later = _worth(world, q, following, then if sarsa else None)
    target = bellman.target(world.discount, reward, later)

    def wrong_targets() -> Iterator[Mistake]:
        for mistake, words, wrong in bellman.wrong_targets(world.discount, _worth(world, q, s)):
            yield Mistake(mistake, words, wrong(reward, later))
        other = _worth(world, q, following, None if sarsa else then)
        words = "That is SARSA. Q-learning takes the largest Q, whichever action comes next."
        if sarsa:
            words = "That is Q-learning. SARSA takes the Q of the action that comes next."
        yield Mistake("the other rule", words, bellman.target(world.discount, reward, other))
        stale = _worth(world, problem.start, following, then if sarsa else None)
        words = "That uses the table from the start. Use it as the earlier updates have left it."
        yield Mistake("old table used", words, bellman.target(world.discount, reward, stale))

    ahead = "Q(s′, a′)" if sarsa else "max Q(s′, a′)"
    shown: dict[str, Any] = {"few": 0, "stages": (0, 1)[: later.height + 1]}
    if problem.rate == 1:
        words = "That adds to the old Q. With α = 1 the new value replaces it."
        added = Mistake("added to the old value", words, old + target)
        expr, rule = target, math(f"Q(s, a) ← r + γ·{ahead}")
        mistakes, found = lambda: [*wrong_targets(), added], []
    else:
        rule = math(f"target = r + γ·{ahead}")
        ask = "the target: the reward, plus the discounted Q that follows"
        filed: dict[str, Any] = shown | {"ask": ask, "also": f"update {number}/target"}
        goal = work(sheet, "target", target, mistakes=wrong_targets, rule=rule, **filed)
        rate, found = Known("α", problem.rate, style="given"), [goal]
        expr, rule = old + rate * (goal - old), math("Q(s, a) ← Q(s, a) + α·(target − Q(s, a))")
        mistakes, shown["stages"] = lambda: _wrong_updates(old, rate, goal), (0,)
    new = work(
        sheet,
        "Q",
        expr,
        name=lambda: name,
        key="q",
        also=f"update {number}/q",
        ask="the new Q value of the action that was taken",
        predict=f"What is the new Q({world.states[s]}, {world.actions[a]})?",
        rule=rule,
        mistakes=mistakes,
        rivals=old,
        **shown,
    )
    found.append(new)
    sheet.show(_update, found, number == 1, sarsa and then is None and bool(world.acts[following]))
    q = q.copy()
    q[s, a] = float(new)
    return q


def _update(view: View, found: list[Quantity], first: bool, any_action: bool) -> Iterator[Block]:
    yield lines(*(x.entry.rule for x in found if first and x.entry.rule))
    if any_action:
        yield say("The next action is not given, but each would give the same $Q$.")
    yield lines(*(x.why() for x in found))


def _worth(world: World, q: Floats, state: int, action: int | None = None) -> Expr:
    """The Q of this action, or else the state's largest."""
    if not world.acts[state]:
        return Known("", 0.0)

    def named(at: At) -> Formula:
        return math(
            "Q(#, #)", world.states[state], world.actions[at.get(world.action, action or 0)]
        )

    cells = Known("Q", q[state], world.action) if action is None else Known("Q", q[state, action])
    # Looking the values up is a stage of its own.
    cells.shown, cells.height = named, 1
    offered = Known("", world.offered[state], world.action)
    return greatest(cells, world.action, offered) if action is None else cells


def _wrong_updates(old: Known, rate: Known, goal: Known) -> list[Mistake]:
    swapped = "That keeps the share α of the old value. It is the target that gets α."
    kept = "Subtract the old Q from the target before you multiply by α."
    return [
        Mistake("learning rate left out", "That is the target. Move only α of the way.", goal),
        Mistake("old value not subtracted", kept, old + rate * goal),
        Mistake("shares swapped", swapped, goal + rate * (old - goal)),
        Mistake("only the change", "That is the change. Add it to the old Q.", rate * (goal - old)),
    ]


def _path(world: World, steps: Sequence[Step]) -> Formula:
    states = [steps[0].state, *(step.following for step in steps)]
    return joined(" → ", [world.states[s] for s in states], most=100)


def _opening(view: View, problem: Problem) -> Iterator[Block]:
    world, start = problem.world, problem.start
    steps = [step for episode in problem.episodes for step in episode]
    if steps and not problem.as_paths:
        fields = [
            field("State", lambda n: world.states[steps[n].state]),
            field("Action", lambda n: world.actions[steps[n].action]),
            field("Reward", lambda n: given(steps[n].reward)),
            field("Next state", lambda n: world.states[steps[n].following]),
        ]
        thens = ["" if step.then is None else world.actions[step.then] for step in steps]
        yield table(view, len(steps), *fields, *[field("Next action", thens)] * problem.sarsa)
    yield from world.described(view)
    if not steps:
        yield say(
            "Find the table that Q-learning converges to, as every move is made again and again."
        )
        return
    yield say("The rule is #, with the learning rate $α = #$.", problem.rule, given(problem.rate))
    if np.nanmin(start) == np.nanmax(start):
        yield say("Every $Q$ starts at #.", given(np.nanmin(start)))
    else:
        yield world.tabled(view, start, lambda s, a: given(start[s, a]), over="Q at the start")
    if problem.as_paths:
        paths = [_path(world, episode) for episode in problem.episodes]
        yield table(
            view, len(paths), field("Episode", lambda n: str(n + 1)), field("States", paths), lead=2
        )


def _table(view: View, world: World, q: Floats, changed: Bools) -> Iterator[Block]:
    def cell(s: int, a: int) -> Cell:
        return Cell(result(q[s, a]), "box" if changed[s, a] else "")

    caption = say("The marked values have just been updated.") if changed.any() else None
    yield world.tabled(view, q, cell, caption=caption)


def _answer(view: View, problem: Problem, q: Floats) -> Iterator[Text]:
    moves = sum(map(len, problem.episodes))
    after = say("After #, # gives:", counted(moves, "move"), problem.rule)
    yield after if moves else say("The table converges to:")
    rows = [
        [math("Q(#, #) = #", state, action, result(value)) for action, value in row.items()]
        for state, row in problem.world.by_name(q).items()
    ]
    yield from bellman.by_state(view, [say(", ".join("#" * len(row)), *row) for row in rows])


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
