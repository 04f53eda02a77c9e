from collections import Counter

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB

from tests.problems import recorded, typed
from tests.support import load, marked, screen
from tests.test_arithmetic import AWKWARD, false
from tutor import Refusal, api
from tutor.api.marking import worksheet
from tutor.papers.generation import generate
from tutor.study.bank import bank

TENNIS, FRUIT, SPAM = (f"naive-bayes-{name}" for name in ("play-tennis", "gaussian", "zero-count"))
WALKS = """\
method: naive-bayes
data: |
  Weather  Wind    Walk
  Sunny    Weak    Yes
  Sunny    Strong  Yes
  Rainy    Weak    Yes
  Rainy    Strong  No
  Sunny    Strong  No
"""
FILMS = """\
method: naive-bayes
smoothing: 1
columns: [Review, Kind]
data: [[good fun film, up], ["dull, dull film", down], [very good fun, up]]
"""
STAFF = """\
method: naive-bayes
data: |
  Team   Age  Level   Count
  sales  31   senior  3
  sales  26   junior  4
  tech   21   junior  2
  tech   35   senior  1
"""
SIZES = "method: naive-bayes\ncolumns: [Size, Kind]\n"


def problem(points, labels, **keys):
    """Its classes are first seen in sorted order, as scikit-learn has them."""
    rows = [[*point, f"c{label}"] for point, label in zip(np.array(points).tolist(), labels)]
    columns = [*(f"f{n}" for n in range(len(points[0]))), "class"]
    return {"method": "naive-bayes", "columns": columns, "data": rows, **keys}


def matrix(answer, key):
    return np.array([list(row.values()) for row in answer[key]])


def assert_agrees(answer, model, queries):
    scores = np.exp(model.predict_joint_log_proba(queries))
    assert np.allclose(matrix(answer, "scores"), scores, rtol=1e-9, atol=0)
    assert np.allclose(matrix(answer, "posteriors"), model.predict_proba(queries))
    assert answer["predictions"] == [f"c{label}" for label in model.predict(queries)]


@pytest.mark.parametrize("smoothing", [1, 0.3])
@pytest.mark.parametrize("rows", [20, 500])
def test_counts_agree_with_scikit_learn(rows, smoothing):
    codes = np.random.default_rng(rows).integers(0, (2, 3, 4), (rows + 5, 3))
    points, queries, labels = codes[5:], codes[:5], np.arange(rows) % 3
    keys = problem(points, labels, query=queries.tolist(), smoothing=smoothing, categories="all")
    model, steps = CategoricalNB(alpha=smoothing).fit(points, labels), recorded(keys)
    assert np.allclose(steps["priors"], np.exp(model.class_log_prior_))
    for n, logs in enumerate(model.feature_log_prob_):
        assert np.allclose(steps[f"attribute f{n}/likelihoods"], np.exp(logs.T))
    assert_agrees(api.solve(keys).answer, model, queries)


def test_an_m_estimate_is_smoothing_by_m_over_k():
    points, labels = np.random.default_rng(0).integers(0, 4, (40, 3)), np.arange(40) % 2
    keys = problem(points, labels, query=[[0, 1, 3]], m=2, categories="all")
    assert_agrees(api.solve(keys).answer, CategoricalNB(alpha=0.5).fit(points, labels), [[0, 1, 3]])


@pytest.mark.parametrize("rows", [9, 500])
def test_normal_curves_agree_with_scikit_learn(rows):
    points, queries = np.random.default_rng(rows).normal(size=(2, rows, 3))
    labels = np.arange(rows) % 3
    keys = problem(points, labels, query=queries.tolist(), deviation="population")
    model, steps = GaussianNB(var_smoothing=0).fit(points, labels), recorded(keys)
    for n, (means, variances) in enumerate(zip(model.theta_.T, model.var_.T)):
        assert np.allclose(steps[f"attribute f{n}/means"], means)
        assert np.allclose(steps[f"attribute f{n}/variances"], variances)
        densities = norm.pdf(queries[:, [n]], means, np.sqrt(variances))
        assert np.allclose(steps[f"attribute f{n}/likelihoods"], densities)
    assert_agrees(api.solve(keys).answer, model, queries)


def test_the_variance_is_the_sample_s_unless_the_problem_says():
    pears = [155, 175, 185, 205]
    assert recorded(FRUIT)["attribute Weight/variances"][1] == pytest.approx(np.var(pears, ddof=1))


def documents(count, length, seed):
    words = [f"w{n}" for n in range(30)]
    return [" ".join(row) for row in np.random.default_rng(seed).choice(words, (count, length))]


@pytest.mark.parametrize("length", [5, 600])
def test_words_agree_with_scikit_learn(length):
    """The scores of the long queries are too small for a float."""
    texts, queries, labels = documents(12, 4, 0), documents(4, length, 1), np.arange(12) % 3
    keys = problem([[text] for text in texts], labels, query=queries, text="f0", smoothing=1)
    words = CountVectorizer().fit(texts)
    model, steps = MultinomialNB().fit(words.transform(texts), labels), recorded(keys)
    found = sorted(map(tuple, steps["attribute f0/likelihoods"].round(12)))
    assert np.allclose(found, sorted(map(tuple, np.exp(model.feature_log_prob_.T).round(12))))
    assert_agrees(api.solve(keys).answer, model, words.transform(queries))
    if length > 100:
        logs = model.predict_joint_log_proba(words.transform(queries))
        assert np.allclose(steps["log scores"], logs)
        assert false(keys) == []


@pytest.mark.parametrize(("width", "far"), [(1, 3000), (600, 0)])
def test_densities_too_small_to_multiply_still_decide(width, far):
    points, labels = np.random.default_rng(0).normal(size=(12, width)) * 3, np.arange(12) % 2
    queries = points[:1] + far
    keys = problem(points, labels, query=queries.tolist(), deviation="population")
    assert_agrees(api.solve(keys).answer, GaussianNB(var_smoothing=0).fit(points, labels), queries)


def test_leaving_one_out_agrees_with_scikit_learn():
    """One value is in one row only, and k counts it even while that row is out."""
    points, labels = np.random.default_rng(3).integers(0, 3, (25, 4)), np.arange(25) % 2
    points[0, 0] = 3
    model = CategoricalNB(alpha=0.7, min_categories=[4, 3, 3, 3])
    expected = cross_val_predict(model, points, labels, cv=LeaveOneOut())
    keys = problem(points, labels, test="leave-one-out", smoothing=0.7, categories="all")
    assert api.solve(keys).answer["predicted"] == [f"c{label}" for label in expected]
    assert "k = 4 different" in screen(keys | {"test": "P1"})


def test_a_class_that_has_only_test_rows_is_left_out():
    keys = typed(WALKS.replace("Weak    Yes", "Weak    Maybe", 1) + "test: P1\nsmoothing: 1")
    assert api.solve(keys).answer["predicted"] == ["Yes"]
    assert "undefined" not in screen(keys).partition("test rows' predictions")[0]


def test_counts_stand_for_repeated_rows():
    rows = [line.split() for line in STAFF.splitlines()[3:]]
    repeated = [row[:3] for row in rows for _ in range(int(row[3]))]
    keys = {"method": "naive-bayes", "columns": "Team Age Level", "query": ["tech", 28]}
    expected = api.solve(keys | {"data": repeated}).answer
    for ending in ("query: tech, 28\ncount: Count", "  tech 28 ? ?\ncount: count"):
        found = api.solve(typed(STAFF + ending)).answer
        assert np.allclose(matrix(found, "scores"), matrix(expected, "scores"))


@pytest.mark.parametrize(
    "ending",
    [
        "query: Rainy, Strong",
        "query: rainy strong",
        "query: <Rainy, Strong>",
        "query: {wind: Strong, weather: Rainy}",
        "query: X = (Wind = Strong, Weather = Rainy)",
        "  Rainy Strong ?",
    ],
)
def test_a_query_as_people_type_it(ending):
    posteriors = api.solve(typed(WALKS + ending)).answer["posteriors"]
    assert posteriors == [pytest.approx({"Yes": 0.25, "No": 0.75})]


@pytest.mark.parametrize("query", ["very wet, Weak", "[very wet, Weak]", "Wind=Weak, Sky=very wet"])
def test_a_value_may_have_a_space(query):
    data = "columns: Sky Wind Walk\ndata: [[very wet, Weak, No], [dry, Weak, Yes]]"
    found = api.solve(typed(f"method: naive-bayes\n{data}\nquery: {query}"))
    assert found.answer["predictions"] == ["No"]


@pytest.mark.parametrize(
    "query",
    ["good good film", "Good, good film!", "[good good film]", "[[good, good, film, unheard]]"],
)
def test_a_sentence_is_one_query(query):
    (scores,) = api.solve(typed(f"{FILMS}text: Review\nquery: {query}")).answer["scores"]
    assert scores["up"] == pytest.approx(2 / 3 * (3 / 11) ** 2 * 2 / 11)


def test_a_sentence_beside_another_attribute_keeps_its_commas():
    keys = {"method": "naive-bayes", "text": "Note", "smoothing": "laplace", "columns": "Note A B"}
    keys["data"] = [["big win", "x", "spam"], ["big lunch", "y", "ham"]]
    found = api.solve(keys | {"query": "big, big win, y"}).answer["scores"]
    assert found[0]["spam"] == pytest.approx(1 / 2 * (2 / 5) ** 3 * 1 / 3)


@pytest.mark.parametrize("names", [("id", 1, 2), ("Doc", "d1", "d2")])
def test_a_column_beside_the_sentences_may_name_the_rows(names):
    table = "{}, Words, Kind\n{}, big win, spam\n{}, big lunch, ham".format(*names)
    keys = {"method": "naive-bayes", "text": "Words", "data": table, "query": "big big lunch"}
    assert api.solve(keys).answer["predictions"] == ["ham"]


def test_vowel_signs_do_not_split_a_word():
    keys = problem([["अच्छी किताब"], ["बुरी किताब"]], [0, 1], text="f0", query="अच्छी")
    assert recorded(keys)["attribute f0/likelihoods"].shape == (3, 2)


def test_an_unseen_value_does_not_count_in_k():
    keys = typed(WALKS + "query: Snowy, Weak\nsmoothing: 1")
    assert "P(Snowy | Yes) = (0 + 1)/(3 + 2·1) = 1/5 = 0.2" in screen(keys)


def test_where_every_score_is_0_there_is_no_prediction():
    keys = typed(WALKS + "query: [[Snowy, Weak], [Rainy, Strong]]")
    assert api.solve(keys).answer["predictions"] == [None, "No"]
    assert "`smoothing: 1`" in screen(keys)
    assert not marked(keys, "predictions: [none, No]").wrong
    assert marked(keys, worksheet(keys, filled=True)).share == 1


def test_a_tie_goes_to_the_first_class_and_either_is_right():
    keys = typed(SIZES + "data: [[5, b], [6, b], [1, a], [2, a]]\nquery: 3.5")
    found = api.solve(keys)
    assert found.answer["predictions"] == ["b"]
    assert "a is equally valid" in found.ties[0]
    assert not marked(keys, {"prediction": "a"}).wrong


def test_a_column_of_0_and_1_gets_a_note():
    keys = typed(SIZES + "data: [[0, a], [1, a], [0, b], [1, b], [1, b]]\nquery: 1")
    assert "`categories`" in keys.notes[0]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (SIZES + "data: [[1, a], [2, a], [5, b]]\nquery: 3", 3, "one row.*categories: Size"),
        (SIZES + "data: [[0.1, a], [0.1, a], [0.1, a], [5, b], [6, b]]\nquery: 3", 3, "one value"),
        (SIZES + "data: [[1, a], [2, a], [5, b], [6, b]]\nquery: 3\nm: 1", 5, "no counts"),
        (WALKS + "test: leave-one-out", 9, "P3 is 0.*smoothing: 1"),
        (WALKS + "query: Rainy, Weak\ncategories: Wnd", 10, "mean `Wind`"),
        (WALKS + "query: Rainy, Weak\nsmoothing: 1\nm: 2", 11, "Keep one"),
        (FILMS + "query: good film", 4, "`text: Review`"),
        (FILMS + "text: Review\nquery: [good, film]", 6, "one text or several"),
        (SIZES + "text: Size\ndata: [['!!', a], ['!?!', b]]\nquery: hello", 4, "has a word"),
        (STAFF + "count: Team\nquery: P1", 8, "holds words"),
        (STAFF + "count: Count\ntest: P1", 9, "cannot be held out"),
        (STAFF.replace(" 4", " 1.5") + "count: Count\nquery: P1", 5, "whole number"),
        (STAFF + "target: Level\nquery: P1", 4, "`count: Count`"),
    ],
)
def test_bad_input_gets_a_place_a_cause_and_a_fix(text, line, words):
    with pytest.raises(Refusal, match=f"(?s)line {line}:.*{words}"):
        api.solve(typed(text))


def test_too_many_classes_are_refused():
    keys = problem(np.arange(12_000)[:, None] / 7, np.arange(12_000) // 2, query=1, target="class")
    with pytest.raises(Refusal, match="limit"):
        api.solve(keys)


def test_the_working_has_the_numbers_put_in():
    assert "score(No) = (5/14)·(3/5)·(1/5)·(4/5)·(3/5) = 0.0206" in screen(TENNIS)
    assert "score(yes) = (3/4)·(6/14)³·(1/14)·(1/14) = 0.00030" in screen("naive-bayes-text")


@pytest.mark.parametrize("move", AWKWARD)
def test_the_arithmetic_holds_on_awkward_data(move):
    points = move(np.array([[1, 2], [2, 5], [4, 3], [9, 8], [11, 7], [12, 13], [6, 6]]))
    assert false(problem(points[:6], [0, 0, 0, 1, 1, 1], query=points[6].tolist())) == []


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        (TENNIS, "attribute Wind: {likelihoods: {Strong: [3/6, 3/6]}}", "condition reversed"),
        (TENNIS, "scores: {No: 0.0576, Yes: 0.00823}", "prior left out"),
        (SPAM, "attribute Subject: {likelihoods: {Prize: [7/8, 1/12]}}", "not smoothed"),
        (
            SPAM,
            "attribute Subject: {likelihoods: {Prize: [8/8, 2/12]}}",
            "denominator not smoothed",
        ),
        (FRUIT, "attribute Weight: {variances: [11.18, 20.82]}", "σ for σ²"),
        (FRUIT, "attribute Weight: {likelihoods: [0.00318, 0.00092]}", "σ and σ² confused"),
    ],
)
def test_slips_are_named(name, answers, slip):
    assert {mark.slip for mark in marked(name, answers).wrong} == {slip}


def test_a_variance_over_n_is_wrong_only_where_the_problem_fixes_it():
    answers = "attribute Weight: {variances: [100, 325]}"
    assert "deviation: population" in marked(FRUIT, answers).marks[0].remark
    wrong = marked(load(FRUIT, ["deviation=sample"]), answers).wrong
    assert {mark.mistake.name for mark in wrong} == {"variance over n"}


def test_a_miscount_is_carried():
    answers = """
        attribute Wind: {likelihoods: {Strong: {No: 1/5}}}
        scores: {No: 0.00686, Yes: 0.00529}
        posteriors: {No: 0.565, Yes: 0.435}
    """
    verdicts = [mark.verdict for mark in marked(TENNIS, answers).marks]
    assert verdicts == ["wrong", "carried", "right", "carried", "carried"]


@pytest.mark.parametrize("name", ["priors", "Scores", "Answer", "prediction"])
def test_a_column_may_have_the_name_of_an_entry(name):
    keys = typed(WALKS.replace("Weather", name) + "target: Walk\nquery: Rainy, Strong")
    assert marked(keys, worksheet(keys, filled=True)).share == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_hard_problem_has_one_class_with_a_count_of_0(seed):
    exercise = generate("naive-bayes", seed, "hard").question.exercise
    space = exercise.problem.space
    assert len(Counter(space.data.labels[space.points[:, 0] == space.asked[0, 0]])) == 1
    assert not exercise.notes


def test_the_quiz_agrees_with_the_solver():
    answers = {question.id: question.answer for question in bank()}
    rows = [["green"]] * 3 + [["blue"]] * 3 + [["red"]]
    keys = problem(rows, [0] * 6 + [1], query="red", smoothing=1)
    assert f"P(red | c0) = (0 + 1)/(6 + 3·1) = {answers['naive-bayes-laplace']} =" in screen(keys)


def test_smoothed_priors_agree_with_scikit_learn():
    points, labels = np.random.default_rng(1).integers(0, 3, (20, 2)), np.arange(20) % 3
    keys = problem(points, labels, query=[[0, 2]], smoothing=1, prior_smoothing=2, categories="all")
    model = CategoricalNB(class_prior=np.array([9, 9, 8]) / 26).fit(points, labels)
    assert_agrees(api.solve(keys).answer, model, [[0, 2]])
    assert "P(c2) = (6 + 2)/(20 + 3·2) = 8/26" in screen(keys)


def test_smoothed_priors_are_wrong_only_where_the_problem_rules_them_out():
    answers = "priors: {Spam: 9/22, Ham: 13/22}"
    assert not marked(SPAM, answers).wrong
    assert marked(load(SPAM, ["prior_smoothing=0"]), answers).wrong


@pytest.mark.parametrize("counted", [True, False])
def test_what_a_query_leaves_out_is_as_if_the_column_were_not_there(counted):
    points, labels = np.random.default_rng(2).integers(0, 4, (30, 3)), np.arange(30) % 2
    asked = [{0: 1}, {2: 3, 0: 2}, {0: 1, 1: 1, 2: 0}]
    keys = {"categories": "all", "smoothing": 1} if counted else {"deviation": "population"}
    keys = problem(points, labels, query=[{f"f{n}": q[n] for n in q} for q in asked], **keys)
    for query, scores in zip(asked, matrix(api.solve(keys).answer, "scores"), strict=True):
        model = CategoricalNB() if counted else GaussianNB(var_smoothing=0)
        logs = model.fit(points[:, list(query)], labels).predict_joint_log_proba(
            [[*query.values()]]
        )
        assert np.allclose(scores, np.exp(logs[0]), atol=0)
    assert false(keys) == []
    assert "undefined" not in screen(keys, plots=True)
    assert marked(keys, worksheet(keys, filled=True)).share == 1


@pytest.mark.parametrize(
    "query",
    [
        "{wind: Strong}",
        "Wind = strong",
        "X = (Wind = Strong)",
        "?, Strong",
        "<?, Strong>",
        "[[?, Strong]]",
        "{Weather: ?, Wind: Strong}",
        "\n  - Wind: Strong",
    ],
)
def test_a_query_with_a_gap_as_people_type_it(query):
    keys = typed(f"{WALKS}query: {query}")
    assert api.solve(keys).answer["scores"] == [pytest.approx({"Yes": 0.2, "No": 0.4})]
    assert "likelihoods of Weather" not in screen(keys)


@pytest.mark.parametrize("query", ["{Wnd: Strong, Sky: Rainy}", "Strong", "?, ?", "{Sky: Rainy}"])
def test_a_slip_in_a_query_is_not_taken_for_a_gap(query):
    with pytest.raises(Refusal, match="line 9"):
        typed(f"{WALKS}query: {query}")


TABLES = """\
method: naive-bayes
priors: {Yes: 3/5, No: 2/5}
likelihoods:
  Weather: {Sunny: {No: 1/2, Yes: 2/3}, Rainy: [1/3, 50%]}
  Calm: {Yes: 2/3, No: 0.1}
  Heat: {mean: [20, 25], sd: [2, 4]}
"""


@pytest.mark.parametrize(
    "spread", ["sd: [2, 4]", "stdev: [2, 4]", "variance: {No: 16, Yes: 4}", "σ²: [4, 16]"]
)
def test_given_tables_are_multiplied(spread):
    keys = typed(TABLES.replace("sd: [2, 4]", spread) + "query: [[Rainy, no, 22], {Calm: yes}]")
    first = np.array([3 / 5 * 1 / 3 * 1 / 3, 2 / 5 * 1 / 2 * 0.9]) * norm.pdf(22, [20, 25], [2, 4])
    assert np.allclose(matrix(api.solve(keys).answer, "scores"), [first, [0.4, 0.04]], atol=0)
    assert false(keys) == []
    assert marked(keys, worksheet(keys, filled=True)).share == 1


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TABLES + "query: {Weather: Snowy}", 7, "has no `Snowy`"),
        (TABLES + "query: {Calm: yes}\nsmoothing: 1", 8, "is for rows"),
        (TABLES.replace("50%", "0.8") + "query: {Calm: yes}", 4, "class No.*add up to 1.3"),
        (TABLES.replace("[2, 4]", "[2, 0]") + "query: {Calm: yes}", 6, "more than 0"),
        (TABLES.replace("[20, 25]", "[20]") + "query: {Calm: yes}", 6, "needs 2"),
    ],
)
def test_bad_tables_get_a_place_a_cause_and_a_fix(text, line, words):
    with pytest.raises(Refusal, match=f"(?s)line {line}:.*{words}"):
        typed(text)


def test_each_query_may_leave_out_its_own_attributes():
    keys = typed(WALKS + "query:\n  - Wind: Strong\n  - {Wind: Strong, Weather: Rainy}")
    assert np.allclose(matrix(api.solve(keys).answer, "scores"), [[0.2, 0.4], [1 / 15, 0.2]])


def test_a_refusal_s_fix_has_no_markup():
    with pytest.raises(Refusal, match="smoothing: 1") as refused:
        api.solve(typed(WALKS + "test: leave-one-out"))
    assert "<<" not in str(refused.value)


def test_a_class_with_no_words_needs_smoothing():
    keys = problem([["big win"], ["!!"], ["big lunch"]], [0, 1, 0], text="f0", query="big")
    with pytest.raises(Refusal, match="`c1` has no words"):
        api.solve(keys)
    assert api.solve(keys | {"smoothing": 1}).answer["scores"][0]["c1"] == pytest.approx(1 / 9)


def test_a_table_of_positive_does_not_give_negative():
    problem = {
        "method": "naive-bayes",
        "priors": {"Buy": 0.5, "Skip": 0.5},
        "likelihoods": {"Review": {"positive": {"Buy": 0.6, "Skip": 0.2}}},
        "query": {"Review": "negative"},
    }
    with pytest.raises(Refusal, match="has no `negative`"):
        api.solve(problem)
