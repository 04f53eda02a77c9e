"""From one expression to a value, its entry, its rule, its arithmetic, its column and its slips."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from .arrays import Floats
from .blocks import Block, Column
from .entries import Entry, Number, Numbers, Reason
from .expressions import WHOLE, At, Dim, Expr, Known, some
from .formula import Chain, Formula, Word, chain, formula, joined, math, point, result
from .mistakes import Mistake, Mistakes, Statement
from .prose import say
from .sheet import Sheet
from .tables import Field
from .ties import equal
from .view import View


class Unless(NamedTuple):
    """Where this is true the formula gives way to `value`. The `reason` has a `#` for each label.

    One more `#` takes the value.
    """

    where: Expr
    value: float | Floats
    reason: str


class Quantity(Known):
    """A result as the sheet has handed it back, for use in later expressions and in tables."""

    def __init__(self, symbol: str, entry: Entry[Any], *dims: Dim) -> None:
        super().__init__(symbol, np.reshape(entry.value, [len(dim) for dim in dims]), *dims)
        self.entry, self.special = entry, np.asarray(False)

    def lines(self, view: View, few: int = 2, rule: bool = True) -> Iterator[Block]:
        """A layout: its rule, and its first `few` cells worked, or all under `--full`."""
        if self.entry.idle:
            return
        cells = self.cells(view)
        # A cell that the formula does not cover is worth a line too.
        special = (
            [cell for cell in cells[few:] if self.special[cell]][:3] if self.special.ndim else []
        )
        chosen = cells if view.full else cells[:few] + special
        yield view.worked(self.entry, chosen, len(chosen), rule)

    def why(self, *cell: int) -> Reason:
        """One cell's arithmetic."""
        assert self.entry.why is not None
        return self.entry.why(*cell)

    def in_full(self) -> Formula:
        """A single number on one line: its rule, its arithmetic and its value."""
        rule, worked = self.entry.rule, self.why()
        assert isinstance(rule, Chain) and isinstance(worked, Chain)
        return chain(*rule.items, *worked.items[1:])

    def cells(self, view: View) -> list[tuple[int, ...]]:
        """Those in view that are asked for. A vector's first cell stands for it all."""
        if not isinstance(entry := self.entry, Numbers):
            return [()]
        places = ([0] if d.vector else view.sample(len(d)) for d in self.dims if not d.implied)
        asked = ~np.isnan(entry.value) if entry.asked is None else entry.asked
        return [c for c in product(*places) if asked[c] and not (entry.mirrored and c[1] >= c[0])]

    def fields(self, head: Any = None, rivals: Sequence[float] = (), **column: Any) -> list[Field]:
        """A table's column, or one for each place on its second dimension."""
        head = math(self.symbol) if head is None else head
        dims = [dim for dim in self.dims[1:] if not dim.implied]
        table = self.array.reshape(len(self.array), -1)

        def cells(n: int) -> Callable[[int], Any]:
            return lambda row: "" if np.isnan(table[row, n]) else result(table[row, n], rivals)

        if not dims or dims[0].vector:
            whole = cells(0) if not dims else lambda row: result(table[row])
            return [Field(Column(head, **column), whole)]
        labels = map(dims[0].axis.label, range(len(dims[0])))
        return [Field(Column(label, **column), cells(n)) for n, label in enumerate(labels)]


def recorded(sheet: Sheet, symbol: str, entry: Entry[Any], *dims: Dim) -> Quantity:
    """For an entry that is not made from an expression."""
    sheet.record(entry)
    return Quantity(symbol, entry, *dims)


def taken(sheet: Sheet, known: Known, *mistakes: Mistake) -> Known:
    """A value that is at hand, where a student may pick up another, such as an older one."""
    stated = Statement(f"taken {known.symbol}", known, known.dims, mistakes, generic=False)
    value = sheet.evaluate(stated)
    return Known(known.symbol, value, *known.dims)


def work(
    sheet: Sheet,
    symbol: str,
    expr: Expr,
    *,
    dims: Sequence[Dim] = (),
    name: str | Callable[..., Formula] = "",
    mistakes: Mistakes = (),
    generic: bool = True,
    shared: bool = False,
    unless: Sequence[Unless] = (),
    stages: Sequence[int] | None = None,
    few: int = 2,
    value: Floats | None = None,
    fraction: bool = False,
    rivals: Expr | Dim | float | None = None,
    **entry: Any,
) -> Quantity:
    """Compute one quantity, record it, show its working, and give it back as the sheet has it.

    symbol    Its letter, as a `math` template. It is the entry's key, unless one is given.
    dims      The order of its dimensions, if not the expression's.
    name      What a cell is called: a template with a `#` for each label, or a function of the
              cell's positions. Default: s(A).
    mistakes  Those that students are known to make. The `generic` ones are added to them.
    shared    It is one formula under several keys, so a mistake in it runs through them all.
    stages    Which stages of the arithmetic to show, from 0; −1 is the last. Default: all.
    few       How many cells to work. With 0 nothing is shown.
    value     The same values from a tuned kernel, for large inputs.
    fraction  Later arithmetic shows it as its last stage, such as 3/9, and not as a decimal.
    rivals    What a cell must not print like, unless it is equal: a threshold, its last value, or
              the other cells along a dimension.
    entry     The fields of its `Entry`: `ask`, `marks`, `answer`, or a teacher's own `rule`.
    """
    order = tuple(dims) or expr.dims
    if "answer" not in entry:
        entry.setdefault("key", symbol)
    title = symbol if shared else f"{symbol} {entry.get('key')}"
    stated = Statement(title, expr, order, mistakes, generic, value)
    value = sheet.evaluate(stated)
    special = np.zeros(value.shape if unless else (), dtype=bool)
    for case in unless:
        value = np.where(case.where.over(order, {}), case.value, value)
        special |= case.where.filling(order) != 0
    found = Known(symbol, value, *order)
    others = Known("", rivals) if isinstance(rivals, int | float) else rivals
    entry.setdefault("why", _Arithmetic(expr, found, name, unless, stages, others))
    if "rule" not in entry:
        entry["rule"] = chain(math(symbol), expr.written())
    axes = [dim.axis for dim in order if not dim.implied]
    value = value.reshape([len(axis.names) for axis in axes])
    made = Numbers(value=value, axes=axes, **entry) if axes else Number(value=float(value), **entry)
    quantity = recorded(sheet, symbol, made, *order)
    quantity.special = special.reshape(value.shape) if unless else special
    if fraction:
        quantity.shown = lambda at: _as_last_stage(expr, quantity, at)
    if few:
        sheet.show(quantity.lines, few)
    return quantity


def _as_last_stage(expr: Expr, quantity: Quantity, at: At) -> Formula:
    """Unless it has been rounded, or is a student's own."""
    is_own = equal(expr.cell(at), quantity.cell(at))
    return expr.written(at, expr.height - 1, WHOLE) if is_own else formula(quantity.cell(at))


class _Arithmetic(NamedTuple):
    """An entry's `why`: s(A) = (0.6 − 0.1)/0.6 = 0.83"""

    expr: Expr
    found: Known
    name: str | Callable[..., Formula]
    unless: Sequence[Unless]
    stages: Sequence[int] | None
    rivals: Expr | Dim | None

    def __call__(self, *cell: int) -> Reason:
        dims = self.found.dims
        at = dict.fromkeys(dims, 0) | dict(zip((d for d in dims if not d.implied), cell))
        labels = [Word(d.axis.label(at[d])) for d in dims if not d.vector and not d.implied]
        for case in self.unless[::-1]:
            if case.where.cell(at):
                return say(case.reason, *labels, self._whole(at, self._result))
        height = self.expr.height
        stages = range(height) if self.stages is None else [n % (height or 1) for n in self.stages]
        stages = stages[: 1 if np.isnan(self.found.cell(at)) else None]
        links = [self._whole(at, partial(self.expr.written, stage=n)) for n in stages]
        return chain(self._title(cell, labels), *links, self._whole(at, self._result))

    def _result(self, at: At) -> Formula:
        if isinstance(self.rivals, Dim):
            rest = {dim: n for dim, n in at.items() if dim is not self.rivals}
            return result(self.found.cell(at), self.found.over((self.rivals,), rest))
        return result(self.found.cell(at), [self.rivals.cell(at)] if self.rivals else [])

    def _title(self, cell: Sequence[int], labels: list[Word]) -> Formula:
        if callable(self.name):
            return self.name(*cell)
        if self.name or not labels:
            return math(self.name or self.found.symbol, *labels)
        return math(f"{self.found.symbol}(#)", joined(", ", labels))

    def _whole(self, at: At, write: Callable[[At], Formula]) -> Formula:
        """The cell, or the whole of the point that it is in."""
        vector = next((dim for dim in self.found.dims if dim.vector), None)
        if vector is None:
            return write(at)
        return point(some(range(len(vector)), lambda n: write({**at, vector: n})))
