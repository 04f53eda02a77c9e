"""How mixed a set of rows is, and how much a split gains by lowering that.

S is the rows at a node, A an attribute, and v one branch of a split.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.data import numbered
from tutor.toolkit.space import class_word
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block
from tutor.working.choices import Choice, Wording, choose
from tutor.working.expressions import (
    Called,
    Dim,
    Expr,
    Known,
    TotalBy,
    greatest,
    ln,
    log2,
    mean,
    sqrt,
    total,
)
from tutor.working.formula import Formula, given, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import snap
from tutor.working.view import View

FEW = 6
Formulas = tuple[Expr, list[Mistake]]


def entropy(p: Expr, along: Dim, where: Expr) -> Formulas:
    bits, nats = total(p * log2(p), along, where), total(p * ln(p), along, where)
    base = "Entropy is in bits, so use log₂."
    return -bits, [
        Mistake("natural logarithm", f"That uses ln. {base}", -nats),
        Mistake("logarithm to base 10", f"That uses the log key. {base}", -nats / np.log(10)),
        Mistake("minus sign lost", "Entropy is never negative. Keep the minus sign.", bits),
    ]


def gini(p: Expr, along: Dim, where: Expr) -> Formulas:
    squares = total(p**2, along)
    return 1 - squares, [Mistake("not taken from 1", "That is Σp². Take it from 1.", squares)]


def error(p: Expr, along: Dim, where: Expr) -> Formulas:
    right, words = greatest(p, along), "That is the majority's share. Take it from 1."
    return 1 - right, [Mistake("not taken from 1", words, right)]


def _n_log_n(n: Floats) -> Floats:
    return np.asarray(n * np.log2(np.maximum(n, 1)))


def _entropy(sums: Floats) -> Any:
    return _n_log_n(sums.sum(axis=0)) - _n_log_n(sums).sum(axis=0)


def _gini(sums: Floats) -> Any:
    return (n := sums.sum(axis=0)) - np.square(sums).sum(axis=0) / np.maximum(n, 1)


def _squares(sums: Floats) -> Any:
    """From Σ1, Σy and Σy²."""
    return snap(sums[2] - sums[1] ** 2 / np.maximum(sums[0], 1), 10 * sums[2].max())


class Criterion(NamedTuple):
    """`times_n` is n × the impurity, from sums of tallies. Only classes have a `formula`."""

    symbol: str
    noun: str
    times_n: Callable[[Floats], Any]
    formula: Callable[[Expr, Dim, Expr], Formulas] | None = None
    ratio: bool = False

    def sizes(self, sums: Floats) -> Any:
        return sums.sum(axis=0) if self.formula else sums[0]

    def scores(self, sums: Floats) -> Floats:
        """The gain of each candidate split. It is the tuned form of `weigh` and `compare`."""
        whole = sums[:, :, :1].sum(axis=1)
        return np.asarray((self.times_n(whole) - self.times_n(sums).sum(0)) / self.sizes(whole))

    def scale(self, impurity: float) -> float:
        """For `ties`."""
        return 10 * (1 if self.formula else impurity)


CRITERIA = {
    "gain": Criterion("Entropy", "entropy", _entropy, entropy),
    "gain-ratio": Criterion("Entropy", "entropy", _entropy, entropy, ratio=True),
    "gini": Criterion("Gini", "Gini index", _gini, gini),
    "error": Criterion("Error", "error rate", lambda s: s.sum(axis=0) - s.max(axis=0), error),
    "variance": Criterion("Var", "variance", _squares),
    "deviation": Criterion("SD", "standard deviation", lambda s: np.sqrt(s[0] * _squares(s))),
}
_RULES = {
    "Entropy": "Entropy = −Σp·log_2(p)",
    "Gini": "Gini = 1 − Σp^2",
    "Error": "Error = 1 − max p",
}


class Targets(NamedTuple):
    """For a regression: each row's value, its branch, and how many times it occurs."""

    y: Floats
    branches: Ints
    counts: Floats | None


class Subsets(NamedTuple):
    """The rows of each branch, as `sums` of their tallies. Those of `classes` are counts."""

    branch: Dim
    sums: Floats
    classes: Sequence[str]
    targets: Targets | None = None


class Measured(NamedTuple):
    subsets: Subsets
    n: Known
    impurity: Quantity
    means: Quantity | None

    def fields(self, view: View) -> list[Field]:
        """Each class's count, or the mean; between them, the size."""
        _, sums, classes, _ = self.subsets
        counts = [
            field(class_word(classes, c).text, partial(_count, sums[c]), tint=c)
            for c in view.sample(len(classes))
        ]
        means = self.means.fields("Mean") if self.means else []
        return [*counts, field("Rows", partial(_count, self.n.array)), *means]


def _count(counts: Floats, v: int) -> Formula:
    return given(counts[v])


def measure(sheet: Sheet, criterion: Criterion, subsets: Subsets, **entry: Any) -> Measured:
    """The impurity of each subset."""
    branch, sums, classes, targets = subsets
    n, means = Known("n", criterion.sizes(sums), branch), None
    of = "S" if branch.implied else "#"
    empty = [Unless(Known("", n.array == 0, branch), 0, "No row has #, so it counts as #.")]
    each = partial(work, sheet, unless=empty, generic=False, shared=True, few=0)
    if not branch.implied:
        each = partial(each, asked=n.array > 0)
    if criterion.formula:
        count = Known("count", sums.T, branch, kind := Dim(classes))
        expr, mistakes = criterion.formula(Called("p", count / n), kind, count)
        entry["rule"] = math(_RULES[criterion.symbol])
    else:
        assert targets is not None
        row = Dim(numbered("P", len(targets.y)))
        y, own = Known("y", targets.y, row), Known("", targets.branches, row)

        def added(term: Expr) -> Expr:
            counts = targets.counts
            return TotalBy(term if counts is None else term * Known("f", counts, row), own, branch)

        key, whose = ("mean", "all the rows") if branch.implied else ("means", "each branch")
        ask = f"the mean of {whose}"
        means = each("μ", added(y) / n, name=f"μ({of})", key=key, ask=ask, marks=0.5, stages=(0,))
        squares = added((y - means.looked_up(branch, own)) ** 2)
        expr, sample, mistakes = squares / n, squares / (n - 1 + Known("", n.array < 2, branch)), []
        if criterion.symbol == "SD":
            mistakes = [Mistake("no square root", "That is the variance. Take its root.", expr)]
            expr, sample = sqrt(expr), sqrt(sample)
        mistakes.append(Mistake("divided by n − 1", "A tree's variance divides by n.", sample))
    name, stages = f"{criterion.symbol}({of})", (0,) if criterion.formula else (0, -1)
    found = each(criterion.symbol, expr, name=name, mistakes=mistakes, stages=stages, **entry)
    return Measured(subsets, n, found, means)


def measure_all(sheet: Sheet, criterion: Criterion, whole: Subsets) -> Measured:
    """The first step. Its one subset is all the rows."""
    ask = f"the {criterion.noun} of all the rows"
    with sheet.step(f"T{ask[1:]}", line=1):
        key = criterion.noun.split()[0].lower() if criterion.symbol != "SD" else "deviation"
        found = measure(sheet, criterion, whole, key=key, answer="impurity", ask=ask, least=0)
        sheet.show(_all_rows, found)
    return found


def _all_rows(view: View, found: Measured) -> Iterator[Block]:
    yield table(view, 1, field("", ["S"]), *found.fields(view))
    if found.means:
        yield from found.means.lines(view)
    else:
        yield say("$p$ is each class's share of the rows.")
    yield from found.impurity.lines(view)


class Tried(NamedTuple):
    """An attribute's split: the weighted impurity, and for a ratio the split information."""

    name: str
    measured: Measured
    weighted: float
    information: float


def weigh(sheet: Sheet, criterion: Criterion, name: str, subsets: Subsets, first: bool) -> Tried:
    """The `first` attribute of all has its rules and its branches' arithmetic shown."""
    ask = f"the {criterion.noun} of each branch"
    found = measure(sheet, criterion, subsets, key="branches", ask=ask, least=0, marks=0.5)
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
    for quantity in (found.means, found.impurity) if first or view.full else ():
        yield from quantity.lines(view, FEW, rule=False) if quantity else ()


def compare(
    sheet: Sheet,
    criterion: Criterion,
    whole: float,
    tried: Sequence[Tried],
    usable: Bools,
    place: str = "",
    at_root: float = 0,
) -> Choice:
    """Each attribute's gain, and the best. `place` names the node, unless it is the root."""
    attribute, root = Dim([each.name for each in tried]), not place
    before = Known(f"{criterion.symbol}(S)", whole)
    after = Known("Weighted(A)", [each.weighted for each in tried], attribute)
    at = "at the root" if root else "at this node"

    def scores(symbol: str, expr: Expr, key: str, answers: bool, *wrong: Mistake) -> Quantity:
        # Answer files ignore a capital letter. `ask` does not, so it takes only the root's.
        found = work(
            sheet,
            f"{symbol}(A)",
            expr,
            name=f"{symbol}(#)",
            key=key if root else key.capitalize(),
            answer="gains" * (root and answers),
            ask=f"each attribute's {key[:-1]} {at}",
            mistakes=wrong,
            unless=[
                Unless(Known("", ~usable, attribute), 0, "# has one value here, so it gets #.")
            ],
            rivals=attribute,
            shared=True,
            marks=2,
            few=0,
        )
        sheet.show(found.lines, 2 * FEW, root)
        return found

    words = f"That is the weighted {criterion.noun}. Take it from the node's own."
    wrong = [Mistake("weighted impurity for gain", words, after)]
    if not root:
        words = f"That starts from the whole table's {criterion.noun}. Use this node's own."
        wrong.append(Mistake("the root's impurity used", words, at_root - after))
    key = "information gains" if criterion.ratio else "gains"
    if criterion.symbol == "SD" and root:
        sheet.show(lambda _: [say("The gain is the standard deviation reduction, or SDR.")])
    symbol = "SDR" if criterion.symbol == "SD" else "Gain"
    score = scores(symbol, before - after, key, not criterion.ratio, *wrong)
    if criterion.ratio:
        information = Known("SplitInfo(A)", [each.information for each in tried], attribute)
        plain = Mistake("gain for ratio", "That is the gain. Divide it by SplitInfo.", score)
        score = scores("GainRatio", score / information, "gain ratios", True, plain)
    if root:
        sheet.report("gains", dict(zip(attribute.axis.names, score.array.tolist())))
    noun = "gain ratio" if criterion.ratio else "gain"
    wording = Wording(
        f"At #, # has the highest {noun}: #.",
        f"at #, the highest {noun} is #, for #",
        first="the earlier attribute",
        wrong=("lowest gain chosen", f"That has the lowest {noun}. Test the highest."),
    )
    choice = choose(
        sheet,
        score,
        wording,
        largest=True,
        row=lambda _: place or "the root",
        scale=criterion.scale(whole),
        where=usable if usable.any() else None,
        key="root" if root else "split on",
        answer="root" * root,
        ask=f"the attribute to test {at}",
        predict=f"Which attribute is tested {at}?" * (len(tried) > 1),
        rule=say(f"The attribute with the highest {noun} is tested."),
    )
    if tried[1:]:
        sheet.show(_scores, choice, math(score.symbol.removesuffix("(A)")))
    sheet.announce(choice.ties())
    return choice


def _scores(view: View, choice: Choice, head: Any) -> Iterator[Block]:
    (attribute,) = choice.scores.dims
    fields = field("Attribute", attribute.axis.label), field(head, partial(choice.cell, 0))
    yield table(view, len(attribute), *fields, decisive=choice.chosen, posed=True)
