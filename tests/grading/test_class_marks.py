import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support import run
from tutor.api.grading import mark
from tutor.api.marking import worksheet
from tutor.api.setting import paper
from tutor.grading import uploads
from tutor.grading.owners import ClassList
from tutor.grading.paper_folder import Candidate
from tutor.problem import library
from tutor.problem.refusal import Refusal

CLASS = "id,name\n0071,Ann Lee\n0072,Zoë van Dam\n1073,Sam Roy\n1074,Sam Roy\n1075,=Eve\n"
PAPER = """\
problems:
  - {generate: kmeans, marks: 10}
  - method: distance
    data: A(1, 2), B(4, 6)
    parts:
      - {marks: 2}
      - {question: Is it a metric?, points: [It is.], marks: 3}
"""
SECOND = "b: I think so.\n"


@pytest.fixture(scope="module")
def set_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    (folder / "class.csv").write_text(CLASS, "utf-8")
    (folder / "paper.yaml").write_text(PAPER)
    options = {"seed": 1, "format": "text"}
    paper(folder / "paper.yaml", folder / "hw", students=folder / "class.csv", **options)
    paper(folder / "paper.yaml", folder / "exam", variants=2, **options)
    return folder


@pytest.fixture(autouse=True)
def papers(home, set_once):
    shutil.copytree(set_once, ".", dirs_exist_ok=True)


def model(id, label=""):
    lines = Path(f"hw/solutions/{id}/model-answers-1.yaml").read_text("utf-8").splitlines()
    return f"# id: {label}\n" * bool(label) + "\n".join(x for x in lines if x[:1] != "#")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def marked(files, folder="hw"):
    Path("all.zip").write_bytes(zipped(files))
    return mark(folder, "all.zip", format="text")


def column(marks, name="q1"):
    return {s["id"]: s[name] for s in marks.students if s[name] is not None}


def noted(marks, kind):
    return [(note["id"], note["question"]) for note in marks.notes if note["kind"] == kind]


def book():
    text = Path("hw/marks/gradebook.csv").read_text("utf-8-sig")
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text))}


def save_as_a_spreadsheet(changes, without=()):
    """Sorted, with semicolons, in an old encoding, and with no zeros before an id."""
    rows = [row | changes.get(id, {}) | {"id": str(int(id))} for id, row in book().items()]
    heads = [head for head in {k: 0 for row in rows for k in row} if head not in without]
    with Path("hw/marks/gradebook.csv").open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, heads, delimiter=";", extrasaction="ignore")
        writer.writeheader()
        writer.writerows(reversed(rows))


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("0072/answers-1.yaml", ""),
        ("week 2/s_0072_Q1.txt", ""),
        ("answers-1 (2).yaml", "0072"),
        ("Zoe van Dam_1073_assignsubmission_file/answers-1.yaml", ""),
        ("Zoë van Dam_1073_assignsubmission_file_answers-1.yaml", ""),
        ("Participant_1073_assignsubmission_file_/q1.yaml", "0072"),
        ("vandamzoë_LATE_1073_1074_answers-1-2.yaml", ""),
        ("anon_x7Yq2_1074_answers-1.yaml", "0072"),
    ],
)
def test_a_file_is_found_and_a_platforms_number_is_no_id(path, label):
    marks = marked({path: model("0072", label), "__MACOSX/._q1.yaml": b"\0"})
    assert column(marks) == {"0072": 10}
    assert not noted(marks, "unplaced")
    assert bool(noted(marks, "late")) == ("LATE" in path)


@pytest.mark.parametrize(
    "files",
    [
        {"Sam Roy_5_assignsubmission_file/q1.yaml": ""},
        {"1073-q1.yaml": "1074"},
        {"1073 and 1074/q1.yaml": ""},
        {"al_1_2_q1.yaml": "1073", "bo_3_4_q1.yaml": "1073"},
    ],
)
def test_it_never_guesses_between_two_students(files):
    marks = marked({path: model("1073", label) for path, label in files.items()})
    assert not column(marks)
    assert len(noted(marks, "unplaced")) == len(files)


def test_two_files_for_a_question_wait_unless_one_is_a_copy_or_blank():
    blank = Path("hw/students/0072/answers-1.yaml").read_text("utf-8")
    files = {"0071/q1.yaml": model("0071"), "0071/old/q1.yaml": "answer: {sse: 1}"}
    files |= {"0072/q1.yaml": model("0072"), "0072/q1 (1).yaml": model("0072"), "b.yaml": blank}
    marks = marked(files)
    assert column(marks) == {"0072": 10}
    assert noted(marks, "unmarked") == [("0071", 1)]


def test_no_bad_file_stops_the_rest():
    files = {
        "0071/work.zip": zipped({"../../q1.yaml": model("0071").encode("utf-16")}),
        "0072/q1.pdf": b"%PDF",
        "1073/q1.yaml": " " * (uploads.MOST_FILE_BYTES + 1),
        "1074/work.zip": b"PK",
        "1075/q1.yaml": bytes(range(256)),
    }
    marks = marked(files)
    assert column(marks) == {"0071": 10}
    assert [id for id, _ in noted(marks, "unmarked")] == ["0072", "1073", "1074", "1075"]
    assert book()["1075"]["name"] == "'=Eve"


def test_work_that_fits_another_variant_is_told_only_to_the_lecturer():
    copy = model("0071", "0071")
    marks = marked({"0071/q1.yaml": copy, "0072/q1.yaml": copy, "1073/q1.yaml": "answer: {sse: 1}"})
    assert set(noted(marks, "other")) == {("0072", 1)}
    assert "fit the numbers of 0071" in str(marks)
    assert column(marks)["0071"] == 10
    assert "0071" not in Path("hw/marks/feedback/0072.txt").read_text("utf-8")


@pytest.mark.parametrize("without", [(), ("tutor_gave",)])
def test_marks_by_hand_and_added_columns_survive(without):
    files = {"0071/q1.yaml": model("0071"), "0071/q2.yaml": SECOND, "0072/q1.jpg": b"x"}
    assert noted(marked(files), "written") == [("0071", 2)]
    changes = {"0071": {"written_2b": "2,5", "Penalty": "-1"}, "0072": {"q1": "7,5"}}
    save_as_a_spreadsheet(changes, without)
    for _ in range(2):
        marks = marked(files | {"1073/q1.yaml": model("1073")})
        assert column(marks, "total") == {
            "0071": 12.5,
            "0072": 7.5,
            "1073": 10,
            "1074": 0,
            "1075": 0,
        }
        assert not noted(marks, "written") + noted(marks, "unmarked")
    assert book()["0071"]["Penalty"] == "-1"
    assert "7.5 out of 15" in Path("hw/marks/feedback/0072.txt").read_text("utf-8")


def test_a_new_file_changes_tutors_mark_but_not_one_by_hand():
    marked({f"{id}/q1.yaml": "answer: {sse: 1}" for id in ("0071", "0072")})
    save_as_a_spreadsheet({"0072": {"q1": "4"}})
    files = {f"{id}/q1.yaml": model(id) for id in ("0071", "0072")}
    assert column(marked(files)) == {"0071": 10, "0072": 4}
    save_as_a_spreadsheet({"0072": {"q1": ""}, "0071": {"total": "8"}})
    marks = marked(files)
    assert column(marks)["0072"] == 10
    assert column(marks, "total")["0071"] == 8


def test_marking_only_the_late_work_loses_nothing():
    files = {"0071/q1.yaml": model("0071"), "0071/q2.yaml": f"{SECOND}a: {{distance: 5}}"}
    marked(files)
    save_as_a_spreadsheet({"0071": {"written_2b": "1"}})
    assert column(marked(files), "q2")["0071"] > 1
    second = column(marked(files), "q2")
    page = Path("hw/marks/feedback/0071.txt").read_bytes()
    assert column(marked({"0072/q1.yaml": model("0072")})) == {"0071": 10, "0072": 10}
    assert Path("hw/marks/feedback/0071.txt").read_bytes() == page
    assert float(book()["0071"]["q2"]) == second["0071"]


def test_what_is_not_tutors_is_left_alone():
    files = {"0071/q1.yaml": model("0071")}
    marks = marked(files)
    (marks.feedback / "0071.txt").write_text("Well done.")
    assert "0071.txt" in marked(files).advice[0]
    marks.gradebook.write_text("my,notes\n")
    with pytest.raises(Refusal, match="not a gradebook"):
        marked(files)
    assert (marks.feedback / "0071.txt").read_text() == "Well done."


def test_numbered_variants_are_marked_where_the_files_say_which():
    text = Path("exam/solutions/variant-2/model-answers-1.yaml").read_text("utf-8")
    marks = marked({"all/ann/q1.yaml": text, "all/bo/q1.yaml": "answer: {sse: 1}"}, "exam")
    assert column(marks) == {"ann": 10}
    assert noted(marks, "unmarked") == [("bo", None)]


def test_the_command_marks_a_folder():
    Path("in/0071").mkdir(parents=True)
    Path("in/0071/answers-1.yaml").write_text(model("0071"), "utf-8")
    done = run("mark", "hw", "in")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Marked 1 of 5 students." in done.stdout
    assert "10 out of 15" in Path("hw/marks/feedback/0071.html").read_text("utf-8")
    assert "no paper in" in run("mark", "in", "hw").stderr


def test_a_known_mistake_that_gives_another_variants_answers_raises_no_alarm():
    one, other = list("yyyyyyynnnnnnnnnnnn"), list("yyyyynnyyyynnnnnnnn")
    for id, lists in (("0071", (one, other)), ("0072", (other, one))):
        file = Path(f"hw/solutions/{id}/problem-1.yaml")
        keys = "method: confusion\nactual: {}\npredicted: {}\npositive_class: y\nmarks: 10\n"
        file.write_text(keys.format(*lists) + "ask: [accuracy, precision, recall, f1]\n")
        file.with_name("model-answers-1.yaml").write_text(worksheet(file, filled=True), "utf-8")
    marks = marked({"0071/q1.yaml": model("0072")})
    assert marks.slips
    assert not noted(marks, "other")


def mistakes(text, question=1):
    return [slip["slip"] for slip in marked({f"0071/q{question}.yaml": text}).slips]


def test_a_mistake_with_no_name_is_told_in_words():
    assert mistakes("iteration 1: {centroids: [[901, 77]]}") == ["wrong centroids in iteration 1"]
    assert mistakes("a: {answer: {distance: 91}}", 2) == ["wrong distance in part (a)"]


def test_a_known_mistake_whose_name_starts_with_wrong_is_counted():
    problem = library.path("neural-network-gradients")
    shutil.copy(problem, "hw/solutions/0071/problem-1.yaml")
    assert set(mistakes("loss: 0.2657\nbackward 2: {deltas: 0.1136}")) == {
        "wrong base",
        "slope kept",
    }


def test_a_name_keeps_its_own_apostrophe():
    file = Path("hw/solutions/class.csv")
    file.write_text(file.read_text("utf-8").replace("Ann Lee", "'t Hart"), "utf-8")
    names = {s["id"]: s["name"] for s in marked({"0071/q1.yaml": model("0071")}).students}
    assert (names["0071"], names["1075"]) == ("'t Hart", "=Eve")


def test_a_short_id_counts_only_as_a_whole_name():
    students = ClassList([Candidate(id, "", id, id) for id in ("2", "107")])
    found = [students.with_id(name) for name in ("2", "week 2", "work of 107")]
    assert found == [{"2"}, set(), {"107"}]
