"""A paper on paper: what the students get, and what only the marker sees."""

from collections.abc import Iterator
from pathlib import Path

from tutor.marking.engine.runs import Runs
from tutor.marking.engine.scheme import Task, tasks
from tutor.marking.reports.model import model
from tutor.marking.reports.wording import entry_name, step_name
from tutor.marking.reports.worksheet import worksheet
from tutor.problem.refusal import Refusal
from tutor.render.export import EXTENSIONS, Export, Format, render
from tutor.working.blocks import Block, Column, Table
from tutor.working.prose import Text, counted, say
from tutor.working.trace import Document, Step, section
from tutor.working.view import View

from .paper import Paper, Plan, Question

STUDENTS, STAFF = "students", "solutions"
# A longer answer is left to the working, which stands just above the mark scheme.
LONGEST_ANSWER = 70
MOST_ROWS = 200


def handouts(
    plan: Plan, variant: int, variants: int, folder: Path, format: Format
) -> Iterator[tuple[Path, Export]]:
    """Each file of one variant. The problem files stay with the staff: they can be solved."""
    paper = plan.paper(variant)
    title = paper.title + f" · Variant {variant}" * (variants > 1)
    students, staff = (folder / side / f"variant-{variant}" for side in (STUDENTS, STAFF))
    sheet = students / f"questions{EXTENSIONS[format][0]}"
    yield sheet, render(question_sheet(paper, title), format, sheet)
    for number, question in enumerate(paper.questions, 1):
        # A problem's own title may hint at its answer, or name it in the library.
        exercise = question.exercise._replace(title=f"{title} · Question {number}", note="")
        yield students / f"answers-{number}.yaml", Export(worksheet(exercise), "yaml")
        yield staff / f"problem-{number}.yaml", Export(question.text, "yaml")
        filled = worksheet(exercise, filled=True)
        yield staff / f"model-answers-{number}.yaml", Export(filled, "yaml")
    key = staff / f"solutions{EXTENSIONS[format][0]}"
    seed = plan.seed if plan.varies else None
    yield key, render(solutions(paper, title, seed, plots=format != "text"), format, key)


def question_sheet(paper: Paper, title: str) -> Document:
    rubric = say(
        "Answer every question, and show your working: a step that follows correctly from an "
        "earlier slip still earns its marks. Give decimals to three significant figures."
    )
    steps = [
        section(_heading(number, question), *_statement(number, question))
        for number, question in enumerate(paper.questions, 1)
    ]
    return Document(title, [_allowance(paper), rubric], steps)


def _statement(number: int, question: Question) -> list[Block]:
    """With every row of the data: a student has nothing else to work from."""
    exercise = question.exercise
    blocks = exercise.statement(rows=MOST_ROWS)
    if any(isinstance(block, Table) and block.left_out for block in blocks):
        cause = f"question {number} has more than {MOST_ROWS} rows, too many for a question sheet."
        raise Refusal(cause, "Set it on a part of the data.")
    words = say("#: work this problem through, and state the result.", exercise.method.title)
    return blocks if exercise.question else [words, *blocks]


def _allowance(paper: Paper) -> Text:
    time, count = counted(paper.minutes, "minute"), counted(len(paper.questions), "question")
    return say("Time allowed: #. # for # in all.", time, count, _marks(paper.marks))


def _heading(number: int, question: Question) -> str:
    return f"Question {number} · {_marks(question.marks)}"


def _marks(marks: float) -> str:
    return f"{marks:g} mark{'s' * (marks != 1)}"


def solutions(paper: Paper, title: str, seed: int | None, plots: bool) -> Document:
    opening = [
        _allowance(paper),
        say(
            "The parts of an entry share its marks equally. Give the marks for a step that follows "
            "from the student's own earlier figures, and for either choice at a tie."
        ),
    ]
    if seed is not None:
        words = "The seed is #. Keep it private: with it, `tutor paper` writes this page again."
        opening.append(say(words, str(seed), role="note"))
    steps = [_solved(n, question, plots) for n, question in enumerate(paper.questions, 1)]
    return Document(f"{title} · Solutions", opening, steps)


def _solved(number: int, question: Question, plots: bool) -> Step:
    worked = question.exercise.work(View(plots=plots)).document
    inside = [
        *(step for step in worked.steps if any(inner.blocks for inner in step.walk())),
        section(worked.verdict, *worked.closing, *worked.notes),
        section("Mark scheme", *mark_scheme(question, number)),
    ]
    # A step inside another is headed only if it has a key.
    headed = [step._replace(key=step.key or "part") for step in inside]
    title = f"{_heading(number, question)} · {worked.title}"
    return section(title, *worked.opening)._replace(steps=headed)


def mark_scheme(question: Question, number: int) -> list[Block]:
    """The points that `tutor check` gives, and their share of the question's marks."""
    asked = list(tasks(Runs(question.exercise).usual.records))
    points = [task.filed.entry.marks for task in asked]
    out_of = round(sum(points), 2)
    rows = [
        [_name(task), _expected(task), worth, share]
        for task, worth, share in zip(asked, points, _shares(points, question.marks))
    ]
    columns = [Column("For"), Column("Expected"), Column("Points"), Column("Marks")]
    scaling = f" Multiply by {question.marks:g}/{out_of:g} for marks." * (out_of != question.marks)
    words = "`tutor check problem-#.yaml FILE` gives a worksheet its points.#"
    caption = say(words, number, scaling, role="note")
    return [Table(columns, [*rows, ["Total", "", out_of, question.marks]]), caption]


def _shares(points: list[float], marks: float) -> list[float]:
    """To two decimals. Where those would not add up, the last few are a hundredth off."""
    shares = [round(100 * marks * worth / sum(points)) for worth in points]
    spare = round(100 * marks) - sum(shares)
    for position in range(len(shares))[::-1][: abs(spare)]:
        shares[position] += 1 if spare > 0 else -1
    return [share / 100 for share in shares]


def _name(task: Task) -> str:
    words = ": ".join(filter(None, [step_name(task.filed), entry_name(task.filed)]))
    return words[0].upper() + words[1:] if step_name(task.filed) else words


def _expected(task: Task) -> str:
    typed = model(task.filed.entry, task.cells)
    return (
        typed if len(typed) <= LONGEST_ANSWER else f"{counted(len(task.cells), 'part')}, as above"
    )
