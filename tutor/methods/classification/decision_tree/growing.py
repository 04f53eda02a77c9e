"""Growing a tree from a table, a level at a time."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.problem.refusal import Refusal
from tutor.toolkit import splits
from tutor.toolkit.opening import feature_fields, target_of
from tutor.toolkit.space import Space, class_name
from tutor.toolkit.splits import Split, Splits, typed
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.choices import Wording, choose
from tutor.working.entries import Axis, Labels
from tutor.working.expressions import Dim, Known
from tutor.working.formula import joined, result
from tutor.working.prose import Text, say
from tutor.working.quantities import work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import largest, tie, unrounded
from tutor.working.view import View

from .criteria import CRITERIA, Measured, Subsets, Targets, Tried, compare, measure_all, weigh
from .problem import DecisionTree
from .tree import Node

MOST_NODES = 10_000
MOST_DEPTH = 100
_GO_ON = (
    "For each later node, write a block that is named by its path, as in `A = yes:` or "
    "`A = yes and x <= 2.5:`. It takes the keys from `attribute` on, with `split on` for `root`."
)


def as_key(text: str) -> str:
    """Keys ignore a dash, which would make −1 and 1 the same; and a slash parts two keys."""
    return re.sub(r"(?<![^ {])-(?=\d)|-(?![^ ,}])", "minus", typed(text)).replace("/", " ")


class Open(NamedTuple):
    """A node that needs a test. `sorted` has its rows in the order of each numeric attribute."""

    node: Node
    rows: Ints
    sorted: dict[int, Ints]
    tested: frozenset[int]


class Grower:
    def __init__(self, problem: DecisionTree, space: Space, sheet: Sheet) -> None:
        self.problem, self.criterion, self.sheet = problem, problem.criterion, sheet
        self.space, self.data = space, space.data
        self.columns = np.ascontiguousarray(space.points.T)
        self.by_class = splits.class_tallies(self.data, self.data.counts)
        self.target = self.data.labels if self.data.classes else self.data.values
        codes = {at: self.columns[at].astype(np.intp) for at in self.data.categories}
        self.values = {at: np.flatnonzero(np.bincount(own)) for at, own in codes.items()}
        # Those that it has, and two more for each that still needs a test.
        self.least_nodes = 3

    def grow(self) -> Node:
        sheet, rows = self.sheet, np.arange(len(self.data))
        sums = self._tallies(rows, 0).sum(axis=1, keepdims=True)
        everything = self._subsets(Dim(["S"], implied=True), sums, rows, rows * 0)
        whole = measure_all(sheet, self.criterion, everything)
        self.key = whole.impurity.entry.key.capitalize()
        root = self.root = self._node((), sums[:, 0], rows, whole, 0)
        numeric = (at for at in range(len(self.columns)) if at not in self.values)
        top = Open(root, rows, {at: np.argsort(self.columns[at]) for at in numeric}, frozenset())
        if reason := self._stops(root, rows):
            self._only_leaf(top, reason)
            return root
        self._check_size(self._nodes_for_values(), 0)
        # Nobody reads or marks the trees of leave-one-out, so a kernel is enough for them.
        holdout = self.problem.holdout
        rough = bool(self.space.held_out and holdout and holdout.in_turn and not holdout.folds)
        waiting, number = deque([top] if rough else self._work(top)), 1
        while waiting:
            part, number = waiting.popleft(), number + 1
            skip = sheet.skipping or sheet.skips(number, len(rows)) or (rough and len(rows) > 20)
            key = f"node {number}" if skip else as_key(part.node.place)
            title = say("The rows with #", part.node.place)
            with sheet.step(title, key, skip=skip, open_ended=number):
                waiting += self._quickly(part) if sheet.is_passive else self._work(part)
        return root

    def _nodes_for_values(self) -> int:
        """Unless it can stop early, a regression tree has a leaf for each value it can isolate."""
        data, problem = self.data, self.problem
        can_stop = problem.depth is not None or problem.min_rows > 2 or data.counts is not None
        if data.classes or can_stop or 2 * len(data) <= MOST_NODES:
            return 0
        _, distinct = np.unique(self.space.points, axis=0, return_index=True)
        leaves = len(np.unique(self.target[distinct]))
        return leaves + 1 if self.values and not problem.binary else 2 * leaves - 1

    def _check_size(self, nodes: int, depth: int) -> None:
        if nodes > MOST_NODES or depth > MOST_DEPTH:
            cause = f"the tree outgrows the limit of {MOST_NODES:,} nodes, or a depth of 100."
            raise Refusal(cause, "Stop it earlier, as with `depth: 4`.", self.problem.place)

    def _tallies(self, rows: Ints, centre: float) -> Floats:
        """What is added up over a branch. Values count from a `centre`, to keep their digits."""
        if self.data.classes:
            return self.by_class.take(rows, axis=1)
        y, counts = self.target[rows] - centre, self.data.counts
        tallies: Floats = np.array([np.ones(len(y)), y, y * y])
        return tallies if counts is None else tallies * counts[rows]

    def _subsets(self, branch: Dim, sums: Floats, rows: Ints, taken: Ints) -> Subsets:
        data = self.data
        counts = None if data.counts is None else data.counts[rows]
        targets = None if data.classes else Targets(data.values[rows], taken, counts)
        return Subsets(branch, sums, data.classes, targets)

    def _candidates(self, part: Open, at: int) -> Splits | None:
        """None if the attribute has one value in all the rows."""
        rows = part.sorted.get(at, part.rows)
        values = self.columns[at][rows]
        if values[0] == values[-1] and (values == values[0]).all():
            return None
        tallies = self._tallies(rows, part.node.value)
        if at in part.sorted:
            return splits.at_thresholds(at, values, tallies)
        if self.problem.binary:
            return splits.in_two_groups(at, values, tallies)
        return splits.by_value(at, values, tallies, self.values[at])

    def _node(
        self, path: tuple[str, ...], sums: Floats, rows: Ints, found: Measured | None, v: int
    ) -> Node:
        """From the working, where there is any."""
        size = float(self.criterion.sizes(sums))
        impurity = found.impurity.array[v] if found else self.criterion.times_n(sums) / size
        if self.data.classes:
            return Node(path, size, sums, int(sums.argmax()), float(impurity))
        if found and found.means:
            return Node(path, size, sums, float(found.means.array[v]), float(impurity))
        mean = np.average(self.target[rows], weights=self._tallies(rows, 0)[0])
        return Node(path, size, sums, float(mean), float(impurity))

    def _stops(self, node: Node, rows: Ints) -> str:
        """Why it is a leaf, if it is."""
        if not len(rows):
            return "no rows, so the parent's"
        if ((target := self.target[rows]) == target[0]).all():
            return "pure" if self.data.classes else "one value"
        if len(node.path) == self.problem.depth:
            return "at the greatest depth"
        if node.size < self.problem.min_rows:
            return "too few rows to split"
        differs = any((column[rows] != column[rows[0]]).any() for column in self.columns)
        return "" if differs else "no attribute separates them"

    def _best(self, part: Open) -> Iterator[tuple[int, float, Splits, int, list[int]]]:
        """By the kernel: each usable attribute, its score, its candidates, and the best of them."""
        for at in range(len(self.columns)):
            if found := self._candidates(part, at):
                gains = self.criterion.scores(found.sums)
                best = largest(gains, self.criterion.scale(part.node.impurity))
                score = gains[best[0]]
                if self.criterion.ratio:
                    sizes = found.sums[:, :, best[0]].sum(axis=0)
                    score /= CRITERIA["gain"].times_n(sizes) / sizes.sum()
                yield at, float(score), found, best[0], best[1:]

    def _quickly(self, part: Open) -> list[Open]:
        options, names = list(self._best(part)), self.data.features
        scores = np.array([score for _, score, *_ in options])
        first, *rivals = largest(scores, self.criterion.scale(part.node.impurity))
        at, score, found, best, equal = options[first]
        split = found.split(best)

        def ties() -> Iterator[Text]:
            others = [found.split(n).conditions(self.data)[0] for n in equal[:9]]
            if others := others + [names[options[n][0]] for n in rivals]:
                where = part.node.place or "the root"
                what = say("at #, several tests score #", where, unrounded(score))
                yield tie(what, say("# is taken, the first", names[at]), others)

        self.sheet.announce(ties())
        below = self._divide(part, split, found.sums[:, :, best], None)
        leaves = (each.node for each, reason in below if reason)
        self.sheet.announce(text for leaf in leaves for text in leaf.ties(self.space))
        return [each for each, reason in below if not reason]

    def _divide(
        self, part: Open, split: Split, sums: Floats, found: Measured | None
    ) -> list[tuple[Open, str]]:
        """Give the node its children. Each comes with the reason why it is a leaf, if it is."""
        node, below = part.node, []
        node.split, sizes = split, self.criterion.sizes(sums)

        def parted(rows: Ints) -> list[Ints]:
            taken = split.branches(self.columns[split.at][rows])
            return [rows.compress(taken == v) if n else rows[:0] for v, n in enumerate(sizes)]

        for v, (condition, rows) in enumerate(zip(split.conditions(self.data), parted(part.rows))):
            path = (*node.path, condition)
            empty = Node(path, 0, node.votes, node.value, 0)
            child = self._node(path, sums[:, v], rows, found, v) if len(rows) else empty
            node.children.append(child)
            below.append(
                (Open(child, rows, {}, part.tested | {split.at}), self._stops(child, rows))
            )
        self.least_nodes += len(below) - 2 + 2 * sum(not reason for _, reason in below)
        self._check_size(self.least_nodes, len(node.path) + 1)
        for at, rows in part.sorted.items() if not all(reason for _, reason in below) else ():
            for (each, _), own in zip(below, parted(rows)):
                each.sorted[at] = own
        return below

    def _only_leaf(self, top: Open, reason: str) -> None:
        scores = {self.data.features[at]: score for at, score, *_ in self._best(top)}
        self.sheet.report("gains", dict.fromkeys(self.data.features, 0.0) | scores)
        self.sheet.report("root", None)
        self.sheet.show(lambda _: [say("The root is a leaf: #.", reason)])
        self.sheet.announce(top.node.ties(self.space))

    def _work(self, part: Open) -> list[Open]:
        """A node as it is worked by hand."""
        sheet, node, names = self.sheet, part.node, self.data.features
        found = {at: self._candidates(part, at) for at in range(len(names))}
        left = [at for at in found if found[at] or at not in part.tested]
        if node.path:
            sheet.show(self._rows, part.rows, left)
            symbol, ask = f"{self.criterion.symbol}(S)", f"the {self.criterion.noun} of these rows"
            known = Known("", node.impurity)
            own = work(sheet, symbol, known, key=self.key, ask=ask, marks=0, rule=None, few=1)
            node.impurity = float(own)
        trials: list[tuple[Split, Tried]] = []
        for at in left:
            with sheet.step(say("Try #", names[at]), as_key(f"attribute {names[at]}"), line=2):
                trials.append(self._try(part, at, found[at], not node.path and not trials))
        with sheet.step("The best attribute", line=3):
            tried, usable = [each for _, each in trials], np.array([bool(found[at]) for at in left])
            top = self.root.impurity
            choice = compare(sheet, self.criterion, node.impurity, tried, usable, node.place, top)
        # A student may have chosen an attribute with one value. That run ends here.
        assert usable[choice.chosen[0]]
        split, best = trials[choice.chosen[0]]
        with sheet.step(say("Split on #", best.name), line=4):
            below = self._divide(part, split, best.measured.subsets.sums, best.measured)
            self._label(below, best, not node.path)
        return [each for each, reason in below if not reason]

    def _try(self, part: Open, at: int, found: Splits | None, first: bool) -> tuple[Split, Tried]:
        column, rows = self.columns[at], part.rows
        if found is None:
            value, sums = column[rows[0]], self._tallies(rows, 0).sum(axis=1, keepdims=True)
            split = Split(at, [[int(value)]]) if at in self.values else Split(at, (), value)
        else:
            best = self._choose(part.node, at, found) if found.sums.shape[2] > 1 else 0
            split, sums = found.split(best), found.sums[:, :, best]
        labels = split.labels(self.data)[: sums.shape[1]]
        secret = found is not None and found.sums.shape[2] > 1
        branch = Dim(Axis([typed(label) for label in labels], labels=labels, secret=secret))
        subsets = self._subsets(branch, sums, rows, split.branches(column[rows]))
        return split, weigh(self.sheet, self.criterion, self.data.features[at], subsets, first)

    def _choose(self, node: Node, at: int, found: Splits) -> int:
        """An attribute's best threshold, or its best grouping."""
        sheet, criterion, numeric = self.sheet, self.criterion, at not in self.values
        noun, places = "threshold" if numeric else "grouping", range(found.sums.shape[2])
        labels = Lazy(lambda n: found.split(n).labels(self.data)[0].removeprefix("≤ "), places)
        option = Dim(Axis(Lazy(lambda n: typed(labels[n]), places), labels=labels))
        after = criterion.times_n(found.sums).sum(axis=0) / node.size
        gains = work(
            sheet,
            "Gain",
            Known(f"{criterion.symbol}(S)", node.impurity) - Known("Weighted", after, option),
            key="candidates",
            ask=f"the gain of each {noun}",
            generic=False,
            marks=0,
            if_asked=2,
            few=0,
        )
        wording = Wording(
            f"For #, the {noun} # has the highest gain: #.",
            f"for #, the best {noun} gains #, and that is so for #",
            first="the lower one" if numeric else "the earlier one",
            wrong=("lowest gain chosen", "That has the lowest gain. Take the highest."),
        )
        choice = choose(
            sheet,
            gains,
            wording,
            largest=True,
            row=lambda _: self.data.features[at] + f" at {node.place}" * bool(node.path),
            scale=criterion.scale(node.impurity),
            key=noun,
            ask="the best threshold" if numeric else "the values that are best set apart",
            rule=say(f"Work out the gain of each {noun}, and take the highest."),
        )
        best = int(choice.chosen[0])
        sheet.show(self._options, found, labels, after, gains.array, best)
        sheet.announce(choice.ties())
        return best

    def _options(
        self,
        view: View,
        found: Splits,
        labels: Sequence[str],
        after: Floats,
        gains: Floats,
        best: int,
    ) -> Iterator[Block]:
        numeric, shown = not found.split(0).groups, view.sample(len(after), [best])
        classes = [class_name(self.space, c) for c in range(len(self.data.classes))]
        by_class = 0 < len(classes) <= 4

        def counts(side: int, n: int) -> object:
            sums = found.sums[:, side, n]
            return joined(", ", sums) if by_class else self.criterion.sizes(sums)

        def gain(n: int) -> Cell:
            rivals = gains[shown] if n == best else [gains[best]]
            return Cell(result(gains[n], rivals), "pick" if n == best else "")

        midway = "Each threshold lies midway between two neighbouring values."
        yield say(midway if numeric else "Each grouping sets some values apart from the rest.")
        under = ", ".join(name.text for name in classes) if by_class else "rows"
        heads = ("Threshold", "At or below", "Above") if numeric else ("Group", "In it", "The rest")
        sides = (field(heads[1 + side], partial(counts, side), under=under) for side in (0, 1))
        scores = field("Weighted", after, under=self.criterion.symbol), field("Gain", gain)
        yield table(view, len(after), field(heads[0], labels), *sides, *scores, shown=shown)

    def _rows(self, view: View, rows: Ints, left: list[int]) -> Iterator[Block]:
        columns, target = feature_fields(self.space), partial(target_of, self.space)
        fields = field("", self.data.names), *(columns[at] for at in left)
        shown = rows[view.sample(len(rows))].tolist()
        yield table(view, len(rows), *fields, field(self.data.target, target), shown=shown)

    def _label(self, below: list[tuple[Open, str]], best: Tried, root: bool) -> None:
        """Give each new leaf its class."""
        sheet, space, axis = self.sheet, self.space, best.measured.subsets.branch.axis
        ends = [v for v, (_, reason) in enumerate(below) if reason]
        leaves = [below[v][0].node for v in ends]
        if self.data.classes:
            votes = np.array([leaf.votes for leaf in leaves]).reshape(-1, len(self.data.classes))
            entry = Labels(
                value=votes.argmax(axis=1),
                rows=Axis([axis.names[v] for v in ends], secret=True),
                among=Axis(self.data.classes),
                tied=votes == votes.max(axis=1, keepdims=True),
                key="leaf classes",
                ask="the class at each branch that ends in a leaf",
                rule=say("A leaf has its rows' commonest class; or its parent's, if it has none."),
                why=lambda n: say("At #, that is #.", leaves[n].place, leaves[n].says(space)),
                go_on=_GO_ON * root,
                moot=not leaves,
                marks=0.5,
            )
            for leaf, label in zip(leaves, sheet.record(entry).tolist()):
                leaf.value = label

        which = "the root" if root else "this node"

        def outcome(v: int) -> object:
            return below[v][0].node.says(space) if below[v][1] else ""

        def layout(view: View) -> Iterator[Block]:
            score = "gain ratio" if self.criterion.ratio else "gain"
            yield say(f"# has the highest {score}, so # tests it.", best.name, which)
            fields = field(best.name, axis.label), *best.measured.fields(view)
            why = field("", lambda v: below[v][1] or "split again")
            yield table(view, len(below), *fields, field("Leaf", outcome), why)

        sheet.show(layout)
        sheet.announce(text for leaf in leaves for text in leaf.ties(space))
