"""A `transform`'s expressions as formulas, with names or numbers put in."""

import ast
from collections.abc import Callable, Sequence
from copy import copy

from tutor.problem.expressions import Expression
from tutor.working.arrays import Floats
from tutor.working.entries import Reason
from tutor.working.formula import Formula, Word, chain, given, joined, math
from tutor.working.linear import neat, neat_result
from tutor.working.prose import say

_SIGNS: dict[type, str] = {ast.Add: " + ", ast.Sub: " − ", ast.Mult: "·", ast.Mod: " mod "}
_SIGNS |= {ast.Eq: " = ", ast.NotEq: " ≠ ", ast.Lt: " < ", ast.LtE: " ≤ ", ast.Gt: " > "}
_SIGNS |= {ast.GtE: " ≥ ", ast.And: " and ", ast.Or: " or "}
_SIGNS |= {ast.USub: "−", ast.UAdd: "+", ast.Not: "not "}
# How tightly each operator binds. A power is 3, and a condition 0.
_BINDING: dict[type, int] = {ast.Add: 1, ast.Sub: 1, ast.Mult: 2, ast.Mod: 2}


def substituted(expression: Expression, x: Floats, name: Formula, value: float) -> Reason:
    """With the numbers put in. Of `a if test else b`, the test and then the part that applies."""
    tree, numbers = expression.tree, [neat(part) for part in x]
    if not isinstance(tree, ast.IfExp):
        return chain(name, as_formula(expression, numbers), neat_result(value))
    test = _part(expression, tree.test)
    holds = bool(test(x[None])[0])
    rest = substituted(_part(expression, tree.body if holds else tree.orelse), x, name, value)
    return say("# is #, so #", as_formula(test, numbers), "true" if holds else "false", rest)


def _part(expression: Expression, tree: ast.expr) -> Expression:
    part = copy(expression)
    part.tree = tree
    return part


def as_formula(expression: Expression, values: Sequence[Formula]) -> Formula:
    """The expression as a formula, with these in place of the features."""

    def named(name: str) -> Formula:
        if name in expression.columns:
            return values[expression.columns[name]]
        return math("π" if name == "pi" else name)

    return _formula(expression.tree, named)


def _formula(node: ast.expr, named: Callable[[str], Formula], binding: int = 0) -> Formula:
    def inner(part: ast.expr, tight: int = 0) -> Formula:
        return _formula(part, named, tight)

    own = 0
    match node:
        case ast.Name(name):
            return named(name)
        case ast.Constant(value):
            return given(value)
        case ast.Call(ast.Name("abs" | "sqrt" as name), [argument]):
            return math("|#|" if name == "abs" else "√{#}", inner(argument))
        case ast.Call(ast.Name(name), arguments):
            return math("#(#)", Word(name), joined(", ", [inner(a) for a in arguments]))
        case ast.BinOp(left, ast.Pow(), right):
            own, made = 3, math("#^#", inner(left, 4), inner(right))
        case ast.BinOp(left, ast.Div(), right):
            own, made = 2, math("{#}/{#}", inner(left), inner(right))
        case ast.BinOp(left, op, right):
            own = _BINDING[type(op)]
            made = joined(_SIGNS[type(op)], [inner(left, own), inner(right, own + 1)])
        case ast.UnaryOp(op, operand):
            own, made = 1, joined(_SIGNS[type(op)], ["", inner(operand, 2)])
        case ast.Compare(left, ops, rest):
            made = inner(left, 1)
            for comparison, right in zip(ops, rest):
                made = joined(_SIGNS[type(comparison)], [made, inner(right, 1)])
        case ast.BoolOp(op, parts):
            made = joined(_SIGNS[type(op)], [inner(p, isinstance(p, ast.BoolOp)) for p in parts])
        case _:
            assert isinstance(node, ast.IfExp)
            made = math("# if #, else #", inner(node.body, 1), inner(node.test), inner(node.orelse))
    return math("(#)", made) if own < binding else made
