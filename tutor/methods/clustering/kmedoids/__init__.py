"""k-medoids, by swaps (PAM), or by alternating as k-means does.

M1 … Mk are the medoids, and the cost is the total distance from the points to their medoids.
"""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

import numpy as np

from tutor.problem.refusal import listed as in_words
from tutor.toolkit import centres
from tutor.toolkit.closing import described, score_if_labelled
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.pairs import measure_pairs, open_distances, prepare_pairs
from tutor.toolkit.partition import placed
from tutor.toolkit.random_points import blobs, named
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.working.arrays import Ints
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .alternating import alternate, have_settled
from .assignment import (
    Assignment,
    assign,
    improves,
    in_place_of,
    medoids_entry,
    medoids_named,
    medoids_shown,
    own_distances,
    total_cost,
)
from .problem import KEYS, KMedoids, read
from .swaps import best_swaps, better_swap, given_swaps, improving


def algorithm(problem: KMedoids) -> list[str]:
    if problem.alternates:
        improve = [
            "Add up each point's distances to the rest of its cluster.",
            "The smallest total in each cluster gives its medoid. If any changed, go to 2.",
        ]
    elif problem.swaps is None:
        improve = [
            "Find the cost of swapping each medoid for each other point.",
            "If the cheapest swap lowers the cost, make it and go to 2.",
        ]
    else:
        improve = [
            "Swap a medoid for another point, and find the clusters and cost again.",
            "Keep the swap if the cost fell, and undo it if not. Go to 3.",
        ]
    return [
        "Choose $k$ of the points as medoids.",
        "Assign each point to its nearest medoid. The cost is the total distance.",
        *improve,
        "The medoids that remain give the clusters.",
    ]


def solve(problem: KMedoids, sheet: Sheet) -> None:
    problem, is_best = with_distances(problem, sheet), False
    if problem.alternates:
        with sheet.step("The first medoids", "start", line=1):
            sheet.show(_start_shown, problem)
        last, medoids = alternate(problem, sheet)
    else:
        with sheet.step("The first medoids", "start", line=2):
            sheet.show(_start_shown, problem)
            last = assign(problem, problem.medoids, None, sheet)
        if problem.swaps is None:
            last, is_best = best_swaps(problem, last, sheet)
        else:
            last = given_swaps(problem, last, sheet)
        medoids = last.medoids
    with sheet.step("The final medoids", "end", line=5):
        final = final_medoids(problem, last, medoids, sheet)
        clusters, cost = final_clusters(problem, final, sheet)
        # It reads every distance, so it is looked for only if the answer is put into words.
        better = cache(lambda: None if is_best else better_swap(problem, final))
        settled = problem.alternates and final is last
        sheet.show(lambda _: _ending(problem, final.medoids, cost, better(), settled))
    sheet.conclude(lambda _: answer(problem, final.medoids, clusters, cost, better()))
    score_if_labelled(problem.space, clusters, sheet)


def with_distances(problem: KMedoids, sheet: Sheet) -> KMedoids:
    if problem.swaps is None or problem.space is None:
        pairs, table = open_distances(problem.pairs, sheet)
    else:
        # A few swaps need few distances, so the whole table is no part of the working.
        pairs = prepare_pairs(problem.pairs, sheet)
        table = measure_pairs(pairs, Sheet())
    return problem._replace(pairs=pairs, table=table)


def final_medoids(
    problem: KMedoids, last: Assignment | None, medoids: list[int], sheet: Sheet
) -> Assignment:
    """The `medoids` are those of the `last` assignment, unless the iterations ran out."""
    source = "iteration" if problem.alternates else "swap that was kept, or else the first ones"
    entry = medoids_entry(
        problem,
        medoids,
        answer="medoids",
        marks=2,
        ask="the final medoids",
        rule=say(f"They are those of the last {source}."),
        why=lambda: say("The working ends with #.", listed([*map(problem.pairs.label, medoids)])),
    )
    # A student's final medoids may differ from those of their last swap.
    written = in_place_of(medoids, sheet.record(entry))
    if last is None or medoids != last.medoids:
        with sheet.step("Assign the points to them"):
            sheet.show(medoids_shown, "The points are still to be assigned to #.", problem, written)
            return assign(problem, written, last, sheet, marks=0)
    return last if written == medoids else assign(problem, written, None, Sheet())


def final_clusters(problem: KMedoids, final: Assignment, sheet: Sheet) -> tuple[Ints, float]:
    """The clusters, and their cost."""
    nearest = final.nearest
    entry = placed(
        problem.pairs.rows,
        nearest.chosen,
        len(final.medoids),
        answer="clusters",
        marks=2,
        ask="the final clusters",
        rule=centres.nearest_rule("medoid"),
        why=nearest.why,
        tied=nearest.tied,
    )
    clusters = sheet.record(entry)
    # A student's cost carries over, unless their final clusters are different.
    unchanged = np.array(final.cost) if (clusters == nearest.chosen).all() else None
    own = own_distances(nearest.scores, clusters)
    cost = total_cost(own, sheet, value=unchanged, answer="cost", ask="the final cost")
    return clusters, float(cost)


def _start_shown(view: View, problem: KMedoids) -> Iterator[Text]:
    count = counted(len(problem.medoids), "point")
    if problem.start == "first":
        yield say("No start is given, so the medoids are the first #.", count)
    elif problem.start == "random":
        yield say("The medoids are # drawn at random<< (`seed: #`)>>.", count, str(problem.seed))
    yield say("Start with #.", medoids_named(problem, problem.medoids))


def _ending(
    problem: KMedoids, medoids: list[int], cost: float, better: Text | None, settled: bool
) -> Iterator[Text]:
    yield say("The lowest cost found is #, with #.", cost, medoids_named(problem, medoids))
    if better:
        yield say("# #", better, _why_it_stopped(problem, settled), role="note")
    elif len(medoids) == problem.pairs.size:
        yield say("Every point is a medoid.")
    else:
        yield say("No single swap would lower it.")


def _why_it_stopped(problem: KMedoids, settled: bool) -> Text:
    rounds = counted(problem.limit, "iteration" if problem.alternates else "round")
    if settled:
        return say("Alternating does not find it, but trying swaps does<< (`update: swap`)>>.")
    if problem.swaps is not None:
        return say("The question asks for no more swaps.<< Leave out `swaps` to try them all.>>")
    if problem.iterations is not None:
        return say("The question stops after #.", rounds)
    return say("# is the limit<<; `iterations` raises it>>.", rounds)


def answer(
    problem: KMedoids, medoids: list[int], clusters: Ints, cost: float, better: Text | None
) -> Iterator[Text]:
    rows, k = problem.pairs.rows, len(medoids)
    yield from described(rows, clusters, k, lambda n: say("medoid #", problem.point(medoids[n])))
    yield say("The cost is #. #", cost, better or "No single swap lowers it.")


def draft(chance: Random, level: str) -> dict[str, Any]:
    """Each swap is within one group, and of a different medoid, so that it can always be tried."""
    count, k, tries = {"easy": (6, 2, 1), "exam": (8, 2, 2), "hard": (9, 3, 3)}[level]
    points = blobs(chance, count, 2, k)
    order = chance.sample(range(count), count)
    data = named([points[n] for n in order])
    groups = [[name for name, n in zip(data, order) if n % k == group] for group in range(k)]
    pairs = sorted(chance.sample(group, 2) for group in groups)
    medoids, swaps = [medoid for medoid, _ in pairs], chance.sample(pairs, tries)
    trials = ", then ".join(f"{incoming} in place of {outgoing}" for outgoing, incoming in swaps)
    return {
        "title": f"k-medoids with {k} clusters",
        "question": f"Use k-medoids with Manhattan distance on these {count} points, starting "
        f"with {in_words(medoids)} as the medoids. Try {trials}, keeping "
        "a swap only if it lowers the cost. Give the final medoids, clusters and cost.",
        "metric": "manhattan",
        "data": data,
        "medoids": medoids,
        "swaps": swaps,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(len(rows) > 1 for rows in answer["clusters"])


SLIPS = (
    Slip(
        "worse swap kept",
        "That is what comes of keeping a swap that raises the cost. Undo it.",
        improves,
        lambda new, old: True,
    ),
    Slip(
        "better swap undone",
        "That is what comes of undoing a swap that lowers the cost. Keep it.",
        improves,
        lambda new, old: False,
    ),
    Slip(
        "stopped early",
        "That is the state after one round. Go on until no swap lowers the cost.",
        improving,
        lambda costs, best: improving(costs, best) if best.was is None else [],
    ),
    Slip(
        "no swap made",
        "That leaves the medoids as they were. A swap lowers the cost, so make it.",
        improving,
        lambda costs, best: [],
    ),
    Slip(
        "stopped early",
        "That is the state after one iteration. Go on until no medoid changes.",
        have_settled,
        lambda old, new: True,
    ),
    *SPACE_SLIPS,
)


METHOD = Method(
    title="k-medoids clustering",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: kmedoids
metric: manhattan
data: A(1, 1), B(2, 1), C(2, 3), D(6, 5), E(7, 7), F(9, 6)
medoids: A, D         # where to start: names or points
swaps: [[D, E]]       # optional: the [out, in] pairs to try; without it, all are tried
# In place of swaps, `update: alternate` takes each cluster's most central member.
""",
)
