"""Points whose values have spaces in them: categories of several words, and sentences."""

import re

from ..ambiguity import either
from ..cells import label_key
from ..data import Data
from ..files import TABLE_SUFFIXES
from ..nodes import Mapping, Node, Scalar, Sequence, as_text
from .grid import Grid


def as_phrases(node: Node, key: str, data: Data) -> Grid | None:
    """None if the points have no such values.

    Where the only feature is `text`, each line or item is one sentence, commas and all.
    """
    if len(data.features) > 1 or data.text is None:
        return _with_spaces_in_values(node, data)
    found: list[Node] = []
    for item in node.items if isinstance(node, Sequence) else [node]:
        found += [value for _, value in item.pairs] if isinstance(item, Mapping) else [item]
    if any(isinstance(item, Scalar) and item.text.endswith(TABLE_SUFFIXES) for item in found):
        return None
    words = [item.text for item in found if isinstance(item, Scalar) and " " not in item.text]
    if isinstance(node, Sequence) and len(words) == len(found) > 1:
        apart = ", ".join(f"[{word}]" for word in words)
        ways = {" ".join(words): "they are one text", f"[{apart}]": "each is a text of its own"}
        raise either(f"the words of `{key}` could be one text or several.", key, ways, node.place)
    texts = [(_as_words(item).strip().splitlines(), item.place) for item in found]
    lines = [(line, place) for each, place in texts for line in each if line.strip()]
    return Grid([[line] for line, _ in lines], [place for _, place in lines], "list")


def _with_spaces_in_values(node: Node, data: Data) -> Grid | None:
    """`middle aged, high` is one point. A sentence keeps the commas that no other value needs."""
    if not data.categories or data.spelt or isinstance(node, Mapping):
        return None
    typed = node.as_typed if isinstance(node, Scalar) else as_text(node, 50)
    if isinstance(node, Sequence) and len(node.items) > 50:
        return None
    typed = re.sub(r"^[(\[](.*)[)\]]$", r"\1", typed.strip())
    parts, width = [part.strip() for part in typed.split(",")], len(data.features)
    if (at := data.text) is not None and len(parts) > width:
        end = len(parts) - (width - 1 - at)
        parts[at:end] = [", ".join(parts[at:end])]
    if len(parts) != width or re.search(r"""[(\[{\n"]|(?<!\w)'""", typed):
        return None
    pairs = [re.fullmatch(r"(\w[\w -]*?) *[=:] *(\S.*)", part) for part in parts]
    if any(pairs):
        names, values = ([pair[n] for pair in pairs if pair] for n in (1, 2))
        fits = all(pairs) and any(" " in value for value in values)
        return Grid([values], [node.place], "list", names) if fits else None
    known = [set(map(label_key, data.categories.get(n, ()))) for n in range(width)]
    spaced = (n == at or label_key(part) in known[n] for n, part in enumerate(parts) if " " in part)
    return Grid([parts], [node.place], "list") if any(spaced) else None


def _as_words(node: Node) -> str:
    return " ".join(map(as_text, node.items)) if isinstance(node, Sequence) else as_text(node)
