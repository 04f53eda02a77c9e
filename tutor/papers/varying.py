"""A lecturer's own problem with other numbers. Its words, names, settings and marks stay."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from math import gcd
from operator import itemgetter
from random import Random
from typing import Any, TypeAlias

import numpy as np

from tutor.problem.keys import QUERY
from tutor.problem.refusal import Place, Refusal, quoted
from tutor.problem.scalars import canonical
from tutor.questions.question import Question
from tutor.working.arrays import Floats

from .drafting import decisions, survives_rounding, tried
from .numerals import Cells, Numeral, cell_given, cells_of, numerals, retyped
from .problems import DATA_KEYS, Problem, worth

Cell: TypeAlias = tuple[int, int]
MOST_DRAWS = 400
# After so many draws, a variant may have more or fewer steps than the problem.
SAME_SIZE_DRAWS = 40
MOST_NUMBERS = 1_000
# How far a number may move, as a share of its column's range.
REACH = 0.12
_TABLES = {key.name for key in (*DATA_KEYS, QUERY)}
_COUNTS = {"tp", "fn", "fp", "tn", "errors"}
_STARTS = {"centroids", "medoids", "means", "clusters", "test", "query"}
_WORDS = {"question", "points"}
# Numbers that count or name something, and words after which a number is a result.
_COUNTED = re.compile(
    r"(?i)[ -]?(decimal|d\.?p\b|significant|s\.?f\b|iteration|epoch|pass|step|round|cluster|group"
    r"|nearest|neighbo|nn\b|means|medoids|fold|d\b|dimension|feature|class|point|row|mark|[a-z]{2}"
    r"(?<=st|nd|rd|th)\b|/[a-z]|\]\s*$)"
)
_NAMED = re.compile(r"(?i)(\b(iteration|epoch|step|cluster|class|week|question|row)|\^) *$")
_CLAIM = re.compile(r"(?i)\b(show|verify|confirm|check|prove|explain why)\b(?:(?![.?] ).)*$")


class Varied:
    """`cells` has each numeral that moves, by its position, with the cell that it follows."""

    def __init__(self, problem: Problem, place: Place) -> None:
        self.place, self.question = place, problem.question
        if not (exercise := self.question.exercise):
            raise Refusal("a written question has no numbers to vary.", "Remove `vary`.", place)
        self.source = self.question.source
        names = {canonical(a): k.name for k in exercise.method.keys for a in (*k.aliases, k.name)}
        self.numerals = [
            n._replace(key=n.key if n.in_part and n.key in _WORDS else names.get(n.key, n.key))
            for n in numerals(self.source)
        ]
        own = [(at, n) for at, n in enumerate(self.numerals) if not n.in_part]
        self.cells: dict[int, Cell] = {}
        if len(own) > MOST_NUMBERS:
            cause = f"a problem that varies has at most {MOST_NUMBERS:,} numbers."
            raise Refusal(cause, "Use fewer rows, or remove `vary`.", place)
        if table := cells_of(exercise):
            for at, numeral in own:
                if numeral.key in _TABLES:
                    cell = cell_given(exercise, self.source, table, at, numeral)
                    self.cells |= {at: cell} if cell else {}
        else:
            counts = [(at, numeral.value) for at, numeral in own if numeral.key in _COUNTS]
            table = Cells(np.array([value for _, value in counts]).reshape(-1, 1))
            self.cells = {at: (row, 0) for row, (at, _) in enumerate(counts)}
        self.table = table
        self.decimals = dict.fromkeys(range(table.values.shape[1]), 0)
        for at, (_, column) in self.cells.items():
            for alike in self.decimals if table.is_matrix else [column]:
                self.decimals[alike] = max(self.decimals[alike], self.numerals[at].decimals)
        self.free = {cell for cell in self.cells.values() if self._moves(*cell)}
        if self.free:
            self._follow_mentions({"w", *(a for a in names if names[a] not in _STARTS | _TABLES)})
        if not self.free:
            fix = f"Only measurements and counts vary. Use `generate: {exercise.name}` instead."
            raise Refusal("this problem has no numbers that can be varied.", fix, place)
        words = [self.question.text, *(part.text for part in self.question.parts)]
        # What the words say of the result must stay true.
        self.claims = any(map(_has_claim, words)) or any(p.points for p in self.question.parts)
        self.answers = [tried(each).answer for _, each in self.question.worked_parts]

    def _moves(self, row: int, column: int) -> bool:
        """Not a matrix's diagonal, or a column of bits or signs."""
        if self.table.is_matrix:
            return row != column
        return not set(self.table.values[:, column].tolist()) <= {-1, 0, 1}

    def _follow_mentions(self, keys: set[str]) -> None:
        """A start or a sentence that quotes the data follows it. `keys` name the settings."""
        others = [(at, n) for at, n in enumerate(self.numerals) if at not in self.cells]
        unread = {*_WORDS, *_STARTS, "title", "note", "marks"}
        settings = {n.value for _, n in others if n.key not in unread}
        mentions = [(at, n) for at, n in others if n.key in _STARTS]
        mentions += [(at, n) for at, n in others if n.key in _WORDS and not _is_fixed(n, keys)]
        # "3 rounds" may yet be a cell, in a table of rounds played.
        counting = {n.value for _, n in others if n.key in _WORDS and _is_fixed(n, set())}
        self.free -= {cell for cell in self.free if self.table.values[cell] in counting}
        for key, group in groupby(mentions, lambda mention: mention[1].key):
            left = list(group)
            while left:
                numeral, run = left[0][1], self._quoted([n.value for _, n in left])
                if key in _WORDS:
                    run = self._followed(numeral, run, settings)
                elif not run:
                    settings.add(numeral.value)
                self.cells |= {at: cell for (at, _), cell in zip(left, run)}
                left = left[len(run) or 1 :]

    def _quoted(self, numbers: list[float]) -> list[Cell]:
        """The cells of the column or the row that these numbers start with."""
        values, known = self.table.values, sorted(set(self.cells.values()))
        queries = {cell for at, cell in self.cells.items() if self._is_query(at)}
        columns = sorted((cell for cell in known if cell not in queries), key=itemgetter(1))
        lines = [list(x) for _, x in groupby(columns, itemgetter(1))]
        lines += [list(x) for _, x in groupby(known, itemgetter(0))][::-1]
        found = (x for x in lines if [values[cell] for cell in x] == numbers[: len(x)])
        return [] if self.table.is_matrix else next(found, [])

    def _is_query(self, at: int) -> bool:
        return self.numerals[at].key == QUERY.name and not self.numerals[at].in_part

    def _followed(self, numeral: Numeral, run: list[Cell], settings: set[float]) -> list[Cell]:
        """A number that may be a cell keeps it still. One that may be a result is refused."""
        values, before = self.table.values, numeral.match.string[: numeral.match.start()]
        is_setting = bool({numeral.value, numeral.value / 100} & settings)
        same = {at: cell for at, cell in self.cells.items() if values[cell] == numeral.value}
        if numeral.key == "points" or _CLAIM.search(before) or not (is_setting or same):
            words = quoted(" ".join([*before.split()[-3:], numeral.match[0]]))
            cause = f"the number in {words} may be wrong once the data changes."
            fix = "Take it out, or write it in words if it always holds."
            raise Refusal(cause, fix, self.place)
        is_known = any(self.numerals[at].key in _STARTS | _COUNTS for at in same)
        is_sure = run[1:] or (is_known and len(set(same.values())) == 1)
        if is_sure and not {values[cell] for cell in run} <= settings:
            return run
        self.free -= set(same.values())
        return []

    def variant(self, seed: str) -> Problem:
        """Free of ties, and if it can be, with as many steps as the problem itself."""
        chance, other_size = Random(f"vary {seed}"), None
        for draw in range(MOST_DRAWS):
            with suppress(Refusal):
                problem, answers = self._trial(self._moved(chance, 1 + draw // 100))
                if list(map(_size, answers)) == list(map(_size, self.answers)):
                    return problem
                other_size = other_size or problem
            if other_size and draw >= SAME_SIZE_DRAWS:
                return other_size
        keeps = " and keep the result that its words speak of" * self.claims
        cause = f"no other numbers for this problem are free of ties{keeps}."
        raise Refusal(cause, "Spread its numbers further apart, or remove `vary`.", self.place)

    def _moved(self, chance: Random, stretch: int) -> Floats:
        old, new = self.table.values, self.table.values.copy()
        drawn: dict[Any, float] = {}
        for row, column in sorted(self.free):
            among = old[np.triu_indices(len(old), 1)] if self.table.is_matrix else old[:, column]
            near = list(_near(old[row, column], among, self.decimals[column], stretch))
            # Rows that are the same stay the same.
            point = row if self.table.is_matrix or not self.table.rest else old[row].tobytes()
            new[row, column] = drawn.setdefault((point, column), chance.choice(near))
            if self.table.is_matrix:
                new[column, row] = new[row, column]
        return new

    def _trial(self, values: Floats) -> tuple[Problem, list[dict[str, Any]]]:
        unfit, old = Refusal("these numbers will not do."), self.table.values
        if np.array_equal(values, old, True) or (
            self.table.rest and _distinct_rows(values) < _distinct_rows(old)
        ):
            raise unfit
        texts = {
            at: f"{values[cell] + 0:.{self.decimals[cell[1]]}f}"
            for at, cell in self.cells.items()
            if values[cell] != old[cell]
        }
        source = retyped(self.source, texts)
        # A note is about the numbers as they were, and so may a title be.
        stale = {"note", *(n.key for n in self.numerals if n.key == "title")}
        source = source._replace(
            pairs=[p for p in source.pairs if canonical(p[0].text) not in stale]
        )
        problem = Problem.from_source(worth(source, self.question.marks or 0))
        answers = list(_untied(problem.question))
        table = problem.question.exercise and cells_of(problem.question.exercise)
        # A table's layout is judged by its numbers, so it may now be read in another way.
        if table and not (
            table.rest == self.table.rest and np.array_equal(table.values, values, True)
        ):
            raise unfit
        if self.claims and decisions(answers) != decisions(self.answers):
            raise unfit
        # Parts share the marks by their work, which other numbers may change.
        if [p.marks for p in problem.question.parts] != [p.marks for p in self.question.parts]:
            raise unfit
        return problem, answers


def _is_fixed(numeral: Numeral, keys: set[str]) -> bool:
    """Whether a number in a sentence counts something, or is given to one of these keys."""
    text, (start, end) = numeral.match.string, numeral.match.span()
    given = re.search(r"(\w+) *= *(?:[(\[][-−\d.,\s\[\]]*)?$", text[:start])
    is_given = given and canonical(given[1]) in keys and not _CLAIM.search(text[:start])
    is_named = _NAMED.search(text[:start]) and not re.match(r",? [-−]?\d", text[end:])
    return bool(is_given or is_named or _COUNTED.match(text, end))


def _has_claim(text: str) -> bool:
    return bool(re.search(r"(?i)\b(show|verify|confirm|check|prove) that\b|\bwhy\b", text))


def _untied(question: Question) -> Iterator[dict[str, Any]]:
    for _, exercise in question.worked_parts:
        trial = tried(exercise)
        if trial.tied or not survives_rounding(exercise, trial):
            raise Refusal("there is a tie.")
        yield trial.answer


def _near(value: float, column: Floats, decimals: int, stretch: int) -> Iterator[float]:
    """As round as the column's values are, and within the bounds that they seem to have."""
    column, scale = column[~np.isnan(column)], 10**decimals
    wholes: Sequence[int] = [round(x * scale) for x in column.tolist()]
    # Two or three round numbers may be so by chance.
    unit = next(u for u in (1000, 100, 50, 10, 5, 1) if gcd(*wholes, len(wholes) < 4) % u == 0)
    low, high = column.min(), column.max()
    reach = max(round(REACH * ((high - low) or abs(high)) * scale / unit), 1) * stretch
    for step in range(-min(reach, 50), min(reach, 50) + 1):
        new = (round(value * scale) + step * unit) / scale
        if not (new <= 0 < low or new < 0 == low or (low >= 0 and high <= 1 < new)):
            yield new


def _distinct_rows(values: Floats) -> int:
    return len({row.tobytes() for row in values + 0})


def _size(answer: dict[str, Any]) -> dict[str, int]:
    """How long its lists are, and how many times it goes round."""
    lengths = {key: len(value) for key, value in answer.items() if isinstance(value, list)}
    return {key: answer[key] for key in ("iterations", "epochs") if key in answer} | lengths
