"""`tutor course`"""

from typing import Annotated

import typer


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

    output(None, None).write(courses.course(course, topics=topics or (), forget=forget))
