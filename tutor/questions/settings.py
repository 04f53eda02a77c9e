"""A problem's keys in English, for those that a question's own words leave out."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from tutor.methods.exercise import COMMON_KEYS, Exercise
from tutor.problem.keys import MATRIX, NEGATIVE, POSITIVE, QUERY, SIMILARITY, TABLE_KEYS, Key
from tutor.problem.nodes import Mapping, Node, Scalar, as_text
from tutor.problem.notation import items
from tutor.problem.scalars import canonical, to_number
from tutor.render.spelling import plain
from tutor.working.prose import Text, listed, phrase, say

Setting = tuple[Scalar, Node]

# The opening step of the working shows what these hold.
_SHOWN = (*COMMON_KEYS, *TABLE_KEYS, MATRIX, SIMILARITY, POSITIVE, NEGATIVE, QUERY)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SMALL_WORDS = ("a", "an", "and", "at", "is", "of", "the")
# What else a question may call a key, before or after its value.
_SPOKEN = {"k": "clusters nearest", "cut": "height", "errors": "gets makes"}


def unsaid(settings: Sequence[Setting], exercise: Exercise, question: str) -> list[Text]:
    """The words for those that neither the question nor the data show, if there are any."""
    shown = {key.name for key in (*_SHOWN, *exercise.method.shown)} | {"actual", "predicted"}
    chosen = {_key(name, exercise): (name, value) for name, value in settings}
    left = [
        (name, value)
        for key, (name, value) in chosen.items()
        if key and key.name not in shown and as_text(value)
        if not _states(question, key, value)
    ]
    return [in_english(left, exercise)] if left else []


def in_english(settings: Sequence[Setting], exercise: Exercise) -> Text:
    """Use k = 3 and Manhattan distance. A point counts itself."""
    said = [setting_in_words(setting, exercise) for setting in settings]
    phrases = [text for text in said if not plain(text).endswith(".")]
    sentences = [say("Use #.", listed(phrases, most=20))] if phrases else []
    sentences += [text for text in said if text not in phrases]
    return say(" ".join("#" * len(sentences)), *sentences)


def setting_in_words(setting: Setting, exercise: Exercise) -> Text:
    name, value = setting
    key = _key(name, exercise)
    if key is None or not as_text(value):
        return say("the usual #" if key else "# = #", name.text, _value(value))
    return _said(key, value)


def _key(name: Scalar, exercise: Exercise) -> Key[Any] | None:
    keys = (*exercise.method.keys, *COMMON_KEYS)
    word = canonical(name.text)
    return next((key for key in keys if word in key.spellings), None)


def _said(key: Key[Any], value: Node) -> Text:
    template = _template(key, value)
    words = _value(value, commas="(#)" in template)
    counts = template.find("#") < template.find("(s)")
    is_plural = plain(words) != "1" if counts else _is_list(value)
    return say(template.replace("(s)", "s" * is_plural), words)


def _template(key: Key[Any], value: Node) -> str:
    name = f"${key.name}$" if len(key.name) == 1 else key.name.replace("_", " ")
    if isinstance(key.says, str):
        return key.says or f"{name} = #"
    if "#" in key.says:
        return key.says.get(canonical(as_text(value)), key.says["#"])
    return key.says.get(key.kind.read(value, key.name), f"{name} = #")


def _is_list(value: Node) -> bool:
    return not isinstance(value, Scalar) and len(items(value)) > 1


def _value(node: Node, commas: bool = False) -> Text:
    """1, 2 and 3; a list inside a list is a point."""
    if isinstance(node, Scalar):
        return phrase(" ".join(node.text.split()).strip("()[]") if commas else node.text.strip())
    if isinstance(node, Mapping):
        parts = [say("# = #", name.text, _inner(value)) for name, value in node.pairs]
    else:
        parts = [_inner(item) for item in node.items]
    return say(", ".join("#" * len(parts)), *parts) if commas else listed(parts, most=len(parts))


def _inner(node: Node) -> Text:
    return _value(node) if isinstance(node, Scalar) else say("(#)", _value(node, commas=True))


def _states(question: str, key: Key[Any], value: Node) -> bool:
    """Whether the question gives this setting. A small number counts only beside its name."""
    words, wanted = _words(question), _words(as_text(value))
    said = _words(plain(_said(key, value)))
    if "#" not in _template(key, value):
        # A choice such as `manhattan` may be given by its name alone.
        return set(said) <= set(words) or set(wanted) <= {*said} & {*words}
    names = {*said, *_words(" ".join([key.name, *key.aliases, _SPOKEN.get(key.name, "")]))}
    beside = {a for x in pairwise(words) for a, b in (x, x[::-1]) if b in names - {*wanted}}
    distinctive = {w for w in words if w[-1].isalpha() or (w.isdecimal() and int(w[:9]) > 10)}
    distinctive |= set(_words(" ".join(re.findall(r"[\d.]+%", question))))
    if len(wanted) > 1 and f" {' '.join(wanted)} " in f" {' '.join(words)} ":
        return True
    return set(wanted) <= beside | distinctive


def _words(text: str) -> list[str]:
    """Its numbers, with two as 2 and 95% as 0.95, and the starts of its words."""
    found = re.findall(r"[-−]?\d*\.\d+%?|(?<!\w)[-−]\d+|\d+%|[^\W_]+", text.casefold())
    return [_stem(word.replace("−", "-")) for word in found if word not in _SMALL_WORDS]


def _stem(word: str) -> str:
    if word.endswith("%"):
        return f"{(to_number(word[:-1]) or 0) / 100:g}"
    if word in _NUMBERS or word == "once":
        return str(_NUMBERS.index(word.replace("once", "one")))
    return word[:5] if word.isalpha() else word
