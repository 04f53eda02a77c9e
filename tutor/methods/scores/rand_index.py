"""How well a clustering agrees with known classes: the Rand index, and four other scores."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.cells import DASHES, are_words, is_serial
from tutor.problem.data import numbered
from tutor.problem.given import Given
from tutor.problem.keys import COLUMNS, DATA, HEADER, ID, Key, choice, raw
from tutor.problem.limits import MOST_ROWS
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import fold
from tutor.problem.tables.body import body_of
from tutor.problem.tables.columns import Columns
from tutor.problem.tables.grid import Grid
from tutor.problem.tables.totals import without_totals
from tutor.toolkit.evaluation.agreement import FEW_POINTS, MOST_COUNTS, SLIPS, Comparison, score
from tutor.toolkit.evaluation.labellings import ACTUAL, LABELLING_KEYS, PREDICTED, read_labellings
from tutor.toolkit.keys import one_of
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.partition import coded
from tutor.working.arrays import Ints
from tutor.working.blocks import Cell, Column, Table
from tutor.working.entries import Axis
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import View

COUNTS = Key(
    "counts",
    raw(),
    "The contingency table: a row for each cluster, and a column for each class.",
    aliases=("table", "contingency_table"),
)
ROWS = Key(
    "rows",
    choice("clusters", "classes", aliases={"predicted": "clusters", "actual": "classes"}),
    "What the rows of `counts` are. Default: as its headings say, or else clusters.",
)
_ROLE = re.compile(
    r"(?i)\b(?:(?P<clusters>cluster|predicted)|(?P<classes>class|actual|true|truth|label))"
)
_OTHER = {"clusters": "classes", "classes": "clusters"}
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


def read_table(given: Given) -> tuple[Sequence[str], Sequence[str], Ints]:
    """The clusters, the classes, and a row of counts for each cluster."""
    whole = given.grid(COUNTS)
    whole.check_size(1_000)
    grid = body_of(_numbered_header(whole), given.get(HEADER))
    is_named = _is_named(given, grid)
    top, counts = _counts(given, grid, start=1 if is_named else 0)
    side = [row[0] for row in grid.rows] if is_named else []
    if any(len(set(map(fold, names))) < len(names) for names in (side, top)):
        cause = "two rows or two columns of `counts` have the same name."
        raise given.refusal(COUNTS, cause, "Give each its own.")
    if (given.get(ROWS) or _role_of_rows(whole, grid, side, top)) == "classes":
        given.notes.append("The rows of `counts` are read as the classes, so it is turned round.")
        side, top, counts = top, side, counts.T
    return side or numbered("", len(counts)), top or numbered("class ", counts.shape[1]), counts


def _numbered_header(grid: Grid) -> Grid:
    """`1 2 3` is a header if it has nothing, or `Class/Cluster`, above the names of the rows."""
    if grid.listed or len(grid) < 2:
        return grid
    first = ["", *grid.rows[0]] if len(grid.rows[0]) < len(grid.rows[1]) else grid.rows[0]
    if is_serial(first[1:]) and (not first[0] or len(_ROLE.findall(first[0])) > 1):
        return replace(without_totals(grid.between(1), None), header=first)
    return grid


def _is_named(given: Given, grid: Grid) -> bool:
    """Whether the first column holds names."""
    first, corner = grid.column(0), (grid.header or ["?"])[0]
    if (told := given.get(ID)) is not None:
        if fold(told) not in ("none", fold(corner)):
            raise given.refusal(ID, "only the first column of `counts` can be names.", "Remove it.")
        return fold(told) != "none"
    if grid.named or are_words(first) or not corner:
        return True
    if not grid.header or len(first) < 2 or not is_serial(first):
        return bool(re.fullmatch(r"(?i)clusters?|class(es)?", corner))
    if not _ROLE.match(corner) or corner[-1].isdigit():
        ways = {corner: "they are names", "none": "they are counts"}
        cause = "the numbers in the first column could be names or counts."
        raise either(cause, "id", ways, grid.place(0))
    return True


def _counts(given: Given, grid: Grid, start: int) -> tuple[list[str], Ints]:
    """The columns from `start`: their names and counts, but no totals. A dash or blank is 0."""
    width = len(grid.header or ()) or grid.width
    if width - start < 2:
        fix = "Give a row for each cluster, as in `[[5, 1], [2, 4]]`."
        raise given.refusal(COUNTS, "`counts` needs a column for each of two classes or more.", fix)
    grid = grid.mapped(lambda row: ["0" if cell in ("", *DASHES) else cell for cell in row])
    columns = Columns(grid, width, list(range(start, width)), given.style)
    counts = np.column_stack([columns.numbers(at) for at in range(start, width)])
    columns.check()
    if wrong := np.argwhere((counts < 0) | (counts % 1 != 0)).tolist():
        row, at = wrong[0]
        place = grid.place(row, at + start)
        raise Refusal("a count must be a whole number, 0 or more.", "Correct it.", place)
    top = (grid.header or [])[start:]
    if top and re.fullmatch(r"(?i)(?:\w+ )?(?:totals?|sum|size|Σ)", top[-1]):
        if (counts[:, :-1].sum(axis=1) != counts[:, -1]).any():
            cause = "the last column of `counts` is not the sum of the others."
            raise given.refusal(COUNTS, cause, "Correct it, or leave the totals out.")
        given.notes.append("The column of totals is left out: it sums up the others.")
        top, counts = top[:-1], counts[:, :-1]
    if len(top := given.get(COLUMNS, top)) not in (0, counts.shape[1]):
        cause = f"`counts` has {counts.shape[1]} columns, but `columns` names {len(top)}."
        raise given.refusal(COLUMNS, cause, "Name each once.")
    if not 2 <= counts.sum() <= MOST_ROWS:
        cause = f"the counts add up to {counts.sum():,.0f}."
        raise given.refusal(COUNTS, cause, f"Give from 2 to {MOST_ROWS:,} points.")
    return top, counts.astype(np.intp)


def _role_of_rows(whole: Grid, grid: Grid, side: list[str], top: list[str]) -> str:
    """What the corner, the names of the rows and those of the columns say, if they agree."""
    corner = grid.header[0] if grid.header and side else ""
    above = [row[0] for row in whole.rows[:1] if len(row) == 1 and grid.header]
    said = {*_roles([corner]), *_roles(side), *(_OTHER[r] for r in _roles(top) | _roles(above))}
    # In `Cluster 1 2 3`, the word may head the row that it is in.
    if len(said) > 1 or (len(_ROLE.findall(corner)) == 1 and is_serial(top) and not _roles(side)):
        ways = {role: f"they are the {role}" for role in _OTHER}
        raise either("the headings do not say what the rows are.", "rows", ways, grid.place(0))
    return said.pop() if said else "clusters"


def _roles(names: list[str]) -> set[str]:
    """The one that all of these names have, if they have one."""
    found = {match.lastgroup if (match := _ROLE.search(name)) else None for name in names}
    return set(filter(None, found)) if len(found) == 1 else set()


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
