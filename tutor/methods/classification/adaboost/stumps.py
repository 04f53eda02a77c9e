"""Decision stumps, and the search for the one with the least weighted error."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from tutor.problem.data import Data
from tutor.problem.nodes import Lazy
from tutor.problem.refusal import Refusal
from tutor.toolkit.partition import first_tied
from tutor.toolkit.plots import by_class, plot, query_dots, ringed_as
from tutor.toolkit.space import Space, class_name
from tutor.toolkit.splits import Split, Splits, at_thresholds, class_tallies, in_two_groups, typed
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell
from tutor.working.choices import score_cell
from tutor.working.entries import Axis, Label
from tutor.working.figures import Contour, Plot
from tutor.working.formula import result
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below, smallest, unrounded
from tutor.working.view import View

from .problem import AdaBoost

# The weights add up to 1. This is the `scale` that `ties` takes for their sums.
_SCALE = 10


class Stump(NamedTuple):
    """It says +1 in the branch `side`, and −1 elsewhere. With no split, it says `side` to all."""

    split: Split | None
    side: int

    def votes(self, points: Floats) -> Floats:
        if self.split is None:
            return np.full(len(points), float(self.side))
        return np.where(self.split.branches(points[:, self.split.at]) == self.side, 1.0, -1.0)

    def condition(self, data: Data) -> str:
        if self.split is None:
            return "always" if self.side > 0 else "never"
        return self.split.conditions(data)[self.side]


class TrainingSet:
    """The rows that stumps are found for. `y` is +1 or −1, for the classes `plus` and `minus`."""

    def __init__(self, problem: AdaBoost, space: Space) -> None:
        self.problem, self.space, self.data = problem, space, space.data
        self.y = np.where(self.data.labels == problem.positive, 1.0, -1.0)
        self.plus = class_name(space, problem.positive)
        self.minus = class_name(space, 1 - problem.positive)
        self.orders = {at: np.argsort(x) for at, x in enumerate(space.points.T) if np.ptp(x)}
        self.sorted = {at: space.points[order, at] for at, order in self.orders.items()}
        if not self.orders:
            cause = "every attribute has one value in all the rows, so there is no stump."
            raise Refusal(cause, "Add an attribute that varies.", problem.place)

    def splits(self, tallies: Floats) -> Iterator[Splits]:
        for at, order in self.orders.items():
            how = in_two_groups if at in self.data.categories else at_thresholds
            yield how(at, self.sorted[at], tallies.take(order, axis=1))

    def in_words(self, stump: Stump) -> Text:
        if stump.split is None:
            return say("# for every row", self.plus if stump.side > 0 else self.minus)
        return say("# where #, and # elsewhere", self.plus, stump.condition(self.data), self.minus)


class Candidates:
    """Every stump, by number, with its weighted error.

    Each split gives two: the class that is seen first takes its first branch, or else its second.
    After those may come the two that give every row one class.
    """

    def __init__(self, rows: TrainingSet, w: Floats) -> None:
        self.rows, self.positive = rows, rows.problem.positive
        tallies = class_tallies(rows.data, w)
        self.found = list(rows.splits(tallies))
        first, second = np.concatenate([each.sums for each in self.found], axis=2)
        self.by_split = np.column_stack([second[0] + first[1], first[0] + second[1]])
        self.one_class = tallies.sum(axis=1)[::-1]
        self.errors = self.by_split.ravel()
        if rows.problem.any_sides:
            self.errors = np.append(self.errors, self.one_class)

    def stump(self, n: int) -> Stump:
        split, way = divmod(n, 2)
        for each in self.found:
            if split < each.size:
                return Stump(each.split(split), int(way != self.positive))
            split -= each.size
        return Stump(None, 1 if way == self.positive else -1)

    def number(self, split: int, side: int) -> int:
        """That of the stump which says +1 on this side of the split."""
        return 2 * split + (side != self.positive)

    def condition(self, n: int) -> str:
        return self.stump(n).condition(self.rows.data)


def best_stump(rows: TrainingSet, w: Floats, t: int, sheet: Sheet) -> Stump:
    found = Candidates(rows, w)
    equals, numbers = smallest(found.errors, _SCALE), range(len(found.errors))
    names = Lazy(lambda n: typed(found.condition(n)), numbers)
    entry = Label(
        value=equals[0],
        among=Axis(names, labels=Lazy(found.condition, numbers), secret=True),
        options=equals.copy if len(equals) > 1 else None,
        key="stump",
        ask=f"where the best stump says {rows.plus.text}, as in A = yes or x <= 1.5",
        rule=say("Try each split both ways round, and take the least weighted error."),
        why=lambda: say("The best stump says #.", rows.in_words(found.stump(equals[0]))),
    )
    best = sheet.record(entry)
    sheet.show(_errors, found, best, t)
    what = f"in round {t}, more than one stump has the least error, #"
    least = unrounded(found.errors[equals[0]])
    sheet.announce(first_tied(equals, partial(_named, found), "The first is taken, #", what, least))
    return found.stump(best)


def _errors(view: View, found: Candidates, best: int, t: int) -> Iterator[Block]:
    size, errors, stump = len(found.by_split), found.errors, found.stump(best)
    shown = view.sample(size, [best // 2] if stump.split else [])
    rivals = found.by_split[shown]

    def cell(side: int, split: int) -> Cell:
        return score_cell(errors, found.number(split, side), best, rivals)

    over = f"ε, if it says {found.rows.plus.text}"
    yield table(
        view,
        size,
        field("Test", lambda split: found.condition(found.number(split, 0))),
        field("there", partial(cell, 0), over=over),
        field("elsewhere", partial(cell, 1), over=over),
        shown=shown,
        uniform=True,
    )
    if below(found.one_class.min(), found.by_split.min(), _SCALE):
        words = "To give every row one class does better still, with $ε = #$."
        if stump.split:
            words += " That is not a stump here<< (see `stumps`)>>."
        yield say(words, result(found.one_class.min()))
    yield say("$h_#$ says #.", str(t), found.rows.in_words(stump))


def _named(found: Candidates, n: int) -> Text:
    if (stump := found.stump(n)).split is None:
        return found.rows.in_words(stump)
    return say("# where #", found.rows.plus, found.condition(n))


def weighted_vote(stumps: list[Stump], alphas: Sequence[float], points: Floats) -> Floats:
    return np.asarray(sum(alpha * stump.votes(points) for stump, alpha in zip(stumps, alphas)))


def picture(
    view: View,
    space: Space,
    caption: str,
    stumps: list[Stump],
    alphas: list[float],
    wrong: list[int],
) -> Iterator[Plot]:
    if view.plots and not space.data.categories and space.points.shape[1] <= 2:
        dots = ringed_as("wrong", by_class(space, wrong))
        edge = Contour(partial(weighted_vote, stumps, alphas), legend="boundary")
        yield plot(space, caption, [edge, *dots, *query_dots(space.queries)])
