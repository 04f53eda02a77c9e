"""What agglomerative clustering writes on the sheet."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit.centres import MEAN_RULE
from tutor.toolkit.hierarchy import final_clusters, is_brief, members_axis
from tutor.toolkit.pairs import Pairs, pairs_entry
from tutor.working.arrays import Floats, Ints
from tutor.working.entries import Clusters, Groups, Number, Numbers, Reason
from tutor.working.formula import chain, math, result
from tutor.working.prose import say

from . import arithmetic
from .arithmetic import Update, name
from .forest import Forest, Stage
from .problem import Agglomerative

_NEAREST = {
    False: say("Merge the two clusters with the smallest distance, leaving out the diagonal."),
    True: say("Merge the two clusters with the largest similarity, leaving out the diagonal."),
}
_HEIGHT = say("The height is the matrix's entry for the two clusters that merge.")


def rises(pairs: Pairs, table: Floats) -> Numbers:
    return pairs_entry(
        pairs.rows,
        table,
        ask="the ΔSSE of merging each pair of points",
        rule=math("d = ΔSSE = {‖x − y‖^2}/2"),
        why=partial(arithmetic.first_rise, pairs, table),
    )


def join(problem: Agglomerative, forest: Forest, tied: list[tuple[int, int]], bare: bool) -> Groups:
    """A `bare` entry only fills the answer, and holds on to nothing else."""
    pairs, stage, firsts = problem.pairs, forest.stage, forest.firsts

    def groups(places: tuple[int, int]) -> list[list[int]]:
        return [[int(firsts[n])] if is_brief(pairs) else stage.rows(n) for n in places]

    if bare:
        return Groups(answer="merges[]", value=groups(tied[0]), rows=pairs.rows)
    least, last = forest.between(*tied[0]), len(forest) == 2

    def why() -> Reason:
        between = pairs.between(*(name(problem, stage.rows(place)) for place in tied[0]))
        words = f"The {pairs.either('smallest', 'largest')} entry is #."
        return say(words, chain(between, result(least)))

    return Groups(
        key="join",
        answer="merges[]",
        value=groups(tied[0]),
        rows=pairs.rows,
        among=Lazy(stage.rows, range(len(forest))),
        marks=0.5 if last else 1.5,
        ask="the two clusters that merge",
        predict="" if last else "Which two clusters merge?",
        rule=_NEAREST[pairs.similarity],
        why=why,
        options=(lambda: map(groups, tied)) if tied[1:] else None,
        state=_state(problem, stage) if tied[1:] else None,
    )


def _state(problem: Agglomerative, stage: Stage) -> Hashable:
    """Only under weighted link does the rest depend on how the clusters came about."""
    if problem.linkage == "weighted":
        stage = stage._replace(nodes=stage.size + np.arange(len(stage.children)))
    return frozenset(tuple(stage.rows(place)) for place in range(len(stage.nodes)))


def height(problem: Agglomerative, both: Stage, value: float) -> Number:
    def why() -> Reason:
        between = problem.pairs.between(name(problem, both.rows(0)), name(problem, both.rows(1)))
        return chain(between, result(value))

    return Number(
        key="height",
        answer="heights[]",
        value=value,
        least=_least(problem),
        # It is copied from the matrix, where any rounding has been done.
        exact=True,
        ask=f"the {problem.pairs.noun} at which they merge",
        rule=_HEIGHT,
        why=why,
    )


def centroid(
    problem: Agglomerative, stage: Stage, a: int, b: int, u: Floats, v: Floats, mean: Floats
) -> Numbers:
    def why(_: int) -> Reason:
        first, second = stage.rows(a), stage.rows(b)
        label = name(problem, sorted(first + second))
        return arithmetic.mean(label, len(first), u, len(second), v, mean)

    assert problem.space is not None
    return Numbers(
        key="centroid",
        value=mean,
        axes=(problem.space.features,),
        marks=0.5,
        ask="the mean of the new cluster",
        rule=MEAN_RULE,
        why=why,
    )


def distances(update: Update) -> Numbers:
    problem, pairs = update.problem, update.problem.pairs
    return Numbers(
        key="distances",
        value=update.row,
        axes=(members_axis(pairs.rows, len(update.others), update.other),),
        least=_least(problem),
        exact=problem.linkage in ("single", "complete"),
        ask=f"the {pairs.noun} from the new cluster to each other one",
        rule=arithmetic.rule(problem.linkage, pairs.similarity, problem.by_means),
        why=partial(arithmetic.worked, update),
    )


def clusters(problem: Agglomerative, found: Ints) -> Clusters:
    if problem.cut is None:
        rule = say("For $k$ clusters, undo the last $k − 1$ merges.")
    else:
        rule = say(f"Undo the merges {problem.pairs.either('above', 'below')} the cut.")
    return final_clusters(problem.pairs, found, rule, 3 if problem.is_cut else 0)


def _least(problem: Agglomerative) -> float:
    return -np.inf if problem.pairs.similarity else 0.0
