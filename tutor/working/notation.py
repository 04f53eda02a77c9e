"""Settling a formula: every number is written out, so that a renderer has only to spell it."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from .calculator import calculated, worked_out
from .formula import (
    Chain,
    Digits,
    Fence,
    Formula,
    Index,
    Num,
    Over,
    Power,
    Root,
    Row,
    Stack,
    Symbol,
    alone,
)
from .numbers import (
    MOST_PLACES,
    Notation,
    as_fraction,
    as_surd,
    carried,
    digits,
    ends_within,
    is_plain,
    places_for,
)
from .symbols import letter

_OPERATORS = tuple(Symbol(sign) for sign in "+−·×")
_SPACE, _EQUALS = Symbol(" "), Symbol("=")
# Keyed into a calculator, a side may be out by this many units of the result's last digit.
_MOST_UNITS_OUT = 2


def settled(node: Formula, notation: Notation) -> Formula:
    """The same formula with no `Num` left in it, and brackets where a sign or bar needs them."""
    match node:
        case Symbol():
            return _in_course_notation(node)
        case Num():
            shown = _as_carried(node, notation)
            value = float(shown.value)
            if notation.carry and value.is_integer() and abs(value - node.value) > 1e-9:
                return Digits(digits(value, notation.carry))  # √122 = 11.0, not 11
            return _number(shown, notation)
        case Row(items) if _EQUALS in items:
            sides: list[list[Formula]] = [[]]
            for item in items:
                if item == _EQUALS:
                    sides.append([])
                else:
                    sides[-1].append(item)
            written = _true_as_written([Row(tuple(side)) for side in sides], notation)
            return Row(tuple(item for side in written for item in (_EQUALS, *side.items))[1:])
        case Row(items):
            return Row(_settled_row(items, notation))
        case Chain(items):
            links = _true_as_written(items, notation)
            kept = [b for a, b in zip([None, *links], links) if not _written_alike(a, b)]
            return Chain(tuple(kept))
        case Stack(items):
            return Stack(tuple(settled(item, notation) for item in items))
        case Fence(left, body, right):
            return Fence(left, settled(body, notation), right)
        case Root(body):
            return Root(settled(body, notation))
        case Over(top, bottom):
            return Over(settled(top, notation), settled(bottom, notation))
        case Index(base, script):
            return Index(settled(base, notation), settled(script, notation))
        case Power(base, script):
            low = settled(base, notation)
            if isinstance(base, Num) and not _is_bare(low):
                low = Fence("(", low, ")")
            return Power(low, settled(script, notation))
    return node


def _true_as_written(sides: Sequence[Formula], notation: Notation) -> list[Any]:
    """The sides of an equation, each with the digits that it needs to come to the last.

    Its parts must also come to the numbers that the next side has for them. This is the one place
    that decides the digits. No side gets more than it needs.
    """
    written = [settled(side, notation) for side in sides]
    if notation.extra or not written[1:] or calculated(written[-1]) is None:
        return written

    def faults(side: Formula, after: Formula) -> tuple[bool, int]:
        parts = () if after is written[-1] else worked_out(side, after)
        return _misses(side, written[-1], notation), sum(_misses(*x, notation) for x in parts)

    for n in reversed(range(len(sides) - 1)):
        least = faults(written[n], written[n + 1])
        for more in range(1, MOST_PLACES):
            if not any(least):
                break
            fuller = settled(sides[n], notation._replace(extra=more))
            if (left := faults(fuller, written[n + 1])) < least:
                written[n], least = fuller, left
    return written


def _misses(arithmetic: Formula, answer: Formula, notation: Notation) -> bool:
    """Whether a calculator shows that the one does not come to the other."""
    value, goal = calculated(arithmetic), calculated(answer)
    if value is None or goal is None or value.shape != goal.shape:
        return False
    # Each part of a point has a last digit of its own.
    inside = getattr(getattr(answer, "body", None), "items", ()) if goal.ndim else ()
    parts = [part for part in inside if not isinstance(part, Symbol)]
    whole = 0.01 if notation.decimals else 0.5
    parts = parts if len(parts) == goal.size else [answer]
    room = _MOST_UNITS_OUT * np.array([min(_last_places(part), default=whole) for part in parts])
    return not (np.abs(value - goal) <= room).all()


def _last_places(node: object) -> Iterator[float]:
    """What the last digit of each decimal is worth."""
    if isinstance(node, Digits):
        if match := re.fullmatch(r"−?\d+(?=\D)(?:\.(\d+))?(?:e(−?\d+))?", node.text):
            yield 10.0 ** (int((match[2] or "0").replace("−", "-")) - len(match[1] or ""))
    elif isinstance(node, tuple):
        for part in node:
            yield from _last_places(part)


def _as_carried(node: Num, notation: Notation) -> Num:
    """A line ends in the value that its table has, and that the next step uses."""
    if notation.carry is None or node.style != "result" or notation.extra:
        return node
    value, *rivals = carried([float(node.value), *node.rivals], notation.carry).tolist()
    return Num(value, "result", tuple(rivals))


def settled_column(cells: Sequence[Formula], notation: Notation) -> list[Formula]:
    """The cells of a table's column, with the same number of decimals in each."""
    cells = [_as_carried(cell, notation) if isinstance(cell, Num) else cell for cell in cells]
    places = [_places(cell, notation) if _is_decimal(cell, notation) else None for cell in cells]
    most = max((count for count in places if count is not None), default=0)
    return [
        Digits(digits(float(cell.value), most))
        if isinstance(cell, Num) and count is not None
        else settled(cell, notation)
        for cell, count in zip(cells, places)
    ]


def _settled_row(items: Sequence[Formula], notation: Notation) -> tuple[Formula, ...]:
    row: list[Formula] = []
    for position, item in enumerate(items):
        if isinstance(item, Symbol):
            row.append(_in_course_notation(item))
            continue
        written = settled(item, notation)
        before = next((b for b in reversed(row) if b != _SPACE), None)
        after = items[position + 1] if position + 1 < len(items) else _SPACE
        signed = isinstance(before, Symbol) and before in _OPERATORS and _is_negative(written)
        # 1/2x could be read as 1/(2x).
        touches = after == Symbol("·") or not isinstance(after, Symbol) or after.text.isalpha()
        if signed or (isinstance(item, Num) and touches and _has_bar(written)):
            written = _bracketed(written)
        row.append(written)
    return tuple(row)


def _bracketed(node: Formula) -> Formula:
    """Of a product, only the first factor needs them: + (−2)·3."""
    if isinstance(node, Row) and node.items[1:2] == (Symbol("·"),):
        return Row((_bracketed(node.items[0]), *node.items[1:]))
    return Fence("(", node, ")")


def _number(node: Num, notation: Notation) -> Formula:
    surd = _exactly(node, notation)
    if surd is None:
        return Digits(digits(float(node.value), _places(node, notation)))
    factor, root = surd
    top: Formula = Digits(str(abs(factor.numerator)))
    if root > 1:
        radical = Root(Digits(str(root)))
        top = radical if abs(factor.numerator) == 1 else Row((top, radical))
    if factor.denominator > 1:
        top = Over(top, Digits(str(factor.denominator)))
    if factor >= 0:
        return top
    return Digits("−" + top.text) if isinstance(top, Digits) else Row((Symbol("−"), top))


def _exactly(node: Num, notation: Notation) -> tuple[Fraction, int] | None:
    value = float(node.value)
    if not math.isfinite(value):
        return None
    if node.style == "given":
        fraction = as_fraction(value) if ends_within(value, 7) is None else None
        return (fraction, 1) if fraction else None
    if node.style != "exact" and not notation.exact:
        return None
    if node.style not in ("exact", "result") and ends_within(value, 4) is not None:
        return None
    return (node.value, 1) if isinstance(node.value, Fraction) else as_surd(value)


def _places(node: Formula, notation: Notation) -> int:
    assert isinstance(node, Num)
    value = float(node.value)
    if not math.isfinite(value):
        return 0
    usual = _usual_places(node, value, notation)
    if not notation.extra:
        return usual
    # Down to the last digit that a float is sure of.
    whole = ends_within(value, usual + notation.extra, noise=2e-15)
    return usual + notation.extra if whole is None else whole


def _usual_places(node: Num, value: float, notation: Notation) -> int:
    if node.style == "given":
        return places_for(value, 8, figures=8)
    if node.style == "result":
        return places_for(value, notation.decimals, notation.figures, node.rivals)
    # An operand is shown whole when it is short, so that the arithmetic can be followed.
    whole = ends_within(value, 4 if abs(value) >= 0.1 else 6)
    figures = node.style if isinstance(node.style, int) else 3
    return places_for(value, notation.decimals, figures) if whole is None else whole


def _is_decimal(node: Formula, notation: Notation) -> bool:
    return isinstance(node, Num) and is_plain(float(node.value)) and not _exactly(node, notation)


def _is_negative(node: Formula) -> bool:
    if isinstance(node, Over) and isinstance(node.top, Digits):
        return _is_negative(node.top)
    if isinstance(node, Row) and node.items:
        return node.items[0] == Symbol("−") or _is_negative(node.items[0])
    return isinstance(node, Digits) and node.text.startswith("−")


def _is_bare(node: Formula) -> bool:
    return isinstance(node, Digits) and not _is_negative(node) and "e" not in node.text


def _has_bar(node: Formula) -> bool:
    return isinstance(node.items[-1] if isinstance(node, Row) else node, Over)


def _written_alike(a: object, b: object) -> bool:
    a, b = alone(a), alone(b)
    if isinstance(a, tuple) and isinstance(b, tuple):
        return type(a) is type(b) and len(a) == len(b) and all(map(_written_alike, a, b))
    return a == b


def _in_course_notation(symbol: Symbol) -> Symbol:
    return symbol._replace(text=letter(symbol.text))
