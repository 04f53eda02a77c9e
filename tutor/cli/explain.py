"""`tutor explain`"""

from typing import Annotated

import typer

from .options import Settings, library_names
from .output import ForceOption, FormatOption, OutputOption, output
from .steps import FullOption, RowsOption, SlidesOption, StepOption, present


def topic_names(incomplete: str) -> list[str]:
    from tutor.api.lessons import topics

    return [name for name in topics() if name.startswith(incomplete)]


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
    slides: SlidesOption = False,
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
    from tutor.api.lessons import explain, is_problem

    from .loading import load
    from .waiting import progress_bar

    out, topic = output(format, file, force), " ".join(words or ()).strip()
    if problem is None and is_problem(topic):
        topic, problem = "", topic
    question = None if problem is None else load(problem, settings)
    with progress_bar():
        lesson = explain(
            topic, question, settings=settings or (), worked=step, full=full, plots=plot, rows=rows
        )
    is_list = not (lesson.document.steps and (topic or question))
    present(out, lesson, lesson.algorithm, step=step and not is_list, slides=slides, quizzing=True)
