"""`tutor worksheet`"""

from typing import Annotated

import typer

from .options import ProblemName, Settings
from .output import Destination, FileOption, ForceOption
from .waiting import progress_bar


def command(
    problem: ProblemName,
    filled: Annotated[bool, typer.Option("--filled", help="Put in the model answers.")] = False,
    settings: Settings = None,
    file: FileOption = None,
    force: ForceOption = False,
) -> None:
    """Make an answer file to fill in, for `tutor check` to mark.

    \b
    Examples:
      tutor worksheet kmeans-a1-c2 -o answers.yaml
      tutor worksheet kmeans-a1-c2 --filled
    """
    from tutor.api.marking import worksheet
    from tutor.render.export import Export

    from .loading import load

    question = load(problem, settings)
    with progress_bar():
        text = worksheet(question, filled=filled)
    Destination(file, force).send(Export(text, "yaml"))
