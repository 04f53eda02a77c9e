"""A paper on paper: what the students get, and what only the marker sees."""

from collections.abc import Iterator
from pathlib import Path

from tutor.problem.refusal import Refusal
from tutor.questions.question import Question, in_marks
from tutor.questions.reports import mark_scheme, worksheet
from tutor.questions.solution import solved
from tutor.questions.statement import statement
from tutor.render.export import EXTENSIONS, Export, Format, render
from tutor.working.blocks import Block, Table
from tutor.working.prose import Text, counted, say
from tutor.working.trace import Document, Step, section
from tutor.working.view import View

from .class_list import Candidate
from .paper import Paper, Plan

STUDENTS, STAFF, CLASS = "students", "solutions", "class.csv"
MOST_ROWS = 200


def handouts(
    plan: Plan, paper: Paper, student: Candidate | None, variants: int, folder: Path, format: Format
) -> Iterator[tuple[Path, Export]]:
    """Each file of one variant. The problem files stay with the staff: they can be solved."""
    name = student.folder if student else f"variant-{paper.variant}"
    whose = student.id if student else f"Variant {paper.variant}" * (variants > 1)
    title = " · ".join(filter(None, [paper.title, whose]))
    students, staff = (folder / side / name for side in (STUDENTS, STAFF))
    sheet = students / f"questions{EXTENSIONS[format][0]}"
    yield sheet, render(question_sheet(paper, title), format, sheet)
    for number, (text, question, *_) in enumerate(paper.problems, 1):
        # A problem's own title may hint at its answer, or name it in the library.
        question = question._replace(title=f"{title} · Question {number}", note="")
        label = f"# id: {student.id}\n# question: {number}\n" if student else ""
        yield students / f"answers-{number}.yaml", Export(label + worksheet(question), "yaml")
        yield staff / f"problem-{number}.yaml", Export(text, "yaml")
        filled = worksheet(question, filled=True)
        yield staff / f"model-answers-{number}.yaml", Export(filled, "yaml")
    key = staff / f"solutions{EXTENSIONS[format][0]}"
    seed = plan.seed if plan.varies or any(problem.item for problem in paper.problems) else None
    yield key, render(solutions(paper, title, seed, plots=format != "text"), format, key)


def question_sheet(paper: Paper, title: str) -> Document:
    rubric = say(
        "Answer every question, and show your working: a step that follows correctly from an "
        "earlier slip still earns its marks. Give decimals to three significant figures."
    )
    steps = [
        section(_heading(number, question), *_statement(number, question))
        for number, (_, question, *_) in enumerate(paper.problems, 1)
    ]
    return Document(title, [_allowance(paper), rubric], steps)


def _statement(number: int, question: Question) -> list[Block]:
    """With every row of the data: a student has nothing else to work from."""
    blocks = statement(question, MOST_ROWS)
    if any(isinstance(block, Table) and block.left_out for block in blocks):
        cause = f"question {number} has more than {MOST_ROWS} rows, too many for a question sheet."
        raise Refusal(cause, "Set it on a part of the data.")
    return blocks


def _allowance(paper: Paper) -> Text:
    time, count = counted(paper.minutes, "minute"), counted(len(paper.problems), "question")
    return say("Time allowed: #. # for # in all.", time, count, in_marks(paper.marks))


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
    # A step inside another is headed only if it has a key.
    headed = [step._replace(key=step.key or "part") for step in inside]
    title = f"{_heading(number, question)} · {worked.title}"
    return section(title, *worked.opening)._replace(steps=headed)
