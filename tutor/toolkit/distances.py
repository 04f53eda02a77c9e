"""Each metric's formula, and the same with two points' numbers put in."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.formula import Formula, chain, joined, math, mean_of, result, total

from .metrics import Metric, centred, gaps, measure, similarity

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
_SIMILARITY_RULES = {
    "cosine": "{x·y}/{‖x‖·‖y‖}",
    "correlation": '{u·v}/{‖u‖·‖v‖}", where u and v are x and y less their own means"',
    "jaccard": '{"1s in both"}/{"1s in either"}',
    "tanimoto": "{x·y}/{x·x + y·y − x·y}",
}
_RULES = {
    "euclidean": "√{Σ(x_i − y_i)^2}",
    "squared-euclidean": "Σ(x_i − y_i)^2",
    "manhattan": "Σ|x_i − y_i|",
    "minkowski": "(Σ|x_i − y_i|^p)^{1/p}",
    "chebyshev": "max |x_i − y_i|",
    "hamming": '"the number of positions that differ"',
    **{name: f"1 − {rule}" for name, rule in _SIMILARITY_RULES.items()},
    "mahalanobis": "√{(x − y)^T S^{−1} (x − y)}",
    "matching": '{Σ "weight"·"match"}/{"number of features"}',
}
_IN_THE_PLANE = {
    "euclidean": "√{(x_2 − x_1)^2 + (y_2 − y_1)^2}",
    "squared-euclidean": "(x_2 − x_1)^2 + (y_2 − y_1)^2",
    "manhattan": "|x_2 − x_1| + |y_2 − y_1|",
    "chebyshev": "max(|x_2 − x_1|, |y_2 − y_1|)",
}


def letter(metric: Metric) -> Formula:
    return math("sim" if metric.similarity else "d")


def in_the_plane(metric: Metric, features: int) -> bool:
    """Whether the formula is written for (x₁, y₁) and (x₂, y₂)."""
    return features == 2 and metric.name in _IN_THE_PLANE


def rule(metric: Metric, features: int) -> Formula:
    template = (_IN_THE_PLANE if in_the_plane(metric, features) else _RULES)[metric.name]
    if in_the_plane(metric, features) and metric.numbered:
        # Under columns x1 and x2, x₁ and x₂ cannot be two points.
        template = template.replace("x_2 − x_1", "x_1 − y_1").replace("y_2 − y_1", "x_2 − y_2")
    if _is_a_gap(metric, features):
        template = "|x − y|"
    return chain(letter(metric), math(template))


def similarity_rule(metric: Metric) -> Formula:
    return chain(math("sim"), math(_SIMILARITY_RULES[metric.name]))


def worked(metric: Metric, x: Floats, y: Floats, *between: Any) -> Formula:
    """d(A, B) = √((170 − 167)² + (57 − 51)²) = √(9 + 36) = √45 = 6.71"""
    value = measure(metric, x[None], y[None])[0, 0]
    name = math("#(#)", letter(metric), joined(", ", between)) if between else letter(metric)
    return chain(name, *links(metric, x, y), result(value))


def links(metric: Metric, x: Floats, y: Floats) -> list[Formula]:
    """The stages between the formula and the value."""
    gap = np.abs(gaps(x, y))
    squares = squared_gaps(x, y)
    sizes = [math("|# − #|", a, b) for a, b in zip(x, y)]
    if _is_a_gap(metric, len(x)):
        return sizes
    match metric.name:
        case "euclidean":
            return [math("√#", inside) for inside in (squares, total(gap**2), gap @ gap)]
        case "squared-euclidean":
            return [squares, total(gap**2)]
        case "manhattan":
            return [total(sizes), total(gap)]
        case "chebyshev":
            return [math("max(#)", joined(", ", terms)) for terms in (sizes, gap)]
        case "minkowski":
            return _minkowski(metric.p, x, y, gap)
        case "hamming":
            return [total(gap != 0)]
        case "matching":
            weights = np.ones(len(x)) if metric.weights is None else metric.weights
            terms = [math("#·#", weight, match) for weight, match in zip(weights, x == y)]
            return [math("#/#", top, len(x)) for top in (total(terms), weights @ (x == y))]
        case "mahalanobis":
            assert metric.covariance is not None
            solved = np.linalg.solve(metric.covariance, x - y)
            return [math("√#", dot(gaps(x, y), solved)), math("√#", (x - y) @ solved)]
    alike = similarity(metric, x[None], y[None])[0, 0]
    return [math("1 − #", link) for link in (*similarity_links(metric, x, y), alike)]


def similarity_links(metric: Metric, x: Floats, y: Floats) -> list[Formula]:
    """The same for the similarity behind cosine, correlation, Jaccard and Tanimoto."""
    if metric.name == "correlation":
        x, y = centred(x), centred(y)
    if metric.name in ("cosine", "correlation"):
        return [math("#/{√#·√#}", top, x @ x, y @ y) for top in (dot(x, y), x @ y)]
    either = x @ x + y @ y - x @ y
    if either == 0:
        return []
    share = math("#/#", x @ y, either)
    if metric.name == "jaccard":
        return [share]
    return [math("#/{# + # − #}", x @ y, x @ x, y @ y, x @ y), share]


def squared_gaps(x: Iterable[Any], y: Iterable[Any], bracketed: bool = False) -> Formula:
    """(1 − 2)² + (1 − 3)²"""
    terms = [math("(# − #)^2", a, b) for a, b in zip(x, y)]
    return math("(#)", total(terms)) if bracketed and len(terms) > 1 else total(terms)


def averaged(name: Formula, terms: Floats, value: float) -> Formula:
    """a(A) = (2 + 3)/2 = 2.5"""
    return chain(name, *([mean_of(terms)] if len(terms) > 1 else []), result(value))


def dot(x: Any, y: Any) -> Formula:
    """2·2 + 1·(−1)"""
    return total([math("(#)·#" if a < 0 else "#·#", a, b) for a, b in zip(x, y)])


def _minkowski(p: float, x: Floats, y: Floats, gap: Floats) -> list[Formula]:
    terms = total([math("|# − #|^#", a, b, p) for a, b in zip(x, y)])
    stages = [math("(#)^{1/#}", terms, p)]
    if np.isfinite((gap**p).sum()):
        stages += [math("(#)^{1/#}", total(gap**p), p), math("#^{1/#}", (gap**p).sum(), p)]
    return stages


def _is_a_gap(metric: Metric, features: int) -> bool:
    return features == 1 and metric.name in ("euclidean", "manhattan", "minkowski", "chebyshev")
