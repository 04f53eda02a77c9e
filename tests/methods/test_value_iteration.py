"""Value iteration, against a plain loop and the linear system of its policy."""

from random import Random

import numpy as np
import pytest

from tests.support import checked, marked, screen
from tutor import Refusal, api
from tutor.papers.generation import generate
from tutor.problem.source import source_from_text

RACING = "value-iteration-racing"
LOOP = [["A", "stay", "A", 1, 1]]


def solved(**keys):
    return api.solve({"method": "value-iteration", "discount": 0.9} | keys)


def random_world(seed):
    chance, rows = Random(seed), []
    states, certain = list("ABCDE"), seed % 2
    for state in states:
        for action in chance.sample("xyz", chance.randint(1, 3)):
            shares, reward = chance.choice([[1], [0.3, 0.7], [0.5, 0.25, 0.25]]), chance.random()
            for to, p in zip(chance.sample([*states, "end"], 3), shares):
                rows.append([state, action, to, p, reward if certain else chance.randint(-9, 9)])
    return rows


def swept(rows, discount, v):
    q = {}
    for state, action, to, p, reward in rows:
        row = q.setdefault(state, {})
        row[action] = row.get(action, 0) + p * (reward + discount * v.get(to, 0))
    return q, {state: max(row.values()) for state, row in q.items()}


def value_of(policy, rows, discount):
    states = list(policy)
    matrix, right = np.eye(len(states)), np.zeros(len(states))
    for state, action, to, p, reward in rows:
        if policy[state] == action:
            right[states.index(state)] += p * reward
            if to in states:
                matrix[states.index(state), states.index(to)] -= discount * p
    return dict(zip(states, np.linalg.solve(matrix, right)))


@pytest.mark.parametrize("seed", range(6))
def test_each_sweep_is_that_of_a_plain_loop(seed):
    rows, v, working = random_world(seed), {}, {}
    for n in range(1, 5):
        q, v = swept(rows, 0.9, v)
        working[f"sweep {n}"] = {"q": q, "values": v}
    answer = solved(transitions=rows, iterations=4).answer
    assert answer["values"] == pytest.approx(v | {"end": 0})
    assert all(answer["q"][state] == pytest.approx(q[state]) for state in q)
    working["policy"] = {state: max(row, key=row.get) for state, row in q.items()}
    problem = {"method": "value-iteration", "transitions": rows, "discount": 0.9, "iterations": 4}
    assert marked(problem, working).share == pytest.approx(1)


@pytest.mark.parametrize("method", ["value-iteration", "q-learning"])
@pytest.mark.parametrize("seed", range(4))
def test_the_limit_solves_the_system_of_a_policy_that_cannot_be_improved(seed, method):
    rows = random_world(seed)
    answer = solved(method=method, transitions=rows).answer
    v = value_of(answer["policy"], rows, 0.9)
    assert answer["values"] == pytest.approx(v | {"end": 0}, rel=1e-9)
    assert swept(rows, 0.9, v)[1] == pytest.approx(v)


def test_the_published_grids():
    values = api.solve("value-iteration-four-by-three").answer["values"]
    book = [0.812, 0.868, 0.918, 1, 0.762, 0.660, -1, 0.705, 0.655, 0.611, 0.388, 0]
    assert list(values.values()) == pytest.approx(book, abs=5e-4)
    settings = ["discount=0.9", "step_reward=0", "iterations=3"]
    values = api.solve("value-iteration-four-by-three", settings=settings).answer["values"]
    assert [round(values[name], 2) for name in ("r1c2", "r1c3", "r2c3")] == [0.52, 0.78, 0.43]


def test_an_end_cell_pays_in_place_of_the_step_and_a_slip_into_the_edge_stays():
    q = solved(grid="A 10", noise=0.2, step_reward=-1, iterations=1).answer["q"]
    assert q == {"A": pytest.approx({"up": 0.1, "down": 0.1, "left": -1, "right": 7.8})}
    assert list(solved(grid="A 10").answer["q"]["A"]) == ["right"]
    assert len(solved(grid="A 10", bump=True).answer["q"]["A"]) == 4


@pytest.mark.parametrize(
    "grid",
    [
        "|\n  . . G=1\n  . X -1",
        "\n  .  .  G = +1\n  .  wall  −1",
        "|\n  +--+--+--+\n  |  |  | G: 1 |\n  +--+--+--+\n  |  | x | -1 |",
        "[[., ., G=1], [., X, -1]]",
        "\n  - . . G=1\n  - . X -1",
        ". . G=1; . X -1",
        "|\n  _, _, G=1\n  _, X, -1",
    ],
)
def test_ways_to_draw_a_grid(grid):
    source = source_from_text(f"method: mdp\ndiscount: 0.9\ngrid: {grid}\n")
    assert api.solve(source).answer == solved(grid=". . G=1\n. X -1").answer


@pytest.mark.parametrize(
    "transitions",
    [
        "s a s' T(s,a,s') R(s,a,s')\nA go B 1 2\nB go A 1 3",
        "State  Action  Reward  Next state\nA go 2 B\nB go 3 A",
        "| from | action | to | prob | reward |\n|--|--|--|--|--|\n|A|go|B|1|2|\n|B|go|A|1|3|",
        "(A, go, B, 1, 2), (B, go, A, 1, 3)",
        [{"s": "A", "a": "go", "r": 2, "next": "B"}, {"s": "B", "a": "go", "r": 3, "next": "A"}],
    ],
)
def test_ways_to_give_transitions(transitions):
    values = solved(transitions=transitions, iterations=2).answer["values"]
    assert values == pytest.approx({"A": 4.7, "B": 4.8})


def test_a_row_that_starts_with_a_wall_is_no_comment():
    source = source_from_text("method: mdp\ngrid: |\n  A B 1\n  # C #\ndiscount: 0.9\n")
    assert api.solve(source).answer["policy"] == {"A": "right", "B": "right", "C": "up"}


def test_a_tolerance_and_a_start():
    assert solved(transitions=LOOP, discount=0.5, tolerance=0.25).answer["values"] == {"A": 1.875}
    assert solved(transitions=LOOP, values={"A": 20}, iterations=1).answer["values"] == {"A": 19}


def test_a_tie_is_announced_drawn_and_marked_either_way():
    problem = {"method": "value-iteration", "grid": "+1 A G=1", "discount": 0.9}
    assert "right is equally valid" in api.solve(problem).ties[0]
    assert "← →" in screen(problem)
    assert not marked(problem, "policy: {A: right}").wrong


@pytest.mark.parametrize("level", ["easy", "exam", "hard"])
def test_a_tie_can_be_set(level):
    assert generate("value-iteration", 1, level, tie=True).question.exercise.work().ties


def test_new_values_used_too_soon_are_named():
    answers = "sweep 1: {q: {cool: {slow: 1, fast: 2}, warm: {slow: 1.5, fast: -10}}}"
    assert [mark.slip for mark in marked(RACING, answers).wrong] == ["new values used"]


@pytest.mark.parametrize("iterations", [1, 2, ""])
@pytest.mark.parametrize("key", ["values", "q", "policy"])
def test_each_answer_can_be_asked_for(key, iterations):
    problem = {"method": "mdp", "grid": "4 A B 10", "noise": 0.2, "discount": 0.5, "ask": key}
    problem["iterations"] = iterations
    assert "Q(A, left) = " in screen(problem)
    marks = checked(problem, {"answer": {key: api.solve(problem).answer[key]}}).marks
    assert {mark["verdict"] for mark in marks} == {"right"}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "no world"),
        ({"transitions": [["A", "go", "B", 0.5, 1]]}, "add up to 0.5"),
        ({"transitions": [["A", "go", "B", 1]]}, "too few"),
        ({"transitions": [["A", "go", "a", 1, 1]]}, "one name or two"),
        ({"transitions": "state move where\nA go B"}, "name the columns"),
        ({"transitions": LOOP, "discount": 1}, "not settled"),
        ({"transitions": LOOP, "iterations": 10**6}, "limit"),
        ({"transitions": LOOP, "noise": 0.1}, "goes with `grid`"),
        ({"transitions": LOOP, "grid": "A 1"}, "both give"),
        ({"grid": "0 0 1"}, "ordinary cell or an end"),
        ({"grid": ". ? 1\n. . ."}, "`X` for a wall"),
        ({"grid": ". . 1\n. ."}, "3 and 2 cells"),
        ({"grid": "A A 1"}, "is taken"),
        ({"grid": "S . G"}, "needs an end cell"),
        ({"grid": "A X 1"}, "no move"),
        ({"grid": ". " * 400 + "1"}, "limit"),
        ({"grid": "A G=1", "values": "A: 1, A: 2"}, "twice"),
        ({"grid": "A G=1", "values": {"G": 1}}, "paid: leaving"),
    ],
)
def test_refusals(keys, words):
    with pytest.raises(Refusal, match=words):
        solved(**keys)


def test_a_sweep_may_hold_only_its_values():
    found = marked(RACING, {"sweep 1": {"cool": 2, "warm": 1}})
    assert [mark.verdict for mark in found.marks] == ["right"] * 2


def test_a_probability_may_be_a_percentage():
    rows = [["A", "go", "end", "80%", 10], ["A", "go", "end", "20%", 0]]
    assert solved(transitions=rows).answer["values"]["A"] == pytest.approx(8)
    assert solved(grid="A 10", noise="20%").answer == solved(grid="A 10", noise=0.2).answer


def test_with_no_discount_staying_is_not_divided_by_0():
    rows = [["A", "stay", "A", 1, 0], ["A", "go", "end", 1, -1]]
    shown = str(solved(method="q-learning", transitions=rows, discount=1))
    assert "V(A) = 0 + 0 = 0" in shown
