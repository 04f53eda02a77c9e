"""Bisecting k-means: the cluster of largest SSE is split by k-means with k = 2."""

from collections.abc import Iterator

import numpy as np

from tutor.methods.clustering.kmeans.problem import KMeans
from tutor.methods.clustering.kmeans.solver import iterate
from tutor.methods.clustering.kmeans.tally import Tally
from tutor.problem.nodes import Lazy
from tutor.toolkit import distances as arithmetic
from tutor.toolkit.centres import centre_word
from tutor.toolkit.hierarchy import MOST_TIED, as_set
from tutor.toolkit.metrics import gaps
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis, Points, Reason
from tutor.working.formula import chain, math, mean_of, point, result, total
from tutor.working.linear import neat
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.ties import snap, tie
from tutor.working.view import View

from .splitter import Score, Split, Splitter, pair_split

_RULE = say("Run k-means with $k = 2$ on the cluster, from its two farthest points.")
_SETTLED = say("The two clusters of k-means make the split.")
_ALIKE = say("k-means cannot tell these points apart, so one is set aside.")
_FARTHEST = say("Start from the two points of the cluster that are farthest apart.")


class Bisecting(Splitter):
    noun, key = "SSE", "sse"
    rule = math('SSE = Σ‖x − M‖^2", where "M" is the cluster\'s mean"')
    choice = say("Each time, the cluster with the largest sum of squared errors (SSE) is split.")

    @property
    def space(self) -> Space:
        assert self.pairs.space is not None
        return self.pairs.space

    def score(self, rows: Ints, sheet: Sheet) -> Score:
        points = self.space.points[rows]
        errors = sheet.apply(squared_errors, points)

        def mean() -> Floats:
            return snap(points.mean(axis=0), np.abs(points).max(axis=0))

        def before() -> list[Reason]:
            name = math("M(#)", as_set(self.pairs.rows, rows.tolist()))
            return [chain(name, point([mean_of(values) for values in points.T]), result(mean()))]

        def why() -> Reason:
            first = arithmetic.squared_gaps(points[0], map(neat, mean()))
            first = math("[#]" if points.shape[1] > 1 else "#", first)
            return chain(math("SSE"), math("# + …", first), total(errors), result(errors.sum()))

        return Score(float(errors.sum()), why, before)

    def split(self, rows: Ints, sheet: Sheet) -> Split:
        if len(rows) == 2:
            return pair_split(_RULE)
        with sheet.step("Start from its two farthest points", line=1):
            tied = rows[self.farthest(rows, 2 if sheet.skipping else MOST_TIED),]
            starts = sorted(sheet.record(self._starts(rows, tied)))
            sheet.show(self._start, starts)
            sheet.announce(self._ties(tied))
        if self.table[starts[0], starts[1]]:
            tally = Tally(self.space.points[rows], 2)
            iterate(KMeans(self._within(rows), 2), tally, self.space.points[starts], sheet)
            if tally.counts.all():
                return Split(tally.clusters == 1, _RULE, _SETTLED)
        return Split(rows == starts[0], _RULE, _ALIKE, options=lambda: (rows == r for r in rows))

    def _within(self, rows: Ints) -> Space:
        space, places = self.space, range(len(rows))
        data, whole = space.data.take(rows), space.rows
        labels = Lazy(lambda n: whole.label(rows[n]), places) if whole.labels else ()
        axis = Axis(data.names, data.points, labels=labels)
        return space._replace(data=data, points=space.points[rows], rows=axis)

    def _apart(self, a: int, b: int) -> Reason:
        space, labels = self.space, map(self.pairs.rows.label, (a, b))
        return arithmetic.worked(space.metric, space.points[a], space.points[b], *labels)

    def _starts(self, rows: Ints, tied: Ints) -> Points:
        return Points(
            key="starts",
            value=tied[0].tolist(),
            rows=self.pairs.rows,
            marks=0.5,
            ask="the two points that k-means starts from",
            rule=_FARTHEST,
            why=lambda: say("No two are farther apart than #.", self._apart(*tied[0])),
            options=tied.tolist if len(tied) > 1 else None,
            possible=lambda given: len(given) == 2 and bool(np.isin(given, rows).all()),
        )

    def _start(self, view: View, starts: list[int]) -> Iterator[Block]:
        centroids = [
            chain(centre_word(n), self.space.labelled(row)) for n, row in enumerate(starts)
        ]
        yield say("k-means starts from its two farthest points: # and #.", *centroids)
        yield lines(self._apart(*starts))

    def _ties(self, tied: Ints) -> Iterator[Text]:
        # Pairs that differ only by a repeated point start k-means alike.
        starts = {frozenset(map(tuple, self.space.points[pair])): pair for pair in tied[::-1]}
        tied = np.array(sorted(starts.values(), key=list))
        if len(tied) > 1:
            both = Lazy(lambda n: as_set(self.pairs.rows, tied[n].tolist()), range(len(tied)))
            what = say("more than one pair is # apart", self.table[tied[0, 0], tied[0, 1]])
            yield tie(what, say("The first, #, is used", both[0]), both[1:])


def squared_errors(points: Floats) -> Floats:
    errors: Floats = (gaps(points, points.mean(axis=0)) ** 2).sum(axis=1)
    return errors
