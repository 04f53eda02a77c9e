"""What a student wrote that fits nowhere in the problem. It is reported, never ignored."""

import re
from collections.abc import Collection, Sequence

from tutor.marking.answers.file import AGAIN, Found
from tutor.marking.answers.vocabulary import is_about_the_file, key_form, meant, stem
from tutor.problem.nodes import Scalar, as_text
from tutor.problem.refusal import did_you_mean
from tutor.working.sheet import Filed

from .following import Following
from .marks import Mark
from .reported import mark_reported

MOST_KEYS = 8


def strays(
    true: Following, marked: Collection[str], records: Sequence[Filed]
) -> tuple[list[Mark], list[str]]:
    """Their marks; and the remarks that are no answers, such as the student's name."""
    submission, answers = true.submission, true.submission.answers
    keys = answers.vocabulary.keys
    placed = {at.rsplit("/", n)[0] for at in marked for n in range(at.count("/") + 1)}
    misfits = {s.at: s for reading in submission.readings.values() for s in reading.strays}
    marks = [
        Mark(at, text, "wrong", remark=why, unread=unread)
        for at, text, why, unread in misfits.values()
        if at not in placed
    ]
    paths = [path for filed in records for path in (filed.path, filed.answer_path) if path]
    unused = list(answers.unused(submission.used, [*paths, ("answer", "")]))
    answer, remarks = true.tape.answer() if unused else {}, []
    for found in unused:
        form = answers.vocabulary.path(found.at)
        if mark := mark_reported(found, form, answer):
            marks.append(mark)
        elif _is_remark(found, keys):
            remarks.append(f"{found.key}: {as_text(found.node)}")
        else:
            twice = found.at.endswith(AGAIN) or answers.find(tuple(form.split("/"))) != found
            why, unread = _no_such_key(found.at, form, paths, twice)
            marks.append(Mark(found.at, as_text(found.node), "wrong", remark=why, unread=unread))
    for line in answers.aside:
        keyed = meant(re.split(r"\W", line.text.strip())[0], keys) in keys
        if re.search(r"\d", line.text) and (keyed or line.text[0].isspace()):
            why = "This line is not of the form `key: value`, or does not line up with its block."
            at = f"line {line.place.line}"
            marks.append(Mark(at, line.text.strip(), "wrong", remark=why, unread=True))
        else:
            remarks.append(line.text.strip())
    return marks, remarks


def _is_remark(found: Found, keys: set[str]) -> bool:
    """A name line, or a sentence under a key that is like none of the problem's."""
    if meant(found.key, keys) in keys or not isinstance(found.node, Scalar):
        return False
    is_sentence = len(re.findall(r"[^\W\d]{2,}", found.node.text)) > 3
    like_a_key = did_you_mean(key_form(found.key), keys)
    return is_about_the_file(found.key) or (is_sentence and not like_a_key)


def _no_such_key(
    at: str, form: str, paths: Sequence[tuple[str, ...]], twice: bool
) -> tuple[str, bool]:
    """Why it has no place, and whether a person should look at it."""
    parent, _, last = form.removesuffix(key_form(AGAIN)).rpartition("/")
    depth = form.count("/")
    here = [p[depth:] for p in paths if len(p) > depth and key_form("/".join(p[:depth])) == parent]
    keys = list(dict.fromkeys(path[0] for path in here))
    if last in map(key_form, keys):
        if twice:
            return "It is given twice, and only the first is marked.", True
        if any(len(path) > 1 and key_form(path[0]) == last for path in here):
            return "Put its entries under it, each with its key.", True
        return "It has no value in this problem.", False
    if series := [key for key in keys if key[-1].isdecimal() and stem(key_form(key)) == stem(last)]:
        end = series[-1]
        words = "The list has only {} items." if end.isdecimal() else "The working ends with `{}`."
        return words.format(end), False
    choices = f"The keys here are {', '.join(keys[:MOST_KEYS])}."
    choices = choices if keys else "`tutor worksheet` prints the keys."
    typed = at.rpartition("/")[2]
    return f"This problem has no `{typed}` here. {did_you_mean(typed, keys) or choices}", True
