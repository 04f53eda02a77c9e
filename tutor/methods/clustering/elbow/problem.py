"""The keys of an elbow problem: points to cluster, or the SSE for each k."""

import re
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, Kind, choice, whole
from tutor.problem.limits import MOST_ROWS
from tutor.problem.nodes import Node, Scalar
from tutor.problem.scalars import fold
from tutor.toolkit.keys import SCALE_KEYS, SEED, read_space
from tutor.toolkit.named_arrays import NAMED_ARRAY, Named, read_named
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.prose import counted

FEWEST_K, USUAL_K, MOST_K = 3, 8, 100
USUAL_STARTS = 20
# Distances in one pass of every start, for every k.
MOST_WORK = 250_000_000
_K_NAMES = ("k", "clusters", "n_clusters")


def _read_named_sse(node: Node, name: str) -> Named:
    """A value's name may say which k it is for, as in `k = 2: 90` or `SSE(2) = 90`."""
    named = read_named(node, name)
    in_text = re.findall(r"(\d+)\)? *[:=]", node.text) if isinstance(node, Scalar) else []
    return named._replace(rows=in_text or named.rows)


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
    Kind(_read_named_sse, NAMED_ARRAY.schema),
    "The SSE for k = 1, 2, ..., or for each k that it names, in place of data.",
    aliases=("wcss", "inertia"),
    says="The SSEs are #.",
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
    """A `search`, or else the `sse` for each k from the `first`. `log` takes ln SSE."""

    search: Search | None
    first: int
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
        return Elbow(None, *_read_sse(given, SSE, given.need(SSE)), log)
    space = read_space(given, target="optional")
    data = space.data
    others = [name for name in data.features if fold(name) not in _K_NAMES]
    if len(others) == 1 and fold(others[0]) in (SSE.name, *SSE.aliases):
        table = Named(space.points, data.names if data.named else [], data.features)
        return Elbow(None, *_read_sse(given, DATA, table), log)
    return Elbow(_read_search(given, space), 1, [], log)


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


def _read_sse(given: Given, key: Key[Any], table: Named) -> tuple[int, list[float]]:
    """The first k, and the SSEs from there."""
    ks, sse = _ks_and_sse(table)
    first = int(min(ks, default=0))
    has_no_gap = sorted(ks) == list(range(first, first + len(sse)))
    if not (has_no_gap and 1 <= first <= MOST_ROWS) or sse.min() < 0:
        cause = "the SSEs must be 0 or more, with one for each k from the first to the last."
        fix = "List them as in `sse: [90, 40, 12]`, or `sse: {2: 40, 3: 12, 4: 10}`."
        raise given.refusal(key, cause, fix)
    count = given.get(K_MAX, int(max(ks))) - first + 1
    if K_MAX in given and count < FEWEST_K:
        cause = f"a bend needs three values of k, and the SSEs start at k = {first}."
        raise given.refusal(K_MAX, cause, "Raise `k_max`, or remove it.")
    if not FEWEST_K <= count <= min(len(sse), MOST_K):
        last = first - 1 + min(max(count, FEWEST_K), MOST_K)
        fix = f"List it for k = {first}, {first + 1}, ..., up to {last}."
        raise given.refusal(key, f"`sse` has {counted(len(sse), 'value')}.", fix)
    return first, sse[np.argsort(ks)][:count].tolist()


def _ks_and_sse(table: Named) -> tuple[list[float], Floats]:
    """From a list, or from a table with k beside it or in its names. Any other table has no k."""
    rows = np.atleast_1d(table.values)
    names, heads = ([fold(name) for name in each] for each in (table.rows, table.columns))
    rows = rows.reshape(len(rows), -1)
    if rows.shape[1] == 1 and "k" in names[:2] and names == names[:2] * (len(rows) // 2):
        rows, heads = rows.reshape(-1, 2), names[:2]  # k = 2, SSE = 90, k = 3, ...
    elif len(rows) < min(FEWEST_K, rows.shape[1]):  # written across, with a column for each k
        rows, names, heads = rows.T, heads, names
    if rows.shape[1] > 1:
        at = int(bool(heads) and heads[-1] in _K_NAMES)
        return rows[:, at].tolist() if rows.shape[1] == 2 else [], rows[:, 1 - at]
    ks = [float(k) for name in names for k in re.findall(r"\d{1,9}", name)]
    # No k is 0, so names that count from there only number the rows.
    if ks == list(range(len(ks))):
        ks = list(range(1, len(rows) + 1))
    return ks, rows[:, 0]
