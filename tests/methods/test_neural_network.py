from itertools import pairwise

import numpy as np
import pytest
from scipy.special import expit, softmax

from tests.problems import recorded, typed
from tests.support import checked, load, marked, screen, shown
from tests.test_arithmetic import false
from tutor import Refusal, api
from tutor.questions.statement import statement
from tutor.study.bank import bank
from tutor.working.figures import Graph
from tutor.working.trace import Document

EXAMPLE, MOMENTUM = "neural-network-backpropagation", "neural-network-momentum"
GRADIENTS = "neural-network-gradients"
FUNCTIONS = {
    "sigmoid": expit,
    "bipolar-sigmoid": lambda z: np.tanh(z / 2),
    "tanh": np.tanh,
    "relu": lambda z: z * (z > 0),
    "linear": lambda z: z,
    "softmax": softmax,
}
START = "method: neural-network\ninput: [1, 0]\n"
SMALL = START + "weights: [[[0.2, 0.4], [-0.3, 0.1]], [[0.5, -0.2]]]\n"


def network(activation, rows=1):
    chance, sizes = np.random.default_rng(4), (3, 4, 3, 2)
    return {
        "method": "neural-network",
        "weights": [chance.normal(size=shape[::-1]) * 0.7 for shape in pairwise(sizes)],
        "biases": [chance.uniform(0, 1, size) for size in sizes[1:]],
        "activation": activation,
        "input": chance.normal(size=(rows, 3)),
        "output": np.eye(2)[np.arange(rows) % 2],
        "rate": 0.3,
    }


def run(keys, row=0):
    """Each layer's net inputs and outputs, and the loss."""
    layers, x, t = [], keys["input"][row], keys["output"][row]
    for w, b, name in zip(keys["weights"], keys["biases"], keys["activation"]):
        layers.append((net := w @ x + b, x := FUNCTIONS[name](net)))
    if keys.get("loss") == "cross-entropy":
        return layers, -np.log(np.where(t, x, 1 - x)).sum()
    return layers, -t @ np.log(x) if name == "softmax" else (t - x) @ (t - x) / 2


def gradient(keys, values, row=0, step=1e-6):
    """Of the loss, by central differences in one of the keys' arrays."""
    found = np.empty_like(values)
    for cell, value in np.ndenumerate(values.copy()):
        losses = []
        for values[cell] in (value + step, value - step, value):
            losses.append(run(keys, row)[1])
        found[cell] = (losses[0] - losses[1]) / (2 * step)
    return found


@pytest.mark.parametrize("last", FUNCTIONS)
@pytest.mark.parametrize("hidden", list(FUNCTIONS)[:-1])
def test_every_step_agrees_with_finite_differences(hidden, last):
    keys = network([hidden, hidden, last])
    steps, answer, (layers, loss) = recorded(keys), api.solve(keys).answer, run(keys)
    assert answer["loss"] == pytest.approx(loss)
    assert np.allclose(answer["outputs"], layers[-1][1])
    for n, (w, b, (net, output)) in enumerate(zip(keys["weights"], keys["biases"], layers)):
        assert np.allclose(steps[f"forward {n + 1}/net"], net)
        assert np.allclose(steps[f"forward {n + 1}/outputs"], output)
        assert steps[f"backward {n + 1}/deltas"].any()
        assert np.allclose(steps[f"backward {n + 1}/deltas"], -gradient(keys, b))
        assert np.allclose(answer["weights"][n], w - 0.3 * gradient(keys, w))
        assert np.allclose(answer["biases"][n], b - 0.3 * gradient(keys, b))
    assert false(keys) == []


@pytest.mark.parametrize(
    ("last", "loss"), [("tanh", "squared"), ("sigmoid", "cross-entropy"), ("softmax", "")]
)
def test_the_gradients_agree_with_finite_differences(last, loss):
    keys = network(["tanh", "relu", last]) | {"loss": loss, "rate": "", "gradients": True}
    answer = api.solve(keys).answer
    assert answer["loss"] == pytest.approx(run(keys)[1])
    for found, values in zip(
        answer["gradients"] + answer["bias_gradients"],
        keys["weights"] + keys["biases"],
        strict=True,
    ):
        assert np.allclose(found, gradient(keys, values))
    assert all(map(np.array_equal, answer["weights"], keys["weights"]))
    assert false(keys) == []


def test_fixed_biases_stay_while_the_weights_learn():
    keys = network(["tanh", "tanh", "sigmoid"], rows=2) | {"loss": "cross-entropy"}
    answer = api.solve(keys | {"train_biases": False}).answer
    for row in (0, 1):
        keys["weights"] = [w - 0.3 * gradient(keys, w, row) for w in keys["weights"]]
    assert all(
        map(np.allclose, answer["weights"] + answer["biases"], keys["weights"] + keys["biases"])
    )


def test_an_output_that_has_reached_its_target_adds_no_cross_entropy():
    keys = typed(START + "weights: [[90, 0], [0, 0]]\noutput: [1, 1]\nloss: BCE")
    assert api.solve(keys).answer["loss"] == pytest.approx(np.log(2))


@pytest.mark.parametrize("settings", [[], ["rate="]])
def test_gradients_are_shown_and_marked_only_when_wanted(settings):
    assert "∂E" not in screen(api.load(EXAMPLE, settings))
    assert ("δ =" in screen(api.load(EXAMPLE, settings))) == (not settings)
    question = api.load(EXAMPLE, [*settings, "ask=gradients"])
    assert "∂E/∂w(y1 from h1) = −0.1312·0.3318 = −0.0435" in screen(question)
    assert checked(question, "layer 2: {gradients: [[-0.0435, -0.0689]]}").score > 0


def test_an_update_goes_on_from_the_gradients_where_they_are_worked():
    keys = network(["tanh", "sigmoid", "sigmoid"], rows=2) | {"momentum": 0.5}
    plain, other = (api.solve(keys | {"gradients": flag}).answer for flag in (False, True))
    assert all(map(np.allclose, *(x["weights"] + x["biases"] for x in (plain, other))))
    answers = "layer 2: {bias gradients: -0.5}\nupdate 2: {biases: 0.55}"
    marks = marked(api.load(EXAMPLE, ["gradients=true"]), answers).marks
    assert [mark.verdict for mark in marks] == ["wrong", "carried"]


def test_a_small_network_is_drawn_with_its_weights_in_the_question():
    (graph,) = (block for block in statement(api.load(EXAMPLE)) if isinstance(block, Graph))
    edges = {(graph.nodes[a].label, graph.nodes[b].label): w for a, b, w in graph.edges}
    assert (len(edges), edges["x3", "h1"], edges["h2", "y1"]) == (8, "−0.5", "−0.2")
    assert graph.nodes[3][:2] == ("h1", "b = −0.4")


def test_rows_are_taken_in_turn_with_momentum():
    keys = network(["tanh", "sigmoid", "sigmoid"], rows=3)
    answer, first = api.solve(keys | {"momentum": 0.8, "epochs": 4}).answer, run(keys)[1]
    parts = keys["weights"] + keys["biases"]
    moves = [0] * len(parts)
    for row in [0, 1, 2] * 4:
        moves = [0.8 * move - 0.3 * gradient(keys, part, row) for move, part in zip(moves, parts)]
        for part, move in zip(parts, moves):
            part += move
    assert all(map(np.allclose, answer["weights"] + answer["biases"], parts))
    assert answer["loss"] == pytest.approx(first)


def test_without_a_rate_every_row_is_run_and_nothing_changes():
    answer = api.solve("neural-network-xor").answer
    assert answer["all_outputs"] == [[0], [1], [1], [0]]
    assert answer["weights"] == [[[1, 1], [1, 1]], [[1, -2]]]


@pytest.mark.parametrize(("activation", "output"), [("step", 1), ("relu", 0)])
def test_a_net_input_that_is_0_on_paper_is_0(activation, output):
    keys = {"method": "neural-network", "input": [1, 1], "activation": activation}
    for sign in (1, -1):
        keys |= {"weights": [sign * 0.1, sign * 0.2], "biases": -sign * 0.3}
        assert api.solve(keys).answer["outputs"] == [output]


@pytest.mark.parametrize(
    "weights",
    [
        "[[[0.2, 0.4], [-0.3, 0.1]], [0.5, -0.2]]",
        "[[0.2 0.4; -0.3 0.1], [0.5 -0.2]]",
        "{W1: [[0.2, 0.4], [-0.3, 0.1]], W2: [[0.5, -0.2]]}",
        "{hidden: {h1: [0.2, 0.4], h2: [-0.3, 0.1]}, output: {y: [0.5, -0.2]}}",
        "|\n  0.2 0.4\n  -0.3 0.1\n\n  0.5 -0.2",
        "|\n  W1\n  0.2 0.4\n  -0.3 0.1\n  W2\n  0.5 -0.2",
        "|\n  W1 = [[0.2, 0.4], [-0.3, 0.1]]\n  W2 = [[0.5, -0.2]]",
        "|\n  Layer 1:\n      x1 x2\n  h1 0.2 0.4\n  h2 −0.3 0.1\n  Output layer\n  0.5 -0.2",
    ],
)
def test_weights_as_people_type_them(weights):
    answer = api.solve(typed(f"{START}weights: {weights}")).answer
    assert answer["weights"] == [[[0.2, 0.4], [-0.3, 0.1]], [[0.5, -0.2]]]
    assert (answer["biases"], answer["parameters"]) == ([], 6)


@pytest.mark.parametrize(
    "biases",
    ["[[1, 2], 3]", "1 2 3", "{h1: 1, h2: 2, y: 3}", "|\n  1 2\n  3", "[[[1], [2]], [[3]]]"],
)
def test_biases_as_people_type_them(biases):
    assert api.solve(typed(f"{SMALL}biases: {biases}")).answer["biases"] == [[1, 2], [3]]


@pytest.mark.parametrize("sizes", ["[3, 4, 2]", "3 4 2", "3-4-2", "3 x 4 x 2"])
def test_parameters_are_counted_as_the_quiz_has_it(sizes):
    (question,) = (q for q in bank() if q.id == "neural-network-parameters")
    answer = api.solve(typed(f"method: neural-network\nsizes: {sizes}")).answer
    assert answer == {"parameters": int(question.answer)}


def test_an_activation_may_be_two_words():
    keys = typed(START + "weights: [3, 1]\nactivation: Bipolar sigmoid")
    assert api.solve(keys).answer["outputs"] == [pytest.approx(np.tanh(1.5))]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (START + "weights: [[[1, 2], [3, 4]], [[5], [6]]]", 3, "layer 1 has 2 units"),
        (START + "weights: [[1, 2, 3]]", 2, "weights take 3"),
        (START + "weights: {h1: [1, 2], h2: [3, 4], y: [5, 6]}", 3, "one matrix"),
        (START + "weights: {w2: 1, w1: 2}", 3, "w2 before w1"),
        (SMALL + "biases: {y: 3, h1: 1, h2: 2}", 4, "y before h1"),
        (
            START + "weights: {output: [[1, 2], [3, 4]], hidden: [[5, 6], [7, 8]]}",
            3,
            "output before",
        ),
        (START + "weights: |\n  1 2\n  3 4\n\n  5 x", 7, "`x`"),
        (SMALL + "biases: [0.35, 0.6]", 4, r"\[\[b, b\], \[b\]\]"),
        (SMALL + "sizes: 2-3-1", 4, "2-2-1 network"),
        (SMALL + "output: [1, 0]", 4, "1 row, but"),
        (SMALL + "activation: softmax", 4, "only the last"),
        (SMALL + "activation: relu relu tanh", 4, "3 activations"),
        (SMALL + "activation: step\noutput: 1\nrate: 1", 4, "no slope"),
        (SMALL + "output: 1\nrate: 1\nepochs: 99999", 6, "limit"),
        (SMALL + "activation: linear\noutput: 99\nrate: 9\nepochs: 50", 6, "smaller `rate`"),
        (START + "weights: [[1, 2], [3, 4]]\nactivation: softmax\noutput: 1 1", 5, "add up to 1"),
        (SMALL + "activation: tanh\noutput: 1\nloss: cross entropy", 6, "probabilities"),
        (SMALL + "output: -1\nloss: cross-entropy", 4, "from 0 to 1"),
        (SMALL + "activation: relu softmax\noutput: 1\nloss: squared", 6, "after softmax"),
        (SMALL + "activation: step\noutput: 1\ngradients: yes", 4, "no slope"),
        ("method: neural-network\nsizes: 4", 2, "inputs and outputs"),
    ],
)
def test_bad_input_gets_a_place_a_cause_and_a_fix(text, line, words):
    with pytest.raises(Refusal, match=f"(?s)line {line}:.*{words}"):
        api.solve(typed(text))


def test_the_working_has_the_numbers_put_in():
    text = screen(EXAMPLE)
    assert "δ(h1) = 0.3318·(1 − 0.3318)·(−0.3)·0.1312 = −0.0087" in text
    assert "w′(y1 from h1) = −0.3 + 0.9·0.1312·0.3318 = −0.3 + 0.0392 = −0.2608" in text


def test_long_training_shows_and_marks_its_first_passes():
    exercise = load(EXAMPLE, ["epochs=200"])
    text = screen(exercise)
    assert "pass 3 to pass 200" in text
    assert len(text.splitlines()) < 250
    (mark,) = marked(exercise, "pass 1: {loss: 0.138}").marks
    assert mark.earns


def test_a_large_network_says_what_is_not_shown():
    keys = {"method": "neural-network", "weights": np.ones((50, 60)), "input": np.zeros(60)}
    text = screen(keys | {"output": np.ones(50), "rate": 1})
    assert "54 more weights" in text
    assert "44 more units" in text


def test_a_question_gives_the_weights_once():
    text = shown(Document("", statement(api.load(EXAMPLE))))
    assert text.count("−0.5") + text.count("-0.5") == 1


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        (EXAMPLE, "forward 1: {net: [-0.3, -0.1]}", "bias left out"),
        (EXAMPLE, "forward 1: {outputs: [0.668, 0.475]}", "minus sign lost"),
        (EXAMPLE, "loss: 0.277", "loss not halved"),
        (EXAMPLE, "backward 2: {deltas: 0.526}", "slope left out"),
        (EXAMPLE, "backward 1: {deltas: [-0.00759, -0.00451]}", "new weights used"),
        (EXAMPLE, "update 2: {weights: [[-0.339, -0.262]]}", "change subtracted"),
        (EXAMPLE, "update 2: {biases: 0.231}", "learning rate left out"),
        (MOMENTUM, "pass 2: {update 1: {weights: [[0.2366, -0.1928]]}}", "momentum left out"),
        (GRADIENTS, "loss: 0.2657", "wrong base"),
        (GRADIENTS, "backward 2: {deltas: 0.1136}", "slope kept"),
        (GRADIENTS, "layer 2: {gradients: [[0.3203, 0.2288]]}", "minus sign lost"),
        ("neural-network-parameters", "parameters: 35", "biases left out"),
    ],
)
def test_slips_are_named(name, answers, slip):
    assert {mark.slip for mark in marked(name, answers).wrong} == {slip}


def test_error_terms_of_the_other_sign_are_right():
    answers = """
        backward 2: {deltas: -0.1312}
        backward 1: {deltas: {h1: 0.0087, h2: 0.0065}}
        update 2: {weights: {y1: [-0.261, -0.138]}}
    """
    marks = marked(EXAMPLE, answers).marks
    assert {mark.verdict for mark in marks} == {"right"}
    assert "gradient" in marks[0].remark


@pytest.mark.parametrize("carry", [None, 2])
def test_a_pass_is_the_same_whether_or_not_it_is_written(carry):
    few, every = (
        api.solve(MOMENTUM, settings=["epochs=5"], carry=carry, rows=rows) for rows in (3, 40)
    )
    assert "pass 3 to pass 10" in str(few)
    assert "Pass 10" in str(every)
    assert few.answer == every.answer


def test_what_is_asked_for_comes_from_the_last_pass_though_that_is_left_out():
    settings = ["epochs=5", "ask=deltas"]
    few, every = (screen(MOMENTUM, settings=settings, rows=rows) for rows in (3, 40))
    assert "Pass 10" not in few
    assert few.split("Answer")[1] == every.split("Answer")[1]


def test_an_epochs_loss_adds_up_those_of_its_rows():
    table = screen(MOMENTUM, settings=["epochs=2"]).split("The loss in each epoch")[1]
    assert "1 0.4698" in " ".join(table.split())  # 0.1650 + 0.3048
