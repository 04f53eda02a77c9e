"""A document as PDF, made by typst."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import typst

from tutor.working.trace import Document

from .characters import first_few
from .typst import Typst, with_figures

# The fonts that come with typst have Latin, Greek, Cyrillic and the signs of mathematics.
NEEDS_A_FONT = re.compile(
    "[^\x00-\u036f\u03a3-\u04ffΑ-Ρ\u2010-\u2040\u2074-\u208e\u2190-\u22ff✓✗⟨⟩]"
)
_BLANK_FIGURE = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300"/>'


def as_pdf(document: Document) -> tuple[bytes, list[str]]:
    """The file, and notes for whoever asked for it."""
    typesetter = Typst(document)
    source = typesetter.whole()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(_forget)
        if typesetter.figures and "matplotlib" not in sys.modules:
            # While matplotlib loads, typst sets a draft. It then has only the figures left to do.
            pool.submit(compiled, with_figures(source, [_BLANK_FIGURE] * len(typesetter.figures)))
        svgs = [typesetter.pictures.svg(figure) for figure in typesetter.figures]
    source = with_figures(source, svgs)
    return compiled(source), [*typesetter.notes(), *_font_notes(source)]


@cache
def _compiler(system_fonts: bool) -> typst.Compiler:
    """To search the computer for its fonts is slow, and most documents need none of them."""
    # Files are looked for under the root. This one is no folder, so none can be read.
    return typst.Compiler(root=Path(__file__), ignore_system_fonts=not system_fonts)


def _forget() -> None:
    """typst keeps its working for ten compilations: 200 MB for ten papers. These use up the ten."""
    for _ in range(10):
        _compiler(system_fonts=False).compile(b"", format="svg")


def compiled(source: str) -> bytes:
    compiler = _compiler(system_fonts=bool(NEEDS_A_FONT.search(source)))
    # Tags would more than double each file, and a class's papers are all held until written.
    made = compiler.compile(source.encode(), format="pdf", pdf_tags=False)
    assert isinstance(made, bytes)
    return made


def _font_notes(source: str) -> list[str]:
    """typst itself draws a box for a character with no font, and says nothing."""
    missing = [c for c in NEEDS_A_FONT.findall(source) if not _has_font(c)]
    if not missing:
        return []
    return [
        f"This computer has no font for {first_few(missing)}, so the PDF has a box or a gap for "
        "each. Install a font that has them, such as Noto, and write it again."
    ]


@cache
def _has_font(character: str) -> bool:
    """The archival kind of PDF may have no such boxes, so there typst does complain."""
    compiler = _compiler(system_fonts=True)
    try:
        compiler.compile(f'#"{character}"'.encode(), pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        return "could not be displayed" not in error.message
    return True
