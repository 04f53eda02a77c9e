"""Checking a lecturer's own lesson, which is then read as any other is."""

from pathlib import Path
from typing import Any

from tutor.papers.records import has, load_prose, record
from tutor.papers.topics import topic_of
from tutor.problem import library
from tutor.problem.keys import Key, Kind, text
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence
from tutor.problem.refusal import Refusal
from tutor.problem.source import open_source
from tutor.questions.example import library_problem
from tutor.questions.reading import read_question
from tutor.working.formula import math
from tutor.working.prose import say


def _template(build: Any) -> Kind[str]:
    def read(node: Node, name: str) -> str:
        words = text().read(node, name)
        try:
            build(words)
        except (StopIteration, RuntimeError):
            fix = "In a formula, `^`, `_`, `/` and `√` need something after them, and `#` is `\\#`."
            raise Refusal("a formula here cannot be read.", fix, node.place) from None
        return words

    return Kind(read, {})


def _list(kind: Kind[Any]) -> Kind[list[Any]]:
    def read(node: Node, name: str) -> list[Any]:
        return [kind.read(x, name) for x in (node.items if isinstance(node, Sequence) else [node])]

    return Kind(read, {})


def _pairs(first: Kind[str]) -> Kind[dict[str, str]]:
    def read(node: Node, name: str) -> dict[str, str]:
        if not isinstance(node, Mapping):
            raise Refusal(f"`{name}` holds lines like `name: words`.", "", node.place)
        return {first.read(k, name): _WORDS.read(v, name) for k, v in node.pairs}

    return Kind(read, {})


def _keys(node: Node, needed: int, **kinds: Kind[Any]) -> dict[str, Any]:
    """The first so many of the keys are `needed`."""
    keys = [Key(name.rstrip("_"), kind, "") for name, kind in kinds.items()]
    given = record(node, keys, Path(node.place.file), "This part of a lesson")
    for key in keys[:needed]:
        if key not in given:
            raise Refusal(f"`{key.name}` is missing here.", "Add it.", node.place)
    return {key.name: given.need(key) for key in keys if key in given}


def _problem(node: Node, name: str) -> str:
    return library_problem(text().read(node, name), node.place)


def _item(node: Node, name: str) -> Any:
    if not isinstance(node, Mapping):
        return (_WORDS if isinstance(node, Scalar) else _list(_WORDS)).read(node, name)
    if has(node, "formula"):
        return _keys(node, 1, formula=_list(_FORMULA), where=_pairs(_FORMULA))
    if has(node, "show"):
        return _keys(node, 1, show=_PROBLEM, as_=_WORDS, set=_list(text()))
    if not has(node, "table"):
        fix = "If it is text with `: ` in it, put it in quotes."
        raise Refusal("this is not text, a list, `formula`, `table` or `show`.", fix, node.place)
    item = _keys(node, 1, table=_list(_list(text())))
    if len(item["table"]) < 2 or len({len(row) or -n for n, row in enumerate(item["table"])}) > 1:
        fix = "Give a heading and its rows, each a list of the same length."
        raise Refusal("this table is not whole.", fix, node.place)
    return item


def _section(node: Node, name: str) -> dict[str, Any]:
    return _keys(node, 2, heading=text(), body=_list(Kind(_item, {})), terms=_pairs(text()))


_WORDS, _FORMULA, _PROBLEM = _template(say), _template(math), Kind(_problem, {})


def lesson_keys(file: Path) -> dict[str, Any]:
    lists = dict.fromkeys(("mistakes", "strengths", "weaknesses", "uses"), _list(_WORDS))
    lists |= dict.fromkeys(("before", "after"), _list(Kind(_section, {})))
    needed: dict[str, Kind[Any]] = {"title": text(), "summary": _WORDS, "example": _PROBLEM}
    keys: dict[str, Any] = {**dict.fromkeys(lists, ()), "next": {}}
    keys |= _keys(load_prose(file), len(needed), **needed, **lists, next=_pairs(text()))
    method = read_question(open_source(library.path(keys["example"]))).method
    return keys | {"takes": [method] * (topic_of(method) != file.stem)}
