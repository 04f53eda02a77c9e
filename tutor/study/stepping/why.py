"""Finding the entry that a learner names, and giving its arithmetic or its reason."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise, permutations, product
from typing import Any

import numpy as np

from tutor.marking.answers.claims import axes_of
from tutor.marking.answers.lookup import Misfit, position
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import canonical, fold, to_number
from tutor.render.spelling import plain
from tutor.working.blocks import Block, lines
from tutor.working.entries import (
    Axis,
    Clusters,
    Entry,
    Groups,
    Label,
    Number,
    Numbers,
    Points,
    Position,
    Reason,
)
from tutor.working.prose import Text, listed, say

FEW, MOST_REASONS = 3, 10
MOST_WORDS = 12
_WORD = re.compile(r"\([^()]*\)|\{[^{}]*\}|[^\s,;(){}]+")
# d(A1, M2), as the working writes it.
_CALL = re.compile(r"[a-zA-Z]{1,3}\((.*)\)")


class Reasons:
    """What can be asked about on a page. Earlier pages may still be on screen, so they count."""

    def __init__(self, pages: Sequence[Sequence[Entry[Any]]]) -> None:
        """`pages` holds the entries of each, from the current page backwards."""
        self.pages = [[entry for entry in page if entry.why] for page in pages]
        self.here = next(filter(None, self.pages[:2]), [])

    @property
    def invitation(self) -> Text | None:
        """There is none where nothing has been worked out."""
        if not self.here:
            return None
        examples = dict.fromkeys(filter(None, map(_example, self.here)))
        such_as = listed([say("`#`", name) for name in islice(examples, FEW)], "or")
        words = "Name an entry#, or type its value. Enter alone gives the reasoning."
        return say(words, say(", such as #", such_as) if examples else "", role="note")

    def about(self, text: str) -> list[Block]:
        if not text:
            found = [reason for entry in self.here for reason in _in_general(entry, self.here)]
            nothing = say("Nothing is worked out in this step. Ask again at one with a result.")
            if not found:
                return [nothing._replace(role="note")]
            earlier = [] if self.pages[0] else [say("From the step before:", role="note")]
            return [*earlier, lines(*_distinct(found))]
        for entries in self.pages:
            for search in (_named, _headed, _valued):
                if found := search(entries, text[:200]):
                    return _shown(found)
        words = "Nothing that was worked out is called `#`. Is it given, or named otherwise?"
        return [say(words, text, role="note")]


def _axes(entry: Entry[Any]) -> Sequence[Axis]:
    return [entry.rows] if isinstance(entry, Clusters) else axes_of(entry)


def _cells(entry: Entry[Any]) -> list[Position]:
    """Those that have a value."""
    if isinstance(entry, Numbers):
        return list(map(tuple, np.argwhere(~np.isnan(entry.value)).tolist()))
    return list(product(*(range(len(axis.names)) for axis in _axes(entry))))


def _typical(entry: Entry[Any]) -> list[Position]:
    """A cell to stand for the rest: not a zero, such as a point's distance to itself."""
    cells = _cells(entry)
    if isinstance(entry, Numbers):
        asked = np.ones(entry.value.shape, bool) if entry.asked is None else entry.asked
        cells = [cell for cell in cells if entry.value[cell] and asked[cell]] or cells
    return cells[:1]


def _example(entry: Entry[Any]) -> str:
    if not _axes(entry):
        return entry.key or entry.answer.removesuffix("[]")
    names = [_name(axis, n) for cell in _typical(entry) for axis, n in zip(_axes(entry), cell)]
    return " ".join(names)


def _name(axis: Axis, n: int) -> str:
    return f"{{{axis.names[n]}}}" if len(axis.members and axis.members[n]) > 1 else axis.label(n)


def _why(entry: Entry[Any], cells: Sequence[Position]) -> list[Reason]:
    assert entry.why
    return [entry.why(*cell) for cell in cells[: 4 * MOST_REASONS]]


def _in_general(entry: Entry[Any], others: Sequence[Entry[Any]]) -> list[Reason]:
    """The rule, unless the page has many, and the rule at work: on every cell if there are few."""
    rule = [entry.rule] if entry.rule and len(others) <= FEW else []
    every = _distinct(_why(entry, _cells(entry)[: 3 * FEW]))
    is_all = len(every) <= FEW and len(_cells(entry)) <= 3 * FEW
    return [*rule, *(every if is_all else _why(entry, _typical(entry)))]


def _named(entries: Sequence[Entry[Any]], text: str) -> list[Reason]:
    """By an entry's key, by a row, a column or both, or by the key and then those."""
    call = _CALL.fullmatch(text)
    for spelling in [text, *(call.groups() if call else ())]:
        words = _WORD.findall(spelling)[:MOST_WORDS]
        if not words:
            continue
        keyed = [(entry, rest) for entry in entries for rest in _after_key(entry, words)]
        for asked in (keyed, [(entry, words) for entry in entries]):
            if found := [r for entry, rest in asked for r in _why(entry, _meant(entry, rest))]:
                return found
    return []


def _after_key(entry: Entry[Any], words: list[str]) -> Iterator[list[str]]:
    def singular(text: str) -> str:
        return re.sub(r"(?<=.)s$", "", canonical(text).removesuffix("[]"))

    keys = {singular(entry.key), singular(entry.answer)}
    for count in range(1, len(words) + 1):
        if singular("".join(words[:count])) in keys - {""}:
            yield words[count:]


def _meant(entry: Entry[Any], words: list[str]) -> list[Position]:
    axes, cells = _axes(entry), _cells(entry)
    if not words:
        return cells
    if not axes:
        return cells if _is_chosen(entry, " ".join(words)) else []
    for parts in _splits(words):
        for chosen in permutations(range(len(axes)), len(parts)):
            at = {n: _position(axes[n], part) for n, part in zip(chosen, parts)}
            if found := [cell for cell in cells if all(cell[n] == at[n] for n in at)]:
                return found
    return []


def _splits(words: list[str]) -> Iterator[list[str]]:
    """As one name, then as two, then three. A name may have several words."""
    for count in range(3):
        for cuts in combinations(range(1, len(words)), count):
            yield [" ".join(words[a:b]) for a, b in pairwise([0, *cuts, len(words)])]


def _position(axis: Axis, text: str) -> int | None:
    try:
        return position(axis, text)
    except (Misfit, Refusal):
        return None


def _is_chosen(entry: Entry[Any], text: str) -> bool:
    """Whether a decision is about what the text names."""
    if isinstance(entry, Label):
        return _position(entry.among, text) is not None
    if isinstance(entry, Points):
        return _position(entry.rows, text) in entry.value
    if isinstance(entry, Groups):
        return any(_position(entry.rows, text) in rows for rows in entry.value)
    return False


def _headed(entries: Sequence[Entry[Any]], text: str) -> list[Reason]:
    """By what the working calls it. A merge keeps only its new row, whose `b` is d({c, e}, b)."""
    names = _names_in(text)
    return [
        reason
        for entry in entries
        if len(axes := _axes(entry)) == 1
        for cell in _cells(entry)
        if names > _names_in(axes[0].label(cell[0]))
        for reason in _why(entry, [cell])
        if _names_in(plain(reason).partition(" = ")[0]) == names
    ]


def _names_in(text: str) -> set[str]:
    call = _CALL.fullmatch(text)
    return set(re.findall(r"[\w.]+", fold(call[1] if call else text)))


def _valued(entries: Sequence[Entry[Any]], text: str) -> list[Reason]:
    """The cells that show this number, when they are rounded as it is."""
    number = to_number(text.strip("[] "))
    if number is None:
        return []
    decimals = len(text.strip("[] ").partition(".")[2]) or 2
    return [
        reason
        for entry in entries
        if isinstance(entry, Number | Numbers)
        for near in [np.abs(np.asarray(entry.value) - number) <= 0.500001 * 10.0**-decimals]
        for reason in _why(entry, [cell for cell in _cells(entry) if near[cell]])
    ]


def _distinct(reasons: Sequence[Reason]) -> list[Reason]:
    """The coordinates of a centroid, for one, share their reason."""
    return list({plain(reason): reason for reason in reasons}.values())


def _shown(reasons: Sequence[Reason]) -> list[Block]:
    distinct = _distinct(reasons)
    more = say("There are more. Name a row and a column to see one.", role="note")
    return [lines(*distinct[:MOST_REASONS]), *([more] if distinct[MOST_REASONS:] else [])]
