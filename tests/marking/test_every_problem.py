"""Marking, on every problem in the library."""

import math
from random import Random

import pytest
from rich.cells import cell_len

from tests.support import shown
from tutor import api
from tutor.marking.answers import Answers
from tutor.marking.compare import accepts
from tutor.marking.marker import Marker
from tutor.marking.model import model
from tutor.marking.questions import questions
from tutor.marking.report import report
from tutor.marking.runs import Script, Slipping
from tutor.marking.scheme import tasks
from tutor.marking.wording import reasons
from tutor.marking.worksheet import worksheet
from tutor.problem import library
from tutor.problem.document import parse
from tutor.study.asking import posing
from tutor.working.entries import Clusters, Groups, Label, Labels, Number, Numbers, Points
from tutor.working.formula import Chain, Num
from tutor.working.numbers import carried
from tutor.working.trace import Document


@pytest.fixture(scope="module", params=library.names())
def marker(request):
    return Marker(api.load(request.param))


def written(records):
    """The answer file of someone who worked this run."""
    answers = Answers()
    for filed, cells in tasks(records):
        answers.put(filed.place, node(model(filed.entry, cells)))
    return answers


def node(text):
    return parse(f"key: {text}").pairs[0][1]


def spoilt(entry, cell):
    """The entry's value with one thing wrong, or None if nothing else could be written."""
    value = entry.value
    if isinstance(entry, Number):
        return 1.7 * abs(value) + 1.3 if math.isfinite(value) else 1.3
    if isinstance(entry, Numbers):
        value = value.copy()
        value[cell] = 1.7 * abs(value[cell]) + 1.3
        return value
    if isinstance(entry, Label):
        options = range(len(entry.among.names))
    elif isinstance(entry, Labels | Clusters):
        count = len(entry.among.names) if isinstance(entry, Labels) else max(entry.k, 2)
        options = [value.copy() for _ in range(count)]
        for label, option in enumerate(options):
            option[cell or int(value.argmax())] = label
    elif isinstance(entry, Points):
        others = [row for row in range(len(entry.rows.names)) if row not in value]
        options = [*([*value[1:], row] for row in others), value[1:]]
    else:
        assert isinstance(entry, Groups)
        rows = range(len(entry.rows.names))
        options = [[[a], [b]] for a in rows for b in rows if a < b]
    return next((option for option in options if not accepts(entry, option)), None)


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


def worked(marker, slips):
    """The answer file of someone who rounds as they go, and carries on from these wrong values."""
    records = []

    def decide(filed):
        value = slips.get(filed.place, filed.entry.value)
        if isinstance(filed.entry, Numbers | Number) and not filed.entry.exact:
            value = carried(value, 2)[()]
        records.append(filed._replace(entry=filed.entry.having(value)))
        return value

    assert marker.runs.live(decide).finished
    return written(records)


def test_working_rounded_along_the_way_is_never_wrong(marker):
    assert [mark.at for mark in marker.mark(worked(marker, {})).wrong] == []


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


def test_a_known_mistake_is_named_and_the_rest_is_carried(marker):
    for slip in marker.slips:
        tape = marker.runs.scripted(Script(), Slipping(slip))
        marking = marker.mark(written(tape.records))
        placed = [mark for mark in marking.wrong if mark.seen]
        assert not placed or placed[0].slip, (slip.name, placed[0].at)
        assert max(map(cell_len, shown(report(marking)).splitlines())) <= 80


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
    for question in questions(marker.follow(answers), few):
        entry, depth = question.filed.entry, int(question.row is not None)
        hints = [block for stage in posing.hints(question) for block in stage]
        assert shown(Document(posing.label(question), [posing.introduction(question), *hints]))
        question.file(model(entry, question.cells, depth), answers)
    marking = marker.mark(Answers.from_text(answers.text()))
    assert marking.score == marking.out_of
