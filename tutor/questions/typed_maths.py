"""A lecturer's own words, in which `$...$` is TeX.

The TeX becomes a formula like any other, so none of it reaches an export as it was typed.
"""

import re
from typing import TYPE_CHECKING

from tutor.working.formula import (
    Digits,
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
    stack,
)
from tutor.working.prose import Part, Text

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# Pandoc's rule, under which "$5 and $10" are prices.
_MATHS = re.compile(
    r"(\$\$[^$]{1,500}\$\$|\\\(.{1,500}?\\\)|(?<!\\)\$(?!\s)[^$]{1,500}(?<![\s\\])\$(?!\d))"
)
# A macro can expand without end.
_DEFINITION = re.compile(r"\\(def|(re)?new|Declare)")
_BETWEEN = frozenset("=<>≤≥≠≈≡∼∝←→↦⇒⇔∈∉⊂⊆+−±×÷∪∩∧∨∣")
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0304", "→": "\u20d7"}
_SIGNS = str.maketrans("∑∏\xa0", "ΣΠ ")
_SPACE = Symbol(" ")


def with_maths(text: str) -> Text:
    pieces = enumerate(_MATHS.split(text))
    return Text(tuple(_typeset(x) if n % 2 else x.replace("\\$", "$") for n, x in pieces if x))


def _typeset(typed: str) -> Part:
    """What cannot be understood stays as it was typed."""
    from latex2mathml.converter import convert_to_element

    # A bare % is meant as a percentage, and not as a comment.
    tex = re.sub(r"(?<!\\)%", r"\\%", typed.strip("$") if typed[0] == "$" else typed[2:-2])
    if _DEFINITION.search(tex):
        return typed
    try:
        return _formula(convert_to_element(tex))
    except Exception:  # The converter's errors have no common base.
        return typed


def _formula(element: "Element") -> Formula:
    from html import unescape
    from unicodedata import normalize

    text = unescape(element.text or "").translate(_SIGNS)
    # Bold and italic letters are characters of their own, which few fonts have.
    text = "".join(normalize("NFKC", c) if ord(c) > 0xFFFF else c for c in text)
    match element.tag, [_formula(child) for child in element]:
        case "mn", []:
            return Digits(text)
        case "mtext", []:
            return Word(text.strip())
        case "mi" | "mo", [] if text.isalpha() or len(text) < 2:
            return Symbol(text.replace("-", "−")) if len(text) == 1 else Word(text)
        case "mspace", []:
            return _SPACE
        case "math" | "mrow" | "mstyle" | "mtd", items:
            return _row(items)
        case "msqrt", items:
            return Root(_row(items))
        case "mfrac", [top, bottom] if "linethickness" not in element.attrib:
            return Over(top, bottom)
        case "msup", [base, Symbol("′") as prime]:
            return Row((base, prime))
        case "msup", [base, raised]:
            return Power(base, raised)
        case "msub" | "munder", [base, lowered]:
            return Index(base, lowered)
        case "msubsup" | "munderover", [base, lowered, raised]:
            return Power(Index(base, lowered), raised)
        case "mover", [Symbol(letter), Symbol(accent)]:
            return Symbol(letter + _ACCENTS[accent])
        case "mtr", cells:
            return point(cells)
        case "mtable", rows:
            return stack(rows)
    raise ValueError(element.tag)


def _row(items: list[Formula]) -> Formula:
    """With the spaces that TeX would put in."""
    made: list[Formula] = []
    for item, following in zip(items, [*items[1:], None]):
        sign, before = _sign(item), _sign(made[-1]) if made else "("
        if isinstance(item, Stack) and made and before in ("(", "["):
            made[-1] = item  # A matrix has brackets of its own.
        elif sign in (")", "]") and made and isinstance(made[-1], Stack):
            continue
        elif sign in _BETWEEN and (sign not in "+−±" or before not in ("(", "[", " ")):
            made += [_SPACE, item, _SPACE] if made else [item, _SPACE]
        elif isinstance(item.base if isinstance(item, Index | Power) else item, Word):
            made += [_SPACE] * (before not in ("(", "[", " ", "−")) + [item]
            made += [_SPACE] * bool(following and _sign(following) not in {*"(), ", *_BETWEEN})
        elif sign != " " or before != " ":
            made += [item, _SPACE] if sign == "," and following else [item]
    return made[0] if len(made) == 1 else Row(tuple(made))


def _sign(item: Formula) -> str:
    return item.text if isinstance(item, Symbol) else ""
