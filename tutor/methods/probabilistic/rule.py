"""The two steps of Bayes' rule, which the methods here share: multiply, then divide."""

from typing import Any

from numpy.typing import ArrayLike

from tutor.working.expressions import At, Dim, Expr, Known
from tutor.working.formula import Formula, given, math
from tutor.working.mistakes import Mistake
from tutor.working.numbers import as_fraction, ends_within
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet


def as_stated(symbol: str, values: ArrayLike, *dims: Dim) -> Known:
    """Probabilities from the problem. In a product, a fraction such as 1/3 has brackets."""
    plain = Known(symbol, values, *dims, style="given")

    def shown(at: At) -> Formula:
        is_fraction = ends_within(value := plain.cell(at), 7) is None and as_fraction(value)
        return math("(#)" if is_fraction else "#", given(value))

    return Known(symbol, values, *dims, style="given", shown=shown)


def weighed(
    sheet: Sheet, symbol: str, prior: Known, likelihood: Expr, *mistakes: Mistake, **entry: Any
) -> Quantity:
    """Prior × likelihood. The `entry` has the options of `work`."""
    forgot = "That is the likelihood alone. Multiply by the prior too."
    known = [Mistake("prior left out", forgot, likelihood), *mistakes]
    return work(
        sheet, symbol, prior * likelihood, mistakes=known, stages=(0,), least=0, marks=2, **entry
    )


def normalised(
    sheet: Sheet, symbol: str, part: Expr, whole: Expr, *mistakes: Mistake, **entry: Any
) -> Quantity:
    """A posterior: one product's share of them all."""
    forgot = "That is still to be divided by the sum over all the cases."
    known = [Mistake("not normalised", forgot, part), *mistakes]
    return work(
        sheet, symbol, part / whole, mistakes=known, rivals=1, stages=(0,), least=0, **entry
    )
