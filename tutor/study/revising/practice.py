"""Fresh problems one after another, marked as they are worked."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from tutor.papers.generation import Level, fresh_seed, generate
from tutor.papers.topics import topic_of
from tutor.questions.reports import report
from tutor.questions.solution import solved
from tutor.render.terminal.output import Terminal
from tutor.study.asking.dialogue import Dialogue, Ended
from tutor.study.asking.prompt import Quit, choose
from tutor.study.asking.working import Manner
from tutor.study.history.schedule import PASSABLE, next_method, standings
from tutor.study.history.store import Attempt, Store
from tutor.working.prose import Text, say

from .attempt import Work

_LEAVING = "`end` marks what you have done, and `quit` saves it for later."


class Practice:
    """Problems on any of `methods`. With a `seed` they do not depend on the student's history."""

    def __init__(
        self,
        store: Store,
        terminal: Terminal,
        methods: Sequence[str],
        level: Level | None = None,
        seed: int | None = None,
        alias: str = "",
    ) -> None:
        self.store, self.terminal, self.methods = store, terminal, methods
        self.level, self.seed, self.alias = level, seed, alias

    def run(self, new: bool = False) -> None:
        """The end of the input marks a problem as it stands. Ctrl-C passes to the caller."""
        if new:
            for attempt in self._unfinished():
                self.store.give_up(attempt)
        with suppress(EOFError):
            while self._wants_another(self.one()):
                pass

    def one(self) -> Work:
        """A single problem. `quit` and Ctrl-C pass to the caller."""
        work = self._next()
        self._work(work)
        return work

    def _unfinished(self) -> list[Attempt]:
        waiting = (a for a in self.store.attempts() if a.kind == "practice" and not a.finished)
        return [attempt for attempt in waiting if attempt.item in self.methods]

    def _next(self) -> Work:
        unfinished = self._unfinished()
        if unfinished and self.seed is None:
            return self._resumed(unfinished[-1])
        seed, level = fresh_seed() if self.seed is None else self.seed, self.level or "exam"
        method, why = (self.alias, "") if self.alias else self._method()
        self.seed = None if self.seed is None else self.seed + 1
        problem = generate(method, seed, level)
        if same := [attempt for attempt in unfinished if attempt.question == problem.text]:
            return self._resumed(same[-1])
        words = "#This is `tutor generate # --seed ##`."
        self._note(say(words, why, method, seed, f" --level {level}" * (level != "exam")))
        return Work.begin(self.store, "practice", problem)

    def _method(self) -> tuple[str, str]:
        """The method to practise, and why."""
        if self.seed is not None or len(self.methods) == 1:
            return self.methods[(self.seed or 0) % len(self.methods)], ""
        now = datetime.now(UTC)
        mine = (attempt for attempt in self.store.attempts() if attempt.item in self.methods)
        known = standings(mine, now, self.store.exam_date())
        method, why = next_method(self.methods, known, now)
        return method, f"{why} "

    def _resumed(self, attempt: Attempt) -> Work:
        self._note(say("Resuming your unfinished problem. `tutor practice --new` sets another."))
        return Work.resume(self.store, attempt)

    def _note(self, text: Text) -> None:
        self.terminal.say(text._replace(role="note"))

    def _work(self, work: Work) -> None:
        def save(_: object = None) -> None:
            work.attempt = work.attempt._replace(hints=hinted + dialogue.hinted)
            work.save()

        hinted, manner = work.attempt.hints, Manner(commands={"end": Ended})
        dialogue = Dialogue(work.marker, work.answers, self.terminal, manner, save)
        try:
            dialogue.set_problem(say(_LEAVING))
            with suppress(Ended):
                dialogue.run()
        except (KeyboardInterrupt, Quit):
            if work.begun:
                save()
                # Its slips count even if it is never finished.
                work.save(work.mark())
                if self.store.saving:
                    self._note(say("Your answers are saved. `tutor practice` goes on from here."))
            raise
        except EOFError:
            if work.begun:
                save()
                self._score(work)
            raise
        work.attempt = work.attempt._replace(hints=hinted + dialogue.hinted)
        self._score(work)

    def _score(self, work: Work) -> None:
        """Each answer has had its verdict, so the report's box is enough."""
        box = report(work.finish()).brief()
        advice = say("Revise with `tutor explain #`.", topic_of(work.question.method))
        weak = work.attempt.share < PASSABLE
        self.terminal.show(box._replace(closing=[*box.closing, *[advice] * weak]))

    def _wants_another(self, work: Work) -> bool:
        while True:
            self.terminal.write([[]])
            typed = choose("Enter sets another, `s` shows the solution, `quit` stops > ")
            self.terminal.write([[]])
            if typed in ("s", "solution"):
                self.terminal.show(solved(work.question).document)
            elif typed in ("n", "no"):
                return False
            elif typed in ("", "y", "yes"):
                return True
