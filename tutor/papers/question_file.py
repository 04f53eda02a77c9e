"""A lecturer's file of questions, which may hold both quiz questions and written ones."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol, TypeVar

from tutor.methods.registry import method_named
from tutor.problem.keys import Key, raw, text
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence
from tutor.problem.refusal import Refusal

from .records import entries, has, load_prose, record
from .topics import topic_of

TOPIC = Key("topic", text(), "What the questions are about.")
QUESTIONS = Key("questions", raw(), "It lists the questions.")
ID = Key("id", text(), "A name that stays the same when the question is reworded.")


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Q = TypeVar("Q", bound=_HasId)


def read_question_file(
    file: Path, read: Callable[[Node, Path, str], Q], wanted: Callable[[Node], bool]
) -> list[Q]:
    """`read` is given each `wanted` entry, with the file and its topic."""
    root = load_prose(file)
    if isinstance(root, Sequence):
        root = Mapping([(Scalar(QUESTIONS.name, root.place), root)], root.place)
    given = record(root, (TOPIC, QUESTIONS), file)
    topic = given.get(TOPIC, file.stem).strip()
    found: dict[str, Q] = {}
    for node in filter(wanted, entries(given, QUESTIONS)):
        question = read(node, file, topic)
        if found.setdefault(question.id, question) is not question:
            raise Refusal("this question or its `id` comes twice.", "Keep one.", node.place)
    return list(found.values())


def is_quiz(entry: Node) -> bool:
    return has(entry, "answer") or has(entry, "wrong")


def lesson_topic(word: str) -> str:
    """The topic of the method that the word names, or else the word itself."""
    with suppress(Refusal):
        return topic_of(method_named(word))
    return word
