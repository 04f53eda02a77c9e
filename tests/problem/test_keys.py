import numpy as np
import pytest

from tutor.problem import keys
from tutor.problem.arrays import array
from tutor.problem.expressions import Expression, evaluate
from tutor.problem.given import Given
from tutor.problem.nodes import Scalar
from tutor.problem.refusal import Refusal
from tutor.problem.source import open_source, source_from_text

POINTS = keys.Key("min_points", keys.whole(least=1), "How many.")
LINKAGE = keys.Key("linkage", keys.choice("single", "ward"), "Which.")
TABLE = keys.Key("table", array(), "Numbers.")


def read(text, *settings):
    return Given(source_from_text(text, "p").with_settings(settings), [POINTS, LINKAGE, TABLE])


def test_keys_and_choices_ignore_case_and_spacing():
    given = read("Min Points: 3\nLINKAGE: Single-link")
    assert (given.get(POINTS), given.get(LINKAGE)) == (3, "single")


def test_a_method_or_a_choice_may_end_in_a_full_stop():
    assert read("linkage: Single link.").get(LINKAGE) == "single"
    assert source_from_text("method: kmeans.", "p").method.text == "kmeans"


def test_settings_replace_and_remove_keys():
    given = read("min_points: 3\nlinkage: ward", "min-points=5", "linkage=")
    assert (given.get(POINTS), LINKAGE in given) == (5, False)


def test_every_wrong_key_is_reported():
    with pytest.raises(Refusal) as refusal:
        read("min_points: 2.5\nlinkge: ward\nlinkage: wart\nminpoints: 1")
    assert [(fault.place.line, fault.fix) for fault in refusal.value.faults] == [
        (1, ""),
        (2, "Did you mean `linkage`?"),
        (3, "Did you mean `ward`?"),
        (4, "Keep one of them."),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "[[1, 0.5], [3, 4]]",
        "(1, 1/2) (3, 4)",
        "{A: [1, .5], B: 3 4}",
        "|\n    c d\n  A 1 0,5\n  B 3 4",
    ],
)
def test_arrays(typed):
    assert read(f"table: {typed}").need(TABLE).tolist() == [[1, 0.5], [3, 4]]


@pytest.mark.parametrize(("typed", "share"), [("0.9", 0.9), ("90", 0.9), ("1", 1), ("1%", 0.01)])
def test_a_share_may_be_a_percentage(typed, share):
    assert keys.share().read(Scalar(typed), "support") == share


def test_only_some_bounds_may_be_reached():
    assert keys.number(least=0, most=0).read(Scalar("0"), "c") == 0
    with pytest.raises(Refusal, match="more than 0"):
        keys.number(above=0).read(Scalar("0"), "c")


def test_a_ragged_array_is_refused():
    with pytest.raises(Refusal, match="one length"):
        read("table: [[1, 2], [3]]")


@pytest.mark.parametrize(
    ("text", "value"),
    [("3√4", 6), ("sqrt(9)/2", 1.5), ("2^3", 8), ("−1/4", -0.25), ("9^9^9", None), ("1/0", None)],
)
def test_arithmetic(text, value):
    assert evaluate(text) == value


def test_a_transform_is_only_arithmetic():
    lift = Expression("2x1 + |w| if x1² > 2 else h", ["h", "w (kg)"])
    assert lift(np.array([[2.0, -3], [1, 0]])).tolist() == [7, 1]
    for text in ("x1.real", "__import__('os')", "[x1]", "x1 + " * 99 + "1"):
        with pytest.raises(Refusal, match="transform"):
            Expression(text, ["h"])


def test_a_text_file_may_be_a_problem_or_a_table(tmp_path):
    (tmp_path / "p.yaml.txt").write_text("method: knn")
    (tmp_path / "rows.txt").write_text("1 2\n3 4")
    assert list(open_source(tmp_path / "p.yaml.txt").entries) == ["method"]
    assert list(open_source(tmp_path / "rows.txt").entries) == ["data"]
