"""`tutor quiz`"""

from pathlib import Path
from typing import Annotated

import typer

from .options import method_names
from .paper_options import Seed

USUAL_COUNT = 10


def command(
    topic: Annotated[
        str | None,
        typer.Argument(
            metavar="[TOPIC]",
            help="Such as knn or svm. Default: what is due or new.",
            autocompletion=method_names,
        ),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option("--count", "-n", min=1, metavar="N", help="Default: 10, or all of a --file."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Ask your own questions.")
    ] = None,
    seed: Seed = None,
) -> None:
    """Answer multiple-choice questions on the ideas.

    \b
    Examples:
      tutor quiz
      tutor quiz svm --count 20
      tutor quiz --file week-3.yaml
    """
    from random import Random

    from tutor.problem.refusal import Refusal
    from tutor.render.terminal.output import Terminal
    from tutor.study.revising.bank import questions_on, read_questions
    from tutor.study.revising.quiz import Quiz, chosen

    from .saving import open_store

    if topic and file:
        raise Refusal("a file of questions has its own topic.", f"Leave out `{topic}`.")
    if topic and topic.lower().endswith((".yaml", ".yml")):
        file = Path(topic)
    questions = read_questions(file) if file else questions_on(topic)
    store, chance = open_store(), Random(seed)
    # With a seed the whole class gets the same quiz, whatever each has done before.
    if seed is None:
        questions = chosen(questions, store, chance)
    else:
        chance.shuffle(questions)
    Quiz(store, Terminal(), chance).run(questions[: count or (None if file else USUAL_COUNT)])
