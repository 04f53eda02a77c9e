"""A formula sheet: the lessons' formulas, which are the solvers' own rules, without the prose."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tutor.methods.registry import METHODS
from tutor.papers.topics import course_methods, methods_of
from tutor.problem import course
from tutor.problem.refusal import Refusal
from tutor.render.spelling import plain
from tutor.working.blocks import Lines
from tutor.working.entries import Reason
from tutor.working.formula import math
from tutor.working.prose import Text, say, separated
from tutor.working.trace import Document, section

from . import glossary
from .lesson import Section, load, topics
from .teaching import formulas_of

LINE = 44


def sheet(words: Sequence[str] = ()) -> Document:
    """For these methods, lessons or families. With none, for the course."""
    with suppress(Refusal):
        # "naive bayes" is one topic, and "knn svm" two.
        methods_of(" ".join(words))
        words = [" ".join(words)]
    methods = [method for word in words for method in _methods(word)] or list(course_methods())
    wanted, steps = {METHODS[method].topic for method in methods}, []
    for lesson in (load(topic) for topic in topics() if topic in wanted):
        own = [part for part in lesson.sections if part.method in ("", *methods)]
        if rows := [row for part in own for row in _rows(part)]:
            steps.append(section(lesson.title, Lines(rows)))
    title = "" if words else course.current().title
    return Document(f"Formulas: {title}" if title else "Formulas", steps=steps, compact=True)


def _methods(word: str) -> list[str]:
    """A family or a lesson gives only those of its methods that are on the course, if any are."""
    try:
        found = methods_of(word)
    except Refusal as refusal:
        try:
            lesson, part, _ = glossary.find(word)
        except Refusal:
            raise refusal from None
        own = [method for method, listing in METHODS.items() if listing.topic == lesson.topic]
        found = [part.method] if part and part.method else [*own, *lesson.takes]
    return [method for method in found if method in course_methods()] or found


def _rows(part: Section) -> Iterator[tuple[Reason, Reason]]:
    for item in part.body:
        if isinstance(item, dict) and (found := formulas_of(item)):
            where = item.get("where", {})
            pairs = [say("#: #.", math(symbol), say(words)) for symbol, words in where.items()]
            meanings = [separated(" ", pairs)] if pairs else []
            for n, line in enumerate([*_packed(found), *meanings]):
                yield say("" if n else item.get("name", part.heading), role="heading"), line


def _packed(formulas: Sequence[Reason]) -> list[Reason]:
    """Short formulas share a line."""
    lines = [formulas[0]]
    for formula in formulas[1:]:
        last = lines[-1]
        if (
            isinstance(last, Text)
            or isinstance(formula, Text)
            or len(plain(last) + plain(formula)) > LINE
        ):
            lines.append(formula)
        else:
            lines[-1] = math("###", last, ";   ", formula)
    return lines
