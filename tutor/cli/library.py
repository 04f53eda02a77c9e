"""`tutor list`"""

from typing import Annotated

import typer

from .options import method_names


def command(
    topic: Annotated[
        str, typer.Argument(help="Show only this topic or method.", autocompletion=method_names)
    ] = "",
) -> None:
    """Show the library of problems, by topic.

    \b
    Examples:
      tutor list
      tutor list svm
    """
    from tutor.render.terminal.output import Terminal
    from tutor.study.explaining.catalogue import catalogue

    Terminal().show(catalogue(topic))
