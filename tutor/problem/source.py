"""A problem's keys and values, untyped, from wherever they came."""

import os
import re
from collections import abc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from . import library
from .ambiguity import Ambiguity, Reading
from .document import parse
from .files import TABLE_SUFFIXES, WORKBOOK_SUFFIXES, read_text
from .frames import with_frames
from .keys import check_one_key
from .nodes import (
    Mapping,
    Node,
    Pair,
    Scalar,
    as_text,
    from_python,
    has_headings,
    is_frame,
    spelled,
)
from .refusal import Fault, Place, Refusal, did_you_mean, listed, quoted
from .scalars import canonical

T = TypeVar("T")
_TABLES = TABLE_SUFFIXES + WORKBOOK_SUFFIXES
_SETTING = Place("--set")


class Source(NamedTuple):
    """`name` is for messages. Files that the problem names are looked for in `folder`.

    `pairs` are the keys and values as typed, repeats and all. The last `changes` of them were
    set afterwards, and replace what the file says. `taken` has the readings that settled
    ambiguities, whose keys replace both, and `notes` what is to be said of them. `ask` is
    what the question asks for, as typed, for a method that works only some things on request.
    """

    name: str
    folder: Path
    pairs: list[Pair]
    changes: int = 0
    taken: tuple[Reading, ...] = ()
    notes: tuple[str, ...] = ()
    ask: tuple[str, ...] = ()

    @property
    def own(self) -> list[Pair]:
        """The pairs that the file has."""
        return self.pairs[: len(self.pairs) - self.changes]

    @property
    def overrides(self) -> list[Pair]:
        """The pairs that replace the file's own, in order."""
        settled = [
            (Scalar(k), Scalar(v)) for reading in self.taken for k, v in reading.keys.items()
        ]
        return self.pairs[len(self.own) :] + settled

    @property
    def is_table(self) -> bool:
        """Whether it is a table's file, whose keys all come from the command line."""
        return self.name.lower().endswith(_TABLES) and len(self.own) == 1

    @property
    def entries(self) -> dict[str, Node]:
        """Each value by its canonical key."""
        return {canonical(key.text): value for key, value in self.pairs + self.overrides}

    @property
    def method(self) -> Scalar:
        node = self.entries.get("method", Scalar(""))
        if not spelled(node).strip():
            raise self._no_method()
        check_one_key(node)
        ending = r"(?i)(?<=\w)(?:[ -](?:clustering|classification|algorithm|method))*\.?$"
        return Scalar(re.sub(ending, "", spelled(node)[:100]), node.place)

    def with_keys(self, keys: abc.Mapping[str, Any]) -> "Source":
        """With these values, as text or as Python values. An empty one removes its key."""
        return self._with(_pairs(keys))

    def with_settings(self, settings: abc.Sequence[str]) -> "Source":
        """With each `key=value` of `--set`."""
        return self._with([_setting(setting) for setting in settings])

    def taking(self, reading: Reading, *notes: str) -> "Source":
        return self._replace(taken=(*self.taken, reading), notes=(*self.notes, *notes))

    def _with(self, pairs: list[Pair]) -> "Source":
        return self._replace(pairs=self.pairs + pairs, changes=self.changes + len(pairs))

    def _no_method(self) -> Refusal:
        for key, _ in self.pairs:
            if canonical(key.text) != "method" and (fix := did_you_mean(key.text, ["method"])):
                return Refusal(f"unknown key {quoted(key.text)}.", fix, key.place)
        fix = "Add a line like `method: kmeans`."
        if self.is_table:
            fix = "Add one, as in `--set method=kmeans`."
        return Refusal("no `method` is given.", fix, Place(self.name))


def open_source(
    what: str | Path | abc.Mapping[str, Any], settings: abc.Sequence[str] = ()
) -> Source:
    """A YAML file, `-` for standard input, a library name, a table's file, or a dict of keys."""
    return _open(what).with_settings(settings)


def source_from_text(text: str, name: str = "", folder: Path = Path()) -> Source:
    root = parse(text, name)
    if isinstance(root, Mapping):
        return Source(name, folder, root.pairs)
    if not spelled(root).strip():
        fix = "`tutor new kmeans` writes one to start from."
        raise Refusal("the problem is empty.", fix, Place(name))
    fix = "A problem is lines like `method: kmeans` and `data: 1 2 3`."
    fix += " `tutor new kmeans` writes one."
    raise Refusal("there are no keys here.", fix, root.place)


def _open(what: str | Path | abc.Mapping[str, Any]) -> Source:
    if isinstance(what, abc.Mapping):
        return Source("", Path(), _pairs(what))
    name = str(what)
    if name == "-":
        return source_from_text(read_text("-"), "standard input")
    path = _find(name)
    if path.parent == library.folder():
        return source_from_text(path.read_text("utf-8"), name, path.parent)
    suffix = path.suffix.lower()
    text = "" if suffix in _TABLES and suffix != ".txt" else read_text(path)
    # Notepad adds .txt to a problem's name as readily as to a table's.
    if suffix in _TABLES and not re.search(r"(?im)^\s*method\s*[:=]", text):
        file = Mapping([(Scalar("file"), Scalar(name))], Place(name))
        return Source(name, Path(), [(Scalar("data", Place(name)), file)])
    return source_from_text(text, name, path.parent)


def _pairs(keys: abc.Mapping[str, Any]) -> list[Pair]:
    if keys.get("X") is not None:
        keys = with_frames(keys)
    elif is_frame(frame := keys.get("data", "")):
        # A frame knows its header and its index, so those are not left to how they look.
        keys = {"header": has_headings(frame), **_index_as_id(frame, keys), **keys}
    return [(Scalar(str(key)), from_python(value)) for key, value in keys.items()]


def _index_as_id(frame: Any, keys: abc.Mapping[str, Any]) -> dict[str, Any]:
    """Unless it is given another role, or may be the only feature, as years beside sales are."""
    name = frame.index.name
    if name is None or not frame.index.is_unique or len(frame.columns) < 2:
        return {}
    roles = (as_text(from_python(keys.get(key))) for key in ("features", "target"))
    if keys.keys() & {"columns", "rows"} or canonical(str(name)) in canonical(",".join(roles)):
        return {}
    return {"id": name if has_headings(frame) else 1}


def _find(name: str) -> Path:
    """A file wins over a library problem of the same name."""
    stem = name.removesuffix(".yaml")
    # os.path answers False, where pathlib raises, for a name that no file could have.
    for path in (name, f"{name}.yaml"):
        if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112
            return Path(path)
    names = library.names()
    if stem in names:
        return library.path(stem)
    for known in names:
        if canonical(known) == canonical(stem):
            return library.path(known)
    raise Refusal(f"there is no file or library problem called `{name}`.", _near(stem))


def _near(stem: str) -> str:
    from difflib import get_close_matches

    known = [*library.names(), *(file.name for file in Path().glob("*.y*ml"))]
    near = get_close_matches(stem[:100], known, cutoff=0.7)
    near = near or [name for name in known if canonical(stem) in canonical(name)][:3]
    guess = f"Did you mean {listed((f'`{name}`' for name in near), 'or')}? " if near else ""
    return f"{guess}`tutor list` shows the library."


def _setting(setting: str) -> Pair:
    match = re.fullmatch(r"\s*(\w[\w -]*?)\s*[=:]\s*(.*)", setting, re.DOTALL)
    if not match:
        raise Refusal(f"{quoted(setting)} has no value.", "Write it as in `--set k=5`.", _SETTING)
    key = Scalar(match[1], Place("--set", 0, match.start(1), len(match[1]), setting))
    return key, Scalar(match[2], Place("--set", 0, match.start(2), len(match[2]), setting))


def resolved(source: Source, read: Callable[[Source], T]) -> T:
    """`read(source)`. Each reading of an ambiguity is tried, and only valid ones are offered."""
    try:
        return read(source)
    except Ambiguity as raised:
        ambiguity = raised
    cause, _, place = ambiguity.faults[0]
    valid, refusals = _tried(ambiguity.readings, source, read)
    if len(valid) == 1 and not ambiguity.confirm:
        note = f"{cause[:1].upper()}{cause[1:]} Only one reading fits: {valid[0].meaning}."
        return resolved(source.taking(valid[0], note), read)
    if refusals and not valid:
        doubt = [Fault(cause, "", place)] if ambiguity.confirm else []
        raise Refusal.of([*doubt, *refusals[0].faults])
    narrowed = Ambiguity(cause, valid, place, ambiguity.confirm)
    if source.is_table and valid:
        ways = ", or ".join(f"{reading.options} if {reading.meaning}" for reading in valid)
        narrowed.faults = [Fault(cause, f"Add{ways.removeprefix('add')}.", place)]
    raise narrowed


def _tried(
    readings: list[Reading], source: Source, read: Callable[[Source], object]
) -> tuple[list[Reading], list[Refusal]]:
    """The readings that work, or lead only to another ambiguity; and why the others do not."""
    valid, refusals = [], []
    for reading in readings:
        if reading in source.taken:
            continue
        try:
            with suppress(Ambiguity):
                read(source.taking(reading))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            valid.append(reading)
    return valid, refusals
