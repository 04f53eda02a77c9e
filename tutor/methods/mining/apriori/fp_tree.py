"""The FP-tree, and mining it. A tree is the count at each node, and a node is its path."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, combinations, islice
from typing import NamedTuple

from .itemsets import MOST_ITEMSETS, Counts
from .transactions import Itemset

MOST_NODES = 2_000


class Mined(NamedTuple):
    """The work on one `suffix`. Each pattern is the suffix with items from its `tree`."""

    suffix: Itemset
    base: Counts
    totals: dict[int, float]
    tree: Counts
    patterns: Counts


def grown(paths: Mapping[Itemset, float]) -> Counts:
    """The tree of these paths. It stops growing once it is past the limit."""
    tree: Counts = {}
    for path, times in paths.items():
        for end in range(1, len(path) + 1):
            tree[path[:end]] = tree.get(path[:end], 0) + times
        if len(tree) > MOST_NODES:
            break
    return tree


def base_of(item: int, tree: Counts) -> Counts:
    """The conditional pattern base: the path above each node of the item, with its count."""
    return {node[:-1]: n for node, n in tree.items() if node[-1] == item and node[1:]}


def leaves_of(tree: Counts) -> list[Itemset]:
    inner = {node[:-1] for node in tree}
    return [node for node in tree if node not in inner]


def growth(suffix: Itemset, base: Counts, order: list[int], least: int) -> Iterator[Mined]:
    """This suffix, and then each longer one that its conditional tree leads to."""
    sums: dict[int, float] = defaultdict(float)
    for path, times in base.items():
        for item in path:
            sums[item] += times
    totals = {item: sums[item] for item in order if item in sums}
    frequent = [item for item in totals if totals[item] >= least]
    paths: Counts = defaultdict(float)
    for path, times in base.items():
        paths[tuple(item for item in path if totals[item] >= least)] += times
    tree = grown(paths)
    branches = len(leaves_of(tree)) > 1
    # On a single path every choice of items is frequent, with the count of the lowest.
    sizes = [1] if branches else range(1, len(frequent) + 1)
    choices = islice(chain(*(combinations(frequent, size) for size in sizes)), MOST_ITEMSETS + 1)
    patterns = {tuple(sorted(chosen + suffix)): totals[chosen[-1]] for chosen in choices}
    yield Mined(suffix, base, totals, tree, patterns)
    if branches:
        for item in reversed(frequent):
            if inner := base_of(item, tree):
                yield from growth((item, *suffix), inner, order, least)
