"""`tutor explain`"""

from typing import TYPE_CHECKING, Annotated

import typer

from tutor.working.view import View

from .options import Settings, library_names
from .output import ForceOption, FormatOption, OutputOption, output
from .steps import FullOption, RowsOption, StepOption, present

if TYPE_CHECKING:
    from tutor.study.explaining.teaching import Taught


def topic_names(incomplete: str) -> list[str]:
    from tutor.methods.registry import METHODS
    from tutor.study.explaining.lesson import topics

    return [name for name in dict.fromkeys([*topics(), *METHODS]) if name.startswith(incomplete)]


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TOPIC]",
            help="A topic or a term. With none, the topics are listed.",
            autocompletion=topic_names,
        ),
    ] = None,
    step: StepOption = False,
    problem: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="Teach on this problem: a file, or a name from `tutor list`.",
            autocompletion=library_names,
        ),
    ] = None,
    settings: Settings = None,
    plot: Annotated[bool, typer.Option("--plot/--no-plot", help="Draw pictures.")] = True,
    full: FullOption = False,
    rows: RowsOption = None,
    format: FormatOption = None,
    file: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Take a short lesson on a method, or look up a term.

    \b
    Examples:
      tutor explain
      tutor explain kmeans --step
      tutor explain lazy learner
      tutor explain knn --problem homework.yaml
      tutor explain svm -o svm.html
    """
    from tutor.study.explaining import teaching

    out, topic = output(format, file, force), " ".join(words or ()).strip()
    if not topic and problem is None:
        out.write(teaching.contents())
    elif topic.casefold() in ("terms", "glossary"):
        out.write(teaching.index())
    else:
        taught = _taught(topic, problem, settings or [], step, View(full, plot, rows))
        present(out, taught.document, taught.algorithm, step=step, quizzing=True)


def _taught(
    topic: str, problem: str | None, settings: list[str], step: bool, view: View
) -> "Taught":
    from tutor.methods.registry import METHODS
    from tutor.problem import library
    from tutor.study.explaining import glossary, teaching

    from .loading import load
    from .waiting import progress_bar

    is_problem = topic.endswith((".yaml", ".yml")) or topic in library.names()
    if problem is None and is_problem and topic not in METHODS:
        topic, problem = "", topic
    subject = glossary.find(topic) if topic else None
    if subject and subject.term and not (step or settings or problem):
        return teaching.teach(subject, None, view)
    if subject and problem is None:
        exercise = teaching.example(subject, settings)
    else:
        exercise = load(problem or "", settings)
    with progress_bar():
        subject = teaching.suited(subject or glossary.of_method(exercise.name), exercise)
        return teaching.teach(subject, exercise, view)
