"""How much a split gains, and which attribute gains most.

S is the rows at a node, A an attribute, and v one branch of a split.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.splits import typed
from tutor.working.blocks import Block
from tutor.working.choices import Choice, Wording, choose
from tutor.working.expressions import Dim, Expr, Known, mean, total
from tutor.working.formula import math
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .criteria import Criterion, Measured, Subsets, entropy, measure

MOST_WORKED = 6


def as_key(text: str) -> str:
    """Keys ignore a dash, which would make −1 and 1 the same; and a slash separates two keys."""
    return re.sub(r"(?<![^ {])-(?=\d)|-(?![^ ,}])", "minus", typed(text)).replace("/", " ")


class Tried(NamedTuple):
    """An attribute's split: the weighted impurity, and for a ratio the split information."""

    name: str
    measured: Measured
    weighted: float
    information: float

    @property
    def separates(self) -> bool:
        """Whether more than one branch has rows."""
        return bool(np.count_nonzero(self.measured.n.array) > 1)


def weigh(sheet: Sheet, criterion: Criterion, name: str, subsets: Subsets, first: bool) -> Tried:
    """The `first` attribute of all has its rules and its branches' arithmetic shown."""
    ask = f"the {criterion.noun} of each branch"
    found = measure(sheet, criterion, subsets, key="branches", ask=ask, marks=0.5)
    sheet.show(_branches, name, found, first)
    branch, size = subsets.branch, found.n.called("n_v")
    share, own = size / Known("n", size.array.sum()), found.impurity
    own_v = own.called(f"{criterion.symbol}(v)")
    each = partial(work, sheet, generic=False, shared=True, least=0, few=0, stages=(0,), marks=0.5)
    words = "Weight each branch by its share of the rows."
    weighted = each(
        "Weighted(A)",
        total(share * own_v, branch, size),
        name=lambda: math("Weighted(#)", name),
        key="weighted",
        ask=f"the weighted {criterion.noun} of the branches",
        mistakes=[
            Mistake("not weighted", f"That is the plain mean. {words}", mean(own, branch, size)),
            Mistake("not weighted", f"That is the plain sum. {words}", total(own, branch, size)),
        ],
    )
    if first:
        sheet.show(lambda _: [say("Branch $v$ of an attribute $A$ has $n_v$ of the $n$ rows.")])
    sheet.show(weighted.lines, 1, first)
    if not criterion.ratio:
        return Tried(name, found, float(weighted), 0)
    expr, mistakes = entropy(share, branch, size)
    # Under the entropy's own symbol, so that a wrong logarithm runs through both.
    information = each(
        criterion.symbol,
        expr,
        name=lambda: math("SplitInfo(#)", name),
        key="split information",
        ask="the split information",
        rule=math("SplitInfo(A) = −Σ({n_v}/n)·log_2({n_v}/n)"),
        mistakes=mistakes,
    )
    sheet.show(information.lines, 1, first)
    return Tried(name, found, float(weighted), float(information))


def _branches(view: View, name: str, found: Measured, first: bool) -> Iterator[Block]:
    branch = found.subsets.branch
    fields = field(name, branch.axis.label), *found.fields(view), *found.impurity.fields()
    yield table(view, len(branch), *fields)
    if first or view.full:
        for quantity in filter(None, (found.means, found.impurity)):
            yield from quantity.lines(view, MOST_WORKED, rule=False)


def compare(
    sheet: Sheet,
    criterion: Criterion,
    impurity: float,
    tried: Sequence[Tried],
    place: str = "",
    root_impurity: float = 0,
) -> Choice:
    """Each attribute's score, and the best. `place` names the node, unless it is the root."""
    root, noun = not place, criterion.score
    at = "at the root" if root else "at this node"
    scores = _scores(sheet, criterion, impurity, tried, None if root else root_impurity)
    if root:
        sheet.report("gains", {each.name: float(s) for each, s in zip(tried, scores.array)})
    wording = Wording(
        f"At #, # has the highest {noun}: #.",
        f"at #, the highest {noun} is #, for #",
        first="the earlier attribute",
        wrong=("lowest gain chosen", f"That has the lowest {noun}. Test the highest."),
    )
    usable = np.array([each.separates for each in tried])
    choice = choose(
        sheet,
        scores,
        wording,
        largest=True,
        row=lambda _: place or "the root",
        scale=criterion.scale(impurity),
        where=usable if usable.any() else None,
        key="root" if root else "split on",
        answer="root" if root else "",
        ask=f"the attribute to test {at}",
        predict=f"Which attribute is tested {at}?" if len(tried) > 1 else "",
        rule=say(f"The attribute with the highest {noun} is tested."),
    )
    if len(tried) > 1:
        sheet.show(_comparison, choice, math(scores.symbol.removesuffix("(A)")))
    sheet.announce(choice.ties())
    return choice


def _scores(
    sheet: Sheet,
    criterion: Criterion,
    impurity: float,
    tried: Sequence[Tried],
    root_impurity: float | None,
) -> Quantity:
    """The gains, or the gain ratios. At the root itself, there is no `root_impurity`."""
    attribute, root = Dim([each.name for each in tried]), root_impurity is None
    one_value = Known("", [not each.separates for each in tried], attribute)

    def score(symbol: str, expr: Expr, noun: str, mistakes: list[Mistake]) -> Quantity:
        found = work(
            sheet,
            f"{symbol}(A)",
            expr,
            name=f"{symbol}(#)",
            # Answer files ignore a capital letter. `ask` does not, so it takes only the root's.
            key=f"{noun}s" if root else f"{noun}s".capitalize(),
            answer="gains" if root and noun == criterion.score else "",
            ask=f"each attribute's {noun} at {'the root' if root else 'this node'}",
            mistakes=mistakes,
            unless=[Unless(one_value, 0, "# has one value here, so it gets #.")],
            rivals=attribute,
            shared=True,
            marks=2,
            few=0,
        )
        sheet.show(found.lines, 2 * MOST_WORKED, rule=root)
        return found

    after = Known("Weighted(A)", [each.weighted for each in tried], attribute)
    gain = Known(f"{criterion.symbol}(S)", impurity) - after
    words = f"That is the weighted {criterion.noun}. Take it from the node's own."
    mistakes = [Mistake("weighted impurity for gain", words, after)]
    if root_impurity is not None:
        words = f"That starts from the whole table's {criterion.noun}. Use this node's own."
        mistakes.append(Mistake("the root's impurity used", words, root_impurity - after))
    if criterion.key == "deviation":
        if root:
            sheet.show(lambda _: [say("The gain is the standard deviation reduction, or SDR.")])
        return score("SDR", gain, "gain", mistakes)
    if not criterion.ratio:
        return score("Gain", gain, "gain", mistakes)
    gains = score("Gain", gain, "information gain", mistakes)
    information = Known("SplitInfo(A)", [each.information for each in tried], attribute)
    undivided = Mistake("gain for ratio", "That is the gain. Divide it by SplitInfo.", gains)
    return score("GainRatio", gains / information, "gain ratio", [undivided])


def _comparison(view: View, choice: Choice, head: Any) -> Iterator[Block]:
    (attribute,) = choice.scores.dims
    fields = field("Attribute", attribute.axis.label), field(head, partial(choice.cell, 0))
    yield table(view, len(attribute), *fields, decisive=choice.chosen, posed=True)
