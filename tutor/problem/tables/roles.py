"""Which column holds the names, which the target, and which the features."""

import re
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tutor.working.prose import counted

from .. import keys
from ..ambiguity import Ambiguity, Reading, either
from ..cells import are_bits, are_classes, are_distinct, are_numbers, are_words, is_serial
from ..keys import Key
from ..refusal import Refusal, did_you_mean, listed, quoted
from ..scalars import canonical, fold
from .grid import Grid
from .headings import heads_classes, heads_remarks, heads_working
from .naming import Candidate

if TYPE_CHECKING:
    from ..given import Given

# From this many rows a table is a data set, whose classes show by their values alone.
DATA_SET = 30


class Wanted(NamedTuple):
    """What a method asks of its data. `Given.data` describes these."""

    target: Literal["none", "optional", "class", "value"]
    categories: bool
    words: bool
    missing: bool
    most: int
    by_feature: bool

    @property
    def supervised(self) -> bool:
        return self.target in ("class", "value")

    @property
    def bits(self) -> bool:
        """Whether yes and no stand for 1 and 0."""
        return self.words and not self.categories


class Roles:
    """`names`, `target` and `features` are positions among the columns."""

    def __init__(self, grid: Grid, given: "Given", wanted: Wanted) -> None:
        self.grid = grid
        self.given = given
        self.wanted = wanted
        self.width = len(grid.header) if grid.header else grid.width
        self.headings = self._headings()
        self.picked = self._picked()
        self.free = [at for at in range(self.width) if at not in self.picked]
        self._leave_out_idle()
        self.target = self._target()
        self.free = [at for at in self.free if at != self.target]
        self.names = self._names()
        self.features = self.picked or self._features()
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
            return self.width - 1 if chosen is None else chosen
        from .targets import default_target

        return default_target(self)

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
        others = len(self.picked or measures or rest)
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
