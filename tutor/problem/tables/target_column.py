"""Which column holds the classes or values to predict."""

import re

from ..ambiguity import Ambiguity, Reading
from ..cells import BITS, are_classes, are_numbers, is_gap, is_query, is_word, label_key
from ..keys import COUNT, QUERY, TARGET
from ..refusal import Refusal
from ..scalars import fold, to_number
from .forms import grid_of
from .headings import heads_classes, heads_names, heads_working, plain
from .roles import Roles

_COORDINATE = r"[xX]_?[\d₁-₉]"


def find_target(roles: Roles) -> int:
    """The column that `target` names; or else the last, unless another is plainly meant."""
    chosen = roles.named_by(TARGET)
    if roles.free and heads_working(roles.headings[roles.free[-1]]):
        from .worked_columns import leave_out_working

        leave_out_working(roles, chosen)
    if chosen is not None:
        return chosen
    if not roles.free or len(roles.free) + len(roles.picked) < 2:
        return max(roles.free, default=roles.width - 1)
    _check_not_class_counts(roles)
    last = roles.free[-1]
    headed = [at for at in roles.free if _is_headed(roles, at)]
    if headed and headed[-1] != last and (at := _headed_or_last(roles, headed[-1])) is not None:
        return at
    if roles.wanted.target != "class":
        return last
    if not _holds_classes(roles, last):
        return _other_classes(roles)
    if not headed:
        _check_not_first(roles)
    return last


def _is_headed(roles: Roles, at: int) -> bool:
    """As the class, or as y beside x1 and x2."""
    if fold(roles.headings[at]) == "y":
        return any(re.fullmatch(_COORDINATE, heading) for heading in roles.headings)
    return heads_classes(roles.headings[at])


def _headed_or_last(roles: Roles, headed: int) -> int | None:
    """Where a column is headed as the class, but is not the last. None if that tells nothing."""
    last = roles.free[-1]
    if re.fullmatch(_COORDINATE, roles.headings[last]):
        return headed
    if roles.is_text(headed) and not roles.wanted.categories:
        return headed if roles.wanted.target == "class" else last
    # Class may be an attribute, as on a ship, but hardly one of + and −, or of yes and no.
    is_verdict = set(map(fold, roles.grid.column(headed))) in ({"+", "-"}, {"yes", "no"})
    if is_verdict or not roles.is_text(last) or heads_names(roles.headings[last]):
        raise _which(roles, [headed, last])
    return None


def _holds_classes(roles: Roles, at: int) -> bool:
    cells = [cell for cell in roles.grid.spread(at) if not is_gap(cell) and not is_query(cell)]
    headed = _is_headed(roles, at)
    if not are_numbers(cells):
        return len(set(map(label_key, cells))) < len(cells) or len(cells) < (10 if headed else 4)
    if any(map(is_word, cells)):
        return True
    if headed:
        return are_classes(cells) or (len(cells) < 10 and all(map(str.isdecimal, cells)))
    features = [n for n in roles.free[:-1] if not roles.is_text(n)]
    if len(features) == 1 and not roles.picked and roles.headings[at].lower() in ("", "y", "x2"):
        return are_classes(cells) and not _are_points(roles, features[0], at)
    return are_classes(cells)


def _are_points(roles: Roles, x: int, y: int) -> bool:
    """Whether pairs of numbers are points in the plane, and not a value and its class."""
    if QUERY in roles.given and [len(row) for row in grid_of(roles.given, QUERY).sample] == [1]:
        return False
    pairs = {(row[x], row[y]) for row in roles.grid.sample if len(row) > y and not is_gap(row[y])}
    labels = {to_number(label) for _, label in pairs}
    usual = any(labels <= codes for codes in ({0, 1}, {-1, 1}, {1, 2}))
    signed = any(label.startswith("+") for _, label in pairs)
    return not signed and (not usual or len(dict(pairs)) < len(pairs))


def _check_not_first(roles: Roles) -> None:
    """The last column could hold classes, but some data sets have theirs in the first."""
    first, last = roles.free[0], roles.free[-1]
    if first == last or roles.is_text(first) or roles.is_text(last):
        return
    if roles.headings[last] and roles.looks_like_classes(last):
        return
    firsts, lasts = ({*map(to_number, roles.grid.column(at))} - {None} for at in (first, last))
    if roles.stands_out(first) or (firsts == {-1, 1} and lasts not in ({-1, 1}, {0, 1})):
        raise _which(roles, [first, last])


def _other_classes(roles: Roles) -> int:
    """Where the last column does not look like classes."""
    *others, last = roles.free
    rivals = list(filter(roles.looks_like_classes, others[:50]))
    words = list(filter(roles.is_text, rivals))
    if len(words) == 1 and not roles.wanted.categories and not roles.is_text(last):
        roles.grid.notes.append(f"The classes are taken from {roles.called(words[0])}.")
        return words[0]
    if rivals := [at for at in rivals if at in others[:2] or at in words]:
        raise _which(roles, [*rivals[:3], last])
    readings = [
        Reading("it does hold the classes", {"target": roles.title(last)}),
        Reading("a number is to be predicted", {"method": "knn-regression"}),
    ]
    cause = "each row needs a class, but the last column does not look like classes."
    raise Ambiguity(cause, readings, roles.grid.place(0, last), confirm=True)


def _which(roles: Roles, columns: list[int]) -> Ambiguity:
    readings = (Reading(f"it is {roles.called(at)}", {"target": roles.title(at)}) for at in columns)
    return Ambiguity("it is not clear which column to predict.", readings, roles.grid.place(0))


def _check_not_class_counts(roles: Roles) -> None:
    """Under `Outlook Yes No`, the last two columns count each class, and neither is a target."""
    if COUNT.name not in roles.given.known or roles.count is not None:
        return
    columns = [at for at in roles.free if fold(roles.headings[at]) not in ("total", "sum")]
    if len(columns) < 3 or not _end_in_classes([roles.headings[at] for at in columns]):
        return
    one, other = columns[-2:]
    if all(map(str.isdecimal, roles.grid.column(one) + roles.grid.column(other))):
        cause = (
            f"{roles.called(one)} and {roles.called(other)} seem to count the rows of each class."
        )
        fix = (
            "Give each class a row of its own, with the class in one column and its count in "
            "another, and name that column in `count`. If they are not counts, name the `target`."
        )
        raise Refusal(cause, fix, roles.grid.place(0, other))


def _end_in_classes(headings: list[str]) -> bool:
    """`Yes` and `No`, `Play +` and `Play −`, `Spam` and `Not spam`, or `C1` and `C2`."""
    numbered = [bool(re.fullmatch(r"c\d|class ?\w+", plain(heading))) for heading in headings]
    if all(numbered[-2:]) and not numbered[0]:
        return True
    one, other = (set(re.findall(r"[^\W_]+|[-+]", fold(heading))) for heading in headings[-2:])
    different = one ^ other
    if one & other and different and different <= {"not", "non", "-"}:
        return True
    return len(different) == 2 and set(map(BITS.get, different)) == {"0", "1"}
