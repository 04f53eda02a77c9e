import pytest

import tutor
from tests.support import run
from tutor.methods.registry import METHODS
from tutor.problem.course import Course, following
from tutor.problem.refusal import Refusal
from tutor.study.explaining import lesson


def headings(*topics):
    return [step.title.parts[0] for step in tutor.formulas(*topics).document.steps]


def test_a_sheet_has_the_solvers_rule_and_its_symbols():
    text = run("formulas", "svm").stdout
    assert "margin = 2/‖w‖" in text
    assert "margin = 2/‖w‖" in str(tutor.explain("margin"))
    assert "‖w‖: the length of w" in text


def test_a_method_leaves_out_the_others_of_its_lesson():
    assert "prediction =" not in str(tutor.formulas("knn"))
    assert "prediction =" in str(tutor.formulas("knn-regression"))


def test_with_no_course_every_method_is_there_and_fits_the_screen():
    sheet = tutor.formulas()
    assert len(sheet.document.steps) == len({listing.topic for listing in METHODS.values()})
    assert max(map(len, str(sheet).splitlines())) <= 80


def test_a_course_narrows_the_sheet_and_a_family_but_not_a_method():
    with following(Course(weights={"kmeans": 1, "svm": 1})):
        assert headings() == ["k-means clustering", "Support vector machines (SVM)"]
        assert headings("clustering") == ["k-means clustering"]
        assert headings("dbscan") == ["DBSCAN"]


def test_a_name_of_several_words_needs_no_quotes():
    assert headings("naive", "bayes") == ["Naive Bayes"]
    assert headings("k", "means") == ["k-means clustering"]
    assert len(headings("knn", "svm")) == 2


def test_every_formula_has_a_name():
    sections = [part for topic in lesson.topics() for part in lesson.load(topic).sections]
    items = [item for part in sections for item in part.body if isinstance(item, dict)]
    assert all("name" in item for item in items if {"rule", "formula"} & set(item))


@pytest.mark.parametrize("format", ["json", "markdown", "latex", "html"])
def test_it_is_written_in_any_format(format):
    assert "Soft margin" in tutor.formulas("svm").export(format)


def test_an_unknown_topic_is_refused():
    with pytest.raises(Refusal, match="no topic `astrology`"):
        tutor.formulas("astrology")


def test_a_sheet_is_printed_in_two_columns():
    assert "\\begin{document}\\compact" in tutor.formulas("svm").export("latex")
    assert 'class="tutor compact' in tutor.formulas("svm").export("html")
