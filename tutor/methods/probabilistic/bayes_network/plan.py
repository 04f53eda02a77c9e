"""Which products of a network's entries must be added up to answer a query."""

from collections.abc import Collection, Iterable, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats, Ints

from .network import Query, Values, Variable, as_text

MOST_TERMS = 100_000


class Plan(NamedTuple):
    """A term for each way to give values to the `varied` variables, and then the `hidden` ones.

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

    def term(self, n: int, variables: Iterable[int]) -> Values:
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


def plans_for(network: Sequence[Variable], queries: Sequence[Query]) -> list[Plan]:
    plans, room = [], MOST_TERMS
    for query in queries:
        of_wanted = ancestors(network, query.wanted, stop=query.evidence)
        of_evidence = ancestors(network, query.evidence)
        # Where the two do not meet, the evidence's own factors would cancel.
        is_direct = not of_wanted & of_evidence
        used = of_wanted if is_direct else of_wanted | of_evidence
        plan = with_evidence = _plan(network, query, used, is_direct, room)
        _check_entries(network, plan)
        room -= plan.size
        if is_direct and query.evidence:
            with_evidence = _plan(network, query, of_evidence, True, room)
            room -= with_evidence.size
        if query.evidence and not with_evidence.factors(network).prod(axis=1).any():
            cause = "what is given has a probability of 0, so nothing follows from it."
            raise Refusal(cause, "Check the events after the `|`.", query.place)
        plans.append(plan)
    return plans


def _check_entries(network: Sequence[Variable], plan: Plan) -> None:
    if len(gaps := np.argwhere(np.isnan(plan.factors(network)))):
        n, at = gaps[0, 0], plan.used[gaps[0, 1]]
        entry = as_text(network, plan.term(n, [at]), plan.term(n, network[at].parents))
        raise Refusal(
            f"this query needs `{entry}`.", "Add it to `probabilities`.", plan.query.place
        )


def _plan(
    network: Sequence[Variable], query: Query, used: set[int], is_direct: bool, room: int
) -> Plan:
    fixed = {at: v for at, v in query.wanted.items() if at in used} | query.evidence
    varied, hidden = [] if is_direct else sorted(query.wanted), sorted(used - set(fixed))
    shape = [len(network[at].values) for at in (*varied, *hidden)]
    if (size := prod(shape)) > room:
        cause = f"this query is a sum of {size:,} terms. The limit is {MOST_TERMS:,} in all."
        raise Refusal(cause, "Give more of the variables a value, or ask less.", query.place)
    values = {at: np.full(size, value) for at, value in fixed.items()}
    values |= dict(zip((*varied, *hidden), np.indices(shape).reshape(len(shape), size)))
    return Plan(query, sorted(used), varied, hidden, values)
