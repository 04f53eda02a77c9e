"""What the API returns: a document that can be shown and saved."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from tutor.render.export import Export, Format, as_slides, format_of, render
from tutor.working.trace import Document

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions
    from rich.segment import Segment


class Shown:
    """A document that displays itself in Rich and in Jupyter, and can be exported."""

    def __init__(self, document: Document, data: Callable[[], Any] | None = None) -> None:
        self.document, self.data = document, data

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

    def as_dict(self) -> Any:
        """What `--format json` prints."""
        import json

        return self.data() if self.data else json.loads(self.export("json"))

    def step(self, algorithm: Sequence[str] = (), quizzing: bool = False) -> None:
        """Go through it at a terminal, a step at a time. `quizzing` stops for guesses."""
        from tutor.study.stepping.stepper import Stepper

        Stepper(self.document, algorithm, quizzing).run()

    @overload
    def export(self, format: Literal["pdf"]) -> bytes: ...
    @overload
    def export(self, format: Literal["text", "json", "markdown", "latex", "html"]) -> str: ...
    def export(self, format: Format) -> str | bytes:
        """As "text", "json", "markdown", "latex" or "html", or the bytes of a "pdf"."""
        made = self._rendered(format)
        return made.binary or made.text

    def save(
        self,
        path: str | Path,
        format: Format | None = None,
        *,
        force: bool = False,
        slides: bool = False,
    ) -> None:
        """Write a file in the format of its extension, with any figures beside it.

        Without `force`, the only file that it replaces is tutor's own unchanged output.
        `slides` puts one step on each page, for projecting.
        """
        from tutor.render.saving import save

        path = Path(path)
        made = self._rendered(format or format_of(path), path, slides)
        save([(path, made)], force, option="force=True")

    def _rendered(self, format: Format, path: Path | None = None, slides: bool = False) -> Export:
        document = as_slides(self.document, format) if slides else self.document
        made = render(document, format, path, self.data)
        for note in made.notes:
            warnings.warn(note, stacklevel=3)
        return made
