"""k-nearest neighbours: measure to every row, keep the k nearest, and let them decide."""

from math import dist
from random import Random
from typing import Any

from tutor.problem.given import Given
from tutor.problem.limits import MOST_ROWS
from tutor.toolkit.evaluation.holdout import HOLDOUT_KEYS, MOST_FOLDS, read_task
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.opening import prepare
from tutor.toolkit.random_points import scattered
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.working.sheet import Sheet

from .neighbours import NEIGHBOUR_SLIPS
from .problem import KEYS, KS, Knn, read_checked
from .rows import CLASSES, MATRIX_KEYS, read_rows
from .solver import for_each_k, predict
from .voting import NEAREST_ALONE

_THEMES = (
    ("Length", "Width", "Variety", "Red", "White"),
    ("Theory", "Lab", "Track", "Science", "Design"),
    ("Sweetness", "Crunch", "Food", "Fruit", "Snack"),
    ("Acidity", "Strength", "Grade", "Good", "Poor"),
)
_ROWS = {"easy": 5, "exam": 7, "hard": 8}
WEIGHTS = {"inverse": "1/d", "inverse-square": "1/d²"}


def read(given: Given) -> Knn:
    ks, space = given.need(KS), read_rows(given, "class")
    holdout = read_task(given, space, MOST_FOLDS if space.is_fitted else MOST_ROWS, one_class=True)
    return read_checked(given, space, ks, holdout)


def algorithm(knn: Knn) -> list[str]:
    what = "Let them vote for their classes" if knn.space.data.classes else "Average their values"
    return [
        "Measure from the query to every row, and keep the $k$ nearest.",
        f"{what}{knn.weighting}.",
        *scoring_lines(knn.holdout),
    ]


def solve(knn: Knn, sheet: Sheet) -> None:
    if knn.holdout and (knn.holdout.in_turn or knn.holdout.seen or len(knn.ks) > 1):
        from .validation import validate

        validate(knn, knn.holdout, sheet)
    elif len(knn.ks) > 1:
        for_each_k(knn.on(prepare(knn.space, sheet)), sheet)
    else:
        evaluate(knn.holdout, knn.space, lambda space, to: predict(knn.on(space), to), sheet, 3)


def draft(chance: Random, level: str) -> dict[str, Any]:
    first, second, target, *classes = chance.choice(_THEMES)
    query, *points = scattered(chance, _ROWS[level] + 1, 2)
    metric = chance.choice(("euclidean", "euclidean", "manhattan"))
    weighting = chance.choice(("inverse", "inverse-square")) if level == "hard" else "none"
    k = 5 if level == "hard" else 3
    # The classes lie either side of a line near the query, so that the vote is a real one.
    slope = chance.choice((-1, 1))
    sides = [x - query[0] + slope * (y - query[1]) + chance.uniform(-2, 2) for x, y in points]
    middle = sorted(sides)[len(sides) // 2]
    labels = [side < middle for side in sides]
    if chance.random() < 1 / 3:
        # A stray of the other class lies nearest, so that one neighbour alone would mislead.
        nearest = min(range(len(points)), key=lambda row: dist(query, points[row]))
        labels[nearest] = not labels[nearest]
    weights = f", giving each neighbour the weight {WEIGHTS[weighting]}" if level == "hard" else ""
    return {
        "title": f"KNN with k = {k}",
        "question": f"Use the {k} nearest neighbours by {metric.capitalize()} distance to "
        f"predict the {target.lower()} of the point {tuple(query)}{weights}.",
        "k": k,
        **options(metric, weighting),
        "columns": [first, second, target],
        "data": [[*point, classes[label]] for point, label in zip(points, labels)],
        "query": query,
    }


def _on_categories(chance: Random, level: str) -> dict[str, Any]:
    """Rows of words. In a hard problem, a match on the first column counts double."""
    from tutor.toolkit.concepts import draft_rows

    signs = "".join(chance.sample("+-" * 4, _ROWS[level]))
    _, table = draft_rows(chance, 4, signs, queries=1)
    (query,), (*columns, target) = table["query"], table["columns"]
    if any(row[:-1] == query for row in table["data"]):
        return _on_categories(chance, level)
    keys: dict[str, Any] = {"k": 3, "metric": chance.choice(("hamming", "matching"))}
    weights = ""
    if level == "hard":
        keys = {"k": 5, "metric": "matching", "feature_weights": [2, 1, 1, 1]}
        weights = f" A match on {columns[0]} counts 2, and any other match 1."
    how = "Hamming distance" if keys["metric"] == "hamming" else "the matching similarity"
    case = ", ".join(f"{name} = {value}" for name, value in zip(columns, query))
    return {
        "title": f"KNN on categories with k = {keys['k']}",
        "question": f"Use the {keys['k']} nearest neighbours by {how} to predict {target} for "
        f"{case}.{weights}",
        **keys,
        "columns": table["columns"],
        "data": table["data"],
        "query": query,
    }


def options(metric: str, weighting: str) -> dict[str, str]:
    """The keys that are not at their defaults."""
    chosen = {"metric": metric, "weighting": weighting}
    return {key: value for key, value in chosen.items() if value not in ("euclidean", "none")}


def suits(answer: dict[str, Any], level: str) -> bool:
    """The neighbours are not simply the first rows."""
    nearest = answer["neighbours"][0]
    return set(nearest) != {f"P{n + 1}" for n in range(len(nearest))}


LEFT_OUT = Slip(
    "row left out of its own vote",
    "That is what leave-one-out gives. On the training rows, each is a neighbour of itself.",
    keys={"test": "leave-one-out"},
    when=lambda knn: bool(knn.holdout and knn.holdout.seen),
)
METHOD = Method(
    title="k-nearest neighbours",
    keys=(*KEYS, *MATRIX_KEYS, *HOLDOUT_KEYS),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(NEAREST_ALONE, *SPACE_SLIPS, *NEIGHBOUR_SLIPS, LEFT_OUT, *WHEN_TESTED),
    shown=(CLASSES,),
    generator=Generator(draft, suits, harder=[Generator(_on_categories, suits)]),
    starter="""\
method: knn
k: 3                      # how many neighbours vote
columns: [x, y, class]    # the class comes last
data:
  - [1, 2, A]
  - [2, 3, A]
  - [3, 1, A]
  - [6, 5, B]
  - [5, 6, B]
query: [4, 3]             # the point to classify; or hold rows out with `test`
weighting: none           # or inverse (1/d), or inverse-square (1/d^2)
""",
)
