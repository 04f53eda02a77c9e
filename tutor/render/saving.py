"""Where output may go. Every `-o`, and the API's `save`, comes through `save`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tutor.problem import library
from tutor.problem.files import opened
from tutor.problem.refusal import Refusal

from .disk import is_same, is_stream, write_whole, writing
from .export import Export
from .stamp import is_intact, is_stamped, stamped


def save(
    exports: Iterable[tuple[Path, Export]],
    force: bool = False,
    inputs: Sequence[Path] = (),
    option: str = "--force",
) -> list[Path]:
    """Write all the files, or refuse and write none. Gives their paths."""
    contents = {}
    for path, made in exports:
        files = [(file, content, file.suffix[1:]) for file, content in made.files.items()]
        for file, content, kind in [(path, made.content, made.kind), *files]:
            check_replaceable(file, force, inputs, option)
            contents[file] = content if is_stream(file) else stamped(content, kind)
    # A page goes last, so that it never points to figures that are not there.
    write_whole(dict(reversed(contents.items())))
    return list(contents)


def check_replaceable(
    path: Path, force: bool, inputs: Sequence[Path] = (), option: str = "--force"
) -> None:
    """Refuse if writing at `path` would lose somebody's work.

    `inputs` are files in use that the reader of problems has not opened in this process.
    `option` is how the user asks for `force`.
    """
    with writing(path):
        if not path.is_file():
            return
        if use := _in_use(path, inputs):
            cause = f"`{path}` {use}, and writing there would destroy it."
            raise Refusal(cause, "Choose another name for the output.")
        if force or is_stream(path):
            return
        old = path.read_bytes()
    if not old or is_intact(old):
        return
    what = "has been changed since tutor wrote it" if is_stamped(old) else "may be your own work"
    fix = f"Choose another name, or add `{option}` to write over it."
    raise Refusal(f"`{path}` {what}, so nothing was written.", fix)


def _in_use(path: Path, inputs: Sequence[Path]) -> str:
    """Why not even `force` may replace it, or else nothing."""
    # "-" is standard input, whose descriptor is 0.
    read = [*inputs, *(0 if name == "-" else name for name in opened)]
    if any(is_same(path, file) for file in read):
        return "is being read"
    return "is in tutor's library" if is_same(path, library.folder() / path.resolve().name) else ""
