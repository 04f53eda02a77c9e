"""Going through today's part of the plan, one task at a time."""

from collections.abc import Callable, Sized
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

from tutor.papers.topics import course_methods
from tutor.problem import course
from tutor.questions.solution import solved
from tutor.render.terminal.output import Terminal
from tutor.study.asking.prompt import Quit, choose
from tutor.study.history.overview import agenda, describe, finished, standing
from tutor.study.history.plan import Plan, Task
from tutor.study.history.progress import Progress
from tutor.study.history.store import Store
from tutor.working.prose import say
from tutor.working.trace import Document

from .attempt import Work
from .practice import Practice
from .quiz import Quiz
from .recall import Recall


def _stop_if_short(asked: Sized, task: Task) -> None:
    """One `quit` is enough."""
    if len(asked) < len(task.items):
        raise Quit


class Today:
    """`teach` gives a topic's lesson. `examine` sets a mock of so many minutes, or resumes one."""

    def __init__(
        self,
        store: Store,
        terminal: Terminal,
        teach: Callable[[str], None],
        examine: Callable[[int | None], None],
    ) -> None:
        self.store, self.terminal, self.teach, self.examine = store, terminal, teach, examine
        self.worked: Work | None = None

    def _plan(self) -> Plan:
        return Plan(Progress(self.store, datetime.now(UTC)))

    def run(self) -> None:
        """The plan is made afresh after each task. Ctrl-C passes to the caller."""
        plan = self._plan()
        self.terminal.show(agenda(plan))
        if not plan.tasks:
            return
        offered: set[str] = set()
        with suppress(EOFError):
            while left := [task for task in plan.tasks if not offered.issuperset(task.items)]:
                offered.update(left[0].items)
                if self._wants(left[0], sum(task.minutes for task in left)):
                    self._do(left[0], plan.progress)
                    plan = self._plan()
        plan = self._plan()
        rest = [say("`tutor today` goes on with #.", describe(task)) for task in plan.tasks[:1]]
        closing = [standing(plan.progress), *(rest or finished(plan))]
        self.terminal.write([[]])
        self.terminal.show(Document("", closing=closing, verdict="Today"))

    def _wants(self, task: Task, minutes: int) -> bool:
        self.terminal.write([[]])
        words = "Next is #. About # minutes are left today."
        self.terminal.say(say(words, describe(task), str(minutes), role="heading"))
        while True:
            solution = " `s` shows the last solution," * bool(self.worked)
            typed = choose(f"  Enter starts, `skip` leaves it,{solution} `quit` stops > ")
            if typed in ("s", "solution") and self.worked:
                self.terminal.show(solved(self.worked.question).document)
                return self._wants(task, minutes)
            if typed in ("skip", "n", "no"):
                return False
            if typed in ("", "y", "yes"):
                self.terminal.write([[]])
                return True

    def _do(self, task: Task, progress: Progress) -> None:
        self.worked = None
        if task.kind == "lesson":
            self.teach(task.topic)
        elif task.kind == "problem":
            self.worked = Practice(self.store, self.terminal, task.items).one()
        elif task.kind == "quiz":
            quiz = Quiz(self.store, self.terminal, Random())
            quiz.run([progress.quiz[item] for item in task.items])
            _stop_if_short(quiz.asked, task)
        elif task.kind == "written":
            recall = Recall(self.store, self.terminal)
            recall.run([progress.written[item] for item in task.items])
            _stop_if_short(recall.asked, task)
        else:
            self._mock(task.minutes, progress)

    def _mock(self, minutes: int, progress: Progress) -> None:
        """A short paper on topics that were never met would teach nothing."""
        tried = {name: w for name, w in course_methods().items() if name in progress.standings}
        followed = course.current()
        with course.following(followed._replace(weights=tried or followed.weights)):
            self.examine(minutes if all(exam.finished for exam in self.store.exams()) else None)
