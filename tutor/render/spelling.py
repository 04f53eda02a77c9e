"""Formulas and sentences spelled on one line, in Unicode or in ASCII."""

from collections.abc import Iterator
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
from tutor.working.prose import Code, Hint, Text

# Some text, and the cluster or class whose colour it takes.
Piece: TypeAlias = tuple[str, int | None]

_RAISED = dict(zip("0123456789+−nT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ"))
_LOWERED = dict(zip("0123456789+−ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ"))
_USUAL = Notation()


def plain(content: Text | Formula, notation: Notation = _USUAL) -> str:
    """As one string, without colour."""
    if not isinstance(content, Text):
        return "".join(text for text, _ in spelled(settled(content, notation)))
    return "".join(
        part
        if isinstance(part, str)
        else f"`{part.text}`"
        if isinstance(part, Code)
        else plain(part.text if isinstance(part, Hint) else part, notation)
        for part in content.parts
    )


def spelled(node: Formula, unicode: bool = True) -> Iterator[Piece]:
    """A settled formula."""
    match node:
        case Word(text, tint):
            yield text, tint
        case Symbol(text) | Digits(text):
            yield text, None
        case Row(items):
            for n, item in enumerate(items):
                touches = isinstance(item, Over) and any(map(_is_factor, items[n + 1 : n + 2]))
                follows = isinstance(item, Over) and n > 0 and isinstance(items[n - 1], Digits)
                yield from _bracketed(item, unicode, touches or follows)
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
            yield from _bracketed(
                body, unicode, isinstance(body, Power) or not (unicode and _is_single(body))
            )
        case Over(top, bottom):
            yield from _bracketed(top, unicode, not _is_product(top))
            yield "/", None
            yield from _bracketed(bottom, unicode, not _is_single(bottom))
        case Power(base, script) | Index(base, script):
            yield from _bracketed(base, unicode, isinstance(base, Over | Root))
            yield from _script(script, isinstance(node, Power), unicode)


def _script(script: Formula, raised: bool, unicode: bool) -> Iterator[Piece]:
    text = "".join(text for text, _ in spelled(script, unicode))
    small = _RAISED if raised else _LOWERED
    if unicode and all(character in small for character in text):
        yield "".join(small[character] for character in text), None
    else:
        yield ("^" if raised else "" if text.isdecimal() else "_"), None
        yield from _bracketed(script, unicode, not _is_single(script))


def _bracketed(node: Formula, unicode: bool, needed: bool) -> Iterator[Piece]:
    return spelled(Fence("(", node, ")") if needed else node, unicode)


def _is_factor(node: Formula) -> bool:
    """Whether, after a fraction, it would seem to be a part of the denominator."""
    return not isinstance(node, Symbol) or node.text[0].isalpha() or node.text in "(‖|"


def _is_single(node: Formula) -> bool:
    """Whether it reads as one thing after a root sign or a slash."""
    match node:
        case Row(items):
            is_norm = len(items) > 2 and [i for i in items if i == Symbol("‖")] == [
                items[0],
                items[-1],
            ]
            is_name = bool(items) and (isinstance(items[0], Word) or items[0] == Symbol("P"))
            is_call = is_name and [type(item) for item in items[1:]] == [Fence]
            return is_norm or is_call or (len(items) == 1 and _is_single(items[0]))
        case Word(text) | Digits(text):
            return " " not in text and not text.startswith("−")
    return not isinstance(node, Over | Chain)


def _is_product(node: Formula) -> bool:
    """Whether it reads as one thing before a slash."""
    if isinstance(node, Row):
        return all(item != Symbol(" ") and _is_product(item) for item in node.items)
    return isinstance(node, Digits) or _is_single(node)
