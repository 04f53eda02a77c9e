"""Answering a query: which products it needs, their sums, and the division by the evidence."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from math import isclose, prod
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis, Units
from tutor.working.expressions import Dim, Expr, Known, TotalBy, product, total
from tutor.working.formula import Formula, chain, joined, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say, separated
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.view import HAND_SIZE, View

from ..rule import as_stated, normalised
from .network import MOST_VARIABLES, Query, Values, Variable, as_text, written

MOST_TERMS = 100_000
Name = Callable[..., Formula]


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


class Enumeration:
    """A *case* gives values to the query's own variables, and a *term* to the hidden ones too."""

    def __init__(self, network: list[Variable], plan: Plan, sheet: Sheet) -> None:
        self.network, self.plan, self.sheet = network, plan, sheet
        self.wanted, self.evidence, _ = plan.query

    def probability(self) -> Quantity:
        text = as_text(self.network, self.wanted, self.evidence)
        entry: dict[str, Any] = {
            "name": lambda: written(self.network, self.wanted, self.evidence),
            "key": "probability",
            "answer": "probabilities[]",
            "ask": f"the probability {text}",
            "predict": f"What is {text}?",
        }
        self.sheet.show(_plan_shown, self.network, self.plan)
        if self.plan.varied:
            return self.by_bayes_rule(**entry)
        return self.added(Dim([""], implied=True), "P", rivals=1, **entry)

    def by_bayes_rule(self, **entry: Any) -> Quantity:
        network, plan, evidence = self.network, self.plan, self.evidence
        case = self.cases(plan.varied)
        each, common = plan.size // len(case), plan.common_factor(network)
        remark = "That leaves out a factor that every term has. It cancels in the end."
        units = Units(1 / common, remark=remark) if common != 1 else None
        joints = self.added(
            case,
            "P(q, e)",
            lambda n: written(network, plan.term(n * each, plan.varied) | evidence),
            key="joints",
            ask="the joint probability of each case with the evidence",
            units=units,
        )
        with self.sheet.step("Divide by the probability of the evidence", line=4):
            whole = self.work(
                "P(e)",
                total(joints, case),
                name=lambda: written(network, evidence),
                key="evidence",
                ask="the probability of the evidence",
                allows=units and (lambda p: isclose(p * common, joints.array.sum(), rel_tol=0.01)),
            )
            by_value = joints.array.reshape([len(network[at].values) for at in plan.varied])
            joint = Known("P(q, e)", by_value[tuple(self.wanted[at] for at in plan.varied)])
            mistakes = self.condition_reversed(joint)
            found = normalised(self.sheet, "P(q | e)", joint, whole, *mistakes, few=0, **entry)
            self.sheet.show(_worked, found)
        return found

    def condition_reversed(self, joint: Known) -> Iterator[Mistake]:
        """This slip is looked for where the tables give the query's prior."""
        if not any(self.network[at].parents for at in self.wanted):
            prior = prod(self.network[at].table[value] for at, value in self.wanted.items())
            words = "That is the probability of the evidence given the query, the other way round."
            yield Mistake("condition reversed", words, joint / prior)

    def added(self, case: Dim, symbol: str, name: Name, **entry: Any) -> Quantity:
        """For each case, the sum of its terms."""
        plan = self.plan
        if not plan.hidden:
            return self.products(case, symbol, name, marks=2 if plan.varied else 1, **entry)
        term = self.cases([*plan.varied, *plan.hidden])
        conditions = {} if plan.varied else self.evidence
        products = self.products(
            term,
            "term",
            lambda n: written(self.network, plan.term(n, plan.used), conditions),
            key="terms",
            ask="the product for each term of the sum",
            marks=2,
            units=entry.get("units"),
        )
        each = plan.size // len(case)
        added = TotalBy(products, Known("", np.arange(plan.size) // each, term), case)
        words = "That is only the first term. Add one for each value of the variables left open."
        first = Mistake("not summed", words, Known("", products.array[::each], case))
        with self.sheet.step("Add the terms up", line=3):
            return self.work(symbol, added, name=name, mistakes=[first], **entry)

    def products(self, term: Dim, symbol: str, name: Name, **entry: Any) -> Quantity:
        network, plan = self.network, self.plan
        factor = Dim([""] * len(plan.used))
        entries = as_stated("P(x | parents)", plan.factors(network), term, factor)

        def in_symbols(*cell: int) -> Formula:
            values = partial(plan.term, cell[0] if cell else 0)
            factors = [
                written(network, values([at]), values(network[at].parents)) for at in plan.used
            ]
            whole = joined("·", factors, most=MOST_VARIABLES)
            return whole if factors == [name(*cell)] else chain(name(*cell), whole)

        mistakes = partial(self.wrong_products, entries)
        return self.work(
            symbol, product(entries, factor), name=in_symbols, mistakes=mistakes, **entry
        )

    def wrong_products(self, entries: Known) -> Iterator[Mistake]:
        network, used = self.network, self.plan.used
        (term, factor), p = entries.dims, entries.array
        stated = [network[at].stated[self.plan.entries(network, at)] for at in used]
        has_two_values = np.array([len(network[at].values) == 2 for at in used])
        is_complement = np.isnan(np.column_stack(stated)) & has_two_values
        words = "That uses an entry of a table where its opposite is needed. Take it from 1."
        wrong = Known("", np.where(is_complement, 1 - p, p), term, factor)
        yield Mistake("complement not taken", words, product(wrong, factor))
        has_parents = Known("", [bool(network[at].parents) for at in used], factor)
        words = "That leaves out the variables that have no parents. Each is a factor too."
        yield Mistake("prior left out", words, product(entries, factor, has_parents))

    def work(self, symbol: str, expr: Expr, **options: Any) -> Quantity:
        """With no rule above it: the working has the query's own symbols."""
        found = work(self.sheet, symbol, expr, few=0, least=0, **options)
        self.sheet.show(_worked, found)
        return found

    def cases(self, variables: Sequence[int]) -> Dim:
        """Every way to give these a value. In an answer file one is `B-true E-false`."""
        chosen = [self.network[at] for at in variables]
        shape = [len(variable.values) for variable in chosen]

        def name(n: int) -> str:
            values = zip(chosen, np.unravel_index(n, shape))
            return " ".join(f"{variable.name}-{variable.values[v]}" for variable, v in values)

        return Dim(Axis(Lazy(name, range(prod(shape)))))


def _worked(view: View, found: Quantity) -> Iterator[Block]:
    yield from found.lines(view, HAND_SIZE, rule=False)
    if rest := found.array.size - len(found.cells(view)):
        yield say("# more, worked alike.<< `--rows N` shows more.>>", f"{rest:,}", role="note")


def _plan_shown(view: View, network: list[Variable], plan: Plan) -> Iterator[Block]:
    wanted, evidence, _ = plan.query

    def names(variables: Sequence[int]) -> Text:
        return listed([network[at].name for at in variables])

    if plan.varied:
        parts = written(network, wanted | evidence), written(network, evidence)
        yield lines(chain(written(network, wanted, evidence), math("{#}/{#}", *parts)))
    said = []
    if unused := [at for at in range(len(network)) if at not in {*plan.used, *evidence}]:
        said.append(say("Leave out #, which cannot change the answer.", names(unused)))
    if plan.varied:
        said.append(say("The denominator needs every value of #.", names(plan.varied)))
    elif evidence:
        said.append(say("The factors of what is given cancel, so there is no need to divide."))
    if plan.hidden:
        words = "No value is given for #, so add over the values: # in all."
        said.append(say(words, names(plan.hidden), counted(plan.size, "term")))
    if said:
        yield separated(" ", said)
