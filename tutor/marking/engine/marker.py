"""Marking by comparing runs: the true one, rounded ones, the student's own, and known mistakes."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np

from tutor.marking.answers.claims import axes_of
from tutor.marking.answers.file import SHOWN, Answers
from tutor.methods.exercise import Exercise
from tutor.problem.nodes import Node
from tutor.problem.scalars import canonical
from tutor.toolkit.method import Slip
from tutor.working.entries import Label, Reason

from .branches import best_branch
from .diagnosis import Diagnosis
from .following import Following, Takes
from .marks import Mark, Marking, selecting
from .runs import EntryPath, Runs, Script, Slipping, Tape
from .scheme import KEPT_AFTER_ONE_SLIP, SECOND_TRY, mended, scored, tasks
from .standing import credited
from .strays import strays
from .submission import Submission, vocabulary
from .verdicts import Verdicts


class Marker:
    """Marks any number of answer files for one problem. With `few`, long tables are sampled."""

    def __init__(self, exercise: Exercise, few: bool = False) -> None:
        self.exercise, self.few = exercise, few
        self.runs = Runs(exercise)
        self.earlier: Mapping[EntryPath, Node] = {}

    def after(self, earlier: Mapping[EntryPath, Node]) -> "Marker":
        """One that follows through from these answers too, which another part has marked."""
        other = copy(self)
        other.earlier, other.slips = earlier, self.slips
        return other

    def read(self, answers: Answers) -> Answers:
        """With their keys read as this problem's, and the earlier answers where they have none."""
        answers.follow(vocabulary(self.runs.usual))
        whole = answers.copy()
        for place, node in self.earlier.items():
            if not answers.find(place):
                whole.put(place, node)
        return whole

    @cached_property
    def slips(self) -> list[Slip]:
        """Those that students are known to make come first, and so are named first."""
        found = [] if self.runs.is_large else [*self.exercise.slips(), *self.runs.formula_slips()]
        return sorted(found, key=lambda slip: slip.generic)

    @cached_property
    def out_of(self) -> float:
        if self.exercise.weights:
            return self.exercise.weights.total
        return sum(task.filed.entry.marks for task in tasks(self.runs.usual.records))

    def caught_slips(self) -> list[Slip]:
        """The known mistakes that change this problem's answer."""
        true = _rounded_data(self.runs.usual.answer())
        # Some mistakes never converge. A run that outlasts the true one has shown itself.
        until = len(self.runs.usual.records)
        answers = (self.runs.live(Script().decide, Slipping(s), until).answer() for s in self.slips)
        return [slip for slip, found in zip(self.slips, answers) if _rounded_data(found) != true]

    def follow(self, answers: Answers) -> Following:
        """The run that goes the way the student goes."""
        submission = Submission(self.read(answers), self.runs.usual)
        own = Following(submission, Takes.WRONG).run(self.runs)
        return own if own.tape.finished else Following(submission).run(self.runs)

    @cached_property
    def conventions(self) -> list[tuple[Slip, "Marker"]]:
        """Those that the problem leaves open and that change its working, each with its marker."""
        given, found = self.exercise.source.entries, []
        for slip in self.slips:
            keys = slip.keys or {}
            if slip.convention and (slip.left_open or not given.keys() & map(canonical, keys)):
                tape = self.runs.scripted(Script(), Slipping(slip))
                if tape.finished and _values(tape) != _values(self.runs.usual):
                    other = Marker(self.exercise.with_keys(keys), self.few)
                    other.slips = [s for s in other.slips if (s.keys or {}).keys() != keys.keys()]
                    found.append((slip, other))
        return found

    def mark(self, answers: Answers) -> Marking:
        """By the problem's conventions, or by any others that it allows and the answers follow."""
        written, answers = answers, self.read(answers)
        best = usual = self._mark(answers)
        doubted = {mark.at for mark in usual.marks if mark.verdict != "right"}
        for slip, other in self.conventions if usual.wrong else ():
            agreed = {at for at, seen in other.follow(answers).seen.items() if seen.held.agrees}
            if agreed.isdisjoint(mark.at for mark in usual.wrong):
                continue
            marking = other.mark(answers)
            if len(marking.wrong) < len(best.wrong) and marking.share >= best.share:
                marks = [_remarked(m, slip) if m.at in doubted else m for m in marking.marks]
                best = marking._replace(exercise=self.exercise, out_of=usual.out_of, marks=marks)
        inherited = {place for place in self.earlier if not written.find(place)}
        marks = [m for m in best.marks if not (m.seen and m.seen.filed.place in inherited)]
        return best._replace(marks=marks)

    def _mark(self, answers: Answers) -> Marking:
        true, cut_short = self._true_run(answers), False
        if true.has_faults:
            true, cut_short = best_branch(true, self.runs)
        verdicts = Verdicts(true, self.runs)
        own, plain = verdicts.own, verdicts.marks()
        if answers.find((SHOWN,)):
            plain = [_unless_shown(mark, answers) for mark in plain]
        unplaced, remarks = strays(true, {mark.at for mark in plain}, own.records)
        for strict in (False, True):
            diagnosis = Diagnosis(self.runs, self.slips, true, own, strict)
            named = diagnosis.named(plain)
            marks, unsound = credited([mark for mark in named if not _is_idle(mark)], unplaced)
            if not unsound or not diagnosis.explaining:
                break
        by_path = {mark.at: mark for mark in marks}
        marks += unplaced
        paths = dict.fromkeys([true, own, *diagnosis.explaining])
        tallies = (
            scored(run, by_path, self.few) for run in paths if run is true or run.tape.finished
        )
        share, left_out = max(tallies, key=lambda counted: counted.share)
        if self.exercise.weights and not any(self.exercise.weights.places.values()):
            # What is asked for has no working, and no entry.
            share = float(bool(marks) and all(mark.earns for mark in marks))
        if not left_out and _has_one_slip(marks):
            share = max(share, KEPT_AFTER_ONE_SLIP)
        marks += [_not_asked(mark) for mark in named if _is_idle(mark)]
        cut_short = cut_short and any(mark.verdict == "wrong" for mark in marks)
        out_of = round(self.out_of, 2)
        return Marking(
            self.exercise, marks, share, out_of, left_out, cut_short, _notes_on_ties(true), remarks
        )

    def _true_run(self, answers: Answers) -> Following:
        usual = self.runs.usual
        true = Following(Submission(answers, usual)).run(self.runs)
        first = next((n for n, filed in enumerate(usual.records) if filed.entry.also), None)
        misfiled = any(s.filed.entry.also and not s.held.agrees for s in true.seen.values())
        if first is not None and (misfiled or true.submission.has_unused):
            late = Following(Submission(answers, usual, filed_late=True)).run(self.runs)
            # Whoever files them late has the given start in the first place.
            start = [s.held.agrees for s in late.seen.values() if s.order[0] == first]
            if late.agreements and 2 * sum(start) >= len(start):
                true = max(true, late, key=self._right_or_carried)
        return true

    def _right_or_carried(self, true: Following) -> int:
        """How many claims are right, or follow from the student's own."""
        own = Following(true.submission, Takes.WRONG).run(self.runs)
        return len({at for run in (true, own) for at, s in run.seen.items() if s.held.agrees})


def _values(tape: Tape) -> list[object]:
    return [(filed.place, np.asarray(filed.entry.value, object).tolist()) for filed in tape.records]


def _is_idle(mark: Mark) -> bool:
    return mark.seen is not None and mark.seen.filed.entry.idle


def _not_asked(mark: Mark) -> Mark:
    words = "It was not asked for, so it neither earns nor costs marks."
    return mark._replace(remark=f"{mark.remark} {words}".strip())


def _remarked(mark: Mark, convention: Slip) -> Mark:
    remark = f"Courses differ here: {convention.name}. `{selecting(convention)}` selects yours."
    return mark._replace(remark=mark.remark or remark) if mark.verdict == "right" else mark


def _unless_shown(mark: Mark, answers: Answers) -> Mark:
    if mark.seen is None:
        return mark
    filed, rows = mark.seen.filed, axes_of(mark.seen.filed.entry)[:1]
    row = [axis.names[mark.seen.held.claim.position[0]] for axis in rows]
    if answers.was_shown(filed.place) or answers.was_shown((*filed.place, *row)):
        return mark._replace(unearned=True, remark="A hint showed this value, so it earns nothing.")
    if mark.verdict != "wrong" and (when := mended(answers).get(mark.at)):
        earns = "half" if when == SECOND_TRY else "nothing"
        return mark._replace(remark=f"Put right {when}, so it earns {earns}.")
    return mark


def _has_one_slip(marks: list[Mark]) -> bool:
    """One known mistake, however often; or else one wrong value among right ones."""
    slips = {mark.slip or mark.at for mark in marks if mark.verdict == "wrong"}
    shows_work = any(mark.earns or mark.mistake for mark in marks)
    return len(slips) == 1 and shows_work and not any(m.unearned or m.unread for m in marks)


def _notes_on_ties(true: Following) -> list[Reason]:
    """The word on each unmarked choice at which the student took the other way."""
    chosen = (filed.entry for filed in true.records if filed.place in true.ties)
    return [e.why() for e in chosen if isinstance(e, Label) and e.why and not e.marks]


def _rounded_data(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded_data(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded_data(item) for item in value]
    return round(value, 2) if isinstance(value, float) else value
