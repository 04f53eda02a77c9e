"""Showing what was understood of a pasted question, until the student says that it is right."""

import re
import shutil
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from tutor.methods import registry
from tutor.methods.exercise import method_named
from tutor.problem.ambiguity import Ambiguity, Reading
from tutor.problem.keys import DATA, METHOD, TABLE_KEYS, TITLE, Key
from tutor.problem.refusal import WIDTH, Refusal, did_you_mean
from tutor.problem.scalars import canonical
from tutor.problem.source import source_from_text
from tutor.questions.keys import QUESTION_KEYS
from tutor.questions.reading import read_question
from tutor.study.asking.prompt import Quit, ask, read_line

from .guessing import Guess, is_table, methods_named
from .printed import statement, tidied

# Asks which reading is right, and gives None if none is.
Settle: TypeAlias = Callable[[Ambiguity], Reading | None]
_MOST_LINES = 5
_DONE = "then type done on a line of its own"


class Draft:
    """A problem in the making. Its `values` are the `guess` at a paste, and then what was typed."""

    def __init__(self, paste: str, method: str) -> None:
        self.paste = paste
        self.typed: dict[str, str] = {}
        self.asked: set[str] = set()
        self.set({METHOD.name: method})

    def set(self, values: Mapping[str, str]) -> None:
        """An empty value removes its key. The paste is read again in the light of the rest."""
        self.typed |= values
        name = self.typed[METHOD.name]
        self.method = registry.method(name)
        self.keys: list[Key[Any]] = [METHOD, TITLE, *QUESTION_KEYS, *self.method.keys]
        self.guess = Guess(self.paste, name, self.typed.get(DATA.name, ""))
        values = {METHOD.name: name, **self.guess.values, **self.typed}
        self.values = {k: value for k, value in values.items() if value and self.key(k)}

    def add(self, more: str) -> None:
        """More of the question, as when its table is on the next page."""
        _, end = statement(self.paste)
        self.paste = tidied(f"{self.paste[:end]}\n{more}\n{self.paste[end:]}")
        self.set({})

    @property
    def file(self) -> str:
        question, solution = self.guess.words(self.values)
        keys = "".join(
            f"{name}: |\n{textwrap.indent(value, '  ')}\n"
            if name == "question" or "\n" in value
            else f"{name}: {value}\n"
            for name, value in {"question": question, **self.values}.items()
            if value
        )
        # As comments, it is kept, and never printed on a question sheet.
        return keys + textwrap.indent(f"{solution}\n", "# ") if solution else keys

    def key(self, word: str) -> Key[Any] | None:
        return next((key for key in self.keys if canonical(word) in key.spellings), None)

    def missing(self, refusal: Refusal) -> Key[Any] | None:
        """The key that a refusal asks for, unless the student has passed over it."""
        keys = filter(None, map(self.key, re.findall(r"`(\w+)[`:]", refusal.reason)))
        key = next((key for key in keys if key.name not in self.values), None)
        return key if key and key.name not in self.asked else None


def confirmed(settle: Settle) -> Draft:
    """Raises EOFError if the student leaves."""
    _say(f"Paste the question with its data, {_DONE}.")
    _say("To leave, type quit.", end="\n\n")
    if not (paste := _lines()):
        raise Quit
    named = methods_named(paste)
    draft = Draft(paste, named[0] if len(named) == 1 else _method(named))
    while True:
        notes, trouble = _read(draft, settle)
        _show(draft, notes, trouble)
        question = "What should change?" if trouble else "Is all of that right? (y, or a change)"
        while (line := tidied(ask(f"{question} > "))).lower() not in ("y", "yes") or trouble:
            if _applied(draft, line):
                break
        else:
            return draft


def _applied(draft: Draft, line: str) -> bool:
    """Whether the line changed the draft."""
    word, sign, value = (part.strip() for part in re.split("([=:]|$)", line, maxsplit=1))
    if not draft.key(word) and word.lower() in registry.METHODS:
        word, sign, value = METHOD.name, "=", word
    near = did_you_mean(word, [key.name for key in draft.keys]) if len(word) > 3 else ""
    if key := draft.key(word):
        _change(draft, key, value if sign else None)
    elif re.search(r"[\s\d]", line) and not (near and sign):
        # The rest of a paste is still to come, and must not be taken for answers.
        _say(f"Adding that to the question. Paste any more, {_DONE}.")
        draft.add(f"{line}\n{_lines()}")
    else:
        _say(near or "To change something, type its name. To leave, type quit.", "  ")
        return False
    return True


def _read(draft: Draft, settle: Settle) -> tuple[list[str], Refusal | None]:
    """What the reader has to say of the file, once the student has answered its questions."""
    while True:
        try:
            question = read_question(source_from_text(draft.file))
            return [note for _, exercise in question.worked_parts for note in exercise.notes], None
        except Refusal as refusal:
            print()
            if isinstance(refusal, Ambiguity) and refusal.readings:
                if not (reading := settle(refusal)):
                    return [], refusal
                draft.set(reading.keys)
            elif key := draft.missing(refusal):
                draft.asked.add(key.name)
                _say(str(refusal.faults[0]._replace(fix="", place=None)))
                _change(draft, key, None)
            else:
                return [], refusal


def _change(draft: Draft, key: Key[Any], value: str | None) -> None:
    """With no value, one is asked for."""
    if key is METHOD:
        value = _method([], value or "")
        draft.asked.clear()
        draft.typed = {name: typed for name, typed in draft.typed.items() if typed}
    if value is None:
        _say(f"{key.name}: {key.help}")
        if is_table(key):
            _say(f"Paste or type it, {_DONE}.")
        value = _lines() if is_table(key) else tidied(ask(f"{key.name} > "))
        value = value or draft.values.get(key.name, "")
    draft.set({key.name: value} | ({"data": ""} if value and key.role == "data" else {}))


def _method(named: list[str], word: str = "") -> str:
    if not word:
        print()
        choices = f" {', '.join(named)}" if named else registry.in_families(registry.METHODS)
        for line in f"Which method is it for?{choices}".splitlines():
            _say(line)
    while True:
        try:
            return method_named(word or ask("method > "))
        except Refusal as refusal:
            _say(refusal.reason, "  ")
            word = ""


def _show(draft: Draft, notes: list[str], trouble: Refusal | None) -> None:
    print("\nThis is what tutor understood.\n")
    # The keys of a method's starter are those that a question most often sets.
    usual = re.findall(r"(?m)^(?:# )?(\w+):", draft.method.starter)
    usual += ["metric"] * (DATA.name in draft.values)
    rows = draft.values | {
        key.name: f"not given, so {default[1] or default[2]}"
        for key in draft.method.keys
        if key.name in usual and key.name not in draft.values
        if (default := re.search(r"Default: (.*)\.|\((\w+), the default\)", key.help))
    }
    width = max(map(len, rows)) + 2
    for name, value in rows.items():
        for n, line in enumerate(value.expandtabs().splitlines()):
            _say(line, f"  {'' if n else name:{width}}")
    print()
    if notes:
        _say(" ".join(dict.fromkeys(notes)), end="\n\n")
    if unused := list(draft.guess.unused(draft.values)):
        print("These numbers in the question were not used:")
        if len(unused) > _MOST_LINES:
            unused[_MOST_LINES - 1 :] = [f"and those in {len(unused) - _MOST_LINES + 1} more lines"]
        for words in unused:
            _say(words, "  ")
        print()
    others = [k.name for k in draft.method.keys if k.name not in rows and k not in TABLE_KEYS]
    how = "To change something, type `name = value`, or only its name for help."
    _say(how + f" You can also set {', '.join(others)}." * bool(others), end="\n\n")
    if trouble:
        fault = trouble.faults[0]
        place = fault.place and fault.place._replace(line=0)
        print(fault._replace(place=place).wrapped(_width()), end="\n\n")
        instead = [key.name for key in draft.method.keys if key.role == "data"]
        if instead and place and place.source.startswith("data:"):
            _say(f"In place of data, you can set {' or '.join(instead)}.", end="\n\n")


def _lines() -> str:
    """Only `done` or Ctrl-D ends a paste, since it may hold blank lines, or come in pieces."""
    lines: list[str] = []
    try:
        while (line := read_line("")).lower() not in ("done", "quit"):
            lines.append(line)
    except EOFError:
        line = ""
    if line.lower() == "quit":
        raise Quit
    return tidied("\n".join(lines))


def _width() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, WIDTH), 40)


def _say(text: str, lead: str = "", end: str = "\n") -> None:
    lines = textwrap.wrap(text, _width() - len(lead), break_on_hyphens=False)
    print(lead + f"\n{' ' * len(lead)}".join(lines), end=end)
