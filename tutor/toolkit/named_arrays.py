"""Arrays whose rows or columns have names, and the order that those names stand for."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

from tutor.problem.arrays import array, names_in, read_array
from tutor.problem.keys import Kind
from tutor.problem.nodes import Node, Scalar, unnamed
from tutor.problem.nodes import Sequence as Listing
from tutor.problem.notation import items
from tutor.problem.scalars import fold, to_number
from tutor.working.arrays import Floats


class Named(NamedTuple):
    """Either list of names may be empty. The `rows` of a plain list are its values."""

    values: Floats
    rows: Sequence[str]
    columns: Sequence[str]


def read_named(node: Node, name: str) -> Named:
    values = read_array(node, name)
    # Plain numbers from Python are kept in a lazy list, which is slow to go through again.
    if not values.ndim or (isinstance(node, Listing) and not isinstance(node.items, list)):
        return Named(values, [], [])
    if isinstance(node, Scalar) and "\n" in node.as_typed.strip():
        from tutor.problem.tables.body import body_of
        from tutor.problem.tables.forms import read_grid

        grid, width = body_of(read_grid(node, name), None), values[0].size
        rows = grid.column(0) if grid.width > width else []
        return Named(values, rows, (grid.header or [])[-width:])
    first = unnamed(items(node)[0])
    return Named(values, names_in(node), names_in(first) if values.ndim > 1 else [])


NAMED_ARRAY = Kind(read_named, array().schema)


def order_of(names: Sequence[str], own: Sequence[str], *also: Sequence[Any]) -> list[int] | None:
    """Where each of the things with these `own` names is among `names`, if all of them are.

    They may `also` go by other lists of names, or of points. Failing that, σ2 stands for μ2.
    """
    for typed, called in [*((names, each) for each in (own, *also)), (_tags(names), _tags(own))]:
        places = {_spelling(name): place for place, name in enumerate(typed)}
        wanted = list(map(_spelling, called))
        if len(places) == len(typed) == len(wanted) and places.keys() == set(wanted):
            return [places[name] for name in wanted]
    return None


def _spelling(name: Any) -> Any:
    """2.50 is 2.5, and `(1,2)` is that point."""
    if not isinstance(name, str):
        return tuple(name)
    values = tuple(map(to_number, name.strip("()[]").split(",")))
    return fold(name) if None in values else values


def _tags(names: Sequence[str]) -> list[str]:
    """What tells them apart: σ₁² and σ₂² give 1 and 2, and P(A) and P(B) give a and b."""
    tags = list(map(fold, names))
    for _ in ("start", "end"):
        shared = len(commonprefix(tags))  # noqa: RUF071
        tags = [tag[shared:][::-1] for tag in tags]
    return tags
