"""`tutor new`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tutor.problem.refusal import Refusal
from tutor.render.export import Export

from .options import method_names
from .output import Destination, FileOption, ForceOption


def command(
    method: Annotated[
        str | None,
        typer.Argument(
            metavar="[METHOD]",
            help="Such as knn, kmeans or svm. Without it, you paste a question.",
            autocompletion=method_names,
        ),
    ] = None,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Default: METHOD.yaml. With -, it is printed."),
    ] = None,
    output: FileOption = None,
    force: ForceOption = False,
) -> None:
    """Start a problem: paste a question, or get a file to fill in.

    \b
    Examples:
      tutor new
      tutor new -o homework.yaml
      tutor new kmeans homework.yaml
    """
    from tutor.api.solving import method_named, starter
    from tutor.render.disk import free_name

    if method is None:
        _from_paste(Destination(output, force))
        return
    name = method_named(method)
    to = Destination(Path(file) if file else output or free_name(name), force)
    to.send(Export(starter(method), "yaml"), announce=False)
    _tell(to, "Put your own numbers in it, then run")


def _from_paste(to: Destination) -> None:
    from contextlib import suppress

    from tutor.api.starting import confirm, from_paste
    from tutor.render.disk import free_name

    from . import solve
    from .loading import ask_reading

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        cause = "`tutor new` with no method asks you to paste a question, so it needs a terminal."
        raise Refusal(cause, "Run it in one, or name a method, as in `tutor new knn`.")
    if to.file and to.file.is_file() and not to.force:
        # Even if tutor wrote it, it may be a pasted problem, which no command can make again.
        fix = "Choose another name, or add `--force` to write over it."
        raise Refusal(f"`{to.file}` exists already.", fix)
    to.check()
    try:
        name, text = from_paste(ask_reading)
    except EOFError:
        print("Nothing was saved.")
        return
    to = to._replace(path=to.path or free_name(name))
    print()
    try:
        to.send(Export(text, "yaml"), announce=False)
    except Refusal:
        print(f"This is the problem, to copy into a file:\n\n{text}")
        raise
    _tell(to, "To see its working at any time, run")
    with suppress(EOFError):
        if to.file and confirm("\nSolve it now?"):
            solve.command(str(to.file))


def _tell(to: Destination, how: str) -> None:
    import shlex

    if to.file:
        print(f"Wrote {to.file}. {how}:\n")
        print(f"  tutor solve {shlex.quote(str(to.file))}")
