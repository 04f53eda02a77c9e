"""Asking for slides, which only a format with pages can give."""

from tutor.problem.refusal import Refusal
from tutor.working.trace import Document


def as_slides(document: Document, format: str) -> Document:
    if format not in ("pdf", "html", "latex"):
        fix = "Save them in a file that ends in .pdf, .html or .tex, as with `-o slides.pdf`."
        raise Refusal(f"slides cannot be written as {format}.", fix)
    return document._replace(slides=True)
