"""A settled formula in MathML Core, which browsers typeset without scripts."""

from html import escape

from tutor.render.palette import tint_number
from tutor.render.spelling import printable
from tutor.working.formula import (
    Digits,
    Fence,
    Formula,
    Index,
    Over,
    Power,
    Root,
    Stack,
    Symbol,
    Word,
)

from .formulas import SPACE, atoms, is_tall, spaced

_TIGHT = ' lspace="0" rspace="0" stretchy="false"'


def mathml(node: Formula, display: bool = False) -> str:
    start = '<math displaystyle="true">' if display else "<math>"
    return f"{start}{_items(node)}</math>"


def _items(node: Formula) -> str:
    return "".join(_atom(atom, between) for atom, between in spaced(atoms(node)))


def _row(node: Formula) -> str:
    return f"<mrow>{_items(node)}</mrow>"


def _atom(node: Formula, between: bool) -> str:
    match node:
        case Symbol():
            return _symbol(node, between)
        case Digits(text):
            return f"<mn>{escape(text)}</mn>"
        case Word(text, tint):
            number = tint_number(tint)
            colour = "" if number is None else f' class="t{number}"'
            # Spaces at the ends of an element would be dropped.
            return f"<mtext{colour}>{escape(printable(text)).replace(' ', '&nbsp;')}</mtext>"
        case Fence(left, body, right):
            return _fenced(left, _row(body), right, is_tall(body))
        case Root(body):
            return f"<msqrt>{_items(body)}</msqrt>"
        case Over(top, bottom):
            return f"<mfrac>{_row(top)}{_row(bottom)}</mfrac>"
        case Power(Index(base, lowered), raised):
            return f"<msubsup>{_row(base)}{_row(lowered)}{_row(raised)}</msubsup>"
        case Power(base, script):
            return f"<msup>{_row(base)}{_row(script)}</msup>"
        case Index(base, script):
            return f"<msub>{_row(base)}{_row(script)}</msub>"
        case Stack(items):
            rows = "".join(f"<mtr><mtd>{_items(item)}</mtd></mtr>" for item in items)
            return _fenced("[", f"<mtable>{rows}</mtable>", "]", True)
    raise TypeError(f"{node} is not settled")


def _symbol(symbol: Symbol, between: bool) -> str:
    text = escape(printable(symbol.text))
    if symbol == SPACE:
        return '<mspace width=".28em"></mspace>'
    if symbol.text[0].isalpha():
        upright = symbol.text.isupper() and not symbol.text.isascii()
        return f'<mi mathvariant="normal">{text}</mi>' if upright else f"<mi>{text}</mi>"
    if between:
        return f'<mo form="infix" stretchy="false">{text}</mo>'
    if symbol.text in "·×":
        return f'<mo lspace=".12em" rspace=".12em">{text}</mo>'
    return f"<mo{_TIGHT}>{text}</mo>"


def _fenced(left: str, body: str, right: str, tall: bool) -> str:
    start = "<mo>" if tall else '<mo stretchy="false">'
    before, after = (f"{start}{escape(sign)}</mo>" if sign else "" for sign in (left, right))
    return f"<mrow>{before}{body}{after}</mrow>"
