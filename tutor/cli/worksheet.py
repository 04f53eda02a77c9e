"""`tutor worksheet`"""

import sys
from typing import Annotated

import typer

from .options import ProblemName, Settings
from .waiting import progress_bar


def command(
    problem: ProblemName,
    filled: Annotated[bool, typer.Option("--filled", help="Put in the model answers.")] = False,
    settings: Settings = None,
) -> None:
    """Print an answer file to fill in, for `tutor check` to mark.

    \b
    Examples:
      tutor worksheet kmeans-a1-c2 > answers.yaml
      tutor worksheet kmeans-a1-c2 --filled
    """
    from tutor import api
    from tutor.marking.worksheet import worksheet

    with progress_bar():
        text = worksheet(api.load(problem, settings or ()), filled)
    # It is a file to be read back, so it is UTF-8 whatever the terminal takes.
    sys.stdout.buffer.write(text.encode())
