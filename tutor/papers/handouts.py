"""A paper's files: what the students get, and what only the marker sees."""

from collections.abc import Iterator
from itertools import repeat
from math import ceil
from pathlib import Path

from tutor.marking.reports.worksheet import comment
from tutor.problem.refusal import Refusal
from tutor.questions.question import Question, in_marks
from tutor.questions.reports import mark_scheme, worksheet
from tutor.questions.solution import solved
from tutor.questions.statement import part_in_words, statement
from tutor.questions.typed_maths import with_maths
from tutor.render.export import EXTENSIONS, Export, Format, render
from tutor.working.blocks import Blanks, Block, Room, Table
from tutor.working.figures import Picture
from tutor.working.prose import Text, counted, say
from tutor.working.trace import Document, Step, section
from tutor.working.view import View

from .class_list import Candidate
from .paper import Paper, Plan

STUDENTS, STAFF, CLASS = "students", "solutions", "class.csv"
MOST_ROWS = 200
_RUBRIC = (
    "Answer every question, and show your working: a step that follows correctly from an "
    "earlier slip still earns its marks. Give decimals to three significant figures."
)
_WORKSHEETS = "Type your answers into the worksheets, and hand those in."
_HAND_IN = (
    "Fill in your working and your answers, and hand in this file with the lines above. "
    "Numbers may be written 6.71, 11/3 or sqrt(45), to three significant figures."
)


def handouts(
    plan: Plan, paper: Paper, student: Candidate | None, variants: int, folder: Path, format: Format
) -> Iterator[tuple[Path, Export]]:
    """Each file of one variant. The problem files stay with the staff: they can be solved."""
    name = student.folder if student else f"variant-{paper.variant}"
    whose = student.id if student else f"Variant {paper.variant}" * (variants > 1)
    title = " · ".join(filter(None, [paper.title, whose]))
    students, staff = (folder / side / name for side in (STUDENTS, STAFF))
    sheet = students / f"questions{EXTENSIONS[format][0]}"
    page = question_sheet(paper, paper.title if student else title, student)
    yield sheet, render(page, format, sheet)
    for number, (text, question, *_) in enumerate(paper.problems, 1):
        # A problem's own title may hint at its answer, or name it in the library.
        question = question._replace(title=f"{title} · Question {number}", note="")
        blank = _to_hand_in(question, student, number) if student else worksheet(question)
        yield students / f"answers-{number}.yaml", Export(blank, "yaml")
        yield staff / f"problem-{number}.yaml", Export(text, "yaml")
        filled = worksheet(question, filled=True)
        yield staff / f"model-answers-{number}.yaml", Export(filled, "yaml")
    key = staff / f"solutions{EXTENSIONS[format][0]}"
    seed = plan.seed if plan.varies or any(problem.item for problem in paper.problems) else None
    page = solutions(paper, title, seed, plots=format != "text")
    if student:
        # Drawing every figure for every student would take most of the time.
        page = page._replace(steps=list(map(_last_figure_only, page.steps)))
    yield key, render(page, format, key)


def _to_hand_in(question: Question, student: Candidate, number: int) -> str:
    """A worksheet that says whose it is. They have no problem file to check it against."""
    head = [f"# id: {student.id}", f"# question: {number}"]
    head += [*comment(f"Worksheet: {question.title}", 0), "#", *comment(_HAND_IN, 0)]
    return "\n".join([*head, "", worksheet(question).partition("\n\n")[2]])


def _last_figure_only(question: Step) -> Step:
    figures = [b for step in question.walk() for b in step.blocks if isinstance(b, Picture)]

    def kept(step: Step) -> Step:
        blocks = [b for b in step.blocks if not any(b is other for other in figures[:-1])]
        return step._replace(blocks=blocks, steps=list(map(kept, step.steps)))

    return kept(question)


def question_sheet(paper: Paper, title: str, student: Candidate | None = None) -> Document:
    steps = [
        section(_heading(number, problem.question), *_statement(number, problem.question, space))
        for number, (problem, space) in enumerate(zip(paper.problems, paper.space or repeat(0)), 1)
    ]
    return Document(title, list(_cover(paper, student)), steps)


def _cover(paper: Paper, student: Candidate | None) -> Iterator[Block]:
    course, date, due, instructions, timed = paper.cover
    if when := " · ".join(filter(None, [course, date, due and f"Due: {due}"])):
        yield say("#", when, role="heading")
    if student:
        yield say("Candidate number: ##", student.id, student.name and f" · {student.name}")
    else:
        yield Blanks(["Candidate number"])
    yield _allowance(paper)
    usual = [_RUBRIC, *[_WORKSHEETS] * bool(student and not timed and not any(paper.space))]
    lines = instructions or usual
    yield from (with_maths(x)._replace(role="bullet" if lines[1:] else "plain") for x in lines)


def _statement(number: int, question: Question, space: int) -> Iterator[Block]:
    """With every row of the data, and with each part's marks and its share of the `space`."""
    unmarked = [part._replace(marks=None) for part in question.parts]
    blocks = statement(question._replace(parts=unmarked), MOST_ROWS)
    if any(isinstance(block, Table) and block.left_out for block in blocks):
        cause = f"question {number} has more than {MOST_ROWS} rows, too many for a question sheet."
        raise Refusal(cause, "Set it on a part of the data.")
    parts = {repr(say("###", p.label, part_in_words(p), "")): p for p in question.parts if p.letter}
    room = [] if parts else [Room(space)]
    for block in blocks:
        if isinstance(block, Text) and (part := parts.get(repr(block))):
            yield from room * bool(space)
            block = block._replace(marks=in_marks(part.marks or 0))
            room = [Room(ceil(space * (part.marks or 0) / (question.marks or 1)))]
        yield block
    yield from room * bool(space)


def _allowance(paper: Paper) -> Text:
    time, count = counted(paper.minutes, "minute"), counted(len(paper.problems), "question")
    size = say("# for # in all.", count, in_marks(paper.marks))
    return say("Time allowed: #. #", time, size) if paper.cover.timed else size


def _heading(number: int, question: Question) -> str:
    return f"Question {number} · {in_marks(question.marks or 0)}"


def solutions(paper: Paper, title: str, seed: int | None, plots: bool) -> Document:
    opening = [
        _allowance(paper),
        say(
            "The values on a line share its marks. Give the marks for a step that follows "
            "from the student's own earlier figures, and for either choice at a tie."
        ),
    ]
    if seed is not None:
        words = "The seed is #. Keep it private: with it, `tutor paper` writes this page again."
        opening.append(say(words, str(seed), role="note"))
    steps = [_solved(n, problem.question, plots) for n, problem in enumerate(paper.problems, 1)]
    return Document(f"{title} · Solutions", opening, steps)


def _solved(number: int, question: Question, plots: bool) -> Step:
    worked = solved(question, View(plots=plots)).document
    inside = [
        *(step for step in worked.steps if any(inner.blocks for inner in step.walk())),
        section(worked.verdict, *worked.closing, *worked.notes),
        section("Mark scheme", *mark_scheme(question)),
    ]
    title = f"{_heading(number, question)} · {worked.title}"
    return section(title, *worked.opening).holding(inside)
