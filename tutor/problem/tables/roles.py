"""What each column is for, as far as the problem's keys say."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from tutor.working.prose import counted

from .. import keys
from ..ambiguity import Ambiguity, Reading, either
from ..cells import are_bits, are_classes, are_distinct, are_numbers, are_words, is_serial
from ..checked import CheckedKeys
from ..data import Data, numbered
from ..keys import Key
from ..refusal import Refusal, did_you_mean, listed, quoted
from ..scalars import canonical, fold
from .grid import Grid
from .headings import without_unit
from .wanted import Wanted

# From this many rows a table is a data set, whose classes show by their values alone.
_DATA_SET = 30
_COUNTS = ("count", "counts", "frequency", "freq", "instances", "cases")


class Roles:
    """Each role is a position among the columns.

    The keys give `picked` (the features that they name), `count` and `text`. The other columns are
    `free` until they become the `target` or the `names`, or are left out.
    """

    def __init__(self, grid: Grid, given: CheckedKeys, wanted: Wanted) -> None:
        self.grid = grid
        self.given = given
        self.wanted = wanted
        self.width = len(grid.header) if grid.header else grid.width
        self.headings = self._headings()
        features = given.get(keys.FEATURES) or []
        self.all_features = [word.lower() for word in features] == ["all"]
        self.picked = [] if self.all_features else self._picked(features)
        self.count = self._count()
        self.text = self.named_by(keys.TEXT)
        taken = {*self.picked, self.count, self.text}
        self.free = [at for at in range(self.width) if at not in taken]
        self.target: int | None = None
        self.names: int | None = None

    def title(self, at: int) -> str:
        """What to type for a column."""
        return self.headings[at] or str(at + 1 - self.grid.named)

    def titles(self, columns: list[int]) -> str:
        return ", ".join(map(self.title, columns))

    def called(self, at: int) -> str:
        """A column, in a message."""
        return f"column {quoted(self.title(at)) if self.headings[at] else self.title(at)}"

    def note(self, at: int, words: str) -> None:
        self.grid.notes.append(f"Column{self.called(at).removeprefix('column')} {words}")

    def leave_out(self, at: int, why: str) -> None:
        self.free.remove(at)
        if not self.picked:
            self.note(at, f"is left out: {why}.")

    def set_target(self, at: int | None) -> None:
        self.target = at
        self.free = [other for other in self.free if other != at]

    def is_text(self, at: int) -> bool:
        cells = self.grid.column(at)
        return are_words(cells) and not (self.wanted.bits and are_bits(cells))

    def looks_like_classes(self, at: int) -> bool:
        """Whether it has a few values, which are about equally common."""
        return are_classes(self.grid.spread(at), even=True)

    def stands_out(self, at: int) -> bool:
        """Whether a data set's first or last column is like classes, where most are not."""
        if len(self.grid) < _DATA_SET or at not in (self.free[0], self.free[-1]):
            return False
        if self.wanted.categories or self.wanted.words or self.grid.array is not None:
            return False
        some = self.free[:: len(self.free) // 8 + 1]
        return self.looks_like_classes(at) and 2 * sum(map(self.looks_like_classes, some)) < len(
            some
        )

    def named_by(self, key: Key[str]) -> int | None:
        return self.find(key, self.given.need(key)) if key in self.given else None

    def find(self, key: Key[Any], word: str) -> int:
        """A column by its heading, with or without the unit, or by its number."""
        for form in (str.strip, canonical, without_unit):
            found = [
                at for at, name in enumerate(self.headings) if name and form(name) == form(word)
            ]
            if len(found) == 1:
                return found[0]
        if number := re.fullmatch(r"(x?)([1-9]\d{0,4})", fold(word)):
            has_names = self.is_text(0) and not self.wanted.categories
            skipped = self.grid.named or (has_names and number[1] == "x")
            if (at := int(number[2]) - 1 + skipped) < self.width:
                return at
        known = [name for name in self.headings if name]
        fix = f"The columns are {listed(known)}." if known else "Give its number, or add `columns`."
        cause = f"there is no single column called {quoted(word)}."
        raise self.given.refusal(key, cause, fix if found else did_you_mean(word, known) or fix)

    @property
    def features(self) -> list[int]:
        found = self.picked or self.free
        return found if self.text is None or self.text in found else sorted([*found, self.text])

    def empty_data(self, names: Sequence[str] | None) -> Data:
        """With all that the roles say of it, and no features or values yet."""
        data = Data(names or numbered("P", len(self.grid)), bool(names), [], np.empty(0))
        data.headed = any(self.headings[at] for at in self.features)
        data.style = self.given.style._replace(bits=self.wanted.bits)
        if self.text is not None:
            data.text = self.features.index(self.text)
        if self.target is not None and self.wanted.target != "none":
            unheaded = "value" if self.wanted.target == "value" else "class"
            data.target = self.headings[self.target] or unheaded
        return data

    def check(self, offer_target: bool) -> None:
        """Once every role is given. With `offer_target`, a feature of words may be the class."""
        features = self.features
        for key, at in ((keys.COUNT, self.count), (keys.TEXT, self.text)):
            if at is not None and (at == self.target or self.is_text(at) != (key is keys.TEXT)):
                holds = "words" if self.is_text(at) else "numbers"
                cause = f"{self.called(at)} holds {'the classes' if at == self.target else holds}."
                raise self.given.refusal(key, cause, f"Name another. {key.help}")
        if self.target is not None and self.target in features:
            cause = f"{self.called(self.target)} is both a feature and the target."
            raise self.given.refusal(keys.FEATURES, cause, "Leave it out of `features`.")
        if not features and self.wanted.supervised:
            cause = "a row needs at least one feature, and then its class or value."
            raise Refusal(cause, "Write each row as in `[167, 51, Normal]`.", self.grid.place(0))
        if not features:
            raise Refusal("a row needs at least one value.", "Add one.", self.grid.place(0))
        takes_words = self.wanted.categories or (self.wanted.words and len(features) == 1)
        if not takes_words and len(self.grid) > 1:
            for at in filter(self.is_text, features):
                raise self._words_for_numbers(at, offer_target)

    def _words_for_numbers(self, at: int, offer_target: bool) -> Ambiguity:
        readings = []
        if offer_target and not (self.target is not None and self.is_text(self.target)):
            readings.append(Reading("it is the class", {"target": self.title(at)}))
        if numeric := self.titles([n for n in self.features if not self.is_text(n)]):
            readings.append(Reading("only numbers are to be used", {"features": numeric}))
        if "metric" in self.given.known:
            readings.append(Reading("values are only to be matched", {"metric": "hamming"}))
        cause = f"{self.called(at)} holds words, where numbers are needed."
        return Ambiguity(cause, readings, self.grid.place(0, at), confirm=True)

    def _headings(self) -> list[str]:
        """`columns` may leave out the names of the rows, and the class."""
        columns, width = self.given.get(keys.COLUMNS), self.width
        if columns is None:
            return self.grid.header or [""] * width
        first = self.grid.column(0)
        has_names = self.grid.named or (are_distinct(first) and not are_numbers(first))
        if len(columns) < width and (has_names or (is_serial(first) and not self.grid.listed)):
            columns = [self.grid.header[0] if self.grid.header else "id", *columns]
        if len(columns) == width - 1 and (self.wanted.supervised or self.is_text(width - 1)):
            columns = [*columns, ""]
        if len(columns) != width:
            has = counted(len(self.given.need(keys.COLUMNS)), "name")
            cause = (
                f"`columns` has {has}, but a row has {counted(width - self.grid.named, 'value')}."
            )
            raise self.given.refusal(keys.COLUMNS, cause, "Give one name for each column.")
        return columns

    def _picked(self, words: list[str]) -> list[int]:
        # With no commas, `features: sepal length` may be one heading.
        if words and canonical("".join(words)) in map(canonical, filter(None, self.headings)):
            words = [" ".join(words)]
        return list(dict.fromkeys(self.find(keys.FEATURES, word) for word in words))

    def _count(self) -> int | None:
        if keys.COUNT.name not in self.given.known:
            return None
        if (word := self.given.get(keys.COUNT)) is not None:
            return None if word.lower() == "none" else self.find(keys.COUNT, word)
        for at, heading in enumerate(self.headings):
            if canonical(heading) in _COUNTS and at not in self.picked and not self.is_text(at):
                cause = f"{self.called(at)} could count the rows, or be data."
                ways = {heading: "it says how many times each row occurs", "none": "it is data"}
                raise either(cause, "count", ways, self.grid.place(0, at))
        return None
