import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from tests.support import load, marked, screen
from tutor import api
from tutor.marking.engine.runs import Runs
from tutor.methods.classification.knn import search, solver
from tutor.problem.refusal import Refusal
from tutor.toolkit.metrics import Metric, fitted, measure
from tutor.working.ties import shortlist

WEIGHTS = {"none": "uniform", "inverse": "distance", "inverse-square": lambda d: 1 / d**2}


def problem(points, targets, query, method="knn", **keys):
    rows = [[*point, target] for point, target in zip(np.asarray(points).tolist(), targets)]
    return {"method": method, "data": rows, "query": np.asarray(query).tolist(), **keys}


def words(text):
    return " ".join(text.split())


def test_the_table_has_distances_and_ranks():
    text = screen("knn-height-weight")
    assert "d(P1) = √((170 − 167)² + (57 − 51)²) = √(9 + 36) = √45 = 6.71" in text
    assert "P7 169 58 Normal 1.41 1 ◂" in words(text)
    assert "Normal P7, P9, P8 3 ◂ Underweight 0" in words(text)


def test_weights_overturn_the_vote():
    assert api.solve("knn-medium-longer").answer["predictions"] == ["Longer"]
    weighted = api.solve("knn-medium-longer-weighted")
    assert weighted.answer == {"neighbours": [["P2", "P4", "P3"]], "predictions": ["Medium"]}
    assert weighted.steps[-1]["values"]["votes"] == pytest.approx([1 / 5, 1 / 41 + 1 / 45])


def test_regression_shows_the_weighted_mean():
    text = screen("knn-regression-weighted")
    assert "w(P4) = 1/(√41)² = 1/41 = 0.024" in text
    assert "= 0.331/0.247 = 1.34" in text


def test_the_largest_similarities_are_the_nearest():
    found = api.solve("knn-buys-computer")
    assert found.answer["neighbours"] == [["P8", "P10", "P11", "P4", "P9"]]
    assert not found.ties


@pytest.mark.parametrize("queries", [3, 60])
@pytest.mark.parametrize("weighting", WEIGHTS)
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_predictions_agree_with_scikit_learn(metric, weighting, queries):
    chance = np.random.default_rng(queries)
    points, asked = chance.normal(size=(30, 3)), chance.normal(size=(queries, 3))
    for method, oracle, targets in (
        ("knn", KNeighborsClassifier, chance.integers(0, 2, 30).tolist()),
        ("knn-regression", KNeighborsRegressor, chance.normal(size=30).tolist()),
    ):
        keys = problem(points, targets, asked, method, k=5, metric=metric, weighting=weighting)
        found = api.solve(keys).answer
        model = oracle(5, weights=WEIGHTS[weighting], metric=metric).fit(points, targets)
        assert found["predictions"] == pytest.approx(model.predict(asked))
        nearest = model.kneighbors(asked)[1]
        assert found["neighbours"] == [[f"P{row + 1}" for row in rows] for rows in nearest]


@pytest.mark.parametrize("carry", [None, 1])
@pytest.mark.parametrize("ties", ["first", "keep-all"])
def test_queries_that_are_not_shown_get_the_same_answers(ties, carry):
    chance = np.random.default_rng(3)
    points, asked = chance.integers(0, 6, (50, 2)) / 10, chance.integers(0, 7, (45, 2)) / 10
    keys = problem(points, list("abcde" * 10), asked, k=4, ties=ties, weighting="inverse")
    assert api.solve(keys, carry=carry).answer == api.solve(keys, carry=carry, rows=50).answer


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "normal") for name in ("euclidean", "chebyshev", "correlation", "mahalanobis")),
        *((name, "grid") for name in ("euclidean", "squared-euclidean", "manhattan", "hamming")),
        *(("euclidean", kind) for kind in ("huge", "tiny", "lopsided", "outlier")),
        ("matching", "grid"),
        ("tanimoto", "grid"),
    ],
)
def test_the_search_finds_what_measuring_every_row_finds(name, kind, monkeypatch):
    monkeypatch.setattr(search, "BOX", 16)
    monkeypatch.setattr(search, "MOST_HELD", 300)
    chance = np.random.default_rng(5)
    every = chance.integers(0, 4, (560, 3)) / 10 if kind == "grid" else chance.normal(size=(560, 3))
    every *= {"huge": 1e40, "tiny": 1e-40, "lopsided": [1e9, 1, 1e-9]}.get(kind, 1)
    every[[0, -1]] *= 1e30 if kind == "outlier" else 1
    points, queries = every[:500], every[500:]
    metric = fitted(Metric(name), points)
    found = search.Search(metric, points, 3, False, None)(queries).nearest(3)
    table = metric.remoteness(measure(metric, queries, points))
    assert found.rows.reshape(-1, 3).tolist() == [shortlist(row, 3).chosen for row in table]


@pytest.mark.parametrize("weighting", ["none", "inverse-square"])
def test_a_block_of_means_is_each_query_s_own_mean(weighting):
    chance = np.random.default_rng(4)
    points, asked = chance.integers(0, 6, (50, 2)), chance.integers(0, 7, (45, 2))
    values = chance.integers(-9, 9, 50).tolist()
    keys = problem(points, values, asked, "knn-regression", k=3, ties="keep-all")
    few, every = (api.solve(keys | {"weighting": weighting}, rows=n).answer for n in (None, 50))
    assert few["predictions"] == pytest.approx(every["predictions"])


def test_a_scaled_leave_one_out_of_many_rows_refits_each_time():
    chance = np.random.default_rng(6)
    points, labels = chance.normal(size=(60, 2)) * [1, 100], chance.integers(0, 2, 60).tolist()
    keys = problem(points, labels, [0, 0], k=3, scale="minmax", test="leave-one-out")
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(3))
    expected = cross_val_predict(model, points, labels, cv=LeaveOneOut())
    assert api.solve(keys).answer["predicted"] == expected.tolist()


def test_a_row_that_is_left_out_may_have_the_next_row_as_its_neighbour():
    points = [[10 * (n // 2) + n % 2] for n in range(44)]
    keys = problem(points, "ab" * 22, [0], k=1, scale="minmax", test="leave-one-out")
    assert api.solve(keys).answer["predicted"] == list("ba" * 22)


def test_a_range_is_shown_with_all_its_digits():
    keys = problem([[51.50012], [51.50031]], "ab", [51.5002], k=1, scale="minmax")
    assert "min = 51.50012 max = 51.50031" in words(screen(keys))


def test_a_large_problem_shows_the_rows_that_decide():
    points = np.random.default_rng(0).normal(size=(3000, 2))
    text = screen(problem(points, ["a", "b"] * 1500, [0, 0], k=3))
    nearest = cdist([[0, 0]], points).argmin() + 1
    assert f"  P{nearest} " in text
    assert "2,991 more rows" in text


def test_a_tie_for_the_last_place_is_announced_and_either_side_is_right():
    found = api.solve("knn-lmu-manhattan-tie")
    assert "P1, P2 and P7 are all 3 from (7, 6), with 2 places left" in found.ties[0]
    other = {"neighbours": ["P5", "P6", "P8", "P7", "P1"], "prediction": "circle"}
    assert not marked("knn-lmu-manhattan-tie", other).wrong
    assert not marked("knn-lmu-manhattan-tie", {"prediction": "circle"}).wrong
    every = api.solve("knn-lmu-manhattan-tie", settings=["ties=keep-all"])
    assert len(every.answer["neighbours"][0]) == 6


def test_distances_that_are_equal_on_paper_tie():
    found = api.solve(problem([[0.1], [0.3], [0.9]], "abb", 0.2, k=1))
    assert found.answer["predictions"] == ["a"]
    assert found.ties


def test_a_tied_vote_goes_to_the_class_of_the_nearest():
    keys = problem([[7], [3], [1], [5], [20]], "aazza", 0, k=4)
    found = api.solve(keys)
    assert found.answer["predictions"] == ["z"]
    assert "It goes to z" in found.ties[0]
    assert not marked(keys, {"prediction": "a"}).wrong


def test_rows_at_distance_zero_decide_alone():
    keys = problem([[1], [1], [2]], [10, 20, 90], 1, "knn-regression", k=3, weighting="inverse")
    assert api.solve(keys).answer["predictions"] == [15]
    assert "only P1 and P2 count" in words(screen(keys))


def test_several_queries_are_marked_under_their_own_keys():
    keys = problem([[0], [1], [5]], "aab", [[0.2], [4]], k=1)
    marks = marked(keys, {"query 1": {"prediction": "a"}, "query 2": {"prediction": "a"}}).marks
    assert [mark.verdict for mark in marks] == ["right", "wrong"]


def test_a_wrong_distance_costs_once():
    answers = {"distances": {"P1": 1.06}, "neighbours": ["P1", "P2", "P4"], "prediction": "Medium"}
    marks = marked("knn-medium-longer", answers).marks
    assert [mark.verdict for mark in marks] == ["wrong", "carried", "carried"]


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        ("height-weight", {"distances": {"P1": 45}}, "no square root"),
        ("height-weight", {"neighbours": ["P2", "P3", "P5"]}, "farthest for nearest"),
        (
            "buys-computer",
            {"neighbours": ["P2", "P3", "P6", "P7", "P1"]},
            "similarity for distance",
        ),
        ("buys-computer", {"distances": {"P4": 0.5}}, "feature weights ignored"),
        ("loan-minmax", {"neighbours": ["P11"]}, "scaling skipped"),
        ("loan-minmax", {"scaled query": [48, 142000]}, "unscaled query"),
        (
            "medium-longer",
            {"neighbours": "P2 P4 P3", "prediction": "Medium"},
            "nearest neighbour alone",
        ),
        ("medium-longer-weighted", {"weights": {"P2": 0.447}}, "1/d for 1/d²"),
        ("medium-longer-weighted", {"weights": {"P2": 5}}, "weight not inverted"),
        ("medium-longer-weighted", {"votes": {"Longer": 2}}, "unweighted vote"),
        ("regression-weighted", {"weights": {"P2": 0.2}, "prediction": 1.51}, "1/d for 1/d²"),
        ("regression-weighted", {"prediction": 1.7}, "unweighted mean"),
        ("regression-weighted", {"prediction": 0.331}, "not divided by the weights' sum"),
        ("regression-weighted", {"prediction": 0.11}, "divided by k"),
        ("regression-rent", {"prediction": 2520}, "sum not divided"),
    ],
)
def test_slips_are_named(name, answers, slip):
    wrong = marked(f"knn-{name}", answers).wrong
    assert {mark.mistake and mark.mistake.name for mark in wrong} == {slip}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"k": 4}, "`k` is 4, but only 3 rows"),
        ({"k": [1, 3], "query": [[0, 0], [1, 0]]}, "tried on one query"),
        ({"query": ""}, "nothing to classify"),
        ({"metric": "matching", "weighting": "inverse"}, "need a distance"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(Refusal, match=message.replace(" ", r"\s")):
        api.solve(problem([[1, 1], [2, 2], [3, 3]], "aab", [0, 0], k=1) | keys)


LINE = [[3], [4.5], [4.6], [4.9], [5.2], [5.3], [5.6]], [-1, 1, 1, 1, -1, -1, 1], [5]


def test_one_query_is_answered_for_each_k():
    asked = problem(*LINE, k=[5, 1, 3])
    assert api.solve(asked).answer["predictions"] == [1, -1, 1]
    assert "With k = 3: 5 belongs to class −1." in screen(asked)
    assert [mark.at for mark in marked(asked, "k = 3: {prediction: 1}").wrong] == [
        "k = 3/prediction"
    ]


def test_a_class_has_a_true_minus_and_a_tied_decimal_stays_one():
    text = words(screen(problem([[4.6], [5.4]], [-1, 1], [5], k=1)))
    assert "P1 and P2 are both 0.4 from 5" in text
    assert "-1" not in text


def test_cosine_neighbours_show_similarity_and_distance():
    text = words(screen(problem([[-1, 0], [2, 2]], "ab", [1, 1], k=1, metric="cosine")))
    assert "P1 −1 0 a −0.707 1.71 2" in text
    assert "1 − (−1/(√2·√1))" in text


@pytest.mark.parametrize("rows", [9, 300])
@pytest.mark.parametrize("weighting", ["none", "inverse"])
def test_a_matrix_agrees_with_scikit_learn(weighting, rows):
    points = np.random.default_rng(rows).normal(size=(rows, 2))
    matrix, labels = cdist(points, points, "cityblock"), np.arange(rows) % 2
    model = KNeighborsClassifier(3, metric="precomputed", weights=WEIGHTS[weighting])
    keys = {"method": "knn", "k": 3, "weighting": weighting, "matrix": matrix.tolist()}
    for test, cv in (({"test": "loo"}, LeaveOneOut()), ({"folds": 3}, KFold(3))):
        found = api.solve(keys | test | {"classes": labels.tolist()}).answer
        assert found["predicted"] == cross_val_predict(model, matrix, labels, cv=cv).tolist()
    found = api.solve(keys | {"classes": ["?", "?", *labels[2:].tolist()]}).answer
    model.fit(matrix[2:, 2:], labels[2:])
    assert found["predictions"] == model.predict(matrix[:2, 2:]).tolist()


MATRIX = {"a": [0], "b": [2, 0], "c": [5, 6, 0], "d": [4, 3, 1, 0]}


@pytest.mark.parametrize(
    "classes", [["x", "x", "y"], {"c": "y", "a": "x", "b": "x"}, {"x": ["a", "b"], "y": ["c"]}]
)
def test_classes_may_be_given_in_three_ways(classes):
    keys = {"method": "knn", "k": 1, "matrix": MATRIX, "classes": classes, "query": "d"}
    assert api.solve(keys).answer == {"neighbours": [["c"]], "predictions": ["y"]}


def test_the_largest_entries_of_a_similarity_matrix_are_the_nearest():
    alike = {"a": [1], "b": [0.2, 1], "c": [0.1, 0.9, 1]}
    keys = {"method": "knn", "k": 1, "similarity": alike, "classes": ["x", "y", "?"]}
    assert api.solve(keys).answer["neighbours"] == [["b"]]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"matrix": MATRIX, "classes": ["x", "y"]}, "has 4 rows"),
        ({"matrix": MATRIX, "classes": {"a": "x", "b": "y"}}, "has no class"),
        ({"matrix": MATRIX, "classes": {"x": ["a", "b"], "y": ["b", "c", "d"]}}, "twice"),
        ({"data": [[1, "x"], [2, "y"]], "classes": ["x", "y"]}, "is for a"),
        ({"data": [[1, 2, "x"], [2, "3o", "y"], [3, 4, "y"]]}, "3o"),
    ],
)
def test_classes_and_words_that_cannot_be_read_are_refused(keys, message):
    with pytest.raises(Refusal, match=message.replace(" ", r"\s")):
        api.solve({"method": "knn", "k": 1, "test": "loo", **keys})


@pytest.mark.parametrize("rows", [10, 3000])
@pytest.mark.parametrize(("metric", "p"), [("euclidean", 2), ("manhattan", 1)])
def test_numbers_and_words_agree_with_scikit_learn(metric, p, rows):
    chance = np.random.default_rng(rows)
    numbers, codes = chance.normal(size=(rows + 40, 2)) * [1, 50], np.arange(rows + 40) % 5
    table = [[x, "vwxyz"[code], y] for (x, y), code in zip(numbers.tolist(), codes)]
    labels = chance.integers(2, size=rows).tolist()
    keys = {"method": "knn", "k": 3, "metric": metric, "scale": "minmax", "query": table[rows:]}
    data = [[*row, label] for row, label in zip(table, labels)]
    found = api.solve(keys | {"columns": ["x", "word", "y", "class"], "data": data}).answer
    # Two one-hot vectors differ in two places, so each place counts a half.
    scaled = MinMaxScaler().fit(numbers[:rows]).transform(numbers)
    points = np.hstack([scaled, np.eye(5)[codes] * 0.5 ** (1 / p)])
    model = KNeighborsClassifier(3, p=p).fit(points[:rows], labels)
    assert found["predictions"] == model.predict(points[rows:]).tolist()
    nearest = model.kneighbors(points[rows:])[1]
    assert found["neighbours"] == [[f"P{row + 1}" for row in each] for each in nearest]


def test_words_that_are_left_out_of_a_distance_are_named():
    (mark,) = marked("knn-numbers-and-words", {"distances": {"P5": 0.6}}).marks
    assert mark.slip == "words left out"


def test_a_word_is_not_written_as_a_coordinate():
    text = screen({"method": "knn", "k": 1, "data": "n w c\n1 u x\n2 v y", "query": [3, "u"]})
    assert "d = √(Σ(xᵢ − yᵢ)²)" in text
    assert "d(P2) = √((3 − 2)² + 1²)" in text


@pytest.mark.parametrize(("header", "last"), [("", "3"), ("age sex bought\n", "bought")])
def test_words_that_could_be_the_classes_are_asked_about(header, last):
    keys = {"method": "knn", "k": 1, "data": f"{header}20 m 0\n25 f 1\n41 m 0\n50 f 1\n33 f 0"}
    with pytest.raises(Refusal, match=f"`target: {last}`"):
        api.solve(keys | {"test": "loo"})
    assert api.solve(keys | {"test": "loo", "target": last}).answer["classes"] == ["0", "1"]
    assert api.solve(keys | {"query": [49, "f"]}).answer["predictions"] == [1]


def test_the_neighbours_of_test_rows_are_named_only_when_they_are_wanted(monkeypatch):
    named, name = [], solver._named
    monkeypatch.setattr(solver, "_named", lambda *a: named.append(a) or name(*a))
    keys = problem([[n * n] for n in range(50)], "ab" * 25, [], k=1, test=["P1", "P5", "P9"])
    del keys["query"]
    found = api.solve(keys)
    assert "P8" in str(found)
    assert not named
    assert found.answer["neighbours"] == [["P2"], ["P4"], ["P8"]]
    assert "P8" in screen(keys | {"ask": "neighbours"}).split("Answer")[-1]
    assert api.solve(keys | {"query": [99]}).answer["neighbours"] == [["P11"]]


def test_one_neighbour_is_spoken_of_in_the_singular():
    records = Runs(load(problem([[1], [5]], "ab", [2], k=1))).usual.records
    entry = next(filed.entry for filed in records if filed.entry.key == "neighbours")
    assert "".join(entry.rule.parts) == "Take the row with the smallest distance."
