import re
from functools import partial

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from tests.calculator import keyed_in
from tests.support import load, marked, screen, shown
from tests.test_arithmetic import false
from tutor import api
from tutor.api.marking import worksheet
from tutor.problem.refusal import Refusal

LINE = {"method": "svm", "positive": [[2, 0]], "negative": [[0, 0]]}


def lines(problem, **options):
    return [" ".join(line.split()) for line in screen(problem, **options).splitlines()]


def prose(problem, **options):
    return " ".join(" ".join(lines(problem, **options)).replace("│", "").split())


def table(points, labels, **keys):
    return {"method": "svm", "data": [[*p, y] for p, y in zip(points.tolist(), labels)], **keys}


def verdicts(problem, answers):
    return {mark.at: mark.verdict for mark in marked(problem, answers).marks}


@pytest.mark.parametrize(
    ("name", "support", "w", "b"),
    [
        ("svm-three-support-vectors", "P1 P6 P8", [1, 0], -3),
        ("svm-diamond-and-square", "P1 P2 P5", [1, 0], -2),
        ("svm-nested-squares", "P1 P5", [1, 1], -3),
        ("svm-lifted", "P1 P2 P3 P4 P5 P6 P7 P8", [0, 0, 1 / 3], -5 / 3),
        ("svm-shortcut-fails", "P1 P4", [0.2, 0.4], -1.8),
        ("svm-ir-book", "P1 P3", [0.4, 0.8], -2.2),
        ("svm-islr", "P2 P3 P5 P6", [-2, 2], 1),
        ("svm-soft-default-c-sklearn", "P1 P2 P3", [-0.5, -0.5], 3),
    ],
)
def test_published_answers_are_exact(name, support, w, b):
    answer = api.solve(name).answer
    assert (answer["support_vectors"], answer["w"], answer["b"]) == (support.split(), w, b)
    assert answer["margin"] == pytest.approx(2 / np.linalg.norm(w))


@pytest.mark.parametrize(
    ("name", "built", "signs"),
    [
        ("svm-three-support-vectors", "w = Σαᵢ yᵢ xᵢ", "those off the margin are 0"),
        ("svm-shortcut-fails", "w = Σαᵢ yᵢ xᵢ", "those off the margin are 0"),
        ("svm-rbf", "f(x) = Σαᵢ yᵢ K(xᵢ, x) + b", "those off the margin are 0"),
        ("svm-soft-outlier", "w = Σαᵢ yᵢ xᵢ", "0 outside the margin"),
    ],
)
def test_the_optimum_is_claimed_from_all_the_kkt_conditions(name, built, signs):
    check = prose(name).partition("The KKT conditions hold")[0].rpartition("Where")[2]
    assert f"{built} and Σαᵢ yᵢ = 0" in check
    assert signs in check


def test_the_augmented_system_is_shown_but_json_has_the_standard_multipliers():
    assert {
        "S₁·S₁ = 4·4 + 0·0 + 1·1 = 17",
        "17α₁ + 9α₂ + 9α₃ = 1",
        "α₂ = −13/4 = −3.25 for P6",
        "Σαᵢ Sᵢ = 3.5·(4, 0, 1) − 3.25·(2, 1, 1) − 3.25·(2, −1, 1) = (1, 0, −3)",
        "f(2, −2) = 1·2 + 0·(−2) − 3 = −1",
    } <= set(lines("svm-three-support-vectors"))
    alphas = api.solve("svm-three-support-vectors").answer["alphas"]
    assert alphas == {"P1": 0.5, "P6": 0.25, "P8": 0.25}


def test_where_the_shortcut_fails_the_dual_is_worked():
    text = prose("svm-shortcut-fails")
    assert "w = (−4/7, 11/14) and b = −9/14, which puts P5 on the wrong side" in text
    assert "41α₁ − 13α₂ + b = 1 13α₁ − 5α₂ + b = −1 α₁ − α₂ = 0" in text


def test_either_working_can_be_asked_for_and_the_answer_stays():
    for name, working, line in (
        ("svm-shortcut-fails", "augmented", "42α₁ + 14α₂ = 1"),
        ("svm-three-support-vectors", "dual", "α₁ − α₂ − α₃ = 0"),
    ):
        settings = [f"working={working}"]
        assert line in lines(name, settings=settings)
        assert api.solve(name, settings=settings).answer == api.solve(name).answer


def test_full_shows_the_elimination():
    assert "R₂ ← R₂ − 5R₁ 0 2/9 −14/9" in lines("svm-nested-squares", full=True)
    assert "R₂" not in screen("svm-nested-squares")


def test_spare_points_on_the_margin_get_no_equation():
    assert "Use P1, P2, P3 and P5, and give P4, P6, P7 and P8 a multiplier of 0" in prose(
        "svm-lifted"
    )


def test_plots_come_first_and_last_unless_turned_off():
    captions = {"The data", "The boundary, its margins and the support vectors"}
    assert captions <= set(lines("svm-ir-book"))
    assert not captions & set(lines("svm-ir-book", plots=False))
    assert "The same boundary among the points as given" in lines("svm-lifted", plots=True)


def test_inseparable_classes_get_a_proof_and_advice():
    assert api.solve("svm-not-separable").answer == {"separable": False}
    text = prose("svm-not-separable")
    assert "Class +1: 0.75·P1 + 0.25·P3 = (1, 1)" in text
    assert "c: 1" in text


def test_the_slack_table_places_every_point():
    assert {
        "P3 (6, 2) +1 3 3 0.0 0 outside the margin",
        "P4 (1, 2) +1 −2 −2 1.0 3 misclassified ◂",
        "‖w‖²/2 + C·Σξ = 1/2 + 1·3 = 3.5",
    } <= set(lines("svm-soft-outlier"))


def test_xor_with_a_polynomial_kernel():
    answer = api.solve("svm-xor-haykin").answer
    assert (list(answer["alphas"].values()), answer["b"]) == ([0.125] * 4, 0)
    assert {"P1 9 1 1 1", "α₁ = 1/8 = 0.125 for P1"} <= set(lines("svm-xor-haykin"))


@pytest.mark.parametrize("seed", range(24))
def test_the_worked_answer_agrees_with_scikit_learn(seed):
    chance = np.random.default_rng(seed)
    points, queries = chance.integers(0, 9, (9, 2)) / 2, chance.uniform(0, 4, (6, 2))
    labels, kernel = ["a", "b", "c"][: 2 + seed % 2] * 5, ("linear", "rbf", "poly")[seed % 3]
    answer = api.solve(table(points, labels, c=3, kernel=kernel, query=queries.tolist())).answer
    theirs = SVC(C=3, kernel=kernel, gamma=1, coef0=1, degree=2, tol=1e-9).fit(points, labels[:9])
    assert answer["predictions"] == theirs.predict(queries).tolist()
    assert {f"P{row + 1}" for row in theirs.support_} <= set(answer["support_vectors"])


def test_iris_with_leave_one_out():
    points, labels = (part[::5] for part in load_iris(return_X_y=True))
    answer = api.solve(table(points, labels.tolist(), c=1, test="leave-one-out")).answer
    theirs = cross_val_predict(SVC(kernel="linear", tol=1e-9), points, labels, cv=LeaveOneOut())
    assert answer["predicted"] == theirs.tolist()


def test_a_large_problem_is_solved_numerically_and_shown_in_part():
    chance = np.random.default_rng(0)
    labels = chance.choice([-1, 1], 400)
    points = chance.normal(size=(400, 4)) + labels[:, None] / 3
    solution = api.solve(table(points, labels.tolist(), c=1))
    theirs = SVC(kernel="linear", tol=1e-8).fit(points, labels)
    assert solution.answer["w"] == pytest.approx(theirs.coef_[0], abs=1e-4)
    assert solution.answer["separable"] is False
    assert "solved numerically" in " ".join(str(solution).split())
    assert len(str(solution).splitlines()) < 150


def test_a_query_on_the_boundary_is_positive_and_a_tie():
    solution = api.solve(LINE | {"query": [1, 5]})
    assert solution.answer["predictions"] == [1]
    assert "lies on the boundary" in solution.ties[0]
    assert not marked(LINE | {"query": [1, 5]}, {"prediction": -1}).wrong


def test_a_bias_that_nothing_fixes_is_a_tie():
    problem = LINE | {"c": 0.1}
    solution = api.solve(problem)
    assert solution.answer["b"] == pytest.approx(-0.2)
    assert "every b from −1 to 0.6 is optimal" in solution.ties[0]
    assert [len(marked(problem, {"b": b}).wrong) for b in (0.5, 0.7)] == [0, 1]


def test_identical_points_leave_no_boundary():
    problem = LINE | {"positive": [[0, 0]], "c": 1}
    assert api.solve(problem).answer["margin"] is None
    assert "There is no boundary" in prose(problem)


def test_the_positive_class_and_the_half_margin_can_be_chosen():
    answer = api.solve(LINE | {"positive_class": "-1", "margin": "half"}).answer
    assert (answer["w"], answer["b"], answer["margin"]) == ([-1, 0], 1, 1)


@pytest.mark.parametrize(
    "transform", ["[max(x1, x2), x1*x2]", "max(x1, x2), x1*x2", "(max(x1,x2), x1*x2)"]
)
def test_a_transform_is_read_however_it_is_listed(transform):
    settings = [f"transform={transform}"]
    assert "z₁ = max(x₁, x₂)" in lines(LINE, settings=settings)


def test_a_transform_is_written_with_the_brackets_it_needs():
    problem = LINE | {
        "positive": [[-2, 1]],
        "transform": ["-(x1 - x2)^2 / (1 + x2)", "1 - (x1 + 1)"],
    }
    assert {"z₂ = 1 − (x₁ + 1)", "z₂(P1) = 1 − (−2 + 1) = 2"} <= set(lines(problem))
    assert "z₁ = −(x₁ − x₂)²/(1 + x₂)" in lines(problem)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"gamma": 2}, "belongs to the polynomial or rbf kernel"),
        ({"c": 1, "working": "augmented"}, "only for a hard margin"),
        ({"kernel": "polynomial", "degree": 10, "query": [1e40, 0]}, "too large"),
        ({"c": 0}, "more than 0"),
        ({"transform": ["1/x1"]}, "no usable value"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(Refusal, match=message):
        api.solve(LINE | keys)


@pytest.mark.parametrize(
    "alphas",
    [
        {"P2": 4, "P5": 3, "P6": 1},
        {"P2": 1, "P3": 3, "P6": 4},
        {"P2": 2.67, "P3": 1.33, "P5": 1.67, "P6": 2.33},
        {"P2": 2, "P3": 2, "P5": -1, "P6": -3},
        {"P2": 5, "P5": -2, "P6": -2},
    ],
)
def test_any_valid_multipliers_are_right(alphas):
    assert not marked("svm-islr", {"alphas": alphas, "w": [-2, 2], "b": 1}).wrong


def test_multipliers_outside_their_limits_are_wrong():
    assert marked("svm-islr", {"alphas": {"P2": 5, "P3": -1, "P5": 4, "P6": 0}}).wrong


@pytest.mark.parametrize(
    ("rows", "right"),
    [("P2 P5 P6", True), ("P2 P3 P6", True), ("P2 P3 P5", False), ("P1 P2 P5 P6", False)],
)
def test_only_points_that_support_the_optimum_are_right(rows, right):
    assert (not marked("svm-islr", {"support_vectors": rows}).wrong) == right


def test_a_wrong_multiplier_is_carried_in_either_convention():
    for alphas, w, b in (
        ({"P1": 3.5, "P6": -3.25, "P8": -3}, [1.5, -0.25], -2.75),
        ({"P1": 0.5, "P6": 0.25, "P8": 0.5}, [0.5, 0.25], -1),
    ):
        found = verdicts("svm-three-support-vectors", {"alphas": alphas, "w": w, "b": b})
        assert [at for at in found if found[at] == "wrong"] == ["alphas/P8"]
        assert found["w/1"] == found["b"] == "carried"


def test_the_shortcut_is_right_when_it_is_asked_for():
    problem = load("svm-shortcut-fails", ["working=augmented"])
    assert not marked(problem, {"w": ["-4/7", "11/14"], "b": "-9/14"}).wrong
    assert not marked(problem, {"w": [0.2, 0.4], "b": -1.8}).wrong


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        ("svm-shortcut-fails", {"w": ["-4/7", "11/14"]}, "augmented shortcut where it fails"),
        ("svm-ir-book", {"alphas": {"P1": -18, "P3": 7}}, "bias input forgotten"),
        ("svm-three-support-vectors", {"b": 3}, "sign of b"),
        ("svm-shortcut-fails", {"w": [1, 2], "b": -9}, "right line at the wrong scale"),
        ("svm-shortcut-fails", {"w": [0.447, 0.894]}, "right line at the wrong scale"),
        ("svm-shortcut-fails", {"w": [-0.2, -0.4], "b": 1.8}, "classes swapped"),
        ("svm-shortcut-fails", {"w": [0.6, 0.6]}, "class left out of w"),
        ("svm-shortcut-fails", {"margin": 10}, "no square root"),
        ("svm-shortcut-fails", {"f": 0.8}, "b left out"),
        ("svm-xor-haykin", {"kernel": {"P1": [4]}}, "constant left out"),
        ("svm-xor-haykin", {"kernel": {"P1": [3]}}, "power left out"),
        ("svm-rbf", {"kernel": {"P2": [0.493]}}, "distance not squared"),
        ("svm-soft-outlier", {"slack": {"P7": 4}}, "class left out of the slack"),
        ("svm-soft-outlier", {"slack": {"P7": -2}}, "negative slack"),
    ],
)
def test_slips_are_named(name, answers, slip):
    assert slip in marked(name, answers).wrong[0].slip


def test_a_blank_worksheet_does_not_tell_whether_or_how_the_classes_separate():
    def blank(negative):
        return worksheet(
            load({**LINE, "positive": [[0, 0], [4, 0]], "negative": negative, "query": [1, 1]})
        )

    assert blank([[2, 0]]) == blank([[2, 2]]) == blank([[9, 1]])


def test_1_is_the_class_plus_1():
    assert verdicts(LINE | {"query": [3, 0]}, "prediction: 1") == {"prediction": "right"}
    assert verdicts(LINE | {"query": [0, 0]}, "prediction: 1") == {"prediction": "wrong"}


def test_a_point_past_the_margin_is_always_a_support_vector():
    found = verdicts("svm-soft-outlier", "support_vectors: [P1, P2, P5, P6]")
    assert found == {"support_vectors": "wrong"}


def test_no_kernel_is_offered_for_one_point_in_two_classes():
    text = prose({"method": "svm", "positive": [[1, 1], [2, 2]], "negative": [[1, 1]]})
    assert "`c: 1`" in text
    assert "rbf" not in text


def test_a_polynomial_machine_is_multiplied_out():
    assert "Multiplied out, f(x) = −x₁x₂." in lines("svm-xor-haykin")
    data = [[1, 1], [2, 1], [4, -1], [5, -1], [6, 1]]
    found = lines({"method": "svm", "kernel": "polynomial", "c": 100, "data": data, "query": 3})
    assert "Multiplied out, f(x) = (2/3)x₁² − (16/3)x₁ + 9." in found
    assert "K(P4, x) = (5·3 + 1)² = 16² = 256" in found


def test_the_range_of_b_is_worked_when_no_point_is_on_the_margin():
    sides = {"positive": [[1, 1], [2, 1]], "negative": [[0, 0], [0, 1]]}
    found = lines({"method": "svm", "c": 0.1, **sides})
    assert "P3 needs b ≥ −1 − (0.3·0 + 0.1·0) = −1" in found
    assert "P2 needs b ≤ 1 − (0.3·2 + 0.1·1) = 0.3" in found


def test_a_shortcut_that_nearly_works_is_seen_to_fall_short():
    sides = {"positive": [[1, 0, 0], [2, 1, 1]], "negative": [[0, 2, 1], [-1, 1, 3]]}
    assert "1.077, short of 1.080" in prose({"method": "svm", "margin": "half", **sides})


def test_the_elimination_has_no_rounding_dust():
    assert "e−1" not in screen("svm-rbf", full=True)


def test_a_condition_in_a_mapping_is_tested_first():
    found = lines("svm-nested-squares", full=True)
    assert "2² + 2² > 2 is true, so z₁(P1) = 4 − 2 + |2 − 2| = 2" in found
    assert "1² + 1² > 2 is false, so z₁(P5) = 1" in found


def test_a_wrong_multiplier_is_explained_in_both_forms():
    report = shown(api.check("svm-three-support-vectors", {"alphas": {"P6": 0.7}}).document, 200)
    assert "−13/4 = −3.25. In standard form, with Σαy = 0, it is 0.25." in report


def test_the_points_with_a_multiplier_are_support_vectors_though_they_leave_b_free():
    data = [[3, 5, 1], [4, -1, -1], [-1, 1, -1], [5, 3, 1], [1, 3, 1], [2, -3, 1], [-3, -1, 1]]
    answers = {"support_vectors": ["P2", "P3", "P5", "P6"], "b": 1}
    assert not marked({"method": "svm", "c": 0.5, "data": data}, answers).wrong


def test_a_final_answer_may_have_what_is_not_asked_for():
    assert not marked("svm-soft-outlier", "answer: {separable: no}").wrong
    answer = "answer: {separable: yes, support_vectors: [P2, P3, P4, P6, P7]}"
    assert not marked("svm-three-classes", answer).wrong


def test_wrong_multipliers_are_held_against_the_set_that_is_explained():
    answers = {"support_vectors": ["P2", "P5", "P6"], "alphas": {"P2": 4, "P5": 1, "P6": 4}}
    assert [mark.at for mark in marked("svm-islr", answers).wrong] == ["alphas/P5", "alphas/P6"]


def test_the_answer_says_when_its_features_are_scaled():
    assert "This f is for the scaled features" in prose(LINE | {"scale": "minmax"})
    assert "scaled" not in prose(LINE)


@pytest.mark.parametrize("head", ["φ(x) = ", "(x1, x2) -> "])
def test_a_transform_may_be_copied_with_its_left_side(head):
    keys = {"method": "svm", "positive": "(2,2) (-2,2)", "negative": "(1,1) (-1,0)"}
    mapped = "(x1, x2, x1^2 + x2^2)"
    solved = [api.solve(keys | {"transform": text}).answer for text in (head + mapped, mapped)]
    assert solved[0] == solved[1]


@pytest.mark.parametrize(
    ("name", "settings", "f"),
    [
        ("svm-lifted", [], "f(x) = (1/3)·(x₁² + x₂²) − 5/3."),
        (
            "svm-nested-squares",
            [],
            "f(x) = (4 − x₂ + |x₁ − x₂|) + (4 − x₁ + |x₁ − x₂|) − 3 if x₁² + x₂² > 2, "
            "and f(x) = x₁ + x₂ − 3 if not.",
        ),
        (LINE, ["transform=[1 - x1]"], "f(x) = −(1 − x₁)."),
        (LINE, ["transform=[2^x1]"], "f(x) = (2/3)·2^x₁ − 5/3."),
        (LINE, ["transform=[x1^2, x2]", "kernel=rbf"], "f(x) = 1.00·K(P1, (x₁², x₂)) − 1.00·K(P2,"),
    ],
)
def test_f_is_given_in_the_original_features(name, settings, f):
    for part in prose(name, settings=settings).split("─ Answer ─"):
        assert f"With the mapping put in, {f}" in part


def test_it_is_said_when_the_original_features_are_scaled():
    text = prose("svm-three-classes", settings=["transform=[x1, x2^2]", "scale=minmax"])
    assert "With the mapping put in and x scaled, f(x) = −2.8·x₁ + 1.4." in text


@pytest.mark.parametrize("seed", range(6))
def test_f_in_the_original_features_has_each_machines_values(seed):
    chance = np.random.default_rng(seed)
    x = chance.integers(-5, 6, (7, 2))
    mapping = ["x1 - 2*x2", "-x1*x2", "(x1 + 1)^2 / 2", "abs(x2)"]
    z = [x @ [1, -2], -x.prod(axis=1), (x[:, 0] + 1) ** 2 / 2, abs(x[:, 1])]
    problem = table(x, [*"abcabca"], transform=mapping, c=2)
    sides = re.findall(r"put in, f\(x\) = (.*?)\.(?!\d)", prose(problem).split("─ Answer ─")[1])
    for side, pair in zip(sides, api.solve(problem).answer["pairs"], strict=True):
        rows = np.isin([*"abcabca"], pair["classes"])
        true = (pair["w"] @ np.array(z) + pair["b"])[rows]
        assert [put_in(side, point) for point in x[rows]] == pytest.approx(true, abs=0.011)


def printed_lines(text):
    """Each linear f in the text, as a function of a point: from `f(x) = ...`, and from w and b."""
    for side in re.findall(r"f\(x\) = ([^=]*?x₁[^=]*?)\.?(?= [A-Z─╰])", text):
        yield partial(put_in, side)
    for w, b in re.findall(r"w = (\([^()]*\)) and b = (\S+?)[.:](?!\d)", text):
        yield lambda x, w=w, b=b: keyed_in(w) @ x + keyed_in(b)


def put_in(side, x):
    for name, value in zip(("x₁", "x₂"), x):
        side = side.replace(name, f"({value:.17f})".replace("-", "−"))
    return keyed_in(side)


SIDES = np.array([[0.3, 1.27], [2.71, 4.13], [7.19, 2.41], [9.6, 7.33]])
MOVES = [
    lambda x: x + np.array([2010, 0]),
    lambda x: 51.5 + x / 10_000,
    lambda x: x / 9000,
    lambda x: x * [1e6, 1] + [1.7e9, 0],
]


@pytest.mark.parametrize("options", [{}, {"decimals": 1}, {"exact": True}], ids=str)
@pytest.mark.parametrize("keys", [{}, {"c": 1e9}])
@pytest.mark.parametrize("move", MOVES)
def test_the_printed_line_has_the_support_vectors_on_its_margins(move, keys, options):
    problem = table(move(SIDES), [-1, -1, 1, 1], **keys)
    answer = api.solve(problem).answer
    # Two queries, a hair to either side of the boundary.
    w, middle = np.array(answer["w"]), move(SIDES)[1:3].mean(axis=0)
    queries = [middle + (f - w @ middle - answer["b"]) * w / (w @ w) for f in (-0.001, 0.001)]
    problem["query"] = np.array(queries).tolist()
    assert api.solve(problem).answer["predictions"] == [-1, 1]
    text = prose(problem, plots=False, **options)
    working, closing = text.split("Answer")
    found = [*printed_lines(working.partition("The hyperplane")[2]), *printed_lines(closing)]
    assert len(found) == 2
    support = [int(name[1:]) - 1 for name in answer["support_vectors"]]
    for f in found:
        assert [np.sign(f(x)) for x in queries] == [-1, 1]
        assert [abs(f(x)) for x in move(SIDES)[support]] == pytest.approx([1, 1], abs=0.01)
    left, right = re.search(r"the line (.*) = (\S+), with", closing).groups()
    assert np.prod([np.sign(put_in(left, x) - keyed_in(right)) for x in queries]) == -1
    assert false(problem, **options) == []


@pytest.mark.parametrize("move", MOVES[:2])
@pytest.mark.parametrize(
    "keys",
    [
        {"method": "svm-regression", "epsilon": 0.3, "c": 1000},
        {"method": "svm-gradient", "rate": 0.07, "regularization": 0.1},
    ],
    ids=lambda keys: keys["method"],
)
def test_the_other_machines_print_a_line_that_gives_their_values(keys, move):
    problem = table(move(SIDES), [-1, -1, 1, 1], **keys)
    answer, text = api.solve(problem).answer, prose(problem, plots=False)
    found = [*printed_lines(re.split("The fitted function|─ The loss", text)[1])]
    assert len(found) >= 2
    for f in found:
        true = move(SIDES) @ answer["w"] + answer["b"]
        assert [f(x) for x in move(SIDES)] == pytest.approx(true, abs=0.01)
    assert false(problem) == []


def test_close_points_and_their_boundary_do_not_print_alike():
    text = prose({"method": "svm", "positive": [[51.50013, 2]], "negative": [[51.50011, 2]]})
    assert "P1 (51.50013, 2)" in text
    assert "the line x₁ = 51.50012," in text


def test_a_carried_w_is_not_passed_off_as_a_fraction():
    assert "w = −0.44·1 + 0.44·5 = 1.8" in lines("svm-regression", carry=1)


def test_a_query_on_a_pairs_boundary_votes_for_its_first_class():
    solution = api.solve(table(np.array([[0], [2], [9]]), "abc", query=1))
    assert solution.answer["predictions"] == ["a"]
    assert "That vote goes to a" in solution.ties[0]


def test_with_a_kernel_the_margin_comes_from_all_the_multipliers():
    # Haykin's XOR has four multipliers of 1/8.
    assert api.solve("svm-xor-haykin").answer["margin"] == pytest.approx(2 / np.sqrt(4 / 8))
