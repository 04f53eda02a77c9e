"""The library's problems, arranged by family and method."""

from typing import NamedTuple

from tutor.methods.exercise import method_named
from tutor.methods.registry import METHODS, by_family
from tutor.papers.topics import course_methods, methods_of, topic_of
from tutor.problem import library
from tutor.problem.nodes import spelled
from tutor.problem.source import open_source
from tutor.working.blocks import Lines
from tutor.working.prose import Text, phrase, say
from tutor.working.trace import Document, section


class ListedProblem(NamedTuple):
    name: str
    method: str
    title: str


def library_problems(word: str = "") -> list[ListedProblem]:
    """In the order of the methods; with a `word`, only those of that method, topic or family."""
    shipped = library.files_in(library.folder())
    sources = {file.stem: open_source(file) for file in sorted(shipped, key=lambda f: f.stem)}
    found = [
        ListedProblem(name, method_named(source.method.text), spelled(source.entries["title"]))
        for name, source in sources.items()
    ]
    found.sort(key=lambda problem: list(METHODS).index(problem.method))
    return [problem for problem in found if _is_on(problem, word)]


def _is_on(problem: ListedProblem, word: str) -> bool:
    named = methods_of(word) if word else list(course_methods())
    is_topic = bool(word) and len(named) == 1
    return problem.method in named or (is_topic and topic_of(problem.method) in named)


def own_problems() -> list[ListedProblem]:
    """The course's own, each read in full so that a mistake in one is refused."""
    from tutor.questions.reading import read_question

    questions = {name: read_question(open_source(file)) for name, file in library.own().items()}
    return [
        ListedProblem(n, q.exercise.name if q.exercise else "", q.title)
        for n, q in questions.items()
    ]


def catalogue(word: str = "") -> Document:
    methods: dict[str, list[tuple[Text, Text]]] = {}
    for problem in library_problems(word):
        methods.setdefault(problem.method, []).append((phrase(problem.name), phrase(problem.title)))
    steps = [
        section(title, *(b for m in own for b in (say("#", m, role="heading"), Lines(methods[m]))))
        for title, own in by_family(methods).items()
    ]
    if own := [problem for problem in own_problems() if not word or _is_on(problem, word)]:
        rows = Lines([(phrase(problem.name), phrase(problem.title)) for problem in own])
        steps.insert(0, section("Your course's own", rows))
    words = "`tutor solve NAME` works one, and `tutor check NAME` marks your own working."
    rest = say("These are the course's topics. `tutor list --course none` shows all.")
    narrowed = not word and len(course_methods()) < len(METHODS)
    return Document("", steps=steps, notes=[say(words), *[rest] * narrowed])
