"""What k-medoids writes on the sheet."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor.toolkit.centres import centre_axis, distances_entry, nearest_clusters
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.entries import YES_NO, Clusters, Label, Number, Numbers, Points, Reason
from tutor.working.formula import Formula, chain, joined, math, result
from tutor.working.prose import Text, listed, say
from tutor.working.ties import equal

from .costs import Trial, cheapest, swapped
from .problem import KMedoids

# A sum of this many distances is written out whole.
MOST_TERMS = 20
_COST = math('cost = Σ d("point", "its medoid")')


def added(name: Formula, each: Floats, cost: float) -> Formula:
    return chain(name, joined(" + ", each, most=MOST_TERMS), result(cost))


def distances(problem: KMedoids, at: list[int], table: Floats, new: Bools) -> Numbers:
    """Only a `new` medoid's column is asked for, and none that is copied from a table."""
    pairs, centres = problem.pairs, centre_axis(problem.k)
    if space := problem.measured:
        places = space.points[at]
        entry = distances_entry(
            space.metric, space.rows, space.points, centres, places, table, "medoid"
        )
        entry.asked = np.broadcast_to(new, table.shape)
        if problem.swaps is not None and new.sum() == 1 < len(new):
            name = pairs.rows.label(at[int(new.argmax())])
            entry.ask = f"the distance from each point to {name}, the new medoid"
        elif not new.all():
            entry.ask = "the distance from each point to the new medoid"
        return entry

    def why(row: int, n: int) -> Formula:
        return chain(pairs.between_rows(row, at[n]), result(table[row, n]))

    return Numbers(
        key="distances",
        value=table,
        axes=(pairs.rows, centres),
        least=0,
        marks=0,
        exact=True,
        ask="the distance from each point to each medoid",
        rule=say("Read it from the table of distances."),
        why=why,
    )


def clusters(
    problem: KMedoids, table: Floats, tied: Bools, choice: Ints, before: Trial | None
) -> Clusters:
    return nearest_clusters(
        problem.pairs.rows,
        table,
        choice,
        "medoid",
        key="clusters",
        tied=tied,
        marks=0 if before and problem.swaps is None else 1,
        ask="the points in each cluster",
        predict="" if before else "Which points go in each cluster?",
    )


def _cost(each: Floats, value: float, **rest: Any) -> Number:
    return Number(
        value=value, least=0, rule=_COST, why=lambda: added(math("cost"), each, value), **rest
    )


def cost(problem: KMedoids, each: Floats, value: float, before: Trial | None) -> Number:
    marks = 0 if before and problem.swaps is None else 1
    return _cost(each, value, key="cost", marks=marks, ask="the total cost")


def change(new: float, old: float, value: float) -> Number:
    return Number(
        key="change",
        value=value,
        marks=0.5,
        ask="S, the change in cost",
        rule=math('S = "new cost" − "old cost"'),
        why=lambda: chain(math("S"), math("# − #", new, old), result(value)),
    )


def keep(new: float, old: float, kept: bool) -> Label:
    words = "# is less than #, so it is kept." if kept else "# is not less than #, so it is undone."
    return Label(
        key="keep",
        value=int(kept),
        among=YES_NO,
        ask="whether the swap is kept",
        predict="Is the swap kept?",
        rule=say("A swap is kept only if it lowers the cost."),
        why=lambda: say(words, result(new, [old]), result(old, [new])),
        options=(lambda: [0, 1]) if equal(new, old) else None,
    )


def exchange(problem: KMedoids, outgoing: int, incoming: int) -> Text:
    return say("# out, # in", problem.pairs.label(outgoing), problem.pairs.label(incoming))


def replacing(problem: KMedoids, best: Trial, row: int, cluster: int) -> Text:
    label = problem.pairs.label
    return say("# in place of #", label(row), label(best.medoids[cluster]))


def costs(problem: KMedoids, table: Floats, best: Trial, values: Floats, n: int) -> Numbers:
    def why(row: int, cluster: int) -> Reason:
        if row in best.medoids:
            return say("# is a medoid already.", problem.pairs.label(row))
        trial = swapped(best.medoids, row, cluster)
        name = math("cost(#)", joined(", ", [problem.pairs.label(m) for m in trial]))
        return added(name, table[:, trial].min(axis=1), values[row, cluster])

    return Numbers(
        key="costs",
        value=values,
        axes=(problem.pairs.rows._replace(secret=n > 1), centre_axis(problem.k)),
        least=0,
        marks=2,
        ask="the total cost with each other point in place of each medoid",
        rule=math('cost = Σ d("point", "nearest medoid")'),
        why=why,
    )


def _medoids(problem: KMedoids, rows: list[int], why: Callable[[], Text], **rest: Any) -> Points:
    return Points(
        value=rows,
        rows=problem.pairs.rows,
        why=why,
        possible=lambda given: len(given) == problem.k,
        **rest,
    )


def verdict(problem: KMedoids, best: Trial, values: Floats, made: bool) -> Text:
    at = cheapest(values)[0]
    lowest, now = result(values[at], [best.cost]), result(best.cost, [values[at]])
    words = "The cheapest swap is #, at #. That is "
    words += "less than #, so it is made." if made else "not less than #, so the algorithm stops."
    return say(words, replacing(problem, best, *at), lowest, now)


def medoids(problem: KMedoids, best: Trial, values: Floats, swaps: list[tuple[int, int]]) -> Points:
    return _medoids(
        problem,
        swapped(best.medoids, *swaps[0]) if swaps else best.medoids,
        lambda: verdict(problem, best, values, bool(swaps)),
        key="medoids",
        ask="the medoids after this round",
        predict="Which points are the medoids after this round?",
        rule=say("Make the cheapest swap, if it lowers the cost."),
        options=(lambda: (swapped(best.medoids, *at) for at in swaps)) if swaps[1:] else None,
    )


def final_medoids(problem: KMedoids, best: Trial) -> Points:
    def why() -> Text:
        found = listed([problem.pairs.label(row) for row in best.medoids])
        return say("The lowest cost found is #, with #.", best.cost, found)

    rule = say("They are those of the last swap that was kept, or else the first ones.")
    ask = "the final medoids"
    return _medoids(problem, best.medoids, why, answer="medoids", marks=2, ask=ask, rule=rule)


def final_clusters(problem: KMedoids, best: Trial, tied: Bools) -> Clusters:
    rest = {"answer": "clusters", "tied": tied, "marks": 2, "ask": "the final clusters"}
    return nearest_clusters(problem.pairs.rows, best.distances, best.clusters, "medoid", **rest)


def final_cost(each: Floats, value: float) -> Number:
    return _cost(each, value, answer="cost", ask="the final cost")
