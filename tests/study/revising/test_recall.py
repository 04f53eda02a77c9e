"""Written questions: in `tutor recall`, on a course, and in papers."""

from collections import Counter
from random import Random

import pytest

from tests.support import run
from tutor.papers.planning import plan
from tutor.papers.problems import Problem
from tutor.papers.written_bank import WrittenQuestion, drawn, read_written, written_on
from tutor.problem.course import Course, following
from tutor.problem.refusal import Refusal
from tutor.study.history.store import Store

OWN = """\
topic: kmedoids
questions:
  - id: outliers
    question: Why use a medoid?
    points:
      - Outliers: they hardly move it. [2]
      - It is a point.
    example: kmedoids-one-swap
  - question: Write PAM.
    algorithm: kmedoids-best-swap
    points: [It is slow.]
  - {question: A quiz one, answer: a, wrong: [b]}
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN)
    return tmp_path / "own.yaml"


def items(chosen, variant=1):
    return [problem.item for problem in chosen.paper(variant).problems if problem.item]


def test_ticks_are_scored_and_what_went_badly_comes_first(own):
    said = run("recall", "kmedoids", "-n", 2, stdin="\nall\nmy words\n\n99\nnone\n").stdout
    assert "An AI model wrote" in said
    assert "Type numbers from 1" in said
    good, bad = Store.to_read().attempts()
    assert (good.kind, good.topic, good.share, bad.share) == ("written", "kmedoids", 1, 0)
    assert Store.to_read().written(bad)[("answer",)] == "my words"
    run("recall", "kmedoids", stdin="\n1-2\nquit\n")
    assert [a.item for a in Store.to_read().attempts()[2:]] == [bad.item]


def test_a_lecturers_file_has_points_from_the_solver(own):
    first, second = (q.problem().question.parts[0].points for q in read_written(own))
    assert [point.marks for point in first] == [2, 1, 2]
    assert first[0].text == "Outliers: they hardly move it."
    assert (second[0].text[:8], second[-1].text) == ("Choose k", "It is slow.")
    said = run("recall", "--file", own, stdin="\nall\n\nall\n").stdout
    assert "11 out of 11" in said
    assert "The cost is 20" in said
    assert "AI model" not in said


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("one-swap", "one-swop", "Did you mean `kmedoids-one-swap`"),
        ("question: Write PAM.", "id: x", "has `question` and `points`"),
        ("question: Write PAM.", "question: X\n    id: outliers", "comes twice"),
    ],
)
def test_a_faulty_file_is_refused(own, old, new, message):
    own.write_text(OWN.replace(old, new))
    with pytest.raises(Refusal, match=message):
        read_written(own)


def test_a_part_of_a_problem_may_have_an_example(tmp_path):
    text = "method: distance\ndata: (0, 0) (3, 4)\nparts:\n  - marks: 1\n"
    text += "  - question: What is PAM?\n    points: [Swaps.]\n    example: kmedoids-one-swap\n"
    assert Problem.from_text(text).question.marks == 4
    (tmp_path / "p.yaml").write_text(text)
    assert "The cost is 20" in run("solve", tmp_path / "p.yaml").stdout


def test_a_course_decides_what_is_asked(own):
    with following(Course(weights={"kmedoids": 1}, questions=own.parent)):
        ids = {question.id for question in written_on()}
        assert {question.topic for question in written_on()} == {"kmedoids"}
        worked = {slot.problem for slot in plan(seed=1).slots if isinstance(slot.problem, str)}
    assert {"written/kmedoids-explain", "own/written/kmedoids/outliers"} <= ids
    assert "written/kmedoids-kmeans" not in ids
    assert worked == {"kmedoids"}


def test_topics_are_drawn_by_weight_however_many_questions_they_have():
    questions = [WrittenQuestion(str(n), "knn" if n else "svm", "", "", []) for n in range(9)]
    with following(Course(weights={"knn": 1, "svm": 3})):
        firsts = Counter(next(drawn(questions, Random(seed))).topic for seed in range(400))
    assert 270 < firsts["svm"] < 330


def test_a_third_of_a_paper_is_written_and_the_same_in_each_variant():
    chosen = plan(seed=1)
    assert (chosen.minutes, len(chosen.slots), len(set(items(chosen)))) == (60, 6, 3)
    assert items(chosen) == items(chosen, 2) == items(plan(seed=1))
    assert items(plan(seed=1, written=0)) == items(plan(seed=1, minutes=15)) == []
    assert len(plan(seed=1, minutes=30).slots) == 3
    with pytest.raises(Refusal, match="at most"):
        plan(topics=["kmedoids"], written=50)


def test_a_paper_file_asks_by_topic_or_id_and_the_exam_keeps_the_ticks(tmp_path):
    file = tmp_path / "paper.yaml"
    file.write_text("problems:\n- written: pam\n- {written: written/kmedoids-explain, marks: 12}\n")
    for seed in range(8):
        assert items(plan(file, seed=seed)).index("written/kmedoids-explain") == 1
    said = run("exam", file, stdin="\n1\ndone\n2\ndone\nend\nnone\nall\n").stdout
    assert "An AI model wrote" in said
    assert "`tutor recall kmedoids`" in said
    last = Store.to_read().attempts()[-1]
    assert (last.kind, last.item, last.score) == ("written", "written/kmedoids-explain", 12)
    run("paper", file, "--format", "text", "-o", tmp_path / "out")
    (solutions,) = (tmp_path / "out").rglob("solutions.txt")
    assert solutions.read_text().count("An AI model wrote") == 2
