"""Cheats score little and are told of no mistake; honest work keeps its marks."""

from random import Random
from statistics import mean

import pytest

from tests.students import invented, with_mistake, with_one_slip, written
from tests.support import checked, load, marked, shown
from tutor.api.marking import worksheet
from tutor.marking.answers.file import Answers
from tutor.marking.engine.marker import Marker
from tutor.marking.engine.runs import Slipping
from tutor.marking.engine.scheme import tasks
from tutor.methods.registry import METHODS
from tutor.papers.generation import generate
from tutor.working.sheet import rounded_off

A1_C2 = "kmeans-a1-c2"


def fresh(method, count):
    """Each problem, with another variant of it."""
    for level in ("easy", "exam", "hard"):
        found = [generate(method, seed, level).question.exercise for seed in range(count + 1)]
        yield from zip(map(Marker, found), found[1:])


def test_copied_and_invented_work_earns_little_and_is_seldom_given_a_name():
    copied, made_up = [], []
    for method in METHODS:
        for seed, (marker, other) in enumerate(fresh(method, 3)):
            copied.append(marker.mark(Answers.from_text(worksheet(other, filled=True))))
            made_up.append(marker.mark(invented(marker, seed)))
    for markings in (copied, made_up):
        assert mean(marking.share for marking in markings) < 0.15
        assert mean(any(mark.slip for mark in m.marks) for m in markings) < 0.1


@pytest.mark.parametrize("method", METHODS)
def test_one_slip_or_one_known_mistake_keeps_most_of_the_marks(method):
    chance = Random(method)
    for marker, _ in fresh(method, 1):
        asked = list(tasks(marker.runs.usual.records))
        files = [with_mistake(marker, slip) for slip in marker.slips if not slip.convention]
        # A lone wrong number shows no work.
        for task in chance.sample(asked, min(4, len(asked))) if len(asked) > 1 else ():
            files.append(with_one_slip(marker, task, chance.choice(task.cells)))
        assert min(marker.mark(answers).share for answers in filter(None, files)) >= 0.7


def test_a_lucky_decision_earns_nothing_but_right_work_after_it_does():
    marking = marked(
        A1_C2,
        """
        iteration 1:
          distances: {A1: [1, 2, 3], A2: [3, 2, 1]}
          clusters: [[A1], [A3, B1, B2, B3, C2], [A2, C1]]
        answer: {sse: 14.33}
        """,
    )
    *_, clusters, sse = marking.marks
    assert (clusters.verdict, clusters.earns, sse.earns) == ("right", False, True)


def test_one_miscounted_row_is_one_slip():
    counts = {"TP": 7, "FN": 3, "FP": 4, "TN": 6}
    scores = {"accuracy": 0.65, "precision": "7/11", "recall": 0.7, "f1": "2/3"}
    problem = {"method": "confusion", "counts": [[8, 2], [4, 6]]}
    assert marked(problem, counts | scores).share > 0.7


def test_a_mistake_is_found_in_working_that_was_rounded():
    marker = Marker(generate("gaussian-mixture", 41).question.exercise)
    slip = next(slip for slip in marker.slips if "prior" in slip.name)
    tape = marker.runs.live(lambda filed: rounded_off(filed.entry, 3), Slipping(slip))
    kept = [f._replace(entry=f.entry.having(rounded_off(f.entry, 3))) for f in tape.records]
    marking = marker.mark(written(kept))
    assert {mark.slip for mark in marking.wrong} == {slip.name}


def test_nothing_follows_from_a_lone_guess():
    assert marked("distance-cosine-documents", "similarity: 0.1\ndistance: 0.9").score == 0


def test_a_mistake_must_agree_with_what_was_accepted():
    later = "iteration 2: {distances: {A2: [5, 4.12, 2.11]}}\n"
    right_centroids = "iteration 1: {centroids: [[2, 10], [6, 6], [1.5, 3.5]]}"
    assert "old centroid" in marked(A1_C2, later).wrong[0].slip
    assert marked(A1_C2, later + right_centroids).wrong[0].slip is None


def test_a_lone_label_is_no_evidence_of_a_mistake():
    assert marked("knn-medium-longer", "prediction: Medium").wrong[0].slip is None


def test_a_wrong_sign_is_not_called_rough():
    problem = {"method": "svm", "positive": [4], "negative": [2]}
    assert "rough" not in marked(problem, "b: 3").wrong[0].remark
    assert "rough" not in marked(A1_C2, "answer: {sse: -14}").wrong[0].remark
    assert "sign" in marked(A1_C2, "answer: {sse: -14.33}").wrong[0].remark


@pytest.mark.parametrize(("answer", "right"), [("[2000, 2010]", False), ("[2002, 2008]", True)])
def test_three_figures_must_tell_the_values_apart(answer, right):
    near = {"method": "kmeans", "data": [2001, 2003, 2007, 2007, 2009], "centroids": [2001, 2009]}
    assert (not marked(near, f"answer: {{centroids: {answer}}}").wrong) == right
    far = near | {"data": [2001, 2003, 4007, 4008], "centroids": [2001, 4007]}
    assert not marked(far, "answer: {centroids: [2000, 4010]}").wrong


@pytest.mark.parametrize(
    ("problem", "answers", "own", "other"),
    [
        (A1_C2, "answer: {iterations: 3}", "count_last=true", "count_last: false"),
        ("svm-shortcut-fails", "margin: 2.24", "margin=full", "margin: half"),
        ("elbow-three-groups", "answer: {k: 2}", "chord=log", "chord: plain"),
    ],
)
def test_a_convention_is_wrong_only_where_the_problem_fixes_it(problem, answers, own, other):
    (mark,) = marked(problem, answers).marks
    assert (mark.verdict, other in mark.remark) == ("right", True)
    assert marked(load(problem, [own]), answers).wrong


@pytest.mark.parametrize("centroids", ["[[1.5, 150], [8.5, 850]]", "[[8.5, 850], [1.5, 150]]"])
def test_centroids_may_be_in_the_data_s_own_units(centroids):
    data = [[1, 100], [2, 200], [8, 800], [9, 900]]
    problem = {"method": "kmeans", "data": data, "centroids": "P1 P4", "scale": "minmax"}
    answers = f"iteration 1: {{centroids: {centroids}}}\nanswer: {{sse: 0.03125}}"
    marks = checked(problem, answers)
    assert {mark["verdict"] for mark in marks.marks} == {"right"}
    assert "own units" in shown(marks.document)
