"""Candidate elimination: every conjunction of values that fits the rows lies between S and G."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tutor.problem.given import Given
from tutor.problem.refusal import Refusal
from tutor.toolkit import concepts
from tutor.toolkit.attributes import check_size
from tutor.toolkit.concepts import Concept, Example, covers, generalised, stated
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.partition import unlisted
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Lines, lines
from tutor.working.entries import Axis, Hypotheses, Label, Labels, Numbers, plain_label
from tutor.working.figures import Graph, Vertex
from tutor.working.hypotheses import ANY, NONE, Hypothesis, angled, in_order
from tutor.working.prose import Text, counted, listed, phrase, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import tie
from tutor.working.view import View

Hs: TypeAlias = list[Hypothesis]
MOST_ROWS = 10_000
MOST_GENERAL = 1_000
MOST_MEMBERS = 5_000
MOST_DRAWN = 24
# With more specialisations than this in one step, only `--full` lists those that S rules out.
MOST_LISTED = 12
UNDECIDED = 2


def read(given: Given) -> Concept:
    return concepts.read_concept(given, most=MOST_ROWS)


def algorithm(problem: Concept) -> list[str]:
    asked = problem.space.own_queries or problem.holdout
    return [
        "Start with the most specific hypothesis in $S$, and the most general in $G$.",
        "For a positive row, drop the members of $G$ that reject it, and generalise $S$.",
        "For a negative row, drop $S$ if it covers it. Specialise the members of $G$ that do.",
        "The version space is $S$, $G$ and every hypothesis between them.",
        *["Its hypotheses vote on a new row."] * bool(asked),
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Concept, sheet: Sheet) -> None:
    evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=6)


def classify(problem: Concept, space: Space, sheet: Sheet) -> Ints:
    s, g, last = boundaries(problem, space, sheet)
    s = concepts.record_final(sheet, problem, "specific", "the final S", s)
    g = concepts.record_final(sheet, problem, "general", "the final G", g)
    with sheet.step("The version space", line=4):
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
        if not members:
            ask = "which row empties the version space"
            emptied = Label(value=last.number - 1, among=space.rows, answer="emptied_by", ask=ask)
            emptied.marks, emptied.if_asked = 0, 1
            sheet.record(emptied)
    sheet.conclude(_conclusion, s, g, members, last)
    if members and len(space.queries):
        with sheet.step("The votes", line=5):
            return vote(problem, space, members, sheet)
    if problem.holdout:
        cause = f"{last.name} empties the version space, so nothing is left to test."
        raise Refusal(cause, "Remove `test` or `folds` to see why.", problem.place)
    sheet.report("votes", [0] * len(space.queries))
    sheet.report("predictions", [None] * len(space.queries))
    return np.empty(0, np.intp)


def boundaries(problem: Concept, space: Space, sheet: Sheet) -> tuple[Hs, Hs, Example]:
    """S and G after the last row, or after the row that empties them."""
    with sheet.step("The start", "row 0", line=1):
        s = concepts.record_start(sheet, problem, "S", NONE)
        g = concepts.record_start(sheet, problem, "G", ANY)
        sheet.show(concepts.which_is_positive, problem)
        sheet.show(_stated, 0, s, g)
    for row in concepts.each_example(problem, space):
        n, skip = row.number, sheet.skips(row.number, len(space.data))
        with sheet.step(
            concepts.title(row), f"row {n}", line=3 - row.positive, skip=skip, open_ended=n
        ):
            sheet.show(concepts.row_line, row)
            s, g = (after_positive if row.positive else after_negative)(problem, s, g, row, sheet)
            sheet.show(_stated, n, s, g)
        if not s and not g:
            break
    return s, g, row


def after_positive(problem: Concept, s: Hs, g: Hs, row: Example, sheet: Sheet) -> tuple[Hs, Hs]:
    record = partial(concepts.record_update, sheet, problem, row)
    rule = "A positive row removes each member of $G$ that does not cover it."
    g = record("G", (g, sheet.apply(covering, g, row.x)), rule, partial(_why_cut, problem, g, row))
    rule = "A positive row generalises $S$ just enough to cover it."
    why = partial(_why_generalised, problem, s, g, row)
    return record("S", (s, sheet.apply(raised, s, g, row.x)), rule, why), g


def after_negative(problem: Concept, s: Hs, g: Hs, row: Example, sheet: Sheet) -> tuple[Hs, Hs]:
    record = partial(concepts.record_update, sheet, problem, row)
    rule = "A negative row leaves $S$ as it is, unless $S$ covers it."
    s = record(
        "S", (s, sheet.apply(rejecting, s, row.x)), rule, partial(_why_kept, problem, s, row)
    )
    rule = "In each member of $G$ that covers a negative row, turn one ? into a value that the row "
    rule += "does not have. Keep the results that are at least as general as $S$."
    why = partial(_why_specialised, problem, s, g, row)
    return s, record("G", (g, sheet.apply(lowered, problem, s, g, row)), rule, why)


def covering(g: Hs, x: Hypothesis) -> Hs:
    return [h for h in g if covers(h, x)]


def rejecting(s: Hs, x: Hypothesis) -> Hs:
    return [h for h in s if not covers(h, x)]


def raised(s: Hs, g: Hs, x: Hypothesis) -> Hs:
    """S after a positive row. A member of G that covers the old S and the row covers this too."""
    return in_order(generalised(h, x) for h in s) if g else []


def specialised(problem: Concept, h: Hypothesis) -> Iterator[tuple[int, Hypothesis]]:
    """Each way to turn one ? into a value, with the place of that ?."""
    for at, values in enumerate(problem.values.values()):
        for value in values if h[at] == ANY else ():
            yield at, (*h[:at], value, *h[at + 1 :])


class Candidate(NamedTuple):
    """A member of G with a value put in `at` one place. It may be `under` a member that stays."""

    h: Hypothesis
    at: int
    fits_s: bool
    under: Hypothesis | None


def candidates(problem: Concept, h: Hypothesis, s: Hs, stay: Hs, x: Hypothesis) -> list[Candidate]:
    """The least changes to h that make it reject x."""
    found = []
    for at, new in specialised(problem, h):
        if new[at] != x[at]:
            fits = any(covers(new, low) for low in s)
            over = (other for other in stay if other[at] == new[at] and covers(other, new))
            found.append(Candidate(new, at, fits, next(over, None) if fits else None))
    return found


def lowered(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    """G after a negative row."""
    stay, new = rejecting(g, row.x), []
    for h in covering(g, row.x):
        new += [c.h for c in candidates(problem, h, s, stay, row.x) if c.fits_s and not c.under]
        if len(stay) + len(new) > MOST_GENERAL:
            cause = f"at {row.name}, G passes the limit of {MOST_GENERAL:,} hypotheses."
            fix = "Put the positive rows first, choose fewer `features`, or use `method: find-s`."
            raise Refusal(cause, fix, problem.place)
    # Where every possible row is negative, the hypothesis that covers nothing still fits.
    return (in_order(stay + new) if new else stay) or [h for h in s if NONE in h]


def below(problem: Concept, h: Hypothesis, s: Hs) -> Hs:
    """The hypotheses that are one step more specific, and at least as general as S."""
    if any(NONE in low for low in s):
        return [new for _, new in specialised(problem, h)] or [low for low in s if low != h]
    lows = [low for low in s if covers(h, low)]
    return [(*h[:n], v, *h[n + 1 :]) for low in lows for n, v in enumerate(low) if v != h[n]]


def between(problem: Concept, s: Hs, g: Hs) -> Hs:
    found, waiting = set(g), list(g)
    while waiting:
        new = set(below(problem, waiting.pop(), s)) - found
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
    classes = np.where(
        2 * votes > size, yes, no if problem.holdout else np.where(even, UNDECIDED, no)
    )
    names = [*space.data.classes, *["undecided"] * (not problem.holdout)]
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

    def split(n: int) -> Text:
        what = say("half of the hypotheses cover #", space.query(n))
        if problem.holdout:
            return tie(what, say("It goes to #, the negative class", names[no]), [names[yes]])
        return tie(what, say("It is left undecided"), names[:2])

    entry = Labels(
        key="predictions",
        answer="predictions",
        value=classes,
        rows=space.query_rows,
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
    sheet.announce(map(split, np.flatnonzero(even).tolist()))
    sheet.show(lambda view: [lines(*map(verdict, view.sample(len(votes))))] * bool(problem.holdout))
    sheet.conclude(each_query, space, verdict)
    return chosen


def _stated(view: View, number: int, s: Hs, g: Hs) -> Iterator[Block]:
    yield lines(stated("S", number, s), stated("G", number, g))


def _first_difference(problem: Concept, h: Hypothesis, x: Hypothesis) -> Text:
    name, wanted, _ = concepts.differences(problem, h, x)[0]
    return say("it covers nothing") if NONE in h else say("the row's # is not #", name, wanted)


def _why_cut(problem: Concept, g: Hs, row: Example, view: View) -> Iterator[Block]:
    gone = rejecting(g, row.x)
    if not gone:
        yield say("Every member of $G$ covers the row, so $G$ stays.", role="bullet")
    for h in (gone[n] for n in view.sample(len(gone))):
        words = "# leaves $G$: #."
        yield say(words, angled(h), _first_difference(problem, h, row.x), role="bullet")
    if not view.fits(len(gone)):
        yield say("In all, # members leave $G$.", len(gone))


def _why_generalised(problem: Concept, s: Hs, g: Hs, row: Example, view: View) -> Iterator[Block]:
    for h in s:
        if g:
            yield from concepts.how_generalised(problem, "S", h, row.x)
        else:
            words = "To cover the row, $S$ would become #. No member of $G$ is left to cover that, "
            yield say(words + "so it leaves $S$.", angled(generalised(h, row.x)))


def _why_kept(problem: Concept, s: Hs, row: Example, view: View) -> Iterator[Block]:
    for h in s:
        if covers(h, row.x):
            words = "# covers the row, and cannot be made more specific, so it leaves $S$."
            yield say(words, angled(h))
        else:
            yield say("$S$ rejects the row, so it stays: #.", _first_difference(problem, h, row.x))


def _why_specialised(problem: Concept, s: Hs, g: Hs, row: Example, view: View) -> Iterator[Block]:
    wrong, stay = covering(g, row.x), rejecting(g, row.x)
    if not wrong:
        yield say("Every member of $G$ rejects the row, so $G$ stays.")
        return
    if not s:
        yield say("Each member of $G$ covers the row too. With $S$ empty, none can be specialised.")
        return
    shown = {
        wrong[n]: candidates(problem, wrong[n], s, stay, row.x) for n in view.sample(len(wrong))
    }
    is_short = view.full or sum(map(len, shown.values())) <= MOST_LISTED
    how = "In its place, turn one ? into a value that the row does not have, and check the result "
    how += "against $S$."
    for h, found in shown.items():
        if not found:
            yield say("# covers the row, and has no ? that can take another value.", angled(h))
            continue
        yield say("# covers the row, so it leaves $G$. #", angled(h), say(how))
        how = "Specialise it in the same way."
        fates = [(angled(c.h), _fate(problem, c, s[0])) for c in found if is_short or c.fits_s]
        yield Lines([tuple(map(phrase, fates[n])) for n in view.sample(len(fates))])
        if rest := len(found) - len(fates):
            words = "Dropped, for a value that $S$ does not have: #.<< `--full` lists them.>>"
            yield say(words, counted(rest, "other result" if fates else "result"))
    if not stay and not any(shown.values()) and NONE in s[0]:
        yield say("Only the hypothesis that covers nothing is left.<< `values` can add values.>>")
    if len(shown) < len(wrong):
        yield say("In all, # members of $G$ are replaced in this way.", len(wrong))
    if stay:
        rest_of_g = "The other members of $G$ reject the row, so they stay."
        yield (
            say(rest_of_g) if stay[1:] else say("# rejects the row, so it stays.", angled(stay[0]))
        )


def _fate(problem: Concept, candidate: Candidate, s: Hypothesis) -> Text:
    if candidate.under:
        return say("dropped: less general than #", angled(candidate.under))
    if candidate.fits_s:
        return say("kept")
    return say("dropped: $S$ has # for #", s[candidate.at], list(problem.values)[candidate.at])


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
        # Each stands near the members of G that it leads to, so that few lines cross.
        nodes = sorted(
            members, key=lambda h: fmean([n for n, u in enumerate(g) if covers(u, h)] or [0])
        )
        edges = [
            (nodes.index(low), n, "")
            for n, h in enumerate(nodes)
            for low in below(problem, h, s)
            if low in nodes
        ]
        levels = [-1 if NONE in h else h.count(ANY) for h in nodes]
        labels = [Vertex("S: " * (h in s) + "G: " * (h in g) + angled(h, ",")) for h in nodes]
        caption = f"The {len(nodes)} hypotheses. An arrow leads to a more general one."
        yield Graph(labels, edges, caption, [level - min(levels) for level in levels])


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


def _conclusion(view: View, s: Hs, g: Hs, members: Hs, last: Example) -> Iterator[Text]:
    if not members:
        words = "The version space is empty: no conjunction of values fits the rows up to #. "
        yield say(words + "Either a row is wrong, or the concept is not a conjunction.", last.name)
        return
    yield from (phrase(stated("S", None, s)), phrase(stated("G", None, g)))
    if len(members) == 1:
        yield say("They have met, so that is the only hypothesis in the version space.")
        return
    yield say("The version space has # hypotheses:", len(members))
    shown = view.sample(len(members))
    yield from (say("#", angled(members[n]), role="bullet") for n in shown)
    if rest := len(members) - len(shown):
        yield unlisted(rest, "more", "more")


_SHAPES = {"easy": (3, "+", "--", 1), "exam": (5, "+", "+--", 2), "hard": (4, "--+", "+-", 2)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    """A hard problem starts with negative rows, so the attributes' other values count."""
    width, first, rest, queries = _SHAPES[level]
    signs = first + "".join(chance.sample(rest, len(rest)))
    concept, keys = concepts.draft_rows(chance, width, signs, queries)
    if first == "+":
        del keys["values"]
    question = f"Use candidate elimination to learn the concept of {concept}. Give S and G after "
    question += (
        f"each row, list the version space, and let it vote on the new row{'s' * (queries > 1)}."
    )
    return {"title": f"The version space of {concept}", "question": question, **keys}


def suits(answer: dict[str, Any], level: str) -> bool:
    """Something lies between S and G, and the hypotheses disagree about a query."""
    size = len(answer["version_space"])
    return len(answer["general"]) + 1 < size <= 8 and any(0 < n < size for n in answer["votes"])


def _unchecked(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    return lowered(problem, [problem.everywhere(NONE)], g, row)


def _past_any(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    filled = [new for h in s for _, new in specialised(problem, h)]
    return lowered(problem, s + filled, g, row)


def _with_own_values(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    def fits(at: int, h: Hypothesis) -> bool:
        return h[at] == row.x[at] and all(low[at] not in (ANY, h[at]) for low in s)

    made = (n for h in covering(g, row.x) for at, n in specialised(problem, h) if fits(at, n))
    return in_order([*rejecting(g, row.x), *made])


def _unpruned(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    return in_order(new for h in g for new in lowered(problem, s, [h], row))


def _only_dropped(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    return rejecting(g, row.x) or lowered(problem, s, g, row)


SLIPS = (
    Slip(
        "G not checked on a positive row",
        "A positive row changes G too: remove each member that does not cover it.",
        covering,
        lambda g, x: g,
    ),
    Slip(
        "S generalised on a negative row",
        "That makes S cover a negative row. Only a positive row generalises S.",
        rejecting,
        lambda s, x: in_order(generalised(h, x) for h in s),
    ),
    Slip(
        "a value where S has ?",
        "Where S has ?, the positive rows differ. A member of G with a value there rejects one.",
        lowered,
        _past_any,
    ),
    Slip(
        "not checked against S",
        "That keeps every specialisation. Drop those that have a value which S does not have.",
        lowered,
        _unchecked,
    ),
    Slip(
        "the negative row's values",
        "Those are the negative row's own values, so they cover it. Put in values that it lacks.",
        lowered,
        _with_own_values,
    ),
    Slip(
        "less general members kept",
        "G holds only the most general hypotheses. Drop any that another member covers.",
        lowered,
        _unpruned,
    ),
    Slip(
        "dropped and not specialised",
        "A member of G that covers a negative row is replaced by its specialisations.",
        lowered,
        _only_dropped,
    ),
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
METHOD = Method(
    title="Candidate elimination",
    keys=concepts.CONCEPT_KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*SLIPS, *WHEN_TESTED),
    generator=Generator(draft, suits),
    starter="""\
method: candidate-elimination
data: |
  Sky    Air   Wind    Walk
  Sunny  Warm  Strong  Yes
  Rainy  Cold  Strong  No
  Sunny  Warm  Weak    Yes
query: Sunny, Cold, Weak    # a new row for the version space to vote on
# values: {Sky: [Sunny, Rainy, Cloudy]}    # if there are more than the rows show
""",
)
