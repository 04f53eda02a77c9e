from itertools import combinations
from random import Random

import pytest
from scipy.stats import entropy
from sklearn import metrics

from tests.support import marked, screen
from tutor import Refusal, solve


def problem(actual, predicted, **keys):
    return {"method": "rand-index", "actual": actual, "predicted": predicted, **keys}


def test_the_published_example_counts_its_pairs_from_the_table():
    text = screen("rand-ir-book")
    assert "TP = C(5, 2) + C(4, 2) + C(2, 2) + C(3, 2) = 10 + 6 + 1 + 3 = 20" in text
    assert "TN = all pairs − TP − FP − FN = 136 − 20 − 20 − 24 = 72" in text
    assert "Rand = (20 + 72)/136 = 92/136 = 0.68" in text
    assert "purity = (5 + 4 + 3)/17 = 12/17 = 0.71" in text


def test_a_few_points_are_worked_pair_by_pair():
    text = screen("rand-five-points")
    assert "{A, C}   no              yes           FN" in text
    assert "{C, D}   yes             no            FP" in text


@pytest.mark.parametrize("working", ["pairs", "table"])
@pytest.mark.parametrize("seed", range(25))
def test_agrees_with_scikit_learn(seed, working):
    chance = Random(seed)
    size = chance.randint(2, 14)
    actual, predicted = (chance.choices(range(chance.randint(1, 4)), k=size) for _ in "ap")
    answer = solve(problem(actual, predicted, working=working)).answer
    table = metrics.cluster.contingency_matrix(actual, predicted)
    assert answer["rand"] == pytest.approx(metrics.rand_score(actual, predicted))
    assert answer["adjusted_rand"] == pytest.approx(metrics.adjusted_rand_score(actual, predicted))
    assert answer["purity"] == pytest.approx(table.max(axis=0).sum() / size)
    (_, fp), (fn, tp) = metrics.cluster.pair_confusion_matrix(actual, predicted)
    assert answer["jaccard"] == pytest.approx(tp / (tp + fp + fn) if tp + fp + fn else 1)
    assert answer["entropy"] == pytest.approx(entropy(table, base=2) @ table.sum(axis=0) / size)


@pytest.mark.parametrize(
    "keys",
    [
        {"actual": "cat Cat CAT dog dog", "predicted": "+1, 1, 2, 2.0, 2"},
        {"actual": "{A, B, C}, {D, E}", "predicted": [["e", "d", "c"], ["b", "a"]]},
        {"actual": {"x": ["A", "B", "C"], "y": ["D", "E"]}, "predicted": [1, 1, 2, 2, 2]},
        {"actual": dict(zip("ABCDE", "xxxyy")), "predicted": dict(zip("EDCBA", "22211"))},
        {"data": "actual predicted\nx 1\nx 1\nx 2\ny 2\ny 2"},
        {"data": "kind,got\nx,1\nx,1\nx,2\ny,2\ny,2", "actual": "Kind", "predicted": "got"},
    ],
)
def test_every_way_of_writing_the_labels_gives_the_same_scores(keys):
    assert solve({"method": "rand-index", **keys}).answer == solve("rand-five-points").answer


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (problem([1, 1, 2], [1, 2]), "has 3 points, but"),
        (problem([1], [1]), "only one point"),
        (problem([1, "?"], [1, 2]), "a label is missing"),
        (problem([["A", "B"], ["B"]], [["A", "B"]]), "listed twice"),
        (problem([["A", "B"], ["C"]], [["A", "B"], ["D"]]), "but not in"),
        (problem([1] * 101, [1] * 101, working="pairs"), "100 points at most"),
        (problem(list(range(2001)), list(range(2001))), "past the limit"),
        (problem("kind", "got", data="kind gto\nx 1\ny 2"), "no column"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(Refusal) as refused:
        solve(keys)
    assert cause in " ".join(refused.value.faults[0][:2])


@pytest.mark.parametrize(
    "keys",
    [
        {"method": "kmeans", "k": 2},
        {"method": "kmedoids", "k": 2},
        {"method": "elbow", "k_max": 4},
        {"method": "fuzzy-cmeans", "k": 2},
        {"method": "gaussian-mixture", "k": 2},
        {"method": "silhouette", "clusters": [1, 1, 1, 2, 2, 2]},
    ],
)
def test_a_clustering_of_data_with_classes_reports_its_rand_index(keys):
    classes, clusters = "aabbbb", "111222"
    data = {"columns": ["x", "kind"], "data": list(zip([1, 2, 4, 21, 22, 24], classes))}
    pairs = list(combinations(zip(classes, clusters), 2))
    agreed = sum((a == b) == (c == d) for (a, c), (b, d) in pairs)
    assert solve({**keys, **data, "target": "kind"}).answer["rand"] == agreed / len(pairs)


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ("FP: 24", "FP and FN swapped"),
        ("FP: 40", "TP not taken away"),
        ("all pairs: 272", "each pair counted twice"),
        ("all pairs: 153", "a point paired with itself"),
        ("answer: {rand: 0.147}", "TN left out"),
        ("answer: {rand: 0.3125}", "Jaccard for Rand"),
        ("answer: {rand: 0.324}", "disagreements counted"),
        ("answer: {adjusted_rand: 0.168}", "chance not taken from the maximum"),
        ("answer: {purity: 0.700}", "purities averaged"),
    ],
)
def test_slips_are_named(answers, slip):
    assert [mark.slip for mark in marked("rand-ir-book", answers).wrong] == [slip]


def test_purity_by_class_is_named():
    marking = marked(problem("a a a a b", [1, 1, 2, 3, 3]), "answer: {purity: 0.6}")
    assert [mark.slip for mark in marking.wrong] == ["purity by class"]


def test_a_slip_in_a_score_is_named_after_a_clustering_too():
    data = list(zip([1, 2, 4, 21, 22, 24], "aabbbb"))
    keys = {"method": "kmeans", "k": 2, "columns": ["x", "kind"], "data": data, "target": "kind"}
    assert [mark.slip for mark in marked(keys, "answer: {rand: 4/15}").wrong] == ["TN left out"]


def test_a_miscount_costs_once():
    marking = marked("rand-ir-book", "{TP: 19, FP: 21, FN: 25, TN: 71, answer: {rand: 90/136}}")
    assert [mark.at for mark in marking.wrong] == ["TP"]


def test_a_table_with_a_row_for_each_class_is_named():
    wrong = marked("rand-ir-book", "table: [[5, 1, 2], [1, 4, 0], [0, 1, 3]]").wrong
    assert {mark.slip for mark in wrong} == {"table turned round"}


@pytest.mark.parametrize(
    "keys",
    [
        {"counts": [[5, 1, 0], [1, 4, 1], [2, 0, 3]]},
        {"counts": "   x o d\nc1 5 1 -\nc2 1 4 1\nc3 2 - 3"},
        {"counts": "cluster x o d total\n1 5 1 0 6\n2 1 4 1 6\n3 2 0 3 5\ntotal 8 5 4 17"},
        {"counts": "class/cluster 1 2 3\nx 5 1 2\no 1 4 0\nd 0 1 3"},
        {"counts": ",cluster 1,cluster 2,cluster 3\nx,5,1,2\no,1,4,0\nd,0,1,3"},
        {"counts": [[5, 1, 2], [1, 4, 0], [0, 1, 3]], "rows": "classes"},
    ],
)
def test_every_way_of_writing_the_counts_gives_the_same_scores(keys):
    answer = solve({"method": "rand-index", **keys}).answer
    assert answer == pytest.approx(solve("rand-ir-book").answer)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"counts": [[1, 2.5], [3, 4]]}, "whole number"),
        ({"counts": [[1, -2], [3, 4]]}, "whole number"),
        ({"counts": [[0, 0], [0, 0]]}, "add up to 0"),
        ({"counts": "x o total\n5 2 8\n3 4 7"}, "not the sum"),
        ({"counts": "cluster 1 2\nx 5 1\no 1 4"}, "what the rows are"),
        ({"counts": [[1, 2], [3, 4]], "actual": [1, 2]}, "two ways"),
    ],
)
def test_refusals_of_counts(keys, cause):
    with pytest.raises(Refusal, match=cause):
        solve({"method": "rand-index", **keys})


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ("jaccard: 0.726", "Rand for Jaccard"),
        ("entropy: 0.629", "natural logarithm"),
        ("entropy: 0.882", "entropies averaged"),
    ],
)
def test_slips_in_the_further_scores_are_named(answers, slip):
    assert [mark.slip for mark in marked("rand-from-counts", answers).wrong] == [slip]
