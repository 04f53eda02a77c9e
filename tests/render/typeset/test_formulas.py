"""Formulas in TeX and MathML, and where their lines break."""

from xml.etree import ElementTree

import pytest

from tutor.render.spelling import plain
from tutor.render.typeset import characters
from tutor.render.typeset.formulas import PAGE, links, pieces, width
from tutor.render.typeset.mathml import mathml
from tutor.render.typeset.tex import Tex
from tutor.working.formula import chain, group, math, mean_of, stack, total
from tutor.working.notation import settled
from tutor.working.numbers import Notation


def tex(node, display=False):
    return Tex(lambda word: f"\\text{{{word.text}}}", display).row(settled(node, Notation()))


@pytest.mark.parametrize(
    ("node", "written"),
    [
        (math("d = √{(# − #)^2}", 2, -5), r"d = \sqrt{(2 - (-5))^{2}}"),
        (math("α_1 x_i^2"), r"\alpha_{1}\ x_{i}^{2}"),
        (math("2λw"), r"2\lambda w"),
        (math("{2}/{‖w‖}"), r"\frac{2}{\Vert w\Vert}"),
        (math("{{1}/{2}}^2"), r"{\frac{1}{2}}^{2}"),
        (math("x^2^3"), r"{x^{2}}^{3}"),
        (math("x̄_1"), r"\bar{x}_{1}"),
        (math("ŷ ≥ #", 6.2e-10), r"\hat{y} \ge 6.2\mathrm{e}{-10}"),
        (group(["A", "B"]), r"\lbrace \text{A},\ \text{B}\rbrace"),
        (math("(#)", mean_of([1, 2])), r"\left(\frac{1 + 2}{2}\right)"),
        (stack([2, -1]), r"\left\lbrack\begin{array}{r}2 \cr -1\end{array}\right\rbrack"),
    ],
)
def test_tex(node, written):
    assert tex(node) == written


def test_only_the_outer_fraction_of_a_displayed_formula_is_full_size():
    assert tex(math("{{1}/{2}}/{3}"), display=True) == r"\dfrac{\frac{1}{2}}{3}"


def test_mathml_keeps_the_structure_and_names_stay_text():
    node = settled(math("d(#) = √{{#}/{2}}", "<b>&", 9), Notation())
    root = ElementTree.fromstring(mathml(node))
    assert root.find(".//mtext").text == "<b>&"
    assert [n.text for n in root.findall("msqrt/mfrac/mrow/mn")] == ["9", "2"]


def test_a_long_chain_breaks_before_each_equals_sign_and_loses_nothing():
    node = settled(chain(math("SSE"), total(range(100, 110)), 1045), Notation())
    groups = ["".join(map(plain, link)) for link in links(node)]
    assert [text[:6] for text in groups] == ["SSE", " = 100", " = 104"]
    assert "".join(groups) == plain(node)


def test_a_second_equation_on_a_line_is_not_made_to_look_like_part_of_the_first():
    node = settled(math("p = #, where D = #", total(range(8)), total(range(8))), Notation())
    _, equals = links(node)
    assert " D = 0" in map(plain, equals)


@pytest.mark.parametrize("template", ["√{#}", "{#}/{12}", "(#)^{1/3}"])
def test_what_is_too_long_for_a_page_is_opened_and_keeps_its_brackets(template):
    terms = total([math("(# − #)^2", 100.25 + n, 3.125) for n in range(12)])
    parts = pieces(settled(math(template, terms), Notation()))
    assert max(map(width, parts)) < PAGE / 2
    assert "".join(map(plain, parts)).replace(" /", "/") == plain(math(template, terms))


@pytest.mark.parametrize(
    ("words", "written"),
    [
        ("50% & $x_1", r"50\% \& \$x\_1"),
        ("--full", "-{}-full"),
        ("Émile Dvořák", r"\'{E}mile Dvo\v{r}\'{a}k"),
        ("α ≤ m²", r"\ensuremath{\alpha} \ensuremath{\le} m\textsuperscript{2}"),
        ("猫", r"\missing{732B}"),
    ],
)
def test_text_for_pdflatex(words, written):
    assert characters.text(words) == written
