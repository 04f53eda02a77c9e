"""How mixed a set of rows is: its impurity, by each criterion."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.data import numbered
from tutor.toolkit.space import class_word
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block
from tutor.working.expressions import (
    Called,
    Dim,
    Expr,
    Known,
    TotalBy,
    greatest,
    larger,
    ln,
    log2,
    same,
    sqrt,
    total,
)
from tutor.working.formula import Formula, given, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import earliest, row_minima, snap
from tutor.working.view import View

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


# The kernels give n × the impurity, from sums of tallies along the first axis.


def _n_entropy(counts: Floats) -> Any:
    def n_log_n(n: Floats) -> Any:
        return n * np.log2(np.maximum(n, 1))

    return n_log_n(counts.sum(axis=0)) - n_log_n(counts).sum(axis=0)


def _n_gini(counts: Floats) -> Any:
    n = counts.sum(axis=0)
    return n - np.square(counts).sum(axis=0) / np.maximum(n, 1)


def _n_error(counts: Floats) -> Any:
    return counts.sum(axis=0) - counts.max(axis=0)


def _n_variance(sums: Floats) -> Any:
    n, ys, squares = sums
    return snap(squares - ys**2 / np.maximum(n, 1), 10 * squares.max())


def _n_deviation(sums: Floats) -> Any:
    return np.sqrt(sums[0] * _n_variance(sums))


class Criterion(NamedTuple):
    """`key` is the impurity's name in an answer file. Only those for classes have a `formula`."""

    symbol: str
    noun: str
    key: str
    times_n: Callable[[Floats], Any]
    formula: Callable[[Expr, Dim, Expr], Formulas] | None = None
    ratio: bool = False

    @property
    def score(self) -> str:
        """What attributes are compared by."""
        return "gain ratio" if self.ratio else "gain"

    def sizes(self, sums: Floats) -> Any:
        return sums.sum(axis=0) if self.formula else sums[0]

    def scale(self, impurity: float) -> float:
        """How large the terms of a gain are, as the `scale` that `ties` takes."""
        return 10 * (1 if self.formula else impurity)

    def gains(self, sums: Floats) -> Floats:
        """Of each candidate split. The sums are by tally, then branch, and last by candidate."""
        whole = sums[..., :1].sum(axis=1)
        return np.asarray((self.times_n(whole) - self.times_n(sums).sum(0)) / self.sizes(whole))

    def best_scores(self, sums: Floats, impurity: float, where: Bools | bool = True) -> Any:
        """For each attribute, along the third axis, the score of the candidate that gains most."""
        gains = np.where(where, self.gains(sums), -np.inf)
        highest = gains.max(axis=1)
        if not self.ratio:
            return highest
        best = earliest(row_minima(-gains, self.scale(impurity)))
        sizes = self.sizes(sums[:, :, np.arange(len(best)), best])
        return highest / (_n_entropy(sizes) / sizes.sum(axis=0))


CRITERIA = {
    "gain": Criterion("Entropy", "entropy", "entropy", _n_entropy, entropy),
    "gain-ratio": Criterion("Entropy", "entropy", "entropy", _n_entropy, entropy, ratio=True),
    "gini": Criterion("Gini", "Gini index", "gini", _n_gini, gini),
    "error": Criterion("Error", "error rate", "error", _n_error, error),
    "variance": Criterion("Var", "variance", "variance", _n_variance),
    "deviation": Criterion("SD", "standard deviation", "deviation", _n_deviation),
}

# As books print them, with no brackets round the sum.
_RULES = {
    "entropy": "Entropy = −Σp·log_2(p)",
    "gini": "Gini = 1 − Σp^2",
    "error": "Error = 1 − max p",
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
        """The columns of a table: each class's count, the number of rows, and any mean."""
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
    branch = subsets.branch
    n, means = Known("n", criterion.sizes(subsets.sums), branch), None
    if criterion.formula:
        kind = Dim(subsets.classes)
        count = Known("count", subsets.sums.T, branch, kind)
        expr, mistakes = criterion.formula(Called("p", count / n), kind, count)
        entry["rule"] = math(_RULES[criterion.key])
    else:
        assert subsets.targets is not None
        means, squares = _squares_about_means(sheet, subsets.targets, n)
        expr, sample, mistakes = squares / n, squares / larger(n - 1, 1), []
        if criterion.key == "deviation":
            mistakes = [Mistake("no square root", "That is the variance. Take its root.", expr)]
            expr, sample = sqrt(expr), sqrt(sample)
        mistakes.append(Mistake("divided by n − 1", "A tree's variance divides by n.", sample))
    entry |= {"mistakes": mistakes, "stages": (0,) if criterion.formula else (0, -1), "least": 0}
    return Measured(subsets, n, _for_each(sheet, criterion.symbol, expr, n, **entry), means)


def _squares_about_means(sheet: Sheet, targets: Targets, n: Known) -> tuple[Quantity, Expr]:
    """Each subset's mean μ, and its Σ(y − μ)²."""
    (branch,), row = n.dims, Dim(numbered("P", len(targets.y)))
    y, own = Known("y", targets.y, row), Known("", targets.branches, row)

    def added(term: Expr) -> Expr:
        counts = targets.counts
        return TotalBy(term if counts is None else term * Known("f", counts, row), own, branch)

    key, whose = ("mean", "all the rows") if branch.implied else ("means", "each branch")
    ask = f"the mean of {whose}"
    means = _for_each(sheet, "μ", added(y) / n, n, key=key, ask=ask, marks=0.5, stages=(0,))
    return means, added((y - means.looked_up(branch, own)) ** 2)


def _for_each(sheet: Sheet, symbol: str, expr: Expr, n: Known, **entry: Any) -> Quantity:
    """A quantity of each subset. Those with no rows are not asked for."""
    (branch,) = n.dims
    if not branch.implied:
        entry["asked"] = n.array > 0
    return work(
        sheet,
        symbol,
        expr,
        name=f"{symbol}(S)" if branch.implied else f"{symbol}(#)",
        unless=[Unless(same(n, 0), 0, "No row has #, so it counts as #.")],
        generic=False,
        shared=True,
        few=0,
        **entry,
    )


def measure_all(sheet: Sheet, criterion: Criterion, whole: Subsets) -> Measured:
    """The first step. Its one subset is all the rows."""
    what = f"{criterion.noun} of all the rows"
    with sheet.step(f"The {what}", line=1):
        ask = f"the {what}"
        found = measure(sheet, criterion, whole, key=criterion.key, answer="impurity", ask=ask)
        sheet.show(_all_rows, found)
    return found


def _all_rows(view: View, found: Measured) -> Iterator[Block]:
    yield table(view, 1, field("", ["S"]), *found.fields(view))
    if found.means:
        yield from found.means.lines(view)
    else:
        yield say("$p$ is each class's share of the rows.")
    yield from found.impurity.lines(view)
