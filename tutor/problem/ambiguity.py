"""What can be read in more than one way. The reader never picks: it lists the readings."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .refusal import Place, Refusal


class Reading(NamedTuple):
    """`meaning` is a clause, such as "it names the rows". The `keys` select this reading."""

    meaning: str
    keys: Mapping[str, str]

    @property
    def lines(self) -> str:
        """What to write. An empty value removes its key."""
        added = [f"`{key}: {value}`" for key, value in self.keys.items() if value]
        removed = [f" in place of `{key}`" for key, value in self.keys.items() if not value]
        return " and ".join(added) + "".join(removed)

    @property
    def options(self) -> str:
        """The same for the command line."""
        import shlex

        pairs = (shlex.quote(f"{key}={value}") for key, value in self.keys.items())
        return "add " + " and ".join(f"`--set {pair}`" for pair in pairs)


class Ambiguity(Refusal):
    """A refusal that any one of its `readings` lifts.

    If only one of them makes a valid problem, it is taken, unless the user must `confirm` it.
    """

    def __init__(
        self, cause: str, readings: Iterable[Reading], place: Place | None, confirm: bool = False
    ) -> None:
        self.readings, self.confirm = list(readings), confirm
        ways = ", or ".join(f"{reading.lines} if {reading.meaning}" for reading in self.readings)
        super().__init__(cause, f"Write {ways}." if ways else "", place)

    def __reduce__(self) -> tuple[type["Ambiguity"], tuple[object, ...]]:
        cause, _, place = self.faults[0]
        return Ambiguity, (cause, self.readings, place, self.confirm)


def either(cause: str, key: str, meanings: Mapping[str, str], place: Place | None) -> Ambiguity:
    """For readings that are values of one key."""
    readings = (Reading(meaning, {key: value}) for value, meaning in meanings.items())
    return Ambiguity(cause, readings, place)
