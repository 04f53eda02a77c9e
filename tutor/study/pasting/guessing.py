"""Which method a question names, and which of its values belongs to which key."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from tutor.methods import registry
from tutor.problem.given import Given
from tutor.problem.keys import (
    DATA,
    MATRIX,
    NEGATIVE,
    POSITIVE,
    QUERY,
    SIMILARITY,
    TABLE_KEYS,
    Key,
    Role,
)
from tutor.problem.nodes import Scalar
from tutor.problem.refusal import Refusal
from tutor.problem.source import open_source

from . import printed
from .printed import AND, COUNT, COUNTS, GROUP, NAME, NUMBER, ORDINALS, VALUE, blanked, tables

# What papers call a key, or any key with this role.
_OTHER_NAMES: dict[Key[Any] | Role | None, tuple[str, ...]] = {
    "count": ("cluster", "group"),
    "start": ("initial", "initially", "seed", "start", "c", "m", "μ"),
    "limit": ("iteration", "epoch", "round", "pass", "passes", "step"),
    "rate": ("η", "α", "alpha"),
    QUERY: ("new", "test", "classify", "predict", "belongs", "unknown", "estimate"),
    MATRIX: ("proximity matrix", "dissimilarity"),
    POSITIVE: ("+1", "+ve"),
    NEGATIVE: ("-1", "-ve"),
}
# As choices, these are too common to count unless their key is named beside them.
_ORDINARY = re.compile(
    r"(?i)none|first|full|half|whole|both|upper|lower|keep|stay|standard|sample|population|min|max"
    r"|distance|table|pairs|actual|predicted|error|variance|binary|weighted|centroid|average"
    r"|single|complete|linear|nearest.*|farthest"
)
# What may stand between a name and its value.
_IS = r"\)?\s*(?:[=:(]|(?:(?:value|of|is|are|as|be|to|at|equal|height)\s+){,3})\s*"
# A value's name is looked for within this many letters of it.
_NEAR = 120
# The k of 3-NN and of K(=2)-means.
_K = r"(?i)(?:\b|k ?\(= ?)(\d+)\)?(?=-? ?(?:nn|means?|medoids?|nearest)\b)"


def _any_of(names: Iterable[str]) -> str:
    """A pattern for these names, with any spacing, in the singular or the plural."""
    bare = (re.sub(r"(?<=\w{3})s$|(?<=\w)[-_ ]", "", name) for name in names)
    ways = (r"[-\s]?".join(map(re.escape, name)) for name in sorted(bare, key=len, reverse=True))
    return rf"(?i:(?<!\w)(?<!\b[kc][- ])(?:{'|'.join(ways)})(?:(?<=\w\w)(?:s|ly|ing))?(?!\w))"


@cache
def _names_of(key: Key[Any]) -> str:
    others = _OTHER_NAMES.get(key) or _OTHER_NAMES.get(key.role, ())
    return _any_of([key.name, *key.aliases, *others])


def _choices(key: Key[Any]) -> list[str]:
    """The words that are values of a key. Some stand for a number, as `laplace` does."""
    schema = key.kind.schema
    if schema.get("type") == ["number", "string"]:
        return [word for word in key.aliases if _read(key, word)]
    return list(schema.get("anyOf", [schema])[0].get("enum", ()))


def is_table(key: Key[Any]) -> bool:
    """Whether its value may take several lines."""
    return not key.kind.schema or "object" in key.kind.schema.get("type", ())


def methods_named(text: str) -> list[str]:
    """Those that the question may mean. With none or several, the student must say."""
    text = re.sub(_K, "k", text).replace("ï", "i").replace("similarity", "distance")
    keys = {name: registry.method(name).keys for name in registry.METHODS}
    found: dict[str, str] = {}
    for name, listing in registry.METHODS.items():
        names = [name, registry.method(name).title, *listing.aliases]
        # "Single link" or "false positives" tells the method, since no other has that key.
        own = [k for k in keys[name] if sum(k in others for others in keys.values()) == 1]
        signs = [rf"{_any_of(_choices(k))}[-\s]{_names_of(k)}" for k in own if _choices(k)]
        signs += [_any_of([alias]) for k in own for alias in k.aliases if " " in alias]
        if said := re.search(_any_of(names), text) or (signs and re.search("|".join(signs), text)):
            found[name] = f" {said[0].lower()} "
    # "KNN" and "regression" together name knn-regression.
    for name in registry.METHODS:
        base, _, kind = name.rpartition("-")
        if base in found and re.search(rf"(?i)\b{kind[:5]}", text):
            found[name] = found.pop(base)
    # "Naive Bayes" does not name Bayes too.
    found = {n: said for n, said in found.items() if sum(said in s for s in {*found.values()}) == 1}
    # "Euclidean distance" names no method where there are clusters or classes to find.
    if re.search(r"(?i)\b(?:cluster|class|predict|belong|medoid|centr)", text) or len(found) > 1:
        found.pop("distance", None)
    return list(found)


class Guess:
    """The `values` that a question seems to give to a method's keys, and where each stands.

    `data` is a table that was given apart from the question. Each value that is taken is blanked
    out of `_unread`, so that it is not read twice.
    """

    def __init__(self, text: str, method: str, data: str = "") -> None:
        self.text = text
        self.keys = [k for k in registry.method(method).keys if k is DATA or k not in TABLE_KEYS]
        self.values: dict[str, str] = {}
        self._spans: list[tuple[str, int, int]] = []
        self._unread = printed.without_numbering(text)
        first, end = printed.statement(text)
        self._take_tables(end)
        self._unread = blanked(blanked(self._unread, 0, first), end, len(text))
        self._take_query_by_columns(data or self.values.get(DATA.name, ""))
        for found in re.finditer(_K, self._unread):
            self._take([k for k in self.keys if k.name == "k"], found[1], *found.span(1))
        self._take_data_in_sentences()
        for found in VALUE.finditer(self._unread):
            self._take_value(found)
        # A slide's title may name a choice, such as the metric.
        self._unread = text[:first] + self._unread[first:]
        for key in filter(_choices, self.keys):
            self._take_choice(key)

    def unused(self, values: Mapping[str, str]) -> Iterator[str]:
        """Each line's numbers that have no place among these values, and the words round them."""
        rest = printed.without_numbering(self.text)
        for name, start, end in self._spans:
            rest = blanked(rest, start, end) if values.get(name) == self.values[name] else rest
        typed = " ".join(value for name, value in values.items() if value != self.values.get(name))
        for line, words in zip(rest.split("\n"), self.text.split("\n")):
            numbers = re.finditer(rf"{COUNT}|(?<![\w.])\d[\w.]*", line)
            if left := [n for n in numbers if _digits(n[0]) not in re.findall(NUMBER, typed)]:
                start = words.rfind(" ", 0, max(left[0].start() - 20, 0)) + 1
                end = f"{words} ".find(" ", min(left[-1].end() + 8, len(words)))
                yield f"{', '.join(number[0] for number in left)} in “{words[start:end]}”"

    def words(self, values: Mapping[str, str]) -> tuple[str, str]:
        """The question, and any solution beside it. The working shows the tables of `values`."""
        text = self.text
        for table, start, end in tables(printed.without_numbering(text)):
            text = blanked(text, start, end) if table in values.values() else text
        start, end = printed.statement(self.text)
        return printed.tidied(text[start:end]), printed.tidied(f"{text[:start]}\n{text[end:]}")

    def _take(self, keys: Iterable[Key[Any]], value: str, start: int, end: int) -> None:
        """The value goes to the first of these keys that can read it and has no other."""
        for key in keys:
            # A list where one value is expected makes a part for each.
            fits = _read(key, value) or all(_read(key, one) for one in value.split(", "))
            if fits and self.values.setdefault(key.name, value) == value:
                self._spans.append((key.name, start, end))
                self._unread = blanked(self._unread, start, end)
                return

    def _named_in(self, words: str, pattern: str = "{}") -> list[Key[Any]]:
        """The keys whose names, in place of the `{}`, make the pattern match."""
        return [k for k in self.keys if re.search(pattern.replace("{}", _names_of(k)), words)]

    def _take_tables(self, end: int) -> None:
        """Of a worked solution, only a first table is read: a slide may have its data there."""
        found = list(tables(self._unread))
        own = sorted((table for table in found if table[1] < end), key=lambda t: -len(t[0]))
        if not own and len(re.findall(NUMBER, self._unread[:end])) < 5:
            own = [table for table in found if len(table[0].split()) > 11][:1]
        for n, (table, start, stop) in enumerate(own):
            named = self._named_in(self._unread[: min(start, end)], r"(?={})\w+\s(?:matrix|table)")
            # The longest table is for the method's first key, unless the words name another.
            self._take(filter(is_table, named if n else named + self.keys[:1]), table, start, stop)

    def _take_query_by_columns(self, table: str) -> None:
        """As in "BMI = 43.6 and Age = 40", or "a red, imported car"."""
        if QUERY not in self.keys or not table:
            return
        try:
            given = Given(open_source({DATA.name: table}), TABLE_KEYS)
            data = given.data("class", categories=True)
        except Refusal:
            return
        found = []
        for at, feature in enumerate(data.features):
            labels = "|".join(map(re.escape, data.categories.get(at, ())))
            value = rf"((?i:{labels}))(?!\w)" if labels else rf"(\d+(?:,\d{{3}})+\b|{NUMBER})"
            name = _any_of([feature.split(" (")[0]])
            cell = re.search(rf"{name}{_IS}['\"“‘$£€₹]?{value}", self._unread)
            if not cell and labels:
                cell = re.search(rf"(?<!\w){value}", self._unread)
            if not cell:
                return
            found.append(cell)
        query = f"({', '.join(cell[1] for cell in found)})"
        for cell in found:
            self._take([QUERY], query, *cell.span())

    def _take_data_in_sentences(self) -> None:
        """Lists that each follow a class's name, or else the longest list."""
        lists = [m for m in VALUE.finditer(self._unread) if m.lastgroup not in ("number", "rows")]
        if DATA not in self.keys or not lists or any("\n" in v for v in self.values.values()):
            return
        longest = max(lists, key=lambda found: len(re.findall(NUMBER, found[0])))
        roles = {key.role for key in self._keys_for(longest)}
        is_start = "start" in roles and len(re.findall(GROUP, longest[0])) in (2, 3)
        if is_start or roles & {"data", "column"}:
            return
        classes = list(re.finditer(printed.CLASS, self._unread))
        if len(classes) > 1:
            rows = "\n".join(f"{found[1]}: {_as_list(found[2])}" for found in classes)
            for found in classes:
                self._take([DATA], rows, *found.span())
        else:
            self._take([DATA], _as_list(longest[0], longest.lastgroup == "points"), *longest.span())

    def _keys_for(self, found: re.Match[str]) -> list[Key[Any]]:
        """The keys that the words round a value name, the likeliest first."""
        before = re.split(r"\0|[.?]\s(?=\S)", self._unread[: found.start()][-_NEAR:])[-1]
        after = re.split(rf"\0|[.?,]\s|{GROUP}", self._unread[found.end() :][:_NEAR])[0]
        keys = self._named_in(before, rf"{{}}{_IS}$")
        if letter := re.match(r"[^\W\d]+(?=\d*\s*=)", found[0]):  # The m of m1 = 5, m2 = 41.
            keys += self._named_in(letter[0])
        if found.lastgroup == "number":
            keys = [key for key in keys if not is_table(key)]
            # "two clusters", and "the test point 5".
            counted = self._named_in(after, r"^[-\s](?:\w+\s)??(?=\w\w){}")
            keys += [key for key in counted if "integer" in str(key.kind.schema) or "%" in found[0]]
            return keys + self._named_in(before, r"{}\s(?:data\s)?(?:point|value)\s$")
        # A list may be named further off: "Take A and C as the first centres".
        far = self._named_in(after, r"^\s*(?:as|are|belong\w*)\s(?:\S+\s){,3}{}")
        far += self._named_in(before, r"(?=\S\S){}")
        keys += [key for key in far if is_table(key) or "anyOf" in key.kind.schema]
        return [key for key in keys if key not in (MATRIX, SIMILARITY) or "matrix" in before]

    def _take_value(self, found: re.Match[str]) -> None:
        keys = [key for key in self._keys_for(found) if key is not DATA]
        value = _digits(found[0]) if found.lastgroup == "number" else _as_list(found[0])
        if found.lastgroup in ("rows", "numbers") and "{" not in found[0]:
            keys = [key for key in keys if key.role != "groups"]
        if found.lastgroup == "rows":
            rows = set(re.findall(r"\w+", self.values.get(DATA.name, "")))
            keys = [k for k in keys if k is not QUERY and rows >= {*re.findall(r"\w+", value)}]
        elif found[0] in ORDINALS and re.search(r"(?i)\b(?:final|converge)", self.text):
            return  # "After the first iteration, and at the end" sets no limit.
        elif found.lastgroup == "points" and len(re.findall(GROUP, value)) == 1:
            # One point alone is no start and no cluster.
            keys = [key for key in keys if key.role not in ("start", "groups", "rows")]
            keys += [QUERY] * (QUERY in self.keys)
        self._take(keys, value, *found.span())

    def _take_choice(self, key: Key[Any]) -> None:
        one, name = _any_of(_choices(key)), _names_of(key)
        run = rf"{one}(?:{AND}{one})*"
        beside = re.finditer(rf"({run})[-\s]{name}|{name}{_IS}({run})", self._unread)
        words = [word for found in beside for word in re.findall(one, found[1] or found[2])]
        alone = [word for word in re.findall(one, self._unread) if not _ORDINARY.fullmatch(word)]
        if meant := [str(choice) for word in words or alone for choice in _read(key, word)]:
            self.values.setdefault(key.name, ", ".join(dict.fromkeys(meant)))


def _read(key: Key[Any], value: str) -> list[Any]:
    """What the key makes of the value, or nothing."""
    try:
        read = key.kind.read(Scalar(value), key.name)
    except Refusal:
        return []
    return read if isinstance(read, list) else [read]


def _digits(word: str) -> str:
    word = ORDINALS.get(word, word.lower())
    return str(COUNTS.index(word) + 1) if word in COUNTS else word


def _as_list(text: str, names: bool = False) -> str:
    """A list as a problem file has it. Only the rows of the data keep their `names`."""
    text = re.sub(r" ?,? (?:and|&) ", ", ", re.sub(r"(?i)\bpoint ", "", " ".join(text.split())))
    if not names or len(re.findall(GROUP, text)) == 1:
        text = re.sub(rf"(?:{NAME})(?=[(\[{{])|\b\w+\s*=\s*", "", text)
    return text
