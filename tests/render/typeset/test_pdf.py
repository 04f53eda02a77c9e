"""PDFs, read back with poppler."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import typst

import tutor
from tutor.render.export import render
from tutor.render.typeset.pdf import NEEDS_A_FONT, compiled
from tutor.working.blocks import Blanks, Cell, Column, Lines, Room, Table, lines
from tutor.working.figures import Dots, Plot
from tutor.working.formula import Symbol, group, math, stack, total
from tutor.working.prose import Code, Text, say
from tutor.working.trace import Document, section

A4, MARGIN = 595.3, 50


def read(document, *options):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    words = ["pdftotext", *options, "-", "-"]
    pdf = render(document, "pdf").content
    return subprocess.run(words, input=pdf, capture_output=True, check=True).stdout.decode()


def picture(label="A"):
    return Plot(label, [label, "y"], [Dots(np.array([[0.0, 0], [1, 2]]), [label, "B"])])


@pytest.mark.parametrize(
    "label", ['#read("a")', '"];#panic()', "\\", "$x_1$<a>@b", "*a*`b`//c", "=--~", '\\"/*']
)
def test_what_was_typed_is_never_markup(label):
    table = Table([Column(label, label, label), Column("d")], [[label, Cell(label, "pick")]])
    blocks = [
        Text((label,), marks=label),
        Text((Code(label),), "bullet"),
        lines(math("d(#) = √{2}", label), group([label])),
        Blanks([label]),
        table,
        picture(label),
    ]
    document = Document(label, steps=[section(label, *blocks)], closing=[say("It is #.", label)])
    assert "".join(read(document, "-raw").split()).count(label) == 17


def test_any_sign_can_stand_in_a_formula():
    signs = [Symbol(chr(number)) for number in range(32, 127)]
    rows = [math("{#}/{#} + √{#} + #^#_#", *[sign] * 6) for sign in signs]
    assert read(Document("", [lines(*rows, stack(signs[:20]))])).count("√") == len(signs)


def test_the_compiler_can_read_no_file():
    Path("style.typ").write_text("private")
    with pytest.raises(typst.TypstError):
        compiled('#read("style.typ")')


def test_pages_are_counted_and_a_long_table_repeats_its_heading():
    table = Table([Column("Point"), Column("x")], [[f"P{n}", n] for n in range(120)])
    pages = read(Document("", [table])).split("\f")[:-1]
    assert len(pages) == 3
    assert all(f"Page {n} of 3" in page and "Point" in page for n, page in enumerate(pages, 1))


@pytest.mark.parametrize(
    "block",
    [
        Table([Column(f"W{n}") for n in range(40)], [[1234.5] * 40]),
        Table([Column("W" * 20)] * 3, [["W" * 23] * 3] * 30),
        Table([Column("a")] * 3, [["W" * 200] * 3]),
        lines(math("d = √{#}", total([math("(1234.5 − 6789.5)^2")] * 12))),
        lines(math("e^{#}", total([123456789.5] * 12, "given"))),
        Lines([(say("name"), math("x = {#}/2", "W" * 65))]),
        Text(("W" * 300,)),
    ],
)
def test_nothing_runs_over_the_margin(block):
    edges = re.findall(r'xMax="(.*?)"', read(Document("", [block]), "-bbox"))
    assert A4 / 2 + 30 < max(map(float, edges)) <= A4 - MARGIN


def test_answer_space_goes_on_over_the_page():
    assert "Page 2 of 2" in read(Document("", [Room(40)]))


def test_slides_have_a_step_each():
    steps = [section(title, Text(("Words",)), picture()) for title in ("First", "Second")]
    pages = read(Document("Title", steps=steps, slides=True)).split("\f")[:-1]
    assert [page.split()[0] for page in pages] == ["Title", "First", "Second"]


def test_only_a_character_with_no_font_is_reported():
    assert not render(Document("Zoë Дмитрий Ελένη ✓ ↳ ✗"), "pdf").notes
    # No font has this character, which Unicode has not assigned.
    [note] = render(Document("", [picture("Zoë \u0378")]), "pdf").notes
    assert "no font for \u0378," in note


def test_only_an_unchanged_pdf_is_replaced():
    solution, path = tutor.solve("knn-height-weight"), Path("a.pdf")
    solution.save(path)
    solution.save(path)
    path.write_bytes(path.read_bytes() + b"% an annotation\n")
    with pytest.raises(tutor.Refusal, match="has been changed"):
        solution.save(path)


def test_without_typst_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(tutor.Refusal, match="`export` extra"):
        render(Document("A"), "pdf")


def command(*options, **streams):
    words = [sys.executable, "-m", "tutor", "solve", "knn-height-weight", "--format", "pdf"]
    root = {"PYTHONPATH": str(Path(tutor.__file__).parent.parent)}
    return subprocess.run([*words, *options], env=os.environ | root, **streams)


def test_another_run_gives_the_same_bytes():
    here = tutor.solve("knn-height-weight", plots=True).export("pdf")
    assert here.startswith(b"%PDF")
    assert b"CreationDate" not in here
    assert command(capture_output=True).stdout == here


@pytest.mark.parametrize("options", [[], ["-o", "/dev/stdout"]])
def test_a_pdf_never_goes_to_a_terminal(options):
    ours, theirs = os.openpty()
    done = command("--brief", *options, stdout=theirs, stderr=subprocess.PIPE)
    os.close(ours)
    os.close(theirs)
    assert (done.returncode, b"-o out.pdf" in done.stderr) == (2, True)


def test_devanagari_is_set_in_a_font_that_joins_it():
    if "Noto Serif Devanagari" not in typst.Fonts().families():
        pytest.skip("needs Noto")
    for block in (Text(("प्रिया",)), picture("प्रिया")._replace(caption="")):
        assert b"NotoSerifDevanagari" in render(Document("", [block]), "pdf").content


def test_each_figure_stands_under_its_own_caption():
    figures = [picture(name)._replace(caption=name.upper()) for name in ("first", "second")]
    found = re.findall("(?i)first|second", read(Document("", figures), "-raw"))
    assert found == ["FIRST", "first", "first", "SECOND", "second", "second"]


def test_typst_itself_has_a_font_for_whatever_is_said_to_need_none():
    letters = [chr(n) for n in range(0xA0, 0x3000) if not NEEDS_A_FONT.match(chr(n))]
    assert set("éαД−√") <= set(letters)
    # This kind of PDF is refused if a character has no font.
    source = f'#"{" ".join(letters)}"'.encode()
    assert typst.compile(source, ignore_system_fonts=True, pdf_standards="a-2b", timestamp=0)
