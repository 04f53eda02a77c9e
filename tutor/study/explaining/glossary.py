"""From the word that a student types to the lesson, or the part of one, that explains it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tutor.methods.registry import METHODS
from tutor.problem.refusal import Refusal, listed, quoted

from .lesson import Lesson, Section, load, topics

# Words that a name is just as clear without: "Euclidean distance", "the k-means algorithm".
_FILLER = re.compile(
    r"\b(the|an?(?= )|what is|algorithm|method|clustering|classifier|distance|measures?|learning"
    r"|score|index)\b|\(.*\)"
)
# How alike two spellings must be, from 0 to 1.
SAME_WORD, WORTH_SUGGESTING = 0.8, 0.7


class Term(NamedTuple):
    name: str
    definition: str

    @property
    def slug(self) -> str:
        """As it would stand in the name of a library problem."""
        return "-".join(re.findall(r"\w\w+", _FILLER.sub("", self.name.casefold())))


class Subject(NamedTuple):
    """A whole lesson, or one section of it, or a term that the section defines."""

    lesson: Lesson
    section: Section | None = None
    term: Term | None = None

    @property
    def name(self) -> str:
        """Its term, or else its lesson's topic."""
        return self.term.name if self.term else self.lesson.topic


def of_method(method: str) -> Subject:
    lesson = load(METHODS[method].topic)
    return Subject(lesson, lesson.section_on(method))


def terms(lesson: Lesson) -> list[str]:
    """The first name of each."""
    return [names.split(", ")[0] for section in lesson.sections for names in section.terms]


def subjects() -> Iterator[tuple[str, Subject]]:
    """Everything that can be explained, under each of its names. Earlier ones win."""
    lessons = [load(topic) for topic in topics()]
    yield from ((lesson.topic, Subject(lesson)) for lesson in lessons)
    for method, listing in METHODS.items():
        yield from ((name, of_method(method)) for name in (method, *listing.aliases))
    yield from ((lesson.title, Subject(lesson)) for lesson in lessons)
    for lesson in lessons:
        for section in lesson.sections:
            for names, definition in section.terms.items():
                for name in names.split(", "):
                    yield name, Subject(lesson, section, Term(name, definition))


def find(word: str, exactly: bool = False) -> Subject:
    """By any of its names, however it is spaced, or by the start or a near spelling of one."""
    # Most words name a method, and then only that lesson need be read.
    for method, listing in METHODS.items():
        if _spelling(word) in map(_spelling, (method, *listing.aliases)):
            return of_method(method)
    named: dict[str, Subject] = {}
    for name, subject in subjects():
        named.setdefault(name, subject)
    for same in (_spelling, _without_filler):
        for name, subject in named.items():
            if same(word) and same(name) == same(word):
                return subject
    return _nearest(word, {} if exactly or " vs " in word else named)


def _spelling(name: str) -> str:
    """Without case, spaces, punctuation or a plural's s."""
    return re.sub(r"[^\w+]|_", "", name[:100].casefold()).removesuffix("s")


def _without_filler(name: str) -> str:
    return _spelling(_FILLER.sub("", re.sub("[-_]", " ", name[:100].casefold())))


def _meaning(subject: Subject) -> str:
    """The same for all the names of one thing."""
    lesson, section, term = subject
    return term.definition if term else section.method if section else lesson.topic


def _nearest(word: str, named: dict[str, Subject]) -> Subject:
    from difflib import get_close_matches

    names = {same(name): name for same in (_without_filler, _spelling) for name in reversed(named)}
    names.pop("", None)
    for typed in filter(None, (_spelling(word), _without_filler(word))):
        # A typo seldom changes the first letter, and "supervised" is no typo for
        # "unsupervised". A name with more after it is a question, or another word.
        alike = [name for name in names if name[0] == typed[0] and len(typed) < len(name) + 2]
        if near := get_close_matches(typed, alike, n=1, cutoff=SAME_WORD):
            return named[names[near[0]]]
    begun = [named[names[name]] for name in names if name.startswith(_spelling(word))]
    if len(word) > 2 and len({_meaning(subject) for subject in begun}) == 1:
        return begun[0]
    bare = _without_filler(word)
    holding = [name for name in names if bare in name and len(bare) > 2]
    close = holding or get_close_matches(_spelling(word), list(names), cutoff=WORTH_SUGGESTING)
    guesses = list(dict.fromkeys(f"`{names[name]}`" for name in close))[:3]
    fix = f"Did you mean {listed(guesses, 'or')}? " if guesses else ""
    raise Refusal(
        f"no lesson explains {quoted(word)}.",
        f"{fix}`tutor explain` lists the topics, and `tutor explain terms` the terms.",
    )
