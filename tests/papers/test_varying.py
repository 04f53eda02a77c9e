import re

import pytest
import yaml

import tutor
from tutor.papers.problems import Problem
from tutor.papers.varying import Varied
from tutor.problem import library
from tutor.problem.refusal import Place, Refusal

POINTS = "method: kmeans\ndata: {A: [2, 10], B: [2, 5], C: [8, 4], D: [5, 8], E: [7, 5]}\n"


def variants(text, count=6):
    varied = Varied(Problem.from_text(text).worth(8), Place())
    return [varied.variant(str(seed)) for seed in range(count)]


def keys(problem):
    return yaml.safe_load(problem.text)


def test_numbers_move_a_little_and_all_else_stays():
    text = library.path("kmeans-a1-c2").read_text("utf-8")
    old, made = yaml.safe_load(text), variants(text)
    assert len({problem.text for problem in made}) == len(made)
    for problem in made:
        new = keys(problem)
        assert all(new[key] == old[key] for key in ("title", "question", "k", "centroids"))
        assert (new["marks"], "note" in new) == (8, False)
        steps = {a - b for row in old["data"] for a, b in zip(old["data"][row], new["data"][row])}
        assert steps <= {-1, 0, 1}
        assert not problem.question.exercise.work().ties


def test_a_start_and_the_words_follow_their_points():
    text = POINTS + "centroids: [[2, 10], [5, 8]]\nquestion: Make 2 clusters from (2, 10), (5, 8)."
    made = list(map(keys, variants(text)))
    assert any(new["centroids"] != [[2, 10], [5, 8]] for new in made)
    for new in made:
        a, d = new["data"]["A"], new["data"]["D"]
        assert new["centroids"] == [a, d]
        assert new["question"] == f"Make 2 clusters from {tuple(a)}, {tuple(d)}."


def test_values_listed_in_the_words_follow_and_a_setting_does_not():
    text = "method: fuzzy-cmeans\ndata: [2, 4, 9, 15, 21]\ncentroids: [3, 8]\niterations: 1\n"
    for new in map(keys, variants(text + "question: Cluster 2, 4, 9, 15, 21 with m = 2.")):
        assert new["data"] != [2, 4, 9, 15, 21]
        assert new["question"] == f"Cluster {str(new['data'])[1:-1]} with m = 2."


def test_a_table_keeps_its_names_classes_and_decimals():
    rows = "id,x,y,class\n1,1.5,20,0\n2,2.5,40,0\n3,6.1,70,1\n4,7.4,90,1\n".replace("\n", "\n  ")
    for new in map(keys, variants(f"method: knn\nk: 1\nquery: [3.2, 50]\ndata: |\n  {rows}")):
        assert new["data"].split() != rows.split()
        assert re.findall(r"(?m)^(\d),\d\.\d,\d+0,(\d)$", new["data"]) == [*zip("1234", "0011")]


def test_a_matrix_stays_symmetric():
    text = "method: agglomerative\nlinkage: single\nmatrix: [[0, 9, 3], [9, 0, 16], [3, 16, 0]]"
    for new in map(keys, variants(text)):
        assert new["matrix"] == list(map(list, zip(*new["matrix"])))
        assert new["matrix"] != yaml.safe_load(text)["matrix"]


LINE = "method: knn\nk: 1\nquery: 4\ndata: [[1, a], [2, a], [5, b], [9, b]]\n"


def test_no_variant_has_a_tie_or_loses_a_sign():
    for problem in variants(LINE, 30):
        assert not problem.question.exercise.work().ties
        assert keys(problem)["data"][0][0] > 0


def test_a_stated_result_stays_true():
    def predictions(question):
        made = variants(f"{LINE}question: {question}", 30)
        return {tutor.solve(keys(problem)).answer["predictions"][0] for problem in made}

    assert predictions("Classify it.") == {"a", "b"}
    assert predictions("Show that it is in b.") == {"b"}


@pytest.mark.parametrize("question", ["Is 9 far away?", "One team played 9 rounds."])
def test_a_number_that_the_words_may_quote_stays(question):
    for new in map(keys, variants(f"{LINE}question: {question}")):
        assert (new["data"][-1], new["question"]) == ([9, "b"], question)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POINTS + "k: 2\nquestion: Show that the SSE is 8.", "`the SSE is 8` may be wrong"),
        (POINTS + "k: 2\nquestion: The mean is 4.8. Cluster them.", "may be wrong"),
        (POINTS + "k: 2\nparts: [{ask: sse}, {question: And, points: [It is 5.]}]", "may be wrong"),
        (library.path("decision-tree-play-tennis").read_text("utf-8"), "generate: decision-tree"),
    ],
)
def test_what_cannot_be_varied_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        variants(text)
