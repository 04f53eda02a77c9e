"""Agglomerative clustering: merge the two nearest clusters, U and V, until one is left."""

from itertools import islice, takewhile

from tutor.toolkit import hierarchy
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.hierarchy import MOST_TIED, Join
from tutor.toolkit.pairs import measure_pairs, prepare_pairs, record_pairs, worked_pairs
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, below

from . import entries, layout
from .arithmetic import Update
from .forest import Forest
from .linkages import Means, merged_mean, update
from .problem import Agglomerative


def algorithm(problem: Agglomerative) -> list[str]:
    noun = problem.pairs.noun
    return [
        f"Make each point a cluster, and find the {noun} between each pair.",
        "Merge the two nearest clusters.",
        f"Find the new cluster's {noun} to each of the others. If there are any, go to 2.",
        "Draw the dendrogram, and cut it if clusters are wanted.",
    ]


def solve(problem: Agglomerative, sheet: Sheet) -> None:
    pairs = prepare_pairs(problem.pairs, sheet)
    problem, size = problem._replace(pairs=pairs), pairs.size
    with sheet.step(layout.first_title(problem), line=1):
        table = first_matrix(problem, sheet)
        sheet.show(layout.linkage, problem)
    forest, joins = Forest(problem, table), []
    hierarchy.start_lists(pairs, sheet, "heights", "merges")
    for n in range(1, size):
        # Of a long run, the last merges are shown as well as the first.
        skip = hierarchy.skips(sheet, min(n, size - n), size)
        with sheet.step(f"Merge {n}", f"merge {n}", skip=skip):
            a, b, join = choose(problem, forest, sheet)
            sheet.outcome(layout.merged, problem, forest.stage, a, b, join.height)
            joins.append(join)
            if len(forest) > 2:
                merge(problem, forest, a, b, sheet)
        sheet.progress(n, size)
    finish(problem, joins, forest.scale, sheet)


def first_matrix(problem: Agglomerative, sheet: Sheet) -> Floats:
    pairs = problem.pairs
    if problem.linkage == "ward-sse":
        table = measure_pairs(pairs, sheet) ** 2 / 2
        if not sheet.skips(1, pairs.size):
            table = sheet.record(entries.rises(pairs, table))
            sheet.show(worked_pairs, pairs)
        return table
    table = record_pairs(pairs, sheet)
    if pairs.space:
        sheet.show(worked_pairs, pairs)
    return table


def choose(problem: Agglomerative, forest: Forest, sheet: Sheet) -> tuple[int, int, Join]:
    """The places of the two clusters to merge, and the join that they make."""
    with sheet.step("Merge the two nearest clusters", line=2):
        tied = sheet.apply(nearest, forest, 2 if sheet.skipping else MOST_TIED)
        groups = sheet.record(entries.join(problem, forest, tied, sheet.skipping))
        a, b = sorted(map(forest.place, groups))
        both = forest.stage.only([a, b])
        height = sheet.record(entries.height(problem, both, forest.between(a, b)))
        sheet.show(layout.matrix, problem, forest, a, b)
        if len(tied) > 1:
            sheet.announce(layout.ties(problem, forest, tied, not sheet.skipping))
    return a, b, Join(int(forest.firsts[a]), int(forest.firsts[b]), height)


def merge(problem: Agglomerative, forest: Forest, a: int, b: int, sheet: Sheet) -> None:
    with sheet.step("Update the matrix", line=3):
        others = forest.others(a, b)
        merging = forest.merging(a, b, others)
        if problem.by_means:
            merging = merging._replace(means=new_mean(problem, forest, a, b, others, sheet))
        worked = sheet.apply(update, problem.linkage, merging)
        change = Update(problem, forest.stage, a, b, others, merging, forest.first, worked)
        row = sheet.record(entries.distances(change))
        sheet.show(layout.update, change)
    forest.merge(a, b, others, row, worked)


def new_mean(
    problem: Agglomerative, forest: Forest, a: int, b: int, others: Ints, sheet: Sheet
) -> Means | None:
    assert forest.means is not None and problem.space is not None
    u, v = forest.firsts[a], forest.firsts[b]
    old = forest.means[:, u].copy(), forest.means[:, v].copy()
    mean = sheet.apply(merged_mean, forest.sizes[u], old[0], forest.sizes[v], old[1])
    mean = sheet.record(entries.centroid(problem, forest.stage, a, b, *old, mean))
    forest.means[:, u] = mean
    # Euclidean distances follow from the matrix alone, which is quicker where nobody looks.
    if sheet.skipping and problem.space.metric.name == "euclidean":
        return None
    return Means(problem.space.metric, mean, forest.means.take(forest.firsts[others], axis=1).T)


def finish(problem: Agglomerative, joins: list[Join], scale: float, sheet: Sheet) -> None:
    pairs = problem.pairs
    kept = standing(problem, joins, scale)
    with sheet.step(layout.last_title(problem), line=4):
        clusters = hierarchy.joined_up(pairs.size, joins[:kept])
        clusters = sheet.record(entries.clusters(problem, clusters))
        sheet.show(layout.tree, problem, joins, kept, clusters)
    sheet.conclude(layout.answer, problem, joins, clusters)
    if problem.is_cut:
        score_if_labelled(pairs.space, clusters, sheet)


def nearest(forest: Forest, most: int) -> list[tuple[int, int]]:
    return list(islice(forest.nearest_pairs(), most))


def standing(problem: Agglomerative, joins: list[Join], scale: float) -> int:
    """How many merges the cut leaves. One that rests on an undone merge is undone too."""
    if problem.cut is None:
        return len(joins) + 1 - (problem.k or 1)
    within, turn = at_most if problem.keep_at_cut else below, problem.pairs.remoteness
    limit = turn(problem.cut)
    return len(list(takewhile(lambda join: within(turn(join.height), limit, scale), joins)))
