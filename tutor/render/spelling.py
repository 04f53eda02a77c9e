"""Formulas and sentences spelled on one line, in Unicode or in ASCII."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from tutor.working.formula import (
    Chain,
    Digits,
    Fence,
    Formula,
    Index,
    Over,
    Power,
    Root,
    Row,
    Stack,
    Symbol,
    Word,
    point,
)
from tutor.working.notation import settled
from tutor.working.numbers import Notation
from tutor.working.prose import Code, Hint, Part, Text

# Some text, and the cluster or class whose colour it takes.
Piece: TypeAlias = tuple[str, int | None]

_RAISED = dict(zip("0123456789+−nT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ"))
_LOWERED = dict(zip("0123456789+−ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ"))
_USUAL = Notation()
# Control characters, those that change the direction of writing, and those that are not text.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"


def printable(text: str) -> str:
    """With a space for each character that could steer a terminal or spoil a file."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, " ", text)


def plain(content: Text | Formula, notation: Notation = _USUAL) -> str:
    """As one string, without colour."""
    if not isinstance(content, Text):
        return "".join(text for text, _ in spelled(settled(content, notation)))
    return "".join(_plain_part(part, notation) for part in content.parts)


def _plain_part(part: Part, notation: Notation) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, Code):
        return f"`{part.text}`"
    return plain(part.text if isinstance(part, Hint) else part, notation)


def spelled(node: Formula, unicode: bool = True) -> Iterator[Piece]:
    """A settled formula."""
    match node:
        case Symbol() | Digits():
            yield node.text, None
        case Word(text, tint):
            yield text, tint
        case Row(items):
            for n, item in enumerate(items):
                yield from _bracketed(item, unicode, isinstance(item, Over) and _touches(items, n))
        case Chain(items):
            for position, item in enumerate(items):
                yield (" = " if position else ""), None
                yield from spelled(item, unicode)
        case Stack(items):
            yield from spelled(point(items), unicode)
        case Fence(left, body, right):
            yield from [(left, None), *spelled(body, unicode), (right, None)]
        case Root(body):
            yield "√", None
            is_bare = unicode and _is_single(body) and not isinstance(body, Power)
            yield from _bracketed(body, unicode, not is_bare)
        case Over(top, bottom):
            yield from _bracketed(top, unicode, not _is_product(top))
            yield "/", None
            yield from _bracketed(bottom, unicode, not _is_single(bottom))
        case Power(base, script) | Index(base, script):
            # Without brackets, the square of x³ would be x³².
            is_raised_twice = isinstance(node, Power) and isinstance(base, Power)
            yield from _bracketed(base, unicode, is_raised_twice or isinstance(base, Over | Root))
            yield from _script(script, isinstance(node, Power), unicode)


def _script(script: Formula, raised: bool, unicode: bool) -> Iterator[Piece]:
    text = "".join(text for text, _ in spelled(script, unicode))
    small = _RAISED if raised else _LOWERED
    if unicode and all(character in small for character in text):
        yield "".join(small[character] for character in text), None
        return
    if raised or not text.isdecimal():
        yield ("^" if raised else "_"), None
    yield from _bracketed(script, unicode, not _is_single(script))


def _bracketed(node: Formula, unicode: bool, needed: bool) -> Iterator[Piece]:
    return spelled(Fence("(", node, ")") if needed else node, unicode)


def _touches(items: Sequence[Formula], n: int) -> bool:
    """Whether what stands beside the fraction `items[n]` would seem to be a part of it."""
    follows_digits = n > 0 and isinstance(items[n - 1], Digits)
    return follows_digits or (n + 1 < len(items) and _is_factor(items[n + 1]))


def _is_factor(node: Formula) -> bool:
    if isinstance(node, Word):
        return not node.text.startswith((",", ";"))
    return not isinstance(node, Symbol) or node.text[0].isalpha() or node.text in "(‖|"


def _is_single(node: Formula) -> bool:
    """Whether it reads as one thing after a root sign or a slash."""
    match node:
        case Row(items):
            return _is_norm(items) or _is_call(items) or (len(items) == 1 and _is_single(items[0]))
        case Word(text) | Digits(text):
            return " " not in text and not text.startswith("−")
    return not isinstance(node, Over | Chain)


def _is_norm(items: Sequence[Formula]) -> bool:
    """‖w‖"""
    bars = [n for n, item in enumerate(items) if item == Symbol("‖")]
    return bars == [0, len(items) - 1]


def _is_call(items: Sequence[Formula]) -> bool:
    """max(a, b) or P(A)"""
    match items:
        case [Word() | Symbol("P"), Fence()]:
            return True
    return False


def _is_product(node: Formula) -> bool:
    """Whether it reads as one thing before a slash."""
    if isinstance(node, Row):
        return all(item != Symbol(" ") and _is_product(item) for item in node.items)
    return isinstance(node, Digits) or _is_single(node)
