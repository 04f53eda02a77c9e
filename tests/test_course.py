"""Course files: reading them, following them, and remembering one."""

from datetime import date
from pathlib import Path

import pytest

import tutor
from tests.support import checked, run, screen
from tutor.papers.course_file import read_course, shipped
from tutor.papers.problems import Problem
from tutor.papers.topics import course_methods, course_topics
from tutor.problem.course import Course, current, following
from tutor.problem.source import open_source, source_from_text
from tutor.study.bank import questions_on

LINE = {"method": "kmeans", "data": [2, 4, 10, 12], "centroids": [2, 4]}
UNCOUNTED = "conventions: {count_last: false}"
LESSON = "title: Ethics\nsummary: Fair use\nexample: week-3\n"


@pytest.fixture(autouse=True)
def no_course():
    with following(Course()):
        yield


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")


def follow(text):
    write("c.yaml", text)
    tutor.follow("c.yaml")
    return current()


def iterations(problem=LINE):
    return tutor.solve(problem).answer["iterations"]


@pytest.mark.parametrize(
    "topics", ["{knn: 2, pam: }", "[knn: 2, K-Medoids]", "knn=2, kmedoids", "\n- knn: 2\n- pam"]
)
def test_topics_may_be_written_in_several_ways(topics):
    assert follow(f"topics: {topics}").weights == {"knn": 2, "kmedoids": 1}


def test_a_methods_weight_wins_over_its_familys():
    weights = follow("topics: {kmeans: 3, clustering: 2, dbscan: 0.5}").weights
    assert (weights["kmeans"], weights["elbow"], weights["dbscan"]) == (3, 2, 0.5)


@pytest.mark.parametrize("day", ["2031-05-14", "14th May 2031", "May 14, 2031"])
def test_the_exam_date(day):
    assert follow(f"exam: {day}").exam == date(2031, 5, 14)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("topic: [knn]", "Did you mean `topics`"),
        ("topics: [kmaens]", "Did you mean `kmeans`"),
        ("topics: [knn, knn]", "given twice"),
        ("topics: {knn: -1}", "more than 0"),
        ("topics: []", "names no method"),
        ("exam: 03/04/2031", "only one way"),
        ("conventions: [a]", "holds keys"),
        ("conventions: {count_lst: false}", "Did you mean `count_last`"),
        ("conventions: {knn: {count_last: false}}", "knn has no key"),
        ("conventions: {kmaens: {k: 2}}", "Did you mean `kmeans`"),
        ("conventions: {deviation: smaple}", "Did you mean `sample`"),
        ("conventions: {metric: l1, distance: l2}", "given twice"),
        ("conventions: {data: [1, 2]}", "no convention"),
        ("conventions: {decimals: 99}", "at most"),
        ("notation: {SSE: W}", "not one letter"),
        ("notation: {w: θ, b: θ}", "given twice"),
        ("problems: nowhere", "no folder"),
    ],
)
def test_a_mistake_is_refused_at_its_line(text, words):
    with pytest.raises(tutor.Refusal, match=f"c.yaml, line 2: .*{words}"):
        follow(f"title: T\n{text}")


def test_a_convention_applies_and_is_named_but_the_problem_wins():
    follow(UNCOUNTED)
    assert iterations() == 2
    assert tutor.solve(LINE).notes == ["The course sets `count_last: false`."]
    assert iterations({**LINE, "count_last": True}) == 3
    assert iterations({**LINE, "conventions": "none"}) == 3


def test_a_methods_own_convention_wins():
    follow("conventions: {kmeans: {count_last: true}, count_last: false}")
    assert iterations() == 3


def test_what_a_problem_cannot_use_is_left_out():
    follow("conventions: {ties: keep-all, deviation: sample, metric: jaccard, count_last: no}")
    assert tutor.solve(LINE).notes == ["The course sets `count_last: no`."]
    with pytest.raises(tutor.Refusal, match="`k` must be"):
        tutor.solve({**LINE, "k": "x"})


def test_a_questions_words_and_a_methods_name_win():
    follow("conventions: {metric: manhattan, criterion: error}")
    assert tutor.solve(LINE).notes
    assert not tutor.solve({**LINE, "question": "Use Euclidean distance."}).notes
    tree = {"counts": [9, 5], "splits": {"Wind": [[6, 2], [3, 3]]}}
    assert tutor.solve({"method": "decision-tree", **tree}).notes
    assert not tutor.solve({"method": "cart", **tree}).notes


def test_decimals():
    follow("conventions: {decimals: 4}")
    assert "8.6667" in screen(LINE)
    assert "8.6667" not in screen(LINE, decimals=1)


def test_the_course_fixes_a_convention_for_marking():
    def score(count):
        return checked(LINE, {"answer": {"iterations": count}}).score

    assert score(2) == score(3) > 0
    follow(UNCOUNTED)
    assert score(2) > score(3) == 0


@pytest.mark.parametrize(("first", "then", "count"), [(UNCOUNTED, "", 2), ("", UNCOUNTED, 3)])
def test_a_saved_problem_is_the_same_under_another_course(first, then, count):
    follow(f"title: A\n{first}")
    text = Problem.from_source(open_source(LINE)).text
    follow(f"title: B\n{then}")
    assert iterations(source_from_text(text)) == count


def test_a_problem_stored_with_no_conventions_takes_none():
    follow(UNCOUNTED)
    stored = Problem.from_text("method: kmeans\ndata: [2, 4, 10, 12]\ncentroids: [2, 4]")
    assert iterations(stored.question) == 3


def test_notation_changes_tutors_names_and_not_the_users():
    follow("notation: {M1: μ₁, w: θ}")
    shown = screen({"method": "kmeans", "data": {"M1": [1, 2], "w": [5, 5]}, "centroids": "w, M1"})
    assert "μ₁ = w = (5, 5)" in shown
    assert "μ₂ = M1 = (1, 2)" in shown
    assert "‖θ‖" in screen("svm-ir-book")


@pytest.mark.parametrize("name", ["M", "μ", "mu"])
def test_either_name_may_be_typed(name):
    follow("notation: {M1: μ₁, w: θ}")
    marks = checked(LINE, {"answer": {"centroids": {f"{name}2": 11, f"{name}1": 3}}})
    assert marks.score == checked(LINE, {"answer": {"centroids": [3, 11]}}).score > 0
    w = tutor.solve("svm-ir-book").answer["w"]
    assert len({checked("svm-ir-book", {key: w}).score for key in ("w", "θ", "theta")}) == 1


def test_lists_and_quizzes_keep_to_the_course():
    follow("topics: [knn, svm]")
    assert {question.topic for question in questions_on(None)} == {"knn", "svm"}
    assert {question.topic for question in questions_on("mining")} == {"apriori", "pca"}
    assert "svm-islr" in str(tutor.library())
    assert "kmeans-a1-c2" not in str(tutor.library())
    assert "dbscan" not in str(tutor.explain())


def own_material(lesson=LESSON):
    write("p/week-3.yml", "title: Week 3\nmethod: kmeans\ndata: [2, 4, 9]\nk: 2")
    write("l/ethics.yaml", lesson)
    write("q/ethics.yaml", "- {question: Why, answer: a, wrong: b}\n- {question: Say, points: [x]}")
    follow("topics: {knn: 1, ethics: 2}\nproblems: p\nlessons: l\nquestions: q")


def test_the_lecturers_own_material_is_found():
    own_material(LESSON + "before: [{heading: Idea, body: [Be fair., {show: week-3}]}]")
    assert "Week 3" in str(tutor.library())
    assert tutor.solve("week-3").method == "kmeans"
    assert "Fair use" in str(tutor.explain())
    assert "Be fair." in str(tutor.explain("ethics"))
    assert "Why" in [question.question for question in questions_on(None)]
    assert course_topics() == {"knn": 1, "ethics": 2}


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        ("title: T\nsummary: S", "`example` is missing"),
        (LESSON.replace("week-3", "week-4"), "Did you mean `week-3`"),
        (LESSON + "uses: [$x^$]", "formula here cannot be read"),
        (LESSON + "after: [{heading: H, body: [{Note: this}]}]", "put it in quotes"),
        (LESSON + "after: [{heading: H, body: [{table: [[a, b], [c]]}]}]", "same length"),
    ],
)
def test_a_mistake_in_a_lesson_is_refused(lesson, words):
    own_material(lesson)
    with pytest.raises(tutor.Refusal, match=f"ethics.yaml, line .*{words}"):
        tutor.explain("ethics")


def test_the_shipped_courses():
    assert list(shipped()) == ["machine-learning", "svm-knn-clustering"]
    assert all({"svm", "knn", "kmeans"} < set(read_course(f).weights) for f in shipped().values())


def test_a_course_is_remembered_narrowed_and_forgotten(home):
    write("c.yaml", f"topics: [knn, kmeans]\n{UNCOUNTED}")
    assert run("course", "c.yaml").returncode == 0
    assert "The course sets" in run("solve", "kmeans-a1-c2", "--brief", cwd=home).stdout
    assert "The course sets" not in run("solve", "kmeans-a1-c2", "--course", "none").stdout
    assert run("course", "--topics", "nothing").returncode == 2
    run("course", "--topics", "kmeans")
    tutor.follow()
    assert (list(course_methods()), iterations()) == (["kmeans"], 2)
    assert [file.name for file in home.iterdir()] == ["course.json"]
    Path("c.yaml").unlink()
    assert "tutor course --forget" in run("list").stderr
    run("course", "--forget")
    assert "No course is chosen" in run("course").stdout


def test_a_deviation_is_set_only_beside_z_scores():
    follow("conventions: {deviation: sample}")
    assert not tutor.solve({**LINE, "scale": "minmax"}).notes
    noted = ["The course sets `deviation: sample`."]
    assert tutor.solve({**LINE, "scale": "standard"}).notes == noted
