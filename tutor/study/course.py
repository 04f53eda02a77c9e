"""A course as a page. Making it reads, and so checks, all of the lecturer's own material."""

from tutor.methods.registry import by_family
from tutor.papers import written_bank
from tutor.papers.topics import course_methods
from tutor.problem import library
from tutor.problem.course import current
from tutor.problem.nodes import as_text
from tutor.working.blocks import Block, Lines
from tutor.working.prose import Code, Text, counted, listed, phrase
from tutor.working.trace import Document, section

from .bank import own_questions
from .explaining import lesson
from .explaining.catalogue import own_problems


def overview(*notes: Text) -> Document:
    course = current()
    weights = {**(course.weights or course_methods()), **course.own_weights}

    def weighted(name: str) -> str:
        return name if len(set(weights.values())) == 1 else f"{name}\xa0({weights[name]:g})"

    topics = {title: ", ".join(map(weighted, own)) for title, own in by_family(weights).items()}
    conventions = {
        method or "Every method": listed([Code(f"{k.text}: {as_text(v)}") for k, v in own], most=50)
        for method, own in course.conventions.items()
    }
    letters = [f"{own} for {usual}" for usual, own in course.notation.items() if usual != "M"]
    sizes = {
        "problem": len(own_problems()),
        "lesson": len([lesson.load(file.stem) for file in library.files_in(course.lessons)]),
        "quiz question": len(own_questions()),
        "written question": len(written_bank.own_questions()),
    }
    material = [counted(size, noun) for noun, size in sizes.items() if size]
    facts = {
        "Exam": f"{course.exam.day} {course.exam:%B %Y}" if course.exam else "",
        "Notation": ", ".join(letters),
        "Its own": ", ".join(material),
    }

    def rows(pairs: dict[str, str] | dict[str, Text]) -> list[Block]:
        found = [(phrase(name), phrase(words)) for name, words in pairs.items() if words]
        return [Lines(found)] if found else []

    steps = [section("Topics", *rows(topics)), section("Conventions", *rows(conventions))]
    return Document(course.title or "Your topics", rows(facts), steps, notes=notes)
