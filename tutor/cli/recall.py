"""`tutor recall`"""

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
            help="Such as kmeans or svm. Default: what is due or new.",
            autocompletion=method_names,
        ),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option("--count", "-n", min=1, metavar="N", help="Default: 5, or all of a --file."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Ask your own written questions.")
    ] = None,
    seed: Seed = None,
) -> None:
    """Answer written questions, and mark yourself.

    An AI model wrote the questions that come with tutor, and their model answers.

    \b
    Examples:
      tutor recall
      tutor recall svm --count 3
      tutor recall --file week-3.yaml
    """
    from tutor.api.revising import recall

    recall(topic, file=file, count=count, seed=seed, warn=unsaved)
