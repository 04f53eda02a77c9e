"""Paragraphs and displayed formulas, broken into lines at the places that read best."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import chop_cells

from tutor.render.spelling import spelled
from tutor.working.blocks import Lines
from tutor.working.formula import Chain, Formula, Row, Stack, Symbol
from tutor.working.notation import settled
from tutor.working.prose import Code, Hint, Text

from .screen import THEME, Line, Screen, gap, length, padded, tint_style

_SIGNS = {"bullet": "•", "right": "✓", "carried": "↳", "wrong": "✗"}
# From the best place to break a formula to the worst.
_BREAKS = [
    re.compile(p) for p in (r" (?==)", r"(?<=\d,) (?=\()| (?=\+)|(?<=[⟩>],) ", r"(?<=,) ", " ")
]
# A product has no spaces, so it breaks before a dot.
_FACTOR = re.compile(r"(?=[·*])")
_AFTER_SIGN = re.compile(r"(?<=^[-+−=]) ")
_GUTTER = 3


def inline(node: Formula, screen: Screen, style: str = "") -> Line:
    """A settled formula on one line."""
    line: Line = []
    for text, tint in spelled(node, screen.unicode):
        look = f"{style} {tint_style(tint)}".strip()
        if line and line[-1][1] == look:
            line[-1] = line[-1][0] + text, look
        else:
            line.append((text, look))
    return [screen.span(*span) for span in line]


def unbroken(content: Text | Formula, screen: Screen, style: str = "") -> Line:
    if not isinstance(content, Text):
        return inline(settled(content, screen.notation), screen, style)
    return [span for word in _parts(content, screen, style) for span in word[0]]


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
    sign = (
        [screen.span(_SIGNS[text.role] + " ", THEME.get(text.role, ""))]
        if text.role in _SIGNS
        else []
    )
    lead = [gap(4 * text.indent), *sign]
    inside = screen.narrowed(length(lead))
    if len(text.parts) == 1 and isinstance(text.parts[0], Chain):
        rows = displayed(text.parts[0], inside)
    else:
        rows = _wrapped(text, inside, "" if sign else THEME.get(text.role, ""))
    return [[*(lead if n == 0 else [gap(length(lead))]), *row] for n, row in enumerate(rows)]


def _wrapped(text: Text, screen: Screen, style: str) -> list[Line]:
    words: list[Line] = [[]]
    for part, whole in _parts(text, screen, style):
        is_short = length(part) <= screen.width // 2
        first, *rest = [part] if whole and is_short else _split(part, _BREAKS[-1])
        words[-1] += first
        words += rest
    return _filled([word for word in words if length(word)], screen.width, 0)


def _split(line: Line, at: re.Pattern[str]) -> list[Line]:
    """The line in pieces, without the spaces that `at` matches."""
    cuts = {m.start(): len(m[0]) for m in at.finditer("".join(text for text, _ in line))}
    pieces: list[Line] = [[]]
    offset = 0
    for text, style in line:
        start = 0
        for cut in sorted(cut - offset for cut in cuts if offset <= cut < offset + len(text)):
            pieces[-1].append((text[start:cut], style))
            pieces.append([])
            start = cut + cuts[cut + offset]
        pieces[-1].append((text[start:], style))
        offset += len(text)
    return pieces


def _filled(pieces: Iterable[Line], width: int, hang: int, level: int = 0) -> list[Line]:
    """As many pieces on each line as fit. One that is too long for a line is broken further."""
    rows: list[Line] = []
    used = 0
    for piece in pieces:
        size = length(piece)
        if rows and used + 1 + size <= width:
            rows[-1] += [gap(1), *piece]
            used += 1 + size
            continue
        lead = [gap(hang)] if rows else []
        if length(lead) + size <= width:
            rows.append([*lead, *piece])
        elif len(factors := _split(piece, _FACTOR)) > 2 and _is_product(factors, width - hang):
            rows = _with_factors(rows or [[]], factors, width, hang)
        elif level < len(_BREAKS):
            first, *rest = _split(piece, _BREAKS[level])
            # A short name stays with the start of what it equals.
            start = [*rows.pop(), gap(1)] if len(rows) == 1 and used <= hang else lead
            rows += _filled([[*start, *first], *rest], width, hang + 2 * bool(hang), level + 1)
        else:
            whole = "".join(text for text, _ in piece)
            rows += [[*lead, (part, "")] for part in chop_cells(whole, max(width - hang, 4))]
        used = length(rows[-1])
    return rows


def _is_product(factors: list[Line], width: int) -> bool:
    """Whether it has no better place to break than its dots. It may begin with `= `."""
    text = "".join(text for factor in factors for text, _ in factor)
    text = re.sub(r"P\([^()]*\)", "P", text)
    return " " not in text[2:] and max(map(length, factors)) + 2 <= width


def _with_factors(rows: list[Line], factors: list[Line], width: int, hang: int) -> list[Line]:
    for n, factor in enumerate(factors):
        space = [gap(1)] if not n and rows[-1] else []
        if length([*rows[-1], *space, *factor]) <= width:
            rows[-1] += [*space, *factor]
        else:
            rows.append([gap(hang + 2 * bool(n)), *factor])
    return rows


def displayed(content: Text | Formula, screen: Screen) -> list[Line]:
    if isinstance(content, Text):
        return paragraph(content, screen)
    node = settled(content, screen.notation)
    atoms = list(_atoms(node))
    if any(isinstance(atom, Stack) for atom in atoms):
        tall = _beside([_box(atom, screen) for atom in atoms], centred=True)
        if length(tall[0]) <= screen.width:
            return tall
    line = inline(node, screen)
    if length(line) <= screen.width:
        return [line]
    links = _split(line, _BREAKS[0])
    name = length(links[0]) + 1
    return _filled(links, screen.width, name if name <= screen.width // 3 else 4, 1)


def _atoms(node: Formula) -> Iterator[Formula]:
    if isinstance(node, Row | Chain):
        for position, item in enumerate(node.items):
            if position and isinstance(node, Chain):
                yield Symbol(" = ")
            yield from _atoms(item)
    else:
        yield node


def _box(atom: Formula, screen: Screen) -> list[Line]:
    if not isinstance(atom, Stack) or len(atom.items) < 2:
        return [inline(atom, screen)]
    cells = [inline(item, screen) for item in atom.items]
    width = max(map(length, cells))
    sides = ["⎡⎤", *["⎢⎥"] * (len(cells) - 2), "⎣⎦"]
    return [
        [screen.span(side[0]), *padded(cell, width, right=True), screen.span(side[1])]
        for cell, side in zip(cells, sides)
    ]


def _beside(
    boxes: Sequence[list[Line]], widths: Sequence[int] = (), centred: bool = False
) -> list[Line]:
    height = max(map(len, boxes))
    rows: list[Line] = [[] for _ in range(height)]
    for n, box in enumerate(boxes):
        width = widths[n] if widths else max(map(length, box), default=0)
        top = (height - len(box)) // 2 if centred else 0
        for row, line in enumerate(rows):
            line += padded(box[row - top] if 0 <= row - top < len(box) else [], width)
    return rows


def aligned(block: Lines, screen: Screen) -> list[Line]:
    """Rows in columns if they fit, the last column breaking if need be; else part under part."""
    if block.system and length((rows := _system(block, screen))[0]) <= screen.width:
        return rows
    boxes = [[displayed(part, screen) for part in row] for row in block.rows]
    count = max(map(len, boxes), default=0)
    widths = [
        max((length(line) for row in boxes if n < len(row) - 1 for line in row[n]), default=0)
        + _GUTTER
        for n in range(count - 1)
    ]
    lines: list[Line] = []
    for parts, row in zip(block.rows, boxes):
        before = sum(widths[: len(row) - 1])
        fits = before + max(map(length, row[-1]), default=0) <= screen.width
        if fits or before <= screen.width // 3:
            last = row[-1] if fits else displayed(parts[-1], screen.narrowed(before))
            lines += _beside([*row[:-1], last], [*widths[: len(row) - 1], 0], centred=fits)
        else:
            return _stacked(block, screen)
    return lines


def _system(block: Lines, screen: Screen) -> list[Line]:
    """6α₁ + 4α₂ +  9α₃ = −1, with the signs and the unknowns each under their like."""
    rows: list[Line] = [[] for _ in block.rows]
    for n, column in enumerate(zip(*block.rows)):
        terms = [_split(unbroken(term, screen), _AFTER_SIGN) for term in column]
        width = max(length(term[-1]) for term in terms)
        for row, (*sign, term) in zip(rows, terms):
            row += [gap(1), *(sign[0] if sign else [gap(1)]), gap(1)] if n else []
            row += padded(term, width, right=True)
    return rows


def _stacked(block: Lines, screen: Screen) -> list[Line]:
    return [
        [gap(2 * bool(n)), *line]
        for row in block.rows
        for n, part in enumerate(row)
        for line in displayed(part, screen.narrowed(2 * bool(n)))
        if length(line)
    ]
