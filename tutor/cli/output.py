"""`--format`, `-o` and `--force`, for every command that has output to keep."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from tutor.problem.refusal import Refusal
from tutor.render.export import Export, Format, check_format, figure_folder, format_of, render

from .complaint import advise

if TYPE_CHECKING:
    from tutor.api.shown import Shown

FormatOption = Annotated[
    Format | None,
    typer.Option("--format", help="How to write it. Default: text, or as the -o file's extension."),
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="A .pdf, .html, .tex, .md, .txt or .json."),
]
FileOption = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file.")
]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Write over a file that you wrote or changed.")
]
_NOT_YAML = (".html", ".tex", ".md", ".pdf", ".docx", ".json", ".csv", ".xlsx")


class Destination(NamedTuple):
    """Where output goes: with no path, to standard output. `inputs` are as `save` takes them."""

    path: Path | None
    force: bool
    inputs: Sequence[Path] = ()

    @property
    def file(self) -> Path | None:
        return None if str(self.path) == "-" else self.path

    def check(self) -> None:
        """Refuse now what `send` would refuse later."""
        from tutor.render.saving import check_replaceable

        if self.file:
            check_replaceable(self.file, self.force, self.inputs)

    def send(self, made: Export, announce: bool = True) -> None:
        if self.file:
            from tutor.render.saving import save

            if made.kind == "yaml" and self.file.suffix.lower() in _NOT_YAML:
                fix = f"Call it `{self.file.with_suffix('.yaml')}`."
                raise Refusal(f"this command writes YAML, and not {self.file.suffix}.", fix)
            save([(self.file, made)], self.force, self.inputs)
            if announce:
                beside = f", with its figures in {figure_folder(self.file)}" * bool(made.files)
                print(f"Wrote {self.file}{beside}.", file=sys.stderr)
        else:
            # It may be read back, so it is UTF-8 whatever the terminal takes.
            sys.stdout.buffer.write(made.content)
        for note in made.notes:
            advise(note)


class Output(NamedTuple):
    """How a document is to be written, and where."""

    format: Format
    to: Destination

    @property
    def on_screen(self) -> bool:
        return self.format == "text" and self.to.file is None

    def plots(self, asked: bool | None = None) -> bool | None:
        """Whether to draw plots: a handout has them unless they were turned down."""
        return True if asked is None and self.format not in ("text", "json") else asked

    def write(self, shown: "Shown") -> None:
        if self.on_screen:
            from tutor.render.terminal.output import Terminal

            Terminal().show(shown.document)
        else:
            from .waiting import progress_bar

            with progress_bar("Writing"):
                made = render(shown.document, self.format, self.to.file, shown.data)
            self.to.send(made)


def output(
    format: Format | None, path: Path | None, force: bool = False, inputs: Sequence[Path] = ()
) -> Output:
    """What the options ask for."""
    to = Destination(path, force, inputs)
    format = format or (format_of(to.file) if to.file else "text")
    check_format(format)
    if format == "pdf" and not to.file:
        from tutor.render.disk import refuse_terminal

        refuse_terminal(sys.stdout)
    return Output(format, to)
