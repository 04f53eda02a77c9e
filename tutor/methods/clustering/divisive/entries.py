"""What every way of splitting writes on the sheet."""

import numpy as np

from tutor.toolkit.hierarchy import MOST_TIED, as_set, final_clusters, is_brief, members_axis
from tutor.toolkit.pairs import Pairs
from tutor.working.arrays import Bools, Ints
from tutor.working.entries import Clusters, Groups, Numbers, Points, Reason
from tutor.working.formula import result
from tutor.working.prose import Text, say

from .problem import Divisive
from .splitter import Division, Score, Split, Splitter

_STOP = say("They are the clusters that stand after the last split.")


def scores(splitter: Splitter, new: list[Ints], found: list[Score]) -> Numbers:
    return Numbers(
        key=splitter.key,
        value=np.array([score.value for score in found]),
        axes=(members_axis(splitter.pairs.rows, len(new), lambda n: new[n].tolist()),),
        marks=0.5 if splitter.key else 0,
        least=-np.inf if splitter.pairs.similarity else 0,
        # A distance is copied from the matrix, where any rounding has been done.
        exact=splitter.key != "sse",
        ask=f"the {splitter.noun} of each new cluster of two points or more",
        rule=splitter.rule,
        why=lambda n: found[n].why(),
    )


def cluster(splitter: Splitter, division: Division, tied: Ints) -> Points:
    pairs, now = splitter.pairs, division.copy()
    value, is_open = now.rows(tied[0]).tolist(), len(now.firsts()) > 1 and bool(splitter.key)

    def why() -> Reason:
        figure = result(now.scores[tied[0]], now.scores[now.firsts()])
        return say("# That is #, at #.", splitter.choice, as_set(pairs.rows, value), figure)

    def options() -> list[list[int]]:
        return [now.rows(first).tolist() for first in tied[:MOST_TIED]]

    return Points(
        key="cluster",
        value=value,
        rows=pairs.rows,
        marks=float(is_open),
        ask="the cluster to split",
        predict="Which cluster is split next?" if is_open else "",
        rule=splitter.choice,
        why=why,
        options=options if len(tied) > 1 else None,
        state=now.owners.tobytes() if len(tied) > 1 else None,
        possible=now.can_split,
    )


def halves(rows: Ints, leaves: Bools) -> list[Ints]:
    """The part with the first row comes first."""
    return [rows[leaves == leaves[0]], rows[leaves != leaves[0]]]


def parts(pairs: Pairs, division: Division, rows: Ints, made: Split, bare: bool) -> Groups:
    """A `bare` entry only fills the answer, and holds on to nothing else."""

    def groups(leaves: Bools) -> list[list[int]]:
        return [part[: 1 if is_brief(pairs) else None].tolist() for part in halves(rows, leaves)]

    if bare:
        return Groups(answer="splits[]", value=groups(made.leaves), rows=pairs.rows)
    now, allows, options = division.copy(), made.allows, made.options

    def possible(given: list[list[int]]) -> bool:
        return len(given) == 2 and all(given) and now.can_split(given[0] + given[1])

    return Groups(
        key="parts",
        answer="splits[]",
        value=groups(made.leaves),
        rows=pairs.rows,
        marks=2 if len(rows) > 2 else 0.5,
        ask="the two parts that it splits into",
        rule=made.rule,
        why=lambda: say("# #", made.why, outcome(pairs, halves(rows, made.leaves))),
        allows=(lambda given: possible(given) and allows(given)) if allows else None,
        options=(lambda: map(groups, options())) if options else None,
        possible=possible,
    )


def outcome(pairs: Pairs, parts: list[Ints]) -> Text:
    return say("The parts are # and #.", *(as_set(pairs.rows, part.tolist()) for part in parts))


def clusters(problem: Divisive, pairs: Pairs, found: Ints) -> Clusters:
    return final_clusters(pairs, found, _STOP, marks=3 if problem.k else 0)
