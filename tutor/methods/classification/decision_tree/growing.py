"""Growing a tree: a node at a time, with its working where anyone will read it."""

from collections import deque
from collections.abc import Iterator
from functools import partial

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit.opening import feature_fields, target_of
from tutor.toolkit.plots import class_legends
from tutor.toolkit.space import Space
from tutor.toolkit.splits import Split, Splits, typed
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.choices import Choice, Wording, choose, score_cell
from tutor.working.entries import Axis, Labels
from tutor.working.expressions import Dim, Known
from tutor.working.formula import joined
from tutor.working.prose import Text, say
from tutor.working.quantities import work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import largest, tie, unrounded
from tutor.working.view import View

from .criteria import measure_all
from .gains import Tried, as_key, compare, weigh
from .training import Pending, Training
from .tree import MOST_COUNTS, Node

# Nobody works the trees of leave-one-out on more rows than this.
MOST_IN_TURN = 20
_GO_ON = (
    "For each later node, write a block that is named by its path, as in `A = yes:` or "
    "`A = yes and x <= 2.5:`. It takes the keys from `attribute` on, with `split on` for `root`."
)


def grow(training: Training, sheet: Sheet) -> Node:
    top = training.root()
    root, size = top.node, len(top.rows)
    whole = training.subsets(Dim(["S"], implied=True), root.sums[:, None], top.rows, 0 * top.rows)
    root.adopt(measure_all(sheet, training.criterion, whole), 0)
    if root.stop:
        _only_leaf(training, top, sheet)
        return root
    holdout, is_tested = training.problem.holdout, bool(training.space.held_out)
    in_turn = bool(is_tested and holdout and holdout.in_turn and not holdout.folds)
    unread = sheet.skipping or (in_turn and size > MOST_IN_TURN)
    waiting, number = deque([top] if unread else split_by_hand(training, top, root, sheet)), 1
    while waiting:
        pending, number = waiting.popleft(), number + 1
        if unread or sheet.skips(number, size):
            with sheet.step(key=f"node {number}", skip=True):
                if sheet.is_passive:
                    below = _split_quickly(training, pending, sheet)
                else:
                    below = split_by_hand(training, pending, root, sheet)
            # Small nodes cost least, so with those first a tree that is too large is refused soon.
            waiting.extendleft(sorted(below, key=lambda each: -len(each.rows)))
        else:
            place = pending.node.place
            with sheet.step(say("The rows with #", place), as_key(place), open_ended=number):
                waiting.extend(split_by_hand(training, pending, root, sheet))
    return root


def _only_leaf(training: Training, top: Pending, sheet: Sheet) -> None:
    names = training.data.features
    scores = training.scores(top) if len(top.rows) > 1 else np.zeros(len(names))
    sheet.report("gains", dict(zip(names, np.maximum(scores, 0).tolist())))
    sheet.report("root", None)
    sheet.show(lambda _: [say("The root is a leaf: #.", top.node.stop)])
    sheet.announce(top.node.ties(training.space))


def _split_quickly(training: Training, pending: Pending, sheet: Sheet) -> list[Pending]:
    """The same split as `split_by_hand` makes, with no working."""
    node, data, criterion = pending.node, training.data, training.criterion
    scores, scale = training.scores(pending), criterion.scale(node.impurity)
    at, *rivals = largest(scores, scale)
    found = training.candidates(pending, at)
    assert found is not None
    best, *equals = largest(criterion.gains(found.sums), scale)
    below = training.divide(pending, found.split(best), found.sums[:, :, best])

    def ties() -> Iterator[Text]:
        if equals or rivals:
            tests = [found.split(n).conditions(data)[0] for n in [best, *equals[:9]]]
            taken = tests[0] if equals else data.features[at]
            others = tests[1:] + [data.features[n] for n in rivals]
            what = say("at #, several tests score #", node.place, unrounded(scores[at]))
            yield tie(what, say("# is taken, the first", taken), others)

    sheet.announce(ties())
    sheet.announce(node.leaf_ties(training.space))
    return below


def split_by_hand(training: Training, pending: Pending, root: Node, sheet: Sheet) -> list[Pending]:
    node, names, criterion = pending.node, training.data.features, training.criterion
    found = [training.candidates(pending, at) for at in range(len(names))]
    left = [at for at in range(len(names)) if found[at] or at not in pending.tested]
    if node is not root:
        sheet.show(_rows, training.space, pending.rows, left)
        own = work(
            sheet,
            f"{criterion.symbol}(S)",
            Known("", node.impurity),
            key=criterion.key.capitalize(),
            ask=f"the {criterion.noun} of these rows",
            rule=None,
            marks=0,
        )
        node.impurity = float(own)
    splits, tried = list[Split](), list[Tried]()
    for at in left:
        with sheet.step(say("Try #", names[at]), as_key(f"attribute {names[at]}"), line=2):
            split, sums, branch = _best_split(training, pending, at, found[at], sheet)
            taken = split.branches(training.columns[at][pending.rows])
            subsets = training.subsets(branch, sums, pending.rows, taken)
            splits.append(split)
            tried.append(weigh(sheet, criterion, names[at], subsets, node is root and not tried))
    with sheet.step("The best attribute", line=3):
        place = "" if node is root else node.place
        (chosen,) = compare(sheet, criterion, node.impurity, tried, place, root.impurity).chosen
    best = tried[chosen]
    # A student may have chosen an attribute with one value. That run ends here.
    assert best.separates
    with sheet.step(say("Split on #", best.name), line=4):
        below = training.divide(pending, splits[chosen], best.measured.subsets.sums)
        for v, child in enumerate(node.children):
            if child.size:
                child.adopt(best.measured, v)
        if training.data.classes:
            _label_leaves(training.space, node, best.measured.subsets.branch.axis, sheet)
        sheet.show(_children, training, node, best)
        sheet.announce(node.leaf_ties(training.space))
    return below


def _best_split(
    training: Training, pending: Pending, at: int, found: Splits | None, sheet: Sheet
) -> tuple[Split, Floats, Dim]:
    """One attribute's best split, the sums of its branches, and their names."""
    has_choice = found is not None and found.size > 1
    if found is None:
        # One branch holds all the rows.
        value = training.columns[at][pending.rows[0]]
        split = Split(at, [[int(value)]]) if at in training.categories else Split(at, (), value)
        sums = pending.node.sums[:, None]
    else:
        best = _choose(training, pending.node, at, found, sheet) if has_choice else 0
        split, sums = found.split(best), found.sums[:, :, best]
    labels = split.labels(training.data)[: sums.shape[1]]
    return split, sums, Dim(Axis(list(map(typed, labels)), labels=labels, secret=has_choice))


def _choose(training: Training, node: Node, at: int, found: Splits, sheet: Sheet) -> int:
    """An attribute's best threshold, or its best grouping."""
    data, criterion, numeric = training.data, training.criterion, at in training.numeric
    noun, places = "threshold" if numeric else "grouping", range(found.size)
    labels = Lazy(lambda n: found.split(n).labels(data)[0].removeprefix("≤ "), places)
    option = Dim(Axis(Lazy(lambda n: typed(labels[n]), places), labels=labels))
    after = Known("Weighted", criterion.times_n(found.sums).sum(axis=0) / node.size, option)
    gains = work(
        sheet,
        "Gain",
        Known(f"{criterion.symbol}(S)", node.impurity) - after,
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
        row=lambda _: f"{data.features[at]} at {node.place}" if node.path else data.features[at],
        scale=criterion.scale(node.impurity),
        key=noun,
        ask="the best threshold" if numeric else "the values that are best set apart",
        rule=say(f"Work out the gain of each {noun}, and take the highest."),
    )
    sheet.show(_candidates, training, found, after, choice)
    sheet.announce(choice.ties())
    return int(choice.chosen[0])


def _label_leaves(space: Space, node: Node, branches: Axis, sheet: Sheet) -> None:
    names = [name for name, child in zip(branches.names, node.children) if child.stop]
    leaves = [child for child in node.children if child.stop]
    votes = np.array([leaf.sums for leaf in leaves]).reshape(-1, len(space.data.classes))
    entry = Labels(
        value=votes.argmax(axis=1),
        rows=Axis(names, secret=True),
        among=Axis(space.data.classes),
        tied=votes == votes.max(axis=1, keepdims=True),
        key="leaf classes",
        ask="the class at each branch that ends in a leaf",
        rule=say("A leaf has its rows' commonest class; or its parent's, if it has none."),
        why=lambda n: say("At #, that is #.", leaves[n].place, leaves[n].says(space)),
        go_on="" if node.path else _GO_ON,
        moot=not leaves,
        marks=0.5,
    )
    for leaf, label in zip(leaves, sheet.record(entry).tolist()):
        leaf.value = label


def _rows(view: View, space: Space, rows: Ints, attributes: list[int]) -> Iterator[Block]:
    columns, data = feature_fields(space), space.data
    yield table(
        view,
        len(rows),
        field("", data.names),
        *(columns[at] for at in attributes),
        field(data.target, partial(target_of, space)),
        shown=rows[view.sample(len(rows))].tolist(),
    )


def _candidates(
    view: View, training: Training, found: Splits, after: Known, choice: Choice
) -> Iterator[Block]:
    if found.split(0).groups:
        yield say("Each grouping sets some values apart from the rest.")
        name, left, right = "Group", "In it", "The rest"
    else:
        yield say("Each threshold lies midway between two neighbouring values.")
        name, left, right = "Threshold", "At or below", "Above"
    gains, (best,) = choice.scores.array, choice.chosen
    shown, by_class = view.sample(found.size, [best]), 0 < len(training.data.classes) <= MOST_COUNTS
    under = ", ".join(class_legends(training.space)) if by_class else "rows"

    def counts(side: int, n: int) -> object:
        sums = found.sums[:, side, n]
        return joined(", ", sums) if by_class else training.criterion.sizes(sums)

    yield table(
        view,
        found.size,
        field(name, after.dims[0].axis.labels),
        field(left, partial(counts, 0), under=under),
        field(right, partial(counts, 1), under=under),
        field("Weighted", after.array, under=training.criterion.symbol),
        field("Gain", partial(score_cell, gains, best=best, shown=gains[shown])),
        shown=shown,
    )


def _children(view: View, training: Training, node: Node, best: Tried) -> Iterator[Block]:
    children, which = node.children, "this node" if node.path else "the root"
    yield say("# has the highest #, so # tests it.", best.name, training.criterion.score, which)
    yield table(
        view,
        len(children),
        field(best.name, best.measured.subsets.branch.axis.label),
        *best.measured.fields(view),
        field("Leaf", lambda v: children[v].says(training.space) if children[v].stop else ""),
        field("", lambda v: children[v].stop or "split again"),
    )
