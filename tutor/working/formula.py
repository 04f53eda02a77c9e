"""Formulas as small trees, and the template language that builds them.

    math("d(#) = √{(# − #)^2}", name, 170, 167)

`#` is a hole. `^` and `_` raise and lower the next character, hole or `{group}`. `√{a}` is a root
and `{a}/{b}` a fraction. `"quoted text"` and runs of two or more letters stand upright; `\\{` is a
brace. A hole takes a formula, a number, a sequence (a point), or a str, which stays text whatever
it holds. A negative number gets its brackets when it is written.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

# A number is an operand with at least that many significant figures, in place of 3.
Style: TypeAlias = Literal["operand", "result", "given", "exact"] | int
MOST_TERMS = 12


class Symbol(NamedTuple):
    """One letter, operator or space, in Unicode."""

    text: str


class Word(NamedTuple):
    """Upright text. `tint` is the number of its cluster or class."""

    text: str
    tint: int | None = None


class Num(NamedTuple):
    """A number that is not yet written. It gets the decimals to differ from its `rivals`."""

    value: float | Fraction
    style: Style = "operand"
    rivals: tuple[float, ...] = ()


class Digits(NamedTuple):
    """A number as written."""

    text: str


class Row(NamedTuple):
    items: tuple[Formula, ...]


class Fence(NamedTuple):
    left: str
    body: Formula
    right: str


class Root(NamedTuple):
    body: Formula


class Over(NamedTuple):
    top: Formula
    bottom: Formula


class Power(NamedTuple):
    base: Formula
    script: Formula


class Index(NamedTuple):
    base: Formula
    script: Formula


class Stack(NamedTuple):
    """A column vector."""

    items: tuple[Formula, ...]


class Chain(NamedTuple):
    """a = b = c. A link that would be written like the one before it is dropped."""

    items: tuple[Formula, ...]


Formula: TypeAlias = (
    Symbol | Word | Num | Digits | Row | Fence | Root | Over | Power | Index | Stack | Chain
)


def formula(value: Any, style: Style = "operand") -> Formula:
    """Whatever can fill a hole, as a formula."""
    if isinstance(value, Formula):
        return value
    if isinstance(value, str):
        return Word(value)
    if isinstance(value, Fraction):
        return Num(value, "exact" if style == "operand" else style)
    if isinstance(value, list | tuple) or np.ndim(value):
        return point(value, style)
    return Num(float(value), style)


def result(value: Any, rivals: Iterable[Any] = ()) -> Formula:
    """A number or point rounded for display, with the decimals that tell it from its `rivals`."""
    made = formula(value, "result")
    if isinstance(made, Num):
        return made._replace(rivals=tuple(np.ravel(list(rivals)).tolist()))
    others = np.array(list(rivals))
    if others.ndim < 2:
        return made
    # Only those that it could be taken for.
    others = others[(np.abs(others - value) < 1).all(axis=1) & (others != value).any(axis=1)]
    return point([result(x, column) for x, column in zip(value, others.T)]) if len(others) else made


def given(value: Any) -> Formula:
    """A number or point from the problem, with all its digits."""
    return formula(value, "given")


def exact(value: Any) -> Formula:
    """A number or point as a fraction or surd, where it is one."""
    return formula(value, "exact")


def point(values: Sequence[Any], style: Style = "operand") -> Formula:
    """(2, 10); a point in one dimension is just its value."""
    if len(values) == 1:
        return formula(values[0], style)
    return Fence("(", joined(", ", values, style), ")")


def group(items: Sequence[Any]) -> Formula:
    """{A1, C2}"""
    return Fence("{", joined(", ", items, most=30), "}")


def stack(values: Iterable[Any], style: Style = "operand") -> Formula:
    return Stack(tuple(formula(value, style) for value in values))


def chain(*links: Any) -> Formula:
    return Chain(tuple(map(formula, links)))


def joined(sign: str, terms: Any, style: Style = "operand", most: int = MOST_TERMS) -> Formula:
    """a + b + c, from a sequence or an array. The middle of a very long one is left out."""
    if len(terms) > most:
        terms = [terms[0], terms[1], terms[2], Symbol("…"), terms[len(terms) - 1]]
    between = [Symbol(character) for character in sign]
    items = [item for term in terms for item in (*between, formula(term, style))]
    return Row(tuple(items[len(between) :]))


def total(terms: Any, style: Style = "operand") -> Formula:
    return joined(" + ", terms, style)


def mean_of(values: Any) -> Formula:
    """(2 + 4)/2"""
    return Over(total(values), formula(len(values)))


def alone(node: object) -> object:
    """A row of one item is that item."""
    return alone(node.items[0]) if isinstance(node, Row) and len(node.items) == 1 else node


def linear(terms: Iterable[tuple[Any, Any]], style: Style = "operand", times: str = "") -> Formula:
    """2x − y + 3, from (coefficient, term) pairs; a constant's term is None. Zeros are dropped."""
    items: list[Formula] = []
    for factor, term in terms:
        if factor == 0:
            continue
        sign = (" − " if factor < 0 else " + ") if items else ("−" if factor < 0 else "")
        items += map(Symbol, sign)
        if term is None or abs(factor) != 1 or times:
            items.append(formula(abs(factor), style))
        if term is not None:
            items += [*map(Symbol, times), formula(term, style)]
    return Row(tuple(items)) if items else Digits("0")


_TOKEN = re.compile(r'"[^"]*"|\\.|[A-Za-z]{2,}|\d+(?:\.\d+)?|.', re.DOTALL)
_CLOSES = {"(": ")", "{": "}"}


def math(template: str, *values: Any) -> Formula:
    """Build a formula from a template; the top of this module has the language."""
    return _row(iter(_tokens(template)), iter(values), "") if values else _fixed(template)


@cache
def _fixed(template: str) -> Formula:
    return _row(iter(_tokens(template)), iter(()), "")


@cache
def _tokens(template: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(template))


def _row(tokens: Iterator[str], values: Iterator[Any], close: str) -> Formula:
    items: list[Formula] = []
    for token in tokens:
        if token == close:
            break
        if token in "^_/" and items:
            first, second = items.pop(), _atom(next(tokens), tokens, values)
            if token == "/":
                items.append(Over(_bare(first), _bare(second)))
            else:
                items.append(Power(first, second) if token == "^" else Index(first, second))
        else:
            items.append(_atom(token, tokens, values))
    return items[0] if len(items) == 1 else Row(tuple(items))


def _atom(token: str, tokens: Iterator[str], values: Iterator[Any]) -> Formula:
    if token == "#":
        return formula(next(values))
    if token == "√":
        return Root(_bare(_atom(next(tokens), tokens, values)))
    if token in _CLOSES:
        body = _row(tokens, values, _CLOSES[token])
        return body if token == "{" else Fence("(", body, ")")
    if token[0].isdigit() and token.isascii():
        return Digits(token)
    if token[0] == "\\":
        return Symbol(token[-1])
    return Word(token.strip('"')) if len(token) > 1 else Symbol(token)


def _bare(node: Formula) -> Formula:
    """Without the brackets that a root sign or a fraction bar makes needless."""
    is_point = isinstance(node, Fence) and Symbol(",") in getattr(node.body, "items", ())
    return node.body if isinstance(node, Fence) and node.left == "(" and not is_point else node
