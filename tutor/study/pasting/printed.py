"""The tables, lists and numbers in a question as it is printed."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from unicodedata import normalize

COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER = r"(?<![\w.])[-+]?(?:\d*\.)?\d+(?:e-?\d+|/\d+|%)?(?!\w|\.\d)"
ORDINALS = {"single": "1", "first": "1", "second": "2", "third": "3"}
COUNT = rf"(?:{NUMBER}|\b(?i:{'|'.join(COUNTS)})\b|\b(?:{'|'.join(ORDINALS)})(?=\s(?:itera|epoch)))"
AND = r"(?:\s*+[,;]?\s*+(?:and|&)\s++|\s*+[,;]\s*+)"
NAME = r"\b[^\W\d]\w{0,2}\s*[=:]\s*|\b[A-Z]\d* ?|\b[a-z]\d*"
_INSIDE = r"(?:[^()\[\]{}\0]++|[(\[{][^()\[\]{}\0]*+[)\]}])*+"
# Brackets round two values or more, which do not start as (x1, x2) or (k = 3) do.
GROUP = rf"[(\[{{](?=[\s(\[]*[-+]?\.?\d[\d./]*[,; ]\s*[-+.\d]){_INSIDE}[)\]}}]"
_POINT = rf"(?:(?i:point) )?(?:{NAME})?{GROUP}"
_WITH_CLASS = rf"{_POINT} *(?:->|[→:])? *(?!and\b)[-+]?\w+\b(?! ?[(=])"
_INDEXED = rf"\b[^\W\d]\d\s*=\s*{NUMBER}"
_QUOTED = r"""(?<!\w)["“'‘][^"“”'‘’\n\0]+["”'’]"""
_ROW = r"\b(?:[A-Za-z]\d+|[A-Z])\b(?! ?[(=])"
_SET = rf"\{{{_ROW}(?:{AND}{_ROW})*\}}"
# Anything that a key may take. The group that matches says which kind it is.
VALUE = re.compile(
    rf"(?P<points>{_WITH_CLASS}(?:{AND}{_WITH_CLASS}){{2,}}|{_POINT}(?:(?:{AND}|\s*){_POINT})*)"
    rf"|(?P<words>{_QUOTED}(?:{AND}{_QUOTED})*|\b[01]{{4,}}{AND}(?:{NAME})?[01]{{4,}}\b)"
    rf"|(?P<numbers>{_INDEXED}(?:{AND}{_INDEXED})+|{NUMBER}(?:(?:{AND}| +){NUMBER})+)"
    rf"|(?P<rows>{_SET}(?:(?:{AND}|\s*){_SET})+|{_ROW}(?:{AND}{_ROW})+)"
    rf"|(?P<number>{COUNT})"
)
CLASS = rf"(?i:class) ([-+]?\w+)[^.\0()]{{,20}}?((?:{GROUP}(?:{AND}|\s*))*{GROUP})"
# The numbers of the paper itself: the question's, its marks, its options, a date, an address.
_NOT_DATA = re.compile(
    r"(?im)^\W*(?:q|question|problem?|example|exercise|step|iteration)[-. ]*\d+\b"
    r"|(?:\A|(?<=[.:?]\n))\d+[.)](?= +[^\d\s])|[(\[]?\b\d+ ?marks?\b[)\]]?"
    rf"|^\(?[a-h]\) {NUMBER}$"
    r"|^\d+/\d+/\d{4}\b(?: \d+$)?|https?://\S+|\b\w+[- ]dimensional|\b\d-?d\b"
)
_PROSE = re.compile(
    r"(?i)\b(?:the|of|and|is|are|to|for|with|using|use|from|into|that|which|what|how|does|will|find)\b"
    r"|(?<![<>])=|[,:]$|[^.][.…]$|\d, ?[-\d.]+\).*\d, ?[-\d.]+\)"
)


def tidied(paste: str) -> str:
    """With the letters and signs of a PDF made plain, and without a terminal's own codes."""
    paste = re.sub(r"\x1b?\[20[01]~|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]", "", paste)
    paste = re.sub("[\U0001d400-\U0001d7ffℎ₀-₉ﬀ-ﬆ\xa0ϵ]", lambda m: normalize("NFKC", m[0]), paste)
    lines = (line.strip().lstrip("•▪● ") for line in re.sub(r"−|–(?=\d)", "-", paste).splitlines())
    return "\n".join(filter(None, lines))


def without_numbering(text: str) -> str:
    return _NOT_DATA.sub(lambda found: re.sub(".", "\0", found[0]), text)


def statement(text: str) -> tuple[int, int]:
    """Where the question starts and ends: a slide has the end of one solution, and then its own."""
    heading = re.search(r"(?im)^(?:problem|example|exercise|question)[- ]*\d", text)
    has_data = heading and len(re.findall(NUMBER, text[heading.end() :])) > 7
    start = heading.start() if heading and has_data else 0
    return start, start + len(re.split(r"(?im)^(?:solution|answer) ?(?::|$)", text[start:])[0])


def blanked(text: str, start: int, end: int) -> str:
    """What has been read is hidden, and all else keeps its place."""
    return text[:start] + re.sub(".", "\0", text[start:end]) + text[end:]


def tables(text: str) -> Iterator[tuple[str, int, int]]:
    """Each run of lines that are not sentences, with its start and end."""
    lines = list(re.finditer(r".+", text))
    for is_table, run in groupby(lines, lambda line: _is_row(line[0])):
        rows = list(run)
        if not is_table or len(rows) < 2:
            continue
        above = lines[max(lines.index(rows[0]) - 1, 0)]
        # A heading may have a sentence's words, as "No. of rooms" has.
        is_heading = re.fullmatch(r"[A-Z][^=\0]{,70}[^.,:?\0]", above[0]) and above != rows[0]
        if is_heading and re.search(NUMBER, rows[0][0]) and not re.search(NUMBER, above[0]):
            rows.insert(0, above)
        # A heading that comes again with more columns starts the table of a solution.
        if not re.search(NUMBER, rows[0][0]) and " " in rows[0][0]:
            again = (n for n, row in enumerate(rows) if row[0].startswith(f"{rows[0][0]} "))
            rows = rows[: next(again, None)]
        widths = [len(row[0].split()) for row in rows]
        if len(rows) > 2 or (re.search(NUMBER, rows[-1][0]) and max(widths) - min(widths) < 2):
            yield _unwrapped([row[0] for row in rows]), rows[0].start(), rows[-1].end()


def _is_row(line: str) -> bool:
    ruled = line.count("\t") > 1 or " | " in line or re.search(r"\w\t\w", line)
    return "\0" not in line and bool(ruled or not _PROSE.search(line))


def _unwrapped(rows: list[str]) -> str:
    """A PDF gives a heading that is too wide for its column as several lines."""
    width = Counter(len(row.split()) for row in rows[len(rows) // 2 :]).most_common(1)[0][0]
    top = next(n for n, row in enumerate(rows) if len(row.split()) == width)
    joined = re.sub(r"\n(?=[a-z]{2})", "-", "\n".join(rows[:top]))
    if top > 1 and len(joined.split()) == width and not re.search(NUMBER, joined):
        rows = [" ".join(joined.split()), *rows[top:]]
    return "\n".join(rows)
