import io
import re
from types import SimpleNamespace

import pytest

from tests.support import Session, run
from tutor.problem.refusal import Refusal
from tutor.render.terminal.output import Terminal
from tutor.study.bank import FOLDER, Question, bank, bank_topics, questions_on, read_questions
from tutor.study.explaining import lesson
from tutor.study.history.store import Store
from tutor.study.revising.quiz import Quiz

OWN = """\
topic: week 3
questions:
  - question: "What is [bold]x[/bold] # 1?"
    answer: 3
    wrong: [1, k = 2]
    reason: It costs $5 and $6.
"""


def test_the_bank_is_large_and_covers_every_lesson():
    questions = bank()
    assert len(questions) == len({q.id for q in questions}) == len({q.question for q in questions})
    assert len(questions) >= 120
    assert set(bank_topics()) == set(lesson.topics())
    assert all(len(q.wrong) == 3 and q.reason for q in questions)


@pytest.mark.parametrize("topic", bank_topics())
def test_the_bank_passes_the_checks_on_a_lecturers_file(topic):
    checked = read_questions(FOLDER / f"{topic}.yaml")
    assert [q[1:] for q in checked] == [q[1:] for q in bank(topic)]


@pytest.mark.parametrize("pick", [max, min])
def test_guessing_by_length_does_no_better_than_chance(pick):
    worded = [q for q in bank() if len(q.answer) > 10]
    hits = sum(pick([*q.wrong, q.answer], key=len) == q.answer for q in worded)
    assert hits / len(worded) < 0.28


def test_a_topic_may_be_a_method_or_a_family():
    assert {q.topic for q in questions_on("SVR")} == {"svm"}
    assert {q.topic for q in questions_on("classification")} >= {"knn", "svm"}
    with pytest.raises(Refusal, match="Did you mean `dbscan`"):
        questions_on("dbscn")


def test_a_quiz_at_a_terminal_marks_explains_and_saves_each_answer():
    session = Session("quiz", "knn", "-n", 3)
    for n in range(2):
        session.wait("(a-d): ")
        page = " ".join(session.text.rpartition("── Question")[2].split())
        question = next(q for q in bank("knn") if q.question in page)
        options = {text: letter for letter, text in re.findall(r" ([a-d])\) (.*)", session.text)}
        session.press(options[question.wrong[0] if n else question.answer] + "\r")
    session.wait("(a-d): ")
    assert [attempt.score for attempt in Store.to_read().attempts()] == [1, 0]
    session.press("q\r")
    assert session.finish() == 0
    assert question.reason in " ".join(session.text.split())
    assert "1 out of 2." in session.text
    assert question.question in " ".join(run("quiz", "knn", "-n", 1).stdout.split())


def test_a_seed_fixes_the_quiz_and_the_key_moves_about():
    first, again = (run("quiz", "--seed", 4, "-n", 30, stdin="?\n" * 30).stdout for _ in "12")
    assert first == again
    assert set(re.findall(r"The answer is (\w)\)", first)) == set("abcd")


def test_a_lecturers_text_stays_text(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN)
    shown = run("quiz", "--file", tmp_path / "own.yaml", stdin="2\nk = 2\n").stdout
    for words in ("[bold]x[/bold] # 1?", "k = 2", "$5 and $6", "Type a, b or c", "0 out of 1."):
        assert words in shown


@pytest.mark.parametrize(
    ("options", "lines", "choice"),
    [
        (["3", "1", "7"], ["1", "b"], "1"),
        (["3", "1", "7"], ["1", "a"], "3"),
        (["3", "1", "7"], ["7"], "7"),
        (["1", "3", "7"], ["1"], "1"),
        (["k = 3", "k = 1"], ["1", "b"], "k = 1"),
        (["Two", "One"], ["1", "(b)"], "One"),
        (["B", "A"], ["a", "b)"], "A"),
        (["AA", "Aa"], ["aa", "a"], "AA"),
        (["Stay", "Quit"], ["quit", "y"], "Quit"),
    ],
)
def test_what_could_mean_two_options_is_asked_again(options, lines, choice, monkeypatch):
    monkeypatch.setattr("sys.stdin", typed := io.StringIO("\n".join(lines)))
    store, in_order = Store.open(), SimpleNamespace(sample=lambda texts, _: texts)
    Quiz(store, Terminal(), in_order).run([Question("id", "t", "?", options[0], options[1:], "")])
    assert (store.written(*store.attempts()), typed.read()) == ({("choice",): choice}, "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    answer: 3\n", "", "no `answer`"),
        ("answer:", "anwser:", "Did you mean `answer`"),
        ("[1, k = 2]", "[1, 3]", "among the options twice"),
        ("[1, k = 2]", "[(1, 2), (3, 4)]", "cut short by a comma"),
        ("[1, k = 2]", "[]", "1 to 7 wrong options"),
        ("It costs", "Note: it costs", "line 6: this is not valid YAML"),
        ("[1, k = 2]", "&a [*a]", "alias"),
        ("[1, k = 2]", "[" * 2000, "not valid YAML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_question_file_is_refused(tmp_path, old, new, message):
    (tmp_path / "own.yaml").write_text(OWN.replace(old, new))
    with pytest.raises(Refusal) as refusal:
        read_questions(tmp_path / "own.yaml")
    assert message in " ".join(str(refusal.value).split())
