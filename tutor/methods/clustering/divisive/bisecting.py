"""Bisecting k-means: the cluster of largest SSE is split by k-means with k = 2."""

from functools import partial

import numpy as np

from tutor.methods.clustering.kmeans.iterations import iterate
from tutor.methods.clustering.kmeans.problem import KMeans
from tutor.toolkit import distances
from tutor.toolkit.centres import centre_word, mean_worked, sse_mistakes
from tutor.toolkit.hierarchy import as_set, most_tied
from tutor.toolkit.metrics import gaps
from tutor.toolkit.pairs import Pairs, measure_pairs, prepare_pairs
from tutor.toolkit.partition import first_tied, some_rows
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import lines
from tutor.working.entries import Points
from tutor.working.expressions import Dim, Known, member_of, total
from tutor.working.formula import Formula, chain, joined, math, result
from tutor.working.linear import neat
from tutor.working.prose import say
from tutor.working.quantities import work
from tutor.working.sheet import Sheet
from tutor.working.ties import snap

from .splitting import PAIR_SPLIT, Split, SplitRule


class Bisecting(SplitRule):
    algorithm = (
        "Take the cluster with the largest SSE. Its two farthest points are the centroids.",
        "Assign each of its points to the nearer centroid.",
        "Move each centroid to the mean of its points. If a point moved, go to 2.",
    )
    loop, noun = 1, "SSE"
    scoring = math('SSE = Σ‖x − M‖^2", where "M" is the cluster\'s mean"')
    choice = say("Each time, the cluster with the largest sum of squared errors (SSE) is split.")
    how = say("Run k-means with $k = 2$ on the cluster, from its two farthest points.")

    def __init__(self, pairs: Pairs, sheet: Sheet) -> None:
        pairs = prepare_pairs(pairs, sheet)
        assert pairs.space is not None
        super().__init__(pairs, measure_pairs(pairs, sheet))
        self.space = pairs.space

    def score(self, clusters: list[Ints], sheet: Sheet) -> Floats:
        points = [self.space.points[rows] for rows in clusters]
        means = [snap(x.mean(axis=0), np.abs(x).max(axis=0)) for x in points]
        errors = [(gaps(x, m) ** 2).sum(axis=1) for x, m in zip(points, means)]
        if sheet.is_passive:
            return np.array([each.sum() for each in errors])
        axis, asked = self.score_fields(clusters)
        point, cluster = Dim(some_rows(self.space.rows, np.concatenate(clusters))), Dim(axis)
        sizes = Known("n", [len(rows) for rows in clusters], cluster)
        own = member_of(np.repeat(range(len(clusters)), sizes.array), point, cluster)
        squares = Known("", np.concatenate(errors), point)

        def mean(n: int) -> Formula:
            name = math("M(#)", as_set(self.space.rows, clusters[n].tolist()))
            return mean_worked(name, points[n], means[n], means)

        def why(n: int) -> Formula:
            first = distances.squared_gaps(points[n][0], map(neat, means[n]))
            first = math("[#] + …" if len(means[n]) > 1 else "# + …", first)
            return chain(math("SSE"), first, joined(" + ", errors[n]), result(errors[n].sum()))

        sheet.show(lambda _: [lines(*(line(n) for n in range(len(means)) for line in (mean, why)))])
        mistakes = partial(sse_mistakes, squares, sizes, own, "distances to the mean")
        sse = total(squares, point, where=own)
        return work(sheet, "SSE", sse, key="sse", why=why, mistakes=mistakes, few=0, **asked).array

    def split(self, rows: Ints, sheet: Sheet) -> Split:
        if len(rows) == 2:
            return PAIR_SPLIT
        with sheet.step("Start from its two farthest points", line=1):
            a, b = self._starts(rows, sheet)
        if self.table[a, b]:
            whole = self.space
            part = whole._replace(points=whole.points[rows], rows=some_rows(whole.rows, rows))
            leaves = iterate(KMeans(part, 2), whole.points[[a, b]], sheet)[0].clusters == 1
            if leaves.any() and not leaves.all():
                return Split(leaves, say("The two clusters of k-means make the split."))
        why = say("k-means cannot tell these points apart, so one is set aside.")
        return Split(rows == a, why, lambda: (rows == row for row in rows))

    def _starts(self, rows: Ints, sheet: Sheet) -> list[int]:
        space, tied = self.space, self.farthest(rows, most_tied(sheet))
        first = tied[0].tolist()

        def apart() -> Formula:
            return distances.worked(space.metric, *space.points[first], *map(space.label, first))

        entry = Points(
            key="starts",
            value=first,
            rows=space.rows,
            marks=0.5,
            ask="the two points that k-means starts from",
            rule=say("Start from the two points of the cluster that are farthest apart."),
            why=lambda: say("No two are farther apart than #.", apart()),
            options=tied.tolist if len(tied) > 1 else None,
            possible=lambda given: len(given) == 2 and bool(np.isin(given, rows).all()),
        )
        named = (chain(centre_word(n), space.labelled(row)) for n, row in enumerate(first))
        words = "k-means starts from its two farthest points: # and #."
        sheet.show(lambda _: [say(words, *named), lines(apart())])
        # Pairs that differ only by a repeated point start k-means alike.
        unlike = {frozenset(map(tuple, space.points[pair])): pair for pair in tied.tolist()[::-1]}
        options, name = sorted(unlike.values()), partial(as_set, space.rows)
        what, length = "more than one pair is # apart", self.table[tuple(first)]
        sheet.announce(first_tied(options, name, "The first, #, is used", what, length))
        return sorted(sheet.record(entry))
