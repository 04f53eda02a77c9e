"""The example in a model answer: a library problem's data, some of its working, and its answer."""

from collections.abc import Iterator, Sequence

from tutor.problem import library
from tutor.problem.refusal import Place, Refusal, did_you_mean, quoted
from tutor.problem.source import open_source
from tutor.working.blocks import Block, Lines, Table
from tutor.working.prose import say
from tutor.working.trace import Document, Step
from tutor.working.view import View

from .question import Point, Question
from .statement import question_in_words

POINT = "A worked example: its data, some working and the answer. Any correct one counts."
# About as many lines of working as a student would write.
ROOM = 12


def example_point(name: str, place: Place) -> Point:
    return Point(POINT, 2, library_problem(name, place))


def library_problem(name: str, place: Place) -> str:
    """The name, if it is that of a library problem with something to work."""
    if name not in library.names():
        fix = did_you_mean(name, library.names()) or "`tutor list` names them."
        raise Refusal(f"there is no library problem called {quoted(name)}.", fix, place)
    if "method" not in open_source(library.path(name)).entries:
        raise Refusal(f"{quoted(name)} has no `method`.", "Name a problem that has one.", place)
    return name


def example(question: Question, name: str) -> Document:
    """All of it is in the `opening`."""
    exercise = question.exercise
    assert exercise
    worked = exercise._replace(weights=None).work(View(plots=False)).document
    blocks = [
        say("#", question.title, role="heading"),
        *question_in_words(question),
        *_start(worked.steps, name),
        say("The answer", role="heading"),
        *worked.closing,
    ]
    return Document("", blocks, notation=worked.notation)


def _start(steps: Sequence[Step], name: str) -> Iterator[Block]:
    """The data, and then whole steps until the room is used."""
    used = 0
    for step in (inner for outer in steps for inner in outer.walk()):
        if used >= ROOM:
            yield say("And so on: `tutor solve #` shows every step.", name, role="note")
            return
        if step.title.parts:
            yield step.heading._replace(role="heading")
        yield from step.blocks
        if used or step.line:
            used += sum(len(b.rows) + 1 if isinstance(b, Table | Lines) else 2 for b in step.blocks)
