"""Reading the keyed records of a paper file or a question file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tutor.problem.given import Given
from tutor.problem.keys import Key
from tutor.problem.nodes import Mapping, Node, Sequence
from tutor.problem.refusal import Refusal, listed
from tutor.problem.scalars import canonical
from tutor.problem.source import Source


def record(node: Node, keys: Iterable[Key[Any]], file: Path) -> Given:
    keys = list(keys)
    if not isinstance(node, Mapping):
        names = listed((f"`{key.name}`" for key in keys), "or")
        raise Refusal("there are no keys here.", f"It takes {names}.", node.place)
    return Given(Source(str(file), file.parent, node.pairs), keys)


def has(node: Node, name: str) -> bool:
    return isinstance(node, Mapping) and any(canonical(k.text) == name for k, _ in node.pairs)


def entries(given: Given, key: Key[Node]) -> list[Node]:
    node = given.need(key)
    if not isinstance(node, Sequence) or not node.items:
        raise given.refusal(key, f"`{key.name}` must be a list.", "Start each entry with `- `.")
    return list(node.items)
