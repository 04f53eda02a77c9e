"""What both soft clusterings write on the sheet."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit.partition import all_placed
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats
from tutor.working.entries import YES_NO, Axis, Clusters, Label, Number, Numbers, Reason
from tutor.working.formula import MOST_TERMS, Formula, chain, math, result, total
from tutor.working.prose import say
from tutor.working.ties import earliest

from .keys import Stop

# What is 0 to four decimals.
FAINT = 5e-5


def matters(terms: Floats) -> Bools:
    """Which terms of a sum are worth writing. A true 0 is, as it costs the reader nothing."""
    sizes = np.abs(terms)
    worth: Bools = (sizes >= FAINT * min(sizes.max(), 1)) | (sizes == 0)
    return worth


def cluster_axis(k: int) -> Axis:
    return Axis([f"cluster {n}" for n in range(1, k + 1)], listed=True, unordered=True)


def weighted_mean(
    name: Formula,
    weights: Floats,
    values: Floats,
    bottom: float,
    mean: float,
    term: Callable[[int], Any] | None = None,
) -> Formula:
    """M1 = (0.64·1 + 0.49·2)/1.13 = 1.62/1.13 = 1.43. `term` writes a row's value at length."""
    # One more term than is written, so that the middle of a long sum is left out.
    worth = np.flatnonzero(matters(weights) | (matters(weights * values) & (values != 0)))
    rows = np.append(worth[:-1][:MOST_TERMS], worth[-1:]).tolist()
    top = total([math("#·#", weights[row], term(row) if term else values[row]) for row in rows])
    stages = math("#/#", top, bottom), math("#/#", weights @ values, bottom)
    return chain(name, *stages, result(mean))


def memberships(
    space: Space, shares: Floats, rule: Reason, why: Callable[[int, int], Reason]
) -> Numbers:
    return Numbers(
        key="memberships",
        value=shares,
        # The start has numbered the clusters, and two columns swapped is a known mistake.
        axes=(space.rows, cluster_axis(shares.shape[1])._replace(unordered=False)),
        least=0,
        marks=2,
        ask="each point's membership of each cluster",
        rule=rule,
        why=why,
        possible=lambda given: bool(given.any(axis=1).all()),
    )


def change(old: Floats, new: Floats, value: float, stop: Stop) -> Number:
    def why() -> Formula:
        at = np.unravel_index(np.abs(new - old).argmax(), old.shape)
        gap = math("|# − #|", new[at], old[at])
        return chain(math('"largest change"'), gap, result(value, [stop.small]))

    return Number(
        key="change",
        value=value,
        least=0,
        marks=0 if stop.tolerance is None else 0.5,
        ask="the largest change in any membership",
        rule=say("Compare each membership with its last value, and take the largest difference."),
        why=why,
    )


def iterations(count: int) -> Number:
    ask = "the number of iterations"
    return Number(answer="iterations", value=count, exact=True, least=0, marks=0, ask=ask)


def converged(settled: bool) -> Label:
    ask = "whether the memberships have settled"
    return Label(answer="converged", value=int(settled), among=YES_NO, marks=0, ask=ask)


def final_memberships(space: Space, shares: Floats, asked_before: bool) -> Numbers:
    def why(row: int, n: int) -> Reason:
        words = "The last iteration gives # the membership # of cluster #."
        return say(words, space.label(row), shares[row, n], n + 1)

    entry = memberships(space, shares, say("They are those of the last iteration."), why)
    entry.key, entry.answer, entry.marks = "", "memberships", float(not asked_before)
    entry.ask, entry.axes = "the final memberships", (space.rows, cluster_axis(shares.shape[1]))
    return entry


def clusters(space: Space, shares: Floats, tied: Bools) -> Clusters:
    choice, k = earliest(tied), shares.shape[1]

    def why(row: int) -> Reason:
        words = "The largest membership of # is #, of cluster #."
        largest = result(shares[row, choice[row]], shares[row])
        return say(words, space.label(row), largest, choice[row] + 1)

    return Clusters(
        answer="clusters",
        value=choice,
        rows=space.rows,
        k=k,
        tied=tied,
        ask="the points in each cluster, by largest membership",
        predict="Which points mostly belong to each cluster?",
        rule=say("Each point goes to the cluster in which its membership is largest."),
        why=why,
        possible=partial(all_placed, k),
    )
