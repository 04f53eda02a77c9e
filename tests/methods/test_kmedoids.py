from contextvars import copy_context
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.support import marked, screen
from tutor import Refusal, solve
from tutor.working.symbols import RENAMED

LINE = {"method": "kmedoids", "data": {"A": 1, "B": 2, "C": 4, "D": 10, "E": 11, "F": 15}}


def by_brute_force(table, medoids):
    def cost(rows):
        return round(table[:, rows].min(axis=1).sum(), 9)

    while True:
        swaps = product(range(len(medoids)), sorted(set(range(len(table))) - set(medoids)))
        trials = [[*medoids[:n], row, *medoids[n + 1 :]] for n, row in swaps]
        best = min([medoids, *trials], key=cost)
        if best == medoids:
            return medoids, cost(medoids)
        medoids = best


def test_each_swap_shows_its_cost_and_why_it_is_kept_or_undone():
    text = screen("kmedoids-two-swaps")
    assert "d(A1, M1) = |2 − 3| + |6 − 4| = 1 + 2 = 3" in text
    assert "cost = 3 + 4 + 4 + 3 + 1 + 1 + 0 + 2 + 2 + 0 = 20" in text
    assert "S = 20 − 22 = −2" in text
    assert "S < 0, so the swap is kept: M1 = A10 (3, 4) and M2 = A7 (7, 4)." in text
    assert "S > 0, so the swap is undone: back to M1 = A10 (3, 4) and M2 = A7 (7, 4)." in text


def test_given_swaps_are_the_answer_but_a_better_one_is_pointed_out():
    solution = solve("kmedoids-one-swap")
    assert (solution.answer["medoids"], solution.answer["cost"]) == (["P2", "P8"], 20)
    assert "A better swap remains: P1 in place of P2 would cost 18." in str(solution)
    assert "No single swap lowers it." in screen({**LINE, "medoids": "B D", "swaps": "D E"})


def test_equally_cheap_swaps_are_announced_and_each_is_right():
    solution = solve("kmedoids-best-swap")
    assert (solution.answer["medoids"], solution.answer["cost"]) == (["A1", "A7"], 18)
    assert solution.ties[0].startswith("Tie: 3 swaps cost 18.")
    assert not marked("kmedoids-best-swap", "answer: {medoids: [A7, A3], cost: 18}").wrong
    assert marked("kmedoids-best-swap", "answer: {medoids: [A7, A10]}").wrong


def test_a_swap_that_is_level_on_paper_is_undone_as_a_tie():
    problem = {"method": "kmedoids", "data": [0.1, 0.2, 0.3, 0.6], "medoids": "P2"}
    problem["swaps"] = [["P2", "P3"]]
    solution = solve(problem)
    assert solution.answer["medoids"] == ["P2"]
    assert "keeping it is equally valid" in solution.ties[0]
    assert not marked(problem, "{swap 1: {keep: yes}, answer: {medoids: [P3]}}").wrong


@pytest.mark.parametrize("seed", range(30))
def test_agrees_with_brute_force(seed):
    chance = np.random.default_rng(seed)
    points = chance.integers(0, 7, (chance.integers(4, 13) if seed else 140, 2))
    k = int(chance.integers(1, 5))
    metric, name = [("manhattan", "cityblock"), ("euclidean", "euclidean")][seed % 2]
    table = cdist(points, points, name)
    medoids, cost = by_brute_force(table, list(range(k)))
    for keys in ({"data": points, "metric": metric}, {"matrix": table}):
        answer = solve({"method": "kmedoids", "k": k, **keys}).answer
        assert answer["medoids"] == [f"P{row + 1}" for row in medoids]
        assert answer["cost"] == pytest.approx(cost)
        assert all(medoid in rows for medoid, rows in zip(answer["medoids"], answer["clusters"]))


@pytest.mark.parametrize("swaps", [[["A", "B"]], ["A", "B"], "A B", {"A": "B"}, [[1, 2]], "(A, B)"])
def test_a_swap_may_be_written_many_ways(swaps):
    assert solve({**LINE, "medoids": "A D", "swaps": swaps}).answer["medoids"] == ["B", "D"]


def test_a_swap_that_follows_an_undone_one_replaces_the_medoid_that_stands():
    solution = solve({**LINE, "medoids": "B D", "swaps": {"D": "F", "F": "E"}})
    assert solution.answer["medoids"] == ["B", "E"]
    assert "The question swaps out F, but M2 is D by now" in str(solution)


def test_similarities_become_distances():
    alike = {"A": [1], "B": [0.9, 1], "C": [0.1, 0.2, 1], "D": [0.2, 0.1, 0.7, 1]}
    answer = solve({"method": "kmedoids", "k": 2, "similarity": alike}).answer
    assert sorted(answer["clusters"]) == [["A", "B"], ["C", "D"]]
    assert answer["cost"] == pytest.approx(0.4)


@pytest.mark.parametrize(("data", "k"), [([1, 2, 3], 3), ([7, 7, 7], 2)])
def test_degenerate_data_costs_nothing(data, k):
    answer = solve({"method": "kmedoids", "data": data, "k": k}).answer
    assert answer["cost"] == 0
    assert all(answer["clusters"])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"medoids": "A A"}, "listed twice"),
        ({"medoids": [1, 3]}, "is not a row"),
        ({"medoids": "A D", "k": 3}, "lists 2"),
        ({"medoids": "A D", "swaps": [["B", "A"]]}, "B is not a medoid"),
        ({"medoids": "A D", "swaps": [["A", "D"]]}, "D is already a medoid"),
        ({"medoids": "A D", "swaps": [["A", "B", "C"]]}, "not a pair"),
        ({"medoids": "A D", "swaps": [{}, {}]}, "not a pair"),
        ({"medoids": "A D", "swaps": "A B", "iterations": 2}, "Keep one"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(Refusal) as refused:
        solve({**LINE, **keys})
    assert cause in " ".join(refused.value.faults[0][:2])


@pytest.mark.parametrize(
    ("problem", "answers", "slip"),
    [
        ("kmedoids-two-swaps", "swap 1: {keep: yes}\nswap 2: {keep: yes}", "worse swap kept"),
        ("kmedoids-two-swaps", "answer: {medoids: [A10, A5]}", "worse swap kept"),
        ("kmedoids-two-swaps", "start: {cost: 22}\nswap 1: {keep: no}", "better swap undone"),
        ("kmedoids-two-swaps", "swap 1: {cost: 19}", "old medoid left out"),
        ("kmedoids-two-swaps", "start: {cost: 68}", "squared cost"),
        ("kmedoids-two-swaps", "start: {cost: 2.2}", "cost averaged"),
        ("kmedoids-two-swaps", "swap 1: {change: 2}", "sign of S"),
        ("kmedoids-two-swaps", "swap 2: {cost: 22, change: 0}", "compared with the wrong cost"),
        ({**LINE, "medoids": "A B", "swaps": "B E"}, "swap 1: {cost: 21}", "points not reassigned"),
        ({**LINE, "medoids": "A F"}, "answer: {medoids: [A, E]}", "stopped early"),
        ("kmedoids-best-swap", "answer: {medoids: [A10, A7]}", "no swap made"),
    ],
)
def test_slips_are_named(problem, answers, slip):
    assert [mark.slip for mark in marked(problem, answers).wrong] == [slip]


def test_a_wrong_distance_is_carried_into_later_tables():
    answers = """
        start: {distances: {A1: [4, 8]}, cost: 23}
        swap 1: {distances: {A1: [4, 7]}, cost: 21, change: -2, keep: yes}
        answer: {medoids: [A10, A7], cost: 21}
    """
    assert [m.at for m in marked("kmedoids-two-swaps", answers).wrong] == ["start/distances/A1/1"]


def test_clusters_kept_from_before_a_swap_are_named_even_if_the_new_medoid_is_left_behind():
    problem = {
        "method": "kmedoids",
        "data": [1, 2, 4, 9, 11],
        "medoids": [1, 2],
        "swaps": [[1, 11]],
    }
    marking = marked(problem, "swap 1: {clusters: [[1], [2, 4, 9, 11]]}")
    assert [mark.slip for mark in marking.wrong] == ["points not reassigned"]


def by_alternating(table, medoids, limit):
    for _ in range(limit):
        nearest = table[:, medoids].argmin(axis=1)
        groups = [np.flatnonzero(nearest == n) for n in range(len(medoids))]
        medoids = [min(rows, key=lambda row: table[row, rows].sum()) for rows in groups]
    return medoids, table[:, medoids].min(axis=1).sum()


@pytest.mark.parametrize("limit", [0, 1, 30])
@pytest.mark.parametrize("seed", range(8))
def test_alternating_agrees_with_a_plain_loop(seed, limit):
    cells = np.random.default_rng(seed).choice(400, 10 if seed else 140, replace=False)
    points, k = np.column_stack(np.divmod(cells, 20)), seed % 3 + 2
    keys = {"data": points, "k": k, "metric": "manhattan", "iterations": limit}
    answer = solve({"method": "kmedoids", "update": "alternate", **keys}).answer
    medoids, cost = by_alternating(cdist(points, points, "cityblock"), list(range(k)), limit)
    assert ({*answer["medoids"]}, answer["cost"]) == ({f"P{row + 1}" for row in medoids}, cost)


def test_either_of_two_equally_central_members_is_right():
    problem = {**LINE, "data": {"A": 1, "B": 2, "C": 8, "D": 9, "E": 11}, "medoids": "B E"}
    problem["update"] = "alternate"
    assert "B is equally valid" in solve(problem).ties[0]
    assert not marked(problem, "{iteration 1: {medoids: [B, D]}, medoids: [B, D]}").wrong
    assert marked(problem, "iteration 1: {medoids: [B, E]}").wrong


def test_alternating_shows_its_totals_and_names_its_slips():
    problem = {**LINE, "medoids": "A B", "update": "alternate"}
    assert "total(D) = 8 + 6 + 0 + 1 + 5 = 20" in screen(problem)
    for answers, slip in [
        ("iteration 1: {totals: {B: 33, C: 29, D: 29}}", "total over every point"),
        ("iteration 1: {medoids: [A, F]}", "least central member"),
        ("answer: {medoids: [A, D], cost: 10}", "stopped early"),
    ]:
        assert {mark.slip for mark in marked(problem, answers).wrong} == {slip}


def test_alternating_takes_no_swaps():
    with pytest.raises(Refusal, match="tries no swaps"):
        solve({**LINE, "medoids": "A B", "update": "alternate", "swaps": "A C"})


def test_a_note_calls_a_medoid_as_the_course_does():
    problem = {**LINE, "medoids": "B D", "swaps": {"D": "F", "F": "E"}}
    context = copy_context()
    context.run(RENAMED.set, {"M1": "c1"})
    assert "but c2 is D by now" in context.run(screen, problem)


def test_rounds_that_run_out_say_that_a_better_swap_remains():
    text = " ".join(screen({**LINE, "medoids": "A F", "iterations": 1}).split())
    assert "A better swap remains: B in place of A" in text
    assert "The question stops after 1 round." in text
