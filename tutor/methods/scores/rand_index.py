"""How well a clustering agrees with known classes: the Rand index, and four other scores."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from tutor.problem.data import numbered
from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, choice
from tutor.toolkit.evaluation.agreement import FEW_POINTS, MOST_COUNTS, SLIPS, Comparison, score
from tutor.toolkit.evaluation.counts import COUNTS, ROWS, read_table
from tutor.toolkit.evaluation.labellings import ACTUAL, LABELLING_KEYS, PREDICTED, read_labellings
from tutor.toolkit.keys import one_of
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.partition import coded
from tutor.working.blocks import Cell, Column, Table
from tutor.working.entries import Axis
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import View

MOST_LISTED = 100
WORKING = Key(
    "working",
    choice("pairs", "table"),
    "List every pair (the default up to 7 points), or count them from the contingency table.",
    says={"pairs": "List every pair.", "table": "the contingency table"},
)
# Points, classes and clusters. Easy and exam are worked pair by pair, hard from the table.
_SIZES = {"easy": ((4, 5), 2, (2,)), "exam": ((6, 7), 3, (2, 3)), "hard": ((12, 18), 3, (3, 4))}
_SUBJECTS = (
    ("news stories", "topic", ("sport", "arts", "science")),
    ("photographs", "animal", ("cat", "dog", "fox")),
    ("fruits", "kind", ("apple", "pear", "plum")),
    ("songs", "style", ("jazz", "folk", "rock")),
)


def read(given: Given) -> Comparison:
    if COUNTS in given:
        return _from_counts(given)
    if ROWS in given:
        raise given.unused(ROWS, "`rows` is for a table of `counts`.", "Remove it.")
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


def _from_counts(given: Given) -> Comparison:
    for key in (ACTUAL, PREDICTED, DATA):
        one_of(given, (COUNTS, key), "give the clusters")
    if given.get(WORKING) == "pairs":
        cause = "`counts` names no points, so their pairs cannot be listed."
        raise given.refusal(WORKING, cause, "Remove `working`.")
    clusters, classes, counts = read_table(given)
    predicted, actual = np.divmod(np.arange(counts.size).repeat(counts.ravel()), len(classes))
    rows = Axis(numbered("P", len(actual)))
    return Comparison(rows, classes, actual, clusters, predicted, by_pair=False, from_counts=True)


def algorithm(_: Comparison) -> list[str]:
    return [
        "Count the points of each class in each cluster.",
        "Sort the pairs of points into TP, FP, FN and TN.",
        "The Rand index is the share of pairs that are TP or TN.",
        "Adjust it for what chance alone would give.",
        "Purity is the share of points in their cluster's largest class.",
        "The Jaccard index is the share of TP among the pairs that are not TN.",
        "Entropy is how mixed each cluster's classes are, weighted by its size.",
    ]


def solve(problem: Comparison, sheet: Sheet) -> None:
    if not problem.from_counts:
        with sheet.step("Data"):
            sheet.show(_data, problem)
    score(problem, sheet)


def _data(view: View, problem: Comparison) -> Iterator[Table]:
    rows, classes, actual, clusters, predicted, *_ = problem
    yield table(
        view,
        len(actual),
        field("Point", rows.label),
        Field(Column("Class", "(actual)"), lambda n: Cell(classes[actual[n]], tint=int(actual[n]))),
        Field(Column("Cluster", "(predicted)"), lambda n: clusters[predicted[n]]),
    )


def draft(chance: Random, level: str) -> dict[str, Any]:
    sizes, classes, ks = _SIZES[level]
    count, k = chance.randint(*sizes), chance.choice(ks)
    things, trait, names = chance.choice(_SUBJECTS)
    predicted = chance.sample([*range(k), *chance.choices(range(k), k=count - k)], count)
    actual = [
        c % classes if chance.random() < 0.5 else chance.randrange(classes) for c in predicted
    ]
    return {
        "title": f"Scoring {k} clusters of {things}",
        "question": f"An algorithm has put {count} {things} into {k} clusters, and the true "
        f"{trait} of each is known. Find the Rand index, the adjusted Rand index and the purity.",
        "ask": ["rand", "adjusted_rand", "purity"],
        "actual": [names[kind] for kind in actual],
        "predicted": [cluster + 1 for cluster in predicted],
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(0.05 < answer["adjusted_rand"] < 0.9)


METHOD = Method(
    title="Rand index",
    keys=(*LABELLING_KEYS, COUNTS, ROWS, WORKING),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    shown=(COUNTS, ROWS),
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: rand-index
actual: [cat, cat, cat, dog, dog]   # each point's true class
predicted: [1, 1, 2, 2, 2]          # the cluster that it was put in
# In place of the two lists, you can give `counts`: a row for each cluster.
""",
)
