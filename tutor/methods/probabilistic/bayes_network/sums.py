"""Which products of a network's entries must be added up to answer a query."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats, Ints
from tutor.working.formula import Formula, joined, math

from .network import Query, Variable

MOST_TERMS = 100_000


class Sum(NamedTuple):
    """It has a term for each way to give values to the `varied` variables, then the `hidden` ones.

    The `varied` ones are the query's own, where Bayes' rule is needed. Each of the `used` variables
    gives every term a factor. `values` has each variable's value in each term.
    """

    query: Query
    used: list[int]
    varied: list[int]
    hidden: list[int]
    values: dict[int, Ints]

    @property
    def size(self) -> int:
        return len(self.values[self.used[0]])

    def term(self, n: int, variables: Iterable[int]) -> dict[int, int]:
        return {at: int(self.values[at][n]) for at in variables}

    def entries(self, network: Sequence[Variable], at: int) -> tuple[Ints, ...]:
        """Where in this variable's table each term's factor is."""
        return tuple(self.values[n] for n in (*network[at].parents, at))

    def factors(self, network: Sequence[Variable]) -> Floats:
        return np.column_stack([network[at].table[self.entries(network, at)] for at in self.used])

    def common_factor(self, network: Sequence[Variable]) -> float:
        """The product of the entries that the evidence alone fixes."""
        fixed = [{at, *network[at].parents} <= set(self.query.evidence) for at in self.used]
        return float(self.factors(network)[0, fixed].prod())


def ancestors(
    network: Sequence[Variable], start: Iterable[int], stop: Collection[int] = ()
) -> set[int]:
    """These variables, and all that lead to them by a path that meets none in `stop`."""
    found = set(start)
    for at in reversed(range(len(network))):
        if at in found:
            found.update(n for n in network[at].parents if n not in stop)
    return found


def sums_for(network: Sequence[Variable], queries: Sequence[Query]) -> list[Sum]:
    found, room = [], MOST_TERMS
    for query in queries:
        wanted, evidence, place = query
        above, behind = ancestors(network, wanted, evidence), ancestors(network, evidence)
        # Where the two do not meet, the evidence's own factors would cancel.
        is_direct = not above & behind
        found.append(
            own := _sum(network, query, above if is_direct else above | behind, is_direct, room)
        )
        for n, k in np.argwhere(np.isnan(own.factors(network)))[:1]:
            at = own.used[k]
            entry = as_text(network, own.term(n, [at]), own.term(n, network[at].parents))
            raise Refusal(f"this query needs `{entry}`.", "Add it to `probabilities`.", place)
        room -= own.size
        if evidence:
            check = _sum(network, query, behind, True, room) if is_direct else own
            room -= check.size * is_direct
            if not check.factors(network).prod(axis=1).any():
                cause = "what is given has a probability of 0, so nothing follows from it."
                raise Refusal(cause, "Check the events after the `|`.", place)
    return found


def _sum(
    network: Sequence[Variable], query: Query, used: set[int], is_direct: bool, room: int
) -> Sum:
    fixed = {at: v for at, v in query.wanted.items() if at in used} | query.evidence
    varied, hidden = [] if is_direct else sorted(query.wanted), sorted(used - set(fixed))
    shape = [len(network[at].values) for at in (*varied, *hidden)]
    if (size := prod(shape)) > room:
        cause = f"this query is a sum of {size:,} terms. The limit is {MOST_TERMS:,} in all."
        raise Refusal(cause, "Give more of the variables a value, or ask less.", query.place)
    values = {at: np.full(size, value) for at, value in fixed.items()}
    values |= dict(zip((*varied, *hidden), np.indices(shape).reshape(len(shape), size)))
    return Sum(query, sorted(used), varied, hidden, values)


def written(
    network: Sequence[Variable], events: Mapping[int, int], given: Mapping[int, int] | None = None
) -> Formula:
    """P(A | B, ¬E)"""
    sides = ([network[at].events[n] for at, n in side.items()] for side in (events, given or {}))
    return math("P(#)", joined(" | ", [joined(", ", side, most=60) for side in sides if side]))


def as_text(
    network: Sequence[Variable], events: Mapping[int, int], given: Mapping[int, int]
) -> str:
    sides = (", ".join(network[at].events[n] for at, n in side.items()) for side in (events, given))
    return f"P({' | '.join(filter(None, sides))})"
