"""Tables whose decimal points line up, and that continue below rather than cut a number short."""

import re
from itertools import groupby
from typing import Any, NamedTuple

from tutor.working.blocks import Cell, Column, Table, is_text
from tutor.working.formula import Digits, Word, formula
from tutor.working.prose import Text, counted, say

from .screen import THEME, Line, Screen, gap, length, padded, tint_style
from .text import displayed, inline, paragraph, unbroken

_NUMBER_LIKE = re.compile(r"[−+]?[\d√.]|sqrt|-\d")


class Strip(NamedTuple):
    """One column, laid out: two lines of heading, then its cells."""

    over: str
    lines: list[Line]
    width: int
    left: bool


def table_lines(table: Table, screen: Screen) -> list[Line]:
    columns = table.settled(screen.notation) or [[] for _ in table.columns]
    strips = [
        _strip(column, cells, screen, n < table.lead)
        for n, (column, cells) in enumerate(zip(table.columns, columns))
    ]
    lines: list[Line] = []
    gutter = 3 if _width(strips, 3) <= screen.width else 2
    for part in _parts(strips[: table.lead], strips[table.lead :], gutter, screen.width):
        if lines:
            lines.append([])
            part = _without_blank_rows(part, table.lead)
        fits = _width(part, gutter) <= screen.width
        lines += _grid(part, gutter, screen) if fits else _listing(part, screen)
    if table.left_out:
        words = say("… # not shown; `--rows N` shows more.", counted(table.left_out, "more row"))
        lines += paragraph(words._replace(role="note"), screen)
    return lines + ([[], *paragraph(table.caption, screen)] if table.caption else [])


def _strip(column: Column, cells: list[Cell], screen: Screen, leads: bool) -> Strip:
    body = [_cell(cell, screen) for cell in cells]
    filled = [(cell, line) for cell, line in zip(cells, body) if length(line)]
    left = leads or any(is_text(cell) or not _is_number(cell, line) for cell, line in filled)
    marks = {cell.mark for cell in cells}
    tail = 2 if "pick" in marks else 1 if "box" in marks else 0
    if left and "pick" in marks:
        widest = max(map(length, body))
        body = [padded(line, widest) for line in body]
    body = [_marked(line, cell, tail, screen) for line, cell in zip(body, cells)]
    style = f"{THEME['heading']} {tint_style(column.tint)}".strip()
    heads = [_head(column.head, screen, style), _head(column.under, screen, "")]
    if not left and max(map(length, heads)) + tail <= max(map(length, body), default=0) + 2:
        heads = [[*head, gap(tail)] if length(head) else head for head in heads]
    return Strip(column.over, heads + body, max(map(length, heads + body)), left)


def _is_number(cell: Cell, line: Line) -> bool:
    text = "".join(text for text, _ in line)
    return isinstance(cell.content, Digits | Word) or bool(_NUMBER_LIKE.match(text))


def _cell(cell: Cell, screen: Screen) -> Line:
    style = f"{THEME['pick'] if cell.mark else ''} {tint_style(cell.tint)}".strip()
    return inline(cell.content, screen, style)


def _marked(line: Line, cell: Cell, tail: int, screen: Screen) -> Line:
    if cell.mark == "box":
        return [("[", THEME["pick"]), *line, ("]", THEME["pick"]), gap(tail - 1)]
    return [*line, screen.span(" ◂", tint_style(cell.tint)) if cell.mark else gap(tail)]


def _head(content: Any, screen: Screen, style: str) -> Line:
    return unbroken(content if isinstance(content, Text) else formula(content), screen, style)


def _widened(strips: list[Strip], gutter: int) -> list[Strip]:
    """With room for the headings that stand over several columns."""
    wide: list[Strip] = []
    for over, run in groupby(strips, lambda strip: strip.over):
        first, *rest = run
        room = len(over) - sum(strip.width + gutter for strip in rest)
        wide += [first._replace(width=max(first.width, room)), *rest]
    return wide


def _width(strips: list[Strip], gutter: int) -> int:
    return sum(strip.width + gutter for strip in _widened(strips, gutter)) - gutter


def _parts(lead: list[Strip], rest: list[Strip], gutter: int, width: int) -> list[list[Strip]]:
    parts = [list(lead)]
    for strip in rest:
        if len(parts[-1]) > len(lead) and _width([*parts[-1], strip], gutter) > width:
            parts.append(list(lead))
        parts[-1].append(strip)
    return parts


def _without_blank_rows(strips: list[Strip], lead: int) -> list[Strip]:
    """The right-hand part of a triangle starts lower down."""
    rows = zip(*(strip.lines for strip in strips[lead:]))
    kept = [
        n for n, row in enumerate(rows) if n < 2 or any(t.strip() for line in row for t, _ in line)
    ]
    return [strip._replace(lines=[strip.lines[n] for n in kept]) for strip in strips]


def _grid(strips: list[Strip], gutter: int, screen: Screen) -> list[Line]:
    strips = _widened(strips, gutter)
    two_lines = any(length(strip.lines[1]) for strip in strips)
    over: Line = []
    for title, run in groupby(strips, lambda strip: strip.over):
        room = _width(list(run), gutter)
        over += [screen.span(title.center(room), THEME["heading"]), gap(gutter)]
    rows: list[Line] = [[] for _ in strips[0].lines]
    for strip in strips:
        head, under, *body = strip.lines
        # A heading of one line stands on the rule.
        heads = [under, head] if not length(under) else [head, under]
        for row, line in zip(rows, [*heads, *body]):
            row += [*padded(line, strip.width, right=not strip.left), gap(gutter)]
    heading = [over] * any(strip.over for strip in strips) + rows[not two_lines : 2]
    if not any(length(line) for strip in strips for line in strip.lines[:2]):
        return rows[2:]
    return [*heading, [screen.span("─" * _width(strips, gutter), THEME["frame"])], *rows[2:]]


def _listing(strips: list[Strip], screen: Screen) -> list[Line]:
    """For columns too wide even on their own: each row as running text."""
    rows = [
        "   ".join("".join(t for t, _ in line).strip() for line in row)
        for row in zip(*(s.lines for s in strips))
    ]
    return [line for row in rows if row.strip() for line in displayed(Word(row), screen)]
