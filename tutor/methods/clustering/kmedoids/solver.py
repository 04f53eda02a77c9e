"""Partitioning around medoids. M1 … Mk are the medoids; the cost is the total distance to them."""

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit.centres import nearest
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.dissimilarity import open_distances
from tutor.toolkit.metrics import Metric, measure
from tutor.toolkit.pairs import measure_pairs, prepare_pairs
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import below, earliest, equal

from . import entries, layout
from .costs import Trial, better_swap, cheapest, in_place_of, paid, swap_costs, swapped
from .problem import MOST_ROUNDS, KMedoids, Swap


def algorithm(problem: KMedoids) -> list[str]:
    every = problem.swaps is None
    return [
        "Choose $k$ of the points as medoids.",
        "Assign each point to its nearest medoid. The cost is the total distance.",
        "Find the cost of swapping each medoid for each other point."
        if every
        else "Swap a medoid for another point, and find the clusters and cost again.",
        "If the cheapest swap lowers the cost, make it and go to 2."
        if every
        else "Keep the swap if the cost fell, and undo it if not. Go to 3.",
        "The medoids that remain give the clusters.",
    ]


def solve(problem: KMedoids, sheet: Sheet) -> None:
    if problem.swaps is None or problem.space is None:
        pairs, table = open_distances(problem.pairs, sheet)
    else:
        # A few swaps need few distances, so the whole table is no part of the working.
        pairs = prepare_pairs(problem.pairs, sheet)
        table = measure_pairs(pairs, Sheet())
    problem = problem._replace(pairs=pairs)
    with sheet.step("The first medoids", "start", line=2):
        sheet.show(layout.start, problem)
        best = cluster(problem, table, problem.medoids, None, sheet)
    if problem.swaps is None:
        best = best_swaps(problem, table, best, sheet)
    else:
        best = given_swaps(problem, table, best, sheet)
    finish(problem, table, best, sheet)


def cluster(
    problem: KMedoids, table: Floats, medoids: list[int], before: Trial | None, sheet: Sheet
) -> Trial:
    """Assign each point to its nearest medoid, and add up the distances."""
    new = np.not_equal(medoids, before.medoids if before else -1)
    distances = table[:, medoids]
    if space := problem.measured:
        distances = sheet.apply(measure, space.metric, space.points, space.points[medoids])
    if before:
        distances = np.where(new, distances, before.distances)
    distances = sheet.record(entries.distances(problem, medoids, distances, new))
    tied = own_medoids(sheet.apply(nearest, Metric(), distances), medoids)
    clusters = sheet.apply(assigned, tied, before)
    clusters = sheet.record(entries.clusters(problem, distances, tied, clusters, before))
    outgoing = [row for row in before.medoids if row not in medoids] if before else []
    each = paid(distances, clusters)
    cost = sheet.apply(total_cost, each, outgoing)
    cost = sheet.record(entries.cost(problem, each, cost, before))
    trial = Trial(medoids, distances, clusters, cost)
    sheet.show(layout.assignment, problem, trial, before)
    sheet.announce(layout.ties(problem, trial, tied))
    sheet.show(layout.cost, problem, trial)
    return trial


def given_swaps(problem: KMedoids, table: Floats, best: Trial, sheet: Sheet) -> Trial:
    costs = [best.cost]
    for n, swap in enumerate(problem.swaps or (), 1):
        refuse_a_medoid(problem, swap, best, n)
        with sheet.step(f"Swap {n}", f"swap {n}", skip=sheet.skips(n, len(table))):
            sheet.outcome(entries.exchange, problem, best.medoids[swap.cluster], swap.incoming)
            with sheet.step("Assign the points again", line=3):
                medoids = swapped(best.medoids, swap.incoming, swap.cluster)
                sheet.show(layout.swap, problem, swap, best.medoids, medoids)
                trial = cluster(problem, table, medoids, best, sheet)
            with sheet.step("Keep the swap, or undo it", line=4):
                old = sheet.apply(to_beat, best.cost, costs)
                change = sheet.apply(cost_change, trial.cost, old)
                change = sheet.record(entries.change(trial.cost, old, change))
                keep = sheet.apply(improves, trial.cost, old)
                keep = bool(sheet.record(entries.keep(trial.cost, old, keep)))
                best = trial if keep else best
                costs.append(trial.cost)
                sheet.show(layout.decision, problem, best, change, keep)
                sheet.announce(layout.level(trial.cost, old))
    return best


def best_swaps(problem: KMedoids, table: Floats, best: Trial, sheet: Sheet) -> Trial:
    limit = MOST_ROUNDS if problem.iterations is None else problem.iterations
    for n in range(1, limit + 1 if problem.k < len(table) else 0):
        with sheet.step(f"Round {n}", f"round {n}", skip=sheet.skips(n, len(table)), open_ended=n):
            with sheet.step("Find the cost of every swap", line=3):
                costs = swap_costs(table, best.medoids)
                costs = sheet.record(entries.costs(problem, table, best, costs, n))
                swaps = cheapest(costs)
                swaps = swaps if sheet.apply(goes_on, costs[swaps[0]], best.cost, n) else []
                chosen = sheet.record(entries.medoids(problem, best, costs, swaps))
                medoids = in_place_of(best.medoids, chosen)
                sheet.show(layout.every_swap, problem, best, costs, swaps, n)
                sheet.announce(layout.swap_ties(problem, best, costs, swaps))
            if medoids == best.medoids:
                break
            with sheet.step("Make the swap", line=4):
                sheet.show(layout.medoids_are, problem, medoids)
                best = cluster(problem, table, medoids, best, sheet)
        sheet.progress(n, limit)
    return best


def finish(problem: KMedoids, table: Floats, best: Trial, sheet: Sheet) -> None:
    with sheet.step("The final medoids", "end", line=5):
        medoids = in_place_of(best.medoids, sheet.record(entries.final_medoids(problem, best)))
        if medoids != best.medoids:
            best = cluster(problem, table, medoids, None, Sheet())
        tied = own_medoids(nearest(Metric(), best.distances), medoids)
        clusters = sheet.record(entries.final_clusters(problem, best, tied))
        each = paid(best.distances, clusters)
        cost = best.cost if (clusters == best.clusters).all() else float(each.sum())
        cost = sheet.record(entries.final_cost(each, cost))
        best = best._replace(clusters=clusters, cost=cost)
        better = better_swap(table, medoids)
        sheet.show(layout.ending, problem, best, better)
    sheet.conclude(layout.answer, problem, best, better)
    score_if_labelled(problem.space, clusters, sheet)


def refuse_a_medoid(problem: KMedoids, swap: Swap, best: Trial, n: int) -> None:
    if swap.incoming in best.medoids:
        cause = f"{problem.pairs.names[swap.incoming]} is already a medoid at swap {n}."
        raise Refusal(cause, "Bring in a point that is not one.", swap.place)


def own_medoids(tied: Bools, medoids: list[int]) -> Bools:
    """A medoid is in its own cluster, even if another lies on top of it."""
    tied[medoids] = np.eye(len(medoids), dtype=bool)
    return tied


def assigned(tied: Bools, before: Trial | None) -> Ints:
    return earliest(tied)


def total_cost(each: Floats, outgoing: list[int]) -> float:
    return float(each.sum())


def to_beat(best: float, every: list[float]) -> float:
    return best


def cost_change(new: float, old: float) -> float:
    return 0.0 if equal(new, old) else new - old


def improves(new: float, old: float) -> bool:
    return bool(below(new, old))


def goes_on(lowest: float, cost: float, n: int) -> bool:
    return improves(lowest, cost)
