"""Breaking a long line at the places that read best."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from rich.cells import chop_cells

from .screen import Line, gap, length, text_of

# From the best place to break to the worst: before =, between points or terms, after any comma,
# and at any space.
_BREAKS = (r" (?==)", r"(?<=\d,) (?=\()| (?=\+)|(?<=[⟩>],) ", r"(?<=,) ", " ")
# A product has no spaces, so it breaks before a dot.
_BEFORE_DOT = r"(?=[·*])"


def split(line: Line, pattern: str) -> list[Line]:
    """The line in pieces, without the spaces that the pattern matches."""
    return _cut(line, [found.span() for found in re.finditer(pattern, text_of(line))])


def _split_outside_brackets(line: Line, pattern: str, width: int) -> list[Line]:
    """As `split`, but it goes only as deep into brackets as it must for the pieces to fit."""
    text = text_of(line)
    depths = list(accumulate((sign == "(") - (sign == ")") for sign in text))
    cuts = [found.span() for found in re.finditer(pattern, text)]
    for most in sorted({depths[start] for start, _ in cuts})[:-1]:
        pieces = _cut(line, [cut for cut in cuts if depths[cut[0]] <= most])
        if max(map(length, pieces)) <= width:
            return pieces
    return _cut(line, cuts)


def _cut(line: Line, spans: list[tuple[int, int]]) -> list[Line]:
    cuts = spans[::-1]
    pieces: list[Line] = [[]]
    offset = 0
    for text, style in line:
        start = 0
        while cuts and cuts[-1][0] < offset + len(text):
            end, following = cuts.pop()
            pieces[-1].append((text[start : end - offset], style))
            pieces.append([])
            start = following - offset
        pieces[-1].append((text[start:], style))
        offset += len(text)
    return pieces


def broken_formula(line: Line, width: int) -> list[Line]:
    """Each later line starts under the first =, if what comes before that is short."""
    links = split(line, _BREAKS[0])
    name = length(links[0]) + 1
    return filled(links, width, name if name <= width // 3 else 4, _BREAKS[1:])


def filled(
    pieces: Iterable[Line], width: int, hang: int = 0, breaks: Sequence[str] = _BREAKS
) -> list[Line]:
    """As many pieces on each line as fit. Lines after the first are indented by `hang`.

    A piece that is too long for a line is broken further, at the first of `breaks`.
    """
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
        elif _is_product(factors := split(piece, _BEFORE_DOT), width - hang):
            rows = _with_factors(rows or [[]], factors, width, hang)
        elif breaks:
            first, *rest = _split_outside_brackets(piece, breaks[0], width - hang - 2)
            # A short name stays with the start of what it equals.
            start = [*rows.pop(), gap(1)] if len(rows) == 1 and used <= hang else lead
            rows += filled([[*start, *first], *rest], width, hang + 2 if hang else 0, breaks[1:])
        else:
            chopped = chop_cells(text_of(piece), max(width - hang, 4))
            rows += [[*lead, (part, "")] for part in chopped]
        used = length(rows[-1])
    return rows


def _is_product(factors: list[Line], width: int) -> bool:
    """Whether it has no better place to break than its dots. It may begin with `= `."""
    text = re.sub(r"P\([^()]*\)", "P", "".join(map(text_of, factors)))
    return len(factors) > 2 and " " not in text[2:] and max(map(length, factors)) + 2 <= width


def _with_factors(rows: list[Line], factors: list[Line], width: int, hang: int) -> list[Line]:
    for n, factor in enumerate(factors):
        space = [gap(1)] if n == 0 and rows[-1] else []
        if length([*rows[-1], *space, *factor]) <= width:
            rows[-1] += [*space, *factor]
        else:
            rows.append([gap(hang if n == 0 else hang + 2), *factor])
    return rows
