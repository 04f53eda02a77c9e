"""A table as its columns, and a wide one in parts that each fit a page. Widths are in digits."""

from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

from tutor.render.layout.table import in_parts
from tutor.render.spelling import plain
from tutor.working.blocks import Cell, Column, Table, is_text
from tutor.working.formula import Fence, Word
from tutor.working.numbers import Notation
from tutor.working.prose import Text, phrase

from .formulas import PAGE, SPACE, width, within

# A column with a cell longer than this breaks its lines.
WIDEST_COLUMN = 36
GUTTER = 3
# More rows than this may go over the end of a page.
UNBROKEN_ROWS = 20


class SizedColumn(NamedTuple):
    """`heads` are the lines of its own heading. One that `leads` names the rows."""

    over: str
    heads: list[Text]
    tint: int | None
    cells: list[Cell]
    leads: bool
    left: bool
    width: int

    @property
    def wraps(self) -> bool:
        return self.width > WIDEST_COLUMN


def sized_columns(table: Table, notation: Notation) -> list[SizedColumn]:
    settled = table.settled(notation) or [[] for _ in table.columns]
    return [
        _sized(column, cells, n < table.lead, notation)
        for n, (column, cells) in enumerate(zip(table.columns, settled))
    ]


def _sized(column: Column, cells: list[Cell], leads: bool, notation: Notation) -> SizedColumn:
    heads = [line for line in map(phrase, (column.head, column.under)) if plain(line)]
    widths = [width(cell.content) for cell in cells]
    filled = list(compress(cells, widths))
    left = leads or sum(map(_reads_left, filled)) > len(filled) / 2
    marked = [wide + bool(cell.mark) for wide, cell in zip(widths, cells)]
    widest = max([*(len(plain(line, notation)) for line in heads), *marked], default=0)
    return SizedColumn(column.over, heads, column.tint, cells, leads, left, widest)


def _reads_left(cell: Cell) -> bool:
    """Whether it is words, a point or a calculation, and not a number."""
    if isinstance(cell.content, Word):
        return is_text(cell)
    return any(isinstance(node, Fence) or node == SPACE for node in within(cell.content))


def parts(columns: Sequence[SizedColumn]) -> list[list[SizedColumn]]:
    """As few parts as fit, of much the same width, each starting with the leading columns."""
    lead = [column for column in columns if column.leads]
    if table_width(lead) > PAGE * 0.6:
        lead = lead[:1]
    rest = columns[len(lead) :]

    def within_width(most: int) -> list[list[SizedColumn]]:
        return in_parts(lead, rest, lambda part: table_width(part) <= most)

    fewest = len(within_width(PAGE))
    if fewest == 1:
        return [list(columns)]
    tries = map(within_width, range(PAGE // 2, PAGE + 1))
    first, *later = next(made for made in tries if len(made) == fewest)
    return [first, *(_without_blank_rows(part, len(lead)) for part in later)]


def _without_blank_rows(part: list[SizedColumn], lead: int) -> list[SizedColumn]:
    """The right of a triangle has nothing in its first rows."""
    kept = [any(width(cell.content) for cell in row) for row in rows(part[lead:])]
    return [column._replace(cells=list(compress(column.cells, kept))) for column in part]


def table_width(columns: Sequence[SizedColumn]) -> int:
    return sum(
        max(len(over), sum(min(column.width, WIDEST_COLUMN) + GUTTER for column in run))
        for over, run in groupby(columns, lambda column: column.over)
    )


def wrapped_width(column: SizedColumn, columns: Sequence[SizedColumn]) -> float:
    """The columns that break their lines share what is left of the page, or what it lacks."""
    spare = (PAGE - table_width(columns)) / sum(other.wraps for other in columns)
    return min(column.width, max(WIDEST_COLUMN + spare, WIDEST_COLUMN / 2))


def spans(columns: Sequence[SizedColumn]) -> list[tuple[str, int]]:
    """The headings that stand over several columns, each with how many. Empty if there is none."""
    runs = [(over, len(list(run))) for over, run in groupby(column.over for column in columns)]
    return runs if any(over for over, _ in runs) else []


def rows(columns: Sequence[SizedColumn]) -> list[tuple[Cell, ...]]:
    return list(zip(*(column.cells for column in columns)))
