"""A table that is too wide goes on below, with the names of its rows again."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def in_parts(
    lead: Sequence[T], rest: Sequence[T], fits: Callable[[list[T]], bool]
) -> list[list[T]]:
    """Each part has the `lead` columns, and as many of the `rest` as fit, but one at least."""
    if fits(whole := [*lead, *rest]):
        return [whole]
    parts = [list(lead)]
    for column in rest:
        if len(parts[-1]) > len(lead) and not fits([*parts[-1], column]):
            parts.append(list(lead))
        parts[-1].append(column)
    return parts
