"""Swaps: try those that the question lists, or find the cost of every one and make the cheapest.

The second is PAM. There a swap is (row, cluster): that row replaces the medoid of that cluster.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit.centres import centre_dim
from tutor.toolkit.partition import first_tied
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Table
from tutor.working.entries import YES_NO, Label, Numbers, Reason
from tutor.working.expressions import Known, difference
from tutor.working.formula import joined, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import taken, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.ties import equal, row_minima, tie, unrounded
from tutor.working.view import View

from .assignment import (
    Assignment,
    assign,
    improves,
    in_place_of,
    medoid_columns,
    medoids_entry,
    medoids_named,
    medoids_shown,
    swapped,
    written_sum,
)
from .problem import KMedoids, Swap

# Of the table of distances. They are few enough to stay in the cache.
ROWS_AT_ONCE = 16


def given_swaps(problem: KMedoids, best: Assignment, sheet: Sheet) -> Assignment:
    costs = [best.cost]
    for n, swap in enumerate(problem.swaps or (), 1):
        if swap.incoming in best.medoids:
            cause = f"{problem.pairs.names[swap.incoming]} is already a medoid at swap {n}."
            raise Refusal(cause, "Bring in a point that is not one.", swap.place)
        with sheet.step(f"Swap {n}", f"swap {n}", skip=sheet.skips(n, problem.pairs.size)):
            ends = map(problem.pairs.label, (best.medoids[swap.cluster], swap.incoming))
            sheet.outcome(say, "# out, # in", *ends)
            with sheet.step("Assign the points again", line=3):
                medoids = swapped(best.medoids, swap.incoming, swap.cluster)
                sheet.show(_swap_shown, problem, swap, best.medoids)
                trial = assign(problem, medoids, best, sheet)
            with sheet.step("Keep the swap, or undo it", line=4):
                best = keep_or_undo(problem, trial, best, costs, sheet)
        costs.append(trial.cost)
    return best


def keep_or_undo(
    problem: KMedoids, trial: Assignment, best: Assignment, costs: list[float], sheet: Sheet
) -> Assignment:
    """The `trial`, if it is cheaper than the `best` so far. `costs` are all that came before it."""
    words = "That compares with {}. Compare with the cost of the current medoids."
    others = (
        Mistake("compared with the wrong cost", words.format(what), Known("", other))
        for what, other in (("the first cost", costs[0]), ("a swap that was undone", costs[-1]))
    )
    new = Known('"new cost"', trial.cost)
    old = taken(sheet, Known('"old cost"', best.cost), *others)
    words = "That is the old cost less the new. S is the new cost less the old."
    s = work(
        sheet,
        "S",
        difference(new, old),
        key="change",
        ask="S, the change in cost",
        mistakes=[Mistake("sign of S", words, old - new)],
        generic=False,
        marks=0.5,
    )
    keep, is_tie = sheet.apply(improves, trial.cost, float(old)), equal(new.array, old.array)
    words = "# is less than #, so it is kept." if keep else "# is not less than #, so it is undone."
    entry = Label(
        key="keep",
        value=int(keep),
        among=YES_NO,
        ask="whether the swap is kept",
        predict="Is the swap kept?",
        rule=say("A swap is kept only if it lowers the cost."),
        why=lambda: say(words, result(trial.cost, [float(old)]), result(float(old), [trial.cost])),
        options=(lambda: [0, 1]) if is_tie else None,
    )
    best = trial if sheet.record(entry) else best
    sign = {-1: "<", 0: "=", 1: ">"}[int(np.sign(float(s)))]
    fate = "kept: #." if best is trial else "undone: back to #."
    sheet.show(medoids_shown, f"$S {sign} 0$, so the swap is {fate}", problem, best.medoids)
    if is_tie:
        what = say("the cost is # with the swap and without it", unrounded(float(old)))
        sheet.announce([tie(what, say("It is undone, as it gains nothing"), ["keeping it"])])
    return best


def _swap_shown(view: View, problem: KMedoids, swap: Swap, old: list[int]) -> Iterator[Text]:
    if old[swap.cluster] != swap.outgoing:
        words = "The question swaps out #, but # is # by now, so that goes instead."
        gone, held = map(problem.pairs.label, (swap.outgoing, old[swap.cluster]))
        yield say(words, gone, centre_name(swap.cluster), held, role="note")
    yield say("Try #.", medoids_named(problem, swapped(old, swap.incoming, swap.cluster)))


def best_swaps(problem: KMedoids, best: Assignment, sheet: Sheet) -> tuple[Assignment, bool]:
    """The last assignment, and whether it is known that no swap lowers its cost."""
    size, k = problem.pairs.size, len(best.medoids)
    if k == size:
        return best, True
    words = "The medoids are #." if k > 1 else "The medoid is #."
    for n in range(1, problem.limit + 1):
        with sheet.step(f"Round {n}", f"round {n}", skip=sheet.skips(n, size), open_ended=n):
            with sheet.step("Find the cost of every swap", line=3):
                medoids = cheapest_swap(problem, best, sheet)
            if medoids == best.medoids:
                return best, True
            with sheet.step("Make the swap", line=4):
                sheet.show(medoids_shown, words, problem, medoids)
                # The clusters and cost only repeat the table that chose the swap.
                best = assign(problem, medoids, best, sheet, marks=0)
        sheet.progress(n, problem.limit)
    return best, False


def cheapest_swap(problem: KMedoids, best: Assignment, sheet: Sheet) -> list[int]:
    """The medoids after the cheapest swap, if that lowers the cost."""
    pairs, old = problem.pairs, best.medoids

    def why(row: int, cluster: int) -> Reason:
        if row in old:
            return say("# is a medoid already.", pairs.label(row))
        medoids = swapped(old, row, cluster)
        name = math("cost(#)", joined(", ", [*map(pairs.label, medoids)]))
        return written_sum(name, problem.table[:, medoids].min(axis=1))

    entry = Numbers(
        key="costs",
        value=swap_costs(problem.table, old),
        axes=(pairs.rows._replace(secret=best.was is not None), centre_dim(len(old)).axis),
        least=0,
        marks=2,
        ask="the total cost with each other point in place of each medoid",
        rule=math('cost = Σd("point", "nearest medoid")'),
        why=why,
    )
    costs = sheet.record(entry)
    swaps = sheet.apply(improving, costs, best)
    medoids = medoids_entry(
        problem,
        swapped(old, *swaps[0]) if swaps else old,
        key="medoids",
        ask="the medoids after this round",
        predict="Which points are the medoids after this round?",
        rule=say("Make the cheapest swap, if it lowers the cost."),
        why=partial(_verdict, problem, best, costs, bool(swaps)),
        options=(lambda: (swapped(old, *at) for at in swaps)) if swaps[1:] else None,
    )
    sheet.show(_swaps_shown, problem, best, entry, bool(swaps))
    if swaps:
        what, first = f"{len(swaps):,} swaps cost #", "The first, by medoid and then by row, is #"
        name = partial(_replacing, problem, old)
        sheet.announce(first_tied(swaps, name, first, what, unrounded(costs[swaps[0]])))
    return in_place_of(old, sheet.record(medoids))


def swap_costs(table: Floats, medoids: list[int]) -> Floats:
    """The total cost with each point (row) in place of each medoid (column); NaN for a medoid.

    A point goes to the new medoid or to its nearest old one, whichever is nearer. If its nearest
    is the one that leaves, its second nearest takes that place.
    """
    distances = table[:, medoids]
    first, second = np.sort(np.column_stack([distances, np.full(len(table), np.inf)])).T[:2].copy()
    leaves = np.eye(len(medoids))[distances.argmin(axis=1)]
    stays = 1 - leaves
    bands = (table[start : start + ROWS_AT_ONCE] for start in range(0, len(table), ROWS_AT_ONCE))
    costs = np.vstack(
        [np.minimum(d, first) @ stays + np.minimum(d, second) @ leaves for d in bands]
    )
    costs[medoids] = np.nan
    return costs


def cheapest(costs: Floats) -> list[tuple[int, int]]:
    """Every swap of least cost: by medoid first, then by row."""
    tied = row_minima(costs.reshape(1, -1)).reshape(costs.shape)
    return [(row, cluster) for cluster, row in np.argwhere(tied.T).tolist()]


def improving(costs: Floats, best: Assignment) -> list[tuple[int, int]]:
    return [at for at in cheapest(costs) if improves(costs[at], best.cost)]


def better_swap(problem: KMedoids, best: Assignment) -> Text | None:
    """A sentence on the cheapest swap, if it would lower the cost."""
    costs = swap_costs(problem.table, best.medoids)
    cost = problem.table[:, best.medoids].min(axis=1).sum()  # never rounded, as `costs` are not
    for at in improving(costs, best._replace(cost=cost)):
        swap = _replacing(problem, best.medoids, at)
        return say("A better swap remains: # would cost #.", swap, result(costs[at], [cost]))
    return None


def _replacing(problem: KMedoids, medoids: list[int], swap: tuple[int, int]) -> Text:
    row, cluster = swap
    return say("# in place of #", *map(problem.pairs.label, (row, medoids[cluster])))


def _swaps_shown(
    view: View, problem: KMedoids, best: Assignment, entry: Numbers, made: bool
) -> Iterator[Block]:
    costs, clusters = entry.value, range(len(best.medoids))
    lowest = cheapest(costs)[0]
    others = [row for row in view.sample(len(costs), [lowest[0]]) if row not in best.medoids]
    if best.was is None:
        yield say("Try each other point in place of each medoid, and assign the points afresh.")
    if best.was is None or view.full:
        yield view.worked(entry, [(row, n) for n in clusters for row in others], few=1, rule=False)

    def cell(*at: int) -> Cell:
        figure = result(costs[at], [costs[lowest], best.cost])
        return Cell(figure, "pick" if made and at == lowest else "")

    yield Table(
        [Column("Point"), *medoid_columns(problem, best.medoids, "Cost in place of")],
        [[problem.point(row), *(cell(row, n) for n in clusters)] for row in others],
        say("The cost to beat is #.", result(best.cost, [costs[lowest]])),
        left_out=len(costs) - len(clusters) - len(others),
        posed=True,
        uniform=True,
    )
    yield _verdict(problem, best, costs, made)


def _verdict(problem: KMedoids, best: Assignment, costs: Floats, made: bool) -> Text:
    at, words = cheapest(costs)[0], "The cheapest swap is #, at #. That is "
    words += "less than #, so it is made." if made else "not less than #, so the algorithm stops."
    new, old = result(costs[at], [best.cost]), result(best.cost, [costs[at]])
    return say(words, _replacing(problem, best.medoids, at), new, old)
