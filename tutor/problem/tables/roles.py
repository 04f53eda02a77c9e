"""Which column holds the names, which the target, and which the features."""

import re
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tutor.working.prose import counted

from .. import keys
from ..cells import are_distinct, are_numbers, are_words, is_query, is_serial
from ..keys import Key
from ..refusal import Refusal, did_you_mean, listed, quoted
from ..scalars import canonical, fold
from .grid import Grid
from .headings import heads_classes, heads_names, heads_remarks, heads_working
from .naming import Candidate

if TYPE_CHECKING:
    from ..given import Given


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


class Roles:
    """`names`, `target` and `features` are positions among the columns."""

    def __init__(self, grid: Grid, given: "Given", wanted: Wanted) -> None:
        self.grid = grid
        self.given = given
        self.wanted = wanted
        self.width = len(grid.header) if grid.header else grid.width
        self.headings = self._headings()
        self.picked = self._picked()
        self.idle = self._idle()
        self.target = self._target()
        labels = self._name_columns()
        self.names = labels[-1] if labels else None
        rest = [at for at in self._unpicked() if at != self.target and at not in labels]
        self.features = self.picked or self._usable(rest)
        self._check()

    def _implied_width(self) -> int:
        """As `Candidate.implied`."""
        if self.picked or keys.ID in self.given:
            return len(self.picked) or -1
        if keys.QUERY not in self.given:
            return 0
        query = self.given.grid(keys.QUERY)
        if query.named and query.width == 2:
            return sum(not is_query(cell) for cell in query.column(1))
        return len(query) if query.form == "flat" else len(query.rows[-1]) - query.named

    def _headings(self) -> list[str]:
        columns, width = self.given.get(keys.COLUMNS), self.width
        if columns is None:
            return self.grid.header or [""] * width
        first = self.grid.column(0)
        labelled = self.grid.named or (are_distinct(first) and not are_numbers(first))
        if len(columns) < width and (labelled or (is_serial(first) and not self.grid.listed)):
            columns = [self.grid.header[0] if self.grid.header else "id", *columns]
        if len(columns) == width - 1 and (self.wanted.supervised or self._is_text(width - 1)):
            columns = [*columns, ""]
        if len(columns) != width:
            has, needs = len(self.given.need(keys.COLUMNS)), width - self.grid.named
            cause = (
                f"`columns` has {counted(has, 'name')}, but a row has {counted(needs, 'value')}."
            )
            raise self.given.refusal(keys.COLUMNS, cause, "Give one name for each column.")
        return columns

    def title(self, at: int) -> str:
        """What to type for a column."""
        return self.headings[at] or str(at + 1 - self.grid.named)

    def _find(self, key: Key[Any], word: str) -> int:
        """A column by its heading, with or without the unit, or by its number."""
        for form in (str.strip, canonical, lambda text: canonical(re.sub(r"[(\[].*", "", text))):
            found = [
                at for at, name in enumerate(self.headings) if name and form(name) == form(word)
            ]
            if len(found) == 1:
                return found[0]
        if number := re.fullmatch(r"(x?)([1-9]\d{0,4})", fold(word)):
            labelled = self._is_text(0) and not self.wanted.categories
            skipped = self.grid.named or (labelled and number[1] == "x")
            if (at := int(number[2]) - 1 + skipped) < self.width:
                return at
        known = [name for name in self.headings if name]
        fix = f"The columns are {listed(known)}." if known else "Give its number, or add `columns`."
        cause = f"there is no single column called {quoted(word)}."
        raise self.given.refusal(key, cause, fix if found else did_you_mean(word, known) or fix)

    def _picked(self) -> list[int]:
        words = self.given.get(keys.FEATURES) or []
        if canonical("".join(words)) in map(canonical, filter(None, self.headings)):
            words = [" ".join(words)]
        return list(dict.fromkeys(self._find(keys.FEATURES, word) for word in words))

    def _target(self) -> int | None:
        if (word := self.given.get(keys.TARGET)) is not None:
            return self._find(keys.TARGET, word)
        if not self.wanted.supervised:
            return None
        *free, last = self._unpicked() or [self.width - 1]
        rivals = [at for at in free if heads_classes(self.headings[at])]
        if not rivals or heads_classes(self.headings[last]):
            return last
        if self._is_text(rivals[0]) and not self.wanted.categories:
            return rivals[0] if self.wanted.target == "class" else last
        if self._is_text(last) and not heads_names(self.headings[last]):
            return last
        one, other = self.title(rivals[0]), self.title(last)
        cause = f"the column to predict could be {quoted(one)} or the last, {quoted(other)}."
        raise self.given.refusal(keys.DATA, cause, f"Add `target: {one}` or `target: {other}`.")

    def _unpicked(self) -> list[int]:
        return [at for at in range(self.width) if at not in self.picked and at not in self.idle]

    def _idle(self) -> set[int]:
        """Columns of remarks, blank ones, and a worked `Distance` or `Rank` after the class."""
        if not self.grid.header or self.wanted.missing:
            return set()
        blank = self.grid.empty_columns(self.width)
        remarks = {at for at, name in enumerate(self.headings) if heads_remarks(name)}
        blank -= {at for at in blank if heads_classes(self.headings[at])}
        after = [at for at, name in enumerate(self.headings) if heads_classes(name)][:1]
        worked = {
            at for n in after for at in range(n, self.width) if heads_working(self.headings[at])
        }
        return blank | worked | {at for at in remarks if not are_numbers(self.grid.column(at))}

    def _name_columns(self) -> list[int]:
        """Those that only label the rows. The last of them gives the names."""
        word, found = self.given.get(keys.ID), [0] * self.grid.named
        if word is not None and word.lower() in ("none", "no") and word not in self.headings:
            return found
        chosen = [] if word is None else [self._find(keys.ID, word)]
        free = [at for at in self._unpicked() if at != self.target]
        for position, at in enumerate(free):
            leads = position == len(found)
            if at in found or (not leads and not self.headings[at]):
                continue
            if at in chosen or self._candidate(at, leads, free[len(found) + 1 :]).holds_names():
                found.append(at)
        # An index that repeats, or a surname that two rows share, cannot name them.
        return sorted(found, key=lambda at: are_distinct(self.grid.column(at))) + chosen

    def _candidate(self, at: int, leads: bool, rest: list[int]) -> Candidate:
        categories = self.wanted.categories
        measures = [n for n in rest if categories or not self._is_text(n)] if leads else rest
        others = len(self.picked or measures or rest)
        heading = self.headings[at]
        return Candidate(self.grid, at, heading, leads, others, categories, self._implied_width)

    def _is_text(self, at: int) -> bool:
        return are_words(self.grid.column(at))

    def _usable(self, features: list[int]) -> list[int]:
        """A method that has no use for classes leaves out a last column of them."""
        for at in sorted(self.idle - {self.target}):
            self.grid.notes.append(f"Column {self.title(at)} is left out, as it is not data.")
        if self.target is not None or len(features) < 2 or self.wanted.missing:
            return features
        heading = self.headings[features[-1]]
        words = self._is_text(features[-1]) and not self.wanted.categories
        if not words and not (heads_classes(heading) and self.wanted.by_feature):
            return features
        self.grid.notes.append(f"{heading or 'The last column'} holds labels, so it is left out.")
        return features[:-1]

    def _check(self) -> None:
        if self.target in self.features:
            cause = f"{quoted(self.title(self.target or 0))} is both a feature and the target."
            raise self.given.refusal(keys.FEATURES, cause, "Leave it out of `features`.")
        if not self.features and self.wanted.supervised:
            cause = "a row needs at least one feature, and then its class or value."
            raise Refusal(cause, "Write each row as in `[167, 51, Normal]`.", self.grid.place(0))
        if not self.features:
            raise Refusal("a row needs at least one value.", "Add one.", self.grid.place(0))
        spelt = self.wanted.words and len(self.features) == 1
        for at in () if self.wanted.categories or spelt else self.features:
            if self._is_text(at) and len(self.grid) > 1:
                raise self._words_for_numbers(at)

    def _words_for_numbers(self, at: int) -> Refusal:
        cause = f"column {quoted(self.title(at))} holds words, where numbers are needed."
        others = [self.title(n) for n in self.features if not self._is_text(n)]
        fixes = [f"leave it out with `features: {', '.join(others)}`"] * (0 < len(others) < 9)
        if self.wanted.supervised and not self._is_text(self.target or 0):
            fixes.insert(0, f"add `target: {self.title(at)}` if it is the class")
        if "metric" in self.given.known:
            fixes.append("compare words with `metric: hamming`")
        fix = ", or ".join(fixes) or "write it as numbers"
        return Refusal(cause, f"{fix[0].upper()}{fix[1:]}.", self.grid.place(0, at))
