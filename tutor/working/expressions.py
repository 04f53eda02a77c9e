"""Array expressions over named dimensions. One computes its value, its rule and its arithmetic.

    point, feature = Dim(rows), Dim(features)
    x = Known("x", points, point, feature)
    length = sqrt(total(x**2, feature))

`length.value` has a number for each point, `length.written()` is √(Σx²), and at one point
`length.written({point: 0}, stage)` is √(3² + 4²), then √(9 + 16), then √25.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .entries import Axis
from .formula import MOST_TERMS, Formula, Style, Symbol, chain, formula, joined, math
from .ties import equal, snap

# How tightly an expression holds together, which decides its brackets.
SUM, QUOTIENT, PRODUCT, POWER, WHOLE = range(5)


class Dim:
    """What an index runs over.

    A `vector` is written whole, as a point. An `implied` one has a single place, such as the only
    query, and is left out of names and answer files.
    """

    def __init__(
        self, axis: Axis | Sequence[str], vector: bool = False, implied: bool = False
    ) -> None:
        self.axis = axis if isinstance(axis, Axis) else Axis(axis)
        self.vector, self.implied = vector, implied

    def __len__(self) -> int:
        return len(self.axis.names)


At: TypeAlias = Mapping[Dim, int]
Operand: TypeAlias = "Expr | float"


class Expr:
    dims: tuple[Dim, ...] = ()
    args: tuple["Expr", ...] = ()
    name, binds = "", WHOLE
    # So that a NumPy number on the left leaves the operator to this class.
    __array_ufunc__ = None

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        """The values at these places, with an axis, perhaps of length 1, for each of `dims`."""
        raise NotImplementedError

    def spell(self, at: At | None, stage: int) -> Formula:
        raise NotImplementedError

    @cached_property
    def height(self) -> int:
        """How many stages its arithmetic takes."""
        return self.args[0].height if self.args else 0

    @cached_property
    def value(self) -> Floats:
        return self.filling(self.dims)

    def filling(self, dims: tuple[Dim, ...]) -> Floats:
        values, shape = np.asarray(self.over(dims, {}), dtype=float), tuple(map(len, dims))
        return values if values.shape == shape else np.broadcast_to(values, shape).copy()

    def cell(self, at: At) -> float:
        return float(self.over((), at))

    def written(self, at: At | None = None, stage: int = 0, needs: int = SUM) -> Formula:
        """In symbols; or at one cell, with everything up to `stage` already worked out."""
        if at is not None and self.args and self.height <= stage:
            return formula(self.cell(at))
        made = self.spell(at, stage)
        return math("(#)", made) if self.binds < needs else made

    def having(self, args: tuple["Expr", ...]) -> "Expr":
        """The same operation on other arguments."""
        raise NotImplementedError

    def __add__(self, other: Operand) -> "Expr":
        return Op("+", self, other)

    def __radd__(self, other: float) -> "Expr":
        return Op("+", other, self)

    def __sub__(self, other: Operand) -> "Expr":
        return Op("-", self, other)

    def __rsub__(self, other: float) -> "Expr":
        return Op("-", other, self)

    def __mul__(self, other: Operand) -> "Expr":
        return Op("*", self, other)

    def __rmul__(self, other: float) -> "Expr":
        return Op("*", other, self)

    def __truediv__(self, other: Operand) -> "Expr":
        return Op("/", self, other)

    def __rtruediv__(self, other: float) -> "Expr":
        return Op("/", other, self)

    def __pow__(self, other: Operand) -> "Expr":
        return Op("^", self, other) if isinstance(other, Expr) or other != 2 else Op("square", self)

    def __neg__(self) -> "Expr":
        return Op("negative", self)

    def __abs__(self) -> "Expr":
        return Op("abs", self)


class Known(Expr):
    """Numbers that are at hand: data, a constant, or an earlier result. NaN is no value.

    `symbol` is a `math` template; with none, the rule shows the number itself. `shown` gives what
    stands for a cell in arithmetic, such as π or 3/9, where that is not just its number.
    """

    def __init__(
        self,
        symbol: str,
        values: ArrayLike,
        *dims: Dim,
        style: Style = "operand",
        shown: Callable[[At], Formula] | None = None,
    ) -> None:
        self.symbol, self.array, self.dims = symbol, np.asarray(values), dims
        self.style, self.shown = style, shown

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        if dims == self.dims and not at:
            return self.array
        free = [dim for dim in self.dims if dim not in at]
        array = np.asarray(self.array[tuple(at.get(dim, slice(None)) for dim in self.dims)])
        array = array.transpose([free.index(dim) for dim in dims if dim in free])
        return array.reshape([len(dim) if dim in free else 1 for dim in dims])

    def spell(self, at: At | None, stage: int) -> Formula:
        if at is None and self.symbol:
            return math(self.symbol)
        if self.shown and not stage:
            return self.shown(at or {})
        return formula(self.cell(at or {}), self.style)

    def called(self, symbol: str, *dims: Dim) -> "Known":
        """The same numbers under another symbol, and over other dimensions if they are given."""
        return Known(symbol, self.array, *(dims or self.dims), style=self.style)

    def looked_up(self, dim: Dim, by: "Known") -> "Known":
        """For each place of `by`, the cells at the position on `dim` that it holds."""
        at = self.dims.index(dim)
        values = np.take(self.array, by.array.astype(np.intp), axis=at)
        dims = (*self.dims[:at], *by.dims, *self.dims[at + 1 :])

        def shown(place: At) -> Formula:
            return self.spell({**place, dim: int(by.cell(place))}, 0)

        return Known(self.symbol, values, *dims, style=self.style, shown=shown)

    def __float__(self) -> float:
        return float(self.array)


class Operator(NamedTuple):
    """`needs` is how tightly each operand must bind. One that is `at_once` takes no stage."""

    compute: Callable[..., Any]
    template: str
    binds: int = WHOLE
    needs: tuple[int, ...] = (SUM, SUM)
    at_once: bool = False


OPERATORS = {
    "+": Operator(lambda a, b: snap(a + b, np.abs(a)), "# + #", SUM),
    "-": Operator(lambda a, b: snap(a - b, np.abs(a)), "# − #", SUM, (SUM, QUOTIENT)),
    "*": Operator(np.multiply, "#·#", PRODUCT, (PRODUCT, PRODUCT)),
    "/": Operator(np.divide, "{#}/{#}", QUOTIENT),
    "^": Operator(np.float_power, "#^#", POWER, (WHOLE, SUM)),
    "square": Operator(np.square, "#^2", POWER, (WHOLE,), at_once=True),
    "negative": Operator(np.negative, "−#", QUOTIENT, (QUOTIENT,), at_once=True),
    "abs": Operator(np.abs, "|#|", at_once=True),
    "sqrt": Operator(np.sqrt, "√{#}"),
    "exp": Operator(np.exp, "exp(#)"),
    "ln": Operator(np.log, "ln(#)"),
    "log2": Operator(np.log2, "log_2(#)"),
    "tanh": Operator(np.tanh, "tanh(#)"),
    "max": Operator(np.maximum, "max(#, #)"),
    "min": Operator(np.minimum, "min(#, #)"),
    "same": Operator(np.equal, "δ(#, #)"),
}


class Op(Expr):
    """An operator, cell by cell. Its dimensions are its operands', in the order first met."""

    def __init__(self, name: str, *args: Operand) -> None:
        self.name, self.operator = name, OPERATORS[name]
        self.args = tuple(arg if isinstance(arg, Expr) else Known("", float(arg)) for arg in args)
        self.dims = tuple(dict.fromkeys(dim for arg in self.args for dim in arg.dims))
        self.binds = self.operator.binds

    @cached_property
    def height(self) -> int:
        """a + b + c is one stage, and so is a·b·c."""
        return max(
            max(1, arg.height + (not self.operator.at_once and not self._absorbs(arg, needs)))
            for arg, needs in zip(self.args, self.operator.needs)
        )

    def _absorbs(self, arg: Expr, needs: int) -> bool:
        return arg.binds == self.binds == needs and self.binds in (SUM, PRODUCT)

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        return self.operator.compute(*(np.asarray(a.over(dims, at), float) for a in self.args))

    def written(self, at: At | None = None, stage: int = 0, needs: int = SUM) -> Formula:
        if self.name == "^" and at is not None and self.args[1].cell(at) == 1:
            return self.args[0].written(at, stage, needs)
        return super().written(at, stage, needs)

    def spell(self, at: At | None, stage: int) -> Formula:
        parts = [arg.written(at, stage, n) for arg, n in zip(self.args, self.operator.needs)]
        if self.name == "*" and at is None and self.args[1].name == "sum":
            parts[1] = self.args[1].written()
        if self.name == "*" and at is None and all(map(_is_letter, self.args[1:])):
            return math("##", *parts)
        return math(self.operator.template, *parts)

    def having(self, args: tuple[Expr, ...]) -> Expr:
        return Op(self.name, *args)


def _is_letter(factor: Expr) -> bool:
    """In a rule, 2πσ² needs no dots."""
    factor = factor.args[0] if factor.name == "square" else factor
    return isinstance(factor, Known) and bool(re.fullmatch(r"[^\W\d](?:[_^].)?", factor.symbol))


class Called(Expr):
    """A rule shows the `symbol`, or else the body in brackets. Arithmetic shows the body.

    With `stage`, the body is always at that stage of its arithmetic: √25, and never 5.
    """

    def __init__(self, symbol: str | Formula, body: Expr, stage: int | None = None) -> None:
        self.symbol, self.body, self.stage = symbol, body, stage
        self.dims, self.height = body.dims, body.height

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        return self.body.over(dims, at)

    def written(self, at: At | None = None, stage: int = 0, needs: int = SUM) -> Formula:
        if at is not None:
            return self.body.written(at, stage if self.stage is None else self.stage, needs)
        if not isinstance(self.symbol, str):
            return self.symbol
        return math(self.symbol) if self.symbol else self.body.written(needs=WHOLE)


class Either(Expr):
    """`then` where the condition is true, and `other` elsewhere. The rule shows only `then`."""

    def __init__(self, where: Expr, then: Expr, other: Expr) -> None:
        self.where, self.args = where, (then, other)
        self.dims = tuple(dict.fromkeys((*then.dims, *other.dims, *where.dims)))

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        holds, (then, other) = self.where.over(dims, at), self.args
        found = then.over(dims, at)
        return found if np.all(holds) else np.where(holds, found, other.over(dims, at))

    def written(self, at: At | None = None, stage: int = 0, needs: int = SUM) -> Formula:
        then, other = self.args
        return (then if at is None or self.where.cell(at) else other).written(at, stage, needs)

    def having(self, args: tuple[Expr, ...]) -> Expr:
        return Either(self.where, *args)


class Otherwise(Either):
    """Where the other formula is used, its rule comes before its arithmetic."""

    def written(self, at: At | None = None, stage: int = 0, needs: int = SUM) -> Formula:
        made = super().written(at, stage, needs)
        return made if at is None or self.where.cell(at) else chain(self.args[1].written(), made)


class Fold(Expr):
    """The sum, mean, product, min or max along one dimension, of the cells `where` is true."""

    def __init__(self, name: str, body: Expr, along: Dim, where: Expr | None = None) -> None:
        self.name, self.args, self.along, self.where = name, (body,), along, where
        every = dict.fromkeys((*(where.dims if where else ()), *body.dims))
        self.dims = tuple(sorted((d for d in every if d is not along), key=lambda d: d.vector))
        self.binds = _FOLDS[name].binds

    @cached_property
    def height(self) -> int:
        return self.args[0].height + 1

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        # In x / Σx the sum is the same at each place on the dimension that it runs along.
        inner = (*(Dim([""]) if dim is self.along else dim for dim in dims), self.along)
        at = {dim: n for dim, n in at.items() if dim is not self.along}
        cells = np.asarray(self.args[0].over(inner, at), dtype=float)
        kept = np.asarray(self.where.over(inner, at), dtype=bool) if self.where else np.True_
        shape = np.broadcast_shapes(cells.shape, kept.shape, (len(self.along),))
        how = _FOLDS[self.name]
        found = how.fold.reduce(np.broadcast_to(cells, shape), -1, where=kept, initial=how.start)
        if how.fold is np.add:
            found = snap(found, np.fmax.reduce(np.abs(cells), -1, initial=0))
        return found / self.count.over(dims, at) if self.name == "mean" else found

    @cached_property
    def count(self) -> Expr:
        """How many terms it has."""
        if self.where is None:
            return Known("n", float(len(self.along)))
        counted = Fold("sum", self.where, self.along)
        return Known("n", counted.value, *counted.dims)

    def _places(self, at: At) -> Ints:
        kept = self.where.over((self.along,), at) if self.where else True
        return np.flatnonzero(np.broadcast_to(kept, len(self.along)))

    def written(self, at: At | None = None, stage: int = 0, needs: int = SUM) -> Formula:
        if at is not None and stage < self.height and len(places := self._places(at)) == 1:
            return self.args[0].written({**at, self.along: int(places[0])}, stage, needs)
        return super().written(at, stage, needs)

    def spell(self, at: At | None, stage: int) -> Formula:
        how, body = _FOLDS[self.name], self.args[0]
        if at is None:
            return math(how.rule, body.written(needs=QUOTIENT))
        places, needs = self._places(at), PRODUCT if self.name == "product" else SUM
        terms = some(places, lambda n: body.written({**at, self.along: n}, stage, needs))
        if not terms:
            return formula(self.cell(at))
        return math(how.template, joined(how.between, terms), len(places))

    def having(self, args: tuple[Expr, ...]) -> Expr:
        return Fold(self.name, args[0], self.along, self.where)


class TotalBy(Fold):
    """For each cell of `dims`, Σ over its own items. `cells` has each item's, counted flat.

    It is `total` with a `where`, but takes one pass however many cells there are.
    """

    def __init__(self, body: Expr, cells: Known, *dims: Dim) -> None:
        shape = list(map(len, dims))
        self.cells, self.every = cells.array, np.arange(np.prod(shape, dtype=int)).reshape(shape)
        super().__init__("sum", body, cells.dims[0], same(cells, Known("", self.every, *dims)))

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        return self._sums.over(dims, at)

    def _places(self, at: At) -> Ints:
        return np.flatnonzero(self.cells == self.every[tuple(at[dim] for dim in self.dims)])

    @cached_property
    def _sums(self) -> Known:
        terms = self.args[0].filling((self.along,))
        sums: Any = np.bincount(self.cells, terms, self.every.size)
        if terms.min() < 0:
            sums = snap(sums, np.bincount(self.cells, np.abs(terms), self.every.size))
        return Known("", sums.reshape(self.every.shape), *self.dims)


class _Reduction(NamedTuple):
    fold: np.ufunc
    start: float
    rule: str
    between: str
    template: str = "#"
    binds: int = WHOLE


_FOLDS = {
    "sum": _Reduction(np.add, 0, "Σ#", " + ", binds=SUM),
    "mean": _Reduction(np.add, 0, "{Σ#}/n", " + ", "{#}/#", QUOTIENT),
    "product": _Reduction(np.multiply, 1, "Π#", "·", binds=PRODUCT),
    "min": _Reduction(np.fmin, np.inf, "min #", ", ", "min(#)"),
    "max": _Reduction(np.fmax, -np.inf, "max #", ", ", "max(#)"),
}


def some(places: Sequence[int] | Ints, term: Callable[[int], Formula]) -> list[Formula]:
    """The terms at these places. Of very many, only those at the ends are ever built."""
    if len(places) <= MOST_TERMS:
        return [term(int(place)) for place in places]
    return [*some(places[:3], term), Symbol("…"), term(int(places[-1]))]


def total(body: Expr, along: Dim, where: Expr | None = None) -> Expr:
    return Fold("sum", body, along, where)


def mean(body: Expr, along: Dim, where: Expr | None = None) -> Expr:
    return Fold("mean", body, along, where)


def product(body: Expr, along: Dim, where: Expr | None = None) -> Expr:
    return Fold("product", body, along, where)


def least(body: Expr, along: Dim, where: Expr | None = None) -> Expr:
    return Fold("min", body, along, where)


def greatest(body: Expr, along: Dim, where: Expr | None = None) -> Expr:
    return Fold("max", body, along, where)


def sqrt(x: Expr) -> Expr:
    return Op("sqrt", x)


def exp(x: Expr) -> Expr:
    return Op("exp", x)


def ln(x: Expr) -> Expr:
    return Op("ln", x)


def log2(x: Expr) -> Expr:
    return Op("log2", x)


def tanh(x: Expr) -> Expr:
    return Op("tanh", x)


def larger(a: Operand, b: Operand) -> Expr:
    return Op("max", a, b)


def smaller(a: Operand, b: Operand) -> Expr:
    return Op("min", a, b)


def same(a: Operand, b: Operand) -> Expr:
    """1 where they are equal, and 0 elsewhere. As a `where`, it is made only if it is needed."""
    return Op("same", a, b)


def difference(a: Expr, b: Known, scale: float = 0.0) -> Expr:
    """a − b, which is 0 where they are equal as `ties` has it. They have the same dimensions."""
    return a - Known(b.symbol, np.where(equal(a.value, b.array, scale), a.value, b.array), *b.dims)


def worked_out(expr: Expr, symbol: str = "") -> Known:
    """A part whose own arithmetic is not to be shown."""
    return Known(symbol, expr.value, *expr.dims)


def member_of(groups: ArrayLike, item: Dim, group: Dim) -> Known:
    """True where the item is in the group, for `where`. `groups` has each item's position."""
    return Known("", np.equal.outer(groups, range(len(group))), item, group)


PI = Known("π", np.pi, shown=lambda _: math("π"))
