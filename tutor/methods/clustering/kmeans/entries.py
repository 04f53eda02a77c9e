"""What k-means writes on the sheet."""

from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit.centres import (
    MEAN_RULE,
    centre_axis,
    centre_names,
    centre_word,
    distances_entry,
    mean_worked,
    nearest_clusters,
    nearest_rule,
    why_nearest,
)
from tutor.toolkit.partition import all_placed
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.entries import Axis, Clusters, Labels, Number, Numbers, Points, Reason
from tutor.working.formula import Formula, chain, math, result, total
from tutor.working.prose import say
from tutor.working.ties import earliest

from .problem import KMeans
from .tally import Tally


def distances(problem: KMeans, centroids: Floats, table: Floats) -> Numbers:
    space = problem.space
    return distances_entry(
        space.metric, space.rows, space.points, centre_axis(problem.k), centroids, table, "centroid"
    )


def clusters(problem: KMeans, table: Floats, tied: Bools, choice: Ints, was: Ints) -> Clusters:
    return nearest_clusters(
        problem.space.rows,
        table,
        choice,
        "centroid",
        key="clusters",
        tied=tied,
        ask="the points in each cluster",
        predict="" if (was >= 0).all() else "Which points go in each cluster?",
    )


def moved(problem: KMeans, rows: Ints, table: Floats, now: Ints) -> Points:
    axis = problem.space.rows

    def why() -> Reason:
        if not rows.size:
            return say("Every point is still nearest to its own centroid.")
        row = int(rows[0])
        return why_nearest(axis.label(row), centre_names(problem.k), table[row], now[row])

    return Points(
        key="moved",
        value=rows.tolist(),
        rows=axis,
        marks=0,
        ask="the points that change cluster",
        predict="Which points change cluster, if any?",
        why=why,
    )


def mean(problem: KMeans, assigned: Ints, at: Floats, cluster: int) -> Formula:
    inside = problem.space.points[assigned == cluster]
    return mean_worked(centre_word(cluster), inside, at[cluster])


def _centroids(problem: KMeans, assigned: Ints | None, at: Floats, **rest: Any) -> Numbers:
    def why(cluster: int, _: int) -> Reason:
        if assigned is None:
            return say("M# starts at #.", str(cluster + 1), at[cluster])
        return mean(problem, assigned, at, cluster)

    axes = centre_axis(problem.k), problem.space.features
    return Numbers(
        value=at,
        axes=axes,
        units=problem.space.original_units,
        rule=None if assigned is None else MEAN_RULE,
        why=why,
        **rest,
    )


def first_centroids(problem: KMeans, at: Floats) -> Numbers:
    worked_out = problem.clusters is not None
    return _centroids(
        problem,
        problem.clusters,
        at,
        key="first centroids",
        ask="the first centroids",
        marks=float(worked_out),
        exact=not worked_out and problem.space.scale == "none",
        also="iteration 1/centroids",
    )


def centroids(problem: KMeans, tally: Tally, at: Floats, n: int, changed: bool) -> Numbers:
    return _centroids(
        problem,
        tally.clusters,
        at,
        key="centroids",
        ask="the new centroids",
        marks=float(changed),
        also=f"iteration {n + 1}/centroids",
    )


def final_clusters(problem: KMeans, assigned: Ints) -> Clusters:
    rows = problem.space.rows
    return Clusters(
        answer="clusters",
        value=assigned,
        rows=rows,
        k=problem.k,
        marks=3,
        ask="the final clusters",
        rule=say("They are the clusters of the last iteration."),
        why=lambda row: say(
            "In the last iteration # is nearest to M#.", rows.label(row), str(assigned[row] + 1)
        ),
        possible=partial(all_placed, problem.k),
    )


def final_centroids(problem: KMeans, assigned: Ints, at: Floats) -> Numbers:
    ask = "the final centroids" + ("" if problem.space.scale == "none" else ", in scaled units")
    return _centroids(problem, assigned, at, answer="centroids", ask=ask)


def cluster_errors(problem: KMeans, assigned: Ints, errors: Floats) -> Numbers:
    parts = np.asarray(np.bincount(assigned, errors, problem.k), dtype=float)
    return Numbers(
        key="cluster sse",
        value=parts,
        axes=(centre_axis(problem.k),),
        least=0,
        marks=0,
        ask="each cluster's sum of squared errors",
        rule=say("Add each of its points' squared distance to its centroid."),
        why=lambda n: chain(total(errors[assigned == n]) if parts[n] else 0, parts[n]),
    )


def sse(parts: Floats) -> Number:
    def why() -> Formula:
        return chain(math("SSE"), total(parts), result(parts.sum()))

    return Number(
        answer="sse",
        value=float(parts.sum()),
        least=0,
        ask="the sum of squared errors (SSE)",
        rule=math("SSE = Σ‖x − M‖^2"),
        why=why,
    )


def iterations(count: int) -> Number:
    return Number(
        answer="iterations",
        value=count,
        exact=True,
        least=0,
        marks=0.5,
        ask="the number of iterations",
        rule=say("Count every pass of distances and assignment."),
    )


def query_distances(problem: KMeans, at: Floats, table: Floats) -> Numbers:
    space = problem.space
    rows, centres = problem.space.query_rows, centre_axis(problem.k)
    entry = distances_entry(space.metric, rows, space.queries, centres, at, table, "centroid")
    entry.key, entry.marks = "query distances", 0.5
    entry.ask = "the distance from each new point to each final centroid"
    return entry


def predictions(problem: KMeans, table: Floats, tied: Bools) -> Labels:
    choice = earliest(tied)
    return Labels(
        answer="predictions",
        value=choice,
        rows=problem.space.query_rows,
        among=Axis([str(n + 1) for n in range(problem.k)], unordered=True),
        tied=tied,
        ask="the number of each new point's cluster",
        predict="Which cluster does the new point join?" if len(table) == 1 else "",
        rule=nearest_rule("centroid"),
        why=lambda row: why_nearest(
            "The new point", centre_names(problem.k), table[row], choice.item(row)
        ),
    )
