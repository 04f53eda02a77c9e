"""The problems that come with the program, and those of the course."""

import os
from pathlib import Path

from .course import current


def folder(name: str = "problems") -> Path:
    """Beside the package in a checkout, and inside it once installed."""
    package = Path(__file__).parent.parent
    inside = package / name
    return inside if inside.is_dir() else package.parent / name


def files_in(folder: Path | None) -> list[Path]:
    """Its YAML files, without the hidden ones that editors and archives leave."""
    files = folder.iterdir() if folder else ()
    return sorted(f for f in files if f.suffix.lower() in (".yaml", ".yml") and f.name[0] != ".")


def own() -> dict[str, Path]:
    return {file.stem: file for file in files_in(current().problems)}


def names() -> list[str]:
    files = os.listdir(folder())  # noqa: PTH208
    return [*sorted(file.removesuffix(".yaml") for file in files if file.endswith(".yaml")), *own()]


def path(name: str) -> Path:
    return own().get(name) or folder() / f"{name}.yaml"
