"""`tutor course`"""

from typing import Annotated

import typer

from tutor.problem.refusal import Refusal


def command(
    course: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A course file, or a name from `tutor course`."),
    ] = None,
    topics: Annotated[
        list[str] | None,
        typer.Option("--topics", metavar="A,B", help="Keep to these methods or families, or all."),
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Follow no course.")] = False,
) -> None:
    """Choose the course that every command follows, or show it.

    \b
    Examples:
      tutor course
      tutor course svm-knn-clustering
      tutor course ml-2027.yaml
      tutor course --topics knn,svm:2,clustering
    """
    from tutor.api import courses

    from .output import output

    if forget and (course or topics):
        raise Refusal("`--forget` takes no course or topics.", "A new course replaces the old one.")
    if course or topics:
        page = courses.remember(course, ",".join(topics or ()))
    else:
        page = courses.forget() if forget else courses.shown()
    output(None, None).write(page)
