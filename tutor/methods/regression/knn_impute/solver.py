"""Each gap is a KNN query, put to the rows that have a value in its column: the donors."""

import numpy as np

from tutor.methods.classification.knn import ties
from tutor.methods.classification.knn.problem import Rule
from tutor.methods.classification.knn.rules import Neighbours
from tutor.methods.classification.knn.solver import choose, decide
from tutor.toolkit.opening import prepare
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.sheet import Sheet

from . import entries, layout
from .gaps import Gap, distances_from, poll_for
from .problem import Imputation


def algorithm(_: Imputation) -> list[str]:
    return [
        "For each gap, measure to the rows that have that value, and keep the $k$ nearest.",
        "Fill it with their mean, or for a category their commonest value.",
        "Write out the table. A value that was filled in is never used to fill another.",
    ]


def solve(problem: Imputation, sheet: Sheet) -> None:
    space = prepare(problem.space, sheet)
    # Distances are taken a column at a time.
    space = space._replace(points=np.asfortranarray(space.points))
    filled = space.data.points.copy()
    cells = np.argwhere(np.isnan(filled)).tolist()
    for n, (row, column) in enumerate(cells, 1):
        gap = Gap(space, row, column, n)
        skip = n > 1 and sheet.skips(n, len(filled))
        with sheet.step(layout.title(gap), f"gap {n}", skip=skip):
            filled[row, column] = fill(problem, gap, sheet)
        sheet.progress(n, len(cells))
    with sheet.step("The table, filled in", "table", line=3):
        if space.data.categories:
            sheet.report("filled", plain(space, filled))
        else:
            filled = sheet.record(entries.filled(space, filled))
        sheet.show(layout.filled, space, filled)
    sheet.conclude(layout.answer, space, cells, filled)


def fill(problem: Imputation, gap: Gap, sheet: Sheet) -> float:
    distances = sheet.apply(distances_from, gap)
    donors = int(np.isfinite(distances).sum())
    if not donors:
        return fall_back(gap, sheet)
    poll = poll_for(gap, problem.rule._replace(k=min(problem.rule.k, donors)))
    with sheet.step("Measure to the rows that have the value", line=1):
        distances = sheet.record(entries.distances(gap, poll, distances))
        listed, near = choose(poll, distances, sheet)
        sheet.show(layout.distances, gap, poll, distances, near, problem.rule.k)
        sheet.announce(ties.last_place(poll, gap.name, listed, distances))
    return decide(poll, gap.name, distances, near, sheet)


def fall_back(gap: Gap, sheet: Sheet) -> float:
    """With no distance to go by, every row that has the value counts alike."""
    rows = np.flatnonzero(~np.isnan(gap.space.points[:, gap.column]))
    poll, level = poll_for(gap, Rule(len(rows))), np.ones(len(gap.space.points))
    sheet.show(layout.no_donors, gap)
    return decide(poll, gap.name, level, Neighbours.of_one(rows.tolist(), level), sheet)


def plain(space: Space, filled: Floats) -> list[list[float | str]]:
    kinds = space.data.categories
    return [
        [kinds[n][int(value)] if n in kinds else value for n, value in enumerate(row)]
        for row in filled.tolist()
    ]
