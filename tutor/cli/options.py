"""Arguments and options that several commands take."""

from typing import Annotated

import typer


def library_names(incomplete: str) -> list[str]:
    from tutor.problem.library import names

    return [name for name in names() if name.startswith(incomplete)]


def method_names(incomplete: str) -> list[str]:
    from tutor.api.solving import methods

    return [name for name in methods() if name.startswith(incomplete)]


ProblemName = Annotated[
    str,
    typer.Argument(
        metavar="PROBLEM",
        help="A YAML, CSV or xlsx file, a name from `tutor list`, or - for standard input.",
        autocompletion=library_names,
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a key of the problem. Repeatable."),
]
