"""Linear systems of hand size, solved in fractions and written out as on paper."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .blocks import Block, Column, Lines, Table
from .expressions import Dim, Known
from .formula import Formula, chain, exact, formula, linear, math, point, result
from .numbers import as_fraction, ends_within
from .prose import say

Fractions: TypeAlias = NDArray[np.object_]
# A fraction with a larger denominator is no help to a reader.
TIDY = 1_000
# About how many characters of equation fit on a line.
WIDEST = 70


def rational(value: Any) -> Fraction:
    """The number as it would be written: 0.1 is 1/10, and 0.333… is 1/3."""
    if isinstance(value, Fraction):
        return value
    value = float(value)
    simple = None if value.is_integer() else as_fraction(value)
    return Fraction(repr(value)) if simple is None else simple


def rationals(values: ArrayLike) -> Fractions:
    return np.asarray(np.frompyfunc(rational, 1, 1)(values), dtype=object)


def is_tidy(value: Any) -> bool:
    fraction = as_fraction(float(value))
    return fraction is not None and fraction.denominator <= TIDY


def neat(value: Any, figures: int = 3) -> Formula:
    """A number or point to calculate with: a short decimal, a tidy fraction, or else rounded."""
    if np.ndim(value) and not _as_fractions(value):
        return point([neat(item, figures) for item in value])
    return formula(np.asarray(value, float), "exact" if _as_fractions(np.ravel(value)) else figures)


def unabridged(value: Any) -> Formula:
    """As `neat`, but a decimal that ends is written to its end: 51.50012 is not 51.50."""
    return neat(value, _figures_to_the_end(value))


def _figures_to_the_end(values: Any) -> int:
    ends = all(ends_within(float(x), 8) is not None for x in np.ravel(values))
    return 14 if ends else 3


def in_fractions(symbol: str, values: Any, *dims: Dim) -> Known:
    """Numbers for an expression, which its arithmetic shows as tidy fractions where they are."""
    plain = Known(symbol, values, *dims)
    return Known(symbol, values, *dims, shown=lambda at: neat(plain.cell(at)))


def _as_fractions(values: Any) -> bool:
    """Whether one of these has no short decimal, and all are tidy fractions."""
    return any(ends_within(float(x), 4) is None for x in values) and all(map(is_tidy, values))


def both_ways(value: Any, figures: int = 0) -> list[Formula]:
    """The links that end a chain: −13/4 = −3.25. It is a result, unless it needs more `figures`."""
    helps = all(is_tidy(x) and not _is_decimal(x) for x in np.ravel(value))
    return [exact(value)] * helps + [formula(value, figures) if figures else neat_result(value)]


def _is_decimal(value: float) -> bool:
    """6.67 is no plainer as 667/100."""
    bottom = rational(value).denominator
    return bottom > 20 and TIDY % bottom == 0


def neat_result(value: Any) -> Formula:
    """A short decimal is left whole, so that 0.125 does not read as 0.13."""
    return result(float(value)) if ends_within(float(value), 4) is None else formula(float(value))


def combination(terms: Sequence[tuple[Any, Any]], times: str = "", figures: int = 3) -> Formula:
    """2x − (1/3)y + 3, as `formula.linear` makes it, but with tidy fractions kept."""
    factors = [float(factor) for factor, _ in terms]
    pairs = zip(factors, (term for _, term in terms))
    return linear(pairs, "exact" if _as_fractions(factors) else figures, times)


class Stage(NamedTuple):
    """The rows, with their right-hand sides, once a column has been cleared."""

    column: int
    swapped: int
    pivot: Fraction
    factors: Fractions
    rows: Fractions


def eliminate(matrix: Fractions, right: Fractions) -> Iterator[Stage]:
    """Gauss–Jordan elimination. It stops early if the matrix is singular."""
    rows = np.column_stack([matrix, right])
    for n in range(len(rows)):
        swapped = next((row for row in range(n, len(rows)) if rows[row, n]), None)
        if swapped is None:
            return
        order = np.arange(len(rows))
        order[[n, swapped]] = swapped, n
        rows = rows[order]
        pivot, factors = rows[n, n], rows[:, n].copy()
        rows[n], factors[n] = rows[n] / pivot, 0
        left = rows - np.outer(factors, rows[n])
        # Irrational numbers are rounded, which leaves 1e−17 where paper has 0.
        rows = left * (np.abs(left) * 10**14 > np.abs(rows))
        yield Stage(n, swapped, pivot, factors, rows)


def solution(matrix: Fractions, right: Fractions) -> Fractions | None:
    """The only solution, if there is just one."""
    stages = list(eliminate(matrix, right))
    return stages[-1].rows[:, -1] if len(stages) == len(matrix) else None


def equations(matrix: Fractions, right: Fractions, unknowns: Sequence[Formula]) -> Lines:
    """6α₁ + 4α₂ = −1, a row each, with each unknown in a column of its own if there is room."""
    sizes, figures = np.abs(matrix.astype(float)).max(axis=0), _figures_to_the_end(matrix)
    if sum(len(f"{size:,.4f}".rstrip("0")) + 7 for size in sizes) > WIDEST:
        sides = [[combination(list(zip(row, unknowns)), "", figures)] for row in matrix]
    else:
        sides = [list(_terms(row, unknowns, figures)) for row in matrix]
    rows = [(*side, math("= #", unabridged(value))) for side, value in zip(sides, right)]
    return Lines(rows, system=True)


def _terms(row: Fractions, unknowns: Sequence[Formula], figures: int) -> Iterator[Formula]:
    for n, (factor, unknown) in enumerate(zip(row, unknowns)):
        if not factor:
            yield math("#", "")
        elif row[:n].any():
            term = combination([(abs(factor), unknown)], "", figures)
            yield math("− #" if factor < 0 else "+ #", term)
        else:
            yield combination([(factor, unknown)], "", figures)


def elimination(
    matrix: Fractions, right: Fractions, unknowns: Sequence[Formula]
) -> Iterator[Block]:
    """A table for each unknown, with the operation that made each row."""
    columns = [Column(), *map(Column, unknowns), Column("Right side")]
    for stage in eliminate(matrix, right):
        n, name = stage.column, _row_name(stage.column)
        swap = say("Swap # and #. ", name, _row_name(stage.swapped)) if stage.swapped != n else ""
        yield say("#Scale #, then use it to clear # from the other rows.", swap, name, unknowns[n])
        rows = [[_operation(stage, at), *map(_cell, row)] for at, row in enumerate(stage.rows)]
        yield Table(columns, rows)


def _row_name(row: int) -> Formula:
    return math("R_#", row + 1)


def _cell(value: Fraction) -> Formula:
    return chain(exact(float(value))) if is_tidy(value) else formula(float(value))


def _operation(stage: Stage, row: int) -> Formula:
    name = _row_name(row)
    if row == stage.column and stage.pivot != 1:
        bracketed = stage.pivot < 0 or (stage.pivot % 1 and is_tidy(stage.pivot))
        return math("# ← # ÷ (#)" if bracketed else "# ← # ÷ #", name, name, _cell(stage.pivot))
    if not stage.factors[row]:
        return name
    factor = float(stage.factors[row])
    terms = [(1, name), (-factor, _row_name(stage.column))]
    return math("# ← #", name, linear(terms, "exact" if is_tidy(factor) else "operand"))
