"""FP-growth: the order of the items, the tree, its bases and their patterns.

A tree is the count at each node, and a node is its path.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, combinations, groupby, islice, permutations, product
from typing import NamedTuple

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.entries import Numbers, Points
from tutor.working.figures import Graph, Vertex
from tutor.working.prose import Text, listed, say, separated
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .itemsets import (
    MOST_ITEMSETS,
    Counts,
    Mining,
    all_itemsets,
    count_itemsets,
    holders,
    single_items,
    verdicts,
    with_counts,
)
from .transactions import Itemset

MOST_NODES = 2_000
ALGORITHM = [
    "Find the least count that is frequent.",
    "Count each item, and order the frequent ones from the highest count down.",
    "Put each transaction's frequent items in that order, and add them to the tree as a path.",
    "For each item, from the last, collect the paths above its nodes: its conditional base.",
    "Make a tree of what is frequent in each base, and mine it in the same way.",
]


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


def mine(problem: Mining, least: int, sheet: Sheet) -> Counts:
    data = problem.data
    with sheet.step("Count and order the items", line=2):
        every = np.ones(len(data.items), bool)
        counts = count_itemsets(problem, single_items(problem), every, sheet)
        order = sheet.record(_order(problem, counts, least))
        sheet.show(_ordering, problem, counts, order)
        sheet.announce(_ties(problem, counts, order))
    found: Counts = {(item,): float(counts[item]) for item in order}
    if not order:
        return all_itemsets(problem, found, sheet, marks=0)
    with sheet.step("Build the FP-tree", line=3):
        rank = {item: n for n, item in enumerate(order)}
        paths = [tuple(sorted(rank.keys() & row, key=rank.__getitem__)) for row in data.rows]
        tree = grown(Counter(paths))
        if len(tree) > MOST_NODES:
            cause = f"the FP-tree has more than the limit of {MOST_NODES:,} nodes."
            raise Refusal(cause, "Use `working: apriori`, or raise `min_support`.", problem.place)
        tree = dict(zip(tree, sheet.record(_nodes(problem, tree, paths)).tolist()))
        sheet.show(_building, problem, paths, tree, order, counts)
    with sheet.step("Conditional pattern bases", line=4):
        bases = _bases(problem, tree, order, sheet)
    with sheet.step("Conditional FP-trees and their patterns", line=5):
        steps = []
        for step in chain(*(growth((i,), bases[i], order, least) for i in order[::-1])):
            steps.append(step)
            found |= step.patterns
            problem.check(len(found), MOST_ITEMSETS, "frequent itemsets")
        sheet.show(_mining, problem, steps, least)
        rule = say("Add each item to every itemset that is frequent in its conditional base.")
        return all_itemsets(problem, found, sheet, marks=3, rule=rule)


def _rank(problem: Mining, counts: Floats, item: int) -> tuple[float, int]:
    """By count, and then by the problem's `order`. Items of the same rank tie."""
    return -counts[item], [*problem.order, item].index(item)


def _order(problem: Mining, counts: Floats, least: int) -> Points:
    rank = partial(_rank, problem, counts)
    items = sorted(np.flatnonzero(counts >= least).tolist(), key=rank)

    def options() -> Iterator[list[int]]:
        runs = (islice(permutations(run), 120) for _, run in groupby(items, rank))
        return (list(chain(*chosen)) for chosen in product(*runs))

    words = [f"{problem.data.items[item]}: {counts[item]:g}" for item in items]
    return Points(
        key="order",
        value=items,
        rows=single_items(problem),
        ordered=True,
        allows=lambda other: sorted(other) == sorted(items) and other == sorted(other, key=rank),
        options=options,
        ask="the frequent items, from the highest count down",
        predict="Which items are frequent, from the highest count down?",
        rule=say("Keep the items with a count of # or more, and put the highest first.", least),
        why=lambda: say(
            "The frequent items have the counts #.", listed(words or ["none"], most=20)
        ),
    )


def _ties(problem: Mining, counts: Floats, order: list[int]) -> Iterator[Text]:
    runs = [list(run) for _, run in groupby(order, partial(_rank, problem, counts))]
    tied = [run for run in runs if run[1:]]
    if tied:
        said = [say("# have the count #", listed(problem.named(r)), counts[r[0]]) for r in tied[:6]]
        words = (
            "Tie: #. They go in sorted order. Another order is equally valid: it can change the "
            "tree, but not the itemsets.<< `order` sets it.>>"
        )
        yield say(words, separated("; ", said), role="tie")


def _nodes(problem: Mining, tree: Counts, paths: list[Itemset]) -> Numbers:
    nodes = list(tree)

    def why(n: int) -> Text:
        names = [t for t, p in zip(problem.data.names, paths) if p[: len(nodes[n])] == nodes[n]]
        return say("The path # is the start of #.", problem.braced(nodes[n]), listed(names))

    return Numbers(
        key="tree",
        value=np.array(list(tree.values()), float),
        axes=(problem.axis(nodes),),
        exact=True,
        least=0,
        marks=3,
        ask="the count at each node of the FP-tree, named by its path from the root",
        rule=say("A node counts the ordered transactions that start with its path."),
        why=why,
    )


def _bases(problem: Mining, tree: Counts, order: list[int], sheet: Sheet) -> dict[int, Counts]:
    items, paths = order[::-1], list(dict.fromkeys(node[:-1] for node in tree if node[1:]))
    value, column = np.zeros((len(items), len(paths))), {path: n for n, path in enumerate(paths)}
    for row, item in enumerate(items):
        for path, times in sheet.apply(base_of, item, tree).items():
            value[row, column[path]] = times

    def why(row: int, n: int) -> Text:
        words = "The node # below the path # has the count #."
        node = (*paths[n], items[row])
        words = words if node in tree else "There is no node # just below the path #."
        return say(words, *problem.named(node[-1:]), problem.braced(paths[n]), tree.get(node, 0))

    entry = Numbers(
        key="bases",
        value=value,
        axes=(problem.axis([(item,) for item in items]), problem.axis(paths)),
        asked=value > 0,
        exact=True,
        least=0,
        marks=2,
        ask="each item's conditional pattern base: its paths, with their counts",
        rule=say("Take the path above each node of the item, with the count of that node."),
        why=why,
    )
    value = sheet.record(entry)
    bases = {
        item: {paths[n]: float(row[n]) for n in np.flatnonzero(row)}
        for item, row in zip(items, value)
    }
    sheet.show(_each_base, problem, bases)
    return bases


def _each_base(view: View, problem: Mining, bases: dict[int, Counts]) -> Iterator[Text]:
    yield say("From the last item up, take the path above each node, with that node's count.")
    items = list(bases)
    for item in (items[n] for n in view.sample(len(items))):
        paths = with_counts(problem, view, bases[item])
        yield say("For #: #", problem.data.items[item], paths, role="bullet")


def _label(problem: Mining, node: Itemset, count: float) -> str:
    return f"{problem.data.items[node[-1]]}:{count:g}"


def _ordering(view: View, problem: Mining, counts: Floats, order: list[int]) -> Iterator[Block]:
    yield table(
        view,
        len(counts),
        field("Item", problem.data.items),
        field("Transactions", lambda item: holders(problem.data, (item,))),
        field("Count", counts),
        verdicts("Frequent", lambda item: item in order),
        decisive=order,
        posed=True,
    )
    if order:
        yield say("From the highest count down: #.", listed(problem.named(order), most=view.rows))


def _drawn(problem: Mining, view: View, tree: Counts, caption: str) -> Block:
    if not view.fits(len(tree)):
        return say(
            "# has # nodes, too many to draw.<< `--rows N` draws more.>>", caption, len(tree)
        )
    place = {node: n for n, node in enumerate([(), *tree])}
    nodes = [Vertex(_label(problem, node, n)) for node, n in tree.items()]
    return Graph([Vertex("null"), *nodes], [(place[n[:-1]], place[n], "") for n in tree], caption)


def _building(
    view: View,
    problem: Mining,
    paths: list[Itemset],
    tree: Counts,
    order: list[int],
    counts: Floats,
) -> Iterator[Block]:
    names = problem.data.names
    ordered = field("Frequent items, in order", lambda n: ", ".join(problem.named(paths[n])))
    yield table(view, len(paths), field("", names), ordered)
    yield say("Follow each row from the root. Add 1 to each node, or make a new one with count 1.")
    for n in view.sample(len(paths) - 1) if view.full else ():
        yield _drawn(problem, view, grown(Counter(paths[: n + 1])), f"After {names[n]}")
    yield _drawn(problem, view, tree, "The FP-tree")

    def links(n: int) -> str:
        nodes = [_label(problem, node, tree[node]) for node in tree if node[-1] == order[n]]
        return " → ".join([*nodes[:3], "…"] if nodes[6:] else nodes)

    yield say("The header table links the nodes of each item, in the order that they were made.")
    items = field("Item", problem.named(order))
    yield table(view, len(order), items, field("Count", counts[order]), field("Nodes", links))


def _mining(view: View, problem: Mining, steps: list[Mined], least: int) -> Iterator[Block]:
    words = (
        "Add up each item's counts in the base. Those with # or more make the conditional tree. If "
        "that is a single path, each choice of its items makes a pattern with the suffix."
    )
    yield say(words, least)
    steps, names = [step for step in steps if step.base], problem.data.items
    for suffix, base, totals, tree, patterns in (steps[n] for n in view.sample(len(steps))):
        name, leaves = ", ".join(problem.named(suffix)), leaves_of(tree)
        yield say("Suffix #", name, role="heading")
        yield say("Base: #", with_counts(problem, view, base))
        sums = [f"{names[i]}: {n:g}{' (dropped)' * (n < least)}" for i, n in totals.items()]
        yield say("Counts: #", ", ".join(sums))
        if leaves[1:]:
            yield _drawn(problem, view, tree, f"The conditional FP-tree of {name}")
            yield say("It branches, so each of its items makes a pattern, and is mined in turn.")
        elif leaves:
            path = " → ".join(_label(problem, node, n) for node, n in tree.items())
            yield say("Conditional FP-tree: the single path null → #", path)
        yield say("Patterns: #", with_counts(problem, view, patterns))
    if not view.fits(len(steps)):
        yield say("The other suffixes are left out.<< `--rows N` shows more.>>", role="note")
