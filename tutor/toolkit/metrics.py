"""The metrics. Each takes n points and m points, and gives the n × m table between them.

A gap is the difference between two points in one feature.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.ties import snap

# Past this many terms, squared distances come from a matrix product.
MANY_TERMS = 100_000
# The metrics whose values are in the units of the features.
LENGTHS = ("euclidean", "manhattan", "minkowski", "chebyshev")
# Those that take features with categories; a word or a bit string for a point; and both numbers
# and categories. The mean of categories or bits is neither, so some can take no means.
TAKE_CATEGORIES = ("hamming", "matching")
TAKE_WORDS = ("hamming", "jaccard", "tanimoto")
TAKE_MIXED = (*LENGTHS, "squared-euclidean")
TAKE_NO_MEANS = ("hamming", "jaccard", "matching")
ONE_MINUS_SIMILARITY = ("cosine", "correlation", "jaccard", "tanimoto")
KEEP_THE_TRIANGLE = ("euclidean", "manhattan", "chebyshev", "hamming", "mahalanobis")


class Metric(NamedTuple):
    """`p` is Minkowski's order, and `weights` are for matching.

    `covariance` is for Mahalanobis. It is that of the data, unless it was `given`.
    `numbered` features are called x1, x2 or the like. Those at `words` differ by 0 or 1.
    With a `table`, the metric is `matrix` or `similarity`, and a point is its row's position there.
    """

    name: str = "euclidean"
    p: float = 2.0
    weights: Floats | None = None
    covariance: Floats | None = None
    given: bool = False
    numbered: bool = False
    words: tuple[int, ...] = ()
    table: Floats | None = None

    @property
    def similarity(self) -> bool:
        """Whether a larger value means nearer."""
        return self.name in ("matching", "similarity")

    def remoteness(self, values: Floats) -> Floats:
        """The values turned so that the smallest is the nearest."""
        return -values if self.similarity else values


def is_metric(metric: Metric) -> bool:
    """Whether it has the four properties of a metric on any points."""
    if metric.name == "minkowski":
        return metric.p >= 1
    return metric.name in (*KEEP_THE_TRIANGLE, "jaccard")


def measure(metric: Metric, a: Floats, b: Floats) -> Floats:
    if metric.table is not None:
        return metric.table[a.astype(np.intp), b.T.astype(np.intp)]
    if metric.words:
        # Each pair's differences are measured from the origin.
        rows = differences(metric, a[:, None], b).reshape(-1, a.shape[1])
        return _TABLES[metric.name](metric, rows, np.zeros_like(a[:1])).reshape(len(a), len(b))
    return _TABLES[metric.name](metric, a, b)


def differences(metric: Metric, a: Floats, b: Floats) -> Floats:
    """a − b for numbers, and 0 or 1 for words."""
    found = gaps(a, b)
    found[..., metric.words] = found[..., metric.words] != 0
    return found


def fold_gaps(a: Floats, b: Floats, term: Callable[[Floats], Any], fold: Any = np.add) -> Floats:
    """Σ term(aᵢ − bᵢ). Many terms are taken a feature at a time, so that memory stays at n × m."""
    if len(a) * b.size <= MANY_TERMS:
        every: Floats = fold.reduce(term(gaps(a[:, None], b[None])), axis=2, dtype=float)
        return every
    table = np.zeros((len(a), len(b)))
    for x, y in zip(a.T, b.T):
        fold(table, term(np.subtract.outer(x, y)), out=table)
    return table


def gaps(a: Floats, b: Floats) -> Floats:
    """a − b, which is 0 where they are equal on paper."""
    return snap(a - b, np.abs(a))


def squared_euclidean(a: Floats, b: Floats) -> Floats:
    if len(a) * b.size <= MANY_TERMS:
        return fold_gaps(a, b, np.square)
    if len(a) > len(b):
        # Rows of the product are then long, which is what NumPy is quick at.
        return squared_euclidean(b, a).T
    centre = a.mean(axis=0)
    x, y = a - centre, b - centre
    xx, yy = np.einsum("ij,ij->i", x, x)[:, None], np.einsum("ij,ij->i", y, y)
    table: Floats = (-2 * x) @ y.T
    table += xx
    table += yy
    # The product loses digits between points that are close, so those are done term by term.
    rows, columns = np.divmod(np.flatnonzero(table <= 1e-4 * xx), len(b))
    if rows.size:
        table[rows, columns] = sum(gaps(p[rows], q[columns]) ** 2 for p, q in zip(a.T, b.T))
    return table


def euclidean(a: Floats, b: Floats) -> Floats:
    table = squared_euclidean(a, b)
    return np.sqrt(table, out=table)


def minkowski(metric: Metric, a: Floats, b: Floats) -> Floats:
    # In units of the largest gap, so that a high order does not overflow.
    unit = fold_gaps(a, b, np.abs, np.maximum)
    unit[unit == 0] = 1
    powers = sum(np.abs(gaps(x[:, None], y) / unit) ** metric.p for x, y in zip(a.T, b.T))
    table: Floats = unit * np.power(powers, 1 / metric.p)
    return table


def _unit(points: Floats, metric: Metric) -> Floats:
    sizes = np.linalg.norm(points, axis=1, keepdims=True)
    if not sizes.all():
        undefined = "all 0" if metric.name == "cosine" else "all the same"
        cause = f"this metric is undefined for a point whose values are {undefined}."
        raise Refusal(cause, "Leave that point out, or choose another `metric`.")
    unit: Floats = points / sizes
    return unit


def centred(points: Floats) -> Floats:
    return gaps(points, points.mean(axis=-1, keepdims=True))


def tanimoto_similarity(a: Floats, b: Floats) -> Floats:
    """On bits this is Jaccard's: those in both over those in either. Two empty sets are alike."""
    both = a @ b.T
    either = np.add.outer((a * a).sum(axis=1), (b * b).sum(axis=1)) - both
    alike: Floats = np.divide(both, either, out=np.ones_like(both), where=either != 0)
    return alike


def similarity(metric: Metric, a: Floats, b: Floats) -> Floats:
    """For the metrics that are 1 − similarity."""
    if metric.name == "correlation":
        a, b = centred(a), centred(b)
    if metric.name in ("cosine", "correlation"):
        return snap(_unit(a, metric) @ _unit(b, metric).T, 1.0)
    return tanimoto_similarity(a, b)


def mahalanobis(metric: Metric, a: Floats, b: Floats) -> Floats:
    _, whitened = as_gaps(metric, a)
    return euclidean(whitened(a), whitened(b))


def as_gaps(metric: Metric, points: Floats) -> tuple[Metric, Callable[[Floats], Floats]]:
    """A metric that grows with the gap in each feature, and a map under which it equals this one.

    Jaccard and Tanimoto have none, and come back as Tanimoto.
    """
    if metric.name == "mahalanobis":
        assert metric.covariance is not None
        whiten = np.linalg.inv(np.linalg.cholesky(metric.covariance)).T
        return Metric(), lambda x: (x - points[0]) @ whiten
    if metric.name in ("cosine", "correlation"):
        shifted = centred if metric.name == "correlation" else np.asarray
        # Between unit vectors, 1 − cos is half the squared distance.
        return Metric("squared-euclidean"), lambda x: _unit(shifted(x), metric) / np.sqrt(2)
    if metric.name == "jaccard":
        return Metric("tanimoto"), np.asarray
    return metric, np.asarray


def matching(metric: Metric, a: Floats, b: Floats) -> Floats:
    weights = np.ones(a.shape[1]) if metric.weights is None else metric.weights
    matched = sum(w * np.equal.outer(x, y) for w, x, y in zip(weights, a.T, b.T))
    return np.asarray(matched / a.shape[1], dtype=float)


_TABLES: dict[str, Callable[[Metric, Floats, Floats], Floats]] = {
    "euclidean": lambda _, a, b: euclidean(a, b),
    "squared-euclidean": lambda _, a, b: squared_euclidean(a, b),
    "manhattan": lambda _, a, b: fold_gaps(a, b, np.abs),
    "minkowski": minkowski,
    "chebyshev": lambda _, a, b: fold_gaps(a, b, np.abs, np.maximum),
    "hamming": lambda _, a, b: fold_gaps(a, b, lambda gap: gap != 0),
    **dict.fromkeys(ONE_MINUS_SIMILARITY, lambda m, a, b: snap(1 - similarity(m, a, b), 1.0)),
    "mahalanobis": mahalanobis,
    "matching": matching,
}
NAMES = tuple(_TABLES)


def fitted(metric: Metric, points: Floats) -> Metric:
    """The metric, with the points' covariance if it needs one."""
    if metric.name != "mahalanobis" or metric.given:
        return metric
    varied = len(points) > 1 and np.ptp(points, axis=0).all()
    if not varied or np.linalg.cond(np.atleast_2d(np.corrcoef(points.T))) > 1e12:
        raise Refusal(
            "the covariance matrix is singular, so there is no Mahalanobis distance.",
            "Give more points than features, and drop any feature that is constant or "
            "follows from the others.",
        )
    return metric._replace(covariance=np.atleast_2d(np.cov(points.T)))
