"""Written questions, each with its model answer in points: the bank's, and a lecturer's own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from tutor.methods.registry import method_named
from tutor.problem import course, library, nodes
from tutor.problem.keys import QUESTION, Key, choice, labels, text
from tutor.problem.nodes import Node, Scalar
from tutor.problem.refusal import Place, Refusal
from tutor.problem.scalars import canonical
from tutor.problem.source import Source, open_source
from tutor.questions.example import library_problem
from tutor.questions.keys import EXAMPLE, POINTS
from tutor.questions.points import read_points
from tutor.questions.reading import read_question
from tutor.render.spelling import plain
from tutor.working.prose import say

from .problems import Problem
from .question_file import ID, is_quiz, lesson_topic, read_question_file
from .records import load_content, record
from .topics import course_methods, course_topics, methods_of, topic_of

FOLDER = Path(__file__).parent / "written"
FORMS = ("explain", "define", "algorithm", "strengths", "compare", "derive")
# The ids of the bank start with the first, and those of a lecturer's questions with the second.
BANK, OWN = "written/", "own/written/"
BY_AI = "An AI model wrote this question and its model answer. Check it against your notes."

FORM = Key("form", choice(*FORMS), "The kind of answer that it wants.")
ALGORITHM = Key("algorithm", text(), "A library problem, whose method's lines are points.")
NEEDS = Key("needs", labels(), "Any other topics that it asks about.")


class WrittenQuestion(NamedTuple):
    """`example` and `algorithm` name library problems, whose solver supplies those points.

    `needs` lists any other topics that it asks about.
    """

    id: str
    topic: str
    form: str
    question: str
    points: list[str]
    example: str = ""
    algorithm: str = ""
    needs: tuple[str, ...] = ()

    @property
    def names(self) -> set[str]:
        """What a paper file may call it: its id, or for a lecturer's own, `TOPIC/ID`."""
        return {self.id, self.id.removeprefix(OWN)}

    def problem(self) -> Problem:
        """As a problem file would give it."""
        lines: Sequence[str] = ()
        if self.algorithm:
            lines = read_question(open_source(library.path(self.algorithm))).algorithm
        points = [*(plain(say(line)) for line in lines), *self.points]
        keys = {"question": self.question, "example": self.example}
        keys["note"] = BY_AI * self.id.startswith(BANK)
        pairs: list[tuple[Scalar, Node]] = [(Scalar(k), Scalar(v)) for k, v in keys.items() if v]
        pairs.insert(1, (Scalar(POINTS.name), nodes.Sequence(list(map(Scalar, points)))))
        problem = Problem.from_source(Source(self.id, Path(), pairs))
        return problem._replace(item=self.id, topic=self.topic)


def written_bank(*topics: str) -> list[WrittenQuestion]:
    """The questions on these topics, or on all."""
    return [
        WrittenQuestion(topic=file.stem, **{"points": [], **keys})
        for file in sorted(FOLDER.glob("*.yaml"))
        if file.stem in topics or not topics
        for keys in load_content(file)["questions"]
    ]


def written_on(word: str | None = None, place: Place | None = None) -> list[WrittenQuestion]:
    """The course's questions: all, or those of a topic, of a method's topic, or of a family.

    A topic that is not on the course is given whole to anyone who asks for it by name.
    """
    own, topics = own_questions(), set(course_topics())
    known = {*topics, *course_methods()}
    if word is not None:
        names = {*(file.stem for file in FOLDER.glob("*.yaml")), *(q.topic for q in own)}
        topics = {name for name in names if canonical(name) == canonical(word)}
        methods = [] if topics else methods_of(word, place)
        topics |= set(map(topic_of, methods))
        own = [question for question in own if question.topic in topics]
        known |= {*topics, *methods}
    bank = written_bank(*topics) if topics else []
    if course.current().weights:
        bank = [q for q in bank if q.topic not in course_topics() or known >= set(_needs(q))]
    return [*bank, *own]


def _needs(question: WrittenQuestion) -> Iterator[str]:
    yield from question.needs
    for name in filter(None, (question.example, question.algorithm)):
        yield method_named(open_source(library.path(name)).method.text)


def drawn(questions: Sequence[WrittenQuestion], chance: Random) -> Iterator[WrittenQuestion]:
    """Topics come by their weights on the course, and one that has come is then less likely."""
    weights, left = course_topics(), list(questions)
    sizes, seen = Counter(question.topic for question in left), Counter[str]()
    while left:
        odds = [weights.get(q.topic, 1) / sizes[q.topic] / (1 + seen[q.topic]) ** 3 for q in left]
        question = left.pop(chance.choices(range(len(left)), odds)[0])
        seen[question.topic] += 1
        yield question


def own_questions() -> list[WrittenQuestion]:
    """Those in the course's folder, where there may be quiz questions too."""
    files = library.files_in(course.current().questions)
    return [question for file in files for question in read_written(file)]


def read_written(file: Path) -> list[WrittenQuestion]:
    """A file of quiz questions has none."""
    return read_question_file(file, _question, lambda entry: not is_quiz(entry))


def _question(node: Node, file: Path, topic: str) -> WrittenQuestion:
    given = record(node, (ID, FORM, QUESTION, POINTS, EXAMPLE, ALGORITHM, NEEDS), file)
    if QUESTION not in given or not (POINTS in given or ALGORITHM in given):
        fix = "Give what is asked, and list what a good answer says."
        raise Refusal("a written question has `question` and `points`.", fix, node.place)
    asked, points = given.need(QUESTION).strip(), read_points(given) if POINTS in given else []
    example, algorithm = (
        library_problem(given.need(key), given.place(key)) if key in given else ""
        for key in (EXAMPLE, ALGORITHM)
    )
    topic, needs = lesson_topic(topic), tuple(given.get(NEEDS) or ())
    name, form = f"{OWN}{topic}/{given.get(ID, asked)}", given.get(FORM, FORMS[0])
    texts = [f"{point.text} [{point.marks or 1:g}]" for point in points]
    return WrittenQuestion(name, topic, form, asked, texts, example, algorithm, needs)
