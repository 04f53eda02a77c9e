"""The keys that a fresh problem must have: those typed, an alias's, and the course's."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from tutor.methods import registry
from tutor.methods.conventions import offers
from tutor.problem.checked import CheckedKeys
from tutor.problem.keys import Key
from tutor.problem.nodes import Node, Pair, Scalar, as_text, from_python, is_empty
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import canonical
from tutor.problem.source import Source

from .problems import DATA_KEYS

Pairs: TypeAlias = Sequence[Pair]


class Fixed(NamedTuple):
    """An empty `value` removes the key. One that is not `typed` is the course's."""

    key: Key[Any]
    value: Node
    typed: bool = True

    def agrees(self, held: Any) -> bool:
        read, name = self.key.kind.read, self.key.name
        if as_text(node := from_python(held)) == as_text(self.value):
            return True
        return not is_empty(self.value) and repr(read(node, name)) == repr(read(self.value, name))


def fixed_keys(word: str, keys: Mapping[str, Any] | Pairs) -> list[Fixed]:
    """`keys` win over the alias `word`, and both over the course."""
    method = registry.method_named(word)
    known = registry.method(method).keys
    typed = [*_pairs(registry.implied(word)), *_pairs(keys)]
    CheckedKeys(Source("", Path(), typed, changes=len(typed)), known)
    spellings = {spelling: key for key in known for spelling in key.spellings}
    course = next(offers(Source("", Path(), [(Scalar("method"), Scalar(word)), *typed]), method))
    fixed: dict[str, Fixed] = {}
    for pairs, is_typed in ((course, False), (typed, True)):
        for name, value in pairs:
            spelled = canonical(name.text)
            key = spellings.get(spelled) or spellings[spelled.removeprefix("initial")]
            if key in DATA_KEYS:
                cause = f"a fresh problem comes with its own `{key.name}`."
                raise Refusal(cause, f"For your own numbers, run `tutor new {method}`.", name.place)
            fixed[key.name] = Fixed(key, value, is_typed)
    return list(fixed.values())


def _pairs(keys: Mapping[str, Any] | Pairs) -> Pairs:
    if isinstance(keys, Mapping):
        return [(Scalar(name), from_python(value)) for name, value in keys.items()]
    return keys
