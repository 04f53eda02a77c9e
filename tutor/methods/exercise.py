"""A problem that has been read and is ready to solve, and what comes of solving it."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import (
    MATRIX,
    METHOD,
    NEGATIVE,
    NOTE,
    POSITIVE,
    QUERY,
    QUESTION,
    SIMILARITY,
    TABLE_KEYS,
    TITLE,
)
from tutor.problem.nodes import Node, Scalar, as_text
from tutor.problem.refusal import Place, Refusal, did_you_mean
from tutor.problem.scalars import canonical
from tutor.problem.source import Source, resolved
from tutor.toolkit.method import Method, Slip
from tutor.working.blocks import Block, Table
from tutor.working.numbers import Notation
from tutor.working.prose import Code, Text, counted, listed, phrase, say
from tutor.working.sheet import Sheet
from tutor.working.trace import Document, Step
from tutor.working.view import View
from tutor.working.worked_sheet import WorkedSheet

from . import registry

MOST_NOTES = 20
COMMON_KEYS = (METHOD, TITLE, QUESTION, NOTE)
# The opening step of the working shows what these hold.
_SHOWN = (*TABLE_KEYS, MATRIX, SIMILARITY, POSITIVE, NEGATIVE, QUERY)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# What a question may call a key, before or after its value.
_SPOKEN = {
    "k": ("clusters", "nearest"),
    "eps": ("ε", "epsilon"),
    "epsilon": ("ε",),
    "minpoints": ("minpts",),
    "iterations": ("iteration",),
    "epochs": ("epoch",),
    "rate": ("η",),
    "regularization": ("λ",),
    "fuzziness": ("m",),
    "cut": ("height",),
    "p": ("order",),
    "kmax": ("to",),
    "linkage": ("link",),
}
_NOT_SETTINGS = {
    *(canonical(name) for key in (*COMMON_KEYS, *_SHOWN) for name in (key.name, *key.aliases)),
    *("actual", "predicted"),
}


class Worked(NamedTuple):
    """The answer and the working, out of one run."""

    method: str
    sheet: Sheet
    ties: list[Text]
    document: Document

    @property
    def answer(self) -> dict[str, Any]:
        """Made on demand: as plain data, a large matrix costs more than its working."""
        return self.sheet.answer


class Exercise(NamedTuple):
    source: Source
    name: str
    method: Method[Any]
    problem: Any
    title: str
    question: str
    note: str
    notes: Sequence[str] = ()

    def run(self, sheet: Sheet) -> None:
        # Solvers test for what is undefined; NumPy's warnings about it would only be noise.
        with np.errstate(all="ignore"):
            self.method.solve(self.problem, sheet)

    def work(
        self,
        view: View | None = None,
        *,
        decimals: int | None = None,
        exact: bool = False,
        carry: int | None = None,
        watch: Callable[[float, float], None] | None = None,
    ) -> Worked:
        sheet = WorkedSheet(view or View(), carry, watch)
        self.run(sheet)
        opening = self._question()
        if carry is not None:
            words = "Each result is rounded to # before it is used again, but keeps two figures."
            opening.append(say(words, counted(carry, "decimal"), role="note"))
        # A note is about the problem as it was set.
        noted = self.note and not self.source.changes
        notes = [say("Note: #", self.note, role="note")] if noted else []
        notes += self.reading_notes
        places = next(n for n in (decimals, carry, self.method.decimals) if n is not None)
        notation = Notation(places, exact, carry)
        document = Document(self.title, opening, sheet.steps, sheet.closing, notes, notation)
        more = [say("There are more ties than are listed here, broken in the same way.")]
        document = document._replace(reading=self.reading_notes)
        return Worked(self.name, sheet, sheet.ties + more * sheet.more_ties, document)

    @property
    def reading_notes(self) -> list[Text]:
        """What the reading left out, merged or decided."""
        return [say("#", note, role="note") for note in self.notes]

    def statement(self, rows: int | None = None) -> list[Block]:
        """The problem as it is set: question, settings, data and any start, with no working."""
        sheet = WorkedSheet(View(plots=False, rows=rows))
        self.run(sheet)
        given = takewhile(_is_given, sheet.steps)
        blocks = [block for step in given for inner in step.walk() for block in inner.blocks]
        blocks = [block.unmarked() if isinstance(block, Table) else block for block in blocks]
        chosen = {canonical(key.text): (key, value) for key, value in self.source.pairs}
        shown = {canonical(name) for key in self.method.shown for name in (key.name, *key.aliases)}
        settings = [
            (key, value)
            for name, (key, value) in chosen.items()
            if name not in _NOT_SETTINGS | shown
            and not _states(self.question, key.text, as_text(value))
        ]
        return [*self._question(), *blocks, *([say("Use #.", _keys(settings))] * bool(settings))]

    def _question(self) -> list[Text]:
        if not self.question:
            return []
        changes = self.source.pairs[len(self.source.pairs) - self.source.changes :]
        changed = say("The question is changed here to #.", _keys(changes), role="note")
        return [phrase(self.question), *([changed] * bool(changes))]

    @property
    def algorithm(self) -> Sequence[str]:
        return self.method.algorithm(self.problem)

    def slips(self) -> list[Slip]:
        """The known mistakes that could be made on this problem."""
        return [s for s in self.method.slips if s.when is None or s.when(self.problem)]

    def with_keys(self, keys: Mapping[str, str]) -> "Exercise":
        return read(self.source.with_keys(dict(keys)))


def _is_given(step: Step) -> bool:
    """Whether a step only shows the data, or a start that nobody has to work out."""
    entries = [entry for inner in step.walk() for entry in inner.entries]
    if entries:
        return not any(entry.marks or entry.answer for entry in entries)
    return not step.key and not any(inner.line for inner in step.walk())


def _states(question: str, key: str, value: str) -> bool:
    """Whether the question gives this setting. A lone number counts only beside its name."""
    words, wanted, key = _words(question), _words(value), canonical(key)
    worded = any(
        word[-1].isalpha() and word not in ("true", "false", "yes", "no") for word in wanted
    )
    if len(wanted) == 1 and (not worded or key in _SPOKEN):
        pairs, names = set(pairwise(words)), (key, *_SPOKEN.get(key, ()))
        return any({(name, *wanted), (*wanted, name)} & pairs for name in names)
    return (
        set(wanted) <= set(words) if worded else f" {' '.join(wanted)} " in f" {' '.join(words)} "
    )


def _words(text: str) -> list[str]:
    """Its words and numbers, with two as 2."""
    found = re.findall(r"[-−]?\d*\.\d+|(?<!\w)[-−]\d+|[^\W_]+", text.casefold())
    spelt = (str(_NUMBERS.index(word)) if word in _NUMBERS else word for word in found)
    return [word.replace("−", "-") for word in spelt if word not in ("and", "is", "of", "at")]


def _keys(pairs: Sequence[tuple[Scalar, Node]]) -> Text:
    values = ((key.text, " ".join(as_text(value).split())) for key, value in pairs)
    return listed([Code(f"{key}: {value or 'none'}") for key, value in values], most=20)


def read(source: Source) -> Exercise:
    return resolved(source, _read)


def _read(source: Source) -> Exercise:
    name = method_named(source.method.text, source.method.place)
    method = registry.method(name)
    given = Given(source, (*COMMON_KEYS, *method.keys))
    title, question, note = (given.get(key, "").strip() for key in (TITLE, QUESTION, NOTE))
    problem = method.read(given)
    notes = list(dict.fromkeys(given.notes))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more notes like these."]
    return Exercise(source, name, method, problem, title or method.title, question, note, notes)


def method_named(word: str, place: Place | None = None) -> str:
    for name, listing in registry.METHODS.items():
        if canonical(word) in map(canonical, (name, *listing.aliases)):
            return name
    known = list(registry.METHODS)
    fix = did_you_mean(word, known) or f"The methods are {', '.join(known)}."
    raise Refusal(f"unknown method `{word}`.", fix, place)
