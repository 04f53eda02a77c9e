"""Keys and wording that clustering methods share."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from tutor.problem.cells import label_key
from tutor.problem.given import Given
from tutor.problem.keys import Key, raw, whole
from tutor.problem.nodes import Lazy
from tutor.working.arrays import Bools, Ints
from tutor.working.blocks import Lines
from tutor.working.entries import Axis, Clusters, members
from tutor.working.formula import Formula, Word, group
from tutor.working.prose import Text, counted, say
from tutor.working.ties import tie
from tutor.working.view import View

K = Key("k", whole(least=1), "How many clusters.", role="count")
CLUSTERS = Key(
    "clusters", raw(), "A list of the points in each cluster.", says="the clusters #", role="groups"
)
MOST_DISTANCES = 50_000_000
MOST_NAMED = 24


def read_k(
    given: Given, rows: int, start: Key[Any] | None = None, starts: int | None = None
) -> int:
    """k, which may be left out when the `start` key lists that many `starts`."""
    k = given.need(K) if starts is None else given.get(K, starts)
    if start is not None and starts is not None and k != starts:
        cause = f"k is {k}, but `{start.name}` lists {starts}."
        raise given.refusal(start, cause, f"List {k}, or set `k: {starts}`.")
    key = K if K in given or start is None else start
    if k > rows:
        cause = f"{k} clusters are asked for, but the data has only {counted(rows, 'point')}."
        raise given.refusal(key, cause, f"Ask for {rows} at most.")
    if k * rows > MOST_DISTANCES:
        cause = (
            f"{k:,} clusters of {rows:,} points is past the limit of {MOST_DISTANCES:,} distances."
        )
        raise given.refusal(key, cause, f"Ask for {MOST_DISTANCES // rows:,} at most.")
    return k


def read_partition(given: Given, table: Any) -> Ints:
    """Each row's cluster, from `clusters`. `table` is the data or the matrix."""
    clusters = np.full(len(table.names), -1, dtype=np.intp)
    for number, rows in enumerate(given.groups(CLUSTERS, table)):
        if not rows:
            raise given.refusal(CLUSTERS, f"cluster {number + 1} is empty.", "Remove it.")
        for row in rows:
            if clusters[row] >= 0:
                cause = f"{table.names[row]} is listed twice."
                raise given.refusal(CLUSTERS, cause, "Put each point in one cluster.")
            clusters[row] = number
    if (clusters < 0).any():
        cause = f"{table.names[int(clusters.argmin())]} is in no cluster."
        raise given.refusal(CLUSTERS, cause, "Put each point in one cluster.")
    return clusters


def coded(given: Given, key: Key[Any], labels: Sequence[str]) -> tuple[list[str], Ints]:
    """The different labels as first spelt, and each point's place among them.

    `Cat` is `cat`, and `+1` is `1`. Numbers are put in order; words keep the order first seen.
    """
    found: list[str] = []
    codes, keys = given.codes(key, labels, found), list(map(label_key, found))
    if any(isinstance(key, str) for key in keys):
        return found, codes
    order = np.argsort(keys)
    return [found[place] for place in order], order.argsort()[codes]


def all_placed(k: int, clusters: Ints) -> bool:
    """Whether every point is in one of the k clusters."""
    return bool(clusters.min() >= 0 and clusters.max() < k)


def placed(rows: Axis, clusters: Ints, k: int, **entry: Any) -> Clusters:
    """An entry in which every point must be in one of k clusters."""
    return Clusters(value=clusters, rows=rows, k=k, possible=partial(all_placed, k), **entry)


def some_rows(rows: Axis, kept: Ints) -> Axis:
    """The axis of these rows alone."""
    names = Lazy(lambda n: rows.names[kept[n]], range(len(kept)))
    labels = Lazy(lambda n: rows.label(kept[n]), range(len(kept))) if rows.labels else ()
    return Axis(names, None if rows.points is None else rows.points[kept], labels=labels)


def tied_rows(tied: Bools) -> list[int]:
    """The rows that have more than one right column."""
    return np.flatnonzero(tied.sum(axis=1) > 1).tolist()


def first_tied(
    options: Any, name: Callable[[Any], Any], taken: str, what: str, value: Any
) -> Iterator[Text]:
    """A tie, if there are several options, of which the first is chosen.

    `what` is a `say` template for the `value` that they share, and `taken` one for the choice.
    """
    if len(options) > 1:
        names = Lazy(lambda n: name(options[n]), range(len(options)))
        yield tie(say(what, value), say(taken, names[0]), names[1:])


def unlisted(count: int, noun: str, plural: str = "") -> Text:
    return say("#<<; `--format json` lists them all>>.", counted(count, noun, plural))


def left_out(rest: int, noun: str, plural: str = "", words: str = "# not shown.") -> Iterator[Text]:
    """A note of how many more there are, if there are any."""
    if rest > 0:
        yield say(words, counted(rest, f"more {noun}", plural and f"more {plural}"), role="note")


def braced(rows: Axis, inside: list[int] | Ints, tint: int | None = None) -> Formula:
    """{A1, C2}, or a count where there are too many to name."""
    if len(inside) > MOST_NAMED:
        return Word(counted(len(inside), "point"), tint)
    return group([Word(rows.label(row), tint) for row in map(int, inside)])


def cluster_lines(view: View, rows: Axis, clusters: Ints, names: Sequence[Any]) -> Lines:
    groups = enumerate(members(clusters, len(names))[: view.rows])
    return Lines([(Word(f"Cluster {names[n]}", n), braced(rows, group, n)) for n, group in groups])


def cluster_sentences(rows: Axis, clusters: Ints, k: int) -> Iterator[Text]:
    for n, inside in enumerate(members(clusters, k)[:MOST_NAMED]):
        yield say("Cluster #: #", str(n + 1), braced(rows, inside, n) if inside else "empty")
    if k > MOST_NAMED:
        yield unlisted(k - MOST_NAMED, "more cluster")
