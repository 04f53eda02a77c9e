"""The keys that give points, a metric and a scaling, and reading them into a `Space`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tutor.problem.arrays import array
from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import COLUMNS, DATA, TABLE_KEYS, Key, choice, number, numbers, whole
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.entries import Axis
from tutor.working.ties import equal

from . import metrics
from .metrics import Metric, fitted
from .space import Space, rows_of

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
    aliases=("distance", "distance_metric", "distance_measure"),
    says={name: f"{name.title()} distance" for name in metrics.NAMES}
    | {
        "squared-euclidean": "squared Euclidean distance",
        "cosine": "cosine distance",
        "correlation": "correlation distance",
        "matching": "the matching similarity",
    },
)
ORDER = Key("p", number(above=0), "The order of the Minkowski metric.", says="order #")
FEATURE_WEIGHTS = Key(
    "feature_weights",
    numbers(least=0),
    "For matching: each feature's weight.",
    says="the feature weights #",
)
COVARIANCE = Key(
    "covariance",
    array(),
    "For mahalanobis: the matrix S. Default: the data's own.",
    says="the covariance matrix with rows #",
)
SCALINGS = {"none": "no scaling", "minmax": "min-max scaling", "zscore": "z-scores"}
SCALE = Key(
    "scale",
    choice("none", "minmax", "zscore", aliases={"standard": "zscore"}),
    "Rescale each feature first. Default: none.",
    says=SCALINGS,
)
DEVIATION = Key(
    "deviation",
    choice("population", "sample"),
    "For zscore: divide by n (population, the default) or by n − 1 (sample).",
    says={"sample": "the sample variance", "population": "the population variance"},
    only_with=(SCALE, "zscore"),
)
SEED = Key(
    "seed", whole(least=0), "Fixes every random choice. Default: 0.", says="the random seed #"
)
SCALE_KEYS = (*TABLE_KEYS, SCALE, DEVIATION)
SPACE_KEYS = (*SCALE_KEYS, METRIC, ORDER, FEATURE_WEIGHTS)


def read_space(keys: Given, queries: bool = False, **how: Any) -> Space:
    """The space that `SPACE_KEYS` or `SCALE_KEYS` describe. `how` goes to `Given.data`."""
    name = keys.get(METRIC, "euclidean")
    how.setdefault("categories", name in metrics.TAKE_CATEGORIES)
    how.setdefault("words", name in metrics.TAKE_WORDS)
    data = keys.data(**how)
    asked = keys.queries(data) if queries else np.empty((0, len(data.features)))
    scale = keys.get(SCALE, "none")
    words = tuple(data.categories) if name in metrics.TAKE_MIXED else ()
    no_numbers = len(words) == len(data.features) if words else bool(data.categories)
    if scale != "none" and (no_numbers or name == "jaccard"):
        raise keys.refusal(SCALE, "categories and bits cannot be scaled.", "Remove `scale`.")
    sample = keys.get(DEVIATION) == "sample"
    metric = _read_metric(keys, name, data, asked)
    metric = metric._replace(numbered=data.features[0][1:].lstrip("_").isdigit(), words=words)
    return Space(data, data.points, asked, asked, rows_of(data), metric, scale, sample)


def with_keys(given: Given, keys: dict[str, Any]) -> Given:
    """The problem as if it had these keys too. What is noted in reading it is still reported."""
    changed = Given(given.source.with_keys(keys), given.known.values())
    changed.notes = given.notes
    return changed


def without_rows(keys: Given, features: list[str]) -> Space:
    """For a model that is given, and only answers the queries. `columns` renames the features."""
    names = keys.get(COLUMNS) or features
    data = Data([""], False, names, np.zeros((1, len(names))), headed=COLUMNS in keys)
    asked, data = keys.queries(data), data.take([])
    return Space(data, data.points, asked, asked, Axis([]), Metric("euclidean"))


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
            raise keys.unused(key, cause, f"Add `metric: {owner}`, or remove `{key.name}`.")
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
        fix = (
            "Write a set as a 1 or 0 for each possible member. "
            "For measurements, use `metric: tanimoto`."
        )
        raise keys.refusal(METRIC, cause, fix)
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


def one_of(given: Given, keys: Sequence[Key[Any]], what: str) -> Key[Any] | None:
    """Whichever of these alternatives is given."""
    found = [key for key in keys if key in given]
    if len(found) > 1:
        cause = f"`{found[0].name}` and `{found[1].name}` are two ways to {what}."
        raise given.refusal(found[1], cause, "Keep one of them.")
    return found[0] if found else None
