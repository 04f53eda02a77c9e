"""Frequent itemsets, by Apriori or FP-growth, and the association rules that they give."""

from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import Any

from tutor.methods import registry
from tutor.problem.given import Given
from tutor.problem.keys import (
    CASE,
    COLUMNS,
    Key,
    Kind,
    choice,
    flag,
    labels,
    number,
    share,
    wrong_kind,
)
from tutor.problem.nodes import Node, spelled
from tutor.problem.refusal import quoted
from tutor.problem.scalars import canonical, fold
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.shares import is_percentage, share_or_zero
from tutor.working.blocks import Block
from tutor.working.prose import Text, counted, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below
from tutor.working.view import View

from . import fp_growth, levels
from .itemsets import Counts, Mining, counts_of, minimum_count, with_counts
from .rules import find_rules, is_strong
from .transactions import LETTERS, NAMED, TRANSACTIONS, Transactions, read_transactions


def read_support(node: Node, name: str) -> tuple[float, bool]:
    """Its value, and whether that is a share."""
    if is_percentage(node) or 0 < number().read(node, name) < 1:
        return share().read(node, name), True
    # 1.0 could be one transaction, or all of them.
    if not spelled(node).strip().isdecimal() or not (count := number().read(node, name)):
        raise wrong_kind(node, name, "a count such as 2, or a share above 0 such as 50% or 0.5")
    return count, False


MIN_SUPPORT = Key(
    "min_support",
    Kind(read_support, share().schema),
    "The least support of a frequent itemset: a count, or a share such as 50% or 0.5.",
    aliases=("support", "min_sup", "minimum_support", "support_count", "support_threshold"),
    says="a minimum support of #",
)
MIN_CONFIDENCE = Key(
    "min_confidence",
    Kind(share_or_zero, share().schema),
    "The least confidence of a strong rule, as 70% or 0.7. Without it, no rules are made.",
    aliases=("confidence", "min_conf", "minimum_confidence", "confidence_threshold"),
    says="a minimum confidence of #",
)
STRICT_SUPPORT = Key(
    "strict_support",
    flag(),
    "Whether a frequent itemset must be above the minimum. Default: false.",
    says={
        True: "An itemset at exactly the minimum support is not frequent.",
        False: "An itemset at exactly the minimum support is frequent.",
    },
)
LARGEST_ONLY = Key(
    "largest_only",
    flag(),
    "Whether rules come only from the frequent itemsets with the most items. Default: false.",
    says={
        True: "Make rules only from the largest frequent itemsets.",
        False: "Make rules from all the frequent itemsets.",
    },
)
WORKING = Key(
    "working",
    choice("apriori", "fp-growth", aliases={"fp-tree": "fp-growth"}),
    "How to find the itemsets: level by level (apriori, the default), or from a tree (fp-growth).",
    says={"apriori": "Apriori", "fp-growth": "FP-growth"},
)
ORDER = Key(
    "order",
    labels(),
    "For FP-growth, the order of items that have equal counts. Default: sorted.",
    says="Items with equal counts go in the order #.",
)


def read(given: Given) -> Mining:
    data, (support, is_share) = read_transactions(given), given.need(MIN_SUPPORT)
    if support > len(data.rows):
        cause = f"a count of {support:g} is more than the {counted(len(data.rows), 'transaction')}."
        raise given.refusal(MIN_SUPPORT, cause, "For a share, add a `%`.")
    name = canonical(given.source.method.text)
    if name == "associationrules" or given.get(LARGEST_ONLY) or "rules" in given.source.ask:
        given.need(MIN_CONFIDENCE)
    by_tree = given.get(WORKING, registry.implied(name).get("working", "apriori")) == "fp-growth"
    if ORDER in given and not by_tree:
        raise given.unused(ORDER, "`order` is for FP-growth.", "Add `working: fp-growth`.")
    return Mining(
        data,
        support,
        is_share,
        given.get(STRICT_SUPPORT, False),
        given.get(MIN_CONFIDENCE),
        given.get(LARGEST_ONLY, False),
        by_tree,
        _read_order(given, data),
        given.place(MIN_SUPPORT),
    )


def _read_order(given: Given, data: Transactions) -> list[int]:
    known = {fold(item): n for n, item in enumerate(data.items)}
    known |= {item: n for n, item in enumerate(data.items)}  # under `case: keep`, a is not A
    order: list[int] = []
    for word in given.get(ORDER) or ():
        if (item := known.get(word, known.get(fold(word)))) is None or item in order:
            cause = f"{quoted(word)} is {'not an item' if item is None else 'there twice'}."
            raise given.refusal(ORDER, cause, "List each frequent item once.")
        if order and data.count((item,)) > data.count((order[-1],)):
            cause = f"{quoted(word)} has a higher count than the item before it."
            raise given.refusal(ORDER, cause, "List the items from the highest count down.")
        order.append(item)
    return order


def algorithm(problem: Mining) -> list[str]:
    rules = "Split each frequent itemset into rules, and keep those with enough confidence."
    mining = fp_growth.ALGORITHM if problem.by_tree else levels.ALGORITHM
    return mining + [rules] * (problem.confidence is not None)


def solve(problem: Mining, sheet: Sheet) -> None:
    with sheet.step("Data"):
        sheet.show(_data, problem)
    with sheet.step("The minimum support", line=1):
        least = minimum_count(problem, sheet)
    mine = fp_growth.mine if problem.by_tree else levels.mine
    found = mine(problem, least, sheet)
    sheet.conclude(_answer, problem, found)
    if problem.confidence is not None:
        with sheet.step("Association rules", line=len(algorithm(problem))):
            find_rules(problem, problem.confidence, found, sheet)


def _data(view: View, problem: Mining) -> Iterator[Block]:
    data, how = problem.data, "FP-growth" if problem.by_tree else "Apriori"
    yield say(f"#, to be mined by {how}.", counted(len(data.rows), "transaction"))
    held = field("Items", lambda n: ", ".join(problem.named(data.rows[n])) or "none")
    yield table(view, len(data.rows), field("", data.names), held)


def _answer(view: View, problem: Mining, found: Counts) -> Iterator[Text]:
    if not found:
        yield say("No itemset is frequent.")
        return
    yield say("#, each with its count:", counted(len(found), "frequent itemset"))
    for size, level in groupby(found.items(), lambda pair: len(pair[0])):
        yield say("$L_#$: #", str(size), with_counts(problem, view, dict(level)), indent=1)


_GOODS = ("bread", "butter", "eggs", "jam", "milk", "rice", "tea")
# Transactions, items and the minimum count.
_LEVELS = {"easy": (5, 4, 3), "exam": (8, 5, 3), "hard": (8, 5, 3)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    """A hard problem is for FP-growth."""
    size, width, least = _LEVELS[level]
    goods, rows = chance.sample(_GOODS, width), list[list[str]]()
    while not rows or not all(rows):
        counts = [*chance.sample(range(least, size + (level == "easy")), width - 1), least - 1]
        holding = [chance.sample(range(size), count) for count in counts]
        rows = [sorted(g for g, held in zip(goods, holding) if n in held) for n in range(size)]
    support = chance.choice(("30%", "35%")) if level == "exam" else least
    keys: dict[str, Any] = {"working": "fp-growth"} if level == "hard" else {}
    question = (
        f"Use {'FP-growth' if keys else 'Apriori'} to find the frequent itemsets, with a minimum "
        f"support {'of' if level == 'exam' else 'count of'} {support}."
    )
    if level != "easy":
        keys |= {"min_confidence": chance.choice(("60%", "75%")), "largest_only": True}
        question += (
            " Make rules only from the largest frequent itemsets, and find those with a minimum "
            f"confidence of {keys['min_confidence']}."
        )
    return {
        "title": "What is bought together?",
        "question": question,
        "transactions": {f"T{n}": row for n, row in enumerate(rows, 1)},
        "min_support": support,
        **keys,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """An easy one ends with pairs. Any other ends with one triple, and some of its rules."""
    sizes = [len(itemset.split()) for itemset in answer["itemsets"]]
    if level == "easy":
        return sizes.count(2) > 1 and 3 not in sizes
    return sizes.count(3) == 1 and sizes.count(2) > 3 and 1 < len(answer["rules"]) < 6


SLIPS = (
    Slip(
        "dropped at the minimum support",
        "An itemset whose count is exactly the minimum is frequent.",
        keys={STRICT_SUPPORT.name: "true"},
        when=lambda problem: not problem.strict,
    ),
    Slip(
        "kept at the minimum support",
        "Here a frequent itemset must be above the minimum.",
        keys={STRICT_SUPPORT.name: "false"},
        when=lambda problem: problem.strict,
    ),
    Slip(
        "not pruned",
        "That is the join alone. Prune each candidate that has a subset which is not frequent.",
        levels.prune,
        lambda made, last: made,
        when=lambda problem: not problem.by_tree,
    ),
    Slip(
        "only exact matches counted",
        "A transaction counts if it holds all the items, whatever else it holds.",
        counts_of,
        lambda data, itemsets: [
            data.rows.count(itemset) if itemset[1:] else data.count(itemset) for itemset in itemsets
        ],
        when=lambda problem: not problem.by_tree,
    ),
    Slip(
        "count of the node above",
        "A path in a base takes the count of the item's own node, not of the node above it.",
        fp_growth.base_of,
        lambda item, tree: {path: tree[path] for path in fp_growth.base_of(item, tree)},
        when=lambda problem: problem.by_tree,
    ),
    Slip(
        "dropped at the minimum confidence",
        "A rule whose confidence is exactly the minimum is strong.",
        is_strong,
        lambda confidence, least: below(least, confidence),
        when=lambda problem: problem.confidence is not None,
    ),
)
METHOD = Method(
    title="Frequent itemsets and rules",
    keys=(
        *(TRANSACTIONS, MIN_SUPPORT, MIN_CONFIDENCE, WORKING, STRICT_SUPPORT, LARGEST_ONLY, ORDER),
        *(NAMED, LETTERS, COLUMNS, CASE),
    ),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    shown=(TRANSACTIONS, NAMED, LETTERS),
    starter="""\
method: apriori
transactions: |
  T1  bread, milk
  T2  bread, jam, milk
  T3  jam, tea
  T4  bread, jam, milk
min_support: 2          # a count, or a share such as 50%
min_confidence: 70%     # leave it out for the itemsets alone
# working: fp-growth    # use an FP-tree
""",
)
