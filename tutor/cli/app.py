"""The table of commands. Only the one that is run is imported."""

import inspect
import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from tutor import __version__
from tutor.problem.refusal import Refusal

from .complaint import complain

# Each command is the function `command` of the module with this name.
COMMANDS = {
    "solve": "solve",
    "list": "library",
    "course": "course",
    "explain": "explain",
    "formulas": "formulas",
    "check": "check",
    "worksheet": "worksheet",
    "today": "today",
    "practice": "practice",
    "quiz": "quiz",
    "recall": "recall",
    "exam": "exam",
    "progress": "progress",
    "generate": "generate",
    "paper": "paper",
    "mark": "mark",
    "new": "new",
    "schema": "schema",
}
WELCOME = """\
tutor works machine-learning exam problems by hand, and marks your own working.

Try these first:

  tutor solve kmeans-a1-c2       see a problem worked in full
  tutor course                   keep to the topics of your own course
  tutor today                    get a plan up to your exam, and start on it
  tutor list                     see the other problems in the library
  tutor explain kmeans --step    learn a method, one step at a time
  tutor check kmeans-a1-c2       work a problem yourself, and have it marked
  tutor practice                 get a fresh problem
  tutor new knn                  start a problem file of your own

`tutor --help` lists every command."""


def _version(asked: bool) -> None:
    if asked:
        print(f"tutor {__version__}")
        raise typer.Exit


def welcome(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Work machine-learning exam problems by hand, and have your own working marked.

    \b
    Examples:
      tutor solve kmeans-a1-c2
      tutor solve homework.yaml --set k=5 --exact
      tutor explain svm --step
      tutor check homework.yaml my-answers.yaml
    """
    if context.invoked_subcommand is None:
        print(WELCOME)


def build(first_word: str = "") -> typer.Typer:
    # Plain help keeps examples as they are typed, and is quick.
    app = typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        add_completion=first_word not in COMMANDS,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(invoke_without_command=True)(welcome)
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        command = import_module(f"tutor.cli.{COMMANDS[name]}").command
        app.command(name)(command if name == "course" else _following(command))
    return app


def _following(command: Callable[..., None]) -> Callable[..., None]:
    """The command, with `--course` added to its options."""

    @wraps(command)
    def run(course: str | None = None, **options: Any) -> None:
        from tutor.api.courses import follow

        follow(course)
        command(**options)

    help = "Follow this course, or none. Default: as `tutor course` shows."
    kind = Annotated[str | None, typer.Option("--course", metavar="FILE", help=help)]
    option = inspect.Parameter(
        "course", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind
    )
    own = inspect.signature(command, eval_str=True).parameters.values()
    vars(run)["__signature__"] = inspect.Signature([*own, option])
    return run


def run() -> None:
    _prepare_streams()
    try:
        try:
            build(*sys.argv[1:2])(prog_name="tutor")
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        complain(refusal)
        sys.exit(2)
    except OSError as error:
        print(f"Cannot use {error.filename or 'the output'}: {error.strerror}.", file=sys.stderr)
        # What could not be written would fail again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
