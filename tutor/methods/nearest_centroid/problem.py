"""The keys of a nearest-centroid problem."""

from typing import NamedTuple

from tutor.methods.holdout.keys import HOLDOUT_KEYS, Holdout, read_task
from tutor.methods.space.keys import SPACE_KEYS, need_means, read_space
from tutor.methods.space.partition import MOST_CELLS
from tutor.methods.space.space import Space
from tutor.problem.given import Given
from tutor.problem.keys import DATA, QUERY

KEYS = (*SPACE_KEYS, QUERY, *HOLDOUT_KEYS)


class NearestCentroid(NamedTuple):
    space: Space
    holdout: Holdout | None


def read(given: Given) -> NearestCentroid:
    need_means(given, "nearest centroid", "Use `method: knn`, or another metric.")
    space = read_space(given, queries=True, target="class")
    holdout = read_task(given, space)
    asked = space.own_queries + (len(holdout.rows) if holdout else 0)
    if asked * len(space.data.classes) > MOST_CELLS:
        cause = f"{asked:,} points and {len(space.data.classes):,} classes are too many to compare."
        raise given.refusal(DATA, cause, "Check that `target` names the column of classes.")
    return NearestCentroid(space, holdout)
