"""The files that were handed in. A zip is read in memory, and nothing of it is written to disk."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from charset_normalizer import from_bytes

from tutor.problem.refusal import Refusal
from tutor.render.stamp import is_intact

MOST_FILES = 20_000
MOST_FILE_BYTES = 1_000_000
MOST_INNER_ZIP_BYTES = 50_000_000
MOST_UNPACKED_BYTES = 2_000_000_000
MOST_TEXT_BYTES = 200_000_000
MOST_ZIP_DEPTH = 3
_SYSTEM_FILE = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)")
_NOT_TEXT = re.compile(r"\.(pdf|jpe?g|png|heic|gif|tiff?|docx?|odt|rtf|xlsx?|html?|ipynb)$", re.I)
_FIX = "Give a folder or a zip of the students' worksheets."


class Upload(NamedTuple):
    """`path` starts inside what was given. `fault` says why there is no text."""

    path: str
    text: str = ""
    fault: str = ""


def read_uploads(sources: Sequence[Path], skipped: Sequence[Path]) -> list[Upload]:
    """Every file in these folders and zips, except those in the `skipped` paths."""
    reader, apart = _Reader(), [folder.resolve() for folder in skipped]
    uploads: list[Upload] = []
    for source in sources:
        if not source.exists():
            raise Refusal(f"there is no `{source}`.", _FIX)
        for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
            name = file.name if file == source else file.relative_to(source).as_posix()
            if file.is_symlink() and file != source:
                uploads.append(Upload(_printable(name), fault="is a link, not a file"))
            elif file.is_file() and not any(map(file.resolve().is_relative_to, apart)):
                uploads += reader.read(name, partial(io.FileIO, file), 0, whole=file == source)
        if source.is_file() and uploads and uploads[-1].path == source.name and uploads[-1].fault:
            raise Refusal(f"`{source}` {uploads[-1].fault}.", _FIX)
    if not uploads:
        raise Refusal(f"there are no submissions in `{sources[0]}`.", _FIX)
    return uploads


class _Reader:
    """Counts what it reads, since a small zip can unpack to any size."""

    def __init__(self) -> None:
        self.files = self.unpacked = self.kept = 0

    def read(
        self, path: str, opener: Callable[[], IO[bytes]], depth: int, whole: bool = False
    ) -> Iterator[Upload]:
        """The name of a `whole` download says nothing about whose its files are."""
        path = _printable(path)
        if _SYSTEM_FILE.search(path):
            return
        self.files += 1
        try:
            with opener() as file:
                if path.lower().endswith(".zip"):
                    yield from self._members("" if whole else f"{path}/", file, depth)
                else:
                    yield from self._plain(path, file)
        except Refusal as refusal:
            yield Upload(path, fault=refusal.faults[0].cause)
        except Exception:  # Each kind of compression has errors of its own.
            yield Upload(path, fault="cannot be opened: it is damaged or locked")

    def _members(self, above: str, file: IO[bytes], depth: int) -> Iterator[Upload]:
        if depth == MOST_ZIP_DEPTH:
            raise Refusal(f"is inside {depth} other zips")
        with ZipFile(io.BytesIO(self._bytes(file, MOST_INNER_ZIP_BYTES)) if depth else file) as zip:
            members = [member for member in zip.infolist() if not member.is_dir()]
            if self.files + len(members) > MOST_FILES:
                raise Refusal(f"takes the submissions past {MOST_FILES:,} files")
            for member in members:
                # Other kinds of compression cannot be stopped part of the way through a block.
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise Refusal("is compressed in an unusual way: unpack it first")
                name = above + member.filename.replace("\\", "/")
                yield from self.read(name, partial(zip.open, member), depth + 1)

    def _plain(self, path: str, file: IO[bytes]) -> Iterator[Upload]:
        if _NOT_TEXT.search(path):
            is_sheet = PurePosixPath(path).stem.endswith("questions")
            if is_sheet and is_intact(file.read(MOST_FILE_BYTES)):
                return
            raise Refusal("is a scan or a document, not a worksheet")
        data = self._bytes(file, MOST_FILE_BYTES)
        text = _decoded(data)
        if text is None or text.startswith(("%PDF", "{\\rtf")):
            raise Refusal("is not plain text")
        self.kept += len(data)
        yield Upload(path, text) if text.strip() else Upload(path, fault="is empty")

    def _bytes(self, file: IO[bytes], most: int) -> bytes:
        if self.unpacked > MOST_UNPACKED_BYTES or self.kept > MOST_TEXT_BYTES:
            raise Refusal("was not read: the submissions are too large in all")
        data = file.read(most + 1)
        self.unpacked += len(data)
        if len(data) > most:
            raise Refusal(f"is larger than {most // 10**6} MB")
        return data


def _decoded(data: bytes) -> str | None:
    usual = ["utf_8", "utf_16", "utf_32", "cp1252"]
    found = from_bytes(data, steps=1, chunk_size=0, cp_isolation=usual).best()
    return None if found is None or "\0" in str(found) else str(found)


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in name)
