"""The curve of the SSE against k, its chord, and the k that lies farthest below that."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from tutor.toolkit.partition import first_tied
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Label
from tutor.working.expressions import Dim, Known, difference, ln
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import math, result
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below, largest, unrounded
from tutor.working.view import View

from .problem import FEWEST_K, Elbow


class Curve(NamedTuple):
    """For each of the `ks`, the `heights` of the curve: the SSEs, or with `log` their logarithms.

    An SSE of 0 has no logarithm, so the heights stop before it. Where few clusters reach it, as
    repeated points allow, that k is a `perfect` fit.
    """

    ks: range
    sse: Floats
    heights: Known
    log: bool
    perfect: int

    @property
    def name(self) -> str:
        return "ln SSE" if self.log else "SSE"

    @property
    def scale(self) -> float:
        return float(np.abs(self.heights.array).max())


def curve_of(problem: Elbow, sse: Floats, sheet: Sheet) -> Curve:
    positive = np.array([*takewhile(lambda value: value > 0, sse)])
    ks = range(problem.first, problem.first + len(sse))
    perfect = _perfect_fit(problem, ks[0] + len(positive), ks[-1]) if problem.log else 0
    if perfect or not problem.log or len(positive) < FEWEST_K:
        return Curve(ks, sse, Known("SSE(k)", sse, Dim(k_axis(ks))), False, perfect)
    logs = work(
        sheet,
        "ln SSE(k)",
        ln(Known("SSE(k)", positive, Dim(k_axis(ks[: len(positive)])))),
        name="ln SSE(#)",
        key="logs",
        ask="the logarithm of each SSE",
        rule=say("Take the natural logarithm of each SSE."),
        marks=0,
        few=0,
    )
    return Curve(ks, sse, logs, True, 0)


def _perfect_fit(problem: Elbow, k: int, k_max: int) -> int:
    """The first `k` whose SSE is 0, unless so many clusters would fit any points. Otherwise 0."""
    most = min(len(problem.space.points) // 2, k_max) if problem.space else k_max - 1
    return k if problem.first < k <= most else 0


def chord_and_gaps(curve: Curve, sheet: Sheet) -> tuple[Quantity, Quantity]:
    heights, (k,) = curve.heights, curve.heights.dims
    first, last = (Known(f"{curve.name}({curve.ks[n]})", heights.array[n]) for n in (0, len(k) - 1))
    steps = Known(f"(k − {curve.ks[0]})", np.arange(len(k)), k)
    chord = work(
        sheet,
        "chord(k)",
        first - (first - last) * steps / (len(k) - 1),
        name="chord(#)",
        key="chord",
        ask="the height of the chord at each k",
        stages=[0],
        generic=False,
        marks=0,
        few=0,
    )
    gap = work(
        sheet,
        "gap(k)",
        difference(chord, heights, curve.scale),
        name="gap(#)",
        key="gaps",
        ask=f"how far each {curve.name} lies below the chord",
        asked=(steps.array > 0) & (steps.array < len(k) - 1),  # at the ends it is 0
        few=0,
    )
    sheet.show(_curve_shown, curve, chord, gap)
    return chord, gap


def choose_k(curve: Curve, chord: Quantity, gap: Quantity, sheet: Sheet) -> int:
    """Its position on the curve."""
    tied = sheet.apply(elbows, gap.array, curve)
    entry = Label(
        answer="k",
        value=tied[0],
        among=k_axis(curve.ks),
        marks=3,
        ask="the k at the elbow",
        predict="Which k is at the elbow?",
        rule=say("The elbow is the $k$ whose # lies farthest below the chord.", curve.name),
        why=lambda: _reason(curve, gap.array, tied[0]),
        options=tied.copy if tied[1:] else None,
    )
    at = sheet.record(entry)
    sheet.show(_gaps_shown, curve, chord.array, gap.array, at)
    if len(tied) > 1:
        what, taken = f"{len(tied)} values of $k$ have the gap #", "The smallest, #, is taken"
        shared = unrounded(gap.array[tied[0]])
        sheet.announce(first_tied(tied, lambda n: math("k = #", curve.ks[n]), taken, what, shared))
    return at


def elbows(gaps: Floats, curve: Curve) -> list[int]:
    """Positions on the curve. If nothing lies below the chord, no split is called for."""
    if curve.perfect:
        return [curve.ks.index(curve.perfect)]
    return largest(gaps, curve.scale) if gaps.max() > 0 else [0]


def k_axis(ks: range) -> Axis:
    return Axis(list(map(str, ks)))


def _reason(curve: Curve, gaps: Floats, at: int) -> Text:
    if curve.perfect:
        return say("At $k = #$ the SSE is already 0, so that is the elbow.", curve.perfect)
    if gaps[at] <= 0:
        return say("No point lies below the chord, so the curve has no elbow.")
    return say("The largest gap is #, at $k = #$.", result(gaps[at], gaps), curve.ks[at])


def _curve_shown(view: View, curve: Curve, chord: Quantity, gap: Quantity) -> Iterator[Block]:
    yield _plot("SSE", "The SSE against k", curve.ks, curve.sse, chord=not curve.log)
    if isinstance(curve.heights, Quantity):
        yield say(
            "The first falls are so large that they hide the later ones. The logarithm shows each "
            "fall as a share of what was left.<< `chord: plain` uses the SSE itself.>>"
        )
        yield from curve.heights.lines(view, 1, rule=False)
        yield _plot("ln SSE", "ln SSE against k", curve.ks, curve.heights.array, chord=True)
    if (end := len(gap.array)) < len(curve.sse):
        words = "An SSE of 0 has no logarithm, so the curve ends at $k = #$."
        yield say(words, curve.ks[end - 1], role="note")
    yield say("The chord joins the ends of the curve. The gap is how far the curve lies below it.")
    yield from (view.worked(each.entry, range(1, end - 1), few=1) for each in (chord, gap))


def _plot(name: str, caption: str, ks: range, heights: Floats, chord: bool) -> Plot:
    points = np.column_stack([ks[: len(heights)], heights])
    chords = [Path(points[[0, -1]], "dashed", legend="chord")] if chord else []
    layers: list[Dots | Path] = [*chords, Path(points), Dots(points, tint=0)]
    return Plot(caption, ("k", name), layers, to_scale=False, essential=True)


def _gaps_shown(view: View, curve: Curve, chord: Floats, gaps: Floats, at: int) -> Iterator[Block]:
    sse = curve.sse

    def gap(n: int) -> Cell:
        if n == at:
            return Cell(result(gaps[n], gaps), "pick" if at else "")
        return Cell(result(gaps[n], [gaps[at]]))

    yield table(
        view,
        len(gaps),
        field("k", curve.ks),
        field("SSE", sse),
        field("Fall", lambda n: sse[n - 1] - sse[n] if n else ""),
        *([field(curve.name, curve.heights.array)] if curve.log else []),
        field("Chord", chord),
        field("Gap", gap, reveals=True),
        shown=range(len(gaps)),
        posed=True,
    )
    yield _reason(curve, gaps, at)
    if (rises := np.flatnonzero(below(sse[:-1], sse[1:]))).size:
        words = "The SSE rises at $k = #$, so the best clusters for that $k$ were missed."
        yield say(words, curve.ks[rises[0] + 1], role="note")
    yield say("The chord, and so its choice, depends on the largest $k$ tried.", role="note")
