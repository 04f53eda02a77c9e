"""Inference in a Bayesian network by enumeration: products of its entries, added up."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product as every_way
from math import isclose, prod
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, raw
from tutor.problem.nodes import Lazy
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.probability import as_stated, normalised
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis, Units
from tutor.working.expressions import Dim, Known, TotalBy, product, total
from tutor.working.figures import Graph, Vertex
from tutor.working.formula import Formula, chain, given, joined, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import HAND_SIZE, View

from .network import MOST_VARIABLES, Variable, read_network, read_query, terms
from .sums import Sum, as_text, sums_for, written

PROBABILITIES = Key(
    "probabilities",
    raw(),
    "The entries of the network's tables, as lines such as P(A | B, ~E) = 0.94.",
    ("network", "tables", "cpts"),
)
QUERY = Key(
    "query", raw(), "The probability to find, such as P(B | J, M), or a list.", ("queries",)
)
MOST_QUERIES = 100


class Inference(NamedTuple):
    network: list[Variable]
    sums: list[Sum]


def read(given: Given) -> Inference:
    entries = terms(given.need(PROBABILITIES), "P(A | B, ~E) = 0.94")
    if len(asked := terms(given.need(QUERY), "P(B | J, M)")) > MOST_QUERIES:
        raise given.refusal(QUERY, f"the limit is {MOST_QUERIES} queries.", "Ask fewer.")
    network = read_network(given, entries, asked)
    return Inference(network, sums_for(network, [read_query(network, term) for term in asked]))


def algorithm(problem: Inference) -> list[str]:
    return [
        "Write the joint probability as a product: each variable, given its parents.",
        "Work out that product for each value of the variables that the query leaves open.",
        "Add the products up.",
        "To reason back from the evidence, do so for every case, and divide by the total.",
    ]


def solve(problem: Inference, sheet: Sheet) -> None:
    network, sums = problem
    with sheet.step("The network"):
        sheet.show(_network, problem)
    with sheet.step("The joint probability", line=1):
        sheet.show(_factorised, problem)
    for n, own in enumerate(sums, 1):
        name = written(network, *own.query[:2])
        title = say("Query # · #", str(n), name) if sums[1:] else say("Find #", name)
        with sheet.step(title, f"query {n}" if sums[1:] else "", line=2):
            found = Working(network, own, sheet).probability()
        line = chain(name, result(found.array.item(), [1]))
        sheet.conclude(lambda _, line: [say("#", line)], line)


class Working(NamedTuple):
    """One query's."""

    network: list[Variable]
    own: Sum
    sheet: Sheet

    def probability(self) -> Quantity:
        network, own, sheet = self
        wanted, evidence, _ = own.query
        final: dict[str, Any] = {
            "key": "probability",
            "answer": "probabilities[]",
            "ask": f"the probability {as_text(network, wanted, evidence)}",
            "predict": f"What is {as_text(network, wanted, evidence)}?",
        }
        sheet.show(_plan, network, own)
        if not own.varied:
            name = written(network, wanted, evidence)
            return self.added(Dim([""], implied=True), "P", lambda: name, rivals=1, **final)
        case = self.cases(own.varied)
        each, common = own.size // len(case), own.common_factor(network)
        remark = "That leaves out a factor that every term has. It cancels in the end."
        units = Units(1 / common, remark=remark) if common != 1 else None
        joints = self.added(
            case,
            "P(q, e)",
            lambda n: written(network, own.term(n * each, own.varied) | evidence),
            key="joints",
            ask="the joint probability of each case with the evidence",
            units=units,
        )
        with sheet.step("Divide by the probability of the evidence", line=4):
            whole = self.work(
                "P(e)",
                total(joints, case),
                name=lambda: written(network, evidence),
                key="evidence",
                ask="the probability of the evidence",
                allows=units and (lambda p: isclose(p * common, joints.array.sum(), rel_tol=0.01)),
                least=0,
            )
            shape = [len(network[at].values) for at in own.varied]
            asked = np.ravel_multi_index([wanted[at] for at in own.varied], shape)
            joint, mistakes = Known("P(q, e)", joints.array[asked]), []
            if not any(network[at].parents for at in wanted):
                prior = prod(network[at].table[value] for at, value in wanted.items())
                words = (
                    "That is the probability of the evidence given the query, the other way round."
                )
                mistakes.append(Mistake("condition reversed", words, joint / prior))
            found = normalised(
                sheet,
                "P(q | e)",
                joint,
                whole,
                *mistakes,
                name=lambda: written(network, wanted, evidence),
                few=0,
                **final,
            )
            sheet.show(found.lines, rule=False)
        return found

    def added(self, case: Dim, symbol: str, name: Any, **entry: Any) -> Quantity:
        """For each case, the sum of its terms."""
        own = self.own
        if not own.hidden:
            return self.products(case, symbol, name, marks=2 if own.varied else 1, **entry)
        term, evidence = self.cases([*own.varied, *own.hidden]), own.query.evidence

        def term_name(n: int) -> Formula:
            return written(self.network, own.term(n, own.used), {} if own.varied else evidence)

        ask = "the product for each term of the sum"
        products = self.products(
            term, "term", term_name, key="terms", ask=ask, marks=2, units=entry.get("units")
        )
        each = own.size // len(case)
        cases = Known("", np.arange(own.size) // each, term)
        words = "That is only the first term. Add one for each value of the variables left open."
        first = Mistake("not summed", words, Known("", products.array[::each], case))
        with self.sheet.step("Add the terms up", line=3):
            added = TotalBy(products, cases, case)
            return self.work(symbol, added, name=name, mistakes=[first], least=0, **entry)

    def products(self, term: Dim, symbol: str, name: Any, **entry: Any) -> Quantity:
        network, own, _ = self
        factor, values = Dim([""] * len(own.used)), own.factors(network)

        def in_symbols(*n: int) -> Formula:
            value = partial(own.term, n[0] if n else 0)
            factors = [written(network, value([at]), value(network[at].parents)) for at in own.used]
            whole = joined("·", factors, most=MOST_VARIABLES)
            return whole if factors == [name(*n)] else chain(name(*n), whole)

        def mistakes() -> Iterator[Mistake]:
            stated = [network[at].stated[own.entries(network, at)] for at in own.used]
            is_rest = np.isnan(np.column_stack(stated)) & [
                len(network[at].values) == 2 for at in own.used
            ]
            is_root = np.array([not network[at].parents for at in own.used])
            words = "That uses an entry of a table where its opposite is needed. Take it from 1."
            wrong = Known("", np.where(is_rest, 1 - values, values), term, factor)
            yield Mistake("complement not taken", words, product(wrong, factor))
            words = "That leaves out the variables that have no parents. Each is a factor too."
            wrong = Known("", np.where(is_root, 1, values), term, factor)
            yield Mistake("prior left out", words, product(wrong, factor))

        return self.work(
            symbol,
            product(as_stated("P(x | parents)", values, term, factor), factor),
            name=in_symbols,
            mistakes=mistakes,
            least=0,
            **entry,
        )

    def work(self, *args: Any, **options: Any) -> Quantity:
        """With no rule above it: the working has the query's own symbols."""
        found = work(self.sheet, *args, few=0, **options)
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


def _network(view: View, problem: Inference) -> Iterator[Block]:
    network = problem.network
    edges = [(n, at, "") for at, variable in enumerate(network) for n in variable.parents]
    yield Graph([Vertex(variable.name) for variable in network], edges)
    roots = [
        chain(written(network, {at: n}), given(p))
        for at, variable in enumerate(network)
        for n, p in enumerate([] if variable.parents else variable.stated.tolist())
        if not np.isnan(p)
    ]
    yield lines(*roots)
    yield from (_table(view, network, variable) for variable in network if variable.parents)
    asked = [written(network, *own.query[:2]) for own in problem.sums]
    yield say("Queries: #" if asked[1:] else "Query: #", listed(asked, most=MOST_QUERIES))


def _table(view: View, network: list[Variable], variable: Variable) -> Block:
    """Only what was given."""
    stated, has = variable.stated, ~np.isnan(variable.stated)
    rows, parents = np.argwhere(has.any(axis=-1)), [network[n] for n in variable.parents]
    fields = [
        field(parent.name, [parent.values[v] for v in values])
        for parent, values in zip(parents, rows.T)
    ]
    for event, column in zip(variable.events, stated[tuple(rows.T)].T):
        if not np.isnan(column).all():
            cells = ["" if np.isnan(p) else given(p) for p in column]
            fields.append(field(math("P(#)", event), cells))
    return table(view, len(rows), *fields, lead=len(parents))


def _factorised(view: View, problem: Inference) -> Iterator[Block]:
    network = problem.network
    names = [variable._replace(events=[variable.name]) for variable in network]
    factors = [written(names, {at: 0}, dict.fromkeys(v.parents, 0)) for at, v in enumerate(names)]
    whole = written(names, dict.fromkeys(range(len(names)), 0))
    yield say("Each variable depends directly on its parents alone, so for any of their values:")
    yield lines(chain(whole, joined("·", factors, most=MOST_VARIABLES)))
    if rests := list(_remainders(problem)):
        yield say("Each row of a table adds up to 1, which gives the other entries needed:")
        yield lines(*(rests[n] for n in view.sample(len(rests))))


def _remainders(problem: Inference) -> Iterator[Formula]:
    network = problem.network
    for at, variable in enumerate(network):
        needed, full = np.zeros(variable.stated.shape, dtype=bool), variable.table
        for own in (own for own in problem.sums if at in own.used):
            needed[own.entries(network, at)] = True
        for *above, value in np.argwhere(needed & np.isnan(variable.stated)).tolist():
            others = np.delete(variable.stated[tuple(above)], value)
            name = written(network, {at: value}, dict(zip(variable.parents, above)))
            yield chain(name, joined(" − ", [1, *others], "given"), given(full[(*above, value)]))


def _plan(view: View, network: list[Variable], own: Sum) -> Iterator[Block]:
    wanted, evidence, _ = own.query

    def names(variables: Sequence[int]) -> Any:
        return listed([network[at].name for at in variables])

    if own.varied:
        parts = written(network, wanted | evidence), written(network, evidence)
        yield lines(chain(written(network, wanted, evidence), math("{#}/{#}", *parts)))
    said = []
    if unused := [at for at in range(len(network)) if at not in {*own.used, *evidence}]:
        said.append(say("Leave out #, which cannot change the answer.", names(unused)))
    if own.varied:
        said.append(say("The denominator needs every value of #.", names(own.varied)))
    elif evidence:
        said.append(say("The factors of what is given cancel, so there is no need to divide."))
    if own.hidden:
        words = "No value is given for #, so add over the values: # in all."
        said.append(say(words, names(own.hidden), counted(own.size, "term")))
    if said:
        yield say(" ".join("#" * len(said)), *said)


# Each story's variables, by their first letters, with their parents.
_STORIES = (
    {"Rain": "", "Accident": "", "Jam": "RA", "Late": "J", "Noise": "J"},
    {"Cold": "", "Smoker": "", "Wheeze": "CS", "Tired": "W", "Doctor": "W"},
    {"Winter": "", "Flu": "W", "Ice": "W", "Absent": "FI", "Behind": "A"},
)


def draft(chance: Random, level: str) -> dict[str, Any]:
    """Easy queries follow the arrows. The others reason back, past one or two open variables."""
    story = list(chance.choice(_STORIES).items())[: 5 if level == "hard" else 4]
    letters, entries = [name[0] for name, _ in story], []
    for name, parents in story:
        tenths = sorted(chance.sample((1, 2, 3, 4, 6, 7, 8, 9), 2 ** len(parents)), reverse=True)
        for signs, p in zip(every_way(("", "~"), repeat=len(parents)), tenths):
            above = ", ".join(map(str.__add__, signs, parents))
            entries.append(f"P({name[0]}{' | ' * bool(above)}{above}) = {p / 10}")
    events = [chance.choice(("", "", "~")) + letter for letter in letters]
    if level == "easy":
        at = chance.randrange(len(letters))
        events[at] = "~" + letters[at]
        queries = [f"P({', '.join(events)})", f"P({letters[3]} | {events[0]})"]
    else:
        cause = chance.randrange(2)
        seen = events[2:3] if level == "exam" else events[3:]
        queries = [f"P({letters[cause]} | {', '.join(seen)})"]
    wanted = " and ".join(queries).replace("~", "¬")
    meanings = ", ".join(f"{name[0]} is {name.lower()}" for name, _ in story)
    return {
        "title": "A query on a Bayesian network",
        "question": f"In this network, {meanings}. Find {wanted}.",
        "probabilities": "\n".join(entries),
        "query": queries,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool((0.005 if level == "easy" else 0.1) < answer["probabilities"][0] < 0.9)


METHOD = Method(
    title="Bayesian network",
    keys=(PROBABILITIES, QUERY),
    shown=(PROBABILITIES,),
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, suits, can_tie=False),
    decimals=6,
    starter="""\
method: bayes-network
probabilities: |        # ~ means not. Values may have names, as in P(Sky=grey)
  P(Rain) = 0.2
  P(Jam | Rain) = 0.7
  P(Jam | ~Rain) = 0.25
  P(Late | Jam) = 0.6
  P(Late | ~Jam) = 0.1
query: P(Rain | Late)   # or a list
""",
)
