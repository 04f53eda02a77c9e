"""The keys of a Rand index problem."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import Key, choice
from tutor.toolkit.partition import coded
from tutor.toolkit.space import rows_of
from tutor.working.arrays import Ints
from tutor.working.entries import Axis

from .labellings import ACTUAL, LABELLING_KEYS, PREDICTED, read_labellings

MOST_COUNTS = 4_000_000
# Points whose pairs are listed: unasked, and at most.
FEW_POINTS, MOST_LISTED = 7, 100
WORKING = Key(
    "working",
    choice("pairs", "table"),
    "List every pair (the default up to 7 points), or count them from the contingency table.",
)
KEYS = (*LABELLING_KEYS, WORKING)


class Comparison(NamedTuple):
    """Each point's place among the `classes` (actual) and among the `clusters` (predicted)."""

    rows: Axis
    classes: Sequence[str]
    actual: Ints
    clusters: Sequence[str]
    predicted: Ints
    by_pair: bool


def read(given: Given) -> Comparison:
    names, actual, predicted = read_labellings(given)
    if len(actual) < 2:
        cause = "the Rand index counts pairs of points, but there is only one point."
        raise given.refusal(ACTUAL, cause, "List two or more, like `[cat, cat, dog]`.")
    by_pair = given.get(WORKING, "pairs" if len(actual) <= FEW_POINTS else "table") == "pairs"
    if by_pair and len(actual) > MOST_LISTED:
        cause = f"pairs are listed for {MOST_LISTED} points at most, and there are {len(actual):,}."
        raise given.refusal(WORKING, cause, "Use `working: table`.")
    problem = Comparison(
        Axis(names), *coded(given, ACTUAL, actual), *coded(given, PREDICTED, predicted), by_pair
    )
    if len(problem.clusters) * len(problem.classes) > MOST_COUNTS:
        cause = (
            f"{len(problem.clusters):,} clusters by {len(problem.classes):,} classes is past "
            f"the limit of {MOST_COUNTS:,} cells."
        )
        raise given.refusal(PREDICTED, cause, "Check that these are labels, not measurements.")
    return problem


def with_classes(data: Data, clusters: Ints) -> Comparison:
    """A clustering of the data, against its classes. Noise is the last cluster."""
    names = [str(n + 1) for n in range(int(clusters.max()) + 1)]
    predicted = np.where(clusters < 0, len(names), clusters)
    names += ["noise"] if (clusters < 0).any() else []
    few = len(clusters) <= FEW_POINTS
    return Comparison(rows_of(data), data.classes, data.labels, names, predicted, few)
