"""What the silhouette writes on the sheet."""

import numpy as np

from tutor.methods.space.arithmetic import averaged
from tutor.working.arrays import Floats
from tutor.working.entries import Axis, Number, Numbers, Points, Reason
from tutor.working.formula import Formula, chain, joined, math, result
from tutor.working.prose import say

from .problem import Silhouette


def _of(letter: str, problem: Silhouette, row: int) -> Formula:
    return math(letter + "(#)", problem.pairs.label(row))


def _clusters(problem: Silhouette) -> Axis:
    return Axis([f"cluster {name}" for name in problem.names], listed=True)


def cohesion(problem: Silhouette, table: Floats, a: Floats) -> Numbers:
    def why(row: int) -> Reason:
        others = problem.clusters == problem.clusters[row]
        others[row] = False
        if not others.any():
            return say("# is alone in its cluster, so it has no $a$.", problem.pairs.label(row))
        return averaged(_of("a", problem, row), table[row, others], a[row])

    return Numbers(
        key="a",
        value=a,
        axes=(problem.pairs.rows,),
        least=0,
        marks=1.5,
        ask="a, each point's mean distance to the rest of its own cluster",
        rule=math('a = {"sum of its distances to the rest of its cluster"}/{"cluster size" − 1}'),
        why=why,
    )


def means(problem: Silhouette, table: Floats, values: Floats) -> Numbers:
    def why(row: int, cluster: int) -> Reason:
        point, name = problem.pairs.label(row), problem.names[cluster]
        if cluster == problem.clusters[row]:
            return say("Cluster # is #'s own.", name, point)
        terms = table[row, problem.clusters == cluster]
        return averaged(math('d(#, "cluster" #)', point, name), terms, values[row, cluster])

    return Numbers(
        key="mean distances",
        value=values,
        axes=(problem.pairs.rows, _clusters(problem)),
        least=0,
        marks=float(problem.k > 2),
        ask="each point's mean distance to each other cluster",
        rule=say("Add its distances to that cluster's points, and divide by their number."),
        why=why,
    )


def separation(problem: Silhouette, table: Floats, values: Floats, b: Floats) -> Numbers:
    def why(row: int) -> Formula:
        name = _of("b", problem, row)
        if problem.k == 2:
            return averaged(name, table[row, problem.clusters != problem.clusters[row]], b[row])
        others = np.delete(values[row], problem.clusters[row])
        least = math("min(#)", joined(", ", others, "result"))
        return chain(name, least, result(b[row]))

    rule = "the smallest of its mean distances to the other clusters"
    return Numbers(
        key="b",
        value=b,
        axes=(problem.pairs.rows,),
        least=0,
        marks=1.5,
        ask="b, each point's mean distance to the nearest other cluster",
        rule=math("b = #", rule if problem.k > 2 else "its mean distance to the other cluster"),
        why=why,
    )


def silhouettes(problem: Silhouette, a: Floats, b: Floats, s: Floats) -> Numbers:
    def why(row: int) -> Reason:
        point, larger = problem.pairs.label(row), max(a[row], b[row])
        if problem.sizes[problem.clusters[row]] == 1:
            return say("# is alone in its cluster, so by convention $s = 0$.", point)
        if larger == 0:
            return say("# has $a = b = 0$, so by convention $s = 0$.", point)
        share = math("{# − #}/#", b[row], a[row], larger)
        return chain(_of("s", problem, row), share, result(s[row]))

    return Numbers(
        key="s",
        value=s,
        axes=(problem.pairs.rows,),
        marks=2,
        ask="s, each point's silhouette",
        rule=math("s = {b − a}/{max(a, b)}"),
        why=why,
    )


def misplaced(problem: Silhouette, a: Floats, b: Floats, s: Floats) -> Points:
    rows = np.flatnonzero(s < 0).tolist()

    def why() -> Reason:
        if not rows:
            return say("No point has $b < a$.")
        point, pair = problem.pairs.label(rows[0]), (b[rows[0]], a[rows[0]])
        return say("# has $b = #$, which is less than its $a = #$.", point, *pair)

    return Points(
        key="misplaced",
        value=rows,
        rows=problem.pairs.rows,
        marks=0,
        ask="the points whose silhouette is below 0",
        predict="Which points, if any, would fit better in another cluster?",
        rule=say("A silhouette is below 0 when $b < a$."),
        why=why,
    )


def by_cluster(problem: Silhouette, s: Floats, values: Floats) -> Numbers:
    def why(cluster: int) -> Formula:
        name = math('s("cluster" #)', problem.names[cluster])
        return averaged(name, s[problem.clusters == cluster], values[cluster])

    return Numbers(
        key="cluster means",
        value=values,
        axes=(_clusters(problem),),
        marks=0,
        ask="each cluster's mean silhouette",
        rule=say("Take the mean of $s$ over the cluster's points."),
        why=why,
    )


def overall(s: Floats, value: float) -> Number:
    return Number(
        answer="silhouette",
        value=value,
        marks=2,
        ask="the mean silhouette of all the points",
        rule=math("silhouette = {Σs}/n"),
        why=lambda: averaged(math("silhouette"), s, value),
    )
