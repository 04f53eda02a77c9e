import numpy as np
import pytest
from sklearn.decomposition import PCA

from tests.problems import recorded
from tests.support import marked, screen
from tutor import Refusal, api

FOUR = {"method": "pca", "data": [[4, 11], [8, 4], [13, 5], [7, 14]], "k": 1}
SQUARE = {"method": "pca", "data": [[1, 2], [-2, 1], [-1, -2], [2, -1]]}
TWICE = {"method": "pca", "covariance": [[2, 1, 1], [1, 2, 1], [1, 1, 2]]}
PROJECTED = np.array([-4.31, 3.74, 5.69, -5.12])


def answer(**keys):
    return api.solve({"method": "pca", **keys}).answer


def faults(problem, **answers):
    marks = marked(problem, {key: np.asarray(v).tolist() for key, v in answers.items()}).marks
    assert len(marks) == sum(np.size(value) for value in answers.values())
    return {
        (mark.at.split("/")[0], mark.mistake.name if mark.mistake else mark.verdict)
        for mark in marks
        if mark.verdict != "right"
    }


@pytest.mark.parametrize("scale", ["none", "zscore"])
@pytest.mark.parametrize("size", [2, 3, 4, 7])
def test_it_agrees_with_scikit_learn(size, scale):
    for seed in range(8):
        x = np.random.default_rng(seed).integers(-9, 10, (12, size)).astype(float)
        found = answer(data=x[1:].tolist(), query=x[0].tolist(), scale=scale, k=2)
        if scale == "zscore":
            x /= x[1:].std(axis=0, ddof=1)
        oracle = PCA().fit(x[1:])
        signs = np.sign(oracle.components_[:2, 0])
        assert np.allclose(found["covariance"], np.cov(x[1:].T))
        assert np.allclose(found["variances"], oracle.explained_variance_)
        assert np.allclose(found["explained"], oracle.explained_variance_ratio_)
        assert np.allclose(found["cumulative"], oracle.explained_variance_ratio_.cumsum())
        assert np.allclose(found["components"], oracle.components_[:2] * signs[:, None])
        assert np.allclose(
            found["queries"] + found["projected"], oracle.transform(x)[:, :2] * signs
        )


@pytest.mark.parametrize("size", [2, 3, 5])
def test_degenerate_matrices_get_unit_eigenvectors_at_right_angles(size):
    for seed in range(60):
        chance = np.random.default_rng(seed)
        root = chance.integers(-1, 2, (size, chance.integers(1, size + 1)))
        matrix = root @ root.T + seed % 2 * np.eye(size)
        if matrix.any():
            found = answer(covariance=matrix.tolist())
            e = np.array(found["components"])
            assert np.allclose(e @ e.T, np.eye(size))
            assert np.allclose(e.T @ np.diag(found["variances"]) @ e, matrix)
            assert all(row[row != 0][0] > 1e-6 for row in e)


def test_the_steps_are_those_of_a_textbook():
    text = screen(FOUR)
    for line in ("−33/3 = −11", "λ² − 37λ + 201 = 0", "−16.385a − 11b = 0", "(0.557, −0.830)"):
        assert line in text
    text = screen({"method": "pca", "covariance": [[1, -2, 0], [-2, 5, 0], [0, 0, 2]]})
    assert "λ³ − 8λ² + 13λ − 2 = 0" in text
    assert "(λ − 2)(λ² − 6λ + 1) = 0" in text


def test_exact_numbers_leave_a_percentage_as_a_decimal():
    text = screen({"method": "pca", "covariance": "  H W\nH 5 2\nW 2 2"}, exact=True)
    assert "PC1 = (2√5/5, √5/5) has 85.7% of the variance." in text
    assert "x1" not in text


def test_shares_come_from_eigenvalues_or_singular_values():
    assert answer(singular_values=[1, 3])["explained"] == pytest.approx([0.9, 0.1])
    assert answer(singular_values=[[3, 0], [0, 1]])["explained"] == pytest.approx([0.9, 0.1])
    assert answer(eigenvalues=[1, 6, 3], retain="90%")["k"] == 2
    assert answer(eigenvalues=[1, 6, 3], retain=0.91)["k"] == 3


def test_a_covariance_matrix_can_be_standardised():
    found = answer(covariance=[[1, 4], [4, 100]], scale="zscore")
    assert found["variances"] == pytest.approx([1.4, 0.6])


def test_either_sign_is_right_and_is_followed_through():
    turned = [-0.557, 0.830]
    assert not faults(FOUR, components=turned, projected=-PROJECTED)
    assert not faults(FOUR, projected=-PROJECTED)
    assert not faults(FOUR, eigenvectors=[-11, 16.38], projected=-PROJECTED)
    assert faults(FOUR, components=turned, projected=PROJECTED) == {
        ("projected", "sign of the component changed")
    }
    assert faults(FOUR, eigenvectors=[-11, 16.38], components=[-11, 16.38]) == {
        ("components", "not of length 1")
    }


@pytest.mark.parametrize(
    "answers",
    [{"components": [0.707, -0.707]}, {"eigenvectors": [1, -1]}, {"eigenvectors": [3, 1]}],
)
def test_parts_that_are_each_right_for_another_multiple_are_not_right_together(answers):
    assert faults("pca-standardised", **answers)


def test_eigenvalues_are_right_in_any_order():
    assert not faults(FOUR, eigenvalues=[6.62, 30.38], components=[0.557, -0.830])


@pytest.mark.parametrize("vector", [[11, -18], [9, -11]])
def test_a_wrong_eigenvalue_is_followed_through_either_equation(vector):
    found = faults(FOUR, eigenvalues=[32, 6.62], eigenvectors=vector)
    assert found == {("eigenvalues", "wrong"), ("eigenvectors", "carried")}


def test_a_repeated_eigenvalue_is_a_tie():
    assert "Tie: PC2 and PC3 share the eigenvalue 1" in screen(TWICE)
    assert "1a" not in screen(TWICE)
    assert "Tie" not in screen(TWICE | {"k": 1})
    first = [0.577] * 3
    assert not faults(TWICE, components=[first, [0.707, -0.707, 0], [0.408, 0.408, -0.816]])
    assert faults(TWICE, components=[first, [0.707, -0.707, 0], [0.707, 0, -0.707]])
    axes = np.array([[0.6, 0.8], [0.8, -0.6]])
    assert not faults(SQUARE, components=axes, projected=SQUARE["data"] @ axes.T)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"covariance": [[1, 2], [3, 4]]}, "1, column 2"),
        ({"covariance": [[1, 2], [2, 1]]}, "eigenvalue -1"),
        ({"covariance": [1, 2, 3]}, "square"),
        ({"covariance": np.eye(2).tolist(), "query": [1, 2]}, "needs the data"),
        ({"eigenvalues": [1] * 501}, "500"),
        ({"data": [[1, 2], [1, 2]]}, "othing varies"),
        ({"data": [[1, 2], [1, 3], [1, 5]], "scale": "zscore"}, "never varies"),
        ({"data": FOUR["data"], "k": 3}, "only 2"),
        ({"data": FOUR["data"], "k": 1, "retain": 0.9}, "two ways"),
    ],
)
def test_it_refuses_what_has_no_answer(keys, words):
    with pytest.raises(Refusal, match=words):
        answer(**keys)


@pytest.mark.parametrize(
    "data", ["Feature E1 E2 E3 E4\nX1 4 8 13 7\nX2 11 4 5 14", "x 1 2 3\ny 3 4 8"]
)
def test_rows_named_as_features_are_not_silently_taken_for_points(data):
    with pytest.raises(Refusal, match="a point, or a feature"):
        api.solve({"method": "pca", "data": data})
    assert (
        len(api.solve({"method": "pca", "data": data, "rows": "features"}).answer["variances"]) == 2
    )


def test_a_value_that_is_the_mean_is_centred_to_exactly_0():
    centred = recorded({"method": "pca", "data": [[0.1, 1], [0.2, 5], [0.3, 3]]})["centred"]
    assert centred[1].tolist() == [0, 2]


@pytest.mark.parametrize("cell", [{"x1": {"x2": -10}}, {"x2": {"x1": -10}}])
def test_a_wrong_covariance_stands_for_its_mirror_image_too(cell):
    values = np.linalg.eigvalsh([[14, -10], [-10, 23]])[::-1].round(3).tolist()
    marks = marked(FOUR, {"covariance": cell, "eigenvalues": values}).marks
    assert [mark.verdict for mark in marks] == ["wrong", "carried", "carried"]
