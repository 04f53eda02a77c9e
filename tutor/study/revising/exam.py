"""Sitting a paper: moving between its questions against the clock, and handing it in."""

from collections.abc import Sequence
from contextlib import suppress

from tutor.papers.paper import Plan
from tutor.papers.written_bank import BANK
from tutor.questions.solution import solved
from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import heading_lines
from tutor.study.asking.dialogue import Dialogue
from tutor.study.asking.prompt import choose, confirm
from tutor.study.asking.working import Manner
from tutor.study.history.store import Exam, Store, new_id, now
from tutor.working.blocks import Column, Table
from tutor.working.formula import given
from tutor.working.prose import counted, listed, phrase, say
from tutor.working.trace import Document

from .attempt import Work
from .clock import Clock, TimeUp
from .recall import BY_AI
from .results import results

_RUBRIC = (
    "Nothing is marked until you hand in. A step that follows from an earlier slip still earns "
    "its marks. The clock stops while the exam is closed."
)
_LEAVING = (
    "`list` leaves this question for another, `top` returns to its start, and `quit` saves the "
    "exam for later."
)
_MENU = "A number opens that question, `end` hands in, and `quit` saves it for later."


class _Left(Exception):
    """The student has left a question for the list of them."""


class _Closed(Exception):
    """Another terminal has handed the exam in, or given it up."""


class _Again(Exception):
    """The student wants to go through a question from its first entry."""


def _cover(title: str, minutes: int, marks: Sequence[float]) -> Document:
    time, count = counted(minutes, "minute"), counted(len(marks), "question")
    return Document(title, [say("#, #, # marks. #", time, count, f"{sum(marks):g}", _RUBRIC)])


class Sitting:
    def __init__(self, store: Store, terminal: Terminal, exam: Exam, works: Sequence[Work]) -> None:
        self.store, self.terminal, self.exam, self.works = store, terminal, exam, works
        self.clock = Clock(exam.minutes, exam.seconds_used)

    @classmethod
    def begin(cls, store: Store, terminal: Terminal, plan: Plan, choices: str) -> "Sitting":
        """Ctrl-C and `quit` at the cover page pass to the caller, and no exam is set."""
        terminal.show(_cover(plan.title, plan.minutes, [slot.marks for slot in plan.slots]))
        choose("  Enter starts the clock, and `quit` leaves > ")
        terminal.write([[]])
        paper = plan.paper()
        exam = Exam(new_id(), paper.title, choices, paper.minutes, 0.0, now())
        works = [
            Work.begin(
                store, "exam", problem, out_of=problem.question.marks, exam=exam.id, number=n
            )
            for n, problem in enumerate(paper.problems, 1)
        ]
        return cls(store, terminal, exam, works)

    @classmethod
    def resume(cls, store: Store, terminal: Terminal, exam: Exam) -> "Sitting":
        works = [Work.resume(store, a) for a in store.attempts() if a.exam == exam.id]
        return cls(store, terminal, exam, works)

    def sit(self) -> None:
        """Until the paper is handed in, or put aside. Ctrl-C passes to the caller."""
        self._save()
        try:
            with self.clock.running():
                self._questions()
        except TimeUp:
            self.terminal.write([[], []])
            self.terminal.say(say("Time is up.", role="heading"))
        except _Closed:
            pass
        except EOFError:
            return self._put_aside()
        except KeyboardInterrupt:
            self._put_aside()
            raise
        if self.store.is_closed(self.exam):
            words = "This exam was closed in another terminal, so nothing more counts here."
            return self.terminal.say(say(f"{words} `tutor exam --review` shows your last results."))
        self.hand_in()
        return self.review()

    def _check_open(self) -> None:
        self.clock.check()
        if self.store.is_closed(self.exam):
            raise _Closed

    def _save(self) -> None:
        self.exam = self.exam._replace(seconds_used=self.clock.used)
        self.store.save(*(work.attempt for work in self.works), exam=self.exam)
        for work in self.works:
            if work.unsaved:
                work.save()

    def _put_aside(self) -> None:
        self._save()
        words = "The exam is saved, with #. `tutor exam` resumes it."
        saved = say(words, self.clock.reading())
        self.terminal.write([[]])
        self.terminal.say(saved if self.store.saving else say("The exam could not be saved."))

    def _questions(self) -> None:
        at = max((n for n, work in enumerate(self.works, 1) if work.begun), default=1)
        while number := self._choose(at):
            with suppress(_Left):
                self._answer(number)
            self._save()
            at = number + 1

    def _choose(self, suggested: int) -> int:
        """The number of the question to open, or 0 to hand in."""
        numbers = [str(n) for n in range(1, len(self.works) + 1)]
        usual = str(suggested) * (suggested <= len(self.works))
        title = phrase(f"Questions · {self.clock.reading()}")
        self.terminal.write(heading_lines(title, self.terminal.screen()))
        self.terminal.say(self._contents(), say(_MENU, role="note"))
        while True:
            typed = choose(f"  Question{f' [{usual}]' * bool(usual)} > ") or usual
            self._check_open()
            if typed in numbers or (typed == "end" and self._is_sure()):
                self.terminal.write([[]])
                return 0 if typed == "end" else int(typed)
            self.terminal.say(say(_MENU, role="note"))

    def _contents(self) -> Table:
        columns = [Column(head) for head in ("", "Question", "Marks", "Answers given")]
        rows = [
            [n, work.subject, given(work.attempt.out_of), work.given]
            for n, work in enumerate(self.works, 1)
        ]
        return Table(columns, rows)

    def _is_sure(self) -> bool:
        for work in self.works:
            work.catch_up()
        untouched = sum(not work.begun for work in self.works)
        words = f"  {counted(untouched, 'question has', 'questions have')} no answer."
        return not untouched or confirm(f"{words} Hand in?")

    def _answer(self, number: int) -> None:
        work = self.works[number - 1]
        work.catch_up()
        dialogue = self._dialogue(work)
        title = f"Question {number} of {len(self.works)} · {work.attempt.out_of:g} marks"
        dialogue.set_problem(say(_LEAVING), title)
        # What was left half done goes on; what was gone through is opened at the top.
        revisit = dialogue.is_gone_through
        while True:
            with suppress(_Again):
                dialogue.run(revisit)
                return
            revisit = True

    def _dialogue(self, work: Work) -> Dialogue:
        commands = {"top": _Again, "list": _Left, "end": _Left}
        manner = Manner(
            hints=False,
            verdicts=False,
            status=self.clock.reading,
            commands=commands,
            on_line=self._check_open,
        )
        return Dialogue(work.marker, work.answers, self.terminal, manner, lambda _: self._save())

    def hand_in(self) -> None:
        """The exam is closed last, so that a kill on the way leaves it open to be resumed."""
        with suppress(EOFError):
            if any(work.begun and work.attempt.item.startswith(BANK) for work in self.works):
                self.terminal.say(say(f"Now mark your written answers. {BY_AI}", role="note"))
            for work in self.works:
                self._dialogue(work).tick_points()
        for work in self.works:
            work.finish()
        self.exam = self.exam._replace(finished=now())
        self._save()

    def review(self) -> None:
        """The results, and then any worked solutions that are asked for."""
        self.terminal.show(results(self.exam, self.works))
        solutions = {str(n): [work] for n, work in enumerate(self.works, 1)}
        solutions["all"] = list(self.works)
        with suppress(EOFError):
            while True:
                self.terminal.write([[]])
                typed = choose("Worked solution: a question's number, `all` or `quit` > ")
                if not typed:
                    break
                if typed not in solutions:
                    self.terminal.say(say("Type #.", listed(list(solutions), "or"), role="note"))
                for work in solutions.get(typed, ()):
                    self.terminal.write([[]])
                    self.terminal.show(solved(work.question).document)
