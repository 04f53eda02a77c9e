"""Which column names the rows, as against those that measure them."""

import re

from ..ambiguity import either
from ..cells import are_distinct, are_numbers, are_words, is_gap, is_serial
from ..keys import ID
from .headings import heads_measure, heads_names, heads_serial, heads_things
from .roles import Roles

# A longer run of 1, 2, 3, ... is hardly a measurement, whatever its heading.
_LONG_RUN = 12


def take_names(roles: Roles) -> None:
    """Several columns may only label the rows. One gives the names, and the rest are left out."""
    grid, word = roles.grid, roles.given.get(ID)
    chosen, found = None, [0] if grid.named else []
    if word is None or word.lower() not in ("none", "no") or word in roles.headings:
        chosen = roles.named_by(ID)
        found = _labelling_columns(roles, chosen)
    # An index that repeats, or a surname that two rows share, cannot name them.
    best = max(found[::-1], key=lambda at: are_distinct(grid.column(at)), default=None)
    roles.names = best if chosen is None else chosen
    for at in [at for at in found if at in roles.free]:
        is_index = bool(grid.header) and not roles.headings[at]
        if at != roles.names and not is_index:
            roles.leave_out(at, "it only labels the rows")
            continue
        roles.free.remove(at)
        if chosen is None and not is_index and not grid.named and are_numbers(grid.column(at)):
            roles.note(at, "names the rows. It is not a feature.")


def _labelling_columns(roles: Roles, chosen: int | None) -> list[int]:
    found = [0] if roles.grid.named else []
    for position, at in enumerate(roles.free):
        leads = position == len(found)
        if at in found or (not leads and not roles.headings[at]):
            continue
        holds = at == chosen or _holds_names(roles, at, leads, roles.free[len(found) + 1 :])
        if holds is None and not roles.picked and chosen is None:
            cause = f"{roles.called(at)} could number the rows, or be a feature."
            ways = {roles.title(at): "it numbers the rows", "none": "it is a feature"}
            raise either(cause, "id", ways, roles.grid.place(0, at))
        if holds:
            found.append(at)
    return found


def _holds_names(roles: Roles, at: int, leads: bool, rest: list[int]) -> bool | None:
    """None if that is in doubt. A heading decides only where the cells agree with it.

    It `leads` if only names stand before it. `rest` are the columns that would be left.
    """
    grid, heading, cells = roles.grid, roles.headings[at], roles.grid.column(at)
    if not (rest or roles.picked or roles.text is not None):
        return False
    if any(re.fullmatch(r"-?\d+[.,]\d*[1-9]\d*", cell) for cell in cells):
        return False
    if heads_names(heading):
        return leads or are_distinct(cells)
    if at == 0 and not heading and any((grid.header or [])[1:]):
        return True
    if not are_distinct(cells) or any(map(is_gap, cells)):
        return False
    if is_serial(cells) and heads_serial(heading):
        return True
    if not leads or (grid.named and not heads_things(heading)):
        return False
    usable = [n for n in rest if roles.wanted.categories or not roles.is_text(n)]
    features = len(roles.picked or usable or rest) + (roles.text is not None)
    if _are_labels(roles, at):
        may_be_feature = roles.wanted.categories and not heads_things(heading)
        return not may_be_feature or _look_like_names(roles, cells, features)
    return at == 0 and all(map(str.isdecimal, cells)) and _number_the_rows(roles, cells, features)


def _are_labels(roles: Roles, at: int) -> bool:
    grid, cells = roles.grid, roles.grid.column(at)
    if are_words(cells) or all(re.fullmatch(r"\d+[A-Z]", cell) for cell in cells):
        return True
    if not are_numbers(cells) and heads_things(roles.headings[at]):
        return True
    # `1.` starts a line of a list, unless NumPy has printed every whole number so.
    marked = is_serial(cells) and all(cell.endswith((".", ")")) for cell in cells)
    printed = any(cell.endswith(".") for cell in grid.rows[0][at + 1 :])
    return marked and not printed and not grid.listed


def _look_like_names(roles: Roles, cells: list[str], features: int) -> bool:
    """Among categories: P1, P2, ..., or A, B, ..., or anything beside bit strings."""
    stems = {re.sub(r"\d+[.)]?$", "", cell) for cell in cells}
    letters = "".join(cells)
    lettered = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".startswith(letters) or letters in "XYZ"
    bits = features == 1 and all(re.fullmatch("[01]{2,}", cell) for cell in roles.grid.column(1))
    return len(cells) > 1 and (len(stems) == 1 or bits or (lettered and not roles.grid.listed))


def _number_the_rows(roles: Roles, cells: list[str], features: int) -> bool | None:
    """`Student 1 2 3` does, `Points 12 7 30` does not, and `Medicine 1 2 3` may."""
    heading, is_run = roles.headings[0], is_serial(cells, any_start=True)
    things = heads_things(heading) and (len(heading) > 1 or (heading == "i" and is_run))
    if things and is_run:
        return True
    if (is_run and len(cells) > _LONG_RUN and features > 1) or heads_serial(heading):
        return None
    if heads_measure(heading):
        return False
    counts_rows = (
        is_run and len(cells) > 2 and (heading or (features > 1 and not roles.grid.listed))
    )
    return None if things or counts_rows or _are_codes(cells) else False


def _are_codes(cells: list[str]) -> bool:
    """Long whole numbers, where amounts would be round."""
    round_ones = sum(cell.endswith("0") for cell in cells)
    return len(cells) > 3 and min(map(len, cells)) > 4 and 2 * round_ones < len(cells)
