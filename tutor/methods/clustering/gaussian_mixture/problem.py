"""The keys of a Gaussian mixture problem."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.arrays import names_in, read_array
from tutor.problem.data import Data, numbered
from tutor.problem.given import Given
from tutor.problem.keys import (
    COLUMNS,
    DATA,
    QUERY,
    TABLE_KEYS,
    Key,
    Kind,
    choice,
    labels,
    numbers,
    raw,
)
from tutor.problem.nodes import Node, Scalar, spelled, unnamed
from tutor.problem.nodes import Sequence as Listing
from tutor.problem.notation import items
from tutor.problem.tables.lookup import as_rows
from tutor.toolkit.keys import SEED, one_of, read_space
from tutor.toolkit.memberships import (
    MEMBERSHIPS,
    SOFT_KEYS,
    Stop,
    add_to_1,
    read_memberships,
    read_stop,
)
from tutor.toolkit.metrics import Metric
from tutor.toolkit.named_arrays import NAMED_ARRAY, order_of
from tutor.toolkit.partition import K, read_k
from tutor.toolkit.space import Space, rows_of
from tutor.working.arrays import Bools, Floats
from tutor.working.prose import counted

from .mixture import Mixture, covariances, singular

MOST_FEATURES = 100
_SIGMA = r"(σ|sigma|sd)_?[0-9a-z₀-₉]?"
PARTS = ("means", "variances", "priors")


def _read_priors(node: Node, name: str) -> tuple[list[float], list[str]]:
    """With their names, if they have any."""
    if names := names_in(node):
        node = Listing(list(map(unnamed, items(node))), node.place)
    return numbers(above=0, most=1).read(node, name), names


MEANS = Key(
    "means",
    raw(),
    "Where each component starts: names or points. Default: as k-means finds.",
    says="the means #",
    role="start",
)
VARIANCES = Key(
    "variances",
    NAMED_ARRAY,
    "One for all, one for each component, or for each a list by feature. Default: the data's.",
    aliases=("variance",),
    says="the variance(s) #",
)
DEVIATIONS = Key(
    "deviations",
    NAMED_ARRAY,
    "Standard deviations, in place of variances.",
    aliases=("standard_deviations", "sigmas"),
    says="the standard deviation(s) #",
)
COVARIANCES = Key(
    "covariances",
    NAMED_ARRAY,
    "One covariance matrix for all, or one for each component, in place of variances.",
    aliases=("covariance",),
    says="the covariances #",
)
PRIORS = Key(
    "priors",
    Kind(_read_priors, NAMED_ARRAY.schema),
    "Each component's share of the points. Default: equal.",
    aliases=("weights", "mixing_weights"),
    says="the priors #",
)
FIXED = Key(
    "fixed",
    labels(),
    "Which of means, variances and priors are known, and not updated.",
    says="Keep the # fixed.",
)
SPREADS = (VARIANCES, DEVIATIONS, COVARIANCES)
KEYS = (*TABLE_KEYS, *SOFT_KEYS, MEANS, *SPREADS, PRIORS, FIXED, QUERY)


class Gaussians(NamedTuple):
    """It starts from `memberships`, or else from a mixture, whose `unstated` parts are defaults.

    With no data to fit it has no `stop`, and the points of its `space` are the means.
    """

    space: Space
    k: int
    stop: Stop | None
    seed: int
    memberships: Floats | None = None
    start: Mixture | None = None
    fixed: frozenset[str] = frozenset()
    unstated: frozenset[str] = frozenset()
    by_deviations: bool = False

    @property
    def one_feature(self) -> bool:
        """If so, a mean and a variance are plain numbers."""
        return bool(self.space.points.shape[1] == 1)

    @property
    def triangle(self) -> Bools | None:
        """The cells of the covariance matrices that are asked for."""
        d = self.space.points.shape[1]
        return None if d == 1 else np.broadcast_to(np.tri(d, dtype=bool), (self.k, d, d))


def read(given: Given) -> Gaussians:
    for key in (MEANS, *SPREADS, PRIORS, FIXED):
        one_of(given, (MEMBERSHIPS, key), "start")
    if QUERY in given and DATA not in given:
        return _without_data(given)
    space, seed = read_space(given, QUERY in given, target="optional"), given.get(SEED, 0)
    data = space.data
    if len(data.features) > MOST_FEATURES:
        cause = f"{len(data.features):,} features is past the limit of {MOST_FEATURES}."
        raise given.refusal(DATA, cause, "Choose some with `features`.")
    if MEMBERSHIPS in given:
        shares = read_memberships(given, data)
        k = shares.shape[1]
        return Gaussians(space, k, read_stop(given, data, k), seed, shares)
    means = given.points(MEANS, data) if MEANS in given else np.empty(0)
    k = read_k(given, len(data), MEANS, len(means) if MEANS in given else None)
    stop, spread = read_stop(given, data, k), one_of(given, SPREADS, "give the spread")
    variances = _covariances(given, spread, k, space) if spread else _of_the_data(given, k, space)
    words = (Scalar(word, given.place(FIXED)) for word in given.get(FIXED, []))
    fixed = frozenset(choice(*PARTS).read(word, FIXED.name) for word in words)
    stated = MEANS in given, spread is not None, PRIORS in given
    unstated = frozenset(part for part, is_stated in zip(PARTS, stated) if not is_stated)
    start = Mixture(_priors(given, k), means, variances)
    return Gaussians(space, k, stop, seed, None, start, fixed, unstated, spread is DEVIATIONS)


def _without_data(given: Given) -> Gaussians:
    for key in (*TABLE_KEYS, *SOFT_KEYS):
        if key in given and key not in (COLUMNS, K):
            cause = f"`{key.name}` is for fitting the mixture, but there is no `data`."
            raise given.unused(key, cause, f"Add the data, or remove `{key.name}`.")
    spread = one_of(given, SPREADS, "give the spread")
    if spread is None or MEANS not in given:
        cause = "with no `data` to fit, the components must be given."
        raise given.refusal(QUERY, cause, "Add `means`, and `variances` or `deviations`.")
    means = np.atleast_1d(read_array(given.need(MEANS), MEANS.name))
    if means.ndim > 2 or means[0].size > MOST_FEATURES:
        cause = f"each mean must be a number, or a point of up to {MOST_FEATURES} features."
        raise given.refusal(MEANS, cause, "Write them like `2, 7` or `(0, 1), (4, 5)`.")
    means = means.reshape(len(means), -1)
    k, d = means.shape
    if len(features := given.get(COLUMNS, list(numbered("x", d)))) != d:
        cause = f"the means have {counted(d, 'feature')}, but `columns` names {len(features)}."
        raise given.refusal(COLUMNS, cause, "Name each once.")
    data = Data(numbered("μ", k), False, features, means, headed=COLUMNS in given)
    asked = given.queries(data)
    read_k(given, max(k, len(asked)), MEANS, k)
    space = Space(data, means, asked, asked, rows_of(data), Metric("euclidean"))
    start = Mixture(_priors(given, k), means, _covariances(given, spread, k, space))
    unstated = frozenset(["priors"] * (PRIORS not in given))
    return Gaussians(space, k, None, 0, None, start, frozenset(), unstated, spread is DEVIATIONS)


def _priors(given: Given, k: int) -> Floats:
    values, names = given.get(PRIORS) or ([1 / k] * k, [])
    priors = _by_component(given, np.array(values), names)
    if len(priors) != k:
        cause = f"`priors` has {counted(len(priors), 'value')} for {counted(k, 'component')}."
        raise given.refusal(PRIORS, cause, "Give one for each.")
    if not add_to_1(priors):
        cause = f"the priors add up to {priors.sum():.6g}."
        raise given.refusal(PRIORS, cause, "Make them add up to 1.")
    return priors


def _of_the_data(given: Given, k: int, space: Space) -> Floats:
    points, ones = space.points, np.ones((len(space.points), 1))
    whole = covariances(points, ones, ones.sum(axis=0), points.mean(axis=0)[None])
    if singular(whole)[0]:
        cause = "the data's covariance is singular, so no Gaussian fits it."
        fix = (
            "Give more points than features, and drop any feature that is constant or follows "
            "from the others."
        )
        raise given.refusal(DATA, cause, fix)
    return whole.repeat(k, axis=0)


def _covariances(given: Given, key: Key[Any], k: int, space: Space) -> Floats:
    (values, names, across), d = given.need(key), space.points.shape[1]
    if d == 1 and values.shape == (1, k):  # written across, with a column for each component
        values, names = values[0], across
    _check_names(given, key, names)
    as_matrices = d > 1 and (key is COVARIANCES or (key is VARIANCES and values.ndim == 3))
    if values.ndim == 3 or not as_matrices:  # the rows of a lone matrix are features
        values = _by_component(given, values, names)
    if as_matrices:
        return _matrices(given, key, values, k, d)
    table = values.reshape(-1, 1) if values.ndim < 2 or d == 1 else values
    if table.ndim != 2 or len(table) not in (1, k) or table.shape[1] not in (1, d):
        cause = f"`{key.name}` does not fit {counted(k, 'component')} of {counted(d, 'feature')}."
        fix = "Give one number for each component"
        raise given.refusal(key, cause, fix + (", or a list by feature." if d > 1 else "."))
    if (table <= 0).any():
        fix = "For a whole matrix, use `covariances`." if values.ndim == 2 and d > 1 else ""
        raise given.refusal(key, f"`{key.name}` must all be more than 0.", fix)
    variances = np.broadcast_to(table**2 if key is DEVIATIONS else table, (k, d))
    return np.asarray(variances[:, :, None] * np.eye(d))


def _check_names(given: Given, key: Key[Any], names: Sequence[str]) -> None:
    """The values are read as the key says, so their names must not say otherwise."""
    for name in names:
        if key is VARIANCES and re.fullmatch(_SIGMA, name):
            cause = f"`{name}` is a standard deviation, but the key is `variances`."
            raise given.refusal(key, cause, "Put them under `deviations`, or give their squares.")
        if key is DEVIATIONS and re.fullmatch(_SIGMA + r"(²|\^2)", name):
            cause = f"`{name}` is a variance, but the key is `deviations`."
            raise given.refusal(key, cause, "Put them under `variances`.")


def _by_component(given: Given, values: Floats, names: Sequence[str]) -> Floats:
    """In the order of the means, if the `names` are theirs, or are numbered as σ1 and σ2 are."""
    means, own, starts = given.get(MEANS), list(numbered("μ", len(names))), []
    if names and means is not None:
        own = names_in(as_rows(means)) or own
        # A component that starts at the point P4 may be called so.
        starts = [word for word in map(spelled, items(means)) if word[:1].isalpha()]
    order = order_of(names, own, starts)
    return values[order] if order else values


def _matrices(given: Given, key: Key[Any], values: Floats, k: int, d: int) -> Floats:
    if values.shape not in ((d, d), (1, d, d), (k, d, d)):
        cause = f"`{key.name}` must be one {d} × {d} matrix, or one for each of the {k} components."
        raise given.refusal(key, cause, "Write a matrix like `[[2, 1], [1, 3]]`.")
    matrices = np.broadcast_to(values, (k, d, d)).copy()
    faulty = singular(matrices) | (matrices != matrices.transpose(0, 2, 1)).any(axis=(1, 2))
    if faulty.any():
        cause = f"the matrix of component {faulty.argmax() + 1} is not a covariance matrix."
        raise given.refusal(key, cause, "It must be symmetric and positive definite.")
    return matrices
