"""`transform`: mapping every point to new coordinates z₁, z₂, … before training."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from tutor.problem.expressions import Expression
from tutor.problem.nodes import Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.entries import Axis, Numbers, Reason
from tutor.working.figures import Contour, Plot
from tutor.working.formula import Formula, Word, chain, given, joined, math
from tutor.working.linear import neat, neat_result
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.ties import snap
from tutor.working.view import View

from .planes import Plane, dots, symbols

MOST_COORDINATES = 50
# What a paper puts before the new coordinates: φ(x) = or (x1, x2) →
_HEAD = re.compile(r"^\w*\s*\([\w\s,]*\)\s*(=(?!=)|->|→|↦)\s*")
_SIGNS: dict[type, str] = {ast.Add: " + ", ast.Sub: " − ", ast.Mult: "·", ast.Mod: " mod "}
_SIGNS |= {ast.Eq: " = ", ast.NotEq: " ≠ ", ast.Lt: " < ", ast.LtE: " ≤ ", ast.Gt: " > "}
_SIGNS |= {ast.GtE: " ≥ ", ast.And: " and ", ast.Or: " or "}
_SIGNS |= {ast.USub: "−", ast.UAdd: "+", ast.Not: "not "}
# How tightly each operator binds. A power is 3, and a condition 0.
_BINDING: dict[type, int] = {ast.Add: 1, ast.Sub: 1, ast.Mult: 2, ast.Mod: 2}


def read_transform(node: Node, features: Sequence[str]) -> list[Expression]:
    # YAML splits max(x1, x2) at its comma, so the list is put together and split again.
    parts = [node] if isinstance(node, Scalar) else items(node)
    texts = _split(_HEAD.sub("", ",".join(map(spelled, parts)).strip()))
    texts = _coordinates(texts[0]) if len(texts) == 1 else texts
    if not 0 < len(texts) <= MOST_COORDINATES:
        cause = f"`transform` must have from 1 to {MOST_COORDINATES} expressions."
        raise Refusal(cause, "Give one for each new coordinate: [x1, x2, x1*x2].", node.place)
    return [Expression(text, features, node.place) for text in texts]


def _coordinates(text: str) -> list[str]:
    """From `(a, b)`, or from `(a, b) if test else (c, d)`."""
    if case := re.fullmatch(r"(.*?[)\]])\s*if\b(.*?)\b(?:else|otherwise)\b(.*)", text):
        ones, others = _coordinates(case[1]), _coordinates(case[3].strip())
        if len(ones) == len(others) > 1:
            return [f"({one}) if {case[2]} else ({other})" for one, other in zip(ones, others)]
    inner = _split(text[1:-1]) if text[:1] + text[-1:] in ("()", "[]") else []
    return inner if len(inner) > 1 or re.fullmatch(r"\[[^][]*\]", text) else [text]


def _split(text: str) -> list[str]:
    """At each comma or line break outside brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character in ",;\n" and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _images(transform: Sequence[Expression], points: Floats) -> Floats:
    return np.column_stack([expression(points) for expression in transform])


def mapped(transform: Sequence[Expression], space: Space, sheet: Sheet) -> Space:
    features, names = [f"z{n + 1}" for n in range(len(transform))], symbols(space.data.features)
    rules = [math("z_# = #", n + 1, _written(each, names)) for n, each in enumerate(transform)]

    def entry(key: str, noun: str, rows: Axis, points: Floats, marks: float) -> Numbers:
        def why(row: int, n: int) -> Reason:
            name = math("z_#(#)", n + 1, rows.label(row))
            return _worked(transform[n], points[row], name, new[row, n])

        new = _images(transform, points)
        new = snap(new, np.abs(new).max(axis=0))
        return Numbers(
            key=key,
            value=new,
            axes=(rows, Axis(features, listed=True)),
            marks=marks,
            ask=f"the new coordinates of each {noun}",
            rule=joined(", ", rules, most=MOST_COORDINATES),
            why=why,
        )

    with sheet.step("Map the points", line=1):
        made = entry("mapped", "point", space.rows, space.points, 1)
        points, queries = sheet.record(made), np.empty((0, len(features)))
        if len(space.queries):
            asked = entry("mapped query", "query", space.query_rows, space.queries, 0.5)
            queries = sheet.record(asked)
        data = replace(space.data, points=points, features=features)
        after = space._replace(data=data, points=points, queries=queries)
        sheet.show(_mapping_shown, rules, made, space, after)
    return after


def _mapping_shown(
    view: View, rules: list[Formula], entry: Numbers, before: Space, after: Space
) -> Iterator[Block]:
    yield say("Give each point these new coordinates, and look for a hyperplane there.")
    yield lines(*rules)
    shown, count = view.sample(len(before.points)), len(rules)
    yield view.worked(entry, [(r, n) for r in shown for n in range(count)], count, rule=False)
    rows = [[before.label(r), *before.points[r], *after.points[r]] for r in shown]
    for r in view.sample(len(before.queries)):
        rows.append([before.query_name(r), *before.queries[r], *after.queries[r]])
    columns = [Column(name, over="Before") for name in symbols(before.data.features)]
    columns += [Column(name, over="Mapped") for name in symbols(after.data.features)]
    left_out = len(before.points) + len(before.queries) - len(rows)
    yield Table([Column(), *columns], rows, left_out=left_out)


def original_plot(
    view: View, transform: Sequence[Expression], space: Space, plane: Plane, support: list[int]
) -> Iterator[Plot]:
    def f(points: Floats) -> Floats:
        try:
            return plane(_images(transform, points))
        except Refusal:
            return np.full(len(points), np.nan)

    if view.plots and space.points.shape[1] <= 2:
        caption, features = "The same boundary among the points as given", space.data.features
        yield Plot(caption, features, [Contour(f, legend="boundary"), *dots(space, support)])


def put_in(transform: Sequence[Expression], features: Sequence[str], plane: Plane) -> Text:
    """f in the features as they were. If the coordinates share one condition, it has two cases."""
    names, is_linear = symbols(features), plane.kernel.is_linear
    used = [each for n, each in enumerate(transform) if not is_linear or plane.w[n]]
    tests = {
        ast.dump(e.tree.test): _part(e, e.tree.test) for e in used if isinstance(e.tree, ast.IfExp)
    }

    # After a weight, anything looser than a power needs brackets.
    binding = 3 if is_linear else 0

    def f(case: str = "") -> Formula:
        """`case` is the branch of each condition: "body" or "orelse", as `ast` calls them."""
        parts = (_part(each, getattr(each.tree, case, each.tree)) for each in transform)
        return plane.function([_written(part, names, binding) for part in parts])

    start = "With the mapping put in" + ("" if plane.space.scale == "none" else " and $x$ scaled")
    if len(tests) != 1:
        return say(start + ", #.", f())
    test = _written(tests.popitem()[1], names)
    return say(start + ", # if #, and # if not.", f("body"), test, f("orelse"))


def _worked(expression: Expression, x: Floats, name: Formula, value: float) -> Reason:
    """With the numbers put in. Of `a if test else b`, the test and then the part that applies."""
    tree, numbers = expression.tree, [neat(part) for part in x]
    if not isinstance(tree, ast.IfExp):
        return chain(name, _written(expression, numbers), neat_result(value))
    test = _part(expression, tree.test)
    holds = bool(test(x[None])[0])
    rest = _worked(_part(expression, tree.body if holds else tree.orelse), x, name, value)
    return say("# is #, so #", _written(test, numbers), "true" if holds else "false", rest)


def _part(expression: Expression, tree: ast.expr) -> Expression:
    part = copy(expression)
    part.tree = tree
    return part


def _written(expression: Expression, values: Sequence[Formula], binding: int = 0) -> Formula:
    """The expression as a formula, with these in place of the features."""

    def named(name: str) -> Formula:
        if name in expression.columns:
            return values[expression.columns[name]]
        return math("π" if name == "pi" else name)

    return _formula(expression.tree, named, binding)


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
