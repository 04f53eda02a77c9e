"""What the elbow method writes on the sheet."""

from functools import partial

import numpy as np

from tutor.methods.clustering.kmeans import entries as kmeans
from tutor.methods.clustering.kmeans.problem import KMeans
from tutor.methods.clustering.kmeans.restarts import centroids_of
from tutor.methods.clustering.kmeans.solver import squared_errors
from tutor.toolkit.partition import all_placed
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.entries import Axis, Clusters, Label, Number, Numbers
from tutor.working.formula import Formula, chain, math, result, total
from tutor.working.prose import Text, say
from tutor.working.ties import at_most

from .curve import Curve


def _ks(count: int) -> Axis:
    return Axis([str(k) for k in range(1, count + 1)])


def clusters(space: Space, found: Ints, k: int) -> Clusters:
    def sse_of(assigned: Ints) -> float:
        at = centroids_of(space.points, assigned, k)
        return float(squared_errors(space.points, assigned, at).sum())

    return Clusters(
        key="clusters",
        value=found,
        rows=space.rows,
        k=k,
        marks=0.5 * (k > 1),
        ask=f"the clusters of lowest SSE for k = {k}",
        rule=say("Run k-means from several starts, and keep the clusters of lowest SSE."),
        why=lambda row: say("# is in cluster # of the best run.", space.label(row), found[row] + 1),
        allows=lambda given: all_placed(k, given) and at_most(sse_of(given), sse_of(found)),
        possible=partial(all_placed, k),
    )


def centroids(space: Space, assigned: Ints, at: Floats) -> Numbers:
    entry = kmeans.final_centroids(KMeans(space, len(at)), assigned, at)
    entry.key, entry.answer, entry.marks = "centroids", "", 0
    entry.ask = f"the centroids for k = {len(at)}"
    return entry


def sse(assigned: Ints, errors: Floats, k: int) -> Number:
    def why() -> Formula:
        parts = np.bincount(assigned, errors) if k > 1 else errors
        return chain(math("SSE"), total(parts), result(errors.sum()))

    return Number(
        key="sse",
        answer="sse[]",
        value=float(errors.sum()),
        least=0,
        ask=f"the lowest SSE for k = {k}",
        rule=math("SSE = Σ‖x − M‖^2"),
        why=why,
    )


def given_sse(values: Floats) -> Numbers:
    axes, ask = (_ks(len(values)),), "the SSE for each k"
    return Numbers(answer="sse", value=values, axes=axes, exact=True, marks=0, ask=ask)


def logarithms(curve: Curve) -> Numbers:
    return Numbers(
        key="logs",
        value=curve.heights,
        axes=(_ks(len(curve.heights)),),
        marks=0,
        ask="the logarithm of each SSE",
        rule=say("Take the natural logarithm of each SSE."),
        why=lambda at: chain(
            curve.at(at + 1), math("ln(#)", curve.sse[at]), result(curve.heights[at])
        ),
    )


def chord(curve: Curve, values: Floats) -> Numbers:
    first, last, count = curve.heights[0], curve.heights[-1], len(values)

    def why(at: int) -> Formula:
        stage = math("# − {(# − #)·#}/#", first, first, last, at, count - 1)
        return chain(math("chord(#)", at + 1), stage, result(values[at]))

    ends = curve.at(1), curve.at(1), curve.at(count)
    return Numbers(
        key="chord",
        value=values,
        axes=(_ks(count),),
        marks=0,
        ask="the height of the chord at each k",
        rule=math("chord(k) = # − {(# − #)·(k − 1)}/#", *ends, count - 1),
        why=why,
    )


def gaps(curve: Curve, chord: Floats, values: Floats) -> Numbers:
    def why(at: int) -> Formula:
        stage = math("# − #", chord[at], curve.heights[at])
        return chain(math("gap(#)", at + 1), stage, result(values[at]))

    return Numbers(
        key="gaps",
        value=values,
        axes=(_ks(len(values)),),
        asked=np.arange(len(values)) % (len(values) - 1) > 0,
        ask=f"how far each {curve.name} lies below the chord",
        rule=math("gap(k) = chord(k) − #", curve.at(math("k"))),
        why=why,
    )


def reason(curve: Curve, values: Floats, at: int) -> Text:
    if curve.perfect:
        return say("At $k = #$ the SSE is already 0, so that is the elbow.", curve.perfect)
    if values[at] <= 0:
        return say("No point lies below the chord, so the curve has no elbow.")
    return say("The largest gap is #, at $k = #$.", result(values[at], values), at + 1)


def elbow(curve: Curve, values: Floats, tied: list[int]) -> Label:
    return Label(
        answer="k",
        value=tied[0],
        among=_ks(len(curve.sse)),
        marks=3,
        ask="the k at the elbow",
        predict="Which k is at the elbow?",
        rule=say("The elbow is the $k$ whose # lies farthest below the chord.", curve.name),
        why=lambda: reason(curve, values, tied[0]),
        options=(lambda: tied) if tied[1:] else None,
    )
