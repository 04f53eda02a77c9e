import re

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from tests.support import load, marked, screen
from tutor import Refusal, solve
from tutor.marking.engine.runs import Runs, Script


def curve(*sse, **keys):
    return {"method": "elbow", "sse": sse, **keys}


def test_each_sse_and_gap_is_worked():
    text = screen("elbow-three-groups")
    assert "SSE = 550.83 + 4.67 = 555.5" in text
    assert "ln SSE(1) = ln(3728.89) = 8.22" in text
    assert "The SSE against k" in text


def test_a_steep_fall_after_the_elbow_is_pointed_out():
    assert "still cuts the SSE" in screen("elbow-three-groups", settings=["chord=plain"])
    assert "still cuts the SSE" not in screen("elbow-three-groups")


@pytest.mark.parametrize("groups", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("spread", [0, 1])
def test_obvious_groups_are_found_however_they_are_spaced(groups, spread):
    chance = np.random.default_rng(groups)
    for size in (2, 3, 6):
        centres = np.cumsum(chance.integers(25, 120, groups))
        data = [c + spread * n * 3 / size for c in centres.tolist() for n in range(size)]
        assert solve({"method": "elbow", "data": data}).answer["k"] == groups, data


@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_scikit_learn(seed):
    centres = [[0, 0], [12, 0], [6, 10]]
    points, _ = make_blobs(18, centers=centres, random_state=seed)
    answer = solve({"method": "elbow", "data": points, "k_max": 5}).answer
    lowest = [KMeans(k, n_init=10, random_state=0).fit(points).inertia_ for k in (1, 2, 3)]
    assert answer["sse"][:3] == pytest.approx(lowest)
    assert (np.diff(answer["sse"]) < 0).all()
    assert answer["k"] == 3


def test_equal_gaps_are_a_tie():
    solution = solve(curve(512, 16, 2, 1))
    assert solution.answer["k"] == 2
    assert "k = 3 is equally valid" in solution.ties[0]
    assert not marked(curve(512, 16, 2, 1), "answer: {k: 3}").wrong


@pytest.mark.parametrize("problem", [curve(0.9, 0.6, 0.3), {"method": "elbow", "data": [4] * 5}])
def test_a_straight_curve_has_no_elbow(problem):
    solution = solve(problem)
    assert (solution.answer["k"], solution.ties) == (1, [])
    assert "The curve has no elbow" in str(solution)


@pytest.mark.parametrize("split", ["[[1, 2], [4], [20, 21, 23]", "[[1, 2, 4], [20, 21], [23]"])
def test_any_clusters_of_the_lowest_sse_are_right(split):
    assert not marked("elbow-three-groups", f"k 4: {{clusters: {split}, [50, 52, 53]]}}").wrong


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        ({"method": "elbow", "data": [1, 2, 3], "k_max": 4}, "only 3 points"),
        ({"method": "elbow", "data": [1, 2]}, "three or more"),
        (curve(5, 1), "has 2 values"),
        ({"method": "elbow", "sse": {2: 90, 4: 40, 6: 12}}, "one for each k"),
        (curve([2, 90], [2, 40], [3, 12]), "one for each k"),
        (curve([2, 90], [3, 40], [4, 12], k_max=3), "start at k = 2"),
        (curve([2, 90], [3, 40], [4, 12], k_max=6), "k = 2, 3, ..., up to 6"),
        (curve(5, 2, 1, data=[1, 2, 3]), "Keep one"),
    ],
)
def test_refusals(problem, cause):
    with pytest.raises(Refusal) as refused:
        solve(problem)
    assert cause in " ".join(refused.value.faults[0][:2])


@pytest.mark.parametrize(
    ("problem", "answers", "slip"),
    [
        ("elbow-given-sse", "answer: {k: 7}", "lowest SSE chosen"),
        ("elbow-given-sse", "answer: {k: 3}", "one before the elbow"),
        ("elbow-given-sse", "answer: {k: 2}", "largest fall chosen"),
        ("elbow-three-groups", "k 3: {sse: 10}", "unsquared SSE"),
    ],
)
def test_slips_are_named(problem, answers, slip):
    working = "logs: {1: 6.82}\n" * (problem == "elbow-given-sse")
    assert [mark.slip for mark in marked(problem, working + answers).wrong] == [slip]


def test_given_sses_may_be_copied_into_the_answer():
    assert not marked(curve(90, 20, 15, 12), "answer: {sse: [90, 20, 15, 12], k: 2}").wrong


def test_a_few_far_points_among_many_keep_their_cluster():
    crowd = np.random.default_rng(0).normal(size=(20_000, 2))
    data = np.vstack([crowd, [[300, 0], [301, 0]]])
    sse = solve({"method": "elbow", "data": data, "k_max": 3}).answer["sse"]
    assert sse[1] == pytest.approx(((crowd - crowd.mean(axis=0)) ** 2).sum() + 0.5)


def test_two_centroids_that_differ_never_print_alike():
    text = screen({"method": "elbow", "data": [51.5001, 51.5003, 51.5011, 51.5013], "k_max": 3})
    assert "{51.5001, 51.5003}     51.500" in text and "{51.5011, 51.5013}     51.501" in text


@pytest.mark.parametrize(
    "sse",
    [
        {1: 90, 2: 20, 3: 15},
        "k=1: 90, k=2: 20, k=3: 15",
        [[1, 90], [2, 20], [3, 15]],
        [[1, 2, 3], [90, 20, 15]],
        {0: 90, 1: 20, 2: 15},
    ],
)
def test_the_sses_may_have_k_beside_them(sse):
    assert solve({"method": "elbow", "sse": sse}).answer == {"sse": [90, 20, 15], "k": 2}


def test_a_students_k_may_lie_past_the_end_of_the_curve():
    runs = Runs(load({"method": "elbow", "data": [1, 2, 10, 14]}))
    assert runs.scripted(Script(forced={("answer", "k"): 3})).finished


FROM_4 = {"method": "elbow", "sse": {4: 90, 5: 20, 6: 15, 7: 12}}


@pytest.mark.parametrize(
    "keys",
    [
        {"sse": {7: 12, 4: 90, 6: 15, 5: 20}},
        {"sse": {4: 90, 5: 20, 6: 15, 7: 12, 8: 11}, "k_max": 7},
        {"sse": "k=4: 90, k=5: 20, k=6: 15, k=7: 12"},
        {"sse": "SSE₄ = 90, SSE₅ = 20, SSE₆ = 15, SSE₇ = 12"},
        {"sse": [[5, 20], [4, 90], [6, 15], [7, 12]]},
        {"sse": {"sse": [90, 20, 15, 12], "k": [4, 5, 6, 7]}},
        {"sse": "k=4 k=5 k=6 k=7\n90 20 15 12"},
        {"sse": "k = 4, SSE = 90\nk = 5, SSE = 20\nk = 6, SSE = 15\nk = 7, SSE = 12"},
        {"data": "k,wcss\n4,90\n5,20\n6,15\n7,12"},
        {"data": "sse k\n90 4\n20 5\n15 6\n12 7"},
        {"data": FROM_4["sse"], "columns": ["sse"]},
    ],
)
def test_the_sses_may_start_at_any_k(keys):
    answer = solve({"method": "elbow", **keys}).answer
    assert answer == {"first_k": 4, "sse": [90, 20, 15, 12], "k": 5}


def test_the_working_and_the_plot_use_the_given_k():
    text = screen(FROM_4)
    assert "chord(k) = ln SSE(4) − (ln SSE(4) − ln SSE(7))·(k − 4)/3" in text
    assert "gap(5) = " in text and "The elbow is at k = 5. The SSE falls by 70" in text
    assert re.search(r"^ +4 +5 +6 +7$", text, re.MULTILINE)
    assert "go past k = 2" in screen(curve([2, 90], [3, 80], [4, 10]))
    assert "At k = 3 the SSE is already 0" in screen(curve([2, 90], [3, 0], [4, 0]))


def test_marking_uses_the_given_k():
    def slips(k):
        return [m.slip for m in marked(FROM_4, {"gaps": {5: 0.83}, "answer": {"k": k}}).wrong]

    assert [slips(k) for k in (4, 5, 7)] == [["one before the elbow"], [], ["lowest SSE chosen"]]


def test_points_with_a_feature_called_inertia_are_still_clustered():
    points = {"method": "elbow", "data": [[1, 2], [2, 3], [9, 9]]}
    assert solve(points | {"columns": ["mass", "inertia"]}).answer == solve(points).answer
