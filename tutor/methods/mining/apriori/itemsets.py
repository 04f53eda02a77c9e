"""What both ways of mining share: the problem, its threshold, and itemsets as entries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil, floor
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.problem.refusal import Place, Refusal
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Cell
from tutor.working.entries import Axis, Numbers, plain_number
from tutor.working.expressions import Known
from tutor.working.formula import Formula, given, group, joined, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say, separated
from tutor.working.quantities import work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field
from tutor.working.ties import equal
from tutor.working.view import View

from .transactions import Itemset, Transactions

Counts: TypeAlias = dict[Itemset, float]
MOST_ITEMSETS = 10_000
MOST_TRIED = 100_000  # candidates, and again rules


class Mining(NamedTuple):
    """`support` is a count, unless it `is_share`. `place` is where it was given."""

    data: Transactions
    support: float
    is_share: bool
    strict: bool
    confidence: float | None
    largest_only: bool
    by_tree: bool
    order: list[int]
    place: Place

    def named(self, itemset: Sequence[int]) -> list[str]:
        return [self.data.items[item] for item in itemset]

    def braced(self, itemset: Sequence[int]) -> Formula:
        return group(self.named(itemset))

    def listing(self, itemsets: Sequence[Itemset]) -> Formula | str:
        braced = Lazy(lambda n: self.braced(itemsets[n]), range(len(itemsets)))
        return joined(", ", braced, most=40) if itemsets else "none"

    def axis(self, itemsets: Sequence[Itemset]) -> Axis:
        """On which a student may write an itemset's items in any order."""
        names = [", ".join(self.named(itemset)) for itemset in itemsets]
        labels = Lazy(lambda n: f"{{{names[n]}}}", range(len(names)))
        return Axis(names, members=itemsets, base=Axis(self.data.items), secret=True, labels=labels)

    def check(self, count: int, most: int, what: str) -> None:
        if count > most:
            cause = f"this support gives more than the limit of {most:,} {what}."
            raise Refusal(cause, "Raise `min_support`, or use fewer items.", self.place)


@dataclass(eq=False, repr=False, kw_only=True)
class Keyed(Numbers):
    """In JSON, a mapping from `A B` or `A B -> C` to its number."""

    keys: Sequence[str]

    def plain(self) -> Any:
        return {key: plain_number(n, self.exact) for key, n in zip(self.keys, self.value.tolist())}


def minimum_count(problem: Mining, sheet: Sheet) -> int:
    """The least count that is frequent."""
    count = _as_count(problem, sheet) if problem.is_share else problem.support
    sheet.show(_threshold, problem, round(count, 9))
    return _least(count, problem.strict)


def _least(count: float, strict: bool) -> int:
    count = round(count) if equal(count, round(count)) else count
    return max(floor(count) + 1 if strict else ceil(count), 1)


def _as_count(problem: Mining, sheet: Sheet) -> float:
    share = Known('"minimum support"', problem.support, style="given")
    product = share * Known("transactions", len(problem.data.rows))
    true = round(float(product.value), 9)
    words = "A count below the product falls short of the minimum support, so round up."
    count = work(
        sheet,
        '"minimum count"',
        product,
        key="min_count",
        ask="the minimum support as a count",
        mistakes=[Mistake("rounded down", words, Known("", floor(true)))],
        allows=lambda n: not problem.strict and bool(n == _least(true, strict=False)),
        rivals=round(true),
        exact=True,
        least=0,
        marks=0.5,
    )
    return float(count)


def _threshold(view: View, problem: Mining, count: float) -> Iterator[Text]:
    least, size = _least(count, problem.strict), len(problem.data.rows)
    if problem.strict:
        words = "An itemset is frequent if its count is more than #, so # or more."
        yield say(words, given(count), least)
        return
    yield say("An itemset is frequent if its count is at least #.", least)
    # 33.34% of 6 was probably meant to be 2.
    if 0 < count - (least - 1) < min(0.05, size / 200):
        words = "The share is just above #/#.<< If it stands for that, use `min_support: #`.>>"
        yield say(words, least - 1, size, least - 1, role="note")


def count_itemsets(problem: Mining, sets: Axis, asked: Bools, sheet: Sheet) -> Floats:
    """Those that are not `asked` have counts too, for a student who has other candidates."""
    data, itemsets = problem.data, [tuple(members) for members in sets.members]

    def why(n: int) -> Text:
        where = holders(data, itemsets[n])
        words = "$count(#) = #$: it is in #."
        return say(words, problem.braced(itemsets[n]), data.count(itemsets[n]), where)

    entry = Numbers(
        key="counts",
        value=np.array(sheet.apply(counts_of, data, itemsets), float),
        axes=(sets,),
        asked=asked,
        exact=True,
        least=0,
        marks=2 * bool(asked.any()),
        ask="the count of each candidate" if sets.secret else "the count of each item",
        rule=say("Count the transactions that hold every item of the itemset."),
        why=why,
    )
    return sheet.record(entry)


def counts_of(data: Transactions, itemsets: list[Itemset]) -> list[int]:
    return list(map(data.count, itemsets))


def holders(data: Transactions, itemset: Itemset) -> str:
    """T1, T4. Of very many, the first few."""
    bits = reversed(f"{data.holding(itemset):b}")
    names = list(islice((name for name, bit in zip(data.names, bits) if bit == "1"), 11))
    return ", ".join([*names[:3], "…"] if len(names) > 10 else names) or "none"


def verdicts(head: str, passes: Callable[[int], bool]) -> Field:
    """A column of yes and no."""
    return field(head, lambda n: Cell("yes", "pick") if passes(n) else "no", reveals=True)


def single_items(problem: Mining) -> Axis:
    return Axis(problem.data.items, members=[(item,) for item in range(len(problem.data.items))])


def all_itemsets(problem: Mining, found: Counts, sheet: Sheet, **more: Any) -> Counts:
    """Record the answer, from the smallest itemsets to the largest."""
    itemsets = sorted(found, key=lambda itemset: (len(itemset), itemset))
    entry = Keyed(
        answer="itemsets",
        value=np.array([found[itemset] for itemset in itemsets], float),
        axes=(problem.axis(itemsets),),
        keys=[" ".join(problem.named(itemset)) for itemset in itemsets],
        exact=True,
        least=0,
        ask="the frequent itemsets with their counts",
        sums_up=True,
        why=lambda n: math("count(#) = #", problem.braced(itemsets[n]), found[itemsets[n]]),
        **more,
    )
    return dict(zip(itemsets, sheet.record(entry).tolist()))


def with_counts(problem: Mining, view: View, found: Counts) -> Text:
    """{A, B}: 3, {A, C}: 2"""
    itemsets = list(found)
    shown = [itemsets[n] for n in view.sample(len(itemsets))]
    text = separated(", ", [say("#: #", problem.braced(s), found[s]) for s in shown] or ["none"])
    rest = len(itemsets) - len(shown)
    return say("# and # more", text, f"{rest:,}") if rest else text
