"""The similarity behind the cosine, correlation, Jaccard and Tanimoto distances."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor.toolkit.distances import define_similarity
from tutor.toolkit.metrics import Metric, similarity
from tutor.working.expressions import Expr, mean, same, total
from tutor.working.mistakes import Mistake
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet


def work_similarity(sheet: Sheet, metric: Metric, x: Expr, y: Expr, **entry: Any) -> Quantity:
    """Of the point x and y, which is one point or has a row for each. `entry` goes to `work`."""
    (feature,), rows = x.dims, y.dims[:-1]
    expr, stages, *_ = define_similarity(metric, x, y)
    values = similarity(metric, x.value[None], np.atleast_2d(y.value))
    both = "# and the query" if rows else "The two points"
    empty = same(total(abs(x), feature) + total(abs(y), feature), 0)
    return work(
        sheet,
        "sim",
        expr,
        value=values.reshape(y.value.shape[:-1]),
        unless=[Unless(empty, 1, f"{both} are both all 0, so by convention $sim = 1$.")],
        mistakes=lambda: _mistakes(metric, x, y),
        generic=False,
        stages=stages,
        marks=2,
        **entry,
    )


def _mistakes(metric: Metric, x: Expr, y: Expr) -> Iterator[Mistake]:
    (i,) = x.dims
    if metric.name == "cosine":
        words = "That divides by the squared lengths. Take the root of each first."
        wrong = total(x * y, i) / (total(x**2, i) * total(y**2, i))
        yield Mistake("lengths not rooted", words, wrong)
    elif metric.name == "correlation":
        words = "That is the cosine of the raw values. Subtract each point's own mean first."
        wrong = define_similarity(Metric("cosine"), x, y).expr
        yield Mistake("means not subtracted", words, wrong)
    elif metric.name == "jaccard":
        words = "That counts positions where both are 0 as matches. Jaccard leaves them out."
        yield Mistake("shared zeros counted", words, mean(same(x, y), i))
