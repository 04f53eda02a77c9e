"""A problem that has been read and is ready to solve, and what comes of solving it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.ambiguity import Ambiguity
from tutor.problem.given import Given
from tutor.problem.keys import METHOD, NOTE, QUESTION, TITLE, Key
from tutor.problem.nodes import as_text
from tutor.problem.refusal import Refusal
from tutor.problem.source import Source, resolved
from tutor.toolkit.method import Method, Slip
from tutor.working.numbers import Notation
from tutor.working.prose import Code, Text, counted, listed, say
from tutor.working.sheet import Sheet, Weights
from tutor.working.trace import Document
from tutor.working.view import View
from tutor.working.worked_sheet import WorkedSheet

from . import registry
from .conventions import CONVENTIONS, Pair, decimals_for, offers
from .registry import method_named as method_named

MOST_NOTES = 20
COMMON_KEYS: tuple[Key[Any], ...] = (METHOD, TITLE, QUESTION, NOTE, CONVENTIONS)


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
    """The `source` has gained the keys that the course has `decided`."""

    source: Source
    name: str
    method: Method[Any]
    problem: Any
    title: str
    question: str
    note: str
    notes: Sequence[str] = ()
    weights: Weights | None = None
    decided: Sequence[Pair] = ()

    def run(self, sheet: Sheet) -> None:
        sheet.weights = self.weights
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
        opening = []
        if carry is not None:
            words = "Each result is rounded to # before it is used again, but keeps two figures."
            opening.append(say(words, counted(carry, "decimal"), role="note"))
        notes = self.reading_notes
        places = next(n for n in (decimals, carry, self.method.decimals) if n is not None)
        notation = Notation(places, exact, carry)
        document = Document(self.title, opening, sheet.steps, sheet.closing, notes, notation)
        more = [say("There are more ties than are listed here, broken in the same way.")]
        document = document._replace(reading=self.reading_notes)
        return Worked(self.name, sheet, sheet.ties + more * sheet.more_ties, document)

    @property
    def reading_notes(self) -> list[Text]:
        """What the reading left out, merged or decided."""
        keys = listed([Code(f"{key.text}: {as_text(value)}") for key, value in self.decided])
        course = [say("The course sets #.", keys, role="note")] * bool(self.decided)
        return [*(say("#", note, role="note") for note in self.notes), *course]

    @property
    def algorithm(self) -> Sequence[str]:
        return self.method.algorithm(self.problem)

    def slips(self) -> list[Slip]:
        """The known mistakes that could be made on this problem."""
        return [s for s in self.method.slips if s.when is None or s.when(self.problem)]

    def with_keys(self, keys: Mapping[str, str]) -> "Exercise":
        other = read(self.source.with_keys({**keys, CONVENTIONS.name: "none"}))
        return other._replace(weights=self.weights)


def read(source: Source) -> Exercise:
    return resolved(source, _read)


def _read(source: Source) -> Exercise:
    """With as many of the course's conventions as the problem can use."""
    name = method_named(source.method.text, source.method.place)
    refusals, end = [], len(source.pairs) - source.changes
    own, changes = source.pairs[:end], source.pairs[end:]
    for decided in offers(source, name):
        try:
            exercise = _read_as(name, source._replace(pairs=[*own, *decided, *changes]))
        except Ambiguity:
            raise
        except Refusal as refusal:
            place = refusal.faults[0].place
            is_own = not decided or not any(place in (k.place, v.place) for k, v in decided)
            refusals += [refusal] * is_own
        else:
            return exercise._replace(decided=decided)
    raise refusals[0]


def _read_as(name: str, source: Source) -> Exercise:
    method = registry.method(name)
    if (decimals := decimals_for(name)) is not None:
        method = method._replace(decimals=decimals)
    given = Given(source, (*COMMON_KEYS, *method.keys))
    title, question, note = (given.get(key, "").strip() for key in (TITLE, QUESTION, NOTE))
    problem = method.read(given)
    notes = list(dict.fromkeys(given.notes))
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"There are {len(notes) - MOST_NOTES:,} more notes like these."]
    return Exercise(source, name, method, problem, title or method.title, question, note, notes)
