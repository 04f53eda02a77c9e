from random import Random

import pytest

from tests.support import run
from tutor.api.marking import worksheet
from tutor.marking.answers.file import Answers
from tutor.marking.engine.marker import Marker
from tutor.methods.registry import METHODS
from tutor.papers import generation
from tutor.papers.generation import generate
from tutor.papers.problems import Problem
from tutor.problem.refusal import Refusal


@pytest.mark.parametrize("level", ["easy", "exam", "hard"])
@pytest.mark.parametrize("method", METHODS)
def test_a_problem_solves_without_a_tie_and_its_model_answers_score_full_marks(method, level):
    question = Problem.from_text(generate(method, 1, level).text).question
    exercise = question.exercise
    assert exercise.name == method
    assert question.text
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
        return next(generation._sound_drafts("knn", chance, "exam", tie=False, tries=99)).exercise

    kept = sum(generation._hidden(generate("knn", seed).question.exercise) for seed in range(6))
    assert kept < sum(generation._hidden(first(seed)) for seed in range(6))
