"""A document as a file: the one way in to every format."""

import re
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from tutor.problem.refusal import Refusal
from tutor.working.trace import Document

if TYPE_CHECKING:
    from .typeset.typesetter import Typesetter

Format: TypeAlias = Literal["text", "json", "markdown", "latex", "html", "pdf"]
# The first extension of each format is the one that tutor gives its own files.
EXTENSIONS: dict[Format, tuple[str, ...]] = {
    "html": (".html", ".htm"),
    "pdf": (".pdf",),
    "latex": (".tex",),
    "markdown": (".md", ".markdown"),
    "text": (".txt",),
    "json": (".json",),
}


class Export(NamedTuple):
    """The text, the figure `files` that it refers to, and `notes` for whoever asked for it.

    A PDF has `binary` in place of text.
    """

    text: str
    kind: Format | Literal["yaml", "csv"]
    files: Mapping[Path, bytes] = {}
    notes: Sequence[str] = ()
    binary: bytes = b""

    @property
    def content(self) -> bytes:
        return self.binary or self.text.encode()


def check_format(format: Format) -> None:
    """Refuse one that cannot be written here."""
    if format not in EXTENSIONS:
        raise Refusal(f"unknown format `{format}`.", f"The formats are {', '.join(EXTENSIONS)}.")
    if format == "pdf" and not find_spec("typst"):
        fix = "Install tutor's `export` extra, or run `pip install typst` in its environment."
        raise Refusal("writing PDF needs typst, which is not installed.", fix)


def as_slides(document: Document, format: Format) -> Document:
    if format not in ("pdf", "html", "latex"):
        fix = "Save them in a file that ends in .pdf, .html or .tex, as with `-o slides.pdf`."
        raise Refusal(f"slides cannot be written as {format}.", fix)
    return document._replace(slides=True)


def render(
    document: Document,
    format: Format,
    path: Path | None = None,
    data: Callable[[], Any] | None = None,
) -> Export:
    """`path` is where it will be saved: Markdown and LaTeX keep their figures beside it.

    `data` gives what the JSON format holds, if that is not just the document.
    """
    check_format(format)
    if format == "text":
        from .terminal.output import as_text
        from .terminal.page import document_lines
        from .terminal.screen import Screen

        return Export(as_text(document_lines(document, Screen())), format)
    if format == "json":
        from .data import as_json, document_data

        return Export(as_json(data() if data else document_data(document)), format)
    if format == "pdf":
        from .typeset.pdf import as_pdf

        content, notes = as_pdf(document)
        return Export("", format, notes=notes, binary=content)
    typesetter = _typesetter(document, format, path)
    text = typesetter.whole()
    return Export(text, format, typesetter.pictures.files, typesetter.notes())


def _typesetter(document: Document, format: Format, path: Path | None) -> "Typesetter":
    from .disk import is_stream
    from .typeset.html import Html
    from .typeset.latex import Latex
    from .typeset.markdown import Markdown

    if format == "html":
        return Html(document)
    folder = figure_folder(path) if path and not is_stream(path) else None
    return Latex(document, folder) if format == "latex" else Markdown(document, folder)


def notebook_html(document: Document) -> str:
    from .typeset.html import Html

    return Html(document).fragment()


def figure_folder(path: Path) -> Path:
    """Its name has nothing in it that LaTeX or a Markdown link would trip on."""
    stem = re.sub(r"[^A-Za-z0-9_. -]", lambda found: f"{ord(found[0]):x}", path.stem)
    return path.with_name(f"{stem.replace(' ', '-')}-figures")


def format_of(path: Path) -> Format:
    for format, extensions in EXTENSIONS.items():
        if path.suffix.lower() in extensions:
            return format
    known = ", ".join(extensions[0] for extensions in EXTENSIONS.values())
    fix = f"End it with one of {known}, or give --format."
    raise Refusal(f"the name `{path}` does not say which format to write.", fix)
