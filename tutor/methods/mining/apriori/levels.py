"""Apriori: the candidates Cₖ and the frequent itemsets Lₖ, for each size k in turn."""

from collections.abc import Iterator
from itertools import combinations, count, groupby
from math import comb

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Points
from tutor.working.formula import math
from tutor.working.prose import Text, say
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
    frequent_ones,
    holders,
    single_items,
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
    tried, size = 0, len(problem.data.items)
    for k in count(1):
        tried += sum(comb(len(alike), 2) for alike in _by_prefix(last))
        problem.check(tried, MOST_TRIED, "candidates")
        made: list[Itemset] = join(last) if last else [(item,) for item in range(size)]
        every = [*combinations(range(size), k)] if comb(size, k) <= MOST_FOLLOWED else made
        sets = problem.axis(every) if last else single_items(problem)
        with sheet.step(f"Level {k}", f"level {k}", open_ended=k):
            with sheet.step("The candidates", line=3 if last else 1):
                kept = {*(sheet.apply(prune, made, last) if k > 2 else made)}
                rows = [n for n, itemset in enumerate(every) if itemset in kept]
                rows = sorted(sheet.record(_candidates(problem, sets, rows, made, last)))
                sheet.show(_joining, problem, made, last)
            with sheet.step("Count them", line=2):
                counts = count_itemsets(problem, sets, np.isin(range(len(every)), rows), sheet)
                entry = frequent_ones(
                    problem,
                    sets,
                    [row for row in rows if counts[row] >= least],
                    least,
                    marks=float(bool(rows)),
                    ask="the frequent itemsets of this size",
                    predict="Which candidates are frequent?" * bool(rows),
                    go_on="From level 2 on, write [U V, U W], and counts like {U V: 2, U W: 1}.",
                )
                level = {every[n]: float(counts[n]) for n in sorted(sheet.record(entry))}
                if rows:
                    sheet.show(_counted, problem, [every[n] for n in rows], counts[rows], level)
        found, last = found | level, list(level)
        problem.check(len(found), MOST_ITEMSETS, "frequent itemsets")
        if not last:
            break
    return all_itemsets(problem, found, sheet, marks=0)


def _by_prefix(itemsets: list[Itemset]) -> list[list[Itemset]]:
    return [list(alike) for _, alike in groupby(itemsets, lambda itemset: itemset[:-1])]


def join(last: list[Itemset]) -> list[Itemset]:
    return [(*a, b[-1]) for alike in _by_prefix(last) for a, b in combinations(alike, 2)]


def prune(made: list[Itemset], last: list[Itemset]) -> list[Itemset]:
    known = set(last)
    return [itemset for itemset in made if not _missing(itemset, known)]


def _missing(itemset: Itemset, known: set[Itemset]) -> list[Itemset]:
    return [part for part in combinations(itemset, len(itemset) - 1) if part not in known]


def _candidates(
    problem: Mining, sets: Axis, rows: list[int], made: list[Itemset], last: list[Itemset]
) -> Points:
    def why() -> Text:
        if not last or not made:
            return say("No two itemsets can be joined." if last else "Each item is a candidate.")
        words, known = [say("Joining gives #.", problem.listing(made))], set(last)
        for itemset in [itemset for itemset in made if _missing(itemset, known)][:6]:
            pair = map(problem.braced, (itemset, _missing(itemset, known)[0]))
            words.append(say("# is pruned, as # is not frequent.", *pair))
        return say(" ".join("#" * len(words)), *words)

    rule = "Join the last level's frequent itemsets. Prune any with a subset that is not frequent."
    return Points(
        key="candidates",
        value=rows,
        rows=sets,
        marks=float(bool(made)) if last else 0.25,
        ask="the candidates of this size, after any pruning",
        predict="Which candidates are left after pruning?" * (bool(made) and len(made[0]) > 2),
        rule=say(rule if last else "At first, each item is a candidate."),
        why=why,
    )


def _joining(
    view: View, problem: Mining, made: list[Itemset], last: list[Itemset]
) -> Iterator[Block]:
    k, known = len(last[0]) + 1 if last else 1, set(last)
    c, before = math("C_#", str(k)), math("L_#", str(k - 1))
    if not last:
        yield say("The candidates # are the single items.", c)
    elif not made:
        why = "No two itemsets of # differ only in their last item"
        why = why if last[1:] else "# has only one itemset"
        yield say(f"{why}, so # is empty. Stop.", before, c)
    elif k == 2:
        yield say("The candidates # are the pairs of items from #. No pair is pruned.", c, before)
    else:
        first = map(problem.braced, (made[0][:-1], made[0][:-2] + made[0][-1:], made[0]))
        words = (
            "Join the itemsets of # that differ only in their last item: # and # give #. Prune a "
            "candidate if a subset of # items is not in #."
        )
        yield say(words, before, *first, k - 1, before)
        missing = [_missing(itemset, known)[:1] for itemset in made]
        yield table(
            view,
            len(made),
            field("Joined", lambda n: problem.braced(made[n])),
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
    view: View, problem: Mining, candidates: list[Itemset], counts: Floats, level: Counts
) -> Iterator[Block]:
    data, k = problem.data, str(len(candidates[0]))
    kept = [n for n, itemset in enumerate(candidates) if itemset in level]
    verdicts = [Cell("yes", "pick") if c in level else "no" for c in candidates]
    yield table(
        view,
        len(candidates),
        field(math("C_#", k), lambda n: problem.braced(candidates[n])),
        field("Transactions", lambda n: holders(data, candidates[n])),
        field("Count", counts),
        *[field("Support", counts / len(data.rows))] * problem.is_share,
        field("Frequent", verdicts, reveals=True),
        decisive=kept,
        posed=True,
    )
    if not kept:
        yield say("No candidate is frequent, so $L_#$ is empty. Stop.", k)
        return
    names = field(math("L_#", k), lambda n: problem.braced(candidates[kept[n]]))
    yield table(view, len(kept), names, field("Count", counts[kept]))
