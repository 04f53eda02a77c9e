"""Tables built a column at a time, with cells made only for the rows that are shown."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from .blocks import Column, Table
from .view import View


class Field(NamedTuple):
    """A column, and the function that gives its cell in a row."""

    column: Column
    cell: Callable[[int], Any]


def field(head: Any, cells: Callable[[int], Any] | Sequence[Any] | Any, **column: Any) -> Field:
    """From a function of the row, a list or an array."""
    return Field(Column(head, **column), cells if callable(cells) else cells.__getitem__)


def table(
    view: View,
    size: int,
    *fields: Field,
    decisive: Iterable[int] = (),
    shown: Sequence[int] | None = None,
    **options: Any,
) -> Table:
    """Of `size` rows, those in view or `shown`. The `decisive` ones are in view in a long table."""
    shown = view.sample(size, decisive) if shown is None else shown
    rows = [[each.cell(row) for each in fields] for row in shown]
    return Table([each.column for each in fields], rows, left_out=size - len(shown), **options)
