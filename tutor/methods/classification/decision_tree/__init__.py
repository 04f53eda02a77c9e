"""Decision trees: test the attribute that gains most, and do the same in each branch."""

from collections.abc import Iterator
from functools import partial
from itertools import product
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

from .criteria import compare, measure_all, weigh
from .growing import Grower, as_key
from .problem import COUNTS, KEYS, SPLITS, Counted, DecisionTree, read
from .tree import describe, predict


def algorithm(problem: DecisionTree | Counted) -> list[str]:
    noun, score = problem.criterion.noun, "gain ratio" if problem.criterion.ratio else "gain"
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
    root = Grower(problem, space, sheet).grow()
    describe(root, space, sheet)
    return predict(root, space, sheet) if len(space.queries) else np.empty(0, np.intp)


def one_node(problem: Counted, sheet: Sheet) -> None:
    criterion, tried = problem.criterion, list[Any]()
    with sheet.step("Data"):
        sheet.show(_counts, problem)
    whole = float(measure_all(sheet, criterion, problem.whole).impurity.array[0])
    sheet.conclude(lambda _: [say(f"The {criterion.noun} of all the rows is #.", whole)])
    for name, subsets in problem.splits.items():
        with sheet.step(say("Try #", name), as_key(f"attribute {name}"), line=2):
            tried.append(weigh(sheet, criterion, name, subsets, not tried))
    if not tried:
        return
    with sheet.step("The best attribute" if tried[1:] else "The gain", line=3):
        usable = np.array([np.count_nonzero(each.measured.n.array) > 1 for each in tried])
        choice = compare(sheet, criterion, whole, tried, usable)
    best, score = int(choice.chosen[0]), "gain ratio" if criterion.ratio else "gain"
    words = f"# is the best split, with a {score} of #." if tried[1:] else f"# has a {score} of #."
    sheet.conclude(lambda _: [say(words, tried[best].name, choice.cell(0, best).content)])


def _counts(view: View, problem: Counted) -> Iterator[Block]:
    rows = [["All the rows", "", *map(given, problem.whole.sums[:, 0])]]
    for name, (branch, sums, *_) in problem.splits.items():
        for v, label in enumerate(branch.axis.names):
            rows.append([name * (not v), label, *map(given, sums[:, v])])
    classes = problem.whole.classes
    heads = [Column(class_word(classes, c).text, tint=c) for c in range(len(classes))]
    yield Table([Column(), Column(), *heads], rows, lead=2)


_LOANS = {
    "Income": ("High", "Medium", "Low"),
    "Job": ("Steady", "Casual"),
    "Home": ("Owned", "Rented"),
    "Debt": ("Small", "Large"),
}
_SIZES = {"easy": (8, 1), "exam": (10, 2), "hard": (9, 1)}  # rows, and attributes beside Income


def draft(chance: Random, level: str) -> dict[str, Any]:
    """The classes follow a tree of two tests. A hard problem has Gini, and a number to split."""
    (size, width), hard = _SIZES[level], level == "hard"
    names = chance.sample(["Income", *chance.sample(list(_LOANS)[1:], width)], width + 1)
    every: list[Any] = list(product(*(_LOANS[name] for name in names)))
    *rows, query = map(list, chance.sample(every * (1 if level == "exam" else 2), size + 1))
    other, age = chance.choice([n for n in names if n != "Income"]), chance.randrange(30, 50)
    for row, years in zip([*rows, query], chance.choices(range(20, 70, 10), k=size + 1)):
        row += [years] * hard
    for row in rows:
        income, second = row[names.index("Income")], row[names.index(other)]
        sound = row[-1] > age if hard else second == _LOANS[other][0]
        row.append("Yes" if income == "High" or (income == "Medium" and sound) else "No")
    names += ["Age"] * hard
    task = "Use information gain to choose the root of a decision tree for Loan."
    keys: dict[str, Any] = {"ask": ["impurity", "gains", "root"]}
    if level != "easy":
        how = "the Gini index, with binary splits," if hard else "ID3"
        case = ", ".join(f"{name} = {value}" for name, value in zip(names, query))
        task = f"Use {how} to grow a decision tree for Loan. Classify an applicant with {case}."
        keys = {"criterion": "gini", "branching": "binary"} if hard else {}
        keys["query"] = query
    title, columns = "Who gets a loan?", [*names, "Loan"]
    return {"title": title, "question": task, "columns": columns, "data": rows, **keys}


def suits(answer: dict[str, Any], level: str) -> bool:
    """The root does not settle everything, and the tree stays small."""
    gains = sorted(answer["gains"].values())
    deep = any(" and " in rule for rule in answer["rules"])
    return deep and answer["leaves"] <= 5 and gains[-1] - gains[-2] > 0.03


METHOD = Method(
    title="Decision tree",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=WHEN_TESTED,
    generator=Generator(draft, suits),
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
)
