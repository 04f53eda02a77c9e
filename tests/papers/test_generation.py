import re
from random import Random

import pytest
import yaml

from tests.support import run
from tutor import api
from tutor.api.marking import worksheet
from tutor.api.solving import load, solve, starter
from tutor.marking.answers.file import Answers
from tutor.marking.engine.marker import Marker
from tutor.methods.classification.svm import METHOD
from tutor.methods.registry import IMPLIED, METHODS
from tutor.papers import generation
from tutor.papers.drafting import Recipe, first_draft, kind_for
from tutor.papers.generation import generate, variant_of
from tutor.papers.problems import Problem
from tutor.problem.course import Course, following
from tutor.problem.nodes import Scalar
from tutor.problem.refusal import Refusal
from tutor.problem.source import source_from_text


@pytest.mark.parametrize("level", ["easy", "exam", "hard"])
@pytest.mark.parametrize("method", METHODS)
def test_a_problem_solves_without_a_tie_and_its_model_answers_score_full_marks(method, level):
    question = Problem.from_text(generate(method, 1, level).text).question
    assert question.exercise.name == method
    assert question.text
    assert_sound(question)


def assert_sound(question):
    exercise = question.exercise
    assert not exercise.work().ties
    assert not exercise.work(carry=2).ties
    marking = Marker(exercise).mark(Answers.from_text(worksheet(exercise, filled=True)))
    assert not marking.wrong
    assert marking.score == marking.out_of == question.marks


def test_a_seed_gives_the_same_problem_in_every_process():
    first, again = (run("generate", "K-Means", "--seed", 7, PYTHONHASHSEED=n) for n in "12")
    assert first.stdout == again.stdout
    assert first.stdout.endswith(generate("kmeans", 7).text)
    assert generate("kmeans", 8).text != generate("kmeans", 7).text


def test_a_problem_without_a_seed_says_how_to_get_it_again():
    text = run("generate", "knn", "--level", "hard").stdout
    assert run(*text.splitlines()[0].split()[2:]).stdout == text


@pytest.mark.parametrize("method", ["knn", "nearest-centroid", "svm", "kmeans", "agglomerative"])
def test_a_tie_comes_when_asked_for(method):
    assert generate(method, 1, tie=True).question.exercise.work().ties


@pytest.mark.parametrize("method", ["confusion", "elbow", "fuzzy-cmeans", "silhouette"])
def test_a_tie_is_refused_where_none_can_come(method):
    with pytest.raises(Refusal, match="no tie to set"):
        generate(method, 1, tie=True)


def test_the_draft_that_is_kept_shows_up_more_mistakes_than_the_first():
    def first(seed):
        chance = Random(f"knn exam {seed}")
        return first_draft(
            Recipe("knn", kind_for("knn", "exam", seed), "exam"), (), chance
        ).exercise

    uncaught = generation._uncaught_slips
    kept = sum(uncaught(generate("knn", seed).question.exercise) for seed in range(6))
    assert kept < sum(uncaught(first(seed)) for seed in range(6))


def keys_of(problem):
    return yaml.safe_load(problem.text)


def course(**keys):
    return following(Course(conventions={"": [(Scalar(k), Scalar(v)) for k, v in keys.items()]}))


@pytest.mark.parametrize("level", ["exam", "hard"])
@pytest.mark.parametrize(
    ("method", "kinds"),
    [("svm", ["linear", "mapping", "polynomial", "RBF"]), ("knn", ["KNN with", "categories"])],
)
def test_the_harder_kinds_come_up_and_are_sound(method, kinds, level):
    questions = (generate(method, seed, level).question for seed in range(30))
    found = {question.title: question for question in questions}
    for kind in kinds:
        assert_sound(next(question for title, question in found.items() if kind in title))


@pytest.mark.parametrize("seed", range(5))
def test_no_line_separates_the_classes_of_a_problem_with_a_mapping_or_a_kernel(seed):
    for kind in METHOD.generator.harder:
        for level in ("exam", "hard"):
            draft = kind.draft(Random(seed), level)
            points = {name: draft[name] for name in ("positive", "negative")}
            assert solve({"method": "svm", **points}).answer["separable"] is False


@pytest.mark.parametrize(
    ("method", "key", "value", "words"),
    [
        ("knn", "metric", "manhattan", "Manhattan"),
        ("knn", "metric", "euclidean", "Euclidean"),
        ("knn", "metric", "hamming", "Hamming"),
        ("knn", "ties", "keep-all", "nearest neighbours"),
        ("svm", "kernel", "rbf", "RBF"),
    ],
)
def test_a_draft_that_agrees_with_the_keys_keeps_its_words(method, key, value, words):
    for seed in range(3):
        keys = keys_of(generate(method, seed, keys={key: value}))
        assert keys[key] == value
        assert words in keys["question"]


@pytest.mark.parametrize(
    ("method", "level", "key", "value"),
    [
        ("knn", "exam", "metric", "chebyshev"),
        ("kmeans", "exam", "k", 3),
        ("kmeans", "easy", "metric", "manhattan"),
        ("divisive", "exam", "k", 4),
        ("elbow", "easy", "chord", "plain"),
        ("pca", "exam", "deviation", "population"),
    ],
)
def test_words_that_a_key_might_contradict_are_left_out(method, level, key, value):
    problem = generate(method, 1, level, keys={key: value})
    assert keys_of(problem)[key] == value
    assert not {"title", "question"} & keys_of(problem).keys()
    assert_sound(problem.question)


@pytest.mark.parametrize("level", ["easy", "exam", "hard"])
@pytest.mark.parametrize("alias", IMPLIED)
def test_an_alias_fixes_its_setting(alias, level):
    problem = generate(alias, 1, level)
    assert {key: str(keys_of(problem)[key]) for key in IMPLIED[alias]} == IMPLIED[alias]
    assert_sound(problem.question)


def test_the_first_line_has_the_alias_and_the_keys():
    text = run("generate", "CART", "--set", "depth=2").stdout
    assert "criterion: gini" in text
    assert "depth: 2" in text
    assert run(*text.splitlines()[0].split()[2:]).stdout == text


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"k": 50}, "can take `k=50`"), ({"metrc": 1}, "`metric`"), ({"data": 1}, "its own `data`")],
)
def test_a_typed_key_that_no_draft_can_take_is_refused(keys, cause):
    with pytest.raises(Refusal, match=cause):
        generate("knn", 1, keys=keys)


def test_the_course_decides_what_it_can_and_typed_keys_win():
    with course(metric="chebyshev", k="50", p="3", linkage="ward", deviation="sample"):
        keys = keys_of(generate("knn", 1))
        assert keys_of(generate("knn", 1, keys={"distance": "l1"}))["metric"] == "l1"
    assert (keys["metric"], keys["k"]) == ("chebyshev", 3)
    assert not {"p", "linkage", "deviation"} & keys.keys()


def test_a_convention_that_is_lifted_does_not_come_back_when_the_file_is_read():
    with course(scale="minmax"):
        keys = keys_of(generate("knn", 1, keys={"scale": ""}))
        assert not load(keys).exercise.decided
    assert "scale" not in keys


SETTINGS = "title ask marks k metric linkage split kernel weighting rule working eps min_points"


@pytest.mark.parametrize("level", ["easy", "exam", "hard"])
@pytest.mark.parametrize("method", METHODS)
def test_variants_differ_only_in_their_numbers(method, level):
    first, *others = (keys_of(variant_of(method, 5, n, level)) for n in range(3))
    assert any(other != first for other in others)

    def words(keys):
        """Without numbers, and without the names and categories, which have capitals."""
        return re.findall(r"\b[a-z]{2,}\b", keys["question"])

    for other in others:
        assert list(other) == list(first)
        assert words(other) == words(first)
        assert all(other.get(key) == first.get(key) for key in SETTINGS.split())
        sized = [key for key in first if isinstance(first[key], list | dict)]
        assert all(len(other[key]) == len(first[key]) for key in sized)


def test_papers_differ_in_their_settings_and_variants_take_fixed_keys():
    linkages = {keys_of(variant_of("agglomerative", paper, 1))["linkage"] for paper in range(8)}
    assert len(linkages) > 1
    one, two = (keys_of(variant_of("kmeans", 1, n, marks=7, keys={"k": 3})) for n in (1, 2))
    assert (one["k"], one["marks"]) == (two["k"], two["marks"]) == (3, 7)
    assert one["data"] != two["data"]


@pytest.mark.parametrize("alias", IMPLIED)
def test_a_starter_has_the_settings_of_its_alias(alias):
    source = api.load(source_from_text(starter(alias))).source
    assert {key: source.entries[key].text for key in IMPLIED[alias]} == IMPLIED[alias]
