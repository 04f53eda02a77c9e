import numpy as np
import pytest
from sklearn import metrics

from tests.support import marked, screen
from tutor import api
from tutor.problem.refusal import Refusal


def solved(**keys):
    return api.solve({"method": "confusion", **keys}).answer


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("classes", "positive"), [(2, None), (4, None), (4, 2)])
def test_scores_agree_with_scikit_learn(classes, positive, seed):
    actual, predicted = np.random.default_rng(seed).integers(0, classes, (2, 14)).tolist()
    positive = positive if positive in actual else None
    keys = {"positive_class": positive} if positive else {}
    found = solved(actual=actual, predicted=predicted, **keys)
    labels = [1] if classes == 2 else positive and [positive]
    expected = metrics.precision_recall_fscore_support(
        actual, predicted, labels=labels, average="macro", zero_division=np.nan
    )
    scores = [np.nan if found[key] is None else found[key] for key in ("precision", "recall", "f1")]
    assert scores == pytest.approx(expected[:3], nan_ok=True)
    assert found["accuracy"] == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert found["confusion"] == metrics.confusion_matrix(actual, predicted).tolist()


def test_the_working_has_the_numbers_put_in():
    text = screen("confusion-screening")
    assert "precision = TP/(TP + FP) = 8/(8 + 40) = 8/48 = 0.17" in text
    assert "958 of 1,000 right" in text


def test_counts_give_what_the_labels_give():
    by_labels = solved(actual="a a a b b", predicted="a a b a b")
    assert solved(counts=[[2, 1], [1, 1]], classes=["a", "b"]) == by_labels


@pytest.mark.parametrize("pair", [("no", "Yes"), ("-1", "+1"), ("0", "1"), ("false", "true")])
def test_the_usual_positive_class_wins_over_the_first_seen(pair):
    no, yes = pair
    assert solved(actual=[no, yes, yes], predicted=[no, no, yes])["recall"] == 0.5


def test_an_undefined_score_is_said_to_be_so():
    keys = {"method": "confusion", "actual": [1, 0], "predicted": [0, 0]}
    assert api.solve(keys).answer["precision"] is None
    assert "so its precision is undefined" in screen(keys)


def test_a_nearly_perfect_score_is_not_shown_as_perfect():
    keys = {"method": "confusion", "tp": 999, "fn": 1, "fp": 0, "tn": 9000}
    assert "The accuracy is 0.9999" in screen(keys)


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        ("sklearn", {"matrix": {"0": [1, 1, 0]}}, "matrix transposed"),
        ("screening", {"FP": 2, "FN": 40}, "FP and FN exchanged"),
        ("screening", {"FP": 40, "precision": 0.8}, "precision and recall exchanged"),
        ("screening", {"recall": 0.008}, "divided by all the rows"),
        ("screening", {"accuracy": 0.042}, "error rate for accuracy"),
        ("screening", {"accuracy": 0.008}, "true negatives left out"),
        ("screening", {"f1": 0.483}, "plain mean for F1"),
        ("screening", {"f1": 0.138}, "F1 not doubled"),
        ("three-classes", {"precision": 0.734}, "weighted for macro average"),
    ],
)
def test_slips_are_named(name, answers, slip):
    wrong = marked(f"confusion-{name}", answers).wrong
    assert {mark.mistake and mark.mistake.name for mark in wrong} == {slip}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tp": 1, "fp": 2}, "`fn` is missing"),
        ({"tp": 1, "actual": [1]}, "two ways"),
        ({"counts": [[1, 2, 3], [4, 5, 6]]}, "square"),
        ({"counts": [[1, 0.5], [4, 5]]}, "whole number"),
        ({"counts": [[0, 0], [0, 0]]}, "count is 0"),
        ({"counts": [[1, 0], [0, 1]], "classes": ["a", "a"]}, "different names"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(Refusal, match=message.replace(" ", r"\s")):
        solved(**keys)


NONE_FOUND = {"method": "confusion", "actual": [1, 1, -1], "predicted": [-1, -1, -1]}


def test_each_count_says_which_rows_it_counts():
    text = " ".join(screen(NONE_FOUND).split())
    assert "FP = 0 false positives: actually −1, predicted 1" in text
    assert "-1" not in text


def test_f1_may_be_left_undefined_with_the_precision():
    assert not marked(NONE_FOUND, "{precision: undefined, f1: undefined}").wrong
    assert marked("confusion-screening", "f1: undefined").wrong
    assert marked(NONE_FOUND, "precision: 0").wrong[0].slip == "0 for undefined"


def test_f1_comes_from_the_counts_where_the_harmonic_mean_has_no_value():
    assert "= 2·TP/(2·TP + FP + FN) = 2·0/(2·0 + 0 + 2) = 0" in " ".join(screen(NONE_FOUND).split())


def test_a_percentage_needs_no_sign():
    assert not marked("confusion-screening", "{accuracy: 95.8, recall: 80, f1: 27.6}").wrong
    assert marked("confusion-screening", "accuracy: 92").wrong


def test_a_column_of_counts_repeats_its_rows():
    found = solved(data="actual predicted count\na a 3\na b 2\nb b 4")
    assert found["confusion"] == [[3, 2], [0, 4]]


def test_the_matrix_has_the_totals_of_its_rows_and_columns():
    text = " ".join(screen({"method": "confusion", "counts": [[3, 2], [0, 4]]}).split())
    assert "A [3] 2 5 B 0 [4] 4 Total 3 6 9" in text


@pytest.mark.parametrize("pair", [("nonspam", "spam"), ("not ill", "ill"), ("F", "T")])
def test_a_class_that_denies_the_other_is_the_negative_one(pair):
    no, yes = pair
    assert solved(actual=[no, yes, yes], predicted=[no, no, yes])["recall"] == 0.5
