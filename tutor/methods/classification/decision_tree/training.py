"""The rows that a tree learns from: the splits that they offer, their scores, and making one."""

from typing import NamedTuple

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit import splits
from tutor.toolkit.space import Space
from tutor.toolkit.splits import Split, Splits
from tutor.working.arrays import Floats, Ints
from tutor.working.expressions import Dim

from .criteria import Subsets, Targets
from .problem import DecisionTree
from .tree import Node

MOST_NODES = 10_000
MOST_DEPTH = 100
# Attributes are scored together while their tallies fit in the processor's cache.
CACHED_CELLS = 30_000


class Pending(NamedTuple):
    """A node that still needs a test. `tested` has the attributes on the path to it.

    `sorted` has a line for each numeric attribute, with the `rows` in the order of its values.
    """

    node: Node
    rows: Ints
    sorted: Ints
    tested: frozenset[int]


class Training:
    def __init__(self, problem: DecisionTree, space: Space) -> None:
        self.problem, self.criterion = problem, problem.criterion
        self.space, self.data = space, space.data
        self.columns = np.ascontiguousarray(space.points.T)
        self.target = self.data.labels if self.data.classes else self.data.values
        if self.data.classes:
            self.by_class = splits.class_tallies(self.data, self.data.counts)
        self.categories = {at: splits.present(self.columns[at]) for at in self.data.categories}
        self.numeric = [at for at in range(len(self.columns)) if at not in self.categories]
        # The nodes so far, and two more for each that still needs a test.
        self.least_nodes = 3

    def root(self) -> Pending:
        rows = np.arange(len(self.data))
        node = self._node((), rows, self.tallies(rows).sum(axis=1))
        if not node.stop:
            self._check_size(self._nodes_for_targets(), depth=0)
        return Pending(node, rows, np.argsort(self.columns[self.numeric]), frozenset())

    def tallies(self, rows: Ints, centre: float = 0) -> Floats:
        """What is added up over a branch: each class's count, or else 1, y and y².

        Values are measured from a `centre` near them, so that their squares keep their digits.
        """
        if self.data.classes:
            return self.by_class.take(rows, axis=1)
        y, counts = self.target[rows] - centre, self.data.counts
        tallies: Floats = np.array([np.ones(y.shape), y, y * y])
        return tallies if counts is None else tallies * counts[rows]

    def subsets(self, branch: Dim, sums: Floats, rows: Ints, taken: Ints) -> Subsets:
        """`taken` has the branch that each of the rows takes."""
        if self.data.classes:
            return Subsets(branch, sums, self.data.classes)
        return Subsets(branch, sums, (), Targets(self.data.values[rows], taken, self._counts(rows)))

    def candidates(self, pending: Pending, at: int) -> Splits | None:
        """The ways to split on one attribute. It has none if it has one value in all the rows."""
        rows = pending.rows if at in self.categories else pending.sorted[self.numeric.index(at)]
        values = self.columns[at][rows]
        if values[0] == values[-1] and (values == values[0]).all():
            return None
        tallies = self.tallies(rows, pending.node.value)
        if at not in self.categories:
            return splits.at_thresholds(at, values, tallies)
        if self.problem.binary:
            return splits.in_two_groups(at, values, tallies)
        return splits.by_value(at, values, tallies, self.categories[at])

    def scores(self, pending: Pending) -> Floats:
        """Each attribute's score at its best split, or −∞ if it has no split."""
        node, scores = pending.node, np.full(len(self.columns), -np.inf)
        for at in self.categories:
            if found := self.candidates(pending, at):
                scores[[at]] = self.criterion.best_scores(found.sums[:, :, None], node.impurity)
        step = max(1, CACHED_CELLS // (len(pending.rows) * len(node.sums)))
        for start in range(0, len(self.numeric), step):
            some, rows = self.numeric[start : start + step], pending.sorted[start : start + step]
            values = self.columns.take(rows + len(self.data) * np.array(some)[:, None])
            sums = splits.on_each_side(self.tallies(rows, node.value))
            differ = values[:, 1:] != values[:, :-1]
            scores[some] = self.criterion.best_scores(sums, node.impurity, where=differ)
        return scores

    def divide(self, pending: Pending, split: Split, sums: Floats) -> list[Pending]:
        """Give the node its children, and return those that are not leaves."""
        parent, column = pending.node, self.columns[split.at]
        parent.split = split
        taken = split.branches(column[pending.rows])
        taken_sorted = split.branches(column[pending.sorted]).ravel()
        waiting = []
        for v, condition in enumerate(split.conditions(self.data)):
            path, rows = (*parent.path, condition), pending.rows.compress(taken == v)
            child = self._node(path, rows, sums[:, v]) if len(rows) else parent.empty_child(path)
            parent.children.append(child)
            if not child.stop:
                own = pending.sorted.compress(taken_sorted == v).reshape(-1, len(rows))
                waiting.append(Pending(child, rows, own, pending.tested | {split.at}))
        self.least_nodes += len(parent.children) - 2 + 2 * len(waiting)
        self._check_size(self.least_nodes, depth=len(parent.path) + 1)
        return waiting

    def _counts(self, rows: Ints) -> Floats | None:
        return None if self.data.counts is None else self.data.counts[rows]

    def _node(self, path: tuple[str, ...], rows: Ints, sums: Floats) -> Node:
        size, target = float(self.criterion.sizes(sums)), self.target[rows]
        value = sums.argmax() if self.data.classes else np.average(target, 0, self._counts(rows))
        node = Node(path, size, sums, float(value))
        if (target == target[0]).all():
            node.stop = "pure" if self.data.classes else "one value"
        elif len(path) == self.problem.depth:
            node.stop = "at the greatest depth"
        elif size < self.problem.min_rows:
            node.stop = "too few rows to split"
        elif all((column[rows] == column[rows[0]]).all() for column in self.columns):
            node.stop = "no attribute separates them"
        else:
            node.impurity = float(self.criterion.times_n(sums)) / size
        return node

    def _nodes_for_targets(self) -> int:
        """A tree that cannot stop early gives different leaves to rows that differ in target."""
        problem = self.problem
        can_stop = problem.depth is not None or problem.min_rows > 2
        if can_stop or 2 * len(self.data.classes or self.data) <= MOST_NODES:
            return 0
        _, distinct = np.unique(self.space.points, axis=0, return_index=True)
        leaves = len(np.unique(self.target[distinct]))
        return leaves + 1 if self.categories and not problem.binary else 2 * leaves - 1

    def _check_size(self, nodes: int, depth: int) -> None:
        if nodes > MOST_NODES or depth > MOST_DEPTH:
            limit = (
                f"{MOST_NODES:,} nodes" if nodes > MOST_NODES else f"{MOST_DEPTH} tests on a path"
            )
            cause = f"the tree outgrows the limit of {limit}."
            raise Refusal(cause, "Stop it earlier, as with `depth: 4`.", self.problem.place)
