"""Decision trees: test the attribute that gains most, and do the same in each branch."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.space import Space, class_word
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, Column, Table
from tutor.working.formula import given
from tutor.working.prose import say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .criteria import measure_all
from .gains import Tried, as_key, compare, weigh
from .growing import grow
from .problem import COUNTS, KEYS, SPLITS, Counted, DecisionTree, read
from .training import Training
from .tree import describe, predict


def algorithm(problem: DecisionTree | Counted) -> list[str]:
    noun, score = problem.criterion.noun, problem.criterion.score
    lines = [
        f"Find the {noun} of the rows at the node.",
        f"Split them by each attribute in turn, and weight each branch's {noun} by its size.",
        f"The gain is the drop in {noun}. Test the attribute with the highest {score}.",
        "A branch that needs no more tests is a leaf. Do the same again in each of the others.",
        "Draw the tree. Each path from the root to a leaf is a rule.",
        "To predict, follow the query's values down to a leaf.",
    ]
    return lines[:3] if isinstance(problem, Counted) else lines + scoring_lines(problem.holdout)


def solve(problem: DecisionTree | Counted, sheet: Sheet) -> None:
    if isinstance(problem, Counted):
        one_node(problem, sheet)
    else:
        evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=7)


def classify(problem: DecisionTree, space: Space, sheet: Sheet) -> Ints:
    root = grow(Training(problem, space), sheet)
    describe(root, space, sheet)
    return predict(root, space, sheet) if len(space.queries) else np.empty(0, np.intp)


def one_node(problem: Counted, sheet: Sheet) -> None:
    criterion, tried = problem.criterion, list[Tried]()
    with sheet.step("Data"):
        sheet.show(_counts, problem)
    whole = float(measure_all(sheet, criterion, problem.whole).impurity.array[0])
    sheet.conclude(lambda _: [say(f"The {criterion.noun} of all the rows is #.", whole)])
    for name, subsets in problem.splits.items():
        with sheet.step(say("Try #", name), as_key(f"attribute {name}"), line=2):
            tried.append(weigh(sheet, criterion, name, subsets, not tried))
    if not tried:
        return
    several = len(tried) > 1
    with sheet.step("The best attribute" if several else "The gain", line=3):
        choice = compare(sheet, criterion, whole, tried)
    (best,) = choice.chosen
    words = "# is the best split, with a # of #." if several else "# has a # of #."
    score = choice.cell(0, best).content
    sheet.conclude(lambda _: [say(words, tried[best].name, criterion.score, score)])


def _counts(view: View, problem: Counted) -> Iterator[Block]:
    rows = [["All the rows", "", *map(given, problem.whole.sums[:, 0])]]
    for name, (branch, sums, *_) in problem.splits.items():
        for v, label in enumerate(branch.axis.names):
            rows.append(["" if v else name, label, *map(given, sums[:, v])])
    classes = problem.whole.classes
    heads = [Column(class_word(classes, c).text, tint=c) for c in range(len(classes))]
    yield Table([Column(), Column(), *heads], rows, lead=2)


# For each target: its question, a measurement, and categories with their values, the best first.
_SUBJECTS = {
    "Loan": (
        "Who gets a loan?",
        "Age",
        {"Income": "High Medium Low", "Job": "Steady Casual", "Home": "Owned Rented"},
    ),
    "Picnic": (
        "Is it a day for a picnic?",
        "Warmth",
        {"Sky": "Clear Cloudy Dark", "Wind": "Calm Gusty", "Ground": "Dry Wet"},
    ),
    "Pass": (
        "Who passes the exam?",
        "Hours",
        {"Attends": "Always Often Seldom", "Sleep": "Good Poor", "Notes": "Own Borrowed"},
    ),
    "Ripe": (
        "Is the melon ripe?",
        "Days",
        {"Sound": "Hollow Dull Sharp", "Stem": "Brown Green", "Smell": "Sweet Faint"},
    ),
    "Sold": (
        "Will the bicycle sell?",
        "Gears",
        {"State": "New Used Worn", "Price": "Fair Steep", "Frame": "Light Heavy"},
    ),
}
_SIZES = {"easy": (8, 2), "exam": (11, 3), "hard": (9, 2)}  # rows, and columns of categories


def draft(chance: Random, level: str) -> dict[str, Any]:
    """The classes follow a tree of two tests. A hard problem has Gini, and a number to split."""
    (size, width), hard = _SIZES[level], level == "hard"
    target, (title, measured, kinds) = chance.choice(list(_SUBJECTS.items()))
    values: dict[str, list[Any]] = {n: kinds[n].split() for n in chance.sample(list(kinds), width)}
    values |= {measured: sorted(chance.sample(range(10, 30), 5), reverse=True)} if hard else {}
    cases = range(size + chance.randint(0, 2))
    query, *rows = ([chance.choice(own) for own in values.values()] for _ in cases)
    ranks, (first, second) = list(values.values()), chance.sample(range(len(values)), 2)
    most = chance.choice((0.4, 0.8, 1.1))
    for row in rows:
        a, b = (ranks[at].index(row[at]) / (len(ranks[at]) - 1) for at in (first, second))
        row.append("Yes" if a + b / 2 <= most else "No")
    task = f"Use information gain to choose the root of a decision tree for {target}."
    keys: dict[str, Any] = {"ask": ["impurity", "gains", "root"]}
    if level != "easy":
        how = "the Gini index, with binary splits," if hard else "ID3"
        case = ", ".join(f"{name} = {value}" for name, value in zip(values, query))
        task = f"Use {how} to grow a decision tree for {target}. Then classify {case}."
        keys = {"query": query} | ({"criterion": "gini", "branching": "binary"} if hard else {})
    return {"title": title, "question": task, "columns": [*values, target], "data": rows, **keys}


def suits(answer: dict[str, Any], level: str) -> bool:
    """The root does not settle everything, the tree stays small, and a near tie is a true one."""
    second, best = sorted(answer["gains"].values())[-2:]
    deep = any(" and " in rule for rule in answer["rules"])
    # Neither class has less than about a quarter of the rows.
    if answer["impurity"] < (0.35 if level == "hard" else 0.75):
        return False
    return deep and answer["leaves"] <= 5 and second > 0 and not 1e-9 < best - second < 0.03


def draft_regression(chance: Random, level: str) -> dict[str, Any]:
    """Rents that depend on the area, and less on the size. Each area has rows of both sizes."""
    areas = chance.sample(["Town", "Suburb", "Village"], 3 if level == "hard" else 2)
    sizes = {"Small": 0, "Large": chance.randint(6, 12)}
    usual = dict(zip(areas, chance.sample(range(20, 100, 20), len(areas))))
    flats = [(area, size) for area in areas for size in sizes]
    rows = [
        [area, size, usual[area] + sizes[size] + chance.randint(0, 6)]
        for area, size in flats + chance.sample(flats, 2)
    ]
    chance.shuffle(rows)
    return {
        "title": "What decides the rent?",
        "question": "Use variance reduction to choose the root of a regression tree for Rent.",
        "criterion": "variance",
        "columns": ["Area", "Size", "Rent"],
        "data": rows,
        "ask": ["impurity", "gains", "root"],
    }


def suits_regression(answer: dict[str, Any], level: str) -> bool:
    """Each attribute reduces the variance by enough to show."""
    return bool(min(answer["gains"].values()) > 1)


METHOD = Method(
    title="Decision tree",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=WHEN_TESTED,
    generator=Generator(draft, suits, on_request=[Generator(draft_regression, suits_regression)]),
    decimals=3,
    shown=(COUNTS, SPLITS),
    starter="""\
method: decision-tree
data: |
  Weather  Wind    Walk
  Sunny    Weak    Yes
  Sunny    Strong  Yes
  Sunny    Strong  Yes
  Rainy    Weak    Yes
  Rainy    Strong  No
query: Rainy, Weak      # or leave it out, for the tree alone
# criterion: gini       # gain (the default), gain-ratio, error or variance
# branching: binary     # two branches at every test, as in CART
""",
    alias_starters={
        "regression-tree": """\
method: decision-tree
data: |
  Area     Size   Rent
  Town     Small  60
  Town     Large  80
  Village  Small  30
  Village  Large  38
query: Town, Large      # or leave it out, for the tree alone
"""
    },
)
