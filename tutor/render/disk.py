"""Writing files so that a failure or a kill leaves each one either as it was or whole."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from errno import EACCES
from itertools import count
from pathlib import Path
from typing import IO, Any

from tutor.problem.refusal import Refusal


def free_name(stem: str) -> Path:
    """knn.yaml, or else knn-2.yaml, and so on."""
    names = (f"{stem}-{n}.yaml" if n > 1 else f"{stem}.yaml" for n in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or the like, which is written to and never replaced."""
    return os.path.exists(path) and (not path.is_file() or bool(_descriptor(path)))  # noqa: PTH110


def is_same(path: Path, other: str | Path | int) -> bool:
    """`other` may be a file descriptor."""
    try:
        return os.path.samestat(path.stat(), os.stat(other))  # noqa: PTH116
    except (OSError, ValueError):
        return False


def _descriptor(path: Path) -> int | None:
    """1 or 2, if it is standard output or error. The shell may have sent those to a plain file."""
    return next((number for number in (1, 2) if is_same(path, number)), None)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's error into a refusal."""
    try:
        yield
    except OSError as error:
        fix = "Choose another place for it."
        if isinstance(error, PermissionError):
            fix = "Check its permissions and that no program has it open, or write elsewhere."
        raise Refusal(f"cannot write `{path}`: {str(error.strerror).lower()}.", fix) from None


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """Each goes to a draft beside its place. None is replaced until all the drafts are written."""
    drafts: list[tuple[Path, Path, Path]] = []
    try:
        for path, content in contents.items():
            with writing(path):
                if is_stream(path):
                    _send(path, content)
                    continue
                # A link stays a link, and the file that it leads to is replaced.
                target = Path(os.path.realpath(path))
                draft = target.with_name(f".tutor-{os.urandom(6).hex()}.tmp")
                drafts.append((path, draft, target))
                _write_draft(draft, target, content)
        for path, draft, target in drafts:
            with writing(path):
                draft.replace(target)
    finally:
        for _, draft, _ in drafts:
            with suppress(OSError):
                draft.unlink()


def _send(path: Path, content: bytes) -> None:
    number = _descriptor(path)
    with open(number or path, "wb", closefd=not number) as stream:
        if content.startswith(b"%PDF"):
            refuse_terminal(stream)
        stream.write(content)


def refuse_terminal(stream: IO[Any]) -> None:
    """For a PDF, whose bytes would garble the screen."""
    if stream.isatty():
        raise Refusal("a PDF cannot be shown in a terminal.", "Name a file, as in `-o out.pdf`.")


def _write_draft(draft: Path, target: Path, content: bytes) -> None:
    try:
        old = target.stat()
    except FileNotFoundError:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        return
    # Replacing asks only the folder's permission, and would pass over the file's own.
    if not os.access(target, os.W_OK):
        raise PermissionError(EACCES, "it is read-only")
    draft.touch(0o600)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    # Windows has no chown, only root may give a file away, and a memory stick has no modes.
    with suppress(OSError, AttributeError):
        os.chown(draft, -1 if os.geteuid() else old.st_uid, old.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
