"""Files as bytes and as text."""

import os
import sys
from pathlib import Path

from .limits import MOST_YAML_BYTES
from .refusal import Place, Refusal

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# What word processors and web pages leave in text that is copied from them.
_UNSEEN = dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x1a", "")
_UNSEEN |= dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000\f", " ")
_UNSEEN |= {"\r\n": "\n", "\r": "\n", "\v": "\n", "\u2028": "\n", "\u2029": "\n"}
_UNSEEN |= {"，": ",", "．": ".", "：": ":", "；": ";", "（": "(", "）": ")", "⟨": "(", "⟩": ")"}
_UNSEEN |= dict.fromkeys("\uf0b7\uf0a7●▪", "•") | dict.fromkeys("⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠", " ")
# Every file that has been read, so that no output is written over one.
opened: set[str | Path] = set()


def home() -> Path:
    """The folder for a student's progress and their choice of course."""
    if folder := os.environ.get("TUTOR_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("ml-exam-tutor", appauthor=False)


def read_bytes(path: str | Path, most: int, place: Place | None = None) -> bytes:
    """`-` is standard input. `place` is where the file was named."""
    opened.add(path if path == "-" else Path(path).absolute())
    try:
        if path == "-":
            data = sys.stdin.buffer.read(most + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(most + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or "that is not a file's name"
        raise Refusal(f"cannot read `{path}`: {why.lower()}.", "Check the name.", place) from None
    if len(data) > most:
        cause = f"`{path}` is larger than the limit of {most // 10**6} MB."
        fix = "Use fewer rows, or keep them in a CSV file: `data: {file: rows.csv}`."
        raise Refusal(cause, fix if most == MOST_YAML_BYTES else "Use fewer rows.", place)
    return data


def read_text(path: str | Path, most: int = MOST_YAML_BYTES, place: Place | None = None) -> str:
    """A file's text, in whichever usual encoding it was saved."""
    from charset_normalizer import from_bytes

    data = read_bytes(path, most, place)
    # Given a sample, it judges `#` or mathematics to be garbled, and passes over valid UTF-8.
    found = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS).best()
    text = str(found)
    if found is None or "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        cause = f"`{path}` is not plain text, or is in a rare encoding such as unmarked UTF-16."
        fix = "Save it again as UTF-8. From a PDF or Word file, paste the text into a new file."
        raise Refusal(cause, fix, place)
    return text


def tidied(text: str) -> str:
    """With one kind of line break, of space and of bullet, and nothing invisible."""
    for old, new in _UNSEEN.items():
        if old[0] in text:
            text = text.replace(old, new)
    return text
