"""Settling a formula: every number is written out, so that a renderer has only to spell it."""

import math
from collections.abc import Sequence
from fractions import Fraction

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
)
from .numbers import Notation, as_fraction, as_surd, digits, ends_within, is_plain, places_for

_OPERATORS = tuple(Symbol(sign) for sign in "+−·×")
_SPACE = Symbol(" ")


def settled(node: Formula, notation: Notation) -> Formula:
    """The same formula with no `Num` left in it, and brackets where a sign or bar needs them."""
    match node:
        case Num():
            return _number(node, notation)
        case Row(items):
            return Row(_settled_row(items, notation))
        case Chain(items):
            links = [settled(item, notation) for item in items]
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
            written = settled(base, notation)
            if isinstance(base, Num) and not _is_bare(written):
                written = Fence("(", written, ")")
            return Power(written, settled(script, notation))
    return node


def settled_column(cells: Sequence[Formula], notation: Notation) -> list[Formula]:
    """The cells of a table's column, with the same number of decimals in each."""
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
            row.append(item)
            continue
        written = settled(item, notation)
        before = next((b for b in reversed(row) if b != _SPACE), None)
        after = items[position + 1] if position + 1 < len(items) else _SPACE
        signed = isinstance(before, Symbol) and before in _OPERATORS and _is_negative(written)
        # 1/2x could be read as 1/(2x).
        touches = after == Symbol("·") or not isinstance(after, Symbol) or after.text.isalpha()
        if signed or (isinstance(item, Num) and touches and _has_bar(written)):
            written = Fence("(", written, ")")
        row.append(written)
    return tuple(row)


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
    if node.style == "operand" and ends_within(value, 4) is not None:
        return None
    return (node.value, 1) if isinstance(node.value, Fraction) else as_surd(value)


def _places(node: Formula, notation: Notation) -> int:
    assert isinstance(node, Num)
    value = float(node.value)
    if not math.isfinite(value):
        return 0
    if node.style == "given":
        return places_for(value, 8, figures=8)
    if node.style == "result":
        return places_for(value, notation.decimals, notation.figures, node.rivals)
    # An operand is shown whole when it is short, so that the arithmetic can be followed.
    whole = ends_within(value, 4 if abs(value) >= 0.1 else 6)
    return places_for(value, notation.decimals, figures=3) if whole is None else whole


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
    a, b = _alone(a), _alone(b)
    if isinstance(a, tuple) and isinstance(b, tuple):
        return type(a) is type(b) and len(a) == len(b) and all(map(_written_alike, a, b))
    return a == b


def _alone(node: object) -> object:
    return _alone(node.items[0]) if isinstance(node, Row) and len(node.items) == 1 else node
