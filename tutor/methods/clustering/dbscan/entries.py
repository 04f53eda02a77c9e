"""What DBSCAN writes on the sheet."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.toolkit.pairs import why_pair
from tutor.toolkit.partition import braced
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.entries import Axis, Clusters, Numbers, Points, Reason
from tutor.working.formula import Formula, Word, chain, given, math
from tutor.working.numbers import as_surd
from tutor.working.prose import Text, listed, say
from tutor.working.ties import unrounded

from .problem import Dbscan


class Visit(NamedTuple):
    """A core point's turn in the growth of a cluster, and the points that it brought in."""

    cluster: int
    point: int
    reached: Ints


def eps(problem: Dbscan) -> Formula:
    """As it was typed: 1.5, or √10."""
    return unrounded(problem.eps) if as_surd(problem.eps) else given(problem.eps)


def rule(problem: Dbscan) -> Formula:
    between = problem.pairs.between(math("p"), math("q"))
    other = "" if problem.count_self else " ≠ p"
    return math(f'N(p) = \\{{q{other}":" # {problem.sign} #\\}}', between, eps(problem))


def named(problem: Dbscan, chosen: Bools) -> Formula:
    """{A, B}, or none."""
    rows = np.flatnonzero(chosen).tolist()
    return braced(problem.pairs.rows, rows) if rows else Word("none")


def point_keys(rows: Axis) -> Sequence[str]:
    """Points on a line are filed by value, unless values repeat or a sign could be lost."""
    by_value = len(set(rows.labels)) == len(rows.names) and "−" not in "".join(rows.labels)
    return rows.labels if by_value else rows.names


def neighbours(problem: Dbscan, table: Floats, key: str, p: int, near: Bools) -> Points:
    pairs, rows = problem.pairs, np.flatnonzero(near).tolist()

    def why() -> Reason:
        figures = [why_pair(pairs, table, p, q, [problem.eps]) for q in rows if q != p]
        found = math("N(#) = #", pairs.label(p), braced(pairs.rows, rows))
        return say("#: #.", found, listed(figures or ["no other point is near enough"]))

    return Points(
        key=key,
        also="" if key == pairs.names[p] else f"neighbours/{pairs.names[p]}",
        value=rows,
        rows=pairs.rows,
        marks=2 / pairs.size,
        ask=f"the neighbours of {pairs.rows.label(p)}",
        rule=rule(problem),
        why=why,
        # Listing the point itself is a matter of taste. Counting it is not.
        allows=lambda given: {p, *given} == {p, *rows},
    )


def counts(problem: Dbscan, near: Bools) -> Numbers:
    pairs, sizes = problem.pairs, np.count_nonzero(near, axis=1)

    def why(p: int) -> Reason:
        inside = braced(pairs.rows, np.flatnonzero(near[p]).tolist())
        return chain(math("|N(#)|", pairs.label(p)), math("|#|", inside), sizes[p])

    itself = "the point itself too" if problem.count_self else "but not the point itself"
    return Numbers(
        key="counts",
        value=sizes.astype(float),
        axes=(pairs.rows,),
        least=0,
        exact=True,
        ask="how many points each neighbourhood holds",
        rule=say(f"Count the points in $N(p)$, {itself}."),
        why=why,
    )


def _kind(problem: Dbscan, key: str, found: Bools, ask: str, rule: Text, why: Text) -> Points:
    return Points(
        key=key,
        answer=key,
        value=np.flatnonzero(found).tolist(),
        rows=problem.pairs.rows,
        marks=2 if key == "core" else 1,
        ask=f"the {ask}",
        predict="" if key == "noise" else f"Which are the {ask}, if any?",
        rule=rule,
        why=lambda: say("#: #.", why, named(problem, found)),
    )


def core(problem: Dbscan, found: Bools) -> Points:
    least = str(problem.min_points)
    rule = say("A core point has at least # points in its neighbourhood.", least)
    entry = _kind(problem, "core", found, "core points", rule, say("With $|N(p)| ≥ #$", least))
    entry.predict = f"With MinPts = {least}, which are the core points, if any?"
    return entry


def border(problem: Dbscan, found: Bools) -> Points:
    rule = say("A border point is not a core point, but is in the neighbourhood of one.")
    why = say("Not core, but near a core point")
    return _kind(problem, "border", found, "border points", rule, why)


def noise(problem: Dbscan, found: Bools) -> Points:
    rule = say("A point that is neither core nor border is noise.")
    return _kind(problem, "noise", found, "noise points", rule, say("Neither core nor border"))


def clusters(problem: Dbscan, found: Ints, visits: list[Visit], tied: Bools) -> Clusters:
    pairs = problem.pairs

    def why(row: int) -> Reason:
        if found[row] < 0:
            return say("# is noise, and in no cluster.", pairs.label(row))
        number = str(found[row] + 1)
        for visit in visits:
            if row in visit.reached:
                words = "# is a neighbour of the core point #, so it joins cluster #."
                return say(words, pairs.label(row), pairs.label(visit.point), number)
        return say(
            "# is a core point in no cluster yet: it starts cluster #.", pairs.label(row), number
        )

    return Clusters(
        key="clusters",
        answer="clusters",
        value=found,
        rows=pairs.rows,
        k=tied.shape[1],
        tied=tied if visits else None,
        marks=3 if visits else 0,
        ask="the points in each cluster, leaving out the noise",
        predict="Which points go in each cluster?" if visits else "",
        rule=say("A cluster is a chain of neighbouring core points, with their border points."),
        why=why,
    )
