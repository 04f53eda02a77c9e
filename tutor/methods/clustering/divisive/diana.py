"""DIANA: the widest cluster is split by growing a splinter group, a point at a time.

r(x) is a point's mean distance to the rest that remain, s(x) that to the splinter group, and
D(x) = r(x) − s(x). With similarities D(x) = s(x) − r(x).
"""

import numpy as np

from tutor.toolkit.hierarchy import as_set
from tutor.toolkit.pairs import BAND, Pairs
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.entries import Reason
from tutor.working.formula import chain, math, result
from tutor.working.prose import say
from tutor.working.sheet import Sheet
from tutor.working.ties import equal, largest

from . import splinter
from .splinter import Round
from .splitter import Score, Split, Splitter, pair_split

_RULE = say("Grow a splinter group until no other point would rather be in it.")
_STAY = say("No $D$ is above 0, so no more points move.")
_ALONE = say("Only one point remains, so no more can move.")


class Diana(Splitter):
    """`totals` has each point's sum of distances to the others of its cluster."""

    key = "diameters"

    def __init__(self, pairs: Pairs, table: Floats) -> None:
        super().__init__(pairs, table)
        self.noun = pairs.either("diameter", "least similarity")
        most = pairs.either("largest", "smallest")
        self.rule = say(f"A cluster's {self.noun} is the {most} entry between two of its points.")
        self.choice = say(f"Each time, the cluster with the {most} {self.noun} is split.")
        self.totals, self._summed = np.zeros(len(table)), np.full(len(table), np.inf)

    def score(self, rows: Ints, sheet: Sheet) -> Score:
        a, b = rows[list(self.farthest(rows)[0])]
        pairs, value = self.pairs, float(self.table[a, b])

        def why() -> Reason:
            name = math("#(#)", self.noun, as_set(pairs.rows, rows.tolist()))
            return chain(name, pairs.between_rows(a, b), result(value))

        return Score(value, why)

    def split(self, rows: Ints, sheet: Sheet) -> Split:
        if len(rows) == 2:
            return pair_split(_RULE)
        self._add_up(rows)
        gone, to_splinter = np.zeros(len(rows), dtype=bool), np.zeros(len(rows))
        for n in range(len(rows) - 1):
            key, skip = (f"round {n}", sheet.skips(n, len(self.table))) if n else ("", False)
            with sheet.step(key.title(), key, line=3 if n else 2, skip=skip, open_ended=n):
                moving = self._round(rows, gone, to_splinter, sheet)
            if moving is None:
                break
            gone = gone | (rows == moving)
            to_splinter = to_splinter + self.table[moving].take(rows)
        self.totals[rows] -= to_splinter
        self._summed[rows[gone]] = np.inf
        return Split(gone, _RULE, _STAY if moving is None else _ALONE)

    def _round(self, rows: Ints, gone: Bools, to_splinter: Floats, sheet: Sheet) -> int | None:
        """The point that moves to the splinter group, if any does."""
        rest, group, sums = rows[~gone], rows[gone], to_splinter[~gone]
        r = sheet.apply(mean_to_rest, self.totals[rest] - sums, len(rest))
        now = Round(self.pairs, self.table, rest, group, r, r, r)
        r = sheet.record(splinter.means(now, "r"))
        now = now._replace(r=r, gains=self.pairs.remoteness(r))
        if group.size:
            now = now._replace(s=sheet.apply(mean_to_splinter, sums, len(group)))
            now = now._replace(s=sheet.record(splinter.means(now, "s")))
            now = now._replace(gains=sheet.apply(gains, self.pairs, r, now.s, self.scale))
            now = now._replace(gains=sheet.record(splinter.gains(now)))
        tied = rest[sheet.apply(largest_gain, now.gains, self.scale)]
        if group.size and now.gains.max() <= 0:
            tied = tied[:0]
        moving = sheet.record(splinter.moves(now, tied))
        sheet.show(splinter.table, now, moving)
        if len(tied) > 1:
            sheet.announce(splinter.ties(now, tied))
        return moving[0] if moving else None

    def _add_up(self, rows: Ints) -> None:
        """Sum afresh for small clusters, and where taking away has cost a total its digits."""
        worn = np.abs(self.totals[rows]) < 1e-3 * self._summed[rows]
        stale = rows if len(rows) <= BAND else rows[worn]
        for start in range(0, len(stale), BAND):
            band = stale[start : start + BAND]
            entries = self.table[np.ix_(band, rows)]
            self.totals[band] = entries.sum(axis=1) - self.table[band, band]
        self._summed[stale] = np.abs(self.totals[stale])

    def rebuild(self, rows: Ints) -> None:
        self._summed[rows] = np.inf


def mean_to_rest(sums: Floats, remaining: int) -> Floats:
    return sums / (remaining - 1)


def mean_to_splinter(sums: Floats, size: int) -> Floats:
    return sums / size


def gains(pairs: Pairs, r: Floats, s: Floats, scale: float) -> Floats:
    return np.where(equal(r, s, scale), 0.0, pairs.remoteness(r - s))


def largest_gain(gains: Floats, scale: float) -> list[int]:
    return largest(gains, scale)
