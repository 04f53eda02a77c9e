"""Reading a course file. `docs/course.md` describes it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any
from unicodedata import normalize

from tutor.methods.conventions import CONVENTIONS, read_conventions
from tutor.problem import library
from tutor.problem.course import Course, following
from tutor.problem.given import Given
from tutor.problem.keys import TITLE, Key, number, raw, text
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence, is_empty, spelled
from tutor.problem.refusal import Refusal, did_you_mean, listed, quoted
from tutor.problem.scalars import canonical

from .records import load_prose, record
from .topics import CORE, methods_of

TOPICS = Key("topics", raw(), "Its methods or families, each with a weight if need be.")
NOTATION = Key("notation", raw(), "Its own letters for the symbols.")
EXAM = Key("exam", text(), "The day of the exam.", aliases=("exam_date",))
FOLDERS = [Key(name, text(), "A folder.") for name in ("problems", "lessons", "questions")]
_KEYS: tuple[Key[Any], ...] = (TITLE, TOPICS, CONVENTIONS, NOTATION, EXAM, *FOLDERS)
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def shipped() -> dict[str, Path]:
    return {file.stem: file for file in library.files_in(library.folder("courses"))}


def find_course(name: str) -> Path:
    """A file wins over a course of the same name that comes with the program."""
    for path in (name, f"{name}.yaml", f"{name}/course.yaml"):
        if os.path.isfile(path):  # noqa: PTH113
            return Path(path)
    if name in shipped():
        return shipped()[name]
    names = listed(f"`{known}`" for known in shipped())
    fix = f"The courses that come with tutor are {names}. To pick topics, use `--topics`."
    raise Refusal(f"there is no course file `{name}`.", did_you_mean(name, shipped()) or fix)


def read_course(file: Path) -> Course:
    root = load_prose(file)
    given = record(root, _KEYS, file, "A course")
    problems, lessons, questions = (_folder(given, key) for key in FOLDERS)
    for own in library.files_in(problems):
        if (library.folder() / f"{own.stem}.yaml").exists():
            raise given.refusal(FOLDERS[0], f"the library has a `{own.stem}` too.", "Rename yours.")
    course = Course(
        " ".join(given.get(TITLE, file.stem).split()),
        exam=_exam(given),
        problems=problems,
        lessons=lessons,
        questions=questions,
        notation=_notation(given.need(NOTATION)) if NOTATION in given else {},
    )
    course = with_topics(course, given.need(TOPICS)) if TOPICS in given else course
    conventions = read_conventions(given.get(CONVENTIONS, Scalar("")), [*CORE, *course.weights])
    return course._replace(conventions=conventions)


def with_topics(course: Course, node: Node) -> Course:
    """A method's own weight wins over its family's. One with none keeps the course's."""
    lessons = {canonical(file.stem): file.stem for file in library.files_in(course.lessons)}
    weights: dict[str, float] = {}
    own: dict[str, float] = {}
    named: set[str] = set()
    for word, value in _weighted(node):
        share = Scalar(spelled(value).removesuffix("%"), value.place)
        weight = 0 if is_empty(value) else number(above=0, most=1_000).read(share, "weight")
        try:
            with following(Course()):
                methods = methods_of(word.text, word.place)
        except Refusal:
            if canonical(word.text) not in lessons:
                raise
            own[lessons[canonical(word.text)]] = weight or 1
            continue
        if (name := " ".join(methods)) in named:
            raise Refusal(f"{quoted(word.text)} is given twice.", "Keep one.", word.place)
        named.add(name)
        for method in (m for m in methods if m == name or m not in named):
            weights[method] = weight or course.weights.get(method, 1)
    if not weights:
        raise Refusal("`topics` names no method.", "Write it as in `knn, kmeans`.", node.place)
    return course._replace(weights=weights, own_weights=own)


def _weighted(node: Node) -> Iterator[tuple[Scalar, Node]]:
    if isinstance(node, Mapping):
        yield from node.pairs
    elif isinstance(node, Sequence):
        yield from (pair for item in node.items for pair in _weighted(item))
    else:
        for item in filter(str.strip, re.split("[,;\n]", node.text)):
            name, _, weight = item.replace("=", ":").partition(":")
            yield Scalar(name.strip(), node.place), Scalar(weight.strip(), node.place)


def _folder(given: Given, key: Key[str]) -> Path | None:
    if key not in given:
        return None
    name = os.path.expanduser(given.need(key).strip().replace("\\", "/"))  # noqa: PTH111
    if not os.path.isdir(folder := given.source.folder / name):  # noqa: PTH112
        fix = "It is looked for beside the course file."
        raise given.refusal(key, f"there is no folder {quoted(name)}.", fix)
    return folder.resolve()


def _exam(given: Given) -> date | None:
    if EXAM not in given:
        return None
    typed = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)|,", " ", given.need(EXAM)).split())
    for form in _DATES:
        with suppress(ValueError):
            return datetime.strptime(typed, form).date()
    cause = f"{quoted(given.need(EXAM))} is not a date that can be read in only one way."
    raise given.refusal(EXAM, cause, "Write it as in `2027-05-14` or `14 May 2027`.")


def _notation(node: Node) -> dict[str, str]:
    fix = "Give the usual letter and then yours, as in `M1: μ₁` or `w: θ`."
    if not isinstance(node, Mapping):
        raise Refusal("`notation` holds symbols and their new names.", fix, node.place)
    found: dict[str, str] = {}
    for word, value in node.pairs:
        usual, own = (normalize("NFKC", spelled(x)).replace("_", "") for x in (word, value))
        ending = "1?" if usual in ("M", "M1") else ""
        for name, place in ((usual, word.place), (own, value.place)):
            if not re.fullmatch(f".{ending}", name) or not name[0].isalpha():
                raise Refusal(f"{quoted(name)} is not one letter.", fix, place)
        if usual[0] in found or own[0] in found.values():
            raise Refusal("this letter is given twice.", "Keep one of them.", word.place)
        found[usual[0]] = own[0]
        if ending:
            found["M1"] = own if spelled(value)[1:] == "1" else f"{own[0]}₁"
    return found
