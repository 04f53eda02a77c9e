"""A problem being worked at the terminal, with each answer saved as it is given."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from tutor.marking.answers.file import Answers
from tutor.papers.problems import Problem
from tutor.papers.topics import topic_of
from tutor.problem.nodes import Mapping, Node, Scalar, from_python
from tutor.questions.marking import Marked, QuestionMarker, Written
from tutor.questions.question import Question
from tutor.study.history.store import Attempt, Slipped, Store, new_id, now


class Work:
    def __init__(self, store: Store, attempt: Attempt, question: Question) -> None:
        self.store, self.attempt, self.question = store, attempt, question
        self.answers = Answers()
        self._saved: dict[tuple[str, ...], Any] = {}

    @classmethod
    def begin(cls, store: Store, kind: str, problem: Problem, **fields: Any) -> "Work":
        method = problem.question.method
        about = kind, topic_of(method), method
        if problem.item:
            about = "written", problem.topic, problem.item
        attempt = Attempt(new_id(), *about, problem.text, now(), **fields)
        return cls(store, attempt, problem.question)

    @classmethod
    def resume(cls, store: Store, attempt: Attempt) -> "Work":
        work = cls(store, attempt, Problem.from_text(attempt.question, "saved problem").question)
        work.catch_up()
        return work

    @cached_property
    def marker(self) -> QuestionMarker:
        return QuestionMarker(self.question, few=True)

    @property
    def subject(self) -> str:
        is_written = self.attempt.kind == "written"
        return f"Written, on {self.attempt.topic}" if is_written else self.question.subject

    @property
    def given(self) -> int:
        """How many answers there are so far."""
        return sum(1 for _ in _leaves(self.answers.root))

    @property
    def begun(self) -> bool:
        return self.given > 0

    @property
    def unsaved(self) -> dict[tuple[str, ...], Any]:
        leaves = _leaves(self.answers.root)
        return {path: value for path, value in leaves if self._saved.get(path) != value}

    def catch_up(self) -> None:
        """Take in what was saved earlier, or from another terminal."""
        for path, value in self.store.written(self.attempt).items():
            if self._saved.get(path) != value:
                self.answers.put(path, from_python(value))
                self._saved[path] = value

    def save(self, marking: Marked | None = None) -> None:
        """Only what is new is written, so two terminals on one problem keep each other's work."""
        new, slips = self.unsaved, self._slips(marking) if marking else ()
        if self.store.save(self.attempt, written=new, slips=slips):
            self._saved |= new

    def mark(self) -> Marked:
        return self.marker.mark(self.answers)

    def finish(self) -> Marked:
        """A problem that was never begun, or words never marked, say nothing of what is known."""
        self.catch_up()
        marking = self.mark()
        out_of = self.attempt.out_of or marking.out_of
        score = round(out_of * marking.score / marking.out_of, 2) if marking.out_of else 0.0
        unread = all(isinstance(part, Written) and part.to_read for part in marking.parts)
        self.attempt = self.attempt._replace(
            finished=now(), score=score if self.begun and not unread else None, out_of=out_of
        )
        self.save(marking=marking)
        return marking

    def _slips(self, marking: Marked) -> Iterator[Slipped]:
        for mark in marking.wrong:
            if mark.mistake:
                yield Slipped(self.attempt.id, mark.mistake.name, mark.mistake.sentence)


def _leaves(node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            yield from _leaves(value, (*path, key.text))
    else:
        yield path, _plain(node)


def _plain(node: Node) -> Any:
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Mapping):
        return {key.text: _plain(value) for key, value in node.pairs}
    return [_plain(item) for item in node.items]
