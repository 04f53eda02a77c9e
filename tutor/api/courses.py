"""Following a course, and remembering which."""

import os
from collections.abc import Sequence
from pathlib import Path

from tutor.problem.course import Course, adopt, following
from tutor.problem.files import home, read_text
from tutor.problem.nodes import from_python
from tutor.problem.refusal import Fault, Place, Refusal
from tutor.working.prose import say
from tutor.working.trace import Document

from .shown import Shown

NONE = "none"


def follow(course: str | Path | None = None, topics: str | Sequence[str] = "") -> None:
    """From now on, follow a course file, a course by its name, or "none"; or only these topics.

    With no course, it is the one that `tutor course` remembers.
    """
    adopt(_remembered(topics) if course is None else _read(str(course), topics))


def course(
    file: str | Path | None = None, *, topics: str | Sequence[str] = "", forget: bool = False
) -> Shown:
    """Choose the course that is followed, here and by every command from now on, or show it."""
    if forget and (file or topics):
        raise Refusal("`--forget` takes no course or topics.", "A new course replaces the old one.")
    if not (file or topics or forget):
        return _shown()
    words = topics if isinstance(topics, str) else ",".join(topics)
    page = _forget() if forget else _remember(str(file or ""), words)
    follow()
    return page


def _shown() -> Shown:
    """The course that is remembered, or else how to choose one."""
    from tutor.papers.course_file import read_course, shipped
    from tutor.study.course import overview
    from tutor.working.blocks import Lines
    from tutor.working.prose import Code, phrase

    if _memory().exists():
        with following(_remembered()):
            name = _choice()[0]
            where = [say("From `#`.", name)] * (name != NONE)
            return Shown(overview(*where, say("`tutor course --forget` stops following it.")))
    ways = {name: read_course(file).title for name, file in shipped().items()}
    ways |= {"FILE": "Your lecturer's course file", "--topics knn,kmeans": "Only these topics"}
    rows = Lines([(phrase(Code(f"tutor course {way}")), phrase(w)) for way, w in ways.items()])
    return Shown(Document("", notes=[say("No course is chosen, so every topic is on it."), rows]))


def _remember(course: str, topics: str) -> Shown:
    """With no course, the topics are picked from the one that is remembered."""
    import json

    from tutor.papers.course_file import find_course, shipped
    from tutor.render.disk import write_whole
    from tutor.study.course import overview

    name, topics = course or _choice()[0], "" if topics == "all" else topics
    if name == NONE and not topics:
        return _forget()
    with following(_read(name, topics)):
        words = "Every command now follows this. `tutor course --forget` undoes that."
        page = overview(say(words))
    if name != NONE and (file := find_course(name)) != shipped().get(name):
        name = str(file.absolute())
    _memory().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole({_memory(): json.dumps({"course": name, "topics": topics}).encode()})
    return Shown(page)


def _forget() -> Shown:
    _memory().unlink(missing_ok=True)
    return Shown(Document("", notes=[say("No course is followed now. Your progress is kept.")]))


def _memory() -> Path:
    return home() / "course.json"


def _choice() -> tuple[str, str]:
    """The course and the topics that are remembered."""
    if not os.path.exists(_memory()):  # noqa: PTH110
        return NONE, ""
    import json

    try:
        kept = json.loads(read_text(_memory()))
        return str(kept["course"]), str(kept["topics"])
    except (ValueError, KeyError, TypeError):
        raise Refusal(f"`{_memory()}` is damaged.") from None


def _remembered(topics: str | Sequence[str] = "") -> Course:
    try:
        name, picked = _choice()
        course = _read(name, picked)
    except Refusal as refusal:
        cause = "That is the course that tutor remembers."
        fix = "Correct it, choose another by `tutor course FILE`, or run `tutor course --forget`."
        refusal.faults.append(Fault(cause, fix))
        raise
    return _read(name, topics) if topics else course


def _read(name: str, topics: str | Sequence[str]) -> Course:
    if name == NONE and not topics:
        return Course()
    from tutor.papers.course_file import find_course, read_course, with_topics

    course = Course() if name == NONE else read_course(find_course(name))
    return with_topics(course, from_python(topics, Place("--topics"))) if topics else course
