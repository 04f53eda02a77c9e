"""Alternate as k-means does: assign the points, then take each cluster's most central member."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from tutor.toolkit.partition import first_tied, left_out
from tutor.working.blocks import Block, Lines
from tutor.working.entries import members
from tutor.working.expressions import Dim, Known, larger, mean, same, total
from tutor.working.formula import Word
from tutor.working.mistakes import Mistake
from tutor.working.prose import listed, say
from tutor.working.quantities import Quantity, taken, work
from tutor.working.sheet import Sheet
from tutor.working.ties import smallest, unrounded
from tutor.working.view import View

from .assignment import Assignment, assign, medoids_entry, medoids_shown
from .problem import KMedoids


def alternate(problem: KMedoids, sheet: Sheet) -> tuple[Assignment | None, list[int]]:
    """The last assignment, and the medoids that came of it."""
    last, medoids = None, problem.medoids
    for n in range(1, problem.limit + 1):
        skip = sheet.skips(n, problem.pairs.size)
        with sheet.step(f"Iteration {n}", f"iteration {n}", skip=skip, open_ended=n):
            with sheet.step("Assign each point to its nearest medoid", line=2):
                last = assign(problem, medoids, last, sheet)
            with sheet.step("Add up the distances in each cluster", line=3):
                totals = cluster_totals(problem, last, sheet)
            with sheet.step("Take each cluster's most central member", line=4):
                medoids = most_central(problem, last, totals, sheet)
        if sheet.apply(have_settled, last.medoids, medoids):
            break
        sheet.progress(n, problem.limit)
    return last, medoids


def have_settled(old: list[int], new: list[int]) -> bool:
    return old == new


def cluster_totals(problem: KMedoids, assigned: Assignment, sheet: Sheet) -> Quantity:
    clusters, rows = assigned.nearest.chosen, problem.pairs.rows
    point, other = Dim(rows), Dim(rows)
    d = Known('d("point", "each member of its cluster")', problem.table, point, other)
    together = same(Known("", clusters, point), Known("", clusters, other))
    to_each_cluster = problem.table @ np.eye(len(assigned.medoids))[clusters]
    whole = "That adds the distances to all the points. Add only those in its own cluster."
    squared = "That adds the squares of the distances. Add the distances themselves."
    averaged = "That is the mean distance. It picks the same medoid, but the total is asked for."
    summed = total(d, other, together)
    totals = work(
        sheet,
        '"total"',
        summed,
        value=to_each_cluster[np.arange(len(point)), clusters],
        key="totals",
        ask="each point's total distance to the rest of its cluster",
        mistakes=lambda: [
            Mistake("total over every point", whole, total(d, other)),
            Mistake("squared totals", squared, total(d**2, other, together)),
            Mistake("totals averaged", averaged, mean(d, other, together)),
            Mistake("totals averaged", averaged, summed / larger(total(together, other) - 1, 1)),
        ],
        least=0,
        marks=2,
        few=0,
    )
    sheet.show(_totals_shown, assigned, totals)
    return totals


def most_central(
    problem: KMedoids, assigned: Assignment, totals: Quantity, sheet: Sheet
) -> list[int]:
    old, clusters, label = assigned.medoids, assigned.nearest.chosen, problem.pairs.label
    words = "That takes the largest total. The most central member has the smallest."
    scores = taken(sheet, totals, Mistake("least central member", words, -totals)).array
    tied = [
        [rows[n] for n in smallest(scores[rows], problem.pairs.tie_scale)] if rows else [medoid]
        for rows, medoid in zip(members(clusters, len(old)), old)
    ]
    first = [rows[0] for rows in tied]
    each = listed([say("# (#)", label(row), totals.array[row]) for row in first])
    why = say("The smallest total in each cluster gives #.", each)
    entry = medoids_entry(
        problem,
        first,
        key="medoids",
        ask="the new medoids",
        predict="Which points are the new medoids?",
        rule=say("In each cluster, take the member with the smallest total."),
        why=lambda: why,
        allows=lambda given: len(given) == len(old) and all({*given} & {*rows} for rows in tied),
        options=(lambda: map(list, product(*tied))) if any(rows[1:] for rows in tied) else None,
    )
    new = sorted(sheet.record(entry), key=lambda row: clusters[row])
    sheet.show(lambda _: [why])
    for n, rows in enumerate(tied):
        what = f"in cluster {n + 1}, {len(rows):,} points have the total #"
        least = unrounded(totals.array[rows[0]])
        sheet.announce(first_tied(rows, label, "The earlier row, #, is taken", what, least))
    words = "No medoid changed, so the algorithm stops: #." if new == old else "So now #."
    sheet.show(medoids_shown, words, problem, new)
    return new


def _totals_shown(view: View, assigned: Assignment, totals: Quantity) -> Iterator[Block]:
    clusters = assigned.nearest.chosen
    shown = view.sample(len(clusters), assigned.medoids)
    yield say("Add up each point's distances to the members of its own cluster.")
    for n in sorted({*clusters[shown].tolist()}):
        rows = [row for row in shown if clusters[row] == n]
        name = Word(f"Cluster {n + 1}", n)
        yield Lines([(name if row == rows[0] else Word(""), totals.why(row)) for row in rows])
    yield from left_out(len(clusters) - len(shown), "point", words="… and # in the same way.")
