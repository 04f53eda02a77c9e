"""Concept questions, one at a time, each with its reason afterwards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from string import ascii_lowercase

from tutor.papers.topics import course_topics
from tutor.problem import course
from tutor.problem.scalars import fold
from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import heading_lines
from tutor.study.asking.prompt import QUIT, Quit, means_answer, read_line
from tutor.study.history.schedule import by_need
from tutor.study.history.store import Attempt, Store, new_id, now
from tutor.working.prose import Text, listed, phrase, say
from tutor.working.trace import Document

from ..bank import OWN, Question

_PASS = ("?", "s", "skip")


def chosen(questions: Sequence[Question], store: Store, chance: Random) -> list[Question]:
    """All of them, those that the student most needs first."""
    weights, sizes = course_topics(), Counter(question.topic for question in questions)

    def wait(question: Question) -> float:
        """A course's topic comes up in proportion to its weight, however many questions it has."""
        rate = weights.get(question.topic, 1) / sizes[question.topic]
        return chance.expovariate(rate if course.current().weights else 1)

    by_id = {question.id: question for question in sorted(questions, key=wait)}
    return [by_id[item] for item in by_need(list(by_id), store)]


class Quiz:
    def __init__(self, store: Store, terminal: Terminal, chance: Random) -> None:
        self.store, self.terminal, self.chance = store, terminal, chance
        self.asked: list[Question] = []
        self.missed: list[Question] = []

    def run(self, questions: Sequence[Question]) -> None:
        keys = "Type a letter. `?` shows the answer, and `quit` stops."
        self.terminal.say(say(keys, role="note"))
        with suppress(EOFError, KeyboardInterrupt):
            for number, question in enumerate(questions, 1):
                self._put(question, f"Question {number} of {len(questions)}")
        if self.asked:
            self.terminal.show(Document("", closing=list(self._summary()), verdict="Score"))

    def _put(self, question: Question, title: str) -> None:
        texts = [question.answer, *question.wrong]
        options = dict(zip(ascii_lowercase, self.chance.sample(texts, len(texts))))
        self.terminal.write(heading_lines(phrase(title), self.terminal.screen()))
        self.terminal.say(phrase(question.question))
        self.terminal.say(*(say("#) #", *option, indent=1) for option in options.items()))
        started = now()
        choice = self._choice(options)
        self._record(question, choice, started)
        self.terminal.write([[]])
        self.terminal.say(*_verdict(question, options, choice))

    def _choice(self, options: dict[str, str]) -> str:
        """The text of the chosen option, or nothing for a pass."""
        while True:
            typed = fold(read_line(f"  Your answer (a-{max(options)}): "))
            named = [letter for letter, text in options.items() if fold(text) == typed]
            if typed in (*QUIT, "q") and not (named and means_answer(typed)):
                self.terminal.write([[]])
                raise Quit
            if typed in _PASS and not named:
                return ""
            meant = _meant(typed, named, list(options))
            if len(meant) == 1:
                return options[meant[0]]
            self.terminal.say(_how_to_choose(typed, meant, options))

    def _record(self, question: Question, choice: str, started: str) -> None:
        right = choice == question.answer
        about = question.topic, question.id, question.question
        attempt = Attempt(new_id(), "quiz", *about, started, now(), float(right), 1.0)
        self.store.save(attempt, written={("choice",): choice})
        self.asked.append(question)
        if not right:
            self.missed.append(question)

    def _summary(self) -> Iterator[Text]:
        yield phrase(f"{len(self.asked) - len(self.missed)} out of {len(self.asked)}.")
        topics = dict.fromkeys(q.topic for q in self.missed if not q.id.startswith(OWN))
        yield from (say("Revise with `tutor explain #`.", topic) for topic in list(topics)[:3])
        if self.missed and self.store.saving:
            yield say("What you missed comes first next time.")


def _meant(typed: str, named: list[str], letters: list[str]) -> list[str]:
    """The letters that it could stand for. `named` are the options that have these very words."""
    if typed in (f"{letter})" for letter in letters):
        return [typed[0]]
    meant = {*named, typed.strip("().")}
    # A position chooses nothing, as 1 may mean `k = 1`. But it puts an option's own 1 in doubt.
    if named:
        meant |= {letter for n, letter in enumerate(letters, 1) if typed == str(n)}
    return [letter for letter in letters if letter in meant]


def _how_to_choose(typed: str, meant: list[str], options: dict[str, str]) -> Text:
    if not meant:
        return say("Type #.", listed(list(options), "or"), role="note")
    each = "; or ".join(f"{letter}) for {options[letter]}" for letter in meant)
    return say("`#` could mean more than one option. Type #.", typed, each, role="note")


def _verdict(question: Question, options: dict[str, str], choice: str) -> Iterator[Text]:
    letter = next(letter for letter, text in options.items() if text == question.answer)
    if choice == question.answer:
        yield say("Right.", role="right")
    else:
        words = "Not that one. The answer is #) #" if choice else "The answer is #) #"
        yield say(words, letter, question.answer, role="wrong")
    if question.reason:
        yield say("#", question.reason, indent=1)
