import pytest

from tests.support import load, marked, shown
from tutor import api
from tutor.api.marking import worksheet
from tutor.marking.reports.report import report

A1_C2 = "kmeans-a1-c2"


def verdicts(marking):
    return {mark.at: mark.verdict for mark in marking.marks if mark.verdict != "right"}


def test_a_slip_costs_once_and_is_named():
    marking = marked(
        A1_C2,
        {
            "iteration 1": {"centroids": [[2, 10], [6, 6], [1.33, 3]]},
            "iteration 2": {"distances": {"A2": [5, 4.12, 2.11]}},
        },
    )
    assert verdicts(marking) == {
        "iteration 1/centroids/3/1": "wrong",
        "iteration 1/centroids/3/2": "wrong",
        "iteration 2/distances/A2/3": "carried",
    }
    text = shown(report(marking))
    assert "You wrote (1.33, 3). It should be (1.5, 3.5)." in text
    assert "M3 = ((2 + 1)/2, (5 + 2)/2) = (1.5, 3.5)" in text
    assert "counting the old centroid" in text


def test_a_mistake_is_named_only_when_it_gives_the_number():
    first, second = marked(A1_C2, "iteration 1: {distances: {A2: [25, 4.9, 3.16]}}").wrong
    assert (first.slip, second.slip) == ("no square root", None)


def test_a_slip_that_changes_the_path_is_followed():
    problem = {"method": "kmeans", "data": [1, 2, 10, 11], "centroids": [1, 11]}
    answers = """
iteration 1: {clusters: [[1], [2, 10, 11]], centroids: [1, 7.67]}
iteration 2: {clusters: [[1, 2], [10, 11]], centroids: [1.5, 10.5]}
iteration 3: {clusters: [[1, 2], [10, 11]]}
answer: {iterations: 3}
"""
    assert [mark.at for mark in marked(problem, answers).wrong] == ["iteration 1/clusters"]


def test_values_that_make_the_rest_trivial_are_not_carried():
    answers = """
iteration 1: {centroids: [[0, 0], [0, 0], [0, 0]]}
iteration 2: {distances: {A1: [10.2, 10.2, 10.2]}}
"""
    assert set(verdicts(marked(A1_C2, answers)).values()) == {"wrong"}


def test_nothing_follows_from_a_row_of_zeros():
    assert marked("svm-three-support-vectors", "w: [0, 0]\nb: 0\nprediction: 1").score < 1.1


def test_a_point_in_two_clusters_is_wrong():
    marking = marked(A1_C2, "iteration 1: {clusters: [[A1, A2], [A3, B1, B2, B3, C2], [A2, C1]]}")
    assert "only one cluster" in shown(report(marking))


@pytest.mark.parametrize(
    "answers",
    [
        "answer: {clusters: [[C1, A2], [b3, b2, a3], [A1, B1, C2]]}",
        "answer: {centroids: [[1.5, 3.5], [11/3, 9], [7, 4.33]]}",
        "iteration 1: {clusters: [1, 3, 2, 2, 2, 2, 3, 2]}",
        "Iteration 1:\n  Clusters: {A1}, {A3, B1, B2, B3, C2}, {A2, C1}",
        "iteration 1:\n  centroids: (2,10), (6,6), (1.5,3.5)",
        "iteration 2: {centroids: [[2, 10], [6, 6], [1.5, 3.5]]}",
        "answer: {clusters: [[(2,5), (1,2)], [A3, B2, B3], [A1, B1, C2]]}",
        "sse: 43/3",
    ],
)
def test_other_ways_to_write_a_right_answer(answers):
    marking = marked(A1_C2, answers)
    assert marking.marks
    assert verdicts(marking) == {}


@pytest.mark.parametrize(
    "answers",
    [
        "support_vectors: [P6, P1, P8]\nalphas: [-3.25, 3.5, -3.25]",
        "alphas: [0.5, 0.25, 0.25]",
        "w: [1, 0, -3]",
        "prediction: negative",
    ],
)
def test_an_svm_as_lecturers_write_it(answers):
    marking = marked("svm-three-support-vectors", answers)
    assert marking.score > 0
    assert verdicts(marking) == {}


@pytest.mark.parametrize(
    ("problem", "answers"),
    [
        ("average-link-matrix", "merge 3: {join: [a, ce], distances: {bd: 8.17}}"),
        ("knn-regression-weighted", "weights: {P2: 0.811, P4: 0.0989, P3: 0.0901}"),
        ("dbscan-shared-border", "answer: {noise: []}"),
        ("kmeans-six-points", "iteration 1: {distances: {M1: [1, 0, 2, √2, √8, 5]}}"),
        ("kmeans-six-points", "iteration 1: {distances: {P1: [1, √5 = 2.24]}}"),
        ("kmeans-six-points", "answer: sse = 7.25"),
        (
            "gaussian-mixture-mml",
            "answer: {means: [3.7, -2.7, -0.4], variances: [1.53, 0.14, 0.44]}",
        ),
    ],
)
def test_answers_as_books_write_them(problem, answers):
    marking = marked(problem, answers)
    assert marking.score > 0
    assert verdicts(marking) == {}


def test_the_clusters_keep_one_numbering_within_a_step():
    answers = "answer: {means: [3.7, -2.7, -0.4], variances: [0.14, 0.44, 1.53]}"
    assert marked("gaussian-mixture-mml", answers).wrong


def test_a_mistake_made_on_rounded_figures_is_named():
    (mark,) = marked("knn-medium-longer-weighted", "weights: {P2: 0.446}").wrong
    assert "1/d" in mark.slip


def test_a_key_of_the_answer_that_earns_nothing_is_still_marked():
    problem = "distance-triangle-fails"
    properties = api.solve(problem).answer["properties"]
    opposite = {name: not holds for name, holds in properties.items()}
    assert [m.verdict for m in marked(problem, {"answer": {"properties": properties}}).marks] == [
        "right"
    ]
    assert marked(problem, {"answer": {"properties": opposite}}).wrong


@pytest.mark.parametrize(
    "keys",
    [
        {"method": "agglomerative", "linkage": "single"},
        {"method": "dbscan", "eps": 2, "min_points": 2},
    ],
)
def test_names_that_look_like_blanks_or_paths_are_only_names(keys):
    problem = keys | {"data": {"null": [0, 0], "a/b": [1, 0], "yes": [5, 5], "c": [7, 5]}}
    marking = marked(problem, worksheet(load(problem), filled=True))
    assert marking.score == marking.out_of


def test_a_label_may_end_in_a_full_stop():
    problem = {"method": "knn", "k": 1, "data": [[1, "short"], [5, "very tall"]], "query": 9}
    assert [mark.verdict for mark in marked(problem, "prediction: very tall.").marks] == ["right"]


def test_the_other_side_of_a_tie_is_found_from_the_answer_alone():
    problem = {"method": "kmeans", "data": [0, 2, 4], "centroids": [0, 4]}
    assert verdicts(marked(problem, "answer: {centroids: [0, 3]}")) == {}
    assert verdicts(marked(problem, "answer: {centroids: [1, 4]}")) == {}


def test_a_search_of_too_many_ties_says_that_it_was_cut_short():
    grid = [[x, y] for x in range(4) for y in range(4)]
    problem = {"method": "agglomerative", "linkage": "average", "data": grid}
    assert marked(problem, "merge 15: {height: 99}").cut_short


def test_a_rough_number_is_asked_for_more_digits():
    assert "more digits" in marked(A1_C2, "iteration 1: {distances: {A1: [0, 4]}}").wrong[0].remark


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("iteration 9: {centroids: [[1, 1]]}", "ends with `iteration 4`"),
        ("iteration 1: {centriods: [[2, 10]]}", "Did you mean `centroids`?"),
        ("iteration 1: {distances: {Z9: [1, 2, 3]}}", "`Z9` is not a row"),
        ("iteration 1: {distances: {A1: [0, 3.61, 8.06, 1]}}", "room for only 3"),
    ],
)
def test_an_entry_that_fits_nowhere_is_reported(answers, words):
    (stray,) = marked(A1_C2, answers).wrong
    assert words in stray.remark


def test_a_table_does_not_outweigh_the_conclusion():
    table = {"A1": [0, 3.61, 8.06], "A2": [5, 4.24, 3.16], "A3": [8.49, 5, 7.28]}
    clusters = [["A1", "B1", "C2"], ["A3", "B2", "B3"], ["A2", "C1"]]
    working = marked(A1_C2, {"iteration 1": {"distances": table}})
    assert 0 < working.score < 1 < marked(A1_C2, {"answer": {"clusters": clusters}}).score


def test_one_value_that_fits_another_column_does_not_renumber_the_clusters():
    marks = marked("kmeans-a1-c2", "iteration 1:\n  distances: {A2: [8.49, 5, 7.28]}").marks
    assert [mark.verdict for mark in marks] == ["wrong"] * 3
