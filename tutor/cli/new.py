"""`tutor new`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tutor.methods import registry
from tutor.problem.refusal import Refusal

from .options import method_names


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
    output: Annotated[str | None, typer.Option("--output", "-o", hidden=True)] = None,
) -> None:
    """Start a problem file of your own. No file is ever written over.

    \b
    Examples:
      tutor new knn
      tutor new kmeans homework.yaml
    """
    import shlex

    from tutor.methods.exercise import method_named

    name, file = method_named(method), file or output
    starter = registry.method(name).starter.encode()
    if file == "-":
        sys.stdout.buffer.write(starter)
        return
    path = _free_name(name) if file is None else Path(file)
    _create(path, starter)
    print(f"Wrote {path}. Put your own numbers in it, then run:\n")
    print(f"  tutor solve {shlex.quote(str(path))}")


def _free_name(name: str) -> Path:
    """knn.yaml, or else knn-2.yaml, and so on."""
    from itertools import count

    paths = (Path(f"{name}-{n}.yaml" if n > 1 else f"{name}.yaml") for n in count(1))
    return next(path for path in paths if not path.exists() and not path.is_symlink())


def _create(path: Path, content: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        cause = f"`{path}` already exists, and is left as it is."
        raise Refusal(cause, "Give another name.") from None
    except OSError as error:
        cause = f"cannot write `{path}`: {(error.strerror or '').lower()}."
        raise Refusal(cause, "Choose another place.") from None
