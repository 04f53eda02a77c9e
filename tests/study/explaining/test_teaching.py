import re
import shlex
from functools import cache

import pytest

from tests.support import load, shown
from tutor import api
from tutor.cli.app import COMMANDS
from tutor.problem import library
from tutor.problem.refusal import Refusal
from tutor.study.explaining import glossary, lesson, teaching
from tutor.working.figures import Picture
from tutor.working.pages import pages
from tutor.working.view import View

TOPICS = lesson.topics()


@cache
def taught(word):
    subject = glossary.find(word)
    return teaching.teach(subject, teaching.example(subject), View(plots=True))


def answers(word):
    """Those of the short examples in the section that defines a term."""
    return [
        api.solve(item["show"], settings=item.get("set", ())).answer
        for item in glossary.find(word).section.examples
    ]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_lesson_has_every_part(topic):
    document = taught(topic).document
    text = shown(document)
    parts = ["The idea", "The algorithm", "A worked example", "Answer", "Usual mistakes"]
    parts += ["Strengths, weaknesses and uses", "What to try next"]
    places = [text.index(f"── {part} ─") for part in parts]
    assert places == sorted(places)
    assert "  where " in text
    assert not re.search(r"\$|\bnan\b", text)
    assert any(isinstance(b, Picture) for page in pages(document) for b in page.blocks)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_lesson_fits_the_screen(topic):
    document = taught(topic).document
    assert max(map(len, shown(document).splitlines())) <= 80
    narrow = shown(document, 60, unicode=False)
    assert max(map(len, narrow.splitlines())) <= 60
    assert narrow.isascii(), {character for character in narrow if not character.isascii()}


@pytest.mark.parametrize("topic", TOPICS)
def test_an_example_follows_its_algorithm_and_invites_a_prediction(topic):
    document, algorithm = taught(topic)
    found = pages(document)
    assert 0 < max(page.line for page in found) <= len(algorithm)
    assert any(page.questions for page in found)


@pytest.mark.parametrize("topic", TOPICS)
def test_no_computed_figure_is_typed_in(topic):
    text = (lesson.FOLDER / f"{topic}.yaml").read_text("utf-8")
    assert not re.findall(r"\d\.\d|\d\d", re.sub("`[^`]*`", "", text))


@pytest.mark.parametrize("topic", TOPICS)
def test_what_to_try_next_exists(topic):
    for command in lesson.load(topic).next:
        _, verb, word, *_ = shlex.split(command)
        assert verb in COMMANDS
        assert word in library.names() if verb == "solve" else glossary.find(word)


def test_every_example_in_a_section_can_be_worked_in_full():
    for topic in TOPICS:
        for part in filter(lambda part: part.examples, lesson.load(topic).sections):
            subject = glossary.Subject(lesson.load(topic), part)
            exercise = teaching.example(subject)
            assert exercise.name == (part.method or exercise.name)
            assert "── Answer" in shown(teaching.teach(subject, exercise, View()).document)


@pytest.mark.parametrize(
    ("term", "problem"),
    [
        ("cosine distance", "distance-cosine-documents"),
        ("complete link", "complete-link-cut"),
        ("hinge loss", "svm-soft-outlier"),
        ("centroid", "kmeans-a1-c2"),
    ],
)
def test_a_term_is_worked_on_a_problem_that_uses_it(term, problem):
    assert teaching.example(glossary.find(term)).title == load(problem).title


def test_the_examples_bear_out_what_is_said_of_them():
    good, bad = answers("local optimum")
    assert bad["sse"] > 2 * good["sse"]
    for word in ("weighted KNN", "scaling"):
        without, with_it = answers(word)
        assert without["predictions"] != with_it["predictions"]


def test_a_problem_narrows_the_lesson_to_its_method():
    subject = teaching.suited(glossary.find("knn"), load("knn-regression-weighted"))
    assert subject.section.method == "knn-regression"


def test_a_survey_takes_any_of_its_methods():
    subject = glossary.find("clustering")
    assert teaching.suited(subject, load("kmedoids-one-swap")) == subject


def test_a_problem_of_another_topic_is_refused():
    with pytest.raises(Refusal, match="tutor explain kmeans"):
        teaching.suited(glossary.find("svm"), load("kmeans-a1-c2"))


@pytest.mark.parametrize("topic", TOPICS)
def test_an_example_has_no_stray_key(topic):
    # A comma in `{as: ...}` cuts the words short, and makes a key of the rest.
    items = [item for section in lesson.load(topic).sections for item in section.body]
    examples = [x for x in items if isinstance(x, dict) and {"show", "picture"} & set(x)]
    assert all(set(x) <= {"show", "picture", "as", "set", "with", "number"} for x in examples)


@pytest.mark.parametrize("topic", ["linear-regression", "local-regression"])
def test_regression_draws_no_number_line(topic):
    assert "  The data\n" not in shown(taught(topic).document)
