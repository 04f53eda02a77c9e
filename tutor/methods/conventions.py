"""The keys that a course gives to every problem that leaves them out."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Any, TypeAlias

from tutor.problem import keys
from tutor.problem.course import Conventions, Course, current
from tutor.problem.keys import Key, raw, whole
from tutor.problem.nodes import Mapping, Node, Scalar, as_text, is_empty
from tutor.problem.refusal import Refusal, did_you_mean, quoted
from tutor.problem.scalars import canonical
from tutor.problem.source import Source
from tutor.working.numbers import MOST_PLACES

from . import registry

Pair: TypeAlias = tuple[Scalar, Node]

CONVENTIONS = Key(
    "conventions", raw(), "Conventions to use in place of those of any course, or none."
)
DECIMALS = Key("decimals", whole(0, MOST_PLACES), "How many decimals to show.")
MOST_TRIES = 32
_DATA = (keys.DATA, keys.MATRIX, keys.SIMILARITY, keys.POSITIVE, keys.NEGATIVE, keys.QUERY)
# A question may choose one of these in words, and leave out the key since it is the default.
_IN_WORDS = ("metric", "linkage", "kernel", "criterion", "split", "update")


def read_conventions(node: Node, first: Sequence[str] = ()) -> Conventions:
    """Checked against the methods, starting with the `first`, so that few need be imported."""
    if isinstance(node, Scalar) and canonical(node.text) in ("", "none"):
        return {}
    found: dict[str, list[Pair]] = {}
    for scope, word, value in _scoped(node):
        key = _checked(word, value, [scope] if scope else [*first, *registry.METHODS])
        if any(other.text == key.name for other, _ in found.setdefault(scope, [])):
            raise Refusal(f"`{key.name}` is given twice.", "Keep one of them.", word.place)
        found[scope].append((word._replace(text=key.name), value))
    return found


def _scoped(node: Node) -> Iterator[tuple[str, Scalar, Node]]:
    if not isinstance(node, Mapping):
        fix = "Under it, indent lines like `deviation: sample` or `kmeans: {count_last: false}`."
        raise Refusal("`conventions` holds keys and their values.", fix, node.place)
    for word, value in node.pairs:
        if isinstance(value, Mapping):
            method = registry.method_named(word.text, word.place)
            yield from ((method, *pair) for pair in value.pairs)
        else:
            yield "", word, value


def _checked(word: Scalar, value: Node, methods: Sequence[str]) -> Key[Any]:
    """The key that it names, in the first method that takes this value."""
    refusals, known = [], []
    if is_empty(value):
        fix = "Give it one, with any keys that belong under it indented, or remove it."
        raise Refusal(f"{quoted(word.text)} has no value.", fix, word.place)
    for name in methods:
        own = [DECIMALS, *registry.method(name).keys]
        known += [key.name for key in own]
        for key in (key for key in own if canonical(word.text) in _spellings(key)):
            if key in _DATA:
                cause = f"`{key.name}` is a problem's data, and no convention."
                raise Refusal(cause, "Remove it.", word.place)
            try:
                key.kind.read(value, key.name)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return key
    if refusals:
        raise refusals[0]
    whose = "no method has a" if methods[1:] else f"{methods[0]} has no"
    fix = did_you_mean(word.text, known) or "`tutor new METHOD` shows the usual keys."
    raise Refusal(f"{whose} key {quoted(word.text)}.", fix, word.place)


def _spellings(key: Key[Any]) -> set[str]:
    return key.spellings | {f"initial{name}" for name in key.spellings}


def decimals_for(method: str) -> int | None:
    given = {word.text: value for word, value in current().keys_for(method)}
    return DECIMALS.kind.read(given[DECIMALS.name], "") if DECIMALS.name in given else None


def offers(source: Source, method: str) -> Iterator[Sequence[Pair]]:
    """Sets of conventions to try on this problem: all that it leaves open first, and none last."""
    own = source.entries.get(CONVENTIONS.name)
    course = current() if own is None else Course(conventions=read_conventions(own, [method]))
    known = {key.name: key for key in registry.method(method).keys}
    left = {
        word.text: (word, value)
        for word, value in course.keys_for(method)
        if word.text in known and _is_open(known[word.text], value, source)
    }
    values = source.entries | {name: value for name, (_, value) in left.items()}
    left = {name: pair for name, pair in left.items() if _has_use(known[name], values)}
    sets = (some for n in range(len(left), 0, -1) for some in combinations(left.values(), n))
    yield from islice(sets, MOST_TRIES)
    yield ()


def _has_use(key: Key[Any], values: dict[str, Node]) -> bool:
    if key.only_with is None:
        return True
    other, wanted = key.only_with
    try:
        return other.name in values and other.kind.read(values[other.name], other.name) == wanted
    except Refusal:
        return False


def _is_open(key: Key[Any], value: Node, source: Source) -> bool:
    """Whether the method takes this value, and the problem does not choose for itself."""
    entries, implied = source.entries, registry.implied(source.method.text)
    if _spellings(key) & entries.keys() or key.name in implied:
        return False
    try:
        chosen = key.kind.read(value, key.name)
    except Refusal:
        return False
    if key.name not in _IN_WORDS:
        return True
    words = " ".join(as_text(entries[k]) for k in ("title", "question") if k in entries).lower()
    named = set(re.findall(r"\w+", words)) & set(key.kind.schema["enum"])
    return not named or chosen in (key.kind.read(Scalar(name), key.name) for name in named)
