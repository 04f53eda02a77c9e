"""A world: its states, each one's actions, and where those lead. Reading it, and showing it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.given import Given
from tutor.problem.keys import Key, number, raw
from tutor.problem.nodes import Scalar
from tutor.problem.refusal import quoted
from tutor.toolkit.shares import probability
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Table
from tutor.working.expressions import Dim, Known
from tutor.working.formula import given as as_given
from tutor.working.prose import listed, say
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .grid import GRID, GRID_SETTINGS, Grid, Move, read_grid
from .rows import distinct, nested, read_pairs, read_rows

DISCOUNT = Key(
    "discount",
    number(least=0, most=1),
    "The discount factor γ, from 0 to 1.",
    ("gamma", "γ", "discount_factor"),
    says="the discount $γ$ = #",
)
TRANSITIONS = Key("transitions", raw(), "Rows of state, action, next state, probability, reward.")
REWARDS = Key(
    "rewards",
    raw(),
    "The reward for each move: by state, then by next state.",
    ("reward_matrix", "r"),
)
NO_MOVE = Key(
    "no_move",
    number(words={"none": np.inf}),
    "The number in the table of rewards that means there is no such move, or none.",
)
FORMS = (TRANSITIONS, REWARDS, GRID)
WORLD_KEYS = (*FORMS, DISCOUNT, NO_MOVE, *GRID_SETTINGS)
MOST_SIZE = 100_000  # states × actions × outcomes
_COLUMNS = ("state", "action", "next state", "probability", "reward")
# What may come of each action in each state.
Outcomes = dict[tuple[str, str], list[Move]]


class World:
    """following    Where each outcome leads. It is by state, action and outcome.
    probability  Of each outcome, in the same way.
    reward       For each outcome, in the same way. It is NaN for an action that a state lacks.
    offered      Which actions each state has.
    acts         Which states have any.

    It is shown as it was given: as a `grid`, as rewards `by_target`, or as `transitions`.
    """

    grid: Grid | None = None
    by_target = False
    transitions: Sequence[Move] = ()

    def __init__(
        self, states: list[str], actions: list[str], outcomes: Outcomes, discount: float
    ) -> None:
        self.states, self.actions = states, actions
        self.discount = Known("γ", discount, style="given")
        self.state, self.action = Dim(states), Dim(actions)
        self.outcome = Dim([""] * max(map(len, outcomes.values())))
        dims = self.state, self.action, self.outcome
        following, chance, reward = np.zeros((3, *map(len, dims)))
        chance[..., 0], reward[..., 0] = 1, np.nan
        s, a = ({name: n for n, name in enumerate(names)} for names in (states, actions))
        for moves in outcomes.values():
            for n, move in enumerate(moves):
                at = s[move.state], a[move.action], n
                following[at], chance[at] = s[move.following], move.probability
                reward[at] = move.reward
        self.following = Known("", following, *dims)
        self.probability = Known("P(s′ | s, a)", chance, *dims, style="given")
        self.reward = Known("r", reward, *dims, style="given")
        self.offered = ~np.isnan(reward[..., 0])
        self.acts = np.asarray(self.offered.any(axis=1))
        # Whether each action earns the same, whatever its outcome.
        self.has_certain_rewards = not (np.abs(reward - reward[..., :1]) * chance > 0).any()

    def by_name(self, q: Floats) -> dict[str, dict[str, float]]:
        rows = ({a: x for a, x in zip(self.actions, row) if not np.isnan(x)} for row in q.tolist())
        return {state: row for state, row in zip(self.states, rows) if row}

    def tabled(
        self, view: View, cell: Callable[[int, int], Any], *more: Field, over: str = "Q"
    ) -> Table:
        """A row for each state that has actions, and a column for each action."""

        def column(a: int) -> Field:
            return field(
                self.actions[a], lambda s: cell(s, a) if self.offered[s, a] else "", over=over
            )

        rows = np.flatnonzero(self.acts)
        shown = rows[view.sample(len(rows))]
        columns = map(column, np.flatnonzero(self.offered[shown].any(axis=0)).tolist())
        fields = field("State", self.states), *columns, *more
        return table(view, len(rows), *fields, shown=shown.tolist(), uniform=True)

    def described(self, view: View) -> Iterator[Block]:
        if self.grid:
            yield from self.grid.described()
        elif self.by_target:
            yield say("An action is named by the state that it leads to. A gap is no move.")
            r = self.reward.array[..., 0]
            yield self.tabled(view, lambda s, a: as_given(r[s, a]), over="Reward, moving to")
        elif self.transitions:
            cells = [(*move[:3], *map(as_given, move[3:])) for move in self.transitions]
            fields = map(field, map(str.capitalize, _COLUMNS), zip(*cells))
            yield table(view, len(cells), *fields, lead=2)
        ends = [name for name, acts in zip(self.states, self.acts) if not acts]
        if ends and not self.grid:
            verb = "they are" if ends[1:] else "it is"
            yield say("No action is taken from #, so # worth 0.", listed(ends, "or"), verb)
        yield say("The discount is $γ = #$.", as_given(float(self.discount)))


def read_world(given: Given) -> World | None:
    """None if the problem gives none."""
    forms = [key for key in FORMS if key in given]
    if forms[1:]:
        cause = f"`{forms[0].name}` and `{forms[1].name}` both give the world."
        raise given.refusal(forms[1], cause, "Keep one of them.")
    for key, form in ((NO_MOVE, REWARDS), *((key, GRID) for key in GRID_SETTINGS)):
        if key in given and form not in given:
            raise given.unused(key, f"`{key.name}` goes with `{form.name}`.", "Remove it.")
    if GRID in given:
        return _grid(given)
    if TRANSITIONS in given:
        return _transitions(given)
    return _rewards(given) if REWARDS in given else None


def made_of(
    given: Given, key: Key[Any], states: list[str], actions: list[str], moves: Iterable[Move]
) -> World:
    outcomes: Outcomes = defaultdict(list)
    for move in moves:
        outcomes[move.state, move.action].append(move)
    if not outcomes:
        raise given.refusal(key, "there is no move to make in this world.", "Add one.")
    if (size := len(states) * len(actions) * max(map(len, outcomes.values()))) > MOST_SIZE:
        cause = f"states × actions × outcomes come to {size:,}, and the limit is {MOST_SIZE:,}."
        raise given.refusal(key, cause, "Use a smaller world.")
    for (state, action), found in outcomes.items():
        if abs((whole := sum(move.probability for move in found)) - 1) > 1e-9:
            what = f"the probabilities of {quoted(action)} in {quoted(state)}"
            fix = "They must add up to 1. Write a third as `1/3`."
            raise given.refusal(key, f"{what} add up to {whole:.9g}.", fix)
    return World(states, actions, outcomes, given.need(DISCOUNT))


def _grid(given: Given) -> World:
    grid = read_grid(given)
    world = made_of(given, GRID, grid.states, grid.actions, grid.moves())
    world.grid = grid
    return world


def _transitions(given: Given) -> World:
    rows = read_rows(given, TRANSITIONS, _COLUMNS, optional="probability")
    moves = [
        Move(
            row["state"].text,
            row["action"].text,
            row["next state"].text,
            probability(row.get("probability", Scalar("1")), "probability"),
            number().read(row["reward"], "reward"),
        )
        for row in rows
    ]
    states = distinct(row[column] for column in ("state", "next state") for row in rows)
    actions = distinct(row["action"] for row in rows)
    world = made_of(given, TRANSITIONS, states, actions, moves)
    world.transitions = moves
    return world


def _rewards(given: Given) -> World:
    """An action is named by the state that it leads to."""
    pairs = read_pairs(given, REWARDS)
    is_table = not nested(given.need(REWARDS))
    if is_table and NO_MOVE not in given and any(pair.value == -1 for pair in pairs):
        meanings = {"-1": "it means that there is no such move", "none": "it is a reward"}
        raise either("a -1 here can mean two things.", NO_MOVE.name, meanings, given.place(REWARDS))
    starts, targets = [pair.state for pair in pairs], [pair.column for pair in pairs]
    states = distinct(starts + targets)
    if distinct(starts)[1:] and set(distinct(starts)).isdisjoint(distinct(targets)):
        fix = "For actions with names of their own, give `transitions`."
        raise given.refusal(REWARDS, "no column of `rewards` is one of its states.", fix)
    kept = [pair for pair in pairs if pair.value != given.get(NO_MOVE)]
    moves = [Move(state.text, to.text, to.text, 1, reward) for state, to, reward in kept]
    world = made_of(given, REWARDS, states, states, moves)
    world.by_target = True
    return world
