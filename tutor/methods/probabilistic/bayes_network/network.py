"""Reading a network and its queries, from text such as `P(A | B, ~E) = 0.94`."""

import re
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from math import prod
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from tutor.problem.given import Given
from tutor.problem.nodes import Mapping, Node, Scalar
from tutor.problem.refusal import Place, Refusal, did_you_mean, listed, quoted
from tutor.problem.scalars import fold
from tutor.toolkit.shares import probability
from tutor.working.arrays import Floats
from tutor.working.formula import Formula, joined, math
from tutor.working.ties import snap

from ..stated import check_total, opposite, truth

MOST_ENTRIES = 10_000
_TERM = r"(?i)\bp(?:r|rob)? ?[(\[]([^()\[\]]*)[)\]]"
_BULLET = r"[-•*$ ]*(?:\(?\w{1,3}[.)] ?)?"  # or a number, such as 1. or (a)
# A name, which a sign before it, `no` or a prime after it may deny. It may have a value.
_EVENT = re.compile(
    r"(?i)(?P<no>[~∼˜¬!\-−–]|not\b)?\+? ?(?P<none>no )?(?P<name>\w+(?:[ -]\w+)*)"
    r"(?P<prime>['′’]|\^c|ᶜ)?"
    r"(?: ?(?P<sign>==?|!=|≠) ?['\"]?(?P<value>[^='\"]+)['\"]?)?"
)
MOST_VARIABLES = 50
# A value's position, by its variable's.
Values = dict[int, int]


class Event(NamedTuple):
    """As typed: `W=wet`, or `~E`, which has no `value` and is `denied`."""

    name: str
    value: str
    denied: bool


class Term(NamedTuple):
    """P(events | conditions), and the text after it."""

    events: list[Event]
    conditions: list[Event]
    rest: str
    place: Place

    @property
    def every_event(self) -> list[Event]:
        return [*self.events, *self.conditions]


def read_terms(node: Node, example: str) -> list[Term]:
    found = []
    for line, place in _lines(node):
        line = " ".join(re.sub(r"(?<!\S)#.*", "", line).replace("\\mid", "|").split())
        before, *pieces = re.split(_TERM, line)
        if not re.fullmatch(_BULLET, before):
            raise Refusal(f"{quoted(line)} cannot be read.", f"Write it as in `{example}`.", place)
        for inside, rest in zip(pieces[::2], pieces[1::2]):
            events, *conditions = re.split(r"(?i)[|∣│/]|\bgiven\b", inside, maxsplit=1)
            rest = re.sub(r"(?:[,;.$ ]|\band\b)+$", "", rest[:400]).strip("$ ")
            given = _events(conditions[0], place) if conditions else []
            found.append(Term(_events(events, place), given, rest, place))
        if len(found) > MOST_ENTRIES:
            raise Refusal(f"the limit is {MOST_ENTRIES:,} probabilities.", "Use fewer.", place)
    if not found:
        raise Refusal("there is no probability here.", f"Write one like `{example}`.", node.place)
    return found


def _lines(node: Node) -> Iterator[tuple[str, Place]]:
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            if isinstance(value, Scalar):
                yield f"{key.text} = {value.text}", key.place
            else:
                # In a list, P(A, B) has been read as a point called P.
                yield f"{key.text}({', '.join(text for text, _ in _lines(value))})", key.place
    elif not isinstance(node, Scalar):
        yield from (line for item in node.items for line in _lines(item))
    elif len(lines := (node.typed or node.text).split("\n")) == 1:
        yield lines[0], node.place
    else:
        file, first = node.place[:2]
        yield from ((x, Place(file, first and first + n, source=x)) for n, x in enumerate(lines))


def _events(text: str, place: Place) -> list[Event]:
    found = []
    for part in re.split(r"(?i)[,;∧∩&]|\^(?!c\b)|\band\b", text):
        # A bar over a letter denies it.
        if re.fullmatch(r"\w[\u0304\u0305]", barred := normalize("NFD", part.strip())):
            part = f"~{barred[0]}"
        if not (typed := _EVENT.fullmatch(part.strip())) or re.search(r"(?i) or ", part):
            fix = "Write events as `A`, `~A` or `A=low`, with commas between them."
            raise Refusal(f"{quoted(part)} is not one event.", fix, place)
        denials = [*typed.group("no", "none", "prime"), typed["sign"] in ("!=", "≠")]
        denied = sum(map(bool, denials)) % 2 == 1
        found.append(Event(typed["name"], (typed["value"] or "").strip(), denied))
    return found


class Variable(NamedTuple):
    """`events` has how each of its `values` is written. `stated` is its table, as it was given.

    That has an axis for each parent and then one of its own, and NaN for what is not given.
    """

    name: str
    values: list[str]
    events: list[str]
    parents: tuple[int, ...] = ()
    stated: Floats = np.empty(0)

    @property
    def table(self) -> Floats:
        """With the remainder in each row that lacks just one entry."""
        gaps = np.isnan(self.stated)
        rest = snap(1 - np.nansum(self.stated, axis=-1, keepdims=True), 1).clip(0)
        return np.where(gaps & (gaps.sum(axis=-1, keepdims=True) == 1), rest, self.stated)


class Query(NamedTuple):
    wanted: Values
    evidence: Values
    place: Place


def written(network: Sequence[Variable], events: Values, given: Values | None = None) -> Formula:
    """P(A | B, ¬E)"""
    sides = [joined(", ", side, most=MOST_VARIABLES) for side in _sides(network, events, given)]
    return math("P(#)", joined(" | ", sides))


def as_text(network: Sequence[Variable], events: Values, given: Values) -> str:
    return f"P({' | '.join(map(', '.join, _sides(network, events, given)))})"


def _sides(network: Sequence[Variable], *sides: Values | None) -> list[list[str]]:
    return [[network[at].events[n] for at, n in side.items()] for side in sides if side]


def read_network(given: Given, lines: list[Term], asked: list[Term]) -> list[Variable]:
    """Parents come before their children."""
    mentions, parents = _arrows(lines)
    order = _parents_first(lines, mentions, parents)
    wanted = [event for term in asked for event in term.every_event]
    network: list[Variable] = []
    for name in order:
        variable = _variable(given, mentions[name], [e for e in wanted if fold(e.name) == name])
        at = tuple(map(order.index, parents.get(name, ())))
        shape = [*(len(network[n].values) for n in at), len(variable.values)]
        if prod(shape) > MOST_ENTRIES:
            cause = f"the table of {variable.name} is over the limit of {MOST_ENTRIES:,} entries."
            place = next(x.place for x in lines if mentions[name][0] in x.every_event)
            raise Refusal(cause, "Give it fewer parents or values.", place)
        network.append(variable._replace(parents=at, stated=np.full(shape, np.nan)))
    for line in lines:
        _enter(network, line)
    return network


def _arrows(lines: list[Term]) -> tuple[dict[str, list[Event]], dict[str, list[str]]]:
    """By each variable's folded name: the events that mention it, and its parents."""
    mentions: dict[str, list[Event]] = {}
    parents: dict[str, list[str]] = {}
    for line in lines:
        if len(line.events) > 1 or line.rest[:1] not in ("=", ":"):
            fix = "Write each entry as in `P(A | B, ~E) = 0.94`."
            raise Refusal("this is not one event with its probability.", fix, line.place)
        child, *above = (fold(event.name) for event in line.every_event)
        for event in (*line.conditions, *line.events):
            mentions.setdefault(fold(event.name), []).append(event)
        if set(parents.setdefault(child, above)) != set(above):
            earlier = listed(mentions[name][0].name for name in parents[child]) or "nothing"
            cause = f"an earlier line has {line.events[0].name} depend on {earlier}."
            fix = "Give it the same parents in each of its lines. Write a value as in `D=d0`."
            raise Refusal(cause, fix, line.place)
        if len(mentions) > MOST_VARIABLES:
            raise Refusal(f"the limit is {MOST_VARIABLES} variables.", "Use fewer.", line.place)
    return mentions, parents


def _parents_first(
    lines: list[Term], mentions: dict[str, list[Event]], parents: dict[str, list[str]]
) -> list[str]:
    try:
        return list(TopologicalSorter({n: parents.get(n, []) for n in mentions}).static_order())
    except CycleError as error:
        circle = [mentions[name][0].name for name in error.args[1]]
        place = next(line.place for line in lines if fold(line.events[0].name) == fold(circle[0]))
        fix = "No variable may depend on itself. Remove one of these arrows."
        raise Refusal(f"the arrows go in a circle: {' → '.join(circle)}.", fix, place) from None


def _truth(value: str) -> bool | None:
    """A variable that is named alone is true."""
    return truth(value or "true")


def _variable(given: Given, mentions: list[Event], asked: list[Event]) -> Variable:
    name = mentions[0].name
    values = list({fold(e.value): e.value for e in mentions if e.value}.values())
    is_yes_or_no = None not in map(_truth, values)
    if is_yes_or_no and not all(event.value for event in mentions):
        return Variable(name, ["true", "false"], [name, f"¬{name}"])
    if is_yes_or_no:
        values = sorted([values[0], opposite(values[0])], key=lambda value: not truth(value))
    elif len(values) == 1:
        # Only a query can name the other value.
        others = [e.value for e in asked if e.value and not did_you_mean(e.value, values)]
        if not others:
            only = f"{name}={values[0]}"
            return Variable(name, [values[0], f"not {values[0]}"], [only, f"{name}≠{values[0]}"])
        given.notes.append(f"{name} is taken to be {others[0]} whenever it is not {values[0]}.")
        values.append(others[0])
    return Variable(name, values, [f"{name}={value}" for value in values])


def _enter(network: Sequence[Variable], line: Term) -> None:
    (at, value), *rest = _positions(network, line.every_event, line.place).items()
    variable, above = network[at], dict(rest)
    row = variable.stated[tuple(above[n] for n in variable.parents)]
    p = probability(Scalar(line.rest[1:].strip(), line.place), "probabilities")
    if not np.isnan(row[value]) and row[value] != p:
        cause = f"an earlier line gives this entry as {row[value]:g}."
        raise Refusal(cause, "Check each line's conditions.", line.place)
    row[value] = p
    what = f"in this row of its table, the probabilities of {variable.name}"
    check_total(row, what, line.place, whole=not np.isnan(row).any())


def read_query(network: Sequence[Variable], term: Term) -> Query:
    if term.rest.strip("=? "):
        cause = f"{quoted(term.rest)} is no part of a query."
        raise Refusal(cause, "Write each as in `P(B | J, ~M)`.", term.place)
    found = list(_positions(network, term.every_event, term.place).items())
    return Query(dict(found[: len(term.events)]), dict(found[len(term.events) :]), term.place)


def _positions(network: Sequence[Variable], events: list[Event], place: Place) -> Values:
    names, found = [variable.name for variable in network], {}
    known = list(map(fold, names))
    for event in events:
        if fold(event.name) not in known:
            fix = did_you_mean(event.name, names) or f"The variables are {listed(names)}."
            raise Refusal(f"the network has no {quoted(event.name)}.", fix, place)
        if (at := known.index(fold(event.name))) in found:
            raise Refusal(f"{names[at]} is here twice.", "Give it one value.", place)
        found[at] = _value(network[at], event, place)
    return found


def _value(variable: Variable, event: Event, place: Place) -> int:
    name, values = variable.name, variable.values
    meaning = _truth if list(map(_truth, values[:3])) == [True, False] else fold
    known = list(map(meaning, values))
    if meaning(event.value) not in known or (event.denied and len(values) > 2):
        cause = f"{name} needs one of its values here: {listed(values, 'or')}."
        raise Refusal(cause, f"Write it as in `{name}={values[0]}`.", place)
    at = known.index(meaning(event.value))
    return 1 - at if event.denied else at
