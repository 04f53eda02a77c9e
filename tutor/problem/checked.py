"""A problem's keys, checked and typed."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar, overload

from . import keys
from .cells import Style
from .keys import Key
from .limits import MOST_FAULTS
from .nodes import Pair, Scalar, is_empty
from .refusal import Fault, Place, Refusal, did_you_mean, listed, quoted
from .scalars import canonical
from .source import Source

T = TypeVar("T")


class Unused(Refusal):
    """A `key` that only another setting has a use for. Another part of the question may have it."""

    key = ""


class CheckedKeys:
    """Every unknown, repeated or mistyped key is refused here, all together.

    `notes` gathers what the reading has left out, merged or decided.
    """

    def __init__(
        self, source: Source, known: Iterable[Key[Any]], what: str = "This method"
    ) -> None:
        self.source, self._what = source, what
        self.known = {key.name: key for key in known}
        self.notes = list(source.notes)
        self._values: dict[str, Any] = {}
        self._typed: dict[str, Pair] = {}
        faults = list(islice(self._match(), MOST_FAULTS + 1))
        for name, (_, node) in self._typed.items():
            try:
                self._values[name] = self.known[name].kind.read(node, name)
            except Refusal as refusal:
                faults += refusal.faults
        if faults:
            raise Refusal.of(faults)

    def _match(self) -> Iterable[Fault]:
        """Fills `_typed` with each known key's pair, and yields the faults of the other pairs."""
        spellings = {canonical(a): key.name for key in self.known.values() for a in key.aliases}
        spellings |= {canonical(name): name for name in self.known}
        in_file, overrides = self.source.own, self.source.overrides
        removed = {canonical(word.text) for word, node in overrides if is_empty(node)}
        # Another method's key may be removed too.
        removed &= {canonical(word.text) for word, _ in in_file} - set(spellings)
        empty_above = ""
        for at, (word, node) in enumerate(in_file + overrides):
            typed = canonical(word.text)
            name = spellings.get(typed) or spellings.get(typed.removeprefix("initial"))
            if name is None:
                if typed not in removed:
                    yield self._unknown(word, empty_above)
            elif name in self._typed and at < len(in_file):
                yield Fault(f"`{name}` is given twice.", "Keep one of them.", word.place)
            elif is_empty(node):
                self._typed.pop(name, None)
                empty_above = name
            else:
                self._typed[name] = word, node
                empty_above = ""

    def _unknown(self, word: Scalar, empty_above: str) -> Fault:
        fix = did_you_mean(word.text, self.known)
        if empty_above:
            fix = f"If it belongs under `{empty_above}`, indent it by two spaces. {fix}"
        fix = fix or f"{self._what} takes {listed(self.known, most=40)}."
        return Fault(f"unknown key {quoted(word.text)}.", fix, word.place)

    def __contains__(self, key: Key[Any]) -> bool:
        return key.name in self._values

    @overload
    def get(self, key: Key[T]) -> T | None: ...
    @overload
    def get(self, key: Key[T], default: T) -> T: ...
    def get(self, key: Key[T], default: T | None = None) -> T | None:
        found: T | None = self._values.get(key.name, default)
        return found

    def need(self, key: Key[T]) -> T:
        """The value of a key that must be given."""
        if key not in self:
            raise self.refusal(key, f"`{key.name}` is missing.", f"Add it. {key.help}")
        found: T = self._values[key.name]
        return found

    def place(self, key: Key[Any]) -> Place:
        """The key's value if that starts on the key's line, else the key, else just the file."""
        if key.name not in self._typed:
            return Place(self.source.name)
        word, node = self._typed[key.name]
        return node.place if node.place.line == word.place.line else word.place

    def refusal(self, key: Key[Any], cause: str, fix: str = "") -> Refusal:
        """A refusal at the key's line, to be raised."""
        return Refusal(cause, fix, self.place(key))

    def unused(self, key: Key[Any], cause: str, fix: str) -> Refusal:
        refusal = Unused(cause, fix, self.place(key))
        refusal.key = key.name
        return refusal

    @property
    def style(self) -> Style:
        """What the keys say of how cells are written."""
        return Style(
            self.get(keys.DECIMAL), self.get(keys.SLASH), self.get(keys.NA), self.get(keys.CASE)
        )
