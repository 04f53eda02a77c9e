"""The library's problems, arranged by topic."""

from typing import NamedTuple

from tutor.methods.exercise import method_named
from tutor.methods.registry import METHODS
from tutor.problem import library
from tutor.problem.nodes import spelled
from tutor.problem.source import open_source
from tutor.working.blocks import Lines
from tutor.working.prose import phrase, say
from tutor.working.trace import Document, section


class Shelved(NamedTuple):
    name: str
    method: str
    title: str


def shelved(topic: str = "") -> list[Shelved]:
    """In the order of the methods; with a `topic`, only its problems."""
    sources = {name: open_source(library.path(name)) for name in library.names()}
    found = [
        Shelved(name, method_named(source.method.text), spelled(source.entries["title"]))
        for name, source in sources.items()
    ]
    found.sort(key=lambda problem: list(METHODS).index(problem.method))
    return [p for p in found if not topic or topic in (p.method, METHODS[p.method].topic)]


def catalogue(word: str = "") -> Document:
    topics: dict[str, list[Shelved]] = {}
    for problem in shelved(method_named(word) if word else ""):
        topics.setdefault(METHODS[problem.method].topic, []).append(problem)
    steps = [
        section(topic, Lines([(phrase(p.name), phrase(p.title)) for p in problems]))
        for topic, problems in topics.items()
    ]
    words = "`tutor solve NAME` works one, and `tutor check NAME` marks your own working."
    return Document("", steps=steps, notes=[say(words)])
