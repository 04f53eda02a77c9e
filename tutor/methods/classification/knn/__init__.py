"""k-nearest neighbours: measure to every row, keep the k nearest, and let them decide."""

from math import dist
from random import Random
from typing import Any

from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, choice, whole, wholes
from tutor.problem.limits import MOST_ROWS
from tutor.toolkit.evaluation.holdout import HOLDOUT_KEYS, MOST_FOLDS, TEST, Holdout, read_task
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.keys import METRIC, SPACE_KEYS
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.opening import prepare
from tutor.toolkit.random_points import scattered
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.prose import counted
from tutor.working.sheet import Sheet

from .rows import CLASSES, MATRIX_KEYS, read_rows
from .search import MOST_NEIGHBOURS
from .solver import NEAREST_ALONE, NEIGHBOUR_SLIPS, Knn, for_each_k, predict
from .validation import LEFT_OUT, validate

_NEIGHBOURS = ("neighbours", "neighbors", "n_neighbors")
K = Key("k", whole(least=1), "How many neighbours.", aliases=_NEIGHBOURS)
KS = Key("k", wholes(least=1), "How many neighbours, or a list of values to try.", _NEIGHBOURS)
_POWERS = {"none": 0, "inverse": 1, "inverse-square": 2}
_OTHER_NAMES = {
    "uniform": "none",
    "distance": "inverse",
    "1/d": "inverse",
    "1/d^2": "inverse-square",
    "1/d²": "inverse-square",
    "inverse-squared": "inverse-square",
}
WEIGHTING = Key(
    "weighting",
    choice(*_POWERS, aliases=_OTHER_NAMES),
    "What a neighbour counts for: 1 (none, the default), 1/d (inverse) or 1/d² (inverse-square).",
    aliases=("weights",),
    says={
        "none": "equal weights",
        "inverse": "the weight $1/d$",
        "inverse-square": "the weight $1/{d^2}$",
    },
)
TIES = Key(
    "ties",
    choice("first", "keep-all"),
    "Of rows tied for the last place, take the earlier (first, the default) or all (keep-all).",
    says={
        "first": "Of rows that tie for the last place, take the earlier.",
        "keep-all": "Keep every row that ties for the last place.",
    },
)
KEYS = (*SPACE_KEYS, KS, QUERY, WEIGHTING, TIES)
MOST_KS = 100
MOST_TERMS = 400_000_000_000  # queries × rows × features
_THEMES = (
    ("Length", "Width", "Variety", "Red", "White"),
    ("Theory", "Lab", "Track", "Science", "Design"),
    ("Sweetness", "Crunch", "Food", "Fruit", "Snack"),
    ("Acidity", "Strength", "Grade", "Good", "Poor"),
)
_ROWS = {"easy": 5, "exam": 7, "hard": 8}
WEIGHTS = {"none": "", "inverse": "1/d", "inverse-square": "1/d²"}


def read(given: Given) -> Knn:
    ks, space = given.need(KS), read_rows(given, "class")
    holdout = read_task(given, space, MOST_FOLDS if space.is_fitted else MOST_ROWS, one_class=True)
    return checked(given, space, ks, holdout)


def read_knn(given: Given, space: Space, k: int) -> Knn:
    return Knn(space, k, _POWERS[given.get(WEIGHTING, "none")], given.get(TIES) == "keep-all")


def checked(given: Given, space: Space, ks: list[int], holdout: Holdout | None = None) -> Knn:
    ks = sorted(set(ks))
    if len(ks) > MOST_KS:
        raise given.refusal(KS, f"{len(ks):,} values of k are listed.", f"List {MOST_KS} at most.")
    if len(ks) > 1 and not holdout and space.own_queries > 1:
        cause = f"a list of k is tried on one query, and there are {space.own_queries:,}."
        raise given.refusal(KS, cause, "Give one k, or one query.")
    knn, tested = read_knn(given, space, ks[-1]), len(holdout.rows) if holdout else 0
    rows = len(space.data) - (holdout.most_out if holdout else 0)
    if knn.k > rows:
        verb = "is" if rows == 1 else "are"
        place = "left to train on" if rows < len(space.data) else "in the data"
        cause = f"k is {knn.k:,}, but only {counted(rows, 'row')} {verb} {place}."
        raise given.refusal(K, cause, f"Choose a k of {rows:,} at most.")
    if knn.power and space.metric.similarity:
        what = given.get(METRIC, "each entry of the matrix")
        cause = f"weights of 1/d need a distance, but {what} is a similarity."
        fix = "Use `metric: hamming`" if METRIC in given else "Give distances as `matrix`"
        raise given.refusal(WEIGHTING, cause, f"{fix}, or remove `weighting`.")
    if (asked := space.own_queries + tested) * knn.k > MOST_NEIGHBOURS:
        cause = f"{knn.k:,} neighbours for each of {asked:,} points is past the limit of "
        raise given.refusal(K, f"{cause}{MOST_NEIGHBOURS:,} in all.", "Choose a smaller k.")
    if asked > (most := MOST_TERMS // (rows * len(space.data.features))):
        cause = f"{asked:,} points are too many to measure against a table of this size."
        fix = f"Ask about {most:,} at most, or use fewer `features`."
        raise given.refusal(TEST if holdout else QUERY, cause, fix)
    return knn._replace(ks=ks, holdout=holdout)


def algorithm(knn: Knn) -> list[str]:
    what = "Let them vote for their classes" if knn.space.data.classes else "Average their values"
    return [
        "Measure from the query to every row, and keep the $k$ nearest.",
        f"{what}{knn.weighting}.",
        *scoring_lines(knn.holdout),
    ]


def solve(knn: Knn, sheet: Sheet) -> None:
    if knn.holdout and (knn.holdout.in_turn or knn.holdout.seen or len(knn.ks) > 1):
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
    weights = f", giving each neighbour the weight {WEIGHTS[weighting]}" * (weighting != "none")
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
    how = "Hamming distance" if keys["metric"] == "hamming" else "the matching similarity"
    if level == "hard":
        keys = {"k": 5, "metric": "matching", "feature_weights": [2, 1, 1, 1]}
        how = "the matching similarity"
    case = ", ".join(f"{name} = {value}" for name, value in zip(columns, query))
    weights = f" A match on {columns[0]} counts 2, and any other match 1." * (level == "hard")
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
