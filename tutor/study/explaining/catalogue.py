"""The library's problems, arranged by family and method."""

from typing import NamedTuple

from tutor.methods.exercise import method_named
from tutor.methods.registry import METHODS, by_family
from tutor.papers.topics import methods_of, topic_of
from tutor.problem import library
from tutor.problem.nodes import spelled
from tutor.problem.source import open_source
from tutor.working.blocks import Lines
from tutor.working.prose import Text, phrase, say
from tutor.working.trace import Document, section


class Shelved(NamedTuple):
    name: str
    method: str
    title: str


def shelved(word: str = "") -> list[Shelved]:
    """In the order of the methods; with a `word`, only those of that method, topic or family."""
    sources = {name: open_source(library.path(name)) for name in library.names()}
    found = [
        Shelved(name, method_named(source.method.text), spelled(source.entries["title"]))
        for name, source in sources.items()
    ]
    found.sort(key=lambda problem: list(METHODS).index(problem.method))
    named = methods_of(word) if word else list(METHODS)
    is_topic = len(named) == 1
    return [p for p in found if p.method in named or (is_topic and topic_of(p.method) in named)]


def catalogue(word: str = "") -> Document:
    methods: dict[str, list[tuple[Text, Text]]] = {}
    for problem in shelved(word):
        methods.setdefault(problem.method, []).append((phrase(problem.name), phrase(problem.title)))
    steps = [
        section(title, *(b for m in own for b in (say("#", m, role="heading"), Lines(methods[m]))))
        for title, own in by_family(methods).items()
    ]
    words = "`tutor solve NAME` works one, and `tutor check NAME` marks your own working."
    return Document("", steps=steps, notes=[say(words)])
