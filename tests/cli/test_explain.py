import json

import pytest
from typer.testing import CliRunner

from tests.support import run
from tutor.cli.app import build
from tutor.cli.explain import topic_names
from tutor.study.explaining.lesson import topics

OWN = "method: kmeans\nk: 2\ndata: Ann(1, 1), Bob(2, 1), Cy(8, 8), Di(9, 9)\n"


def explain(*words):
    result = CliRunner().invoke(build("explain"), ["explain", *map(str, words)])
    assert result.exit_code == 0, result.exception
    return result.stdout


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN)
    return tmp_path / "own.yaml"


def test_alone_it_lists_the_topics():
    first_words = [line.split()[0] for line in explain().splitlines() if line]
    assert set(topics()) <= set(first_words)


def test_a_term_of_several_words_gives_its_definition_and_its_lesson():
    text = " ".join(explain("lazy", "learner").split())
    assert text.startswith("lazy learner A lazy learner only stores")
    assert text.endswith("`tutor explain knn`.")


def test_the_terms_are_listed():
    assert "kmedoids medoid, k-medians, swap" in " ".join(explain("terms").split())


def test_it_teaches_on_the_students_own_problem(own):
    text = explain("kmeans", "--problem", own)
    assert "{Cy, Di}, with centroid (8.5, 8.5)" in text
    assert explain("--problem", own) == explain(own) == text


def test_a_file_named_like_the_example_does_not_replace_it(tmp_path, monkeypatch):
    (tmp_path / "kmeans-a1-c2.yaml").write_text(OWN)
    monkeypatch.chdir(tmp_path)
    assert "Ann" not in explain("kmeans")


def test_set_changes_the_example():
    assert "Vote among the 5 nearest" in explain("knn", "--set", "k=5")


def test_full_works_every_entry_of_the_example():
    assert "d(C2, M3)" in explain("kmeans", "--full")
    assert "d(C2, M3)" not in explain("kmeans")


def test_pictures_can_be_turned_off():
    assert "✚" in explain("kmeans")
    assert "✚" not in explain("kmeans", "--no-plot")


def test_a_lesson_is_exported(tmp_path):
    assert json.loads(explain("kmeans", "--format", "json"))["title"] == "k-means clustering"
    explain("kmeans", "--no-plot", "--step", "-o", tmp_path / "lesson.md")
    assert "## Usual mistakes" in (tmp_path / "lesson.md").read_text("utf-8")


def test_the_problem_is_never_written_over(own):
    done = run("explain", own, "--format", "text", "-o", own)
    assert (done.returncode, own.read_text()) == (2, OWN)


def test_an_unknown_topic_is_refused():
    done = run("explain", "astrology")
    assert (done.returncode, done.stdout) == (2, "")
    assert "No lesson explains `astrology`" in done.stderr


def test_without_a_terminal_step_prints_everything():
    assert run("explain", "kmeans", "--step").stdout == run("explain", "kmeans").stdout
    stepped = run("solve", "kmeans-a1-c2", "--step").stdout
    assert stepped == run("solve", "kmeans-a1-c2", "--plot").stdout


def test_topics_are_completed():
    assert topic_names("kme") == ["kmeans", "kmedoids"]
    assert topic_names("svm-r") == ["svm-regression"]
