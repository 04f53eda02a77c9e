"""The least-squares fit, and the two ways to work it by hand.

A line comes from the deviations from the means, and any fit from its normal equations XᵀXθ = Xᵀy.
A row may have a weight K, by which its squared error is multiplied.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.method import Slip
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis, Number, Numbers
from tutor.working.expressions import Called, Expr, Known, mean, total
from tutor.working.formula import Formula, chain, joined, math, result
from tutor.working.formula import total as written_sum
from tutor.working.linear import eliminate, elimination, equations, rationals, solution
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import snap
from tutor.working.view import View

from .model import FEW_TERMS, Model, Terms, with_sums

# Past this many unknowns, nobody would solve the equations by hand.
MOST_BY_HAND = 6
# Up to this many, the equations are also given in symbols, and their elimination is shown.
FEW_UNKNOWNS = 3


class LeastSquares(NamedTuple):
    """What is to be fitted. A local fit, which has weights `k`, is not the problem's answer."""

    terms: Terms
    x: Known
    y: Known
    k: Known | None = None
    intercept: bool = True
    ridge: float = 0.0
    b_is_penalised: bool = False

    @property
    def unknowns(self) -> list[Formula]:
        weights = [math(self.terms.weight(n)) for n in range(self.terms.count)]
        return [math("b"), *weights] if self.intercept else weights

    def entry(self, key: str) -> dict[str, Any]:
        """How w or b is asked for."""
        w = "the weights w" if self.terms.count > 1 else "the slope w"
        ask = w if key == "w" else "the intercept b"
        return {"key": key, "answer": key if self.k is None else "", "ask": ask}

    def solution(self) -> Floats | None:
        """The unknowns, or None if no single fit is best.

        The normal equations would lose twice as many digits as this does.
        """
        columns = np.vstack([self.x.array.T, self.y.array])
        k = None if self.k is None else self.k.array
        if k is not None and not k.max() > 0:
            return None
        if self.b_is_penalised:
            return _through_origin(np.vstack([np.ones(columns.shape[1]), columns]), k, self.ridge)
        if not self.intercept:
            return _through_origin(columns, k, self.ridge)
        # Measured from a row of the data, a constant column is exactly 0.
        origin = columns[:, 0 if k is None else k.argmax()]
        columns = np.subtract(columns, origin[:, None], order="C")
        means = np.average(columns, axis=1, weights=k)
        columns -= means[:, None]
        if (w := _through_origin(columns, k, self.ridge)) is None:
            return None
        *mean_x, mean_y = means + origin
        return np.append(snap(mean_y - w @ mean_x, 10 * abs(w) @ np.abs(mean_x)), w)


def _through_origin(columns: Floats, k: Floats | None, ridge: float) -> Floats | None:
    """The weights with no intercept. `columns` has each term's values, and then y's."""
    if k is not None:
        columns = columns * np.sqrt(k)
    if ridge:
        # The penalty is the error on one more row for each weight.
        columns = np.hstack([columns, ridge**0.5 * np.eye(len(columns), len(columns) - 1)])
    lengths = np.sqrt(np.einsum("ij,ij->i", columns, columns))
    if not (lengths[:-1].all() and np.isfinite(lengths).all()):
        return None
    # At length 1, the rank does not depend on the units.
    columns = columns / np.where(lengths, lengths, 1)[:, None]
    w, _, rank, _ = np.linalg.lstsq(columns[:-1].T, columns[-1], rcond=1e-9)
    return None if rank < len(w) else snap(w, 10) * lengths[-1] / lengths[:-1]


def work_slope(fit: LeastSquares, expr: Expr, sheet: Sheet, **options: Any) -> Quantity:
    options |= fit.entry("w") | {"predict": "What is the slope w?", "marks": 1.5}
    return work(sheet, "w", expr, dims=[fit.terms.dim], name="w", **options)


def work_intercept(
    fit: LeastSquares, expr: Expr, sheet: Sheet, mistakes: Sequence[Mistake] = ()
) -> float:
    """The formulas hold w, a list of one slope. A sum along that list leaves a plain number."""
    term, rule = fit.terms.dim, chain(math("b"), expr.written())
    wrong = [mistake._replace(wrong=total(mistake.wrong, term)) for mistake in mistakes]
    b = work(sheet, "b", total(expr, term), mistakes=wrong, rule=rule, stages=[0], **fit.entry("b"))
    return float(b)


def by_deviations(fit: LeastSquares, sheet: Sheet, line: int) -> Model:
    x, y = Known("x", fit.x.array[:, 0], *fit.y.dims), fit.y
    with sheet.step("The means" if fit.k is None else "The weighted means", line=line):
        mean_x, mean_y = _mean(fit, "x̄", x, sheet), _mean(fit, "ȳ", y, sheet)
    dx, dy = x - mean_x, y - mean_y
    with sheet.step("The deviations and their products", line=line + 1):
        sxy, sxx = _sum(fit, "xy", dx * dy, x * y, sheet), _sum(fit, "xx", dx**2, x**2, sheet)
        if mean_y.entry.idle and not sxy.entry.idle:
            # Any ȳ gives the same slope, so it seems unneeded. But the table uses it.
            sheet.show(lambda _: [lines(mean_y.why())])
        sheet.show(_table, fit, dx, dy, [sxy, sxx])
    with sheet.step("The slope and the intercept", line=line + 2):
        words = "That divides by the squares of y's deviations. Use those of x."
        wrong = Mistake("x regressed on y", words, sxy / _weighted_total(fit, dy**2))
        divisor = sxx + Known("λ", fit.ridge) if fit.ridge else sxx
        w = work_slope(fit, sxy / divisor, sheet, mistakes=[wrong])
        words = "That has the means the wrong way round. Start from the mean of y."
        wrong = Mistake("means swapped", words, mean_x - w * mean_y)
        b = work_intercept(fit, mean_y - w * mean_x, sheet, [wrong])
    return Model(fit.terms, w.array, b)


def _weighted_total(fit: LeastSquares, term: Expr) -> Expr:
    return total(term if fit.k is None else fit.k * term, fit.y.dims[0])


def _mean(fit: LeastSquares, symbol: str, values: Known, sheet: Sheet) -> Quantity:
    (row,), key, ask = values.dims, f"mean {values.symbol}", f"the mean of {values.symbol}"
    if fit.k is None:
        return work(sheet, symbol, mean(values, row), key=key, ask=ask, marks=0.5)
    words = "That is the plain mean. Each row counts by its weight K."
    wrong = Mistake("mean not weighted", words, mean(values, row))
    expr = total(fit.k * values, row) / total(fit.k, row)
    return work(sheet, symbol, expr, key=key, ask=ask, marks=0.5, mistakes=[wrong], stages=[-1])


def _sum(fit: LeastSquares, name: str, term: Expr, uncentred: Expr, sheet: Sheet) -> Quantity:
    words = "That uses the values themselves. Subtract the means first."
    mistakes = [Mistake("means not subtracted", words, _weighted_total(fit, uncentred))]
    if fit.k is not None:
        words = "Multiply each row's term by its weight K."
        mistakes.append(Mistake("sum not weighted", words, total(term, fit.y.dims[0])))
    return work(
        sheet,
        f"S_{{{name}}}",
        _weighted_total(fit, term),
        key=f"s{name}",
        ask=f"the sum S{name}",
        mistakes=mistakes,
        generic=False,
        stages=[-1],
        few=0,
    )


def _table(
    view: View, fit: LeastSquares, dx: Expr, dy: Expr, sums: list[Quantity]
) -> Iterator[Block]:
    summed = {"(x − x̄)(y − ȳ)": dx.value * dy.value, "(x − x̄)^2": dx.value**2}
    if fit.k is None:
        lead = [*fit.terms.fields(fit.x.array), field(math("y"), fit.y.array)]
    else:
        lead = [field(math("K"), fit.k.array)]
        summed = {f"K{head}": fit.k.array * cells for head, cells in summed.items()}
    lead += [field(math("x − x̄"), dx.value), field(math("y − ȳ"), dy.value)]
    yield with_sums(view, dx.dims[0], lead, summed)
    if view.full:
        yield from (block for each in sums for block in each.lines(view))
    else:
        ends = zip(sums, summed)
        yield lines(*(chain(math(s.symbol), math(f"Σ{head}"), result(s.array)) for s, head in ends))


class Sums:
    """The different sums in XᵀX and Xᵀy. Each is of the product of two `columns`.

    columns    1, the terms and y.
    heads      What each sum adds up, as a `math` template. For the count n, nothing.
    pairs      Each sum's two columns.
    places     Which sum stands in each cell of XᵀX, with Xᵀy as a last column.
    penalties  What ridge adds to the diagonal.
    """

    def __init__(self, fit: LeastSquares) -> None:
        self.fit = fit
        self.columns = np.column_stack([np.ones(len(fit.y.array)), fit.x.array, fit.y.array])
        first, last = 0 if fit.intercept else 1, fit.terms.count + 1
        unknowns = range(first, last)
        numbers: dict[str, int] = {}
        self.pairs: list[tuple[int, int]] = []
        places = np.zeros((last + 1, last + 1), dtype=np.intp)
        for i, j in [*combinations_with_replacement(unknowns, 2), *((i, last) for i in unknowns)]:
            if (head := self._head(i, j)) not in numbers:
                numbers[head] = len(numbers)
                self.pairs.append((i, j))
            places[i, j] = places[j, i] = numbers[head]
        self.heads, self.places = list(numbers), places[first:last, first:]
        self.penalties = np.full(len(unknowns), fit.ridge)
        if fit.intercept and not fit.b_is_penalised:
            self.penalties[0] = 0

    def _head(self, *columns: int) -> str:
        """Powers of one feature are joined, since x·x² and 1·x³ are one sum."""
        terms, powers = self.fit.terms, Counter[int]()
        for feature, power in (terms.powers[n - 1] for n in columns if 0 < n <= terms.count):
            powers[feature] += power
        factors = [] if self.fit.k is None else ["K"]
        factors += [terms.symbol(feature, power) for feature, power in sorted(powers.items())]
        factors += ["y" for n in columns if n > terms.count]
        return "".join(f"{{{factor}}}" for factor in factors)

    def symbol(self, n: int) -> str:
        return f"Σ{self.heads[n]}" if self.heads[n] else "n"

    def name(self, n: int) -> str:
        """In an answer file: x1x2, x^2y."""
        return self.heads[n].translate(str.maketrans("", "", "_{}")) or "n"

    def products(self, n: int) -> Floats:
        products: Floats = self.columns[:, self.pairs[n]].prod(axis=1)
        return products if self.fit.k is None else products * self.fit.k.array

    def why(self, n: int) -> Formula:
        products = self.products(n)
        found = snap(products.sum(), abs(products).max())
        return chain(math(self.symbol(n)), written_sum(products), result(found))

    def values(self) -> Floats:
        columns, k = self.columns, self.fit.k
        every = columns.T @ (columns if k is None else columns * k.array[:, None])
        lengths = np.sqrt(every.diagonal())
        return np.asarray(snap(every, np.outer(lengths, lengths))[tuple(np.transpose(self.pairs))])


def _product_of_sums(sums: Sums) -> Floats:
    alone, right = sums.columns.sum(axis=0), sums.values()
    return np.array([alone[i] * alone[j] if i else right[n] for n, (i, j) in enumerate(sums.pairs)])


PRODUCT_OF_SUMS = Slip(
    "product of sums",
    "That multiplies the sums, as in (Σx)² for Σx². Multiply in each row, and then add.",
    Sums.values,
    _product_of_sums,
)


def by_equations(
    fit: LeastSquares, best: Floats, sheet: Sheet, line: int, by_inverse: bool = False
) -> Model:
    """`best` is their solution, unless the sheet hands back other sums."""
    sums = Sums(fit)
    with sheet.step("The sums", line=line):
        values = _record_sums(sums, sheet)
    matrix = values[sums.places[:, :-1]] + np.diag(sums.penalties)
    right = values[sums.places[:, -1]]
    if not np.array_equal(values, sums.values()):
        best = np.linalg.pinv(np.nan_to_num(matrix)).dot(right)
    by_hand = _in_fractions(matrix, right, best)
    best = best if by_hand is None else by_hand
    with sheet.step("The normal equations", line=line + 1):
        sheet.show(_equations, sums, matrix, right)
    with sheet.step("Solve them", line=line + 2):
        if fit.terms.count == 1 and not by_inverse:
            return _line_by_formula(sums, values, best, sheet)
        model = _record_solution(fit, best, sheet)
        if by_hand is None:
            sheet.show(_solution, fit, model)
        elif by_inverse:
            sheet.show(_inverted, fit, matrix, right)
        else:
            sheet.show(_eliminated, fit, matrix, right)
            sheet.show(_solution, fit, model)
        return model


def _record_sums(sums: Sums, sheet: Sheet) -> Floats:
    entry = Numbers(
        key="sums",
        value=sheet.apply(Sums.values, sums),
        axes=[Axis([sums.name(n) for n in range(len(sums.heads))])],
        asked=np.array(sums.heads) != "",
        ask="the sums in the normal equations",
        rule=say("Work out the product in each row, and add down the column."),
        why=sums.why,
        exact=True,
        marks=3,
    )
    values = sheet.record(entry)
    if len(sums.places) <= FEW_TERMS:
        sheet.show(_products, sums)
    elif not entry.idle:
        sheet.show(_matrix, sums, values)
    return values


def _in_fractions(matrix: Floats, right: Floats, best: Floats) -> Floats | None:
    """The solution as it comes out on paper, unless awkward sums have cost it too many digits."""
    if len(right) > MOST_BY_HAND or not np.isfinite(best).all():
        return None
    found = solution(rationals(matrix), rationals(right))
    agrees = found is not None and np.allclose(found.astype(float), best, rtol=1e-8, atol=0)
    return np.asarray(found, dtype=float) if agrees else None


def _line_by_formula(sums: Sums, values: Floats, best: Floats, sheet: Sheet) -> Model:
    fit = sums.fit

    def cell(i: int, j: int) -> Expr:
        found = Known(sums.symbol(sums.places[i, j]), values[sums.places[i, j]])
        return found + Known("λ", fit.ridge) if i == j and sums.penalties[i] else found

    if not fit.intercept:
        return Model(fit.terms, work_slope(fit, cell(0, 1) / cell(0, 0), sheet).array, None)
    n, x, y, xx, xy = cell(0, 0), cell(0, 1), cell(0, 2), cell(1, 1), cell(1, 2)
    slope = (n * xy - x * y) / (n * xx - Called("(Σx)^2", x**2))
    w = work_slope(fit, slope, sheet, value=best[1:], stages=[0, -1])
    return Model(fit.terms, w.array, work_intercept(fit, (y - w * x) / n, sheet))


def _record_solution(fit: LeastSquares, best: Floats, sheet: Sheet) -> Model:
    rule, terms = say("Solve the normal equations together."), fit.terms
    w, b = best[-terms.count :], None
    entry = Numbers(value=w, axes=[terms.dim.axis], rule=rule, marks=2, **fit.entry("w"))
    entry.why = lambda n: say("The normal equations give # = #.", math(terms.weight(n)), w[n])
    weights = sheet.record(entry)
    if fit.intercept:
        b = sheet.record(Number(value=float(best[0]), rule=rule, **fit.entry("b")))
    return Model(terms, weights, b)


def _products(view: View, sums: Sums) -> Iterator[Block]:
    columns = {head: sums.products(n) for n, head in enumerate(sums.heads) if head}
    yield with_sums(view, sums.fit.y.dims[0], [], columns)


def _row_of_x(fit: LeastSquares) -> list[Formula]:
    terms = list(map(math, fit.terms.symbols))
    return [math("1"), *terms] if fit.intercept else terms


def _matrix(view: View, sums: Sums, values: Floats) -> Iterator[Block]:
    heads, cells = [*_row_of_x(sums.fit), math("y")], values[sums.places]
    words = "Each entry is the sum, over the data, of its row's term times its column's#."
    yield say(words, say(", times $K$") if sums.fit.k else "")
    fields = map(field, heads, cells.T)
    yield table(view, len(cells), field(math("Σ"), heads), *fields, uniform=True)


def _equations(view: View, sums: Sums, matrix: Floats, right: Floats) -> Iterator[Block]:
    fit, unknowns = sums.fit, sums.fit.unknowns
    if len(unknowns) > 1:
        left = "X^T{K}" if fit.k else "X^T"
        gram = f"({left}{{X}} + λ{{I}})" if fit.ridge else f"{left}{{X}}"
        words = f"They are ${gram}θ = {left}{{y}}$, where $θ = (#)$ and each row of $X$ is $(#)$."
        if sums.penalties[0] < fit.ridge:
            words += " $I$ has a 0 for $b$, which is not penalised."
        yield say(words, joined(", ", unknowns), joined(", ", _row_of_x(fit)))
    if len(unknowns) <= FEW_UNKNOWNS:
        yield lines(*(_in_symbols(sums, row) for row in range(len(unknowns))))
    if len(unknowns) <= MOST_BY_HAND:
        yield equations(rationals(matrix), rationals(right), unknowns)


def _in_symbols(sums: Sums, row: int) -> Formula:
    """b·n + w·Σx = Σy"""
    *factors, right = map(sums.symbol, sums.places[row])
    if sums.penalties[row]:
        factors[row] = f"({factors[row]} + λ)"
    terms = [math(f"#·{factor}", unknown) for unknown, factor in zip(sums.fit.unknowns, factors)]
    return math(f"# = {right}", joined(" + ", terms))


def _eliminated(view: View, fit: LeastSquares, matrix: Floats, right: Floats) -> Iterator[Block]:
    if view.full or (len(right) <= FEW_UNKNOWNS and view.fits(len(fit.y.array))):
        yield from elimination(rationals(matrix), rationals(right), fit.unknowns)
    else:
        yield say("Elimination<<, which `--full` shows,>> gives:")


def _solution(view: View, fit: LeastSquares, model: Model) -> Iterator[Block]:
    values = model.w if model.b is None else np.append(model.b, model.w)
    yield lines(*map(chain, fit.unknowns, map(result, values)))


def _inverted(view: View, fit: LeastSquares, matrix: Floats, right: Floats) -> Iterator[Block]:
    size, gram = len(right), "X^T{X} + λ{I}" if fit.ridge else "X^T{X}"
    *_, last = eliminate(rationals(matrix), rationals(np.eye(size)))
    inverse = last.rows[:, size:].astype(float)
    for name, cells in ((gram, matrix), (f"({gram})^{{−1}}", inverse)):
        fields = map(field, fit.unknowns, cells.T)
        yield table(view, size, field(math(name), fit.unknowns), *fields, uniform=True)
    rows = (joined(" + ", [math("#·#", *pair) for pair in zip(row, right)]) for row in inverse)
    worked = map(chain, fit.unknowns, rows, map(result, inverse @ right))
    yield lines(math("X^T{y} = #", right), math(f"θ = ({gram})^{{−1}}X^T{{y}}"), *worked)
