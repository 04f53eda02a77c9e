"""Quiz questions: those that come with the program, and a lecturer's own file of them."""

from pathlib import Path
from typing import NamedTuple

from tutor.papers.question_file import ID, is_quiz, lesson_topic, read_question_file
from tutor.papers.records import load_content, record
from tutor.papers.topics import course_topics, methods_of, topic_of
from tutor.problem import library
from tutor.problem.course import current
from tutor.problem.given import Given
from tutor.problem.keys import Key, raw, text
from tutor.problem.nodes import Node, Sequence
from tutor.problem.refusal import Refusal, quoted
from tutor.problem.scalars import canonical

FOLDER = Path(__file__).parent / "questions"
# Sets a lecturer's ids apart from the bank's in the student's history.
OWN = "own/"
MOST_OPTIONS = 8

QUESTION = Key("question", text(), "It is what is asked.")
ANSWER = Key("answer", text(), "It is the right option.")
WRONG = Key("wrong", raw(), "It lists the wrong options.")
REASON = Key("reason", text(), "It is shown after the student has answered.")


class Question(NamedTuple):
    id: str
    topic: str
    question: str
    answer: str
    wrong: list[str]
    reason: str


def bank_topics() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.yaml"))


def bank(*topics: str) -> list[Question]:
    """The questions on these topics, or on all. Those of the course's own folder come first."""
    return [q for q in own_questions() if q.topic in topics or not topics] + [
        Question(topic=topic, **keys)
        for topic in bank_topics()
        if topic in topics or not topics
        for keys in load_content(FOLDER / f"{topic}.yaml")["questions"]
    ]


def own_questions() -> list[Question]:
    """The course's, each under the lesson's name for its topic if there is one."""
    files = library.files_in(current().questions)
    found = (question for file in files for question in read_questions(file, among_written=True))
    return [question._replace(topic=lesson_topic(question.topic)) for question in found]


def questions_on(word: str | None) -> list[Question]:
    """Those of a topic, of a method's topic, or of a family; with no word, the course's."""
    own = [question.topic for question in own_questions()]
    if word is None:
        return bank(*course_topics(), *own)
    named = [topic for topic in (*bank_topics(), *own) if canonical(topic) == canonical(word)]
    return bank(*named or dict.fromkeys(map(topic_of, methods_of(word))))


def read_questions(file: Path, among_written: bool = False) -> list[Question]:
    """In a course's folder they may stand `among_written` questions."""
    return read_question_file(file, _question, lambda entry: is_quiz(entry) or not among_written)


def _question(node: Node, file: Path, topic: str) -> Question:
    given = record(node, (ID, QUESTION, ANSWER, WRONG, REASON), file)
    for key in (QUESTION, ANSWER, WRONG):
        if key not in given:
            raise Refusal(f"this question has no `{key.name}`.", key.help, node.place)
    asked, answer, reason = (_one_line(given.get(k, "")) for k in (QUESTION, ANSWER, REASON))
    name = f"{OWN}{topic}/{given.get(ID, asked)}"
    return Question(name, topic, asked, answer, _wrong(given, answer), reason)


def _wrong(given: Given, answer: str) -> list[str]:
    node = given.need(WRONG)
    options = [answer]
    for item in node.items if isinstance(node, Sequence) else [node]:
        option = _one_line(text().read(item, WRONG.name))
        # In [(1, 2), (3, 4)] YAML sees four options.
        if not option or (option.count("(") > option.count(")") and "," not in option):
            fix = "Put an option that has a comma in quotes."
            raise Refusal("an option is empty, or cut short by a comma.", fix, item.place)
        if option in options:
            cause = f"{quoted(option)} is among the options twice."
            raise Refusal(cause, "`wrong` lists only the wrong ones, once each.", item.place)
        options.append(option)
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise given.refusal(WRONG, f"a question has 1 to {MOST_OPTIONS - 1} wrong options.")
    return options[1:]


def _one_line(words: str) -> str:
    return " ".join(words.split())
