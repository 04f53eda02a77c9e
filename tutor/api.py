"""The Python interface. The commands are built on the same functions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from tutor.methods.exercise import Exercise, Worked, read
from tutor.problem.source import open_source
from tutor.render.spelling import plain
from tutor.working.trace import Document
from tutor.working.view import View

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions
    from rich.segment import Segment

Problem: TypeAlias = str | Path | Mapping[str, Any] | Exercise


class Shown:
    """Something that displays itself."""

    document: Document

    def __rich_console__(
        self, console: "Console", options: "ConsoleOptions"
    ) -> Iterator["Segment"]:
        from tutor.render.terminal.output import Terminal, segments
        from tutor.render.terminal.page import document_lines

        screen = Terminal(console).screen()
        screen = screen._replace(width=min(screen.width, options.max_width))
        return segments(document_lines(self.document, screen))

    def __str__(self) -> str:
        from tutor.render.terminal.output import as_text
        from tutor.render.terminal.page import document_lines
        from tutor.render.terminal.screen import Screen

        return as_text(document_lines(self.document, Screen()))


class Solution(Shown):
    """A solved problem. `answer`, `ties` and `steps` are as `--format json` gives them."""

    def __init__(self, worked: Worked) -> None:
        self.method: str = worked.method
        self.answer: dict[str, Any] = worked.answer
        self.ties: list[str] = [plain(tie, worked.document.notation) for tie in worked.ties]
        self.document = worked.document

    @property
    def steps(self) -> list[dict[str, Any]]:
        from tutor.render.data import steps_data

        return steps_data(self.document.steps, self.document.notation)

    def as_dict(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "answer": self.answer,
            "ties": self.ties,
            "steps": self.steps,
        }


def load(problem: Problem, settings: Sequence[str] = ()) -> Exercise:
    if isinstance(problem, Exercise):
        return problem
    return read(
        open_source(problem if isinstance(problem, str | Path) else dict(problem), settings)
    )


def solve(
    problem: Problem,
    *,
    settings: Sequence[str] = (),
    full: bool = False,
    exact: bool = False,
    decimals: int | None = None,
    carry: int | None = None,
    plots: bool | None = None,
    rows: int | None = None,
    watch: Callable[[float, float], None] | None = None,
) -> Solution:
    """Solve a problem: a path, a library name, or a dict of a problem file's keys.

    `watch` is called now and then with (done, total). The other options are those of
    `tutor solve`. Bad input raises `tutor.Refusal`.
    """
    view = View(full, plots, rows)
    exercise = load(problem, settings)
    return Solution(exercise.work(view, decimals=decimals, exact=exact, carry=carry, watch=watch))
