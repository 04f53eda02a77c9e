"""The course that is being followed. With none, everything is on it and nothing is decided."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from pathlib import Path
from typing import NamedTuple

from .nodes import Node, Scalar


class Course(NamedTuple):
    """`weights` has each of its methods, by name. `questions` holds quiz and written ones."""

    title: str = ""
    weights: Mapping[str, float] = {}
    conventions: Mapping[str, Sequence[tuple[Scalar, Node]]] = {}
    exam: date | None = None
    problems: Path | None = None
    lessons: Path | None = None
    questions: Path | None = None

    def keys_for(self, method: str) -> Sequence[tuple[Scalar, Node]]:
        """The conventions that bear on this method."""
        return self.conventions.get(method, ())


_CURRENT: ContextVar[Course | None] = ContextVar("course", default=None)


def current() -> Course:
    return _CURRENT.get() or Course()


@contextmanager
def following(course: Course) -> Iterator[None]:
    token = _CURRENT.set(course)
    try:
        yield
    finally:
        _CURRENT.reset(token)
