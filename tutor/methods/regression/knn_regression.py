"""k-nearest neighbours for numbers: the same solver, which averages where there are no classes."""

from random import Random
from typing import Any

from tutor.methods.classification import knn
from tutor.methods.classification.knn.neighbours import NEIGHBOUR_SLIPS
from tutor.methods.classification.knn.problem import KEYS, KS, Knn, read_checked
from tutor.methods.classification.knn.rows import read_rows
from tutor.problem.given import Given
from tutor.problem.keys import QUERY
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.random_points import scattered
from tutor.toolkit.slips import SPACE_SLIPS

_THEMES = (("Rooms", "Floor", "Rent"), ("Rain", "Sun", "Yield"), ("Study", "Sleep", "Mark"))
# Rows, k, weighting.
_LEVELS = {"easy": (5, 2, "none"), "exam": (6, 3, "inverse-square"), "hard": (8, 4, "inverse")}


def read(given: Given) -> Knn:
    ks, space = given.need(KS), read_rows(given, "value")
    if not space.own_queries:
        raise given.refusal(QUERY, "there is nothing to predict.", "Add a point as `query`.")
    return read_checked(given, space, ks)


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, k, weighting = _LEVELS[level]
    columns = chance.choice(_THEMES)
    query, *points = scattered(chance, count + 1, 2)
    metric = chance.choice(("euclidean", "manhattan"))
    slopes = chance.sample(range(2, 6), 2)
    rows = [[x, y, slopes[0] * x + slopes[1] * y + chance.randint(5, 12)] for x, y in points]
    mean = "plain mean" if weighting == "none" else f"mean, weighted by {knn.WEIGHTS[weighting]},"
    return {
        "title": f"KNN regression with k = {k}",
        "question": f"Predict the {columns[2].lower()} at {tuple(query)} as the {mean} of its {k} "
        f"nearest neighbours by {metric.capitalize()} distance.",
        "k": k,
        **knn.options(metric, weighting),
        "columns": list(columns),
        "data": rows,
        "query": query,
    }


METHOD = Method(
    title="k-nearest neighbours regression",
    keys=KEYS,
    read=read,
    solve=knn.solve,
    algorithm=knn.algorithm,
    slips=(*SPACE_SLIPS, *NEIGHBOUR_SLIPS),
    generator=Generator(draft, knn.suits),
    starter="""\
method: knn-regression
k: 2                      # how many neighbours are averaged
columns: [x, y, value]    # the value comes last
data:
  - [1, 2, 10]
  - [2, 4, 14]
  - [5, 1, 20]
  - [6, 5, 31]
query: [3, 3]             # the point whose value is wanted
weighting: none           # or inverse (1/d), or inverse-square (1/d^2)
""",
)
