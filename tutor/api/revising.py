"""Practice, quizzes and mock exams, which talk at the terminal; and the progress that they keep."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from tutor.problem.limits import LEAST_DAILY_MINUTES, MOST_MINUTES, MOST_QUESTIONS
from tutor.problem.refusal import Refusal, quoted
from tutor.render.terminal.output import Terminal
from tutor.study.history.database import location as location
from tutor.study.history.store import Store, refuse
from tutor.working.prose import say

from .options import as_list, check_level, check_whole
from .shown import Shown

if TYPE_CHECKING:
    from tutor.papers.generation import Level

USUAL_COUNT = 10
# Told the cause and the fix if progress cannot be saved. If it returns, the work goes on.
Warn: TypeAlias = Callable[[str, str], None]


def practice(
    topic: str | None = None,
    *,
    level: "Level | None" = None,
    seed: int | None = None,
    new: bool = False,
    warn: Warn = refuse,
) -> None:
    """Work fresh problems: on a topic, or on what is due or weakest."""
    from tutor.methods.registry import setting_alias
    from tutor.papers.topics import core_first, methods_of
    from tutor.study.revising.practice import Practice

    check_level(level)
    methods = core_first() if topic is None else methods_of(topic)
    alias = setting_alias(topic or "")
    Practice(Store.open(warn), Terminal(), methods, level, seed, alias).run(new)


def quiz(
    topic: str | None = None,
    *,
    file: str | Path | None = None,
    count: int | None = None,
    seed: int | None = None,
    warn: Warn = refuse,
) -> None:
    """Answer multiple-choice questions: on a topic, from a file, or those that are due."""
    from tutor.study.bank import questions_on, read_questions
    from tutor.study.revising.quiz import Quiz, chosen

    check_whole("count", count, 1)
    file = _file_of_questions(topic, file)
    questions = read_questions(file) if file else questions_on(topic)
    store, chance = Store.open(warn), Random(seed)
    # With a seed the whole class gets the same quiz, whatever each has done before.
    if seed is None:
        questions = chosen(questions, store, chance)
    else:
        chance.shuffle(questions)
    Quiz(store, Terminal(), chance).run(questions[: count or (None if file else USUAL_COUNT)])


def _file_of_questions(topic: str | None, file: str | Path | None) -> Path | None:
    """It may be named in the topic's place."""
    if topic and file:
        raise Refusal("a file of questions has its own topic.", f"Leave out `{topic}`.")
    if topic and topic.lower().endswith((".yaml", ".yml")):
        file = topic
    return Path(file) if file else None


def exam(
    file: str | Path | None = None,
    *,
    topics: Sequence[str] | None = None,
    minutes: int | None = None,
    level: "Level | None" = None,
    seed: int | None = None,
    written: int | None = None,
    new: bool = False,
    review: bool = False,
    warn: Warn = refuse,
) -> None:
    """Sit a timed mock exam, or go on with an unfinished one."""
    from tutor.papers.planning import plan
    from tutor.study.revising.exam import Sitting

    check_whole("minutes", minutes, 1, MOST_MINUTES)
    check_level(level)
    check_whole("written", written, 0, MOST_QUESTIONS)
    terminal, file, topics = Terminal(), Path(file) if file else None, topics and as_list(topics)
    chosen = [file and str(file.absolute()), topics, seed, minutes, level]
    chosen += [written] * (written is not None)
    choices = json.dumps(chosen) if any(choice is not None for choice in chosen) else ""
    if review:
        if choices or new:
            raise Refusal("`--review` goes with no other option.", "It shows your last exam.")
        store = Store.to_read()
        if not (marked := store.marked_exams()):
            raise Refusal("you have not handed in an exam yet.", "`tutor exam` sets one.")
        return Sitting.resume(store, terminal, marked[-1]).review()
    store = Store.open(warn)
    unfinished = [exam for exam in store.exams() if not exam.finished]
    # The same command again resumes, and so does the bare one.
    if not new and (same := [exam for exam in unfinished if choices in ("", exam.choices)]):
        words = "Resuming your unfinished exam (#). `--new` sets another instead."
        terminal.say(say(words, same[-1].title, role="note"))
        return Sitting.resume(store, terminal, same[-1]).sit()
    try:
        planned = plan(file, topics, seed, minutes, level, written)
        sitting = Sitting.begin(store, terminal, planned, choices)
    except EOFError:
        return None
    for exam in unfinished if new else ():
        store.give_up(exam)
    return sitting.sit()


def progress(
    *, exam_date: date | str | None = None, reset: bool = False, yes: bool = False
) -> Shown:
    """What you know, and what to revise. `reset` deletes it all, and asks first unless `yes`."""
    from tutor.study.history.overview import overview
    from tutor.study.history.progress import Progress

    if reset:
        _reset(yes)
    _set_exam_date(exam_date)
    found = Progress(Store.to_read(), datetime.now(UTC))
    return Shown(overview(found), found.as_dict)


def _agenda() -> Shown:
    """What to do today, and on each day up to the exam."""
    from tutor.study.history.overview import agenda as page
    from tutor.study.history.plan import Plan
    from tutor.study.history.progress import Progress

    found = Plan(Progress(Store.to_read(), datetime.now(UTC)))
    return Shown(page(found), found.as_dict)


def today(
    *,
    minutes: int | None = None,
    exam_date: date | str | None = None,
    plan: bool = False,
    warn: Warn = refuse,
) -> Shown | None:
    """Go through what is left of today's part; or, with `plan`, only give the plan."""
    check_whole("minutes", minutes, LEAST_DAILY_MINUTES, MOST_MINUTES)
    _set_exam_date(exam_date)
    if minutes:
        Store.open().set_minutes(minutes)
    if plan:
        return _agenda()
    from tutor.study.revising.today import Today

    from .lessons import explain

    def teach(topic: str) -> None:
        explain(topic, worked=True).step()

    Today(Store.open(warn), Terminal(), teach, lambda m: exam(minutes=m, warn=warn)).run()
    return None


def _set_exam_date(when: date | str | None) -> None:
    if when is not None:
        day = _day(f"{when:%Y-%m-%d}" if isinstance(when, date) else str(when))
        Store.open().set_exam_date(day)


def _day(text: str) -> date | None:
    words = {"none": None, "today": date.today(), "tomorrow": date.today() + timedelta(days=1)}
    if (word := text.strip().lower()) in words:
        return words[word]
    try:
        day = datetime.strptime(text.strip().replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        fix = f"Write the year, month and day, as in {date.today()}, or `tomorrow` or `none`."
        raise Refusal(f"`--exam-date` cannot be {quoted(text)}.", fix) from None
    if day < date.today():
        raise Refusal(f"{day} has passed.", f"Today is {date.today()}.")
    return day


def _reset(confirmed: bool) -> None:
    """Delete it all. Unless that is `confirmed`, ask first."""
    from contextlib import suppress

    from tutor.study.asking.prompt import confirm
    from tutor.working.prose import counted

    kept = Store.to_read()
    if not kept.attempts() and not kept.settings():
        print("There is no progress to delete.")
        return
    store = Store.open()
    print(f"This deletes {counted(len(kept.attempts()), 'attempt')} for good.")
    with suppress(EOFError):
        confirmed = confirmed or confirm("Delete all your progress?")
    if not confirmed:
        raise Refusal("nothing was deleted.", "Answer `yes`, or add `--yes`.")
    store.reset()
    print("Your progress has been reset.")


def recall(
    topic: str | None = None,
    *,
    file: str | Path | None = None,
    count: int | None = None,
    seed: int | None = None,
    warn: Warn = refuse,
) -> None:
    """Answer written questions, and mark yourself: on a topic, from a file, or those due."""
    from tutor.study.revising.recall import Recall, questions_for

    check_whole("count", count, 1)
    file, store = _file_of_questions(topic, file), Store.open(warn)
    Recall(store, Terminal()).run(questions_for(topic, file, store, seed, count))
