"""When each method and question should come round again, by FSRS."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from tutor.papers.topics import course_methods

from .store import Attempt, Store

# A course lasts a term. Left alone, the fourth gap would already be five months.
LONGEST_GAP = 30
RETRY = timedelta(minutes=10)
GOOD, PASSABLE = 0.9, 0.6


class Standing(NamedTuple):
    """An item's finished attempts, oldest first, and the chance that it is remembered now."""

    attempts: Sequence[Attempt]
    due: datetime
    recall: float

    @property
    def strength(self) -> float:
        return self.attempts[-1].share * self.recall


def standings(
    attempts: Iterable[Attempt], now: datetime, exam_date: date | None = None
) -> dict[str, Standing]:
    """By item. The history is replayed, so nothing that is stored depends on the library."""
    histories: dict[str, list[Attempt]] = {}
    marked = (a for a in attempts if a.finished and a.score is not None and a.kind != "lesson")
    for attempt in sorted(marked, key=lambda attempt: attempt.finished or ""):
        histories.setdefault(attempt.item, []).append(attempt)
    if not histories:
        return {}
    from fsrs import Card, Rating, Scheduler

    # A grade of hard never leaves a learning step, so there are none: only a failure is retried.
    scheduler = Scheduler(
        learning_steps=[],
        relearning_steps=[],
        maximum_interval=LONGEST_GAP,
        enable_fuzzing=False,
    )
    found = {}
    for item, history in histories.items():
        card = Card(card_id=0)
        for attempt in history:
            last = datetime.fromisoformat(attempt.finished or "")
            card, _ = scheduler.review_card(card, Rating(_grade(attempt)), last)
        due = card.due if history[-1].share >= PASSABLE else last + RETRY
        due = _before_exam(due, last, exam_date)
        found[item] = Standing(history, due, scheduler.get_card_retrievability(card, now))
    return found


def _grade(attempt: Attempt) -> int:
    """FSRS's again (1), hard (2) or good (3)."""
    if attempt.share >= GOOD and not attempt.hints:
        return 3
    return 2 if attempt.share >= PASSABLE else 1


def _before_exam(due: datetime, last: datetime, exam_date: date | None) -> datetime:
    """No gap is more than half of the time that was left until the day of the exam."""
    if exam_date is None:
        return due
    exam = datetime.combine(exam_date, time()).astimezone(UTC)
    return min(due, last + (exam - last) / 2) if last < exam else due


def most_needed(
    items: Sequence[str],
    known: Mapping[str, Standing],
    now: datetime,
    weights: Mapping[str, float] = {},
) -> list[str]:
    """What is due, then what went badly, then what is new, then the rest.

    Within each, the first is that on which most marks would be lost.
    """

    def urgency(item: str) -> tuple[int, float, float]:
        weight = weights.get(item, 1)
        if item not in known:
            return 2, -weight, 0
        standing = known[item]
        rank = 0 if standing.due <= now else 1 if standing.strength < PASSABLE else 3
        return rank, weight * (standing.strength - 1), standing.due.timestamp()

    return sorted(items, key=urgency)


def by_need(items: Sequence[str], store: Store) -> list[str]:
    """These questions, as `most_needed` orders them by the student's history."""
    now, wanted = datetime.now(UTC), set(items)
    tried = (attempt for attempt in store.attempts() if attempt.item in wanted)
    return most_needed(items, standings(tried, now, store.exam_date()), now)


def next_method(
    methods: Sequence[str], known: Mapping[str, Standing], now: datetime
) -> tuple[str, str]:
    """The one to practise next, and a sentence that says why."""
    method = most_needed(methods, known, now, course_methods())[0]
    if method not in known:
        return method, f"You have not tried {method} yet."
    why = "It is time to revise" if known[method].due <= now else "Your weakest method is"
    return method, f"{why} {method}."
