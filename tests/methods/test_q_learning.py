"""Q-learning and SARSA, against a plain loop."""

from itertools import pairwise
from random import Random

import pytest
import yaml

from tests.support import checked, marked, screen, shown
from tutor import Refusal, api, explain, worksheet
from tutor.problem.source import source_from_text

DOORS = {"A": {"B": 0}, "B": {"A": 0, "G": 100}}
START = {"A": {"x": 1, "y": 2}, "B": {"x": 4, "y": 8}}


def problem(**keys):
    return {"method": "q-learning", "discount": 0.5} | keys


def table(**keys):
    return api.solve(problem(**keys)).answer["q"]


@pytest.mark.parametrize("rate", [1, 0.3])
@pytest.mark.parametrize("method", ["q-learning", "sarsa"])
@pytest.mark.parametrize("seed", range(3))
def test_each_update_is_that_of_a_plain_loop(seed, method, rate):
    chance = Random(seed)
    start = {state: {action: chance.randint(-9, 9) for action in "xy"} for state in "ABC"}
    q, steps, working = {state: dict(row) for state, row in start.items()}, [], {}
    for episode in (1, 2):
        path = [(chance.choice("ABC"), chance.choice("xy")) for _ in range(5)] + [("end", None)]
        updates = working[f"episode {episode}"] = {}
        for n, (s, a) in enumerate(path[:-1], 1):
            (to, then), reward = path[n], chance.randint(-5, 5)
            later = 0 if to == "end" else q[to][then] if method == "sarsa" else max(q[to].values())
            q[s][a] = (1 - rate) * q[s][a] + rate * (reward + 0.5 * later)
            steps.append([s, a, reward, to])
            updates[f"update {n}"] = {"q": q[s][a]}
        updates["q"] = {state: dict(row) for state, row in q.items()}
    keys = {"method": method, "q": start, "steps": steps, "rate": rate}
    assert table(**keys) == {state: pytest.approx(row) for state, row in q.items()}
    marks = marked(problem(**keys), working).marks
    assert [mark.verdict for mark in marks] == ["right"] * 22


def test_the_converged_tables():
    rooms = api.solve("q-learning-rooms", settings=["episodes="])
    assert rooms.answer["q"]["3"] == pytest.approx({"1": 400, "2": 256, "4": 400})
    assert "V(5) = 100/(1 − 0.8) = 500" in str(rooms)
    q = api.solve("q-learning-grid").answer["q"]
    assert q["D"] == pytest.approx({"up": 90, "left": 72.9, "right": 90})


def test_episodes_on_a_grid():
    assert table(grid="A B G=8", episodes=[list("ABG")] * 2)["A"] == {"right": 4}


def test_an_untried_action_is_worth_its_start():
    steps = [["A", "x", -4, "A"]] * 2
    assert table(steps=steps) == {"A": {"x": -6}}
    assert table(steps=steps, actions="x y") == {"A": {"x": -4, "y": 0}}
    keys = {"steps": [["A", "x", 0, "B"]], "q": 2}
    assert [table(**keys, terminal=end)["A"]["x"] for end in ("B", "none", "None")] == [0, 1, 1]


def test_sarsa_waits_for_a_next_action_that_matters():
    keys = {"rule": "sarsa", "q": START, "steps": [["A", "x", 1, "B"], ["B", "x", 1, "A"]]}
    assert table(**keys) == {"A": {"x": 3, "y": 2}, "B": START["B"]}
    assert "no update for 1 move" in screen(problem(**keys))
    keys["steps"][1].append("y")
    assert table(**keys)["B"]["x"] == 2


@pytest.mark.parametrize(
    "episodes",
    [
        "[[A, B, G], [A, B, G]]",
        "|\n  A -> B -> G\n  A→B→G",
        "\n  - A-B-G\n  - A, B, G",
        "\n  - A -> B -> G\n  - A B G",
        "\n  Episode 1: A -> B -> G\n  Episode 2: [A, B, G]",
        "|\n  Episode 1: A, B, G\n  Episode 2: A, B, G",
        "(A, B, G), (A, B, G)",
        "A B G; A B G",
        "[A -> B -> G, A -> B -> G]",
        "A -> B -> G, A -> B -> G",
    ],
)
def test_ways_to_give_episodes(episodes):
    text = f"method: q-learning\ndiscount: 0.5\nrewards: {DOORS}\nepisodes: {episodes}\n"
    assert api.solve(source_from_text(text)).answer["q"]["A"] == {"B": 50}


@pytest.mark.parametrize(
    "keys",
    [
        {"rewards": "  A B G\nA - 0 -\nB 0 - 100"},
        {"rewards": "State,A,B,G\nA,,0,\nB,0,,100"},
        {"rewards": "R A B G\nA -1 0 -1\nB 0 -1 100", "no_move": -1},
        {"rewards": "| | A | B | G |\n|-|-|-|-|\n| A | | 0 | |\n| B | 0 | | 100 |"},
    ],
)
def test_ways_to_give_rewards(keys):
    assert table(**keys) == table(rewards=DOORS)


@pytest.mark.parametrize(
    "steps",
    [["A", "x", 1, "B"], "A x 1 B", "(A, x, 1, B)", "s a s' r\nA x B 1", "s,a,r,s'\nA,x,1,B"],
)
def test_ways_to_give_steps(steps):
    assert table(steps=steps, q="   x y\nA 1 2\nB 4 8")["A"] == {"x": 5, "y": 2}


def test_the_other_rule_is_named():
    wrong = marked("q-learning-sarsa", "update 1: {target: 2, q: 3.6}").wrong
    assert [mark.slip for mark in wrong] == ["the other rule"]


@pytest.mark.parametrize(
    ("key", "episodes"),
    [("q", "A B G; A B"), ("policy", "A B G; A B"), ("q", ""), ("policy", ""), ("values", "")],
)
def test_each_answer_can_be_asked_for(key, episodes):
    asked = problem(rewards=DOORS, episodes=episodes, ask=key)
    marks = checked(asked, {"answer": {key: api.solve(asked).answer[key]}}).marks
    assert {mark["verdict"] for mark in marks} == {"right"}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"episodes": "A B"}, "no rewards"),
        ({"rewards": DOORS, "method": "sarsa"}, "SARSA needs the moves"),
        ({"rewards": DOORS, "episodes": "A G"}, "No move leads"),
        ({"rewards": DOORS, "episodes": "A Z"}, "no state `Z`"),
        ({"rewards": DOORS, "episodes": ";"}, "two states or more"),
        ({"rewards": DOORS, "episodes": 3}, "two states or more"),
        ({"rewards": DOORS, "episodes": "A B " * 3000}, "limit"),
        ({"rewards": DOORS, "steps": "A G 1 G"}, "has no action"),
        ({"rewards": "  A B\nA -1 0\nB 0 5"}, "no_move: -1"),
        ({"rewards": [[0, 1, 2], [1, 0, 2], [3, 1, 0]]}, "need names"),
        ({"rewards": START}, "give `transitions`"),
        ({"grid": "A B 1", "noise": 0.2, "episodes": "A B"}, "More than one move"),
        ({"steps": "A x B 1"}, "where the reward should be"),
        ({"steps": "A x 1 B", "q": 1}, "terminal"),
        ({"steps": "A x 1 B", "q": START, "rule": "sarsa"}, "taken next"),
    ],
)
def test_refusals(keys, words):
    with pytest.raises(Refusal, match=words):
        table(**keys)


def test_updates_may_be_numbered_through_the_episodes():
    moves = problem(r=DOORS, episodes=[["B", "G"], ["A", "B"]])
    found = checked(moves, {"update 1": {"q": 100}, "update 2": {"q": 50}})
    assert found.score == 2


def test_the_lesson_shows_the_converged_q_table_and_not_the_values():
    section = shown(explain("q-learning").document).split("The converged Q table of a grid")[1]
    assert section.split(":", 1)[1].split()[0] == "Q"


def test_an_update_may_be_a_bare_number():
    moves = problem(rewards=DOORS, episodes=[["B", "G"], ["A", "B"]])
    assert checked(moves, {"update 1": 100, "update 2": 50}).score == 2


def test_an_asked_table_is_written_as_q_values():
    assert "Q(A, B) = 50, Q(B, A) = 25" in screen(problem(rewards=DOORS, ask="q"))


@pytest.mark.parametrize("rate", [1, 0.3])
@pytest.mark.parametrize("rule", ["q-learning", "sarsa"])
def test_updates_that_are_left_out_give_the_same_table(rule, rate):
    chance, steps = Random(0), []
    for _ in range(6):
        path = [*chance.choices("AB", k=9), "end"]
        steps += [[s, chance.choice("xy"), chance.randint(-5, 5), to] for s, to in pairwise(path)]
    keys = problem(q=START, steps=steps, rule=rule, rate=rate)
    short, whole = api.solve(keys), api.solve(keys, rows=200)
    assert "Left out" in str(short) and "Left out" not in str(whole)
    assert short.answer["q"] == {s: pytest.approx(row) for s, row in whole.answer["q"].items()}


def test_a_dash_is_no_next_action():
    steps = [["A", "x", 1, "B", "-"], ["B", "y", 1, "end", "none"]]
    assert table(rule="sarsa", q=START, steps=steps)["A"]["x"] == 5


def test_the_starting_table_used_again_is_named():
    keys = problem(q=START, steps=[["B", "x", 20, "A"], ["A", "x", 3, "B"]])
    wrong = marked(keys, {"update 1": 21, "update 2": 7}).wrong
    assert [mark.slip for mark in wrong] == ["old table used"]


def test_the_last_table_asks_for_what_any_episode_changed():
    keys = problem(rewards=DOORS, episodes=[["B", "G"], ["A", "B"]])
    sheet = yaml.safe_load(worksheet(keys, filled=True))
    assert sheet["episode 2"]["q"] == {"A": {"B": 50}, "B": {"G": 100}}
