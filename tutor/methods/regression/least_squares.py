"""The least-squares fit. A row may have a weight K, by which its squared error is multiplied.

`deviations` and `normal_equations` are the two ways to work it by hand.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.expressions import Expr, Known, total
from tutor.working.formula import Formula, chain, math
from tutor.working.mistakes import Mistake
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.ties import snap

from .model import Terms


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
