import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

from tests.support import marked, screen
from tutor import Refusal, api

TIED = {"method": "roc", "actual": [1, 1, 0, 0], "scores": [0.9, 0.7, 0.7, 0.2]}


def answer(**keys):
    return api.solve({"method": "roc", **keys}).answer


@pytest.mark.parametrize("seed", range(12))
def test_the_counts_the_curve_and_the_area_agree_with_scikit_learn(seed):
    chance = np.random.default_rng(seed)
    actual, scores = np.r_[0, 1, chance.integers(0, 2, 10)], chance.integers(-4, 5, 12) / 4
    problem = {"actual": actual.tolist(), "scores": scores.tolist()}
    fpr, tpr, _ = roc_curve(actual, scores, drop_intermediate=False)
    found = answer(**problem)
    assert np.allclose(found["points"], np.c_[fpr, tpr])
    assert found["auc"] == pytest.approx(roc_auc_score(actual, scores))
    steps = {"tp": tpr * actual.sum(), "fp": fpr * (1 - actual).sum(), "tpr": tpr, "fpr": fpr}
    written = {key: values[1:].round(4).tolist() for key, values in steps.items()}
    marking = marked({"method": "roc", **problem}, written | {"auc": found["auc"]})
    assert marking.share == 1


@pytest.mark.parametrize(
    "keys",
    [
        {"actual": "+ - + -", "scores": "0.9 0.7 0.6 0.2"},
        {"actual": "N, P, N, P", "scores": "2, 6, 7, 9"},
        {"actual": ["a", "b", "a", "c"], "scores": [9, 7, 6, 2], "positive_class": "a"},
        {"data": "Instance P(+) Truth\n1 0.9 +\n2 0.7 -\n3 0.6 +\n4 0.2 -"},
        {"data": "y p\n1 0.9\n0 0.7\n1 0.6\n0 0.2"},
        {"data": "y M1 M2\n1 0.1 0.9\n0 0.3 0.7\n1 0.2 0.6\n0 0.8 0.2", "scores": "M2"},
        {"data": "Class + - + -\nScore 0.9 0.7 0.6 0.2"},
        {"data": "Class 1 0 1 0\nScore 0.9 0.7 0.6 0.2"},
        {"data": "(0.9, yes), (0.7, no), (0.6, yes), (0.2, no)"},
    ],
)
def test_it_reads_rows_as_papers_print_them(keys):
    assert answer(**keys)["auc"] == 0.75


def test_equal_scores_of_both_classes_are_a_tie():
    assert "Tie: P2 and P3 share the score 0.7" in screen(TIED)
    assert "Tie" not in screen(TIED | {"actual": [1, 0, 0, 1]})


def test_a_wrong_count_is_followed_through():
    answers = {"tp": {0.7: 1}, "tpr": {0.7: 0.5}, "auc": 0.625}
    assert [mark.verdict for mark in marked(TIED, answers).marks] == ["wrong", "carried", "carried"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"actual": [1, 0], "scores": [1, 2, 3]}, "2 labels"),
        ({"actual": [1, 1], "scores": [1, 2]}, "same class"),
        ({"actual": [1, "?", 1], "scores": [1, 2, 3]}, "missing"),
        ({"actual": ["a", "b", "c"], "scores": [1, 2, 3]}, "3 classes"),
        ({"data": "y M1 M2\n1 0.1 0.9\n0 0.3 0.7\n1 0.2 0.6"}, "which column is `scores`"),
    ],
)
def test_it_refuses_what_has_no_curve(keys, words):
    with pytest.raises(Refusal, match=words):
        answer(**keys)


def test_a_list_of_rates_may_start_at_the_origin():
    found = marked(TIED, {"tpr": [0, 0.5, 1, 1], "fpr": [0, 0, 0.5, 1]})
    assert [mark.verdict for mark in found.marks] == ["right"] * 6


def test_0_for_a_half_is_not_called_rough():
    assert "too rough" not in str(api.check(TIED, {"tpr": [0, 1, 1]}).marks)


def test_a_table_on_its_side_says_what_it_leaves_out():
    text = screen({"method": "roc", "data": "Class + - + -\nAge 31 45 27 52\nScore 9 7 6 2"})
    assert "Column `Age` is left out" in text


def test_the_check_by_pairs_counts_a_tie_as_a_half():
    assert "(3 + 1/2)/4 = 0.875" in " ".join(screen(TIED).split())
