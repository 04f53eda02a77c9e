"""The rows that KNN learns from: numbers, numbers and words together, or a matrix with classes."""

from collections.abc import Sequence

import numpy as np

from tutor.problem.ambiguity import Ambiguity, either
from tutor.problem.cells import is_number
from tutor.problem.data import Data, Proximities
from tutor.problem.given import Given
from tutor.problem.keys import DATA, FEATURES, ID, MATRIX, QUERY, ROWS, SIMILARITY, TARGET, Key, raw
from tutor.problem.nodes import Mapping, Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal, listed, quoted
from tutor.problem.tables.headings import heads_classes
from tutor.problem.tables.lookup import Lookup
from tutor.toolkit.keys import METRIC, read_space
from tutor.toolkit.metrics import TAKE_MIXED, Metric
from tutor.toolkit.pairs import read_pairs
from tutor.toolkit.space import Space, rows_of

CLASSES = Key(
    "classes",
    raw(),
    "The class of each row of the matrix, in order or by name, with ? for a query.",
    aliases=("labels",),
    says="The classes are #.",
)
MATRIX_KEYS = (MATRIX, SIMILARITY, CLASSES)


def read_rows(given: Given, target: str) -> Space:
    is_matrix = given.get(ROWS) in ("distances", "similarities")
    if target == "class" and (is_matrix or MATRIX in given or SIMILARITY in given):
        return _from_matrix(given)
    if CLASSES in given:
        fix = "Put each row's class in the last column of `data`."
        raise given.refusal(CLASSES, "`classes` is for a `matrix`.", fix)
    # Numbers are tried first, since only then do words in the first column name the rows.
    noted = len(given.notes)
    try:
        return read_space(given, queries=True, target=target)
    except Ambiguity as doubt:
        # It offers a metric for words, and `features` if there are numbers too.
        offered = {key: value for each in doubt.readings for key, value in each.keys.items()}
        takes_both = (
            given.get(METRIC) in TAKE_MIXED if METRIC in given else FEATURES.name in offered
        )
        if METRIC.name not in offered or not takes_both:
            raise
    del given.notes[noted:]
    space = read_space(given, queries=True, target=target, categories=True)
    _check_words(given, space.data)
    if target == "class" and TARGET.name in offered and TARGET not in given:
        _check_target(given, space.data, offered[TARGET.name])
    return space


def _check_target(given: Given, data: Data, words: str) -> None:
    """Where the last column has numbers, a column of `words` could hold the classes instead."""
    if not (data.headed and heads_classes(data.target or "")):
        grid = given.grid(DATA)
        last = data.target if data.headed else grid.width - grid.named
        ways = {words: "its words are the classes", str(last): "its words are a feature"}
        cause = f"column {quoted(words)} holds words, and the last column numbers."
        raise either(cause, TARGET.name, ways, given.place(DATA))


def _check_words(given: Given, data: Data) -> None:
    """Neither a mistyped number nor the rows' names may pass for a column of words."""
    for at, labels in data.categories.items():
        name, words = data.features[at], [label for label in labels if not is_number(label)]
        if 0 < len(words) < len(labels):
            cause = f"column {quoted(name)} has {listed(map(quoted, words))} among its numbers."
            raise given.refusal(DATA, cause, "Make its values all numbers, or all words.")
        unsure = not (at or data.named or ID in given or FEATURES in given)
        if unsure and len(np.unique(data.points[:, at])) == len(data):
            cause = "the first column could name the rows, or be a feature."
            ways = {name if data.headed else "1": "it names the rows", "none": "it is a feature"}
            raise either(cause, ID.name, ways, given.place(DATA))


def _from_matrix(given: Given) -> Space:
    """The queries are rows of the matrix, which are then not learnt from."""
    pairs = read_pairs(given)
    assert pairs.matrix is not None
    matrix = Proximities(pairs.names, pairs.matrix, pairs.similarity)
    asked = given.rows(QUERY, matrix) if QUERY in given else []
    texts = _classes(given, matrix, set(asked))
    if ignored := [pairs.names[row] for row in asked if texts[row] != "?"]:
        given.notes.append(f"The class given for {listed(ignored)} is not used for a query.")
    asked = list(dict.fromkeys(asked + [row for row, text in enumerate(texts) if text == "?"]))
    known = np.delete(np.arange(pairs.size), asked)
    # Each row's one coordinate is its place in the matrix.
    places = np.arange(float(pairs.size))[:, None]
    if not len(known):
        raise given.refusal(CLASSES, "no row has a class to learn from.", "Give some.")
    data = Data(pairs.names, True, ["Row"], places, {0: list(pairs.names)}, "Class").take(known)
    data.labels = given.codes(CLASSES, [texts[row] for row in known], data.classes)
    metric = Metric("similarity" if pairs.similarity else "matrix", table=pairs.matrix)
    return Space(data, data.points, places[asked], places[asked], rows_of(data), metric)


def _classes(given: Given, matrix: Proximities, asked: set[int]) -> list[str]:
    """From `[red, blue]`, `{a: red, b: blue}` or `{red: [a, b]}`. A query's may be left out."""
    found, size = items(given.need(CLASSES)), len(matrix.names)
    if all(isinstance(item, Scalar) for item in found):
        rows = [row for row in range(size) if len(found) == size or row not in asked]
        if len(found) != len(rows):
            cause = f"`classes` lists {len(found):,}, but the matrix has {size:,} rows."
            raise given.refusal(CLASSES, cause, "Give each row its class, or `?` for a query.")
        classes = dict(zip(rows, map(spelled, found)))
    else:
        classes = _classes_by_name(found, matrix.names)
    texts = [classes.get(row, "?" if row in asked else "").strip() for row in range(size)]
    if not all(texts):
        cause = f"the row {quoted(matrix.names[texts.index('')])} has no class."
        raise given.refusal(CLASSES, cause, "Give it one, or `?` to have it predicted.")
    return texts


def _classes_by_name(found: Sequence[Node], names: Sequence[str]) -> dict[int, str]:
    classes, lookup = dict[int, str](), Lookup(names, None)
    for item in found:
        if not isinstance(item, Mapping):
            fix = "Write `[red, blue]`, `{a: red, b: blue}` or `{red: [a, b], blue: [c]}`."
            raise Refusal(f"{quoted(spelled(item))} is not one class.", fix, item.place)
        key, value = item.pairs[0]
        is_row = isinstance(value, Scalar) and lookup.named(key) is not None
        label, members = (value, key) if is_row else (key, value)
        for row in lookup.rows(members):
            if row in classes:
                raise Refusal(f"{names[row]} is listed twice.", "Keep one.", item.place)
            classes[row] = spelled(label)
    return classes
