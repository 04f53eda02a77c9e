"""The working of the elbow method, as it is shown."""

from collections.abc import Iterator

import numpy as np

from tutor.methods.clustering.kmeans.restarts import MANY_POINTS
from tutor.toolkit.partition import braced
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.entries import members
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, chain, given, math, result, total
from tutor.working.linear import neat
from tutor.working.prose import Text, counted, say
from tutor.working.ties import below, tie, unrounded
from tutor.working.view import View

from .curve import Curve
from .entries import reason
from .problem import Elbow

# A fall by this factor just after the elbow casts doubt on it.
STEEP = 4


def given_sse(view: View, sse: Floats) -> Iterator[Block]:
    yield Table([Column("k"), Column("SSE")], [[k, given(v)] for k, v in enumerate(sse, 1)])


def fit(
    view: View, problem: Elbow, space: Space, clusters: Ints, centroids: Floats, errors: Floats
) -> Iterator[Block]:
    k = len(centroids)
    groups = [(n, inside) for n, inside in enumerate(members(clusters, k)) if inside]
    if k == 1:
        yield say(
            "The SSE adds each point's squared distance to its cluster's centroid $M$. For each "
            "$k$ the clusters are the best of # of k-means from k-means++ starts (`seed: #`).",
            counted(problem.starts, "run"),
            str(problem.seed),
        )
    if k == 1 and len(clusters) > MANY_POINTS:
        words = "With so many points, each run starts on a sample, and only the best is finished."
        yield say(words, role="note")
    wide = space.points.shape[1] > 3
    rows = [
        [braced(space.rows, inside, n), *([] if wide else [centroids[n]]), errors[inside].sum()]
        for n, inside in groups[: view.rows]
    ]
    if view.fits(len(clusters)) and (k <= 2 or view.full):
        for n, inside in groups if view.full else groups[:1]:
            mean = view.worked("centroids", [(n, 0)], rule=False).rows[0]
            yield lines(*mean, _squares(space, inside, centroids[n], errors, n))
    heads = ["Cluster", *([] if wide else ["Centroid"]), "Squared error"]
    if k > 1:
        yield Table([Column(head) for head in heads], rows, left_out=len(groups) - len(rows))
    if k > 1 or not view.fits(len(clusters)):
        yield view.worked("sse", [()], rule=False)
    else:
        yield lines(chain(math("SSE"), result(view.latest["sse"].value)))


def _squares(space: Space, inside: list[int], centroid: Floats, errors: Floats, n: int) -> Formula:
    square = "(# − #)^2" if len(centroid) == 1 else "‖# − #‖^2"
    terms = [math(square, space.points[row], neat(centroid)) for row in inside]
    name = math("Σ‖x − #‖^2", f"M{n + 1}")
    return chain(name, total(terms), total(errors[inside]), result(errors[inside].sum()))


def _plot(name: str, heights: Floats, chord: bool) -> Plot:
    points = np.column_stack([np.arange(1, len(heights) + 1), heights])
    layers = [Path(points[[0, -1]], "dashed", legend="chord")] * chord
    caption = f"{name if name.startswith('ln') else 'The ' + name} against k"
    drawn: list[Dots | Path] = [*layers, Path(points), Dots(points, tint=0)]
    return Plot(caption, ("k", name), drawn, to_scale=False, essential=True)


def chord(view: View, curve: Curve) -> Iterator[Block]:
    yield _plot("SSE", curve.sse, chord=not curve.log)
    if curve.log:
        yield say(
            "The first falls are so large that they hide the later ones. The logarithm shows each "
            "fall as a share of what was left. `chord: plain` uses the SSE itself."
        )
        yield view.worked("logs", range(len(curve.heights)), few=1, rule=False)
        yield _plot(curve.name, curve.heights, chord=True)
    if len(curve.heights) < len(curve.sse):
        words = "An SSE of 0 has no logarithm, so the curve ends at $k = #$."
        yield say(words, len(curve.heights), role="note")
    yield say("The chord joins the ends of the curve. The gap is how far the curve lies below it.")
    inner = range(1, len(curve.heights) - 1)
    yield view.worked("chord", inner, few=1)
    yield view.worked("gaps", inner, few=1)


def elbow(view: View, curve: Curve, chord: Floats, gaps: Floats, k: int) -> Iterator[Block]:
    sse = curve.sse

    def row(at: int) -> list[object]:
        gap = Cell(result(gaps[at], gaps[k - 1 : k]), "pick" if at == k - 1 > 0 else "")
        fall = sse[at - 1] - sse[at] if at else ""
        return [at + 1, sse[at], fall, *[curve.heights[at]] * curve.log, chord[at], gap]

    heads = ["k", "SSE", "Fall", *[curve.name] * curve.log, "Chord"]
    columns = [*map(Column, heads), Column("Gap", reveals=True)]
    yield Table(columns, [row(at) for at in range(len(gaps))], posed=True)
    yield reason(curve, gaps, k - 1)
    if (rises := np.flatnonzero(below(sse[:-1], sse[1:]))).size:
        words = "The SSE rises at $k = #$, so the best clusters for that $k$ were missed."
        yield say(words, rises[0] + 2, role="note")
    yield say("The chord, and so its choice, depends on the largest $k$ tried.", role="note")


def _doubt(sse: Floats, k: int) -> Iterator[Text]:
    if 1 < k < len(sse) and below(sse[k] * STEEP, sse[k - 1]):
        words = "One more cluster still cuts the SSE from # to #, so $k = #$ is worth a look too."
        yield say(words, sse[k - 1], sse[k], k + 1)


def ties(gaps: Floats, tied: list[int]) -> Iterator[Text]:
    if len(tied) > 1:
        first, *others = (math("k = #", at + 1) for at in tied)
        what = say("# values of $k$ have the gap #", len(tied), unrounded(gaps[tied[0]]))
        yield tie(what, say("The smallest, #, is taken", first), others)


def answer(view: View, sse: Floats, k: int) -> Iterator[Text]:
    if k == 1:
        yield say("The curve has no elbow, so it gives no reason to go past $k = 1$.")
        return
    after = say(", and by # at the next $k$", sse[k - 1] - sse[k]) if k < len(sse) else ""
    words = "The elbow is at $k = #$. The SSE falls by # on reaching it#."
    yield say(words, k, sse[k - 2] - sse[k - 1], after)
    yield from _doubt(sse, k)
