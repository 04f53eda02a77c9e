import numpy as np
import pytest
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from tests.problems import recorded
from tests.support import checked, marked, screen
from tutor import api
from tutor.api.marking import worksheet
from tutor.problem.refusal import Refusal

SCALERS = {"none": FunctionTransformer, "minmax": MinMaxScaler, "zscore": StandardScaler}
MODELS = {"knn": lambda: KNeighborsClassifier(3), "nearest-centroid": NearestCentroid}
EVERY_KIND = [
    ("knn", {}, KNeighborsClassifier(3)),
    ("knn", {"scale": "zscore"}, make_pipeline(StandardScaler(), KNeighborsClassifier(3))),
    ("nearest-centroid", {"scale": "minmax"}, make_pipeline(MinMaxScaler(), NearestCentroid())),
    ("svm", {"c": 1}, SVC(kernel="linear", tol=1e-6)),
    ("naive-bayes", {"deviation": "population"}, GaussianNB(var_smoothing=0)),
]


def sample(rows):
    chance = np.random.default_rng(rows)
    labels = np.arange(rows) % 2
    return (chance.standard_t(2, (rows, 3)) + labels[:, None]) * [1, 5, 0.2], labels


def problem(method, points, labels, **keys):
    rows = [[*point, label] for point, label in zip(points.tolist(), labels.tolist())]
    return {"method": method, "data": rows, **({"k": 3} if method == "knn" else {}), **keys}


@pytest.mark.parametrize("rows", [14, 200])
@pytest.mark.parametrize("scale", SCALERS)
@pytest.mark.parametrize("method", MODELS)
def test_a_share_is_drawn_scaled_and_scored_as_scikit_learn_does(method, scale, rows):
    points, labels = sample(rows)
    found = api.solve(problem(method, points, labels, test=0.3, seed=123, scale=scale)).answer
    train, test = map(sorted, train_test_split(range(rows), test_size=0.3, random_state=123))
    model = make_pipeline(SCALERS[scale](), MODELS[method]()).fit(points[train], labels[train])
    assert found["test"] == [f"P{row + 1}" for row in test]
    assert found["predictions"] == model.predict(points[test]).tolist()
    assert found["accuracy"] == pytest.approx(model.score(points[test], labels[test]))


@pytest.mark.parametrize("rows", [12, 44])
@pytest.mark.parametrize("scale", ["none", "minmax"])
@pytest.mark.parametrize("method", MODELS)
def test_leave_one_out_agrees_with_scikit_learn(method, scale, rows):
    points, labels = sample(rows)
    found = api.solve(problem(method, points, labels, test="leave-one-out", scale=scale)).answer
    model = make_pipeline(SCALERS[scale](), MODELS[method]())
    assert found["predicted"] == cross_val_predict(model, points, labels, cv=LeaveOneOut()).tolist()


@pytest.mark.parametrize("rows", [14, 101])
@pytest.mark.parametrize(("method", "keys", "model"), EVERY_KIND)
def test_folds_and_training_accuracy_agree_with_scikit_learn(method, keys, model, rows):
    points, labels = sample(rows)
    keys = problem(method, points, labels, query=[0, 1, 0], **keys)
    found = api.solve(keys | {"folds": 4}).answer
    predicted = cross_val_predict(model, points, labels, cv=KFold(4))
    each = [(predicted == labels)[test].mean() for _, test in KFold(4).split(points)]
    assert found["predicted"] == predicted.tolist()
    assert found["fold_accuracies"] == pytest.approx(each)
    assert found["accuracy"] == pytest.approx(np.mean(each))
    seen = api.solve(keys | {"test": "training"}).answer
    assert seen["predicted"] == model.fit(points, labels).predict(points).tolist()
    assert seen["accuracy"] == pytest.approx(model.score(points, labels))
    assert found["predictions"] == seen["predictions"] == model.predict([[0, 1, 0]]).tolist()


def test_a_fold_is_worked_as_its_rows_are_when_held_out():
    keys = problem("svm-gradient", *sample(8), rate=0.1, regularization=0.01, epochs=2)
    halves = [[f"P{row + 1}" for row in rows] for rows in (range(4), range(4, 8))]
    alone = [api.solve(keys | {"test": rows}).answer["accuracy"] for rows in halves]
    assert api.solve(keys | {"folds": 2}).answer["fold_accuracies"] == alone


@pytest.mark.parametrize("method", ["knn", "nearest-centroid", "naive-bayes"])
def test_the_model_answers_for_folds_earn_every_mark(method):
    keys = problem(method, *sample(12), folds=3, query=[0, 1, 0])
    found = checked(keys, worksheet(keys, filled=True))
    assert found.score == found.out_of


def test_a_slip_in_a_fold_is_carried_into_the_mean():
    answers = {"fold 1": {"predictions": {"C": "wren"}}, "fold accuracies": [1, "2/3", 1]}
    marks = marked("nearest-centroid-folds", answers | {"accuracy": 0.89}).marks
    assert [mark.verdict for mark in marks] == ["wrong", "carried", "right", "right", "carried"]


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        ("nearest-centroid-folds", {"accuracy": 0.75}, "folds pooled"),
        ("nearest-centroid-folds", {"accuracy": "77.8%"}, None),
        ("knn-training-accuracy", {"predicted": {"E": "pass"}, "accuracy": 0.67}, None),
    ],
)
def test_an_accuracy_is_marked(name, answers, slip):
    assert [mark.slip for mark in marked(name, answers).wrong] == [slip] * bool(slip)


@pytest.mark.parametrize(
    ("test", "predicted", "slip"),
    [("loo", "aba", "tested on the training rows"), ("training", "bab", "left out of its own")],
)
def test_the_wrong_kind_of_test_is_named(test, predicted, slip):
    keys = {"method": "knn", "k": 1, "test": test, "data": [[0, "a"], [1, "b"], [3, "a"]]}
    assert slip in marked(keys, {"predicted": list(predicted)}).wrong[0].slip


@pytest.mark.parametrize("rows", [16, 90])
@pytest.mark.parametrize("test", [{"test": "25%"}, {"test": "loo"}, {"folds": 3}])
def test_a_list_of_k_scores_each_as_if_it_were_alone(test, rows):
    keys = problem("knn", *sample(rows), **test, query=[0, 1, 0])
    alone = [api.solve(keys | {"k": k}).answer for k in (1, 4, 7)]
    found = api.solve(keys | {"k": [7, 1, 4]}).answer
    assert found.pop("accuracies") == [answer["accuracy"] for answer in alone]
    best = max(range(3), key=lambda n: alone[n]["accuracy"])
    assert found.pop("k") == (1, 4, 7)[best]
    assert found == alone[best]
    assert len(found["predictions"]) == len(found["neighbours"]) == 1


def test_a_row_that_is_left_out_still_has_its_duplicates():
    keys = {"method": "knn", "k": 1, "test": "loo", "data": [[0, "a"]] * 30 + [[1, "b"]] * 30}
    assert api.solve(keys).answer["accuracy"] == 1


def test_accuracy_by_k_is_shown():
    text = " ".join(screen("knn-choose-k").split())
    assert "1 6 8 0.75 3 7 8 0.88 ◂ 5 5 8 0.63" in text
    assert "k = 3 does best" in text


@pytest.mark.parametrize("test", ["25%", "loo"])
def test_the_best_of_several_accuracies_is_called_optimistic(test):
    keys = problem("knn", *sample(16), test=test)
    assert "optimistic" in screen(keys | {"k": [1, 3]})
    assert "optimistic" not in screen(keys)


def test_a_wrong_prediction_is_carried_into_the_scores():
    answers = {"predictions": {"H": "oat"}, "TP": 2, "accuracy": 1}
    marks = marked("nearest-centroid-tested", answers).marks
    assert [mark.verdict for mark in marks] == ["wrong", "carried", "carried"]


def test_a_class_with_no_training_row_is_never_predicted():
    data = {"A": [0, "x"], "B": [4, "y"], "C": [9, "z"]}
    keys = {"method": "nearest-centroid", "data": data, "test": ["A"]}
    assert api.solve(keys).answer["predictions"] == ["y"]
    assert "No training row is x" in screen(keys)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"test": 30}, "between 0 and 1"),
        ({"test": 0.99}, "two classes"),
        ({"test": ["P1", "P1"]}, "twice"),
        ({"test": ["P99"]}, "not a row"),
        ({"test": 0.5, "k": 6}, "left to train on"),
        ({"test": 0.3, "positive_class": 7}, "not one of the classes"),
        ({"test": 0.3, "seed": 2**32}, "too large"),
        ({"folds": 11}, "cannot make 11 folds"),
        ({"folds": 2, "k": 6}, "left to train on"),
        ({"folds": 2, "test": "training"}, "two ways"),
        ({"test": "5-fold"}, "folds: 5"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(Refusal, match=message.replace(" ", r"\s")):
        api.solve(problem("knn", *sample(10), **keys))


@pytest.mark.parametrize("method", [{"method": "knn", "k": 1}, {"method": "nearest-centroid"}])
def test_either_side_of_a_tie_is_right_for_a_row_left_out(method):
    keys = {**method, "test": "loo", "data": [[0, "a"], [2, "a"], [4, "b"], [4, "b"]]}
    assert "P2" in api.solve(keys).ties[0]
    assert not marked(keys, {"predicted": {"P2": "b"}, "accuracy": 0.75}).wrong
    assert marked(keys, {"predicted": {"P1": "b"}}).wrong


def test_features_that_never_vary_are_only_shifted():
    keys = {"method": "knn", "k": 1, "scale": "minmax", "query": [1, 5, 7]}
    keys["data"] = [[1, 5, 7, "a"], [3, 5, 7, "b"]]
    assert "x2 and x3 are only shifted" in screen(keys)


@pytest.mark.parametrize(("deviation", "sigma"), [("population", (8 / 3) ** 0.5), ("sample", 2)])
def test_z_scores_divide_by_the_deviation_that_is_asked_for(deviation, sigma):
    keys = {"method": "knn", "k": 1, "data": [[1, "a"], [3, "b"], [5, "b"]], "query": 2}
    scaled = recorded(keys | {"scale": "zscore", "deviation": deviation})["scaled"]
    assert scaled.ravel() == pytest.approx([-2 / sigma, 0, 2 / sigma])


@pytest.mark.parametrize("side", "AB")
def test_a_row_left_out_on_the_boundary_may_take_either_class(side):
    rows = [[0, "A"], [0, "A"], [2, "A"], [4, "B"], [4, "B"]]
    predicted = {"P1": "A", "P2": "A", "P3": side, "P4": "B", "P5": "B"}
    found = api.check(
        {"method": "svm", "data": rows, "test": "leave-one-out"}, {"predicted": predicted}
    )
    assert "predicted 5/5" in str(found)


@pytest.mark.parametrize("method", ["svm", "svm-gradient", "perceptron"])
def test_the_class_of_a_query_is_not_marked_against_the_test_rows(method):
    rows = [[-3, "A"], [-2, "A"], [-1, "A"], [3, "B"], [2, "B"]]
    tested = {"method": method, "data": rows, "test": ["P1", "P4"], "query": [5]}
    assert "✓ Answer: predictions" in str(api.check(tested, {"answer": {"predictions": ["B"]}}))
