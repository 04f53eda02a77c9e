"""The silhouette: how much nearer each point is to its own cluster (a) than to the next (b)."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, TARGET
from tutor.problem.nodes import Scalar
from tutor.problem.notation import items
from tutor.problem.refusal import listed as in_words
from tutor.problem.tables.headings import heads_classes
from tutor.toolkit.bands import PairTable, times
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, open_pairs, open_similarities, read_distances
from tutor.toolkit.partition import CLUSTERS, cluster_lines, coded, left_out, read_partition
from tutor.toolkit.plots import MOST_LABELS, by_group, plot
from tutor.toolkit.random_points import blobs, named
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Points
from tutor.working.expressions import (
    At,
    Dim,
    Expr,
    Known,
    greatest,
    larger,
    least,
    mean,
    member_of,
    same,
    smaller,
)
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, formula, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import equal
from tutor.working.view import View

MOST_COLUMNS = 8
MOST_BARS = 200
# With no more points than this, every one is worked.
FEW_POINTS = 6
# Points, features and clusters.
_SIZES = {"easy": (4, 1, 2), "exam": (5, 2, 2), "hard": (7, 2, 3)}
_NEAREST_POINT = (
    "nearest point for b",
    "That is the distance to the cluster's nearest point. Take the mean over all its points.",
)


class Silhouette(NamedTuple):
    """Each point's place among the clusters' `names`. They may be the data's own classes."""

    pairs: Pairs
    names: Sequence[str]
    clusters: Ints
    by_class: bool

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def k(self) -> int:
        return len(self.names)

    @property
    def few(self) -> int:
        """How many points to work."""
        return FEW_POINTS if self.pairs.size <= FEW_POINTS else 2


class Distances(Expr):
    """d(point, other). Its table is made whole only to try a mistake on every point."""

    def __init__(self, table: PairTable, point: Dim, other: Dim) -> None:
        self.table, self.dims = table, (point, other)

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        return Known("d", self.table, *self.dims).over(dims, at)

    def spell(self, at: At | None, stage: int) -> Formula:
        return math("d") if at is None else formula(self.table[tuple(at[d] for d in self.dims)])


def read(given: Given) -> Silhouette:
    headings = given.grid(DATA).rows[0] if DATA in given and CLUSTERS not in given else []
    pairs = read_distances(given, "class" if any(map(heads_classes, headings)) else "optional")
    if CLUSTERS not in given and pairs.space and pairs.space.data.classes:
        problem = Silhouette(pairs, pairs.space.data.classes, pairs.space.data.labels, True)
    else:
        problem = Silhouette(pairs, *_clusters(given, pairs), False)
    if problem.k < 2:
        cause = "the silhouette compares clusters, but there is only one."
        fix = "Give two or more, like `clusters: [[A, B], [C, D]]`."
        raise given.refusal(TARGET if problem.by_class else CLUSTERS, cause, fix)
    return problem


def _clusters(given: Given, pairs: Pairs) -> tuple[Sequence[str], Ints]:
    """From a label for each point, or from the points in each cluster."""
    found = items(given.need(CLUSTERS))
    labels = [item.text.strip() for item in found if isinstance(item, Scalar)]
    if len(labels) == pairs.size > len(set(labels)):
        return coded(given, CLUSTERS, labels)
    clusters = read_partition(given, pairs.space.data if pairs.space else pairs)
    return [str(n + 1) for n in range(int(clusters.max()) + 1)], clusters


def algorithm(_: Silhouette) -> list[str]:
    return [
        "Find the distance between each pair of points.",
        "A point's $a$ is its mean distance to the rest of its own cluster.",
        "Its $b$ is the smallest of its mean distances to the other clusters.",
        "Its silhouette $s$ compares $b$ with $a$.",
        "The silhouette of the clustering is the mean of $s$ over all the points.",
    ]


def solve(problem: Silhouette, sheet: Sheet) -> None:
    opening = open_similarities if problem.pairs.similarity else open_pairs
    pairs, distances = opening(problem.pairs, sheet)
    problem, point, other = problem._replace(pairs=pairs), Dim(pairs.rows), Dim(pairs.rows)
    cluster = Dim(Axis([f"cluster {name}" for name in problem.names], listed=True))
    d, own = Distances(distances, point, other), member_of(problem.clusters, point, cluster)
    # Each point's total distance to each cluster. One product is quicker than the formulas.
    sums = times(distances, own.value, sheet)
    with sheet.step("Mean distance to the point's own cluster", line=2):
        sheet.show(_clusters_shown, problem)
        a = cohesion(problem, d, own, sums, sheet)
    with sheet.step("Mean distance to the nearest other cluster", line=3):
        means = cluster_means(problem, d, own, sums, sheet)
        b = separation(problem, d, own, means, sheet)
    with sheet.step("Each point's silhouette", line=4):
        s = silhouettes(problem, a, b, sheet)
    with sheet.step("The mean silhouette", line=5):
        score = overall(s, own, sheet)
        sheet.show(_bars, problem, s.value)
    sheet.conclude(answer, problem, s.value, float(score))
    if not problem.by_class:
        score_if_labelled(problem.space, problem.clusters, sheet)


def cohesion(problem: Silhouette, d: Expr, own: Known, sums: Floats, sheet: Sheet) -> Quantity:
    point, other = d.dims
    together, itself = _alike(problem.clusters, d), _alike(np.arange(len(point)), d)
    sizes = np.bincount(problem.clusters)[problem.clusters]
    alone = Known("", sizes == 1, point)
    words = "That counts the point's zero distance to itself. Divide by the cluster's size less 1."
    return work(
        sheet,
        "a",
        mean(d, other, where=together - itself),
        value=sums[own.array] / (sizes - 1),
        ask="a, each point's mean distance to the rest of its own cluster",
        rule=math('a = {"sum of its distances to the rest of its cluster"}/{"cluster size" − 1}'),
        unless=[Unless(alone, np.nan, "# is alone in its cluster, so it has no $a$.")],
        mistakes=[Mistake("the point counted in its own mean", words, mean(d, other, together))],
        least=0,
        marks=1.5,
        few=problem.few,
    )


def cluster_means(problem: Silhouette, d: Expr, own: Known, sums: Floats, sheet: Sheet) -> Quantity:
    """With only two clusters this is b itself, so it is neither shown nor asked for."""
    (point, other), cluster, several = d.dims, own.dims[1], problem.k > 2
    inside = own.called("", other, cluster)
    return work(
        sheet,
        "d",
        mean(d, other, where=inside),
        dims=(point, cluster),
        value=sums / np.bincount(problem.clusters),
        key="mean distances",
        ask="each point's mean distance to each other cluster",
        rule=say("Add its distances to that cluster's points, and divide by their number."),
        unless=[Unless(own, np.nan, "# is in #.")],
        mistakes=[Mistake(*_NEAREST_POINT, least(d, other, where=inside))],
        least=0,
        marks=1.0 if several else 0.0,
        few=2 if several else 0,
    )


def separation(problem: Silhouette, d: Expr, own: Known, means: Quantity, sheet: Sheet) -> Quantity:
    other, cluster, outside = d.dims[1], own.dims[1], 1 - _alike(problem.clusters, d)
    to_all_others = mean(d, other, where=outside)
    mistakes = [Mistake(*_NEAREST_POINT, least(d, other, where=outside))]
    ask = "b, each point's mean distance to the nearest other cluster"
    work_b = partial(work, sheet, "b", ask=ask, least=0, marks=1.5)
    if problem.k == 2:
        rule, value = (
            math("b = #", "its mean distance to the other cluster"),
            means.value[~own.array],
        )
        return work_b(to_all_others, value=value, rule=rule, mistakes=mistakes, few=problem.few)
    words = "That is the mean over all the other clusters. Take each alone, and keep the smallest."
    mistakes.append(Mistake("all other clusters for b", words, to_all_others))
    words = "That takes the farthest other cluster. Take the nearest."
    mistakes.append(Mistake("farthest cluster for b", words, greatest(means, cluster)))
    rule = math("b = #", "the smallest of its mean distances to the other clusters")
    b = work_b(least(means, cluster, where=1 - own), rule=rule, mistakes=mistakes, few=1)
    sheet.show(_means_table, problem, means.value, b)
    return b


def _alike(labels: Ints, d: Expr) -> Expr:
    """1 for each pair of points with the same label."""
    return same(*(Known("", labels, dim) for dim in d.dims))


def silhouettes(problem: Silhouette, a: Quantity, b: Quantity, sheet: Sheet) -> Quantity:
    point = a.dims[0]
    coincide, alone = Known("", larger(a, b).value == 0, point), Known("", np.isnan(a.value), point)
    divisors = {"the smaller": smaller(a, b), "a + b": a + b, "b, though a is larger": b}
    swapped = "That is a − b. A well-placed point scores above 0, so it is b − a."
    s = work(
        sheet,
        "s",
        (b - a) / larger(a, b),
        ask="s, each point's silhouette",
        unless=[
            Unless(coincide, 0, "# has $a = b = 0$, so by convention $s = 0$."),
            Unless(alone, 0, "# is alone in its cluster, so by convention $s = 0$."),
        ],
        mistakes=[
            Mistake("a and b swapped", swapped, (a - b) / larger(a, b)),
            *(
                Mistake(
                    "not divided by the larger",
                    f"That divides by {what}. Divide by the larger of a and b.",
                    (b - a) / divisor,
                )
                for what, divisor in divisors.items()
            ),
        ],
        marks=2,
        few=problem.few,
    )
    sheet.record(_misplaced(problem, a.value, b.value, s.value))
    sheet.show(_scores_table, problem, a, b, s)
    return s


def overall(s: Quantity, own: Known, sheet: Sheet) -> Quantity:
    point, cluster = own.dims
    each = work(
        sheet,
        "s",
        mean(s, point, where=own),
        key="cluster means",
        ask="each cluster's mean silhouette",
        rule=say("Take the mean of $s$ over the cluster's points."),
        marks=0,
        few=0,
    )
    sheet.show(each.lines, len(cluster), rule=False)
    unweighted = (
        "That is the mean of the clusters' means. Take the mean over the points, so that a larger "
        "cluster weighs more."
    )
    return work(
        sheet,
        "silhouette",
        mean(s, point),
        answer="silhouette",
        ask="the mean silhouette of all the points",
        mistakes=[Mistake("clusters' means averaged", unweighted, mean(each, cluster))],
        marks=2,
    )


def _misplaced(problem: Silhouette, a: Floats, b: Floats, s: Floats) -> Points:
    rows = np.flatnonzero(s < 0).tolist()

    def why() -> Text:
        if not rows:
            return say("No point has $b < a$.")
        point, pair = problem.pairs.label(rows[0]), (b[rows[0]], a[rows[0]])
        return say("# has $b = #$, which is less than its $a = #$.", point, *pair)

    return Points(
        key="misplaced",
        value=rows,
        rows=problem.pairs.rows,
        marks=0,
        ask="the points whose silhouette is below 0",
        predict="Which points, if any, would fit better in another cluster?",
        rule=say("A silhouette is below 0 when $b < a$."),
        why=why,
    )


def _clusters_shown(view: View, problem: Silhouette) -> Iterator[Block]:
    if problem.by_class:
        yield say("No clusters are given, so the classes of the data are scored.")
    yield cluster_lines(view, problem.pairs.rows, problem.clusters, problem.names)
    yield from left_out(problem.k - view.rows, "cluster")
    if view.plots and (space := problem.space) and not space.data.categories:
        legends = [f"cluster {name}" for name in problem.names]
        yield plot(space, "The clusters", by_group(space, problem.clusters, legends))


def _point_and_cluster(problem: Silhouette) -> list[Field]:
    def cluster(row: int) -> Cell:
        return Cell(problem.names[problem.clusters[row]], tint=int(problem.clusters[row]))

    return [field("Point", problem.pairs.label), field("Cluster", cluster)]


def _means_table(view: View, problem: Silhouette, means: Floats, b: Quantity) -> Iterator[Block]:
    def column(n: int) -> Field:
        def cell(row: int) -> Cell:
            value, smallest = means[row, n], b.value[row]
            if np.isnan(value):
                return Cell("")
            return Cell(result(value, [smallest]), "pick" if equal(value, smallest) else "")

        return field(problem.names[n], cell, over="To cluster", tint=n)

    columns = map(column, range(min(problem.k, MOST_COLUMNS)))
    yield table(view, len(means), *_point_and_cluster(problem), *columns, *b.fields(reveals=True))
    yield from left_out(problem.k - MOST_COLUMNS, "cluster")


def _scores_table(
    view: View, problem: Silhouette, a: Quantity, b: Quantity, s: Quantity
) -> Iterator[Block]:
    fields = *_point_and_cluster(problem), *a.fields(), *b.fields(), *s.fields(reveals=True)
    extremes = int(s.value.argmin()), int(s.value.argmax())
    yield table(view, len(s.value), *fields, decisive=extremes, posed=True)


def _bars(view: View, problem: Silhouette, s: Floats) -> Iterator[Plot]:
    order = np.lexsort((-s, problem.clusters))[:: ceil(len(s) / MOST_BARS)]
    bars: list[Dots | Path] = []
    for place, row in enumerate(order.tolist(), 1):
        cluster, ends = int(problem.clusters[row]), np.array([[place, 0], [place, s[row]]])
        labels = [problem.pairs.rows.label(row)] if len(s) <= MOST_LABELS else []
        legend = f"cluster {problem.names[cluster]}"
        bars += [Path(ends, tint=cluster), Dots(ends[1:], labels, cluster, legend=legend)]
    yield Plot("Each point's silhouette, by cluster", ("point", "s"), bars, to_scale=False)


def answer(view: View, problem: Silhouette, s: Floats, score: float) -> Iterator[Text]:
    yield say("The mean silhouette is #, on a scale from −1 to 1.", result(score, [1]))
    misplaced = np.flatnonzero(s < 0).tolist()
    if misplaced:
        names = listed([problem.pairs.label(row) for row in misplaced])
        verb = "has $s < 0$: it is" if len(misplaced) == 1 else "have $s < 0$: they are"
        yield say(f"# {verb} nearer, on average, to another cluster.", names)


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, k = _SIZES[level]
    points = blobs(chance, count, features, k)
    order = sorted(range(count), key=lambda n: n % k)
    data = named([points[n] for n in order])
    clusters = [[name for name, n in zip(data, order) if n % k == group] for group in range(k)]
    sets = ["{" + ", ".join(names) + "}" for names in clusters]
    measured = " Use Manhattan distance." if features > 1 else ""
    return {
        "title": f"The silhouette of {k} clusters",
        "question": f"These {count} points are in the clusters {in_words(sets)}. "
        f"Find each point's silhouette, and the mean over all of them.{measured}",
        **({"metric": "manhattan"} if measured else {}),
        "data": data,
        "clusters": clusters,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(answer["silhouette"] > 0.2)


METHOD = Method(
    title="Silhouette",
    keys=(*PAIR_KEYS, CLUSTERS),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SPACE_SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: silhouette
data: A(1, 1), B(2, 1), C(2, 3), D(6, 5), E(7, 7)
clusters: [[A, B, C], [D, E]]   # the points in each cluster
""",
)
