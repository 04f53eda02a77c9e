"""A drawn grid: its notation, the moves that it allows, and its rules in words."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, flag, number, raw
from tutor.problem.nodes import Node, Scalar, Sequence, as_text
from tutor.problem.refusal import Refusal, quoted
from tutor.problem.scalars import fold, to_number
from tutor.working.blocks import Block, Column, Table
from tutor.working.formula import Digits, given, math
from tutor.working.prose import say

GRID = Key("grid", raw(), "A line for each row: . is a cell, X a wall, and a number an end cell.")
NOISE = Key("noise", number(least=0, most=1), "The chance of slipping sideways. Default: 0.")
STEP_REWARD = Key(
    "step_reward", number(), "The reward for any other move. Default: 0.", ("living_reward",)
)
PAID = Key(
    "paid",
    choice("entering", "leaving", aliases={"entry": "entering", "exit": "leaving"}),
    "Whether an end cell pays on entering it, or on leaving it. Default: entering.",
)
BUMP = Key("bump", flag(), "Whether a move into a wall may be tried. Default: only with noise.")
GRID_SETTINGS = (NOISE, STEP_REWARD, PAID, BUMP)
MOST_CELLS = 400
END = "end"
ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_STEPS = dict(zip(ARROWS, ((-1, 0), (1, 0), (0, -1), (0, 1))))
_CELL = re.compile(r"(?:(?P<name>[^\W\d]\w*)(?:[=:]|$))?(?P<reward>.*)")
_NOTATION = "Write `.` or a name for a cell, `X` for a wall, and `+1` or `G=1` for an end cell."


class Move(NamedTuple):
    """One outcome of an action."""

    state: str
    action: str
    following: str
    probability: float
    reward: float


class Grid(NamedTuple):
    """`names` has each cell but the walls, by row and column. `ends` has the end cells' rewards."""

    shape: tuple[int, int]
    names: dict[tuple[int, int], str]
    ends: dict[str, float]
    noise: float
    step_reward: float
    exits: bool
    bump: bool

    def moves(self) -> Iterator[Move]:
        for (row, column), name in self.names.items():
            if name in self.ends:
                yield from [Move(name, "exit", END, 1, self.ends[name])] * self.exits
                continue
            for action, (down, across) in _STEPS.items():
                if not self.bump and (row + down, column + across) not in self.names:
                    continue
                ways = [(down, across), (across, down), (-across, -down)]
                for (dr, dc), chance in zip(ways, (1 - self.noise, *[self.noise / 2] * 2)):
                    to = self.names.get((row + dr, column + dc), name)
                    pays = to in self.ends and not self.exits
                    reward = self.ends[to] if pays else self.step_reward
                    yield from [Move(name, action, to, chance, reward)] * (chance > 0)

    def drawn(self, content: Callable[[str], Any], over: str = "") -> Table:
        rows, columns = map(range, self.shape)

        def cell(at: tuple[int, int]) -> Any:
            # As digits, a wall leaves the numbers of its column lined up.
            return content(self.names[at]) if at in self.names else Digits("×")

        heads = [Column(), *(Column(f"c{c + 1}", over=over) for c in columns)]
        body = [[f"r{r + 1}", *(cell((r, c)) for c in columns)] for r in rows]
        return Table(heads, body, uniform=True)

    def label(self, name: str) -> Any:
        return math("#: #", name, given(self.ends[name])) if name in self.ends else name

    def described(self) -> Iterator[Block]:
        yield self.drawn(self.label)
        walls = "× is a wall. " * (len(self.names) < self.shape[0] * self.shape[1])
        pays = "A move into it earns that number, and ends the episode.<< See `paid`.>>"
        if self.exits:
            pays = "Its only action, exit, earns that number and leads to the state end."
        words = "#A cell with a number is an end cell. # Any other move earns #."
        yield say(words, walls, say(pays), given(self.step_reward))
        moves = say("A move goes up, down, left or right.")
        if self.noise:
            words = "A move goes as intended with probability #, and to each side with #."
            moves = say(words, given(1 - self.noise), given(self.noise / 2))
        stays = "Against a wall or the edge, the agent stays where it is. "
        barred = "No move may be aimed at a wall or the edge.<< See `bump`.>>"
        edge = stays * bool(self.bump or self.noise) + barred * (not self.bump)
        yield say("# #", moves, say(edge.strip()))


def read_grid(given: Given) -> Grid:
    rows = _rows(given.need(GRID))
    if (size := sum(map(len, rows))) > MOST_CELLS:
        cause = f"the grid has {size:,} cells, and the limit is {MOST_CELLS}."
        raise given.refusal(GRID, cause, "Use a smaller one.")
    names: dict[tuple[int, int], str] = {}
    ends = {}
    for r, row in enumerate(rows):
        if len(row) != len(rows[0]):
            cause = f"rows 1 and {r + 1} of the grid have {len(rows[0])} and {len(row)} cells."
            raise given.refusal(GRID, cause, f"Put spaces between the cells. {_NOTATION}")
        for c, text in enumerate(row):
            if fold(text) in ("x", "#", "×", "wall", "■", "█"):
                continue
            name, reward = _cell(given, text)
            if fold(name := name or f"r{r + 1}c{c + 1}") in map(fold, (*names.values(), END)):
                fix = "Give each cell a name of its own, or `.` for none. A wall is `X`."
                raise given.refusal(GRID, f"the name {quoted(name)} is taken.", fix)
            names[r, c] = name
            if reward is not None:
                ends[name] = reward
    if not 0 < len(ends) < len(names):
        raise given.refusal(GRID, "a grid needs an end cell, and an ordinary one.", _NOTATION)
    noise, step_reward = given.get(NOISE, 0.0), given.get(STEP_REWARD, 0.0)
    exits, bump = given.get(PAID) == "leaving", given.get(BUMP, noise > 0)
    return Grid((len(rows), len(rows[0])), names, ends, noise, step_reward, exits, bump)


def _cell(given: Given, text: str) -> tuple[str, float | None]:
    """Its name and its reward, if it has them."""
    if text in ("", ".", "_", "-", "·"):
        return "", None
    parts = _CELL.fullmatch(text)
    assert parts
    name, reward = parts["name"] or "", to_number(parts["reward"])
    if reward == 0 and not name:
        fix = "Write `.` for an ordinary cell, or a name too, as in `G=0`, for an end."
        raise given.refusal(GRID, "a 0 could be an ordinary cell or an end cell.", fix)
    if reward is None and text != name:
        raise given.refusal(GRID, f"{quoted(text)} is not a cell of a grid.", _NOTATION)
    return name, None if reward is None else number().read(Scalar(parts["reward"]), GRID.name)


def _rows(node: Node) -> list[list[str]]:
    if not isinstance(node, Scalar | Sequence):
        raise Refusal("a grid is drawn a row to a line.", "Start it with `grid: |`.", node.place)
    if isinstance(node, Scalar):
        lines = re.split("[\n;]", node.typed or node.text)
    else:
        lines = [re.sub(r"[\[\]{}]", "", as_text(row)) for row in node.items]
        is_flat = all(len(_split(line)) == 1 for line in lines) and "[" not in as_text(node)[1:]
        lines = [" ".join(lines)] if is_flat else lines
    return [_split(line) for line in lines if not re.fullmatch(r"\s*|[-+|: ]*--[-+|: ]*", line)]


def _split(line: str) -> list[str]:
    line = re.sub(r" *([=:]) *", r"\1", line.strip())
    if "|" in line:
        return [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
    return line.replace(",", " ").split()
