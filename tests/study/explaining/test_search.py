import re
from pathlib import Path

import pytest

import tutor
from tests.support import run, shown
from tutor.papers.written_bank import BY_AI
from tutor.problem.course import Course, following
from tutor.problem.refusal import Refusal
from tutor.study.explaining import glossary, lesson, search
from tutor.study.explaining.passages import passages

LINES = Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines()
QUESTIONS = [line.split(" | ") for line in LINES if " | " in line]


def said(question):
    return " ".join(str(tutor.explain(question, plots=False)).split())


def label(question):
    try:
        found = glossary.find(question)
    except Refusal:
        found = search.look_up(question)
    if isinstance(found, glossary.Subject):
        return f"{found.lesson.topic}: {found.term.name if found.term else ''}"
    return found.label if found else "nothing"


def test_nine_questions_in_ten_find_their_passage():
    missed = [asked for asked, right in QUESTIONS if not re.search(right, label(asked).lower())]
    assert len(missed) <= len(QUESTIONS) / 10, missed


def test_advantages_are_the_strengths_alone():
    text = said("advantages of knn")
    assert lesson.load("knn").strengths[0] in text
    assert "Weaknesses" not in text


def test_a_written_comparison_says_who_wrote_it_and_has_no_marks():
    text = said("k-means vs k-medoids")
    assert "A medoid is a data point." in text
    assert BY_AI in text
    assert "[1]" not in text


@pytest.mark.parametrize("question", ["svm vs apriori", "advantages of svm over apriori"])
def test_methods_with_no_written_comparison_stand_side_by_side(question):
    text = str(tutor.explain(question))
    assert len(re.findall(r"Support vector machines \(SVM\) +Association rules", text)) == 3
    assert max(map(len, text.splitlines())) <= 80


def test_the_others_that_are_named_can_be_asked_for():
    others = search.look_up("how to choose k").others
    assert others
    assert others[0].name in said("how to choose k")
    for other in others:
        assert other.title.split(", ")[0].lower() in label(other.name).lower()


def test_no_two_passages_share_a_name():
    names = [passage.name.casefold() for passage in passages()]
    assert len(set(names)) == len(names)


def test_a_loose_fit_is_owned_up_to():
    assert "It does not mention `spark`." in said("kernel trick in svm with spark")
    assert "may not answer you" in said("fraud")
    assert "may not answer you" not in said("how to choose k")


@pytest.mark.parametrize(
    "question", ["what is a transformer", "svm vs lstm", 'zz" OR * {a}: (', "vs", "a " * 50_000]
)
def test_what_nothing_fits_is_refused(question):
    with pytest.raises(Refusal):
        tutor.explain(question)


def test_a_refusal_points_to_the_lesson_that_was_named():
    with pytest.raises(Refusal, match="`tutor explain kmeans`"):
        tutor.explain("who invented k-means")


@pytest.mark.parametrize("method", ["knn", "elbow"])
def test_the_course_comes_first(method):
    with following(Course(weights={method: 1})):
        assert label("how to choose k").startswith(method)


def test_a_lecturers_answer_is_found_and_not_put_down_to_a_model(tmp_path):
    (tmp_path / "svm.yaml").write_text("- {question: Who is Vapnik, points: [He made SVMs.]}")
    with following(Course(questions=tmp_path)):
        text = said("who is vapnik")
    assert "He made SVMs." in text
    assert "AI model" not in text


def test_a_question_takes_no_settings():
    done = run("explain", "advantages of knn", "--set", "k=5")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no problem to work" in done.stderr


def test_a_comparison_and_a_formula_sheet_can_be_shown_in_ascii():
    assert shown(tutor.explain("svm vs apriori").document, unicode=False).isascii()
    assert shown(tutor.formulas().document, unicode=False).isascii()
