"""What a student wrote that fits nowhere in the problem. It is reported, never ignored."""

from collections.abc import Collection, Iterator, Sequence

from tutor.problem.nodes import as_text
from tutor.problem.refusal import Refusal, did_you_mean
from tutor.working.sheet import Filed

from .answers import key_form
from .following import Following
from .marks import Mark
from .reported import mark_reported

MOST_KEYS = 8


def strays(true: Following, marked: Collection[str], records: Sequence[Filed]) -> Iterator[Mark]:
    """Text where a number should be is refused instead: it is a slip of the keyboard."""
    submission = true.submission
    readings = submission.readings.values()
    if faults := dict.fromkeys(fault for reading in readings for fault in reading.faults):
        raise Refusal.of(list(faults))
    placed = {at.rsplit("/", n)[0] for at in marked for n in range(at.count("/") + 1)}
    for at, text, why in {stray.at: stray for r in readings for stray in r.strays}.values():
        if at not in placed:
            yield Mark(at, text, "wrong", remark=why)
    paths = [path for filed in records for path in (filed.path, filed.answer_path) if path]
    unused = list(submission.answers.unused(submission.used, [*paths, ("answer", "")]))
    answer = true.tape.answer() if unused else {}
    for found in unused:
        stray = Mark(found.at, as_text(found.node), "wrong", remark=_no_such_key(found.at, paths))
        yield mark_reported(found, answer) or stray


def _no_such_key(at: str, paths: Sequence[tuple[str, ...]]) -> str:
    *above, last = at.split("/")
    depth, parent = len(above), key_form("/".join(above))
    beside = (p[depth] for p in paths if len(p) > depth and key_form("/".join(p[:depth])) == parent)
    keys = list(dict.fromkeys(beside))
    if key_form(last) in map(key_form, keys):
        is_step = any(len(p) > depth + 1 and key_form(p[depth]) == key_form(last) for p in paths)
        return (
            "Put its entries under it, each with its key."
            if is_step
            else "It has no value in this problem."
        )
    if series := [key for key in keys if key[-1].isdecimal() and _stem(key) == _stem(last)]:
        end = series[-1]
        return (
            f"The list has only {end} items."
            if end.isdecimal()
            else f"The working ends with `{end}`."
        )
    choices = (
        f"The keys here are {', '.join(keys[:MOST_KEYS])}."
        if keys
        else "`tutor worksheet` prints the keys."
    )
    return f"This problem has no `{last}` here. {did_you_mean(last, keys) or choices}"


def _stem(key: str) -> str:
    return key_form(key).rstrip("0123456789")
