"""The two ties of KNN, in words: for the last place among the neighbours, and in the vote."""

from collections.abc import Iterator

import numpy as np

from tutor.working.arrays import Bools, Floats
from tutor.working.formula import Formula
from tutor.working.prose import Text, counted, listed, say
from tutor.working.ties import Shortlist, equal, tie, unrounded

from .poll import Poll
from .rules import Neighbours


def last_place(poll: Poll, asker: Formula, near: Shortlist, distances: Floats) -> Iterator[Text]:
    if len(near.tied) > near.places:
        yield contest(poll, asker, near.tied, near.places, distances[near.tied[0]])


def contest(poll: Poll, asker: Formula, rows: list[int], places: int, distance: float) -> Text:
    """These rows are equally near, and there are fewer `places` for them."""
    names = [poll.name(row) for row in rows]
    every = "both" if len(rows) == 2 else "all"
    words = "# # have the similarity # to #" if poll.metric.similarity else "# are # # from #"
    what = say(
        words + ", with # left",
        listed(names),
        every,
        unrounded(distance),
        asker,
        counted(places, "place"),
    )
    if poll.rule.keep_all:
        return say("Tie: #. They are all kept (`ties: keep-all`).", what, role="tie")
    taken = "The earlier row, #, is taken" if places == 1 else "The earlier rows, #, are taken"
    choice = say(taken + " (`ties: keep-all` keeps #)", listed(names[:places]), every)
    return tie(what, choice, names[places:])


def vote(poll: Poll, asker: Formula, near: Neighbours, tied: Bools, winner: int) -> Iterator[Text]:
    if tied.sum() < 2:
        return
    classes = np.flatnonzero(tied).tolist()
    what = say("# share the vote on #", listed([poll.label(n) for n in classes]), asker)
    rivals = near.only(tied[poll.labels[near.rows]])
    level = equal(rivals.remoteness, rivals.remoteness[0])
    alone = (poll.labels[rivals.rows[level]] == winner).all()
    reason = "whose # is the nearest of their neighbours"
    reason = reason if alone else "whose # is the earliest of their nearest neighbours"
    choice = say("It goes to #, " + reason, poll.label(winner), poll.name(rivals.rows[0]))
    yield tie(what, choice, [poll.label(n) for n in classes if n != winner])
