"""A tree that has been grown: its picture, its rules, and the way that a query takes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import class_question, predictions, verdicts
from tutor.toolkit.partition import unlisted
from tutor.toolkit.plots import class_legends
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space, class_name
from tutor.toolkit.splits import Split, typed
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Axis, Number, Numbers, plain_label
from tutor.working.figures import Graph, Vertex
from tutor.working.formula import Formula, result
from tutor.working.numbers import digits, places_for
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.ties import largest, tie
from tutor.working.view import View

from .criteria import Measured

# With more classes than this, a node shows only how many rows it has.
MOST_COUNTS = 4


@dataclass(eq=False)
class Node:
    """`path` has the conditions that lead to it, and `size` counts its rows.

    `sums` are the sums of their tallies: for classes, the count of each. Its `value` is the
    commonest class, or the mean. `stop` says why it is a leaf, if it is one.
    """

    path: tuple[str, ...]
    size: float
    sums: Floats
    value: float
    impurity: float = 0.0
    stop: str = ""
    split: Split | None = None
    children: list["Node"] = field(default_factory=list)

    @property
    def place(self) -> str:
        return " and ".join(self.path) or "the root"

    def empty_child(self, path: tuple[str, ...]) -> "Node":
        return Node(path, 0, self.sums, self.value, stop="no rows, so the parent's")

    def adopt(self, measured: Measured, branch: int) -> None:
        """Go on with the values in the working, which may be rounded, or a student's own."""
        self.impurity = float(measured.impurity.array[branch])
        if measured.means:
            self.value = float(measured.means.array[branch])

    def leaves(self) -> Iterator["Node"]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()

    def says(self, space: Space) -> Formula:
        return class_name(space, int(self.value)) if space.data.classes else result(self.value)

    def ties(self, space: Space) -> Iterator[Text]:
        if space.data.classes and len(commonest := largest(self.sums)) > 1:
            names = listed([class_name(space, c) for c in commonest])
            others = [class_name(space, c) for c in commonest if c != self.value]
            what = say("at #, the classes # are equally common", self.place, names)
            yield tie(what, say("# is taken, as it is seen first", self.says(space)), others)

    def leaf_ties(self, space: Space) -> Iterator[Text]:
        """Those of the children that are leaves."""
        return (text for child in self.children if child.stop for text in child.ties(space))


def describe(root: Node, space: Space, sheet: Sheet) -> None:
    leaves, classes = list(root.leaves()), Axis(space.data.classes)
    with sheet.step("The tree and its rules", line=5):
        sheet.show(_picture, root, space)
        if root.split:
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
    sheet.report("rules", dict(_plain_rule(leaf, classes) for leaf in leaves))
    if root.split:
        words, tested = "The tree tests # first, and has # leaves.", root.split.at
        sheet.conclude(lambda _: [say(words, space.data.features[tested], f"{len(leaves):,}")])
    else:
        sheet.conclude(lambda _: [say("The tree is one leaf, which says #.", root.says(space))])


def _plain_rule(leaf: Node, classes: Axis) -> tuple[str, Any]:
    says = plain_label(classes, int(leaf.value)) if classes.names else leaf.value
    return typed(leaf.place) if leaf.path else "always", says


def _picture(view: View, root: Node, space: Space) -> Iterator[Graph]:
    """Of a large tree, the top."""
    data, nodes, edges = space.data, [root], list[tuple[int, int, str]]()
    # The list grows as it is read, so the tree is taken a level at a time.
    for n, node in enumerate(nodes):
        if not view.fits(len(nodes) + len(node.children)):
            break
        if node.split:
            for child, label in zip(node.children, node.split.labels(data)):
                edges.append((n, len(nodes), label))
                nodes.append(child)
    cut_short = [node for node in nodes if node.children and node.children[0] not in nodes]
    by_class = 0 < len(data.classes) <= MOST_COUNTS

    def vertex(node: Node) -> Vertex:
        counts = ", ".join(f"{count if node.size else 0:.0f}" for count in node.sums)
        detail = f"[{counts}]" if by_class else f"n = {node.size:.0f}"
        if node.split:
            name = data.features[node.split.at]
            return Vertex(f"{name} …" if node in cut_short else name, detail)
        if not data.classes:
            return Vertex(digits(node.value, places_for(node.value, 2, 3)), detail)
        word = class_name(space, int(node.value))
        return Vertex(word.text, detail, word.tint)

    caption = []
    if by_class:
        caption.append(f"The brackets count each node's rows: [{', '.join(class_legends(space))}].")
    if cut_short:
        caption.append("The tree goes on below each test that ends in dots.")
    yield Graph(list(map(vertex, nodes)), edges, " ".join(caption))


def _rules(view: View, leaves: list[Node], space: Space) -> Iterator[Block]:
    shown = [leaves[n] for n in view.sample(len(leaves))]
    for leaf in shown:
        path, target = " AND ".join(leaf.path), space.data.target
        yield say("IF # THEN # = #", path, target, leaf.says(space), role="bullet")
    if rest := len(leaves) - len(shown):
        yield unlisted(rest, "more rule")


def _ends(node: Node, queries: Floats, rows: Ints) -> Iterator[tuple[Node, Ints]]:
    """Each node at which some of these queries stop: a leaf, or one with no branch for them."""
    if node.split is None:
        yield node, rows
        return
    taken = node.split.branches(queries[rows, node.split.at])
    for branch in sorted(set(taken.tolist())):
        own = rows[taken == branch]
        yield from [(node, own)] if branch < 0 else _ends(node.children[branch], queries, own)


def predict(root: Node, space: Space, sheet: Sheet) -> Any:
    """Each query's class or value."""
    data, size = space.data, len(space.queries)
    ends, end_of = list[Node](), np.empty(size, np.intp)
    for node, rows in _ends(root, space.queries, np.arange(size)):
        end_of[rows] = len(ends)
        ends.append(node)
    values = np.array([node.value for node in ends])[end_of]

    def way(query: int) -> Text:
        return _way_down(space, query, ends[end_of[query]])

    entry: dict[str, Any] = class_question(space) | {
        "ask": "the tree's prediction",
        "predict": "What does the tree predict?" if size == 1 else "",
        "rule": say("From the root, take the branch that fits the query, until a leaf."),
        "why": way,
        "sums_up": True,
    }
    found: Any
    with sheet.step("The way down the tree", line=6):
        if data.classes:
            tied = np.array([node.sums == node.sums.max() for node in ends])[end_of]
            found = sheet.record(predictions(space, values.astype(np.intp), tied=tied, **entry))
            sheet.conclude(verdicts, space, found)
        else:
            found = sheet.record(
                Numbers(value=values, axes=[space.query_rows], exact=True, **entry)
            )
            words = "For #, the predicted # is #."
            sheet.conclude(
                each_query, space, lambda n: say(words, space.query(n), data.target, found[n])
            )
        sheet.show(lambda view: map(way, view.sample(size)))
        sheet.announce(text for node in ends if node.split for text in node.ties(space))
    return found


def _way_down(space: Space, query: int, end: Node) -> Text:
    data, steps = space.data, list(end.path)
    if end.split:
        at, kind = end.split.at, "majority" if data.classes else "mean"
        value = data.categories[at][int(space.queries[query, at])]
        steps.append(f"{data.features[at]} has no branch for {value}, so take its {kind}")
    return say(
        "#: ##", space.query(query), "".join(f"{step} → " for step in steps), end.says(space)
    )
