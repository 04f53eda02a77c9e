"""The keys of an elbow problem: points to cluster, or the SSE for each k."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.arrays import array, read_array
from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, Kind, choice, whole
from tutor.problem.nodes import Node, Scalar
from tutor.problem.scalars import fold
from tutor.problem.tables.lookup import row_names
from tutor.toolkit.keys import SCALE_KEYS, SEED, read_space
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.prose import counted

FEWEST_K, USUAL_K, MOST_K = 3, 8, 100
USUAL_STARTS = 20
# Distances in one pass of every start, for every k.
MOST_WORK = 250_000_000


def _names_and_values(node: Node, name: str) -> tuple[list[str], Floats]:
    """A value's name may say which k it is for, as in `k = 2: 90` or `SSE(2) = 90`."""
    in_text = re.findall(r"(\d+)\)? *[:=]", node.text) if isinstance(node, Scalar) else []
    return in_text or row_names(node), read_array(node, name)


K_MAX = Key(
    "k_max",
    whole(least=FEWEST_K, most=MOST_K),
    "Try each k from 1 to this. Default: 8, or as many as there are points.",
    aliases=("max_k",),
    says="$k$ = 1 to #",
)
STARTS = Key(
    "starts",
    whole(least=1, most=200),
    "How many k-means runs for each k. Default: 20.",
    says="# start(s) for each $k$",
)
SSE = Key(
    "sse",
    Kind(_names_and_values, array().schema),
    "The SSE for k = 1, 2, ..., in place of data.",
    aliases=("wcss", "inertia"),
    says="From $k$ = 1, the SSEs are #.",
)
CHORD = Key(
    "chord",
    choice("log", "plain"),
    "Draw the chord on the logarithm of the SSE (log, the default), or on the SSE itself (plain).",
    says={"log": "the chord of ln SSE", "plain": "the chord of the SSE itself"},
)
KEYS = (*SCALE_KEYS, K_MAX, STARTS, SEED, SSE, CHORD)


class Search(NamedTuple):
    """k-means on these points, from so many `starts` for each k up to `k_max`.

    `found` keeps the best clusters for each k, which marking would otherwise repeat many times.
    Its key is a hash of the points, since a student's scaling may change them.
    """

    space: Space
    k_max: int
    starts: int
    seed: int
    found: dict[int, list[Ints]]


class Elbow(NamedTuple):
    """A `search`, or else the `sse` for each k. With `log`, the chord is that of ln SSE."""

    search: Search | None
    sse: list[float]
    log: bool

    @property
    def space(self) -> Space | None:
        return self.search.space if self.search else None


def read(given: Given) -> Elbow:
    log = given.get(CHORD) != "plain"
    if SSE in given:
        for key in (*SCALE_KEYS, STARTS):
            if key in given:
                cause = f"`{key.name}` is for working the SSE out, but `sse` gives it."
                raise given.refusal(key, cause, "Keep one of them.")
        return Elbow(None, _read_sse(given, SSE, *given.need(SSE)), log)
    space = read_space(given, target="optional")
    if fold(space.data.features[-1]) in (SSE.name, *SSE.aliases):
        names = space.data.names if space.data.named else []
        return Elbow(None, _read_sse(given, DATA, names, space.points), log)
    return Elbow(_read_search(given, space), [], log)


def _read_search(given: Given, space: Space) -> Search:
    size, starts = len(space.data), given.get(STARTS, USUAL_STARTS)
    k_max = given.get(K_MAX, max(min(USUAL_K, size), FEWEST_K))
    if k_max > size:
        cause = f"{k_max} clusters are to be tried, but the data has only {counted(size, 'point')}."
        fix = f"Set `k_max: {size}` at most." if size >= FEWEST_K else "A bend needs three or more."
        raise given.refusal(K_MAX if K_MAX in given else DATA, cause, fix)
    if size * starts * k_max * (k_max + 1) // 2 > MOST_WORK:
        cause = f"{starts} runs for each k up to {k_max} on {size:,} points is past the limit."
        fix = "Lower `k_max` or `starts`."
        raise given.refusal(K_MAX if K_MAX in given else STARTS, cause, fix)
    return Search(space, k_max, starts, given.get(SEED, 0), {})


def _read_sse(given: Given, key: Key[Any], names: Sequence[str], rows: Floats) -> list[float]:
    """From a list, or from a table with k beside it or in the `names` of its rows."""
    rows = np.atleast_1d(rows)
    rows = rows.reshape(len(rows), -1)
    if len(rows) < min(FEWEST_K, rows.shape[1]):  # written across, with a column for each k
        rows = rows.T
    ks = [int(k) for name in names for k in re.findall(r"\d+", name)]
    if rows.shape[1] == 2:
        ks = rows[:, 0].tolist()
    in_order = ks == list(range(1, len(ks) + 1))
    if rows.shape[1] > 2 or not in_order or rows.min() < 0:
        cause = "the SSEs must be 0 or more, and for k = 1, 2, ... in order."
        raise given.refusal(key, cause, "List them as in `sse: [90, 40, 12, 10]`.")
    sse: list[float] = rows[:, -1].tolist()
    k_max = given.get(K_MAX, len(sse))
    if not FEWEST_K <= k_max <= min(len(sse), MOST_K):
        fix = f"List it for k = 1, 2, ..., up to {min(max(k_max, FEWEST_K), MOST_K)}."
        raise given.refusal(key, f"`sse` has {counted(len(sse), 'value')}.", fix)
    return sse[:k_max]
