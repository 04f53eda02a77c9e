"""Reading what an agent has done, and the Q table that it starts from."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tutor.problem import nodes
from tutor.problem.given import Given
from tutor.problem.keys import Key, labels, number, raw
from tutor.problem.nodes import Node, Scalar
from tutor.problem.refusal import Refusal, quoted
from tutor.problem.scalars import fold, to_number
from tutor.working.arrays import Floats

from .grid import Move
from .rows import MOST_ROWS, Pair, distinct, position, read_pairs, read_rows
from .world import World, made_of

STEPS = Key("steps", raw(), "Rows of state, action, reward, next state.", ("experience",))
EPISODES = Key("episodes", raw(), "A list of states for each episode.", ("episode",))
Q = Key(
    "q", raw(), "The Q table to start from, or one number for it all. Default: 0.", ("q_table",)
)
ACTIONS = Key("actions", labels(), "With steps: every action, if some are never tried.")
TERMINAL = Key("terminal", labels(), "With steps: the states that end an episode, or none.")
_COLUMNS = ("state", "action", "reward", "next state", "next action")


class Step(NamedTuple):
    """States and actions are positions in the world. `then` is the next action, if it is known."""

    state: int
    action: int
    reward: float
    following: int
    then: int | None = None


def read_start(given: Given) -> tuple[float, list[Pair]]:
    """The value that Q starts at, and the cells that start at another."""
    node = given.get(Q, Scalar("0"))
    if isinstance(node, Scalar) and to_number(node.text) is not None:
        return number().read(node, Q.name), []
    return 0.0, read_pairs(given, Q)


def starting_table(world: World, every: float, cells: list[Pair]) -> Floats:
    q = np.where(world.offered, every, np.nan)
    for state, action, value in cells:
        at = position(state, world.states, "state"), position(action, world.actions, "action")
        # A table that is written out in full has a 0 for each move that cannot be made.
        if value or world.offered[at]:
            q[_offered(world, state, action)] = value
    return q


def _offered(world: World, state: Scalar, action: Scalar) -> tuple[int, int]:
    at = position(state, world.states, "state"), position(action, world.actions, "action")
    if not world.offered[at]:
        cause = f"the state {quoted(state.text)} has no action {quoted(action.text)}."
        raise Refusal(cause, "Check it against the world.", action.place)
    return at


def read_steps(
    given: Given, world: World | None, every: float, cells: list[Pair]
) -> tuple[World, list[list[Step]]]:
    """The world, if need be as the steps show it, and the steps of each episode."""
    rows = read_rows(given, STEPS, _COLUMNS, optional="next action")
    for row in rows:
        if "next action" in row and fold(row["next action"].text) in ("-", "none"):
            del row["next action"]
    world = world or _seen(given, rows, every, cells)
    episodes: list[list[Step]] = [[]]
    for row, after in zip(rows, [*rows[1:], None]):
        following, then = row["next state"], row.get("next action")
        if not then and after and after["state"].text == following.text:
            then = after["action"]
        to = position(following, world.states, "state")
        reward = number().read(row["reward"], "reward")
        action = _offered(world, following, then)[1] if then and world.acts[to] else None
        episodes[-1].append(Step(*_offered(world, row["state"], row["action"]), reward, to, action))
        if after and not world.acts[to]:
            episodes.append([])
    return world, episodes


def _seen(given: Given, rows: list[dict[str, Scalar]], every: float, cells: list[Pair]) -> World:
    """Every state but the terminal ones has every action. Where those lead is not known."""
    acting = [cell.state for cell in cells] + [row["state"] for row in rows]
    acting += [row["next state"] for row in rows if "next action" in row]
    states = distinct(acting + [row["next state"] for row in rows])
    ends = states[len(distinct(acting)) :]
    if TERMINAL in given:
        named = [name for name in given.need(TERMINAL) if name in states or fold(name) != "none"]
        ends = [states[position(Scalar(x, given.place(TERMINAL)), states, "state")] for x in named]
    elif every and ends:
        cause = f"{quoted(ends[0])} is worth 0 if it ends the episode, and {every:g} if not."
        fix = "List such states under `terminal`, or write `terminal: none`."
        raise given.refusal(Q, cause, fix)
    tried = [cell.column for cell in cells] + [row["action"] for row in rows]
    tried += [row["next action"] for row in rows if "next action" in row]
    actions = distinct([Scalar(x, given.place(ACTIONS)) for x in given.get(ACTIONS, [])] + tried)
    moves = [Move(s, a, s, 1, 0) for s in states if s not in ends for a in actions]
    return made_of(given, STEPS, states, actions, moves)


def read_episodes(given: Given, world: World) -> list[list[Step]]:
    paths = _paths(given.need(EPISODES), world)
    if (count := sum(map(len, paths)) - len(paths)) > MOST_ROWS:
        cause = f"there are {count:,} moves, and the limit is {MOST_ROWS:,}."
        raise given.refusal(EPISODES, cause, "Use fewer.")
    if min(map(len, paths), default=0) < 2:
        fix = "List the states that each passes through, as in `[A, B, C]`."
        raise given.refusal(EPISODES, "an episode needs two states or more.", fix)
    episodes = []
    for path in paths:
        steps = [_step(world, *move) for move in pairwise(path)]
        episodes.append([a._replace(then=b.action) for a, b in pairwise(steps)] + steps[-1:])
    return episodes


def _paths(node: Node, world: World) -> list[list[Scalar]]:
    """Each is a list, or a line such as `A → B → C`."""

    def path(node: Node) -> list[Scalar]:
        text = nodes.as_text(node)
        if text in world.states:
            return [Scalar(text, node.place)]
        if isinstance(node, nodes.Sequence):
            return [state for item in node.items for state in path(item)]
        text = re.sub(r"(?i)^\W*episode ?\d+ ?:", "", text)
        return [Scalar(word, node.place) for word in re.findall(r"[^-–>→:,\s\[\](){}]+", text)]

    if isinstance(node, Scalar):
        text = node.typed or node.text
        # Where arrows separate the states, a comma separates the episodes.
        ends = r"[\n;,]" if re.search("->|→", text) else r"[\n;]|(?<=[\])])[, ]*(?=[\[(])"
        lines = re.split(ends, text)
        return [path(Scalar(line, node.place)) for line in lines if line.strip()]
    parts = [value for _, value in node.pairs] if isinstance(node, nodes.Mapping) else node.items
    paths = list(map(path, parts))
    return [path(node)] if all(len(found) == 1 for found in paths) else paths


def _step(world: World, state: Scalar, following: Scalar) -> Step:
    s, to = (position(name, world.states, "state") for name in (state, following))
    leads = (world.following.array[s] == to) & (world.probability.array[s] > 0)
    ways = np.argwhere(leads & world.offered[s, :, None]).tolist()
    if len(ways) != 1:
        move = f"from {quoted(state.text)} to {quoted(following.text)}."
        fix = "Give `steps`, which name the actions." if ways else "Check it against the world."
        cause = f"more than one move leads {move}" if ways else f"no move leads {move}"
        raise Refusal(cause, fix, following.place)
    ((action, outcome),) = ways
    return Step(s, action, float(world.reward.array[s, action, outcome]), to)
