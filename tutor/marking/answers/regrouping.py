"""An answer file's entries, put under the keys that the problem has."""

import re
from unicodedata import normalize

from tutor.problem.nodes import Mapping, Node, Pair, Scalar, Sequence, as_text
from tutor.problem.refusal import did_you_mean

from .vocabulary import Vocabulary, key_form, probability_form, stem

# One value of an entry, on a line of its own: `d(A, B)`, `cluster 1`, `centroid A` or `w1`.
_PART = re.compile(r"([^\W\d]+) ?\(.+\)|([^\W\d]+) (\w{1,3})|([^\W\d]+)(\d+)")
# The entry that a step stands for when it holds none of its keys, as in `update 1: 100`; and
# whether that entry may be written as a list or a mapping.
_BARE_STEPS = {"update": ("q", True), "sweep": ("values", True), "query": ("probability", False)}
# A letter and a number that name an entry of a step: `C2` is the candidates of level 2.
_LETTERED = {
    "C": ("level", "candidates"),
    "L": ("level", "frequent"),
    **{letter: ("row", letter) for letter in "SGHsgh"},
}


def regrouped(node: Mapping, known: Vocabulary, parent: str = "") -> Mapping:
    found: list[Pair] = []
    gathered: dict[str, list[Pair]] = {}
    for key, value in _coefficients_as_weights(node.pairs, known, parent):
        form = known.form(key.text, parent)
        if form in known.signs:
            value = dashes_as_minus(value)
        lettered = _lettered(key, known, parent)
        is_hypothesis = form in known.hypotheses or (lettered and known.hypotheses)
        if is_hypothesis and not isinstance(value, Scalar):
            # As a list, `[?, ?]` or `{}` would be taken for a blank.
            value = Scalar(as_text(value), value.place)
        parts = [(step, (name, value)) for step, name in lettered]
        parts = parts or _record(key, value, known, parent) or _part(key, value, known, parent)
        if not parts:
            if form == "answer" and not isinstance(value, Mapping) and known.main:
                value = _under(known.main, value)
            if isinstance(value, Mapping) and stem(form) in known.under:
                value = regrouped(value, known, form)
            found.append((key, _with_implied_key(value, known, form)))
        for name, pair in parts:
            if name not in gathered:
                gathered[name] = []
                found.append((Scalar(name, key.place), Mapping(gathered[name], key.place)))
            gathered[name].append(pair)
    return Mapping(found, node.place)


def _coefficients_as_weights(pairs: list[Pair], known: Vocabulary, parent: str) -> list[Pair]:
    """`b0` or `β₀` is the intercept b. Beside it, `b1` and `b2` are the weights w1 and w2."""
    if not {"w", "b"} <= known.keys_under(parent):
        return pairs
    forms = [key_form(normalize("NFKC", key.text)) for key, _ in pairs]
    letters = [name for name in ("b", "w", "β", "beta", "θ", "theta") if f"{name}0" in forms]
    renamed = []
    for (key, value), form in zip(pairs, forms):
        if stem(form) in letters and (number := form.removeprefix(stem(form))):
            key = key._replace(text="b" if number == "0" else f"w{number}")
        renamed.append((key, value))
    return renamed


def dashes_as_minus(node: Node) -> Node:
    """For an entry that has the class `-`, which anywhere else is a blank."""
    if isinstance(node, Mapping):
        return node._replace(pairs=[(key, dashes_as_minus(value)) for key, value in node.pairs])
    if isinstance(node, Sequence):
        return node._replace(items=list(map(dashes_as_minus, node.items)))
    return Scalar("−", node.place) if node.text.strip() == "-" else node


def _under(key: str, value: Node) -> Node:
    """`answer: B` gives the main answer, unless it is `answer: sse = 3`."""
    is_keyed = isinstance(value, Scalar) and re.match(r"\w+ *=", value.text)
    return value if is_keyed else Mapping([(Scalar(key, value.place), value)], value.place)


def _with_implied_key(value: Node, known: Vocabulary, step: str) -> Node:
    keys, (main, has_parts) = known.keys_under(step), _BARE_STEPS.get(stem(step), ("", False))
    if main not in keys or not (has_parts or isinstance(value, Scalar)):
        return value
    names = [key.text for key, _ in value.pairs] if isinstance(value, Mapping) else []
    has_keys = any(known.form(name, step) in keys for name in names)
    are_misspelt = names and all(did_you_mean(name, keys - {main}) for name in names)
    return value if has_keys or are_misspelt else _under(main, value)


def _lettered(key: Scalar, known: Vocabulary, parent: str) -> list[tuple[str, Scalar]]:
    """The step and the entry that a key such as `S2` names, if it is one."""
    match = re.fullmatch(r"(\w)[ _]?(\d{1,6})", key.text)
    if not match or match[1] not in _LETTERED:
        return []
    step, name = _LETTERED[match[1]]
    if f"{step}1" not in known.keys_under(parent) or (step == "row" and not known.hypotheses):
        return []
    return [(f"{step} {int(match[2])}", key._replace(text=name))]


def _part(key: Scalar, value: Node, known: Vocabulary, parent: str) -> list[tuple[str, Pair]]:
    match, keys = _PART.fullmatch(key.text), known.keys_under(parent)
    form = known.form(key.text, parent)
    if not match or form in keys or stem(form) in known.under:
        return []
    # A printed name has its own entry. Beside a P(R | W), no other P(…) is the `probability`.
    if (printed := probability_form(key.text)) and any(
        name == printed or "|" in name for name in known.probabilities
    ):
        return []
    name, label = match[1] or match[2] or match[4], match[3] or match[5] or key.text
    return [(name, (key._replace(text=label), value))] * (known.form(name, parent) in keys)


def _record(key: Scalar, value: Node, known: Vocabulary, parent: str) -> list[tuple[str, Pair]]:
    """`A: {a: 7.5, b: 12}` gives one row of several entries."""
    keys = known.keys_under(parent) - set(known.under)
    if not isinstance(value, Mapping) or stem(known.form(key.text, parent)) in known.under:
        return []
    names = [name.text for name, _ in value.pairs]
    # Rows called A and B are not the entries a and b.
    if len(names) < 2 or not all(name.islower() and key_form(name) in keys for name in names):
        return []
    return [] if key.text in keys else [(n.text, (key, inner)) for n, inner in value.pairs]
