"""`tutor new`"""

from pathlib import Path
from typing import Annotated

import typer

from tutor.render.export import Export

from .options import method_names
from .output import Destination, FileOption, ForceOption


def command(
    method: Annotated[
        str,
        typer.Argument(
            metavar="METHOD", help="Such as knn, kmeans or svm.", autocompletion=method_names
        ),
    ],
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Default: METHOD.yaml. With -, it is printed."),
    ] = None,
    output: FileOption = None,
    force: ForceOption = False,
) -> None:
    """Start a problem file of your own.

    \b
    Examples:
      tutor new knn
      tutor new kmeans homework.yaml
    """
    import shlex

    from tutor.api.solving import method_named, starter
    from tutor.render.disk import free_name

    name = method_named(method)
    to = Destination(Path(file) if file else output or free_name(name), force)
    to.send(Export(starter(name), "yaml"), announce=False)
    if to.file:
        print(f"Wrote {to.file}. Put your own numbers in it, then run:\n")
        print(f"  tutor solve {shlex.quote(str(to.file))}")
