"""An answer file's entries, put under the keys that the problem has."""

import re

from tutor.problem.nodes import Mapping, Node, Scalar, as_text

from .vocabulary import Vocabulary, key_form, stem

Pair = tuple[Scalar, Node]
# One value of an entry, on a line of its own: `d(A, B)`, `cluster 1`, `centroid A` or `w1`.
_PART = re.compile(r"([^\W\d]+) ?\(.+\)|([^\W\d]+) (\w{1,3})|([^\W\d]+)(\d+)")

# What a step stands for, where it holds none of its keys: `update 1: 100`.
_BARE = {"update": "q", "sweep": "values"}


def regrouped(node: Mapping, known: Vocabulary, parent: str = "") -> Mapping:
    found: list[Pair] = []
    gathered: dict[str, list[Pair]] = {}
    for key, value in node.pairs:
        form = known.form(key.text, parent)
        numbered = _after_row(key, known, parent)
        is_hypothesis = form in known.hypotheses or (numbered and known.hypotheses)
        if is_hypothesis and not isinstance(value, Scalar):
            # As a list, `[?, ?]` or `{}` would be taken for a blank.
            value = Scalar(as_text(value), value.place)
        parts = [(row, (name, value)) for row, name in numbered]
        parts = parts or _record(key, value, known, parent) or _part(key, value, known, parent)
        if not parts:
            if form == "answer" and not isinstance(value, Mapping) and known.main:
                value = _under(known.main, value)
            if isinstance(value, Scalar) and "probability" in known.under.get(stem(form), ()):
                value = _under("probability", value)
            if isinstance(value, Mapping) and stem(form) in known.under:
                value = regrouped(value, known, form)
            value = _keyed(value, known, form)
            found.append((key, value))
        for name, pair in parts:
            if name not in gathered:
                gathered[name] = []
                found.append((Scalar(name, key.place), Mapping(gathered[name], key.place)))
            gathered[name].append(pair)
    return Mapping(found, node.place)


def _under(key: str, value: Node) -> Node:
    """`answer: B` gives the main answer, unless it is `answer: sse = 3`."""
    is_keyed = isinstance(value, Scalar) and re.match(r"\w+ *=", value.text)
    return value if is_keyed else Mapping([(Scalar(key, value.place), value)], value.place)


def _keyed(value: Node, known: Vocabulary, step: str) -> Node:
    keys, main = known.under.get(stem(step), set()), _BARE.get(stem(step), "")
    names = [key.text for key, _ in value.pairs] if isinstance(value, Mapping) else []
    has_keys = any(known.form(name, step) in keys for name in names)
    return _under(main, value) if main in keys and not has_keys else value


def _after_row(key: Scalar, known: Vocabulary, parent: str) -> list[tuple[str, Scalar]]:
    """`S2` is the S of row 2, and `C2` the candidates of level 2."""
    if "level1" in known.under.get(stem(parent), ()) and re.fullmatch(r"[CL]\d+", key.text):
        name = "candidates" if key.text[0] == "C" else "frequent"
        return [(f"level {int(key.text[1:])}", key._replace(text=name))]
    match = re.fullmatch(r"(?i)([sgh])[ _]?(\d+)", key.text)
    if not (match and known.hypotheses and "row1" in known.under.get(stem(parent), ())):
        return []
    return [(f"row {int(match[2])}", key._replace(text=match[1]))]


def _part(key: Scalar, value: Node, known: Vocabulary, parent: str) -> list[tuple[str, Pair]]:
    match, keys = _PART.fullmatch(key.text), known.under.get(stem(parent), set())
    form = known.form(key.text, parent)
    if not match or form in keys or stem(form) in known.under:
        return []
    name, label = match[1] or match[2] or match[4], match[3] or match[5] or key.text
    return [(name, (key._replace(text=label), value))] * (known.form(name, parent) in keys)


def _record(key: Scalar, value: Node, known: Vocabulary, parent: str) -> list[tuple[str, Pair]]:
    """`A: {a: 7.5, b: 12}` gives one row of several entries."""
    keys = known.under.get(stem(parent), set()) - set(known.under)
    if not isinstance(value, Mapping) or stem(known.form(key.text, parent)) in known.under:
        return []
    names = [name.text for name, _ in value.pairs]
    # Rows called A and B are not the entries a and b.
    if len(names) < 2 or not all(name.islower() and key_form(name) in keys for name in names):
        return []
    return [] if key.text in keys else [(n.text, (key, inner)) for n, inner in value.pairs]
