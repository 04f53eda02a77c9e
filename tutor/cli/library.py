"""`tutor list`"""

from typing import Annotated

import typer

from .options import method_names


def command(
    topic: Annotated[
        str, typer.Argument(help="Show only this method or family.", autocompletion=method_names)
    ] = "",
) -> None:
    """Show the library of problems, by family.

    \b
    Examples:
      tutor list
      tutor list svm
      tutor list regression
    """
    from tutor.api.solving import library

    from .output import output

    output(None, None).write(library(topic))
