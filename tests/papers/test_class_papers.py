import pytest

from tests.support import shown
from tutor.api.setting import paper
from tutor.papers.handouts import question_sheet
from tutor.papers.planning import plan
from tutor.problem.refusal import Refusal
from tutor.working.blocks import Room

# It has only a few variants.
SMALL = "seed: 48213\nproblems: [{method: distance, data: [[2], [6]], vary: true}]"
EXAM = """\
course: Machine learning
date: 12 March
minutes: 30
instructions: ["Calculators: allowed.", Write in ink.]
space: true
problems:
  - {method: kmeans, k: 2, data: 1 2 9 12, parts: [{ask: clusters, marks: 3}, {ask: sse, marks: 1}]}
  - {generate: knn, space: 5}
"""


def saved(tmp_path, text):
    (tmp_path / "paper.yaml").write_text(text)
    return tmp_path / "paper.yaml"


def set_for(tmp_path, ids):
    (tmp_path / "class.csv").write_text("\n".join(["id", *ids]))
    options = {"students": tmp_path / "class.csv", "format": "text"}
    made = paper(saved(tmp_path, SMALL), tmp_path / "out", **options)
    return {name: (made.staff / name / "problem-1.yaml").read_text() for name in made.folders}


def test_each_student_has_a_folder_and_a_worksheet_that_says_whose_it_is(tmp_path):
    set_for(tmp_path, ["007", "CS/8"])
    own = tmp_path / "out/students/CS-8"
    assert sorted(path.name for path in own.iterdir()) == ["answers-1.yaml", "questions.txt"]
    assert "# id: CS/8\n# question: 1\n" in (own / "answers-1.yaml").read_text("utf-8")
    sheet = (own / "questions.txt").read_text("utf-8")
    assert "Candidate number: CS/8" in sheet
    assert "Time allowed" not in sheet
    assert "48213" not in sheet
    assert "\nCS/8,,CS-8," in (tmp_path / "out/solutions/class.csv").read_text()


def test_no_two_share_their_numbers_and_newcomers_change_nobody(tmp_path):
    before = set_for(tmp_path, "abcd")
    after = set_for(tmp_path, "xyzabcd")
    assert len(set(after.values())) == 7
    assert before.items() <= after.items()


def test_a_class_with_too_few_variants_is_refused(tmp_path):
    with pytest.raises(Refusal, match="only 8 different papers for 12"):
        set_for(tmp_path, "abcdefghijkl")


@pytest.mark.parametrize("entry", ["perceptron, rule: delta", "adaline"])
def test_a_generated_problem_has_the_keys_of_its_entry(tmp_path, entry):
    chosen = plan(saved(tmp_path, f"problems: [{{generate: {entry}}}]"), seed=1)
    assert all("rule: delta" in each.problems[0].text for each in chosen.papers("abc"))


def test_a_sheet_has_its_heading_marks_and_space(tmp_path):
    sheet = question_sheet(plan(saved(tmp_path, EXAM), seed=1).paper(), "Midterm")
    text = shown(sheet)
    for words in ("Machine learning · 12 March", "Candidate number: __", "Calculators: allowed."):
        assert words in text
    assert "Time allowed: 30 minutes" in text
    assert "Answer every question" not in text
    blocks = [block for step in sheet.steps for block in step.blocks]
    assert [b.marks for b in blocks if getattr(b, "marks", "")] == ["3 marks", "1 mark"]
    assert [block.lines for block in blocks if isinstance(block, Room)] == [6, 2, 5]
