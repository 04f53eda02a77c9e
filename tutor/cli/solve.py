"""`tutor solve`"""

from typing import Annotated

import typer

from tutor.working.numbers import MOST_PLACES

from .options import ProblemName, Settings
from .output import ForceOption, FormatOption, OutputOption, output
from .steps import FullOption, RowsOption, SlidesOption, StepOption, present


def command(
    problem: ProblemName,
    brief: Annotated[bool, typer.Option("--brief", help="Show only the answer.")] = False,
    full: FullOption = False,
    step: StepOption = False,
    exact: Annotated[bool, typer.Option("--exact", help="Use fractions and roots.")] = False,
    decimals: Annotated[
        int | None,
        typer.Option(min=0, max=MOST_PLACES, metavar="N", help="Decimals to show. Usually 2."),
    ] = None,
    carry: Annotated[
        int | None,
        typer.Option(min=0, max=MOST_PLACES, metavar="N", help="Round to N decimals as you go."),
    ] = None,
    settings: Settings = None,
    plot: Annotated[
        bool | None, typer.Option("--plot/--no-plot", help="Draw pictures. Default: by method.")
    ] = None,
    rows: RowsOption = None,
    slides: SlidesOption = False,
    format: FormatOption = None,
    file: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Solve a problem, and show the working.

    \b
    Examples:
      tutor solve knn-height-weight
      tutor solve knn-height-weight --set k=5 --exact
      tutor solve kmeans-a1-c2 --step
      tutor solve data.csv --set method=kmeans --set k=3
      tutor solve kmeans-a1-c2 -o handout.html
      tutor solve kmeans-a1-c2 --slides -o slides.pdf
    """
    from tutor import api

    from .loading import load
    from .waiting import progress_bar

    out = output(format, file, force)
    question = load(problem, settings)
    with progress_bar() as watch:
        solution = api.solve(
            question,
            brief=brief,
            full=full,
            exact=exact,
            decimals=decimals,
            carry=carry,
            plots=True if step and plot is None else out.plots(plot),
            rows=rows,
            watch=watch,
        )
    present(out, solution, question.algorithm, step=step and not brief, slides=slides)
