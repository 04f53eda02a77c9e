"""The points of a problem, with the metric between them and the scaling that comes first."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import DATA, TABLE_KEYS, Key, array, choice, number, numbers, whole
from tutor.problem.nodes import Lazy
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.entries import Axis
from tutor.working.formula import Formula, Word, given, joined, math, point
from tutor.working.numbers import digits, places_for
from tutor.working.ties import equal

from . import metrics
from .metrics import Metric

_OTHER_NAMES = {
    "euclidian": "euclidean",
    "l2": "euclidean",
    "sqeuclidean": "squared-euclidean",
    "city block": "manhattan",
    "taxicab": "manhattan",
    "manhatten": "manhattan",
    "l1": "manhattan",
    "chessboard": "chebyshev",
    "supremum": "chebyshev",
    "pearson": "correlation",
}
METRIC = Key(
    "metric",
    choice(*metrics.NAMES, aliases=_OTHER_NAMES),
    "How far apart two points are. Default: euclidean.",
)
ORDER = Key("p", number(above=0), "The order of the Minkowski metric.")
FEATURE_WEIGHTS = Key("feature_weights", numbers(least=0), "For matching: each feature's weight.")
COVARIANCE = Key("covariance", array(), "For mahalanobis: the matrix S. Default: the data's own.")
SCALE = Key(
    "scale",
    choice("none", "minmax", "zscore", aliases={"standard": "zscore"}),
    "Rescale each feature first. Default: none.",
)
DEVIATION = Key(
    "deviation",
    choice("population", "sample"),
    "For zscore: divide by n (population, the default) or by n − 1 (sample).",
)
SEED = Key("seed", whole(least=0), "Fixes every random choice. Default: 0.")
SCALE_KEYS = (*TABLE_KEYS, SCALE, DEVIATION)
SPACE_KEYS = (*SCALE_KEYS, METRIC, ORDER, FEATURE_WEIGHTS)


class ByValue(Sequence[str]):
    """Points in one dimension, each called by its value."""

    def __init__(self, values: Floats) -> None:
        self.values = values

    def __len__(self) -> int:
        return len(self.values)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[str]: ...
    def __getitem__(self, at: int | slice) -> str | Sequence[str]:
        if isinstance(at, slice):
            return ByValue(self.values[at])
        return digits(self.values[at], places_for(self.values[at], 4, figures=4))


class Space(NamedTuple):
    """`data` and `asked` are as they were read.

    `points` and `queries` are the same after scaling, once `opening.prepare` has run; `scaled`
    then does as much for any other points. The last queries may be test rows, which are `held_out`
    under these names.
    """

    data: Data
    points: Floats
    asked: Floats
    queries: Floats
    rows: Axis
    metric: Metric
    scale: str = "none"
    sample: bool = False
    scaled: Callable[[Floats], Floats] = np.asarray
    held_out: Sequence[str] = ()

    @property
    def new(self) -> int:
        """How many of the queries are the problem's own. They come first."""
        return len(self.asked) - len(self.held_out)

    @property
    def is_fitted(self) -> bool:
        """Whether the distance between two points depends on the other rows."""
        return self.scale != "none" or self.metric.name == "mahalanobis"

    @property
    def features(self) -> Axis:
        return Axis(self.data.features, listed=True)

    @property
    def size(self) -> float:
        """How large the coordinates are, as the `scale` that `ties` takes."""
        return float(max(self.points.max(), -self.points.min()))

    def label(self, row: int, tint: int | None = None) -> Word:
        return Word(self.rows.label(row), tint)

    def labelled(self, row: int) -> Formula:
        """A1 (2, 10), or the name alone where the coordinates would be long or say nothing."""
        by_value = self.rows.labels and self.scale == "none"
        if by_value or self.points.shape[1] > 3 or self.data.categories:
            return self.label(row)
        values = point(self.points[row], "given" if self.scale == "none" else "result")
        return math("# (#)" if self.points.shape[1] == 1 else "# #", self.label(row), values)

    def query(self, row: int) -> Formula:
        """(170, 57), or a test row's name."""
        if row >= self.new:
            return Word(self.query_name(row))
        return self.spelled(self.asked[row])

    def spelled(self, values: Floats) -> Formula:
        """An unscaled point as it was typed: (170, 57), or a word."""
        parts = self.as_given(values)
        return joined("", parts, most=60) if self.data.spelt else point(parts)

    def query_name(self, row: int) -> str:
        if row >= self.new:
            return self.held_out[row - self.new]
        return "Query" if self.new == 1 else f"Query {row + 1}"

    @property
    def query_rows(self) -> Axis:
        return Axis(Lazy(self.query_name, range(len(self.asked))), listed=not self.held_out)

    def as_given(self, values: Floats) -> list[Any]:
        """An unscaled point's values, with categories by their labels."""
        kinds = self.data.categories
        return [
            "?" if np.isnan(value) else kinds[n][int(value)] if n in kinds else given(value)
            for n, value in enumerate(values)
        ]


def class_name(space: Space, label: int | np.intp) -> Word:
    return class_word(space.data.classes, label)


def class_word(classes: Sequence[str], label: int | np.intp) -> Word:
    """As it was typed, but with a true minus sign in a class such as −1."""
    name = classes[int(label)]
    return Word(name.replace("-", "−") if name[1:].isdecimal() or name == "-" else name, int(label))


def rows_of(data: Data) -> Axis:
    by_value = data.points.shape[1] == 1 and not data.named and not data.categories
    by_value = by_value and not np.isnan(data.points).any()
    return Axis(data.names, data.points, labels=ByValue(data.points[:, 0]) if by_value else ())


def read_space(keys: Given, queries: bool = False, **how: Any) -> Space:
    """The space that `SPACE_KEYS` or `SCALE_KEYS` describe. `how` goes to `Given.data`."""
    name = keys.get(METRIC, "euclidean")
    how.setdefault("categories", name in metrics.TAKE_CATEGORIES)
    how.setdefault("words", name in metrics.TAKE_WORDS)
    data = keys.data(**how)
    asked = keys.queries(data) if queries else np.empty((0, len(data.features)))
    scale = keys.get(SCALE, "none")
    if scale != "none" and (data.categories or name == "jaccard"):
        raise keys.refusal(SCALE, "categories and bits cannot be scaled.", "Remove `scale`.")
    sample = keys.get(DEVIATION) == "sample"
    metric = _read_metric(keys, name, data, asked)
    return Space(data, data.points, asked, asked, rows_of(data), metric, scale, sample)


def need_means(keys: Given, who: str, fix: str) -> None:
    """Refuse a metric for categories or bits, whose mean is neither."""
    if (name := keys.get(METRIC)) in metrics.TAKE_NO_MEANS:
        cause = f"{who} takes means, which the {name} metric cannot compare."
        raise keys.refusal(METRIC, cause, fix)


def _read_metric(keys: Given, name: str, data: Data, queries: Floats) -> Metric:
    owners: dict[Key[Any], str] = {
        ORDER: "minkowski",
        FEATURE_WEIGHTS: "matching",
        COVARIANCE: "mahalanobis",
    }
    for key, owner in owners.items():
        if key in keys and name != owner:
            cause = f"`{key.name}` belongs to the {owner} metric, but the metric is {name}."
            raise keys.refusal(key, cause, f"Add `metric: {owner}`, or remove `{key.name}`.")
    if name == "minkowski" and ORDER not in keys:
        raise keys.refusal(
            METRIC, "the Minkowski metric needs its order.", "Add a line like `p: 3`."
        )
    weights = keys.get(FEATURE_WEIGHTS)
    if weights is not None and len(weights) != len(data.features):
        cause = f"there are {len(weights)} weights for {len(data.features)} features."
        raise keys.refusal(FEATURE_WEIGHTS, cause, "Give one weight for each feature.")
    if name == "jaccard" and not all(np.isin(p, (0, 1)).all() for p in (data.points, queries)):
        cause = "the Jaccard metric is for values that are 0 or 1."
        raise keys.refusal(METRIC, cause, "For other numbers, use `metric: tanimoto`.")
    if COVARIANCE in keys:
        return Metric(name, covariance=_read_covariance(keys, len(data.features)), given=True)
    metric = Metric(name, keys.get(ORDER, 2.0), None if weights is None else np.array(weights))
    try:
        if name in ("cosine", "correlation") and keys.get(SCALE, "none") == "none":
            metrics.measure(metric, np.vstack([data.points, queries]), data.points[:1])
        return fitted(metric, data.points)
    except Refusal as refusal:
        fault = refusal.faults[0]
        raise keys.refusal(METRIC if METRIC in keys else DATA, fault.cause, fault.fix) from None


def _read_covariance(keys: Given, size: int) -> Floats:
    matrix = np.atleast_2d(keys.need(COVARIANCE))
    if keys.get(SCALE, "none") != "none":
        raise keys.refusal(SCALE, "scaling would change the covariance.", "Remove `scale`.")
    if matrix.shape != (size, size) or not equal(matrix, matrix.T).all():
        cause = f"`covariance` must be a symmetric {size} × {size} matrix."
        raise keys.refusal(COVARIANCE, cause, "Give a row and a column for each feature.")
    spreads = np.sqrt(np.abs(matrix.diagonal()))
    if not spreads.all() or np.linalg.eigvalsh(matrix / np.outer(spreads, spreads))[0] < 1e-12:
        cause = "`covariance` is not positive definite, so there is no Mahalanobis distance."
        raise keys.refusal(COVARIANCE, cause, "Check its entries.")
    return matrix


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
