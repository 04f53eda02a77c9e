"""Agglomerative clustering: merge the two nearest clusters, U and V, until one is left."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from tutor.toolkit import hierarchy
from tutor.toolkit.bands import whole
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.distances import squared_gaps
from tutor.toolkit.hierarchy import MOST_WORKED
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.pairs import (
    Pairs,
    first_pairs,
    pairs_entry,
    prepare_pairs,
    record_pairs,
    table_of,
    worked_pairs,
)
from tutor.toolkit.random_points import blobs, distance_matrix, named
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.formula import Formula, chain, math, result
from tutor.working.prose import say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .between import measure_between
from .linkages import BY_MEANS, LINKAGE_SLIPS, LINKAGES
from .merging import Forest, nearest_pair, update
from .problem import BETWEEN, KEYS, Agglomerative, read
from .tree import answer, cut_tree

# The linkages that a generated problem may have, at each level.
_LINKS = {
    "easy": ("single", "complete"),
    "exam": ("single", "complete", "average", "average"),
    "hard": ("single", "complete", "average", "centroid"),
}


def algorithm(problem: Agglomerative) -> list[str]:
    noun = problem.pairs.noun
    if problem.between:
        each = f"the {noun} from each point of one cluster to each point of the other"
        first = "each cluster's mean" if problem.by_means else each
        return [f"Find {first}.", f"The linkage gives the {noun} between the clusters."]
    return [
        f"Make each point a cluster, and find the {noun} between each pair.",
        "Merge the two nearest clusters.",
        f"Find the new cluster's {noun} to each of the others. If there are any, go to 2.",
        "Draw the dendrogram, and cut it if clusters are wanted.",
    ]


def solve(problem: Agglomerative, sheet: Sheet) -> None:
    pairs = prepare_pairs(problem.pairs, sheet)
    if problem.between:
        measure_between(pairs, problem.linkage, problem.between, sheet)
        return
    problem, size, joins = problem._replace(pairs=pairs), pairs.size, []
    title = f"The {pairs.nouns}, and the linkage" if pairs.space else "The linkage"
    with sheet.step(title, line=1):
        forest = Forest(pairs, problem.linkage, first_matrix(pairs, problem.linkage, sheet))
        sheet.show(_linkage_shown, problem)
    hierarchy.start_lists(pairs, sheet, "heights", "merges")
    for n in range(1, size):
        # Of a long run, the last merges are shown as well as the first.
        skip = hierarchy.skips(sheet, min(n, size - n), size)
        with sheet.step(f"Merge {n}", f"merge {n}", skip=skip):
            join = nearest_pair(problem, forest, sheet)
            joins.append(join)
            if len(forest) > 2:
                update(problem, forest, join.first, join.second, sheet)
        sheet.progress(n, size)
    with sheet.step("The dendrogram and the cut" if problem.is_cut else "The dendrogram", line=4):
        clusters = cut_tree(problem, joins, sheet)
    sheet.conclude(answer, problem, joins, clusters)
    if problem.is_cut:
        score_if_labelled(pairs.space, clusters, sheet)


def first_matrix(pairs: Pairs, linkage: str, sheet: Sheet) -> Floats:
    """A copy, which the merges may write to."""
    if linkage == "ward-sse":
        return first_rises(pairs, sheet)
    sheet.show(worked_pairs, pairs)
    table: Floats = whole(record_pairs(pairs, sheet), sheet)
    return table


def first_rises(pairs: Pairs, sheet: Sheet) -> Floats:
    """The ΔSSE of merging each pair of points."""
    table: Floats = whole(table_of(pairs, sheet), sheet, lambda d: d**2 / 2)
    if sheet.skips(1, pairs.size):
        return table

    def why(*cell: int) -> Formula:
        a, b = sorted(cell)
        square = math("#^2", np.sqrt(2 * table[a, b]))
        if pairs.space:
            square = squared_gaps(pairs.space.points[a], pairs.space.points[b], bracketed=True)
        links = math("#/2", square), math("#/2", 2 * table[a, b]), result(table[a, b])
        return chain(pairs.between_rows(a, b), *links)

    ask, rule = "the ΔSSE of merging each pair of points", math("d = ΔSSE = {‖x − y‖^2}/2")
    entry = pairs_entry(pairs.rows, table, ask=ask, rule=rule, why=why)
    sheet.show(lambda view: [view.worked(entry, first_pairs(view, pairs))])
    written = sheet.record(entry)
    # The sheet does not keep a large table, so that needs no copy.
    return written if pairs.is_large else written.copy()


def _linkage_shown(view: View, problem: Agglomerative) -> Iterator[Block]:
    _, title, meaning = LINKAGES[problem.linkage]
    yield say(
        f"Each point starts as a cluster. {title}: {meaning}. "
        "When $U$ and $V$ merge, for each other cluster $W$:"
    )
    yield lines(problem.rule)
    sizes = "$u$, $v$ and $w$ are the numbers of points in $U$, $V$ and $W$."
    if problem.by_means:
        mean = "$M$ is a cluster's mean."
        yield say(mean if problem.linkage == "centroid" else f"{mean} {sizes}")
    elif problem.linkage in BY_MEANS:
        yield say(sizes + " With no points to take means of, the matrix is taken to be Euclidean.")


SLIPS = (
    Slip(
        "ΔSSE for Ward's height",
        "That is ΔSSE, as some courses have it. Here the height is √(2·ΔSSE), as in SciPy.",
        keys={"linkage": "ward-sse"},
        when=lambda problem: problem.linkage == "ward",
        convention=True,
        left_open=True,
    ),
    Slip(
        "√(2·ΔSSE) for Ward's height",
        "That is √(2·ΔSSE), as SciPy has it. Here the height is ΔSSE.",
        keys={"linkage": "ward"},
        when=lambda problem: problem.linkage == "ward-sse",
        convention=True,
    ),
    Slip(
        "merge at the cut undone",
        "Some courses undo a merge that is exactly at the cut. Here it stands.",
        keys={"keep_at_cut": "false"},
        when=lambda problem: problem.cut is not None and problem.keep_at_cut,
        convention=True,
    ),
    *LINKAGE_SLIPS,
    Slip(
        "midpoint for the mean",
        "That is what the midpoint of the two old means gives. Take the mean of all the points.",
        Forest.merged_mean,
        lambda forest, u, v: forest.means[[u, v]].mean(axis=0),
        when=lambda problem: problem.by_means,
    ),
    Slip(
        "merging the largest entry",
        "That is what comes of merging at the largest distance. Whatever the linkage, the "
        "smallest entry picks the pair.",
        Forest.nearest,
        Forest.farthest,
        when=lambda problem: not problem.pairs.similarity and problem.pairs.size <= MOST_WORKED,
    ),
    Slip(
        "merging the smallest similarity",
        "That is what comes of merging at the smallest entry. These are similarities, so the "
        "largest picks the pair.",
        Forest.nearest,
        Forest.farthest,
        when=lambda problem: problem.pairs.similarity and problem.pairs.size <= MOST_WORKED,
    ),
    *SPACE_SLIPS,
)


def draft(chance: Random, level: str) -> dict[str, Any]:
    linkage = chance.choice(_LINKS[level])
    k = 3 if level == "hard" else 2
    keys: dict[str, Any]
    if level == "easy":
        what, keys = "these 5 numbers", {"data": chance.sample(range(1, 31), 5)}
    elif level == "exam":
        what, keys = "the 5 points of this distance matrix", {"matrix": distance_matrix(chance, 5)}
    else:
        points = [[2 * x - chance.randrange(2) for x in point] for point in blobs(chance, 6, 2, 3)]
        chance.shuffle(points)
        what, keys = "these 6 points, with Euclidean distance,", {"data": named(points)}
    return {
        "title": f"Merging by {linkage} link",
        "question": f"Cluster {what} from the bottom up by {linkage} link. Give each merge with "
        f"its height and the updated distances, draw the dendrogram, and cut it into {k} clusters.",
        "linkage": linkage,
        "k": k,
        **keys,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    heights = answer["heights"]
    alone = sum(len(rows) == 1 for rows in answer["clusters"])
    return heights == sorted(heights) and alone <= (1 if level == "hard" else 0)


METHOD = Method(
    title="Agglomerative clustering",
    keys=KEYS,
    shown=(BETWEEN,),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: agglomerative
linkage: single       # or complete, average, weighted, centroid, ward
data: A(1, 1), B(2, 1), C(4, 3), D(5, 6), E(1, 4)   # or a `matrix` of distances
k: 2                  # optional: how many clusters; or a height, like `cut: 2.5`
""",
)
