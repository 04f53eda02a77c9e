import json
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from tests.study.stepping.test_stepper import Learner
from tests.support import run, shown
from tutor.papers.written_bank import written_bank
from tutor.problem.course import Course, following
from tutor.study.bank import bank, questions_on
from tutor.study.history.overview import agenda, overview
from tutor.study.history.plan import Plan
from tutor.study.history.progress import Progress
from tutor.study.history.schedule import next_method
from tutor.study.history.store import Attempt, Exam, Store, new_id
from tutor.study.revising.quiz import chosen

NOW = datetime(2090, 3, 1, 12).astimezone(UTC)
WEIGHTS = {"knn": 1, "kmeans": 2, "dbscan": 1, "svm": 4}


def course(days=3):
    return following(Course("ML", WEIGHTS, exam=date(2090, 3, 1) + timedelta(days)))


def plan(day=0):
    return Plan(Progress(Store.open(), NOW + timedelta(day)))


def record(kind, topic, item, share=1.0, day=0):
    at = (NOW + timedelta(day)).isoformat()
    score = None if kind == "lesson" else share
    Store.open().save(Attempt(new_id(), kind, topic, item, "", at, at, score, 1))


def do(task, day=0):
    if task.kind == "mock":
        at = (NOW + timedelta(day)).isoformat()
        exam = Exam(new_id(), "Mock", "", task.minutes, 0, at, at)
        Store.open().save(
            Attempt("m", "exam", "svm", "svm", "", at, at, 1, 1, 0, exam.id), exam=exam
        )
    else:
        for item in task.items:
            record(task.kind.replace("problem", "practice"), task.topic, item, day=day)


def test_the_first_day_starts_with_the_heaviest_topic_lesson_first():
    with course():
        first = [(task.topic, task.kind) for task in plan().tasks[:5]]
    kinds = ("lesson", "problem", "quiz", "written")
    assert first == [*(("svm", kind) for kind in kinds), ("kmeans", "lesson")]


@pytest.mark.parametrize("minutes", [20, 45, 60, 200])
def test_each_day_goes_on_from_what_is_done_and_the_forecast_holds(minutes):
    Store.open().set_minutes(minutes)
    with course():
        forecast = plan().left_out
        for day in range(3):
            tasks = plan(day).tasks
            assert 0 < sum(task.minutes for task in tasks) <= minutes
            assert (tasks[-1].kind == "mock") == (day == 2)
            for n, task in enumerate(tasks):
                assert plan(day).tasks == tasks[n:]
                do(task, day)
            assert not plan(day).tasks
        assert len(plan(2).left_out) <= len(forecast)


def test_too_little_time_is_admitted_with_what_would_be_enough():
    Store.open().set_minutes(30)
    with course():
        enough = plan().enough_minutes()
        page = shown(agenda(plan()))
        assert "dbscan" in page.partition("Left out:")[2]
        assert f"about {enough} minutes a day" in page
        Store.open().set_minutes(enough)
        assert "Not enough time" not in shown(agenda(plan()))


def test_what_went_badly_comes_first_and_a_passed_check_needs_no_lesson():
    record("lesson", "dbscan", "lesson/dbscan", day=-1)
    record("check", "dbscan", "dbscan", 0.2, day=-1)
    record("check", "svm", "svm", day=-1)
    with course(30):
        tasks = plan().tasks
    assert (tasks[0].items, tasks[0].why) == (("dbscan",), "weak")
    assert [task.kind for task in tasks if task.topic == "svm"][:2] == ["quiz", "written"]


def test_the_day_of_the_exam_is_for_revision_first():
    for method in WEIGHTS:
        record("practice", method, method, 0.7, day=-2)
    with course(0):
        assert {task.items[0] for task in plan().tasks if task.why == "due"} == set(WEIGHTS)


def test_a_lecturers_lesson_with_no_questions_is_planned(tmp_path):
    (tmp_path / "ethics.yaml").touch()
    with following(Course("ML", {"knn": 1}, lessons=tmp_path)):
        (task,) = (task for task in plan().tasks if task.topic == "ethics")
        do(task)
        assert (task.items, plan().progress.readiness("ethics")) == (("lesson/ethics",), 1)


def test_the_students_date_wins_over_the_courses():
    with course():
        Store.open().set_exam_date(date(2090, 3, 9))
        assert plan().progress.exam_date == date(2090, 3, 9)
        Store.open().set_exam_date(None)
        assert plan().progress.exam_date == date(2090, 3, 4)


def test_progress_keeps_to_the_course_and_a_quiz_alone_is_not_readiness():
    record("practice", "pca", "pca", 0, day=-1)
    record("lesson", "knn", "lesson/knn")
    for question in bank("svm"):
        record("quiz", "svm", question.id)
    with course():
        progress = plan().progress
        page = shown(overview(progress))
        assert progress.readiness("svm") == pytest.approx(0.2)
        assert not progress.to_revise()
    assert "begun 2 topics of 5" in page
    assert "knn" not in page.partition("Not begun")[2]
    assert page.count("pca") == 1


def test_no_two_questions_share_a_history():
    assert not {q.id for q in bank()} & {q.id for q in written_bank()}


def test_practice_and_quiz_follow_the_weights():
    with course():
        assert next_method(list(WEIGHTS), {}, NOW)[0] == "svm"
        questions, store = questions_on(None), Store.open()
        first = [chosen(questions, store, Random(seed))[0].topic for seed in range(200)]
    assert set(first) == {*WEIGHTS, "clustering"}
    assert first.count("svm") > 2.5 * first.count("knn")


def test_with_no_date_and_no_course_all_is_planned_and_minutes_are_remembered():
    run("today", "--minutes", 25)
    data = json.loads(run("today", "--format", "json").stdout)
    assert (data["minutes"], data["left_out"]) == (25, [])
    assert data["today"][0]["items"] == ["lesson/knn"]


def test_at_a_terminal_it_runs_the_tasks_and_a_second_run_goes_on():
    session = Learner("today")
    session.answer("stops > ", "")
    session.key("a")
    session.answer("stops > ", "skip")
    session.answer("stops > ", "")
    for _ in range(4):
        session.answer("Your answer", "a")
    session.answer("stops > ", "quit")
    assert session.finish() == 0
    data = json.loads(run("today", "--format", "json").stdout)
    assert [task["kind"] for task in data["done"]] == ["lesson", "quiz"]
    assert data["today"][0]["kind"] == "problem"
