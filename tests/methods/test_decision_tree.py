from collections import Counter
from itertools import combinations, pairwise
from random import Random
from statistics import fmean, pstdev, pvariance

import numpy as np
import pytest
import yaml
from scipy.stats import entropy
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.problems import recorded, typed
from tests.support import checked, load, marked, screen
from tutor import Refusal, api
from tutor.api.marking import worksheet
from tutor.methods.classification.decision_tree import training
from tutor.papers.generation import generate
from tutor.problem import library

TENNIS, DAYS, RENTS = (f"decision-tree-{n}" for n in ("play-tennis", "thresholds", "regression"))
IMPURITY = {
    "gain": lambda ys: entropy(list(Counter(ys).values()), base=2),
    "gini": lambda ys: 1 - sum((n / len(ys)) ** 2 for n in Counter(ys).values()),
    "error": lambda ys: 1 - max(Counter(ys).values()) / len(ys),
    "variance": pvariance,
    "deviation": pstdev,
}
IMPURITY["gain-ratio"] = IMPURITY["gain"]


def problem(rows, **keys):
    columns = [*"ABCD"[: len(rows[0]) - 1], "T"]
    keys = {"method": "decision-tree", "target": "T", "id": "none", **keys}
    return {"columns": columns, "data": rows, **keys}


def answer(rows, **keys):
    return api.solve(problem(rows, **keys)).answer


def library_keys(name, **keys):
    return yaml.load(library.path(name).read_text("utf-8"), yaml.BaseLoader) | keys


def ways_to_split(rows, table, at, binary):
    """Each is a list of tests, one for each branch."""
    values = [v for v in dict.fromkeys(r[at] for r in table) if any(r[at] == v for r in rows)]
    if not isinstance(values[0], str):
        cuts = [(a + b) / 2 for a, b in pairwise(sorted(values))]
        return [[lambda x, t=t: x <= t, lambda x, t=t: x > t] for t in cuts]
    if not binary:
        return [[v.__eq__ for v in dict.fromkeys(r[at] for r in table)]] * (len(values) > 1)
    groups = [set(g) for n in range(1, len(values)) for g in combinations(values, n)]
    return [[g.__contains__, (set(values) - g).__contains__] for g in groups]


def by_hand(rows, table, criterion, binary, fallback=None):
    """The scores at this node, the number of leaves, and a function that predicts."""
    ys, impurity = [r[-1] for r in rows], IMPURITY[criterion]
    if not rows:
        return {}, 1, lambda _: fallback
    order = dict.fromkeys(r[-1] for r in table)
    value = max(order, key=ys.count) if isinstance(ys[0], str) else fmean(ys)
    best = {}
    for at in range(len(table[0]) - 1):
        for tests in ways_to_split(rows, table, at, binary):
            parts = [[r for r in rows if test(r[at])] for test in tests]
            after = sum(len(p) * impurity([r[-1] for r in p]) for p in parts if p) / len(rows)
            if at not in best or impurity(ys) - after > best[at][0] + 1e-9:
                best[at] = impurity(ys) - after, tests, parts
    scores = {
        at: gain / (entropy(list(map(len, parts)), base=2) if criterion == "gain-ratio" else 1)
        for at, (gain, _, parts) in best.items()
    }
    if len(set(ys)) == 1 or not best:
        return scores, 1, lambda _: value
    at = next(at for at in scores if scores[at] > max(scores.values()) - 1e-9)
    below = [by_hand(part, table, criterion, binary, value) for part in best[at][2]]

    def predict(query):
        return next((b[2](query) for b, test in zip(below, best[at][1]) if test(query[at])), value)

    return scores, sum(leaves for _, leaves, _ in below), predict


@pytest.mark.parametrize("branching", ["multiway", "binary"])
@pytest.mark.parametrize("criterion", IMPURITY)
@pytest.mark.parametrize("size", [7, 16, 90])
def test_the_tree_is_the_one_grown_by_hand(criterion, branching, size):
    """Of 90 rows, all but two nodes are grown by the kernel."""
    chance = Random(f"{criterion} {branching} {size}")
    targets = range(20) if criterion in ("variance", "deviation") else ("no", "yes", "maybe")
    columns = (["red", "green", "blue", "grey"], range(6), ["up", "down"], targets)
    rows = [list(map(chance.choice, columns)) for _ in range(size)]
    queries = [[chance.choice(rows)[0], n / 2, chance.choice(rows)[2]] for n in range(12)]
    found = answer(rows, criterion=criterion, branching=branching, query=queries)
    scores, leaves, predict = by_hand(rows, rows, criterion, branching == "binary")
    assert found["impurity"] == pytest.approx(IMPURITY[criterion]([r[-1] for r in rows]))
    assert found["gains"] == pytest.approx({"ABC"[at]: scores.get(at, 0) for at in range(3)})
    assert found["leaves"] == leaves == len(found["rules"])
    assert found["predictions"] == pytest.approx(list(map(predict, queries)))


def cloud(size):
    points = np.random.default_rng(size).normal(size=(size, 3)).round(3)
    return points, points @ [1, -2, 0.5] + np.random.default_rng(1).normal(size=size)


@pytest.mark.parametrize(("ours", "theirs"), [("gain", "entropy"), ("gini", "gini"), ("mse", "")])
def test_a_large_tree_agrees_with_scikit_learn(ours, theirs):
    points, values = cloud(3_000)
    targets = np.array(["low", "mid", "top"])[np.digitize(values, [-1, 1])] if theirs else values
    model = DecisionTreeClassifier(criterion=theirs) if theirs else DecisionTreeRegressor()
    model.set_params(max_depth=3).fit(points, targets)
    rows = [[*point, target] for point, target in zip(points.tolist(), targets.tolist())]
    found = answer(rows, criterion=ours, depth=3, query=points[:300].tolist())
    assert found["leaves"] == model.get_n_leaves()
    assert found["predictions"] == pytest.approx(model.predict(points[:300]).tolist())


@pytest.mark.parametrize(
    ("keys", "turns"), [({"folds": 3}, KFold(3)), ({"test": "leave-one-out"}, LeaveOneOut())]
)
def test_held_out_rows_agree_with_scikit_learn(keys, turns):
    points, values = cloud(60)
    labels = np.where(values > 0, "yes", "no")
    rows = [[*point, label] for point, label in zip(points.tolist(), labels.tolist())]
    model = DecisionTreeClassifier(criterion="entropy", max_depth=1)
    expected = cross_val_predict(model, points, labels, cv=turns).tolist()
    assert answer(rows, depth=1, **keys)["predicted"] == expected


def test_the_steps_are_mitchells():
    steps = recorded(TENNIS)
    assert steps["attribute Wind/branches"] == pytest.approx([0.811, 1], abs=1e-3)
    assert steps["attribute Humidity/weighted"] == pytest.approx(0.788, abs=1e-3)
    assert steps["Outlook = Sunny/Gains"] == pytest.approx([0.571, 0.971, 0.020], abs=1e-3)
    gains = [1 - entropy([2, 3], base=2) * 5 / 6, 1 - entropy([1, 3], base=2) * 4 / 6]
    assert recorded(DAYS)["attribute Temperature/candidates"][:2] == pytest.approx(gains)


def test_a_count_stands_for_that_many_rows():
    rows = [["a", 1, 3, 10.5], ["a", 2, 1, 14], ["b", 2, 2, 30], ["b", 5, 4, 21]]
    whole = [[a, b, t] for a, b, count, t in rows for _ in range(count)]
    for criterion in ("gini", "deviation"):
        ours, due = answer(rows, count="C", criterion=criterion), answer(whole, criterion=criterion)
        assert ours["gains"] == pytest.approx(due["gains"])
        assert ours["rules"] == pytest.approx(due["rules"])


def test_a_gain_of_zero_does_not_stop_growth_and_its_tie_is_told():
    xor = problem([[0, 0, "n"], [0, 1, "y"], [1, 0, "y"], [1, 1, "n"]], categories="all")
    assert api.solve(xor).answer["leaves"] == 4
    assert "B is equally valid" in " ".join(screen(xor).split())
    assert not marked(xor, {"root": "B", "B = 0": {"gains": {"A": 1}, "split on": "A"}}).wrong


def test_a_value_at_the_threshold_goes_left():
    assert answer([[0.1, "low"], [0.7, "high"]], query=0.4)["predictions"] == ["low"]


def test_a_value_with_no_branch_takes_the_majority():
    keys = problem([["a", "y"], ["b", "n"], ["b", "n"]], query="c")
    assert api.solve(keys).answer["predictions"] == ["n"]
    assert "A has no branch for c" in screen(keys)


def test_a_root_can_be_a_leaf():
    found = answer([["a", "y"], ["b", "n"], ["b", "n"]], depth=0, query="a")
    assert (found["root"], found["leaves"], found["predictions"]) == (None, 1, ["n"])


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("CART", {"criterion": "gini", "branching": "binary"}),
        ("C4.5", {"criterion": "gain-ratio"}),
        ("id3", {}),
    ],
)
def test_a_name_brings_its_settings(name, keys):
    named, set_out = library_keys(TENNIS, method=name), library_keys(TENNIS, **keys)
    assert api.solve(named).answer == api.solve(set_out).answer


@pytest.mark.parametrize("keys", [{}, {"target": "Rent"}, {"method": "regression-tree"}])
def test_a_measured_target_makes_a_regression_tree(keys):
    plain = library_keys(RENTS, **keys)
    del plain["criterion"]
    assert api.solve(plain).answer == api.solve(plain | {"criterion": "variance"}).answer


@pytest.mark.parametrize(
    "text",
    [
        "counts: [9, 5]\nsplits: {Wind: [[6, 2], [3, 3]]}",
        "counts: 9 5\nsplits:\n  Wind: (6, 2), (3, 3)",
        "counts: [9+, 5-]\nsplits:\n  Wind:\n    Weak: [2-, 6+]\n    Strong: 3+ 3−",
        "counts: 9 yes, 5 no\nsplits: {Wind: {Weak: {No: 2, Yes: 6}, Strong: [3, 3]}}",
        "splits:\n  Wind: |\n    6 2\n    3 3",
    ],
)
def test_counts_are_read_as_people_write_them(text):
    gains = typed(f"method: decision-tree\n{text}").work().answer["gains"]
    assert gains == pytest.approx({"Wind": 0.048127030408269})


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"counts": [9, 5], "splits": {"W": [[6, 2], [3, 4]]}}, r"add up to \[9, 6\]"),
        ({"counts": [9, 5], "splits": {"W": [[6, 2, 1], [3, 3]]}}, "a count for each"),
        ({"counts": [9, -5]}, "at least 0"),
        ({"counts": [0, 0]}, "no rows"),
        ({"counts": [9, 5], "depth": 2}, "belongs to a table"),
        ({"counts": [9, 5], "criterion": "variance"}, "needs each row's value"),
        (problem([[1, 2.5], [2, 3.5], [3, 9]], folds=2), "regression tree"),
        (problem([[f"v{n}", "ab"[n % 2]] for n in range(13)], branching="binary"), "limit is 12"),
        (problem([[n, "ab"[n % 2]] for n in range(201)], test="loo"), "201 trees"),
        (problem([[n, "ab"[n % 2]] for n in range(201)]), "100 tests on a path"),
    ],
)
def test_what_cannot_be_done_is_refused(keys, words):
    with pytest.raises(Refusal, match=words):
        api.solve({"method": "decision-tree", **keys})


@pytest.mark.parametrize(
    ("rows", "keys", "nodes"),
    [
        ([[n, n + 0.5] for n in range(16)], {}, 31),
        ([[n, n + 0.5] for n in range(16)], {"depth": 2}, 7),
        ([[n, n + 0.5] for n in range(16)], {"min_rows": 5}, 7),
        ([[n // 4, n + 0.5] for n in range(16)], {}, 7),
        ([[f"v{n}", n + 0.5] for n in range(16)], {}, 17),
    ],
)
def test_a_tree_may_have_just_as_many_nodes_as_the_limit(rows, keys, nodes, monkeypatch):
    monkeypatch.setattr(training, "MOST_NODES", nodes)
    assert answer(rows, **keys)["leaves"] > 1
    monkeypatch.setattr(training, "MOST_NODES", nodes - 1)
    with pytest.raises(Refusal, match="outgrows"):
        answer(rows, **keys)


@pytest.mark.parametrize(
    ("targets", "splits"), [([n + 0.5 for n in range(8)], 0), ("abcdefgh", 0), ("aabbaabb", 1)]
)
def test_a_tree_is_refused_once_it_is_sure_to_outgrow_the_limit(targets, splits, monkeypatch):
    made, divide = [], training.Training.divide
    monkeypatch.setattr(training.Training, "divide", lambda *a: made.append(a) or divide(*a))
    monkeypatch.setattr(training, "MOST_NODES", 4)
    with pytest.raises(Refusal, match="outgrows"):
        answer([list(row) for row in enumerate(targets)])
    assert len(made) == splits


def test_the_smaller_branch_is_split_first_so_that_a_refusal_comes_soon(monkeypatch):
    sizes, scores = {}, training.Training.scores

    def noting(self, pending):
        sizes.setdefault(pending.node.path[:-1], []).append(len(pending.rows))
        return scores(self, pending)

    monkeypatch.setattr(training.Training, "scores", noting)
    points, values = cloud(200)
    answer(np.column_stack([points, values]).tolist(), criterion="variance")
    pairs = [own for path, own in sizes.items() if len(path) > 1 and len(set(own)) == 2]
    assert {first < second for first, second in pairs} == {True}


def test_nodes_that_are_left_out_are_split_by_the_gain_ratio_too():
    chance = Random(1)
    rows = [
        list(map(chance.choice, ("pqrstu", range(9), "vw", range(3), "yn"))) for _ in range(150)
    ]
    keys = problem(rows, criterion="gain-ratio", depth=4)
    assert api.solve(keys).answer["rules"] == api.solve(keys, rows=500).answer["rules"]


def test_a_leaf_keeps_the_mean_as_it_was_rounded():
    keys = problem([["u", 1], ["u", 1], ["u", 2], ["v", 9]], criterion="variance", query="u")
    assert api.solve(keys, carry=1).answer["predictions"] == [1.3]


def test_a_tie_between_thresholds_names_the_one_that_is_taken():
    rows = [[n, label] for n, label in enumerate("x" * 30 + "y" * 20 + "abba")]
    rows += [[-n, "z"] for n in range(1, 60)]
    assert "A ≤ 50.5 is taken, the first; A ≤ 52.5 is" in api.solve(problem(rows)).ties[-1]


def test_a_wrong_root_is_followed_through():
    answers = """
        entropy: 0.94
        gains: {Outlook: 0.147, Temperature: 0.029, Humidity: 0.152, Wind: 0.048}
        root: Humidity
        Humidity = High:
          gains: {Outlook: 0.7}
          split on: Outlook
    """
    marking = marked(TENNIS, answers)
    assert [mark.at for mark in marking.wrong] == ["gains/Outlook"]
    assert [mark.verdict for mark in marking.marks[-3:]] == ["carried"] * 3


def test_the_natural_logarithm_is_named_once():
    gains = {"Outlook": 0.171, "Temperature": 0.020, "Humidity": 0.105, "Wind": 0.033}
    marking = marked(TENNIS, {"entropy": 0.652, "gains": gains, "root": "Outlook"})
    assert {mark.mistake.name for mark in marking.wrong} == {"natural logarithm"}


def test_branches_that_differ_by_a_sign_are_marked_apart():
    rows = [[a, b, "y" if a * b > 0 else "n"] for a in (-1, 1) for b in (-1, 1)]
    keys = problem(rows, categories="all")
    marking = marked(keys, worksheet(load(keys), filled=True))
    assert marking.score == marking.out_of


def test_a_branch_may_be_written_with_any_sign():
    answers = {"attribute Temperature": {"threshold": 54, "branches": {"< 54": 0, "≥ 54": 0.811}}}
    assert [mark.verdict for mark in marked(DAYS, answers).marks] == ["right"] * 3


def test_asking_for_the_root_leaves_out_the_rest_and_a_prediction_needs_it_all():
    root = library_keys(TENNIS, ask=["entropy", "gains", "root"])
    assert "Gain(Wind)" in screen(root)
    assert "The rows with" not in screen(root)
    assert "The rows with Outlook = Sunny" in screen(library_keys(TENNIS, ask="predictions"))
    assert "IF Outlook = Overcast" in screen(library_keys(TENNIS, ask="rules"))
    assert "IF Outlook = Overcast" not in screen(root)
    assert checked(root, {"root": "Outlook"}).score > 0


def test_a_blank_worksheet_keeps_the_root_secret_and_says_how_to_go_on():
    blank = worksheet(load(TENNIS))
    assert "Outlook =" not in blank
    assert "named by its path" in blank


@pytest.mark.parametrize("level", ["easy", "exam", "hard"])
def test_a_tie_comes_when_asked_for(level):
    assert generate("decision-tree", 1, level, tie=True).question.exercise.work().ties


@pytest.mark.parametrize("pure", ["4 yes", "{Yes: 4}", "[4 yes]"])
def test_a_pure_branch_may_name_only_its_class(pure):
    branches = f"{{Sunny: [2, 3], Overcast: {pure}, Rain: [3, 2]}}"
    text = f"method: id3\ncounts: 9 yes, 5 no\nsplits: {{Outlook: {branches}}}"
    assert typed(text).work().answer["gains"] == pytest.approx({"Outlook": 0.24674982})


@pytest.mark.parametrize("seed", range(5))
def test_a_fresh_problem_has_several_rows_of_each_class(seed):
    data = generate("decision-tree", seed, "exam").question.exercise.problem.space.data
    assert np.bincount(data.labels).min() > len(data) / 5


def test_classes_before_the_last_column_are_not_silently_an_attribute():
    with pytest.raises(Refusal, match="which column"):
        typed("method: id3\ndata: |\n  Classification a1 a2\n  + T T\n  - T F\n  + F F")


def test_an_entropy_may_be_in_bits():
    assert [mark.verdict for mark in marked(TENNIS, "Info(D): 0.94 bits").marks] == ["right"]


@pytest.mark.parametrize("query", ["age<=30, income=low", "age <= 30, income = low"])
def test_a_query_may_compare_as_its_table_does(query):
    data = "age income buys\n<=30 high no\n>40 low yes\n<=30 low no"
    assert api.solve({"method": "id3", "data": data, "query": query}).answer["predictions"] == [
        "no"
    ]
