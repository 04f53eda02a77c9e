"""`tutor quiz`"""

from pathlib import Path
from typing import Annotated

import typer

from .complaint import unsaved
from .options import method_names
from .paper_options import Seed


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
    from tutor.api.revising import quiz

    quiz(topic, file=file, count=count, seed=seed, warn=unsaved)
