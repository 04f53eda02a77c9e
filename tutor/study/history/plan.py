"""The plan up to the exam. It is worked out afresh from the history, and never stored."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from tutor.papers.paper import MINUTES, USUAL_MINUTES
from tutor.problem.limits import MOST_MINUTES

from .progress import Item, Progress, day_of
from .schedule import PASSABLE

# The minutes that one of each takes, in the order in which a topic is gone through.
MINUTES_FOR = {"lesson": 6, "problem": MINUTES["exam"], "quiz": 1, "written": 4}
# How many of a topic's questions are asked at a time. The first of these cover the topic.
AT_A_TIME = {"problem": 1, "quiz": 4, "written": 2}
_FIRST_MINUTES = MINUTES_FOR["lesson"] + MINUTES_FOR["problem"]


class Task(NamedTuple):
    """A lesson, a mock, or a few problems or questions of one kind on one topic."""

    kind: str
    topic: str
    items: tuple[str, ...]
    minutes: int
    why: str = ""


class Day(NamedTuple):
    """`new` has the topics in which something is tried for the first time."""

    day: date
    new: list[str]
    mock: int


class Plan:
    """`tasks` is what is left of today. `left_out` is what there is no time to try."""

    def __init__(self, progress: Progress) -> None:
        self.progress, self.minutes = progress, progress.store.minutes() or USUAL_MINUTES
        self._mocks = [(day_of(e.finished), e.minutes) for e in progress.store.marked_exams()]
        worked = [a for a in progress.counted if day_of(a.finished) == progress.today]
        self._worked = {attempt.item for attempt in worked}
        done = [progress.item_of(a) for a in worked if not a.exam]
        self.done = _tasks((item, "done") for item in done)
        self.done += [_mock(m, "done") for day, m in self._mocks if day == progress.today]
        self.spent = sum(task.minutes for task in self.done)
        self._untried, self._revision = self._first_pass(), self._to_revise()
        today, self.later, self.left_out = self._days(self.minutes)
        self.tasks = _tasks((item, self._why(item)) for item in today)
        begun = {task.topic for task in self.done}
        self.tasks.sort(key=lambda task: task.topic not in begun)
        if mock := self._mock_on(progress.today, self.minutes):
            self.tasks.append(_mock(mock, "the exam is near"))

    def enough_minutes(self) -> int | None:
        """The fewest minutes a day that leave nothing out."""
        more = range(self.minutes // 10 * 10 + 10, MOST_MINUTES + 1, 10)
        return next((minutes for minutes in more if not self._days(minutes)[2]), None)

    def as_dict(self) -> dict[str, Any]:
        exam = self.progress.exam_date
        return {
            "exam_date": exam and exam.isoformat(),
            "minutes": self.minutes,
            "done": [task._asdict() for task in self.done],
            "today": [task._asdict() for task in self.tasks],
            "later": [day._asdict() | {"day": day.day.isoformat()} for day in self.later],
            "left_out": [item.name for item in self.left_out],
        }

    def _days(self, minutes: int) -> tuple[list[Item], list[Day], list[Item]]:
        """Today's work, the days after it, and what is still untried at the end."""
        progress, exam = self.progress, self.progress.exam_date
        unread = set(progress.unread)
        # Near an exam everything is due every day, and would leave no time for anything new.
        share = (
            max(minutes // 3, MINUTES_FOR["problem"]) if minutes >= 30 else minutes - _FIRST_MINUTES
        )
        room = minutes - self.spent - self._mock_on(progress.today, minutes)
        # The day of the exam is too late to put anything new first.
        first = _fill(self._revision, minutes if exam == progress.today else share, set())
        today: list[Item] = []
        for items in (first, self._untried, self._revision, self._further):
            waiting = [i for i in items if i not in today and i.name not in self._worked]
            today += _fill(waiting, room - _minutes(today), unread)
        left, day = [item for item in self._untried if item not in today], progress.today
        later: list[Day] = []
        while day + timedelta(1) < exam if exam else left:
            day += timedelta(1)
            if exam and later and not later[-1].new:
                # The days between are all alike, and there may be thousands.
                day = max(day, exam - timedelta(2))
            mock = self._mock_on(day, minutes)
            new = _fill(left, minutes - mock - share, unread)
            left = [item for item in left if item not in new]
            later.append(Day(day, list(dict.fromkeys(item.topic for item in new)), mock))
        return today, later, left

    def _mock_on(self, day: date, minutes: int) -> int:
        """Its minutes, on the eve of the exam, unless one has just been sat."""
        if self.progress.exam_date != day + timedelta(1):
            return 0
        if any(sat >= day - timedelta(1) for sat, _ in self._mocks):
            return 0
        return min(max(minutes // 10 * 5, MINUTES_FOR["problem"]), USUAL_MINUTES)

    def _to_revise(self) -> list[Item]:
        """As it stood this morning, so that the day's plan holds still as it is worked through."""
        progress = self.progress
        last = {a.item: a for a in progress.counted if day_of(a.finished) < progress.today}
        names = {item.name for item in progress.to_revise()} | self._worked

        def urgency(item: Item) -> tuple[bool, float, str]:
            attempt = last[item.name]
            lost = item.weight * MINUTES_FOR[item.kind] * (1 - attempt.share)
            return attempt.share >= PASSABLE, -lost, attempt.finished or ""

        due = (item for name, item in progress.items.items() if name in names and name in last)
        return sorted(due, key=urgency)

    def _first_pass(self) -> list[Item]:
        """Each method, and a few questions on each topic. A topic's second method counts half."""
        ranked: list[tuple[float, Item]] = []
        lightest = min(self.progress.weights.values(), default=0)
        for topic, weight in self.progress.weights.items():
            if topic in self.progress.unread and not self.progress.kinds(topic):
                ranked.append((weight, _lesson(topic)))
            for kind, size in AT_A_TIME.items():
                own = self.progress.on(topic, kind)
                new = [item for item in own if item.name not in self.progress.standings]
                if kind == "problem":
                    ranked += [(item.weight / (own.index(item) + 1), item) for item in new]
                else:
                    # A problem on each of the main topics comes before questions on any.
                    rank = max(0.9 * weight, lightest)
                    ranked += [(rank, i) for i in new[: max(size - len(own) + len(new), 0)]]
        return _best_first(ranked)

    @cached_property
    def _further(self) -> list[Item]:
        """For the time that is over: more of each topic, in proportion to its weight."""
        ranked: list[tuple[float, Item]] = []
        for topic in self.progress.weights:
            for kind, size in AT_A_TIME.items():
                for n, item in enumerate(self.progress.on(topic, kind)):
                    standing = self.progress.standings.get(item.name)
                    if not standing:
                        ranked.append((item.weight / (n // size + 1), item))
                    elif kind == "problem":
                        ranked.append((item.weight / (len(standing.attempts) + n + 2), item))
        return _best_first(ranked)

    def _why(self, item: Item) -> str:
        if not (standing := self.progress.standings.get(item.name)):
            return "new"
        if standing.attempts[-1].share < PASSABLE:
            return "weak"
        return "due" if item in self._revision else "for practice"


def _best_first(ranked: list[tuple[float, Item]]) -> list[Item]:
    return [item for _, item in sorted(ranked, key=lambda pair: -pair[0])]


def _minutes(items: Iterable[Item]) -> int:
    return sum(MINUTES_FOR[item.kind] for item in items)


def _fill(items: Iterable[Item], room: int, unread: set[str]) -> list[Item]:
    """Those that fit, each after its topic's lesson, which then leaves `unread`."""
    taken: list[Item] = []
    for item in items:
        lesson = [_lesson(item.topic)] * (item.topic in unread and item.kind != "lesson")
        needed = _minutes([*lesson, item])
        # A lesson is not worth starting for the sake of one quiz question.
        if needed <= room and not (lesson and room < MINUTES_FOR["lesson"] + AT_A_TIME["quiz"]):
            taken += [*lesson, item]
            room -= needed
            unread.discard(item.topic)
    return taken


def _lesson(topic: str) -> Item:
    return Item("lesson", topic, f"lesson/{topic}")


def _mock(minutes: int, why: str) -> Task:
    return Task("mock", "", ("mock",), minutes, why)


def _tasks(reasoned: Iterable[tuple[Item, str]]) -> list[Task]:
    """A topic at a time. Its questions of one kind make one task."""
    topics: dict[str, list[tuple[Item, str]]] = {}
    for item, why in reasoned:
        topics.setdefault(item.topic, []).append((item, why))
    tasks = []
    for topic, own in topics.items():
        own.sort(key=lambda pair: list(MINUTES_FOR).index(pair[0].kind))
        for _, alike in groupby(own, lambda p: p[0] if p[0].kind == "problem" else p[0].kind):
            items, whys = zip(*alike)
            names, why = tuple(item.name for item in items), ", ".join(dict.fromkeys(whys))
            tasks.append(Task(items[0].kind, topic, names, _minutes(items), why))
    return tasks
