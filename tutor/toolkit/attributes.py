"""Tables of attributes, which may be categories, numbers or sentences: reading and counting."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from tutor.problem.ambiguity import Ambiguity, Reading
from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import COUNT, DATA, QUERY, TABLE_KEYS, TEXT, Key, labels
from tutor.problem.refusal import Place, Refusal, did_you_mean, listed, quoted
from tutor.problem.scalars import canonical
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.expressions import Known
from tutor.working.tables import field, table
from tutor.working.view import View

from .keys import read_space
from .space import Space, rows_of

CATEGORIES = Key(
    "categories",
    labels(),
    "The columns of numbers that are categories, or all.",
    says="Treat # as categories.",
)
ATTRIBUTE_KEYS = (*TABLE_KEYS, COUNT, CATEGORIES, QUERY)
MOST_CELLS = 30_000_000
# \w leaves out combining accents, and the vowel signs of Indian scripts.
_WORD = re.compile(r"[\w\u0300-\u036f\u0900-\u0963\u0966-\u0dff]+(?:'\w+)?")


def read_attributes(
    given: Given, target: str = "class", read_queries: Callable[[Data], Floats] | None = None
) -> Space:
    """The rows, their classes and the queries that `ATTRIBUTE_KEYS` describe."""
    space = read_space(given, target=target, categories=True)
    asked = (read_queries or given.queries)(space.data)
    data, names = space.data, given.get(CATEGORIES) or []
    every, words = set(range(len(data.features))), set(data.categories)
    named = every if names == ["all"] else {_feature(given, name, data) for name in names}
    if TEXT.name in given.known and data.text is None:
        for at in sorted(words - named):
            _check_not_sentences(given, data, at)
    for at in sorted(every - named - words):
        if np.isin(data.points[:, at], (0, 1)).all():
            note = "is read as a measurement. If 0 and 1 are labels, name it in `categories`."
            given.notes.append(f"{data.features[at]} {note}")
    return _as_categories(space, asked, named - words)


def _feature(given: Given, name: str, data: Data) -> int:
    known = [canonical(feature) for feature in data.features]
    if canonical(name) not in known:
        fix = did_you_mean(name, data.features) or f"The features are {listed(data.features)}."
        raise given.refusal(CATEGORIES, f"there is no feature called {quoted(name)}.", fix)
    return known.index(canonical(name))


def _check_not_sentences(given: Given, data: Data, at: int) -> None:
    """A category seldom runs to three words."""
    feature, values = data.features[at], data.categories[at][: int(data.points[:, at].max()) + 1]
    if len(values) > 2 and sum(len(value.split()) for value in values) > 2.5 * len(values):
        readings = [
            Reading("its words are to be counted", {"text": feature}),
            Reading("each cell is one value", {"categories": feature}),
        ]
        cause = f"column {quoted(feature)} could hold sentences, or categories."
        raise Ambiguity(cause, readings, given.place(DATA), confirm=True)


def _as_categories(space: Space, asked: Floats, columns: set[int]) -> Space:
    """With a code for each number in these columns. A gap in a query stays NaN."""
    data, categories = space.data, dict(space.data.categories)
    points = np.vstack([space.points, asked])
    for at in columns:
        known = ~np.isnan(points[:, at])
        values, points[known, at] = np.unique(points[known, at], return_inverse=True)
        categories[at] = [f"{value:.15g}" for value in values]
    points, asked = points[: len(data)], points[len(data) :]
    data = replace(data, points=points, categories=categories)
    return space._replace(data=data, points=points, asked=asked, queries=asked, rows=rows_of(data))


def check_size(cells: int, what: str, place: Place) -> None:
    if cells > MOST_CELLS:
        fix = "Use fewer, and check that `target` names the column of classes."
        raise Refusal(f"{what} come to {cells:,}, and the limit is {MOST_CELLS:,}.", fix, place)


def without_empty_classes(space: Space) -> tuple[Space, Ints]:
    """A class may have only test rows. Also gives where each class that is left was."""
    present, labels = np.unique(space.data.labels, return_inverse=True)
    data = replace(space.data, classes=[space.data.classes[n] for n in present], labels=labels)
    return space._replace(data=data), present


def value_counts(data: Data, at: int) -> Floats:
    """How many rows have each value of this attribute (down), in each class (across)."""
    shape = len(data.categories[at]), len(data.classes)
    cells = data.points[:, at].astype(np.intp) * shape[1] + data.labels
    return np.bincount(cells, data.counts, shape[0] * shape[1]).reshape(shape).astype(float)


class Words(NamedTuple):
    """The rows' vocabulary, with the queries' words first, and those words that are `unseen`.

    `counts` has each word's count in each class, and `times` each query's count of the first words.
    """

    names: list[str]
    counts: Floats
    times: Floats
    unseen: list[str]


def word_counts(space: Space, at: int, place: Place) -> Words:
    names, texts, text, word = _split(tuple(space.data.categories[at]))
    check_size(len(names) * len(space.data.classes), "words × classes", place)
    by_class = value_counts(space.data, at).T
    counts = np.column_stack([np.bincount(word, rows[text], len(names)) for rows in by_class])
    seen, queries = counts.sum(axis=1) > 0, [texts[int(code)] for code in space.queries[:, at]]
    if not seen.any():
        cause = f"no row to learn from has a word in {quoted(space.data.features[at])}."
        raise Refusal(cause, "Name the column of sentences as `text`.", place)
    asked = dict.fromkeys(chain(*queries))
    used = [w for w in asked if seen[w]]
    check_size(len(queries) * len(used) * len(by_class), "queries × their words × classes", place)
    times = np.array([np.bincount(query, minlength=len(names))[used] for query in queries], float)
    order = used + [w for w in np.flatnonzero(seen).tolist() if w not in asked]
    unseen = [names[w] for w in asked if not seen[w]]
    return Words([names[w] for w in order], counts[order].astype(float), times, unseen)


@lru_cache(maxsize=1)
def _split(sentences: tuple[str, ...]) -> tuple[list[str], list[list[int]], Ints, Ints]:
    """The vocabulary; each sentence's words; and the sentence and the word at each occurrence."""
    codes: dict[str, int] = {}
    words = (_WORD.findall(sentence.lower().replace("’", "'")) for sentence in sentences)
    texts = [[codes.setdefault(word, len(codes)) for word in each] for each in words]
    text = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    return list(codes), texts, text, np.fromiter(chain(*texts), np.intp)


def counts_table(view: View, count: Known, decisive: Iterable[int] = ()) -> Iterator[Block]:
    """Values down, classes across, and a row of totals."""
    (value, kind), counts = count.dims, count.array
    shown = view.sample(len(kind))
    fields = [field(kind.axis.label(c), counts[:, c], over="Count in", tint=c) for c in shown]
    made = table(view, len(value), field("", value.axis.label), *fields, decisive=decisive)
    yield made._replace(rows=[*made.rows, ["Total", *counts.sum(axis=0)[shown]]])
