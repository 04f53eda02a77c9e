"""A student's progress, and their plan, as pages."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from tutor.methods.registry import by_family
from tutor.problem import course
from tutor.working.blocks import Block, Column, Lines, Table
from tutor.working.prose import Text, counted, listed, phrase, say
from tutor.working.trace import Document, section

from .plan import Plan, Task
from .progress import KIND_WEIGHTS, Progress, day_of
from .schedule import PASSABLE

MOST_HABITS = 5
MOST_EXAMS = 5
MOST_DAYS = 6
_KEY = (
    "Problems, Written and Quiz show how many you passed when last asked, of those that you have "
    "tried. Ready also counts what you have not tried, and fades with time."
)
_COLUMNS = [Column(head) for head in ("Ready %", "Lesson", "Problems", "Written", "Quiz", "Due")]


def overview(progress: Progress) -> Document:
    parts: dict[str, list[Block]] = {
        "Readiness by topic": list(_readiness(progress)) if progress.counted else [],
        "Your mistakes": list(_habits(progress)),
        "Mock exams": list(_exams(progress)),
    }
    steps = [section(title, *blocks) for title, blocks in parts.items()]
    opening = [*_countdown(progress), standing(progress)]
    return Document(
        _titled("Your progress"), opening, steps, [*_next(progress)], verdict="What to do"
    )


def agenda(plan: Plan) -> Document:
    """Today's part comes last, so that it is on the screen when the work begins."""
    progress = plan.progress
    opening = list(_countdown(progress))
    if not progress.exam_date:
        opening.append(say("No exam is ahead. `--exam-date` gives the day to plan for."))
    how = "" if progress.store.minutes() else " `--minutes` changes that."
    opening.append(say(f"You have # minutes a day.{how}", str(plan.minutes)))
    if not course.current().weights:
        opening.append(say("This plan has every topic. `tutor course` keeps it to yours."))
    rows = [(describe(t), f"{t.minutes} min", t.why) for t in (*plan.done, *plan.tasks)]
    today: list[Block] = [Lines([[*map(phrase, row)] for row in rows])] if rows else []
    steps = [
        section("The days ahead", *_ahead(plan)),
        section("Not enough time", *_shortfall(plan)),
        section(f"Today, {_day(progress.today)}", *today, *([] if plan.tasks else finished(plan))),
    ]
    return Document(_titled("Your plan"), opening, steps)


def describe(task: Task) -> str:
    count = len(task.items)
    if task.kind == "mock":
        return "Mock exam"
    if task.kind == "problem":
        return f"{task.items[0]}: {counted(count, 'problem')}"
    what = "lesson" if task.kind == "lesson" else counted(count, f"{task.kind} question")
    return f"{task.topic}: {what}"


def standing(progress: Progress) -> Text:
    if not progress.counted:
        return say("You have not finished a lesson, problem or question yet.")
    begun = counted(len(_begun(progress) & progress.weights.keys()), "topic")
    words = "You have begun # of #, and are #% ready for the whole course."
    return say(words, begun, str(len(progress.weights)), str(round(100 * progress.overall())))


def finished(plan: Plan) -> Iterator[Text]:
    yield say("Today's plan is done.")
    if topics := list(dict.fromkeys(item.topic for item in plan.progress.to_revise())):
        yield say("Still due, if you have more time: #.", listed(topics))
    yield say("For more, use `tutor practice`, `tutor recall` or `tutor quiz`.")


def _titled(title: str) -> str:
    return " · ".join(filter(None, [title, course.current().title]))


def _begun(progress: Progress) -> set[str]:
    return {attempt.topic for attempt in progress.counted}


def _ahead(plan: Plan) -> Iterator[Block]:
    rows: list[tuple[str, str]] = []
    for (new, mock), alike in groupby(plan.later, lambda day: day[1:]):
        days = [_day(day.day) for day in alike]
        work = ", ".join(["revision", *new, *["mock exam"] * bool(mock)])
        rows.append((" to ".join(dict.fromkeys([days[0], days[-1]])), work))
    if len(rows) > MOST_DAYS:
        rows[3:-2] = [("...", "")]
    if rows:
        yield Lines([[*map(phrase, row)] for row in rows])
        if not plan.progress.exam_date:
            span = counted(len(plan.later) + 1, "day")
            yield say("At this pace you try every topic in about #.", span, role="note")


def _shortfall(plan: Plan) -> Iterator[Text]:
    reached = _begun(plan.progress) | {task.topic for task in plan.tasks}
    reached.update(topic for day in plan.later for topic in day.new)
    short = dict.fromkeys(item.topic for item in plan.left_out)
    if missed := [topic for topic in short if topic not in reached]:
        yield say("Left out: #.", listed(missed, most=len(missed)))
    if partly := [topic for topic in short if topic in reached]:
        yield say("Covered only in part: #.", listed(partly))
    if short and (enough := plan.enough_minutes()):
        yield say("To try everything once would take about # minutes a day.", str(enough))


def _countdown(progress: Progress) -> Iterator[Text]:
    if progress.exam_date == progress.today:
        yield say("Your exam is today.")
    elif progress.exam_date:
        days = (progress.exam_date - progress.today).days
        when = f"in {days} days" if days > 1 else "tomorrow"
        yield say("Your exam is on #, #.", _day(progress.exam_date), when)


def _readiness(progress: Progress) -> Iterator[Block]:
    begun = _begun(progress)
    tried = sorted((t for t in progress.weights if t in begun), key=progress.readiness)
    for title, own in by_family(tried).items():
        yield Table([Column(title), *_COLUMNS], [_row(topic, progress) for topic in own])
    if tried:
        yield say(_KEY, role="note")
    if untried := by_family(topic for topic in progress.weights if topic not in begun):
        yield say("Not begun:")
        yield Lines([(phrase(title), phrase(", ".join(own))) for title, own in untried.items()])
    if others := sorted(begun - progress.weights.keys()):
        yield say("Your work outside the course is kept: #.", listed(others), role="note")


def _row(topic: str, progress: Progress) -> list[str | int]:
    tried = [progress.tried(topic, kind) for kind in KIND_WEIGHTS]
    passed = [
        f"{sum(s.attempts[-1].share >= PASSABLE for s in own)} of {len(own)}" if own else ""
        for own in tried
    ]
    due = min((s.due.astimezone().date() for own in tried for s in own), default=None)
    near = {0: "today", 1: "tomorrow"}
    when = near.get(max((due - progress.today).days, 0), _day(due)) if due else ""
    lesson = "read" * (topic in progress.read)
    return [topic, round(100 * progress.readiness(topic)), lesson, *passed, when]


def _day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def _habits(progress: Progress) -> Iterator[Text]:
    for habit in progress.habits()[:MOST_HABITS]:
        name = habit.name[:1].upper() + habit.name[1:]
        problems = counted(habit.times, "problem")
        yield say("#, in # (#)", name, problems, ", ".join(habit.topics), role="bullet")
        yield say("You were told: #", habit.advice, indent=1)


def _exams(progress: Progress) -> Iterator[Text]:
    for exam in progress.store.marked_exams()[-MOST_EXAMS:]:
        attempts = [attempt for attempt in progress.attempts if attempt.exam == exam.id]
        score = sum(attempt.score or 0 for attempt in attempts)
        marks = f"{round(score, 2):g} out of {sum(a.out_of or 0 for a in attempts):g}"
        yield say("#, #: #", exam.title, _day(day_of(exam.started)), marks, role="bullet")


def _next(progress: Progress) -> Iterator[Text]:
    if any(not exam.finished for exam in progress.store.exams()):
        yield say("An exam is unfinished. `tutor exam` resumes it.")
    if any(
        a.kind == "practice" and not a.finished and a.item in progress.items
        for a in progress.attempts
    ):
        yield say("A problem is unfinished. `tutor practice` resumes it.")
    if not progress.counted:
        yield say("`tutor today` makes a plan, and takes you through it.")
    elif (plan := Plan(progress)).tasks:
        left = counted(sum(task.minutes for task in plan.tasks), "minute")
        yield say("`tutor today` has # left. Next is #.", left, describe(plan.tasks[0]))
    else:
        yield from finished(plan)
