"""Association rules X → Y, from each way of splitting a frequent itemset."""

from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias

import numpy as np

from tutor.toolkit.shares import percent
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block
from tutor.working.entries import Axis, Points
from tutor.working.expressions import Dim, Known
from tutor.working.formula import Formula, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import at_most
from tutor.working.view import View

from .itemsets import MOST_TRIED, Counts, Keyed, Mining, verdicts
from .transactions import Itemset

Rule: TypeAlias = tuple[Itemset, Itemset]


def find_rules(problem: Mining, least: float, found: Counts, sheet: Sheet) -> None:
    smallest = max([2, *map(len, found)]) if problem.largest_only else 2
    itemsets = [itemset for itemset in found if len(itemset) >= smallest]
    problem.check(sum(2 ** len(itemset) - 2 for itemset in itemsets), MOST_TRIED, "rules to test")
    rules = [rule for itemset in itemsets for rule in _splits(itemset)]
    sheet.show(_splitting, problem, least, max(map(len, itemsets), default=0))
    axis = _axis(problem, rules)
    both, left, confidence = confidences(problem, rules, Dim(axis), found, least, sheet)
    rows = strong_rows(problem, rules, axis, confidence, least, sheet)
    if rules:
        sheet.show(_tested, problem, least, rules, (both, left, confidence), rows)
    strong = [rules[n] for n in rows]
    sheet.record(
        Keyed(
            answer="rules",
            value=confidence[rows],
            axes=(_axis(problem, strong),),
            keys=[" -> ".join(" ".join(problem.named(side)) for side in rule) for rule in strong],
            marks=0,
            ask="the strong rules with their confidences",
            sums_up=True,
        )
    )
    sheet.conclude(_answer, problem, least, strong, confidence[rows])


def confidences(
    problem: Mining, rules: list[Rule], dim: Dim, found: Counts, least: float, sheet: Sheet
) -> tuple[Floats, Floats, Floats]:
    """For each rule: the count of both sides, that of the left, and its confidence."""

    def counts(symbol: str, sets: list[Itemset]) -> Known:
        # A student's own itemsets may lack a subset.
        return Known(symbol, [found.get(s) or problem.data.count(s) or 1 for s in sets], dim)

    both = counts("count(X and Y)", [tuple(sorted(x + y)) for x, y in rules])
    left, right = counts("count(X)", [x for x, _ in rules]), counts("", [y for _, y in rules])
    reverse = "That is the confidence of the reverse rule. Divide by the count of the left side."
    support = "That is the rule's support. For its confidence, divide by the left side's count."
    confidence = work(
        sheet,
        "confidence(X → Y)",
        both / left,
        name=lambda n: math("confidence(#)", _arrow(problem, rules[n])),
        key="confidences",
        ask="the confidence of each rule",
        sums_up=True,
        mistakes=[
            Mistake("rule reversed", reverse, both / right),
            Mistake("support for confidence", support, both / len(problem.data.rows)),
        ],
        rivals=least,
        least=0,
        marks=3,
        few=2 * bool(rules),
    )
    return both.array, left.array, confidence.array


def strong_rows(
    problem: Mining, rules: list[Rule], axis: Axis, confidence: Floats, least: float, sheet: Sheet
) -> list[int]:
    rows = np.flatnonzero(sheet.apply(is_strong, confidence, least)).tolist()

    def why() -> Text:
        strong = [say("# (#)", _arrow(problem, rules[n]), confidence[n]) for n in rows]
        return say("With at least #: #.", percent(least), listed(strong or ["none"], most=20))

    entry = Points(
        key="strong",
        value=rows,
        rows=axis,
        marks=float(bool(rules)),
        ask="the strong rules",
        sums_up=True,
        predict="Which rules are strong?" if rules else "",
        rule=say("A rule is strong if its confidence is at least #.", percent(least)),
        why=why,
    )
    return sorted(sheet.record(entry))


def is_strong(confidence: Floats, least: float) -> Bools:
    return np.asarray(at_most(least, confidence))


def _splits(itemset: Itemset) -> Iterator[Rule]:
    for size in range(len(itemset) - 1, 0, -1):
        for left in combinations(itemset, size):
            yield left, tuple(item for item in itemset if item not in left)


def _axis(problem: Mining, rules: list[Rule]) -> Axis:
    items = problem.data.items
    names = [" -> ".join(f"{{{', '.join(problem.named(s))}}}" for s in rule) for rule in rules]
    members = [(*x, *(len(items) + item for item in y)) for x, y in rules]
    labels = [name.replace("} -> {", "} → {") for name in names]
    return Axis(names, members=members, base=Axis(items), secret=True, labels=labels)


def _arrow(problem: Mining, rule: Rule) -> Formula:
    return math("# → #", *map(problem.braced, rule))


def _splitting(view: View, problem: Mining, least: float, size: int) -> Iterator[Text]:
    if not size:
        yield say("No frequent itemset has two items, so there is no rule.")
        return
    which = "largest frequent" if problem.largest_only else "frequent"
    words = (
        f"Split each {which} itemset in every way: one of # items gives $2^# − 2 = #$ rules. A "
        "rule is strong if its confidence is at least #."
    )
    yield say(words, size, size, 2**size - 2, percent(least))


def _tested(
    view: View,
    problem: Mining,
    least: float,
    rules: list[Rule],
    numbers: tuple[Floats, Floats, Floats],
    rows: list[int],
) -> Iterator[Block]:
    (both, left, confidence), strong = numbers, set(rows)
    yield table(
        view,
        len(rules),
        field(math("X → Y"), lambda n: _arrow(problem, rules[n])),
        field(math("X and Y"), both, over="Count of"),
        field(math("X"), left, over="Count of"),
        field("Confidence", lambda n: result(confidence[n], [least])),
        verdicts("Strong", lambda n: n in strong),
        decisive=rows,
        posed=True,
    )


def _answer(
    view: View, problem: Mining, least: float, strong: list[Rule], confidence: Floats
) -> Iterator[Text]:
    if not strong:
        yield say("No rule has a confidence of at least #.", percent(least))
        return
    yield say(
        "#, with a confidence of at least #:", counted(len(strong), "strong rule"), percent(least)
    )
    shown = view.sample(len(strong))
    for n in shown:
        yield say("#: #", _arrow(problem, strong[n]), result(confidence[n], [least]), indent=1)
    if rest := len(strong) - len(shown):
        yield say(f"and {rest:,} more.<< `--rows N` shows more.>>", indent=1)
