"""The elbow is the k at which the curve of ln SSE lies farthest below its chord."""

from collections.abc import Iterator

import numpy as np

from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.opening import prepare
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Column, Table
from tutor.working.entries import Numbers
from tutor.working.formula import given
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.ties import below
from tutor.working.view import View

from .curve import Curve, choose_k, chord_and_gaps, curve_of, k_axis
from .lowest_sse import best_for_each_k, lowest_sse
from .problem import Elbow, Search

# A fall by this factor just after the elbow casts doubt on it.
STEEP = 4


def algorithm(problem: Elbow) -> list[str]:
    name = "ln SSE" if problem.log else "the SSE"
    return [
        "For each $k$, find the clusters of lowest SSE, by k-means from several starts.",
        f"Plot {name} against $k$, and draw the chord between its ends.",
        "The elbow is the $k$ that lies farthest below the chord.",
    ]


def solve(problem: Elbow, sheet: Sheet) -> None:
    if search := problem.search:
        search = search._replace(space=prepare(search.space, sheet))
        clusters, sse = searched_sse(search, sheet)
    else:
        sse = given_sse(problem.first, np.array(problem.sse), sheet)
    with sheet.step("The curve and its chord", line=2):
        curve = curve_of(problem, sse, sheet)
        chord, gap = chord_and_gaps(curve, sheet)
    with sheet.step("The elbow", line=3):
        at = choose_k(curve, chord, gap, sheet)
    sheet.conclude(answer, curve, at)
    if search:
        score_if_labelled(search.space, clusters[at], sheet)


def searched_sse(search: Search, sheet: Sheet) -> tuple[list[Ints], Floats]:
    """The clusters and the SSE, for each k."""
    results = []
    for k, found in enumerate(best_for_each_k(search, sheet), 1):
        with sheet.step(f"k = {k}", f"k {k}", line=1):
            results.append(lowest_sse(search, found, k, sheet))
    return [clusters for clusters, _ in results], np.array([sse for _, sse in results])


def given_sse(first: int, sse: Floats, sheet: Sheet) -> Floats:
    ks, ask = k_axis(range(first, first + len(sse))), "the SSE for each k"
    if first > 1:
        sheet.report("first_k", first)
    with sheet.step("Data"):
        sheet.record(Numbers(answer="sse", value=sse, axes=[ks], exact=True, marks=0, ask=ask))
        rows = [[k, given(value)] for k, value in enumerate(sse, first)]
        sheet.show(lambda _: [Table([Column("k"), Column("SSE")], rows)])
    return sse


def answer(view: View, curve: Curve, at: int) -> Iterator[Text]:
    k, sse, is_last = curve.ks[at], curve.sse, at == len(curve.sse) - 1
    if at == 0:
        yield say("The curve has no elbow, so it gives no reason to go past $k = #$.", k)
        return
    after = "" if is_last else say(", and by # at the next $k$", sse[at] - sse[at + 1])
    words = "The elbow is at $k = #$. The SSE falls by # on reaching it#."
    yield say(words, k, sse[at - 1] - sse[at], after)
    if not is_last and below(sse[at + 1] * STEEP, sse[at]):
        words = "One more cluster still cuts the SSE from # to #, so $k = #$ is worth a look too."
        yield say(words, sse[at], sse[at + 1], k + 1)
