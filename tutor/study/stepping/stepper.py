"""The keys of `--step`. Pages are printed one after another, so they stay in the scrollback."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any

from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import blocks_lines, closing_lines, heading_lines, opening_lines
from tutor.render.terminal.screen import Line, Screen
from tutor.study.asking.prompt import QUIT, ask, means_answer, read_line
from tutor.working.blocks import Block, lines
from tutor.working.entries import Entry
from tutor.working.pages import Page, pages
from tutor.working.prose import Text, phrase, say
from tutor.working.trace import Document

from .footer import KEYS, Action, Footer, wait
from .screenfuls import passages, screenfuls

if TYPE_CHECKING:
    from tutor.study.asking.record import Record

FEWEST_LINES = 6
_GUESSING = (
    "A wrong guess gets a second try, and nothing here is marked. `show` repeats the step before "
    "and the question, `b` goes back, and `a` shows all the rest."
)


class Stepper:
    """`at` is the page on screen, and `unseen` holds its screenfuls that are still to come."""

    def __init__(self, document: Document, algorithm: Sequence[str], quizzing: bool) -> None:
        """When `quizzing`, the learner is invited to predict each decision."""
        self.document, self.algorithm = document, algorithm
        self.terminal = Terminal()
        self.pages = pages(document)
        if document.closing:
            verdict = phrase(document.verdict)
            self.pages.append(Page(verdict, verdict, "", 0, (), ()))
        self.at = 0
        self.unseen: deque[list[Line]] = deque()
        self.scrolled = False
        self.used = 0
        self.unasked = set(range(len(self.pages)) if quizzing else ())
        self.pending: deque[Action] = deque()
        self.record = _record(document, len(self.pages)) if quizzing else None

    @property
    def screen(self) -> Screen:
        return self.terminal.screen(self.document.notation)

    def run(self) -> None:
        with suppress(EOFError):
            self.at = self._start()
            self._turn_to(self.at)
            if self._go_through() and self.record:
                self.record.finish()

    def _start(self) -> int:
        if not self.record or not self.record.left_at.isdecimal():
            return 0
        from tutor.study.asking.record import goes_on

        at = int(self.record.left_at)
        return at if goes_on(f"this lesson at step {at + 1} of {len(self.pages)}") else 0

    def _go_through(self) -> bool:
        """Whether the end was reached."""
        while (action := self._action()) != "quit":
            if action == "all":
                self._show_rest()
                return True
            if action == "why":
                self._why()
            elif action == "back":
                self._turn_to(max(self.at - (not self.scrolled), 0))
            elif self.unseen:
                self._show_more()
            elif self.at + 1 < len(self.pages):
                self._turn_to(self.at + 1)
            else:
                return True
        return self.at + 1 == len(self.pages) and not self.unseen

    def _action(self) -> Action:
        if not self.pending:
            is_last = self.at + 1 == len(self.pages)
            onward = "more" if self.unseen else "finish" if is_last else "next"
            footer, screen = self._footer(self.at)._replace(onward=onward), self.screen
            self.pending += wait(self.terminal, footer.lines(screen, screen.height - self.used))
        return self.pending.popleft()

    def _footer(self, at: int) -> Footer:
        page = self.pages[at]
        position = filter(None, [page.place, f"step {at + 1} of {len(self.pages)}"])
        has_why = any(entry.why for entry in page.entries)
        return Footer(", ".join(position), self.algorithm, page.line, has_why=has_why)

    def _turn_to(self, at: int) -> None:
        verdicts = self._predictions(at)
        if verdicts is None:
            return
        self.at = at
        if self.record and at:
            self.record.note(str(at))
        self.unseen = deque(self._screenfuls(at, verdicts))
        self._show_more()
        self.scrolled = False

    def _show_more(self) -> None:
        screenful = self.unseen.popleft()
        self.terminal.write(screenful)
        self.scrolled, self.used = True, len(screenful)

    def _show_rest(self) -> None:
        later = map(self._screenfuls, range(self.at + 1, len(self.pages)))
        for screenful in chain(self.unseen, chain.from_iterable(later)):
            self.terminal.write(screenful)

    def _screenfuls(self, at: int, verdicts: Sequence[Block] = ()) -> list[list[Line]]:
        page, screen = self.pages[at], self.screen
        room = screen.height - len(self._footer(at).lines(screen))
        screen = screen._replace(height=max(room, FEWEST_LINES))
        heading = [] if at else list(opening_lines(self.document, screen))
        if page.blocks:
            heading += [*heading_lines(page.heading, screen), *blocks_lines(verdicts, screen)]
        runs = list(passages(page.blocks, screen))
        if at + 1 == len(self.pages):
            runs.append([*closing_lines(self.document, screen)])
        return screenfuls(heading, runs, screen.height)

    def _predictions(self, at: int) -> list[Text] | None:
        """What the marker makes of the learner's guesses; None if they typed a key instead."""
        page = self.pages[at]
        entries = page.questions if at in self.unasked else []
        verdicts: list[Text] = []
        if entries:
            self.pending.clear()
            self.terminal.write(heading_lines(say("Your turn · #", page.title), self.screen))
            self._say(*page.posed)
        for entry in entries:
            outcome = self._predict(entry, at)
            if isinstance(outcome, str):
                self.pending.append(outcome)
                self.scrolled = outcome == "back"
                return None
            verdicts += outcome
        self.unasked.discard(at)
        return verdicts

    def _predict(self, entry: Entry[Any], at: int) -> list[Text] | Action:
        from tutor.marking.answers.lookup import Misfit
        from tutor.marking.reports.guess import has_second_try, how_to_type, judge

        how = say(
            "Type #. Enter alone shows it, and `quit` stops.", how_to_type(entry), role="note"
        )
        question = lines(say("#", entry.predict, role="heading"), how)
        self._say(question)
        tries, wrong = 1 + has_second_try(entry), []
        while guess := self._ask("Your guess: ", read_line):
            try:
                right = judge(entry, guess)
            except Misfit as misfit:
                if guess.lower() in (*QUIT, "q", "a", "b"):
                    return KEYS.get(guess, "quit")
                if guess.lower() == "show":
                    before = self.pages[at - 1].blocks if at else ()
                    self._say(*before, *self.pages[at].posed, question)
                elif guess.lower() in ("help", "?", "<"):
                    self._say(how, say(_GUESSING, role="note"))
                else:
                    self._say(say("#", str(misfit), role="note"))
                continue
            if guess.lower() in QUIT and not means_answer(guess):
                return "quit"
            if right:
                return [say("Right: #", guess, role="right")]
            why = say("; `w` says why" if entry.why else "")
            wrong = [say("Not right: #. Here is the working#.", guess, why, role="wrong")]
            if not (tries := tries - 1):
                break
            self._say(say("Not right. Try once more, or press Enter to see it.", role="wrong"))
        return wrong

    def _why(self) -> None:
        from .why import Reasons

        reasons = Reasons([page.entries for page in self.pages[self.at :: -1]])
        self.pending.clear()
        if reasons.invitation:
            self._say(reasons.invitation)
        while (name := self._ask("Why: ") if reasons.invitation else "") in ("show", "help"):
            again = self.pages[self.at].blocks if name == "show" else ()
            self._say(*again, *filter(None, [reasons.invitation]))
        self._say(*reasons.about(name))
        self.used = self.screen.height

    def _say(self, *blocks: Block) -> None:
        self.terminal.say(*blocks, notation=self.document.notation)

    def _ask(self, prompt: str, read: Callable[[str], str] = ask) -> str:
        try:
            return read(f"  {prompt}")
        finally:
            self.terminal.write([[]])


def _record(document: Document, steps: int) -> "Record | None":
    """Only a whole lesson counts, and it has the lesson's own title."""
    from tutor.study.asking.record import Record
    from tutor.study.explaining.lesson import load, topics

    topic = next((topic for topic in topics() if load(topic).title == document.title), None)
    if topic is None:
        return None
    return Record("lesson", topic, f"lesson/{topic}", f"{document.title}, in {steps} steps")
