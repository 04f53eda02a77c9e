"""`--format`, `-o` and `--force`."""

import os
import subprocess

import pytest

from tests.support import COMMAND, ROOT, Session, environment, run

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


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("solve kmeans-six-points --no-plot", "notes.md"),
        ("explain margin", "notes.txt"),
        ("check kmeans-six-points a.yaml", "marks.json"),
        ("check kmeans-six-points a.yaml", "marks.csv"),
        ("check kmeans-six-points a.yaml a.yaml", "marks.html"),
        ("progress", "progress.tex"),
        ("generate knn", "problem.yaml"),
        ("worksheet kmeans-six-points", "mine.yaml"),
        ("new knn", "problem.yaml"),
        ("schema", "schema.json"),
    ],
)
def test_each_command_replaces_only_its_unchanged_output(words, name, tmp_path):
    def status(*more):
        return run(*words.split(), "-o", name, *more, cwd=tmp_path).returncode

    (tmp_path / "a.yaml").write_text("sse: 7.25")
    file = tmp_path / name
    file.write_text("mine")
    assert (status(), file.read_text()) == (2, "mine")
    assert (status("--force"), status()) == (0, 0)
    file.write_bytes(edited := file.read_bytes() + b"sse: 3\n")
    assert (status(), file.read_bytes()) == (2, edited)


def test_a_generated_problem_and_its_worksheet_are_read_back(tmp_path):
    run("generate", "svm", "--seed", 3, "-o", "p.yaml", cwd=tmp_path)
    printed = run("generate", "svm", "--seed", 3).stdout
    assert (tmp_path / "p.yaml").read_text("utf-8").partition("\n")[2] == printed
    run("worksheet", "p.yaml", "--filled", "-o", "a.yaml", cwd=tmp_path)
    assert "(100%)" in run("check", "p.yaml", "a.yaml", cwd=tmp_path).stdout
    assert "is being read" in run("worksheet", "p.yaml", "-o", "p.yaml", cwd=tmp_path).stderr
    assert "Call it `a.yaml`" in run("worksheet", "p.yaml", "-o", "a.pdf", cwd=tmp_path).stderr


def test_force_spares_the_files_of_a_large_class(tmp_path):
    files = [tmp_path / f"{n}.yaml" for n in range(60)]
    for file in files:
        file.write_text("sse: 7.25")
    done = run("check", "kmeans-six-points", *files, "--format", "csv", "-o", files[9], "--force")
    assert (done.returncode, files[9].read_text()) == (2, "sse: 7.25")


def test_force_spares_the_file_on_standard_input(tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text(PROBLEM)
    with file.open() as stdin:
        words = [*COMMAND, "solve", "-", "-o", file, "--force"]
        done = subprocess.run(words, stdin=stdin, env=environment(), check=False)
    assert (done.returncode, file.read_text()) == (2, PROBLEM)


def test_standard_output_by_name_may_be_a_pipe_or_a_file(tmp_path):
    words = ["solve", "kmeans-six-points", "--format", "markdown"]
    expected = run(*words).stdout
    assert run(*words, "-o", "/dev/stdout").stdout == expected
    (tmp_path / "log").write_text("before\n")
    with (tmp_path / "log").open("a") as log:
        subprocess.run(
            [*COMMAND, *words, "-o", "/dev/stdout"], stdout=log, env=environment(), check=True
        )
    assert (tmp_path / "log").read_text("utf-8") == "before\n" + expected


def test_a_slow_export_shows_progress_at_a_terminal(tmp_path):
    # This export ends only when Enter is pressed.
    (tmp_path / "sitecustomize.py").write_text(
        "from tutor.render.typeset.html import Html\nHtml.whole = lambda self: input()"
    )
    path = os.pathsep.join([str(ROOT), str(tmp_path)])
    session = Session("solve", "kmeans-a1-c2", "-o", "a.html", cwd=tmp_path, PYTHONPATH=path)
    session.answer("Writing", "")
    assert session.finish() == 0
    assert session.text.splitlines()[-1] == "Wrote a.html."
