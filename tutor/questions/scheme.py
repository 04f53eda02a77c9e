"""What each entry of a part is worth: nothing unless it is asked for, and whole or half marks."""

from collections.abc import Sequence
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from tutor.marking.answers.vocabulary import key_form, meant
from tutor.marking.engine.runs import Runs
from tutor.marking.engine.scheme import Task, tasks
from tutor.problem.refusal import Place, Refusal, did_you_mean, listed, quoted
from tutor.working.entries import Clusters
from tutor.working.sheet import Filed, Weights

from .needs import echoes, fills, is_same, needed
from .question import Part, Row

FEWEST_MARKS, MOST_MARKS = 2, 15
_NAMES = {
    "all_outputs": "the outputs for each row",
    "alphas": "the weight α of each round",
    "bias_gradients": "the gradient of the loss in each bias",
    "confusion": "the confusion matrix",
    "covariance": "the covariance matrix",
    "errors": "the weighted error of each round",
    "heights": "the height of each merge",
    "parameters": "the number of weights and biases",
    "filled": "the rows, with their gaps filled",
    "test": "the test rows",
}


class Asked(NamedTuple):
    """A part before it has its marks. `records` are those that it needs.

    Of those, it is not asked again for the ones that are `earlier`, in the part of that letter.
    `places` are those of all the entries, needed or not.
    """

    part: Part
    records: list[Filed]
    earlier: dict[tuple[str, ...], str]
    places: set[tuple[str, ...]]

    @property
    def tasks(self) -> list[Task]:
        return [task for task in tasks(self.records) if task.filed.place not in self.earlier]

    @property
    def weight(self) -> float:
        return sum(task.filed.entry.marks for task in self.tasks)


def asked_of(part: Part, place: Place, before: Sequence[Asked]) -> Asked:
    """`place` is where the part's `ask` was typed."""
    if part.exercise is None:
        return Asked(part, [], {}, set())
    runs = Runs(part.exercise)
    ask = [_key_meant(word, runs, place) for word in part.ask]
    records = needed(runs, ask) if ask else runs.usual.records
    for filed in records if ask else ():
        filed.entry.marks = filed.entry.marks or filed.entry.if_asked
    finals = [next((f for f in records[::-1] if fills(f, key)), None) for key in ask]
    part = part._replace(ask={key: _name(key, final) for key, final in zip(ask, finals)})
    earlier = {at: other.part.letter for other in before[::-1] for at in _shared(records, other)}
    last = [f for f in records if f.answer_path and not f.entry.if_asked][-1:]
    for final in filter(None, finals or last):
        earlier.pop(final.place, None)
        marked = (f for f in records if f.entry.marks and f.place not in earlier)
        if not any(is_same(f.entry, final.entry) for f in marked):
            final.entry.marks = 1
    return Asked(part, records, earlier, {filed.place for filed in runs.usual.records})


def _name(key: str, final: Filed | None) -> str:
    """An entry's own words, unless it is the last of a series of several."""
    if final and final.entry.ask and final.answer_path[2:] in ((), ("1",)):
        return final.entry.ask
    return _NAMES.get(key) or f"the {key.replace('_', ' ')}"


def _key_meant(word: str, runs: Runs, place: Place) -> str:
    records = runs.usual.records
    answers = [*runs.usual.answer(), *(f.answer_path[1] for f in records if f.answer_path)]
    keys = (*(f.entry.key for f in records[::-1]), *answers)
    known = {key_form(key): key for key in keys if key}
    if (form := meant(word, known)) not in known:
        fix = did_you_mean(word, known.values())
        fix = fix or f"Ask for {listed(dict.fromkeys(answers), 'or', most=30)}."
        raise Refusal(f"this problem has no {quoted(word)} to ask for.", fix, place)
    return known[form]


def _shared(records: Sequence[Filed], other: Asked) -> list[tuple[str, ...]]:
    """The places of the opening steps that another part has worked in just the same way."""
    done, shared = {filed.place: filed.entry for filed in other.records}, []
    for _, step in groupby(records, lambda filed: filed.path[:1]):
        entries = [f for f in step if f.path and f.entry.marks and not f.entry.moot]
        if any(f.place not in done or not is_same(f.entry, done[f.place]) for f in entries):
            break
        shared += [filed.place for filed in entries]
    return shared


def weighted(asked: Asked, marks: float) -> Part:
    """The part, with its marks shared among what it asks for."""
    part, places = asked.part, dict.fromkeys((filed.place for filed in asked.records), 0.0)
    assert part.exercise is not None
    scheme = rows(asked.tasks, marks)
    for row in scheme:
        whole = sum(task.filed.entry.marks for task in row.tasks)
        places |= {t.filed.place: row.marks * t.filed.entry.marks / whole for t in row.tasks}
    kinds, factor = {filed.entry.kind for filed in asked.records}, marks / (asked.weight or 1)
    weights = Weights(
        marks,
        places,
        kinds,
        factor,
        asked.places - places.keys(),
        asked.earlier,
        echoes(asked.records),
    )
    return part._replace(
        exercise=part.exercise._replace(weights=weights), marks=marks, scheme=scheme
    )


def rows(asked: Sequence[Task], marks: float) -> list[Row]:
    """An entry to a row; or a step, or several, where there are too few marks to go round."""
    groups = [[task] for task in asked]

    def weights() -> list[float]:
        return [sum(task.filed.entry.marks for task in group) for group in groups]

    def too_fine() -> bool:
        return len(groups) > max(1, 2 * marks)

    if too_fine():
        groups = [list(step) for _, step in groupby(asked, lambda task: task.filed.place[:1])]
    while too_fine():
        sizes = weights()
        at = min(range(1, len(groups)), key=lambda n: sizes[n - 1] + sizes[n])
        groups[at - 1 : at + 1] = [groups[at - 1] + groups[at]]
    return list(map(Row, groups, in_halves(marks, weights())))


def in_halves(marks: float, weights: Sequence[float]) -> list[float]:
    """Shares as near to these proportions as halves allow, with none left at 0 if that can be."""
    shares = [0.5 * (2 * marks >= len(weights))] * len(weights)
    due = [marks * weight / (sum(weights) or 1) for weight in weights]
    while weights and (left := marks - sum(shares)) > 1e-9:
        shares[max(range(len(due)), key=lambda n: due[n] - shares[n])] += min(0.5, left)
    return shares


def marks_for_work(asked: Sequence[Task]) -> int:
    """More for more values to work out, though each further one is quicker."""
    values = sum(
        len(task.filed.entry.value) / 2
        if isinstance(task.filed.entry, Clusters)
        else len(task.cells)
        for task in asked
    )
    weight = sum(task.filed.entry.marks for task in asked)
    return min(max(round(1.1 * sqrt(values + 3 * weight)), FEWEST_MARKS), MOST_MARKS)
