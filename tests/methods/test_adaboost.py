from itertools import pairwise
from math import exp, log

import numpy as np
import pytest

from tests.problems import recorded, typed
from tests.support import marked, screen
from tutor import Refusal, api

TEN = "adaboost-ten-points"


def problem(points, labels, **keys):
    rows = [[*point, label] for point, label in zip(np.array(points).tolist(), labels)]
    columns = [*"ABC"[: len(rows[0]) - 1], "y"]
    return {"method": "adaboost", "columns": columns, "data": rows, "id": "none", **keys}


def by_hand(points, labels, rounds):
    """Each round's error, α, new weights and stump."""
    weights = [1 / len(points)] * len(points)
    stumps = [
        lambda x, j=j, t=(a + b) / 2, s=s: s if x[j] <= t else -s
        for j in range(len(points[0]))
        for a, b in pairwise(sorted({x[j] for x in points}))
        for s in (labels[0], -labels[0])
    ]
    for _ in range(rounds):
        errors = [sum(w for w, x, y in zip(weights, points, labels) if h(x) != y) for h in stumps]
        error, h = next(pair for pair in zip(errors, stumps) if pair[0] < min(errors) + 1e-12)
        alpha = log((1 - error) / error) / 2
        weights = [w * exp(-alpha * y * h(x)) for w, x, y in zip(weights, points, labels)]
        weights = [w / sum(weights) for w in weights]
        yield error, alpha, weights, h


@pytest.mark.parametrize("seed", range(6))
def test_every_round_is_as_worked_by_hand(seed):
    chance = np.random.default_rng(seed)
    points, queries = (chance.integers(0, 9, (n, 3)).tolist() for n in (14 + 10 * seed, 8))
    labels = chance.choice([-1, 1], len(points)).tolist()
    keys = problem(points, labels, rounds=5, query=queries)
    errors, alphas, weights, stumps = zip(*by_hand(points, labels, 5))
    answer, steps = api.solve(keys).answer, recorded(keys)
    assert answer["errors"] == pytest.approx(errors)
    assert answer["alphas"] == pytest.approx(alphas)
    assert answer["weights"] == pytest.approx(weights[-1])
    assert np.allclose([steps[f"round {t}/weights"] for t in range(1, 6)], weights)
    votes = [sum(alpha * h(x) for alpha, h in zip(alphas, stumps)) for x in queries]
    assert steps["scores"] == pytest.approx(votes)
    assert answer["predictions"] == np.sign(votes).tolist()


def test_a_fold_is_predicted_from_the_others():
    chance = np.random.default_rng(0)
    points, labels = chance.integers(0, 30, (24, 2)).tolist(), [1, -1, -1] * 8
    rounds = list(by_hand(points[12:], labels[12:], 3))
    votes = [sum(alpha * h(x) for _, alpha, _, h in rounds) for x in points[:12]]
    answer = api.solve(problem(points, labels, rounds=3, folds=2)).answer
    assert answer["predicted"][:12] == np.sign(votes).tolist()


def test_a_stump_with_no_mistake_decides_alone():
    keys = problem([["red"], ["blue"], ["grey"]], ["no", "yes", "no"], rounds=4, query="blue")
    answer = api.solve(keys).answer
    assert (answer["errors"], answer["alphas"], answer["predictions"]) == ([0], [None], ["yes"])
    assert "Any α above 0 will do" in " ".join(screen(keys).split())


def test_one_class_for_all_is_a_stump_only_on_request():
    keys = problem([[n] for n in range(5)], [1, 1, -1, 1, 1], rounds=1)
    assert api.solve(keys).answer["errors"] == pytest.approx([0.4])
    assert "does better still" in screen(keys)
    assert api.solve(keys | {"stumps": "any"}).answer["errors"] == pytest.approx([0.2])
    assert not marked(keys, {"round 1": {"misclassified": ["P3"], "error": 0.2}}).wrong


def test_a_vote_of_zero_is_a_tie():
    keys = problem([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1], rounds=1, query=[0, 0])
    assert api.solve(keys).answer["predictions"] == [1]
    assert "Tie: the vote on (0, 0) is 0" in screen(keys)


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        ("n: 5\nmistakes: [[2], [1, 4]]", [0.2, 0.25]),
        ("n: 5\nmistakes: {h1: [2], h2: [1, 4]}", [0.2, 0.25]),
        ("n: 5\nmistakes:\n  - 2\n  - 1, 4", [0.2, 0.25]),
        ("n: 5\nmistakes:\n  - 2\n  - 1\nrounds: 2", [0.2, 0.125]),
        ("n: 5\nmistakes: |\n  2\n  1 4", [0.2, 0.25]),
        ("n: 5\nmistakes: [1, 4]", [0.4]),
        ("n: 5\nmistakes: 1, 4", [0.4]),
        ("n: 5\nmistakes: [[P2], [x1, x4]]", [0.2, 0.25]),
        ("n: 5\nmistakes: [[2], []]", [0.2, 0]),
        ("weights: [0.1, 0.2, 0.7]\nmistakes: [[2]]", [0.2]),
    ],
)
def test_mistakes_are_read_as_people_write_them(text, errors):
    assert typed(f"method: adaboost\n{text}").work().answer["errors"] == pytest.approx(errors)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"n": 3, "mistakes": [[4]]}, "at most 3"),
        ({"n": 3, "mistakes": [[1, 1]]}, "twice"),
        ({"n": 10, "mistakes": 3}, "how many rows"),
        ({"n": 2, "mistakes": [[1, 2]]}, "every row wrong"),
        ({"n": 3, "mistakes": [[1]], "rounds": 2}, "has 1 round"),
        ({"n": 3, "mistakes": [[1]], "weights": [1, 2]}, "2 weights for 3 rows"),
        ({"weights": [1e-20, 1], "mistakes": [[2]]}, "rounds to 1"),
        (problem([[1], [2], [3]], "abc", rounds=1), "there are a, b and c"),
        (problem([[1], [1]], "ab", rounds=1), "no stump"),
        (problem([[1], [2]], "ab", rounds=501), "at most 500"),
    ],
)
def test_what_cannot_be_done_is_refused(keys, words):
    with pytest.raises(Refusal, match=words):
        api.solve({"method": "adaboost", **keys})


def test_the_other_side_of_a_tie_is_right():
    first = {"stump": "x < 8.5", "misclassified": "P4 P5 P6", "ε": 0.3, "α": 0.424}
    marking = marked(TEN, {"round 1": first, "round 2": {"stump": "x ≤ 2.5"}})
    assert {mark.verdict for mark in marking.marks} == {"right"}


def test_a_wrong_alpha_is_named_and_followed_through():
    weights = [1 / 20, 16 / 20, 1 / 20, 1 / 20, 1 / 20]
    answers = {"round 1": {"error": 0.2, "alpha": 1.386, "weights": weights}}
    (wrong,) = marked("adaboost-given-mistakes", answers).wrong
    assert wrong.mistake.name == "half left out"


def test_the_same_mistakes_twice_get_no_say():
    keys = {"method": "adaboost", "n": 4, "mistakes": [[1], [1]]}
    assert api.solve(keys).answer["alphas"][1] == 0
    assert "no better than chance" in screen(keys)


def test_a_tied_stump_with_one_class_is_named_in_words():
    keys = problem([[1], [2], [3]], ["no", "yes", "no"], rounds=1, stumps="any")
    assert "no for every row are equally valid" in api.solve(keys).ties[0]


def test_the_working_has_each_stump_s_errors_and_how_many_rows_are_right():
    keys = problem([[n] for n in range(5)], ["no", "no", "yes", "yes", "no"], rounds=1)
    text = " ".join(screen(keys).split())
    assert "A ≤ 1.5 0.8 0.2 ◂" in text
    assert "It gets 4 of the 5 training rows right" in text
