"""A block of displayed formulas, with the parts of its rows lined up."""

from tutor.working.blocks import Lines

from .screen import Line, Screen, gap, length, padded
from .text import beside, displayed, unbroken
from .wrapping import split

_GUTTER = 3
_AFTER_SIGN = r"(?<=^[-+−=]) "


def aligned(block: Lines, screen: Screen) -> list[Line]:
    """Rows in columns if they fit, the last column breaking if need be; else part under part."""
    if block.system and length((rows := _system(block, screen))[0]) <= screen.width:
        return rows
    boxes = [[displayed(part, screen) for part in row] for row in block.rows]
    # The last part of a row has all the room that is left, so it sets no column's width.
    widths = [
        max(_widest(row[n]) for row in boxes if n < len(row) - 1) + _GUTTER
        for n in range(max(map(len, boxes), default=0) - 1)
    ]
    lines: list[Line] = []
    for parts, (*first, last) in zip(block.rows, boxes):
        before = widths[: len(first)]
        fits = sum(before) + _widest(last) <= screen.width
        if not fits:
            if sum(before) > screen.width // 3:
                return _stacked(block, screen)
            last = displayed(parts[-1], screen.narrowed(sum(before)))
        lines += beside([*first, last], [*before, 0], centred=fits)
    return lines


def _widest(lines: list[Line]) -> int:
    return max(map(length, lines), default=0)


def _system(block: Lines, screen: Screen) -> list[Line]:
    """6α₁ + 4α₂ +  9α₃ = −1, with the signs and the unknowns each under their like."""
    rows: list[Line] = [[] for _ in block.rows]
    for n, column in enumerate(zip(*block.rows)):
        terms = [split(unbroken(term, screen), _AFTER_SIGN) for term in column]
        width = max(length(term[-1]) for term in terms)
        for row, (*sign, term) in zip(rows, terms):
            if n > 0:
                row += [gap(1), *(sign[0] if sign else [gap(1)]), gap(1)]
            row += padded(term, width, right=True)
    return rows


def _stacked(block: Lines, screen: Screen) -> list[Line]:
    lines = []
    for row in block.rows:
        for n, part in enumerate(row):
            indent = 2 if n > 0 else 0
            own = displayed(part, screen.narrowed(indent))
            lines += [[gap(indent), *line] for line in own if length(line)]
    return lines
