"""Each class is summed up by its mean, and a query takes the class of the nearest mean."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, QUERY
from tutor.toolkit.centres import NEAREST, centre_columns, measured
from tutor.toolkit.evaluation.holdout import HOLDOUT_KEYS, Holdout, read_task
from tutor.toolkit.evaluation.trial import (
    WHEN_TESTED,
    class_question,
    evaluate,
    scoring_lines,
    verdicts,
)
from tutor.toolkit.keys import SPACE_KEYS, need_means, read_space
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.partition import MOST_DISTANCES, braced
from tutor.toolkit.plots import by_class, centre_dots, class_legends, plot, query_dots
from tutor.toolkit.random_points import blobs
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, Lines
from tutor.working.choices import Choice, choose
from tutor.working.entries import Axis, members
from tutor.working.expressions import Dim, Known, mean, member_of, total
from tutor.working.formula import Word, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

# Rows in each class, features, classes.
_SIZES = {"easy": (2, 2, 2), "exam": (3, 2, 2), "hard": (3, 3, 3)}


class NearestCentroid(NamedTuple):
    space: Space
    holdout: Holdout | None


def read(given: Given) -> NearestCentroid:
    need_means(given, "nearest centroid", "Use `method: knn`, or another metric.")
    space = read_space(given, queries=True, target="class")
    holdout = read_task(given, space, one_class=True)
    asked = space.own_queries + (len(holdout.rows) if holdout else 0)
    if asked * len(space.data.classes) > MOST_DISTANCES:
        cause = f"{asked:,} points and {len(space.data.classes):,} classes are too many to compare."
        raise given.refusal(DATA, cause, "Check that `target` names the column of classes.")
    return NearestCentroid(space, holdout)


def algorithm(problem: NearestCentroid) -> list[str]:
    return [
        "Find each class's centroid: the mean of its rows.",
        "Measure from the query to each centroid. The nearest gives the class.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: NearestCentroid, sheet: Sheet) -> None:
    evaluate(problem.holdout, problem.space, classify, sheet, line=3)


def classify(space: Space, sheet: Sheet) -> Ints:
    # A class that has only test rows has no centroid.
    present, labels = np.unique(space.data.labels, return_inverse=True)
    names = [class_name(space, label) for label in present]
    kind = Dim(Axis([space.data.classes[n] for n in present], labels=[name.text for name in names]))
    with sheet.step("The centroid of each class", line=1):
        m = centroids(space, labels, kind, sheet)
        sheet.show(_centroids_shown, space, m, labels, names)
    with sheet.step("Distance to each centroid", line=2):
        queries = Known("x", space.queries, space.query_dim, m.dims[1])
        alone = len(space.queries) == 1
        ask = f"the distance from {'the query' if alone else 'each point'} to each centroid"
        d = measured(sheet, space.metric, queries, m, ask=ask, marks=2)
        sheet.show(d.lines, min(len(kind), 4))
        choice = choose(
            sheet,
            d,
            NEAREST._replace(first="the class that is seen first"),
            row=space.query,
            option=names.__getitem__,
            **class_question(space),
            rule=say("The query takes the class whose centroid is nearest."),
            marks=2,
        )
        sheet.show(_distances_shown, space, m, choice)
        sheet.announce(choice.ties())
    sheet.conclude(verdicts, space, present[choice.chosen])
    return present[choice.chosen]


def centroids(space: Space, labels: Ints, kind: Dim, sheet: Sheet) -> Quantity:
    row, feature = Dim(space.rows), Dim(space.features, vector=True)
    x, inside = Known("x", space.points, row, feature), member_of(labels, row, kind)
    words = (
        "That is the sum divided by the number of {}. Divide by the number of rows in the class."
    )
    return work(
        sheet,
        "M",
        mean(x, row, where=inside),
        key="centroids",
        answer="centroids",
        ask="the centroid of each class",
        rule=math('M = {"sum of the class\'s rows"}/{"number of rows in it"}'),
        mistakes=[
            Mistake("divided by the wrong count", words.format(what), total(x, row, inside) / count)
            for what, count in (("all the rows", len(row)), ("classes", len(kind)))
        ],
        units=space.original_units,
        marks=2,
        few=0,
    )


def _centroids_shown(
    view: View, space: Space, m: Quantity, labels: Ints, names: list[Word]
) -> Iterator[Block]:
    yield view.worked(m.entry, [])
    groups = enumerate(members(labels, len(names))[: view.rows])
    yield Lines([(braced(space.rows, rows, names[n].tint), m.why(n, 0)) for n, rows in groups])
    if absent := [name for name in class_legends(space) if name not in m.dims[0].axis.labels]:
        words = "No training row is #, so that cannot be predicted."
        yield say(words, listed(absent, "or"), role="note")


def _distances_shown(view: View, space: Space, m: Quantity, choice: Choice) -> Iterator[Block]:
    names = m.dims[0].axis.labels
    fields = (
        field("Point", space.query),
        *choice.score_fields(centre_columns(names, m.value)),
        choice.field("Class"),
    )
    yield table(view, len(choice.chosen), *fields, posed=True, uniform=True)
    if view.plots:
        layers = by_class(space) + centre_dots(m.value, names) + query_dots(space.queries)
        yield plot(space, "The classes and their centroids", layers)


def draft(chance: Random, level: str) -> dict[str, Any]:
    each, features, classes = _SIZES[level]
    points = blobs(chance, each * classes, features, classes)
    groups = [points[n::classes] for n in range(classes)]
    for group in groups:
        # Nudged so that the mean is whole.
        group[-1] = [x + -sum(column) % each for x, column in zip(group[-1], zip(*group))]
    query = _query(chance, groups)
    return {
        "title": f"Nearest centroid with {classes} classes",
        "question": "Find the centroid of each class. Then use Euclidean distance to decide "
        f"which class the point {tuple(query)} belongs to.",
        "columns": [*"xyz"[:features], "class"],
        "data": [[*point, name] for name, group in zip("ABC", groups) for point in group],
        "query": query,
    }


def _query(chance: Random, groups: list[list[list[int]]]) -> list[int]:
    """A point among the data: often one where Manhattan distance would give another class."""
    columns = np.vstack(groups).T.tolist()
    tries = np.array([[chance.randint(min(c), max(c)) for c in columns] for _ in range(20)])
    gaps = tries[:, None] - np.mean(groups, axis=1)
    differ = (gaps**2).sum(axis=2).argmin(axis=1) != np.abs(gaps).sum(axis=2).argmin(axis=1)
    query: list[int] = tries[differ.argmax() if chance.random() < 1 / 2 else 0].tolist()
    return query


def suits(answer: dict[str, Any], level: str) -> bool:
    return len({tuple(centroid) for centroid in answer["centroids"]}) == len(answer["centroids"])


METHOD = Method(
    title="Nearest-centroid classifier",
    keys=(*SPACE_KEYS, QUERY, *HOLDOUT_KEYS),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*SPACE_SLIPS, *WHEN_TESTED),
    generator=Generator(draft, suits),
    starter="""\
method: nearest-centroid
columns: [x, y, class]  # the class comes last
data:
  - [1, 2, A]
  - [3, 2, A]
  - [6, 5, B]
  - [8, 7, B]
query: [4, 5]           # the point to classify; or hold rows out with `test`
""",
)
