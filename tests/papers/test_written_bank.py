"""What every written question that comes with the program must be."""

import re
from collections import Counter

import pytest

from tutor.methods.registry import METHODS
from tutor.papers.written_bank import BY_AI, FORMS, read_written, written_bank
from tutor.questions.solution import examples, solved
from tutor.questions.typed_maths import with_maths
from tutor.render.spelling import plain
from tutor.study.explaining.lesson import topics

BANK = written_bank()
# These belong to a method, and are the result of no problem.
CONSTANTS = {"0.5", "1.96", "0.632", "0.368"}


def faulty(has_fault):
    return [question.id for question in BANK if has_fault(question)]


def test_there_are_at_least_150():
    assert len(BANK) >= 150


def test_about_45_percent_explain_and_every_form_is_used():
    forms = Counter(question.form for question in BANK)
    assert set(forms) == set(FORMS)
    assert 0.4 <= forms["explain"] / len(BANK) <= 0.5


def test_every_lesson_is_covered():
    assert {question.topic for question in BANK} == set(topics())


def test_ids_and_questions_are_unique():
    for values in ([q.id for q in BANK], [q.question for q in BANK]):
        assert [value for value, times in Counter(values).items() if times > 1] == []
    assert faulty(lambda q: not re.fullmatch(r"written/[a-z0-9-]+", q.id)) == []


def test_forms_and_needs_are_known():
    assert faulty(lambda q: q.form not in FORMS) == []
    assert faulty(lambda q: not set(q.needs) <= {*topics(), *METHODS}) == []


def test_a_question_that_asks_for_an_example_has_one():
    def has_none(q):
        return not q.example and not re.search(r"(?i)example|such as", " ".join(q.points))

    assert faulty(lambda q: "an example" in q.question and has_none(q)) == []


def test_every_point_has_its_marks():
    assert faulty(lambda q: not all(re.search(r"\S \[(0\.5|[1-4])\]$", p) for p in q.points)) == []


def test_every_formula_is_typeset():
    def is_raw(text):
        return any(isinstance(x, str) and re.search(r"[$\\]", x) for x in with_maths(text).parts)

    assert faulty(lambda q: any(map(is_raw, (q.question, *q.points)))) == []


def test_no_computed_figure_is_typed_in():
    """A decimal that the question does not give must come from a solver, by `example`."""

    def decimals(*texts):
        return set(re.findall(r"\d+\.\d+", " ".join(texts)))

    assert faulty(lambda q: decimals(*q.points) - decimals(q.question) - CONSTANTS) == []


@pytest.mark.parametrize("written", BANK, ids=lambda question: question.id)
def test_it_is_an_ordinary_question_that_keeps_its_words(written):
    question = written.problem().question
    (part,) = question.parts
    texts = [point.text for point in part.points]
    assert question.text == written.question.strip()
    assert all(point.rpartition(" [")[0] in texts for point in written.points)
    assert 2 <= question.marks == sum(point.marks for point in part.points) <= 12
    assert (len(texts) > len(written.points) + bool(written.example)) == bool(written.algorithm)
    assert len(list(examples(part))) == bool(written.example)
    assert BY_AI in plain(solved(question).document.notes[0])


def test_a_lecturers_question_keeps_the_topics_that_it_needs(tmp_path):
    (tmp_path / "knn.yaml").write_text("- {question: Compare., points: [One.], needs: [svm]}")
    assert read_written(tmp_path / "knn.yaml")[0].needs == ("svm",)
