"""The keys of an imputation problem."""

from typing import NamedTuple

import numpy as np

from tutor.methods.classification.knn.problem import TIES, WEIGHTING, K, Rule, read_rule
from tutor.problem.given import Given
from tutor.problem.keys import DATA
from tutor.toolkit.keys import METRIC, SCALE_KEYS, read_space
from tutor.toolkit.space import Space
from tutor.working.prose import counted

KEYS = (*SCALE_KEYS, METRIC, K, WEIGHTING, TIES)
MOST_GAPS = 50_000
MOST_TERMS = 1_000_000_000  # gaps × rows × columns


class Imputation(NamedTuple):
    space: Space
    rule: Rule


def read(given: Given) -> Imputation:
    if given.get(METRIC, "euclidean") not in ("euclidean", "manhattan"):
        cause = f"the {given.get(METRIC)} metric has no rule for missing values."
        raise given.refusal(METRIC, cause, "Use `euclidean` or `manhattan`.")
    rule = read_rule(given, given.need(K))
    space = read_space(given, target="optional", categories=True, missing=True, by_feature=False)
    missing = np.isnan(space.points)
    if not missing.any():
        raise given.refusal(DATA, "no value is missing.", "Write `?` for each one that is.")
    if missing.all(axis=0).any():
        cause = f"the column {space.data.features[missing.all(axis=0).argmax()]} has no values."
        raise given.refusal(DATA, cause, "Give it at least one, or leave it out with `features`.")
    if rule.k >= len(missing):
        cause = f"k is {rule.k:,}, but a row has only {counted(len(missing) - 1, 'other')}."
        raise given.refusal(K, cause, f"Choose a k of {len(missing) - 1:,} at most.")
    if missing.sum() > (most := min(MOST_GAPS, MOST_TERMS // missing.size)):
        cause = f"{missing.sum():,} values are missing, and for a table of this size the limit is "
        raise given.refusal(DATA, f"{cause}{most:,}.", "Use fewer rows or `features`.")
    return Imputation(space, rule)
