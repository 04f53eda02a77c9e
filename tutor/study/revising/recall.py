"""Written questions, one at a time: recall the answer, see its points, and tick those you had."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from tutor.papers.written_bank import BANK, WrittenQuestion, drawn, read_written, written_on
from tutor.problem.refusal import Refusal
from tutor.questions.marking import Written
from tutor.questions.question import in_marks
from tutor.questions.statement import question_in_words
from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import heading_lines
from tutor.study.asking.writing import ask_for_points, ask_to_recall
from tutor.study.history.schedule import PASSABLE, by_need
from tutor.study.history.store import Attempt, Store
from tutor.working.prose import Text, phrase, say
from tutor.working.trace import Document

from .attempt import Work

USUAL_COUNT = 5
_HOW = "Answer on paper, aloud or here. Then mark yourself against the model answer. `quit` stops."
BY_AI = "An AI model wrote tutor's written questions and model answers. Trust your notes first."


def questions_for(
    topic: str | None, file: Path | None, store: Store, seed: int | None, count: int | None
) -> list[WrittenQuestion]:
    """Those that the student most needs; but a seed gives everyone the same."""
    found = read_written(file) if file else written_on(topic)
    if not found:
        where = f"in `{file}`" if file else f"on `{topic}`" if topic else "on this course"
        raise Refusal(f"there are no written questions {where}.", "Try `tutor quiz`.")
    by_id = {question.id: question for question in drawn(found, Random(seed))}
    order = by_need(list(by_id), store) if seed is None else list(by_id)
    return [by_id[item] for item in order[: count or (None if file else USUAL_COUNT)]]


class Recall:
    def __init__(self, store: Store, terminal: Terminal) -> None:
        self.store, self.terminal = store, terminal
        self.asked: list[Attempt] = []

    def run(self, questions: Sequence[WrittenQuestion]) -> None:
        """If the student stops early, there are fewer `asked` than there were questions."""
        self.terminal.say(say(_HOW, role="note"))
        if any(question.id.startswith(BANK) for question in questions):
            self.terminal.say(say(BY_AI, role="note"))
        try:
            for number, question in enumerate(questions, 1):
                self._put(question, f"Question {number} of {len(questions)}")
        except (EOFError, KeyboardInterrupt):
            self.terminal.write([[]])
        if self.asked:
            self.terminal.show(Document("", closing=list(self._summary()), verdict="Score"))

    def _put(self, written: WrittenQuestion, title: str) -> None:
        work = Work.begin(self.store, "written", written.problem())
        question, (part,) = work.question, work.question.parts
        title += f" · {written.topic} · {in_marks(work.marker.out_of)}"
        self.terminal.write(heading_lines(phrase(title), self.terminal.screen()))
        self.terminal.say(*question_in_words(question))
        ask_to_recall(work.answers, lambda _: work.save())
        ask_for_points(Written(part, "", None), question.text, work.answers, self.terminal)
        marking = work.finish()
        self.asked.append(work.attempt)
        self.terminal.say(phrase(f"You had {marking.score:g} of {in_marks(marking.out_of)}."))

    def _summary(self) -> Iterator[Text]:
        score, out_of = (sum(getattr(a, k) for a in self.asked) for k in ("score", "out_of"))
        yield phrase(f"{score:g} out of {out_of:g}, by your own marking.")
        weak = [attempt for attempt in self.asked if attempt.share < PASSABLE]
        topics = dict.fromkeys(a.topic for a in weak if a.item.startswith(BANK))
        yield from (say("Revise with `tutor explain #`.", topic) for topic in list(topics)[:3])
        if weak and self.store.saving:
            yield say("What went badly comes first next time.")
