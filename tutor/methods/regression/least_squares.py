"""The least-squares fit: of a line by deviations from the means, of anything by normal equations.

A row may have a weight K, by which its squared error is multiplied.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.method import Slip
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis, Number, Numbers
from tutor.working.expressions import Called, Expr, Known, mean, some, total
from tutor.working.formula import Formula, chain, formula, joined, math, result
from tutor.working.linear import eliminate, elimination, equations, rationals, solution
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import snap
from tutor.working.view import View

from .model import Model, Terms, with_sums

# Past this many unknowns, nobody would solve the equations by hand.
MOST_BY_HAND = 6


class Squares(NamedTuple):
    """What is to be fitted. Only a `final` fit's w and b are the problem's answer."""

    terms: Terms
    x: Known
    y: Known
    k: Known | None = None
    intercept: bool = True
    ridge: float = 0.0
    b_is_penalised: bool = False
    final: bool = True

    @property
    def unknowns(self) -> list[Formula]:
        weights = map(self.terms.weight, range(len(self.terms.parts)))
        return list(map(math, [*["b"] * self.intercept, *weights]))

    def filed(self, key: str) -> dict[str, Any]:
        ask = "the intercept b" if key == "b" else "the weights w"
        ask = "the slope w" if key == "w" and not self.terms.parts[1:] else ask
        return {"key": key, "answer": key * self.final, "ask": ask}

    def best(self) -> Floats | None:
        """b, if there is one, and then w; None if no single fit is best.

        The normal equations would lose twice as many digits as this does.
        """
        rows, free = np.vstack([self.x.array.T, self.y.array]), self.intercept
        k = None if self.k is None else self.k.array
        if self.b_is_penalised:
            rows, free = np.vstack([np.ones(rows.shape[1]), rows]), False
        if k is not None and not k.max() > 0:
            return None
        # Measured from a row of the data, a constant column is exactly 0.
        origin = rows[:, 0 if k is None else k.argmax()] * free
        rows = np.subtract(rows, origin[:, None], order="C")
        centre = np.average(rows, 1, k) * free
        rows -= centre[:, None]
        if k is not None:
            rows *= np.sqrt(k)
        if self.ridge:
            rows = np.hstack([rows, self.ridge**0.5 * np.eye(len(rows), len(rows) - 1)])
        sizes = np.sqrt(np.einsum("ij,ij->i", rows, rows))
        if not (sizes[:-1].all() and np.isfinite(sizes).all()):
            return None
        rows /= np.where(sizes, sizes, 1)[:, None]
        w, _, rank, _ = np.linalg.lstsq(rows[:-1].T, rows[-1], rcond=1e-9)
        w, centre = snap(w, 10) * sizes[-1] / sizes[:-1], centre + origin
        b = snap(centre[-1] - w @ centre[:-1], 10 * abs(w) @ abs(centre[:-1]))
        return None if rank < len(w) else np.append(b, w) if free else w


def by_deviations(squares: Squares, sheet: Sheet, line: int) -> Model:
    row, y, k = squares.y.dims[0], squares.y, squares.k
    x = Known("x", squares.x.array[:, 0], row)

    def weighted(term: Expr) -> Expr:
        return total(term if k is None else k * term, row)

    def mean_of(values: Known, symbol: str) -> Quantity:
        expr, name = mean(values, row), values.symbol
        words = "That is the plain mean. Each row counts by its weight K."
        mistakes = [] if k is None else [Mistake("mean not weighted", words, expr)]
        expr = expr if k is None else weighted(values) / total(k, row)
        entry: dict[str, Any] = {"key": f"mean {name}", "ask": f"the mean of {name}", "marks": 0.5}
        return work(sheet, symbol, expr, mistakes=mistakes, stages=[-1] if k else None, **entry)

    def sum_of(name: str, term: Expr, raw: Expr) -> Quantity:
        words = "That uses the values themselves. Subtract the means first."
        mistakes = [Mistake("means not subtracted", words, weighted(raw))]
        if k is not None:
            words = "Multiply each row's term by its weight K."
            mistakes.append(Mistake("sum not weighted", words, total(term, row)))
        entry: dict[str, Any] = {"key": f"s{name}", "ask": f"the sum S{name}", "stages": (-1,)}
        entry["generic"] = False
        return work(sheet, f"S_{{{name}}}", weighted(term), mistakes=mistakes, few=0, **entry)

    with sheet.step("The means" if k is None else "The weighted means", line=line):
        mean_x, mean_y = mean_of(x, "x̄"), mean_of(y, "ȳ")
    dx, dy = x - mean_x, y - mean_y
    with sheet.step("The deviations and their products", line=line + 1):
        sxy, sxx = sum_of("xy", dx * dy, x * y), sum_of("xx", dx**2, x**2)
        if mean_y.entry.idle and not sxy.entry.idle:
            # Any ȳ gives the same slope, so it seems unneeded. But the table uses it.
            sheet.show(lambda _: [lines(mean_y.why())])
        sheet.show(_deviations, squares, dx, dy, sxy, sxx)
    with sheet.step("The slope and the intercept", line=line + 2):
        words = "That divides by the squares of y's deviations. Use those of x."
        mistakes = [Mistake("x regressed on y", words, sxy / weighted(dy**2))]
        slope = sxy / (sxx + Known("λ", squares.ridge) if squares.ridge else sxx)
        w = _slope(squares, slope, mistakes, sheet)
        words = "That has the means the wrong way round. Start from the mean of y."
        mistakes = [Mistake("means swapped", words, mean_x - w * mean_y)]
        b = _intercept(squares, mean_y - w * mean_x, mistakes, sheet)
    return Model(squares.terms, w.array, b)


def _slope(
    squares: Squares, expr: Expr, mistakes: list[Mistake], sheet: Sheet, **how: Any
) -> Known:
    entry = squares.filed("w") | how
    entry |= {"predict": "What is the slope w?", "marks": 1.5}
    return work(sheet, "w", expr, dims=[squares.terms.dim], name="w", mistakes=mistakes, **entry)


def _intercept(squares: Squares, expr: Expr, mistakes: list[Mistake], sheet: Sheet) -> float:
    """These formulas hold the one slope, so a sum over the terms leaves a plain number."""
    term = squares.terms.dim
    mistakes = [mistake._replace(wrong=total(mistake.wrong, term)) for mistake in mistakes]
    rule, entry = chain(math("b"), expr.written()), squares.filed("b")
    return float(
        work(sheet, "b", total(expr, term), mistakes=mistakes, rule=rule, stages=(0,), **entry)
    )


def _deviations(
    view: View, squares: Squares, dx: Expr, dy: Expr, *sums: Quantity
) -> Iterator[Block]:
    k, letter = (1, "") if squares.k is None else (squares.k.array, "K")
    x, y = dx.value, dy.value
    lead = [field(math("K"), k)] if letter else [*squares.terms.fields(squares.x.array)]
    lead += [field(math("y"), squares.y.array)] * (not letter)
    lead += [field(math("x − x̄"), x), field(math("y − ȳ"), y)]
    summed = [(f"{letter}(x − x̄)(y − ȳ)", k * x * y), (f"{letter}(x − x̄)^2", k * x * x)]
    yield with_sums(view, dx.dims[0], lead, summed)
    if view.full:
        yield from (block for each in sums for block in each.lines(view))
    else:
        ends = zip(sums, summed)
        yield lines(*(chain(math(s.symbol), math(f"Σ{h}"), result(s.array)) for s, (h, _) in ends))


class Sums:
    """The different sums in XᵀX and Xᵀy. Each is at a pair of the columns 1, the terms and y."""

    def __init__(self, squares: Squares) -> None:
        self.squares, terms = squares, squares.terms
        self.first, last = int(not squares.intercept), len(terms.parts) + 1
        powers = [Counter[int](), *(Counter({n: p}) for n, p in terms.parts), Counter[int]()]
        found: dict[str, int] = {}
        self.pairs: list[tuple[int, int]] = []
        self.cells = np.zeros((last + 1, last + 1), dtype=np.intp)
        pairs = combinations_with_replacement(range(self.first, last), 2)
        for i, j in [*pairs, *((i, last) for i in range(self.first, last))]:
            factors = [terms.symbol(*part) for part in sorted((powers[i] + powers[j]).items())]
            factors = ["K"] * (squares.k is not None) + factors + ["y"] * (j == last)
            head = "".join(f"{{{factor}}}" for factor in factors)
            self.pairs += [(i, j)] * (head not in found)
            self.cells[i, j] = self.cells[j, i] = found.setdefault(head, len(found))
        self.heads = list(found)

    def symbol(self, n: int) -> str:
        return f"Σ{self.heads[n]}" if self.heads[n] else "n"

    def name(self, n: int) -> str:
        """In an answer file: x1x2, x^2y."""
        return self.heads[n].translate(str.maketrans("", "", "_{}")) or "n"

    def products(self, n: int) -> Floats:
        x, y, k = self.squares.x, self.squares.y.array, self.squares.k
        columns, (i, j) = [np.ones(len(y)), *x.array.T, y], self.pairs[n]
        return np.asarray(columns[i] * columns[j] * (1 if k is None else k.array))

    def why(self, n: int) -> Formula:
        terms = self.products(n)
        added = joined(" + ", some(range(len(terms)), lambda row: formula(terms[row])))
        return chain(math(self.symbol(n)), added, result(snap(terms.sum(), abs(terms).max())))


def summed(sums: Sums) -> Floats:
    x, y, k = sums.squares.x, sums.squares.y.array, sums.squares.k
    columns = np.column_stack([np.ones(len(y)), x.array, y])
    every = columns.T @ (columns if k is None else columns * k.array[:, None])
    sizes = np.sqrt(every.diagonal())
    return np.asarray(snap(every, np.outer(sizes, sizes))[tuple(np.transpose(sums.pairs))])


def _product_of_sums(sums: Sums) -> Floats:
    alone = np.concatenate([[1], sums.squares.x.array.sum(axis=0), [sums.squares.y.array.sum()]])
    return np.array(
        [alone[i] * alone[j] if i else s for (i, j), s in zip(sums.pairs, summed(sums))]
    )


PRODUCT_OF_SUMS = Slip(
    "product of sums",
    "That multiplies the sums, as in (Σx)² for Σx². Multiply in each row, and then add.",
    summed,
    _product_of_sums,
)


def by_equations(
    squares: Squares, best: Floats, sheet: Sheet, line: int, inverse: bool = False
) -> Model:
    """`best` is their solution, unless the sheet hands back other sums."""
    sums = Sums(squares)
    with sheet.step("The sums", line=line):
        entry = Numbers(
            key="sums",
            value=sheet.apply(summed, sums),
            axes=[Axis([sums.name(n) for n in range(len(sums.heads))])],
            asked=np.array(sums.heads) != "",
            ask="the sums in the normal equations",
            rule=say("Work out the product in each row, and add down the column."),
            why=sums.why,
            exact=True,
            marks=3,
        )
        values = sheet.record(entry)
        if len(squares.unknowns) <= 4:
            sheet.show(_products, sums)
        elif not entry.idle:
            sheet.show(_matrix, sums, values)
    cells = sums.cells[sums.first : -1, sums.first :]
    penalties = np.full(len(cells), squares.ridge)
    penalties[0] *= squares.b_is_penalised or not squares.intercept
    matrix, right = values[cells[:, :-1]] + np.diag(penalties), values[cells[:, -1]]
    if not np.array_equal(values, summed(sums)):
        best = np.linalg.pinv(np.nan_to_num(matrix)).dot(right)
    by_hand = _in_fractions(matrix, right, best)
    best = best if by_hand is None else by_hand

    def cell(i: int, j: int) -> Expr:
        made = Known(sums.symbol(cells[i, j]), values[cells[i, j]])
        return made + Known("λ", squares.ridge) if i == j and penalties[i] else made

    with sheet.step("The normal equations", line=line + 1):
        sheet.show(_equations, sums, penalties, matrix, right)
    with sheet.step("Solve them", line=line + 2):
        if squares.terms.parts[1:] or inverse:
            if by_hand is not None:
                sheet.show(_inverted if inverse else _eliminated, squares, matrix, right)
            return _solution(squares, best, sheet, not inverse or by_hand is None)
        if not squares.intercept:
            w = _slope(squares, cell(0, 1) / cell(0, 0), [], sheet)
            return Model(squares.terms, w.array, None)
        n, x, y, xx, xy = cell(0, 0), cell(0, 1), cell(0, 2), cell(1, 1), cell(1, 2)
        slope = (n * xy - x * y) / (n * xx - Called("(Σx)^2", x**2))
        w = _slope(squares, slope, [], sheet, value=best[1:], stages=(0, -1))
        return Model(squares.terms, w.array, _intercept(squares, (y - w * x) / n, [], sheet))


def _in_fractions(matrix: Floats, right: Floats, best: Floats) -> Floats | None:
    """The solution as it comes out on paper, unless awkward sums have cost it too many digits."""
    if len(right) > MOST_BY_HAND or not np.isfinite(best).all():
        return None
    found = solution(rationals(matrix), rationals(right))
    agrees = found is not None and np.allclose(found.astype(float), best, rtol=1e-8, atol=0)
    return np.asarray(found, dtype=float) if agrees else None


def _solution(squares: Squares, best: Floats, sheet: Sheet, listed: bool) -> Model:
    rule, terms = say("Solve the normal equations together."), squares.terms
    w, b = best[-len(terms.parts) :], None
    entry = Numbers(value=w, axes=[terms.dim.axis], rule=rule, marks=2, **squares.filed("w"))
    entry.why = lambda n: say("The normal equations give # = #.", math(terms.weight(n)), w[n])
    weights = sheet.record(entry)
    if squares.intercept:
        b = sheet.record(Number(value=float(best[0]), rule=rule, **squares.filed("b")))
    found = zip(squares.unknowns, [*[b] * squares.intercept, *weights])
    sheet.show(lambda _: [lines(*(chain(name, result(value)) for name, value in found))] * listed)
    return Model(terms, weights, b)


def _products(view: View, sums: Sums) -> Iterator[Block]:
    columns = [(head, sums.products(n)) for n, head in enumerate(sums.heads) if head]
    yield with_sums(view, sums.squares.y.dims[0], [], columns)


def _matrix(view: View, sums: Sums, values: Floats) -> Iterator[Block]:
    heads = list(map(math, ["1", *sums.squares.terms.symbols, "y"]))[sums.first :]
    cells = values[sums.cells[sums.first : -1, sums.first :]]
    words = "Each entry is the sum, over the data, of its row's term times its column's#."
    yield say(words, say(", times $K$") if sums.squares.k else "")
    fields = map(field, heads, cells.T)
    yield table(view, len(cells), field(math("Σ"), heads), *fields, uniform=True)


def _equations(
    view: View, sums: Sums, penalties: Floats, matrix: Floats, right: Floats
) -> Iterator[Block]:
    squares, unknowns = sums.squares, sums.squares.unknowns
    left = "X^T{K}" if squares.k else "X^T"
    gram = f"({left}{{X}} + λ{{I}})" if squares.ridge else f"{left}{{X}}"
    words = f"They are ${gram}θ = {left}{{y}}$, where $θ = (#)$ and each row of $X$ is $(#)$.#"
    row = list(map(math, [*["1"] * squares.intercept, *squares.terms.symbols]))
    free = say(" $I$ has a 0 for $b$, which is not penalised." * bool(penalties[0] < squares.ridge))
    if len(right) > 1:
        yield say(words, joined(", ", unknowns), joined(", ", row), free)
    if len(right) <= 3:
        cells = sums.cells[sums.first : -1, sums.first :].tolist()
        rows = []
        for i, (*before, last) in enumerate(cells):
            names = [sums.symbol(n) for n in before]
            names[i] = f"({names[i]} + λ)" if penalties[i] else names[i]
            terms = [math(f"#·{name}", unknown) for unknown, name in zip(unknowns, names)]
            rows.append(math(f"# = {sums.symbol(last)}", joined(" + ", terms)))
        yield lines(*rows)
    if len(right) <= MOST_BY_HAND:
        yield equations(rationals(matrix), rationals(right), unknowns)


def _eliminated(view: View, squares: Squares, matrix: Floats, right: Floats) -> Iterator[Block]:
    if view.full or (len(right) <= 3 and view.fits(len(squares.y.array))):
        yield from elimination(rationals(matrix), rationals(right), squares.unknowns)
    else:
        yield say("Elimination<<, which `--full` shows,>> gives:")


def _inverted(view: View, squares: Squares, matrix: Floats, right: Floats) -> Iterator[Block]:
    size, gram = len(right), "X^T{X} + λ{I}" if squares.ridge else "X^T{X}"
    *_, last = eliminate(rationals(matrix), rationals(np.eye(size)))
    inverse = last.rows[:, size:].astype(float)
    for name, cells in ((gram, matrix), (f"({gram})^{{−1}}", inverse)):
        fields = map(field, squares.unknowns, cells.T)
        yield table(view, size, field(math(name), squares.unknowns), *fields, uniform=True)
    rows = (joined(" + ", [math("#·#", *pair) for pair in zip(row, right)]) for row in inverse)
    worked = map(chain, squares.unknowns, rows, map(result, inverse @ right))
    yield lines(math("X^T{y} = #", right), math(f"θ = ({gram})^{{−1}}X^T{{y}}"), *worked)
