"""How one row changes the boundaries S and G, and the usual mistakes in that."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from tutor.problem.refusal import Refusal
from tutor.toolkit.concepts import Concept, Example, covers, generalised
from tutor.toolkit.method import Slip
from tutor.working.hypotheses import ANY, NONE, Hypothesis, in_order

Hs: TypeAlias = list[Hypothesis]
MOST_GENERAL = 1_000


def covering(g: Hs, x: Hypothesis) -> Hs:
    return [h for h in g if covers(h, x)]


def rejecting(s: Hs, x: Hypothesis) -> Hs:
    return [h for h in s if not covers(h, x)]


def generalise_s(s: Hs, g: Hs, x: Hypothesis) -> Hs:
    """S after a positive row. A member of G that covers the old S and the row covers this too."""
    return in_order(generalised(h, x) for h in s) if g else []


def specialised(problem: Concept, h: Hypothesis) -> Iterator[tuple[int, Hypothesis]]:
    """Each way to turn one ? into a value, with the place of that ?."""
    for at, values in enumerate(problem.values.values()):
        if h[at] == ANY:
            yield from ((at, with_value(h, at, value)) for value in values)


def with_value(h: Hypothesis, at: int, value: str) -> Hypothesis:
    return (*h[:at], value, *h[at + 1 :])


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


def specialise_g(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    """G after a negative row."""
    stay, new = rejecting(g, row.x), []
    for h in covering(g, row.x):
        new += [c.h for c in candidates(problem, h, s, stay, row.x) if c.fits_s and not c.under]
        if len(stay) + len(new) > MOST_GENERAL:
            cause = f"at {row.name}, G passes the limit of {MOST_GENERAL:,} hypotheses."
            fix = "Put the positive rows first, choose fewer `features`, or use `method: find-s`."
            raise Refusal(cause, fix, problem.place)
    if new:
        return in_order(stay + new)
    # Where every possible row is negative, the hypothesis that covers nothing still fits.
    return stay or [h for h in s if NONE in h]


def _unchecked(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    return specialise_g(problem, [problem.everywhere(NONE)], g, row)


def _past_any(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    filled = [new for h in s for _, new in specialised(problem, h)]
    return specialise_g(problem, s + filled, g, row)


def _with_own_values(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    def fits(at: int, h: Hypothesis) -> bool:
        return h[at] == row.x[at] and all(low[at] not in (ANY, h[at]) for low in s)

    made = (n for h in covering(g, row.x) for at, n in specialised(problem, h) if fits(at, n))
    return in_order([*rejecting(g, row.x), *made])


def _unpruned(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    return in_order(new for h in g for new in specialise_g(problem, s, [h], row))


def _only_dropped(problem: Concept, s: Hs, g: Hs, row: Example) -> Hs:
    return rejecting(g, row.x) or specialise_g(problem, s, g, row)


UPDATE_SLIPS = (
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
        specialise_g,
        _past_any,
    ),
    Slip(
        "not checked against S",
        "That keeps every specialisation. Drop those that have a value which S does not have.",
        specialise_g,
        _unchecked,
    ),
    Slip(
        "the negative row's values",
        "Those are the negative row's own values, so they cover it. Put in values that it lacks.",
        specialise_g,
        _with_own_values,
    ),
    Slip(
        "less general members kept",
        "G holds only the most general hypotheses. Drop any that another member covers.",
        specialise_g,
        _unpruned,
    ),
    Slip(
        "dropped and not specialised",
        "A member of G that covers a negative row is replaced by its specialisations.",
        specialise_g,
        _only_dropped,
    ),
)
