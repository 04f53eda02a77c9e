"""DIANA's splinter tables: what a round writes on the sheet, and how it is shown."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit.distances import averaged
from tutor.toolkit.hierarchy import MOST_TIED, as_set
from tutor.toolkit.pairs import Pairs
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.entries import Axis, Numbers, Points, Reason
from tutor.working.formula import Formula, chain, math, result
from tutor.working.prose import Text, say
from tutor.working.ties import tie
from tutor.working.view import View

_MEANS = {
    "r": say("$r(x)$ is the mean of $x$'s entries with the other points that remain."),
    "s": say("$s(x)$ is the mean of $x$'s entries with the splinter group."),
}
_GAIN = {False: math("D(x) = r(x) − s(x)"), True: math("D(x) = s(x) − r(x)")}
_FIRST = say("The point that is most remote from the others, on average, leaves first.")
_NEXT = say("The point with the largest $D$ moves, if that is above 0.")


class Round(NamedTuple):
    """For each of the `rest`: r(x), s(x) and D(x). Before there is a `group`, only r(x) counts."""

    pairs: Pairs
    table: Floats
    rest: Ints
    group: Ints
    r: Floats
    s: Floats
    gains: Floats

    @property
    def axis(self) -> Axis:
        rows, rest, places = self.pairs.rows, self.rest, range(len(self.rest))
        return Axis(
            Lazy(lambda n: rows.names[rest[n]], places),
            None if rows.points is None else rows.points[rest],
            secret=len(rest) < self.pairs.size,
            labels=Lazy(lambda n: rows.label(rest[n]), places) if rows.labels else (),
        )


def _mean(now: Round, letter: str, n: int) -> Formula:
    row = now.rest[n]
    others, values = (np.delete(now.rest, n), now.r) if letter == "r" else (now.group, now.s)
    return averaged(math(letter + "(#)", now.pairs.label(row)), now.table[row, others], values[n])


def means(now: Round, letter: str) -> Numbers:
    whom = "the others that remain" if letter == "r" else "the splinter group"
    return Numbers(
        key={"r": "to rest", "s": "to splinter"}[letter] if now.group.size else "means",
        value=now.r if letter == "r" else now.s,
        axes=(now.axis,),
        marks=0.5 if now.group.size else 1,
        least=-np.inf if now.pairs.similarity else 0,
        ask=f"each point's mean {now.pairs.noun} to {whom if now.group.size else 'the others'}",
        rule=_MEANS[letter],
        why=lambda n: _mean(now, letter, n),
    )


def gains(now: Round) -> Numbers:
    def why(n: int) -> Formula:
        terms = (now.s[n], now.r[n]) if now.pairs.similarity else (now.r[n], now.s[n])
        name = math("D(#)", now.pairs.label(now.rest[n]))
        return chain(name, math("# − #", *terms), result(now.gains[n]))

    return Numbers(
        key="differences",
        value=now.gains,
        axes=(now.axis,),
        marks=0.5,
        ask="each point's difference D",
        rule=_GAIN[now.pairs.similarity],
        why=why,
    )


def moves(now: Round, tied: Ints) -> Points:
    started = bool(now.group.size)
    ask = "moves to the splinter group" if started else "starts the splinter group"
    return Points(
        key="moves" if started else "splinter",
        value=tied[:1].tolist(),
        rows=now.pairs.rows,
        ask=f"the point that {ask}" + (", or none" if started else ""),
        predict=f"Which point {ask}" + (", if any?" if started else "?"),
        rule=_NEXT if started else _FIRST,
        why=lambda: _decision(now, tied[:1].tolist()),
        options=tied[:MOST_TIED, None].tolist if len(tied) > 1 else None,
        possible=lambda given: len(given) in (1, 1 - started) and {*given} <= {*now.rest.tolist()},
    )


def _decision(now: Round, moving: list[int]) -> Reason:
    if not moving:
        return say("The largest $D$ is #, which is not above 0.", now.gains.max())
    n, label = int(now.rest.searchsorted(moving[0])), now.pairs.label(moving[0])
    if not now.group.size:
        words = f"# has the {now.pairs.either('largest', 'smallest')} mean, #"
        return say(words + ", so it starts the splinter group.", label, result(now.r[n], now.r))
    figure = result(now.gains[n], now.gains)
    return say("# has the largest $D$, #. That is above 0, so it moves.", label, figure)


def table(view: View, now: Round, moving: list[int]) -> Iterator[Block]:
    pairs, chosen = now.pairs, now.rest.searchsorted(moving).tolist()
    shown = view.sample(len(now.rest), chosen)
    if now.group.size:
        yield from _introduction(view, now, shown if view.full else chosen or shown[:1])
        columns = [Column(math(name)) for name in ("r(x)", "s(x)", "D(x)")]
        figures = [now.r, now.s, now.gains]
    else:
        yield say(f"Find each point's mean {pairs.noun} to the others of the cluster, $r(x)$.")
        yield view.worked("means", shown, rule=False)
        columns, figures = [Column(math("r(x)"))], [now.r]
    rows = [
        [
            pairs.label(now.rest[n]),
            *(column[n] for column in figures[:-1]),
            Cell(result(figures[-1][n], figures[-1][chosen]), "pick" if n in chosen else ""),
        ]
        for n in shown
    ]
    yield Table(
        [Column(math("x")), *columns],
        rows,
        left_out=len(now.rest) - len(shown),
        posed=True,
    )
    if moving:
        yield say("#", _decision(now, moving))


def _introduction(view: View, now: Round, worked: list[int]) -> Iterator[Block]:
    pairs = now.pairs
    group = say("The splinter group is #.", as_set(pairs.rows, now.group.tolist()))
    if len(now.group) == 1:
        words = f"# For each point that remains, $r(x)$ is its mean {pairs.noun} to the rest, "
        group = say(
            words + "$s(x)$ that to the splinter group, and #.", group, _GAIN[pairs.similarity]
        )
    yield group
    entries = [view.latest[key] for key in ("to rest", "to splinter", "differences")]
    yield lines(*(entry.why(n) for n in worked for entry in entries if entry.why))


def ties(now: Round, tied: Ints) -> Iterator[Text]:
    names = Lazy(lambda n: now.pairs.label(tied[n]), range(len(tied)))
    noun, values = ("$D$", now.gains) if now.group.size else ("mean", now.r)
    what = say(
        f"{len(tied):,} points have the same {noun}, #", values[now.rest.searchsorted(tied[0])]
    )
    yield tie(what, say("The earliest, #, moves", names[0]), names[1:])
