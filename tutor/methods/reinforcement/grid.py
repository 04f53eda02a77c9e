"""A drawn grid: its notation, the moves that it allows, and its rules in words."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import Key, Kind, choice, flag, number, raw
from tutor.problem.nodes import Node, Scalar, Sequence, as_text
from tutor.problem.refusal import Refusal, quoted
from tutor.problem.scalars import fold, to_number
from tutor.toolkit.shares import probability
from tutor.working.blocks import Block, Column, Table
from tutor.working.formula import Digits, given, math
from tutor.working.prose import say

GRID = Key("grid", raw(), "A line for each row: . is a cell, X a wall, and a number an end cell.")
NOISE = Key(
    "noise",
    Kind(probability, number(least=0, most=1).schema),
    "The chance of slipping sideways. Default: 0.",
)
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
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_WALLS = ("x", "#", "×", "wall", "■", "█")
_BLANKS = ("", ".", "_", "-", "·")
_CELL = re.compile(r"(?:(?P<name>[^\W\d]\w*)(?:[=:]|$))?(?P<reward>.*)")
_BLANK_OR_RULED = re.compile(r"\s*|[-+|: ]*--[-+|: ]*")
_NOTATION = "Write `.` or a name for a cell, `X` for a wall, and `+1` or `G=1` for an end cell."


class Move(NamedTuple):
    """One outcome of an action."""

    state: str
    action: str
    following: str
    probability: float
    reward: float


class Grid(NamedTuple):
    """`names` has each cell but the walls, by row and column. `ends` has the end cells' rewards.

    If it `exits`, an end cell pays on leaving it. With `bump`, a move may be aimed at a wall.
    """

    shape: tuple[int, int]
    names: dict[tuple[int, int], str]
    ends: dict[str, float]
    noise: float
    step_reward: float
    exits: bool
    bump: bool

    @property
    def states(self) -> list[str]:
        return [*self.names.values(), END] if self.exits else [*self.names.values()]

    @property
    def actions(self) -> list[str]:
        return [*_STEPS, "exit"] if self.exits else [*_STEPS]

    def moves(self) -> Iterator[Move]:
        for (row, column), name in self.names.items():
            if name not in self.ends:
                for action, (down, across) in _STEPS.items():
                    if self.bump or (row + down, column + across) in self.names:
                        yield from self._outcomes(row, column, action)
            elif self.exits:
                yield Move(name, "exit", END, 1, self.ends[name])

    def _outcomes(self, row: int, column: int, action: str) -> Iterator[Move]:
        """As intended, and a slip to each side."""
        name, (down, across) = self.names[row, column], _STEPS[action]
        chances = {(down, across): 1 - self.noise}
        chances[across, down] = chances[-across, -down] = self.noise / 2
        for (rows, columns), chance in chances.items():
            to = self.names.get((row + rows, column + columns), name)
            pays = to in self.ends and not self.exits
            if chance:
                yield Move(name, action, to, chance, self.ends[to] if pays else self.step_reward)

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
            if fold(text) in _WALLS:
                continue
            name, reward = _cell(given, text)
            name = name or f"r{r + 1}c{c + 1}"
            if fold(name) in map(fold, (*names.values(), END)):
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
    if text in _BLANKS:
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
        # [A, B, 1] is one row, but [[A], [B], [1]] is one column.
        is_flat = all(len(_split(line)) == 1 for line in lines) and "[" not in as_text(node)[1:]
        lines = [" ".join(lines)] if is_flat else lines
    return [_split(line) for line in lines if not _BLANK_OR_RULED.fullmatch(line)]


def _split(line: str) -> list[str]:
    line = re.sub(r" *([=:]) *", r"\1", line.strip())
    if "|" in line:
        return [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
    return line.replace(",", " ").split()
