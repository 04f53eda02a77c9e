"""Known mistakes in KNN."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import WHEN_TESTED
from tutor.toolkit.method import Slip
from tutor.toolkit.slips import SPACE_SLIPS, under
from tutor.working.arrays import Bools, Floats, Ints

from .rules import count_votes, elect, inverse, nearest_rows, weighted_mean


def weighted(*powers: int) -> Callable[[Any], bool]:
    return lambda problem: problem.rule.power in powers


def _nearest_alone(votes: Floats, queries: Ints, labels: Ints) -> tuple[Ints, Bools]:
    winners = labels[np.diff(queries, prepend=-1) > 0]
    return winners, winners[:, None] == np.arange(votes.shape[1])


_FARTHEST = Slip(
    "farthest for nearest",
    "That is what comes of choosing the farthest rows. Choose the nearest.",
    nearest_rows,
    lambda metric, distances, k: nearest_rows(metric, -distances, k),
    when=lambda problem: not problem.space.metric.similarity,
)
NEIGHBOUR_SLIPS = (
    _FARTHEST,
    _FARTHEST._replace(
        name="similarity for distance",
        sentence="That takes the smallest values. These are similarities: the largest are nearest.",
        when=under("matching"),
    ),
    Slip(
        "all tied neighbours kept",
        "Some courses keep every row that ties for the last place. Here exactly k are kept.",
        keys={"ties": "keep-all"},
        when=lambda problem: not problem.rule.keep_all,
        convention=True,
    ),
    Slip(
        "1/d for 1/d²",
        "That is what the weights 1/d give. This problem asks for 1/d².",
        inverse,
        lambda distances, _: inverse(distances, 1),
        when=weighted(2),
    ),
    Slip(
        "1/d² for 1/d",
        "That is what the weights 1/d² give. This problem asks for 1/d.",
        inverse,
        lambda distances, _: inverse(distances, 2),
        when=weighted(1),
    ),
    Slip(
        "weight not inverted",
        "That gives the farther rows more weight. Divide 1 by it, so that the nearer count more.",
        inverse,
        lambda distances, power: distances**power,
        when=weighted(1, 2),
    ),
)
VOTE_SLIPS = (
    Slip(
        "unweighted vote",
        "That gives each neighbour one vote. Add up their weights.",
        count_votes,
        lambda queries, labels, weights, n: count_votes(queries, labels, np.ones_like(weights), n),
        when=weighted(1, 2),
    ),
    Slip(
        "nearest neighbour alone",
        "That is the class of the single nearest row. All k neighbours vote.",
        elect,
        _nearest_alone,
        when=lambda problem: problem.rule.k > 1,
    ),
)
MEAN_SLIPS = (
    Slip(
        "unweighted mean",
        "That is the plain mean of the neighbours' values. Multiply each by its weight.",
        weighted_mean,
        lambda queries, values, weights: weighted_mean(queries, values, np.ones_like(weights)),
        when=weighted(1, 2),
    ),
    Slip(
        "1/d for 1/d²",
        "That is the mean under the weights 1/d. Use 1/d² both above and below the line.",
        weighted_mean,
        lambda queries, values, weights: weighted_mean(queries, values, np.sqrt(weights)),
        when=weighted(2),
    ),
    Slip(
        "not divided by the weights' sum",
        "That is the weighted sum. Divide it by the sum of the weights.",
        weighted_mean,
        lambda queries, values, weights: np.bincount(queries, values * weights),
        when=weighted(1, 2),
    ),
    Slip(
        "divided by k",
        "That divides the weighted sum by k. Divide it by the sum of the weights.",
        weighted_mean,
        lambda queries, y, weights: np.bincount(queries, y * weights) / np.bincount(queries),
        when=weighted(1, 2),
    ),
    Slip(
        "sum not divided",
        "That is the sum of the neighbours' values. Divide it by their number.",
        weighted_mean,
        lambda queries, values, _: np.bincount(queries, values),
        when=weighted(0),
    ),
    Slip(
        "nearest neighbour alone",
        "That is the value of the single nearest row. Average over all k neighbours.",
        weighted_mean,
        lambda _, values, weights: values[:1],
        when=lambda problem: problem.rule.k > 1,
    ),
)
SLIPS = (*VOTE_SLIPS, *SPACE_SLIPS, *NEIGHBOUR_SLIPS, *WHEN_TESTED)
