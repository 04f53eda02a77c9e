"""How a method ends: a sentence for each cluster, and the score against known classes."""

from collections.abc import Callable, Iterator

from tutor.working.arrays import Ints
from tutor.working.entries import Axis
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet

from .partition import MOST_NAMED, cluster_sentences
from .space import Space


def described(rows: Axis, clusters: Ints, k: int, what: Callable[[int], Text]) -> Iterator[Text]:
    """Cluster 1: {A, B}, with centroid (1, 2)"""
    for n, line in enumerate(cluster_sentences(rows, clusters, k)):
        yield say("#, with #", line, what(n)) if n < MOST_NAMED else line


def score_if_labelled(space: Space | None, clusters: Ints, sheet: Sheet) -> None:
    if space is not None and space.data.classes:
        from .evaluation.agreement import agreement

        agreement(space.data, clusters, sheet)
