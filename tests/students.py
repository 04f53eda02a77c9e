"""Answer files of honest, careless and dishonest students, for any problem."""

from random import Random

import numpy as np

from tutor.marking.answers.file import Answers
from tutor.marking.engine.compare import accepts
from tutor.marking.engine.runs import Script, Slipping
from tutor.marking.engine.scheme import tasks
from tutor.marking.reports.model import model
from tutor.problem.document import parse
from tutor.working.entries import (
    Clusters,
    Groups,
    Hypotheses,
    Label,
    Labels,
    Number,
    Numbers,
    Points,
)
from tutor.working.hypotheses import ANY, NONE, in_order
from tutor.working.numbers import carried


def node(text):
    return parse(f"key: {text}").pairs[0][1]


def written(records):
    """The answer file of someone who worked this run."""
    answers = Answers()
    for filed, cells in tasks(records):
        answers.put(filed.place, node(model(filed.entry, cells)))
    return answers


def spoilt(entry, cell):
    """The entry's value with one thing wrong, or None if nothing else could be written."""
    value = entry.value
    if isinstance(entry, Number):
        return 1.7 * abs(value) + 1.3 if np.isfinite(value) else 1.3
    if isinstance(entry, Numbers):
        value = value.copy()
        value[cell] = value[cell[::-1] if entry.mirrored else cell] = 1.7 * abs(value[cell]) + 1.3
        return value
    if isinstance(entry, Label):
        options = range(len(entry.among.names))
    elif isinstance(entry, Labels | Clusters):
        count = len(entry.among.names) if isinstance(entry, Labels) else max(entry.k, 2)
        options = [value.copy() for _ in range(count)]
        for label, option in enumerate(options):
            option[cell or int(value.argmax())] = label
    elif isinstance(entry, Hypotheses):
        first, *rest = value or [(ANY,) * len(entry.values)]
        first = (ANY,) * len(first) if NONE in first else first
        cells = [(n, v) for n, values in enumerate(entry.values.values()) for v in (*values, ANY)]
        options = [in_order([(*first[:n], v, *first[n + 1 :]), *rest]) for n, v in cells]
    elif isinstance(entry, Points):
        others = [row for row in range(len(entry.rows.names)) if row not in value]
        options = [*([*value[1:], row] for row in others), value[1:]]
    else:
        assert isinstance(entry, Groups)
        sets = entry.among or [[row] for row in range(len(entry.rows.names))]
        options = [[list(a), list(b)] for a in sets for b in sets if a < b]
    return next((option for option in options if not accepts(entry, option)), None)


def worked(marker, slips=()):
    """The file of someone who rounds as they go, and carries on from these wrong values.

    None if no solver could carry on.
    """
    records = []

    def decide(filed):
        value = dict(slips).get(filed.place, filed.entry.value)
        if isinstance(filed.entry, Numbers | Number) and not filed.entry.exact:
            value = carried(value, 2)[()]
        records.append(filed._replace(entry=filed.entry.having(value)))
        return value

    return written(records) if marker.runs.live(decide).finished else None


def with_one_slip(marker, task, cell):
    """One wrong value, followed through correctly."""
    entry, value = task.filed.entry, spoilt(task.filed.entry, cell)
    if value is None or (entry.possible and not entry.possible(value)):
        return None
    return worked(marker, {task.filed.place: value})


def with_mistake(marker, slip, endless=False):
    """A known mistake, made wherever it can be. None if it never ends, unless `endless`."""
    tape = marker.runs.scripted(Script(), Slipping(slip))
    assert not tape.failure or tape.failure.startswith("Refusal"), (slip.name, tape.failure)
    if tape.finished:
        return written(tape.records)
    return written(tape.records[: len(marker.runs.usual.records) // 2]) if endless else None


def invented(marker, seed):
    """Made-up numbers of about the right size, and the decisions that follow from them."""
    chance, records = Random(seed), []

    def decide(filed):
        entry, value = filed.entry, filed.entry.value
        if isinstance(entry, Numbers | Number) and entry.marks:
            top = max(float(np.nanmax(np.abs(np.append(value, 0)))) * 1.5, 1)
            places = 0 if top > 5 or (entry.exact and top > 1.5) else 2
            made = np.array(
                [round(chance.uniform(0.01, top), places) for _ in range(np.size(value))]
            )
            made = made.reshape(np.shape(value))
            made = (
                np.tril(made, -1) + np.tril(made, -1).T if getattr(entry, "mirrored", 0) else made
            )
            value = np.where(np.isfinite(value), made, value)[()]
        elif entry.marks and isinstance(entry, Hypotheses):
            value = [tuple(chance.choice([*values, ANY]) for values in entry.values.values())]
        elif entry.marks and not any(f.entry.marks for f in records if f.entry.key != "separable"):
            # A first choice has no numbers to follow from.
            other = spoilt(entry, ())
            value = value if other is None or entry.key == "separable" else other
        records.append(filed._replace(entry=entry.having(value)))
        return value

    marker.runs.live(decide, until=len(marker.runs.usual.records))
    return written(records)
