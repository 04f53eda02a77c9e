"""The table of commands. Only the one that is run is imported."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from tutor import __version__
from tutor.problem.refusal import Refusal

from .complaint import complain

# Each command is the function `command` of the module with this name.
COMMANDS = {
    "solve": "solve",
    "list": "library",
    "explain": "explain",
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
    "new": "new",
    "schema": "schema",
}
WELCOME = """\
tutor works machine-learning exam problems by hand, and marks your own working.

Try these first:

  tutor solve kmeans-a1-c2       see a problem worked in full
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
        app.command(name)(import_module(f"tutor.cli.{COMMANDS[name]}").command)
    return app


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
