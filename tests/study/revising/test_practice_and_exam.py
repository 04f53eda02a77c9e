import re
import signal

import pytest

from tests.support import Session, run
from tutor.marking.answers.claims import axes_of
from tutor.marking.answers.file import Answers
from tutor.marking.engine.marker import Marker
from tutor.marking.reports.model import model
from tutor.marking.reports.prompts import prompts
from tutor.methods.registry import METHODS
from tutor.papers.generation import generate
from tutor.papers.planning import plan
from tutor.render.terminal.output import Terminal
from tutor.study.history.store import Store
from tutor.study.revising import practice

PROMPT = " > "
PAPER = """\
title: Week 3
minutes: 20
problems:
  - method: distance
    data: (0, 0) (3, 4)
    marks: 2
  - method: kmeans
    data: 1 2 9 10
    centroids: [1, 9]
    marks: 8
"""


def right_lines(exercise):
    """What a student who makes no slip types at each prompt."""
    asked = prompts(Marker(exercise, few=True).follow(Answers()), few=True)
    return [
        ", ".join(model(q.filed.entry, [cell], len(axes_of(q.filed.entry))) for cell in q.cells)
        for q in asked
    ]


def type_in(session, *lines):
    for line in lines:
        session.answer(PROMPT, line)


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "paper.yaml").write_text(PAPER)
    return tmp_path / "paper.yaml"


@pytest.mark.parametrize("method", METHODS)
def test_right_answers_at_the_prompt_earn_full_marks(method, monkeypatch):
    lines = iter([*right_lines(generate(method, 2).question.exercise), "q"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    practice.Practice(Store.open(), Terminal(), [method], seed=2).run()
    (attempt,) = Store.to_read().attempts()
    assert (attempt.item, attempt.share, next(lines, None)) == (method, 1, None)


def test_practice_survives_a_kill_and_remembers_hints():
    lines = right_lines(generate("kmeans", 5).question.exercise)
    session = Session("practice", "kmeans", "--seed", 5)
    type_in(session, "?", *lines[:3])
    session.wait(PROMPT)
    session.child.kill(signal.SIGKILL)
    session.finish()
    resumed = run("practice", stdin="\n".join([*lines[3:], "s", "q\n"]))
    assert "Resuming" in resumed.stdout
    assert "(100%)" in resumed.stdout
    (attempt,) = Store.to_read().attempts()
    assert (attempt.share, attempt.hints) == (1, 1)


def test_quit_saves_a_problem_and_resuming_shows_the_answers():
    first = right_lines(generate("kmeans", 5).question.exercise)[0]
    stopped = run("practice", "kmeans", "--seed", 5, stdin=f"{first}\nquit\n")
    assert "Your answers are saved" in stopped.stdout
    assert "so far" not in stopped.stdout
    assert first in run("practice").stdout.partition("Your answers so far:")[2]


def test_top_returns_to_the_first_entry_of_a_question(paper):
    kmeans = right_lines(plan(paper).paper().problems[1].question.exercise)
    lines = ["", "2", "5 5", *kmeans[1:-1], "top", *kmeans, "end", "y", "9", "\n"]
    sat = run("exam", paper, stdin="\n".join(lines)).stdout
    assert "8 out of 8" in sat
    assert "Type 1, 2 or all." in sat


def test_progress_recommends_what_today_would_set():
    lines = right_lines(generate("knn", 2).question.exercise)
    run("practice", "knn", "--seed", 2, stdin="\n".join([*lines, "q\n"]))
    page = run("progress", "--exam-date", "tomorrow").stdout
    assert ", tomorrow." in page
    task = re.search(r"Next is (knn: \d+ quiz questions)", page)[1]
    assert re.search(rf"knn: 1 problem +12 min +done\n +{task}", run("today").stdout)
    assert "You have not tried kmeans yet" in run("practice").stdout


def test_practice_with_no_topic_returns_to_what_went_badly():
    assert "You have not tried knn yet" in run("practice").stdout
    run("practice", "silhouette", stdin="-7\n")
    assert "Your weakest method is silhouette" in run("practice").stdout


def test_a_whole_exam_with_a_skip_a_kill_and_a_revisit(paper):
    distance, kmeans = (right_lines(q.question.exercise) for q in plan(paper).paper().problems)
    session = Session("exam", paper)
    type_in(session, "", "1", "list", "", "?", *kmeans[:2])
    session.wait(PROMPT)
    session.child.kill(signal.SIGKILL)
    session.finish()
    assert "There are no hints here" in session.text
    assert "left" in session.text
    paper.unlink()

    session = Session("exam")
    type_in(session, "", *kmeans[2:], "1", *["5"] * len(distance))
    type_in(session, "1", *[""] * (len(distance) - 1), "25")
    session.wait(PROMPT)
    assert not {"✓", "✗"} & set(session.text)
    session.press("end\r")
    session.answer("or `quit` > ", "1")
    session.answer("or `quit` > ", "")
    assert session.finish() == 0
    report = session.text.partition("Week 3 · Results")[2]
    assert "8 out of 8" in report
    assert "Watch for: no square root." in report
    assert "`tutor explain distance`" in report
    assert "`tutor explain kmeans`" not in report
    assert "√25 = 5" in report
    assert "No square root, in 1 problem" in run("progress").stdout
    assert "8 out of 8" in run("exam", "--review").stdout


def test_two_terminals_on_one_exam_keep_each_others_answers(paper):
    distance, kmeans = (right_lines(q.question.exercise) for q in plan(paper).paper().problems)
    first = Session("exam", paper)
    type_in(first, "")
    first.wait(PROMPT)
    second = Session("exam", paper)
    type_in(second, "2", *kmeans, "quit")
    assert second.finish() == 0
    first.press("1\r")
    type_in(first, *distance, "end")
    first.answer("or `quit` > ", "")
    assert first.finish() == 0
    assert "10 out of 10 (100%)" in first.text


def test_the_paper_is_taken_in_when_time_runs_out(paper):
    distance = right_lines(plan(paper).paper().problems[0].question.exercise)
    assert "exam is saved" in run("exam", paper, stdin="\n".join(["", "1", *distance, ""])).stdout
    store = Store.open()
    store.save(exam=store.exams()[0]._replace(seconds_used=20 * 60 - 1))
    session = Session("exam")
    session.answer("or `quit` > ", "")
    assert session.finish() == 0
    assert "Time is up." in session.text
    assert "2 out of 10" in session.text
    assert [attempt.score for attempt in store.attempts()] == [2, None]


def test_other_options_start_another_exam_and_new_gives_up_the_rest(paper):
    def unfinished():
        return [exam.title for exam in Store.to_read().exams() if not exam.finished]

    run("exam", paper, stdin="\n")
    run("exam", "--topics", "distance", stdin="\n")
    assert unfinished() == ["Week 3", "Mock exam"]
    assert "Resuming" not in run("exam", paper, "--new", stdin="\n").stdout
    assert unfinished() == ["Week 3"]


@pytest.mark.parametrize(("chosen", "is_asked"), [("", False), ("P1", False), ("P1 P6 P8", True)])
def test_an_exam_never_names_support_vectors_that_the_student_did_not(tmp_path, chosen, is_asked):
    (tmp_path / "paper.yaml").write_text("problems: [svm-three-support-vectors]")
    sat = run("exam", tmp_path / "paper.yaml", stdin=f"\n1\nyes\n{chosen}\n\n\n\n").stdout
    assert ("P8 > " in sat) == is_asked
    assert ("Not asked" in sat) != is_asked


def test_end_has_a_problem_marked_as_it_stands():
    first = right_lines(generate("kmeans", 5).question.exercise)[0]
    done = run("practice", "kmeans", "--seed", 5, stdin=f"{first}\nend\nquit\n")
    (attempt,) = Store.to_read().attempts()
    assert 0 < attempt.share < 1
    assert "Enter sets another" in done.stdout


@pytest.mark.parametrize(
    ("words", "before"),
    [
        ("check kmeans-six-points", []),
        ("practice knn", []),
        ("practice knn", ["end"]),
        ("quiz", []),
        ("exam --topics distance", []),
        ("exam --topics distance", [""]),
        ("exam --topics distance", ["", "1"]),
        ("exam --topics distance", ["", "end"]),
        ("exam --topics distance", ["", "end", "y"]),
    ],
)
def test_quit_is_named_and_leaves_every_prompt(words, before):
    done = run(*words.split(), stdin="\n".join([*before, "Quit", "unread\n"]))
    assert (done.returncode, "unread" in done.stdout) == (0, False)
    assert "`quit`" in done.stdout.partition("Quit\n")[0]
    assert "Quit\n" in done.stdout
