"""What a student gets by keying a written formula into a calculator."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from .arrays import Floats
from .formula import (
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
    alone,
)

_CONSTANTS = {"π": math.pi, "e": math.e}
_FUNCTIONS: dict[Formula, Callable[[Floats], Any]] = {
    Word("exp"): np.exp,
    Word("ln"): np.log,
    Word("tanh"): np.tanh,
    Word("max"): np.max,
    Word("min"): np.min,
    Index(Word("log"), Digits("2")): np.log2,
}
_MINUS, _PLUS, _COMMA = Symbol("−"), Symbol("+"), Symbol(",")
_TIMES = (Symbol("·"), Symbol("×"), Symbol("÷"))
_BARS: dict[Formula, Callable[[Floats], Any]] = {Symbol("|"): np.abs, Symbol("‖"): np.linalg.norm}


def calculated(node: Formula) -> Floats | None:
    """The value of a settled formula, a number or a point. None if it is not all numbers."""
    try:
        with np.errstate(all="ignore"):
            return np.asarray(_value(node), dtype=float)
    except (ValueError, IndexError, KeyError):
        return None


def worked_out(side: Formula, after: Formula) -> Iterator[tuple[Formula, Formula]]:
    """Each piece of arithmetic, with the number that stands in its place in the next side."""
    side, after = _unbracketed(side), _unbracketed(after)
    if isinstance(after, Digits):
        if not isinstance(side, Digits):
            yield side, after
        return
    (kind, parts), (kind_after, parts_after) = _parts(side), _parts(after)
    if kind == kind_after and len(parts) == len(parts_after):
        for pair in zip(parts, parts_after):
            yield from worked_out(*pair)


def _unbracketed(node: Formula) -> Any:
    inner = alone(node)
    return _unbracketed(inner.body) if isinstance(inner, Fence) and inner.left == "(" else inner


def _parts(node: Formula) -> tuple[object, Sequence[Formula]]:
    """What joins its largest parts, and those parts."""
    if not isinstance(node, Row):
        return type(node), node if isinstance(node, Over | Root | Power) else ()
    keys = list(_keys(node))
    for signs in ((_COMMA,), (_PLUS, _MINUS), _TIMES):
        if found := [key for key in keys if key in signs]:
            runs = groupby(keys, signs.__contains__)
            return found, [Row(tuple(run)) for is_sign, run in runs if not is_sign]
    return Row, keys if keys[1:] else ()


def _value(node: Formula) -> Any:
    keys = list(_keys(node))[::-1]
    found = [_sum(keys)]
    while keys:
        if keys.pop() != _COMMA:
            raise ValueError
        found.append(_sum(keys))
    return np.array(found) if found[1:] else found[0]


def _keys(node: Formula) -> Iterator[Formula]:
    """A row inside a row has no brackets, so it is keyed in as part of it."""
    if isinstance(node, Row):
        for item in node.items:
            yield from _keys(item)
    elif node != Symbol(" "):
        yield node


def _sum(keys: list[Formula], bar: Formula | None = None) -> Any:
    found = 0.0 if keys[-1] in (_PLUS, _MINUS) else _product(keys, bar)
    while keys and keys[-1] in (_PLUS, _MINUS):
        found = found + (-1 if keys.pop() == _MINUS else 1) * _product(keys, bar)
    return found


def _product(keys: list[Formula], bar: Formula | None) -> Any:
    found = _factor(keys)
    while keys and getattr(keys[-1], "base", keys[-1]) not in (_PLUS, _MINUS, _COMMA, bar):
        sign = keys.pop() if keys[-1] in _TIMES else None
        other = _factor(keys)
        found = found / other if sign == Symbol("÷") else np.dot(found, other)
    return found


def _factor(keys: list[Formula]) -> Any:
    match key := keys.pop():
        case Digits(text):
            return np.float64(text.replace("−", "-"))
        case Symbol() if key in _BARS:
            inside, closing = _sum(keys, key), keys.pop()
            return _BARS[key](inside) ** (
                _value(closing.script) if isinstance(closing, Power) else 1
            )
        case Symbol(text):
            return _CONSTANTS[text]
        case Fence("(", body, _):
            return _value(body)
        case Stack(items):
            return np.array([_value(item) for item in items])
        case Root(body):
            return np.sqrt(_value(body))
        case Over(top, bottom):
            return np.divide(_value(top), _value(bottom))
        case Power(base, script):
            return np.float_power(_value(base), _value(script))
    return _FUNCTIONS[key](_factor(keys))
