"""An answer file: a tree of keys, of which any may be left out."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from pathlib import Path
from typing import NamedTuple

from tutor.problem.files import read_text
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence, from_python
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal
from tutor.working.entries import Numbers

from .parsing import parse_answers
from .regrouping import regrouped
from .vocabulary import Vocabulary, key_form, probability_form, stem

NOWHERE = Place()
# Under this key are the paths whose values a hint has shown.
SHOWN = "shown"
AGAIN = " (again)"
_BLANKS = ("", "?", "-", "_", "~", "null", "...", "…")
_SAFE = re.compile(r"(?!.*(: |:$| #| $))(\w|[-+−√.]\w)[^\[\]{},\"'\n\t]*")


class Found(NamedTuple):
    """A part of the file, and its path as the student spelled it."""

    at: str
    node: Node
    key: str = ""


def is_blank(node: Node) -> bool:
    if isinstance(node, Scalar):
        return node.text.strip() in _BLANKS
    if isinstance(node, Mapping):
        return all(is_blank(value) for _, value in node.pairs)
    # An empty list is an answer: no point is noise.
    return bool(node.items) and all(map(is_blank, node.items))


def quoted(text: str) -> str:
    """As a YAML scalar that reads back the same, inside brackets too."""
    safe = _SAFE.fullmatch(text) and text.isprintable()
    return text if safe else json.dumps(text, ensure_ascii=False)


class Answers:
    """`aside` has the lines that could not be read."""

    def __init__(self, root: Node | None = None, aside: Iterable[Scalar] = ()) -> None:
        self.aside = list(aside)
        self.vocabulary = Vocabulary()
        if root is None or (not isinstance(root, Mapping) and is_blank(root)):
            root = Mapping([])
        if not isinstance(root, Mapping):
            cause = "an answer file is made of lines like `prediction: Normal`."
            raise Refusal(cause, "`tutor worksheet PROBLEM` prints one to fill in.", root.place)
        self.root = root

    @classmethod
    def load(cls, path: Path) -> "Answers":
        return cls.from_text(read_text(path), str(path))

    @classmethod
    def from_text(cls, text: str, file: str = "answers") -> "Answers":
        return cls(*parse_answers(text, file))

    @classmethod
    def from_python(cls, value: object) -> "Answers":
        return cls(from_python(value))

    def find(self, path: tuple[str, ...]) -> Found | None:
        """What is written at this path, unless it is blank."""
        parent = self.find(path[:-1]) if len(path) > 1 else Found("", self.root)
        if parent is None or (not isinstance(parent.node, Mapping) and not path[-1].isdecimal()):
            return None
        for child in parts(parent):
            form = self.vocabulary.form(child.key, "".join(path[-2:-1]))
            if form == key_form(path[-1]) and not is_blank(child.node):
                return child._replace(node=_opened(child.node)) if path == ("answer",) else child
        return None

    def follow(self, vocabulary: Vocabulary) -> None:
        """From now on, read the keys as this problem's."""
        self.vocabulary, self.root = vocabulary, regrouped(self.root, vocabulary)
        for key, value in self.root.pairs:
            form = vocabulary.form(key.text)
            if not isinstance(value, Mapping):
                self._move_to_entry(key, value, "")
            elif stem(form) in vocabulary.under:
                for pair in value.pairs:
                    self._move_to_entry(*pair, form)

    def _move_to_entry(self, key: Scalar, value: Node, step: str) -> None:
        """A probability under its printed name goes to its entry, unless that is filled."""
        form = probability_form(key.text)
        for path, entry in [] if is_blank(value) else self.vocabulary.places_of(key.text, step):
            is_cell = isinstance(entry, Numbers)
            there = found.node if (found := self.find(path)) else Mapping([], key.place)
            if not isinstance(there, Mapping) or (found and not is_cell):
                continue
            if all(probability_form(other.text) != form for other, _ in there.pairs):
                self.root = _without(self.root, key)
                cells = there._replace(pairs=[*there.pairs, (key, value)])
                self.put(path, cells if is_cell else value)
                return

    def was_shown(self, path: tuple[str, ...]) -> bool:
        return self.find((SHOWN, "/".join(path))) is not None

    def note_shown(self, path: tuple[str, ...]) -> None:
        self.put((SHOWN, "/".join(path)), Scalar("by a hint"))

    def put(self, path: tuple[str, ...], node: Node) -> None:
        self.root = _with_leaf(self.root, path, node, self.vocabulary)

    def copy(self) -> "Answers":
        return copy(self)

    def unused(
        self, used: Collection[str], known: Iterable[tuple[str, ...]] = ()
    ) -> Iterator[Found]:
        """What is written outside the `used` paths, at the first key that no `known` path has."""
        above = {at.rsplit("/", n)[0] for at in used for n in range(1, at.count("/") + 1)}
        steps = {key_form("/".join(path[:n])) for path in known for n in range(1, len(path))}
        waiting = [part for part in parts(Found("", self.root)) if part.key != SHOWN]
        while waiting:
            part = waiting.pop(0)
            if part.at in used:
                continue
            is_step = self.vocabulary.path(part.at) in steps
            if part.at in above or (is_step and isinstance(part.node, Mapping)):
                waiting[:0] = parts(part._replace(node=_opened(part.node)))
            elif not is_blank(part.node):
                yield part

    def text(self) -> str:
        return "".join(f"{line}\n" for line in _lines(self.root))


def _opened(node: Node) -> Node:
    """`answer: sse = 14.33` as the mapping that it means."""
    found = [p.node for p in parts(Found("", node))] if "=" in getattr(node, "text", "") else []
    pairs = [pair for part in found if isinstance(part, Mapping) for pair in part.pairs]
    return Mapping(pairs, node.place) if found and len(pairs) == len(found) else node


def children(part: Found) -> Iterator[Found]:
    """The parts under a mapping's keys, or a list's positions."""
    above = f"{part.at}/" if part.at else ""
    if isinstance(part.node, Mapping):
        return (Found(above + key.text, value, key.text) for key, value in part.node.pairs)
    return (Found(f"{above}{n}", item, str(n)) for n, item in enumerate(items(part.node), 1))


def parts(part: Found) -> Iterator[Found]:
    """As `children`, but a key that is written again has a path of its own."""
    seen: dict[str, Node] = {}
    try:
        for child in children(part):
            again = child.at in seen and not is_blank(seen[child.at])
            yield child._replace(at=child.at + AGAIN) if again else child
            seen[child.at] = seen[child.at] if again else child.node
    except Refusal:
        return


def _without(node: Mapping, key: Scalar) -> Mapping:
    pairs = [(k, _without(v, key) if isinstance(v, Mapping) else v) for k, v in node.pairs]
    return node._replace(pairs=[pair for pair in pairs if pair[0] is not key])


def _with_leaf(
    node: Node, path: tuple[str, ...], leaf: Node, known: Vocabulary, parent: str = ""
) -> Mapping:
    """A copy with the leaf at this path. A list on the way becomes a mapping by position."""
    if isinstance(node, Mapping):
        pairs = list(node.pairs)
    else:
        pairs = [(Scalar(c.at), c.node) for c in children(Found("", node)) if not is_blank(c.node)]
    forms, wanted = [known.form(key.text, parent) for key, _ in pairs], key_form(path[0])
    if wanted not in forms:
        pairs.append((Scalar(path[0]), Mapping([])))
    at = forms.index(wanted) if wanted in forms else -1
    key, inner = pairs[at]
    pairs[at] = key, _with_leaf(inner, path[1:], leaf, known, path[0]) if path[1:] else leaf
    return Mapping(pairs, node.place)


def _lines(node: Mapping) -> Iterator[str]:
    for key, value in node.pairs:
        if isinstance(value, Mapping) and value.pairs:
            yield f"{quoted(key.text)}:"
            yield from (f"  {line}" for line in _lines(value))
        elif not is_blank(value):
            yield f"{quoted(key.text)}: {_flow(value)}"


def _flow(node: Node) -> str:
    if isinstance(node, Scalar):
        return quoted(node.text)
    if isinstance(node, Sequence):
        return f"[{', '.join(map(_flow, items(node)))}]"
    return "{" + ", ".join(f"{quoted(k.text)}: {_flow(v)}" for k, v in node.pairs) + "}"
