"""Inference in a Bayesian network by enumeration: products of its entries, added up."""

from collections.abc import Iterator
from itertools import product as every_way
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, raw
from tutor.toolkit.method import Generator, Method
from tutor.working.blocks import Block, lines
from tutor.working.figures import Graph, Vertex
from tutor.working.formula import Formula, chain, given, joined, math, result
from tutor.working.prose import listed, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .enumeration import Enumeration, Plan, plans_for
from .network import MOST_VARIABLES, Variable, read_network, read_query, read_terms, written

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
    plans: list[Plan]


def read(given: Given) -> Inference:
    entries = read_terms(given.need(PROBABILITIES), "P(A | B, ~E) = 0.94")
    if len(asked := read_terms(given.need(QUERY), "P(B | J, M)")) > MOST_QUERIES:
        raise given.refusal(QUERY, f"the limit is {MOST_QUERIES} queries.", "Ask fewer.")
    network = read_network(given, entries, asked)
    return Inference(network, plans_for(network, [read_query(network, term) for term in asked]))


def algorithm(problem: Inference) -> list[str]:
    return [
        "Write the joint probability as a product: each variable, given its parents.",
        "Work out that product for each value of the variables that the query leaves open.",
        "Add the products up.",
        "To reason back from the evidence, do so for every case, and divide by the total.",
    ]


def solve(problem: Inference, sheet: Sheet) -> None:
    network, plans = problem
    with sheet.step("The network"):
        sheet.show(_network, problem)
    with sheet.step("The joint probability", line=1):
        sheet.show(_factorised, problem)
    for n, plan in enumerate(plans, 1):
        name = written(network, plan.query.wanted, plan.query.evidence)
        title = say("Query # · #", str(n), name) if plans[1:] else say("Find #", name)
        with sheet.step(title, f"query {n}" if plans[1:] else "", line=2):
            found = Enumeration(network, plan, sheet).probability()
        line = chain(name, result(found.array.item(), [1]))
        sheet.conclude(lambda _, line: [say("#", line)], line)


def _network(view: View, problem: Inference) -> Iterator[Block]:
    network = problem.network
    edges = [(n, at, "") for at, variable in enumerate(network) for n in variable.parents]
    yield Graph([Vertex(variable.name) for variable in network], edges)
    roots = [
        chain(written(network, {at: n}), given(p))
        for at, variable in enumerate(network)
        if not variable.parents
        for n, p in enumerate(variable.stated.tolist())
        if not np.isnan(p)
    ]
    yield lines(*roots)
    yield from (_table(view, network, variable) for variable in network if variable.parents)
    asked = [written(network, plan.query.wanted, plan.query.evidence) for plan in problem.plans]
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
    # With its bare name for its first value, a variable stands for any of its values.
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
        for plan in problem.plans:
            if at in plan.used:
                needed[plan.entries(network, at)] = True
        for *above, value in np.argwhere(needed & np.isnan(variable.stated)).tolist():
            others = np.delete(variable.stated[tuple(above)], value)
            name = written(network, {at: value}, dict(zip(variable.parents, above)))
            yield chain(name, joined(" − ", [1, *others], "given"), given(full[(*above, value)]))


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
