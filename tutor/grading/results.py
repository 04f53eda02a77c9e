"""Marking one script, with the marks that were entered by hand."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.marking.answers.file import Answers
from tutor.marking.engine.marks import Mark
from tutor.marking.reports.wording import entry_name
from tutor.problem.refusal import Refusal, listed
from tutor.questions.marking import Marked, QuestionMarker, Written
from tutor.questions.question import Part, in_marks

from . import gradebook
from .gradebook import NOTES, RECORD, TOTAL, Row, as_cell, by_hand, number_in, part_column, recorded
from .other_variants import fitted_variants
from .paper_folder import PaperFolder
from .scripts import Script
from .uploads import Upload


class Outcome(NamedTuple):
    """One question of one script.

    parts   The marks that written parts were given, by their letters.
    given   tutor's own mark, with those.
    hand    The question's cell in the gradebook, if a person filled it.
    """

    number: int
    marked: Marked | None
    parts: dict[str, float]
    given: float | None
    hand: str

    @property
    def mark(self) -> float | None:
        return number_in(self.hand) if self.hand else self.given

    @property
    def to_read(self) -> list[Written]:
        parts = self.marked.parts if self.marked and not self.hand else ()
        written = [part for part in parts if isinstance(part, Written) and part.to_read]
        return [part for part in written if part.part.letter not in self.parts]

    @property
    def slips(self) -> list[str]:
        """The known mistakes, or else the first entry that is wrong."""
        found = self.marked.wrong_by_part if self.marked else ()
        wrong = [(part, mark) for part, mark in found if not mark.unread]
        known = dict.fromkeys(mark.slip for _, mark in wrong if mark.slip)
        return list(known) or [_in_words(part, mark) for part, mark in wrong[:1]]


def _in_words(part: Part, mark: Mark) -> str:
    """As in "wrong distances in iteration 3 of part (a)"."""
    what, step = "an entry that the working does not have", ""
    if mark.seen:
        filed = mark.seen.filed
        what = f"wrong {entry_name(filed)}"
        step = ", ".join(filed.step) if filed.path else "the answer"
    where = " of ".join(filter(None, [step, part.letter and f"part ({part.letter})"]))
    return f"{what} in {where}" if where else what


def mark_script(paper: PaperFolder, script: Script, old: Row) -> tuple[list[Outcome], Row]:
    """Gives the new row of the gradebook too, and adds to the script's notes."""
    outcomes = [_outcome(paper, script, number, old) for number in paper.questions]
    total = round(sum(outcome.mark or 0 for outcome in outcomes), 2)
    row = old | {"id": script.candidate.id, "name": script.candidate.name or old.get("name", "")}
    given = {}
    for outcome in outcomes:
        column, mark = f"q{outcome.number}", outcome.mark
        row[column] = outcome.hand if mark is None else as_cell(mark)
        given[column] = as_cell(outcome.given) + "*" * bool(outcome.hand)
    if all(o.mark is not None for o in outcomes) and any(o.hand for o in outcomes):
        # A scan of the whole paper has been dealt with.
        script.remove_notes("unmarked", None)
    old_sum = round(sum(number_in(old.get(column, "")) or 0 for column in given), 2)
    hand = by_hand(old, TOTAL, total) if recorded(old, TOTAL) else ""
    if number_in(hand) in (old_sum, total):
        # A total that only adds up the row is not a mark by hand.
        hand = ""
    if hand:
        script.note("gradebook", None, f"Your total of {hand} stands. The sum is {total:g}.")
    row[TOTAL], given[TOTAL] = hand or as_cell(total), as_cell(total) + "*" * bool(hand)
    given |= {part_column(o.number, k): as_cell(v) for o in outcomes for k, v in o.parts.items()}
    row[NOTES] = " ".join(f"q{n.question}: " * bool(n.question) + n.words for n in script.notes)
    row[RECORD] = gradebook.record(script.candidate.id, given)
    return outcomes, row


def _outcome(paper: PaperFolder, script: Script, number: int, old: Row) -> Outcome:
    column, file = f"q{number}", script.only_file(number)
    marked = _marked(paper, script, number, file) if file else None
    parts = dict(_written_marks(paper, script, number, old))
    given = sum(parts.values()) + (marked.score if marked else 0) if marked or parts else None
    outcome = Outcome(number, marked, parts, given if given is None else round(given, 2), "")
    if any(not written.part.letter for written in outcome.to_read):
        outcome = outcome._replace(given=None)
    before = recorded(old, column)
    hand, earlier = by_hand(old, column, outcome.given), number_in((before or "").rstrip("*"))
    if before is None and marked and parts and number_in(hand) == marked.score:
        hand = ""
    is_waiting = any(n.kind == "unmarked" and n.question in (number, None) for n in script.notes)
    if not marked and not is_waiting and not hand:
        if earlier is not None and old.get(column):
            script.note("earlier", number, "Marked on an earlier run.")
            worked = earlier - _recorded_for_written(paper, number, old)
            outcome = outcome._replace(given=round(worked + sum(parts.values()), 2))
        elif not parts:
            script.note("missing", number, "No file was found.")
    outcome = outcome._replace(hand=hand)
    if hand:
        script.remove_notes("unmarked", number)
        script.remove_notes("unread", number)
        _check_cell(script, number, column, hand, paper.out_of[number])
        if marked and before is not None and earlier != outcome.given:
            words = f"Your {hand} stands, but tutor's own mark is now {marked.score:g}."
            script.note("gradebook", number, words)
    for written in outcome.to_read:
        letter = written.part.letter
        where = part_column(number, letter) if letter else column
        script.note("written", number, f"Enter up to {in_marks(written.out_of)} under {where}.")
    return outcome


def _recorded_for_written(paper: PaperFolder, number: int, old: Row) -> float:
    columns = (part_column(number, part.letter) for part in paper.questions[number].parts)
    return sum(number_in(recorded(old, column) or "") or 0 for column in columns)


def _marked(paper: PaperFolder, script: Script, number: int, file: Upload) -> Marked | None:
    variant = script.candidate.variant
    try:
        marker = QuestionMarker(paper.question(variant, number), trusting=False)
        marked = marker.mark(Answers.from_text(file.text, file.path))
        data = marked.as_dict()
        fitted = fitted_variants(paper, variant, number, file.text, data["marks"])
    except Exception as error:  # Even a fault of tutor's own must not stop the class.
        why = error.reason if isinstance(error, Refusal) else f"tutor failed on it: {error!r}."
        script.note("unmarked", number, f"{file.path}: {why}")
        return None
    if unread := [mark["at"] for mark in data["marks"] if mark["unread"]]:
        script.note("unread", number, f"Could not read {listed(unread, most=4)} in {file.path}.")
    if not data["marks"] and not data["unread"]:
        script.note("missing", number, "The worksheet is blank.")
    if fitted:
        variants, fitting = fitted
        ids = {candidate.variant: candidate.id for candidate in paper.candidates}
        whose = listed((ids.get(other, other) for other in variants), "or")
        right = sum(mark["verdict"] == "right" for mark in data["marks"])
        words = f"{fitting} entries fit the numbers of {whose}, and {right} fit their own."
        script.note("other", number, words)
    return marked


def _written_marks(
    paper: PaperFolder, script: Script, number: int, old: Row
) -> Iterator[tuple[str, float]]:
    for part in paper.questions[number].parts:
        column = part_column(number, part.letter)
        if cell := old.get(column, "").strip():
            _check_cell(script, number, column, cell, part.marks or 0)
            if (mark := number_in(cell)) is not None:
                yield part.letter, mark


def _check_cell(script: Script, number: int, column: str, cell: str, most: float) -> None:
    if (mark := number_in(cell)) is None:
        script.note("gradebook", number, f"“{cell}” under {column} is no number, so it adds 0.")
    elif not 0 <= mark <= most:
        script.note("gradebook", number, f"{cell} under {column} is not from 0 to {most:g}.")
