"""Value iteration: the Bellman update of every state, sweep after sweep, and then the policy."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, number, raw, whole
from tutor.problem.nodes import Mapping
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal, quoted
from tutor.toolkit.method import Generator, Method
from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.entries import Numbers
from tutor.working.expressions import Known, mean
from tutor.working.formula import given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from . import bellman
from .bellman import has_settled, most_sweeps, optimal, settled
from .policy import POLICY_LINE, choose_policy, taking
from .rows import position
from .world import TRANSITIONS, WORLD_KEYS, World, read_world

ITERATIONS = Key(
    "iterations",
    whole(least=1),
    "Stop after this many sweeps. Default: until the values settle.",
    ("sweeps",),
    says="# sweep(s)",
    role="limit",
)
TOLERANCE = Key(
    "tolerance",
    number(above=0),
    "The values have settled once each changes by less than this in a sweep.",
    ("theta",),
    says="Stop when every value changes by less than #.",
)
VALUES = Key("values", raw(), "The values to start from, by state. Default: 0.")
# Values that need more sweeps than this to settle are swept a few times, then taken to their limit.
SHORT_RUN, FIRST_SWEEPS = 12, 3


class Problem(NamedTuple):
    """It stops after `sweeps`, or with a `tolerance` (0: no change at all) once it has settled.

    With a `limit`, those are the values that further sweeps lead to.
    """

    world: World
    start: Floats
    sweeps: int
    tolerance: float | None = None
    limit: Floats | None = None


def read(given: Given) -> Problem:
    if (world := read_world(given)) is None:
        fix = f"Add a `grid`, or `transitions`. {TRANSITIONS.help}"
        raise given.refusal(TRANSITIONS, "there is no world to work on.", fix)
    start = _start(given, world)
    if sweeps := given.get(ITERATIONS):
        if sweeps > (most := most_sweeps(world)):
            raise given.refusal(ITERATIONS, f"the limit here is {most:,} sweeps.", "Use fewer.")
        return Problem(world, start, sweeps, given.get(TOLERANCE))
    tolerance = given.get(TOLERANCE, 0.0)
    limit, sweeps = settled(given, world, start, tolerance)
    if tolerance or sweeps <= SHORT_RUN:
        # Rounded values, or a student's own, may take longer.
        return Problem(world, start, 2 * sweeps + SHORT_RUN, tolerance)
    return Problem(world, start, FIRST_SWEEPS, limit=limit)


def _start(given: Given, world: World) -> Floats:
    values: dict[int, float] = {}
    for item in items(given.need(VALUES)) if VALUES in given else ():
        if not isinstance(item, Mapping):
            raise given.refusal(VALUES, "each value needs its state.", "Write `{A: 1, B: 2}`.")
        for name, value in item.pairs:
            if (s := position(name, world.states, "state")) in values:
                cause = f"{quoted(name.text)} is in `values` twice."
                raise Refusal(cause, "Keep one of them.", name.place)
            values[s] = number().read(value, VALUES.name)
            if values[s] and not world.acts[s]:
                fix = "For an end cell with a value, add `paid: leaving`." * bool(world.grid)
                cause = f"the state {name.text} has no actions, so it is worth 0."
                raise given.refusal(VALUES, cause, fix or "Put its worth in the reward for it.")
    return np.array([values.get(s, 0.0) for s in range(len(world.state))])


def algorithm(problem: Problem) -> list[str]:
    lines = [
        "Find each action's $Q$: its expected reward, plus $γ$ times the last sweep's value of "
        "where it leads.",
        "Give each state its largest $Q$ as its new value $V$. Then sweep again from line 1.",
    ]
    if problem.limit is not None:
        lines.append("In the end, the values settle where a sweep changes nothing.")
        lines.append("Find each action's $Q$ from those values.")
    return [*lines, POLICY_LINE]


def solve(problem: Problem, sheet: Sheet) -> None:
    world = problem.world
    with sheet.step("The world"):
        sheet.show(_opening, problem)
    q, history = iterate(problem, sheet)
    if problem.limit is None:
        with sheet.step("The values, sweep by sweep", line=2):
            axes, ask = [world.state.axis, world.action.axis], "the last sweep's"
            q = sheet.record(Numbers(value=q, axes=axes, answer="q", ask=f"{ask} Q table", marks=0))
            v = history[-1]
            last = Numbers(value=v, axes=axes[:1], answer="values", ask=f"{ask} values", marks=0)
            v = sheet.record(last)
            bellman.report_values(sheet, world, v)
            sheet.show(_history, world, history)
        when = f"After {counted(len(history) - 1, 'sweep')}"
    else:
        hint = "Later sweeps go the same way.<< `iterations: N` shows N of them.>>"
        sheet.show(lambda _: [say(hint, role="note")])
        q = optimal(sheet, world, problem.limit, line=3)
        v, when = bellman.values_of(q), "Once they have settled"
    sheet.report("q", world.by_name(q))
    chosen = choose_policy(sheet, world, q, line=len(algorithm(problem)))
    sheet.conclude(_answer, world, v, chosen, when)


def iterate(problem: Problem, sheet: Sheet) -> tuple[Floats, list[Floats]]:
    """The last Q table, and the values at the start and after each sweep."""
    world, tolerance, history = problem.world, problem.tolerance, [problem.start]
    size = problem.sweeps * int(world.offered.sum())
    for n in range(1, problem.sweeps + 1):
        skip, open_ended = n > SHORT_RUN and sheet.skips(n, size), 0 if tolerance is None else n
        with sheet.step(f"Sweep {n}", f"sweep {n}", skip=skip, open_ended=open_ended):
            old = history[-1]
            q, v = sweep(world, old, n == 1, sheet)
            history.append(v)
            if tolerance is not None:
                sheet.show(_change, old, v, tolerance)
                if has_settled(old, v, tolerance):
                    break
        sheet.progress(n, problem.sweeps)
    return q, history


def sweep(world: World, old: Floats, first: bool, sheet: Sheet) -> tuple[Floats, Floats]:
    """The Q table, and the new values."""
    last = Known("V", old, world.state)

    def mistakes() -> Iterator[Mistake]:
        yield from bellman.wrong_backups(world, last)
        words = "That uses values from this same sweep. Use only the last sweep's."
        yield Mistake("new values used", words, _in_place(world, old))

    with sheet.step("Each action's Q", line=1):
        q = bellman.work_q(sheet, world, last, mistakes)
        change = np.abs(bellman.values_of(q.array) - old)
        sheet.show(bellman.q_lines, world, q, change, first)
    offered = Known("", world.offered, *q.dims)
    average = bellman.where_it_acts(world, mean(q, world.action, offered))
    with sheet.step("Each state's value", line=2):
        v = work(
            sheet,
            "V(s)",
            bellman.best(world, q),
            name="V(#)",
            key="values",
            ask="each state's new value",
            predict="What is each state's new value?" * (not first),
            asked=world.acts,
            mistakes=[Mistake("actions averaged", "Take the largest Q, not the mean.", average)],
            few=0,
        )
        sheet.show(_values, world, q, v, first)
    return q.array, v.array


def _in_place(world: World, old: Floats) -> Known:
    """The Q table of someone who uses each new value at once."""
    v, dims = old.copy(), (world.state, world.action)
    q = np.full(world.offered.shape, np.nan)
    for s in np.flatnonzero(world.acts).tolist():
        q[s] = bellman.backup(world, Known("V", v, world.state)).over(dims[1:], {world.state: s})
        v[s] = np.nanmax(q[s])
    return Known("Q", q, *dims)


def _opening(view: View, problem: Problem) -> Iterator[Block]:
    yield from problem.world.described(view)
    pairs = zip(problem.world.states, problem.start)
    known = [math("V(#) = #", state, given(value)) for state, value in pairs if value]
    if known:
        yield say("At the start #. Any other value is 0.", listed(known, most=view.rows))
    else:
        yield say("Every value starts at 0.")


def _values(view: View, world: World, q: Quantity, v: Quantity, first: bool) -> Iterator[Block]:
    states = bellman.worked_states(view, world, v.array)
    is_whole = len(states) == world.acts.sum()
    yield view.worked(v.entry, states if is_whole else [], len(states), rule=first)
    if not is_whole:
        yield bellman.q_table(view, world, q.array, *v.fields("V"))
    yield from bellman.values_on_grid(world, v.array)


def _change(view: View, old: Floats, new: Floats, tolerance: float) -> Iterator[Block]:
    change, done = result(np.abs(new - old).max(), [tolerance]), has_settled(old, new, tolerance)
    if tolerance:
        ending = "below #, so stop" if done else "not below #"
        yield say(f"The largest change is #, which is {ending}.", change, given(tolerance))
    elif done:
        yield say("No value has changed, so they have settled.")
    else:
        yield say("The largest change is #, so sweep again.", change)


def _history(view: View, world: World, history: list[Floats]) -> Iterator[Block]:
    values, states = np.array(history), np.flatnonzero(world.acts)
    fields = [
        field(world.states[s], values[:, s], over="V") for s in states[view.sample(len(states))]
    ]
    sweeps = field("Sweep", str)
    yield table(view, len(values), sweeps, *fields, decisive=[len(values) - 1], uniform=True)
    yield from bellman.history_plot(view, world, history, "sweep")


def _answer(
    view: View, world: World, v: Floats, chosen: dict[str, str], when: str
) -> Iterator[Text]:
    yield say("#, the values and the policy are:", when)
    values = dict(zip(world.states, v))
    sentences = [
        say("$V(#) = #$, #", s, result(values[s]), taking(s, a)) for s, a in chosen.items()
    ]
    yield from bellman.by_state(view, sentences)


def draft(chance: Random, level: str) -> dict[str, Any]:
    discount, sweeps = chance.choice((0.5, 0.8, 0.9)), 3 if level == "exam" else 2
    world = _random_grid(chance) if level == "hard" else _random_transitions(chance, level)
    return {
        "title": "Sweeps of value iteration",
        "question": f"Starting from V = 0, make {sweeps} sweeps of value iteration. Give Q and V "
        "in each sweep, and the policy of the last.",
        **world,
        "discount": discount,
        "iterations": sweeps,
    }


def _random_grid(chance: Random) -> dict[str, Any]:
    cells = [".", ".", ".", "X", f"+{chance.randint(4, 20)}", f"-{chance.randint(2, 9)}"]
    chance.shuffle(cells)
    names = iter("ABC")
    cells = [next(names) if cell == "." else cell for cell in cells]
    grid = f"{' '.join(cells[:3])}\n{' '.join(cells[3:])}\n"
    return {"grid": grid, "paid": "entering", "noise": 0.2, "step_reward": -chance.randint(1, 3)}


def _random_transitions(chance: Random, level: str) -> dict[str, Any]:
    rewards, rows = iter(chance.sample((-4, -3, -2, *range(1, 13)), 6)), []
    for state, other in ("AB", "BA"):
        p = 1 if level == "easy" else chance.choice((6, 7, 8, 9)) / 10
        rows.append([state, "stay", state, 1, next(rewards)])
        rows.append([state, "go", other, p, next(rewards)])
        failed = [state, "go", "end", round(1 - p, 1), next(rewards)]
        if p < 1:
            rows.append(failed)
    if chance.random() < 0.1:
        # A gamble that is worth as much as the sure thing, for `--tie`.
        sure, stake = chance.randint(4, 9), chance.randint(1, 3)
        rows = [row for row in rows if row[0] == "A"] + [["B", "sell", "end", 1, sure]]
        rows += [["B", "bet", "end", 0.5, sure + gain] for gain in (stake, -stake)]
    return {"transitions": rows}


def suits(answer: dict[str, Any], level: str) -> bool:
    """No one action is best everywhere."""
    return len(set(answer["policy"].values())) > 1


METHOD = Method(
    title="Value iteration",
    keys=(*WORLD_KEYS, ITERATIONS, TOLERANCE, VALUES),
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, suits),
    shown=(*WORLD_KEYS, VALUES),
    starter="""\
method: value-iteration
grid: |           # . is a cell, X a wall, and a number an end cell
  .  .  +10
  .  X  -5
noise: 0.2        # the chance of slipping sideways
step_reward: -1
discount: 0.9
iterations: 2     # leave it out to go on until the values settle
""",
)
