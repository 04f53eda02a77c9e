"""Paragraphs and formulas as lines."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from tutor.render.palette import SIGNS
from tutor.render.spelling import spelled
from tutor.working.formula import Chain, Formula, Row, Stack, Symbol
from tutor.working.notation import settled
from tutor.working.prose import Code, Hint, Text

from .screen import THEME, Line, Screen, gap, length, padded, tint_style
from .wrapping import broken_formula, filled, split


def inline(node: Formula, screen: Screen, style: str = "") -> Line:
    """A settled formula on one line."""
    runs = groupby(spelled(node, screen.unicode), itemgetter(1))
    return [
        screen.span("".join([text for text, _ in run]), tint_style(tint, style))
        for tint, run in runs
    ]


def unbroken(content: Text | Formula, screen: Screen, style: str = "") -> Line:
    if not isinstance(content, Text):
        return inline(settled(content, screen.notation), screen, style)
    return [span for part, _ in _parts(content, screen, style) for span in part]


def _parts(text: Text, screen: Screen, style: str) -> Iterator[tuple[Line, bool]]:
    """Each part, and whether it is better kept on one line."""
    for part in text.parts:
        if isinstance(part, str):
            yield [screen.span(part, style)], False
        elif isinstance(part, Hint):
            yield from _parts(part.text, screen, style)
        elif isinstance(part, Code):
            yield [screen.span(f"`{part.text}`", THEME["code"])], True
        else:
            yield unbroken(part, screen, "" if style == THEME["note"] else style), True


def paragraph(text: Text, screen: Screen) -> list[Line]:
    lead, style = [gap(4 * text.indent)], THEME.get(text.role, "")
    if text.role in SIGNS:
        # Only the sign takes the role's colour.
        lead, style = [*lead, screen.span(f"{SIGNS[text.role]} ", style)], ""
    inside = screen.narrowed(length(lead))
    if len(text.parts) == 1 and isinstance(text.parts[0], Chain):
        rows = displayed(text.parts[0], inside)
    else:
        rows = _wrapped(text, inside, style)
    return [[*(lead if n == 0 else [gap(length(lead))]), *row] for n, row in enumerate(rows)]


def _wrapped(text: Text, screen: Screen, style: str) -> list[Line]:
    words: list[Line] = [[]]
    for part, whole in _parts(text, screen, style):
        first, *rest = [part] if whole and length(part) <= screen.width // 2 else split(part, " ")
        words[-1] += first
        words += rest
    return filled([word for word in words if length(word)], screen.width)


def displayed(content: Text | Formula, screen: Screen) -> list[Line]:
    if isinstance(content, Text):
        return paragraph(content, screen)
    node = settled(content, screen.notation)
    atoms = list(_atoms(node))
    if any(isinstance(atom, Stack) for atom in atoms):
        boxes = [_box(atom, screen) for atom in atoms]
        tall = beside(boxes, [length(box[0]) for box in boxes], centred=True)
        if length(tall[0]) <= screen.width:
            return tall
    line = inline(node, screen)
    return [line] if length(line) <= screen.width else broken_formula(line, screen.width)


def _atoms(node: Formula) -> Iterator[Formula]:
    """What stands side by side in a formula."""
    if isinstance(node, Row | Chain):
        for position, item in enumerate(node.items):
            if position and isinstance(node, Chain):
                yield Symbol(" = ")
            yield from _atoms(item)
    else:
        yield node


def _box(atom: Formula, screen: Screen) -> list[Line]:
    """A column vector takes a line for each item."""
    if not isinstance(atom, Stack) or len(atom.items) < 2:
        return [inline(atom, screen)]
    cells = [inline(item, screen) for item in atom.items]
    width = max(map(length, cells))
    sides = ["⎡⎤", *["⎢⎥"] * (len(cells) - 2), "⎣⎦"]
    return [
        [screen.span(side[0]), *padded(cell, width, right=True), screen.span(side[1])]
        for cell, side in zip(cells, sides)
    ]


def beside(boxes: Sequence[list[Line]], widths: Sequence[int], centred: bool) -> list[Line]:
    """Some groups of lines side by side: `centred` on each other, or else level at the top."""
    height = max(map(len, boxes))
    rows: list[Line] = [[] for _ in range(height)]
    for box, width in zip(boxes, widths):
        top = (height - len(box)) // 2 if centred else 0
        for row, line in enumerate(rows):
            line += padded(box[row - top] if 0 <= row - top < len(box) else [], width)
    return rows
