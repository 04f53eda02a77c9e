"""Lessons, terms, and stepping through them."""

from collections.abc import Sequence

from tutor.methods.registry import METHODS
from tutor.problem import library
from tutor.problem.refusal import Refusal
from tutor.study.explaining import glossary, lesson, teaching
from tutor.working.trace import Document
from tutor.working.view import View

from .options import as_list, check_whole
from .shown import Shown
from .solving import Problem, load


class Lesson(Shown):
    """`algorithm` has the lines that the steps of its worked example point at."""

    def __init__(self, document: Document, algorithm: Sequence[str] = ()) -> None:
        super().__init__(document)
        self.algorithm = algorithm

    def step(self, algorithm: Sequence[str] = (), quizzing: bool = True) -> None:
        super().step(algorithm or self.algorithm, quizzing)


def topics() -> list[str]:
    """What there is a lesson on."""
    return list(dict.fromkeys([*lesson.topics(), *METHODS]))


def is_problem(word: str) -> bool:
    """Whether it names a problem, and not a topic."""
    return word not in METHODS and (word.endswith((".yaml", ".yml")) or word in library.names())


def explain(
    topic: str = "",
    problem: Problem | None = None,
    *,
    settings: Sequence[str] = (),
    worked: bool = False,
    full: bool = False,
    plots: bool = True,
    rows: int | None = None,
) -> Lesson:
    """A topic's lesson, on this problem if one is given. With neither, the list of topics.

    A term gets its definition and its part of a lesson, with an example if that is to be `worked`.
    A question, such as "advantages of knn", gets the passage that answers it.
    """
    check_whole("rows", rows, 1)
    settings = as_list(settings)
    if problem is None and is_problem(topic):
        topic, problem = "", topic
    if not topic and problem is None:
        return Lesson(teaching.contents())
    if topic.casefold() in ("terms", "glossary"):
        return Lesson(teaching.index())
    subject, view = _asked(topic, plots) if topic else None, View(full, plots, rows)
    if isinstance(subject, Document):
        if problem is not None or settings:
            fix = "Name a topic, as in `tutor explain knn`, or leave out --problem and --set."
            raise Refusal("the answer to a question has no problem to work.", fix)
        return Lesson(subject)
    if subject and subject.term and not (worked or settings) and problem is None:
        return Lesson(*teaching.teach(subject, None, view))
    if subject and problem is None:
        exercise = teaching.example(subject, settings)
    else:
        exercise = teaching.first_worked(load(problem or "", settings))
    subject = teaching.suited(subject or glossary.of_method(exercise.name), exercise)
    return Lesson(*teaching.teach(subject, exercise, view))


def _asked(words: str, plots: bool) -> glossary.Subject | Document:
    try:
        return glossary.find(words)
    except Refusal as refusal:
        from tutor.study.explaining.search import answer

        return answer(words, plots, refusal)


def formulas(*topics: str) -> Shown:
    """A formula sheet for these methods or families. With none, for the course."""
    from tutor.study.explaining.formulas import sheet

    return Shown(sheet(topics))
