"""A lecturer's own problem with other numbers. Its words, names, settings and marks stay."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from math import gcd
from operator import itemgetter
from random import Random
from typing import Any

import numpy as np

from tutor.methods.exercise import Exercise
from tutor.problem.keys import QUERY
from tutor.problem.refusal import Place, Refusal, quoted
from tutor.problem.scalars import canonical
from tutor.working.arrays import Floats

from .drafting import decisions, survives_rounding, tried
from .numerals import Cell, Cells, Numeral, cell_given, cells_of, numerals, retyped
from .problems import DATA_KEYS, Problem, worth

MOST_DRAWS = 400
# After so many draws, a variant may have more or fewer steps than the problem.
SAME_SIZE_DRAWS = 40
MOST_NUMBERS = 1_000
# How far a number may move, as a share of its column's range.
REACH = 0.12
# Keys by what their numbers are: the data, or mentions that may quote the data.
_TABLES = {key.name for key in (*DATA_KEYS, QUERY)}
_COUNTS = {"tp", "fn", "fp", "tn", "errors"}
_STARTS = {"centroids", "medoids", "means", "clusters", "test", "query"}
_WORDS = {"question", "points"}
# What follows the number in "2 decimals", and what comes before it in "iteration 2".
_COUNTED = re.compile(
    r"(?i)[ -]?(decimal|d\.?p\b|significant|s\.?f\b|iteration|epoch|pass|step|round|cluster|group"
    r"|nearest|neighbo|nn\b|means|medoids|fold|d\b|dimension|feature|class|point|row|mark"
    r"|(st|nd|rd|th)\b|/[a-z]|\]\s*$)"
)
_NAMED = re.compile(r"(?i)(\b(iteration|epoch|step|cluster|class|week|question|row)|\^) *$")
# A question that states a result, and the words before a number in that sentence.
_CLAIM = re.compile(r"(?i)\b(show|verify|confirm|check|prove) that\b|\bwhy\b")
_IN_CLAIM = re.compile(r"(?i)\b(show|verify|confirm|check|prove|explain why)\b(?:(?![.?] ).)*$")


class Varied:
    """`cells` gives the cell of `table` that a numeral stands for, by its place in `numerals`.

    The cells that are `free` move, and each numeral is typed again from its cell.
    """

    def __init__(self, problem: Problem, place: Place) -> None:
        self.place, self.question = place, problem.question
        if not (exercise := self.question.exercise):
            raise Refusal("a written question has no numbers to vary.", "Remove `vary`.", place)
        names = {spelling: key.name for key in exercise.method.keys for spelling in key.spellings}
        self.numerals = [
            n._replace(key=n.key if n.in_part and n.key in _WORDS else names.get(n.key, n.key))
            for n in numerals(self.question.source)
        ]
        self.table, self.cells = self._find_cells(exercise)
        self.decimals = dict.fromkeys(range(self.table.values.shape[1]), 0)
        for at, (_, column) in self.cells.items():
            for alike in self.decimals if self.table.is_matrix else [column]:
                self.decimals[alike] = max(self.decimals[alike], self.numerals[at].decimals)
        self.free = {cell for cell in self.cells.values() if self._may_move(*cell)}
        if self.free:
            self._follow_mentions({"w", *(a for a in names if names[a] not in _STARTS | _TABLES)})
        if not self.free:
            fix = f"Only measurements and counts vary. Use `generate: {exercise.name}` instead."
            raise Refusal("this problem has no numbers that can be varied.", fix, place)
        parts = self.question.parts
        words = [self.question.text, *(part.text for part in parts)]
        self.states_result = any(map(_CLAIM.search, words)) or any(part.points for part in parts)
        self.answers = [tried(each).answer for _, each in self.question.worked_parts]

    def _find_cells(self, exercise: Exercise) -> tuple[Cells, dict[int, Cell]]:
        """A problem with no table has its counts as one column."""
        own = {at: numeral for at, numeral in enumerate(self.numerals) if not numeral.in_part}
        if len(own) > MOST_NUMBERS:
            cause = f"a problem that varies has at most {MOST_NUMBERS:,} numbers."
            raise Refusal(cause, "Use fewer rows, or remove `vary`.", self.place)
        if table := cells_of(exercise):
            find = partial(cell_given, exercise, self.question.source, table)
            found = {at: find(at, numeral) for at, numeral in own.items() if numeral.key in _TABLES}
            return table, {at: cell for at, cell in found.items() if cell}
        counts = {at: numeral.value for at, numeral in own.items() if numeral.key in _COUNTS}
        column = np.reshape([*counts.values()], (-1, 1))
        return Cells(column), {at: (row, 0) for row, at in enumerate(counts)}

    def _may_move(self, row: int, column: int) -> bool:
        """A matrix's diagonal stays, and so does a column of bits or signs."""
        if self.table.is_matrix:
            return row != column
        return not set(self.table.values[:, column].tolist()) <= {-1, 0, 1}

    def _follow_mentions(self, setting_keys: set[str]) -> None:
        """Give cells to the numerals of a start or a sentence that quotes the data."""
        others = [(at, n) for at, n in enumerate(self.numerals) if at not in self.cells]
        no_settings = {*_WORDS, *_STARTS, "title", "note", "marks"}
        settings = {n.value for _, n in others if n.key not in no_settings}
        in_words = [(at, n) for at, n in others if n.key in _WORDS]
        # "3 rounds" may yet be a cell, in a table of rounds played.
        counting = {n.value for _, n in in_words if _counts(n)}
        self.free = {cell for cell in self.free if self.table.values[cell] not in counting}
        mentions = [(at, n) for at, n in others if n.key in _STARTS]
        mentions += [(at, n) for at, n in in_words if not (_counts(n) or _sets(n, setting_keys))]
        for key, group in groupby(mentions, lambda mention: mention[1].key):
            left = list(group)
            while left:
                numeral, line = left[0][1], self._quoted_line([n.value for _, n in left])
                if key in _WORDS:
                    line = line if self._follows(numeral, line, settings) else []
                elif not line:
                    settings.add(numeral.value)
                self.cells |= {at: cell for (at, _), cell in zip(left, line)}
                left = left[len(line) or 1 :]

    def _quoted_line(self, numbers: list[float]) -> list[Cell]:
        """The cells of the column or the row that these numbers start with."""
        values, known = self.table.values, sorted(set(self.cells.values()))
        asked = {at for at, n in enumerate(self.numerals) if n.key == QUERY.name and not n.in_part}
        queries = {cell for at, cell in self.cells.items() if at in asked}
        by_column = sorted((cell for cell in known if cell not in queries), key=itemgetter(1))
        columns = [list(cells) for _, cells in groupby(by_column, itemgetter(1))]
        rows = [list(cells) for _, cells in groupby(known, itemgetter(0))]
        lines = [] if self.table.is_matrix else columns + rows[::-1]
        return next((x for x in lines if [values[cell] for cell in x] == numbers[: len(x)]), [])

    def _follows(self, numeral: Numeral, line: list[Cell], settings: set[float]) -> bool:
        """Whether a sentence surely quotes this line of the table, from this numeral on.

        If not, the cells that have its value stay. A number that may be a result is refused.
        """
        values, before = self.table.values, numeral.before
        is_setting = bool({numeral.value, numeral.value / 100} & settings)
        same = {at: cell for at, cell in self.cells.items() if values[cell] == numeral.value}
        if numeral.key == "points" or _IN_CLAIM.search(before) or not (is_setting or same):
            words = quoted(" ".join([*before.split()[-3:], numeral.match[0]]))
            cause = f"the number in {words} may be wrong once the data changes."
            fix = "Take it out, or write it in words if it always holds."
            raise Refusal(cause, fix, self.place)
        is_start_or_count = any(self.numerals[at].key in _STARTS | _COUNTS for at in same)
        is_sure = len(line) > 1 or (is_start_or_count and len(set(same.values())) == 1)
        if is_sure and not {values[cell] for cell in line} <= settings:
            return True
        self.free -= set(same.values())
        return False

    def variant(self, seed: str) -> Problem:
        """Free of ties, and if it can be, with as many steps as the problem itself."""
        chance, other_size = Random(f"vary {seed}"), None
        for draw in range(MOST_DRAWS):
            with suppress(Refusal):
                values = self._moved(chance, stretch=1 + draw // 100)
                if found := self._if_sound(values):
                    problem, answers = found
                    if list(map(_size, answers)) == list(map(_size, self.answers)):
                        return problem
                    other_size = other_size or problem
            if other_size and draw >= SAME_SIZE_DRAWS:
                return other_size
        keeps = " and keep the result that its words speak of" * self.states_result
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

    def _with_values(self, values: Floats) -> Problem:
        texts = {
            at: f"{values[cell] + 0:.{self.decimals[cell[1]]}f}"
            for at, cell in self.cells.items()
            if values[cell] != self.table.values[cell]
        }
        source = retyped(self.question.source, texts)
        # A note is about the numbers as they were, and so may a title be.
        stale = {"note", *(n.key for n in self.numerals if n.key == "title")}
        pairs = [pair for pair in source.pairs if canonical(pair[0].text) not in stale]
        return Problem.from_source(worth(source._replace(pairs=pairs), self.question.marks or 0))

    def _if_sound(self, values: Floats) -> tuple[Problem, list[dict[str, Any]]] | None:
        """The problem with these values, and its parts' answers, if it can stand for this one."""
        old, rest = self.table.values, self.table.rest
        if np.array_equal(values, old, True) or (rest and _distinct(values) < _distinct(old)):
            return None
        problem, answers = self._with_values(values), []
        for _, exercise in problem.question.worked_parts:
            trial = tried(exercise)
            if trial.tied or not survives_rounding(exercise, trial):
                return None
            answers.append(trial.answer)
        # A table's layout is judged by its numbers, so it may now be read in another way.
        table = problem.question.exercise and cells_of(problem.question.exercise)
        if table and not (table.rest == rest and np.array_equal(table.values, values, True)):
            return None
        if self.states_result and decisions(answers) != decisions(self.answers):
            return None
        # Parts share the marks by their work, which other numbers may change.
        if [p.marks for p in problem.question.parts] != [p.marks for p in self.question.parts]:
            return None
        return problem, answers


def _counts(numeral: Numeral) -> bool:
    """Whether a number in a sentence counts or names something."""
    is_named = _NAMED.search(numeral.before) and not re.match(r",? [-−]?\d", numeral.after)
    return bool(is_named or _COUNTED.match(numeral.after))


def _sets(numeral: Numeral, keys: set[str]) -> bool:
    """Whether a sentence gives the number to one of these keys, as in "k = 2"."""
    given = re.search(r"(\w+) *= *(?:[(\[][-−\d.,\s\[\]]*)?$", numeral.before)
    return bool(given and canonical(given[1]) in keys and not _IN_CLAIM.search(numeral.before))


def _near(value: float, column: Floats, decimals: int, stretch: int) -> Iterator[float]:
    """What a value may move to: as round as its column, and within the bounds that seem to hold."""
    column, scale = column[~np.isnan(column)], 10**decimals
    wholes = [round(x * scale) for x in column.tolist()]
    # Two or three round numbers may be so by chance.
    divisor = gcd(*wholes) if len(wholes) > 3 else 1
    unit = next(unit for unit in (1000, 100, 50, 10, 5, 1) if divisor % unit == 0)
    low, high = column.min(), column.max()
    reach = max(round(REACH * ((high - low) or abs(high)) * scale / unit), 1) * stretch
    for step in range(-min(reach, 50), min(reach, 50) + 1):
        new = (round(value * scale) + step * unit) / scale
        loses_sign = new <= 0 < low or new < 0 == low
        if not loses_sign and not (low >= 0 and high <= 1 < new):
            yield new


def _distinct(rows: Floats) -> int:
    return len({row.tobytes() for row in rows + 0})


def _size(answer: dict[str, Any]) -> dict[str, int]:
    """How long its lists are, and how many times it goes round."""
    lengths = {key: len(value) for key, value in answer.items() if isinstance(value, list)}
    return {key: answer[key] for key in ("iterations", "epochs") if key in answer} | lengths
