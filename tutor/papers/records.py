"""Reading the YAML that is not a problem: lessons, questions, papers and courses."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from tutor.problem.files import read_bytes, read_text, tidied
from tutor.problem.given import Given
from tutor.problem.keys import Key
from tutor.problem.limits import MOST_YAML_BYTES
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence, spelled
from tutor.problem.refusal import Place, Refusal, listed
from tutor.problem.scalars import canonical
from tutor.problem.source import Source


def load_content(file: Path) -> Any:
    """A file that comes with tutor. The tests have checked it, so it is read the quick way."""
    # The C loader is ten times as fast, but PyYAML can be built without it.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load(read_bytes(file, MOST_YAML_BYTES), loader)


def load_prose(file: Path) -> Node:
    """As plain YAML. The reader of problems would take `[k = 1, Single link]` for data."""
    text = re.sub(r"(?m)^```\w*$", "", tidied(read_text(file)))
    lines, seen = [*text.split("\n"), ""], set()

    def place(mark: Any) -> Place:
        return Place(
            str(file), mark.line + 1, mark.column, 1, lines[min(mark.line, len(lines) - 1)]
        )

    def converted(node: Any) -> Node:
        if isinstance(node, yaml.ScalarNode):
            return Scalar(node.value, place(node.start_mark))
        if id(node) in seen:
            cause = "this is repeated by a `*` alias."
            raise Refusal(cause, "Write it out each time.", place(node.start_mark))
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            return Sequence(list(map(converted, node.value)), place(node.start_mark))
        keys = [Scalar(spelled(converted(key)), place(key.start_mark)) for key, _ in node.value]
        values = [converted(value) for _, value in node.value]
        return Mapping(list(zip(keys, values)), place(node.start_mark))

    try:
        root = yaml.compose(text, yaml.BaseLoader)
        return converted(root) if root else Scalar("", Place(str(file)))
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        fix = "Indent with spaces. Put text in quotes if it has `: ` or starts with a bracket."
        where = place(mark) if mark else Place(str(file))
        raise Refusal("this is not valid YAML.", fix, where) from None


def record(node: Node, keys: Iterable[Key[Any]], file: Path, what: str = "It") -> Given:
    keys = list(keys)
    if not isinstance(node, Mapping):
        names = listed((f"`{key.name}`" for key in keys), "or")
        raise Refusal("there are no keys here.", f"It takes {names}.", node.place)
    return Given(Source(str(file), file.parent, node.pairs), keys, what)


def has(node: Node, name: str) -> bool:
    return isinstance(node, Mapping) and any(canonical(k.text) == name for k, _ in node.pairs)


def entries(given: Given, key: Key[Node]) -> list[Node]:
    node = given.need(key)
    if not isinstance(node, Sequence) or not node.items:
        raise given.refusal(key, f"`{key.name}` must be a list.", "Start each entry with `- `.")
    return list(node.items)
