"""Divisive clustering: split the cluster that most needs it in two, until there are k."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.methods.clustering.kmeans import STOPPED_EARLY
from tutor.problem.given import Given
from tutor.problem.keys import Key, choice
from tutor.toolkit import hierarchy
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.hierarchy import Join
from tutor.toolkit.keys import METRIC, need_means
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import TAKE_NO_MEANS
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, read_pairs
from tutor.toolkit.partition import K, cluster_sentences
from tutor.toolkit.random_points import distance_matrix, named, shuffled_blobs
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import members
from tutor.working.prose import Text, counted, say
from tutor.working.sheet import Sheet
from tutor.working.ties import largest, smallest
from tutor.working.view import View

from .bisecting import Bisecting
from .diana import BEST_PLACED, Diana
from .spanning_tree import SHORTEST_CUT, SpanningTree
from .splitting import SplitRule, both_parts, choose_cluster, two_parts, widest

_OTHER_NAMES = {
    "bisecting": "kmeans",
    "bisecting kmeans": "kmeans",
    "splinter": "diana",
    "spanning tree": "mst",
    "minimum spanning tree": "mst",
}
SPLIT = Key(
    "split",
    choice("kmeans", "diana", "mst", aliases=_OTHER_NAMES),
    "How to split: kmeans (the default for points), diana (the default for a matrix) or mst.",
    says={"kmeans": "bisecting k-means", "diana": "DIANA", "mst": "the minimum spanning tree"},
)
# With no `k`, the answer lists this many splits.
MOST_LISTED = 10
_RULES: dict[str, Any] = {"kmeans": Bisecting, "diana": Diana, "mst": SpanningTree}


class Divisive(NamedTuple):
    """With no `k`, the splits go on until every point is alone."""

    pairs: Pairs
    split: str
    k: int | None = None

    @property
    def space(self) -> Space | None:
        return self.pairs.space


def read(given: Given) -> Divisive:
    pairs = read_pairs(given, target="optional")
    has_means = pairs.space is not None and given.get(METRIC) not in TAKE_NO_MEANS
    split = given.get(SPLIT, "kmeans" if has_means else "diana")
    if split == "kmeans" and not has_means:
        fix = "Use `split: diana` or `split: mst`."
        need_means(given, "k-means", fix)
        raise given.refusal(SPLIT, "k-means needs points, which a matrix does not give.", fix)
    return Divisive(pairs, split, hierarchy.read_count(given, pairs))


def algorithm(problem: Divisive) -> list[str]:
    rule = _RULES[problem.split]
    again = f"That splits the cluster in two. If more clusters are wanted, go to {rule.loop}."
    return [*rule.algorithm, again, "Draw the dendrogram."]


def solve(problem: Divisive, sheet: Sheet) -> None:
    rule: SplitRule = _RULES[problem.split](problem.pairs, sheet)
    pairs, size = rule.pairs, rule.pairs.size
    if scoring := rule.scoring:
        with sheet.step("The rule for splitting", line=rule.loop):
            start = "All the points start in one cluster. #"
            sheet.show(lambda _: [say(start, rule.choice), lines(scoring)])
    hierarchy.start_lists(pairs, sheet, "splits")
    owners, scores, parts = np.zeros(size, dtype=np.intp), np.zeros(size), [np.arange(size)]
    joins, first_splits = [], []
    for n in range(1, problem.k or size):
        with sheet.step(f"Split {n}", f"split {n}", skip=hierarchy.skips(sheet, n, size)):
            with sheet.step("Choose the cluster to split", line=rule.loop):
                if new := [part for part in parts if len(part) > 1]:
                    scores[[part[0] for part in new]] = rule.score(new, sheet)
                rows = choose_cluster(rule, owners, scores, sheet)
            split = rule.split(rows, sheet)
            with sheet.step("The two parts", line=4):
                parts = two_parts(rule, owners, rows, split, sheet)
            sheet.outcome(both_parts, "# from #", pairs, parts)
        first, second = (int(part[0]) for part in parts)
        # A copy, since the entries of earlier splits refer to the old one.
        owners = owners.copy()
        owners[parts[1]] = second
        joins.append(Join(first, second, float(scores[first])))
        if n <= MOST_LISTED:
            first_splits.append(parts)
        sheet.progress(n, problem.k or size)
    with sheet.step("The dendrogram", line=5):
        clusters = np.unique(owners, return_inverse=True)[1]
        marks = 3 if problem.k else 0
        stop = say("They are the clusters that stand after the last split.")
        clusters = sheet.record(hierarchy.final_clusters(pairs, clusters, stop, marks))
        sheet.show(_tree_shown, rule, joins, clusters, bool(problem.k))
    if problem.k:
        sheet.conclude(lambda _: cluster_sentences(pairs.rows, clusters, len(joins) + 1))
        score_if_labelled(pairs.space, clusters, sheet)
    else:
        sheet.conclude(_every_split, pairs, first_splits)


def _tree_shown(
    view: View, rule: SplitRule, joins: list[Join], clusters: Ints, has_k: bool
) -> Iterator[Block]:
    # Read upwards, the tree first joins the points of each final cluster, which is not drawn.
    unsplit = [Join(rows[0], row, 0) for rows in members(clusters, 0) for row in rows[1:]]
    caption = f"Each split is drawn at the {rule.noun} of the cluster that it divides."
    upwards = unsplit + joins[::-1]
    tints = clusters if has_k else None
    yield from hierarchy.dendrogram(view, rule.pairs, upwards, len(unsplit), None, tints, caption)
    if has_k:
        yield from hierarchy.cluster_plot(view, rule.pairs, clusters)


def _every_split(view: View, pairs: Pairs, first_splits: list[list[Ints]]) -> Iterator[Text]:
    if pairs.size == 1:
        yield say("There is only one point, so nothing is split.")
    for n, parts in enumerate(first_splits, 1):
        yield both_parts(f"Split {n}: # from #", pairs, parts)
    if rest := pairs.size - 1 - len(first_splits):
        yield say("After # every point is alone.", counted(rest, "more split"))


_HOW = {
    "mst": "by cutting the longest edges of their minimum spanning tree",
    "diana": "by DIANA. Each time, split the cluster of largest diameter with a splinter group",
    "kmeans": "by bisecting k-means. Each time, split the cluster of largest SSE, starting from "
    "its two farthest points",
}


def draft(chance: Random, level: str) -> dict[str, Any]:
    split = "mst" if level == "easy" else chance.choice(("diana", "kmeans"))
    keys: dict[str, Any]
    if split == "kmeans":
        points = shuffled_blobs(chance, 7, 1 if level == "exam" else 2, 3)
        what, keys = "these 7 points, with Euclidean distance,", {"data": named(points)}
        if level == "exam":
            what, keys = "these 7 numbers", {"data": [x for (x,) in points]}
    else:
        count = 6 if level == "hard" else 5
        what = f"the {count} points of this distance matrix"
        keys = {"matrix": distance_matrix(chance, count)}
    return {
        "title": "Splitting into 3 clusters",
        "question": f"Divide {what} into 3 clusters {_HOW[split]}. Give each split, and draw the "
        "dendrogram.",
        "split": split,
        "k": 3,
        **keys,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """The first split leaves a choice of cluster, and the second is no foregone conclusion."""
    first, second = answer["splits"]
    return min(map(len, first)) > 1 and sum(map(len, second)) > 2


SLIPS = (
    Slip(
        "most points split first",
        "That is what comes of splitting the cluster with the most points. Its spread decides, "
        "not its size.",
        widest,
        lambda rule, scores, sizes: largest(sizes.astype(float)),
    ),
    Slip(
        "tightest cluster split",
        "That is what comes of splitting the tightest cluster. Split the most spread out.",
        widest,
        lambda rule, scores, _: smallest(rule.pairs.remoteness(scores)),
        when=lambda problem: problem.split != "mst",
    ),
    BEST_PLACED,
    SHORTEST_CUT,
    STOPPED_EARLY._replace(when=lambda problem: problem.split == "kmeans"),
    *SPACE_SLIPS,
)
METHOD = Method(
    title="Divisive clustering",
    keys=(*PAIR_KEYS, SPLIT, K),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: divisive
split: diana          # or kmeans, or mst
k: 3                  # optional: stop at this many clusters
data: A(1, 1), B(2, 1), C(4, 3), D(5, 6), E(1, 4)   # or a `matrix` of distances
""",
)
