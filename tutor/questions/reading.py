"""From a problem file to a question: `parts`, `ask`, `marks`, and lists that make parts."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from string import ascii_lowercase
from typing import Any, NamedTuple, TypeAlias

from tutor.methods import registry
from tutor.methods.exercise import COMMON_KEYS, Exercise, method_named, read
from tutor.problem import nodes
from tutor.problem.checked import CheckedKeys, Unused
from tutor.problem.keys import METHOD, NOTE, QUESTION, TITLE, Key
from tutor.problem.nodes import Mapping, Node, Scalar
from tutor.problem.refusal import Refusal, quoted
from tutor.problem.scalars import canonical
from tutor.problem.source import Source

from .keys import ASK, EXAMPLE, MARKS, PARTS, POINTS, QUESTION_KEYS
from .question import Part, Question, letter_of

MOST_PARTS = len(ascii_lowercase)
Pairs: TypeAlias = list[tuple[Scalar, Node]]


class _Draft(NamedTuple):
    """A part as typed: what it `says` of itself, and its `settings` of the problem's keys."""

    says: CheckedKeys
    settings: Pairs


def read_question(source: Source) -> Question:
    typed = source.entries.keys()
    if "method" in typed and not typed & _spellings(QUESTION_KEYS):
        try:
            return Question.of(read(source))
        except Refusal:
            if not _lists(source, []):
                raise
    return _in_parts(source)


def _in_parts(source: Source) -> Question:
    # It needs the marker, which a plain problem is solved without.
    from .allotting import with_marks

    typed = source.entries.keys()
    own_keys: list[Key[Any]] = [TITLE, QUESTION, NOTE, *QUESTION_KEYS]
    own_keys += [POINTS] * ("method" not in typed)
    own_keys += [EXAMPLE] * ("method" not in typed and POINTS.name in typed)
    whole, shared = _set_apart(source, own_keys)
    drafts = [_Draft(whole, [])]
    if PARTS in whole:
        drafts = [_draft(node, source) for node in _part_nodes(whole)]
    varied = list(islice((v for draft in drafts for v in _varied(draft, shared)), MOST_PARTS + 1))
    if len(varied) > MOST_PARTS:
        raise whole.refusal(
            PARTS, f"a question has at most {MOST_PARTS} parts.", "Split it in two."
        )
    lettered = PARTS in whole or len(varied) > 1
    shared = shared._replace(ask=tuple(whole.get(ASK) or ()))
    parts = [
        Part(letter * lettered, exercise, settings=draft.settings)
        for letter, draft, exercise in zip(ascii_lowercase, varied, _exercises(varied, shared))
    ]
    parts = with_marks(parts, [draft.says for draft in varied], whole)
    title, text, note = (whole.get(key, "").strip() for key in (TITLE, QUESTION, NOTE))
    question = Question(source, title, text, note, parts, len(varied) > len(drafts) == 1)
    return question._replace(title=title or question.subject)


def _spellings(keys: Sequence[Key[Any]]) -> set[str]:
    return {name for key in keys for name in key.spellings}


def _set_apart(source: Source, keys: Sequence[Key[Any]]) -> tuple[CheckedKeys, Source]:
    """These keys, checked; and the source without them."""
    names, start = _spellings(keys), len(source.pairs) - source.changes

    def kept(wanted: bool) -> Source:
        at = [
            n for n, (key, _) in enumerate(source.pairs) if (canonical(key.text) in names) == wanted
        ]
        pairs = [source.pairs[n] for n in at]
        return source._replace(pairs=pairs, changes=sum(n >= start for n in at))

    return CheckedKeys(kept(True)._replace(taken=()), keys), kept(False)


def _part_nodes(whole: CheckedKeys) -> list[Node]:
    """A list; or a mapping from a, b, c, which gives nothing but the order."""
    node = whole.need(PARTS)
    if isinstance(node, Mapping):
        letters = [letter_of(key.text) for key, _ in node.pairs]
        if letters == list(ascii_lowercase[: len(letters)]):
            return [value for _, value in node.pairs]
    if not isinstance(node, nodes.Sequence) or not node.items:
        raise whole.refusal(PARTS, "`parts` must be a list.", "Start each part with `- `.")
    return list(node.items)


def _draft(node: Node, source: Source) -> _Draft:
    if not isinstance(node, Mapping):
        fix = "Write it as in `{ask: centroids, marks: 4}`, or give a `question` and its `points`."
        raise Refusal("a part is made of keys.", fix, node.place)
    own = Source(source.name, source.folder, node.pairs)
    keys: list[Key[Any]] = [QUESTION, ASK, MARKS, POINTS]
    says, rest = _set_apart(own, keys + [EXAMPLE] * (POINTS.name in own.entries))
    if POINTS in says and (rest.pairs or ASK in says):
        key = rest.pairs[0][0].text if rest.pairs else ASK.name
        cause = f"a part with `points` is a written one, so it takes no {quoted(key)}."
        raise says.refusal(POINTS, cause, "Remove one of them. Points to work on are `data`.")
    return _Draft(says, rest.pairs)


def _with(shared: Source, settings: Pairs) -> Source:
    """A part's keys replace the file's, and `--set` replaces both."""
    start = len(shared.pairs) - shared.changes
    pairs = [*shared.pairs[:start], *settings, *shared.pairs[start:]]
    return shared._replace(pairs=pairs, changes=shared.changes + len(settings))


def _method_keys(source: Source) -> list[Key[Any]]:
    return [*COMMON_KEYS, *registry.method(method_named(*source.method[:2])).keys]


def _varied(draft: _Draft, shared: Source) -> Iterator[_Draft]:
    """A part for each value of each list that stands where one value is expected."""
    lists = [] if POINTS in draft.says else _lists(shared, draft.settings)
    if not lists:
        yield draft
        return
    key, values = lists[0]
    rest = [pair for pair in draft.settings if pair[0] is not key]
    for value in values:
        yield from _varied(_Draft(draft.says, [*rest, (key, value)]), shared)


def _lists(shared: Source, settings: Pairs) -> list[tuple[Scalar, list[Node]]]:
    latest = {canonical(key.text): (key, node) for key, node in [*shared.pairs, *settings]}
    if "method" in latest and len(methods := _several(latest["method"][1])) > 1:
        return [(latest["method"][0], methods)]
    known = {
        name: key for key in _method_keys(_with(shared, settings)) for name in _spellings([key])
    }
    return [
        (word, values)
        for name, (word, node) in latest.items()
        if name in known and len(values := _several(node)) > 1
        if not _reads(known[name], node) and all(_reads(known[name], value) for value in values)
        if known[name].kind.schema.get("type") != "string" or "enum" in known[name].kind.schema
    ]


def _several(node: Node) -> list[Node]:
    """`1,5` may be one number, so values must be in brackets or have a comma and a space."""
    if isinstance(node, nodes.Sequence):
        return list(node.items[: MOST_PARTS + 1])
    if not isinstance(node, Scalar) or len(node.text) > 300:
        return []
    return [Scalar(word, node.place) for word in re.split(r",? and |, ", node.text)]


def _reads(key: Key[Any], node: Node) -> bool:
    try:
        key.kind.read(node, key.name)
    except Refusal:
        return False
    return True


def _exercises(drafts: Sequence[_Draft], shared: Source) -> list[Exercise | None]:
    """A key that only some parts have a use for, such as Minkowski's `p`, is for those alone."""
    sources = [None if POINTS in d.says else _with(shared, d.settings) for d in drafts]
    known = [_spellings(_method_keys(source)) if source else set() for source in sources]
    typed = {canonical(key.text) for key, _ in shared.pairs} & set().union(*known)
    found: list[Exercise | None] = []
    unused: list[dict[str, Unused]] = []
    for draft, source, names in zip(drafts, sources, known):
        if source is None:
            found.append(None)
            continue
        source = source.with_keys(dict.fromkeys(typed - names, ""))
        source = source._replace(ask=tuple(draft.says.get(ASK) or source.ask))
        exercise, dropped = _read_dropping(source, {canonical(k.text) for k, _ in draft.settings})
        found.append(exercise)
        unused.append(dropped)
    for name, first in unused[0].items() if unused else ():
        if all(name in dropped for dropped in unused):
            raise first
    if not unused and (spare := [k for k, _ in shared.pairs if canonical(k.text) != METHOD.name]):
        cause = f"every part is a written one, so none uses {quoted(spare[0].text)}."
        raise Refusal(cause, "Remove it, or add a part to be worked.", spare[0].place)
    return found


def _read_dropping(source: Source, own: set[str]) -> tuple[Exercise, dict[str, Unused]]:
    """Without the shared keys that this part has no use for. Its `own` must all be used."""
    dropped: dict[str, Unused] = {}
    while True:
        try:
            return read(source), dropped
        except Unused as refusal:
            if refusal.key in dropped or canonical(refusal.key) in own:
                raise
            dropped[refusal.key], source = refusal, source.with_keys({refusal.key: ""})
