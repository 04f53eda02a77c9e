"""The pieces of the lessons and the model answers, each of which can answer a question alone."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from textwrap import TextWrapper
from typing import Any, NamedTuple

from tutor.papers.written_bank import BANK, BY_AI, WrittenQuestion, own_questions, written_bank
from tutor.render.spelling import plain
from tutor.working.blocks import Column, Table
from tutor.working.prose import listed, say
from tutor.working.trace import Document, Step, section
from tutor.working.view import View

from . import teaching
from .glossary import Subject, Term
from .lesson import Lesson, load, topics

LISTS = ("strengths", "weaknesses", "uses", "mistakes")
COLUMN = 36


class Passage(NamedTuple):
    """`tutor explain` finds it by its `name`. `shown` makes it, with pictures or without.

    A term is shown `within` its section.
    """

    name: str
    kind: str
    topics: Sequence[str]
    title: str
    text: str
    shown: Callable[[bool], Document]
    within: str = ""


def passages() -> Iterator[Passage]:
    for topic in topics():
        yield from _of_lesson(load(topic))
    for asked in (*own_questions(), *written_bank()):
        if asked.points:
            about, text = (asked.topic, *asked.needs), " ".join(asked.points)
            yield Passage(asked.id, "written", about, asked.question, text, partial(_model, asked))


def _of_lesson(lesson: Lesson) -> Iterator[Passage]:
    topic = lesson.topic
    for part in lesson.sections:
        name, text = f"{topic}: {part.heading.lower()}", _words([part.body, part.mistakes])
        shown = partial(_taught, Subject(lesson, part))
        yield Passage(name, "section", [topic], part.heading, text, shown)
        for names, definition in part.terms.items():
            term = Term(names.split(", ")[0], definition)
            shown = partial(_taught, Subject(lesson, part, term))
            yield Passage(term.name, "term", [topic], names, definition, shown, name)
    for kind in (*LISTS, "algorithm"):
        text, shown = _words(getattr(lesson, kind, "")), partial(parts, Subject(lesson), [kind])
        yield Passage(f"{topic}: {kind}", kind, [topic], kind, text, shown)


def _words(item: Any) -> str:
    if isinstance(item, dict):
        meanings = item.get("where", {}).values()
        return _words([*(item.get(key, "") for key in ("as", "table", "name")), *meanings])
    return item if isinstance(item, str) else " ".join(map(_words, item)) + " "


def _taught(subject: Subject, plots: bool) -> Document:
    return teaching.teach(subject, None, View(plots=plots)).document


def parts(subject: Subject, kinds: Sequence[str], plots: bool = False) -> Document:
    """Some of a lesson's lists, or its algorithm."""
    lesson, part, _ = subject
    steps: list[Step] = []
    title = lesson.title
    for kind in kinds:
        if kind == "algorithm":
            exercise = teaching.example(subject)
            title = exercise.method.title
            steps.append(section("The algorithm", teaching.numbered(exercise.algorithm)))
        else:
            items = getattr(part, kind, ()) or getattr(lesson, kind) or ["None are listed."]
            heading = "Usual mistakes" if kind == "mistakes" else kind.capitalize()
            steps.append(section(heading, *teaching.bullets(items)))
    return Document(title, steps=steps, notes=[teaching.part_of(lesson)])


def _model(asked: WrittenQuestion, plots: bool) -> Document:
    points = teaching.bullets(re.sub(r"\s*\[[\d.]+\]$", "", point) for point in asked.points)
    notes = [say(BY_AI)] if asked.id.startswith(BANK) else []
    if problem := asked.example or asked.algorithm:
        notes.append(say("For a worked example: `tutor solve #`.", problem))
    return Document("A model answer", [say(asked.question, role="heading"), *points], notes=notes)


def side_by_side(subjects: Sequence[Subject]) -> Document:
    """Whole lessons by their summaries, strengths and weaknesses; terms by their definitions."""
    names = [term.name if term else lesson.title for lesson, _, term in subjects]
    sides = {"In short": [[s.term.definition if s.term else s.lesson.summary] for s in subjects]}
    for kind in () if any(subject.term for subject in subjects) else LISTS[:2]:
        sides[kind.capitalize()] = [getattr(subject.lesson, kind) for subject in subjects]
    steps = [section(heading, _columns(names, texts)) for heading, texts in sides.items()]
    more = [say("`tutor explain #`", subject.name) for subject in subjects]
    return Document(plain(listed(names)), steps=steps, notes=[say("More: #.", listed(more))])


def _columns(names: Sequence[str], sides: Sequence[Sequence[str]]) -> Table:
    """A terminal's table never breaks a cell, so each line is a row."""
    wrap = TextWrapper(COLUMN, initial_indent="• ", subsequent_indent="  ").wrap
    lines = [[line for text in side for line in wrap(plain(say(text)))] for side in sides]
    return Table([Column(name) for name in names], list(zip_longest(*lines, fillvalue="")), lead=0)
