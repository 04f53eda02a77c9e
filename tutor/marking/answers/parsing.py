"""An answer file's text as nodes. A line that cannot be read is set aside, and spoils no other."""

import json
import re

from tutor.problem.document import parse
from tutor.problem.files import tidied
from tutor.problem.nodes import Mapping, Node, Scalar
from tutor.problem.refusal import Place, Refusal

# Each repair reads the file again, so together they may read only this many characters.
MOST_REREAD = 1_000_000
MOST_REPAIRS = 60
_EQUATED = r"(?!sqrt|exp|log|ln)[^\W\d][\w ]{0,30}(?:\((?:[^()]|\([^()=]*\))*\))? *[=≈]"
# A comma or a sign in `P(A=1, B=0) = 0.3` is a part of the name.
_NOT_IN_NAME = r"(?![^()]*\) *[=≈])"
_KEY = r"\s*[^\W\d][\w -]*?"


def parse_answers(text: str, file: str) -> tuple[Node, list[Scalar]]:
    """What can be read, and the lines that cannot."""
    # In `Iteration #1:` the sign starts no comment.
    text = re.sub(r"(?m)^( *[A-Za-z]+ )#(?=\d+:)", r"\1", tidied(text))
    numbered = [
        (n, new) for n, line in enumerate(text.split("\n"), 1) for new in _with_colons(line)
    ]
    lines, aside, first = [line for _, line in numbered], [], None
    for _ in range(min(MOST_REPAIRS, MOST_REREAD // (len(text) + 1)) + 1):
        try:
            root = parse("\n".join(lines), file)
        except Refusal as refusal:
            first, at = first or refusal, (refusal.faults[0].place or Place()).line - 1
            if at < 0 or not lines[at].strip():
                break
            if (repaired := _repaired(lines[at])) == "":
                aside.append(Scalar(lines[at].rstrip(), Place(file, numbered[at][0])))
            lines[at] = repaired
        else:
            if first is None or isinstance(root, Mapping):
                return root, aside
            break
    assert first is not None
    raise first


def _with_colons(line: str) -> list[str]:
    """`d(A, B) = 1, d(A, C) = 2` as a line for each, with a colon."""
    if ":" in line or not (start := re.match(rf"( *){_EQUATED}", line)):
        return [line]
    parts = re.split(rf"[,;]{_NOT_IN_NAME} *(?={_EQUATED})", line.strip())
    return [start[1] + re.sub(f" *[=≈]{_NOT_IN_NAME} *", ": ", part, count=1) for part in parts]


def _repaired(line: str) -> str:
    """A value with a stray bracket is left to its own entry."""
    match = re.fullmatch(rf"({_KEY}): +(.*[\[\](){{}}\"'].*)", line)
    if match and not re.fullmatch(r'".*"', match[2]):
        return f"{match[1]}: {json.dumps(match[2], ensure_ascii=False)}"
    return ""
