"""A YAML file's layout, with the keys and values lifted out of it.

YAML misreads much that a student types: `[(2,10)]`, `{2, 3}`, `>40`, `k:3`, a pasted table. So it
is given only the indents, the dashes and the anchors, and a token in place of each key and value.
"""

import re
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from .limits import MOST_YAML_LINES
from .nodes import Node, Scalar, too_long
from .notation import QUOTED, QUOTES, read_bracketed, unquoted
from .refusal import Place, Refusal

_TOKEN_MARK = "\ue000"  # a private character, which no text needs
# A line's indent and dashes; its key, as in `k: 3`, `k:3` (tight) or `k = 3` (equal); its anchor;
# a YAML tag, which is ignored; and its value.
_LINE = re.compile(
    rf"""(?P<lead>[ \t]*+(?P<dashes>(?:[-–•](?:[ \t]++|$)|-(?=[(\[]))*+))
    (?:(?P<key>{QUOTED}|[\[{{][^:\#\]}}]*+[\]}}]|[^\s\#"'\[{{|](?:[^:\#]|(?<=\S)\#)*+)[ ]*+:(?=\s|$)
      |(?<![-–•][ ])(?P<tight>[^\W\d][\w -]*+):(?![/\\])
      |(?P<equal>^[^\W\d][\w -]*+|(?<![-–•][ ])[a-z_]{{4,}}+[ ]*+)=(?!=))?
    [ \t]*+(?P<anchor>&[\w-]++(?:[ \t]++|$))?(?:!![a-z]++(?:[ \t]++|$))?(?P<value>.*)""",
    re.VERBOSE,
)
_MARKER = r"(?:---|\.\.\.)\s*(?:#.*)?|```\w*\s*|%YAML.*"


class Line(NamedTuple):
    """`depth` is where its key or last dash stands: what belongs to it is indented further."""

    parts: re.Match[str]
    key: str
    indent: int
    depth: int

    @property
    def is_bare(self) -> bool:
        return not self.key and not self.parts["dashes"]


class Outline:
    """`text` has the lines of the file, and `nodes` what each of its tokens stands for."""

    def __init__(self, text: str, file: str) -> None:
        if text.count("\n") > MOST_YAML_LINES:
            raise too_long("lines", MOST_YAML_LINES, Place(file))
        self.file = file
        self.lines = text.replace(_TOKEN_MARK, "").split("\n")
        self.nodes: dict[str, Node] = {}
        found = [""] * len(self.lines)
        at = self._next(0)
        while at < len(self.lines):
            end = self._end(at)
            for n, line in enumerate(self._lifted(at, end), at):
                found[n] = line
            at = self._next(end)
        self.text = "\n".join(found)

    def place(self, at: int, column: int = 0, length: int = 0) -> Place:
        at = min(at, len(self.lines) - 1)
        return Place(self.file, at + 1, column, length, self.lines[at])

    def _next(self, at: int) -> int:
        """The first line from here that says something."""
        while at < len(self.lines) and _says_nothing(self.lines[at]):
            at += 1
        return at

    def _end(self, at: int) -> int:
        """The line after the value that starts on this line."""
        owner, after = _parsed(self.lines[at]), self._next(at + 1)
        value = _uncommented(owner.parts["value"])
        if after == len(self.lines) and not _is_block(value):
            return at + 1
        first = _parsed(self.lines[min(after, len(self.lines) - 1)])
        if not value and not _is_row(first):
            return at + 1
        depth = -1 if owner.is_bare else owner.depth
        pasted = not value or _is_block(value)
        end, opened, unindented = at + 1, _open_brackets(value), _starts_table(owner)
        while after < len(self.lines):
            line = _parsed(self.lines[after])
            inside = line.indent > depth
            # The rows of a table may have no indent, even where its header has.
            unindented |= pasted and not inside and end <= at + 2 and _is_row(line)
            if not inside and not _runs_on(line, self.lines[end - 1], unindented or opened > 0):
                break
            if inside and opened <= 0 and _is_plain(value) and _starts_anew(line, owner):
                raise self._no_key(at) if owner.is_bare else self._indented(after)
            opened += _open_brackets(self.lines[after])
            end, after = after + 1, self._next(after + 1)
        if _is_block(value) and owner.key.lower() in ("grid", "question", "note"):
            # Here # may be a wall or a word. Under a table, it starts a comment.
            for n in range(end, after):
                if re.match(rf"[ \t]{{{owner.depth + 1},}}#", self.lines[n]):
                    end = n + 1
        return end

    def _indented(self, at: int) -> Refusal:
        cause = "this line is indented under one that already has a value."
        fix = "Line it up with the one above. For text of several lines, start the value with `|`."
        return Refusal(cause, fix, self.place(at))

    def _no_key(self, at: int) -> Refusal:
        line, below = self.lines[at], self._next(at + 1)
        words = line.split(maxsplit=1)
        guess = f"{words[0].rstrip(';')}: {words[1]}" if len(words) == 2 else ""
        if below < len(self.lines) and _parsed(self.lines[below]).indent > _parsed(line).indent:
            guess = f"{line.strip()}:"
        fix = f"Write `{guess}`." if 0 < len(guess) < 30 else "Write it as `key: value`."
        fix += " Indent a line that goes on from the one above, and start a comment with `#`."
        return Refusal("this line has no `:` after a key.", fix, self.place(at))

    def _lifted(self, at: int, end: int) -> list[str]:
        """These lines as YAML is to see them."""
        line = _parsed(self.lines[at])
        parts, value = line.parts, line.parts["value"]
        if line.is_bare and self.nodes:
            raise self._no_key(at)
        head = parts["lead"].expandtabs(4).replace("–", "-").replace("•", "-")
        if head.endswith("-"):
            head += " "
        if line.key:
            place = self.place(at, parts.end("lead"), len(line.key))
            is_quoted = line.key.startswith(QUOTES) and re.fullmatch(QUOTED, line.key)
            text = unquoted(line.key, place) if is_quoted else line.key
            head += self._token(Scalar(text, place)) + ": "
        if parts["anchor"]:
            head += parts["anchor"].strip() + " "
        rest = self.lines[at + 1 : end]
        if end == at + 1 and not _uncommented(value):
            return [head]
        if _has_alias("\n".join([value, *rest])):
            return [head + value, *rest]
        return [head + self._token(self._value(at, parts.start("value"), rest))]

    def _token(self, node: Node) -> str:
        token = f"{_TOKEN_MARK}{len(self.nodes)}"
        self.nodes[token] = node
        return token

    def _value(self, at: int, column: int, rest: list[str]) -> Node:
        typed = self.lines[at][column:]
        value = _uncommented(typed)
        if _is_block(value):
            return self._block(at, rest, folded=value[0] == ">")
        if not value:
            start = self._next(at + 1)
            if not self.lines[start].lstrip().startswith(("[", "{", *QUOTES)):
                return self._block(at, list(map(_uncommented, rest)), folded=True)
            return self._value(start, 0, self.lines[start + 1 : at + 1 + len(rest)])
        indent = len(value) - len(value.lstrip())
        place = self.place(at, column + indent, len(value) - indent)
        whole = "\n".join([typed[indent:], *rest])
        if whole[0] in "[{" and (node := read_bracketed(whole, place)):
            return node
        if whole.startswith(QUOTES) and (scalar := _quoted_value(whole, place)):
            return scalar
        lines = [value[indent:], *map(_uncommented, rest)]
        if rest and lines[0].rfind("|") == 0:
            lines[0] = lines[0][1:].lstrip()  # A block's first row was pasted after its `|`.
        elif not rest and _ends_as_code(self.lines[at], value):
            lines[0] = lines[0][:-1]
        return Scalar(_folded(lines), place, "\n".join(lines) if rest else "")

    def _block(self, at: int, rest: list[str], folded: bool) -> Scalar:
        rows = [line for line in rest if not _says_nothing(line)] or filter(str.strip, rest)
        indents = {line[: -len(line.lstrip())] for line in rows}
        margin = commonprefix(list(indents))  # noqa: RUF071
        lines = [line[len(margin) :] if line.startswith(margin) else "" for line in rest]
        text, place = "\n".join(lines), self.place(at + bool(rest))
        return Scalar(_folded(lines), place, text) if folded else Scalar(text, place)


@lru_cache(maxsize=2)
def _parsed(text: str) -> Line:
    parts = _LINE.match(text)
    assert parts
    key = (parts["key"] or parts["tight"] or parts["equal"] or "").strip()
    lead = parts["lead"].expandtabs(4)
    indent = len(lead) - len(lead.lstrip())
    return Line(parts, key, indent, len(lead) if key else max(indent, len(lead.rstrip()) - 1))


def _quoted_value(text: str, place: Place) -> Scalar | None:
    """None if more follows the closing quote."""
    if match := re.match(QUOTED, text):
        is_whole = not _uncommented(text[match.end() :])
        return Scalar(unquoted(match[0], place), place) if is_whole else None
    if text[0] in "\"'" and not re.search("[”’]", text):
        raise Refusal("this quote is never closed.", f"Add a `{text[0]}` at the end.", place)
    return None


def _ends_as_code(line: str, value: str) -> bool:
    """`k: 2,` or `k = 2;`"""
    if not line.endswith((",", ";")):
        return False
    return bool(re.match(r"\w.*\w.$", line)) and not re.search("[,;]", value[:-1])


def _says_nothing(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#") or (
        line[0] in "-.`%" and bool(re.fullmatch(_MARKER, line))
    )


def _is_block(value: str) -> bool:
    return value[:1] in ("|", ">") and bool(re.fullmatch(r"\|[-+\d]{0,2}|>[-+]?", value))


def _is_plain(value: str) -> bool:
    return bool(value) and not _is_block(value) and value[0] not in "\"'"


def _is_row(line: Line) -> bool:
    """Whether it can be a line of a pasted table. A caption has a colon, but is no key."""
    return line.is_bare or bool(line.key[:1] == "T" and re.fullmatch(r"Table \d[\d.]*", line.key))


def _starts_table(owner: Line) -> bool:
    """Whether a table was pasted straight after its key, as in `data: Point X Y`."""
    if owner.key.lower() not in ("data", "matrix", "similarity"):
        return False
    value = owner.parts["value"].strip("| \t")
    return (
        value[:1].isalpha()
        and not re.search(r"[\[{:=]", value)
        and bool(re.search(r"[\s,;|]", value))
    )


def _starts_anew(line: Line, owner: Line) -> bool:
    return bool(line.parts["key"] or (line.parts["dashes"] and owner.parts["dashes"]))


def _runs_on(line: Line, above: str, expected: bool) -> bool:
    """Whether a line with no indent still belongs to the value above, as pasted text does."""
    if line.parts["equal"] and (expected or above.rstrip().endswith(",")):
        return len(line.key) < 4 and line.parts["value"].startswith("(")
    if not _is_row(line):
        return False
    looks_like_data = re.match(r"[\W\d]|\w{1,3} ?\(", line.parts["value"])
    return expected or above.rstrip().endswith(",") or bool(looks_like_data)


def _open_brackets(text: str) -> int:
    return text.count("[") + text.count("{") - text.count("]") - text.count("}")


def _uncommented(text: str) -> str:
    return (re.sub(r"(?<!\S)#.*", "", text) if "#" in text else text).rstrip()


def _has_alias(value: str) -> bool:
    if "*" not in value and "&" not in value:
        return False
    if re.fullmatch(r"\*[\w-]+", _uncommented(value)):
        return True
    bare = _uncommented(re.sub(QUOTED, "", value))
    return value[0] in "[{" and bool(re.search(r"[\[{,:]\s*(?:\*[\w-]+\s*[,\]}]|&[\w-]+\s)", bare))


def _folded(lines: list[str]) -> str:
    """A line break is a space, and an empty line is a line break."""
    if len(lines) == 1:
        return lines[0]
    text = "\n".join(line.strip() for line in lines).strip()
    return re.sub(r"\n(\n*)", lambda match: match[1] or " ", text)
