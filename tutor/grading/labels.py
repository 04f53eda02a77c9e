"""What a file's path and its comments say about whose it is, and what it answers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tutor.problem.files import tidied

from .uploads import Upload

# The numbers are the platform's own. Moodle's name is a folder, or stands before the file's name.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_[a-z]+_?")
_CANVAS = re.compile(
    r"(?P<name>[\w-]*?)_?(?P<late>LATE_)?(?P<number>(?<=_)\d+|anon_[^\W_]+)"
    r"_(\d+_|(?=(text|link)\.html$))"
)
_QUESTION = re.compile(
    r"(?<![a-z])(?:answers?|ans|question|problem|q)[-_ ]*0?(\d\d?)(?!\d)(-\d\b| ?\(\d\))?", re.I
)
_VARIANT = re.compile(r"variant[-_ :]*(\d{1,4})(?!\d)", re.I)
_ID_LINE = re.compile(r"^[ \t]*#[ \t]*id[ \t]*:[ \t]*(\S.*)", re.I | re.M)
_QUESTION_LINE = re.compile(r"^[ \t]*#[ \t]*question[ \t]*:[ \t]*(\d\d?)\b", re.I | re.M)
_TITLE = re.compile(r"^# (?:Worksheet|Model answers):.*(?:\n# .*)*", re.M)


class Labelled(NamedTuple):
    """A file, with all that it says of itself.

    account    The name and the number under which a platform has it, or two blanks.
    names      Its folders and then its own name, without the account.
    ids        Those written in it.
    """

    upload: Upload
    account: tuple[str, str]
    late: bool
    names: list[str]
    ids: set[str]
    questions: set[int]
    variants: set[str]


def labelled(upload: Upload) -> Iterator[Labelled]:
    """Worksheets that were pasted into one file are taken apart."""
    text = tidied(upload.text)
    ids = {id.strip() for id in _ID_LINE.findall(text)}
    starts = [found.start() for found in _QUESTION_LINE.finditer(text)][1:]
    for start, end in zip([0, *starts], [*starts, len(text)]):
        own = _labelled(upload._replace(text=text[start:end]), by_name=not starts)
        yield own._replace(ids=ids)


def _labelled(upload: Upload, by_name: bool) -> Labelled:
    account, late, names = ("", ""), False, []
    for name in upload.path.split("/"):
        if not any(account) and (found := _MOODLE.match(name) or _CANVAS.match(name)):
            account, late = (found["name"], found["number"]), bool(found.groupdict().get("late"))
            name = name[found.end() :]
        names.append(re.sub(r"(\.(ya?ml|txt|zip|pdf|json|md))+$", "", name, flags=re.I))
    title = " ".join(_TITLE.findall(upload.text)).replace("\n#", "")
    inside = _QUESTION_LINE.findall(upload.text) or re.findall(r"· Question (\d\d?)\b", title)[:1]
    named = [found[1] for name in names for found in _QUESTION.finditer(name)][-1:]
    named = named or re.findall(r"^\d$", names[-1]) * (not inside)
    questions = {int(number) for number in inside + named * by_name}
    variants = {f"variant-{int(n)}" for n in _VARIANT.findall(" ".join([title, *names]))}
    return Labelled(upload, account, late, names, set(), questions, variants)


def without_labels(name: str) -> str:
    """Without what says which question or variant it is."""
    return _VARIANT.sub("", _QUESTION.sub("", name)).strip("-_ .")
