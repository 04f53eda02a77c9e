"""DBSCAN. N(p) is the neighbourhood of p; `near[p, q]` says whether q is in it."""

import numpy as np

from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.pairs import open_pairs
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import ceiling
from tutor.working.view import HAND_SIZE

from . import entries, layout
from .entries import Visit
from .problem import Dbscan


def algorithm(problem: Dbscan) -> list[str]:
    return [
        f"Find the {problem.pairs.noun} between each pair of points.",
        "List each point's neighbours. One with MinPts or more is a core point.",
        "Any other is a border point if it is a core point's neighbour, and else noise.",
        "From a core point in no cluster, take in its neighbours, and those of each core point "
        "reached. Repeat until every core point is in a cluster.",
    ]


def solve(problem: Dbscan, sheet: Sheet) -> None:
    pairs, table = open_pairs(problem.pairs, sheet, rivals=[problem.eps])
    problem = problem._replace(pairs=pairs)
    with sheet.step("Find the core points", line=2):
        near = list_neighbours(problem, table, sheet)
        counts = sheet.record(entries.counts(problem, near))
        found = sheet.apply(is_core, counts, problem.min_points)
        core = _chosen(sheet.record(entries.core(problem, found)), pairs.size)
        sheet.show(layout.neighbourhoods, problem, table, near, counts, core)
    with sheet.step("Border points and noise", line=3):
        found = sheet.apply(is_border, near, core)
        border = _chosen(sheet.record(entries.border(problem, found)), pairs.size)
        sheet.record(entries.noise(problem, ~core & ~border))
        sheet.show(layout.border_and_noise, problem, near, core, border)
    with sheet.step("Grow the clusters", line=4):
        clusters, visits = sheet.apply(grow, near, core, border)
        tied = within_reach(near, core, clusters)
        clusters = sheet.record(entries.clusters(problem, clusters, visits, tied))
        sheet.show(layout.growth, problem, clusters, core, visits)
        sheet.announce(layout.ties(problem, clusters, tied))
        sheet.show(layout.picture, problem, clusters, core)
    sheet.conclude(layout.answer, problem, clusters, core, border)
    score_if_labelled(pairs.space, clusters, sheet)


def list_neighbours(problem: Dbscan, table: Floats, sheet: Sheet) -> Bools:
    near = neighbourhoods(problem, table)
    if len(near) <= HAND_SIZE:
        with sheet.step("Neighbourhoods", "neighbours", line=2):
            for p, key in enumerate(entries.point_keys(problem.pairs.rows)):
                listed = sheet.record(entries.neighbours(problem, table, key, p, near[p]))
                near[p] = _chosen(listed, len(near))
    np.fill_diagonal(near, problem.count_self)
    return near


def neighbourhoods(problem: Dbscan, table: Floats) -> Bools:
    turn, scale = problem.pairs.remoteness, problem.pairs.tie_scale
    eps = turn(problem.eps)
    # The strict test moves ε, not the table, so that no second table is made.
    limit = ceiling(eps, scale) if problem.include_eps else -ceiling(-eps, scale)
    near: Bools = turn(table) <= limit if problem.include_eps else turn(table) < limit
    np.fill_diagonal(near, problem.count_self)
    return near


def is_core(counts: Floats, min_points: int) -> Bools:
    return counts >= min_points


def is_border(near: Bools, core: Bools) -> Bools:
    border: Bools = ~core & near[core].any(axis=0)
    return border


def grow(near: Bools, core: Bools, border: Bools) -> tuple[Ints, list[Visit]]:
    """Each point's cluster, or −1, and the visits to core points in the order made."""
    clusters = np.full(len(near), -1, dtype=np.intp)
    free, visits, number = core | border, [], 0
    for start in np.flatnonzero(core).tolist():
        if not free[start]:
            continue
        free[start], clusters[start], queue = False, number, [start]
        for p in queue:
            reached = (near[p] & free).nonzero()[0]
            if reached.size:
                free[reached], clusters[reached] = False, number
                queue += reached[core[reached]].tolist()
            visits.append(Visit(number, p, reached))
        number += 1
    return clusters, visits


def within_reach(near: Bools, core: Bools, clusters: Ints) -> Bools:
    """For each point, the clusters that it could be in. A border point may have several."""
    reach: Bools = clusters[:, None] == np.arange(clusters.max() + 1)
    for p in np.flatnonzero(~core & (clusters >= 0)):
        reach[p, clusters[near[p] & core]] = True
    return reach


def _chosen(rows: list[int], size: int) -> Bools:
    chosen = np.zeros(size, dtype=bool)
    chosen[rows] = True
    return chosen
