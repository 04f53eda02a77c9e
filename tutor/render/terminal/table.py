"""Tables whose decimal points line up, and that continue below rather than cut a number short."""

import re
from collections.abc import Iterable
from itertools import compress, groupby
from typing import Any, NamedTuple

from tutor.render.layout.table import in_parts
from tutor.working.blocks import Cell, Column, Table, is_text
from tutor.working.formula import Digits, Word, formula
from tutor.working.prose import Text, counted, say

from .screen import THEME, Line, Screen, gap, length, padded, text_of, tint_style
from .text import displayed, inline, paragraph, unbroken

_NUMBER_LIKE = r"[−+]?[\d√.]|sqrt|-\d"
_MARK_ROOM = {"": 0, "box": 1, "pick": 2}


class LaidOut(NamedTuple):
    """One column as lines: the heading `over` it, its own `head` and `under`, and its `cells`."""

    over: Line
    head: Line
    under: Line
    cells: list[Line]
    width: int
    left: bool

    def aligned(self, line: Line) -> Line:
        return padded(line, self.width, right=not self.left)


def table_lines(table: Table, screen: Screen) -> list[Line]:
    settled = table.settled(screen.notation) or [[] for _ in table.columns]
    columns = [
        _laid_out(column, cells, screen, n < table.lead)
        for n, (column, cells) in enumerate(zip(table.columns, settled))
    ]
    gutter = 3 if _width(columns, 3) <= screen.width else 2

    def fits(part: list[LaidOut]) -> bool:
        return _width(part, gutter) <= screen.width

    lines: list[Line] = []
    for part in in_parts(columns[: table.lead], columns[table.lead :], fits):
        if lines:
            lines.append([])
            part = _without_blank_rows(part, table.lead)
        lines += _grid(part, gutter, screen) if fits(part) else _listing(part, screen)
    if table.left_out:
        words = say("… # not shown; `--rows N` shows more.", counted(table.left_out, "more row"))
        lines += paragraph(words._replace(role="note"), screen)
    return lines + ([[], *paragraph(table.caption, screen)] if table.caption else [])


def _laid_out(column: Column, cells: list[Cell], screen: Screen, leads: bool) -> LaidOut:
    body = [_cell(cell, screen) for cell in cells]
    left = leads or any(_reads_left(cell, text_of(line)) for cell, line in zip(cells, body))
    # The room after each cell for a mark, " ◂" or "]".
    tail = max((_MARK_ROOM[cell.mark] for cell in cells), default=0)
    if left and any(cell.mark == "pick" for cell in cells):
        widest = max(map(length, body))
        body = [padded(line, widest) for line in body]
    body = [_marked(line, cell, tail, screen) for line, cell in zip(body, cells)]
    widest = max(map(length, body), default=0)
    style = tint_style(column.tint, THEME["heading"])
    heads = [_head(column.head, screen, style), _head(column.under, screen, "")]
    if not left and max(map(length, heads)) + tail <= widest + 2:
        # A short heading ends over the digits, and not over the marks.
        heads = [[*head, gap(tail)] if length(head) else head for head in heads]
    over = [screen.span(column.over, THEME["heading"])]
    return LaidOut(over, heads[0], heads[1], body, max(widest, *map(length, heads)), left)


def _reads_left(cell: Cell, text: str) -> bool:
    """Whether it is words or a formula, and not a number or a blank."""
    if isinstance(cell.content, Digits) or not text:
        return False
    return is_text(cell) if isinstance(cell.content, Word) else not re.match(_NUMBER_LIKE, text)


def _cell(cell: Cell, screen: Screen) -> Line:
    return inline(cell.content, screen, tint_style(cell.tint, THEME["pick"] if cell.mark else ""))


def _marked(line: Line, cell: Cell, tail: int, screen: Screen) -> Line:
    if cell.mark == "box":
        return [("[", THEME["pick"]), *line, ("]", THEME["pick"]), gap(tail - 1)]
    return [*line, screen.span(" ◂", tint_style(cell.tint)) if cell.mark else gap(tail)]


def _head(content: Any, screen: Screen, style: str) -> Line:
    return unbroken(content if isinstance(content, Text) else formula(content), screen, style)


def _widened(columns: list[LaidOut], gutter: int) -> list[LaidOut]:
    """With room for the headings that stand over several columns."""
    wide: list[LaidOut] = []
    for over, (first, *rest) in groupby(columns, lambda column: column.over):
        room = length(over) - sum(column.width + gutter for column in rest)
        wide += [first._replace(width=room) if room > first.width else first, *rest]
    return wide


def _width(columns: list[LaidOut], gutter: int) -> int:
    return sum(column.width + gutter for column in _widened(columns, gutter)) - gutter


def _without_blank_rows(columns: list[LaidOut], lead: int) -> list[LaidOut]:
    """The right-hand part of a triangle starts lower down."""
    rows = zip(*(column.cells for column in columns[lead:]))
    kept = [any(text_of(cell).strip() for cell in row) for row in rows]
    return [column._replace(cells=list(compress(column.cells, kept))) for column in columns]


def _grid(columns: list[LaidOut], gutter: int, screen: Screen) -> list[Line]:
    columns = _widened(columns, gutter)

    def across(cells: Iterable[Line]) -> Line:
        row: Line = []
        for column, cell in zip(columns, cells):
            row += [*column.aligned(cell), gap(gutter)]
        return row

    body = [across(row) for row in zip(*(column.cells for column in columns))]
    # A heading of one line stands on the rule.
    heads = [(c.head, c.under) if length(c.under) else ([], c.head) for c in columns]
    heading = [across(row) for row in zip(*heads) if any(map(length, row))]
    if not heading:
        return body
    if any(length(column.over) for column in columns):
        heading.insert(0, _over(columns, gutter))
    return [*heading, [screen.span("─" * _width(columns, gutter), THEME["frame"])], *body]


def _over(columns: list[LaidOut], gutter: int) -> Line:
    """Each of the headings that stand over several columns, in the middle of them."""
    line: Line = []
    for over, run in groupby(columns, lambda column: column.over):
        room = _width(list(run), gutter)
        line += padded([gap((room - length(over) + room % 2) // 2), *over], room + gutter)
    return line


def _listing(columns: list[LaidOut], screen: Screen) -> list[Line]:
    """For columns too wide even on their own: each row as running text."""
    rows = zip(*([column.head, column.under, *column.cells] for column in columns))
    texts = ["   ".join(text_of(cell).strip() for cell in row) for row in rows]
    return [line for text in texts if text.strip() for line in displayed(Word(text), screen)]
