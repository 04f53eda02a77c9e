"""A world: its states, each one's actions, and where those lead. Reading it, and showing it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.given import Given
from tutor.problem.keys import Key, number, raw
from tutor.problem.nodes import Scalar
from tutor.problem.refusal import quoted
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block, Table
from tutor.working.expressions import Dim, Known
from tutor.working.formula import given as as_given
from tutor.working.prose import listed, say
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .grid import ARROWS, END, GRID, GRID_SETTINGS, Grid, Move, read_grid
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


class World(NamedTuple):
    """The arrays are by state, action and outcome. An action that a state lacks has reward NaN.

    In a world `by_target`, an action is named by the state that it leads to.
    """

    discount: Known
    following: Known
    probability: Known
    reward: Known
    moves: Sequence[Move]
    by_target: bool = False
    grid: Grid | None = None

    @property
    def state(self) -> Dim:
        return self.reward.dims[0]

    @property
    def action(self) -> Dim:
        return self.reward.dims[1]

    @property
    def states(self) -> Sequence[str]:
        return self.state.axis.names

    @property
    def actions(self) -> Sequence[str]:
        return self.action.axis.names

    @property
    def offered(self) -> Bools:
        """Which actions each state has."""
        found: Bools = ~np.isnan(self.reward.array[..., 0])
        return found

    @property
    def acts(self) -> Bools:
        """Which states have any."""
        return np.asarray(self.offered.any(axis=1))

    @property
    def has_certain_rewards(self) -> bool:
        """Whether each action earns the same, whatever its outcome."""
        reward = self.reward.array
        return not ((np.abs(reward - reward[..., :1]) > 0) & (self.probability.array > 0)).any()

    def by_name(self, q: Floats) -> dict[str, dict[str, float]]:
        rows = ({a: x for a, x in zip(self.actions, row) if not np.isnan(x)} for row in q.tolist())
        return {state: row for state, row in zip(self.states, rows) if row}

    def tabled(
        self, view: View, q: Floats, cell: Callable[[int, int], Any], *more: Field, **options: Any
    ) -> Table:
        """A row for each state that has actions, and a column for each action."""
        over = options.pop("over", "Q")

        def column(a: int) -> Field:
            return field(
                self.actions[a], lambda s: "" if np.isnan(q[s, a]) else cell(s, a), over=over
            )

        rows = np.flatnonzero(self.acts)
        shown = rows[view.sample(len(rows))]
        columns = map(column, np.flatnonzero(self.offered[shown].any(axis=0)).tolist())
        fields = field("State", self.states), *columns, *more
        return table(view, len(rows), *fields, shown=shown.tolist(), uniform=True, **options)

    def described(self, view: View) -> Iterator[Block]:
        if self.grid:
            yield from self.grid.described()
        elif self.by_target:
            yield say("An action is named by the state that it leads to. A gap is no move.")
            r = self.reward.array[..., 0]
            yield self.tabled(view, r, lambda s, a: as_given(r[s, a]), over="Reward, moving to")
        elif self.moves:
            cells = [(*move[:3], *map(as_given, move[3:])) for move in self.moves]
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
        grid = read_grid(given)
        states, actions = [*grid.names.values(), *[END] * grid.exits], [*ARROWS, "exit"]
        world = made_of(given, GRID, states, actions[: 4 + grid.exits], list(grid.moves()))
        return world._replace(grid=grid)
    return (_transitions if TRANSITIONS in given else _rewards)(given) if forms else None


def made_of(
    given: Given, key: Key[Any], states: list[str], actions: list[str], moves: list[Move]
) -> World:
    outcomes = defaultdict(list)
    for move in moves:
        outcomes[move.state, move.action].append(move)
    if not moves:
        raise given.refusal(key, "there is no move to make in this world.", "Add one.")
    shape = len(states), len(actions), max(map(len, outcomes.values()))
    if (size := np.prod(shape)) > MOST_SIZE:
        cause = f"states × actions × outcomes come to {size:,}, and the limit is {MOST_SIZE:,}."
        raise given.refusal(key, cause, "Use a smaller world.")
    following, probability, reward = np.zeros((3, *shape))
    probability[..., 0], reward[..., 0] = 1, np.nan
    for (state, action), found in outcomes.items():
        if abs((whole := sum(move.probability for move in found)) - 1) > 1e-9:
            cause = (
                f"the probabilities of {quoted(action)} in {quoted(state)} add up to {whole:.9g}."
            )
            raise given.refusal(key, cause, "They must add up to 1. Write a third as `1/3`.")
        for n, move in enumerate(found):
            at = states.index(state), actions.index(action), n
            following[at], probability[at], reward[at] = states.index(move.following), *move[3:]
    dims = Dim(states), Dim(actions), Dim([str(n) for n in range(shape[2])])
    return World(
        Known("γ", given.need(DISCOUNT), style="given"),
        Known("", following, *dims),
        Known("P(s′ | s, a)", probability, *dims, style="given"),
        Known("r", reward, *dims, style="given"),
        moves,
    )


def _transitions(given: Given) -> World:
    rows = read_rows(given, TRANSITIONS, _COLUMNS, optional="probability")
    moves = [
        Move(
            row["state"].text,
            row["action"].text,
            row["next state"].text,
            number(least=0, most=1).read(row.get("probability", Scalar("1")), "probability"),
            number().read(row["reward"], "reward"),
        )
        for row in rows
    ]
    states = distinct(row[column] for column in ("state", "next state") for row in rows)
    actions = distinct(row["action"] for row in rows)
    return made_of(given, TRANSITIONS, states, actions, moves)


def _rewards(given: Given) -> World:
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
    return made_of(given, REWARDS, states, states, moves)._replace(by_target=True)
