"""DIANA: the widest cluster is split by growing a splinter group, a point at a time.

r(x) is a point's mean distance to the rest that remain, s(x) that to the splinter group, and
D(x) = r(x) − s(x). With similarities D(x) = s(x) − r(x).
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor.toolkit.bands import BAND
from tutor.toolkit.hierarchy import MOST_TIED, as_set
from tutor.toolkit.method import Slip
from tutor.toolkit.pairs import Pairs, as_array, open_pairs
from tutor.toolkit.partition import first_tied, some_rows
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, lines
from tutor.working.entries import Numbers, Points
from tutor.working.expressions import At, Dim, Known, difference
from tutor.working.formula import Formula, chain, math, result, total
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import equal, largest, smallest
from tutor.working.view import View

from .splitting import PAIR_SPLIT, Split, SplitRule

_REST = say("$r(x)$ is the mean of $x$'s entries with the other points that remain.")
_GROUP = say("$s(x)$ is the mean of $x$'s entries with the splinter group.")
# Each mean's key in an answer file, with its letter, what it runs over, its rule and its marks.
_MEANS = {
    "means": ("r", "the others", _REST, 1),
    "to rest": ("r", "the others that remain", _REST, 0.5),
    "to splinter": ("s", "the splinter group", _GROUP, 0.5),
}
# The entry for the first point to leave, and for each one after it.
_FIRST: dict[str, Any] = {
    "key": "splinter",
    "ask": "the point that starts the splinter group",
    "predict": "Which point starts the splinter group?",
    "rule": say("The point that is most remote from the others, on average, leaves first."),
}
_NEXT: dict[str, Any] = {
    "key": "moves",
    "ask": "the point that moves to the splinter group, or none",
    "predict": "Which point moves to the splinter group, if any?",
    "rule": say("The point with the largest $D$ moves, if that is above 0."),
}
_ITSELF = "That divides by all the points that remain. Leave the point itself out of the count."
_REVERSED = (
    "That is the difference the wrong way round. D is above 0 when a point is nearer to the "
    "splinter group than to the rest."
)
BEST_PLACED = Slip(
    "best-placed point moved",
    "That is what comes of moving the point that fits best where it is. Move the one that fits "
    "worst.",
    largest,
    smallest,
    when=lambda problem: problem.split == "diana",
)


class Diana(SplitRule):
    """`totals` has each point's sum of distances to the others of its cluster.

    After a split it is found by subtraction. `_summed` is its size when it was last added up.
    """

    algorithm = (
        "Find how far apart each pair of points is.",
        "Take the widest cluster. Its most remote point starts a splinter group.",
        "Move over the point that most prefers the splinter group, until none does.",
    )
    loop = 2
    how = say("Grow a splinter group until no other point would rather be in it.")

    def __init__(self, pairs: Pairs, sheet: Sheet) -> None:
        pairs, distances = open_pairs(pairs, sheet)
        super().__init__(pairs, as_array(distances, sheet))
        self.noun = pairs.either("diameter", "least similarity")
        self.most = most = pairs.either("largest", "smallest")
        self.scoring = say(
            f"A cluster's {self.noun} is the {most} entry between two of its points."
        )
        self.choice = say(f"Each time, the cluster with the {most} {self.noun} is split.")
        self.totals, self._summed = np.zeros(pairs.size), np.full(pairs.size, np.inf)

    def score(self, clusters: list[Ints], sheet: Sheet) -> Floats:
        ends = [tuple(self.farthest(rows)[0]) for rows in clusters]
        found = np.array([self.table[at] for at in ends])
        axis, asked = self.score_fields(clusters)

        def why(n: int) -> Formula:
            name = math("#(#)", self.noun, as_set(self.pairs.rows, clusters[n].tolist()))
            return chain(name, self.pairs.between_rows(*ends[n]), result(found[n], found))

        sheet.show(lambda _: [lines(*map(why, range(len(found))))])
        # It is copied from the matrix, where any rounding has been done.
        entry = Numbers(key="diameters", value=found, axes=[axis], exact=True, why=why, **asked)
        return sheet.record(entry)

    def split(self, rows: Ints, sheet: Sheet) -> Split:
        if len(rows) == 2:
            return PAIR_SPLIT
        self._add_up(rows)
        gone, to_group = np.zeros(len(rows), dtype=bool), np.zeros(len(rows))
        why = "Only one point remains, so no more can move."
        for n in range(len(rows) - 1):
            # Round 0 starts the splinter group, and has no heading of its own.
            key = f"round {n}" if n else ""
            skip = n > 0 and sheet.skips(n, len(self.table))
            with sheet.step(key.title(), key, line=3 if n else 2, skip=skip, open_ended=n):
                rest, group = rows[~gone], rows[gone]
                gains, columns = self._gains(rest, group, to_group[~gone], sheet)
                moving = self._move(rest, group, gains, columns, sheet)
            if not moving:
                why = "No $D$ is above 0, so no more points move."
                break
            gone |= rows == moving[0]
            to_group += self.table[moving[0]].take(rows)
        self.totals[rows] -= to_group
        self.rebuild(rows[gone])
        return Split(gone, say(why))

    def _gains(
        self, rest: Ints, group: Ints, to_group: Floats, sheet: Sheet
    ) -> tuple[Floats, list[Quantity]]:
        """How much each of the `rest` wants to leave for the `group`, and the table's columns."""
        pairs, to_rest = self.pairs, self.totals[rest] - to_group
        if sheet.is_passive:
            # A large cluster takes thousands of rounds that nobody sees.
            far, near = to_rest / (len(rest) - 1), to_group / max(len(group), 1)
            return pairs.remoteness(np.where(equal(far, near, self.scale), 0.0, far - near)), []
        x = Dim(some_rows(pairs.rows, rest)._replace(secret=len(rest) < pairs.size))
        if not group.size:
            r = self._mean("means", Known("Σd", to_rest, x), rest, rest, sheet)
            return pairs.remoteness(r.array), [r]
        r = self._mean("to rest", Known("Σd", to_rest, x), rest, rest, sheet)
        s = self._mean("to splinter", Known("Σd", to_group, x), rest, group, sheet)
        a, b = (s, r) if pairs.similarity else (r, s)
        d = work(
            sheet,
            "D(x)",
            difference(a, b, self.scale),
            name="D(#)",
            key="differences",
            ask="each point's difference D",
            mistakes=lambda: [Mistake("difference reversed", _REVERSED, b - a)],
            generic=False,
            marks=0.5,
            few=0,
        )
        return d.array, [r, s, d]

    def _mean(self, key: str, sums: Known, rest: Ints, others: Ints, sheet: Sheet) -> Quantity:
        """From each of the `rest` to the `others`, itself apart. The `sums` are at hand."""
        letter, whom, rule, marks = _MEANS[key]
        count = len(others) - 1 if letter == "r" else len(others)

        def terms(at: At) -> Formula:
            row = rest[at[sums.dims[0]]]
            return total(self.table[row, others[others != row]])

        def mistakes() -> Iterator[Mistake]:
            if letter == "r":
                yield Mistake("point counted in its own mean", _ITSELF, sums / len(others))
            words = "That is the sum. Divide it by the number of points that it runs over."
            yield Mistake("sum not divided", words, sums)

        sums.shown = terms
        return work(
            sheet,
            f"{letter}(x)",
            sums / count,
            name=f"{letter}(#)",
            key=key,
            ask=f"each point's mean {self.pairs.noun} to {whom}",
            rule=rule,
            mistakes=mistakes,
            generic=False,
            shared=True,
            stages=None if count > 1 else [],
            least=self.pairs.least,
            marks=marks,
            few=0,
        )

    def _move(
        self, rest: Ints, group: Ints, gains: Floats, columns: list[Quantity], sheet: Sheet
    ) -> list[int]:
        """The point that moves, if any does."""
        started, label = bool(group.size), self.pairs.label
        values = gains if started else self.pairs.remoteness(gains)
        places = sheet.apply(largest, gains, self.scale)
        tied = rest[:0] if started and gains.max() <= 0 else rest[places]

        def why() -> Text:
            if not tied.size:
                return say("The largest $D$ is #, which is not above 0.", gains.max())
            best = label(tied[0]), result(values[places[0]], values)
            if started:
                return say("# has the largest $D$, #. That is above 0, so it moves.", *best)
            return say(f"# has the {self.most} mean, #, so it starts the splinter group.", *best)

        def possible(given: list[int]) -> bool:
            return (started and not given) or (len(given) == 1 and given[0] in rest)

        entry = Points(
            value=tied[:1].tolist(),
            rows=self.pairs.rows,
            why=why,
            options=tied[:MOST_TIED, None].tolist if len(tied) > 1 else None,
            possible=possible,
            **(_NEXT if started else _FIRST),
        )
        moving = sheet.record(entry)
        sheet.show(self._round_shown, group, columns, places[: len(moving)])
        sheet.show(lambda _: [why()] if moving else [])
        what = f"{len(tied):,} points have the same {'$D$' if started else 'mean'}, #"
        sheet.announce(first_tied(tied, label, "The earliest, #, moves", what, values[places[0]]))
        return moving

    def _round_shown(
        self, view: View, group: Ints, columns: list[Quantity], chosen: list[int]
    ) -> Iterator[Block]:
        *others, last = columns
        noun, values, shown = self.pairs.noun, last.array, view.sample(len(last.array), chosen)
        if not group.size:
            yield say(f"Find each point's mean {noun} to the others of the cluster, $r(x)$.")
            yield view.worked(last.entry, shown, rule=False)
        else:
            words = "The splinter group is #."
            if len(group) == 1:
                words += f" For each point that remains, $r(x)$ is its mean {noun} to the rest, "
                words += "$s(x)$ that to the splinter group, and #."
            yield say(words, as_set(self.pairs.rows, group.tolist()), last.entry.rule)
            worked = shown if view.full else chosen or shown[:1]
            yield lines(*(each.why(n) for n in worked for each in columns))

        def cell(n: int) -> Cell:
            rivals = values if n in chosen else values[chosen]
            return Cell(result(values[n], rivals), "pick" if n in chosen else "")

        fields = [field(math("x"), last.dims[0].axis.label), *(q.fields()[0] for q in others)]
        fields += [field(math(last.symbol), cell)]
        yield table(view, len(values), *fields, decisive=chosen, posed=True)

    def _add_up(self, rows: Ints) -> None:
        """Add up afresh for a small cluster, and where subtraction has left few true digits."""
        inexact = np.abs(self.totals[rows]) < 1e-3 * self._summed[rows]
        stale = rows if len(rows) <= BAND else rows[inexact]
        for start in range(0, len(stale), BAND):
            band = stale[start : start + BAND]
            self.totals[band] = self.table[np.ix_(band, rows)].sum(axis=1) - self.table[band, band]
        self._summed[stale] = np.abs(self.totals[stale])

    def rebuild(self, rows: Ints) -> None:
        self._summed[rows] = np.inf
