"""Reading tables of states and actions: rows with set columns, and a number for each pair."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import Key, number
from tutor.problem.nodes import Mapping, Node, Scalar
from tutor.problem.refusal import Refusal, did_you_mean, listed, quoted
from tutor.problem.scalars import fold, to_number
from tutor.problem.tables.grid import Grid

MOST_ROWS = 5_000
_HEADINGS = {
    "next action": r"next ?action|a ?['′’]|a2",
    "next state": r"(?:next|new|end) ?state|next|to|s ?['′’]|s2",
    "state": r"(?:current |start )?state|from|s",
    "action": r"action|a",
    "probability": r"probability|prob|p|t",
    "reward": r"reward|r",
}
# One heading, with a group named after its column; or any other word.
_HEADING = "|".join(
    [
        *(rf"(?P<{name.replace(' ', '_')}>{words})(?!\w)" for name, words in _HEADINGS.items()),
        r"\S+",
    ]
)
_GAPS = ("", "-", ".", "x", "none")


class Pair(NamedTuple):
    """A cell of a table by state."""

    state: Scalar
    column: Scalar
    value: float


def read_rows(
    given: Given, key: Key[Node], columns: Sequence[str], optional: str = ""
) -> list[dict[str, Scalar]]:
    """Each row's cells by column. They are in this order, unless a header gives another.

    The `optional` column may be left out of a header, or off the end of a row.
    """
    grid = _grid(given, key)
    order = f"Give {listed(columns)} in that order, or name the columns in a first row."
    if not grid.header and all(to_number(cell) is None for cell in grid.rows[0]):
        grid = replace(grid.between(1), header=grid.rows[0])
    heads = _named_columns(grid.header) if grid.header else list(columns)
    if grid.header and sorted(heads) not in (sorted(columns), sorted({*columns} - {optional})):
        cause = f"{quoted(' '.join(grid.header))} is not a row of `{key.name}`, or its header."
        raise given.refusal(key, cause, order)
    if not grid.rows:
        raise given.refusal(key, f"`{key.name}` has no rows.", order)
    needed, found = set(heads[:-1] if heads[-1] == optional else heads), []
    for n, row in enumerate(grid.rows):
        cells = {h: Scalar(c, grid.place(n, at)) for at, (h, c) in enumerate(zip(heads, row)) if c}
        if any(row[len(heads) :]) or not needed <= cells.keys():
            raise Refusal("this row has too many values, or too few.", order, grid.place(n))
        if to_number(cells["reward"].text) is None:
            cause = f"{quoted(cells['reward'].text)} stands where the reward should be."
            raise Refusal(cause, order, cells["reward"].place)
        found.append(cells)
    return found


def _named_columns(header: Sequence[str]) -> list[str]:
    """A heading may have been split at its space, as `next state` is in a pasted table."""
    words = re.sub(r"\(.*?\)", "", fold(" ".join(header))).replace("_", " ")
    return [(match.lastgroup or "").replace("_", " ") for match in re.finditer(_HEADING, words)]


def _grid(given: Given, key: Key[Node]) -> Grid:
    grid = given.grid(key)
    grid = grid.as_one_row() if grid.form == "flat" else grid
    grid.check_size(MOST_ROWS)
    return grid


def nested(node: Node) -> list[tuple[Scalar, Mapping]]:
    """The rows of a mapping of mappings, or nothing for any other form."""
    pairs = node.pairs if isinstance(node, Mapping) else []
    rows = [(state, row) for state, row in pairs if isinstance(row, Mapping)]
    return rows if len(rows) == len(pairs) else []


def read_pairs(given: Given, key: Key[Node]) -> list[Pair]:
    """From a mapping of mappings, or a table with its rows and columns named. Gaps are left out."""
    found: dict[tuple[str, str], Pair] = {}
    for state, column, cell in _cells(given, key):
        if (state.text, column.text) in found:
            cause = f"{quoted(state.text)} has {quoted(column.text)} twice."
            raise Refusal(cause, "Keep one of them.", cell.place)
        if not (isinstance(cell, Scalar) and fold(cell.text) in _GAPS):
            found[state.text, column.text] = Pair(state, column, number().read(cell, key.name))
    return list(found.values())


def _cells(given: Given, key: Key[Node]) -> Iterator[tuple[Scalar, Scalar, Node]]:
    """Each with its state and its column."""
    if rows := nested(given.need(key)):
        yield from ((state, column, cell) for state, row in rows for column, cell in row.pairs)
        return
    grid = _grid(given, key)
    heads, first = (grid.header, 0) if grid.header else (grid.rows[0], 1)
    width = max(map(len, grid.rows[first:]), default=0) - 1
    has_corner = len(heads) == width + 1 and to_number(heads[0]) is None
    if width < 1 or (grid.named and not grid.header) or not (has_corner or len(heads) == width):
        fix = "Put the columns' names in a first row, and start each row with its state."
        raise given.refusal(key, f"the rows and columns of `{key.name}` need names.", fix)
    for n, row in enumerate(grid.rows[first:], first):
        if len(row) != width + 1:
            raise Refusal("this row is shorter than another.", "Write a gap as `-`.", grid.place(n))
        state, *cells = (Scalar(cell, grid.place(n, at)) for at, cell in enumerate(row))
        for head, cell in zip(heads[-width:], cells):
            yield state, Scalar(head, cell.place), cell


def distinct(words: Iterable[Scalar]) -> list[str]:
    """Each name once, in the order first met."""
    found: dict[str, str] = {}
    for text, place, _ in words:
        if (first := found.setdefault(fold(text), text)) != text:
            cause = f"{quoted(first)} and {quoted(text)} could be one name or two."
            raise Refusal(cause, "Spell them alike, or rename one.", place)
    return list(found.values())


def position(word: Scalar, names: Sequence[str], what: str) -> int:
    if word.text not in names:
        fix = did_you_mean(word.text, names) or f"There are {listed(names)}."
        raise Refusal(f"there is no {what} {quoted(word.text)}.", fix, word.place)
    return names.index(word.text)
