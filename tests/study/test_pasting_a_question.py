import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor import api
from tutor.methods import registry
from tutor.problem.keys import Key, choice, number, raw, whole
from tutor.problem.source import source_from_text
from tutor.study.pasting.dialogue import Draft, confirmed
from tutor.study.pasting.guessing import Guess, methods_named
from tutor.study.pasting.printed import tidied

FRUIT = "Mass (g) Width (cm) Fruit\n150 7 apple\n170 8 apple\n110 5 lemon\n120 6 lemon"
CARS = "Paint Body Sold?\nRed Van Yes\nRed Coupe No\nBlue Van Yes\nBlue Coupe No"
TOWNS = "A B C\nA 0\nB 4 0\nC 9 6 0"
QUESTIONS = [
    (
        "Run k-means on A=(1,1), B=(2,1), C=(7,5). Seeds (centres of each cluster) are A and C.",
        {"method": "kmeans", "data": "A=(1,1), B=(2,1), C=(7,5)", "centroids": "A, C"},
    ),
    (
        f"Q2. Label fruit of mass $140 and width = 6.5 by 3-NN. [5 marks]\n\n{FRUIT}\n4/5/2023 12",
        {"method": "knn", "data": FRUIT, "k": "3", "query": "(140, 6.5)"},
    ),
    (
        f"{FRUIT}\nWhich fruit is 𝑡1 = (140, 6)? Use the three nearest neighbours and city-block\n"
        "distance.",
        {"method": "knn", "data": FRUIT, "k": "3", "query": "(140, 6)", "metric": "manhattan"},
    ),
    (
        f"Will a blue van be sold? Use naïve Bayes, with Laplace smoothing.\n{CARS}",
        {"method": "naive-bayes", "data": CARS, "query": "(blue, van)", "smoothing": "1"},
    ),
    (
        "Use KNN with k = 1 on the cars.\nPaint Body\nstyle\nWas\nsold\n" + CARS.split("\n", 1)[1],
        {"method": "knn", "k": "1", "data": CARS.replace("Body Sold?", "Body-style Was-sold")},
    ),
    (
        "Run k-means on the ages {5, 7, 20,\n22, 41}, from the centres m1 = 5 and m2 = 41. "
        "Where does the new value 30 go?",
        {"method": "kmeans", "data": "{5, 7, 20, 22, 41}", "centroids": "5, 41", "query": "30"},
    ),
    (
        "Put A(1,1), B(2,1), C(6,5) and D(7,−5) in two groups by K-Means. Take A and C as the\n"
        "first centres, and stop after one pass.",
        {"method": "kmeans", "data": "A(1,1), B(2,1), C(6,5), D(7,-5)", "k": "2"}
        | {"centroids": "A, C", "iterations": "1"},
    ),
    (
        "Give the k-means centroids of 1, 2, 8, 9 for k=2 after the second iteration.",
        {"method": "kmeans", "data": "1, 2, 8, 9", "k": "2", "iterations": "2"},
    ),
    (
        "With 9 errors and n = 60, what is the 99% confidence interval?",
        {"method": "error-interval", "errors": "9", "n": "60", "confidence": "99%"},
    ),
    (
        "Find the Rand index of the true [1, 1, 2] and the predicted [1, 2, 2].",
        {"method": "rand-index", "actual": "[1, 1, 2]", "predicted": "[1, 2, 2]"},
    ),
    (
        "A(0,0), B(0,1), C(5,5) form the clusters {A, B} and {C}. Find the silhouette.",
        {"method": "silhouette", "data": "A(0,0), B(0,1), C(5,5)", "clusters": "{A, B}, {C}"},
    ),
    (
        "Find the Jaccard similarity of u = 0110 and v = 1100.",
        {"method": "distance", "data": "0110, 1100", "metric": "jaccard"},
    ),
    (
        "Use PAM on the sample data, from these medoids.\nM1 = (1, 1)\nM2 = (6, 5)",
        {"method": "kmedoids", "medoids": "(1, 1) (6, 5)", "update": "swap"},
    ),
    (
        f"Join the towns of this distance matrix by single and complete linkage.\n{TOWNS}",
        {"method": "agglomerative", "matrix": TOWNS, "linkage": "single, complete"},
    ),
    (
        "Fit an SVM. (3,3) and (4,3) are positive, and (1,1), (0,1) are negative. Classify (2,5).",
        {"method": "svm", "positive": "(3,3), (4,3)", "negative": "(1,1), (0,1)", "query": "(2,5)"},
    ),
    (
        "Class A: (1,1), (2,1)\nClass B: (6,5), (7,5)\nUse the nearest centroid for (3,3).",
        {"method": "nearest-centroid", "data": "A: (1,1), (2,1)\nB: (6,5), (7,5)"}
        | {"query": "(3,3)"},
    ),
    (
        "Run DBSCAN on (0,0) (0,1) (1,1) (9,9), with a radius of 1.5 and MinPts = 3.",
        {"method": "dbscan", "data": "(0,0) (0,1) (1,1) (9,9)", "eps": "1.5", "min_points": "3"},
    ),
    (
        "What is the Minkowski distance (p = 3) from U(1, 2) to V(4, 6)?",
        {
            "method": "distance",
            "data": "(1, 2)",
            "query": "(4, 6)",
            "metric": "minkowski",
            "p": "3",
        },
    ),
    (
        "Use k-means to put 1, 2, 8, 9 in clusters.\nC1=2, C2=9",
        {"method": "kmeans", "data": "1, 2, 8, 9", "centroids": "2, 9"},
    ),
    (
        "Give the precision, with 8 true positives and 2 false positives.",
        {"method": "confusion", "tp": "8", "fp": "2"},
    ),
    (
        "What is the distance between U(1, 2) and V(4, 6)?\nA) 3\nB) 4\nC) 5",
        {"method": "distance", "data": "U(1, 2), V(4, 6)"},
    ),
    (
        "Split 1, 2, 8, 9 by k-means.\nIteration 1: take k = 2.",
        {"method": "kmeans", "data": "1, 2, 8, 9", "k": "2"},
    ),
    (
        "What is the Hamming distance of “stone” and “store”?",
        {"method": "distance", "data": "“stone”, “store”", "metric": "hamming"},
    ),
]


@pytest.mark.parametrize(("paste", "values"), QUESTIONS)
def test_a_question_gives_its_keys(paste, values):
    (method,) = methods_named(tidied(paste))
    draft = Draft(tidied(paste), method)
    assert draft.values == values
    assert list(draft.guess.unused(draft.values)) == []


@pytest.mark.parametrize(
    ("words", "methods"),
    [
        ("Cluster these by Euclidean distance.", []),
        ("Use k-means, and then find the silhouette.", ["kmeans", "silhouette"]),
        ("Use 2-NN regression.", ["knn-regression"]),
        ("Apply K(=2)-Means.", ["kmeans"]),
    ],
)
def test_the_method_is_only_what_the_words_name(words, methods):
    assert methods_named(words) == methods


def test_a_number_is_pointed_out_until_it_is_used():
    guess = Guess("Split 1, 2, 8, 9 with k = 2.\nGo round 4 times.", "kmeans")
    assert list(guess.unused(guess.values | {"iterations": "4"})) == []
    assert next(guess.unused({"data": guess.values["data"]})).startswith("2 in ")


def test_only_missing_data_is_taken_from_a_worked_solution():
    solution = f"\nSolution:\nThe new point (1, 2) is nearer.\n{FRUIT}"
    assert Guess("Take k = 1." + solution, "knn").values == {"k": "1", "data": FRUIT}
    assert Guess("Split 1, 2, 3, 8, 9." + solution, "kmeans").values == {"data": "1, 2, 3, 8, 9"}


def test_a_slide_may_hold_other_working_too():
    before = "So (9, 9) is a lemon.\nBy city-block distance\nProblem 2: Classify (140, 6)."
    guess = Guess(f"{before}\n{FRUIT}\nMass (g) Width (cm) Fruit Gap\n150 7 apple 11", "knn")
    assert guess.values == {"data": FRUIT, "query": "(140, 6)", "metric": "manhattan"}
    assert [words.split(" in ")[0] for words in guess.unused(guess.values)] == [
        "9, 9",
        "150, 7, 11",
    ]


def test_a_name_inside_a_longer_one_names_no_method(monkeypatch):
    method = registry.method
    monkeypatch.setitem(registry.METHODS, "bayes", registry.METHODS["dbscan"])
    monkeypatch.setattr(registry, "method", lambda n: method("dbscan" if n == "bayes" else n))
    assert methods_named("Use naive Bayes.") == ["naive-bayes"]
    assert methods_named("Use Bayes.") == ["bayes"]


def test_points_to_start_with_are_the_centroids():
    text = "Cluster A(1,1), B(2,1), C(6,5), D(7,4) with k = 2. Start with A and C."
    assert Guess(text, "kmeans").values["centroids"] == "A, C"


def talk(monkeypatch, *said):
    lines = iter("\n".join(said).split("\n"))
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    draft = confirmed(lambda ambiguity: None)
    assert not list(lines)
    return draft


def test_data_that_was_asked_for_explains_the_question(monkeypatch, capsys):
    draft = talk(monkeypatch, "Use 1-NN for mass = 140, width = 6.", "done", FRUIT, "done", "y")
    assert draft.values["query"] == "(140, 6)"
    shown = " ".join(capsys.readouterr().out.split())
    assert "metric not given, so euclidean weighting not given, so none" in shown


def test_a_second_paste_is_added_and_confirms_nothing(monkeypatch):
    first, more = "Split 1, 2, 8, 9 by k-means, k = 3.\nSolution:", "The centres are 1, 9.\nYes"
    draft = talk(monkeypatch, first, "done", "k = 2", more, "done", "y")
    assert draft.values == {"method": "kmeans", "data": "1, 2, 8, 9", "k": "2", "centroids": "1, 9"}
    assert "  The centres are 1, 9.\n  Yes\n" in draft.file


@pytest.mark.parametrize("name", registry.METHODS)
def test_every_method_can_be_typed_in(name):
    starter = registry.method(name).starter
    draft = Draft("Solve it.", name)
    for key, value in yaml.load(starter, yaml.BaseLoader).items():
        flow = yaml.dump(value, default_flow_style=True, width=9999, sort_keys=False)
        draft.set({key: tidied(value if isinstance(value, str) else flow)})
    typed, written = (api.solve(source_from_text(text)) for text in (draft.file, starter))
    assert typed.answer == written.answer


def test_a_run_to_the_end_is_not_stopped_at_its_first_iteration():
    guess = Guess("Give the centroids after the first iteration, and the final ones.", "kmeans")
    assert guess.values == {}


def test_the_end_of_a_wrapped_list_is_not_a_question_number():
    assert Guess("Cluster 1, 2, 8,\n9. Take k = 2.", "kmeans").values["data"] == "1, 2, 8, 9"


def test_a_new_method_needs_no_code_here(monkeypatch):
    keys = (
        Key("baskets", raw(), "The items of each sale."),
        Key("min_support", number(), "The least count."),
        Key("rounds", whole(), "How many."),
        Key("working", choice("levels", "fp-growth"), "How to find them."),
    )
    made_up = registry.method("dbscan")._replace(keys=keys)
    monkeypatch.setattr(registry, "method", lambda name: made_up)
    sales = "T1 tea, jam\nT2 tea, egg\nT3 jam, egg"
    guess = Guess(f"Use FP growth for two rounds, with a min support of 2.\n{sales}", "baskets")
    wanted = {"baskets": sales, "min_support": "2", "rounds": "2", "working": "fp-growth"}
    assert guess.values == wanted


PIECES = [*"()[]{},.:;=#|&*'\"-\n\t 129AkP", "\x1b[31m", "class ", " and ", "k: ", FRUIT, "---"]


@settings(deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(list(registry.METHODS)))
def test_any_paste_is_kept_as_text(paste, method):
    draft = Draft(tidied(paste), method)
    list(draft.guess.unused(draft.values))
    draft.values = {"method": method}
    assert source_from_text(draft.file).entries.keys() <= {"method", "question"}
    assert yaml.safe_load(draft.file).get("question", "").split() == tidied(paste).split()


def test_a_pasted_solution_is_kept_but_is_no_part_of_the_question():
    file = Draft(
        "Split 1, 2, 8, 9 into 2 clusters.\nSolution:\nThe means are low and high.", "kmeans"
    ).file
    assert "low and high" in file and "low and high" not in yaml.safe_load(file)["question"]
