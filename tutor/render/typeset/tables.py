"""A table as its columns, and a wide one in parts that each fit a page."""

from collections.abc import Iterator, Sequence
from itertools import compress, groupby
from typing import NamedTuple

from tutor.render.spelling import plain
from tutor.working.blocks import Cell, Column, Table, is_text
from tutor.working.formula import Fence, Symbol, Word
from tutor.working.numbers import Notation
from tutor.working.prose import phrase

from .shapes import PAGE, width, within

# A column with a cell longer than this breaks its lines.
WIDEST_COLUMN = 36
GUTTER = 3
# More rows than this may go over the end of a page.
UNBROKEN_ROWS = 20


class Strip(NamedTuple):
    """One column, its cells settled. One that `leads` names the rows."""

    column: Column
    cells: list[Cell]
    leads: bool
    left: bool
    width: int

    @property
    def wraps(self) -> bool:
        return self.width > WIDEST_COLUMN

    @property
    def room(self) -> int:
        return min(self.width, WIDEST_COLUMN) + GUTTER


def strips(table: Table, notation: Notation) -> list[Strip]:
    made = []
    settled = table.settled(notation) or [[] for _ in table.columns]
    for number, (column, cells) in enumerate(zip(table.columns, settled)):
        leads = number < table.lead
        heads = [len(plain(phrase(head), notation)) for head in (column.head, column.under)]
        widths = [width(cell.content) for cell in cells]
        size = max(*heads, *(wide + bool(cell.mark) for wide, cell in zip(widths, cells)))
        filled = list(compress(cells, widths))
        left = leads or 2 * sum(map(_reads_left, filled)) > len(filled)
        made.append(Strip(column, cells, leads, left, size))
    return made


def _reads_left(cell: Cell) -> bool:
    """Whether it is words, a point or a calculation, and not a number."""
    if isinstance(cell.content, Word):
        return is_text(cell)
    return any(isinstance(node, Fence) or node == Symbol(" ") for node in within(cell.content))


def parts(columns: Sequence[Strip], page: int = PAGE) -> list[list[Strip]]:
    """As few parts as fit, of much the same width, each starting with the leading columns."""
    lead = [strip for strip in columns if strip.leads]
    if room(lead) > page * 0.6:
        lead = lead[:1]
    rest = columns[len(lead) :]
    count = len(_filled(lead, rest, page))
    if count == 1:
        return [[*lead, *rest]]
    tries = (_filled(lead, rest, most) for most in range(page // 2, page + 1))
    made = next(made for made in tries if len(made) == count)
    return [made[0], *(_without_blank_rows(part, len(lead)) for part in made[1:])]


def _without_blank_rows(part: list[Strip], lead: int) -> list[Strip]:
    """The right of a triangle has nothing in its first rows."""
    kept = [any(width(cell.content) for _, cell in row[lead:]) for row in rows(part)]
    return [strip._replace(cells=list(compress(strip.cells, kept))) for strip in part]


def _filled(lead: list[Strip], rest: Sequence[Strip], most: int) -> list[list[Strip]]:
    made = [list(lead)]
    for strip in rest:
        if len(made[-1]) > len(lead) and room([*made[-1], strip]) > most:
            made.append(list(lead))
        made[-1].append(strip)
    return made


def room(columns: Sequence[Strip]) -> int:
    runs = groupby(columns, lambda strip: strip.column.over)
    return sum(max(len(over), sum(strip.room for strip in run)) for over, run in runs)


def spans(columns: Sequence[Strip]) -> list[tuple[str, int]]:
    """The headings that stand over several columns, each with how many. Empty if there is none."""
    runs = [(over, len(list(run))) for over, run in groupby(s.column.over for s in columns)]
    return runs if any(over for over, _ in runs) else []


def rows(columns: Sequence[Strip]) -> Iterator[list[tuple[Strip, Cell]]]:
    for cells in zip(*(strip.cells for strip in columns)):
        yield list(zip(columns, cells))


def heads(strip: Strip) -> list[object]:
    """The lines of a column's own heading."""
    return [line for line in (strip.column.head, strip.column.under) if plain(phrase(line))]
