"""Apriori: the candidates Cₖ and the frequent itemsets Lₖ, for each size k in turn."""

from collections.abc import Iterator
from itertools import combinations, count, groupby
from math import comb

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Points
from tutor.working.formula import math
from tutor.working.prose import Text, say, separated
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .itemsets import (
    MOST_ITEMSETS,
    MOST_TRIED,
    Counts,
    Mining,
    all_itemsets,
    count_itemsets,
    holders,
    single_items,
    verdicts,
)
from .transactions import Itemset

ALGORITHM = [
    "Find the least count that is frequent. The candidates $C_1$ are the single items.",
    "Count each candidate in $C_k$. Those that are frequent make $L_k$.",
    "For the next $C_k$, join the itemsets of $L_{k−1}$ that differ only in their last item. Prune "
    "any that has a subset outside $L_{k−1}$. If some are left, go back to line 2.",
]
# Up to this many itemsets of one size, a student's wrong candidate can be followed through.
MOST_FOLLOWED = 1_000


def mine(problem: Mining, least: int, sheet: Sheet) -> Counts:
    found: Counts = {}
    last: list[Itemset] = []
    tried = 0
    for k in count(1):
        tried += sum(comb(len(alike), 2) for alike in _by_prefix(last))
        problem.check(tried, MOST_TRIED, "candidates")
        with sheet.step(f"Level {k}", f"level {k}", open_ended=k):
            with sheet.step("The candidates", line=3 if last else 1):
                sets, rows = candidates(problem, k, last, sheet)
            with sheet.step("Count them", line=2):
                level = frequent(problem, sets, rows, least, sheet)
        found, last = found | level, list(level)
        problem.check(len(found), MOST_ITEMSETS, "frequent itemsets")
        if not last:
            break
    return all_itemsets(problem, found, sheet, marks=0)


def candidates(
    problem: Mining, k: int, last: list[Itemset], sheet: Sheet
) -> tuple[Axis, list[int]]:
    """The itemsets of size k that a student could name, and which of those are candidates."""
    size = len(problem.data.items)
    joined: list[Itemset] = join(last) if last else [(item,) for item in range(size)]
    every = list(combinations(range(size), k)) if comb(size, k) <= MOST_FOLLOWED else joined
    sets = problem.axis(every) if last else single_items(problem)
    kept = set(sheet.apply(prune, joined, last) if k > 2 else joined)
    rule = "Join the last level's frequent itemsets. Prune any with a subset that is not frequent."
    entry = Points(
        key="candidates",
        value=[n for n, itemset in enumerate(every) if itemset in kept],
        rows=sets,
        marks=float(bool(joined)) if last else 0.25,
        ask="the candidates of this size, after any pruning",
        predict="Which candidates are left after pruning?" if joined and k > 2 else "",
        rule=say(rule if last else "At first, each item is a candidate."),
        why=lambda: _why_candidates(problem, joined, last),
    )
    rows = sorted(sheet.record(entry))
    sheet.show(_joining, problem, k, joined, last)
    return sets, rows


def frequent(problem: Mining, sets: Axis, rows: list[int], least: int, sheet: Sheet) -> Counts:
    """Of the candidates, which are at these `rows` of the `sets`."""
    every = [tuple(members) for members in sets.members]
    counts = count_itemsets(problem, sets, np.isin(range(len(every)), rows), sheet)
    kept = [row for row in rows if counts[row] >= least]
    words = "With a count of # or more: #."
    entry = Points(
        key="frequent",
        value=kept,
        rows=sets,
        marks=float(bool(rows)),
        ask="the frequent itemsets of this size",
        predict="Which candidates are frequent?" if rows else "",
        rule=say("Keep each candidate whose count is # or more.", least),
        why=lambda: say(words, least, problem.listing([every[n] for n in kept])),
        sums_up=True,
        go_on="From level 2 on, write [U V, U W], and counts like {U V: 2, U W: 1}.",
    )
    level = {every[n]: float(counts[n]) for n in sorted(sheet.record(entry))}
    if rows:
        sheet.show(_counted, problem, [every[n] for n in rows], counts[rows], level)
    return level


def _by_prefix(itemsets: list[Itemset]) -> list[list[Itemset]]:
    return [list(alike) for _, alike in groupby(itemsets, lambda itemset: itemset[:-1])]


def join(last: list[Itemset]) -> list[Itemset]:
    return [(*a, b[-1]) for alike in _by_prefix(last) for a, b in combinations(alike, 2)]


def prune(joined: list[Itemset], last: list[Itemset]) -> list[Itemset]:
    known = set(last)
    return [itemset for itemset in joined if not _missing(itemset, known)]


def _missing(itemset: Itemset, known: set[Itemset]) -> list[Itemset]:
    return [part for part in combinations(itemset, len(itemset) - 1) if part not in known]


def _why_candidates(problem: Mining, joined: list[Itemset], last: list[Itemset]) -> Text:
    if not last or not joined:
        return say("No two itemsets can be joined." if last else "Each item is a candidate.")
    words, known = [say("Joining gives #.", problem.listing(joined))], set(last)
    for itemset in [itemset for itemset in joined if _missing(itemset, known)][:6]:
        pair = map(problem.braced, (itemset, _missing(itemset, known)[0]))
        words.append(say("# is pruned, as # is not frequent.", *pair))
    return separated(" ", words)


def _joining(
    view: View, problem: Mining, k: int, joined: list[Itemset], last: list[Itemset]
) -> Iterator[Block]:
    known = set(last)
    c, before = math("C_#", str(k)), math("L_#", str(k - 1))
    if not last:
        yield say("The candidates # are the single items.", c)
    elif not joined:
        why = "No two itemsets of # differ only in their last item"
        why = why if last[1:] else "# has only one itemset"
        yield say(f"{why}, so # is empty. Stop.", before, c)
    elif k == 2:
        yield say("The candidates # are the pairs of items from #. No pair is pruned.", c, before)
    else:
        first = map(problem.braced, (joined[0][:-1], joined[0][:-2] + joined[0][-1:], joined[0]))
        words = (
            "Join the itemsets of # that differ only in their last item: # and # give #. Prune a "
            "candidate if a subset of # items is not in #."
        )
        yield say(words, before, *first, k - 1, before)
        missing = [_missing(itemset, known)[:1] for itemset in joined]
        yield table(
            view,
            len(joined),
            field("Joined", lambda n: problem.braced(joined[n])),
            field(
                math('"Subset not in "#', before),
                lambda n: problem.listing(missing[n]),
                reveals=True,
            ),
            field("", lambda n: "pruned" if missing[n] else Cell("kept", "pick"), reveals=True),
            posed=True,
        )
        if all(missing):
            yield say("Every candidate is pruned, so # is empty. Stop.", c)


def _counted(
    view: View, problem: Mining, itemsets: list[Itemset], counts: Floats, level: Counts
) -> Iterator[Block]:
    data, k = problem.data, str(len(itemsets[0]))
    kept = [n for n, itemset in enumerate(itemsets) if itemset in level]
    yield table(
        view,
        len(itemsets),
        field(math("C_#", k), lambda n: problem.braced(itemsets[n])),
        field("Transactions", lambda n: holders(data, itemsets[n])),
        field("Count", counts),
        *[field("Support", counts / len(data.rows))] * problem.is_share,
        verdicts("Frequent", lambda n: itemsets[n] in level),
        decisive=kept,
        posed=True,
    )
    if not kept:
        yield say("No candidate is frequent, so $L_#$ is empty. Stop.", k)
        return
    names = field(math("L_#", k), lambda n: problem.braced(itemsets[kept[n]]))
    yield table(view, len(kept), names, field("Count", counts[kept]))
