"""What every kind of k-medoids does: assign the points to some medoids, and find the cost."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit import centres
from tutor.toolkit.centres import centre_dim, centre_names, centre_word, measured
from tutor.toolkit.partition import cluster_lines
from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Column
from tutor.working.choices import Choice
from tutor.working.entries import Numbers, Points
from tutor.working.expressions import Dim, Known, mean, member_of, total
from tutor.working.formula import Formula, chain, joined, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, recorded, taken, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.ties import below
from tutor.working.view import View

from .problem import KMedoids

# A sum of this many distances is written out whole.
MOST_ADDED = 20


class Assignment(NamedTuple):
    """Some medoids, each point's `nearest`, and the cost. `was` has the clusters before a swap."""

    medoids: list[int]
    nearest: Choice
    cost: float
    was: Ints | None


def assign(
    problem: KMedoids, medoids: list[int], before: Assignment | None, sheet: Sheet, marks: float = 1
) -> Assignment:
    """Send each point to its nearest medoid, and add up the distances."""
    d, was = distances(problem, medoids, before, sheet), before.nearest.chosen if before else None
    allowed = _allowed_clusters(medoids, was, d.dims, sheet)
    nearest = centres.assigned(
        sheet, d, "medoid", problem.point, not before, where=allowed, marks=marks
    )
    gone = [row for row in (before.medoids if before else ()) if row not in medoids]
    own = own_distances(d, nearest.chosen)
    mistakes = partial(_cost_mistakes, own, gone)
    cost = total_cost(own, sheet, key="cost", ask="the total cost", mistakes=mistakes, marks=marks)
    assigned = Assignment(medoids, nearest, float(cost), was)
    sheet.show(_assignment_shown, problem, d, assigned)
    sheet.announce(nearest.ties())
    sheet.show(_cost_shown, problem, assigned, cost)
    return assigned


def _allowed_clusters(
    medoids: list[int], was: Ints | None, dims: tuple[Dim, ...], sheet: Sheet
) -> Bools:
    """Those that each point may join. A medoid is in its own, even if another lies on top of it."""
    allowed = Known("allowed", np.ones([len(dim) for dim in dims]), *dims)
    allowed.array[medoids] = np.eye(len(medoids))
    words = "That keeps the clusters of the old medoids. Assign every point again."
    as_before = allowed if was is None else member_of(was, *dims)
    return taken(sheet, allowed, Mistake("points not reassigned", words, as_before)).array > 0


def distances(
    problem: KMedoids, at: list[int], before: Assignment | None, sheet: Sheet
) -> Quantity:
    """To the medoids `at` these rows. A new one's are asked for, unless a table has them."""
    pairs, point, cluster = problem.pairs, Dim(problem.pairs.rows), centre_dim(len(at))
    new = np.not_equal(at, before.medoids if before else -1)
    found = np.where(new, problem.table[:, at], before.nearest.scores.array if before else 0)
    ask = "the distance from each point to each medoid"
    if (space := problem.space) and problem.swaps is not None:
        if not new.all():
            name = pairs.rows.label(at[int(new.argmax())])
            ask = f"the distance from each point to {name}, the new medoid"
        x = Known("x", space.points, point, Dim(space.features))
        m = Known("M", space.points[at], cluster, x.dims[1])
        return measured(sheet, space.metric, x, m, np.where(new, np.nan, found), ask=ask)
    entry = Numbers(
        key="distances",
        value=found,
        axes=(point.axis, cluster.axis),
        least=0,
        marks=0,
        exact=True,
        ask=ask,
        rule=say("Read it from the table of distances."),
        why=lambda row, n: chain(pairs.between_rows(row, at[n]), result(found[row, n])),
    )
    return recorded(sheet, "d", entry, point, cluster)


def total_cost(own: Known, sheet: Sheet, **entry: Any) -> Quantity:
    why = partial(written_sum, math("cost"), own.array)
    return work(sheet, "cost", total(own, own.dims[0]), why=why, least=0, few=0, **entry)


def own_distances(d: Known, clusters: Ints) -> Known:
    own = d.array[np.arange(len(clusters)), clusters]
    return Known('d("point", "its medoid")', own, d.dims[0])


def _cost_mistakes(own: Known, gone: list[int]) -> Iterator[Mistake]:
    (point,) = own.dims
    rest = Known("", ~np.isin(range(len(point)), gone), point)
    words = "That leaves out the old medoid. It is an ordinary point now, so add its distance."
    yield Mistake("old medoid left out", words, total(own, point, where=rest))
    words = "That adds the squares of the distances, as k-means does. Add the distances themselves."
    yield Mistake("squared cost", words, total(own**2, point))
    words = "That is the mean distance. The cost is the total."
    yield Mistake("cost averaged", words, mean(own, point))


def medoids_entry(problem: KMedoids, rows: list[int], **entry: Any) -> Points:
    axis = problem.pairs.rows
    return Points(value=rows, rows=axis, possible=lambda given: len(given) == len(rows), **entry)


def swapped(medoids: list[int], row: int, cluster: int) -> list[int]:
    return [*medoids[:cluster], row, *medoids[cluster + 1 :]]


def in_place_of(old: list[int], new: list[int]) -> list[int]:
    """The new medoids, in an order that lets those that stay keep their numbers."""
    arrivals = (row for row in new if row not in old)
    return [row if row in new else next(arrivals) for row in old]


def improves(new: float, old: float) -> bool:
    return bool(below(new, old))


def written_sum(name: Formula, terms: Floats) -> Formula:
    return chain(name, joined(" + ", terms, most=MOST_ADDED), result(terms.sum()))


def medoids_named(problem: KMedoids, medoids: list[int]) -> Text:
    """M1 = A (1, 2) and M2 = D (6, 5)"""
    return listed([chain(centre_word(n), problem.point(row)) for n, row in enumerate(medoids)])


def medoid_columns(problem: KMedoids, medoids: list[int], over: str) -> list[Column]:
    label = problem.pairs.label
    return [Column(centre_name(n), label(row), over, tint=n) for n, row in enumerate(medoids)]


def medoids_shown(view: View, words: str, problem: KMedoids, medoids: list[int]) -> Iterator[Text]:
    yield say(words, medoids_named(problem, medoids))


def _assignment_shown(
    view: View, problem: KMedoids, d: Quantity, assigned: Assignment
) -> Iterator[Block]:
    medoids, first = assigned.medoids, assigned.was is None
    if d.entry.marks:
        cells = [(row, n) for row, n in d.cells(view) if row != medoids[n]]
        yield view.worked(d.entry, cells, few=2 if first else 1, rule=first)
    columns = medoid_columns(problem, medoids, "Distance to")
    yield centres.assignment_table(
        view, assigned.nearest, columns, assigned.was, decisive=medoids[:4]
    )


def _cost_shown(
    view: View, problem: KMedoids, assigned: Assignment, cost: Quantity
) -> Iterator[Block]:
    space, clusters, k = problem.space, assigned.nearest.chosen, len(assigned.medoids)
    yield cluster_lines(view, problem.pairs.rows, clusters, range(1, k + 1))
    yield from cost.lines(view, rule=assigned.was is None)
    if view.plots and space and not space.data.categories:
        medoids = centre_dots(space.points[assigned.medoids], centre_names(k), "medoid")
        yield plot(space, "The medoids and their clusters", by_cluster(space, clusters) + medoids)
