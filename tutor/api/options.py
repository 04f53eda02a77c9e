"""Checking the arguments that the command line checks for a command."""

from collections.abc import Sequence

from tutor.problem.refusal import Refusal


def as_list(words: Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def check_whole(name: str, value: int | None, least: int, most: int | None = None) -> None:
    if value is not None and not (
        hasattr(value, "__index__") and least <= value <= (most or value)
    ):
        limits = f"of at least {least}" if most is None else f"from {least} to {most}"
        raise Refusal(f"`{name}` must be a whole number {limits}.")


def check_level(level: str | None) -> None:
    if level not in (None, "easy", "exam", "hard"):
        raise Refusal(f"`level` cannot be {level!r}.", "Choose easy, exam or hard.")
