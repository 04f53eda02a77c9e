"""Agglomerative clustering: merge the two nearest clusters, U and V, until one is left."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from math import ceil, log10
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, flag, number
from tutor.problem.nodes import Lazy
from tutor.toolkit import hierarchy
from tutor.toolkit.centres import MEAN_RULE
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.distances import squared_gaps
from tutor.toolkit.hierarchy import MOST_IN_A_NAME, MOST_TIED, MOST_WORKED, Join, as_set
from tutor.toolkit.keys import METRIC, need_means, one_of
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import measure
from tutor.toolkit.pairs import (
    PAIR_KEYS,
    Pairs,
    first_pairs,
    measure_pairs,
    pairs_entry,
    prepare_pairs,
    read_pairs,
    record_pairs,
    triangle,
    worked_pairs,
)
from tutor.toolkit.partition import K, cluster_sentences
from tutor.toolkit.random_points import blobs, distance_matrix, named
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import Groups, Number, Numbers
from tutor.working.formula import Formula, chain, given, joined, math, result
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, below, equal, tie
from tutor.working.view import View

from .between import BETWEEN, measure_between, read_between
from .forest import Forest, Stage
from .linkages import BY_MEANS, COPYING, LINKAGE_SLIPS, LINKAGES, Means, rule, stages

_OTHER_NAMES = {
    **dict.fromkeys(("min", "minimum", "nearest neighbour", "nearest neighbor"), "single"),
    **dict.fromkeys(("max", "maximum", "farthest neighbour", "farthest neighbor"), "complete"),
    **dict.fromkeys(("avg", "group average", "upgma"), "average"),
    **dict.fromkeys(("wpgma", "mcquitty"), "weighted"),
    **dict.fromkeys(("ward's", "ward's method"), "ward"),
    "upgmc": "centroid",
}
LINKAGE = Key(
    "linkage",
    choice(*LINKAGES, aliases=_OTHER_NAMES),
    "Between clusters: single, complete, average, weighted, centroid, ward or ward-sse.",
    aliases=("link",),
    says={name: f"{name} link" for name in LINKAGES}
    | {"ward": "Ward's method", "ward-sse": "Ward's method, with heights in $ΔSSE$"},
)
CUT = Key(
    "cut",
    number(),
    "The height at which to cut the dendrogram.",
    aliases=("threshold",),
    says="Cut the dendrogram at #.",
)
KEEP_AT_CUT = Key(
    "keep_at_cut",
    flag(),
    "Whether a merge exactly at the cut stands. Default: true.",
    says={
        True: "A merge exactly at the cut stands.",
        False: "A merge exactly at the cut is undone.",
    },
)
# An average over more pairs than this is worked from the two old entries.
MOST_PAIRS = 20
_LINKS = {
    "easy": ("single", "complete"),
    "exam": ("single", "complete", "average", "average"),
    "hard": ("single", "complete", "average", "centroid"),
}
_HEIGHT_RULE = say("The height is the matrix's entry for the two clusters that merge.")


class Agglomerative(NamedTuple):
    pairs: Pairs
    linkage: str
    cut: float | None
    k: int | None
    keep_at_cut: bool
    between: list[list[int]] | None = None

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def is_cut(self) -> bool:
        return self.cut is not None or self.k is not None

    @property
    def by_means(self) -> bool:
        return self.linkage in BY_MEANS and self.space is not None

    @property
    def keeps_digits(self) -> bool:
        """Whether every entry is one of a given matrix, and so is written as it was given."""
        return self.linkage in COPYING and self.space is None

    @property
    def rule(self) -> Formula:
        return rule(self.linkage, self.pairs.similarity, self.by_means)


def read(given: Given) -> Agglomerative:
    linkage, cut = given.need(LINKAGE), given.get(CUT)
    one_of(given, (CUT, K), "cut the tree")
    pairs = read_pairs(given, target="optional")
    if linkage in BY_MEANS:
        _check_means(given, linkage, pairs)
    if BETWEEN in given:
        for key in (key for key in (CUT, K, KEEP_AT_CUT) if key in given):
            cause = f"`{key.name}` is for the tree, but `between` asks for one {pairs.noun}."
            raise given.unused(key, cause, "Remove one of them, or put each in one of `parts`.")
        return Agglomerative(
            pairs, linkage, None, None, True, read_between(given, pairs, linkage, LINKAGE)
        )
    if cut is not None and cut < 0 and not pairs.similarity:
        raise given.refusal(CUT, "`cut` is a distance, so it cannot be negative.", "Use 0 or more.")
    k = hierarchy.read_count(given, pairs) if cut is None else None
    return Agglomerative(pairs, linkage, cut, k, given.get(KEEP_AT_CUT, True))


def _check_means(given: Given, linkage: str, pairs: Pairs) -> None:
    metric, others = given.get(METRIC, "euclidean"), "single, complete, average or weighted link"
    if pairs.similarity:
        cause = f"{linkage} linkage needs points or distances, not similarities."
        raise given.refusal(LINKAGE, cause, f"Use {others}.")
    if linkage != "centroid" and metric != "euclidean":
        cause = f"Ward's method rests on Euclidean distance, but the metric is {metric}."
        raise given.refusal(METRIC, cause, f"Remove `metric`, or use {others}.")
    need_means(given, "centroid linkage", f"Use {others}, or another metric.")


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
    measured = f"The {pairs.either('distances', 'similarities')}, and the linkage"
    with sheet.step(measured if pairs.space else "The linkage", line=1):
        forest = Forest(pairs, problem.linkage, first_matrix(problem, sheet))
        sheet.show(_linkage_shown, problem)
    hierarchy.start_lists(pairs, sheet, "heights", "merges")
    for n in range(1, size):
        # Of a long run, the last merges are shown as well as the first.
        skip = hierarchy.skips(sheet, min(n, size - n), size)
        with sheet.step(f"Merge {n}", f"merge {n}", skip=skip):
            with sheet.step("Merge the two nearest clusters", line=2):
                a, b, height = nearest_pair(problem, forest, sheet)
            sheet.outcome(_merged, problem, forest.stage, a, b, height)
            joins.append(Join(int(forest.stage.firsts[a]), int(forest.stage.firsts[b]), height))
            if len(forest) > 2:
                with sheet.step("Update the matrix", line=3):
                    update(problem, forest, a, b, sheet)
        sheet.progress(n, size)
    with sheet.step("The dendrogram" + " and the cut" * problem.is_cut, line=4):
        clusters = cut_tree(problem, joins, sheet)
    sheet.conclude(answer, problem, joins, clusters)
    if problem.is_cut:
        score_if_labelled(pairs.space, clusters, sheet)


def first_matrix(problem: Agglomerative, sheet: Sheet) -> Floats:
    pairs = problem.pairs
    if problem.linkage != "ward-sse":
        sheet.show(worked_pairs, pairs)
        return record_pairs(pairs, sheet)
    table = measure_pairs(pairs, sheet) ** 2 / 2
    if sheet.skips(1, pairs.size):
        return table

    def why(*cell: int) -> Formula:
        a, b = sorted(cell)
        square = math("#^2", np.sqrt(2 * table[a, b]))
        if pairs.space:
            square = squared_gaps(pairs.space.points[a], pairs.space.points[b], bracketed=True)
        links = math("#/2", square), math("#/2", 2 * table[a, b]), result(table[a, b])
        return chain(pairs.between_rows(a, b), *links)

    ask, rise = "the ΔSSE of merging each pair of points", math("d = ΔSSE = {‖x − y‖^2}/2")
    entry = pairs_entry(pairs.rows, table, ask=ask, rule=rise, why=why)
    sheet.show(lambda view: [view.worked(entry, first_pairs(view, pairs))])
    return sheet.record(entry)


def nearest_pair(problem: Agglomerative, forest: Forest, sheet: Sheet) -> tuple[int, int, float]:
    """The places of the two clusters to merge, and the height at which they do."""
    pairs, stage = problem.pairs, forest.stage
    tied = sheet.apply(Forest.nearest, forest, 2 if sheet.skipping else MOST_TIED)

    def groups(places: tuple[int, int]) -> list[list[int]]:
        brief = hierarchy.is_brief(pairs)
        return [[int(stage.firsts[n])] if brief else stage.rows(n) for n in places]

    def entry_for(places: tuple[int, int], value: float) -> Formula:
        return chain(_between(pairs, *map(stage.rows, places)), result(value))

    # The answer keeps these entries, so those of a skipped step must hold on to nothing else.
    join = Groups(key="join", answer="merges[]", value=groups(tied[0]), rows=pairs.rows)
    if not sheet.skipping:
        best, last = forest.between(*tied[0]), len(forest) == 2
        extreme = pairs.either("smallest", "largest")
        join.ask, join.marks = "the two clusters that merge", 0.5 if last else 1.5
        join.among = Lazy(stage.rows, range(len(forest)))
        join.predict = "" if last else "Which two clusters merge?"
        words = f"Merge the two clusters with the {extreme} {pairs.noun}, leaving out the diagonal."
        join.rule = say(words)
        join.why = lambda: say(f"The {extreme} entry is #.", entry_for(tied[0], best))
        if tied[1:]:
            join.options, join.state = lambda: map(groups, tied), forest.state()
    a, b = sorted(int(stage.firsts.searchsorted(min(rows))) for rows in sheet.record(join))
    height = Number(
        key="height",
        answer="heights[]",
        value=forest.between(a, b),
        least=pairs.least,
        # It is copied from the matrix, where any rounding has been done.
        exact=True,
        ask=f"the {pairs.noun} at which they merge",
        rule=_HEIGHT_RULE,
        why=None if sheet.skipping else partial(entry_for, (a, b), forest.between(a, b)),
    )
    sheet.record(height)
    sheet.show(_matrix, problem, forest, a, b)
    if tied[1:]:
        sheet.announce(_ties(problem, forest, tied, whole=not sheet.skipping))
    return a, b, height.value


def update(problem: Agglomerative, forest: Forest, a: int, b: int, sheet: Sheet) -> None:
    """Merge the clusters at these places, and find the new row of the matrix."""
    pairs, stage, others = problem.pairs, forest.stage, forest.others(a, b)
    merge = forest.merging(a, b, others)
    if means := new_mean(forest, a, b, others, sheet):
        apart = measure(means.metric, means.new[None], means.others).ravel()
        merge = merge._replace(apart=apart, square=apart**2)
    row = sheet.apply(LINKAGES[problem.linkage].rule, merge)
    if sheet.is_passive:
        forest.merge(a, b, others, row, row)
        return

    def why(n: int) -> Formula:
        """d({b, d}, a) = (9 + 6)/(2·1) = 7.5"""
        new, other = stage.rows(a, b), stage.rows(others[n])
        links = stages(problem.linkage, merge, means, n, problem.keeps_digits, row[n])
        return chain(_between(pairs, new, other), *_every_pair(forest, new, other, row[n]) or links)

    entry = Numbers(
        key="distances",
        value=row,
        axes=(hierarchy.members_axis(pairs.rows, len(row), lambda n: stage.rows(others[n])),),
        least=pairs.least,
        exact=problem.linkage in COPYING,
        ask=f"the {pairs.noun} from the new cluster to each other one",
        rule=problem.rule,
        why=why,
    )
    forest.merge(a, b, others, sheet.record(entry), row)
    sheet.show(_update_shown, entry)


def _every_pair(forest: Forest, new: list[int], other: list[int], value: float) -> list[Formula]:
    """An average from the first matrix, if it is short enough and no slip has come between."""
    if forest.linkage != "average" or forest.first is None or len(new) * len(other) > MOST_PAIRS:
        return []
    terms = forest.first[np.ix_(new, other)].ravel()
    mean = math("#/{#·#}", joined(" + ", terms, most=MOST_PAIRS), len(new), len(other))
    return [mean, result(value)] if equal(terms.mean(), value) else []


def new_mean(forest: Forest, a: int, b: int, others: Ints, sheet: Sheet) -> Means | None:
    stage, space = forest.stage, forest.pairs.space
    if forest.means is None or space is None:
        return None
    first, second = stage.firsts[a], stage.firsts[b]
    u, mean_u = forest.sizes[first], forest.means[:, first].copy()
    v, mean_v = forest.sizes[second], forest.means[:, second].copy()
    mean = sheet.apply(merged_mean, u, mean_u, v, mean_v)

    def why(_: int) -> Formula:
        """M({A, B, C}) = (2·(1.5, 1) + 1·(4, 3))/3 = (2.33, 1.67)"""
        sized = math("{#·# + #·#}/#", u, mean_u, v, mean_v, u + v)
        link = math("{# + #}/2", mean_u, mean_v) if u == v == 1 else sized
        name = math("M(#)", as_set(space.rows, stage.rows(a, b)))
        return chain(name, link, result(mean))

    ask, axes = "the mean of the new cluster", (space.features,)
    entry = Numbers(
        key="centroid", value=mean, axes=axes, marks=0.5, ask=ask, rule=MEAN_RULE, why=why
    )
    forest.means[:, first] = sheet.record(entry)
    sheet.show(lambda _: [lines(why(0))])
    # Euclidean distances follow from the matrix alone, which is quicker where nobody looks.
    if sheet.skipping and space.metric.name == "euclidean":
        return None
    return Means(space.metric, entry.value, forest.means.take(stage.firsts[others], axis=1).T)


def merged_mean(u: float, mean_u: Floats, v: float, mean_v: Floats) -> Floats:
    return (u * mean_u + v * mean_v) / (u + v)


def cut_tree(problem: Agglomerative, joins: list[Join], sheet: Sheet) -> Ints:
    pairs, turn, scale = problem.pairs, problem.pairs.remoteness, problem.pairs.tie_scale
    if problem.cut is None:
        kept = len(joins) + 1 - (problem.k or 1)
        rule = say("For $k$ clusters, undo the last $k − 1$ merges.")
    else:
        # A merge that rests on an undone one is undone too.
        within, limit = at_most if problem.keep_at_cut else below, turn(problem.cut)
        kept = len(list(takewhile(lambda join: within(turn(join.height), limit, scale), joins)))
        rule = say(f"Undo the merges {pairs.either('above', 'below')} the cut.")
    found = hierarchy.joined_up(pairs.size, joins[:kept])
    clusters = sheet.record(hierarchy.final_clusters(pairs, found, rule, 3 * problem.is_cut))
    sheet.show(_tree, problem, joins, kept, clusters)
    return clusters


def _between(pairs: Pairs, *both: list[int]) -> Formula:
    """d({b, d}, a)"""
    return pairs.between(*(as_set(pairs.rows, c) if c[1:] else pairs.label(c[0]) for c in both))


def _sets(pairs: Pairs, stage: Stage, *places: int) -> list[Formula]:
    return [as_set(pairs.rows, stage.rows(place)) for place in places]


def _height(problem: Agglomerative, value: float, *rivals: float) -> Formula:
    cut = [] if problem.cut is None else [problem.cut]
    return given(value) if problem.keeps_digits else result(value, [*rivals, *cut])


def _linkage_shown(view: View, problem: Agglomerative) -> Iterator[Block]:
    _, title, meaning = LINKAGES[problem.linkage]
    yield say(
        f"Each point starts as a cluster. {title}: {meaning}. "
        "When $U$ and $V$ merge, for each other cluster $W$:"
    )
    yield lines(problem.rule)
    sizes = "$u$, $v$ and $w$ are the numbers of points in $U$, $V$ and $W$."
    if problem.by_means:
        yield say("$M$ is a cluster's mean. " + sizes * (problem.linkage != "centroid"))
    elif problem.linkage in BY_MEANS:
        yield say(sizes + " With no points to take means of, the matrix is taken to be Euclidean.")


def _merged(problem: Agglomerative, stage: Stage, a: int, b: int, height: float) -> Text:
    return say("# and # at #", *_sets(problem.pairs, stage, a, b), _height(problem, height))


def _matrix(view: View, problem: Agglomerative, forest: Forest, a: int, b: int) -> Iterator[Block]:
    pairs, height, shown = problem.pairs, forest.between(a, b), view.sample(len(forest), (a, b))
    table = forest.matrix(shown)
    np.fill_diagonal(table, np.nan if pairs.similarity else 0)
    names = [hierarchy.cluster_name(pairs.rows, forest.stage.rows(place)) for place in shown]
    boxed = [(shown.index(b), shown.index(a))] if {a, b} <= {*shown} else []
    untouched = len(forest) == pairs.size and problem.linkage != "ward-sse"
    as_given = problem.keeps_digits or (problem.space is None and untouched)
    made = triangle(names, table, boxed, [height], as_given)
    yield made._replace(left_out=len(forest) - len(shown), posed=True)
    figure = given(height) if as_given else result(height, table[np.isfinite(table)])
    if len(forest) == 2:
        yield say("Only two clusters are left. They merge at #, and the tree is whole.", figure)
    else:
        words = f"The {pairs.either('smallest', 'largest')} {pairs.noun} is #, so # and # merge."
        yield say(words, figure, *_sets(pairs, forest.stage, a, b))


def _ties(
    problem: Agglomerative, forest: Forest, tied: list[tuple[int, int]], whole: bool
) -> Iterator[Text]:
    """Unless the list is `whole`, there may be more pairs than it holds."""
    both = Lazy(
        lambda n: say("# with #", *_sets(problem.pairs, forest.stage, *tied[n])), range(len(tied))
    )
    count = len(tied) if whole and len(tied) < MOST_TIED else "several"
    what = say(f"{count} pairs are at #", _height(problem, forest.between(*tied[0])))
    yield tie(what, say("The first in the order of the points, #, merges", both[0]), both[1:])


def _update_shown(view: View, entry: Numbers) -> Iterator[Block]:
    count = len(entry.value)
    shown = view.sample(count)[: None if view.fits(count) or view.full else 2]
    yield view.worked(entry, shown, len(shown), rule=False)
    if rest := count - len(shown):
        more = counted(rest, "more entry", "more entries")
        yield say("… and # in the same way.", more, role="note")


def _tree(
    view: View, problem: Agglomerative, joins: list[Join], kept: int, clusters: Ints
) -> Iterator[Block]:
    pairs, cut = problem.pairs, problem.cut
    heights = pairs.remoteness(np.array([join.height for join in joins]))
    if cut is None and 0 < kept < len(joins):
        low, high = float(heights[:kept].max()), float(heights[kept:].min())
        if below(low, high):
            # The line is drawn at a round number near the middle.
            cut = pairs.remoteness(round((low + high) / 2, ceil(-log10((high - low) / 2))))
    tints = clusters if problem.is_cut else None
    yield from hierarchy.dendrogram(view, pairs, joins, cut=cut, clusters=tints)
    if inverted := np.flatnonzero(below(heights[1:], heights[:-1], pairs.tie_scale)).tolist():
        words = (
            "Merge # is lower than the one before it. This is an inversion: a new mean can lie "
            "nearer to another cluster than either of its parts did."
        )
        yield say(words, str(inverted[0] + 2), role="note")
    if problem.is_cut:
        yield from _cut_shown(problem, heights, kept)
        yield from hierarchy.cluster_plot(view, pairs, clusters)


def _cut_shown(problem: Agglomerative, heights: Floats, kept: int) -> Iterator[Text]:
    """The `heights` are turned so that they rise."""
    pairs, undone, cut = problem.pairs, len(heights) - kept, problem.cut
    left = counted(undone + 1, "cluster")
    last = {0: "no merge", 1: "the last merge"}.get(undone, f"the last {undone:,} merges")
    if cut is None:
        by_class = pairs.space is not None and len(pairs.space.data.classes) == problem.k
        yield say(f"For {left}{', as many as there are classes' * by_class}, undo {last}.")
        return
    side, limit = (
        "at or " * problem.keep_at_cut + pairs.either("below", "above"),
        pairs.remoteness(cut),
    )
    yield say(f"Merges {side} # stand. That undoes {last}, and leaves {left}.", given(cut))
    if problem.keep_at_cut and kept and equal(heights[kept - 1], limit, pairs.tie_scale):
        words = "A merge at exactly # stands<<; `keep_at_cut: false` would undo it>>."
        yield say(words, given(cut), role="note")
    if below(heights[kept:], limit, pairs.tie_scale).any():
        yield say("A merge below the cut is undone too if it rests on one above.", role="note")


def answer(view: View, problem: Agglomerative, joins: list[Join], clusters: Ints) -> Iterator[Text]:
    title = LINKAGES[problem.linkage].title
    heights = [join.height for join in joins[-max(view.rows, MOST_IN_A_NAME) :]]
    figures = [_height(problem, height, *heights) for height in heights]
    if not joins:
        yield say("There is only one point, so nothing merges.")
    elif not problem.is_cut and problem.pairs.size <= MOST_IN_A_NAME:
        yield say(f"{title} merges, in order:")
        groups = [[row] for row in range(problem.pairs.size)]
        for (a, b, _), figure in zip(joins, figures):
            both = (as_set(problem.pairs.rows, groups[first]) for first in (a, b))
            yield say("# and # at #", *both, figure)
            groups[a] = sorted(groups[a] + groups[b])
    elif view.fits(problem.pairs.size):
        yield say(f"{title} merges at #.", listed(figures, most=len(figures)))
    else:
        yield say(f"{title} makes {len(joins):,} merges, ending at #.", listed(figures[-3:]))
    if problem.is_cut:
        yield from cluster_sentences(problem.pairs.rows, clusters, int(clusters.max()) + 1)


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
        merged_mean,
        lambda _, u, __, v: (u + v) / 2,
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
    linkage, k = chance.choice(_LINKS[level]), 3 if level == "hard" else 2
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
    return heights == sorted(heights) and alone <= (level == "hard")


METHOD = Method(
    title="Agglomerative clustering",
    keys=(*PAIR_KEYS, LINKAGE, CUT, K, KEEP_AT_CUT, BETWEEN),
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
