"""Mastery by topic, the mistakes that keep coming back, and what is due."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from tutor.methods.registry import METHODS
from tutor.study.bank import bank

from .schedule import Standing, most_needed, standings
from .store import Attempt, Store

# A problem counts as four quiz questions, and only the last three of a method count. Less than
# two problems' worth of evidence cannot show full mastery.
PROBLEM_WEIGHT = 4
RECENT = 3
ENOUGH = 8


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
        # A lecturer's questions come round only when their file is given, so they are never due.
        quizzed = any(attempt.kind == "quiz" for attempt in self.attempts)
        askable = {*METHODS, *(question.id for question in (bank() if quizzed else ()))}
        self.scheduled = {item: s for item, s in self.standings.items() if item in askable}

    @property
    def today(self) -> date:
        return self.now.astimezone().date()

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
            sum(attempt.kind != "quiz" for standing in mine for attempt in standing.attempts),
            sum(attempt.share == 1 for attempt in quiz),
            len(quiz),
            min((self.scheduled[i].due for i in items if i in self.scheduled), default=None),
        )

    def untried(self) -> list[str]:
        tried = {standing.attempts[-1].topic for standing in self.standings.values()}
        return [t for t in dict.fromkeys(m.topic for m in METHODS.values()) if t not in tried]

    def habits(self) -> list[Habit]:
        """The commonest first, and of those the latest."""
        topic_of = {attempt.id: attempt.topic for attempt in self.attempts}
        slips = self.store.slips()[::-1]
        habits = []
        for name, times in Counter(slip.name for slip in slips).most_common():
            alike = [slip for slip in slips if slip.name == name]
            topics = list(dict.fromkeys(topic_of[slip.attempt] for slip in alike))
            habits.append(Habit(name, alike[0].advice, times, topics))
        return habits

    def due(self) -> list[Attempt]:
        """The last attempt at each method and quiz question that is due."""
        items = [item for item, standing in self.scheduled.items() if standing.due <= self.now]
        return [
            self.scheduled[i].attempts[-1] for i in most_needed(items, self.scheduled, self.now)
        ]

    def as_dict(self) -> dict[str, Any]:
        """Everything that is stored, and what follows from it."""
        return {
            "format": 1,
            "exam_date": self.exam_date and self.exam_date.isoformat(),
            "topics": [m._asdict() | {"due": m.due and m.due.isoformat()} for m in self.topics()],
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
    if standing.attempts[-1].kind == "quiz":
        return [(1, standing.strength)]
    return [(PROBLEM_WEIGHT, a.share * standing.recall) for a in standing.attempts[-RECENT:]]
