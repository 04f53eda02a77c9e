"""Bayes' theorem over hypotheses h, given the data D, and the Bayes optimal classifier."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.data import numbered
from tutor.problem.given import Given
from tutor.problem.keys import Key, Kind, one_or_more, raw, text
from tutor.problem.nodes import Node, Scalar
from tutor.problem.notation import items
from tutor.problem.scalars import canonical, fold
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.shares import probability
from tutor.toolkit.space import class_word
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.choices import Wording, choose
from tutor.working.entries import Numbers
from tutor.working.expressions import Dim, Expr, Known, member_of, product, total
from tutor.working.figures import Graph, Vertex
from tutor.working.formula import given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import digits, places_for
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, recorded, taken, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import HAND_SIZE, View

from .rule import as_stated, normalised, weighed
from .stated import PRIORS, by_name, for_each, read_priors

LIKELIHOODS = Key(
    "likelihoods",
    raw(),
    "The probability of what was observed, by hypothesis. For several observations, a list each.",
    ("likelihood",),
)
SAYS = Key("says", raw(), "The class that each hypothesis gives, for the Bayes optimal classifier.")
MOST_OBSERVATIONS = 100
_LEAST_EVIDENCE = 1e-250
_POSTERIORS: dict[str, Any] = {
    "key": "posteriors",
    "answer": "posteriors",
    "ask": "the posterior of each hypothesis",
}


class Bayes(NamedTuple):
    """`likelihoods` has a row for each hypothesis, and a column for each observation, if any."""

    names: list[str]
    priors: Floats
    likelihoods: Floats
    classes: list[str]
    says: Ints


def read(given: Given) -> Bayes:
    named_priors = by_name(given.need(PRIORS), PRIORS.name)
    # Of two hypotheses, one needs no prior.
    if len(named_priors) == 1 and _size(given, LIKELIHOODS) == 2:
        names = _names(given, LIKELIHOODS, SAYS)
        priors = _with_remainder(given, names, *named_priors[0])
    else:
        names = _names(given, PRIORS, LIKELIHOODS, SAYS)
        priors = read_priors(given, names)
    classes, says = _says(given, names)
    likelihoods = _likelihoods(given, names) if LIKELIHOODS in given else np.empty((len(names), 0))
    if priors @ likelihoods.prod(axis=1) < _LEAST_EVIDENCE:
        cause = f"the data has a probability of 0, or below {_LEAST_EVIDENCE}, in every case."
        raise given.refusal(LIKELIHOODS, cause, "Some hypothesis must allow what was observed.")
    return Bayes(names, priors, likelihoods, classes, says)


def _size(given: Given, key: Key[Node]) -> int:
    return len(items(given.need(key))) if key in given else 0


def _names(given: Given, *keys: Key[Node]) -> list[str]:
    """As the first of these keys that names the hypotheses has them; or else h1, h2 and so on."""
    named = (by_name(given.need(key), key.name) for key in keys if key in given)
    names = [name.text for name, _ in next(filter(None, named), [])]
    names = names or list(numbered("h", max(_size(given, PRIORS), _size(given, LIKELIHOODS))))
    if len(names) < 2:
        fix = "Give each its prior, as in `priors: {ill: 0.01, well: 0.99}`."
        raise given.refusal(PRIORS, "two or more hypotheses are needed.", fix)
    return names


def _says(given: Given, names: list[str]) -> tuple[list[str], Ints]:
    """The classes, and each hypothesis's position among them."""
    classes: list[str] = []
    if SAYS not in given and canonical(given.source.method.text) != "bayesoptimal":
        return classes, np.empty(0, np.intp)
    nodes = for_each(names, given.need(SAYS), SAYS.name)
    if not all(words := [text().read(node, SAYS.name).strip() for node in nodes]):
        raise given.refusal(SAYS, "`says` has a gap.", "Give each hypothesis a class.")
    return classes, given.codes(SAYS, words, classes)


def _with_remainder(given: Given, names: list[str], name: Scalar, node: Node) -> Floats:
    """The priors of two hypotheses, of which one is given."""
    is_given, p = np.array([fold(n) == fold(name.text) for n in names]), probability(node, "priors")
    if not is_given.any():
        cause = f"`likelihoods` has nothing for {name.text}."
        raise given.refusal(LIKELIHOODS, cause, "Use the same names as in `priors`.")
    given.notes.append(f"The prior of {names[is_given.argmin()]} is 1 − {p:g} = {1 - p:g}.")
    return np.where(is_given, p, float(f"{1 - p:.15g}"))


def _likelihoods(given: Given, names: list[str]) -> Floats:
    each, key = one_or_more(Kind(probability, {})), LIKELIHOODS.name
    rows = [each.read(node, key) for node in for_each(names, given.need(LIKELIHOODS), key)]
    for name, row in zip(names, rows):
        if len(row) != len(rows[0]):
            cause = f"{names[0]} has {counted(len(rows[0]), 'likelihood')}, but {name} has"
            fix = "Give each hypothesis one for each observation."
            raise given.refusal(LIKELIHOODS, f"{cause} {len(row)}.", fix)
    if len(rows[0]) > MOST_OBSERVATIONS:
        cause = f"there are {len(rows[0]):,} observations, and the limit is {MOST_OBSERVATIONS}."
        raise given.refusal(LIKELIHOODS, cause, "Use fewer.")
    return np.array(rows)


def algorithm(problem: Bayes) -> list[str]:
    optimal = "Add up the posteriors of the hypotheses that say each class. The highest sum wins."
    return [
        "Multiply each hypothesis's prior by the likelihood that it gives the data $D$.",
        "The highest product gives the most probable (MAP) hypothesis.",
        "Add the products up for the evidence, $P(D)$.",
        "Divide each product by the evidence for the posteriors.",
        *[optimal] * bool(problem.classes),
    ]


def solve(problem: Bayes, sheet: Sheet) -> None:
    with sheet.step("Data"):
        sheet.show(_data, problem)
    find = update if problem.likelihoods.size else keep_priors
    posterior, best = find(problem, Dim(problem.names), sheet)
    sheet.report("posteriors", dict(zip(problem.names, posterior.array.tolist())))
    sheet.conclude(_answer, problem.names, posterior.array, best)
    if problem.classes:
        with sheet.step("The Bayes optimal class", line=5):
            classify(problem, posterior, best, sheet)


def keep_priors(problem: Bayes, h: Dim, sheet: Sheet) -> tuple[Quantity, int]:
    """As `update`, where nothing is observed."""
    with sheet.step("The most probable hypothesis", line=2):
        sheet.show(lambda _: [say("With nothing more observed, each posterior is the prior.")])
        entry = Numbers(value=problem.priors, axes=[h.axis], marks=0, exact=True, **_POSTERIORS)
        entry.why = lambda n: math("P(# | D) = #", problem.names[n], given(problem.priors[n]))
        posterior = recorded(sheet, "P(h | D)", entry, h)
        return posterior, highest(sheet, posterior, "map", "the MAP hypothesis")


def update(problem: Bayes, h: Dim, sheet: Sheet) -> tuple[Quantity, int]:
    """The posteriors, and the MAP hypothesis."""
    prior, d = as_stated("P(h)", problem.priors, h), Dim([""] * problem.likelihoods.shape[1])
    likelihood: Expr = as_stated("P(D | h)", problem.likelihoods[:, 0], h)
    mistakes = []
    if len(d) > 1:
        each = as_stated("P(d | h)", problem.likelihoods, h, d)
        words = "Multiply the likelihoods of all the observations."
        mistakes.append(Mistake("one observation used", words, prior * likelihood))
        words = "Multiply the likelihoods. That adds them."
        mistakes.append(Mistake("likelihoods added", words, prior * total(each, d)))
        likelihood = product(each, d)
    with sheet.step("Prior × likelihood", line=1):
        joint = weighed(
            sheet,
            "P(h, D)",
            prior,
            likelihood,
            *mistakes,
            name="P(#, D)",
            key="products",
            ask="prior × likelihood for each hypothesis",
            few=HAND_SIZE,
        )
    with sheet.step("The most probable hypothesis", line=2):
        words = "That one has the highest likelihood. MAP weighs it by the prior too."
        ranked = taken(sheet, joint, Mistake("ML for MAP", words, likelihood))
        best = highest(sheet, ranked, "map", "the MAP hypothesis")
    with sheet.step("The evidence", line=3):
        words = "That adds the likelihoods. Weigh each by its prior first."
        evidence = work(
            sheet,
            "P(D)",
            total(joint, h),
            key="evidence",
            answer="evidence",
            ask="the total probability of the data",
            mistakes=[Mistake("evidence not weighted", words, total(likelihood, h))],
            least=0,
        )
        found = result(float(evidence), [1])
        sheet.conclude(lambda _: [say("The probability of the data is $P(D) = #$.", found)])
    with sheet.step("The posteriors", line=4):
        words = "That is the likelihood P(D | h), which is the other way round."
        posterior = normalised(
            sheet,
            "P(h | D)",
            joint,
            evidence,
            Mistake("condition reversed", words, likelihood),
            name="P(# | D)",
            predict="What is each posterior?",
            marks=2,
            few=HAND_SIZE,
            **_POSTERIORS,
        )
        sheet.show(_tree, prior, likelihood, joint)
    return posterior, best


def highest(sheet: Sheet, scores: Known, key: str, what: str) -> int:
    (among,) = scores.dims
    wrong = "lowest chosen", "That has the lowest probability. Choose the highest."
    choice = choose(
        sheet,
        scores,
        Wording("The highest # is that of #: #.", "# is # for #", wrong=wrong),
        largest=True,
        row=lambda _: math(scores.symbol),
        option=partial(class_word, among.axis.names),
        key=key,
        answer=key,
        ask=what,
        predict=f"Which is {what}?",
        rule=say(f"Take the one with the highest ${scores.symbol}$."),
    )
    best = int(choice.chosen[0])
    fields = field("", choice.option), field(math(scores.symbol), partial(choice.cell, 0))
    sheet.show(lambda view: [table(view, len(among), *fields, decisive=[best], posed=True)])
    sheet.show(lambda _: [say(f"# has the highest ${scores.symbol}$.", choice.option(best))])
    sheet.announce(choice.ties())
    return best


def classify(problem: Bayes, posterior: Quantity, best: int, sheet: Sheet) -> None:
    (h,), kind = posterior.dims, Dim(problem.classes)
    says = member_of(problem.says, h, kind)
    sheet.show(lambda _: [say("For each class $c$, add up the hypotheses that say it.")])
    words = "That gives each hypothesis one vote. Weigh each by its posterior."
    votes = work(
        sheet,
        "P(c | D)",
        total(posterior, h, says),
        name=lambda c: math("P(# | D)", class_word(problem.classes, c)),
        key="class probabilities",
        ask="the probability of each class",
        mistakes=[Mistake("votes not weighted", words, total(says, h) / len(h))],
        least=0,
        few=HAND_SIZE,
    )
    words = "That is what the MAP hypothesis says. Every hypothesis has a vote."
    alone = Mistake("MAP for optimal", words, Known("", says.array[best], kind))
    c = highest(sheet, taken(sheet, votes, alone), "optimal", "the Bayes optimal class")
    words = "The Bayes optimal class is #, with probability #."
    name = class_word(problem.classes, c)
    sheet.conclude(lambda _: [say(words, name, result(votes.array[c], [1]))])


def _answer(view: View, names: list[str], posteriors: Floats, best: int) -> Iterator[Text]:
    shown = [result(p, [1]) for p in posteriors]
    yield say(
        "The most probable (MAP) hypothesis is #, with posterior #.", names[best], shown[best]
    )
    # A question often asks about a hypothesis that is not the most probable.
    rest = [say("# has #", names[n], p) for n, p in enumerate(shown) if n != best]
    yield say("By comparison, #.", listed(rest, most=HAND_SIZE))


def _data(view: View, problem: Bayes) -> Iterator[Block]:
    count = problem.likelihoods.shape[1]
    columns = [(math("P(h)"), problem.priors)]
    for n in view.sample(count):
        head = math("P(d_# | h)", str(n + 1)) if count > 1 else math("P(D | h)")
        columns.append((head, problem.likelihoods[:, n]))
    fields = [field(head, list(map(given, values))) for head, values in columns]
    if problem.classes:
        fields.append(field("Says", lambda n: class_word(problem.classes, problem.says[n])))
    yield table(view, len(problem.names), field("Hypothesis", problem.names), *fields)
    if count > 1:
        yield say("The data $D$ is # observations $d$, independent under each hypothesis.", count)


def _tree(view: View, prior: Known, likelihood: Expr, joint: Known) -> Iterator[Graph]:
    if not view.plots or not view.fits(len(joint.array)):
        return
    nodes, edges = [Vertex("Start")], []
    for n, values in enumerate(zip(prior.array, likelihood.value, joint.array)):
        first, second, both = (digits(p, places_for(p, 5)) for p in values)
        edges += [(0, len(nodes), first), (len(nodes), len(nodes) + 1, second)]
        nodes += [Vertex(prior.dims[0].axis.label(n), tint=n), Vertex("D", both)]
    yield Graph(nodes, edges, "Multiply down each path. A posterior is one path's share of all")


def draft(chance: Random, level: str) -> dict[str, Any]:
    """Tenths, so that the products are short, and are sometimes tied."""
    cuts = [0, *sorted(chance.sample(range(1, 10), 1 if level == "easy" else 2)), 10]
    names = ["A", "B", "C"][: len(cuts) - 1]
    priors = {name: (b - a) / 10 for name, a, b in zip(names, cuts, cuts[1:])}
    red = dict(zip(names, chance.sample((1, 2, 3, 4, 6, 8, 9), len(names))))
    keys: dict[str, Any] = {"likelihoods": {name: n / 10 for name, n in red.items()}}
    seen, more = "A ball is drawn from it, and is red: that is the data D.", ""
    if level == "hard":
        keys["likelihoods"] = {name: [n / 10, (10 - n) / 10] for name, n in red.items()}
        keys["says"] = dict(zip(names, chance.sample(["win", "lose", "lose"], 3)))
        seen = "A red ball is drawn from it and put back, and then a blue one: that is the data D."
        more = " Each bag says whether you win. Find the Bayes optimal class too."
    return {
        "title": "Which bag was it?",
        "question": f"One of these bags of red and blue balls is picked, with the priors P(h). "
        f"{seen} Find the MAP hypothesis, P(D), and the posterior of each bag.{more}",
        "priors": priors,
        **keys,
    }


METHOD = Method(
    title="Bayes' theorem",
    keys=(PRIORS, LIKELIHOODS, SAYS),
    shown=(PRIORS, LIKELIHOODS, SAYS),
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, lambda answer, _: min(answer["posteriors"].values()) > 0.05),
    decimals=5,
    starter="""\
method: bayes
priors: {ill: 1%, well: 99%}
likelihoods: {ill: 0.9, well: 0.05}   # of what was seen; a list each for several observations
# says: {ill: treat, well: wait}      # each one's class, for the Bayes optimal classifier
""",
)
