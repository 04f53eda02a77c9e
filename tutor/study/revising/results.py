"""The report on a mock exam: each question's slips, the marks, and what to revise."""

from collections.abc import Iterator, Sequence

from tutor.questions.marking import Marked
from tutor.questions.reports import report
from tutor.study.history.schedule import GOOD
from tutor.study.history.store import Exam
from tutor.working.blocks import Column, Table
from tutor.working.formula import given
from tutor.working.prose import Text, counted, say
from tutor.working.trace import Document, Step, section

from .attempt import Work


def results(exam: Exam, works: Sequence[Work]) -> Document:
    markings = [work.mark() for work in works]
    steps = [
        *map(_question, works, markings),
        section("Marks", _marks(works)),
        section("What to revise", *_revision(works, markings)),
    ]
    score = round(sum(work.attempt.score or 0 for work in works), 2)
    out_of = sum(work.attempt.out_of or 0 for work in works)
    minutes = max(1, round(exam.seconds_used / 60))
    closing = [
        say("# out of # (#%).", given(score), given(out_of), str(int(100 * score / out_of + 1e-9))),
        say("You used # of #.", str(minutes), counted(exam.minutes, "minute")),
    ]
    return Document(f"{exam.title} · Results", (), steps, closing, verdict="Score")


def _question(work: Work, marking: Marked) -> Step:
    attempt = work.attempt
    marks = f"{attempt.score or 0:g} out of {attempt.out_of:g}"
    title = f"Question {attempt.number} · {work.subject} · {marks}"
    if not work.begun:
        return section(title, say("Not attempted."))
    return section(title).holding(report(marking).steps)


def _marks(works: Sequence[Work]) -> Table:
    columns = [Column(head) for head in ("", "Question", "Marks", "Out of")]
    rows = [
        [n, work.subject, work.attempt.score or 0, work.attempt.out_of]
        for n, work in enumerate(works, 1)
    ]
    return Table(columns, rows)


def _revision(works: Sequence[Work], markings: Sequence[Marked]) -> Iterator[Text]:
    """The methods that lost most first, each with the mistakes that were made in it."""
    weak: dict[str, list[str]] = {}
    for work, marking in sorted(zip(works, markings), key=lambda pair: pair[0].attempt.share):
        if work.question.exercise and (work.attempt.share < GOOD or marking.wrong):
            named = (mark.mistake.name for mark in marking.wrong if mark.mistake)
            weak.setdefault(work.question.method, []).extend(named)
    for method, slips in weak.items():
        yield say("`tutor explain #`, then `tutor practice #`", method, method, role="bullet")
        if slips:
            yield say("Watch for: #.", "; ".join(dict.fromkeys(slips)), indent=1)
    written = [work.attempt for work in works if work.attempt.kind == "written"]
    topics = dict.fromkeys(attempt.topic for attempt in written if attempt.share < GOOD)
    yield from (say("`tutor recall #`", topic, role="bullet") for topic in topics)
    if not weak and not topics:
        yield say("Nothing from this paper. `tutor quiz` tests the ideas behind it.")
