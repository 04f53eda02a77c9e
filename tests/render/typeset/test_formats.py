"""Whole documents in HTML, LaTeX and Markdown."""

import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest
from markdown_it import MarkdownIt

import tutor
from tutor.problem import library
from tutor.render.export import render
from tutor.render.saving import save
from tutor.render.typeset import characters
from tutor.working.blocks import Cell, Column, Lines, Table, lines
from tutor.working.figures import Dendrogram, Dots, Plot
from tutor.working.formula import Symbol, Word, chain, group, math, total
from tutor.working.prose import Code, Text, say
from tutor.working.trace import Document, section

FORMATS = ("html", "latex", "markdown")
LABELS = [
    "[/bold]",
    "<b>$x_1 & 50%</b>",
    "<script>alert(1)</script>",
    r"\input{x} ~^#",
    "*a* | `b` [c](d)",
    "1. &amp; _u_",
]
needs_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data.replace("\xa0", " ")


def from_markdown(text):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


def everywhere(label):
    """The label in the 12 places that text can go."""
    table = Table([Column(label, label, label), Column("d")], [[label, Cell(label, "pick")]])
    blocks = [
        Text((label,)),
        Text((Code(label),), "bullet"),
        lines(math("d(#) = √{2}", label), group([label])),
        table,
    ]
    return Document(label, steps=[section(label, *blocks)], closing=[say("It is #.", label)])


def picture(label="A"):
    dots = Dots(np.array([[0.0, 0], [1, 2]]), [label, "B"], 0, legend=label)
    return Plot(label, [label, "y"], [dots])


def compiled(document, folder, name="page.tex"):
    """The log of one run of pdflatex."""
    save([(folder / name, render(document, "latex", folder / name))])
    words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-jobname=out", name]
    done = subprocess.run(words, cwd=folder, capture_output=True, check=False)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-1500:]
    return (folder / "out.log").read_text(errors="replace")


@pytest.mark.parametrize("name", library.names())
def test_every_library_problem_exports(name):
    # Drawing is slow, and has its own tests.
    document = tutor.solve(name, plots=False).document
    html, latex, markdown = (render(document, format) for format in ("html", "latex", "markdown"))
    assert document.title in Page(html.text).text
    assert "\\missing{" not in latex.text.partition("\\begin{document}")[2]
    # GitHub reads the Markdown first, and each formula has to come through that unchanged.
    shown = Page(from_markdown(markdown.text)).text
    for formula in re.findall(r"(?<!\\)\$[^$\n]+\$", markdown.text):
        assert formula in shown


@pytest.mark.parametrize("label", LABELS)
def test_labels_stay_text_in_html(label):
    page = Page(render(everywhere(label), "html").text.partition("<body>")[2])
    assert page.text.count(label) == 12
    assert "script" not in page.tags


@pytest.mark.parametrize("label", LABELS)
def test_labels_stay_text_in_markdown(label):
    page = Page(from_markdown(render(everywhere(label), "markdown").text))
    assert page.text.count(label) == 12
    assert not {"script", "b", "em", "a", "ol"} & set(page.tags)


def test_a_dollar_in_a_label_does_not_open_a_formula_in_markdown():
    text = render(Document("", [Text(("$5 or $6",))]), "markdown").text
    assert text == "<span>\\$</span>5 or <span>\\$</span>6\n"


def test_labels_stay_text_in_figures():
    label = LABELS[1]
    blocks = [picture(label), Dendrogram([label, "B"], [(0, 1, 2.0)])]
    page = Page(render(Document("", blocks), "html").text)
    assert page.text.count(label) == 5
    assert "b" not in page.tags


@pytest.mark.parametrize(
    ("format", "pick", "box"),
    [
        ("html", '<b class="pick">1.41<span class="pointer">◂', '<b class="box">5.00</b>'),
        ("latex", r"\pick{1.41}", r"\smallest{5.00}"),
        ("markdown", "**1.41** ◂", r"\[ **5.00** \]"),
    ],
)
def test_tables_keep_their_marks(format, pick, box):
    rows = [["A", Cell(2**0.5, "pick")], ["B", Cell(5, "box")]]
    text = render(Document("", [Table([Column(), Column("d")], rows)]), format).text
    assert pick in text
    assert box in text


@pytest.mark.parametrize("format", ["html", "latex"])
def test_a_wide_table_goes_on_below_with_its_row_names(format):
    values = [1000.25 + n for n in range(30)]
    table = Table([Column(), *(Column(f"c{n}") for n in range(30))], [["Row", *values]])
    text = render(Document("", [table]), format).text
    assert text.count("Row") == 5
    assert all(text.count(str(value)) == 1 for value in values)


def test_the_later_parts_of_a_triangle_have_no_blank_rows():
    rows = [[f"R{r}.", *([1000.25] * (r + 1)), *([""] * (11 - r))] for r in range(12)]
    text = render(Document("", [Table([Column()] * 13, rows)]), "html").text
    assert (text.count("R0."), text.count("R11."), text.count("1000.25")) == (1, 2, 78)


def test_the_parts_of_a_question_are_paragraphs():
    question = Text(("Cluster the\npoints.\n(a) Find the means.\n(b) Find the SSE.",))
    text = render(Document("", [question]), "markdown").text
    assert text == "Cluster the points.\n\n(a) Find the means.\n\n(b) Find the SSE.\n"


def test_html_refers_to_nothing_outside_itself():
    text = render(Document("Two", [picture(), picture()]), "html").text
    page = Page(text)
    ids = [value for name, value in page.attributes if name == "id"]
    links = [value for name, value in page.attributes if name.endswith(("href", "src"))]
    assert page.tags.count("svg") == 2
    assert len(ids) == len(set(ids))
    assert {link.removeprefix("#") for link in links} <= set(ids)
    assert "http" not in text


@pytest.mark.parametrize("format", FORMATS)
def test_the_same_document_gives_the_same_bytes(format, tmp_path):
    first, second = (render(Document("", [picture()]), format, tmp_path / "a") for _ in range(2))
    assert first == second


@pytest.mark.parametrize(("format", "kind"), [("markdown", "svg"), ("latex", "pdf")])
def test_figures_go_beside_the_page(format, kind, tmp_path):
    made = render(Document("", [picture()]), format, tmp_path / "week 1 (50%).x")
    [file] = made.files
    assert file.suffix == f".{kind}"
    assert re.fullmatch(r"[\w.-]+", file.parent.name)
    assert file.relative_to(tmp_path).as_posix() in made.text


@pytest.mark.parametrize("format", FORMATS)
def test_without_matplotlib_figures_are_drawn_in_characters(format, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    tree = Dendrogram(["Ash", "Birch"], [(0, 1, 2.0)])
    made = render(Document("", [tree, picture()]), format, tmp_path / "page")
    assert "Birch" in made.text
    assert not made.files
    assert len(made.notes) == 1
    assert "`export` extra" in made.notes[0]


def test_latex_says_which_characters_it_cannot_set():
    [note] = render(Document("猫"), "latex").notes
    assert "no font for 猫" in note


@needs_pdflatex
def test_a_worked_solution_compiles_with_its_figures(tmp_path):
    log = compiled(tutor.solve("kmeans-a1-c2", plots=True).document, tmp_path, "week 1.tex")
    assert "figure-1.pdf" in log.replace("\n", "")
    assert "Overfull" not in log


@needs_pdflatex
def test_any_character_compiles(tmp_path):
    codes = [*range(0x500), *range(0x1E00, 0x2300), 0x732B, 0xD800, 0xFB01, 0xFE0F, 0x1F600]
    every = [*map(chr, codes), *characters.SYMBOLS]
    blocks = [Text((" ".join(every[n : n + 50]),)) for n in range(0, len(every), 50)]
    blocks += [lines(math("#^2", Symbol(c))) for c in [*map(chr, range(128)), *characters.SYMBOLS]]
    steps = [step for label in [*LABELS, "", "é猫"] for step in everywhere(label).steps]
    assert "Missing character" not in compiled(Document(LABELS[3], blocks, steps), tmp_path)


@needs_pdflatex
def test_long_and_wide_things_fit_the_page(tmp_path):
    numbers = np.random.default_rng(0).uniform(0, 500, (70, 25))
    columns = [Column(), *(Column(f"WM{n}", over="Distance to") for n in range(25))]
    names = group([f"Point {n}" for n in range(25)])
    squares = total([math("(# − #)^2", x, 1.5) for x in numbers[0, :12]])
    blocks = [
        Table(columns, [[f"P{n}", *row] for n, row in enumerate(numbers)]),
        Table([Column("Cluster"), Column("Members")], [[1, names], [2, Word("W" * 300)]]),
        Lines([[names, chain(math("d"), math("√{#}", squares), 3)]] * 30),
        say("So # and #.", "x" * 300, squares),
    ]
    log = compiled(Document("A title " * 30, blocks, closing=[say("#", names)] * 60), tmp_path)
    assert "Overfull" not in log


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_a_page_does_not_scroll_sideways_on_a_phone(tmp_path):
    page = tutor.solve("kmeans-a1-c2", plots=True).export("html")
    (tmp_path / "page.html").write_text(page, "utf-8")
    # A headless window cannot be as narrow as a phone, but a frame can.
    measure = "document.title = this.contentDocument.documentElement.scrollWidth"
    frame = f'<iframe src="page.html" width="360" onload="{measure}"></iframe>'
    (tmp_path / "phone.html").write_text(frame)
    flags = ["--headless", "--no-sandbox", "--allow-file-access-from-files", "--dump-dom"]
    words = ["chromium", *flags, f"--user-data-dir={tmp_path}", (tmp_path / "phone.html").as_uri()]
    done = subprocess.run(words, capture_output=True, text=True, timeout=120, check=True)
    assert 300 < int(re.search(r"<title>(\d+)", done.stdout)[1]) <= 360
