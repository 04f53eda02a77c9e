"""A least-squares line, worked from the deviations from the means."""

from collections.abc import Iterator

from tutor.working.blocks import Block, lines
from tutor.working.expressions import Expr, Known, mean, total
from tutor.working.formula import chain, math, result
from tutor.working.mistakes import Mistake
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field
from tutor.working.view import View

from .layouts import with_sums
from .least_squares import LeastSquares, work_intercept, work_slope
from .model import Model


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
