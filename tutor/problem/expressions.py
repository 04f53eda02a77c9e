"""Arithmetic that a user writes: a value such as `3√5`, or a `transform` of the features."""

import ast
import math
import operator
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from tutor.working.arrays import Floats

from .limits import LARGEST, MOST_EXPRESSION
from .refusal import Place, Refusal, did_you_mean, listed, quoted
from .scalars import to_number

FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "ln": math.log,
    "sin": math.sin,
    "cos": math.cos,
    "tanh": math.tanh,
    "min": min,
    "max": max,
}
CONSTANTS = {"pi": math.pi, "e": math.e}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FORMS = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.Name)
_ALLOWED = (*_FORMS, ast.Constant, ast.Load, ast.And, ast.Or, *_OPERATORS)
_SYMBOLS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "^": "**", "π": " pi "}
    | {"≤": "<=", "≥": ">=", "≠": "!=", "{": "(", "}": ")", "\n": " "}
    | dict(zip("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789" * 2 + "-"))
)
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|x\d+(?=x\d)|[^\W\d]\w*|\*\*|[<>=!]=|\S")
_KEYWORDS = ("if", "else", "and", "or", "not")


def evaluate(text: str) -> float | None:
    """The value of `6.71`, `11/3`, `sqrt(45)`, `3√5` or `2^3`, or None if it has none."""
    number = to_number(text)
    # `14 or 15` is two answers, though Python gives it a value.
    if number is not None or not re.search(r"\d", text) or re.search(r"[<>]|\b(or|and|if)\b", text):
        return number
    try:
        return _value(_tree(text, ()), CONSTANTS)
    except Refusal:
        return None


class Expression:
    """One new coordinate, in terms of `x1`, `x2`, ... or the names of the `features`.

    A text that is not such an expression is refused at `place`.
    """

    def __init__(self, text: str, features: Sequence[str], place: Place | None = None) -> None:
        self.text = text
        self.place = place
        self.columns = {f"x{n + 1}": n for n in range(len(features))}
        if len(features) <= 3:
            self.columns |= dict(zip("xyz", range(len(features))))
        for n, name in enumerate(features):
            self.columns[_subscripted(re.sub(r"\W+", "_", name.split("(")[0].strip().lower()))] = n
        try:
            self.tree = _tree(text, list(self.columns))
        except Refusal as refusal:
            cause, fix, _ = refusal.faults[0]
            raise Refusal(f"in `transform`, {cause}", fix, place) from None

    def __call__(self, points: Floats) -> Floats:
        """Its value at each row."""
        used = {n.id for n in ast.walk(self.tree) if isinstance(n, ast.Name)} & set(self.columns)
        values = np.empty(len(points))
        for at, row in enumerate(points.tolist()):
            value = _value(self.tree, CONSTANTS | {name: row[self.columns[name]] for name in used})
            if value is None or abs(value) > LARGEST:
                point = ", ".join(f"{x:g}" for x in row)
                cause = f"in `transform`, {quoted(self.text)} has no usable value at ({point})."
                fix = "Look for a division by 0, a root or log of a negative, or a huge power."
                raise Refusal(cause, fix, self.place)
            values[at] = value
        return values


def _tree(text: str, names: Sequence[str]) -> ast.expr:
    if len(text) > MOST_EXPRESSION:
        raise Refusal(f"an expression has more than {MOST_EXPRESSION} characters.", "Shorten it.")
    try:
        tree = ast.parse(_as_python(text), mode="eval").body
    except (SyntaxError, ValueError, MemoryError):
        raise _not_arithmetic(text) from None
    called = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for node in ast.walk(tree):
        number = not isinstance(node, ast.Constant) or isinstance(node.value, float)
        if not isinstance(node, _ALLOWED) or not number:
            raise _not_arithmetic(text)
        known = FUNCTIONS if node in called else [*names, *CONSTANTS]
        if isinstance(node, ast.Name) and node.id not in known:
            fix = f"The names are {listed(known)}."
            raise Refusal(f"{quoted(node.id)} is unknown.", did_you_mean(node.id, FUNCTIONS) or fix)
    return tree


def _not_arithmetic(text: str) -> Refusal:
    fix = f"Use numbers, + - * / ^, `a if x1 > 0 else b`, {listed(FUNCTIONS)}."
    return Refusal(f"{quoted(text)} is not arithmetic that I can read.", fix)


def _as_python(text: str) -> str:
    """Powers, roots, |bars| and products such as `2x1`, as Python writes them."""
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda power: f"^({power[0]})", text.lower())
    text = re.sub(r"\|([^|]+)\|", r" abs(\1)", _subscripted(text).translate(_SYMBOLS))
    text = re.sub(rf"(?:√|sqrt|root)\s*({_NUMBER}|x\d+|\b\w+)", r" sqrt(\1)", text)
    words = [""]
    for token in _TOKEN.findall(re.sub(r"√|\broot\b", " sqrt", text)):
        number = re.fullmatch(_NUMBER, token)
        last = words[-1]
        ends = (last[-1:].isalnum() or last == ")") and last not in (*FUNCTIONS, *_KEYWORDS)
        starts = (token[0].isalpha() or token == "(") and token not in _KEYWORDS
        if ends and starts:
            words.append("*")
        # Floats throughout, so that no power or product builds an enormous integer.
        words.append(repr(float(token)) if number else token)
    return " ".join(words).strip()


def _subscripted(text: str) -> str:
    """LaTeX's `x_1` and `x_{1}` are `x1`."""
    return re.sub(r"(?<![^\W\d])x_(?:(\d+)|\{(\d+)\})", r"x\1\2", text)


@cache
def _evaluator() -> Any:
    from simpleeval import SimpleEval

    return SimpleEval(_OPERATORS, FUNCTIONS)


def _value(tree: ast.expr, names: dict[str, float]) -> float | None:
    from simpleeval import InvalidExpression

    evaluator = _evaluator()
    evaluator.names = names
    try:
        value = float(evaluator.eval("", previously_parsed=tree))
    except (ArithmeticError, ValueError, TypeError, RecursionError, InvalidExpression):
        return None
    return value if math.isfinite(value) else None
