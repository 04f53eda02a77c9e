"""Readiness by topic, the mistakes that keep coming back, and what is due."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple

from tutor.methods.registry import METHODS
from tutor.papers.topics import course_methods, course_topics, topic_of
from tutor.papers.written_bank import WrittenQuestion, written_on
from tutor.study.bank import Question, questions_on

from .schedule import PASSABLE, Standing, standings
from .store import Attempt, Store

# A problem counts as four quiz questions, and only the last three of a method count. Less than
# two problems' worth of evidence cannot show full mastery.
PROBLEM_WEIGHT = 4
RECENT = 3
ENOUGH = 8
# In a topic's readiness.
KIND_WEIGHTS = {"problem": 2, "written": 2, "quiz": 1}
# How many right answers show that a topic's questions are known.
SAMPLE = {"written": 4, "quiz": 8}


def day_of(moment: str | None) -> date:
    return datetime.fromisoformat(moment or "").astimezone().date()


class Item(NamedTuple):
    """Something to revise. `kind` is lesson, problem, quiz or written."""

    kind: str
    topic: str
    name: str
    weight: float = 1


class Mastery(NamedTuple):
    """`known` counts the quiz questions that were right when last `asked`."""

    topic: str
    mastery: float
    problems: int
    known: int
    asked: int
    due: datetime | None


class Habit(NamedTuple):
    """A named mistake, and in how many problems it was made."""

    name: str
    advice: str
    times: int
    topics: Sequence[str]


class Progress:
    def __init__(self, store: Store, now: datetime) -> None:
        self.store, self.now = store, now
        self.attempts = store.attempts()
        day = store.exam_date()
        self.exam_date = day if day and day >= self.today else None
        self.standings = standings(self.attempts, now, self.exam_date)
        # A lesson counts once it is finished, and anything else once it is marked.
        self.counted = [
            a for a in self.attempts if a.finished and (a.score is not None or a.kind == "lesson")
        ]

    @property
    def today(self) -> date:
        return self.now.astimezone().date()

    @cached_property
    def quiz(self) -> dict[str, Question]:
        return {question.id: question for question in questions_on(None)}

    @cached_property
    def written(self) -> dict[str, WrittenQuestion]:
        return {question.id: question for question in written_on()}

    @cached_property
    def items(self) -> dict[str, Item]:
        """The course's methods and questions."""
        topics = course_topics()
        methods = sorted(course_methods().items(), key=lambda pair: -pair[1])
        found = [Item("problem", topic_of(name), name, weight) for name, weight in methods]
        for kind, questions in (("quiz", self.quiz.values()), ("written", self.written.values())):
            found += [Item(kind, q.topic, q.id, topics.get(q.topic, 1)) for q in questions]
        return {item.name: item for item in found}

    @cached_property
    def weights(self) -> dict[str, float]:
        """Of the course's topics, with any that only its lecturer's questions have."""
        topics = course_topics()
        return topics | {i.topic: i.weight for i in self.items.values() if i.topic not in topics}

    @cached_property
    def scheduled(self) -> dict[str, Standing]:
        """What is off the course, or in a file that must be named, is never due."""
        return {name: s for name, s in self.standings.items() if name in self.items}

    @cached_property
    def _by_topic_and_kind(self) -> dict[tuple[str, str], list[Item]]:
        found: dict[tuple[str, str], list[Item]] = {}
        for item in self.items.values():
            found.setdefault((item.topic, item.kind), []).append(item)
        return found

    def on(self, topic: str, kind: str) -> list[Item]:
        return self._by_topic_and_kind.get((topic, kind), [])

    def kinds(self, topic: str) -> list[str]:
        """A lecturer's own topic may have nothing but its lesson."""
        return [kind for kind in KIND_WEIGHTS if self.on(topic, kind)]

    def tried(self, topic: str, kind: str) -> list[Standing]:
        return [self.standings[i.name] for i in self.on(topic, kind) if i.name in self.standings]

    def item_of(self, attempt: Attempt) -> Item:
        kind = attempt.kind if attempt.kind in ("lesson", *SAMPLE) else "problem"
        return Item(kind, attempt.topic, attempt.item)

    @cached_property
    def read(self) -> set[str]:
        return {attempt.topic for attempt in self.counted if attempt.kind == "lesson"}

    @cached_property
    def unread(self) -> set[str]:
        """The lessons that are still needed. Whoever has passed a problem needs none."""
        passed = {a.topic for a in self.counted if a.item in METHODS and a.share >= PASSABLE}
        return set(course_topics()) - self.read - passed

    def readiness(self, topic: str) -> float:
        """From the last score of each method and question. What is untried counts as nothing."""
        if not (kinds := self.kinds(topic)):
            return float(topic in self.read)
        total = sum(KIND_WEIGHTS[kind] * self._known(topic, kind) for kind in kinds)
        return total / sum(KIND_WEIGHTS[kind] for kind in kinds)

    def _known(self, topic: str, kind: str) -> float:
        own, tried = self.on(topic, kind), self.tried(topic, kind)
        if kind in SAMPLE:
            return sum(s.strength for s in tried) / max(len(tried), min(SAMPLE[kind], len(own)))
        known = sum(self.items[s.attempts[-1].item].weight * s.strength for s in tried)
        return known / (sum(item.weight for item in own) or 1)

    def overall(self) -> float:
        total = sum(weight * self.readiness(topic) for topic, weight in self.weights.items())
        return total / (sum(self.weights.values()) or 1)

    def to_revise(self) -> list[Item]:
        """What went badly, or falls due today."""
        return [
            self.items[name]
            for name, standing in self.scheduled.items()
            if standing.due.astimezone().date() <= self.today
            or standing.attempts[-1].share < PASSABLE
        ]

    def topics(self) -> list[Mastery]:
        """Those that have been tried, the weakest first."""
        items: dict[str, list[str]] = {}
        for item, standing in self.standings.items():
            items.setdefault(standing.attempts[-1].topic, []).append(item)
        return sorted(map(self._mastery, items, items.values()), key=lambda m: m.mastery)

    def _mastery(self, topic: str, items: Sequence[str]) -> Mastery:
        mine = [self.standings[item] for item in items]
        weighed = [pair for standing in mine for pair in _evidence(standing)]
        quiz = [s.attempts[-1] for s in mine if s.attempts[-1].kind == "quiz"]
        return Mastery(
            topic,
            sum(w * share for w, share in weighed) / max(ENOUGH, sum(w for w, _ in weighed)),
            sum(attempt.item in METHODS for standing in mine for attempt in standing.attempts),
            sum(attempt.share == 1 for attempt in quiz),
            len(quiz),
            min((self.scheduled[i].due for i in items if i in self.scheduled), default=None),
        )

    def habits(self) -> list[Habit]:
        """The commonest first, and of those the latest."""
        topic = {attempt.id: attempt.topic for attempt in self.attempts}
        slips = [s for s in self.store.slips()[::-1] if topic[s.attempt] in self.weights]
        habits = []
        for name, times in Counter(slip.name for slip in slips).most_common():
            alike = [slip for slip in slips if slip.name == name]
            topics = list(dict.fromkeys(topic[slip.attempt] for slip in alike))
            habits.append(Habit(name, alike[0].advice, times, topics))
        return habits

    def as_dict(self) -> dict[str, Any]:
        """Everything that is stored, and what follows from it."""
        return {
            "format": 1,
            "exam_date": self.exam_date and self.exam_date.isoformat(),
            "topics": [m._asdict() | {"due": m.due and m.due.isoformat()} for m in self.topics()],
            "readiness": {topic: self.readiness(topic) for topic in self.weights},
            "mistakes": [habit._asdict() for habit in self.habits()],
            "schedule": [
                {"item": item, "topic": s.attempts[-1].topic, "due": s.due.isoformat()}
                for item, s in self.scheduled.items()
            ],
            "exams": [exam._asdict() for exam in self.store.exams()],
            "attempts": list(self._attempts_in_full()),
        }

    def _attempts_in_full(self) -> Iterator[dict[str, Any]]:
        slips: dict[str, list[str]] = {}
        for slip in self.store.slips():
            slips.setdefault(slip.attempt, []).append(slip.name)
        for attempt in self.attempts:
            answers = {"/".join(path): v for path, v in self.store.written(attempt).items()}
            yield attempt._asdict() | {"answers": answers, "slips": slips.get(attempt.id, [])}


def _evidence(standing: Standing) -> list[tuple[int, float]]:
    """The weight and the score of each attempt that counts, faded by the time since the last."""
    if standing.attempts[-1].item not in METHODS:
        return [(1, standing.strength)]
    return [(PROBLEM_WEIGHT, a.share * standing.recall) for a in standing.attempts[-RECENT:]]
