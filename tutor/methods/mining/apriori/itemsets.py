"""What both ways of mining share: the problem, its threshold, and itemsets as entries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.problem.refusal import Place, Refusal
from tutor.working.arrays import Bools, Floats
from tutor.working.entries import Axis, Numbers, Points, plain_number
from tutor.working.expressions import Known
from tutor.working.formula import Formula, given, group, joined, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import work
from tutor.working.sheet import Sheet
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


def percent(share: float) -> str:
    return f"{100 * share:.10g}%"


def minimum_count(problem: Mining, sheet: Sheet) -> int:
    """The least count that is frequent."""

    def least(count: float) -> int:
        count = round(count) if equal(count, round(count)) else count
        return max(floor(count) + 1 if problem.strict else ceil(count), 1)

    def describe(view: View, count: float) -> Iterator[Text]:
        words = "more than #, so # or more" if problem.strict else "at least #"
        numbers = [given(count)] * problem.strict + [least(count)]
        yield say(f"An itemset is frequent if its count is {words}.", *numbers)
        if not problem.strict and 0 < count - least(count) + 1 < min(0.05, size / 200):
            words = "The share is just above #/#.<< If it stands for that, use `min_support: #`.>>"
            yield say(words, floor(count), size, floor(count), role="note")

    size = len(problem.data.rows)
    if not problem.is_share:
        sheet.show(describe, problem.support)
        return least(problem.support)
    share = Known('"minimum support"', problem.support, style="given")
    product = share * Known("transactions", size)
    true = round(float(product.value), 9)
    words = "A count below the product falls short of the minimum support, so round up."
    count = work(
        sheet,
        '"minimum count"',
        product,
        key="min_count",
        ask="the minimum support as a count",
        mistakes=[Mistake("rounded down", words, Known("", floor(true)))],
        allows=lambda n: bool(n == least(true)) and not problem.strict,
        rivals=round(true),
        exact=True,
        least=0,
        marks=0.5,
    )
    sheet.show(describe, round(float(count), 9))
    return least(float(count))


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
    bits, names = data.holding(itemset), list[str]()
    while bits and len(names) < 10:
        names.append(data.names[(bits & -bits).bit_length() - 1])
        bits &= bits - 1
    return ", ".join([*names[:3], "…"] if bits else names) or "none"


def single_items(problem: Mining) -> Axis:
    return Axis(problem.data.items, members=[(item,) for item in range(len(problem.data.items))])


def frequent_ones(problem: Mining, sets: Axis, rows: list[int], least: int, **more: Any) -> Points:
    def why() -> Text:
        found = [tuple(sets.members[row]) for row in rows]
        return say("With a count of # or more: #.", least, problem.listing(found))

    rule = say("Keep each candidate whose count is # or more.", least)
    return Points(key="frequent", value=rows, rows=sets, rule=rule, why=why, sums_up=True, **more)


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
    pairs = list(found.items())
    shown = [
        say("#: #", problem.braced(s), n)
        for s, n in map(pairs.__getitem__, view.sample(len(pairs)))
    ]
    rest = f" and {len(pairs) - len(shown):,} more" * (len(shown) < len(pairs))
    return say((", ".join("#" * len(shown)) or "none") + rest, *shown)
