import re

import pytest

from tutor import api
from tutor.methods import registry
from tutor.problem import library
from tutor.questions.settings import unsaid
from tutor.questions.statement import statement
from tutor.questions.typed_maths import with_maths
from tutor.render.export import render
from tutor.render.spelling import plain
from tutor.working.trace import Document

KNN = {"method": "knn", "data": [[1, 2, "A"], [3, 1, "A"], [6, 5, "B"]], "query": [2, 2], "k": 1}


def settings(**keys):
    question = api.load(KNN | keys)
    return " ".join(map(plain, unsaid(question.source.pairs, question.exercise, question.text)))


def test_settings_are_given_in_english():
    said = settings(scale="minmax", metric="Manhattan", ties="keep-all")
    assert said == (
        "Use k = 1, min-max scaling and Manhattan distance. "
        "Keep every row that ties for the last place."
    )


@pytest.mark.parametrize(
    ("question", "left"),
    [
        ("Use the one nearest row by Manhattan distance.", ""),
        ("With k = 1, classify it.", "Use Manhattan distance."),
        ("Classify this 1 point by the Manhattan metric.", "Use k = 1."),
    ],
)
def test_what_the_question_says_is_not_repeated(question, left):
    assert settings(question=question, metric="manhattan") == left


@pytest.mark.parametrize("method", registry.METHODS)
def test_every_choice_has_words(method):
    method = registry.method(method)
    for key in method.keys:
        is_choice = "enum" in key.kind.schema or key.kind.schema.get("type") == "boolean"
        is_table = key.name in ("header", "rows", "decimal", "total", "slash", "na", "case")
        assert key.says or not is_choice or is_table or key in method.shown, key.name


@pytest.mark.parametrize("name", library.names())
def test_no_keys_or_options_on_paper(name):
    sheet = render(Document("", statement(api.load(name))), "text").text
    assert "`" not in sheet
    worked = api.solve(name, plots=False).document._replace(notes=[])
    assert not re.findall("<code>.*?</code>", render(worked, "html").text)


def test_a_screen_keeps_its_hints():
    assert "`count_self: false`" in str(api.solve("dbscan-two-clusters"))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"Minimise $\frac{1}{2}\|w\|^2$.", "Minimise (1/2)‖w‖²."),
        (r"$x_1=(2,-3)$ and $\hat{y}\le 10%$", "x₁ = (2, −3) and y\u0302 ≤ 10%"),
        (r"\(-p\log_2 p\)", "−p log₂ p"),
        (r"$S=\begin{pmatrix}1&2\\3&4\end{pmatrix}$", "S = ((1, 2), (3, 4))"),
        ("$k(n-k)^2$", "k(n − k)²"),
        (r"It costs $5, or $10 or \$12.", "It costs $5, or $10 or $12."),
        (r"$\unknown{x}$ $\def\a{\a\a}\a$ $x^$", r"$\unknown{x}$ $\def\a{\a\a}\a$ $x^$"),
    ],
)
def test_maths_in_a_question(typed, shown):
    assert plain(with_maths(typed)) == shown


def test_typed_maths_is_typeset_and_harmless():
    words = r"Is $x^2$ near? $\input{secret}$ $\text{<script>\write}$" + "\n\n(b) And $y$?"
    document = api.solve(KNN | {"question": words}, plots=False).document
    html, latex = (render(document, kind).text for kind in ("html", "latex"))
    assert "<msup>" in html and "<script>" not in html and "<p>(b) And" in html
    assert "x^{2}" in latex and "\\input" not in latex and "\\write" not in latex


@pytest.mark.parametrize(
    "points", ["[Take k=3 (odd), Start: x = (1,2)]", "\n- Take k=3 (odd)\n- Start: x = (1,2)"]
)
def test_a_model_point_keeps_its_signs(points, tmp_path):
    (file := tmp_path / "q.yaml").write_text(f"question: Why?\npoints: {points}\n")
    assert api.solve(file).answer == {"points": ["Take k=3 (odd)", "Start: x = (1,2)"]}
