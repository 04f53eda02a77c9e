"""Marking, on every problem in the library."""

from random import Random

import pytest
from rich.cells import cell_len

from tests.students import node, spoilt, worked, written
from tests.support import load, shown
from tutor.api.marking import worksheet
from tutor.marking.answers.file import Answers
from tutor.marking.engine.marker import Marker
from tutor.marking.engine.scheme import tasks
from tutor.marking.reports.model import model
from tutor.marking.reports.prompts import prompts
from tutor.marking.reports.report import report
from tutor.marking.reports.wording import reasons
from tutor.problem import library
from tutor.study.asking import posing
from tutor.working.entries import Number, Numbers
from tutor.working.formula import Chain, Num
from tutor.working.trace import Document


@pytest.fixture(scope="module", params=library.names())
def marker(request):
    return Marker(load(request.param))


def test_the_model_answers_score_full_marks(marker):
    marking = marker.mark(Answers.from_text(worksheet(marker.exercise, filled=True)))
    assert {mark.verdict for mark in marking.marks} == {"right"}
    assert marking.score == marking.out_of > 0


def test_a_blank_worksheet_is_neither_wrong_nor_worth_anything(marker):
    blank = worksheet(marker.exercise)
    marking = marker.mark(Answers.from_text(blank))
    assert (marking.score, marking.marks) == (0, [])
    assert max(map(cell_len, blank.splitlines())) <= 80


def test_spoiling_any_entry_is_caught_and_costs_only_that_entry(marker):
    right, chance = written(marker.runs.usual.records), Random(0)
    for filed, cells in tasks(marker.runs.usual.records):
        value = spoilt(filed.entry, chance.choice(cells))
        if value is None:
            continue
        entry = filed.entry.having(value)
        answers = right.copy()
        answers.put(filed.place, node(model(entry, cells)))
        marking = marker.mark(answers)
        at = "/".join(filed.place)
        assert marking.wrong, at
        assert all(mark.at.startswith(at) for mark in marking.wrong), at
        assert marking.score < marking.out_of, at
        assert "First slip" in shown(report(marking))


def test_working_rounded_along_the_way_is_never_wrong(marker):
    assert [mark.at for mark in marker.mark(worked(marker)).wrong] == []


def test_a_wrong_number_costs_once(marker):
    chance = Random(1)
    numbers = [t for t in tasks(marker.runs.usual.records) if isinstance(t.filed.entry, Numbers)]
    for filed, cells in chance.sample(numbers, min(3, len(numbers))):
        entry, cell = filed.entry, chance.choice(cells)
        value = entry.value.copy()
        value[cell] = value[cell[::-1] if entry.mirrored else cell] = 1.3 * value[cell] + 1
        if entry.possible is None or entry.possible(value):
            wrong = marker.mark(worked(marker, {filed.place: value})).wrong
            assert {mark.seen.filed.place for mark in wrong} == {filed.place}


def test_each_piece_of_arithmetic_ends_in_the_value(marker):
    for filed, cells in tasks(marker.runs.usual.records):
        entry = filed.entry
        assert entry.ask, filed.place
        for cell in cells if isinstance(entry, Numbers | Number) else ():
            for reason in reasons(entry, [cell]):
                if isinstance(reason, Chain) and isinstance(reason.items[-1], Num):
                    value = entry.value[cell] if cell else entry.value
                    assert float(reason.items[-1].value) == pytest.approx(value, nan_ok=True)


@pytest.mark.parametrize("few", [False, True])
def test_typing_the_model_answers_at_the_prompt_scores_full_marks(marker, few):
    marker, answers = Marker(marker.exercise, few), Answers()
    for question in prompts(marker.follow(answers), few):
        entry, depth = question.filed.entry, int(question.row is not None)
        hints = [block for stage in posing.hints(question) for block in stage]
        assert shown(Document(posing.label(question), [posing.introduction(question), *hints]))
        question.file(model(entry, question.cells, depth), answers)
    marking = marker.mark(Answers.from_text(answers.text()))
    assert marking.score == marking.out_of
