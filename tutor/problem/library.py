"""The problems that come with the program."""

from pathlib import Path


def folder() -> Path:
    """`problems` beside the package in a checkout, and inside it once installed."""
    package = Path(__file__).parent.parent
    inside = package / "problems"
    return inside if inside.is_dir() else package.parent / "problems"


def names() -> list[str]:
    return sorted(file.stem for file in folder().glob("*.yaml"))


def path(name: str) -> Path:
    return folder() / f"{name}.yaml"
