"""The keys of an elbow problem."""

from typing import Any, NamedTuple

import numpy as np

from tutor.problem.arrays import array
from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, choice, whole
from tutor.problem.scalars import fold
from tutor.toolkit.keys import SCALE_KEYS, SEED, read_space
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.prose import counted

FEWEST_K, USUAL_K, MOST_K = 3, 8, 100
USUAL_STARTS = 20
# Distances in one pass of every start, for every k.
MOST_WORK = 250_000_000
K_MAX = Key(
    "k_max",
    whole(least=FEWEST_K, most=MOST_K),
    "Try each k from 1 to this. Default: 8, or as many as there are points.",
    aliases=("max_k",),
)
STARTS = Key("starts", whole(least=1, most=200), "How many k-means runs for each k. Default: 20.")
SSE = Key(
    "sse",
    array(),
    "The SSE for k = 1, 2, ..., in place of data.",
    aliases=("wcss", "inertia"),
)
CHORD = Key(
    "chord",
    choice("log", "plain"),
    "Draw the chord on the logarithm of the SSE (log, the default), or on the SSE itself (plain).",
)
KEYS = (*SCALE_KEYS, K_MAX, STARTS, SEED, SSE, CHORD)


class Elbow(NamedTuple):
    """Points in a `space`, or else the `sse` for each k.

    `found` keeps the best clusters for each k, which marking would otherwise repeat many times.
    """

    space: Space | None
    sse: list[float]
    k_max: int
    starts: int
    seed: int
    found: dict[int, list[Ints]]
    log: bool


def read(given: Given) -> Elbow:
    if SSE in given:
        for key in (*SCALE_KEYS, STARTS):
            if key in given:
                cause = f"`{key.name}` is for working the SSE out, but `sse` gives it."
                raise given.refusal(key, cause, "Keep one of them.")
        return _from_sse(given, SSE, given.need(SSE))
    space = read_space(given, target="optional")
    if fold(space.data.features[-1]) in (SSE.name, *SSE.aliases):
        return _from_sse(given, DATA, space.points)
    size, starts = len(space.data), given.get(STARTS, USUAL_STARTS)
    k_max = given.get(K_MAX, max(min(USUAL_K, size), FEWEST_K))
    if k_max > size:
        cause = f"{k_max} clusters are to be tried, but the data has only {counted(size, 'point')}."
        fix = f"Set `k_max: {size}` at most." if size >= FEWEST_K else "A bend needs three or more."
        raise given.refusal(K_MAX if K_MAX in given else DATA, cause, fix)
    if size * starts * k_max * (k_max + 1) // 2 > MOST_WORK:
        cause = f"{starts} runs for each k up to {k_max} on {size:,} points is past the limit."
        raise given.refusal(
            K_MAX if K_MAX in given else STARTS, cause, "Lower `k_max` or `starts`."
        )
    return Elbow(space, [], k_max, starts, given.get(SEED, 0), {}, given.get(CHORD) != "plain")


def _from_sse(given: Given, key: Key[Any], table: Floats) -> Elbow:
    """From a list, or from a table with k beside it."""
    table = np.atleast_1d(table).reshape(len(np.atleast_1d(table)), -1)
    table = table.T if len(table) < min(FEWEST_K, table.shape[1]) else table
    counted_up = table.shape[1] == 2 and np.array_equal(table[:, 0], range(1, len(table) + 1))
    if (table.shape[1] > 1 and not counted_up) or table.min() < 0:
        cause = "the SSEs must be 0 or more, and for k = 1, 2, ... in order."
        raise given.refusal(key, cause, "List them as in `sse: [90, 40, 12, 10]`.")
    sse = table[:, -1].tolist()
    k_max = given.get(K_MAX, len(sse))
    if not FEWEST_K <= k_max <= min(len(sse), MOST_K):
        fix = f"List it for k = 1, 2, ..., up to {min(max(k_max, FEWEST_K), MOST_K)}."
        raise given.refusal(key, f"`sse` has {counted(len(sse), 'value')}.", fix)
    return Elbow(None, sse[:k_max], k_max, 0, 0, {}, given.get(CHORD) != "plain")
