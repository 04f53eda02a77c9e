"""The search for the support vectors is read off the screen, and followed by other code."""

import re

import numpy as np
import pytest

from tests.calculator import holds
from tests.methods.test_svm import LINE, lines, prose, table
from tests.study.stepping.test_stepper import Learner
from tests.support import marked, screen
from tests.test_arithmetic import AWKWARD, NOTATIONS, formulas
from tutor import api
from tutor.methods.classification.svm import search
from tutor.render.spelling import plain
from tutor.working.pages import pages

SOLVER = "The support vectors come from a numerical solver"


def halves(chance, images):
    """Labels that a hyperplane separates."""
    heights = images @ chance.normal(size=images.shape[1])
    return np.where(heights > np.quantile(heights, chance.uniform(0.2, 0.8)), 1, -1)


def drawn(kind, seed):
    """A separable problem and its kernel matrix. Small grids have many ties and repeats."""
    chance = np.random.default_rng(seed)
    size = chance.integers(3, 9)
    x, keys = chance.integers(-2, 3, (size, 2)).astype(float), {}
    match kind:
        case "plane":
            x = chance.integers(0, 20, (2 * size + 4, 2)) / 2
        case "collinear":
            x = x[:, :1] * [1, 2] + [3, 0] + (np.arange(size) == 0)[:, None] * (seed % 2)
        case "space":
            x = chance.integers(0, 5, (size + 4, 3 + seed % 2)).astype(float)
        case "polynomial":
            x = x if seed % 2 else chance.integers(-6, 7, (size, 1)).astype(float)
    images = x
    match kind:
        case "mapped":
            keys = {"transform": ["x1", "x2", "x1^2 + x2^2"]}
            images = np.column_stack([x, (x**2).sum(axis=1)])
        case "scaled":
            keys, images = {"scale": "zscore"}, (x - x.mean(axis=0)) / (x.std(axis=0) + 1e-300)
    gram = images @ images.T
    match kind:
        case "polynomial":
            keys, gram = {"kernel": kind}, (gram + 1) ** 2
        case "rbf":
            keys, gram = {"kernel": kind}, np.exp(-((x[:, None] - x) ** 2).sum(axis=2))
    y = halves(chance, gram.round(9))
    if abs(y.sum()) == len(y) or not np.ptp(x, axis=0).all():
        return drawn(kind, seed + 100_000)
    return table(x, y.tolist(), **keys), gram, y


def rows_in(text):
    return [int(number) - 1 for number in re.findall(r"P(\d+)", text)]


def follow(text, gram, y):
    """Hold each decision against NumPy's own solution of that try. Gives y·f(x) at the end."""
    tries = re.findall(r"Try \d+: ((?:P\d+(?:, | and )?)+)(.*?)(?=Try \d|So the support)", text)
    sets = [rows_in(names) for names, _ in tries]
    squares = gram.diagonal()[:, None] - 2 * gram + gram.diagonal()
    assert squares[*sets[0]] == pytest.approx(squares[y[:, None] != y].min())
    for rows, (_, words), after in zip(sets, tries, [*sets[1:], None]):
        ones = np.ones((len(rows), 1))
        matrix = np.block([[gram[np.ix_(rows, rows)] * y[rows], ones], [y[rows], 0]])
        *alphas, b = np.linalg.solve(matrix, [*y[rows], 0])
        scores = y * (gram[:, rows] @ (alphas * y[rows]) + b)
        if printed := re.search(r"y·f\(x\) ((?:[−\d.]+ (?:◂ )?)+)", words):
            row = [float(n) for n in printed[1].replace("−", "-").replace("◂", "").split()]
            assert row == pytest.approx(scores[: len(row)], abs=0.0051)
        if after is None:
            assert "holds" in words
            assert min(alphas) > -1e-9
            return scores
        added, dropped = set(after) - set(rows), set(rows) - set(after)
        if not added:
            assert alphas[rows.index(*dropped)] == pytest.approx(min(alphas))
            assert min(alphas) < -1e-9
            assert "drop the point with the lowest" in words
            continue
        assert min(alphas) > -1e-9
        assert scores[[*added]] == pytest.approx([scores.min()])
        assert scores.min() < 1 - 1e-9
        both = [*rows, *added]
        is_dependent = np.linalg.matrix_rank(gram[np.ix_(both, both)] + 1, 1e-9) < len(both)
        assert is_dependent == bool(dropped) == ("cannot all be on the margin" in words)
    raise AssertionError("There is no try.")


def false(problem, **options):
    """The search's equations that do not come out on a calculator."""
    document = api.solve(problem, full=True, **options).document
    (page,) = (page for page in pages(document) if "widest margin" in plain(page.title))
    printed = [plain(node, document.notation) for node in formulas(page.blocks)]
    return [text for text in printed if " = " in text and holds(text) is False]


KINDS = ["grid", "plane", "collinear", "space", "mapped", "scaled", "polynomial", "rbf"]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", KINDS)
def test_the_search_is_true_and_ends_at_the_optimum(kind, seed, monkeypatch):
    monkeypatch.setattr(search, "MOST_TRIES", 30)
    problem, gram, y = drawn(kind, seed)
    scores = follow(prose(problem, plots=False), gram, y)
    assert scores.min() > 1 - 1e-7
    support = rows_in(" ".join(api.solve(problem).answer["support_vectors"]))
    assert np.flatnonzero(scores < 1 + 1e-7).tolist() == support
    assert false(problem, **NOTATIONS[seed % len(NOTATIONS)]) == []


@pytest.mark.parametrize(("kind", "seed"), [("grid", 5016), ("space", 5036), ("rbf", 5028)])
def test_points_that_nearly_coincide_get_no_false_equation(kind, seed):
    problem = drawn(kind, seed)[0]
    data = [[*map(AWKWARD[0], row[:-1]), row[-1]] for row in problem["data"]]
    assert false(problem | {"data": data}, decimals=1) == []


@pytest.mark.parametrize("seed", range(8))
def test_each_pair_of_classes_has_its_own_search(seed):
    chance = np.random.default_rng(seed)
    labels = np.arange(9) % 3
    x = chance.integers(0, 4, (9, 2)) + np.array([[0, 0], [5, 1], [2, 6]])[labels]
    problem = table(x, [*"abc"] * 3)
    texts = re.split(r"Step \d · . against", prose(problem, plots=False))[1:]
    for text, pair in zip(texts, api.solve(problem).answer["pairs"], strict=True):
        rows = np.flatnonzero(np.isin(labels, ["abc".index(name) for name in pair["classes"]]))
        for n, row in enumerate(rows, 1):
            text = text.replace(f"P{row + 1}", f"P0{n}")
        y = np.where(labels[rows] == "abc".index(pair["classes"][0]), 1, -1)
        scores = follow(text, x[rows] @ x[rows].T, y)
        assert scores == pytest.approx(y * (x[rows] @ pair["w"] + pair["b"]))


def test_a_first_try_that_holds_is_solved_only_once():
    found = [line for line in lines("svm-shortcut-fails") if line]
    at = found.index("d(P1, P4)² = (4 − 2)² + (5 − 1)² = 20")
    assert found[at + 1 : at + 4] == [
        "Try 1: P1 and P4",
        "The next steps solve this try and check every point. It holds.",
        "So the support vectors are:",
    ]


@pytest.mark.parametrize("ask", ["support_vectors", "[w, b]"])
def test_the_last_try_is_checked_where_no_later_step_does_it(ask):
    text = prose("svm-shortcut-fails", settings=[f"ask={ask}"])
    assert "Check every point" not in text
    assert "every y·f(x) is at least 1, so this try holds" in text


def test_a_fourth_point_in_the_plane_takes_the_place_of_one():
    text = prose("svm-three-tries")
    assert "P5 = −1·P1 + 1.5·P2 + 0.5·P4" in text
    assert "P1 has the least ratio, so drop it. Try 3: P2, P4 and P5" in text


def test_a_negative_multiplier_is_dropped():
    x = np.array([[3, 3, 1], [2, 3, 1], [3, 1, 0], [0, 2, 0], [0, 2, 1]])
    y = np.array([1, 1, -1, -1, -1])
    text = prose(table(x, y.tolist()))
    assert "drop the point with the lowest" in text
    assert follow(text, x @ x.T, y).min() == pytest.approx(1)


@pytest.mark.parametrize(
    ("problem", "why"),
    [
        (LINE | {"c": 1}, "a soft margin has no short search"),
        ("svm-regression", "a tube has no short search"),
        (table(np.arange(21)[:, None], [1] * 9 + [-1] * 12), "there are too many points"),
        (
            table(np.arange(9)[:, None], [1] * 4 + [-1] * 5, kernel="rbf"),
            "there are too many points",
        ),
        (table(np.eye(13)[:2], [1, -1]), "there are too many features"),
        (table(np.eye(8), [1, -1] * 4), "a search by hand takes more than 6 tries"),
        (LINE | {"positive": [[1e6, 0]]}, "these numbers need too many digits"),
        (LINE | {"positive": [[1e-4, 0]]}, "these numbers need too many digits"),
    ],
)
def test_it_is_said_when_there_is_no_search_by_hand(problem, why):
    text = prose(problem)
    assert f"{SOLVER}, as {why}" in text
    assert "Try 1" not in text


def test_marking_makes_no_search(monkeypatch):
    monkeypatch.delattr(search, "search")
    assert not marked("svm-three-tries", {"support_vectors": "P2 P4 P5"}).wrong


def test_rounding_leaves_no_dust_in_a_try():
    assert "e−1" not in screen(drawn("scaled", 154)[0], full=True)


def test_the_lesson_asks_for_the_multipliers_and_the_hyperplane():
    session = Learner("explain", "svm", "--step", size=(80, 200))
    for question, guess in (
        ("Which points are the support vectors?", "P1 P6 P8"),
        ("multiplier", "0.5, 0.25, 0.25"),
        ("What is the weight vector w?", "(1, 0)"),
        ("What is the bias b?", "3"),
    ):
        while session.wait("Your guess: ", " back "):
            session.key("\r")
        assert question in session.text.rpartition("Your turn")[2]
        session.press(guess + "\r")
    session.answer("Your guess: ", "")
    session.wait("Not right: 3")
    assert "Right: 0.5, 0.25, 0.25" in session.text
    session.child.close()


def test_only_what_can_be_worked_out_is_asked():
    found = pages(api.solve("svm-soft-outlier").document)
    assert [entry.key for page in found for entry in page.questions] == ["prediction"]
