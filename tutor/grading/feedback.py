"""A student's feedback page. It says nothing of any other student."""

from collections.abc import Iterator, Sequence

from tutor.marking.reports.report import score_line
from tutor.questions.marking import Written
from tutor.questions.reports import report
from tutor.questions.solution import model_points
from tutor.working.blocks import Column, Table
from tutor.working.prose import Text, say
from tutor.working.trace import Document, Step, section

from .gradebook import TOTAL, Row, as_cell, number_in
from .paper_folder import PaperFolder
from .results import Outcome
from .scripts import Script

_WHY_NO_WORKING = {
    "missing": "No answer to this question was found.",
    "earlier": "This question was marked earlier.",
    "unmarked": "What you handed in is still to be marked.",
}


def feedback(paper: PaperFolder, script: Script, outcomes: Sequence[Outcome], row: Row) -> Document:
    id, name, *_ = script.candidate
    columns = [Column("Question"), Column("Mark"), Column("Out of")]
    rows = [[str(o.number), as_cell(o.mark), as_cell(paper.out_of[o.number])] for o in outcomes]
    total = number_in(row[TOTAL])
    closing = [
        say("#", row[TOTAL]) if total is None else score_line(total, sum(paper.out_of.values()))
    ]
    if any(note.kind in ("unmarked", "written") for note in script.notes):
        closing.append(say("Some of your work is still to be read, so this may rise."))
    steps = [_question(script, outcome, paper.out_of[outcome.number]) for outcome in outcomes]
    title = f"Feedback for {f'{name} ({id})' if name else id}"
    return Document(title, [Table(columns, rows)], steps, closing, verdict="Total")


def _question(script: Script, outcome: Outcome, out_of: float) -> Step:
    number, marked, mark = outcome.number, outcome.marked, outcome.mark
    step = section(
        f"Question {number}" + f" · {as_cell(mark)} out of {out_of:g}" * (mark is not None)
    )
    if outcome.hand:
        step.blocks.append(say("Your marker gave this mark by hand: #.", outcome.hand))
    if not marked:
        kinds = {note.kind for note in script.notes if note.question in (number, None)}
        why = [say(words) for kind, words in _WHY_NO_WORKING.items() if kind in kinds]
        step.blocks.extend(why * (not outcome.hand))
        return step
    own = report(marked)
    for at, part in enumerate(marked.parts):
        if isinstance(part, Written):
            letter = part.part.letter
            title = f"Part ({letter})" if letter else "Written answer"
            if letter in outcome.parts:
                title += f" · {outcome.parts[letter]:g} out of {part.out_of:g}"
            step.steps.append(section(title, *_written(part, outcome)))
        elif marked.question.parts[0].letter:
            step.steps.append(own.steps[at])
        else:
            step.steps.extend(own.steps)
            step.blocks.extend(() if outcome.hand else own.closing[1:])
    step.steps.extend(own.steps[len(marked.parts) :] if marked.strays else ())
    step.blocks.extend(own.notes)
    return step.holding(step.steps)


def _written(written: Written, outcome: Outcome) -> Iterator[Text]:
    if not written.words:
        yield say("Not attempted.")
        return
    yield say("You wrote: #", " ".join(written.words.split()))
    if any(written is waiting for waiting in outcome.to_read):
        yield say("It is still to be read.")
    yield say("A full answer makes these points.")
    yield from model_points(written.part)
