"""Splitting text such as `P(A | B, ~E) = 0.94` into events and conditions."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from tutor.problem.nodes import Mapping, Node, Scalar
from tutor.problem.refusal import Place, Refusal, quoted

MOST_ENTRIES = 10_000
_TERM = r"(?i)\bp(?:r|rob)? ?[(\[]([^()\[\]]*)[)\]]"
_BULLET = r"[-•*$ ]*(?:\(?\w{1,3}[.)] ?)?"  # or a number, such as 1. or (a)
# A name, which a sign before it, `no` or a prime after it may deny. It may have a value.
_EVENT = re.compile(
    r"(?i)(?P<no>[~∼˜¬!\-−–]|not\b)?\+? ?(?P<none>no )?(?P<name>\w+(?:[ -]\w+)*)"
    r"(?P<prime>['′’]|\^c|ᶜ)?"
    r"(?: ?(?P<sign>==?|!=|≠) ?['\"]?(?P<value>[^='\"]+)['\"]?)?"
)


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
