"""The hypotheses between S and G: listing them, drawing them, and their vote on a new row."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit import concepts
from tutor.toolkit.attributes import check_size
from tutor.toolkit.concepts import Concept, covers
from tutor.toolkit.evaluation.trial import predictions
from tutor.toolkit.method import Slip
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis, Hypotheses, Numbers, plain_label
from tutor.working.figures import Graph, Vertex
from tutor.working.hypotheses import ANY, NONE, Hypothesis, angled, in_order
from tutor.working.prose import Text, listed, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import tie
from tutor.working.view import View

from .boundaries import Hs, specialised, with_value

MOST_MEMBERS = 5_000
MOST_DRAWN = 24
# The label after the two classes.
UNDECIDED = 2


def list_members(problem: Concept, s: Hs, g: Hs, sheet: Sheet) -> Hs:
    entry = Hypotheses(
        key="version_space",
        answer="version_space",
        value=sheet.apply(between, problem, s, g),
        values=problem.values,
        marks=1.5,
        ask="every hypothesis in the version space",
        rule=say("List $S$, $G$ and every hypothesis that lies between them."),
        why=lambda: _how_listed(s),
        possible=bool,
        sums_up=True,
    )
    members = sheet.record(entry)
    sheet.show(_version_space, problem, s, g, members)
    return members


def more_specific(problem: Concept, h: Hypothesis, s: Hs) -> Hs:
    """The hypotheses that are one step more specific, and at least as general as S."""
    if any(NONE in low for low in s):
        return [new for _, new in specialised(problem, h)] or [low for low in s if low != h]
    lows = [low for low in s if covers(h, low)]
    return [with_value(h, n, v) for low in lows for n, v in enumerate(low) if v != h[n]]


def between(problem: Concept, s: Hs, g: Hs) -> Hs:
    found, waiting = set(g), list(g)
    while waiting:
        new = set(more_specific(problem, waiting.pop(), s)) - found
        found |= new
        waiting += new
        if len(found) > MOST_MEMBERS:
            cause = f"the version space passes the limit of {MOST_MEMBERS:,} hypotheses."
            fix = "Add rows, choose fewer `features`, or use `method: find-s` for S alone."
            raise Refusal(cause, fix, problem.place)
    return in_order(found)


def vote(problem: Concept, space: Space, members: Hs, sheet: Sheet) -> Ints:
    """Each query's class. Half for and half against is undecided, unless it is to be scored."""
    check_size(len(members) * len(space.queries), "hypotheses × queries", problem.place)
    says_yes = np.ones((len(members), len(space.queries)), bool)
    for wanted, asked in zip(zip(*members), zip(*concepts.in_words(space.data, space.queries))):
        column = np.array(wanted)[:, None]
        says_yes &= (column == ANY) | (column == np.array(asked))

    def who(n: int) -> Text:
        names = [angled(h) for h, yes in zip(members, says_yes[:, n]) if yes]
        return say("# is covered by #.", space.query(n), listed(names) if names else "none of them")

    counts = Numbers(
        key="votes",
        answer="votes",
        value=says_yes.sum(axis=0).astype(float),
        axes=[space.query_rows],
        exact=True,
        least=0,
        ask="how many hypotheses of the version space cover each new row",
        rule=say("Count the hypotheses in the version space that cover the row."),
        why=who,
        possible=lambda own: bool((own <= len(members)).all()),
    )
    votes = sheet.record(counts)
    sheet.show(_votes_table, space, members, says_yes, votes)
    sheet.report("votes", votes.astype(int).tolist())
    return decide(problem, space, votes, len(members), sheet)


def decide(problem: Concept, space: Space, votes: Floats, size: int, sheet: Sheet) -> Ints:
    yes, no, even = problem.positive, 1 - problem.positive, 2 * votes == size
    classes, names = np.where(2 * votes > size, yes, no), space.data.classes
    if not problem.holdout:
        classes[even], names = UNDECIDED, [*names, "undecided"]
    tied = (classes[:, None] == np.arange(len(names))) | even[:, None]
    # Some courses give a class only where the hypotheses all agree.
    tied[:, UNDECIDED:] = ((votes > 0) & (votes < size))[:, None]

    def verdict(n: int) -> Text:
        query, count = space.query(n), int(votes[n])
        if classes[n] == UNDECIDED:
            return say("# is undecided: the vote is # to #.", query, count, count)
        name, most = class_name(space, classes[n]), max(count, size - count)
        if most == size:
            return say("# is #: every hypothesis says so.", query, name)
        return say("# is # by # votes to #, so it is not certain.", query, name, most, size - most)

    def even_vote(n: int) -> Text:
        what = say("half of the hypotheses cover #", space.query(n))
        if problem.holdout:
            return tie(what, say("It goes to #, the negative class", names[no]), [names[yes]])
        return tie(what, say("It is left undecided"), names[:2])

    entry = predictions(
        space,
        classes,
        key="predictions",
        predict="",
        among=Axis(names),
        tied=tied,
        marks=0.5,
        ask="the class that the votes give",
        rule=say("The class with more votes is predicted. It is certain only if it has them all."),
        why=verdict,
    )
    chosen = sheet.record(entry)
    if (chosen == UNDECIDED).any():
        plain = [None if c == UNDECIDED else plain_label(entry.among, c) for c in chosen.tolist()]
        sheet.report("predictions", plain)
    sheet.announce(map(even_vote, np.flatnonzero(even).tolist()))
    if problem.holdout:
        sheet.show(lambda view: [lines(*map(verdict, view.sample(len(votes))))])
    sheet.conclude(each_query, space, verdict)
    return chosen


def _how_listed(s: Hs) -> Text:
    if not s:
        return say("$S$ and $G$ are empty, so nothing lies between them.")
    words = "Start from each member of $G$, and put in # one at a time, in every order."
    return say(words, say("values" if NONE in s[0] else "the values of $S$"))


def _version_space(view: View, problem: Concept, s: Hs, g: Hs, members: Hs) -> Iterator[Block]:
    if len(members) == 1:
        yield say("$S$ and $G$ have met, so the version space holds only #.", angled(members[0]))
        return
    yield _how_listed(s)
    if len(members) > MOST_DRAWN:
        yield say("That gives # hypotheses, which are too many to draw.", len(members))
    elif members:
        yield _graph(problem, s, g, members)


def _graph(problem: Concept, s: Hs, g: Hs, members: Hs) -> Graph:
    def across(h: Hypothesis) -> float:
        """Each stands near the members of G that it leads to, so that few lines cross."""
        return fmean([n for n, general in enumerate(g) if covers(general, h)] or [0])

    def vertex(h: Hypothesis) -> Vertex:
        boundaries = "".join(f"{name}: " for name, own in (("S", s), ("G", g)) if h in own)
        return Vertex(boundaries + angled(h, ","))

    nodes = sorted(members, key=across)
    edges = [
        (nodes.index(low), n, "")
        for n, h in enumerate(nodes)
        for low in more_specific(problem, h, s)
        if low in nodes
    ]
    levels = [-1 if NONE in h else h.count(ANY) for h in nodes]
    caption = f"The {len(nodes)} hypotheses. An arrow leads to a more general one."
    return Graph(list(map(vertex, nodes)), edges, caption, [n - min(levels) for n in levels])


def _votes_table(
    view: View, space: Space, members: Hs, says_yes: Bools, votes: Floats
) -> Iterator[Block]:
    shown = view.sample(len(votes))
    marks = [
        field(space.query_name(n), np.where(says_yes[:, n], "yes", "no").tolist(), over="Covers")
        for n in shown
    ]
    made = table(view, len(members), field("Hypothesis", lambda n: angled(members[n])), *marks)
    totals = [f"{votes[n]:.0f} of {len(members)}" for n in shown]
    yield made._replace(rows=[*made.rows, ["Votes for yes", *totals]])


LISTING_SLIPS = (
    Slip(
        "only the boundaries",
        "Those are only S and G. The hypotheses between them are in the version space too.",
        between,
        lambda problem, s, g: in_order(s + g),
    ),
    Slip(
        "boundaries left out",
        "The members of S and G are in the version space too.",
        between,
        lambda problem, s, g: [h for h in between(problem, s, g) if h not in s + g] or s,
    ),
)
