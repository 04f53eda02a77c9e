"""Reading probabilities that a problem states: one alone, or one for each of several names."""

import re
from collections.abc import Sequence

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, raw
from tutor.problem.nodes import Mapping, Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal, did_you_mean, listed, quoted
from tutor.problem.scalars import canonical, fold
from tutor.toolkit.shares import probability
from tutor.working.arrays import Floats
from tutor.working.prose import counted
from tutor.working.ties import at_most

PRIORS = Key(
    "priors", raw(), "The probability of each hypothesis or class, by name; or equal.", ("prior",)
)
MOST_NAMES = 1_000
# Thirds may be written as 0.33.
ROUNDING = 0.01
# Only pairs that leave no third value. Beside positive and negative there may be neutral.
_TRUTHS = {"true": "false", "t": "f", "yes": "no", "y": "n", "1": "0"}
_OPPOSITES = _TRUTHS | {no: yes for yes, no in _TRUTHS.items()}
# P(last), or P(first | last).
_TERM = re.compile(r"(?i)pr?\s*\((?:(?P<first>[^|]*)\|)?(?P<last>[^|]*)\)")


def truth(word: str) -> bool | None:
    """Whether it says yes or no, if it says either."""
    return fold(word) in _TRUTHS if fold(word) in _OPPOSITES else None


def opposite(word: str) -> str:
    """No for Yes, and T for F. Other words have none."""
    other = _OPPOSITES.get(fold(word), "")
    if word.isupper():
        return other.upper()
    return other.title() if word.istitle() else other


def check_total(values: Floats, what: str, place: Place, whole: bool = True) -> None:
    """Unless they are the `whole` of the cases, they may add up to less than 1."""
    found = float(np.nansum(values))
    over = found - 1
    if not at_most(abs(over) if whole else over, ROUNDING):
        fix = "Check them, and that no case is left out." if over < 0 else "Check them."
        raise Refusal(f"{what} add up to {found:g}, not to 1.", fix, place)


def by_name(node: Node, key: str) -> list[tuple[Scalar, Node]]:
    """The items of `a: 1, b: 2`, or of `P(a) = 1, P(D | b) = 2`. A plain list has none."""
    found = items(node)
    pairs = [pair for item in found if isinstance(item, Mapping) for pair in item.pairs]
    if max(len(found), len(pairs)) > MOST_NAMES:
        cause = f"`{key}` has more than the limit of {MOST_NAMES:,} items."
        raise Refusal(cause, "Use fewer.", node.place)
    if 0 < len(pairs) < len(found):
        fix = "Name each, as in `a: 0.4, b: 0.6`. Put several values for one name in `[ ]`."
        raise Refusal(f"only some items of `{key}` have a name.", fix, node.place)
    named: dict[str, tuple[Scalar, Node]] = {}
    for name, (_, value) in zip(_bare_names([name for name, _ in pairs], key, node.place), pairs):
        if fold(name.text) in named:
            cause = f"{quoted(name.text)} is in `{key}` twice."
            raise Refusal(cause, "Keep one of them.", name.place)
        named[fold(name.text)] = name, value
    return list(named.values())


def _bare_names(names: list[Scalar], key: str, place: Place) -> list[Scalar]:
    """h, from P(h) or P(D | h); or from P(h | D), where a posterior serves as a prior."""
    terms = [_TERM.fullmatch(name.text) for name in names]
    are_posteriors = key == PRIORS.name and all(term and term["first"] for term in terms)
    own, event = ("first", "last") if are_posteriors else ("last", "first")
    if len(events := {fold(term[event] or "") for term in terms if term}) > 1:
        cause = f"`{key}` is about different events: {listed(map(quoted, sorted(events)))}."
        fix = "Give only the probability of what was observed. It is 1 minus that of its opposite."
        raise Refusal(cause, fix, place)
    return [n._replace(text=term[own].strip()) if term else n for n, term in zip(names, terms)]


def for_each(names: Sequence[str], node: Node, key: str) -> list[Node]:
    """A value for each of these, whether they are given by name or in order."""
    if not (pairs := by_name(node, key)):
        if len(found := items(node)) != len(names):
            cause = f"`{key}` has {counted(len(found), 'value')} here, but needs {len(names)}."
            raise Refusal(cause, f"Give one each for {listed(names)}.", node.place)
        return found
    known, values = set(map(fold, names)), {fold(name.text): value for name, value in pairs}
    for name, _ in pairs:
        if fold(name.text) not in known:
            fix = did_you_mean(name.text, names) or f"The names are {listed(names)}."
            raise Refusal(f"{quoted(name.text)} has no place in `{key}`.", fix, name.place)
    if missing := [name for name in names if fold(name) not in values]:
        raise Refusal(f"`{key}` has nothing for {listed(missing)}.", "Add it.", node.place)
    return [values[fold(name)] for name in names]


def read_priors(given: Given, names: Sequence[str]) -> Floats:
    node = given.need(PRIORS)
    if canonical(spelled(node)) in ("equal", "uniform"):
        return np.full(len(names), 1 / len(names))
    priors = np.array([probability(p, PRIORS.name) for p in for_each(names, node, PRIORS.name)])
    check_total(priors, "the priors", given.place(PRIORS))
    return priors
