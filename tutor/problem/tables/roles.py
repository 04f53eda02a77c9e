"""Which column holds the names, which the target, and which the features."""

import re
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tutor.working.prose import counted

from .. import keys
from ..cells import are_numbers, is_gap, is_number, is_serial, is_word
from ..keys import Key
from ..refusal import Refusal, did_you_mean, listed, quoted
from ..scalars import canonical, fold
from .grid import Grid
from .headings import heads_classes, heads_names, heads_remarks, heads_things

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

    def query_width(self) -> int:
        """How many values a query has, which tells how many features there are."""
        if keys.QUERY not in self.given:
            return 0
        query = self.given.grid(keys.QUERY)
        return len(query) if query.form == "flat" else len(query.rows[-1]) - query.named

    def _headings(self) -> list[str]:
        columns, width = self.given.get(keys.COLUMNS), self.width
        if columns is None:
            return self.grid.header or [""] * width
        first = self.grid.column(0)
        labelled = self.grid.named or (_are_distinct(first) and not are_numbers(first))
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
            skipped = self.grid.named or (
                bool(number[1]) and self._is_text(0) and not self.wanted.categories
            )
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
        """Columns of remarks, and those left blank to be worked in, such as `Distance`."""
        if not self.grid.header or self.wanted.missing:
            return set()
        blank = {at for at in range(self.width) if not any(self.grid.column(at))}
        if blank and len(self.grid) > len(self.grid.sample):
            blank -= {at for row in self.grid.rows for at in blank if any(row[at : at + 1])}
        remarks = {at for at, name in enumerate(self.headings) if heads_remarks(name)}
        blank -= {at for at in blank if heads_classes(self.headings[at])}
        return blank | {at for at in remarks if not are_numbers(self.grid.column(at))}

    def _name_columns(self) -> list[int]:
        """Those that only label the rows. The last of them gives the names."""
        word = self.given.get(keys.ID)
        free = [at for at in self._unpicked() if at != self.target]
        found = [0] * self.grid.named
        if (
            word is not None
            and canonical(word) in ("none", "no", "false")
            and word not in self.headings
        ):
            return found
        chosen = [] if word is None else [self._find(keys.ID, word)]
        for at in free[self.grid.named :]:
            leads = at == free[min(len(found), len(free) - 1)]
            if at not in chosen and self._holds_names(
                at, leads, len(free) + len(self.picked) - len(found) - 1
            ):
                found.append(at)
        # An index that repeats, or a surname that two rows share, cannot name them.
        found.sort(key=lambda at: _are_distinct(self.grid.column(at)))
        return [0] if self.grid.named and not chosen and len(found) == 1 else found + chosen

    def _holds_names(self, at: int, leads: bool, others: int) -> bool:
        heading, column = self.headings[at], self.grid.column(at)
        if not others or not (heading or leads):
            return False
        if heading == "#":
            return leads and is_serial(column)
        if heads_names(heading):
            return leads or (_are_distinct(column) and fold(heading) not in ("index", "no"))
        if not leads or (self.grid.named and not heads_things(heading)):
            return False
        if (
            at == 0
            and not heading
            and self.grid.header
            and all(self.grid.header[1:2])
            and self.grid.header[1] != "class"
        ):
            return not any(re.search(r"\d\.\d", cell) for cell in column)
        if not _are_distinct(column) or any(map(is_gap, column)):
            return False
        if (
            self._is_text(at)
            or self._is_enumerated(at)
            or all(re.fullmatch(r"\d+[A-Z]", c) for c in column)
        ):
            return (
                not self.wanted.categories
                or heads_things(heading)
                or self._like_names(column, others)
            )
        if heads_things(heading) and not are_numbers(column):
            return True
        return at == 0 and keys.ID not in self.given and self._is_numbering(heading, column, others)

    def _is_enumerated(self, at: int) -> bool:
        """`1.` or `1)`, but not NumPy's way of printing whole numbers."""
        column, beside = self.grid.column(at), self.grid.rows[0][at + 1 :]
        marked = all(cell.endswith((".", ")")) for cell in column)
        return (
            marked
            and is_serial(column)
            and not self.grid.listed
            and not any(cell.endswith(".") for cell in beside)
        )

    def _like_names(self, column: list[str], others: int) -> bool:
        """Among categories: P1, P2, ..., or A, B, ..., or a name beside each word."""
        stems = {re.sub(r"\d+[.)]?$", "", cell) for cell in column}
        lettered = "".join(column) in (
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(column)],
            "XYZ"[: len(column)],
        )
        bits = others == 1 and all(re.fullmatch("[01]{2,}", cell) for cell in self.grid.column(1))
        return len(column) > 1 and (len(stems) == 1 or (lettered and not self.grid.listed) or bits)

    def _is_numbering(self, heading: str, column: list[str], others: int) -> bool:
        """Whether 1, 2, 3, ... in the first column only counts the rows."""
        if self.picked or not all(cell.isdigit() for cell in column):
            return False
        serial = is_serial(column) and len(column) > 2
        counts = sum(
            self.wanted.categories or not self._is_text(at)
            for at in range(1, self.width)
            if at != self.target
        )
        if heads_things(heading) and len(heading) > 1:
            return bool(counts) and self.query_width() != counts + 1
        if not serial or self.grid.listed or not counts or keys.COLUMNS in self.given:
            return False
        if asked := self.query_width():
            return asked == counts
        if counts < 2 or len(column) < 5 or re.fullmatch(r"\w\d*|.*[(\[].*|.*\d", heading):
            return False
        cause = "the first column could number the rows, or be a feature."
        fix = f"Add `id: {self.title(0)}` if it numbers them, or `id: none`."
        raise Refusal(cause, fix, self.grid.place(0, 0))

    def _is_text(self, at: int) -> bool:
        column = self.grid.column(at)
        return any(map(is_word, column)) and not any(map(is_number, column))

    def _usable(self, features: list[int]) -> list[int]:
        """A method that has no use for classes leaves out a last column of them."""
        for at in sorted(self.idle - {self.target}):
            self.grid.notes.append(f"Column {self.title(at)} is left out, as it has no values.")
        last = features[-1] if features else 0
        unused = self.target is None and len(features) > 1 and not self.wanted.missing
        if unused and (
            heads_classes(self.headings[last])
            or (self._is_text(last) and not self.wanted.categories)
        ):
            name = self.headings[last] or "The last column"
            self.grid.notes.append(f"{name} is left out, as it holds labels and not measurements.")
            return features[:-1]
        return features

    def _check(self) -> None:
        if self.target in self.features:
            cause = f"{quoted(self.title(self.target or 0))} is both a feature and the target."
            raise self.given.refusal(keys.FEATURES, cause, "Leave it out of `features`.")
        if not self.features:
            cause = (
                "a row needs at least one feature"
                + ", and then its class or value" * self.wanted.supervised
            )
            fix = (
                "Write each row as in `[167, 51, Normal]`."
                if self.wanted.supervised
                else "Add one."
            )
            raise Refusal(f"{cause}.", fix, self.grid.place(0))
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


def _are_distinct(column: list[str]) -> bool:
    return len(set(map(fold, column))) == len(column)
