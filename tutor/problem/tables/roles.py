"""Which column holds the names, which the target, and which the features."""

import re
from typing import Any

from tutor.working.prose import counted

from .. import keys
from ..ambiguity import Ambiguity, Reading, either
from ..cells import (
    are_bits,
    are_classes,
    are_distinct,
    are_numbers,
    are_words,
    is_gap,
    is_query,
    is_serial,
    is_word,
    label_key,
)
from ..checked import CheckedKeys
from ..keys import QUERY, Key
from ..refusal import Refusal, did_you_mean, listed, quoted
from ..scalars import canonical, fold, to_number
from .forms import grid_of
from .grid import Grid
from .headings import heads_classes, heads_names, heads_remarks, heads_working
from .naming import Candidate
from .wanted import Wanted

# From this many rows a table is a data set, whose classes show by their values alone.
DATA_SET = 30
_COUNTS = ("count", "counts", "frequency", "freq", "instances", "cases")
_COORDINATE = r"[xX]_?[\d₁-₉]"


class Roles:
    """`names`, `target`, `count`, `text` and `features` are positions among the columns."""

    def __init__(self, grid: Grid, given: CheckedKeys, wanted: Wanted) -> None:
        self.grid = grid
        self.given = given
        self.wanted = wanted
        self.width = len(grid.header) if grid.header else grid.width
        self.headings = self._headings()
        self.picked = self._picked()
        self.count = self._count()
        self.text = self._find(keys.TEXT, given.need(keys.TEXT)) if keys.TEXT in given else None
        taken = {*self.picked, self.count, self.text}
        self.free = [at for at in range(self.width) if at not in taken]
        self._leave_out_idle()
        self.target = self._target()
        self.free = [at for at in self.free if at != self.target]
        self.names = self._names()
        self.features = self.picked or self._features()
        if self.text is not None and self.text not in self.features:
            self.features = sorted([*self.features, self.text])
        self._check()

    def title(self, at: int) -> str:
        """What to type for a column."""
        return self.headings[at] or str(at + 1 - self.grid.named)

    def called(self, at: int) -> str:
        return f"column {quoted(self.title(at)) if self.headings[at] else self.title(at)}"

    def is_text(self, at: int) -> bool:
        cells = self.grid.column(at)
        return are_words(cells) and not (self.wanted.bits and are_bits(cells))

    def _headings(self) -> list[str]:
        columns, width = self.given.get(keys.COLUMNS), self.width
        if columns is None:
            return self.grid.header or [""] * width
        first = self.grid.column(0)
        labelled = self.grid.named or (are_distinct(first) and not are_numbers(first))
        if len(columns) < width and (labelled or (is_serial(first) and not self.grid.listed)):
            columns = [self.grid.header[0] if self.grid.header else "id", *columns]
        if len(columns) == width - 1 and (self.wanted.supervised or self.is_text(width - 1)):
            columns = [*columns, ""]
        if len(columns) != width:
            has, needs = len(self.given.need(keys.COLUMNS)), width - self.grid.named
            cause = (
                f"`columns` has {counted(has, 'name')}, but a row has {counted(needs, 'value')}."
            )
            raise self.given.refusal(keys.COLUMNS, cause, "Give one name for each column.")
        return columns

    def _find(self, key: Key[Any], word: str) -> int:
        """A column by its heading, with or without the unit, or by its number."""
        for form in (str.strip, canonical, lambda text: canonical(re.sub(r"[(\[].*", "", text))):
            found = [
                at for at, name in enumerate(self.headings) if name and form(name) == form(word)
            ]
            if len(found) == 1:
                return found[0]
        if number := re.fullmatch(r"(x?)([1-9]\d{0,4})", fold(word)):
            labelled = self.is_text(0) and not self.wanted.categories
            skipped = self.grid.named or (labelled and number[1] == "x")
            if (at := int(number[2]) - 1 + skipped) < self.width:
                return at
        known = [name for name in self.headings if name]
        fix = f"The columns are {listed(known)}." if known else "Give its number, or add `columns`."
        cause = f"there is no single column called {quoted(word)}."
        raise self.given.refusal(key, cause, fix if found else did_you_mean(word, known) or fix)

    def _picked(self) -> list[int]:
        words = [] if self.given.all_features else self.given.get(keys.FEATURES) or []
        if canonical("".join(words)) in map(canonical, filter(None, self.headings)):
            words = [" ".join(words)]
        return list(dict.fromkeys(self._find(keys.FEATURES, word) for word in words))

    def _count(self) -> int | None:
        """For the methods that take `count`."""
        if (word := self.given.get(keys.COUNT)) is not None:
            return None if word.lower() == "none" else self._find(keys.COUNT, word)
        for at, heading in enumerate(self.headings if keys.COUNT.name in self.given.known else ()):
            if canonical(heading) in _COUNTS and at not in self.picked and not self.is_text(at):
                cause = f"{self.called(at)} could count the rows, or be data."
                ways = {heading: "it says how many times each row occurs", "none": "it is data"}
                raise either(cause, "count", ways, self.grid.place(0, at))
        return None

    def _leave_out(self, at: int, why: str) -> None:
        self.free.remove(at)
        if not self.picked:
            self.grid.notes.append(f"C{self.called(at)[1:]} is left out: {why}.")

    def _leave_out_idle(self) -> None:
        """Blank columns, and remarks. `Remarks` that are Pass or Fail in every row are classes."""
        if not self.grid.header or self.wanted.missing:
            return
        blank, named = self.grid.empty_columns(self.width), self.given.get(keys.TARGET, "")
        for at in list(self.free):
            heading, cells = self.headings[at], self.grid.column(at)
            if heads_classes(heading) or (heading and canonical(heading) == canonical(named)):
                continue
            are_labels = all(cells) and (len(cells) < 3 or not are_distinct(cells))
            are_labels = are_labels and not self.is_text(at - 1)
            if at in blank:
                self._leave_out(at, "it is empty")
            elif heads_remarks(heading) and are_words(cells) and not are_labels:
                self._leave_out(at, "it holds remarks")

    def _target(self) -> int | None:
        word = self.given.get(keys.TARGET)
        if word is None and not self.wanted.supervised:
            return None
        chosen = None if word is None else self._find(keys.TARGET, word)
        self._leave_out_working(chosen)
        if chosen is not None or len(self.free) + len(self.picked) < 2 or not self.free:
            return max(self.free, default=self.width - 1) if chosen is None else chosen
        return _default_target(self)

    def _leave_out_working(self, target: int | None) -> None:
        """A book's table may go on after the class with each row's distance and rank."""
        kept = [at for at in self.free if not heads_working(self.headings[at])]
        worked = [at for at in self.free if kept and at > kept[-1]]
        if not worked or self.picked or target not in (None, kept[-1]):
            return
        if target is None and not heads_classes(self.headings[kept[-1]]):
            return
        from .plausible import are_worked

        if not are_worked(self.grid, self.given, kept[:-1], worked):
            columns, goal = [at for at in kept[:-1] if not self.is_text(at)], self.title(kept[-1])
            readings = [
                Reading(meaning, {"features": self._listed(features), "target": goal})
                for meaning, features in (("it is", columns), ("it is data", columns + worked))
            ]
            cause = f"{self.called(worked[0])} could be part of the working."
            raise Ambiguity(cause, readings, self.grid.place(0, worked[0]))
        for at in worked:
            self._leave_out(at, "it is part of the working")

    def _names(self) -> int | None:
        """Several columns may only label the rows. One of them gives the names."""
        word, found = self.given.get(keys.ID), [0] * self.grid.named
        none = word is not None and word.lower() in ("none", "no") and word not in self.headings
        chosen = [] if word is None or none else [self._find(keys.ID, word)]
        for position, at in enumerate([] if none else self.free):
            leads = position == len(found)
            if at in found or (not leads and not self.headings[at]):
                continue
            if at in chosen or self._holds_names(at, leads, self.free[len(found) + 1 :]):
                found.append(at)
        # An index that repeats, or a surname that two rows share, cannot name them.
        ranked = sorted(found, key=lambda at: are_distinct(self.grid.column(at))) + chosen
        for at in set(found) & set(self.free):
            is_index = not self.headings[at] and bool(self.grid.header)
            if at != ranked[-1] and not is_index:
                self._leave_out(at, "it only labels the rows")
                continue
            self.free.remove(at)
            if not (chosen or is_index or self.grid.named) and are_numbers(self.grid.column(at)):
                self.grid.notes.append(f"C{self.called(at)[1:]} names the rows. It is no feature.")
        return ranked[-1] if ranked else None

    def _holds_names(self, at: int, leads: bool, rest: list[int]) -> bool:
        categories = self.wanted.categories
        measures = [n for n in rest if categories or not self.is_text(n)] if leads else rest
        others = len(self.picked or measures or rest) + (self.text is not None)
        holds = Candidate(self.grid, at, self.headings[at], leads, others, categories).holds_names()
        if holds is None and not self.picked and keys.ID not in self.given:
            cause = f"{self.called(at)} could number the rows, or be a feature."
            ways = {self.title(at): "it numbers the rows", "none": "it is a feature"}
            raise either(cause, "id", ways, self.grid.place(0, at))
        return bool(holds)

    def _features(self) -> list[int]:
        """A method that has no use for classes leaves out a column of them."""
        if self.target is not None or self.wanted.missing or self.given.all_features:
            return self.free
        for at in self.free[::-1]:
            if len(self.free) > 1 and self._holds_classes(at):
                self._leave_out(at, "it holds classes, which this method does not use")
        return self.free

    def _holds_classes(self, at: int) -> bool:
        headed = heads_classes(self.headings[at])
        if self.is_text(at):
            last = at == self.free[-1] and not self.wanted.categories
            return last or (headed and self.wanted.by_feature)
        if not self.wanted.by_feature:
            return False
        if headed and are_classes(self.grid.spread(at)):
            return True
        if headed or self.stands_out(at):
            rest = self._listed([n for n in self.free if n != at])
            without = {"target": self.title(at)} if len(rest) > 40 else {"features": rest}
            readings = [
                Reading("it holds classes", without),
                Reading("it is a feature", {"features": "all"}),
            ]
            cause = f"{self.called(at)} could hold classes, or be a feature."
            raise Ambiguity(cause, readings, self.grid.place(0, at))
        return False

    def stands_out(self, at: int) -> bool:
        """Whether a data set's first or last column is like classes, where most are not."""
        if len(self.grid) < DATA_SET or at not in (self.free[0], self.free[-1]):
            return False
        if self.wanted.categories or self.wanted.words or self.grid.array is not None:
            return False
        some = self.free[:: len(self.free) // 8 + 1]
        return are_classes(self.grid.spread(at), even=True) and len(some) > 2 * sum(
            are_classes(self.grid.spread(n), even=True) for n in some
        )

    def _listed(self, columns: list[int]) -> str:
        return ", ".join(map(self.title, columns))

    def _check(self) -> None:
        for key, at in ((keys.COUNT, self.count), (keys.TEXT, self.text)):
            if at is not None and (at == self.target or self.is_text(at) != (key is keys.TEXT)):
                holds = "words" if self.is_text(at) else "numbers"
                cause = f"{self.called(at)} holds {'the classes' if at == self.target else holds}."
                raise self.given.refusal(key, cause, f"Name another. {key.help}")
        if self.target in self.features:
            cause = f"{self.called(self.target or 0)} is both a feature and the target."
            raise self.given.refusal(keys.FEATURES, cause, "Leave it out of `features`.")
        if not self.features and self.wanted.supervised:
            cause = "a row needs at least one feature, and then its class or value."
            raise Refusal(cause, "Write each row as in `[167, 51, Normal]`.", self.grid.place(0))
        if not self.features:
            raise Refusal("a row needs at least one value.", "Add one.", self.grid.place(0))
        spelt = self.wanted.words and len(self.features) == 1
        for at in () if self.wanted.categories or spelt else self.features:
            if self.is_text(at) and len(self.grid) > 1:
                raise self._words_for_numbers(at)

    def _words_for_numbers(self, at: int) -> Refusal:
        others = self._listed([n for n in self.features if not self.is_text(n)])
        readings = [Reading("only numbers are to be used", {"features": others})] * bool(others)
        if self.wanted.target != "none" and not (self.target and self.is_text(self.target)):
            readings.insert(0, Reading("it is the class", {"target": self.title(at)}))
        if "metric" in self.given.known:
            readings.append(Reading("values are only to be matched", {"metric": "hamming"}))
        cause = f"{self.called(at)} holds words, where numbers are needed."
        return Ambiguity(cause, readings, self.grid.place(0, at), confirm=True)


def _default_target(roles: Roles) -> int:
    """The last column, unless another is headed as the class, or it cannot hold classes."""
    *others, last = roles.free
    headed = [at for at in roles.free[::-1] if _is_headed(roles, at)]
    classifies = roles.wanted.target == "class"
    if headed and headed[0] != last:
        if re.fullmatch(_COORDINATE, roles.headings[last]):
            return headed[0]
        if roles.is_text(headed[0]) and not roles.wanted.categories:
            return headed[0] if classifies else last
        # Class may be an attribute, as on a ship, but hardly one of + and −, or of yes and no.
        is_verdict = {*map(fold, roles.grid.column(headed[0]))} in ({"+", "-"}, {"yes", "no"})
        if is_verdict or not roles.is_text(last) or heads_names(roles.headings[last]):
            raise _which(roles, [headed[0], last])
    if not classifies:
        return last
    if _holds_classes(roles, last):
        sure = bool(headed) or roles.is_text(last) or not others or roles.is_text(others[0])
        sure = sure or (
            bool(roles.headings[last]) and are_classes(roles.grid.spread(last), even=True)
        )
        if not sure and (
            roles.stands_out(others[0]) or _signs(roles, others[0]) - _signs(roles, last) == 2
        ):
            raise _which(roles, [others[0], last])
        return last
    rivals = [at for at in others[:50] if are_classes(roles.grid.spread(at), even=True)]
    words = [at for at in rivals if roles.is_text(at)]
    if len(words) == 1 and not roles.wanted.categories and not roles.is_text(last):
        roles.grid.notes.append(f"The classes are taken from {roles.called(words[0])}.")
        return words[0]
    if rivals := [at for at in rivals if at in others[:2] or at in words]:
        raise _which(roles, [*rivals[:3], last])
    readings = [
        Reading("it does hold the classes", {"target": roles.title(last)}),
        Reading("a number is to be predicted", {"method": "knn-regression"}),
    ]
    cause = "each row needs a class, but the last column does not look like classes."
    raise Ambiguity(cause, readings, roles.grid.place(0, last), confirm=True)


def _is_headed(roles: Roles, at: int) -> bool:
    """As the class, or as y beside x1 and x2."""
    beside = (re.fullmatch(_COORDINATE, heading) for heading in roles.headings)
    return heads_classes(roles.headings[at]) or (fold(roles.headings[at]) == "y" and any(beside))


def _signs(roles: Roles, at: int) -> int:
    """How much a column is like an SVM's classes: 2 for −1 and +1, and 1 for 0 and 1."""
    values = {to_number(cell) for cell in roles.grid.column(at)} - {None}
    return 2 if values == {-1, 1} else int(values == {0, 1})


def _which(roles: Roles, columns: list[int]) -> Ambiguity:
    readings = (Reading(f"it is {roles.called(at)}", {"target": roles.title(at)}) for at in columns)
    return Ambiguity("it is not clear which column to predict.", readings, roles.grid.place(0))


def _holds_classes(roles: Roles, at: int) -> bool:
    cells = [cell for cell in roles.grid.spread(at) if not is_gap(cell) and not is_query(cell)]
    headed = _is_headed(roles, at)
    if not are_numbers(cells):
        return len(set(map(label_key, cells))) < len(cells) or len(cells) < (10 if headed else 4)
    if any(map(is_word, cells)):
        return True
    if headed:
        return are_classes(cells) or (len(cells) < 10 and all(map(str.isdecimal, cells)))
    features = [n for n in roles.free[:-1] if not roles.is_text(n)]
    if len(features) == 1 and not roles.picked and roles.headings[at].lower() in ("", "y", "x2"):
        return are_classes(cells) and not _are_points(roles, features[0], at)
    return are_classes(cells)


def _are_points(roles: Roles, x: int, y: int) -> bool:
    """Whether pairs of numbers are points in the plane, and not a value and its class."""
    if QUERY in roles.given and [len(row) for row in grid_of(roles.given, QUERY).sample] == [1]:
        return False
    pairs = {(row[x], row[y]) for row in roles.grid.sample if len(row) > y and not is_gap(row[y])}
    labels = {to_number(label) for _, label in pairs}
    usual = any(labels <= codes for codes in ({0, 1}, {-1, 1}, {1, 2}))
    signed = any(label.startswith("+") for _, label in pairs)
    return not signed and (not usual or len(dict(pairs)) < len(pairs))
