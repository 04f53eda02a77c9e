from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from sklearn.linear_model import Perceptron, SGDRegressor
from sklearn.model_selection import KFold, cross_val_predict

from tests.problems import recorded, typed
from tests.support import checked, load, marked, screen, shown
from tests.test_arithmetic import false
from tutor import Refusal, api
from tutor.questions.statement import statement
from tutor.working.trace import Document

EXAMPLE, ADALINE = "perceptron-four-points", "perceptron-adaline-or"
START = "method: perceptron\n"
GATE = "data: [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]]\n"


def in_fractions(rows, w, rate, rule, at, threshold, low, epochs):
    """Each row's net input and new weights, by its path. A bias is the last weight."""
    steps = {}
    for n in range(1, epochs + 1):
        for row, (*x, t) in enumerate(rows, 1):
            x = [*x, 1][: len(w)]
            net = sum(a * b for a, b in zip(w, x))
            level = {"fire": 1, "rest": low, "mistake": 0 if low else 1 - t}[at]
            o = 1 if net > threshold else low if net < threshold else level
            by = {"perceptron": t - o, "mistake": t * (o != t), "delta": t - net, "hebb": t}[rule]
            w = [a + rate * by * b for a, b in zip(w, x)]
            steps[f"epoch {n}/P{row}"] = float(net), o, [*map(float, w)]
    return steps


@pytest.mark.parametrize("at", ["fire", "rest", "mistake"])
@pytest.mark.parametrize("rule", ["perceptron", "mistake", "delta", "hebb"])
def test_every_step_agrees_with_exact_fractions(rule, at):
    """In tenths, many sums are at the threshold on paper and beside it in floats."""
    chance = Random(rule + at)
    for biased, low in product((True, False), (-1, -1 if rule == "mistake" else 0)):
        rows = [[chance.randint(-2, 2), chance.randint(-1, 2), t] for t in (1, low, low, 1, low)]
        threshold, *w = (Fraction(chance.randint(-3, 3), 10) for _ in range(3 + biased))
        epochs = 1 if rule == "hebb" else 6
        keys = {"method": "perceptron", "data": rows, "rule": rule, "at_threshold": at}
        keys |= dict(zip(("w", "b"), ([*map(float, w[:2])], *map(float, w[2:]))))
        keys |= {"rate": 0.1, "threshold": float(threshold), "epochs": epochs}
        true = in_fractions(rows, w, Fraction(1, 10), rule, at, threshold, low, epochs)
        steps, answer = recorded(keys), api.solve(keys).answer
        for place, (net, o, after) in list(true.items())[: 5 * answer["epochs"]]:
            assert rule == "hebb" or steps[f"{place}/net"] == pytest.approx(net)
            assert rule in ("hebb", "delta") or steps[f"{place}/output"] == o
            assert [*steps[f"{place}/w"], steps.get(f"{place}/b")][: len(w)] == pytest.approx(after)
        final = [*answer["w"], answer.get("b")][: len(w)]
        assert final == pytest.approx(true[f"epoch {epochs}/P5"][2])
        assert false(keys) == []


def cloud(rows):
    x = np.random.default_rng(1).normal(size=(rows, 3))
    t = np.where(x @ [1, -2, 0.5] + np.cos(9 * x[:, 0]) > 0.3, 1, -1)
    return x, t, {"method": "perceptron", "data": np.column_stack([x, t]), "epochs": 7}


def test_a_long_run_and_its_folds_agree_with_scikit_learn():
    x, t, keys = cloud(300)
    keys |= {"rule": "mistake", "at_threshold": "mistake"}
    model = Perceptron(shuffle=False, max_iter=7, tol=None).fit(x, t)
    answer = api.solve(keys | {"test": "training"}).answer
    assert [*answer["w"], answer["b"]] == pytest.approx([*model.coef_[0], *model.intercept_])
    assert answer["accuracy"] == pytest.approx(model.score(x, t))
    predicted = api.solve(keys | {"folds": 3}).answer["predicted"]
    assert predicted == cross_val_predict(model, x, t, cv=KFold(3)).tolist()


@pytest.mark.parametrize("name", ["adaline", "Delta rule"])
def test_the_delta_rule_is_gradient_descent_on_the_squared_error(name):
    x, t, keys = cloud(60)
    settings = {"learning_rate": "constant", "eta0": 0.02, "penalty": None}
    model = SGDRegressor(shuffle=False, max_iter=7, tol=None, **settings).fit(x, t)
    answer = api.solve(keys | {"method": name, "rate": 0.02}).answer
    assert [*answer["w"], answer["b"]] == pytest.approx([*model.coef_, *model.intercept_])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("and", {"w": [0.7, 0.6], "epochs": 2, "converged": True}),
        ("bipolar-and", {"w": [1, 1], "b": -1, "epochs": 2, "converged": True}),
        ("hebb-or", {"w": [2, 2], "b": 2, "epochs": 1, "converged": False}),
        ("xor", {"w": [-1, 0], "b": 0, "epochs": 3, "converged": False}),
    ],
)
def test_the_gates(name, answer):
    assert api.solve(f"perceptron-{name}").answer == answer


def test_only_a_run_with_a_bias_shows_that_no_line_will_do():
    assert "not linearly separable" in screen("perceptron-xor")
    text = screen(load("perceptron-and", ["rate=2"]))
    assert "never converges" in text
    assert "separable" not in text


def test_counted_epochs_end_on_the_same_weights_though_the_run_repeats():
    rows = [[1, 1], [2, -1], [3, 1], [5, -1]]
    true = in_fractions(rows, [0, 0], 1, "perceptron", "fire", 0, -1, 60)
    for epochs in range(55, 61):
        answer = api.solve({"method": "perceptron", "data": rows, "epochs": epochs}).answer
        assert answer["epochs"] < 55
        assert [*answer["w"], answer["b"]] == true[f"epoch {epochs}/P4"][2]


def test_a_sum_at_the_threshold_is_a_tie_unless_the_problem_settles_it():
    assert api.solve(typed(START + GATE)).ties
    assert not api.solve(typed(START + GATE + "at_threshold: fire")).ties
    other = "epoch 1: {P1: {net: 0, output: 0, b: 0}}"
    assert not marked(typed(START + GATE), other).wrong
    assert marked(typed(START + GATE + "at_threshold: fire"), other).wrong


@pytest.mark.parametrize(
    "w", ["(0.5, -1)", "0.5 −1", "[1/2, -1]", "w1 = 0.5, w2 = -1", "{x2: -1, x1: 0.5}"]
)
def test_weights_as_people_type_them(w):
    assert api.solve(typed(f"{START}{GATE}epochs: 0\nw: {w}")).answer["w"] == [0.5, -1]


def test_one_row_is_enough():
    answer = api.solve(typed(START + "data: [[1, 2, -1]]\nw: 1 1\nepochs: 1\nquery: 0 -1")).answer
    assert (answer["w"], answer["b"], answer["predictions"]) == ([-1, -3], -2, [1])


def test_a_question_sheet_gives_the_rule_that_the_name_implies_and_the_coding():
    question = api.load(typed("method: adaline\ndata: [[1, no], [3, yes]]\nrate: 0.1"))
    text = " ".join(shown(Document("", statement(question))).split())
    assert "the delta rule, with η = 0.1" in text
    assert "Class yes is t = 1, and class no is t = −1." in text


@pytest.mark.parametrize("key", ["w", "b", "epochs", "converged", "predictions"])
def test_each_answer_can_be_asked_for(key):
    problem = load(EXAMPLE).source.with_keys({"ask": key})
    assert "Epoch 2" in screen(problem)
    assert checked(problem, {key: api.solve(EXAMPLE).answer[key]}).score > 0


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (START + GATE + "w: [1, 2, 3]", 3, "the bias as `b`"),
        (START + GATE + "w: w1 = 1, b = 2", 3, "the bias as `b`"),
        (START + GATE + "rule: mistake", 3, "coding: bipolar"),
        (START + GATE + "rule: hebb\nepochs: 2", 4, "once"),
        (START + GATE + "epochs: 9000000", 3, "limit"),
        (START + GATE + "rule: delta\nrate: 9\nepochs: 99", 4, "smaller `rate`"),
        (START + "data: [[1, a], [2, b], [3, c]]", 2, "3 classes"),
        (START + "data: [[1, 2, 1]]", 2, "0 or −1"),
        ("method: hebb\n" + GATE + "rule: delta", 3, "Hebb's rule"),
    ],
)
def test_bad_input_gets_a_place_a_cause_and_a_fix(text, line, words):
    with pytest.raises(Refusal, match=f"(?s)line {line}:.*{words}"):
        api.solve(typed(text))


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        (EXAMPLE, "P1: {net: -1}", "bias left out"),
        (EXAMPLE, "P1: {w: [0, -2]}", "change subtracted"),
        (EXAMPLE, "P1: {w: [1.5, 2.5]}", "learning rate left out"),
        (EXAMPLE, "P1: {w: [1, 0]}", "input left out"),
        (EXAMPLE, "P1: {b: 0.5}", "bias not updated"),
        (EXAMPLE, "P2: {weighted sum: 1.5}", "old weights used"),
        ("perceptron-and", "P2: {o: 1}", "threshold left out"),
        (ADALINE, "P1: {w: [0.1, 0.1]}", "output for net input"),
    ],
)
def test_slips_are_named(name, answers, slip):
    assert {mark.slip for mark in marked(name, f"epoch 1: {{{answers}}}").wrong} == {slip}


@pytest.mark.parametrize(("coding", "low"), [(None, 0), ("bipolar", -1)])
def test_given_weights_classify_with_no_rows(coding, low):
    problem = {"method": "perceptron", "w": [1, 1], "b": -1.5, "coding": coding}
    problem["query"] = [[0, 1], [1, 1]]
    assert list(map(int, api.solve(problem).answer["predictions"])) == [low, 1]
    assert "1·0 + 1·1 + (−1.5) = −0.5" in screen(problem)


def test_a_run_that_repeats_for_want_of_a_bias_says_so():
    problem = {"method": "perceptron", "data": [[1, 0], [2, 1]], "threshold": 0}
    assert "With no bias it can fail" in screen(problem)


def test_a_row_that_is_not_written_is_at_the_threshold_if_it_is_on_paper():
    rows = [[-1, 0, -1]] * 40 + [[1, 1, 1]]
    problem = {"method": "perceptron", "data": rows, "w": [0.1, 0.2], "b": -0.3, "epochs": 1}
    assert api.solve(problem | {"at_threshold": "rest"}).answer["w"] == [2.1, 2.2]


def test_the_threshold_as_a_mistake_makes_a_row_wrong_and_a_query_a_tie():
    text = START + GATE + "w: [1, 1]\nb: -1\nepochs: 0\nquery: [0, 1]\nat_threshold: "
    fire, mistake = (api.solve(typed(text + at)) for at in ("fire", "mistake"))
    assert "it gets every row right" in str(fire)
    assert "it gets P2 and P3 wrong" in str(mistake)
    assert (len(fire.ties), len(mistake.ties)) == (0, 1)


def test_an_epochs_table_has_each_change_and_the_new_weights():
    assert "P2 (3, 1) 0 5.0 1 −1 −1.5 −0.5 −0.5 −0.5 0.5 0.5" in " ".join(screen(EXAMPLE).split())
