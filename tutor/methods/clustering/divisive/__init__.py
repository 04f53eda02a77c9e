"""Divisive clustering: split the cluster that most needs it in two, until there are k.

A cluster goes by its first row: `owners` has that for each row, and `scores` is indexed by it.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.methods.clustering.kmeans import STOPPED_EARLY
from tutor.problem.given import Given
from tutor.problem.keys import Key, choice
from tutor.toolkit import hierarchy
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.hierarchy import MOST_IN_A_NAME, MOST_TIED, Join, as_set
from tutor.toolkit.keys import METRIC, need_means
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import TAKE_NO_MEANS
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, read_pairs
from tutor.toolkit.partition import K, cluster_sentences, first_tied
from tutor.toolkit.random_points import distance_matrix, named, shuffled_blobs
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, lines
from tutor.working.entries import Groups, Points, members
from tutor.working.formula import Formula, result
from tutor.working.prose import Text, counted, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import largest, smallest
from tutor.working.view import View

from .bisecting import Bisecting
from .diana import BEST_PLACED, Diana
from .spanning_tree import SHORTEST_CUT, SpanningTree
from .split_rule import Split, SplitRule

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
    again = f"That makes two clusters of one. If more are wanted, go to {rule.loop}."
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
                    scores = _with(scores, [part[0] for part in new], rule.score(new, sheet))
                rows = choose_cluster(rule, owners, scores, sheet)
            split = rule.split(rows, sheet)
            with sheet.step("The two parts", line=4):
                parts = two_parts(rule, owners, rows, split, sheet)
            sheet.outcome(_parted, "# from #", pairs, parts)
        first, second = (int(part[0]) for part in parts)
        owners = _with(owners, parts[1], second)
        joins.append(Join(first, second, float(scores[first])))
        first_splits += [parts] * (n <= MOST_IN_A_NAME)
        sheet.progress(n, problem.k or size)
    with sheet.step("The dendrogram", line=5):
        clusters, marks = np.unique(owners, return_inverse=True)[1], 3 if problem.k else 0
        stop = say("They are the clusters that stand after the last split.")
        clusters = sheet.record(hierarchy.final_clusters(pairs, clusters, stop, marks))
        sheet.show(_tree_shown, rule, joins, clusters, bool(problem.k))
    if problem.k:
        sheet.conclude(lambda _: cluster_sentences(pairs.rows, clusters, len(joins) + 1))
        score_if_labelled(pairs.space, clusters, sheet)
    else:
        sheet.conclude(_every_split, pairs, first_splits)


def choose_cluster(rule: SplitRule, owners: Ints, scores: Floats, sheet: Sheet) -> Ints:
    """The rows of the cluster to split."""
    pairs, sizes = rule.pairs, np.bincount(owners)
    firsts = np.flatnonzero(sizes > 1)
    tied = firsts[sheet.apply(widest, rule, scores[firsts], sizes[firsts])]
    is_open, first = len(firsts) > 1 and rule.scoring is not None, int(tied[0])

    def rows_of(first: int) -> list[int]:
        return np.flatnonzero(owners == first).tolist()

    def name(first: int) -> Formula:
        return as_set(pairs.rows, rows_of(first))

    def shown(view: View) -> Iterator[Block]:
        def cell(n: int) -> Cell:
            return Cell(result(scores[firsts[n]], scores[firsts]), "pick" if n == at else "")

        if is_open:
            at, head = int(firsts.searchsorted(first)), rule.noun[0].upper() + rule.noun[1:]
            fields = field("Cluster", lambda n: name(firsts[n])), field(head, cell)
            yield table(view, len(firsts), *fields, decisive=[at], posed=True)
            most = pairs.either("largest", "smallest")
            yield say(f"# has the {most} {rule.noun}, so it is split.", name(first))
        elif rule.scoring and owners.any():
            yield say("Only # has more than one point, so it is split.", name(first))

    if not sheet.skipping:
        figure = partial(result, scores[first], scores[firsts])
        entry = Points(
            key="cluster",
            value=rows_of(first),
            rows=pairs.rows,
            marks=float(is_open),
            ask="the cluster to split",
            predict="Which cluster is split next?" * is_open,
            rule=rule.choice,
            why=lambda: say("# That is #, at #.", rule.choice, name(tied[0]), figure()),
            options=(lambda: map(rows_of, tied[:MOST_TIED])) if len(tied) > 1 else None,
            state=owners.tobytes() if len(tied) > 1 else None,
            possible=partial(_can_split, owners),
        )
        first = min(sheet.record(entry))
    sheet.show(shown)
    what = f"{len(tied):,} clusters have the same {rule.noun}, #"
    taken = "The one with the earliest point, #, is split"
    sheet.announce(first_tied(tied, name, taken, what, scores[first]))
    return np.flatnonzero(owners == first)


def widest(rule: SplitRule, scores: Floats, sizes: Ints) -> list[int]:
    return largest(rule.pairs.remoteness(scores), rule.scale)


def two_parts(rule: SplitRule, owners: Ints, rows: Ints, split: Split, sheet: Sheet) -> list[Ints]:
    """Record the split. The part with the first row comes first."""
    pairs, options, allows = rule.pairs, split.options, split.allows
    listed = 1 if hierarchy.is_brief(pairs) else None

    def halves(leaves: Bools) -> list[Ints]:
        return [rows[leaves == leaves[0]], rows[leaves != leaves[0]]]

    def groups(leaves: Bools) -> list[list[int]]:
        return [part[:listed].tolist() for part in halves(leaves)]

    def possible(given: list[list[int]]) -> bool:
        return len(given) == 2 and all(given) and _can_split(owners, given[0] + given[1])

    def why() -> Text:
        return say("# #", split.why, _parted("The parts are # and #.", pairs, halves(split.leaves)))

    own = groups(split.leaves)
    entry = Groups(
        key="parts",
        answer="splits[]",
        value=own,
        rows=pairs.rows,
        marks=2 if len(rows) > 2 else 0.5,
        ask="the two parts that it splits into",
        rule=rule.how,
        why=why,
        allows=(lambda given: possible(given) and allows(given)) if allows else None,
        options=(lambda: map(groups, options())) if options else None,
        possible=possible,
    )
    # The answer keeps every split's entry, so that of a skipped one must hold on to nothing else.
    written = sheet.record(
        Groups(answer="splits[]", value=own, rows=pairs.rows) if sheet.skipping else entry
    )
    sheet.show(lambda _: [why()])
    sheet.announce(split.ties)
    if written is own:
        return halves(split.leaves)
    parts = [np.array(part) for part in sorted(map(sorted, written))]
    for changed in (rows, *parts):
        rule.rebuild(changed)
    return parts


def _can_split(owners: Ints, rows: list[int]) -> bool:
    return len(rows) > 1 and sorted(rows) == np.flatnonzero(owners == min(rows)).tolist()


def _with(values: Any, at: Any, new: Any) -> Any:
    """A changed copy, since the entries of earlier splits still refer to the old array."""
    values = values.copy()
    values[at] = new
    return values


def _parted(words: str, pairs: Pairs, parts: list[Ints]) -> Text:
    return say(words, *(as_set(pairs.rows, part.tolist()) for part in parts))


def _tree_shown(
    view: View, rule: SplitRule, joins: list[Join], clusters: Ints, has_k: bool
) -> Iterator[Block]:
    unsplit = [Join(rows[0], row, 0) for rows in members(clusters, 0) for row in rows[1:]]
    caption = f"Each split is drawn at the {rule.noun} of the cluster that it divides."
    upwards, tints = unsplit + joins[::-1], clusters if has_k else None
    yield from hierarchy.dendrogram(view, rule.pairs, upwards, len(unsplit), None, tints, caption)
    if has_k:
        yield from hierarchy.cluster_plot(view, rule.pairs, clusters)


def _every_split(view: View, pairs: Pairs, first_splits: list[list[Ints]]) -> Iterator[Text]:
    if pairs.size == 1:
        yield say("There is only one point, so nothing is split.")
    for n, parts in enumerate(first_splits, 1):
        yield _parted(f"Split {n}: # from #", pairs, parts)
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
