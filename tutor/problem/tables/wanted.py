"""What a method asks of its data."""

from typing import Literal, NamedTuple


class Wanted(NamedTuple):
    """`Given.data` describes these."""

    target: Literal["none", "optional", "class", "value"]
    categories: bool
    words: bool
    missing: bool
    most: int
    by_feature: bool

    @property
    def supervised(self) -> bool:
        return self.target in ("class", "value")

    @property
    def bits(self) -> bool:
        """Whether yes and no stand for 1 and 0."""
        return self.words and not self.categories
