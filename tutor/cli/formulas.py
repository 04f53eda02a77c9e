"""`tutor formulas`"""

from typing import Annotated

import typer

from .options import method_names
from .output import ForceOption, FormatOption, OutputOption, output


def command(
    topics: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TOPIC]...",
            help="Methods or families. With none, the whole course.",
            autocompletion=method_names,
        ),
    ] = None,
    format: FormatOption = None,
    file: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Print a formula sheet, with the meaning of each symbol.

    \b
    Examples:
      tutor formulas svm
      tutor formulas knn clustering
      tutor formulas -o formulas.html
    """
    from tutor.api.lessons import formulas

    output(format, file, force).write(formulas(*topics or ()))
