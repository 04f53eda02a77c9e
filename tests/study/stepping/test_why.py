from functools import cache

import pytest

from tests.support import shown
from tutor import api
from tutor.problem import library
from tutor.study.stepping.why import Reasons
from tutor.working.pages import pages
from tutor.working.prose import Code
from tutor.working.trace import Document

A2_M3 = "d(A2, M3) = √((2 − 1)² + (5 − 2)²) = √(1 + 9) = √10 = 3.16"


@cache
def pages_of(problem):
    return pages(api.solve(problem).document)


def reasons_at(problem, at):
    return Reasons([page.entries for page in pages_of(problem)[at::-1]])


def said(reasons, text):
    return [line.strip() for line in shown(Document("", reasons.about(text))).splitlines() if line]


def why(text, problem="kmeans-a1-c2", place="iteration 1", nth=0):
    at = [n for n, page in enumerate(pages_of(problem)) if page.place == place][nth]
    return said(reasons_at(problem, at), text)


@pytest.mark.parametrize(
    "text", ["A2 M3", "m3, a2", "d(A2, M3)", "(2, 5) M3", "A2 3", "distance A2 M3", "3.16"]
)
def test_a_cell_can_be_named_in_many_ways(text):
    assert why(text) == [A2_M3]


def test_a_row_gives_each_cell_and_then_the_decision():
    *cells, decision = why("A2")
    assert [cell.split(" = ")[0] for cell in cells] == ["d(A2, M1)", "d(A2, M2)", "d(A2, M3)"]
    assert decision.startswith("A2 goes to M3")


def test_a_centroid_is_explained_once():
    assert why("M3", nth=1) == ["M3 = ((2 + 1)/2, (5 + 2)/2) = (1.5, 3.5)"]


def test_the_latest_table_with_that_name_answers():
    assert why("A2 M3", nth=1) == [A2_M3]
    assert why("A2 M3", place="iteration 2", nth=1)[0].endswith("= 1.58")


def test_a_point_on_a_number_line_goes_by_its_value():
    assert why("20 M2", "kmeans-nine-numbers") == ["d(20, M2) = |20 − 12| = 8"]


@pytest.mark.parametrize("text", ["{c, e} b", "b {e,c}", "c e b"])
def test_a_cluster_goes_by_its_members(text):
    (line,) = why(text, "average-link-matrix", "merge 1", -1)
    assert line.endswith("= 8.5")


def test_enter_alone_gives_the_reason_for_the_decision():
    assert why("", place="iteration 2")[-1].startswith("C2 goes to M1")


def test_a_long_answer_is_cut_short():
    lines = why("distances")
    assert len(lines) == 11
    assert lines[-1].startswith("There are more")


@pytest.mark.parametrize("text", ["Z9", "[bold]", "(((", "1e999", "nan", ",", "a " * 5_000])
def test_a_name_that_fits_nothing_is_said_to(text):
    assert why(text)[0].startswith("Nothing that was")


def test_the_data_has_no_reasons():
    reasons = reasons_at("kmeans-a1-c2", 0)
    assert reasons.invitation is None
    assert said(reasons, "")[0].startswith("Nothing is worked out")


@pytest.mark.parametrize("problem", library.names())
def test_every_name_that_is_suggested_has_an_answer(problem):
    for at in range(len(pages_of(problem))):
        reasons = reasons_at(problem, at)
        parts = reasons.invitation.parts if reasons.invitation else ()
        for text in ["", *(part.text for part in parts if isinstance(part, Code))]:
            assert not said(reasons, text)[0].startswith("Nothing that was"), (at, text)
