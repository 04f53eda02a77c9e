"""Columns that are neither features nor the target."""

from ..ambiguity import Ambiguity, Reading
from ..cells import are_classes, are_distinct, are_words
from ..keys import TARGET
from ..scalars import canonical
from .headings import heads_classes, heads_remarks
from .roles import Roles


def leave_out_blanks_and_remarks(roles: Roles) -> None:
    if not roles.grid.header or roles.wanted.missing:
        return
    blank, target = roles.grid.empty_columns(roles.width), roles.given.get(TARGET, "")
    for at in list(roles.free):
        heading = roles.headings[at]
        if heads_classes(heading) or (heading and canonical(heading) == canonical(target)):
            continue
        if at in blank:
            roles.leave_out(at, "it is empty")
        elif heads_remarks(heading) and _holds_remarks(roles, at):
            roles.leave_out(at, "it holds remarks")


def _holds_remarks(roles: Roles, at: int) -> bool:
    """`Remarks` that are Pass or Fail in every row are classes, unless those stand before them."""
    cells = roles.grid.column(at)
    are_labels = all(cells) and (len(cells) < 3 or not are_distinct(cells))
    return are_words(cells) and (not are_labels or roles.is_text(at - 1))


def leave_out_classes(roles: Roles) -> None:
    """For a method that has no use for them."""
    if roles.target is not None or roles.wanted.missing or roles.picked or roles.all_features:
        return
    for at in roles.free[::-1]:
        if len(roles.free) > 1 and _holds_classes(roles, at):
            roles.leave_out(at, "it holds classes, which this method does not use")


def _holds_classes(roles: Roles, at: int) -> bool:
    headed = heads_classes(roles.headings[at])
    if roles.is_text(at):
        is_last = at == roles.free[-1] and not roles.wanted.categories
        return is_last or (headed and roles.wanted.by_feature)
    if not roles.wanted.by_feature:
        return False
    if headed and are_classes(roles.grid.spread(at)):
        return True
    if not headed and not roles.stands_out(at):
        return False
    others = roles.titles([n for n in roles.free if n != at])
    without = {"target": roles.title(at)} if len(others) > 40 else {"features": others}
    readings = [
        Reading("it holds classes", without),
        Reading("it is a feature", {"features": "all"}),
    ]
    cause = f"{roles.called(at)} could hold classes, or be a feature."
    raise Ambiguity(cause, readings, roles.grid.place(0, at))
