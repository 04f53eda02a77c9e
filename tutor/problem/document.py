"""A YAML file as nodes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from .files import read_text, tidied
from .limits import MOST_ALIASED, MOST_NESTING
from .nodes import Mapping, Node, Scalar, Sequence, is_empty, spelled, too_deep
from .outline import Outline
from .refusal import Place, Refusal

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# Before a key or a dash. In a pasted table, a tab is an empty cell.
_TABBED_INDENT = r"(?m)^ *+\t[ \t]*+(?=- |[^\t\n:]++:)"


def load(path: str | Path) -> Node:
    """The nodes of any YAML file. An empty file or value is `Scalar("")`."""
    return parse(read_text(path), str(path))


def parse(text: str, file: str = "") -> Node:
    """The nodes of YAML text. `file` names it in messages."""
    text = tidied(text)
    try:
        root = _root(text, file)
    except Refusal as wide:
        # A tab stands for four spaces, unless the lines only line up when it stands for two.
        narrow = re.sub(_TABBED_INDENT, lambda indent: indent[0].expandtabs(2), text)
        if narrow == text:
            raise
        try:
            root = _root(narrow, file)
        except Refusal as other:
            raise max(wide, other, key=lambda x: (x.faults[0].place or Place()).line) from None
    if isinstance(root, Mapping) and any(is_empty(value) for _, value in root.pairs):
        from .unindented import with_rows_gathered

        return Mapping(with_rows_gathered(root.pairs), root.place)
    return root


def _root(text: str, file: str) -> Node:
    outline = Outline(text, file)
    try:
        return _Builder(outline).root()
    except (yaml.YAMLError, UnicodeError) as error:
        raise _misplaced(error, outline) from None


class _Builder:
    """YAML's events are taken one at a time, so that a limit stops the reading at once."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.events: Iterator[Any] = yaml.parse(outline.text, _LOADER)
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # each with its size and depth
        self.aliased = 0

    def root(self) -> Node:
        found: list[Node] = [
            self.node(next(self.events), 0)
            for event in self.events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        return found[0] if found else Scalar("", Place(self.outline.file))

    def node(self, event: Any, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        is_scalar = isinstance(event, yaml.ScalarEvent)
        node = self.scalar(event) if is_scalar else self.collection(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = (node, *_measure(node))
        return node

    def scalar(self, event: Any) -> Node:
        """What a token stands for. Beside an alias, a value is left as YAML reads it."""
        return self.outline.nodes.get(event.value) or Scalar(event.value, self.place(event))

    def collection(self, start: Any, depth: int) -> Node:
        if depth >= MOST_NESTING:
            raise too_deep(self.place(start))
        found = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            found.append(self.node(event, depth + 1))
        if isinstance(start, yaml.SequenceStartEvent):
            return Sequence(found, self.place(start))
        keys = [k if isinstance(k, Scalar) else Scalar(spelled(k), k.place) for k in found[::2]]
        return Mapping(list(zip(keys, found[1::2])), self.place(start))

    def alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self.anchors:
            cause = "a value that starts with `*` stands for an earlier one, and there is none."
            raise Refusal(cause, "If it is text, put it in quotes.", self.place(event))
        node, size, height = self.anchors[event.anchor]
        self.aliased += size
        if self.aliased > MOST_ALIASED:
            cause = f"aliases stand for more than the limit of {MOST_ALIASED:,} values."
            fix = "Write the values out, or keep them in a CSV file."
            raise Refusal(cause, fix, self.place(event))
        if depth + height > MOST_NESTING:
            raise too_deep(self.place(event))
        return node

    def place(self, event: Any) -> Place:
        return self.outline.place(event.start_mark.line)


def _measure(node: Node) -> tuple[int, int]:
    """How many values a node holds, and how deep. A long text may be a whole table."""
    if isinstance(node, Scalar):
        return 1 + len(node.text) // 8, 0
    inside = node.items if isinstance(node, Sequence) else [value for _, value in node.pairs]
    sizes, depths = zip((1, 0), *map(_measure, inside))
    return sum(sizes), max(depths) + 1


def _misplaced(error: Exception, outline: Outline) -> Refusal:
    """With the values lifted out, what is left for YAML to object to is the layout."""
    mark = getattr(error, "problem_mark", None)
    place = outline.place(mark.line) if mark else Place(outline.file)
    if "flow" in str(error) or not mark:
        return Refusal("this list cannot be read.", "Check its brackets and commas.", place)
    if any("\t" in line[: len(line) - len(line.lstrip())] for line in outline.lines):
        return Refusal("the indents mix tabs and spaces.", "Indent with spaces only.", place)
    fix = "Give the items of one list the same indent, and a `-` either each or none."
    return Refusal("this line does not line up with those above it.", fix, place)
