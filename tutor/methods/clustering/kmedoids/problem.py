"""The keys of a k-medoids problem."""

import re
from random import Random
from typing import NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, raw, whole
from tutor.problem.nodes import Mapping, Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal, quoted
from tutor.problem.refusal import listed as in_words
from tutor.problem.scalars import canonical
from tutor.problem.tables.lookup import Lookup
from tutor.toolkit.keys import SEED
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, read_distances
from tutor.toolkit.partition import K, read_k
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.formula import Formula

MOST_ROUNDS = 300
# A round reads every distance, and there are about k rounds.
MOST_WORK = 1_250_000_000
# A point by its coordinates or by its name.
_POINT = r"\([^()]*\)|[\w.]+"
MEDOIDS = Key(
    "medoids",
    raw(),
    "Where to start: names, points or random. Default: the first k.",
    says="Start from the medoids #.",
    role="start",
)
SWAPS = Key(
    "swaps",
    raw(),
    "The [out, in] pairs to try, in order. Default: the best swap, until none helps.",
    aliases=("swap",),
    says="Try these swaps (out, in), in order: #.",
)
UPDATE = Key(
    "update",
    choice(
        "swap",
        "alternate",
        aliases={"pam": "swap", "alternating": "alternate", "voronoi": "alternate"},
    ),
    "Try swaps (the default), or alternate: assign, then take each cluster's most central member.",
    says={
        "swap": "swaps",
        "alternate": "Alternate: assign the points, then take each cluster's most central member.",
    },
)
ITERATIONS = Key(
    "iterations",
    whole(least=0, most=10_000),
    "Stop after this many rounds. Default: 300.",
    says="Stop after # round(s).",
    role="limit",
)
KEYS = (*PAIR_KEYS, K, MEDOIDS, SWAPS, UPDATE, ITERATIONS, SEED)


class Swap(NamedTuple):
    """The row `incoming` is to replace the row `outgoing` as the medoid of this `cluster`."""

    outgoing: int
    incoming: int
    cluster: int
    place: Place = Place()


class KMedoids(NamedTuple):
    """`start` is first, random or given. With no `swaps`, it `alternates` or tries them all.

    `table` has the distance between each pair of points, once the solver has found them.
    """

    pairs: Pairs
    medoids: list[int]
    start: str
    swaps: list[Swap] | None
    iterations: int | None
    seed: int
    alternates: bool
    table: Floats = np.empty((0, 0))

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def limit(self) -> int:
        return MOST_ROUNDS if self.iterations is None else self.iterations

    def point(self, row: int) -> Formula:
        return self.space.labelled(row) if self.space else self.pairs.label(row)


def read(given: Given) -> KMedoids:
    pairs = read_distances(given)
    lookup = Lookup(pairs.names, pairs.rows.points)
    start, medoids = _start(given, lookup)
    if (alternates := given.get(UPDATE) == "alternate") and SWAPS in given:
        cause = "`update: alternate` tries no swaps."
        raise given.unused(SWAPS, cause, "Remove `swaps` or `update`.")
    if SWAPS in given and ITERATIONS in given:
        cause = "`iterations` counts rounds of every swap, but `swaps` says which to try."
        raise given.refusal(ITERATIONS, cause, "Keep one of them.")
    if len(medoids) * pairs.size**2 > MOST_WORK:
        cause = f"{len(medoids):,} medoids among {pairs.size:,} points is past the limit."
        fix = f"Ask for {MOST_WORK // pairs.size**2:,} at most, or use `method: kmeans`."
        raise given.refusal(K if K in given else MEDOIDS, cause, fix)
    swaps = _swaps(given.need(SWAPS), lookup, medoids) if SWAPS in given else None
    limit, seed = given.get(ITERATIONS), given.get(SEED, 0)
    return KMedoids(pairs, medoids, start, swaps, limit, seed, alternates)


def _start(given: Given, lookup: Lookup) -> tuple[str, list[int]]:
    node, size = given.get(MEDOIDS), len(lookup.names)
    if node is None:
        return "first", list(range(read_k(given, size)))
    if canonical(spelled(node)) == "random":
        return "random", Random(given.get(SEED, 0)).sample(range(size), read_k(given, size))
    medoids = lookup.rows(node)
    if not medoids or len(set(medoids)) < len(medoids):
        cause = "a medoid is listed twice." if medoids else "`medoids` is an empty list."
        raise given.refusal(MEDOIDS, cause, "Give a different point for each cluster.")
    read_k(given, size, MEDOIDS, len(medoids))
    return "given", medoids


def _swaps(node: Node, lookup: Lookup, medoids: list[int]) -> list[Swap]:
    if isinstance(node, Scalar):  # A with C, or A for C
        pairs = re.sub(rf"({_POINT}) (?:with|for|by|to) ({_POINT})", r"[\1, \2]", node.text)
        node = node if pairs == node.text else Scalar(pairs, node.place)
    found = items(node)
    if len(found) == 2 and all(not _is_keyed(item) and lookup.matches(item) for item in found):
        found = [node]  # one swap, with no list round it
    cluster_of = {row: cluster for cluster, row in enumerate(medoids)}
    swaps = []
    for item in found:
        outgoing, incoming = map(lookup.row, _ends(item))
        if outgoing not in cluster_of:
            names = in_words((lookup.names[row] for row in cluster_of), "or")
            cause = f"{lookup.names[outgoing]} is not a medoid, so it cannot be swapped out."
            raise Refusal(cause, f"A swap is [out, in], and here out is {names}.", item.place)
        swaps.append(Swap(outgoing, incoming, cluster_of[outgoing], item.place))
        cluster_of[incoming] = cluster_of[outgoing]
    return swaps


def _is_keyed(node: Node) -> bool:
    """Whether it is written `A: B`."""
    return isinstance(node, Mapping) and any(isinstance(end, Scalar) for _, end in node.pairs[:1])


def _ends(node: Node) -> list[Node]:
    ends = (
        list(node.pairs[0]) if isinstance(node, Mapping) and len(node.pairs) == 1 else items(node)
    )
    if len(ends) != 2:
        fix = "Write each swap as [out, in], like `swaps: [[A, C], [B, D]]`."
        raise Refusal(f"{quoted(spelled(node))} is not a pair of points.", fix, node.place)
    return ends
