"""The stamp in each file that tutor writes: a checksum of the rest, so that any edit shows."""

import re
from hashlib import sha256

_STAMP = re.compile(rb"tutor \(checksum ([0-9a-f]{16})\)")
_BLANK = b"tutor (checksum 0000000000000000)"
_WORDS = b"Written by " + _BLANK + b"."
_LAST_LINES = {
    **dict.fromkeys(("html", "markdown", "svg"), b"<!-- " + _WORDS + b" -->"),
    "latex": b"% " + _WORDS,
    "text": _WORDS,
}


def stamped(content: bytes, kind: str) -> bytes:
    """`kind` is a document's format, or else yaml, csv, svg or pdf."""
    blank = _with_blank(content, kind)
    return blank.replace(_BLANK, b"tutor (checksum %s)" % _checksum(blank))


def is_stamped(content: bytes) -> bool:
    return _STAMP.search(content) is not None


def is_intact(content: bytes) -> bool:
    """Whether tutor wrote it, and nobody has changed it since."""
    return _checksum(content) in _STAMP.findall(content)


def _checksum(content: bytes) -> bytes:
    # Git on Windows changes the line endings, which is no edit.
    rest = _STAMP.sub(_BLANK, content).replace(b"\r\n", b"\n")
    return sha256(rest).hexdigest()[:16].encode()


def _with_blank(content: bytes, kind: str) -> bytes:
    match kind:
        case "yaml":
            # At the top, since people add rows and answers at the end.
            return b"# " + _WORDS + b"\n" + content
        case "json":
            keys = content.rstrip().removesuffix(b"}").rstrip()
            return keys + b', "written_by": "' + _BLANK + b'"' + content[len(keys) :]
        case "csv":
            # A last column. A line break inside quotes does not end a row.
            head, *rows = re.findall(rb'((?:"[^"]*"|[^"\n])*)\n', content)
            return b"".join([head, b",written_by\n", *(row + b",%s\n" % _BLANK for row in rows)])
        case "pdf":
            # A comment after the last object moves nothing that the index points to.
            objects, word, end = content.rpartition(b"startxref")
            return objects + b"% " + _WORDS + b"\n" + word + end
        case _:
            return content + b"\n" + _LAST_LINES[kind] + b"\n"
