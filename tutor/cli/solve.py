"""`tutor solve`"""

from typing import Annotated, Literal

import typer

from .options import ProblemName, Settings


def command(
    problem: ProblemName,
    brief: Annotated[bool, typer.Option("--brief", help="Show only the answer.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Show every substitution.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="Use fractions and surds.")] = False,
    decimals: Annotated[
        int | None, typer.Option(min=0, max=12, metavar="N", help="Decimals to show. Default: 2.")
    ] = None,
    carry: Annotated[
        int | None, typer.Option(min=0, max=12, metavar="N", help="Round to N decimals as you go.")
    ] = None,
    settings: Settings = None,
    plot: Annotated[
        bool | None, typer.Option("--plot/--no-plot", help="Draw pictures. Default: for SVM.")
    ] = None,
    rows: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Show N rows of a long table.")
    ] = None,
    format: Annotated[Literal["text", "json"], typer.Option(help="How to write it.")] = "text",
) -> None:
    """Solve a problem, and show the working.

    \b
    Examples:
      tutor solve knn-height-weight
      tutor solve knn-height-weight --set k=5 --exact
      tutor solve data.csv --set method=kmeans --set k=3
    """
    from tutor import api

    from .waiting import progress_bar

    with progress_bar() as watch:
        solution = api.solve(
            problem,
            settings=settings or (),
            full=full,
            exact=exact,
            decimals=decimals,
            carry=carry,
            plots=plot,
            rows=rows,
            watch=watch,
        )
    if format == "json":
        import json

        print(json.dumps(solution.as_dict(), allow_nan=False))
        return
    from tutor.render.terminal.output import Terminal

    Terminal().show(solution.document.brief() if brief else solution.document)
