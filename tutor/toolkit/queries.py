"""A sentence of the answer for each query."""

from collections.abc import Callable, Iterator

from tutor.working.prose import Text
from tutor.working.view import View

from .partition import unlisted
from .space import Space


def each_query(
    view: View,
    space: Space,
    sentence: Callable[[int], Text],
    noun: str = "query",
    plural: str = "queries",
) -> Iterator[Text]:
    shown = view.sample(space.own_queries)
    yield from map(sentence, shown)
    if rest := space.own_queries - len(shown):
        yield unlisted(rest, f"more {noun}", f"more {plural}")
