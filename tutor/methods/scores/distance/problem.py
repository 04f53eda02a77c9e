"""The keys of a distance problem."""

from typing import NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import COLUMNS, DATA, MATRIX, QUERY
from tutor.problem.limits import MOST_PAIRED_ROWS, MOST_ROWS
from tutor.toolkit.keys import COVARIANCE, SPACE_KEYS, need_means
from tutor.toolkit.pairs import Pairs, read_pairs
from tutor.toolkit.space import Space

KEYS = (*SPACE_KEYS, MATRIX, QUERY, COVARIANCE)


class Distance(NamedTuple):
    pairs: Pairs

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def single(self) -> bool:
        """Whether each distance is worked by itself: between two points, or from the mean."""
        return self.space is not None and (self.pairs.size == 2 or self.space.own_queries > 0)


def read(given: Given) -> Distance:
    if QUERY in given and MATRIX in given:
        cause = "a query is measured from the mean, and a matrix has none."
        raise given.refusal(QUERY, cause, "Give the points as `data`, or remove `query`.")
    pairs = read_pairs(given, checked=False, queries=True, by_feature=False, most=MOST_ROWS)
    space, source = pairs.space, MATRIX if MATRIX in given else DATA
    if space is None and COVARIANCE in given:
        raise given.refusal(COVARIANCE, "`covariance` is for points.", "Remove it.")
    if space and space.data.features == ["x1", "x2"] and COLUMNS not in given:
        # The formulas for the plane have x₁ for the first point's x.
        space.data.features = ["x", "y"]
        pairs = pairs._replace(space=space._replace(metric=space.metric._replace(numbered=False)))
    if space and space.own_queries:
        fix = "A query is measured from the mean. Add it to `data` as another point."
        need_means(given, "`query`", fix)
    elif pairs.size < 2:
        raise given.refusal(source, "a distance needs two points.", "Add another, or a `query`.")
    elif pairs.size > MOST_PAIRED_ROWS:
        cause = (
            f"there are {pairs.size:,} points, and the limit for a matrix is {MOST_PAIRED_ROWS:,}."
        )
        raise given.refusal(source, cause, "Use fewer, or give a `query`.")
    return Distance(pairs)
