"""`transform`: mapping every point to new coordinates z₁, z₂, … before training."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tutor.problem.expressions import Expression
from tutor.problem.nodes import Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Lines, Table
from tutor.working.entries import Axis, Numbers, Reason
from tutor.working.formula import Formula, joined, math
from tutor.working.prose import say
from tutor.working.sheet import Sheet
from tutor.working.ties import snap
from tutor.working.view import View

from .arithmetic import symbols
from .expressions import as_formula, substituted

MOST_COORDINATES = 50
# What a paper puts before the new coordinates: φ(x) = or (x1, x2) →
_HEAD = re.compile(r"^\w*\s*\([\w\s,]*\)\s*(=(?!=)|->|→|↦)\s*")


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
    return inner if len(inner) > 1 else [text]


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


def images(transform: Sequence[Expression], points: Floats) -> Floats:
    return np.column_stack([expression(points) for expression in transform])


def mapped(transform: Sequence[Expression], space: Space, sheet: Sheet) -> Space:
    features = [f"z{n + 1}" for n in range(len(transform))]
    with sheet.step("Map the points", line=1):
        points = sheet.record(
            _entry(transform, space, features, "mapped", space.rows, space.points)
        )
        queries = np.empty((0, len(features)))
        if len(space.queries):
            rows = space.query_rows
            queries = sheet.record(
                _entry(transform, space, features, "mapped query", rows, space.queries)
            )
        data = replace(space.data, points=points, features=features)
        after = space._replace(data=data, points=points, queries=queries)
        sheet.show(_table, transform, space, after)
    return after


def _entry(
    transform: Sequence[Expression],
    space: Space,
    features: list[str],
    key: str,
    rows: Axis,
    points: Floats,
) -> Numbers:
    new = images(transform, points)
    new = snap(new, np.abs(new).max(axis=0))

    def why(row: int, n: int) -> Reason:
        name = math("#(#)", symbols(features)[n], rows.label(row))
        return substituted(transform[n], points[row], name, new[row, n])

    return Numbers(
        key=key,
        value=new,
        axes=(rows, Axis(features, listed=True)),
        marks=1 if key == "mapped" else 0.5,
        ask="the new coordinates of each " + ("point" if key == "mapped" else "query"),
        rule=joined(", ", _rules(transform, space), most=MOST_COORDINATES),
        why=why,
    )


def _rules(transform: Sequence[Expression], space: Space) -> list[Formula]:
    names = symbols(space.data.features)
    return [math("z_# = #", n + 1, as_formula(e, names)) for n, e in enumerate(transform)]


def _table(
    view: View, transform: Sequence[Expression], before: Space, after: Space
) -> Iterator[Block]:
    yield say("Give each point these new coordinates, and look for a hyperplane there.")
    yield Lines([(rule,) for rule in _rules(transform, before)])
    shown, count = view.sample(len(before.points)), len(transform)
    yield view.worked("mapped", [(r, n) for r in shown for n in range(count)], count, rule=False)
    rows = [[before.label(r), *before.points[r], *after.points[r]] for r in shown]
    for r in view.sample(len(before.queries)):
        rows.append([before.query_name(r), *before.queries[r], *after.queries[r]])
    columns = [Column(name, over="Before") for name in symbols(before.data.features)]
    columns += [Column(name, over="Mapped") for name in symbols(after.data.features)]
    left_out = len(before.points) + len(before.queries) - len(rows)
    yield Table([Column(), *columns], rows, left_out=left_out)
