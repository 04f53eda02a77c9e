"""`X` and `y`, from arrays, lists and pandas."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import cluster, datasets, linear_model, model_selection, naive_bayes, neighbors
from sklearn.metrics import adjusted_rand_score

import tutor

IRIS = datasets.load_iris(as_frame=True)
# The flowers are measured to one decimal, so they tie, and scikit-learn breaks ties its own way.
X = IRIS.data + np.random.default_rng(0).normal(0, 1e-3, IRIS.data.shape)
SPECIES = IRIS.target.map(dict(enumerate(IRIS.target_names))).rename("species")
TRAIN, TEST, KNOWN, _ = model_selection.train_test_split(X, SPECIES, random_state=0)
POINTS = [[1, 1], [9, 9], [2, 1], [8, 9], [1, 2], [9, 8]]
PEOPLE = pd.DataFrame(POINTS, list("uvwxyz"), ["a", "b"])
FORMS = {"pandas": lambda x: x, "array": np.asarray, "list": lambda x: np.asarray(x).tolist()}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(
    ("method", "keys", "model"),
    [
        ("knn", {"k": 5}, neighbors.KNeighborsClassifier(5)),
        ("nearest-centroid", {}, neighbors.NearestCentroid()),
        ("naive-bayes", {"deviation": "population"}, naive_bayes.GaussianNB()),
    ],
)
def test_iris_is_classified_as_scikit_learn_does(form, method, keys, model):
    found = tutor.solve(method, X=form(TRAIN), y=form(KNOWN), query=form(TEST), **keys)
    expected = model.fit(TRAIN, KNOWN).predict(TEST).tolist()
    assert found.predictions.tolist() == found.labels.tolist() == expected


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_iris_is_clustered_as_scikit_learn_does(form):
    starts = X.iloc[[0, 50, 100]]
    model = cluster.KMeans(3, init=starts.to_numpy(), tol=0).fit(X)
    found = tutor.solve("kmeans", X=form(X), centroids=form(starts), query=form(TEST))
    assert found.labels.tolist() == model.labels_.tolist()
    assert found.predictions.tolist() == model.predict(TEST).tolist()
    found = tutor.solve("dbscan", X=form(X), eps=0.45, min_samples=5)
    assert found.labels.tolist() == cluster.DBSCAN(0.45).fit_predict(X).tolist()
    assert (found.labels == -1).sum() == len(found.answer["noise"]) > 0
    found = tutor.solve("agglomerative", X=form(X), linkage="ward", n_clusters=3)
    assert adjusted_rand_score(found.labels, cluster.AgglomerativeClustering(3).fit_predict(X)) == 1


def test_regression_and_cross_validation_agree_with_scikit_learn():
    rest, width = X.iloc[:, :3], X.iloc[:, 3]
    found = tutor.solve("linear-regression", X=rest, y=width, query=rest[:9]).predictions
    assert found == pytest.approx(
        linear_model.LinearRegression().fit(rest, width).predict(rest[:9])
    )
    model, folds = neighbors.KNeighborsClassifier(1), model_selection.KFold(4)
    expected = model_selection.cross_val_predict(model, TRAIN, KNOWN, cv=folds)
    assert tutor.solve("knn", X=TRAIN, y=KNOWN, k=1, folds=4).labels.tolist() == list(expected)


CLUSTERERS = ["kmeans", "kmedoids", "divisive", "fuzzy-cmeans", "gaussian-mixture"]


@pytest.mark.parametrize("method", CLUSTERERS)
def test_labels_are_places_among_the_clusters_of_the_answer(method):
    found = tutor.solve({"method": method, "X": PEOPLE, "k": 2})
    assert [list(PEOPLE.index[found.labels == n]) for n in (0, 1)] == found.answer["clusters"]


NEEDS = {
    "knn": {"k": 1},
    "adaboost": {"rounds": 1},
    "logistic-regression": {"rate": 0.1, "iterations": 3},
}
CLASSIFIERS = ["svm", "svm-gradient", "perceptron", "logistic-regression", "adaboost"]
CLASSIFIERS += ["knn", "nearest-centroid", "naive-bayes", "decision-tree"]


@pytest.mark.parametrize("method", CLASSIFIERS)
@pytest.mark.parametrize(
    "pair", [(True, False), ("1", "2"), (7, 3), (0, 1), (1.0, -1.0), ("a", "A"), ("NA", "None")]
)
def test_predictions_are_the_users_own_labels(method, pair):
    keys = NEEDS.get(method, {})
    points = np.array(POINTS) - 5
    found = tutor.solve(method, X=points, y=list(pair) * 3, query=[[4, 4], [-4, -4]], **keys)
    for labels in (found.predictions.tolist(), found.answer["predictions"]):
        assert repr(labels) == repr([pair[1], pair[0]])


@pytest.mark.parametrize(
    ("index", "first"),
    [
        (range(6), "P1"),
        ([0, 1, 2, 3, 4, 5], "P1"),
        ([7, 7, 1, 2, 3, 4], "P1"),
        (range(10, 16), "10"),
        (pd.RangeIndex(6, name="roll"), "0"),
        (["Ann Lee, Jr", *"vwxyz"], "Ann Lee, Jr"),
    ],
)
def test_an_index_gives_names_unless_it_is_the_default_or_repeats(index, first):
    answer = tutor.solve("kmeans", X=PEOPLE.set_axis(index), k=1).answer
    assert (answer["clusters"][0][0], answer["centroids"]) == (first, [[5, 5]])


def test_a_target_column_keeps_its_labels_too_and_so_does_each_part():
    frame = PEOPLE.assign(far=PEOPLE.a > 5)
    answer = tutor.solve(
        "knn", X=frame, target="far", metric=["l1", "l2"], k=1, query=[9, 9]
    ).answer
    assert answer["a"]["predictions"][0] is answer["b"]["predictions"][0] is True


def test_a_named_index_of_data_is_no_feature():
    frame = PEOPLE.set_axis(pd.Index([4, 7, 9, 2, 5, 1], name="code"))
    answer = tutor.solve({"method": "kmeans", "k": 1, "data": frame}).answer
    assert (answer["clusters"][0][0], answer["centroids"]) == ("4", [[5, 5]])


def test_a_named_index_of_data_may_still_be_a_feature():
    frame = pd.DataFrame({"sales": [1, 3, 4]}, pd.Index([2001, 2003, 2004], name="year"))
    for keys in ({"data": frame}, {"data": frame.assign(z=0), "features": "year"}):
        answer = tutor.solve("linear-regression", target="sales", **keys).answer
        assert answer["w"] == pytest.approx([1])


def test_no_column_gets_a_role_by_its_looks():
    frame = pd.DataFrame({"id": [1, 2, 3, 4], "x": [5, 5, 7, 7], "class": [0, 0, 1, 1]})
    found = tutor.solve("kmeans", X=frame, k=1)
    assert (found.answer["centroids"], found.notes) == ([[2.5, 6, 0.5]], [])
    found = tutor.solve("knn", X=frame, id="id", target="class", k=1, query=[7])
    assert (found.answer["neighbours"], found.answer["predictions"]) == ([["3"]], [1])
    square = [[0, 2, 3], [2, 0, 4], [3, 4, 0]]
    assert len(tutor.solve("kmeans", X=square, k=1).answer["centroids"][0]) == 3


@pytest.mark.parametrize(
    "query",
    [
        [9, 1],
        [[9, 1]],
        np.array([9, 1]),
        "9, 1",
        {"b": 1, "a": 9},
        pd.Series({"b": 1, "a": 9}),
        [{"b": 1, "a": 9}],
        pd.DataFrame({"b": [1], "spare": ["x"], "a": [9]}),
        pd.DataFrame([[9, 1]]),
    ],
)
def test_a_query_goes_by_its_headings_or_else_by_order(query):
    frame = pd.DataFrame({"a": [1, 9], "b": [9, 1]})
    assert tutor.solve("knn", X=frame, y=["p", "q"], k=1, query=query).labels.tolist() == ["q"]


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
def test_a_flat_x_is_one_feature(form):
    found = tutor.solve("linear-regression", X=form([1, 2, 3]), y=form([2, 4, 6]), query=[5, 6])
    assert found.predictions == pytest.approx([10, 12])


MIXED = pd.DataFrame(
    {
        "sky": ["NA", "clear, dry", "NA", "clear, dry"],
        "zone": pd.Categorical([10, 10, 20, 30]),
        "windy": [True, False, False, True],
        "heat": pd.array([20, 25, 21, 27], "Int64"),
    }
)


@pytest.mark.parametrize("method", ["knn", "naive-bayes", "decision-tree"])
def test_words_categoricals_and_booleans(method):
    keys, y = NEEDS.get(method, {}), pd.Categorical([1, 2, 1, 2])
    assert tutor.solve(method, X=MIXED, y=y, query=MIXED, **keys).labels.tolist() == [1, 2, 1, 2]


@pytest.mark.parametrize("method", ["knn", "naive-bayes"])
@pytest.mark.parametrize("query", [[1, 1], [True, True], {"a": True, "b": True}])
def test_true_is_one(method, query):
    found = tutor.solve(
        method, X=PEOPLE > 5, y=list("pq") * 3, query=query, **NEEDS.get(method, {})
    )
    assert found.labels.tolist() == ["q"]


def test_a_categorical_is_labels_and_a_boolean_is_a_number_where_one_is_needed():
    tree = tutor.solve("decision-tree", X=MIXED[["zone"]], y=list("aabc")).answer
    assert tree["rules"] == {"zone = 10": "a", "zone = 20": "b", "zone = 30": "c"}
    assert tutor.solve("kmeans", X=MIXED[["windy", "heat"]], k=1).answer["centroids"] == [
        [0.5, 23.25]
    ]


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
@pytest.mark.parametrize("form", [list, pd.DataFrame, lambda x: pd.DataFrame(x).convert_dtypes()])
def test_a_missing_value_is_imputed_or_else_refused(gap, form):
    rows = form([[1, 10], [2, gap], [9, 90]])
    assert tutor.solve("knn-impute", X=rows, k=1).answer["filled"][1] == [2, 10]
    with pytest.raises(tutor.Refusal, match="`x2` of `X` has a missing value at position 1"):
        tutor.solve("kmeans", X=rows, k=1)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"y": None}, "`y` is missing"),
        ({"y": [1, 2]}, "6 rows, but `y` has 2"),
        ({"y": "a"}, "target='a'"),
        ({"y": PEOPLE}, "2 columns"),
        ({"y": [0, 1, 0, 1, 0, None]}, "`y` has a missing value at row `z`"),
        ({"y": [0.5, 1] * 3}, "measurements"),
        ({"y": [1, "1"] * 3}, "both written `1`"),
        ({"target": "a"}, "Keep one"),
        ({"data": POINTS}, "Keep one"),
        ({"X": [[1, 2], [3]]}, "not a table"),
        ({"X": []}, "empty"),
        ({"X": PEOPLE.assign(a=np.inf)}, "too large"),
        ({"X": PEOPLE.set_axis(["a", "a"], axis=1)}, "columns are called `a`"),
        ({"query": [[1, 2], [3]]}, "`query` is not a table"),
        ({"method": "apriori"}, "takes no `X`"),
        ({"query": [1, 2, 3]}, "has 3 values"),
        ({"query": [1, "far"]}, "`b` of `query` holds `far`"),
        ({"query": PEOPLE[["a"]]}, "column called `b`"),
    ],
)
def test_bad_tables_are_refused(keys, words):
    with pytest.raises(tutor.Refusal, match=words):
        tutor.solve("knn", **{"X": PEOPLE, "y": [0, 1] * 3, "k": 1, "query": [1, 1]} | keys)


def test_an_answer_with_no_labels_says_what_to_add():
    with pytest.raises(tutor.Refusal, match="test='training'"):
        _ = tutor.solve("decision-tree", X=PEOPLE, y=[0, 1] * 3).labels
    with pytest.raises(tutor.Refusal, match="several parts"):
        _ = tutor.solve("kmeans", X=PEOPLE, k=[2, 3]).labels


def test_keywords_change_a_problem_and_a_method_is_not_taken_for_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kmeans.yaml").write_text("method: kmeans\nk: 1\ndata: 1 2 9\nscale: minmax")
    assert tutor.solve("kmeans").labels.tolist() == [0, 0, 0]
    assert len(tutor.solve("kmeans.yaml", k=2).answer["clusters"]) == 2
    assert tutor.solve("kmeans", X=POINTS, k=1).answer["centroids"] == [[5, 5]]


def test_a_mistyped_method_is_told_as_one():
    with pytest.raises(tutor.Refusal, match="Did you mean `kmeans`"):
        tutor.solve("kmaens", X=POINTS, k=2)


def test_pandas_is_never_imported():
    script = (
        "import sys, tutor; tutor.solve('knn', X=[[1, 'a'], [2, 'b']], y=[0, 1], k=1, "
        "query=[1, 'a']).labels; assert 'pandas' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
