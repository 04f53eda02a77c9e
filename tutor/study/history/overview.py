"""A student's progress as a page."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime

from tutor.methods.registry import by_family
from tutor.papers.topics import core_first
from tutor.working.blocks import Block, Column, Lines, Table
from tutor.working.prose import Text, counted, listed, phrase, say
from tutor.working.trace import Document, section

from .progress import Mastery, Progress
from .schedule import next_method

MOST_HABITS = 5
MOST_DUE = 6
_KEY = (
    "One perfect problem gives 50% mastery: it takes two, or eight quiz questions, to reach 100%. "
    "Quiz counts the questions that you got right when last asked."
)
_COLUMNS = [Column(head) for head in ("Mastery %", "Problems", "Quiz", "Due")]


def overview(progress: Progress) -> Document:
    parts: dict[str, list[Block]] = {
        "Mastery by topic": list(_mastery(progress)),
        "Your mistakes": list(_habits(progress)),
        "Mock exams": list(_exams(progress)),
    }
    steps = [section(title, *blocks) for title, blocks in parts.items()]
    opening = [] if progress.standings else [say("Nothing has been marked yet.")]
    opening += _countdown(progress)
    return Document("Your progress", opening, steps, list(_next(progress)), verdict="What to do")


def _countdown(progress: Progress) -> Iterator[Text]:
    if progress.exam_date == progress.today:
        yield say("Your exam is today.")
    elif progress.exam_date:
        days = (progress.exam_date - progress.today).days
        words = "Your exam is on #, #. All that you have tried comes round again before then."
        yield say(words, _day(progress.exam_date), f"in {days} days" if days > 1 else "tomorrow")


def _mastery(progress: Progress) -> Iterator[Block]:
    if topics := {mastery.topic: mastery for mastery in progress.topics()}:
        for title, own in by_family(topics).items():
            yield Table([Column(title), *_COLUMNS], [_row(topics[name], progress) for name in own])
        yield say(_KEY, role="note")
        if untried := by_family(progress.untried()):
            yield say("Not tried yet:")
            yield Lines([(phrase(title), phrase(", ".join(own))) for title, own in untried.items()])


def _row(mastery: Mastery, progress: Progress) -> list[str | int]:
    quiz = f"{mastery.known} of {mastery.asked}" if mastery.asked else ""
    due = _when(mastery.due, progress) if mastery.due else ""
    return [mastery.topic, round(100 * mastery.mastery), mastery.problems or "", quiz, due]


def _when(due: datetime, progress: Progress) -> str:
    if due <= progress.now:
        return "now"
    local = due.astimezone()
    near = {0: f"today at {local:%H:%M}", 1: "tomorrow"}
    return near.get((local.date() - progress.today).days, _day(local.date()))


def _day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def _habits(progress: Progress) -> Iterator[Text]:
    for habit in progress.habits()[:MOST_HABITS]:
        name = habit.name[:1].upper() + habit.name[1:]
        problems = counted(habit.times, "problem")
        yield say("#, in # (#)", name, problems, ", ".join(habit.topics), role="bullet")
        yield say("You were told: #", habit.advice, indent=1)


def _exams(progress: Progress) -> Iterator[Text]:
    for exam in progress.store.marked_exams()[-MOST_HABITS:]:
        attempts = [attempt for attempt in progress.attempts if attempt.exam == exam.id]
        score = sum(attempt.score or 0 for attempt in attempts)
        marks = f"{round(score, 2):g} out of {sum(a.out_of or 0 for a in attempts):g}"
        day = datetime.fromisoformat(exam.started).astimezone().date()
        yield say("#, #: #", exam.title, _day(day), marks, role="bullet")


def _next(progress: Progress) -> Iterator[Text]:
    if any(not exam.finished for exam in progress.store.exams()):
        yield say("An exam is unfinished. `tutor exam` resumes it.")
    if any(a.kind == "practice" and not a.finished for a in progress.attempts):
        yield say("A problem is unfinished. `tutor practice` resumes it.")
    due = progress.due()
    methods = [attempt.item for attempt in due if attempt.kind != "quiz"]
    topics = Counter(attempt.topic for attempt in due if attempt.kind == "quiz")
    if methods:
        yield say("Due for `tutor practice`: #.", listed(methods, most=MOST_DUE))
    if topics:
        questions, about = counted(topics.total(), "question"), listed([*topics], most=MOST_DUE)
        yield say("Due for `tutor quiz`: # on #.", questions, about)
    if not progress.standings:
        yield say("`tutor practice` sets a problem, and `tutor quiz` asks about the ideas.")
    elif not due:
        method, why = next_method(core_first(), progress.scheduled, progress.now)
        yield say("Nothing is due. # Try `tutor practice #`.", why, method)
