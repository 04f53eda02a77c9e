"""`tutor paper`"""

import re

import pytest

import tutor
from tests.support import run, shown
from tutor.papers.handouts import question_sheet
from tutor.papers.paper import Paper
from tutor.papers.planning import plan
from tutor.papers.problems import Problem

CHOICES = ("--topics", "kmeans", "--seed", 48213, "--written", 0, "--format", "text")
PAPER = """\
title: Midterm
problems:
  - method: kmeans
    title: The one that ends at 7 and 25
    note: Most students miss that 12 moves.
    k: 2
    data: 2 3 4 10 11 12 20 25 30
    centroids: [4, 12]
    marks: 7
"""


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two")
    done = run("paper", *CHOICES, "--variants", 2, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "paper"


def test_students_and_staff_have_folders_of_their_own(written):
    assert sorted(name for name in files(written) if "variant-2" in name) == [
        "solutions/variant-2/model-answers-1.yaml",
        "solutions/variant-2/problem-1.yaml",
        "solutions/variant-2/solutions.txt",
        "students/variant-2/answers-1.yaml",
        "students/variant-2/questions.txt",
    ]


def test_variants_differ_and_a_seed_repeats_them(written, tmp_path):
    made = files(written)
    assert made["solutions/variant-1/problem-1.yaml"] != made["solutions/variant-2/problem-1.yaml"]
    run("paper", *CHOICES, "--variants", 2, "-o", tmp_path)
    assert files(tmp_path) == made


def test_check_marks_the_worksheets(written):
    problem = written / "solutions/variant-2/problem-1.yaml"
    model = tutor.check(problem, problem.with_name("model-answers-1.yaml"))
    assert model.score == model.out_of > 0
    assert tutor.check(problem, written / "students/variant-2/answers-1.yaml").marks == []


def test_only_the_solutions_hold_the_seed(written):
    holders = {name for name, content in files(written).items() if b"48213" in content}
    assert holders == {f"solutions/variant-{n}/solutions.txt" for n in (1, 2)}


def test_students_get_no_title_note_or_working(tmp_path):
    (tmp_path / "midterm.yaml").write_text(PAPER)
    assert run("paper", "midterm.yaml", "--format", "text", cwd=tmp_path).returncode == 0
    students, staff = (
        b"".join(files(tmp_path / "paper" / side).values()).decode()
        for side in ("students", "solutions")
    )
    assert "Question 1 · 7 marks" in students
    for secret in ("ends at 7", "students miss", "Iteration 1", "iteration 3", "Mark scheme"):
        assert secret in staff
        assert secret not in students


def test_nothing_is_written_over_without_force(tmp_path):
    last = tmp_path / "solutions/variant-2/solutions.txt"
    last.parent.mkdir(parents=True)
    last.write_text("mine")
    done = run("paper", *CHOICES, "--variants", 2, "-o", tmp_path)
    assert (done.returncode, "--force" in done.stderr) == (2, True)
    assert list(files(tmp_path).values()) == [b"mine"]
    forced = run("paper", *CHOICES, "-o", tmp_path, "--force")
    assert re.search(r"left alone:\s+\S*variant-2", forced.stderr)
    assert run("paper", *CHOICES, "--variants", 2, "-o", tmp_path, "--force").returncode == 0
    assert last.read_text("utf-8").startswith("Mock exam")


def test_force_does_not_write_over_the_papers_own_problems(tmp_path):
    problem = tmp_path / "paper/solutions/variant-1/problem-1.yaml"
    problem.parent.mkdir(parents=True)
    problem.write_text("method: kmeans  # mine\nk: 2\ndata: 1 2 8\n")
    (tmp_path / "again.yaml").write_text("problems: [paper/solutions/variant-1/problem-1.yaml]")
    assert "is being read" in run("paper", "again.yaml", "--force", cwd=tmp_path).stderr
    assert "# mine" in problem.read_text()


def test_variants_of_fixed_problems_are_refused(tmp_path):
    (tmp_path / "midterm.yaml").write_text(PAPER)
    done = run("paper", "midterm.yaml", "--variants", 3, cwd=tmp_path)
    assert (done.returncode, "generate: kmeans" in done.stderr) == (2, True)


def test_a_question_does_not_point_out_the_wrong_predictions():
    sheet = shown(question_sheet(plan(topics=["confusion"], seed=5).paper(), "Quiz"))
    assert "Predicted" in sheet
    assert "wrong" not in sheet


@pytest.mark.parametrize("columns", [1, 2])
def test_a_question_has_all_its_data_or_is_refused(columns):
    def sheet(rows):
        data = [[1000 + n] * columns for n in range(rows)]
        question = Problem(
            "", tutor.api.load({"method": "kmeans", "k": 2, "data": data, "marks": 10})
        )
        return shown(question_sheet(Paper("Quiz", 60, [question]), "Quiz"))

    assert set(re.findall(r"1\d{3}", sheet(60))) == {str(1000 + n) for n in range(60)}
    with pytest.raises(tutor.Refusal, match="more than 200 rows"):
        sheet(201)


def test_a_paper_replaces_itself_but_not_another_paper_or_a_filled_worksheet(tmp_path):
    assert [run("paper", *CHOICES, "-o", tmp_path).returncode for _ in "12"] == [0, 0]
    before = files(tmp_path)
    assert "another paper" in " ".join(
        run("paper", *CHOICES, "--seed", 1, "-o", tmp_path).stderr.split()
    )
    assert files(tmp_path) == before
    with (tmp_path / "students/variant-1/answers-1.yaml").open("a") as worksheet:
        worksheet.write("sse: 3\n")
    before = files(tmp_path)
    assert run("paper", *CHOICES, "-o", tmp_path).returncode == 2
    assert files(tmp_path) == before


@pytest.mark.parametrize("count", [0, 2])
def test_the_number_of_written_questions_can_be_chosen(tmp_path, count):
    choices = ("--topics", "kmedoids", "--written", count)
    run("paper", *choices, "-o", tmp_path)
    assert len(list(tmp_path.rglob("problem-*.yaml"))) == 1 + count
    assert f"{1 + count} question" in run("exam", *choices, stdin="quit\n").stdout
