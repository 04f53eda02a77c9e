"""The working of KNN, as it is shown."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tutor.toolkit.closing import each_query
from tutor.toolkit.evaluation.trial import verdicts
from tutor.toolkit.metrics import ONE_MINUS_SIMILARITY
from tutor.toolkit.plots import by_class, plot, query_dots, ringed_as
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, Word, formula, joined, result, total
from tutor.working.prose import Text, listed, phrase, say
from tutor.working.ties import below, snap
from tutor.working.view import View

from .poll import Poll
from .rules import Neighbours

# With more features than this, a table of distances does not repeat the data.
MOST_FEATURES = 4


def asker(space: Space, query: int) -> Formula:
    """The query in a few characters: its coordinates where those are short."""
    if query >= space.own_queries or (len(space.data.features) <= 3 and not space.data.categories):
        return space.query(query)
    return Word("the query" if space.own_queries == 1 else f"query {query + 1}")


def heading(space: Space, query: int) -> tuple[Text, str]:
    """The title and the key of one query's step among several."""
    if query >= space.own_queries:
        return say("Test row #", space.query(query)), f"test {space.query_name(query)}"
    place = asker(space, query)
    title = phrase(space.query_name(query))
    return title if isinstance(place, Word) else say("# · #", title, place), f"query {query + 1}"


def measuring(poll: Poll, asker: Formula) -> Text:
    words = (
        "Similarity of # to every row" if poll.metric.similarity else "Distance from # to every row"
    )
    return say(words, asker)


def deciding(poll: Poll, near: Neighbours) -> str:
    if len(near.rows) == 1:
        return f"Take the {'class' if poll.classes else 'value'} of the nearest"
    verb = "vote among" if poll.classes else "mean of"
    return (
        f"{'weighted ' * bool(poll.rule.power)}{verb} the {len(near.rows):,} nearest".capitalize()
    )


def distances(
    view: View, poll: Poll, space: Space, query: int, values: Floats, near: Neighbours
) -> Iterator[Block]:
    shown = view.sample(len(values), near.rows)
    if query == 0 or view.full:
        yield view.worked("distances", shown, rule=query == 0)
    features = space.data.features if len(space.data.features) <= MOST_FEATURES else []
    scaled = space.scale != "none"

    def described(row: int) -> Sequence[Any]:
        point = space.points[row]
        return (list(point) if scaled else space.as_given(point))[: len(features)]

    columns = [Column(name, over="Scaled" * scaled) for name in features]
    yield ranking(poll, shown, values, near, columns, described, len(values) - len(shown))
    if poll.metric.similarity and query == 0:
        yield say("These are similarities, so the largest are the nearest.")


def ranking(
    poll: Poll,
    shown: Sequence[int],
    values: Floats,
    near: Neighbours,
    columns: Sequence[Column],
    described: Callable[[int], Sequence[Any]],
    left_out: int,
) -> Table:
    """The rows with their distances and ranks. Rows that are equally near share a rank."""
    remoteness, chosen = poll.metric.remoteness(values), set(near.rows.tolist())
    rows, both = [], poll.metric.name in ONE_MINUS_SIMILARITY
    for row in shown:
        rank = 1 + int(below(remoteness, remoteness[row]).sum())
        distance = result(values[row], values[shown])
        mark = Cell(rank, "pick") if row in chosen else Cell(rank)
        alike = [formula(snap(1 - values[row], 1.0))] * both
        rows.append([poll.name(row), *described(row), poll.says(row), *alike, distance, mark])
    heads = [poll.target, *["Similarity"] * both, poll.measure.capitalize()]
    last = [*map(Column, heads), Column("Rank", reveals=True)]
    return Table([Column(), *columns, *last], rows, left_out=left_out, posed=True)


def neighbourhood(view: View, space: Space, query: int, near: Neighbours) -> Iterator[Plot]:
    data, point = space.data, space.queries[query : query + 1]
    if view.plots and not data.categories:
        layers: list[Dots | Path] = [
            Path(np.vstack([point, space.points[row]])[:, :2], "dashed", None, "to a neighbour")
            for row in near.rows[: view.rows]
        ]
        layers += ringed_as("neighbour", by_class(space, near.rows.tolist()))
        layers += query_dots(point)
        yield plot(space, "The query and its neighbours", layers)


def weights(view: View, poll: Poll, near: Neighbours, values: Floats) -> Iterator[Block]:
    if not near.remoteness.all():
        rows = listed([poll.name(row) for row in near.rows[values > 0]])
        words = "At distance 0 the weight would be infinite, so only # counts."
        many = "At distance 0 the weight would be infinite, so only # count, with 1 each."
        yield say(words if values.sum() == 1 else many, rows)
        return
    shown = view.sample(len(values))
    yield view.worked("weights", near.rows[shown].tolist(), few=5)
    heads = ["Neighbour", poll.target, "Distance", "Weight"]
    table = [
        [poll.name(near.rows[n]), poll.says(near.rows[n]), near.remoteness[n], values[n]]
        for n in shown
    ]
    yield Table([Column(head) for head in heads], table, left_out=len(values) - len(shown))


def names(poll: Poll, rows: Ints) -> Formula:
    return joined(", ", [poll.name(row) for row in rows], most=9)


def votes(
    view: View, poll: Poll, near: Neighbours, weights: Floats, values: Floats, winner: int
) -> Iterator[Block]:
    labels = poll.labels[near.rows]
    voted = list(dict.fromkeys(labels.tolist()))
    classes = dict.fromkeys([*voted, *range(len(values))] if len(values) <= 6 else voted)
    shown = [n for place, n in enumerate(classes) if place < view.rows or n == winner]
    summed = bool(poll.rule.power) and len(voted) < len(labels) and near.remoteness.all()
    rows = []
    for n in shown:
        own = (labels == n) & (weights > 0)
        added = [total(weights[own]) if own.any() else ""] if summed else []
        count = Cell(result(values[n], values[shown]), "pick" if n == winner else "")
        rows.append(
            [poll.label(n), names(poll, near.rows[own]) if own.any() else "", *added, count]
        )
    columns = [Column(poll.target), Column("Neighbours"), *([Column("Weights")] if summed else [])]
    columns.append(Column("Total" if poll.rule.power else "Votes", reveals=True))
    yield Table(columns, rows, left_out=len(classes) - len(shown), posed=True)


def mean(view: View, poll: Poll, near: Neighbours) -> Iterator[Block]:
    if not poll.rule.power:
        nearest = [poll.cited(row) for row in near.rows[:13]]
        if len(nearest) <= 12:
            yield say(
                f"The nearest {'is' if len(nearest) == 1 else 'are'} #.", listed(nearest, most=12)
            )
    yield view.worked(poll.noun, [()], rule=bool(poll.rule.power and near.remoteness.all()))


def answer(view: View, poll: Poll, space: Space, predictions: Any) -> Iterator[Text]:
    def sentence(row: int) -> Text:
        return say("The predicted # at # is #.", poll.target, space.query(row), predictions[row])

    yield from (
        verdicts(view, space, predictions) if poll.classes else each_query(view, space, sentence)
    )


def by_k(view: View, poll: Poll, space: Space, predictions: dict[int, Any]) -> Iterator[Text]:
    for k, prediction in predictions.items():
        yield say("With $k = #$: #", k, next(answer(view, poll, space, [prediction])))
