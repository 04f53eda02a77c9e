"""How each row changes the boundaries S and G: the reasons, and the usual mistakes."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from tutor.problem.refusal import Refusal
from tutor.toolkit import concepts
from tutor.toolkit.concepts import Concept, Example, covers, generalised, stated
from tutor.toolkit.method import Slip
from tutor.toolkit.space import Space
from tutor.working.blocks import Block, Lines, lines
from tutor.working.hypotheses import ANY, NONE, Hypothesis, angled, in_order
from tutor.working.prose import Text, counted, phrase, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

# With more specialisations than this in one step, only `--full` lists those that S rules out.
MOST_LISTED = 12
MOST_GENERAL = 1_000
Hs: TypeAlias = list[Hypothesis]


class Candidate(NamedTuple):
    """A member of G with a value put in `at` one place. It may be `under` a member that stays."""

    h: Hypothesis
    at: int
    fits_s: bool
    under: Hypothesis | None


def boundaries(problem: Concept, space: Space, sheet: Sheet) -> tuple[Hs, Hs, Example]:
    """S and G after the last row, or after the row that empties them."""
    with sheet.step("The start", "row 0", line=1):
        s = concepts.record_start(sheet, problem, "S", NONE)
        g = concepts.record_start(sheet, problem, "G", ANY)
        sheet.show(concepts.which_is_positive, problem)
        sheet.show(_stated, 0, s, g)
    for row in concepts.each_example(problem, space):
        n, line = row.number, 2 if row.positive else 3
        skip = sheet.skips(n, len(space.data))
        with sheet.step(concepts.title(row), f"row {n}", line=line, skip=skip, open_ended=n):
            sheet.show(concepts.row_line, row)
            update = _after_positive if row.positive else _after_negative
            s, g = update(problem, s, g, row, sheet)
            sheet.show(_stated, n, s, g)
        if not s and not g:
            break
    return s, g, row


def _after_positive(problem: Concept, s: Hs, g: Hs, row: Example, sheet: Sheet) -> tuple[Hs, Hs]:
    record = partial(concepts.record_update, sheet, problem, row)
    rule = "A positive row removes each member of $G$ that does not cover it."
    g = record("G", g, sheet.apply(covering, g, row.x), rule, partial(_why_cut, problem, g, row))
    rule = "A positive row generalises $S$ just enough to cover it."
    why = partial(_why_generalised, problem, s, g, row)
    s = record("S", s, sheet.apply(generalise_s, s, g, row.x), rule, why)
    return s, g


def _after_negative(problem: Concept, s: Hs, g: Hs, row: Example, sheet: Sheet) -> tuple[Hs, Hs]:
    record = partial(concepts.record_update, sheet, problem, row)
    rule = "A negative row leaves $S$ as it is, unless $S$ covers it."
    s = record("S", s, sheet.apply(rejecting, s, row.x), rule, partial(_why_kept, problem, s, row))
    rule = "In each member of $G$ that covers a negative row, turn one ? into a value that the row "
    rule += "does not have. Keep the results that are at least as general as $S$."
    why = partial(_why_specialised, problem, s, g, row)
    g = record("G", g, sheet.apply(specialise_g, problem, s, g, row), rule, why)
    return s, g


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
    if len(stay) == 1:
        yield say("# rejects the row, so it stays.", angled(stay[0]))
    elif stay:
        yield say("The other members of $G$ reject the row, so they stay.")


def _fate(problem: Concept, candidate: Candidate, s: Hypothesis) -> Text:
    if candidate.under:
        return say("dropped: less general than #", angled(candidate.under))
    if candidate.fits_s:
        return say("kept")
    return say("dropped: $S$ has # for #", s[candidate.at], list(problem.values)[candidate.at])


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
