"""`tutor list`"""

from typing import Annotated

import typer


def command(
    topic: Annotated[str, typer.Argument(help="Show only this topic or method.")] = "",
) -> None:
    """Show the library of problems, by topic.

    \b
    Examples:
      tutor list
      tutor list svm
    """
    from tutor.render.terminal.output import Terminal
    from tutor.study.explaining.shelf import catalogue

    Terminal().show(catalogue(topic))
