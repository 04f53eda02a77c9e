"""`--format` and `-o`, for every command that shows a document."""

import sys
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from tutor.problem.refusal import WIDTH
from tutor.render.export import Format, figure_folder, format_of, protect, render
from tutor.working.trace import Document

FormatOption = Annotated[
    Format | None,
    typer.Option("--format", help="How to write it. Default: text, or as the -o file's extension."),
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write a .html, .tex, .md, .txt or .json."),
]


class Output(NamedTuple):
    """How a document is to be written, and where. With no path it goes to standard output."""

    format: Format
    path: Path | None

    @property
    def on_screen(self) -> bool:
        return self.format == "text" and self.path is None

    def plots(self, asked: bool | None = None) -> bool | None:
        """Whether to draw plots: a handout has them unless they were turned down."""
        return True if asked is None and self.format not in ("text", "json") else asked

    def write(self, document: Document, data: Callable[[], Any] | None = None) -> None:
        """`data` gives what the JSON format holds, if that is not just the document."""
        if self.on_screen:
            from tutor.render.terminal.output import Terminal

            Terminal().show(document)
        else:
            self._export(document, data)

    def _export(self, document: Document, data: Callable[[], Any] | None) -> None:
        made = render(document, self.format, self.path, data)
        if self.path is None:
            sys.stdout.buffer.write(made.text.encode())
        else:
            made.save(self.path)
            beside = f", with its figures in {figure_folder(self.path)}" * bool(made.files)
            print(f"Wrote {self.path}{beside}.", file=sys.stderr)
        for note in made.notes:
            print(textwrap.fill(note, WIDTH), file=sys.stderr)


def output(format: Format | None, path: Path | None, inputs: Iterable[str | Path] = ()) -> Output:
    """What the two options ask for. None of the command's `inputs` may be written over."""
    if path is None or str(path) == "-":
        return Output(format or "text", None)
    protect(path, inputs)
    return Output(format or format_of(path), path)
