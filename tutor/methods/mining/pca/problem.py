"""What a PCA problem gives: data, a covariance matrix, eigenvalues or singular values."""

import re
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.arrays import array, read_array
from tutor.problem.data import numbered
from tutor.problem.given import Given
from tutor.problem.keys import (
    COLUMNS,
    DATA,
    QUERY,
    ROWS,
    TABLE_KEYS,
    TARGET,
    Key,
    Kind,
    choice,
    share,
    whole,
    wrong_kind,
)
from tutor.problem.nodes import Node
from tutor.problem.refusal import Refusal, listed, quoted
from tutor.problem.tables.lookup import row_names
from tutor.toolkit.keys import one_of, read_space
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.prose import counted
from tutor.working.ties import equal

MOST_FEATURES = 500
# Up to this many features, the eigenvalues and eigenvectors are worked by hand.
BY_HAND = 3
# Rounding a covariance matrix can leave an eigenvalue below 0, by this share of their sum.
ROUNDING = 0.01


def read_matrix(node: Node, name: str) -> tuple[list[str], Floats]:
    """With the names of its rows, if it has any."""
    matrix = read_array(node, name)
    if matrix.ndim != 2 or len(matrix) != len(matrix.T):
        fix = "Give all its rows and columns, as in `[[2, 1], [1, 3]]`."
        raise Refusal(f"`{name}` must be a square matrix.", fix, node.place)
    names = list(row_names(node))
    return names if len(set(names)) == len(matrix) else [], matrix


def read_diagonal(node: Node, name: str) -> tuple[list[str], Floats]:
    """A list, or the diagonal matrix that papers print."""
    values = np.atleast_1d(read_array(node, name).squeeze())
    if values.ndim == 2 and np.count_nonzero(values) == np.count_nonzero(values.diagonal()):
        values = values.diagonal()
    if values.ndim > 1 or values.min() < 0:
        raise wrong_kind(node, name, "a list or a diagonal matrix, with nothing below 0")
    return [], values


DIAGONAL = Kind(read_diagonal, array().schema)
COVARIANCE = Key(
    "covariance",
    Kind(read_matrix, array().schema),
    "The covariance or correlation matrix, in place of data.",
    aliases=("covariance_matrix", "correlation", "correlation_matrix"),
    role="data",
)
EIGENVALUES = Key("eigenvalues", DIAGONAL, "All the eigenvalues, in place of data.", role="data")
SINGULAR_VALUES = Key(
    "singular_values", DIAGONAL, "All those of the centred data, in place of data.", role="data"
)
K = Key(
    "k",
    whole(least=1),
    "How many components to keep. Default: all.",
    aliases=("components", "n_components"),
    says="Keep # component(s).",
)
RETAIN = Key(
    "retain",
    share(),
    "In place of `k`: the share of the variance to keep, as 0.9 or 90%.",
    says="Keep at least # of the variance.",
)
SCALE = Key(
    "scale",
    choice("none", "zscore", aliases={"standard": "zscore"}),
    "With zscore, PCA is of the correlation matrix. Default: none.",
    says={"none": "no scaling", "zscore": "standardised features"},
)
DEVIATION = Key(
    "deviation",
    choice("sample", "population"),
    "Divide covariances by n − 1 (sample, the default) or by n (population).",
    says={"sample": "the sample covariance", "population": "the population covariance"},
)
IN_PLACE_OF_DATA = (COVARIANCE, EIGENVALUES, SINGULAR_VALUES)
KEYS = (*TABLE_KEYS, *IN_PLACE_OF_DATA, K, RETAIN, SCALE, DEVIATION, QUERY)


class Problem(NamedTuple):
    """It has a `space`, or else `values`: a matrix, eigenvalues, or `singular` values."""

    space: Space | None
    values: Floats
    singular: bool
    features: list[str]
    k: int
    retain: float | None
    standardise: bool
    sample: bool

    @property
    def has_matrix(self) -> bool:
        return self.space is not None or self.values.ndim == 2


def read(given: Given) -> Problem:
    source: Key[Any] = one_of(given, (DATA, *IN_PLACE_OF_DATA), "give the problem") or DATA
    one_of(given, (K, RETAIN), "say how many components to keep")
    if source is DATA:
        space = read_space(given, queries=True, target="optional" if TARGET in given else "none")
        _check_rows_are_points(given, space)
        features, values = space.data.features, np.empty(0)
        varies = (space.points != space.points[0]).any(axis=0)
    else:
        space, (features, values) = None, _without_data(given, source)
        varies = (values.diagonal() if source is COVARIANCE else values) > 0
    if not 2 <= len(features) <= MOST_FEATURES:
        cause = f"PCA takes from 2 to {MOST_FEATURES} features, and this has {len(features):,}."
        raise given.refusal(source, cause, "Check the rows and columns.")
    if source is COVARIANCE:
        _check_covariance(given, values)
    if not varies.any():
        cause = "nothing varies, so there are no components."
        raise given.refusal(source, cause, "PCA needs at least two different rows.")
    standardise = given.get(SCALE) == "zscore"
    if standardise and not varies.all():
        cause = f"the feature {quoted(features[varies.argmin()])} never varies, so has no z-scores."
        raise given.refusal(SCALE, cause, "Leave that feature out, or remove `scale`.")
    if (k := given.get(K, len(features))) > len(features):
        cause = f"there are only {len(features)} components to keep."
        raise given.refusal(K, cause, f"Choose `k` from 1 to {len(features)}.")
    sample, singular = given.get(DEVIATION) != "population", source is SINGULAR_VALUES
    return Problem(space, values, singular, features, k, given.get(RETAIN), standardise, sample)


def _without_data(given: Given, source: Key[Any]) -> tuple[list[str], Floats]:
    """The features' names, and the values that `source` gives."""
    need_data = [key for key in (*TABLE_KEYS, QUERY, DEVIATION) if key is not COLUMNS]
    if given.get(SCALE) == "zscore" and source is not COVARIANCE:
        need_data.append(SCALE)
    for key in need_data:
        if key in given:
            cause = f"`{key.name}` needs the data, but only `{source.name}` is given."
            raise given.unused(key, cause, f"Remove `{key.name}`.")
    names, values = given.need(source)
    features = given.get(COLUMNS) or names or list(numbered("x", len(values)))
    if not len(features) == len(set(features)) == len(values):
        cause = f"there are {counted(len(values), 'feature')} to name."
        raise given.refusal(COLUMNS, cause, "Give each a name of its own.")
    return features, values


def _check_rows_are_points(given: Given, space: Space) -> None:
    """Books often print a row for each feature, and a column for each point."""
    names, (rows, columns) = space.data.names, space.points.shape
    like_features = rows < 4 and all(re.fullmatch(r"(?i)[xyz]|[xf]_?\d", name) for name in names)
    if like_features and 1 < rows < columns and ROWS not in given:
        cause = f"the rows {listed(names)} could each be a point, or a feature."
        meanings = {"features": "each row is a feature", "points": "each row is a point"}
        raise either(cause, ROWS.name, meanings, given.place(DATA))


def _check_covariance(given: Given, matrix: Floats) -> None:
    if len(unequal := np.argwhere(~equal(matrix, matrix.T))):
        i, j = unequal[0] + 1
        cause = f"row {i}, column {j} differs from row {j}, column {i}."
        raise given.refusal(COVARIANCE, cause, "A covariance matrix is symmetric. Check both.")
    least = np.linalg.eigvalsh(matrix)[0]
    if least < -ROUNDING * matrix.trace() or matrix.diagonal().min() < 0:
        cause = f"no data has this covariance matrix: it has the eigenvalue {least:.3g}."
        raise given.refusal(COVARIANCE, cause, "A variance cannot be negative. Check its entries.")
