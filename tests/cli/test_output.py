"""`--format` and `-o`."""

import pytest

from tests.support import run

PROBLEM = "method: kmeans\nk: 2\ndata: 1 2 8\n"


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.HTML", "<!DOCTYPE"), ("a.tex", "\\documentclass"), ("new/a.md", "# k-means")],
)
def test_the_format_follows_the_extension(name, start, tmp_path):
    done = run("solve", "-", "--no-plot", "-o", name, stdin=PROBLEM, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("", f"Wrote {name}.\n")
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_a_handout_has_figures_unasked(tmp_path):
    done = run("solve", "-", "-o", "a.md", stdin=PROBLEM, cwd=tmp_path)
    assert done.stderr == "Wrote a.md, with its figures in a-figures.\n"
    assert (tmp_path / "a-figures/figure-1.svg").is_file()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.pdf", "run pdflatex"),
        ("a.docx", "which format"),
        ("mine.txt", "is being read"),
        ("mine.txt/a.json", "annot write"),
    ],
)
def test_a_bad_destination_is_refused(name, cause, tmp_path):
    (tmp_path / "mine.txt").write_text(PROBLEM)
    done = run("solve", "mine.txt", "-o", name, cwd=tmp_path)
    assert done.returncode == 2
    assert cause in " ".join(done.stderr.split())
    assert (tmp_path / "mine.txt").read_text() == PROBLEM
