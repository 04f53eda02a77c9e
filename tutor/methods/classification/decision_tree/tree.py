"""A tree that has been grown: its picture, its rules, and the way that a query takes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import verdicts
from tutor.toolkit.partition import unlisted
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space, class_name
from tutor.toolkit.splits import Split, typed
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Axis, Labels, Number, Numbers, plain_label
from tutor.working.figures import Graph, Vertex
from tutor.working.formula import Formula, result
from tutor.working.numbers import digits, places_for
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.ties import largest, tie
from tutor.working.view import View

MOST_COUNTS = 4


@dataclass(eq=False)
class Node:
    """`path` has the conditions that lead to it, and `size` counts its rows.

    Its `value` is a mean, or else the class that is commonest in `votes`. Those count its own
    rows, or its parent's if it has none.
    """

    path: tuple[str, ...]
    size: float
    votes: Floats
    value: float
    impurity: float
    split: Split | None = None
    children: list["Node"] = field(default_factory=list)

    @property
    def place(self) -> str:
        return " and ".join(self.path)

    def leaves(self) -> Iterator["Node"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()

    def says(self, space: Space) -> Formula:
        return class_name(space, int(self.value)) if space.data.classes else result(self.value)

    def ties(self, space: Space) -> Iterator[Text]:
        rivals = largest(self.votes) if space.data.classes else []
        if others := [class_name(space, c) for c in rivals if c != self.value and rivals[1:]]:
            names, where = listed([class_name(space, c) for c in rivals]), self.place or "the root"
            what = say("at #, the classes # are equally common", where, names)
            yield tie(what, say("# is taken, as it is seen first", self.says(space)), others)


def describe(root: Node, space: Space, sheet: Sheet) -> None:
    leaves, classes = list(root.leaves()), Axis(space.data.classes)
    with sheet.step("The tree and its rules", line=5):
        sheet.show(_picture, root, space)
        sheet.show(_rules, leaves, space)
    # Outside the step, which is wanted even where the count is not.
    count = Number(
        value=len(leaves),
        key="leaves",
        answer="leaves",
        ask="the number of leaves in the tree",
        rule=say("Count the ends of the branches, even those that no row reaches."),
        why=lambda: say("The tree has #.", counted(len(leaves), "leaf", "leaves")),
        marks=0.5,
        exact=True,
        sums_up=True,
    )
    sheet.record(count)
    says = (plain_label(classes, int(n.value)) if classes.names else n.value for n in leaves)
    sheet.report("rules", dict(zip((typed(leaf.place) or "always" for leaf in leaves), says)))
    if root.split:
        words, tested = "The tree tests # first, and has # leaves.", root.split.at
        sheet.conclude(lambda _: [say(words, space.data.features[tested], f"{len(leaves):,}")])
    else:
        sheet.conclude(lambda _: [say("The tree is one leaf, which says #.", root.says(space))])


def _picture(view: View, root: Node, space: Space) -> Iterator[Graph]:
    """Of a large tree, the top."""
    data, nodes, edges = space.data, [root], list[tuple[int, int, str]]()
    for n, node in enumerate(nodes):
        if not view.fits(len(nodes) + len(node.children)):
            break
        for child, label in zip(node.children, node.split.labels(data) if node.split else ()):
            edges.append((n, len(nodes), label))
            nodes.append(child)
    by_class, opened = 0 < len(data.classes) <= MOST_COUNTS, {start for start, _, _ in edges}

    def vertex(n: int, node: Node) -> Vertex:
        counts = ", ".join(f"{count:.0f}" for count in node.votes * (node.size > 0))
        detail = f"[{counts}]" if by_class else f"n = {node.size:.0f}"
        if node.split:
            return Vertex(data.features[node.split.at] + " …" * (n not in opened), detail)
        if not data.classes:
            return Vertex(digits(node.value, places_for(node.value, 2, 3)), detail)
        name = class_name(space, int(node.value))
        return Vertex(name.text, detail, name.tint)

    names = ", ".join(class_name(space, c).text for c in range(len(data.classes) * by_class))
    caption = f"The brackets count each node's rows: [{names}]." * by_class
    if any(node.split and n not in opened for n, node in enumerate(nodes)):
        caption += " The tree goes on below each test that ends in dots."
    yield Graph([vertex(n, node) for n, node in enumerate(nodes)], edges, caption.strip())


def _rules(view: View, leaves: list[Node], space: Space) -> Iterator[Block]:
    shown = view.sample(len(leaves)) if leaves[1:] else []
    for leaf in map(leaves.__getitem__, shown):
        path, target = " AND ".join(leaf.path), space.data.target
        yield say("IF # THEN # = #", path, target, leaf.says(space), role="bullet")
    if 0 < len(shown) < len(leaves):
        yield unlisted(len(leaves) - len(shown), "more rule")


def _ends(node: Node, queries: Floats, rows: Ints) -> Iterator[tuple[Node, Ints]]:
    """Each node at which some of these queries stop."""
    taken = node.split.branches(queries[rows, node.split.at]) if node.split else rows * 0 - 1
    for branch in np.flatnonzero(np.bincount(taken + 1)) - 1:
        own = rows[taken == branch]
        yield from [(node, own)] if branch < 0 else _ends(node.children[branch], queries, own)


def predict(root: Node, space: Space, sheet: Sheet) -> Ints:
    """Each query's class."""
    data, size = space.data, len(space.queries)
    ends, end = list(_ends(root, space.queries, np.arange(size))), np.empty(size, np.intp)
    for n, (_, rows) in enumerate(ends):
        end[rows] = n
    values = np.array([node.value for node, _ in ends])[end]

    def way(row: int) -> Text:
        node = ends[end[row]][0]
        steps = [f"{condition} → " for condition in node.path]
        if node.split:
            at, kind = node.split.at, "majority" if data.classes else "mean"
            value = data.categories[at][int(space.queries[row, at])]
            steps.append(f"{data.features[at]} has no branch for {value}, so take its {kind} → ")
        return say("#: ##", space.query(row), "".join(steps), node.says(space))

    make: Any = partial(Numbers, value=values, axes=[space.query_rows], exact=True)
    if data.classes:
        votes = np.array([node.votes for node, _ in ends])
        tied = (votes == votes.max(axis=1, keepdims=True))[end]
        among, labels = Axis(data.classes), values.astype(np.intp)
        make = partial(Labels, value=labels, rows=space.query_rows, among=among, tied=tied)
    with sheet.step("The way down the tree", line=6):
        entry = make(
            key="prediction" if size == 1 else "predictions",
            answer="predictions",
            ask="the tree's prediction",
            predict="What does the tree predict?" * (size == 1),
            rule=say("From the root, take the branch that fits the query, until a leaf."),
            why=way,
            sums_up=True,
        )
        found = sheet.record(entry)
        sheet.show(lambda view: map(way, view.sample(size)))
        sheet.announce(t for node, _ in ends if node.split for t in node.ties(space))
    if data.classes:
        sheet.conclude(verdicts, space, found)
    else:
        words = "For #, the predicted # is #."
        sheet.conclude(
            each_query, space, lambda n: say(words, space.query(n), data.target, found[n])
        )
    return np.asarray(found, np.intp)
