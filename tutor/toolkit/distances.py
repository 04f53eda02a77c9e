"""Each metric as an expression, which gives its rule, its arithmetic and its table of terms.

The values come from the kernels in `metrics`, which are quick on large tables.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.expressions import (
    Called,
    Dim,
    Either,
    Expr,
    Known,
    greatest,
    larger,
    mean,
    sqrt,
    worked_out,
)
from tutor.working.expressions import total as summed
from tutor.working.formula import Formula, chain, joined, math, result, total

from .metrics import LENGTHS, Metric, measure

TITLES = {
    "euclidean": "Euclidean distance",
    "squared-euclidean": "squared Euclidean distance",
    "manhattan": "Manhattan distance",
    "minkowski": "Minkowski distance",
    "chebyshev": "Chebyshev distance",
    "hamming": "Hamming distance",
    "cosine": "cosine distance",
    "correlation": "correlation distance",
    "jaccard": "Jaccard distance",
    "tanimoto": "Tanimoto distance",
    "mahalanobis": "Mahalanobis distance",
    "matching": "matching similarity",
}
SIMILARITIES = {
    "cosine": "cosine similarity",
    "correlation": "correlation",
    "jaccard": "Jaccard similarity",
    "tanimoto": "Tanimoto similarity",
}


class Definition(NamedTuple):
    """A formula, and the `stages` of its arithmetic that are worth showing.

    Its table has a row for each feature. The columns are `terms`, then `sums`, which are added up.
    """

    expr: Expr
    stages: Sequence[int]
    terms: Sequence[Expr] = ()
    sums: Sequence[Expr] = ()


def define(metric: Metric, x: Expr, y: Expr) -> Definition:
    """Between two points, whose one dimension is the features."""
    (i,), gap = x.dims, x - y
    if metric.words:
        numeric = Known("", ~np.isin(range(len(i)), metric.words), i)
        gap = Either(numeric, gap, Known("", gap.value != 0, i))
    if _on_a_line(metric, len(i)):
        return Definition(summed(abs(gap), i), [0], [gap, abs(gap)])
    match metric.name:
        case "euclidean":
            return Definition(sqrt(summed(gap**2, i)), [0, 1, 2], [gap], [gap**2])
        case "squared-euclidean":
            return Definition(summed(gap**2, i), [0, 1], [gap], [gap**2])
        case "manhattan":
            return Definition(summed(abs(gap), i), [0, 1], [gap], [abs(gap)])
        case "chebyshev":
            return Definition(greatest(abs(gap), i), [0, 1], [gap, abs(gap)])
        case "minkowski":
            p = Known("p", metric.p)
            powers = abs(gap) ** p
            root = summed(powers, i) ** Called("1/p", 1 / p, stage=0)
            if not np.isfinite(powers.value.sum()):
                return Definition(root, [0], [abs(gap)])
            column = Called(math("#^#", abs(gap).written(), metric.p), powers)
            return Definition(root, [0, 2, 3], [abs(gap)], [column])
        case "hamming":
            differ = Known("Differ", gap.value != 0, i)
            count = Called('"the number of positions that differ"', summed(differ, i))
            return Definition(count, [0], sums=[differ])
        case "mahalanobis":
            assert metric.covariance is not None
            solved = Known("", np.linalg.solve(metric.covariance, gap.value), i)
            product = Called("Product", worked_out(gap) * solved)
            square = Called("(x − y)^T S^{−1} (x − y)", summed(product, i))
            column = Called(math("S^{−1}(#)", gap.written()), solved)
            return Definition(sqrt(square), [0, 2], [gap, column], [product])
        case "matching":
            weights = np.ones(len(i)) if metric.weights is None else metric.weights
            weight, match = Known("Weight", weights, i), Known("Match", x.value == y.value, i)
            product = Called("Product", weight * match)
            matched = Called('Σ "weight"·"match"', summed(product, i))
            share = matched / Known('"number of features"', len(i))
            return Definition(share, [0, 2], [weight, match], [product])
    alike = define_similarity(metric, x, y)
    stages = [*alike.stages, alike.expr.height] if alike.stages else []
    return alike._replace(expr=1 - alike.expr, stages=stages)


def define_similarity(metric: Metric, x: Expr, y: Expr) -> Definition:
    """For the metrics that are 1 − similarity. `y` may have a dimension of rows too."""
    (i,) = x.dims
    if metric.name == "correlation":
        u, v = (Called(name, worked_out(p - mean(p, i))) for name, p in zip("uv", (x, y)))
        cosine = _cosine(u, v, "u", "v")
        said = math('#", where u and v are x and y less their own means"', cosine.expr.written())
        return cosine._replace(expr=Called(said, cosine.expr), terms=[u, v])
    if metric.name == "cosine":
        return _cosine(x, y, "x", "y")
    # Two points that are all 0 have no arithmetic: they count as alike.
    stages = [2, 3] if x.value.any() or y.value.any() else []
    if metric.name == "jaccard":
        both, either = Called('"In both"', x * y), Called('"In either"', larger(x, y))
        shared = Called('"1s in both"', summed(both, i))
        present = Called('"1s in either"', summed(either, i))
        return Definition(shared / present, stages[:1], sums=[both, either])
    sums = x * y, x**2, y**2
    xy, xx, yy = (Called(name, summed(term, i)) for name, term in zip(("x·y", "x·x", "y·y"), sums))
    return Definition(xy / (xx + yy - xy), stages, sums=sums)


def _cosine(x: Expr, y: Expr, x_is: str, y_is: str) -> Definition:
    (i,), sums = x.dims, (x * y, x**2, y**2)
    xy, xx, yy = (summed(term, i) for term in sums)
    lengths = Called(f"‖{x_is}‖", sqrt(xx), stage=2) * Called(f"‖{y_is}‖", sqrt(yy), stage=2)
    return Definition(Called(f"{x_is}·{y_is}", xy) / lengths, [0, 2], sums=sums)


def _on_a_line(metric: Metric, features: int) -> bool:
    """Whether the formula comes down to |x − y|."""
    return features == 1 and metric.name in LENGTHS


def in_the_plane(metric: Metric, features: int) -> bool:
    """Whether the formula is written for (x₁, y₁) and (x₂, y₂)."""
    planar = ("euclidean", "squared-euclidean", "manhattan", "chebyshev")
    return features == 2 and metric.name in planar


def rule(metric: Metric, features: int) -> Formula:
    """The formula in symbols. It is the same for three features or more, or with words in it."""
    return _rule(metric.name, 3 if metric.words else min(features, 3), metric.numbered)


@cache
def _rule(name: str, features: int, numbered: bool) -> Formula:
    metric, i = Metric(name, covariance=np.eye(features)), Dim([""] * features)
    # If the features are called x1 and x2, then x₁ and x₂ cannot stand for two points.
    plane = (("x_1", "x_2"), ("y_1", "y_2")) if numbered else (("x_2", "y_2"), ("x_1", "y_1"))
    letters = plane if features == 2 else (("x",), ("y",))

    def point(symbol: str, each: Sequence[str]) -> Known:
        return Known(symbol, np.ones(features), i, shown=lambda at: math(each[at[i]]))

    expr = define(metric, *map(point, ("x_i", "y_i"), letters)).expr
    # The terms of a short formula are written out.
    is_short = in_the_plane(metric, features) or _on_a_line(metric, features)
    return chain(_letter(metric), expr.written({} if is_short else None))


def worked(metric: Metric, x: Floats, y: Floats, *between: Any) -> Formula:
    """d(A, B) = √((170 − 167)² + (57 − 51)²) = √(9 + 36) = √45 = 6.71"""
    value = measure(metric, x[None], y[None])[0, 0]
    name = math("#(#)", _letter(metric), joined(", ", between)) if between else _letter(metric)
    return chain(name, *links(metric, x, y), result(value))


def links(metric: Metric, x: Floats, y: Floats) -> list[Formula]:
    """The stages between the formula and the value."""
    i = Dim([""] * len(x))
    expr, stages, *_ = define(metric, Known("x", x, i), Known("y", y, i))
    return [expr.written({}, stage) for stage in stages]


def _letter(metric: Metric) -> Formula:
    return math("sim" if metric.similarity else "d")


def squared_gaps(x: Iterable[Any], y: Iterable[Any], bracketed: bool = False) -> Formula:
    """(1 − 2)² + (1 − 3)²"""
    terms = [math("(# − #)^2", a, b) for a, b in zip(x, y)]
    return math("(#)", total(terms)) if bracketed and len(terms) > 1 else total(terms)


def dot(x: Any, y: Any) -> Formula:
    """2·2 + 1·(−1)"""
    return total([math("(#)·#" if a < 0 else "#·#", a, b) for a, b in zip(x, y)])
