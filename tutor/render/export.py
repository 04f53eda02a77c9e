"""A document as a file: the one way in to every format."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from tutor.problem.files import TABLE_SUFFIXES, WORKBOOK_SUFFIXES, opened
from tutor.problem.refusal import Refusal
from tutor.working.trace import Document

Format: TypeAlias = Literal["text", "json", "markdown", "latex", "html"]
# The first extension of each format is the one that tutor gives its own files.
EXTENSIONS: dict[Format, tuple[str, ...]] = {
    "html": (".html", ".htm"),
    "latex": (".tex",),
    "markdown": (".md", ".markdown"),
    "text": (".txt",),
    "json": (".json",),
}
_DATA_EXTENSIONS = {".yaml", ".yml", ".sqlite", *TABLE_SUFFIXES, *WORKBOOK_SUFFIXES} - {".txt"}
_ELSEWHERE = "Choose another name for the output."


class Export(NamedTuple):
    """The text, the figure `files` that it refers to, and `notes` for whoever asked for it."""

    text: str
    files: Mapping[Path, bytes] = {}
    notes: Sequence[str] = ()

    def contents(self, path: Path) -> dict[Path, bytes]:
        """Every file, if the text is to go at `path`."""
        return {**self.files, path: self.text.encode()}

    def save(self, path: Path) -> None:
        write_files(self.contents(path))


def write_files(contents: Mapping[Path, bytes]) -> None:
    for file in contents:
        protect_inputs(file, opened)
    for file, content in contents.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        except OSError as error:
            cause = f"cannot write {error.filename or file}: {error.strerror}."
            raise Refusal(cause, "Choose another place for it.") from None


def render(
    document: Document,
    format: Format,
    path: Path | None = None,
    data: Callable[[], Any] | None = None,
) -> Export:
    """`path` is where it will be saved: Markdown and LaTeX keep their figures beside it.

    `data` gives what the JSON format holds, if that is not just the document.
    """
    if format not in EXTENSIONS:
        raise Refusal(f"unknown format `{format}`.", f"The formats are {', '.join(EXTENSIONS)}.")
    if format == "json":
        from .data import as_json, document_data

        return Export(as_json(data() if data else document_data(document)))
    if format != "text":
        return _typeset(document, format, path)
    from .terminal.output import as_text
    from .terminal.page import document_lines
    from .terminal.screen import Screen

    return Export(as_text(document_lines(document, Screen())))


def _typeset(document: Document, format: Format, path: Path | None) -> Export:
    from .typeset.gallery import Gallery
    from .typeset.html import Html
    from .typeset.latex import Latex
    from .typeset.markdown import Markdown

    gallery = Gallery(document.notation, format == "html", path and figure_folder(path))
    kind = Html if format == "html" else Latex if format == "latex" else Markdown
    typesetter = kind(document, gallery)
    return Export(typesetter.whole(), gallery.files, [*gallery.notes, *typesetter.notes])


def notebook_html(document: Document) -> str:
    from .typeset.gallery import Gallery
    from .typeset.html import Html

    return Html(document, Gallery(document.notation, inside=True)).fragment()


def figure_folder(path: Path) -> Path:
    """Its name has nothing in it that LaTeX or a Markdown link would trip on."""
    stem = re.sub(r"[^A-Za-z0-9_. -]", lambda found: f"{ord(found[0]):x}", path.stem)
    return path.with_name(f"{stem.replace(' ', '-')}-figures")


def format_of(path: Path) -> Format:
    for format, extensions in EXTENSIONS.items():
        if path.suffix.lower() in extensions:
            return format
    if path.suffix.lower() == ".pdf":
        fix = "Write a .tex file and run pdflatex on it, or print a .html file from a browser."
        raise Refusal(f"`{path}`: tutor does not write PDF itself.", fix)
    known = ", ".join(extensions[0] for extensions in EXTENSIONS.values())
    fix = f"End it with one of {known}, or give --format."
    raise Refusal(f"the name `{path}` does not say which format to write.", fix)


def protect(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse to write over one of the inputs, or over any problem, answer or data file."""
    protect_inputs(path, inputs)
    # Path.is_file raises on a name that is too long.
    if path.suffix.lower() in _DATA_EXTENSIONS and os.path.isfile(path):  # noqa: PTH113
        raise Refusal(
            f"`{path}` looks like a problem, its data or your progress, and would be lost.",
            _ELSEWHERE,
        )


def protect_inputs(path: Path, inputs: Iterable[str | Path]) -> None:
    for name in inputs:
        with suppress(OSError, ValueError):
            read = os.fstat(0) if name == "-" else Path(name).stat()
            if path.is_file() and os.path.samestat(path.stat(), read):
                cause = f"`{path}` is being read, and writing there would destroy it."
                raise Refusal(cause, _ELSEWHERE)
