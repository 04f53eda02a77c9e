"""Growing a tree: a node at a time, with its working where anyone will read it."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from tutor.working.expressions import Dim
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.ties import largest, tie, unrounded

from .by_hand import split_by_hand
from .criteria import measure_all
from .gains import as_key
from .training import Pending, Training
from .tree import Node

# Nobody works the trees of leave-one-out on more rows than this.
MOST_IN_TURN = 20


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
