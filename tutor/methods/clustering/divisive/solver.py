"""Divisive clustering: split the cluster that most needs it in two, until there are k."""

import numpy as np

from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.hierarchy import Join, skips, start_lists
from tutor.toolkit.pairs import measure_pairs, open_pairs, prepare_pairs
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import largest

from . import entries, layout
from .problem import Divisive
from .splitter import Division, Splitter

_ALGORITHMS = {
    "kmeans": [
        "Take the cluster with the largest SSE. Its two farthest points are the centroids.",
        "Assign each of its points to the nearer centroid.",
        "Move each centroid to the mean of its points. If a point moved, go to 2.",
    ],
    "diana": [
        "Find how far apart each pair of points is.",
        "Take the widest cluster. Its most remote point starts a splinter group.",
        "Move over the point that most prefers the splinter group, until none does.",
    ],
    "mst": [
        "Find how far apart each pair of points is.",
        "Link all the points by a spanning tree, with edges as short as can be.",
        "Take the longest edge that is left, and remove it.",
    ],
}
# The line at which each round of splitting starts.
_LOOP = {"kmeans": 1, "diana": 2, "mst": 3}


def algorithm(problem: Divisive) -> list[str]:
    return [
        *_ALGORITHMS[problem.split],
        f"That makes two clusters of one. If more are wanted, go to {_LOOP[problem.split]}.",
        "Draw the dendrogram.",
    ]


def solve(problem: Divisive, sheet: Sheet) -> None:
    splitter = begin(problem, sheet)
    pairs, size = splitter.pairs, problem.pairs.size
    if splitter.key:
        with sheet.step("The rule for splitting", line=_LOOP[problem.split]):
            sheet.show(layout.rule, splitter)
    division, joins = Division.whole(size), []
    new = [np.arange(size)]
    start_lists(pairs, sheet, "splits")
    for n in range(1, problem.k or size):
        with sheet.step(f"Split {n}", f"split {n}", skip=skips(sheet, n, size)):
            with sheet.step("Choose the cluster to split", line=_LOOP[problem.split]):
                rows = choose(splitter, division, new, sheet)
            new = split(splitter, division, rows, sheet)
            first, second = (int(part[0]) for part in new)
            joins.append(Join(first, second, float(division.scores[first])))
            sheet.outcome(layout.parted, pairs, new)
        sheet.progress(n, problem.k or size)
    with sheet.step("The dendrogram", line=5):
        clusters = np.unique(division.owners, return_inverse=True)[1]
        clusters = sheet.record(entries.clusters(problem, pairs, clusters))
        sheet.show(layout.tree, problem, splitter, joins[::-1], clusters)
    sheet.conclude(layout.answer, problem, splitter, joins, clusters)
    if problem.k:
        score_if_labelled(pairs.space, clusters, sheet)


def begin(problem: Divisive, sheet: Sheet) -> Splitter:
    """The steps before the first split."""
    if problem.split == "kmeans":
        from .bisecting import Bisecting

        pairs = prepare_pairs(problem.pairs, sheet)
        return Bisecting(pairs, measure_pairs(pairs, sheet))
    pairs, table = open_pairs(problem.pairs, sheet)
    if problem.split == "diana":
        from .diana import Diana

        return Diana(pairs, table)
    from .spanning import SpanningTree

    return SpanningTree(pairs, table, sheet)


def choose(splitter: Splitter, division: Division, new: list[Ints], sheet: Sheet) -> Ints:
    """Score the new clusters, and give the rows of the cluster to split."""
    new = [rows for rows in new if len(rows) > 1]
    scores = [splitter.score(rows, sheet) for rows in new]
    values = sheet.record(entries.scores(splitter, new, scores))
    division.scores[[rows[0] for rows in new]] = values
    firsts = division.firsts()
    tied = firsts[
        sheet.apply(largest_score, splitter, division.scores[firsts], division.sizes[firsts])
    ]
    first = int(tied[0])
    if not sheet.skipping:
        first = min(sheet.record(entries.cluster(splitter, division, tied)))
    sheet.show(layout.choice, splitter, division, scores, first)
    if len(tied) > 1:
        sheet.announce(layout.ties(splitter, division, tied))
    return division.rows(first)


def split(splitter: Splitter, division: Division, rows: Ints, sheet: Sheet) -> list[Ints]:
    made = splitter.split(rows, sheet)
    with sheet.step("The two parts", line=4):
        entry = entries.parts(splitter.pairs, division, rows, made, sheet.skipping)
        own = entry.value
        written = sheet.record(entry)
        parts = entries.halves(rows, made.leaves)
        if written is not own:
            parts = [np.array(part) for part in sorted(map(sorted, written))]
            for changed in (rows, *parts):
                splitter.rebuild(changed)
        division.divide(parts)
        sheet.show(layout.parts, splitter.pairs, made, parts)
        sheet.announce(made.ties)
    return parts


def largest_score(splitter: Splitter, scores: Floats, sizes: Ints) -> list[int]:
    return largest(splitter.pairs.remoteness(scores), splitter.scale)
