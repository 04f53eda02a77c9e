"""One student's answers, matched up with the entries of any run."""

from collections.abc import Iterator
from typing import Any

from tutor.marking.answers.claims import Reading, axes_of, has_minus_class
from tutor.marking.answers.file import Answers, Found, parts
from tutor.marking.answers.vocabulary import Vocabulary, key_form
from tutor.problem.nodes import Mapping, Scalar
from tutor.working.entries import Clusters, Entry, Groups, Hypotheses, Label, Labels, Points
from tutor.working.sheet import Filed

from .compare import Held, Numbering, fingerprint, hold
from .runs import EntryPath, Tape


class Submission:
    """With `filed_late`, entries are looked for where they may `also` be filed."""

    def __init__(self, answers: Answers, usual: Tape, filed_late: bool = False) -> None:
        self.answers = answers
        self.filed_late = filed_late
        self.readings: dict[object, Reading] = {}
        self._held: dict[object, tuple[list[Held], Numbering]] = {}
        self._chosen: dict[EntryPath, list[str]] = {}
        self._places: dict[EntryPath, list[Found]] = {}
        self._top_keys = {key_form(filed.path[0]) for filed in usual.records if filed.path}
        self._long_lists = {f.answer_path[1] for f in usual.records if f.answer_path[2:] == ("2",)}

    def read(self, filed: Filed) -> Iterator[Reading]:
        """What is written for this entry, in the working and then under `answer`."""
        place = (*filed.path, *filed.answer_path)
        if place not in self._places:
            self._places[place] = [found for found in self._look(filed) if found]
        for found in self._places[place]:
            key = found.at, _shape(filed.entry)
            if key not in self.readings:
                final = self.answers.vocabulary.form(found.at.partition("/")[0]) == "answer"
                chosen = self._chosen.get(filed.step, ())
                self.readings[key] = Reading(filed.entry, found, chosen, final)
            reading = self.readings[key]
            if isinstance(filed.entry, Points) and reading.claims:
                self._chosen[filed.step] = [
                    filed.entry.rows.names[n] for n in reading.claims[0].value
                ]
            yield reading

    def hold(self, entry: Entry[Any], reading: Reading, numbering: Numbering) -> list[Held]:
        """Most entries come out the same in run after run, so the comparison is kept."""
        value = fingerprint(entry)
        if value is None:
            return hold(entry, reading.claims, numbering)
        key = reading, value, tuple(numbering.tables.items()), numbering.pinned
        if key not in self._held:
            fresh = Numbering(numbering.tables, numbering.pinned)
            self._held[key] = hold(entry, reading.claims, fresh), fresh
        held, after = self._held[key]
        numbering.tables, numbering.lists = after.tables, after.lists or numbering.lists
        numbering.pinned = after.pinned
        return held

    @property
    def used(self) -> set[str]:
        return {found.at for places in self._places.values() for found in places}

    @property
    def has_unused(self) -> bool:
        return any(self.answers.unused(self.used))

    def _look(self, filed: Filed) -> Iterator[Found | None]:
        if self.filed_late and filed.entry.also:
            yield self.answers.find(tuple(filed.entry.also.split("/")))
        elif filed.path:
            yield self.answers.find(filed.path)
        if filed.entry.inside:
            yield self.answers.find((*filed.step, *filed.entry.inside))
        if filed.answer_path:
            yield self._in_answer(filed, filed.answer_path)
            if key_form(filed.answer_path[1]) not in self._top_keys:
                yield self._in_answer(filed, filed.answer_path[1:])

    def _in_answer(self, filed: Filed, path: EntryPath) -> Found | None:
        """The only item of a list may be written without the list around it."""
        if len(filed.answer_path) == 3 and filed.answer_path[1] not in self._long_lists:
            whole = self.answers.find(path[:-1])
            has_parts = axes_of(filed.entry) or isinstance(filed.entry, Points | Groups)
            if whole and not isinstance(whole.node, Mapping) and path[-1] == "1":
                several = len(list(parts(whole))) > 1
                is_one = isinstance(whole.node, Scalar) and not (several and "," in whole.node.text)
                if (has_parts and several) or is_one:
                    return whole
        return self.answers.find(path)


def vocabulary(usual: Tape) -> Vocabulary:
    answering = [filed for filed in usual.records if filed.answer_path][::-1]
    main = max(answering, key=lambda filed: filed.entry.marks, default=None)
    hypotheses = (f.place[-1] for f in usual.records if isinstance(f.entry, Hypotheses))
    signed = (filed for filed in usual.records if has_minus_class(filed.entry))
    signs = (key for filed in signed for key in (*filed.path[-1:], *filed.answer_path[1:2]))
    return Vocabulary(usual.records, main.answer_path[1] if main else "", hypotheses, signs)


def _shape(entry: Entry[Any]) -> object:
    """What the reading of an entry depends on, and can differ from run to run."""
    if isinstance(entry, Hypotheses):
        return tuple(entry.value), tuple(entry.before or ())
    axes = [
        *axes_of(entry),
        *([entry.rows] if isinstance(entry, Points | Groups | Clusters) else []),
    ]
    axes += [entry.among] if isinstance(entry, Label | Labels) else []
    names = tuple(tuple(a.names) if len(a.names) < 100 else len(a.names) for a in axes)
    return names, tuple(map(tuple, entry.among)) if isinstance(entry, Groups) else ()
