"""Distances: between two points, from a query to the mean or to each row, or between every pair."""

from contextlib import suppress
from random import Random
from typing import Any, Literal, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import COLUMNS, DATA, MATRIX, QUERY, Key, choice
from tutor.problem.limits import MOST_PAIRED_ROWS, MOST_ROWS
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import canonical
from tutor.toolkit.distances import SIMILARITIES, TITLES
from tutor.toolkit.keys import COVARIANCE, SCALINGS, SPACE_KEYS
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import TAKE_NO_MEANS, Metric, measure
from tutor.toolkit.opening import prepare
from tutor.toolkit.pairs import Pairs, read_pairs
from tutor.toolkit.random_points import named, scattered
from tutor.toolkit.slips import SCALING_SLIPS, SPACE_SLIPS, instead, scaled_by, under
from tutor.toolkit.space import Space
from tutor.working.sheet import Sheet

from .matrix import every_pair
from .ranking import rank_for, rank_rows
from .two_points import from_the_mean, two_points

SCALE = Key(
    "scale",
    choice("none", "minmax", "zscore", "unit", aliases={"standard": "zscore"}),
    "Rescale each feature first, or with unit, each vector to length 1. Default: none.",
    says={**SCALINGS, "unit": "Scale each vector to length 1."},
)
MOST_RANKINGS = 20
# To ask for one of these is to ask about each row, and not about their mean.
_RANKING = ("rank", "order", "distances", "similarities")
# Each metric, with the number of points and of features.
_KINDS = {
    "easy": (("euclidean", 2, 2), ("manhattan", 2, 2), ("hamming", 2, 7)),
    "exam": (
        ("euclidean", 2, 4),
        ("manhattan", 2, 4),
        ("minkowski", 2, 3),
        ("cosine", 2, 3),
        ("jaccard", 2, 8),
    ),
    "hard": (
        ("euclidean", 4, 2),
        ("manhattan", 4, 3),
        ("squared-euclidean", 4, 2),
        ("correlation", 2, 4),
    ),
}


class Distance(NamedTuple):
    pairs: Pairs
    task: Literal["two points", "from the mean", "ranking", "every pair"]

    @property
    def space(self) -> Space | None:
        return self.pairs.space


def read(given: Given) -> Distance:
    if QUERY in given and MATRIX in given:
        cause = "a query is measured from points, and a matrix has none."
        raise given.refusal(QUERY, cause, "Give the points as `data`, or remove `query`.")
    pairs = read_pairs(given, checked=False, queries=True, by_feature=False, most=MOST_ROWS)
    space, source = pairs.space, MATRIX if MATRIX in given else DATA
    if space is None and COVARIANCE in given:
        raise given.refusal(COVARIANCE, "`covariance` is for points.", "Remove it.")
    if space and space.data.features == ["x1", "x2"] and COLUMNS not in given:
        # The formulas for the plane have x₁ for the first point's x.
        space.data.features = ["x", "y"]
        pairs = pairs._replace(space=space._replace(metric=space.metric._replace(numbered=False)))
    if space and space.scale == "unit":
        _need_directions(given, space)
    if space and space.own_queries:
        return Distance(pairs, "ranking" if _is_ranking(given, space) else "from the mean")
    if pairs.size < 2:
        raise given.refusal(source, "a distance needs two points.", "Add another, or a `query`.")
    if pairs.size > MOST_PAIRED_ROWS:
        limit = f"the limit for a matrix is {MOST_PAIRED_ROWS:,}"
        cause = f"there are {pairs.size:,} points, and {limit}."
        raise given.refusal(source, cause, "Use fewer, or give a `query`.")
    return Distance(pairs, "two points" if space and pairs.size == 2 else "every pair")


def _need_directions(given: Given, space: Space) -> None:
    for row in np.flatnonzero(~np.vstack([space.points, space.queries]).any(axis=1)).tolist():
        name = space.data.names[row] if row < len(space.points) else "a query"
        cause = f"the values of {name} are all 0, so it has no direction."
        raise given.refusal(SCALE, cause, "Leave it out, or remove `scale`.")


def _is_ranking(given: Given, space: Space) -> bool:
    asked = any(canonical(word).startswith(_RANKING) for word in given.source.ask)
    is_ranking = asked or space.metric.name in TAKE_NO_MEANS
    if is_ranking and space.own_queries > MOST_RANKINGS:
        cause = f"the rows can be ranked for {MOST_RANKINGS} queries at most."
        raise given.refusal(QUERY, cause, "Give fewer, or use `method: knn`.")
    return is_ranking


def algorithm(problem: Distance) -> list[str]:
    return {
        "two points": [
            "Compare the two points, feature by feature.",
            "Combine the terms by the formula.",
        ],
        "from the mean": ["Find the mean of the data.", "Measure from the query to the mean."],
        "ranking": ["Measure from the query to each row.", "Put the rows in order, nearest first."],
        "every pair": ["Measure between each pair of points.", "Check each property of a metric."],
    }[problem.task]


def solve(problem: Distance, sheet: Sheet) -> None:
    if problem.space is None or problem.task == "every pair":
        every_pair(problem.pairs, sheet)
        return
    space = prepare(problem.space, sheet)
    if problem.task == "two points":
        two_points(space, sheet)
    elif problem.task == "ranking":
        rank_rows(space, sheet)
    else:
        from_the_mean(space, sheet)
        if space.own_queries == 1:
            # Scaling may leave a row that has no cosine, though the mean has one.
            with suppress(Refusal):
                sheet.report("ranking", rank_for(space, 0, Sheet(sheet.carry)).plain())


def draft(chance: Random, level: str) -> dict[str, Any]:
    metric, count, features = chance.choice(_KINDS[level])
    if metric in ("hamming", "jaccard"):
        points = [[x - 1 for x in point] for point in scattered(chance, count, features, 2)]
    else:
        points = scattered(chance, count, features)
    if metric == "correlation":
        # So that each point's mean is whole.
        points = [[*point[:-1], point[-1] + -sum(point) % features] for point in points]
    order = {"p": 3} if metric == "minkowski" else {}
    title = TITLES[metric]
    if count > 2:
        task = f"the {title} between each pair of these points. Then check whether the four "
        task += "properties of a metric hold on them"
    elif metric in SIMILARITIES:
        task = f"the {SIMILARITIES[metric]} of A and B, and from it their {title}"
    else:
        task = f"the {title}{' of order 3' if order else ''} between A and B"
    return {
        "title": title[0].upper() + title[1:],
        "question": f"Find {task}.",
        "metric": metric,
        **order,
        "data": named(points),
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    if "similarity" in answer:
        return bool(0.1 < abs(answer["similarity"]) < 0.95)
    return bool(answer.get("distance", 3) >= 3)


SLIPS = (
    *SPACE_SLIPS,
    SCALING_SLIPS[0]._replace(
        sentence="That is what the raw values give. Scale each vector to length 1 first.",
        when=scaled_by("unit"),
    ),
    Slip(
        "farthest first",
        "That starts with the farthest row. The smallest distance, or the largest similarity, is "
        "the nearest.",
        Metric.remoteness,
        lambda metric, values: -metric.remoteness(values),
        when=lambda problem: problem.task == "ranking",
    ),
    Slip(
        "Hamming as a share",
        "That is the share of positions that differ, as SciPy gives it. Here it is their number.",
        measure,
        lambda metric, a, b: measure(metric, a, b) / a.shape[1],
        when=under("hamming"),
    ),
    Slip(
        "sum for largest",
        "That adds the differences up. Chebyshev distance is the largest of them.",
        measure,
        instead("manhattan"),
        when=under("chebyshev"),
    ),
    Slip(
        "no square root",
        "That is the squared distance: the square root is still to be taken.",
        measure,
        lambda metric, a, b: measure(metric, a, b) ** 2,
        when=under("mahalanobis"),
    ),
    Slip(
        "covariance not inverted",
        "That multiplies by the covariance matrix. Use its inverse.",
        measure,
        lambda m, a, b: measure(m._replace(covariance=np.linalg.inv(m.covariance)), a, b),
        when=under("mahalanobis"),
    ),
)


METHOD = Method(
    title="Distance",
    keys=(
        *(SCALE if key.name == SCALE.name else key for key in SPACE_KEYS),
        MATRIX,
        QUERY,
        COVARIANCE,
    ),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: distance
metric: euclidean     # or manhattan, chebyshev, hamming, cosine, minkowski (with p), ...
data:                 # three or more points give a matrix, and a check of the metric properties
  A: [1, 2]
  B: [4, 6]
""",
)
