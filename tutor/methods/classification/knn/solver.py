"""The queries in turn: find the neighbours of each, and let them decide."""

from collections.abc import Iterator
from contextlib import nullcontext
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit.evaluation.trial import RoughWork, plain_classes, verdicts
from tutor.toolkit.plots import by_class, plot, query_dots, ringed_as
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, Word, joined
from tutor.working.prose import Text, phrase, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .neighbours import Neighbours, distances_shown, keep_nearest, measure_rows, nearest_rows
from .problem import Knn
from .voting import decide, decide_block


def predict(knn: Knn, sheet: Sheet) -> Any:
    """Each query's class or value. The first are worked in full, and any others all at once."""
    space, count = knn.space, len(knn.space.queries)
    size = max(len(space.points), count)
    shown = next((n for n in range(1, count) if sheet.skips(n + 1, size)), count)
    neighbours, outcomes = [], []
    for query in range(shown):
        name = _short_name(space, query)
        with sheet.step(*_heading(space, query)) if count > 1 else nullcontext():
            with sheet.step(_measuring(knn, name), line=1):
                d = measure_rows(knn, query, sheet)
                near, tied = keep_nearest(knn, d.value, name, sheet)
                sheet.show(distances_shown, knn, d, near, first=query == 0)
                sheet.announce(tied)
                sheet.show(_neighbourhood, space, query, near)
            outcomes.append(decide(knn, near, [name], sheet, d.value))
        neighbours.append((query, near))
    predictions = np.concatenate(outcomes)
    if shown < count:
        with sheet.step("The other points, in the same way", "other points", line=2):
            near, predicted = _the_others(knn._replace(reported=False), shown, sheet)
        neighbours.append((shown, near))
        predictions = np.append(predictions, predicted)
        plain = plain_classes(space, predictions) if space.data.classes else predictions.tolist()
        sheet.report("predictions", plain)
    sheet.report("neighbours", lambda: _named(space, Neighbours.joined(neighbours)))
    sheet.conclude(_answer, space, predictions)
    return predictions


def for_each_k(knn: Knn, sheet: Sheet) -> None:
    """The one query is measured once, and then decided for each k."""
    space, name = knn.space, _short_name(knn.space, 0)
    with sheet.step(_measuring(knn, name), line=1):
        d = measure_rows(knn, 0, sheet)
        near = Neighbours.of_one(
            nearest_rows(space.metric, d.value, knn.k).chosen, space.metric, d.value
        )
        sheet.show(distances_shown, knn, d, near, first=True)
    found = {}
    for k in knn.ks:
        with sheet.step(f"With k = {k}", f"k = {k}", line=1):
            near, tied = keep_nearest(knn._replace(k=k), d.value, name, sheet)
            sheet.announce(tied)
            found[k] = decide(knn, near, [name], sheet, d.value)
    words = "With $k = #$: #"
    sheet.conclude(lambda view: [say(words, k, *_answer(view, space, found[k])) for k in knn.ks])


def _the_others(knn: Knn, first: int, sheet: Sheet) -> tuple[Neighbours, Any]:
    """The neighbours and the prediction of each query from `first` on."""
    from .search import check_size, in_blocks

    space, rough = knn.space, RoughWork(sheet)
    names = Lazy(lambda n: _short_name(space, n), range(first, len(space.queries)))
    blocks, outcomes = [], []
    for start, found in in_blocks(knn, space.queries[first:], sheet):
        near, decided = decide_block(knn, found, names[start:], rough)
        blocks.append((start, near))
        outcomes.append(decided)
        check_size(sum(len(each.rows) for _, each in blocks))
    near, predicted = Neighbours.joined(blocks), np.concatenate(outcomes)
    fields = (
        field("", names),
        field("Neighbours", lambda n: joined(", ", list(map(knn.name, near.of(n).rows)), most=5)),
        field(
            "Prediction", lambda n: knn.label(predicted[n]) if space.data.classes else predicted[n]
        ),
    )
    sheet.show(lambda view: [table(view, len(predicted), *fields)])
    sheet.announce(rough.ties)
    return near, predicted


def _named(space: Space, near: Neighbours) -> list[list[str]]:
    """The neighbours of the problem's own queries; or if it has none, of the test rows."""
    near = near.only(near.queries < (space.own_queries or len(space.queries)))
    names = list(map(cache(space.data.names.__getitem__), near.rows.tolist()))
    return [names[start:end] for start, end in pairwise([*near.starts().tolist(), len(names)])]


def _short_name(space: Space, query: int) -> Formula:
    """The query in a few characters: its coordinates where those are short."""
    is_short = len(space.data.features) <= 3 and not space.data.categories
    if query >= space.own_queries or is_short or space.metric.table is not None:
        return space.query(query)
    return Word("the query" if space.own_queries == 1 else f"query {query + 1}")


def _heading(space: Space, query: int) -> tuple[Text, str]:
    """The title and the key of one query's step among several."""
    name, short = space.query_name(query), _short_name(space, query)
    if query >= space.own_queries:
        return say("Test row #", short), f"test {name}"
    # "Query 2 · query 2" would say it twice.
    is_numbered = isinstance(short, Word) and space.metric.table is None
    return phrase(name) if is_numbered else say("# · #", name, short), f"query {query + 1}"


def _measuring(knn: Knn, name: Formula) -> Text:
    start = "Similarity of" if knn.space.metric.similarity else "Distance from"
    return say(f"{start} # to every row", name)


def _neighbourhood(view: View, space: Space, query: int, near: Neighbours) -> Iterator[Plot]:
    if view.plots and not space.data.categories:
        point = space.queries[query : query + 1]
        layers: list[Dots | Path] = [
            Path(np.vstack([point, space.points[row]])[:, :2], "dashed", None, "to a neighbour")
            for row in near.rows[: view.rows]
        ]
        layers += ringed_as("neighbour", by_class(space, near.rows.tolist())) + query_dots(point)
        yield plot(space, "The query and its neighbours", layers)


def _answer(view: View, space: Space, found: Any) -> Iterator[Text]:
    def sentence(n: int) -> Text:
        return say("The predicted # at # is #.", space.data.target, space.query(n), found[n])

    return verdicts(view, space, found) if space.data.classes else each_query(view, space, sentence)
