"""The Python interface. The commands are built on the same functions."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from tutor.methods.exercise import Exercise, Worked, read
from tutor.problem.refusal import Refusal
from tutor.problem.source import Source, open_source
from tutor.render.export import Export, Format, format_of, render
from tutor.render.spelling import plain
from tutor.working.numbers import MOST_PLACES, Notation
from tutor.working.trace import Document
from tutor.working.view import View

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions
    from rich.segment import Segment

    from tutor.marking.engine.marks import Marking

Problem: TypeAlias = str | Path | Mapping[str, Any] | Source | Exercise


class Shown:
    """A document that displays itself in Rich and in Jupyter, and can be exported."""

    document: Document

    def __rich_console__(
        self, console: "Console", options: "ConsoleOptions"
    ) -> Iterator["Segment"]:
        from tutor.render.terminal.output import Terminal, segments
        from tutor.render.terminal.page import document_lines

        screen = Terminal(console).screen()
        screen = screen._replace(width=min(screen.width, options.max_width))
        return segments(document_lines(self.document, screen))

    def _repr_html_(self) -> str:
        from tutor.render.export import notebook_html

        return notebook_html(self.document)

    def __str__(self) -> str:
        return self.export("text")

    def as_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def export(self, format: Format) -> str:
        """As "text", "json", "markdown", "latex" or "html"."""
        return self._rendered(format).text

    def save(self, path: str | Path, format: Format | None = None, *, force: bool = False) -> None:
        """Write a file in the format of its extension, with any figures beside it.

        Without `force`, the only file that it replaces is tutor's own unchanged output.
        """
        from tutor.render.saving import save

        path = Path(path)
        save([(path, self._rendered(format or format_of(path), path))], force, option="force=True")

    def _rendered(self, format: Format, path: Path | None = None) -> Export:
        made = render(self.document, format, path, self.as_dict)
        for note in made.notes:
            warnings.warn(note, stacklevel=3)
        return made


class Solution(Shown):
    """A solved problem. `answer`, `ties`, `notes` and `steps` are as in `--format json`."""

    def __init__(self, worked: Worked) -> None:
        self.method: str = worked.method
        self._worked = worked
        self.ties: list[str] = [plain(tie, worked.document.notation) for tie in worked.ties]
        self.document = worked.document
        self.notes: list[str] = [plain(note, Notation()) for note in self.document.reading]

    @cached_property
    def answer(self) -> dict[str, Any]:
        return self._worked.answer

    @property
    def steps(self) -> list[dict[str, Any]]:
        from tutor.render.data import steps_data

        return steps_data(self.document.steps, self.document.notation)

    def as_dict(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "answer": self.answer,
            "ties": self.ties,
            "notes": self.notes,
            "steps": self.steps,
        }

    def __repr__(self) -> str:
        return f"<Solution {self.method}: {self.answer}>"


class Marks(Shown):
    """Marked answers. `score`, `out_of` and `marks` are as `--format json` gives them."""

    def __init__(self, marking: "Marking") -> None:
        from tutor.marking.reports.report import report

        self.marking = marking
        self.score: float = marking.score
        self.out_of: float = marking.out_of
        self._data = marking.as_dict()
        self.marks: list[dict[str, Any]] = self._data["marks"]
        self.document = report(marking)

    @property
    def wrong(self) -> list[dict[str, Any]]:
        return [mark for mark in self.marks if mark["verdict"] == "wrong"]

    def as_dict(self) -> dict[str, Any]:
        return dict(self._data)

    def __repr__(self) -> str:
        return f"<Marks {self.score:g} out of {self.out_of:g}, {len(self.wrong)} wrong>"


def load(problem: Problem, settings: Sequence[str] = ()) -> Exercise:
    if isinstance(problem, Exercise):
        return problem
    if isinstance(problem, Source):
        return read(problem.with_settings(settings))
    if not isinstance(problem, str | Path | Mapping):
        raise Refusal("a problem is a path, a library name or a dict of keys.")
    return read(open_source(problem, [settings] if isinstance(settings, str) else settings))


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
    for name, places in (("decimals", decimals), ("carry", carry)):
        if places is not None and places not in range(MOST_PLACES + 1):
            raise Refusal(f"`{name}` must be a whole number from 0 to {MOST_PLACES}.")
    view = View(full, plots, rows)
    exercise = load(problem, settings)
    return Solution(exercise.work(view, decimals=decimals, exact=exact, carry=carry, watch=watch))


def check(
    problem: Problem, answers: str | Path | Mapping[str, Any], *, settings: Sequence[str] = ()
) -> Marks:
    """Mark a student's working: the path of an answer file, or a dict of its keys."""
    from tutor.marking.answers.file import Answers
    from tutor.marking.engine.marker import Marker

    marker = Marker(load(problem, settings))
    if isinstance(answers, str | Path):
        return Marks(marker.mark(Answers.load(Path(answers))))
    return Marks(marker.mark(Answers.from_python(answers)))
