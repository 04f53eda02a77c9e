import json
import re
import shutil
import subprocess

import numpy as np
import pytest

import tutor
from tutor.problem.refusal import Refusal
from tutor.render.export import as_slides, render
from tutor.render.saving import save
from tutor.render.typeset.arrangement import HALF_PAGE, Pair, paired
from tutor.working.blocks import Blanks, Cell, Column, Room, Table, lines
from tutor.working.figures import Dots, Plot
from tutor.working.formula import math
from tutor.working.numbers import Notation
from tutor.working.prose import say
from tutor.working.trace import Document, section

PART = say("First this.\n\nThen that.")._replace(marks="3 marks")
PAPER = Document("Paper", [Blanks(["Name & <id>"])], [section("Question 1", PART, Room(4))])
PLOT = Plot("Two points", ["x", "y"], [Dots(np.array([[0.0, 0], [1, 2]]))])


def table(columns, rows):
    cells = [[f"R{row}R", *[1000.25] * columns] for row in range(rows)]
    return Table([Column()] * (columns + 1), cells)


def printed(document, format, folder):
    """The text of each page."""
    for program in ["pdftotext", *["pdflatex"] * (format == "latex")]:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")
    path = folder / ("page.tex" if format == "latex" else "page.pdf")
    save([(path, render(document, format, path))])
    for _ in range(2 * (format == "latex")):
        words = ["pdflatex", "-interaction=nonstopmode", path.name]
        assert b"Overfull" not in subprocess.check_output(words, cwd=folder)
    text = subprocess.check_output(["pdftotext", "page.pdf", "-"], cwd=folder)
    return text.decode().split("\f")[:-1]


@pytest.mark.parametrize("format", ["latex", "pdf"])
def test_the_eight_points_take_three_numbered_pages(format, tmp_path):
    pages = printed(tutor.solve("kmeans-a1-c2", plots=True).document, format, tmp_path)
    assert [re.findall(r"Page \d of \d", page) for page in pages] == [
        [f"Page {number} of 3"] for number in (1, 2, 3)
    ]


def test_a_plot_stands_beside_its_table_and_the_sentence_that_ends_the_step():
    heading, data, end = say("Data", role="heading"), table(2, 8), say("So it stops.")
    first, pair = paired([heading, data, PLOT, end], Notation(), HALF_PAGE)
    assert (first, pair.blocks) == (heading, [data, end])


@pytest.mark.parametrize("block", [table(8, 3), table(2, 40), PART, Room(2)])
def test_what_needs_the_whole_page_has_no_plot_beside_it(block):
    assert not any(isinstance(item, Pair) for item in paired([block, PLOT], Notation(), HALF_PAGE))


def test_markdown_keeps_the_order_of_the_working(tmp_path):
    document = Document("", [table(2, 2), PLOT, say("So it stops.")])
    assert render(document, "markdown", tmp_path / "a.md").text.endswith("So it stops.\n")


def test_each_step_is_a_slide(tmp_path):
    tutor.solve("kmeans-a1-c2", plots=False).save(tmp_path / "a.html", slides=True)
    headings = re.findall(r'"slide"><h\d>(.*?)</h', (tmp_path / "a.html").read_text("utf-8"))
    assert headings[:2] == ["Eight points, three clusters", "Data"]
    assert headings[4] == "Iteration 1 · Move each centroid to its mean"


@pytest.mark.parametrize("format", ["latex", "pdf"])
def test_a_long_step_goes_on_to_more_slides_and_loses_nothing(format, tmp_path):
    sums = lines(*(math("# = √{#}", f"S{n}S", n) for n in range(40)))
    step = section("Long", table(3, 50), sums, PLOT)
    document = Document("Title", steps=[step], closing=[say(f"C{n}C") for n in range(40)])
    pages = printed(as_slides(document, format), format, tmp_path)
    found = re.findall(r"([RSC])\d+\1", "".join(pages))
    assert found == ["R"] * 50 + ["S"] * 40 + ["C"] * 40
    assert "R0R" in pages[1]
    assert sum("Long (continued)" in page for page in pages) == 2


def test_slides_need_a_format_with_pages(tmp_path):
    with pytest.raises(Refusal, match="Slides cannot be written as markdown"):
        tutor.solve("kmeans-a1-c2").save(tmp_path / "a.md", slides=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("format", "blank", "line"),
    [
        ("html", "<div>Name &amp; &lt;id&gt;</div>", "<div></div>"),
        ("latex", "\\blank{Name \\& ", "\\ruled\n"),
        ("markdown", "Name &amp; &lt;id&gt;: \\_", "\\_" * 60),
    ],
)
def test_a_paper_has_blanks_room_and_marks_after_the_last_paragraph(format, blank, line):
    text = render(PAPER, format).text
    assert blank in text
    assert text.count(line) == 4
    assert text.count("3 marks") == 1
    assert text.index("3 marks") > text.index("Then that.")


@pytest.mark.parametrize("size", [1, 13, 14, 15, 16, 40])
def test_marks_end_at_the_right_margin_of_a_text_file(size):
    part = say("word " * size)._replace(marks="3 marks")
    lines = render(Document("", [part]), "text").text.splitlines()
    assert [len(line) for line in lines if line.endswith(" [3 marks]")] == [80]


def test_json_holds_a_papers_blocks():
    data = json.loads(render(PAPER, "json").text)
    part, room = data["steps"][0]["blocks"]
    assert data["opening"] == [{"kind": "blanks", "labels": ["Name & <id>"]}]
    assert (part["marks"], room) == ("3 marks", {"kind": "room", "lines": 4})


def test_json_gives_a_tables_numbers_whole_and_its_marks_by_row_and_column():
    rows = [["A", Cell(1 / 3, "pick")], ["B", float("inf")]]
    document = Document("", [Table([Column(), Column("d", over="To")], rows)])
    [made] = json.loads(render(document, "json").text)["opening"]
    assert made["columns"] == ["", "To d"]
    assert (made["rows"], made["marked"]) == ([["A", 1 / 3], ["B", None]], [[0, 1]])
