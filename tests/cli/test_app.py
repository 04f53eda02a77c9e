import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import COMMAND, Session, environment, run
from tutor import __version__
from tutor.cli.app import COMMANDS


def test_tutor_alone_says_what_to_try():
    done = run()
    assert done.returncode == 0
    assert "tutor solve kmeans-a1-c2" in done.stdout


def test_help_describes_each_command_in_full():
    commands = run("--help").stdout.partition("Commands:")[2]
    assert [line.split()[0] for line in commands.strip().splitlines()] == list(COMMANDS)
    assert "..." not in commands


@pytest.mark.parametrize("words", ["practice", "quiz", "generate", "exam --topics", "list"])
def test_the_shell_completes_methods(words):
    line = f"tutor {words} dbs"
    asked = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    assert run(_TUTOR_COMPLETE="complete_bash", **asked).stdout.split() == ["dbscan"]


def test_version():
    assert run("--version").stdout == f"tutor {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_and_fits(command):
    text = run(command, "--help").stdout
    assert f"  tutor {command}" in text
    assert not {">", "<"} & set(text.split())
    assert max(map(len, text.splitlines())) <= 80


def test_a_problem_from_standard_input_with_a_setting():
    problem = "method: kmeans\nk: 1\ndata: 1 2 10 11"
    done = run("solve", "-", "--set", "k=2", "--format", "json", stdin=problem)
    assert json.loads(done.stdout)["answer"]["centroids"] == [[1.5], [10.5]]


def test_a_changed_question_says_so_and_drops_its_note():
    text = run("solve", "kmeans-a1-c2", "--set", "metric=manhattan").stdout
    assert "The question is changed here. Use Manhattan distance." in text
    assert "Note:" not in text


def test_brief_is_only_the_answer():
    assert run("solve", "kmeans-a1-c2", "--brief").stdout.startswith("╭─ Answer")


def test_bad_input_gets_its_place_and_status_2(tmp_path):
    (tmp_path / "homework.yaml").write_text("method: kmeans\ndata: 1 2 3\nk: 2\nmetrc: manhattan\n")
    done = run("solve", "homework.yaml", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(
        "homework.yaml, line 4: unknown key `metrc`. Did you mean `metric`?"
    )


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_stream_that_cannot_take_unicode(encoding):
    done = run("solve", "kmeans-a1-c2", "--plot", PYTHONIOENCODING=encoding)
    assert done.returncode == 0
    assert done.stdout.isascii()
    assert "sqrt(13) = 3.61" in done.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["solve", "worksheet"])
def test_a_full_disk_is_one_line(command):
    with Path("/dev/full").open("w") as full:
        words, streams = (
            [*COMMAND, command, "kmeans-a1-c2"],
            {"stdout": full, "stderr": subprocess.PIPE},
        )
        done = subprocess.run(words, env=environment(), text=True, check=False, **streams)
    assert (done.returncode, done.stderr) == (
        2,
        "Cannot use the output: No space left on device.\n",
    )


def test_no_output_goes_over_a_file_that_the_problem_names(tmp_path):
    (tmp_path / "d.txt").write_text("1 2\n3 4\n5 9\n")
    (tmp_path / "p.yaml").write_text("method: kmeans\nk: 2\ndata: {file: d.txt}")
    assert run("solve", "p.yaml", "-o", "d.txt", "--force", cwd=tmp_path).returncode == 2
    assert (tmp_path / "d.txt").read_text() == "1 2\n3 4\n5 9\n"


def test_no_output_goes_over_the_progress(home):
    run("quiz", stdin="a\n")
    before = (home / "progress.sqlite").read_bytes()
    done = run("progress", "--format", "json", "-o", home / "progress.sqlite", "--force")
    assert done.returncode == 2
    assert (home / "progress.sqlite").read_bytes() == before


def test_what_is_carried_is_what_is_shown():
    problem = "method: knn\nk: 1\nscale: minmax\ndata: [[0, a], [7, b]]\nquery: 3"
    assert "= 0.43" in run("solve", "-", "--carry", 1, stdin=problem).stdout


def test_a_closed_pipe_is_no_error():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "solve", "kmeans-a1-c2"], env=environment(), **pipes) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal_unless_it_is_turned_off(variables, coloured):
    session = Session("solve", "kmeans-a1-c2", **variables)
    assert session.finish() == 0
    assert ("38;5;" in session.child.before) is coloured
    assert "◂" in session.text


def main_after(script, *words, stdin=""):
    """`tutor` in a process that has run `script` first."""
    command = [sys.executable, "-c", f"{script}\nfrom tutor.cli import main; main()", *words]
    streams = {"input": stdin, "capture_output": True, "encoding": "utf-8"}
    return subprocess.run(command, env=environment(), check=False, **streams)


@pytest.mark.parametrize("words", ["explain glossary", "explain svm", "quiz --seed 1 -n 500"])
def test_nothing_needs_libyaml(words):
    script = "import sys; sys.modules['yaml._yaml'] = None\n"
    script += "import yaml; assert not yaml.__with_libyaml__"
    done = main_after(script, *words.split(), stdin="?\n" * 500)
    assert (done.returncode, done.stdout) == (0, run(*words.split(), stdin="?\n" * 500).stdout)


def test_checking_a_file_loads_nothing_that_only_asking_or_tex_needs(tmp_path):
    (tmp_path / "mine.yaml").write_text(run("worksheet", "kmeans-a1-c2", "--filled").stdout)
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    done = main_after(script, "check", "kmeans-a1-c2", tmp_path / "mine.yaml")
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "sqlite3" in loaded
    assert not loaded & {"tutor.study.asking.dialogue", "rich.style", "html"}


def test_a_long_command_does_not_pile_up_garbage():
    script = "import atexit, sys; atexit.register(lambda: print(sys.getallocatedblocks()))"
    words = ("practice", "kmeans", "--seed", "1")
    short, long = (main_after(script, *words, stdin="\n" * lines).stdout for lines in (20, 2000))
    assert long.count("This is") > 100
    assert int(long.split()[-1]) < 3 * int(short.split()[-1])


DRUGS = "Drug,a,b\n1,1,1\n2,2,1\n3,4,3\n4,5,4\n"


def test_an_ambiguity_is_asked_about_at_a_terminal(tmp_path):
    (tmp_path / "t.csv").write_text(DRUGS)
    (tmp_path / "p.yaml").write_text("method: kmeans\nk: 2\ndata: t.csv")
    session = Session("solve", "p.yaml", "--brief", cwd=tmp_path)
    session.answer("Which is right?", "7")
    session.answer("Which is right?", "1")
    assert session.finish() == 0
    assert "Next time, write `id: Drug`" in session.text
    assert "Cluster 2: {3, 4}" in session.text


def test_elsewhere_it_is_refused_with_advice_that_works(tmp_path):
    (tmp_path / "t.csv").write_text(DRUGS)
    words = ["solve", "t.csv", "--set", "method=kmeans", "--set", "k=2"]
    refused = run(*words, cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "`--set id=Drug`" in refused.stderr
    assert run(*words, "--set", "id=Drug", cwd=tmp_path).returncode == 0
