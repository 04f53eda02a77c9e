from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist, pdist, squareform

import tutor
from tests.support import marked, screen
from tutor.working.figures import Dendrogram

LINKAGES = ["single", "complete", "average", "weighted", "centroid", "ward"]
NUMBERS = {"data": [1, 2, 4, 9, 16]}
PLANE = {"data": {"A": [0, 0], "B": [2, 0], "C": [1, 3], "D": [9, 5]}}
ALIKE = {"similarity": {"a": [1, 0.9, 0.2], "b": [0.9, 1, 0.5], "c": [0.2, 0.5, 1]}}


def problem(link, keys=(), **more):
    return {"method": "agglomerative", "linkage": link, **dict(keys), **more}


def solved(link, keys=(), **more):
    return tutor.solve(problem(link, keys, **more))


def as_sets(labels):
    return {frozenset(f"P{row + 1}" for row in np.flatnonzero(labels == n)) for n in set(labels)}


def test_each_matrix_and_each_updated_entry_is_shown():
    text = screen("average-link-matrix")
    assert "  e   11   10   [2]   8   0" in text
    assert "Merge 2 · {b} and {d} at 5" in text
    assert "d({b, d}, a) = (9 + 6)/(2·1) = 7.5" in text
    assert "d({b, d}, {c, e}) = (7 + 10 + 9 + 8)/(2·2) = 8.5" in text
    assert "d({a, c, e}, {b, d}) = (9 + 6 + 7 + 9 + 10 + 8)/(3·2) = 8.17" in text


def test_published_trees():
    bacteria = tutor.solve("agglomerative-average-5s-rrna").answer
    assert bacteria["heights"] == [17, 22, 28, 33]
    assert bacteria["merges"][:2] == [[["a"], ["b"]], [["a", "b"], ["e"]]]
    alike = tutor.solve("agglomerative-complete-tan-similarity").answer
    assert alike["heights"] == [0.98, 0.64, 0.55, 0.1]
    assert alike["clusters"] == [["P1", "P4"], ["P2", "P3", "P5"]]


@pytest.mark.parametrize(
    ("link", "keys", "line"),
    [
        ("single", NUMBERS, "d({1, 2}, 4) = min(3, 2) = 2"),
        ("complete", NUMBERS, "d({1, 2}, 4) = max(3, 2) = 3"),
        ("single", ALIKE, "sim({a, b}, c) = max(0.2, 0.5) = 0.5"),
        ("weighted", NUMBERS, "d({1, 2, 4}, 9) = (7.5 + 5)/2 = 6.25"),
        ("centroid", PLANE, "M({A, B, C}) = (2·(1, 0) + 1·(1, 3))/3 = (1, 1)"),
        ("ward", PLANE, "= √(4·9/3) = √12"),
        ("ward", {"matrix": [[0, 2, 4], [2, 0, 5], [4, 5, 0]]}, "√((2·4² + 2·5² − 1·2²)/3) = √26"),
    ],
)
def test_arithmetic(link, keys, line):
    assert line in screen(problem(link, keys), 200)


@pytest.mark.parametrize(
    ("link", "keys", "rule"),
    [
        ("complete", ALIKE, "sim(U + V, W) = min(sim(U, W), sim(V, W))"),
        ("ward-sse", PLANE, "d(U + V, W) = ((u + v)·w·‖M(U + V) − M(W)‖²)/(u + v + w)"),
        ("ward", {"matrix": [[2], [4, 5]]}, "(v + w)·d(V, W)² − w·d(U, V)²)/(u + v + w))"),
    ],
)
def test_the_formula_is_written_from_the_linkage(link, keys, rule):
    assert rule in screen(problem(link, keys), 200)


@pytest.mark.parametrize("link", LINKAGES)
@pytest.mark.parametrize(("size", "source"), [(7, "data"), (7, "matrix"), (150, "data")])
def test_agrees_with_scipy(link, size, source):
    points = np.random.default_rng(size).normal(size=(size, 3))
    tree = linkage(points, link)
    cut = float(np.median(tree[:, 2]) * 1.001)
    given = points if source == "data" else squareform(pdist(points))
    answer = solved(link, {source: given}, cut=cut).answer
    assert answer["heights"] == pytest.approx(tree[:, 2])
    assert set(map(frozenset, answer["clusters"])) == as_sets(fcluster(tree, cut, "distance"))


@pytest.mark.parametrize(
    ("link", "fold"), [("single", min), ("complete", max), ("average", np.mean)]
)
@pytest.mark.parametrize("seed", range(8))
def test_ties_go_to_the_first_pair(link, fold, seed):
    points = np.random.default_rng(seed).integers(0, 4, size=(9, 2))
    table, groups, merges = squareform(pdist(points, "cityblock")), [[n] for n in range(9)], []
    while len(groups) > 1:
        a, b = min(combinations(groups, 2), key=lambda two: fold(table[np.ix_(*two)].ravel()))
        merges.append([[f"P{row + 1}" for row in sorted(group)] for group in (a, b)])
        groups.remove(b)
        a += b
    assert solved(link, data=points, metric="manhattan").answer["merges"] == merges


@pytest.mark.parametrize("offset", [0, 1e7])
def test_a_tie_on_paper_is_announced(offset):
    solution = solved(
        "complete", data={"a": [offset + 0.1], "b": [offset + 0.2], "c": [offset + 0.3]}
    )
    assert solution.answer["merges"][0] == [["a"], ["b"]]
    assert "{b} with {c} is equally valid" in solution.ties[0]


def test_an_outlier_makes_no_ties():
    solution = solved("single", data=[0.5, 3.5, 4.5, 1e40])
    assert solution.answer["heights"][:2] == [1, 3] and not solution.ties


def test_cuts():
    assert len(solved("single", NUMBERS, cut=2).answer["clusters"]) == 3
    assert len(solved("single", NUMBERS, cut=2, keep_at_cut=False).answer["clusters"]) == 4
    assert len(solved("single", NUMBERS, k=5).answer["clusters"]) == 5
    assert solved("single", ALIKE, cut=0.6).answer["clusters"] == [["a", "b"], ["c"]]


def test_a_merge_that_rests_on_an_undone_one_is_undone():
    solution = tutor.solve("agglomerative-centroid-inversion", settings=["cut=7.5"])
    assert solution.answer["heights"][:2] == [8, 7]
    assert len(solution.answer["clusters"]) == 4


def test_known_classes_set_k_and_are_scored():
    data = [[1, "x"], [2, "x"], [8, "y"], [10, "y"]]
    answer = solved("ward", data=data, columns=["v", "kind"], target="kind").answer
    assert len(answer["clusters"]) == 2 and answer["rand"] == 1


@pytest.mark.parametrize("link", LINKAGES)
@pytest.mark.parametrize("data", [[[1, 1]] * 4, [[1e-40, 0], [3e-40, 0], [1e40, 0]]])
def test_degenerate_data(link, data):
    assert len(solved(link, data=data, k=1).answer["heights"]) == len(data) - 1
    assert "undefined" not in screen(problem(link, data=data, k=1))


def test_a_large_tree_is_summarised():
    points = np.random.default_rng(0).normal(size=(1100, 2))
    answer = solved("ward", data=points, k=3).answer
    assert answer["heights"] == pytest.approx(linkage(points, "ward")[:, 2])
    assert {len(group) for merge in answer["merges"] for group in merge} == {1}
    text = screen(problem("single", data=np.zeros((1100, 1))))
    assert "Merge 1099" in text and "top of the tree" in text and len(text.splitlines()) < 250


@pytest.mark.parametrize(
    ("link", "keys", "words"),
    [
        ("ward-sse", {**PLANE, "metric": "manhattan"}, "Euclidean"),
        ("ward", ALIKE, "not similarities"),
        ("ward", {**PLANE, "metric": "manhattan"}, "Euclidean"),
        ("single", {**PLANE, "k": 2, "cut": 1}, "two ways to cut"),
        ("single", {**PLANE, "k": 5}, "only 4 points"),
        ("single", {**PLANE, "cut": -1}, "negative"),
        ("single", {**PLANE, **ALIKE}, "two ways to give"),
        ("single", {**ALIKE, "metric": "manhattan"}, "is for points"),
        ("single", {}, "`data` is missing"),
        ("single", {"data": np.zeros((5001, 1))}, "5,000"),
    ],
)
def test_refusals(link, keys, words):
    with pytest.raises(tutor.Refusal) as refusal:
        solved(link, keys)
    assert words in " ".join(str(refusal.value).split())


@pytest.mark.parametrize(
    ("link", "keys", "answers", "slip"),
    [
        ("single", NUMBERS, "merge 1: {distances: {4: 3}}", "max for min linkage"),
        ("complete", NUMBERS, "answer: {heights: [1, 2, 5, 7]}", "min for max linkage"),
        ("single", ALIKE, "merge 2: {height: 0.2}", "similarities linked as distances"),
        ("average", NUMBERS, "merge 2: {distances: {9: 6.25}}", "average linkage ignoring sizes"),
        ("weighted", NUMBERS, "merge 2: {distances: {9: 6.67}}", "sizes counted in weighted"),
        (
            "average",
            NUMBERS,
            "merge 2: {distances: {16: 10.25}}",
            "divided by the number of points",
        ),
        ("average", NUMBERS, "merge 2: {distances: {9: 20}}", "sum not divided"),
        ("average", NUMBERS, "merge 1: {distances: {9: 8}}", "complete link for the linkage"),
        ("ward", PLANE, "merge 1: {distances: {C: 3}}", "Ward without the sizes"),
        ("centroid", PLANE, "merge 2: {centroid: [1, 1.5]}", "midpoint for the mean"),
        ("complete", NUMBERS, "merge 1: {join: [[1], [16]]}", "merging the largest entry"),
        ("single", ALIKE, "merge 1: {join: [[a], [c]]}", "merging the smallest similarity"),
        ("single", PLANE, "distances: {B: [4]}", "no square root"),
    ],
)
def test_slips_are_named(link, keys, answers, slip):
    assert marked(problem(link, keys), answers).wrong[0].slip.startswith(slip)


def test_a_wrong_merge_is_carried():
    answers = """
        merge 1: {join: [[2], [4]], height: 2, distances: {1: 3, 9: 7, 16: 14}}
        merge 2: {join: [[1], [2, 4]], height: 3}
    """
    marking = marked(problem("complete", NUMBERS), answers)
    assert [mark.at for mark in marking.wrong] == ["merge 1/join"]


def test_another_branch_of_a_tie_is_found_from_the_answer_alone():
    grid = {"data": [[x, y] for x in range(3) for y in range(2)], "k": 2}
    marking = marked(problem("complete", grid), "clusters: [[P1, P2], [P3, P4, P5, P6]]")
    assert not marking.wrong and not marking.cut_short


def test_carry_rounds_a_large_table_too():
    points = np.random.default_rng(0).normal(size=(200, 2)) * 100
    heights = tutor.solve(problem("complete", data=points), carry=1).answer["heights"]
    assert heights[-1] == pytest.approx(round(pdist(points).max(), 1))


def test_rounded_averages_are_worked_from_the_first_matrix():
    text = screen("single-link-six-points", settings=["linkage=average"], carry=2)
    assert "d({P3, P4, P6}, P1) = (0.22 + 0.37 + 0.24)/(3·1) = 0.28" in text


@pytest.mark.parametrize(("source", "size"), [("data", 9), ("matrix", 9), ("data", 1_100)])
def test_ward_in_sse_has_the_rises_for_heights(source, size):
    points = np.random.default_rng(4).normal(size=(size, 3))
    given = points if source == "data" else squareform(pdist(points))
    answer = solved("ward-sse", {source: given}).answer
    assert answer["heights"] == pytest.approx(linkage(points, "ward")[:, 2] ** 2 / 2)
    assert answer.get("first_points_only", False) == (size > 1_000)


def test_ward_in_sse_is_worked_and_its_key_is_named():
    text = screen(problem("ward-sse", PLANE))
    assert "d(A, B) = ((0 − 2)² + (0 − 0)²)/2 = 4/2 = 2" in text
    assert "d({A, B}, C) = 2·1·((1 − 1)² + (0 − 3)²)/3 = 2·9/3 = 6" in text
    (mark,) = marked(problem("ward", PLANE), "merge 2: {height: 6}").marks
    assert "linkage: ward-sse" in mark.remark


def test_a_height_just_past_the_cut_is_told_from_it():
    text = screen(problem("single", data=[[0, 0], [1, 1], [9, 9]], cut=1.41))
    assert "merges at 1.414" in text


@pytest.mark.parametrize("link", ["single", "complete", "average", "centroid", "ward"])
@pytest.mark.parametrize("seed", range(3))
def test_between_the_last_two_clusters_is_scipys_last_height(link, seed):
    points = np.random.default_rng(seed).normal(size=(7, 3)) + np.repeat([[0], [9]], [3, 4], axis=0)
    both = [["P1", "P2", "P3"], ["P4", "P5", "P6", "P7"]]
    answer = solved(link, data=points, between=both).answer
    assert answer == {"distance": pytest.approx(linkage(points, link)[-1, 2])}


def test_between_leaves_the_other_points_out_and_takes_any_source():
    both, points = [["A"], ["D", "C"]], list(PLANE["data"].values())
    across = cdist(points[:1], points[2:], "cityblock")
    found = solved("average", PLANE, between=both, metric="manhattan").answer["distance"]
    assert found == across.mean()
    assert solved("complete", ALIKE, between=[["a"], ["b", "c"]]).answer["distance"] == 0.2
    # 1, 2 and 4 have an SSE of 14/3, and 1 and 2 one of 1/2.
    rise = solved("ward-sse", NUMBERS, between=[[1, 2], [4]]).answer["distance"]
    assert rise == pytest.approx(14 / 3 - 1 / 2)


@pytest.mark.parametrize(
    ("link", "keys", "cause"),
    [
        ("single", {"between": [["A"], ["B"], ["C"]]}, "needs two clusters"),
        ("single", {"between": [["A", "B"], ["B"]]}, "twice"),
        ("single", {"between": [["A"], ["B"]], "k": 2}, "is for the tree"),
        ("weighted", {"between": [["A"], ["B"]]}, "order of the merges"),
    ],
)
def test_between_refusals(link, keys, cause):
    with pytest.raises(tutor.Refusal, match=cause):
        solved(link, PLANE, **keys)


@pytest.mark.parametrize(
    ("distance", "slip"),
    [(3, "single link for the linkage asked for"), (6.23, "divided by the number of points")],
)
def test_slips_between_two_clusters_are_named(distance, slip):
    marking = marked("agglomerative-between-two-clusters", {"distance": distance})
    assert [mark.slip for mark in marking.wrong] == [slip]


@pytest.mark.parametrize("link", ["centroid", "ward"])
def test_a_rounded_answer_does_not_depend_on_the_merges_shown(link):
    given = problem(link, data=np.random.default_rng(1).normal(size=(45, 2)) * 3, k=4)
    assert tutor.solve(given, carry=1).answer == tutor.solve(given, carry=1, rows=45).answer


def test_centroid_link_keeps_its_metric_in_the_merges_that_are_left_out():
    points = np.random.default_rng(2).normal(size=(45, 2))
    answer = solved("centroid", data=points, metric="manhattan").answer
    expected = []
    for merge in answer["merges"]:
        u, v = (points[[int(name[1:]) - 1 for name in names]].mean(axis=0) for names in merge)
        expected.append(np.abs(u - v).sum())
    assert answer["heights"] == pytest.approx(expected)


def test_an_average_is_rounded_only_once():
    table = squareform(np.random.default_rng(0).integers(10, 99, 20 * 19 // 2))
    answer = tutor.solve(problem("average", matrix=table), carry=0).answer
    rows = [[[int(name[1:]) - 1 for name in names] for names in two] for two in answer["merges"]]
    means = [table[np.ix_(*two)].mean() for two in rows]
    assert answer["heights"] == pytest.approx(means, abs=0.5)


def test_the_cut_for_k_clusters_is_drawn_between_the_heights():
    steps = solved("single", NUMBERS, k=2).document.steps
    (tree,) = (block for block in steps[-1].blocks if isinstance(block, Dendrogram))
    assert tree.cut == 6
